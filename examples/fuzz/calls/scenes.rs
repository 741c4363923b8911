//! Runs of calls that set up what single random calls seldom would: rooms, stacks, chains, shots and presses.

use backstop::{AnyWorld, Body, BodyId, Error, Settings, Shape, Vec2};

use super::edits::{add, add_any, add_terrain, join};
use super::{Call, Made, actors, call};
use crate::caller::{ARENA, Caller};
use crate::levels;

/// The first call of every seed.
pub static OPENING: Call = call("opening", 0, opening);

pub const CALLS: &[Call] = &[
    call("stack", 3, stack),
    call("linkage", 3, linkage),
    call("shot", 8, |w, c| shot(w, c).map(drop)),
    call("press", 2, |w, c| press(w, c).map(drop)),
    call("platform", 2, |w, c| platform(w, c).map(drop)),
    call("terrain", 1, |w, c| {
        c.attempt(|c| add_terrain(w, c, None));
        Ok(())
    }),
    call("next level", 1, next_level),
    call("clear", 1, clear),
];

fn opening(w: &mut AnyWorld, c: &mut Caller) -> Made {
    let unit = c.style.unit;
    c.attempt(|c| w.set_settings(Settings::new().unit(unit).gravity([0.0, c.style.gravity * unit])));
    if c.chance(0.5) {
        c.attempt(|c| w.set_settings(c.settings()));
    }
    if c.chance(0.6) || c.attempt(|c| add_terrain(w, c, None)).is_none() {
        c.attempt(|c| room(w, c));
    }
    for _ in 0..c.below(10) {
        match c.below(12) {
            0 | 1 => stack(w, c)?,
            2 => linkage(w, c)?,
            3 => _ = c.attempt(|c| platform(w, c)),
            4 => _ = c.attempt(|c| actors::add_mover(w, c)),
            _ => _ = c.attempt(|c| add_any(w, c)),
        }
    }
    Ok(())
}

fn clear(w: &mut AnyWorld, c: &mut Caller) -> Made {
    let bodies: Vec<_> = w.bodies().map(|body| body.id()).collect();
    w.clear();
    c.game.touching.clear();
    assert!(w.bodies().count() == 0 && w.next_event().is_none() && w.settings() == Settings::new());
    opening(w, c)?;
    assert!(bodies.iter().all(|&body| w.body(body).is_err()), "a handle has outlived clear");
    Ok(())
}

/// Fills the rewritable map again, with all terrain switched off meanwhile.
fn next_level(w: &mut AnyWorld, c: &mut Caller) -> Made {
    let terrains: Vec<_> = c.game.terrains.iter().copied().filter(|&id| w.shape(id).is_ok()).collect();
    terrains.iter().try_for_each(|&terrain| w.set_shape_enabled(terrain, false))?;
    c.game.level = c.below(u32::MAX);
    levels::rewrite(c.game.level);
    terrains.iter().try_for_each(|&terrain| w.set_shape_enabled(terrain, true))
}

/// Walls round the arena: a floor alone, a loop with no thickness, a turning drum, or four boxes on one body.
fn room(w: &mut AnyWorld, c: &mut Caller) -> Result<BodyId, Error> {
    let half = ARENA * c.style.unit;
    let corners = [[-half, -half], [half, -half], [half, half], [-half, half]].map(Vec2::from);
    let slab = Shape::rect(2.5 * half, 0.25 * half)?.placed(c.up() * (-1.125 * half), 0.0)?;
    let (body, shape, more_walls) = match c.below(8) {
        0 => (Body::fixed(), slab, 0),
        1 => (Body::kinematic().spin(c.signed(2.0)), Shape::chain_loop(&corners)?, 0),
        2..=4 => (Body::fixed(), Shape::chain_loop(&corners)?, 0),
        _ => (Body::fixed(), slab, 3),
    };
    let shape = c.surface(shape);
    let room = add(w, c, body, shape)?;
    for wall in 1..=more_walls {
        let angle = wall as f32 * std::f32::consts::FRAC_PI_2;
        c.attempt(|c| w.add_shape(room, c.surface(slab.placed(Vec2::ZERO, angle)?)));
    }
    Ok(room)
}

/// A column at rest on the floor, which soon sleeps.
fn stack(w: &mut AnyWorld, c: &mut Caller) -> Made {
    let (side, x) = (c.length(0.3, 0.9), c.place().x);
    for level in 0..2 + c.below(6) {
        c.attempt(|c| {
            let height = (level as f32 + 0.5) * side - ARENA * c.style.unit;
            let body = Body::dynamic().at(c.up() * height + Vec2::X * (x + c.length(-0.03, 0.03)));
            let shape = if c.chance(0.85) { Shape::rect(side, side)? } else { Shape::circle(0.5 * side)? };
            let shape = c.surface(shape);
            add(w, c, body, shape)
        });
    }
    Ok(())
}

/// Links joined in a row, which may hang from another body and may close in a loop.
fn linkage(w: &mut AnyWorld, c: &mut Caller) -> Made {
    let (start, pitch) = (c.vector(0.5 * ARENA), c.vector(0.5));
    let mut links = if c.chance(0.6) { vec![c.other] } else { Vec::new() };
    for index in 0..2 + c.below(5) {
        let link = c.attempt(|c| {
            let shape = Shape::capsule(pitch * -0.4, pitch * 0.4, c.length(0.05, 0.15))?;
            let shape = c.surface(shape);
            add(w, c, Body::dynamic().at(start + pitch * index as f32), shape)
        });
        links.extend(link);
    }
    if c.chance(0.2) {
        links.extend(links.first().copied());
    }
    for pair in links.windows(2) {
        c.attempt(|c| join(w, c, pair[0], pair[1]));
    }
    Ok(())
}

/// Something small and fast, aimed at a body.
fn shot(w: &mut AnyWorld, c: &mut Caller) -> Result<BodyId, Error> {
    let from = c.place();
    let velocity = (c.near(w, c.body) - from) * c.pick(&[5.0, 40.0, 200.0]);
    let body = c.pick(&[Body::bullet(), Body::bullet(), Body::dynamic()]).at(from).velocity(velocity);
    let size = c.length(0.01, 0.15);
    let shape = c.pick(&[Shape::circle(size), Shape::circle(size), Shape::rect(6.0 * size, size)])?;
    let (body, shape) = (body.spin(c.spin()), c.surface(shape));
    add(w, c, body, shape)
}

/// A kinematic slab that comes down on a body, and squeezes it against whatever is below.
fn press(w: &mut AnyWorld, c: &mut Caller) -> Result<BodyId, Error> {
    let (up, unit) = (c.up(), c.style.unit);
    let speed = c.length(0.5, 2.0 + c.style.speed);
    let body = Body::kinematic().at(c.near(w, c.body) + up * (1.5 * unit)).velocity(up * -speed);
    let shape = c.surface(Shape::rect(3.0 * unit, 0.3 * unit)?);
    add(w, c, body, shape)
}

/// A one-way platform, which may drift.
fn platform(w: &mut AnyWorld, c: &mut Caller) -> Result<BodyId, Error> {
    let body = c.maybe(0.5, Body::fixed(), |_, c| Body::kinematic().velocity(c.vector(1.0))).at(c.place());
    let half = Vec2::X * c.length(0.5, 3.0);
    let shape = c.pick(&[Shape::segment(-half, half), Shape::rect(2.0 * half.x, 0.2 * c.style.unit)])?;
    let shape = c.surface(shape).one_way(c.up());
    add(w, c, body, shape)
}
