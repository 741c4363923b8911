//! One-way shapes from their solid side, and bodies in a world whose arrays are full.

use crate::*;

const HALF_WIDTH: f32 = 2.0;

/// Drops 24 boxes and balls between two walls, on a floor whose top is at 0.
fn drop_heap(world: &mut AnyWorld, seed: u64, one_way: bool) -> Result<Vec<BodyId>, Error> {
    let mut rng = fastrand::Rng::with_seed(seed);
    world.clear();
    world.set_settings(earthly())?;
    let planks = [1_u8, 4, 10][rng.usize(..3)];
    let (width, thickness) = (2.0 * HALF_WIDTH / f32::from(planks), [0.02, 0.2][rng.usize(..2)]);
    for k in 0..planks {
        let (at, plank) = ([(f32::from(k) + 0.5) * width - HALF_WIDTH, -0.5 * thickness], rect(width, thickness));
        world.add(Body::fixed().at(at), if one_way { plank.one_way(Vec2::Y) } else { plank })?;
    }
    for side in [-1.0, 1.0] {
        world.add(Body::fixed().at([side * (HALF_WIDTH + 0.5), 40.0]), rect(1.0, 100.0))?;
    }
    let speed = [0.0, 3.0, 20.0][rng.usize(..3)];
    let add = |k: u8| {
        let at = [f32::from(k % 4) * 0.9 - 1.35 + 0.1 * signed(&mut rng), 1.0 + f32::from(k / 4) * 0.9];
        let body = Body::dynamic().at(at).angle(signed(&mut rng)).velocity([speed * signed(&mut rng), -speed]);
        let size = 0.1 + 0.4 * rng.f32();
        world.add(body, if rng.bool() { circle(0.5 * size) } else { rect(size, 0.1 + 0.4 * rng.f32()) })
    };
    (0..24).map(add).collect()
}

/// Plays some heaps, and checks that nothing goes through the floor or hangs in the air.
fn heaps_land(world: &mut AnyWorld, one_way: bool, seeds: u64) -> Checked {
    for seed in 0..seeds {
        let bodies = drop_heap(world, seed, one_way)?;
        let mut overflowed = false;
        for _ in 0..180 {
            overflowed = !run(world, 1).overflow.is_empty();
            // No body is under 10 cm thick.
            assert!(bodies.iter().all(|&body| place(world, body).y > 0.03), "seed {seed}");
        }
        if !overflowed {
            continue;
        }
        let before: Vec<_> = bodies.iter().map(|&body| place(world, body)).collect();
        run(world, 6);
        // Put in a world with room to spare, what has stopped must not fall. In 0.15 s, it would fall 11 cm.
        let mut roomy = space();
        let copies = drop_heap(&mut roomy, seed, one_way)?;
        for (&body, &copy) in bodies.iter().zip(&copies) {
            roomy.teleport(copy, place(world, body), world.body(body)?.angle())?;
            roomy.set_velocity(copy, Vec2::ZERO)?;
            roomy.set_spin(copy, 0.0)?;
        }
        run(&mut roomy, 9);
        for ((&body, &copy), before) in bodies.iter().zip(&copies).zip(before) {
            if (place(world, body) - before).length() < 0.001 {
                assert!(place(world, body).y - place(&roomy, copy).y < 0.03, "seed {seed}");
            }
        }
    }
    Ok(())
}

#[test]
fn a_heap_stays_on_a_one_way_floor() -> Checked {
    heaps_land(&mut space(), true, 4)
}

#[test]
fn with_full_arrays_a_heap_stays_on_any_floor_and_no_body_hangs_in_the_air() -> Checked {
    for one_way in [false, true] {
        heaps_land(&mut World::<40, 40, 20>::new(), one_way, 4)?;
        heaps_land(&mut World::<40, 40, 1>::new(), one_way, 1)?;
        heaps_land(&mut World::<40, 40, 30, 0, 0, 0, 0, 4, 1>::new(), one_way, 1)?;
    }
    Ok(())
}
