use super::Vec2;

impl Vec2 {
    /// The angle from the x axis to this vector, in radians from -π to π: the angle at which a body faces along it.
    ///
    /// ```
    /// use backstop::{Rot, Vec2};
    ///
    /// assert!((Rot::from_angle(-2.5).apply(Vec2::X * 7.0).angle() + 2.5).abs() < 1e-6);
    /// assert_eq!((Vec2::Y.angle(), Vec2::ZERO.angle()), (core::f32::consts::FRAC_PI_2, 0.0));
    /// ```
    pub fn angle(self) -> f32 {
        libm::atan2f(self.y, self.x)
    }
}
