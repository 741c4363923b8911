//! The cases. In each, the first body is an obstacle that lies along its own x axis, and the last is the one to
//! watch, which comes from the obstacle's positive y.

use core::f32::consts::FRAC_PI_2;

use backstop::{AnyWorld, Body, Error, Rot, Settings, Shape, Vec2};

pub const DT: f32 = 1.0 / 60.0;
const GRAVITY: [f32; 2] = [0.0, -10.0];

#[derive(Clone, Copy)]
pub struct Case {
    pub name: &'static str,
    pub detail: &'static str,
    pub kind: Kind,
    pub textbook: Fault,
    /// Why the textbook's fault might not appear. It is printed only if it does not.
    pub otherwise: &'static str,
    pub settings: Settings,
    pub steps: usize,
    /// Adds the bodies. A phase from 0 to 1 moves the moment of impact through a step.
    pub build: fn(&mut AnyWorld, f32) -> Result<(), Error>,
    /// The obstacle's spin from a step on.
    pub swings: &'static [(usize, f32)],
    /// The middle of the picture, and its width in metres.
    pub view: ([f32; 2], f32),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The last body is a muzzle, and a ray is cast along its velocity.
    Hitscan,
    /// It bounces off and flies on.
    Flight,
    /// It comes to rest.
    Landing,
    /// Several come to rest.
    Stack,
}

/// What is supposed to go wrong.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    /// With no strategy, it passes through.
    Tunnels,
    /// With no strategy, it stays sunk.
    Sinks,
    /// With `depenetration`, it never comes to rest.
    Jitters,
    /// With `depenetration`, it is thrown into the air.
    Pops,
}

pub fn all() -> [Case; 8] {
    let earth = Settings::new().gravity(GRAVITY).sleep(false);
    let projectile = Case {
        name: "1b. Projectile",
        detail: "800 m/s, 0.2 m wall",
        kind: Kind::Flight,
        textbook: Fault::Tunnels,
        otherwise: "a step happened to end inside the wall",
        settings: earth,
        steps: 5,
        build: round,
        swings: &[],
        view: ([-4.0, 0.0], 42.0),
    };
    let hitscan = Case {
        name: "1a. Hitscan ray",
        kind: Kind::Hitscan,
        otherwise: "a ray is cast in closed form over its whole length, whichever strategies are on",
        ..projectile
    };
    let character = Case {
        name: "2. Character",
        detail: "25 m/s, 0.1 m one-way platform",
        kind: Kind::Landing,
        otherwise: "one-way platforms are decided by crossing, not by overlap, whichever strategies are on",
        steps: 120,
        build: character,
        view: ([0.0, 1.1], 4.8),
        ..projectile
    };
    let car = Case {
        name: "3. Car",
        detail: "70 m/s, 0.3 m rail",
        otherwise: "the car is longer than the 1.17 m that it moves in a step, so it sinks in instead",
        settings: earth.gravity(Vec2::ZERO),
        steps: 14,
        build: car,
        view: ([-0.5, 3.0], 14.0),
        ..projectile
    };
    let pinball = Case {
        name: "4. Pinball",
        detail: "flipper at 24 rad/s",
        otherwise: "a step happened to end with the ball on the flipper",
        steps: 14,
        build: pinball,
        swings: &[(4, 24.0), (7, 0.0)],
        view: ([0.9, 0.15], 4.2),
        ..projectile
    };
    let stack = Case {
        name: "5a. Stack",
        detail: "five crates, dropped",
        kind: Kind::Stack,
        textbook: Fault::Sinks,
        otherwise: "every crate happened to land as a step ended",
        steps: 240,
        build: stack,
        view: ([2.3, 1.35], 6.4),
        ..projectile
    };
    let no_slop = Case {
        name: "5b. Stack",
        detail: "with no slop",
        textbook: Fault::Jitters,
        otherwise: "a correction takes only a share of the overlap and adds no velocity, so the crates never part",
        settings: earth.slop(0.0),
        ..stack
    };
    let full_correction = Case {
        name: "5c. Stack",
        detail: "with 100% correction",
        textbook: Fault::Pops,
        otherwise: "a correction moves the crates and adds no velocity",
        settings: earth.correction(1.0),
        ..stack
    };
    [hitscan, projectile, character, car, pinball, stack, no_slop, full_correction]
}

fn round(world: &mut AnyWorld, phase: f32) -> Result<(), Error> {
    world.add(Body::fixed().angle(FRAC_PI_2), Shape::rect(20.0, 0.2)?)?;
    let velocity = Rot::from_angle(0.2).apply(Vec2::X) * 800.0;
    let round = Body::bullet().at(velocity * (-DT * (1.0 + phase))).velocity(velocity);
    world.add(round, Shape::circle(0.004)?.friction(0.0).restitution(0.5))?;
    Ok(())
}

fn character(world: &mut AnyWorld, phase: f32) -> Result<(), Error> {
    world.add(Body::fixed(), Shape::rect(4.0, 0.1)?.one_way(Vec2::Y))?;
    let character = Body::dynamic().fixed_rotation().at([0.0, 0.55 + 25.0 * DT * (5.0 + phase)]).velocity([0.0, -25.0]);
    world.add(character, Shape::capsule([0.0, -0.25], [0.0, 0.25], 0.25)?)?;
    Ok(())
}

/// Seen from above.
fn car(world: &mut AnyWorld, phase: f32) -> Result<(), Error> {
    world.add(Body::fixed(), Shape::rect(60.0, 0.3)?)?;
    let heading = -0.9;
    let velocity = Rot::from_angle(heading).apply(Vec2::X) * 70.0;
    let car = Body::dynamic().at(velocity * (-DT * (7.0 + phase))).angle(heading).velocity(velocity);
    world.add(car, Shape::rect(4.2, 1.8)?.density(150.0).friction(0.3).restitution(0.3))?;
    Ok(())
}

fn pinball(world: &mut AnyWorld, phase: f32) -> Result<(), Error> {
    world.add(Body::kinematic().angle(-0.6), Shape::capsule([0.0, 0.0], [1.8, 0.0], 0.07)?)?;
    // Between them, the ball and the flipper close about 0.7 m in a step.
    let ball = Body::bullet().at([2.0, 0.8 + 0.7 * phase]).velocity([-7.0, -10.0]);
    world.add(ball, Shape::circle(0.1)?.friction(0.1).restitution(0.5))?;
    Ok(())
}

fn stack(world: &mut AnyWorld, phase: f32) -> Result<(), Error> {
    world.add(Body::fixed().at([0.0, -0.25]), Shape::rect(20.0, 0.5)?)?;
    let gap = 0.2 + 0.1 * phase;
    for level in 1..=5 {
        world.add(Body::dynamic().at([0.0, level as f32 * (0.5 + gap) - 0.25]), Shape::rect(0.5, 0.5)?)?;
    }
    Ok(())
}
