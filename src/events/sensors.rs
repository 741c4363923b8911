//! Sensors. They see each stretch of a path as the body moves along it, and so only the path that was really taken.

use super::{Observer, Touch, TouchKind};
use crate::broad_phase::{Key, Trees};
use crate::ccd::sweep::{Outcome, Target};
use crate::ccd::{Counters, SweptPair};
use crate::math::max;
use crate::shapes::{PieceBuffer, ShapeFlags};
use crate::space::{Search, Space};

pub(super) fn travel(observer: &mut Observer, space: &mut Space, body: u16, until: f32, swept: bool) {
    space.each_attached(body, |space, shape| {
        let trees = if space.broad.tree(shape) == Trees::SENSORS { Trees::ALL } else { Trees::SENSORS };
        let mut search = Search::new(*space.broad.leaf(shape), trees, space.shapes.role(shape).filter.group);
        while let Some(other) = search.next(space) {
            sense(observer, space, Key { a: other.shape, b: shape, index: other.index }, until, swept);
            sense(observer, space, Key { a: shape, b: other.shape, index: 0 }, until, swept);
        }
    });
}

/// If a pair's second shape is a sensor, follows the first past it, from when either last changed its path.
fn sense(observer: &mut Observer, space: &Space, key: Key, until: f32, swept: bool) {
    let (visitor, sensor) = (space.shapes.role(key.a), space.shapes.role(key.b));
    let from = max(space.bodies.path(sensor.body).time, space.bodies.path(visitor.body).time);
    let visible = !visitor.flags.has(ShapeFlags::SENSOR) || sensor.flags.has(ShapeFlags::SENSES_SENSORS);
    if !sensor.flags.has(ShapeFlags::SENSOR)
        || !visible
        || (sensor.flags | visitor.flags).has(ShapeFlags::OFF)
        || sensor.body == visitor.body
        || from >= until
        || !sensor.filter.accepts(visitor.filter)
    {
        return;
    }
    let Observer { events, report, .. } = observer;
    let mut entered = if swept { from } else { until };
    if events.touch(key).is_none() {
        let Some(time) = first_overlap(space, key, entered, until, &mut report.counters) else { return };
        entered = time;
        if !events.begin_touch(space, Touch::new(key, TouchKind::Sensing, 0.0), time, report) {
            return;
        }
    }
    // The time of leaving is the time of entering, with time running backwards.
    let left = first_overlap(space, key, until, entered, &mut report.counters).unwrap_or(entered);
    // Leaving takes a gap that entering does not, so that a shape at the very edge does not flicker.
    if (left < until || entered == until)
        && gap(space, key, until, &mut report.counters) > space.config.tolerances.touch
        && let Some((place, _)) = events.touch(key)
    {
        events.end_touch(space, place, max(left, entered));
    }
}

fn with_pair<T>(space: &Space, key: Key, from: f32, to: f32, ask: impl FnOnce(&mut SweptPair) -> T) -> Option<T> {
    let mut buffer = PieceBuffer::new();
    let piece = space.piece(key.part(), &mut buffer)?;
    let origin = space.bodies.center(space.shapes.body(key.b));
    Some(ask(&mut space.swept_pair(key, &piece, from, to, origin)))
}

/// The signed distance between a pair at a time. A piece that has gone is as far away as can be.
pub(super) fn gap(space: &Space, key: Key, time: f32, counters: &mut Counters) -> f32 {
    with_pair(space, key, time, time, |pair| pair.axis(0.0, counters).gap).unwrap_or(f32::MAX)
}

/// The first time between `from` and `to` at which a pair overlaps. `to` may be the earlier.
fn first_overlap(space: &Space, key: Key, from: f32, to: f32, counters: &mut Counters) -> Option<f32> {
    let fraction = with_pair(space, key, from, to, |pair| {
        let (start, tolerance) = (pair.axis(0.0, counters), space.config.tolerances.touch);
        if start.gap <= 0.0 {
            return Some(0.0);
        } else if pair.safe_fraction(&start, 0.0) >= 1.0 {
            return None;
        }
        // Two segments have no depth to aim at.
        let has_depth = pair.a.radius + pair.b.radius > 0.0 || pair.a.corners.len().max(pair.b.corners.len()) > 2;
        let depth = if has_depth { tolerance } else { 0.0 };
        match pair.first_touch(start, Target { gap: -depth, tolerance }, counters) {
            Outcome::Touching(at) => Some(at),
            Outcome::Overlapped => Some(0.0),
            Outcome::Separated | Outcome::Failed(_) => (pair.axis(1.0, counters).gap <= 0.0).then_some(1.0),
        }
    });
    fraction.flatten().map(|fraction| from + (to - from) * fraction)
}
