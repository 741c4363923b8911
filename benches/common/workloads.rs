//! The four kinds of workload, at any size.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::scene::{Body, Kind, Outline, Point, Room, Scene, Shape};

const ORIGIN: Point = [0.0; 2];

/// Each kind at the size of a handheld game, then at the size of a desktop one.
pub fn standard() -> [Scene; 8] {
    [pyramid(10), tumbler(48), shooter(36), pinball(8), pyramid(40), tumbler(480), shooter(361), pinball(80)]
}

/// Crates at rest, which load the solver.
pub fn pyramid(base: usize) -> Scene {
    let mut scene = named("pyramid", base * (base + 1) / 2);
    let width = base as f32;
    let mut last = scene.add(Body::new(Kind::Static, ORIGIN, [Shape::rect([0.0, -0.5], [width, 0.5])]));
    for row in 0..base {
        for column in 0..base - row {
            let position = [column as f32 + 0.5 * (row as f32 - width), row as f32 + 0.5];
            last = scene.add(Body::new(Kind::Dynamic, position, [Shape::rect(ORIGIN, [0.5, 0.5])]));
        }
    }
    Scene { summit: Some((last, 0.02 * width)), ..scene }
}

/// Mixed shapes in a turning drum, whose contacts keep changing.
pub fn tumbler(count: usize) -> Scene {
    let (mut scene, mut rng) = (named("tumbler", count), Rng::with_seed(1));
    let (side, cells) = grid(count);
    let half = (0.4 * side).max(0.3 * side + 0.5);
    let room = enclose(&mut scene, Body { spin: 0.6, ..Body::new(Kind::Kinematic, ORIGIN, []) }, [half, half], 0.5);
    for cell in cells {
        let position = cell.map(|at| 0.6 * (at - 0.5 * side));
        scene.add(Body { room, ..Body::new(Kind::Dynamic, position, [any_shape(&mut rng, 0.25)]) });
    }
    scene
}

/// Bullets at 50 to 110 m/s among pillars and loose crates, which load the sweeps. They ignore each other.
pub fn shooter(shots: usize) -> Scene {
    let (mut scene, mut rng) = (named("shooter", shots), Rng::with_seed(2));
    let (side, cells) = grid(shots);
    let half = 2.0 * side;
    let cells: Vec<Point> = cells.map(|cell| cell.map(|at| 4.0 * at + 2.0 - half)).collect();
    let pillars = cells.iter().map(|&[x, y]| Shape::rect([x + 1.0, y], [0.1, 0.6]));
    let room = enclose(&mut scene, Body::new(Kind::Static, ORIGIN, pillars), [half, half], 0.2);
    for &[x, y] in cells.iter().step_by(4) {
        let shape = Shape { density: 50.0, ..Shape::rect(ORIGIN, [0.4, 0.4]) };
        scene.add(Body { room, ..Body::new(Kind::Dynamic, [x, y - 1.0], [shape]) });
    }
    for cell in cells {
        let shape = Shape { restitution: 1.0, friction: 0.0, ..Shape::circle(ORIGIN, 0.05) };
        let velocity = polar(50.0 + 60.0 * rng.f32(), TAU * rng.f32());
        scene.add(Body { room, velocity, aloof: true, ..Body::new(Kind::Bullet, cell, [shape]) });
    }
    scene
}

/// Lively balls among round pegs, with a beating flipper for every four: moving obstacles.
pub fn pinball(balls: usize) -> Scene {
    // A table is a metre wide for each ball, so large scenes are several tables, one above another.
    const FULL_TABLE: usize = 480;
    let (mut scene, mut rng) = (named("pinball", balls), Rng::with_seed(3));
    for (level, first) in (0..balls).step_by(FULL_TABLE).enumerate() {
        pinball_table(&mut scene, &mut rng, FULL_TABLE.min(balls - first), 12.0 * level as f32);
    }
    scene
}

/// The spin in radians a second that flippers take on before this step, if it changes.
pub fn beat(step: usize) -> Option<f32> {
    match step % 20 {
        0 => Some(24.0),
        10 => Some(-12.0),
        2 | 14 => Some(0.0),
        _ => None,
    }
}

fn pinball_table(scene: &mut Scene, rng: &mut Rng, balls: usize, y: f32) {
    let half = 0.5 * balls as f32;
    let pegs = (0..5).flat_map(|row| {
        (1..balls).map(move |column| {
            let center = [column as f32 - half - 0.25 + 0.5 * (row % 2) as f32, row as f32 - 1.5];
            Shape { restitution: 0.9, ..Shape::circle(center, 0.15) }
        })
    });
    let room = enclose(scene, Body::new(Kind::Static, [0.0, y], pegs), [half, 5.0], 0.2);
    for column in (0..balls).step_by(4) {
        let (pivot, bat) = ([column as f32 - half + 1.0, y - 3.6], Shape::capsule(ORIGIN, [1.6, 0.0], 0.08));
        let flipper = scene.add(Body { angle: -0.4, ..Body::new(Kind::Kinematic, pivot, [bat]) });
        scene.flippers.push(flipper);
    }
    for column in 0..balls {
        let shape = Shape { restitution: 0.9, friction: 0.1, ..Shape::circle(ORIGIN, 0.12) };
        let (position, velocity) = ([column as f32 - half + 0.5, y + 4.0], polar(30.0, TAU * rng.f32()));
        scene.add(Body { room, velocity, ..Body::new(Kind::Bullet, position, [shape]) });
    }
}

fn named(kind: &str, size: usize) -> Scene {
    Scene { name: format!("{kind}_{size}"), ..Scene::default() }
}

/// The side of the least square with `count` cells, and the column and row of each.
fn grid(count: usize) -> (f32, impl Iterator<Item = Point>) {
    let side = (count - 1).isqrt() + 1;
    (side as f32, (0..count).map(move |cell| [(cell % side) as f32, (cell / side) as f32]))
}

/// Adds `body` with four walls round its origin.
fn enclose(scene: &mut Scene, mut body: Body, [x, y]: Point, thickness: f32) -> Option<Room> {
    let (half, outer) = (0.5 * thickness, [x + thickness, y + thickness]);
    for sign in [-1.0, 1.0] {
        body.shapes.push(Shape::rect([0.0, sign * (y + half)], [outer[0], half]));
        body.shapes.push(Shape::rect([sign * (x + half), 0.0], [half, outer[1]]));
    }
    Some(Room { frame: scene.add(body), half_size: outer })
}

fn any_shape(rng: &mut Rng, radius: f32) -> Shape {
    match rng.u8(..4) {
        0 => Shape::circle(ORIGIN, radius),
        1 => Shape::rect(ORIGIN, [0.8 * radius, 0.6 * radius]),
        2 => Shape::capsule([-0.5 * radius, 0.0], [0.5 * radius, 0.0], 0.5 * radius),
        _ => {
            let sides = [3, 5, 8][usize::from(rng.u8(..3))];
            Shape::new(Outline::Polygon((0..sides).map(|k| polar(radius, TAU * k as f32 / sides as f32)).collect()))
        }
    }
}

fn polar(length: f32, angle: f32) -> Point {
    [length * angle.cos(), length * angle.sin()]
}
