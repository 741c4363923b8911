use core::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

use super::{divide, max, sqrt};
use crate::tuning::{MIN_NORMALIZABLE, UNIT_LENGTH_ERROR};

/// A point or a direction. Wherever a function takes `impl Into<Vec2>`, `[x, y]` and `(x, y)` will do.
///
/// ```
/// use backstop::Vec2;
///
/// let mut v = Vec2::new(3.0, 4.0);
/// v *= 2.0;
/// assert_eq!((v.length(), v / 4.0), (10.0, Vec2::new(1.5, 2.0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias = "b2Vec2")]
pub struct Vec2 {
    /// The first coordinate.
    pub x: f32,
    /// The second coordinate, which may point up or down.
    pub y: f32,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);
    /// The unit vector along x.
    pub const X: Self = Self::new(1.0, 0.0);
    /// The unit vector along y.
    pub const Y: Self = Self::new(0.0, 1.0);

    /// The vector with these coordinates.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The dot product.
    pub const fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when `other` lies a positive turn away.
    pub const fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// This vector after a positive quarter turn, which takes x to y.
    #[must_use]
    pub const fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The square of the length.
    pub const fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// The length.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn length(self) -> f32 {
        sqrt(self.length_squared())
    }

    /// The unit vector in this direction, or `None` if the length is zero or not finite.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn direction(self) -> Option<Self> {
        let length = self.length();
        (length > MIN_NORMALIZABLE && length.is_finite()).then(|| self * divide(1.0, length))
    }

    /// The point a fraction of the way from this one to `other`. It is exactly this at 0, and `other` at 1.
    #[must_use]
    #[doc(alias = "b2Lerp")]
    pub const fn lerp(self, other: Self, fraction: f32) -> Self {
        Self::new(self.x * (1.0 - fraction) + other.x * fraction, self.y * (1.0 - fraction) + other.y * fraction)
    }

    /// Whether neither coordinate is NaN or infinite.
    pub const fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// Whether the length is 1, as nearly as that of a stored direction must be.
    pub(crate) fn is_unit(self) -> bool {
        (self.length_squared() - 1.0).abs() <= UNIT_LENGTH_ERROR
    }

    /// This vector, shortened if it is longer than `most`, which is positive.
    pub(crate) fn capped(self, most: f32) -> Self {
        self * (most / max(self.length(), most))
    }

    /// The L1 norm: an upper bound on the length that needs no square root.
    pub(crate) const fn manhattan(self) -> f32 {
        self.x.abs() + self.y.abs()
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f32> for Vec2 {
    type Output = Self;
    fn div(self, divisor: f32) -> Self {
        Self::new(divide(self.x, divisor), divide(self.y, divisor))
    }
}

impl Neg for Vec2 {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign<f32> for Vec2 {
    fn mul_assign(&mut self, factor: f32) {
        *self = *self * factor;
    }
}

impl From<[f32; 2]> for Vec2 {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<(f32, f32)> for Vec2 {
    fn from((x, y): (f32, f32)) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for [f32; 2] {
    fn from(v: Vec2) -> Self {
        [v.x, v.y]
    }
}
