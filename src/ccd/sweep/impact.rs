//! Time of impact by root finding along separating axes, after Erin Catto's method in Box2D 2.4.
//!
//! That method tests an axis only at the end of the interval, so a turning corner can dip in and out
//! unseen. Here each round looks only as far ahead as a bound on the corners' curvature can vouch for.

use super::{Outcome, Target};
use crate::ccd::{Approach, Counters, Sweep};
use crate::geometry::Hull;
use crate::geometry::axis::{Axis, Feature};
use crate::math::{Vec2, max, min, sqrt};

const MAX_ROUNDS: u32 = 20;
const MAX_ROOT_STEPS: u32 = 50;
/// Each try moves on to another of the 16 corners of the shapes' difference.
const MAX_CORNER_TRIES: u32 = 16;

/// When two convex shapes that move and turn first reach the target gap.
pub fn time_of_impact(
    a: Hull,
    sweep_a: &Sweep,
    b: Hull,
    sweep_b: &Sweep,
    target: Target,
    counters: &mut Counters,
) -> Outcome {
    let mut pair = Approach::new(a, sweep_a, b, sweep_b);
    let start = pair.axis(0.0, counters);
    search(&mut pair, start, target, counters)
}

pub(super) fn search(pair: &mut Approach, mut axis: Axis, target: Target, counters: &mut Counters) -> Outcome {
    let (mut time, mut rounds) = (0.0, 0);
    let outcome = loop {
        rounds += 1;
        if time == 0.0 && axis.gap < target.gap - target.tolerance {
            break Outcome::Overlapped;
        } else if axis.gap <= target.gap + target.tolerance {
            break Outcome::Touching(time);
        }
        let along = Along::new(pair, &axis, time);
        let free = time + max(pair.surely_clear(&axis, target.gap), along.clear_at_any_spin(&axis, time, target));
        if free >= 1.0 {
            break Outcome::Separated;
        }
        let horizon = min(time + along.horizon(axis.gap, target), 1.0);
        let next = if horizon > free { max(along.first_root(time, horizon, target, counters), free) } else { free };
        if next >= 1.0 {
            break Outcome::Separated;
        } else if rounds == MAX_ROUNDS || next <= time || next.is_nan() {
            break Outcome::Failed(time);
        }
        time = next;
        axis = pair.axis(time, counters);
    };
    counters.time_of_impact.record(rounds);
    outcome
}

/// How far a shape reaches from its centre in a direction, or if it turns, could reach.
#[cfg_attr(target_os = "none", inline(never))]
fn extent(hull: &Hull, sweep: &Sweep, arm: f32, towards: Vec2) -> f32 {
    let local = sweep.rotation.undo(towards);
    hull.radius + if sweep.turn != 0.0 { arm } else { -hull.lowest(-local) - local.dot(sweep.local_center) }
}

/// The gap along one axis, as a function of time.
struct Along<'a, 'b> {
    pair: &'a Approach<'b>,
    feature: Feature,
    /// In the frame of whatever the axis turns with.
    normal: Vec2,
}

impl<'a, 'b> Along<'a, 'b> {
    fn new(pair: &'a Approach<'b>, axis: &Axis, time: f32) -> Self {
        let owner = if axis.feature == Feature::FaceA { &pair.sweep_a } else { &pair.sweep_b };
        let normal = if axis.feature == Feature::Points {
            axis.normal
        } else {
            owner.rotation.turned(owner.turn * time).undo(axis.normal)
        };
        Self { pair, feature: axis.feature, normal }
    }

    /// The gap between two given corners at a time, or else between the deepest two, which it names.
    #[inline(never)]
    fn gap(&self, time: f32, corners: Option<(usize, usize)>) -> (f32, (usize, usize)) {
        let Approach { a, b, .. } = self.pair;
        let (rotation, b_in_a) = self.pair.poses(time);
        let normal = match self.feature {
            Feature::Points => rotation.undo(self.normal),
            Feature::FaceA => self.normal,
            Feature::FaceB => b_in_a.rotation.apply(self.normal),
        };
        let (i, j) = corners.unwrap_or_else(|| (a.support(normal), b.support(b_in_a.rotation.undo(-normal))));
        (normal.dot(b_in_a.to_world(b.point(j)) - a.point(i)) - a.radius - b.radius, (i, j))
    }

    /// How long the gap stays open if each turning shape is taken as the disc that it could fill.
    fn clear_at_any_spin(&self, axis: &Axis, time: f32, target: Target) -> f32 {
        let Approach { a, b, sweep_a, sweep_b, arm_a, arm_b, .. } = self.pair;
        let centers = axis.normal.dot(sweep_b.center + sweep_b.translation * time);
        let room =
            centers - extent(a, sweep_a, *arm_a, axis.normal) - extent(b, sweep_b, *arm_b, -axis.normal) - target.gap;
        let closing = -axis.normal.dot(sweep_b.translation);
        if room <= 0.0 {
            0.0
        } else if closing > room {
            room / closing
        } else {
            1.0
        }
    }

    /// How far ahead a corner that is clear at both ends must have been clear all the way.
    fn horizon(&self, gap: f32, target: Target) -> f32 {
        let Approach { a, b, sweep_a, sweep_b, .. } = self.pair;
        if !self.pair.turns() {
            return 1.0;
        }
        // The second derivative of any corner's gap: its own arc, seen from the axis, plus the centrifugal and
        // Coriolis terms of an axis that turns.
        let own = match self.feature {
            Feature::Points => 0.0,
            Feature::FaceA => sweep_a.turn,
            Feature::FaceB => sweep_b.turn,
        };
        let (turn_a, turn_b) = (sweep_a.turn - own, sweep_b.turn - own);
        // Seen from an axis that turns, a shape that does not turn has an arc too.
        let mut curvature =
            turn_a * turn_a * a.arm(sweep_a.local_center) + turn_b * turn_b * b.arm(sweep_b.local_center);
        if own != 0.0 {
            let travel = sweep_b.translation.length();
            curvature += own * own * (sweep_b.center.length() + travel) + 2.0 * own.abs() * travel;
        }
        // A curve that is `p` and `q` above a floor at the ends of a span stays above it while
        // curvature * span^2 / 2 <= (sqrt(p) + sqrt(q))^2. The floor is two tolerances below the target.
        let heights = sqrt(gap - target.gap + 2.0 * target.tolerance) + sqrt(target.tolerance);
        heights * sqrt(2.0 / max(curvature, 1e-20))
    }

    /// The first time up to `end` at which the gap along the axis is down to the target, or else `end`.
    fn first_root(&self, start: f32, mut end: f32, target: Target, counters: &mut Counters) -> f32 {
        for _ in 0..MAX_CORNER_TRIES {
            let (gap, corners) = self.gap(end, None);
            if gap >= target.gap - target.tolerance {
                return end;
            }
            let mut above = (start, self.gap(start, Some(corners)).0 - target.gap);
            let mut below = (end, gap - target.gap);
            let mut steps = 0;
            end = loop {
                // The secant converges fast, and the bisection surely.
                let share = if steps & 1 == 0 { above.1 / (above.1 - below.1) } else { 0.5 };
                let time = above.0 + (below.0 - above.0) * share;
                steps += 1;
                if steps == MAX_ROOT_STEPS || !(time > above.0 && time < below.0) {
                    break above.0;
                }
                let error = self.gap(time, Some(corners)).0 - target.gap;
                if error.abs() < 0.9 * target.tolerance {
                    break time;
                }
                *if error > 0.0 { &mut above } else { &mut below } = (time, error);
            };
            counters.root_finder.record(steps);
        }
        start
    }
}
