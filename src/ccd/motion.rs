use crate::geometry::Hull;
use crate::geometry::axis::{Axis, separation};
use crate::math::{Bounds, Pose, Rot, Vec2, min};

use super::Counters;
use crate::tuning::{SWEPT_BOUNDS_LARGE_TURN, SWEPT_BOUNDS_SMALL_ARC};

/// A body's motion over an interval: its centre of mass goes in a straight line while it turns steadily.
///
/// It is kept as a start rotation and a signed turn, so it may turn by any amount.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sweep {
    pub(crate) local_center: Vec2,
    pub(crate) center: Vec2,
    pub(crate) rotation: Rot,
    pub(crate) translation: Vec2,
    pub(crate) turn: f32,
}

impl Sweep {
    /// From the centre of mass and the angle in radians at both ends. The centre of mass is the body's origin.
    pub fn new(from: impl Into<Vec2>, from_angle: f32, to: impl Into<Vec2>, to_angle: f32) -> Self {
        let from = Pose::new(from, from_angle);
        Self { translation: to.into() - from.position, turn: to_angle - from_angle, ..Self::still(from) }
    }

    /// No motion.
    pub const fn still(pose: Pose) -> Self {
        Self {
            local_center: Vec2::ZERO,
            center: pose.position,
            rotation: pose.rotation,
            translation: Vec2::ZERO,
            turn: 0.0,
        }
    }

    /// Sets the centre of mass, in the body's own frame.
    #[must_use]
    pub fn local_center(self, local_center: impl Into<Vec2>) -> Self {
        Self { local_center: local_center.into(), ..self }
    }

    /// The pose of the body's origin at a fraction of the interval.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn sample(&self, fraction: f32) -> Pose {
        let rotation = self.rotation.turned(self.turn * fraction);
        Pose::about(self.local_center, self.center + self.translation * fraction, rotation)
    }

    /// The rest of the motion, from a fraction of the interval on.
    #[must_use]
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn advanced(&self, fraction: f32) -> Self {
        Self {
            center: self.center + self.translation * fraction,
            rotation: self.rotation.turned(self.turn * fraction),
            ..self.shortened(1.0 - fraction)
        }
    }

    /// The angles at both ends, normalised: the first is from -π to π, and the second is the turn beyond it.
    pub fn angles(&self) -> (f32, f32) {
        let start = self.rotation.angle();
        (start, start + self.turn)
    }

    /// The motion up to a fraction of the interval.
    pub(crate) fn shortened(&self, fraction: f32) -> Self {
        Self { translation: self.translation * fraction, turn: self.turn * fraction, ..*self }
    }

    /// A box round all that a shape covers, given that no corner is further than `max_extent` from the centre.
    #[inline(always)]
    pub(crate) fn bounds(&self, hull: Hull, max_extent: f32) -> Bounds {
        let start = hull.bounds(Pose::about(self.local_center, self.center, self.rotation));
        let turn = self.turn.abs();
        if turn * max_extent <= SWEPT_BOUNDS_SMALL_ARC * start.half_perimeter() {
            start.swept(self.translation).grown(turn * max_extent)
        } else if turn < SWEPT_BOUNDS_LARGE_TURN {
            // An arc is at most `max_extent * turn^2 / 8` from its chord.
            start.union(&hull.bounds(self.sample(1.0))).grown(0.125 * max_extent * turn * turn)
        } else {
            Bounds::point(self.center).swept(self.translation).grown(max_extent + hull.radius)
        }
    }
}

/// Two shapes and their sweeps. Positions are relative to the first shape's centre, which keeps them small and precise.
#[derive(Clone, Copy)]
pub(crate) struct SweptPair<'a> {
    pub a: Hull<'a>,
    pub b: Hull<'a>,
    pub sweep_a: Sweep,
    pub sweep_b: Sweep,
    /// For each shape, the distance from its centre to its furthest corner, or 0 if it does not turn.
    pub max_extent_a: f32,
    pub max_extent_b: f32,
}

impl<'a> SweptPair<'a> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn new(a: Hull<'a>, sweep_a: &Sweep, b: Hull<'a>, sweep_b: &Sweep) -> Self {
        let (mut sweep_a, mut sweep_b) = (*sweep_a, *sweep_b);
        sweep_b.center -= core::mem::take(&mut sweep_a.center);
        sweep_b.translation -= core::mem::take(&mut sweep_a.translation);
        let (max_extent_a, max_extent_b) = (Self::max_extent(a, &mut sweep_a), Self::max_extent(b, &mut sweep_b));
        Self { a, b, sweep_a, sweep_b, max_extent_a, max_extent_b }
    }

    /// The shape's extent if its rotation matters, or else 0. Clears the turn of a centred circle, which moves no
    /// surface.
    fn max_extent(hull: Hull, sweep: &mut Sweep) -> f32 {
        if sweep.turn == 0.0 || hull.is_circle_about(sweep.local_center) {
            sweep.turn = 0.0;
            return 0.0;
        }
        hull.max_extent(sweep.local_center)
    }

    /// Drops the motion before a fraction, so that the interval is what remains.
    pub fn skip(&mut self, fraction: f32) {
        (self.sweep_a, self.sweep_b) = (self.sweep_a.advanced(fraction), self.sweep_b.advanced(fraction));
    }

    pub fn turns(&self) -> bool {
        self.sweep_a.turn != 0.0 || self.sweep_b.turn != 0.0
    }

    /// A bound on how far rotation moves the two shapes' corners relative to each other over the whole interval.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn max_arc_length(&self) -> f32 {
        self.sweep_a.turn.abs() * self.max_extent_a + self.sweep_b.turn.abs() * self.max_extent_b
    }

    /// The first shape's rotation, and the second's pose in its frame.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn poses(&self, fraction: f32) -> (Rot, Pose) {
        let a = self.sweep_a.sample(fraction);
        (a.rotation, a.relative(&self.sweep_b.sample(fraction)))
    }

    /// The best separating axis at a fraction, with its normal in the world.
    #[inline(never)]
    pub fn axis(&self, fraction: f32, counters: &mut Counters) -> Axis {
        let (rotation, b_in_a) = self.poses(fraction);
        if !(self.a.is_circle() || self.b.is_circle()) {
            counters.gjk.record(1);
        }
        let axis = separation(self.a, self.b, &b_in_a);
        Axis { normal: rotation.apply(axis.normal), ..axis }
    }

    /// A share of the interval, at most 1, for which the gap along a fixed axis is sure to stay above `min_gap`.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn safe_fraction(&self, axis: &Axis, min_gap: f32) -> f32 {
        // No point of either shape closes the gap faster than `bound`, so nothing touches before `gap / bound`.
        let bound = self.max_arc_length() - axis.normal.dot(self.sweep_b.translation);
        if bound > 0.0 { min((axis.gap - min_gap) / bound, 1.0) } else { 1.0 }
    }
}
