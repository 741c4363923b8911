//! Each limit, at its edge and past it.

use std::f32::consts::PI;

use backstop::Quantity;

use crate::*;

/// Fires 12 shots in turn about a room with walls of no thickness, and checks that each stays inside.
fn rattle(center: Vec2, half: f32, shape: Shape, speed: f32, spin: f32, dt: f32) -> Checked {
    let mut rng = fastrand::Rng::with_seed(6);
    for shot in 0..12 {
        let mut world = World::<2, 5, 8>::new();
        room(&mut world, Body::fixed().at(center).angle(0.3 * shot as f32), half);
        let walls = world.bodies().next().unwrap().pose();
        let aim = backstop::Rot::from_angle(PI * signed(&mut rng)).apply(Vec2::X);
        let start = Body::dynamic().at(center).angle(rng.f32()).velocity(aim * speed).spin(spin);
        let (body, mut impacts) = (world.add(start, shape.restitution(0.9))?, 0);
        for step in 0..8 {
            impacts += world.step(dt)?.impacts;
            assert!(reach(walls.to_local(place(&world, body))) < half, "shot {shot} left in step {step}");
        }
        assert!(impacts > 0);
    }
    Ok(())
}

#[test]
fn the_smallest_shapes_stay_in_at_10_km_a_second() -> Checked {
    for shape in [circle(0.001), rect(0.002, 0.002), rect(0.002, 0.5), Shape::segment([0.0, 0.0], [0.1, 0.0])?] {
        rattle(Vec2::ZERO, 5.0, shape, 10_000.0, 0.0, DT)?;
    }
    Ok(())
}

#[test]
fn the_smallest_shapes_stay_in_2_km_from_the_origin_and_over_the_longest_step() -> Checked {
    for shape in [circle(0.001), rect(0.002, 0.002), rect(0.002, 0.5)] {
        rattle(Vec2::new(2040.0, -2040.0), 3.0, shape, 800.0, 10.0, DT)?;
        rattle(Vec2::ZERO, 1200.0, shape, 10_000.0, 0.0, 0.25)?;
    }
    Ok(())
}

#[test]
fn the_largest_shapes_stay_in() -> Checked {
    for shape in [circle(100.0), rect(200.0, 200.0), rect(200.0, 0.02)] {
        rattle(Vec2::ZERO, 400.0, shape, 10_000.0, 1.0, DT)?;
    }
    Ok(())
}

#[test]
fn a_rod_that_makes_half_a_turn_a_step_stays_in_at_the_shortest_and_longest_steps() -> Checked {
    [0.001, DT, 0.25].into_iter().try_for_each(|dt| rattle(Vec2::ZERO, 1.0, rect(1.0, 0.01), 0.5 / dt, PI / dt, dt))
}

#[test]
fn a_stack_stands_at_the_shortest_and_longest_steps_and_at_the_edge_of_the_world() -> Checked {
    for (dt, at) in [(0.001, Vec2::ZERO), (0.25, Vec2::ZERO), (DT, Vec2::new(-2040.0, 2040.0))] {
        let mut world = sky();
        world.add(Body::fixed().at(at), Shape::segment([-5.0, 0.0], [5.0, 0.0])?)?;
        let stack =
            [0.51, 1.52, 2.53].map(|y| world.add(Body::dynamic().at(at + Vec2::Y * y), rect(1.0, 1.0)).unwrap());
        for _ in 0..(4.0 / dt) as u32 {
            world.step(dt)?;
        }

        assert_near!((place(&world, stack[2]) - at - Vec2::Y * 2.5).length(), 0.0, 0.02);
        assert!(!awake(&world, stack[2]), "{dt}");
    }
    Ok(())
}

#[test]
fn a_wheel_may_spin_at_any_rate_but_anything_else_is_clamped_to_half_a_turn() -> Checked {
    let (mut world, _) = ground();
    let wheel = world.add(Body::dynamic().at([-100.0, 0.1]).velocity([100.0, 0.0]).spin(-1000.0), circle(0.1))?;
    let top = world.add(Body::dynamic().at([0.0, 50.0]).spin(1e7), circle(0.001))?;
    let rod = world.add(Body::dynamic().at([5.0, 50.0]).spin(PI / DT), rect(1.0, 0.1))?;
    assert!((0..60).all(|_| run(&mut world, 1).clamped.is_empty()));
    assert_near!(velocity(&world, wheel).x, 100.0, 1e-3);
    assert_eq!(world.body(top)?.spin(), 1e7);
    world.set_spin(rod, -1000.0)?;
    assert_eq!(run(&mut world, 1).clamped.iter().collect::<Vec<_>>(), [rod]);
    assert_near!(world.body(rod)?.spin(), -PI / DT, 1e-3);
    Ok(())
}

#[test]
fn a_speed_past_the_limit_is_refused_or_if_a_step_makes_it_clamped() -> Checked {
    let mut world = space();
    let too_fast = Err(Error::TooLarge(Quantity::Velocity));
    let shot = world.add(Body::dynamic().velocity([6000.0, 8000.0]), rect(1.0, 1.0))?;
    assert!(run(&mut world, 1).clamped.is_empty());
    assert_eq!(world.set_velocity(shot, [6000.0, 8010.0]), too_fast);
    assert_eq!(world.apply_impulse(shot, [10.0, 0.0]), too_fast);
    world.apply_force(shot, [6e12, 8e12])?;
    assert_eq!(run(&mut world, 1).clamped.iter().collect::<Vec<_>>(), [shot]);
    assert_near!((velocity(&world, shot) - Vec2::new(6000.0, 8000.0)).length(), 0.0, 0.01);
    // What a step leaves can always be given back.
    world.set_spin(shot, 1.0)
}

#[test]
fn a_ball_pinched_between_bumpers_overflows_nothing() -> Checked {
    let mut world = space();
    let bumpers = [-1.0, 1.0].map(|x| world.add(Body::fixed().at([x, 0.0]), rect(1.0, 9.0).restitution(10.0)).unwrap());
    let ball = world.add(Body::dynamic().velocity([20.0, 0.0]), circle(0.5))?;
    run(&mut world, 1);
    assert!(velocity(&world, ball).length() <= 10_001.0 && place(&world, ball).x.abs() < 0.02);
    assert_eq!(bumpers.map(|bumper| velocity(&world, bumper)), [Vec2::ZERO; 2]);
    Ok(())
}

#[test]
fn a_body_that_flies_out_of_range_is_disabled_and_reported_and_can_be_brought_back() -> Checked {
    let mut world = space();
    let lost = world.add(Body::dynamic().at([2048.0, 0.0]).velocity([60.0, 0.0]), circle(0.1))?;
    let other = world.add(Body::dynamic().velocity([60.0, 0.0]), circle(0.1))?;
    assert_eq!(run(&mut world, 1).escaped.iter().collect::<Vec<_>>(), [lost]);
    assert!(run(&mut world, 1).escaped.is_empty() && !world.body(lost)?.is_enabled());
    assert_near!(place(&world, other).x, 2.0, 1e-5);
    assert_eq!(world.set_enabled(lost, true), Err(Error::TooLarge(Quantity::Position)));
    world.teleport(lost, [0.0, 5.0], 0.0)?;
    world.set_enabled(lost, true)?;
    run(&mut world, 1);
    assert_near!(place(&world, lost).x, 1.0, 1e-5);
    Ok(())
}

#[test]
fn an_impact_at_a_mass_ratio_of_5000_obeys_momentum_and_energy() -> Checked {
    for ratio in [5000.0, 1.0 / 5000.0] {
        let mut world = space();
        let striker = world.add(Body::bullet().velocity([300.0, 0.0]), elastic(0.1).density(ratio))?;
        let struck = world.add(Body::dynamic().at([2.0, 0.0]), elastic(0.1))?;
        run(&mut world, 1);
        assert_near!(velocity(&world, striker).x, 300.0 * (ratio - 1.0) / (ratio + 1.0), 1e-3);
        assert_near!(velocity(&world, struck).x, 600.0 * ratio / (ratio + 1.0), 1e-3);
    }
    Ok(())
}

#[test]
fn a_light_plate_is_not_hammered_through_the_floor_at_any_mass_ratio() -> Checked {
    for (ratio, speed) in [5e3, 1e6, 1e10].into_iter().flat_map(|ratio| [(ratio, 2.0), (ratio, 300.0)]) {
        let mut world = sky();
        world.add(Body::fixed(), Shape::segment([-50.0, 0.0], [50.0, 0.0])?)?;
        let plate = world.add(Body::dynamic().at([0.0, 0.05]), rect(2.0, 0.1))?;
        let hammer = world.add(Body::bullet().at([0.1, 1.0]).velocity([0.0, -speed]), rect(0.5, 0.4).density(ratio))?;
        for _ in 0..60 {
            run(&mut world, 1);
            let (plate, hammer) = (place(&world, plate), place(&world, hammer));
            assert!(
                plate.y > 0.03 && (hammer.y > 0.26 || (hammer.x - plate.x).abs() > 1.0),
                "{ratio}, {speed}: {plate:?}, {hammer:?}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_game_in_pixels_with_y_down_plays_out_as_it_does_in_metres() -> Checked {
    let play = |unit: f32, flip: f32| -> Result<Vec<Vec2>, Error> {
        let to = |x: f32, y: f32| Vec2::new(x, y * flip) * unit;
        let mut world = space();
        world.set_settings(Settings::new().unit(unit).gravity(to(0.0, -G)))?;
        world.add(Body::fixed(), Shape::segment(to(-90.0, 0.0), to(90.0, 0.0))?)?;
        world.add(Body::fixed(), Shape::segment(to(4.0, 1.0), to(6.0, 1.0))?.one_way([0.0, flip]))?;
        let bodies = [
            world.add(Body::dynamic().at(to(0.0, 0.3)), rect(unit, unit))?,
            world.add(Body::dynamic().at(to(0.1, 2.0)), rect(unit, unit))?,
            world.add(Body::dynamic().at(to(5.0, 0.3)).velocity(to(0.0, 6.0)), circle(0.2 * unit))?,
            world.add(Body::dynamic().at(to(10.0, 3.0)).velocity(to(1.0, 0.0)), circle(0.2 * unit).restitution(0.7))?,
            world.add(Body::bullet().at(to(80.0, 5.0)).velocity(to(0.0, -9000.0)), circle(0.001 * unit))?,
        ];
        assert_eq!(run(&mut world, 150).awake, 1);
        assert_eq!(world.add(Body::dynamic(), circle(0.0009 * unit)), Err(Error::TooSmall(Quantity::Size)));
        Ok(bodies.map(|body| place(&world, body) * (1.0 / unit)).map(|p| Vec2::new(p.x, p.y * flip)).to_vec())
    };
    let metres = play(1.0, 1.0)?;
    assert_near!(metres[2].y, 1.2, 0.006);
    for unit in [32.0, 100.0, 0.01] {
        for (found, &expected) in play(unit, -1.0)?.into_iter().zip(&metres) {
            assert_near!((found - expected).length(), 0.0, 0.003);
        }
    }
    Ok(())
}

#[test]
fn a_pyramid_of_5_050_crates_stands() -> Checked {
    let mut memory = Box::new_uninit();
    let world = World::<5_051, 5_051, 16_000>::init(&mut memory);
    world.set_settings(earthly())?;
    let mut top = world.add(Body::fixed().at([0.0, -0.5]), rect(200.0, 1.0))?;
    for (row, k) in (0..100_u8).flat_map(|row| (0..100 - row).map(move |k| (f32::from(row), f32::from(k)))) {
        top = world.add(Body::dynamic().at([k + 0.5 * row - 49.5, row + 0.5]), rect(1.0, 1.0))?;
    }
    assert!(run(world, 30).overflow.is_empty());
    assert!((place(world, top) - Vec2::new(0.0, 99.5)).length() < 0.25, "{:?}", place(world, top));
    Ok(())
}
