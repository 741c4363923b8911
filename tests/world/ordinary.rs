//! Two dynamic bodies, neither of them a bullet.

use backstop::{Joint, Rot, Strategies};

use crate::*;

const RATES: [f32; 3] = [60.0, 30.0, 20.0];
const SPEEDS: [f32; 7] = [1.0, 3.0, 4.0, 10.0, 25.0, 80.0, 400.0];
const RADIUS: f32 = 0.1;

fn ball_of(mass: f32, radius: f32) -> Shape<'static> {
    circle(radius).density(mass / (std::f32::consts::PI * radius * radius))
}

/// How far a ball is above the top of a plank that is `thickness` thick, in the plank's own frame.
fn height(world: &AnyWorld, ball: BodyId, plank: BodyId, thickness: f32) -> f32 {
    world.body(plank).unwrap().pose().to_local(place(world, ball)).y - 0.5 * thickness - RADIUS
}

#[test]
fn a_ball_meets_a_loose_plank_no_more_than_2_cm_deep_and_shares_its_momentum() -> Checked {
    let mut rng = fastrand::Rng::with_seed(1);
    for (rate, speed) in RATES.into_iter().flat_map(|rate| SPEEDS.map(|speed| (rate, speed))) {
        for (restitution, spin) in [(0.0, 0.0), (0.0, 5.0), (0.5, 0.0), (1.0, 0.0)] {
            let mut world = space();
            let plank = world.add(Body::dynamic(), rect(2.0, 0.05).density(30.0).friction(0.0))?;
            let start = Body::dynamic().at([0.0, 0.13 + 2.0 * rng.f32() * speed / rate]);
            let ball =
                world.add(start.velocity([0.0, -speed]).spin(spin), ball_of(1.0, RADIUS).restitution(restitution))?;
            for _ in 0..8 {
                world.step(1.0 / rate)?;
                assert!(height(&world, ball, plank, 0.05) > -0.02, "{speed} m/s at {rate} Hz");
            }
            assert_near!(velocity(&world, plank).y, -speed * (1.0 + restitution) / 4.0, 0.01 * speed);
            assert_near!(velocity(&world, ball).y, -speed * (1.0 - 3.0 * restitution) / 4.0, 0.01 * speed);
        }
    }
    Ok(())
}

#[test]
fn a_ball_opens_a_door_and_stays_in_a_bucket() -> Checked {
    for (rate, speed) in RATES.into_iter().flat_map(|rate| SPEEDS[..6].iter().map(move |&speed| (rate, speed))) {
        let mut world = space();
        let frame = world.add_body(Body::fixed())?;
        let door = world.add(Body::dynamic(), rect(2.0, 0.05).density(200.0))?;
        world.add_joint(Joint::revolute(frame, door, [-1.0, 0.0]))?;
        let thrown = Body::dynamic().velocity([0.0, -speed]);
        let ball = world.add(thrown.at([0.5, 0.2]), ball_of(0.5, RADIUS).restitution(0.5))?;

        let bucket = world.add(Body::dynamic().at([10.0, 0.0]), rect(0.6, 0.02).density(100.0))?;
        for side in [-0.3, 0.3] {
            world.add_shape(bucket, Shape::capsule([side, 0.0], [side, 0.6], 0.01)?.density(100.0))?;
        }
        let caught = world.add(thrown.at([10.0, 0.2]).spin(3.0), ball_of(0.5, RADIUS).friction(0.0))?;
        for _ in 0..6 {
            world.step(1.0 / rate)?;
            assert!(height(&world, caught, bucket, 0.02) > -0.02, "{speed} m/s at {rate} Hz");
        }
        assert!(velocity(&world, ball).y > 0.3 * speed && world.body(door)?.spin() < 0.0, "{speed} m/s at {rate} Hz");
    }
    Ok(())
}

#[test]
fn a_slack_chain_or_a_bridge_catches_a_heavy_ball() -> Checked {
    for (rate, planks) in [(60.0, false), (30.0, false), (30.0, true)] {
        let mut world = sky();
        let banks = world.add_body(Body::fixed())?;
        // Twenty links on an arc of a circle.
        let point = |k: u8| Rot::from_angle(0.06 * (f32::from(k) - 10.0)).apply(Vec2::new(0.0, -5.0));
        let mut last = banks;
        for k in 0..20 {
            let body = Body::dynamic().at((point(k) + point(k + 1)) * 0.5).angle(0.06 * (f32::from(k) - 9.5));
            let shape = if planks { rect(0.3, 0.1) } else { Shape::capsule([-0.15, 0.0], [0.15, 0.0], 0.05)? };
            let link = world.add(body, shape.density(30.0))?;
            world.add_joint(Joint::revolute(last, link, point(k)))?;
            last = link;
        }
        world.add_joint(Joint::revolute(last, banks, point(20)))?;
        let ball = world.add(Body::dynamic().at([0.1, 3.0]), ball_of(20.0, 0.2))?;
        for _ in 0..(2.5 * rate) as u32 {
            world.step(1.0 / rate)?;
            // Pulled into a V, the chain reaches 5.15 m down.
            assert!(place(&world, ball).y > -5.15, "{rate} Hz");
        }
    }
    Ok(())
}

#[test]
fn a_cut_sends_even_a_tiny_ball_along_the_line_of_centres() -> Checked {
    let mut rng = fastrand::Rng::with_seed(2);
    for diameter in [0.01, 0.02, 0.057, 0.3] {
        for cut in [0.0_f32, 30.0, 60.0, 75.0, 80.0, 85.0].map(f32::to_radians) {
            for _ in 0..20 {
                let (mut world, speed) = (space(), 0.1 * 100.0_f32.powf(rng.f32()));
                let (shape, table) = (circle(0.5 * diameter).restitution(0.95).friction(0.0), Vec2::new(1.0, 0.5));
                let object = world.add(Body::dynamic().at(table), shape)?;
                let touch = table - Rot::from_angle(cut).apply(Vec2::X) * diameter;
                let start = touch - Vec2::X * (speed * DT * (1.0 + 3.0 * rng.f32()));
                world.add(Body::dynamic().at(start).velocity([speed, 0.0]), shape)?;
                run(&mut world, 6);
                let away = velocity(&world, object);
                assert_near!(away.y.atan2(away.x).to_degrees(), cut.to_degrees(), 1.0);
            }
        }
    }
    Ok(())
}

#[test]
fn a_dropped_stack_overlaps_hardly_more_with_every_strategy_than_with_the_best_one() -> Checked {
    let deepest = |strategies: Strategies, gap: f32| -> Result<f32, Error> {
        let (mut world, _) = ground();
        world.set_settings(earthly().strategies(strategies))?;
        let add =
            |level: u8| world.add(Body::dynamic().at([0.0, f32::from(level) * (0.5 + gap) - 0.25]), rect(0.5, 0.5));
        let crates = (1..=5).map(add).collect::<Result<Vec<_>, _>>()?;
        let mut deepest = 0.0_f32;
        for _ in 0..90 {
            run(&mut world, 1);
            for pair in crates.windows(2) {
                deepest = deepest.max(0.5 - (place(&world, pair[1]).y - place(&world, pair[0]).y));
            }
        }
        Ok(deepest)
    };
    for gap in [0.2, 0.23, 0.26, 0.29, 1.0] {
        assert_near!(deepest(Strategies::ALL, gap)?, deepest(Strategies::SPECULATIVE, gap)?, 0.002);
    }
    Ok(())
}
