//! Time of impact by root finding along separating axes, after Erin Catto's method in Box2D 2.4.
//!
//! That method tests an axis only at the end of the interval, so it misses a turning corner that dips in and out again.
//! Here each iteration looks ahead only to a horizon, within which a bound on the curvature of the corners' paths rules
//! that out.

use super::{Outcome, Target};
use crate::ccd::{Counters, Sweep, SweptPair};
use crate::geometry::Hull;
use crate::geometry::axis::{Axis, Feature};
use crate::math::{Vec2, max, min, sqrt};
use crate::tuning::{MAX_DEEPEST_POINTS, MAX_ROOT_ITERATIONS, MAX_TOI_ITERATIONS, MIN_CURVATURE, ROOT_TOLERANCE};

/// When two convex shapes that move and turn first reach the target gap.
pub fn time_of_impact(
    a: Hull,
    sweep_a: &Sweep,
    b: Hull,
    sweep_b: &Sweep,
    target: Target,
    counters: &mut Counters,
) -> Outcome {
    let mut pair = SweptPair::new(a, sweep_a, b, sweep_b);
    let start = pair.axis(0.0, counters);
    search(&mut pair, start, target, counters)
}

/// The implementation of [`time_of_impact`], given the best axis at the start.
pub(super) fn search(pair: &mut SweptPair, mut axis: Axis, target: Target, counters: &mut Counters) -> Outcome {
    let (mut time, mut iterations) = (0.0, 0);
    let outcome = loop {
        iterations += 1;
        if let Some(outcome) = target.reached(axis.gap, time) {
            break outcome;
        }
        let separation = SeparationFunction::new(pair, &axis, time);
        let safe =
            time + max(pair.safe_fraction(&axis, target.gap), separation.safe_fraction_of_discs(&axis, time, target));
        if safe >= 1.0 {
            break Outcome::Separated;
        }
        let horizon = min(time + separation.horizon(axis.gap, target), 1.0);
        let next =
            if horizon > safe { max(separation.first_root(time, horizon, target, counters), safe) } else { safe };
        if next >= 1.0 {
            break Outcome::Separated;
        } else if iterations == MAX_TOI_ITERATIONS || next <= time || next.is_nan() {
            break Outcome::Failed(time);
        }
        time = next;
        axis = pair.axis(time, counters);
    };
    counters.time_of_impact.record(iterations);
    outcome
}

/// How far a shape extends from its centre in a direction. One that turns is taken as its bounding circle.
#[cfg_attr(target_os = "none", inline(never))]
fn extent(hull: &Hull, sweep: &Sweep, max_extent: f32, towards: Vec2) -> f32 {
    let local = sweep.rotation.undo(towards);
    hull.radius
        + if sweep.turn != 0.0 { max_extent } else { -hull.min_projection(-local) - local.dot(sweep.local_center) }
}

/// The gap along one axis, as a function of time.
struct SeparationFunction<'a, 'b> {
    pair: &'a SweptPair<'b>,
    feature: Feature,
    /// The axis, in the frame of the shape whose face it is, or in the world if it joins two points.
    normal: Vec2,
}

impl<'a, 'b> SeparationFunction<'a, 'b> {
    fn new(pair: &'a SweptPair<'b>, axis: &Axis, time: f32) -> Self {
        let owner = if axis.feature == Feature::FaceA { &pair.sweep_a } else { &pair.sweep_b };
        let normal = if axis.feature == Feature::Points {
            axis.normal
        } else {
            owner.rotation.turned(owner.turn * time).undo(axis.normal)
        };
        Self { pair, feature: axis.feature, normal }
    }

    /// The gap at a time between the given corners, or by default between the deepest two. Also returns the corners
    /// used.
    #[inline(never)]
    fn gap(&self, time: f32, corners: Option<(usize, usize)>) -> (f32, (usize, usize)) {
        let SweptPair { a, b, .. } = self.pair;
        let (rotation, b_in_a) = self.pair.poses(time);
        let normal = match self.feature {
            Feature::Points => rotation.undo(self.normal),
            Feature::FaceA => self.normal,
            Feature::FaceB => b_in_a.rotation.apply(self.normal),
        };
        let (i, j) = corners.unwrap_or_else(|| (a.support(normal), b.support(b_in_a.rotation.undo(-normal))));
        (normal.dot(b_in_a.to_world(b.point(j)) - a.point(i)) - a.radius - b.radius, (i, j))
    }

    /// How long the gap stays above the target if each turning shape is replaced by its bounding circle. Unlike
    /// [`SweptPair::safe_fraction`], this does not shrink as the spin grows.
    fn safe_fraction_of_discs(&self, axis: &Axis, time: f32, target: Target) -> f32 {
        let SweptPair { a, b, sweep_a, sweep_b, max_extent_a, max_extent_b, .. } = self.pair;
        let centers = axis.normal.dot(sweep_b.center + sweep_b.translation * time);
        let clearance = centers
            - extent(a, sweep_a, *max_extent_a, axis.normal)
            - extent(b, sweep_b, *max_extent_b, -axis.normal)
            - target.gap;
        let closing = -axis.normal.dot(sweep_b.translation);
        if clearance <= 0.0 {
            0.0
        } else if closing > clearance {
            clearance / closing
        } else {
            1.0
        }
    }

    /// The longest span of time over which a corner that is clear at both ends is also clear in between.
    fn horizon(&self, gap: f32, target: Target) -> f32 {
        let SweptPair { a, b, sweep_a, sweep_b, .. } = self.pair;
        if !self.pair.turns() {
            return 1.0;
        }
        // The second derivative of any corner's gap: its own arc, seen from the axis, plus the centrifugal and
        // Coriolis terms of an axis that turns.
        let axis_turn = match self.feature {
            Feature::Points => 0.0,
            Feature::FaceA => sweep_a.turn,
            Feature::FaceB => sweep_b.turn,
        };
        let (turn_a, turn_b) = (sweep_a.turn - axis_turn, sweep_b.turn - axis_turn);
        // Seen from an axis that turns, a shape that does not turn has an arc too.
        let mut curvature =
            turn_a * turn_a * a.max_extent(sweep_a.local_center) + turn_b * turn_b * b.max_extent(sweep_b.local_center);
        if axis_turn != 0.0 {
            let travel = sweep_b.translation.length();
            curvature += axis_turn * axis_turn * (sweep_b.center.length() + travel) + 2.0 * axis_turn.abs() * travel;
        }
        // A curve that is `p` and `q` above a floor at the ends of a span stays above it while
        // curvature * span^2 / 2 <= (sqrt(p) + sqrt(q))^2. The floor is two tolerances below the target.
        let heights = sqrt(gap - target.gap + 2.0 * target.tolerance) + sqrt(target.tolerance);
        heights * sqrt(2.0 / max(curvature, MIN_CURVATURE))
    }

    /// The first time up to `end` at which the gap along the axis is down to the target, or else `end`.
    fn first_root(&self, start: f32, mut end: f32, target: Target, counters: &mut Counters) -> f32 {
        for _ in 0..MAX_DEEPEST_POINTS {
            let (gap, corners) = self.gap(end, None);
            if gap >= target.gap - target.tolerance {
                return end;
            }
            let mut above = (start, self.gap(start, Some(corners)).0 - target.gap);
            let mut below = (end, gap - target.gap);
            let mut steps = 0;
            end = loop {
                // Alternates the secant method, which is fast, with bisection, which always converges.
                let share = if steps & 1 == 0 { above.1 / (above.1 - below.1) } else { 0.5 };
                let time = above.0 + (below.0 - above.0) * share;
                steps += 1;
                if steps == MAX_ROOT_ITERATIONS || !(time > above.0 && time < below.0) {
                    break above.0;
                }
                let error = self.gap(time, Some(corners)).0 - target.gap;
                if error.abs() < ROOT_TOLERANCE * target.tolerance {
                    break time;
                }
                *if error > 0.0 { &mut above } else { &mut below } = (time, error);
            };
            counters.root_finder.record(steps);
        }
        start
    }
}
