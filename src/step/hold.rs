//! What keeps a body out of walls when solving its impacts does not: backing it off, and holding it.

use heapless::Vec;

use super::Step;
use super::one_way::{OneWay, OneWayCode};
use crate::broad_phase::Trees;
use crate::ccd::SweptPair;
use crate::dynamics::body::{BodyFlags, Hold, PathFlags};
use crate::dynamics::shape::PieceBuffer;
use crate::math::lanes::Twist;
use crate::math::{Vec2, clamp, invert, max, min};
use crate::table::NONE;
use crate::tuning::{BURIED, DEEPEST, IMPACT_RESERVE, PRECISION};
use crate::world::BodyId;
use crate::world::index::Search;

/// A surface near a body: the way out of it, how far that way is wanted, and how far the other way is safe.
#[derive(Clone, Copy)]
struct Limit {
    out: Vec2,
    wanted: f32,
    spare: f32,
}

impl Step<'_> {
    /// Counts an impact against its bodies, and holds them if either has none left.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn charge(&mut self, body: u16, other: u16, cost: u16) {
        let core = &mut self.core;
        let budget = u16::from(core.state.settings.impact_budget);
        // Each party needs some frame to keep still in: that of a moving kinematic body, the world's, or any.
        let (mut exhausted, mut carrier, mut grounded, mut torn, mut has_reserve) = (false, NONE, false, false, false);
        for party in [body, other] {
            let (frame, dynamic) = (core.frame_of(party), core.bodies[party].is_dynamic());
            let path = &mut core.paths[party];
            if !core.bodies[frame].is_dynamic() && core.rates[frame] != Twist::ZERO {
                torn |= carrier != NONE && carrier != frame;
                carrier = frame;
            } else {
                grounded |= !dynamic || path.hold == Hold::Pinned;
            }
            if dynamic {
                let reserved = path.flags.has(PathFlags::RESERVED);
                path.spent = path.spent.saturating_add(cost);
                exhausted |=
                    path.hold != Hold::Free || path.spent > budget + if reserved { IMPACT_RESERVE.into() } else { 0 };
                has_reserve |= !reserved && path.hold != Hold::Pinned;
            }
        }
        torn |= grounded && carrier != NONE;
        for party in [body, other] {
            let (record, path) = (&mut core.bodies[party], &mut core.paths[party]);
            if !exhausted || !record.is_dynamic() || path.hold == Hold::Pinned {
                continue;
            }
            if torn && has_reserve {
                // It cannot keep still for both, but it may yet slip out from between them.
                if !path.flags.has(PathFlags::RESERVED) {
                    path.flags.set(PathFlags::RESERVED, true);
                    (path.hold, path.spent) = (Hold::Free, budget);
                }
                continue;
            }
            (path.hold, path.carrier) = (if carrier == NONE { Hold::Still } else { Hold::Carried }, carrier);
            let id = BodyId { index: party, generation: record.generation };
            if !record.flags.has(BodyFlags::HELD) {
                self.report.held.push(id);
            }
            record.flags.set(BodyFlags::HELD, true);
            if torn {
                path.hold = Hold::Pinned;
                record.flags.set(BodyFlags::SQUEEZED, true);
                self.report.squeezed.push(id);
            }
        }
    }

    /// Takes back the overlap that the sweep let in, so that the next sweep has room to work.
    ///
    /// The move is straight and short, so the gap along each neighbour's separating axis proves it safe.
    #[inline(never)]
    pub(super) fn back_off(&mut self, body: u16, time: f32) {
        let (mut limits, mut complete) = (Vec::<Limit, 8, u8>::new(), true);
        let record = &self.core.bodies[body];
        let (origin, trees) =
            (record.center, if record.is_guarded() { Trees::SOLID } else { Trees::STATIC | Trees::SWEPT });
        // Nothing that the search misses is nearer than this.
        let reach = self.core.state.scale.reach;
        self.each_shape(body, |step, shape| {
            let (core, own) = (&step.core, &step.core.shapes[shape]);
            let mut search = Search::new(core.tight_bounds(shape), trees, own.filter.group);
            while let Some(part) = search.next(core).filter(|_| own.tree != Trees::SENSORS) {
                let mut buffer = PieceBuffer::new();
                let Some(key) = core.key(shape, part) else { continue };
                let Some(piece) = core.piece(key.part(), &mut buffer) else { continue };
                let (a, b) = (core.shapes[key.a].body, &core.shapes[key.b]);
                let sweeps = [a, b.body].map(|party| core.sweep(party, time, time, origin));
                let mut pair = SweptPair::new(piece.hull, &sweeps[0], b.hull(core.corners), &sweeps[1]);
                let axis = pair.axis(0.0, &mut step.report.counters);
                let skin = core.state.scale.pair_skin(piece.inner, core.bodies[a].is_dynamic(), b.inner);
                let below = |(up, code): (Vec2, &OneWayCode)| {
                    !(code.is_above)(&OneWay { hull: piece.hull, up, skin, landed: true }, &pair)
                };
                if axis.gap < reach
                    && axis.gap >= -BURIED * skin
                    && !piece.up.zip(core.state.one_way).is_some_and(below)
                {
                    let out = if a == body { -axis.normal } else { axis.normal };
                    let (wanted, spare) = (-axis.gap - PRECISION * skin, max(axis.gap + 0.5 * DEEPEST * skin, 0.0));
                    complete &= limits.push(Limit { out, wanted, spare }).is_ok();
                }
            }
        });
        let Some(deepest) = limits.iter().copied().reduce(|a, b| if b.wanted > a.wanted { b } else { a }) else {
            return;
        };
        // Straight out of the deepest, then along it until the others are content too.
        let (mut shift, along) = (deepest.out * max(deepest.wanted, 0.0), deepest.out.perp());
        for limit in &limits {
            let (short, slope) = (limit.wanted - limit.out.dot(shift), limit.out.dot(along));
            if short > 0.0 && slope.abs() > 0.02 {
                shift += along * clamp(short / slope, -50.0 * reach, 50.0 * reach);
            }
        }
        let mut share = if complete { min(0.5 * reach * invert(shift.length()), 1.0) } else { 0.0 };
        for limit in &limits {
            let inward = -limit.out.dot(shift);
            if inward * share > limit.spare {
                share = limit.spare / inward;
            }
        }
        let record = &mut self.core.bodies[body];
        let center = record.center + shift * share;
        let shift = center - core::mem::replace(&mut record.center, center);
        record.stride += shift;
    }
}
