//! What ragdolls cost to build and to step, by their number. Ten times as many should cost about ten times as much.

use std::time::Instant;

use backstop::{AnyWorld, Body, Error, Filter, Joint, Settings, Shape, World};

type Crowd = World<11_001, 11_050, 16_000, 10_000>;

const STEPS: u32 = 60;
const ROUNDS: u32 = 3;
/// For each limb: its parent, the heights of its joint and of its far end, its radius, and its limits.
const LIMBS: [(usize, f32, f32, f32, [f32; 2]); 10] = [
    (0, 1.15, 1.45, 0.11, [-0.6, 0.3]),
    (1, 1.5, 1.72, 0.09, [-0.7, 0.5]),
    (0, 0.9, 0.5, 0.07, [-0.4, 1.6]),
    (3, 0.5, 0.06, 0.055, [-2.0, 0.05]),
    (1, 1.42, 1.12, 0.045, [-0.8, 2.4]),
    (5, 1.12, 0.82, 0.04, [-0.05, 2.2]),
    (0, 0.9, 0.5, 0.07, [-0.4, 1.6]),
    (7, 0.5, 0.06, 0.055, [-2.0, 0.05]),
    (1, 1.42, 1.12, 0.045, [-0.8, 2.4]),
    (9, 1.12, 0.82, 0.04, [-0.05, 2.2]),
];

/// Stands ragdolls on shelves, twenty to each, and gives them a push. A motor with no speed is a brake.
fn build(world: &mut AnyWorld, count: u16, motor_speed: f32) -> Result<(), Error> {
    world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
    let shelves = world.add_body(Body::fixed())?;
    for k in 0..count {
        let (x, y) = (3.0 * f32::from(k % 20), 3.0 * f32::from(k / 20));
        if k % 20 == 0 {
            world.add_shape(shelves, Shape::capsule([-3.0, y - 0.1], [63.0, y - 0.1], 0.1)?)?;
        }
        let limb = |world: &mut AnyWorld, from: f32, to: f32, radius: f32| {
            let (body, half) = (Body::dynamic().at([x, y + 0.5 * (from + to)]), 0.5 * (from - to).abs());
            let shape = Shape::capsule([0.0, -half], [0.0, half], radius)?.density(200.0);
            world.add(body.velocity([1.0, 0.0]), shape.filter(Filter::new().group(1)))
        };
        let mut bodies = vec![limb(world, 0.92, 1.12, 0.11)?];
        for (parent, from, to, radius, [low, high]) in LIMBS {
            let body = limb(world, from, to, radius)?;
            world.add_joint(
                Joint::revolute(bodies[parent], body, [x, y + from]).limits(low, high).motor(motor_speed, 2.0),
            )?;
            bodies.push(body);
        }
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let mut memory = Box::new_uninit();
    println!("ragdolls  motor speed  build, ms  step, ms");
    for (count, motor_speed) in [(100, 0.0), (1000, 0.0), (100, 0.1), (1000, 0.1)] {
        let mut best = [f64::MAX; 2];
        for _ in 0..ROUNDS {
            let world = Crowd::init(&mut memory);
            let start = Instant::now();
            build(world, count, motor_speed)?;
            let built = start.elapsed().as_secs_f64();
            for _ in 0..STEPS {
                assert!(world.step(1.0 / 60.0)?.overflow.is_empty());
            }
            let step = (start.elapsed().as_secs_f64() - built) / f64::from(STEPS);
            best = [best[0].min(built), best[1].min(step)];
        }
        println!("{count:8} {motor_speed:12} {:10.2} {:9.2}", 1e3 * best[0], 1e3 * best[1]);
    }
    Ok(())
}
