use core::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use crate::math::Vec2;
use crate::math::lanes::Twist;

/// A linear and an angular part: a velocity, an impulse, or one body's half of a Jacobian row.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Vec3 {
    pub linear: Vec2,
    pub angular: f32,
}

impl Vec3 {
    pub const ZERO: Self = Self::new(Vec2::ZERO, 0.0);

    pub const fn new(linear: Vec2, angular: f32) -> Self {
        Self { linear, angular }
    }

    pub fn dot(self, other: Self) -> f32 {
        self.linear.dot(other.linear) + self.angular * other.angular
    }

    /// The product with a diagonal matrix.
    pub fn scaled(self, by: Self) -> Self {
        Self::new(Vec2::new(self.linear.x * by.linear.x, self.linear.y * by.linear.y), self.angular * by.angular)
    }
}

impl From<Twist> for Vec3 {
    fn from(twist: Twist) -> Self {
        Self::new(twist.linear(), twist.angular())
    }
}

impl From<Vec3> for Twist {
    fn from(vector: Vec3) -> Self {
        Self::new(vector.linear, vector.angular)
    }
}

impl Add for Vec3 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.linear + other.linear, self.angular + other.angular)
    }
}

impl Sub for Vec3 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.linear - other.linear, self.angular - other.angular)
    }
}

impl Mul<f32> for Vec3 {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self::new(self.linear * factor, self.angular * factor)
    }
}

impl AddAssign for Vec3 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec3 {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
