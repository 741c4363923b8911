//! Very short steps, and steps that change in length.

use crate::*;

#[test]
fn a_thousand_steps_of_10_microseconds_match_one_of_10_milliseconds() -> Checked {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..10 {
        let start = Vec2::new(signed(&mut rng), signed(&mut rng)) * 7.0;
        let heading = backstop::Rot::from_angle(3.2 * signed(&mut rng)).apply(Vec2::X);
        let [fine, coarse] = [(1e-5, 1000), (1e-2, 1)].map(|(dt, steps)| {
            let mut world = sky();
            let body = world.add(Body::dynamic().at(start).velocity(heading * 10.0).spin(5.0), rect(0.3, 0.2)).unwrap();
            (0..steps).for_each(|_| assert!(world.step(dt).is_ok()));
            (place(&world, body), velocity(&world, body), world.body(body).unwrap().angle())
        });
        assert_near!((fine.0 - coarse.0).length(), 0.0, 0.001);
        assert_near!((fine.1 - coarse.1).length(), 0.0, 0.001);
        assert_near!(fine.2, coarse.2, 0.0005);
    }
    Ok(())
}

#[test]
fn a_ball_bounces_in_slow_motion_as_it_does_at_full_speed() -> Checked {
    let (mut world, _) = ground();
    let ball = world.add(Body::dynamic().at([3.0, 0.15]).velocity([0.0, -10.0]), circle(0.1).restitution(0.5))?;
    (0..1000).try_for_each(|_| world.step(1e-5).map(drop))?;
    assert_near!(velocity(&world, ball).y, 0.5 * 10.05 - 0.05, 0.05);
    assert_near!(place(&world, ball).y, 0.125, 0.002);
    Ok(())
}

#[test]
fn a_pile_keeps_still_when_the_step_changes_a_thousandfold() -> Checked {
    let (mut world, _) = ground();
    world.set_settings(earthly().sleep(false))?;
    for (row, k) in (0..8_u8).flat_map(|row| (0..8 - row).map(move |k| (f32::from(row), f32::from(k)))) {
        world.add(Body::dynamic().at([1.05 * (k + 0.5 * row), row + 0.5]), rect(1.0, 1.0))?;
    }
    run(&mut world, 120);
    for dt in [1e-5, DT, 1e-3, 1e-5, DT] {
        for _ in 0..20 {
            world.step(dt)?;
            assert!(world.bodies().all(|body| body.velocity().length() < 0.01), "at {dt} s");
        }
    }
    Ok(())
}

#[test]
fn the_short_moves_between_many_impacts_are_not_each_rounded() -> Checked {
    let mut world = space();
    for y in [-0.2, 0.2] {
        world.add(Body::fixed().at([1500.0, y]), rect(4.0, 0.1))?;
    }
    // Between two bounces it goes 0.04 mm sideways, a third of the spacing of positions here.
    let ball = world.add(Body::bullet().at([1500.0, 0.0]).velocity([0.12, 300.0]), elastic(0.1))?;
    assert!(world.step(DT)?.impacts > 45);
    assert_near!(place(&world, ball).x - 1500.0, 0.12 * DT, 0.000_13);
    Ok(())
}
