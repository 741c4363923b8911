//! Takes back the overlap that a sweep let in, so that the next sweep has room to work.

use heapless::Vec;

use super::sweep::is_buried;
use crate::broad_phase::Trees;
use crate::ccd::Counters;
use crate::math::{Vec2, clamp, invert, max, min};
use crate::shapes::PieceBuffer;
use crate::shapes::one_way::{OneWay, OneWayCode};
use crate::space::{Search, Space, Strip};
use crate::tuning::{BACK_OFF_MAX_SLIDE, BACK_OFF_MIN_SLOPE, BACK_OFF_SPARE, BACK_OFF_SURFACES, DEEPEST, PRECISION};

/// A surface near a body.
#[derive(Clone, Copy)]
struct Surface {
    /// The unit direction that leads out of it.
    out: Vec2,
    /// How far the body should move that way.
    wanted: f32,
    /// How far it can safely move the other way.
    spare: f32,
}

/// Moves a body out of what it has sunk into. The move is straight and short, so the gap along each neighbour's
/// separating axis proves it safe. With `strict`, it leaves ordinary bodies as it would a wall.
#[inline(never)]
pub(super) fn back_off(space: &mut Space, body: u16, time: f32, strict: bool, counters: &mut Counters) {
    let (mut surfaces, mut complete) = (Vec::<Surface, BACK_OFF_SURFACES, u8>::new(), true);
    // Nothing that the search misses is nearer than `reach`.
    let (origin, reach) = (space.bodies.center(body), space.config.tolerances.reach);
    space.each_attached(body, |space, shape| {
        let mut search = Search::around(space, shape, Trees::SOLID);
        let strip = Strip::of(space, shape, time, time);
        while let Some(part) = search.next(space).filter(|_| !space.broad.is_sensor(shape)) {
            if strip.is_some_and(|strip| strip.misses(space, part.shape)) {
                continue;
            }
            let mut buffer = PieceBuffer::new();
            let Some(key) = space.key(shape, part) else { continue };
            let Some(piece) = &space.piece(key.part(), &mut buffer) else { continue };
            let pair = space.swept_pair(key, piece, time, time, origin);
            let (axis, skin) = (pair.axis(0.0, counters), space.skin(key, piece));
            let depth_left = space.depth_left(key, axis.gap, skin);
            let below = |code: &OneWayCode| !(code.is_above)(&OneWay { piece, skin, landed: true }, &pair);
            if axis.gap < reach && !is_buried(depth_left, skin) && !space.shapes.one_way(piece).is_some_and(below) {
                let out = if key.a == shape { -axis.normal } else { axis.normal };
                let wanted = if strict { -axis.gap } else { DEEPEST * skin - depth_left } - PRECISION * skin;
                let spare = max(depth_left - BACK_OFF_SPARE * skin, 0.0);
                complete &= surfaces.push(Surface { out, wanted, spare }).is_ok();
            }
        }
    });
    let Some(deepest) = surfaces.iter().copied().reduce(|a, b| if b.wanted > a.wanted { b } else { a }) else {
        return;
    };
    // Go straight out of the deepest surface, and then along it until the body is out of the others too.
    let (mut shift, along) = (deepest.out * max(deepest.wanted, 0.0), deepest.out.perp());
    for surface in &surfaces {
        let (shortfall, slope) = (surface.wanted - surface.out.dot(shift), surface.out.dot(along));
        if shortfall > 0.0 && slope.abs() > BACK_OFF_MIN_SLOPE {
            shift += along * clamp(shortfall / slope, -BACK_OFF_MAX_SLIDE * reach, BACK_OFF_MAX_SLIDE * reach);
        }
    }
    // Make only as much of that move as is proven safe.
    let mut share = if complete { min(0.5 * reach * invert(shift.length()), 1.0) } else { 0.0 };
    for surface in &surfaces {
        let inward = -surface.out.dot(shift);
        if inward * share > surface.spare {
            share = surface.spare / inward;
        }
    }
    space.bodies.shift(body, shift * share);
}
