use core::f32::consts::FRAC_2_PI;
use core::ops::Mul;

use super::{Vec2, nearest};
use crate::tuning::ROTATION_DRIFT;

/// A rotation, kept as a cosine and a sine. Positive angles turn x towards y.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias = "b2Rot")]
pub struct Rot {
    pub(crate) cos: f32,
    pub(crate) sin: f32,
}

impl Rot {
    /// No rotation.
    pub const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    /// The rotation by `angle` radians: within 2e-7 up to 1,000 radians, in `f32` arithmetic alone.
    pub const fn from_angle(angle: f32) -> Self {
        // Most angles are one step's turn, for which three terms of each series are exact in f32.
        if angle.abs() < Self::SMALL { Self::from_small_angle(angle) } else { Self::from_large_angle(angle) }
    }

    /// The angle, in radians, below which the short series of [`from_small_angle`](Self::from_small_angle) is exact in
    /// `f32`.
    pub(crate) const SMALL: f32 = 0.125;

    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) const fn from_small_angle(angle: f32) -> Self {
        let square = angle * angle;
        Self {
            cos: 1.0 + square * (-0.5 + square * (1.0 / 24.0)),
            sin: angle + angle * square * (-1.0 / 6.0 + square * (1.0 / 120.0)),
        }
    }

    const fn from_large_angle(angle: f32) -> Self {
        let quarters = nearest(angle * FRAC_2_PI);
        // Subtracts whole quarter turns. π/2 is split into two parts, the first with few enough bits that its product
        // is exact (Cody and Waite).
        let mut x = angle - quarters as f32 * (201.0 / 128.0) - quarters as f32 * 4.838_268e-4;
        if x.abs() > 0.9 {
            // The remainder should be within π/4. If it is not, the angle is too large for `f32` to hold a fraction of
            // a turn, and any unit rotation will do. Multiplying keeps NaN for an infinite angle.
            x *= 0.0;
        }
        let q = x * x;
        let cos = 1.0 + q * (-0.5 + q * (1.0 / 24.0 + q * (-1.0 / 720.0 + q * (1.0 / 40_320.0))));
        let sin = x + x * q * (-1.0 / 6.0 + q * (1.0 / 120.0 + q * (-1.0 / 5_040.0 + q * (1.0 / 362_880.0))));
        match quarters & 3 {
            0 => Self { cos, sin },
            1 => Self { cos: -sin, sin: cos },
            2 => Self { cos: -cos, sin: -sin },
            _ => Self { cos: sin, sin: -cos },
        }
    }

    /// The rotation that turns x towards a direction, or `None` if that is zero or not finite.
    pub fn from_direction(direction: impl Into<Vec2>) -> Option<Self> {
        direction.into().direction().map(|Vec2 { x, y }| Self { cos: x, sin: y })
    }

    /// The same rotation with its length brought back to 1, if products of rotations have let that drift.
    pub(crate) fn normalized(self) -> Self {
        let vector = Vec2::new(self.cos, self.sin);
        if (vector.length_squared() - 1.0).abs() <= ROTATION_DRIFT {
            return self;
        }
        Self::from_direction(vector).unwrap_or(Self { cos: f32::NAN, sin: f32::NAN })
    }

    /// The angle in radians, from -π to π.
    pub fn angle(self) -> f32 {
        libm::atan2f(self.sin, self.cos)
    }

    /// The cosine of the angle.
    pub const fn cos(self) -> f32 {
        self.cos
    }

    /// The sine of the angle.
    pub const fn sin(self) -> f32 {
        self.sin
    }

    /// The rotation that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        Self { cos: self.cos, sin: -self.sin }
    }

    /// Rotates a vector.
    pub const fn apply(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x - self.sin * v.y, self.sin * v.x + self.cos * v.y)
    }

    /// Rotates a vector by the inverse of this rotation.
    pub const fn undo(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x + self.sin * v.y, self.cos * v.y - self.sin * v.x)
    }

    /// This rotation followed by a further `angle` radians, renormalised.
    pub(crate) fn turned(self, angle: f32) -> Self {
        if angle == 0.0 {
            return self;
        }
        // One Newton step on the length keeps rounding from building up over a long game.
        let Self { cos, sin } = self * Self::from_angle(angle);
        let scale = 1.5 - 0.5 * (cos * cos + sin * sin);
        Self { cos: cos * scale, sin: sin * scale }
    }
}

impl Default for Rot {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Rot {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let v = self.apply(Vec2::new(other.cos, other.sin));
        Self { cos: v.x, sin: v.y }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_polynomials_match_f64_trigonometry() {
        for k in -200_000..200_000 {
            let angle = k as f32 * 0.005;
            let rot = Rot::from_angle(angle);
            let (sin, cos) = libm::sincos(angle.into());
            assert!((f64::from(rot.cos) - cos).abs() < 2e-7 && (f64::from(rot.sin) - sin).abs() < 2e-7, "{angle}");
        }
    }

    #[test]
    fn any_finite_angle_gives_a_unit_rotation() {
        for angle in [1e6, -3e7, 1e12, f32::MAX, f32::MIN] {
            assert!((Rot::from_angle(angle).apply(Vec2::X).length() - 1.0).abs() < 1e-6);
        }
    }
}
