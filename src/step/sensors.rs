//! Sensors, which see each stretch of a path as it is committed, and so only the path that was really taken.

use super::Step;
use super::touches::TouchKind;

use crate::broad_phase::{Key, Part, Trees};
use crate::ccd::sweep::{Outcome, Target};
use crate::ccd::{Counters, Strategies, SweptPair};
use crate::dynamics::shape::{PieceBuffer, ShapeFlags};
use crate::math::max;
use crate::world::index::Search;
use crate::world::storage::Core;

pub(super) fn travel(step: &mut Step, body: u16, until: f32) {
    step.each_shape(body, |step, shape| {
        let own = &step.core.shapes[shape];
        let trees = if own.tree == Trees::SENSORS { Trees::ALL } else { Trees::SENSORS };
        let mut search = Search::new(*step.core.leaf(shape), trees, own.filter.group);
        while let Some(other) = search.next(&step.core) {
            step.sense(shape, other, until);
            step.sense(other.shape, Part::whole(shape), until);
        }
    });
}

impl Step<'_> {
    /// Follows a visitor past a sensor, from when either last changed its path.
    fn sense(&mut self, sensor: u16, visitor: Part, until: f32) {
        let core = &self.core;
        let (own, other) = (&core.shapes[sensor], &core.shapes[visitor.shape]);
        let from = max(core.paths[own.body].time, core.paths[other.body].time);
        let visible = !other.flags.has(ShapeFlags::SENSOR) || own.flags.has(ShapeFlags::SENSES_SENSORS);
        let off = (own.flags | other.flags).has(ShapeFlags::OFF);
        if !own.flags.has(ShapeFlags::SENSOR)
            || !visible
            || off
            || own.body == other.body
            || from >= until
            || !own.filter.accepts(other.filter)
        {
            return;
        }
        let key = Key { a: visitor.shape, b: sensor, index: visitor.index };
        let from = if self.uses(Strategies::SWEEP) { from } else { until };
        let mut entered = from;
        if core.touch(key).is_none() {
            let Some(time) = first_overlap(core, key, from, until, &mut self.report.counters) else { return };
            entered = time;
            if !self.begin_touch(key, TouchKind::Sensing, 0.0, time) {
                return;
            }
        }
        // The way out is the way in, with time running backwards.
        let left = first_overlap(&self.core, key, until, entered, &mut self.report.counters).unwrap_or(entered);
        // Leaving takes a gap that entering does not, so that a shape at the very edge does not flicker.
        if (left < until || entered == until)
            && gap(&self.core, key, until, &mut self.report.counters) > self.core.state.scale.touch
            && let Some((index, _)) = self.core.touch(key)
        {
            self.core.end_touch(index, max(left, entered));
        }
    }
}

fn with_pair<T>(core: &Core, key: Key, from: f32, to: f32, ask: impl FnOnce(&mut SweptPair) -> T) -> Option<T> {
    let mut buffer = PieceBuffer::new();
    let (piece, sensor) = (core.piece(key.part(), &mut buffer)?, &core.shapes[key.b]);
    let sweeps =
        [core.shapes[key.a].body, sensor.body].map(|body| core.sweep(body, from, to, core.bodies[sensor.body].center));
    Some(ask(&mut SweptPair::new(piece.hull, &sweeps[0], sensor.hull(core.corners), &sweeps[1])))
}

/// The signed distance between a pair at a time. A piece that has gone is as far away as can be.
pub(super) fn gap(core: &Core, key: Key, time: f32, counters: &mut Counters) -> f32 {
    with_pair(core, key, time, time, |pair| pair.axis(0.0, counters).gap).unwrap_or(f32::MAX)
}

#[inline(never)]
fn first_overlap(core: &Core, key: Key, from: f32, to: f32, counters: &mut Counters) -> Option<f32> {
    let fraction = with_pair(core, key, from, to, |pair| {
        let (start, tolerance) = (pair.axis(0.0, counters), core.state.scale.touch);
        if start.gap <= 0.0 {
            return Some(0.0);
        } else if pair.safe_fraction(&start, 0.0) >= 1.0 {
            return None;
        }
        // Two segments have no depth to aim at.
        let depth = if pair.a.radius + pair.b.radius > 0.0 || pair.a.corners.len().max(pair.b.corners.len()) > 2 {
            tolerance
        } else {
            0.0
        };
        match pair.first_touch(start, Target { gap: -depth, tolerance }, counters) {
            Outcome::Touching(at) => Some(at),
            Outcome::Overlapped => Some(0.0),
            Outcome::Separated | Outcome::Failed(_) => (pair.axis(1.0, counters).gap <= 0.0).then_some(1.0),
        }
    });
    fraction.flatten().map(|fraction| from + (to - from) * fraction)
}
