use backstop::Joint;

use crate::*;

/// Three crates asleep on a floor, the lowest first.
fn stack() -> (Roomy, BodyId, [BodyId; 3]) {
    let (mut world, floor) = ground();
    let crates = [0.5, 1.5, 2.5].map(|y| world.add(Body::dynamic().at([0.0, y]), rect(1.0, 1.0)).unwrap());
    assert_eq!(run(&mut world, 20).awake, 3);
    let report = run(&mut world, 40);
    assert_eq!((report.awake, report.solver_visits), (0, 0));
    (world, floor, crates)
}

#[test]
fn a_whole_stack_wakes_for_anything_that_could_move_it() -> Checked {
    let causes: [fn(&mut AnyWorld, BodyId, BodyId) -> Checked; 12] = [
        |world, _, low| world.wake(low),
        |world, _, low| world.apply_force(low, [1.0, 0.0]),
        |world, _, low| world.apply_impulse(low, [1.0, 0.0]),
        |world, _, low| world.set_gravity_scale(low, 2.0),
        |world, _, low| world.remove_body(low),
        |world, _, low| world.set_enabled(low, false),
        |world, floor, _| world.remove_body(floor),
        |world, floor, _| world.teleport(floor, [0.0, -9.0], 0.0),
        |world, floor, _| world.remove_shape(shape_of(world, floor)),
        |world, floor, low| world.add_joint(Joint::rope(floor, low, [0.0, 9.0], [0.0, 0.5])).map(drop),
        |world, _, _| world.set_settings(Settings::new().gravity([0.0, G])),
        |world, _, _| world.add(Body::bullet().at([-5.0, 0.5]).velocity([600.0, 0.0]), circle(0.01)).map(drop),
    ];
    for (index, cause) in causes.into_iter().enumerate() {
        let (mut world, floor, [low, _, top]) = stack();
        cause(&mut world, floor, low)?;
        run(&mut world, 2);
        assert!(awake(&world, top), "cause {index}");
    }
    Ok(())
}

#[test]
fn a_stack_sleeps_on_through_what_changes_nothing() -> Checked {
    let (mut world, _, [low, _, top]) = stack();
    let before = place(&world, top);
    world.add(Body::dynamic().at([5.0, 3.0]), circle(0.5))?;
    for _ in 0..60 {
        world.set_velocity(low, Vec2::ZERO)?;
        world.apply_force(low, Vec2::ZERO)?;
        world.set_enabled(low, true)?;
        world.set_kind(low, backstop::BodyKind::Dynamic)?;
        world.set_settings(earthly())?;
        run(&mut world, 1);
        assert!(!awake(&world, top));
    }
    assert_eq!(place(&world, top), before);
    Ok(())
}

#[test]
fn a_sleeping_body_takes_a_blow_as_a_waking_one_does() -> Checked {
    for speed in [2.0, 400.0] {
        let mut world = space();
        let target = world.add(Body::dynamic(), elastic(0.5))?;
        run(&mut world, 60);
        assert!(!awake(&world, target));
        world.add(Body::bullet().at([-1.5, 0.0]).velocity([speed, 0.0]), elastic(0.5))?;
        run(&mut world, 30);
        assert_near!(place(&world, target).x, 0.5 * speed - 0.5, 0.01);
    }
    Ok(())
}

#[test]
fn a_platform_that_sets_off_takes_its_sleeping_load_along() -> Checked {
    let mut world = sky();
    let lift = world.add(Body::kinematic(), rect(4.0, 0.2))?;
    let load = world.add(Body::dynamic().at([0.0, 0.6]), rect(1.0, 1.0))?;
    run(&mut world, 90);
    assert!(!awake(&world, load));
    // It is slower than what counts as rest.
    world.set_velocity(lift, [0.0, -0.02])?;
    run(&mut world, 300);
    assert_near!(place(&world, load).y, 0.5, 0.006);
    Ok(())
}

#[test]
fn sleep_can_be_forbidden_to_one_island_or_to_all() -> Checked {
    let (mut world, _, [low, ..]) = stack();
    let apart = world.add(Body::dynamic().at([5.0, 0.5]), rect(1.0, 1.0))?;
    world.add(Body::dynamic().at([0.0, 3.5]).never_sleeps(), rect(1.0, 1.0))?;
    run(&mut world, 120);
    assert!(awake(&world, low) && !awake(&world, apart));
    world.set_settings(earthly().sleep(false))?;
    assert_eq!(run(&mut world, 120).awake, 5);
    Ok(())
}

#[test]
fn a_ball_does_not_fall_asleep_at_the_top_of_its_flight_in_weak_gravity() -> Checked {
    let mut world = space();
    world.set_settings(Settings::new().gravity([0.0, -0.2]))?;
    let ball = world.add(Body::dynamic().velocity([0.0, 0.2]), circle(0.1))?;
    run(&mut world, 240);
    assert_near!(place(&world, ball).y, 0.8 - 1.6, 1e-3);
    Ok(())
}

#[test]
fn a_disc_that_rolls_up_a_slope_of_one_degree_comes_back() -> Checked {
    let (mut world, slope) = (sky(), backstop::Rot::from_angle(1.0_f32.to_radians()));
    world.add(Body::fixed().angle(slope.angle()), rect(20.0, 1.0))?;
    let start = Body::dynamic().at(slope.apply(Vec2::Y)).velocity(slope.apply(Vec2::X) * 0.5).spin(-1.0);
    let disc = world.add(start, circle(0.5))?;
    run(&mut world, 480);
    // A rolling disc takes two thirds of the slope's gravity.
    assert_near!(velocity(&world, disc).x, 0.5 - 8.0 * G * slope.angle() * 2.0 / 3.0, 0.01);
    Ok(())
}

#[test]
fn nothing_sleeps_while_it_accelerates_at_2_cm_a_second_squared() -> Checked {
    let mut rng = fastrand::Rng::with_seed(4);
    for dt in [0.25, 0.05, DT, 0.004].repeat(5) {
        let (mut world, pull) = (space(), backstop::Rot::from_angle(3.2 * signed(&mut rng)).apply(Vec2::X) * 0.0201);
        world.set_settings(Settings::new().gravity(pull))?;
        let body = world.add(Body::dynamic().velocity(pull * (-2.0 * rng.f32())), circle(0.5))?;
        for _ in 0..(4.0 / dt) as u32 {
            world.step(dt)?;
            assert!(awake(&world, body));
        }
    }
    Ok(())
}
