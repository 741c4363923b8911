//! When one pair next needs attention, by the cheapest strategy that suits it.

use super::Step;
use super::one_way::{OneWay, OneWayCode};
use crate::broad_phase::Key;
use crate::ccd::sweep::{Outcome, Target};
use crate::ccd::{Counters, Strategies, SweptPair, substep};
use crate::dynamics::body::{BodyFlags, Hold};
use crate::dynamics::shape::{Piece, PieceBuffer, ShapeFlags};
use crate::geometry::axis::Axis;
use crate::math::{Vec2, max, min};
use crate::tuning::{BURIED, DEEPEST, PRECISION, SLOP_SHARE};
use crate::world::storage::Core;

/// A pair of pieces on their paths.
struct Encounter<'a> {
    core: &'a Core<'a>,
    key: Key,
    piece: Piece<'a>,
    pair: SweptPair<'a>,
    skin: f32,
    landed: bool,
}

impl Step<'_> {
    /// The time of the pair's next impact up to `until`, and whether it is in lasting touch.
    pub(super) fn next_impact(&mut self, key: Key, time: f32, until: f32) -> (Option<f32>, bool) {
        let (core, report) = (&self.core, &mut self.report);
        let (shape_a, shape_b) = (&core.shapes[key.a], &core.shapes[key.b]);
        let (a, b) = (shape_a.body, shape_b.body);
        let (body_a, body_b) = (&core.bodies[a], &core.bodies[b]);
        let pinned = core.paths[b].hold == Hold::Pinned && body_a.flags.has(BodyFlags::KINEMATIC);
        let passing = || core.code.events.is_some_and(|code| (code.passes)(core, key));
        if pinned
            || core.frame_of(a) == core.frame_of(b)
            || ((shape_a.flags | shape_b.flags).has(ShapeFlags::HOOKED) && passing())
        {
            return (None, true);
        }
        let mut buffer = PieceBuffer::new();
        let Some(piece) = core.piece(key.part(), &mut buffer) else { return (None, false) };
        let sweeps = [a, b].map(|body| core.sweep(body, time, until, body_b.center));
        let mut pair = SweptPair::new(piece.hull, &sweeps[0], shape_b.hull(core.corners), &sweeps[1]);
        if !pair.turns() && pair.sweep_b.translation == Vec2::ZERO {
            return (None, true);
        }
        let start = pair.axis(0.0, &mut report.counters);
        // A pair that is flying apart will need no contact.
        let near = start.gap < core.state.scale.touch
            && start.normal.dot(pair.sweep_b.translation) < core.state.scale.reach + pair.max_arc_length();
        if start.gap > 0.0 && pair.safe_fraction(&start, 0.0) >= 1.0 {
            return (None, near);
        }
        let skin = core.state.scale.pair_skin(piece.inner, body_a.is_dynamic(), shape_b.inner);
        let mut encounter = Encounter { core, key, piece, pair, skin, landed: body_b.flags.has(BodyFlags::LANDED) };
        let strategies = core.state.settings.strategies;
        let fraction = if strategies.uses(Strategies::SWEEP) {
            report.sweeps = report.sweeps.wrapping_add(1);
            encounter.swept(start, &mut report.counters)
        } else if let Some((platform, code)) = encounter.one_way() {
            (code.crossing)(&platform, &encounter.pair).filter(|&at| encounter.touches(at))
        } else if strategies.uses(Strategies::SUBSTEP) {
            let speed =
                (encounter.pair.sweep_b.translation.length() + encounter.pair.max_arc_length()) / (until - time);
            let other = if body_a.is_dynamic() { encounter.pair.b.thickness() } else { f32::MAX };
            let obstacle = min(piece.hull.thickness(), other);
            let parts = substep::parts(speed, until - time, obstacle, core.state.settings.max_substeps);
            report.substeps = report.substeps.wrapping_add((parts.count - 1).into());
            report.substeps_capped = report.substeps_capped.wrapping_add(parts.capped.into());
            // The next step's own collision detection is the last part's.
            encounter.pair.first_overlap(parts.count, SLOP_SHARE * skin, &mut report.counters).filter(|&at| at < 1.0)
        } else {
            None
        };
        (fraction.map(|fraction| min(time + (until - time) * fraction, until)), near)
    }
}

impl Encounter<'_> {
    /// The fraction at which the pair must be solved if it is never to sink past `DEEPEST`.
    fn swept(&mut self, mut axis: Axis, counters: &mut Counters) -> Option<f32> {
        let (skin, mut done) = (self.skin, 0.0);
        if axis.gap < -BURIED * skin {
            return None;
        }
        if axis.gap > 0.0 {
            let tolerance = 0.5 * PRECISION * skin;
            let target = Target { gap: -1.5 * tolerance, tolerance };
            match self.pair.first_touch(axis, target, counters) {
                Outcome::Separated => return None,
                Outcome::Touching(at) if !self.is_blow(at) => done = at,
                Outcome::Touching(at) | Outcome::Failed(at) => return Some(at),
                Outcome::Overlapped => return Some(0.0),
            }
            // It has slid onto the next tile, or entered a one-way shape. Go on, as a pair that touches.
            self.pair.skip(done);
            axis = self.pair.axis(0.0, counters);
        }
        if self.one_way().is_some_and(|(platform, code)| !(code.is_above)(&platform, &self.pair)) && !self.touches(0.0)
        {
            return None;
        }
        // Touching shapes may use half of the room that is left, so that sliding and resting cost nothing.
        let room = max(axis.gap + DEEPEST * skin, 0.0);
        let target = Target { gap: axis.gap - 0.5 * room, tolerance: room * (1.0 / 6.0) };
        if self.pair.safe_fraction(&axis, target.gap) >= 1.0 {
            return None;
        }
        let outcome =
            if room > 0.01 * skin { self.pair.first_touch(axis, target, counters) } else { Outcome::Overlapped };
        match outcome {
            Outcome::Separated => None,
            Outcome::Touching(at) | Outcome::Failed(at) => Some(done + (1.0 - done) * at),
            Outcome::Overlapped => Some(done),
        }
    }

    /// Whether the first touch, at this fraction, is on a surface that is there to be hit.
    fn is_blow(&self, at: f32) -> bool {
        let dynamic = self.core.bodies[self.core.shapes[self.key.a].body].is_dynamic();
        if self.piece.up.is_none() && (dynamic || self.piece.hull.is_circle()) {
            return true;
        }
        let (rotation, b_in_a) = self.pair.poses(at);
        let manifold = self.core.manifold(self.key, &self.piece, &b_in_a, SLOP_SHARE * self.skin, self.skin, false);
        let closing = self.pair.max_arc_length() - rotation.apply(manifold.normal).dot(self.pair.sweep_b.translation);
        manifold.count > 0 && closing > 0.25 * PRECISION * self.skin
    }

    fn touches(&self, at: f32) -> bool {
        self.core
            .manifold(self.key, &self.piece, &self.pair.poses(at).1, SLOP_SHARE * self.skin, self.skin, false)
            .count
            > 0
    }

    #[inline(always)]
    fn one_way(&self) -> Option<(OneWay<'_>, &'static OneWayCode)> {
        Some((
            OneWay { hull: self.piece.hull, up: self.piece.up?, skin: self.skin, landed: self.landed },
            self.core.state.one_way?,
        ))
    }
}
