use std::f32::consts::{PI, TAU};

use backstop::{Joint, JointId};

use crate::*;

/// A world with gravity and a static body to hang things from.
pub fn rig() -> (Roomy, BodyId) {
    let mut world = sky();
    let frame = world.add_body(Body::fixed()).unwrap();
    (world, frame)
}

/// A square of this mass.
pub fn weight(world: &mut AnyWorld, at: [f32; 2], mass: f32) -> BodyId {
    world.add(Body::dynamic().at(at).never_sleeps(), rect(0.5, 0.5).density(4.0 * mass)).unwrap()
}

/// A 2 m bar of 3 kg, from the origin along x.
pub fn bar(world: &mut AnyWorld) -> BodyId {
    world.add(Body::dynamic().at([1.0, 0.0]).never_sleeps(), rect(2.0, 0.1).density(15.0)).unwrap()
}

/// The mean time between a signal's rises through zero.
pub fn period(world: &mut AnyWorld, steps: u32, signal: impl Fn(&AnyWorld) -> f32) -> f32 {
    let mut rises = Vec::new();
    for step in 0..steps {
        let before = signal(world);
        run(world, 1);
        if before < 0.0 && signal(world) >= 0.0 {
            rises.push((step as f32 + before / (before - signal(world))) * DT);
        }
    }
    (rises[rises.len() - 1] - rises[0]) / (rises.len() - 1) as f32
}

pub fn parting(world: &AnyWorld, joint: JointId) -> f32 {
    let [a, b] = world.joint(joint).unwrap().anchors();
    (a - b).length()
}

#[test]
fn a_pendulum_on_a_hinge_a_rod_or_a_rope_has_its_period_and_keeps_its_swing() -> Checked {
    let bob_at = Vec2::new(0.1f32.sin(), -0.1f32.cos()) * 2.0;
    for kind in 0..3 {
        let (mut world, frame) = rig();
        let bob = world.add(Body::dynamic().at(bob_at), circle(0.5))?;
        let ties = [Joint::rod(frame, bob, Vec2::ZERO, bob_at), Joint::rope(frame, bob, Vec2::ZERO, bob_at)];
        world.add_joint(ties.get(kind).copied().unwrap_or(Joint::revolute(frame, bob, Vec2::ZERO)))?;
        // On a hinge, the bob turns too.
        let length = if kind == 2 { 2.0 + 0.125 / 2.0 } else { 2.0 };
        assert_near!(period(&mut world, 600, |world| place(world, bob).x), TAU * (length / G).sqrt(), 0.005);
        let swing = (0..180).map(|_| (run(&mut world, 1), place(&world, bob).x).1).fold(0.0, f32::max);
        assert_near!(swing, bob_at.x, 0.002);
    }
    Ok(())
}

#[test]
fn a_spring_sags_by_gravity_over_its_frequency_squared_whatever_the_mass() -> Checked {
    for (mass, frequency) in [(0.01, 1.0), (500.0, 1.0), (2.0, 4.0)] {
        let (mut world, frame) = rig();
        let load = weight(&mut world, [0.0, -1.0], mass);
        let spring =
            world.add_joint(Joint::spring(frame, load, [0.0, 0.0], [0.0, -1.0]).springiness(frequency, 1.0))?;
        run(&mut world, 180);
        assert_near!(world.joint(spring)?.extension(), 1.0 + G / (TAU * frequency).powi(2), 5e-4);
        assert_near!(world.joint(spring)?.force().y / mass, G, 0.02);
    }
    Ok(())
}

#[test]
fn an_undamped_spring_rings_at_its_frequency() -> Checked {
    let mut world = space();
    let [a, b] = [(0.0, 1.0), (2.5, 3.0)].map(|(x, mass)| weight(&mut world, [x, 0.0], mass));
    let spring = world.add_joint(Joint::spring(a, b, [0.0, 0.0], [2.5, 0.0]).length(2.0).springiness(1.0, 0.0))?;
    assert_near!(period(&mut world, 240, |world| parting(world, spring) - 2.0), 1.0, 0.01);
    assert_near!(place(&world, a).x + 3.0 * place(&world, b).x, 7.5, 1e-3);
    Ok(())
}

#[test]
fn a_rope_is_slack_until_its_length_and_a_rod_pushes_too() -> Checked {
    let (mut world, frame) = rig();
    let (hung, propped) = (weight(&mut world, [0.0, -1.0], 2.0), weight(&mut world, [5.0, 1.0], 2.0));
    let rope = world.add_joint(Joint::rope(frame, hung, [0.0, 0.0], [0.0, -1.0]).length(3.0))?;
    let rod = world.add_joint(Joint::rod(frame, propped, [5.0, 0.0], [5.0, 1.0]))?;
    run(&mut world, 30);
    assert_near!(velocity(&world, hung).y, -0.5 * G, 1e-3);
    assert_eq!(world.joint(rope)?.force(), Vec2::ZERO);
    run(&mut world, 30);
    assert_near!(place(&world, hung).y, -3.0, 1e-3);
    assert_near!(place(&world, propped).y, 1.0, 1e-3);
    assert_near!(world.joint(rod)?.force().y, 2.0 * G, 0.01);
    // A winch.
    for k in 1..=100 {
        world.set_length(rope, 3.0 - 0.01 * k as f32)?;
        run(&mut world, 1);
    }
    assert_near!(place(&world, hung).y, -2.0, 0.002);
    Ok(())
}

#[test]
fn a_motor_stalls_just_below_the_torque_of_its_load() -> Checked {
    for (share, lifts) in [(0.98, false), (1.02, true)] {
        let (mut world, frame) = rig();
        let arm = bar(&mut world);
        let hinge =
            world.add_joint(Joint::revolute(frame, arm, Vec2::ZERO).limits(0.0, 1.0).motor(1.0, share * 3.0 * G))?;
        run(&mut world, 240);
        assert_near!(world.joint(hinge)?.angle(), f32::from(lifts), 0.002);

        let lift = weight(&mut world, [5.0, 0.0], 3.0);
        let rail = Joint::prismatic(frame, lift, [5.0, 0.0], Vec2::Y).limits(0.0, 1.0).motor(1.0, share * 3.0 * G);
        let rail = world.add_joint(rail)?;
        run(&mut world, 240);
        assert_near!(world.joint(rail)?.extension(), f32::from(lifts), 0.002);
    }
    Ok(())
}

#[test]
fn a_motor_spins_a_flywheel_up_by_torque_over_inertia_to_its_speed() -> Checked {
    let (mut world, frame) = rig();
    let wheel = world.add(Body::dynamic(), circle(1.0).density(4.0 / PI))?;
    let axle = world.add_joint(Joint::revolute(frame, wheel, Vec2::ZERO))?;
    run(&mut world, 60);
    world.set_motor(axle, 100.0, 120.0)?;
    run(&mut world, 60);
    assert_near!(world.body(wheel)?.spin(), 60.0, 0.01);
    assert_near!(world.joint(axle)?.torque(), 120.0, 0.01);
    run(&mut world, 60);
    assert_near!(world.body(wheel)?.spin(), 100.0, 0.01);
    Ok(())
}

#[test]
fn a_weld_a_limit_and_a_brake_each_report_the_weight_and_the_moment_of_a_beam() -> Checked {
    for kind in 0..4 {
        let (mut world, frame) = rig();
        let beam = bar(&mut world);
        let hinge = Joint::revolute(frame, beam, Vec2::ZERO);
        let (weld, slider) = (Joint::weld(frame, beam, Vec2::ZERO), Joint::prismatic(frame, beam, Vec2::ZERO, Vec2::X));
        let joint = world.add_joint([weld, slider, hinge.limits(0.0, 1.0), hinge.motor(0.0, 1e3)][kind])?;
        run(&mut world, 60);
        let state = world.joint(joint)?;
        assert_near!((state.force() - Vec2::new(0.0, 3.0 * G)).length(), 0.0, 0.02);
        assert_near!(state.torque(), 3.0 * G, 0.02);
        assert_near!((place(&world, beam) - Vec2::X).length(), 0.0, 1e-3);
    }
    Ok(())
}

#[test]
fn limits_hold_at_any_speed_and_can_be_taken_away() -> Checked {
    for speed in [2.0, 40.0, 150.0] {
        let mut world = space();
        let (frame, arm) = (world.add_body(Body::fixed())?, bar(&mut world));
        let hinge = world.add_joint(Joint::revolute(frame, arm, Vec2::ZERO).limits(-0.5, 4.0))?;
        let shuttle = weight(&mut world, [9.0, 0.0], 1.0);
        let rail = world.add_joint(Joint::prismatic(frame, shuttle, [9.0, 0.0], [3.0, 4.0]).limits(-1.0, 2.0))?;
        world.apply_impulse(arm, [0.0, 4.0 * speed])?;
        world.set_velocity(shuttle, [3.0 * speed, 0.0])?;
        for _ in 0..150 {
            run(&mut world, 1);
            assert!(world.joint(hinge)?.angle() < 4.02 && parting(&world, hinge) < 0.01, "{speed}");
            assert!(world.joint(rail)?.extension() < 2.005, "{speed}");
        }
        assert_near!(world.joint(hinge)?.angle(), 4.0, 0.02);
        assert_near!((place(&world, shuttle) - Vec2::new(10.2, 1.6)).length(), 0.0, 0.005);
        world.set_limits(rail, None)?;
        world.set_velocity(shuttle, [3.0, 4.0])?;
        run(&mut world, 60);
        assert_near!(world.joint(rail)?.extension(), 7.0, 0.01);
    }
    Ok(())
}

#[test]
fn a_game_breaks_a_joint_by_its_force_when_a_load_lands() -> Checked {
    let (mut world, frame) = rig();
    let shelf = weight(&mut world, [0.0, 0.0], 1.0);
    let bracket = world.add_joint(Joint::weld(frame, shelf, Vec2::ZERO))?;
    world.add(
        Body::bullet().at([0.0, 10.0]).velocity([0.0, -100.0]).gravity_scale(0.0),
        rect(0.1, 0.1).density(100.0),
    )?;
    run(&mut world, 5);
    assert_near!(world.joint(bracket)?.force().y, G, 0.01);
    run(&mut world, 1);
    assert_near!(world.joint(bracket)?.force().y, G + 100.0 / DT, 10.0);
    world.remove_joint(bracket)?;
    run(&mut world, 60);
    assert_near!(place(&world, shelf).y, -0.5 * G, 0.1);
    Ok(())
}

#[test]
fn a_target_drags_with_no_more_than_its_force_and_not_through_a_wall() -> Checked {
    let mut world = space();
    world.add(Body::fixed().at([0.0, 3.0]), Shape::segment([-50.0, 0.0], [50.0, 0.0])?)?;
    let [weak, strong] = [-10.0, 10.0].map(|x| weight(&mut world, [x, 0.0], 2.0));
    let [tug, yank] = [(weak, 4.0), (strong, 1e9)].map(|(body, force)| {
        let grip = place(&world, body);
        world.add_joint(Joint::target(body, grip, force)).unwrap()
    });
    world.set_target(tug, [-40.0, 0.0])?;
    world.set_target(yank, [10.0, 500.0])?;
    run(&mut world, 60);
    assert_near!(velocity(&world, weak).x, -2.0, 1e-3);
    assert_near!(place(&world, strong).y, 2.75, 0.02);
    world.set_target(yank, [12.0, -1.0])?;
    run(&mut world, 60);
    assert_near!((place(&world, strong) - Vec2::new(12.0, -1.0)).length(), 0.0, 1e-3);
    Ok(())
}

#[test]
fn a_motorised_flipper_is_as_safe_as_a_kinematic_one() -> Checked {
    let mut rng = fastrand::Rng::with_seed(5);
    for case in 0..300 {
        let (spin, fall) = (20.0 + 60.0 * rng.f32(), 100.0 * rng.f32().powi(2));
        let ball_at = Vec2::new(0.2 + 0.65 * rng.f32(), 0.05 + 0.3 * rng.f32());
        let speeds = [true, false].map(|motorised| {
            let (mut world, frame) = rig();
            let blade = Shape::capsule([0.0, 0.0], [1.0, 0.0], 0.01).unwrap().density(1e4).friction(0.0);
            let flipper =
                world.add(if motorised { Body::dynamic() } else { Body::kinematic().spin(spin) }, blade).unwrap();
            if motorised {
                world.add_joint(Joint::revolute(frame, flipper, Vec2::ZERO).motor(spin, 1e9)).unwrap();
            }
            let ball =
                world.add(Body::dynamic().at(ball_at).velocity([0.0, -fall]), circle(0.015).restitution(0.5)).unwrap();
            run(&mut world, 1);
            let seen = world.body(flipper).unwrap().pose().to_local(place(&world, ball));
            assert!(seen.y > 0.015 || seen.x > 1.0, "case {case}, motorised {motorised}: {seen:?}");
            velocity(&world, ball).length()
        });
        // Nearer the hinge, the tip may or may not catch the ball up again.
        assert!(ball_at.x < 0.65 || (speeds[0] / speeds[1] - 1.0).abs() < 0.05, "case {case}: {speeds:?}");
    }
    Ok(())
}

#[test]
fn a_car_rides_on_its_springs_and_drives_at_its_wheels_speed() -> Checked {
    let (mut world, _) = ground();
    let chassis = world.add(Body::dynamic().at([0.0, 0.9]), rect(3.0, 0.4).density(10.0))?;
    let axles = [-1.0, 1.0].map(|x| {
        let wheel = world.add(Body::dynamic().at([x, 0.4]), circle(0.4).density(4.0).friction(2.0)).unwrap();
        world.add_joint(Joint::wheel(chassis, wheel, [x, 0.4], Vec2::Y).limits(-0.3, 0.3)).unwrap()
    });
    run(&mut world, 180);
    for axle in axles {
        assert_near!(world.joint(axle)?.force().y, -6.0 * G, 0.5);
        assert!((0.01..0.1).contains(&world.joint(axle)?.extension()));
        world.set_motor(axle, -50.0, 20.0)?;
    }
    run(&mut world, 60);
    // Two torques over the radius move the chassis, and wheels that count one and a half times.
    let wheel_mass = 4.0 * PI * 0.16;
    assert_near!(velocity(&world, chassis).x, 100.0 / (12.0 + 3.0 * wheel_mass), 0.15);
    run(&mut world, 300);
    assert_near!(velocity(&world, chassis).x, 20.0, 0.05);
    assert_near!(world.body(chassis)?.angle(), 0.0, 0.01);
    Ok(())
}

#[test]
fn a_rope_bridge_bears_a_crate_and_its_posts_bear_both() -> Checked {
    let (mut world, frame) = rig();
    let knot = |k: i32| Vec2::new(0.5 * k as f32 - 4.0, ((k - 8).pow(2) - 64) as f32 / 64.0);
    let (mut last, mut hinges, mut mass) = (frame, Vec::new(), 10.0);
    for k in 0..16 {
        let plank =
            world.add(Body::dynamic().damping(1.0, 1.0), Shape::capsule(knot(k), knot(k + 1), 0.05)?.density(20.0))?;
        hinges.push(world.add_joint(Joint::revolute(last, plank, knot(k)))?);
        (last, mass) = (plank, mass + world.body(plank)?.mass());
    }
    hinges.push(world.add_joint(Joint::revolute(frame, last, knot(16)))?);
    let load = weight(&mut world, [0.0, 0.0], 10.0);
    // Only the planks are damped, so the crate swings for a long time.
    for _ in 0..1800 {
        run(&mut world, 1);
        assert!(hinges.iter().all(|&hinge| parting(&world, hinge) < 0.01));
    }
    assert!(place(&world, load).y > -1.2 && velocity(&world, load).length() < 0.02);
    let held = world.joint(hinges[0])?.force() + world.joint(hinges[16])?.force();
    assert_near!(held.y, mass * G, 0.02 * mass * G);
    Ok(())
}

#[test]
fn a_whipped_rope_stays_in_the_room_and_in_one_piece() -> Checked {
    let mut world = sky();
    let mut last = room(&mut world, Body::fixed(), 2.0);
    let mut links = Vec::new();
    for k in 0..8 {
        let link = world
            .add(Body::dynamic().at([0.2 * k as f32 + 0.1, 1.0]), Shape::capsule([-0.1, 0.0], [0.1, 0.0], 0.02)?)?;
        let hinge = Joint::revolute(last, link, [0.2 * k as f32, 1.0]);
        links.push((link, world.add_joint(if k == 0 { hinge.collide_connected() } else { hinge })?));
        last = link;
    }
    let mut widest = 0.0f32;
    for step in 0..240 {
        if step % 40 == 0 {
            world.set_velocity(last, [30.0, 100.0])?;
        }
        run(&mut world, 1);
        for &(link, hinge) in &links {
            assert!(reach(place(&world, link)) < 2.0);
            widest = widest.max(parting(&world, hinge));
        }
    }
    assert!(widest < 0.05, "{widest}");
    Ok(())
}

#[test]
fn jointed_bodies_collide_only_if_the_joint_says_so() -> Checked {
    for collides in [false, true] {
        let (mut world, floor) = ground();
        let load = weight(&mut world, [0.0, 0.25], 1.0);
        run(&mut world, 60);
        let rope = Joint::rope(floor, load, [0.0, 0.0], [0.0, 0.25]).length(2.0);
        world.add_joint(if collides { rope.collide_connected() } else { rope })?;
        run(&mut world, 60);
        assert_near!(place(&world, load).y, if collides { 0.25 } else { -2.0 }, 0.006);
    }
    Ok(())
}

#[test]
fn a_sleeping_load_follows_its_anchor_and_falls_when_that_is_disabled() -> Checked {
    let mut world = sky();
    let (crane, load) = (world.add_body(Body::kinematic())?, world.add(Body::dynamic().at([0.0, -1.0]), circle(0.2))?);
    world.add_joint(Joint::rod(crane, load, [0.0, 0.0], [0.0, -1.0]))?;
    assert_eq!(run(&mut world, 90).awake, 0);
    world.set_velocity(crane, [0.0, 0.02])?;
    run(&mut world, 300);
    assert_near!(place(&world, load).y, -0.9, 1e-3);
    world.set_velocity(crane, Vec2::ZERO)?;
    assert_eq!(run(&mut world, 90).awake, 0);
    world.set_enabled(crane, false)?;
    run(&mut world, 60);
    assert_near!(velocity(&world, load).y, -G, 1e-3);
    Ok(())
}

#[test]
fn a_tiny_link_far_from_its_hinge_comes_back_gradually_and_is_not_thrown() {
    let mut world = space();
    let frame = world.add_body(Body::fixed()).unwrap();
    let link = world.add(Body::dynamic().at([0.005, 0.0]), rect(0.01, 0.004)).unwrap();
    let hinge = world.add_joint(Joint::revolute(frame, link, [0.0, 0.0])).unwrap();
    world.teleport(link, [0.0, 5.0], 0.0).unwrap();
    let mut gap = parting(&world, hinge);
    for _ in 0..60 {
        run(&mut world, 1);
        let before = std::mem::replace(&mut gap, parting(&world, hinge));
        assert!(gap <= before && gap > 0.7 * before - 0.002, "from {before} to {gap}");
        assert!(velocity(&world, link).length() < 1e-3);
    }
    assert!(gap < 1e-4, "{gap}");
}
