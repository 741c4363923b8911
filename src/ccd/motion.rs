use crate::geometry::Hull;
use crate::geometry::axis::{Axis, best_axis};
use crate::geometry::gjk::Simplex;
use crate::math::{Bounds, Pose, Rot, Vec2, min};

use super::Counters;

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

    /// Says where the centre of mass is in the body's own frame.
    #[must_use]
    pub fn local_center(self, local_center: impl Into<Vec2>) -> Self {
        Self { local_center: local_center.into(), ..self }
    }

    /// The pose of the body's origin at a fraction of the interval.
    #[cfg_attr(target_os = "none", inline(never))]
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
    #[inline]
    pub(crate) fn shortened(&self, fraction: f32) -> Self {
        Self { translation: self.translation * fraction, turn: self.turn * fraction, ..*self }
    }

    /// A box round all that a shape covers, given that no corner is further than `arm` from the centre.
    #[inline(always)]
    pub(crate) fn bounds(&self, hull: Hull, arm: f32) -> Bounds {
        let start = hull.bounds(Pose::about(self.local_center, self.center, self.rotation));
        let turn = self.turn.abs();
        if turn * arm <= 0.02 * start.girth() {
            start.stretched(self.translation).grown(turn * arm)
        } else if turn < 2.0 {
            // An arc strays from its chord by at most arm * turn^2 / 8.
            start.union(&hull.bounds(self.sample(1.0))).grown(0.125 * arm * turn * turn)
        } else {
            Bounds::point(self.center).stretched(self.translation).grown(arm + hull.radius)
        }
    }
}

/// Two shapes in motion, in a frame that moves with the first one's centre, where `f32` is at its best.
#[derive(Clone, Copy)]
pub(crate) struct Approach<'a> {
    pub a: Hull<'a>,
    pub b: Hull<'a>,
    pub sweep_a: Sweep,
    pub sweep_b: Sweep,
    /// The furthest corner of each from its centre, if it turns.
    pub arm_a: f32,
    pub arm_b: f32,
    simplex: Simplex,
}

impl<'a> Approach<'a> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn new(a: Hull<'a>, sweep_a: &Sweep, b: Hull<'a>, sweep_b: &Sweep) -> Self {
        let (mut sweep_a, mut sweep_b) = (*sweep_a, *sweep_b);
        sweep_b.center -= core::mem::take(&mut sweep_a.center);
        sweep_b.translation -= core::mem::take(&mut sweep_a.translation);
        let (arm_a, arm_b) = (Self::arm(a, &mut sweep_a), Self::arm(b, &mut sweep_b));
        Self { a, b, sweep_a, sweep_b, arm_a, arm_b, simplex: Simplex::default() }
    }

    /// The turning of a centred circle moves nothing, and is dropped.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn arm(hull: Hull, sweep: &mut Sweep) -> f32 {
        if sweep.turn == 0.0 || (hull.is_circle() && hull.point(0) == sweep.local_center) {
            sweep.turn = 0.0;
            return 0.0;
        }
        hull.arm(sweep.local_center)
    }

    /// Drops the motion before a fraction, so that the interval is what remains.
    pub fn skip(&mut self, fraction: f32) {
        (self.sweep_a, self.sweep_b) = (self.sweep_a.advanced(fraction), self.sweep_b.advanced(fraction));
    }

    #[inline(always)]
    pub fn turns(&self) -> bool {
        self.sweep_a.turn != 0.0 || self.sweep_b.turn != 0.0
    }

    /// The most that turning moves any corner, over the whole interval.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn swing(&self) -> f32 {
        self.sweep_a.turn.abs() * self.arm_a + self.sweep_b.turn.abs() * self.arm_b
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
    pub fn axis(&mut self, fraction: f32, counters: &mut Counters) -> Axis {
        let (rotation, b_in_a) = self.poses(fraction);
        let axis = best_axis(self.a, self.b, &b_in_a, &mut self.simplex, counters);
        Axis { normal: rotation.apply(axis.normal), ..axis }
    }

    /// How long the gap along a fixed direction surely stays above `level`, up to the whole interval.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn surely_clear(&self, axis: &Axis, level: f32) -> f32 {
        // No point of either shape closes the gap faster than `bound`, so nothing touches before `gap / bound`.
        let bound = self.swing() - axis.normal.dot(self.sweep_b.translation);
        if bound > 0.0 { min((axis.gap - level) / bound, 1.0) } else { 1.0 }
    }
}
