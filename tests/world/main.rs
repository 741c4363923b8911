//! A world with all four strategies, through its public methods. Expected values come from mechanics.
#![cfg(all(feature = "substep", feature = "sweep", feature = "speculative", feature = "depenetration"))]

/// Asserts that a number is within a tolerance of what mechanics says.
macro_rules! assert_near {
    ($found:expr, $expected:expr, $tolerance:expr) => {{
        let (found, expected, tolerance): (f32, f32, f32) = ($found, $expected, $tolerance);
        assert!(
            (found - expected).abs() <= tolerance,
            "{} is {found}, not {expected} ± {tolerance}",
            stringify!($found)
        );
    }};
}

mod bodies;
mod breaking;
mod bullet;
mod contacts;
mod elastic;
mod events;
mod exhaustion;
mod explosions;
mod hook;
mod hostile;
mod input;
mod joints;
mod limits;
mod loads;
mod long_levels;
mod machines;
mod mechanisms;
mod one_way;
mod ordinary;
mod outlines;
mod reading;
mod sensors;
mod shapes;
mod sleep;
mod slow_motion;
mod strain;
mod work;

use backstop::{AnyWorld, Body, BodyId, Error, EventKind, Report, Settings, Shape, ShapeId, Vec2, World};

const DT: f32 = 1.0 / 60.0;
const G: f32 = 10.0;

type Checked = Result<(), Error>;
type Roomy = World<48, 64, 128, 24, 128>;

/// An empty world with no gravity.
fn space() -> Roomy {
    World::new()
}

fn earthly() -> Settings {
    Settings::new().gravity([0.0, -G])
}

/// An empty world with gravity.
fn sky() -> Roomy {
    let mut world = space();
    world.set_settings(earthly()).unwrap();
    world
}

/// A world with gravity, and a floor whose top is at 0.
fn ground() -> (Roomy, BodyId) {
    let mut world = sky();
    let floor = world.add(Body::fixed().at([0.0, -0.5]), rect(400.0, 1.0)).unwrap();
    (world, floor)
}

fn rect(width: f32, height: f32) -> Shape<'static> {
    Shape::rect(width, height).unwrap()
}

fn circle(radius: f32) -> Shape<'static> {
    Shape::circle(radius).unwrap()
}

/// A ball that loses nothing.
fn elastic(radius: f32) -> Shape<'static> {
    circle(radius).restitution(1.0).friction(0.0)
}

/// Four walls with no thickness, at `half` from the body's origin.
fn room(world: &mut AnyWorld, body: Body, half: f32) -> BodyId {
    let corners = [[-half, -half], [half, -half], [half, half], [-half, half]].map(Vec2::from);
    world.add(body, Shape::chain_loop(&corners).unwrap()).unwrap()
}

/// Takes steps, and returns the last report.
fn run(world: &mut AnyWorld, steps: u32) -> Report {
    (0..steps).map(|_| world.step(DT).unwrap()).fold(Report::default(), |_, report| report)
}

fn place(world: &AnyWorld, body: BodyId) -> Vec2 {
    world.body(body).unwrap().position()
}

fn velocity(world: &AnyWorld, body: BodyId) -> Vec2 {
    world.body(body).unwrap().velocity()
}

fn awake(world: &AnyWorld, body: BodyId) -> bool {
    world.body(body).unwrap().is_awake()
}

/// A body's newest shape.
fn shape_of(world: &AnyWorld, body: BodyId) -> ShapeId {
    world.body(body).unwrap().shapes().next().unwrap()
}

/// Takes the events that wait.
fn kinds(world: &mut AnyWorld) -> Vec<EventKind> {
    world.events().map(|event| event.kind).collect()
}

/// How far a point is from the origin on the further axis.
fn reach(point: Vec2) -> f32 {
    point.x.abs().max(point.y.abs())
}

/// From -1 to 1.
fn signed(rng: &mut fastrand::Rng) -> f32 {
    2.0 * rng.f32() - 1.0
}
