//! A joint's geometry: the three coordinates of one body relative to the other, and how they change.

use super::direct::{ACROSS, ALONG, ANGLE, Vec3};
use crate::bodies::Frame;
use crate::joints::JointKind;
use crate::math::{Rot, Vec2, invert, max};

/// Two anchors at one instant, in the world's axes. Only differences of nearby points appear, to keep their precision.
#[derive(Clone, Copy)]
pub(super) struct Geometry {
    /// From each body's centre to its anchor.
    pub arms: [Vec2; 2],
    /// From the first anchor to the second.
    separation: Vec2,
    pub axis: Vec2,
    pub kind: JointKind,
}

impl Geometry {
    /// The anchors are in the bodies' own frames, and the axis is in the first's.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn new(kind: JointKind, anchors: [Vec2; 2], axis: Vec2, [a, b]: &[Frame; 2]) -> Self {
        let arms = [a.rotation.apply(anchors[0] - a.local_center), b.rotation.apply(anchors[1] - b.local_center)];
        let separation = (b.center - a.center) + (arms[1] - arms[0]);
        if kind.pins() {
            return Self { arms, separation, axis: Vec2::X, kind };
        }
        Self::with_axis(kind, arms, separation, a.rotation.apply(axis))
    }

    /// `carried` is the axis if the first body carries it, or if the anchors are too close to give one.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn with_axis(kind: JointKind, arms: [Vec2; 2], separation: Vec2, carried: Vec2) -> Self {
        let axis = if kind.slides() {
            carried
        } else if kind.has_length() {
            separation.direction().unwrap_or(carried)
        } else {
            Vec2::X
        };
        Self { arms, separation, axis, kind }
    }

    /// The geometry after the bodies have kept these velocities for `time` seconds.
    pub fn advanced(&self, [a, b]: [Vec3; 2], time: f32) -> Self {
        let turns = [Rot::from_angle(a.angular() * time), Rot::from_angle(b.angular() * time)];
        let (arms, shift) = self.turned_arms(turns);
        Self::with_axis(self.kind, arms, self.separation + ((b - a).linear() * time + shift), turns[0].apply(self.axis))
    }

    /// The arms once the bodies have turned, and what that adds to the separation.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn turned_arms(&self, turns: [Rot; 2]) -> ([Vec2; 2], Vec2) {
        let arms = [turns[0].apply(self.arms[0]), turns[1].apply(self.arms[1])];
        (arms, (arms[1] - self.arms[1]) - (arms[0] - self.arms[0]))
    }

    /// The coordinates along the axis and across it.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn position(&self) -> Vec2 {
        Vec2::new(self.axis.dot(self.separation), self.axis.cross(self.separation))
    }

    /// The coordinate that a gear or a pulley couples.
    pub fn travel(&self) -> usize {
        if self.kind == JointKind::Revolute { ANGLE } else { ALONG }
    }

    /// From each body's centre to where the joint's force acts on it. A slider's acts at the second anchor.
    pub fn levers(&self) -> [Vec2; 2] {
        [if self.kind.slides() { self.arms[0] + self.separation } else { self.arms[0] }, self.arms[1]]
    }

    /// How fast a coordinate changes with each body's velocity.
    pub fn jacobian(&self, coordinate: usize) -> [Vec3; 2] {
        if coordinate == ANGLE {
            return [Vec3::new(Vec2::ZERO, -1.0), Vec3::new(Vec2::ZERO, 1.0)];
        }
        let ([a, b], normal) = (self.levers(), if coordinate == ALONG { self.axis } else { self.axis.perp() });
        [Vec3::new(-normal, -a.cross(normal)), Vec3::new(normal, b.cross(normal))]
    }

    pub fn speed(&self, coordinate: usize, [a, b]: [Vec3; 2]) -> f32 {
        let jacobian = self.jacobian(coordinate);
        jacobian[0].dot(a) + jacobian[1].dot(b)
    }

    /// Whether each body turns the axis, or an arm that is longer than `least`.
    pub fn swings(&self, least: f32) -> [bool; 2] {
        [self.kind.slides() || self.arms[0].manhattan() > least, self.arms[1].manhattan() > least]
    }

    /// How fast the arms and the axis turn, in radians a second. Arms shorter than `least` do not count, and
    /// the anchors count as at least `taut` apart.
    pub fn turn_rate(&self, velocities @ [a, b]: [Vec3; 2], least: f32, taut: f32) -> f32 {
        let rate = |spin: f32, counts: bool| if counts { spin.abs() } else { 0.0 };
        let arms = max(rate(a.angular(), self.swings(least)[0]), rate(b.angular(), self.swings(least)[1]));
        if !self.kind.has_length() {
            return arms;
        }
        max(arms, self.speed(ACROSS, velocities).abs() * invert(max(self.position().x, max(least, taut))))
    }
}
