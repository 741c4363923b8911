//! Finds when one pair must next be solved.

use super::Rules;
use super::ordinary::Motion;
use crate::bodies::BodyFlags;
use crate::broad_phase::Key;
use crate::ccd::sweep::{Outcome, Target};
use crate::ccd::{Counters, SweptPair};
use crate::events::Observer;
use crate::geometry::Manifold;
use crate::geometry::axis::Axis;
use crate::math::{Pose, Vec2, clamp, invert, min};
use crate::narrow_phase::manifold;
use crate::shapes::one_way::{OneWay, OneWayCode};
use crate::shapes::{Piece, PieceBuffer, ShapeFlags};
use crate::space::{Space, outer_radii};
use crate::storage::linked;
use crate::tuning::{
    BURIED, DEEPEST, GLANCING_TOLERANCE, MIN_BLOW, MIN_SINK, MOST_DEPTH_LEFT, PRECISION, SINK_SHARE, SINK_TOLERANCE,
    SLOP_SHARE, SWEEP_AIM, SWEEP_WORK,
};

/// A pair of pieces on their paths.
pub(super) struct Encounter<'s> {
    pub space: &'s Space<'s>,
    pub key: Key,
    pub pair: SweptPair<'s>,
    pub skin: f32,
    /// The first piece.
    piece: &'s Piece<'s>,
}

/// The time of a pair's next impact up to `until`, and whether it is in lasting touch.
pub(super) fn next_impact(
    space: &Space,
    observer: &mut Observer,
    key: Key,
    time: f32,
    until: f32,
) -> (Option<f32>, bool) {
    let Space { bodies, shapes, config, .. } = space;
    let (a, b) = (shapes.body(key.a), shapes.body(key.b));
    let hooked = linked::EVENTS.get() && (shapes.flags(key.a) | shapes.flags(key.b)).has(ShapeFlags::HOOKED);
    if bodies.gives_way(a, b) || bodies.leader(a) == bodies.leader(b) || (hooked && observer.lets_pass(key)) {
        return (None, true);
    }
    if discs_stay_apart(space, key, time, until) {
        return (None, false);
    }
    let leeway = Motion::of(space, bodies.path_velocities(), a, b).leeway(space, key);
    let mut buffer = PieceBuffer::new();
    let Some(piece) = &space.piece(key.part(), &mut buffer) else { return (None, false) };
    let pair = space.swept_pair(key, piece, time, until, bodies.center(b));
    let encounter = &mut Encounter { space, key, pair, skin: 0.0, piece };
    let pair = &mut encounter.pair;
    if !pair.turns() && pair.sweep_b.translation == Vec2::ZERO {
        return (None, true);
    }
    observer.report.add_work(SWEEP_WORK);
    let start = pair.axis(0.0, &mut observer.report.counters);
    // A pair that is flying apart will need no contact.
    let touching = start.gap < config.tolerances.touch
        && start.normal.dot(pair.sweep_b.translation) < config.tolerances.reach + pair.max_arc_length();
    if start.gap > -leeway && pair.safe_fraction(&start, -leeway) >= 1.0 {
        return (None, touching);
    }
    encounter.skin = space.skin(key, piece);
    let fraction = Rules::first_impact(encounter, start, until - time, &mut *observer.report);
    (fraction.map(|fraction| min(time + (until - time) * fraction, until)), touching)
}

/// Whether the circles round two dynamic bodies stay out of reach between two times. That rules out most neighbours in a
/// fast crowd, at a small part of the cost of an axis.
fn discs_stay_apart(Space { bodies, shapes, config, .. }: &Space, key: Key, from: f32, to: f32) -> bool {
    let (a, b) = (shapes.body(key.a), shapes.body(key.b));
    if !bodies.flags(a).is_dynamic() || (*bodies.flags(a) | *bodies.flags(b)).has(BodyFlags::HELD) {
        return false;
    }
    let (velocity_a, velocity_b) = (bodies.path_velocity(a).linear(), bodies.path_velocity(b).linear());
    let lead = velocity_b * (from - bodies.path(b).time) - velocity_a * (from - bodies.path(a).time);
    let (offset, travel) = (bodies.center(b) - bodies.center(a) + lead, (velocity_b - velocity_a) * (to - from));
    let nearest = offset + travel * clamp(-offset.dot(travel) * invert(travel.length_squared()), 0.0, 1.0);
    let least = outer_radii(bodies, shapes, key) + config.tolerances.reach;
    nearest.length_squared() > least * least
}

/// Whether a pair with so much depth left is deeper than any path could have taken it, even with rounding.
pub(super) fn is_buried(depth_left: f32, skin: f32) -> bool {
    depth_left < (DEEPEST - BURIED) * skin
}

impl Encounter<'_> {
    /// The fraction at which the pair must be solved if it is never to sink past `DEEPEST`.
    pub fn sweep(&mut self, mut axis: Axis, counters: &mut Counters) -> Option<f32> {
        let (skin, mut done) = (self.skin, 0.0);
        if is_buried(self.space.depth_left(self.key, axis.gap, skin), skin) {
            return None;
        }
        if axis.gap > 0.0 {
            let (SweptPair { a, b, .. }, mut tolerance) = (&self.pair, 0.5 * PRECISION * skin);
            if a.is_circle() && b.is_circle() && !self.pair.turns() {
                tolerance = min(tolerance, GLANCING_TOLERANCE * (a.radius + b.radius));
            }
            match self.pair.first_touch(axis, Target { gap: -SWEEP_AIM * tolerance, tolerance }, counters) {
                Outcome::Separated => return None,
                Outcome::Touching(at) if !self.is_blow(at) => done = at,
                Outcome::Touching(at) | Outcome::Failed(at) => return Some(at),
                Outcome::Overlapped => return Some(0.0),
            }
            // The shape has slid onto the next tile, or entered a one-way shape. Go on, as for a pair that touches.
            self.pair.skip(done);
            axis = self.pair.axis(0.0, counters);
        }
        if self.one_way().is_some_and(|(platform, code)| !(code.is_above)(&platform, &self.pair)) && !self.touches(0.0)
        {
            return None;
        }
        // Touching shapes may sink by part of the depth that is left, so that sliding and resting cost nothing.
        let depth_left = clamp(self.space.depth_left(self.key, axis.gap, skin), 0.0, MOST_DEPTH_LEFT * skin);
        let target = Target { gap: axis.gap - SINK_SHARE * depth_left, tolerance: depth_left * SINK_TOLERANCE };
        if self.pair.safe_fraction(&axis, target.gap) >= 1.0 {
            return None;
        }
        let outcome = if depth_left > MIN_SINK * skin {
            self.pair.first_touch(axis, target, counters)
        } else {
            Outcome::Overlapped
        };
        match outcome {
            Outcome::Separated => None,
            Outcome::Touching(at) | Outcome::Failed(at) => Some(done + (1.0 - done) * at),
            Outcome::Overlapped => Some(done),
        }
    }

    /// Whether the first touch, at this fraction, strikes a surface: not a hidden join, or a one-way shape's back.
    fn is_blow(&self, at: f32) -> bool {
        if self.piece.up.is_none() && (self.space.body_flags(self.key.a).is_dynamic() || self.piece.hull.is_circle()) {
            return true;
        }
        let (rotation, b_in_a) = self.pair.poses(at);
        let manifold = self.manifold(&b_in_a);
        let closing = self.pair.max_arc_length() - rotation.apply(manifold.normal).dot(self.pair.sweep_b.translation);
        manifold.count > 0 && closing > MIN_BLOW * PRECISION * self.skin
    }

    /// Whether the pair would have a contact at this fraction.
    pub fn touches(&self, at: f32) -> bool {
        self.manifold(&self.pair.poses(at).1).count > 0
    }

    fn manifold(&self, b_in_a: &Pose) -> Manifold {
        manifold(self.space, self.key, self.piece, b_in_a, SLOP_SHARE * self.skin, self.skin, false)
    }

    /// The first piece as a one-way shape, if it is one.
    pub fn one_way(&self) -> Option<(OneWay<'_>, &'static OneWayCode)> {
        let code = self.space.shapes.one_way(self.piece)?;
        let landed = self.space.body_flags(self.key.b).has(BodyFlags::LANDED);
        Some((OneWay { piece: self.piece, skin: self.skin, landed }, code))
    }
}
