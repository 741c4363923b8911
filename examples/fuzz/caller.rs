//! Draws the numbers and handles of one call, and keeps what a game would keep between calls.

use std::collections::HashSet;
use std::fmt::Debug;

use backstop::{AnyWorld, BodyId, BodyKind, Error, JointId, Mover, Projectiles, ShapeId, Vec2};
use fastrand::Rng;

use crate::log::Log;

/// Half the side of the square in which things are put, in metres. It is small, so that they meet.
pub const ARENA: f32 = 4.0;

/// Numbers that are no use, or lie at the edge of some range.
#[rustfmt::skip]
const EXTREMES: [f32; 18] = [
    f32::NAN, f32::INFINITY, f32::MAX, f32::MIN_POSITIVE, 1e-45, 0.0, 1e-20, 1e-6, 0.001, 0.002, 0.25, 1.0, 100.0,
    1000.0, 2048.0, 1e4, 1e7, 1e18,
];

/// The character of a seed. Calm seeds reach sleep and resting contact, which violent ones never would.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Units to the metre.
    pub unit: f32,
    /// In metres a second squared, along y.
    pub gravity: f32,
    /// The usual top speed, in metres a second.
    pub speed: f32,
    pub dt: f32,
    /// The chance that a number is extreme.
    pub extreme: f32,
    /// The chance that a shape has any one of the optional behaviours.
    pub special: f32,
}

impl Style {
    pub fn draw(rng: &mut Rng) -> Self {
        let mut pick = |choices: &[f32]| choices[rng.u32(..choices.len() as u32) as usize];
        Self {
            unit: pick(&[1.0, 1.0, 1.0, 32.0]),
            gravity: pick(&[-10.0, -10.0, -10.0, -30.0, 10.0, 0.0]),
            speed: pick(&[0.5, 3.0, 3.0, 20.0, 100.0, 600.0]),
            dt: pick(&[1.0 / 60.0, 1.0 / 60.0, 1.0 / 30.0, 1.0 / 120.0]),
            extreme: pick(&[0.0, 0.0, 0.005, 0.02, 0.1]),
            special: pick(&[0.0, 0.05, 0.15, 0.3]),
        }
    }
}

/// What a game keeps beside its world, and rolls back with it. Handles stay here after they go stale.
#[derive(Clone, Default)]
pub struct Game {
    pub bodies: Vec<BodyId>,
    pub shapes: Vec<ShapeId>,
    pub terrains: Vec<ShapeId>,
    pub joints: Vec<JointId>,
    pub movers: Vec<Mover>,
    pub projectiles: Projectiles<6>,
    /// What the rewritable map was last filled from. Snapshots leave its cells out.
    pub level: u32,
    /// The pairs of pieces that have begun or entered, and not yet ended or left.
    pub touching: HashSet<[(ShapeId, u32); 2]>,
}

pub struct Caller<'a> {
    rng: Rng,
    pub style: Style,
    pub game: &'a mut Game,
    pub log: &'a mut Log,
    /// The handles for a call to use. Most are live; a few are stale or made up.
    pub body: BodyId,
    pub other: BodyId,
    pub shape: ShapeId,
    pub terrain: ShapeId,
    pub joint: JointId,
}

impl<'a> Caller<'a> {
    pub fn new(seed: u64, style: Style, world: &AnyWorld, game: &'a mut Game, log: &'a mut Log) -> Self {
        let mut rng = Rng::with_seed(seed);
        let bodies: Vec<_> = world.bodies().map(|body| body.id()).collect();
        let moving: Vec<_> = world.bodies().filter(|body| body.kind() != BodyKind::Static).map(|b| b.id()).collect();
        let shapes: Vec<_> = world.bodies().flat_map(|body| body.shapes()).collect();
        let terrains: Vec<_> = game.terrains.iter().copied().filter(|&id| world.shape(id).is_ok()).collect();
        let joints: Vec<_> = game.joints.iter().copied().filter(|&id| world.joint(id).is_ok()).collect();
        let usual = if rng.u8(..4) > 0 && !moving.is_empty() { &moving } else { &bodies };
        Self {
            body: handle(&mut rng, usual, &game.bodies, BodyId::from_bits),
            other: handle(&mut rng, &bodies, &game.bodies, BodyId::from_bits),
            shape: handle(&mut rng, &shapes, &game.shapes, ShapeId::from_bits),
            terrain: handle(&mut rng, &terrains, &game.shapes, ShapeId::from_bits),
            joint: handle(&mut rng, &joints, &game.joints, JointId::from_bits),
            rng,
            style,
            game,
            log,
        }
    }

    /// Records the result of one of several calls in a row, whose refusal does not stop the rest.
    pub fn attempt<T: Debug>(&mut self, call: impl FnOnce(&mut Self) -> Result<T, Error>) -> Option<T> {
        let result = call(self);
        self.log.value("attempt", &result);
        result.ok()
    }

    pub fn below(&mut self, end: u32) -> u32 {
        self.rng.u32(..end)
    }

    pub fn chance(&mut self, chance: f32) -> bool {
        self.rng.f32() < chance
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// Applies a builder method, or not.
    pub fn maybe<T>(&mut self, chance: f32, value: T, change: impl FnOnce(T, &mut Self) -> T) -> T {
        if self.chance(chance) { change(value, self) } else { value }
    }

    /// Usually `value`, and sometimes an extreme.
    pub fn usually(&mut self, value: f32) -> f32 {
        if self.chance(self.style.extreme) { self.pick(&EXTREMES) * self.pick(&[1.0, 1.0, -1.0]) } else { value }
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        let value = low + (high - low) * self.rng.f32();
        self.usually(value)
    }

    pub fn up_to(&mut self, high: f32) -> f32 {
        self.between(0.0, high)
    }

    pub fn signed(&mut self, high: f32) -> f32 {
        self.between(-high, high)
    }

    /// A length, or a speed or an acceleration, from a range in metres.
    pub fn length(&mut self, low: f32, high: f32) -> f32 {
        self.between(low * self.style.unit, high * self.style.unit)
    }

    pub fn vector(&mut self, metres: f32) -> Vec2 {
        Vec2::new(self.length(-metres, metres), self.length(-metres, metres))
    }

    pub fn place(&mut self) -> Vec2 {
        self.vector(0.9 * ARENA)
    }

    /// A point near a body, or anywhere if the handle is stale.
    pub fn near(&mut self, world: &AnyWorld, body: BodyId) -> Vec2 {
        match world.body(body) {
            Ok(body) => body.position() + self.vector(0.4),
            Err(_) => self.place(),
        }
    }

    pub fn angle(&mut self) -> f32 {
        if self.chance(0.3) { 0.0 } else { self.signed(3.5) }
    }

    pub fn velocity(&mut self) -> Vec2 {
        self.vector(self.style.speed)
    }

    pub fn spin(&mut self) -> f32 {
        self.signed(self.style.speed.min(60.0))
    }

    /// The mass of a typical body.
    pub fn mass(&self) -> f32 {
        0.5 * self.style.unit * self.style.unit
    }

    /// A force or an impulse that gives a typical body up to this acceleration or speed, in metres.
    pub fn push(&mut self, metres: f32) -> Vec2 {
        self.vector(metres * self.mass())
    }

    /// The most force of a motor or the like, from too weak to lift a typical body to far stronger.
    pub fn strength(&mut self) -> f32 {
        let acceleration = self.pick(&[5.0, 100.0, 5000.0]);
        self.length(0.0, acceleration * self.mass())
    }

    pub fn dt(&mut self) -> f32 {
        let dt = if self.chance(0.04) { self.pick(&[0.0, 0.001, 0.01, 0.1, 0.25]) } else { self.style.dt };
        self.usually(dt)
    }
}

fn handle<T: Copy>(rng: &mut Rng, live: &[T], ever: &[T], from_bits: fn(u32) -> T) -> T {
    let (choices, made_up) = match rng.u8(..40) {
        0 => (&[][..], rng.u32(..)),
        1 => (&[][..], rng.u32(..50) | rng.u32(..3) << 16),
        2..=4 => (ever, 0),
        _ => (live, 0),
    };
    if choices.is_empty() { from_bits(made_up) } else { choices[rng.u32(..choices.len() as u32) as usize] }
}
