use crate::*;

const CRATE: [f32; 2] = [0.8, 0.5];

fn never_sleeping() -> Roomy {
    let (mut world, _) = ground();
    world.set_settings(earthly().sleep(false)).unwrap();
    world
}

/// Adds a crate with this many times the usual mass.
fn add_crate(world: &mut AnyWorld, at: [f32; 2], density: f32) -> BodyId {
    world.add(Body::dynamic().at(at), rect(CRATE[0], CRATE[1]).density(density)).unwrap()
}

/// The height of the centre of a crate that lies on so many others.
fn level(below: u8) -> f32 {
    CRATE[1] * (f32::from(below) + 0.5)
}

/// How far any body moves in a second.
fn creep(world: &mut AnyWorld) -> f32 {
    let before: Vec<_> = world.bodies().map(|body| (body.id(), body.position())).collect();
    (0..60).fold(0.0, |most, _| {
        run(world, 1);
        before.iter().map(|&(body, start)| (place(world, body) - start).length()).fold(most, f32::max)
    })
}

#[test]
fn a_column_of_crates_bears_a_block_a_thousand_times_as_heavy() -> Checked {
    for rate in [30_u16, 60, 144] {
        for (crates, drop) in [(3, 0.0), (3, 0.3), (3, 2.0), (10, 0.05)] {
            let mut world = never_sleeping();
            for below in 0..crates {
                add_crate(&mut world, [0.0, level(below)], 1.0);
            }
            let block = add_crate(&mut world, [0.05, level(crates) + drop], 1000.0);
            for _ in 0..3 * rate {
                world.step(1.0 / f32::from(rate))?;
            }
            // Each contact may keep an overlap of one slop, 5 mm.
            assert_near!(place(&world, block).y, level(crates), 0.0051 * f32::from(crates + 1));
            assert_near!(place(&world, block).x, 0.05, 0.02);
            assert!(velocity(&world, block).length() < 0.001, "{crates} crates sway at {rate} Hz");
        }
    }
    Ok(())
}

#[test]
fn a_pyramid_bears_a_block_a_thousand_times_as_heavy() {
    let mut world = never_sleeping();
    for row in 0..7 {
        for column in row..7 {
            add_crate(&mut world, [0.82 * (f32::from(column) - 0.5 * f32::from(row) - 3.0), level(row)], 1.0);
        }
    }
    let block = add_crate(&mut world, [0.05, level(7) + 0.2], 1000.0);
    run(&mut world, 180);
    assert_near!(place(&world, block).y, level(7), 0.04);
    assert_near!(creep(&mut world), 0.0, 0.001);
}

#[test]
fn a_tower_of_thirty_crates_stands_still() {
    let (mut world, mut rng) = (never_sleeping(), fastrand::Rng::with_seed(1));
    for below in 0..30 {
        add_crate(&mut world, [0.02 * signed(&mut rng), level(below)], 1.0);
    }
    run(&mut world, 300);
    assert_near!(creep(&mut world), 0.0, 0.001);
}

/// The floor's friction is its coefficient times the force that reaches it, so it weighs the stack.
#[test]
fn the_whole_weight_of_a_heavy_block_reaches_the_floor() -> Checked {
    const FRICTION: f32 = 0.04;
    for (share, slides) in [(0.98, false), (1.02, true)] {
        let mut world = sky();
        // The crates' friction is 1, and a pair takes the geometric mean.
        world.add(Body::fixed().at([0.0, -0.5]), rect(40.0, 1.0).friction(FRICTION * FRICTION))?;
        let (mut stack, mut mass) = (Vec::new(), 0.0);
        for (below, density) in (0..).zip([1.0, 1.0, 1.0, 1000.0]) {
            let shape = rect(CRATE[0], CRATE[1]).density(density).friction(1.0);
            stack.push(world.add(Body::dynamic().at([0.0, level(below)]), shape)?);
            mass += density * CRATE[0] * CRATE[1];
        }
        for _ in 0..120 {
            world.apply_force(stack[0], [share * FRICTION * mass * G, 0.0])?;
            world.step(DT)?;
        }
        let speed = if slides { (share - 1.0) * FRICTION * G * 2.0 } else { 0.0 };
        for body in stack {
            assert_near!(velocity(&world, body).x, speed, 0.001);
        }
    }
    Ok(())
}

#[test]
fn a_press_that_crushes_a_column_shoots_no_crate_out() -> Checked {
    let mut world = never_sleeping();
    let crates = [(0, 0.07), (1, -0.05), (2, 0.02)].map(|(below, x)| add_crate(&mut world, [x, level(below)], 1.0));
    world.add(Body::kinematic().at([0.0, level(3) + 0.05]).velocity([0.0, -0.1]), rect(4.0, CRATE[1]))?;
    for _ in 0..240 {
        run(&mut world, 1);
        assert!(crates.iter().all(|&body| velocity(&world, body).length() < 3.0));
    }
    Ok(())
}
