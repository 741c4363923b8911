//! Rough conversions between angles and rotations, through `micromath`. The engine itself never calls them.

use micromath::F32;

use crate::math::Rot;

impl Rot {
    /// [`from_angle`](Self::from_angle) in less flash, though in no fewer instructions. A firmware that has a
    /// world holds `from_angle` already.
    ///
    /// From -100 to 100 radians, the cosine and the sine are each within 0.0012, so the rotation may also scale a vector
    /// by that much. Further out the error grows with the angle.
    ///
    /// ```
    /// use backstop::Rot;
    ///
    /// assert!((Rot::from_angle_approx(0.5).sin() - Rot::from_angle(0.5).sin()).abs() < 0.0012);
    /// ```
    pub fn from_angle_approx(angle: f32) -> Self {
        Self { cos: F32(angle).cos().0, sin: F32(angle).sin().0 }
    }

    /// [`angle`](Self::angle) in less flash and fewer instructions, to within 0.003 radians.
    ///
    /// ```
    /// use backstop::Rot;
    ///
    /// assert!((Rot::from_angle(2.0).angle_approx() - 2.0).abs() < 0.003);
    /// ```
    pub fn angle_approx(self) -> f32 {
        F32(self.sin).atan2(F32(self.cos)).0
    }
}

#[cfg(test)]
mod tests {
    use core::f64::consts::TAU;

    use super::*;

    #[test]
    fn the_rough_rotation_is_within_its_stated_error() {
        for k in -200_000..=200_000 {
            let angle = k as f32 * 0.0005;
            let (rot, (sin, cos)) = (Rot::from_angle_approx(angle), libm::sincos(angle.into()));
            assert!((f64::from(rot.cos) - cos).abs() < 0.0012 && (f64::from(rot.sin) - sin).abs() < 0.0012, "{angle}");
        }
    }

    #[test]
    fn the_rough_angle_is_within_its_stated_error() {
        let axes = [(1.0, 0.0), (1.0, -0.0), (0.0, 1.0), (-0.0, 1.0), (-1.0, 0.0), (-1.0, -0.0), (0.0, -1.0)];
        let circle = (-200_000..=200_000).map(|k| Rot::from_angle(k as f32 * 0.00002));
        for rot in circle.chain(axes.map(|(cos, sin)| Rot { cos, sin })) {
            let error = f64::from(rot.angle_approx()) - libm::atan2(rot.sin.into(), rot.cos.into());
            assert!(libm::remainder(error, TAU).abs() < 0.003, "{rot:?}");
        }
    }
}
