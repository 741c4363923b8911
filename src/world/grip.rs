//! Tyres, for a vehicle seen from above.

use super::AnyWorld;
use crate::error::{Error, Quantity};
use crate::handles::BodyId;
use crate::math::{Vec2, clamp};
use crate::tuning::HUGE;

impl AnyWorld {
    /// Stops a point of a dynamic body from sliding across `heading`, as a tyre, a skate or a keel does in a game seen
    /// from above. Call it for each axle before every step. The point and the heading are given in the world.
    ///
    /// It spends at most `max_impulse`, which is the tyre's greatest sideways force times the length of the step, and
    /// returns the sideways speed that is left, in units a second. That is 0 unless the tyre skids.
    ///
    /// ```
    /// use backstop::{Body, Shape, World};
    ///
    /// let mut world = World::<1, 1, 1>::new();
    /// let car = world.add(Body::dynamic().velocity([20.0, 3.0]), Shape::rect(4.0, 2.0)?)?; // 8 kg
    /// let skid = world.apply_grip(car, [0.0, 0.0], [1.0, 0.0], 16.0)?;
    /// assert_eq!((skid, world.body(car)?.velocity().into()), (1.0, [20.0, 1.0]));
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the body is not dynamic, a value is not finite, the heading is zero, or `max_impulse` is negative.
    pub fn apply_grip(
        &mut self,
        body: BodyId,
        point: impl Into<Vec2>,
        heading: impl Into<Vec2>,
        max_impulse: f32,
    ) -> Result<f32, Error> {
        self.grip(body, point.into(), heading.into(), max_impulse)
    }

    fn grip(&mut self, body: BodyId, point: Vec2, heading: Vec2, max_impulse: f32) -> Result<f32, Error> {
        let parts = &mut self.parts();
        let index = parts.space.bodies.find(body)?;
        let (bodies, config) = (&parts.space.bodies, &parts.space.config);
        let (mass, mut velocity) = (bodies.mass(index), *bodies.velocity(index));
        if !bodies.flags(index).is_dynamic() {
            return Err(Error::WrongBodyKind);
        }
        Quantity::Position.vector(point, 2.0 * config.tolerances.range)?;
        Quantity::Direction.vector(heading, HUGE)?;
        Quantity::Force.within(max_impulse, 0.0, f32::MAX)?;
        let across = heading.direction().ok_or(Error::TooSmall(Quantity::Direction))?.perp();

        let lever = (point - bodies.center(index)).cross(across);
        let slip = velocity.linear().dot(across) + velocity.angular() * lever;
        // A unit of impulse changes the slip by this much, partly by moving the body and partly by turning it.
        let response = mass.inverse_mass + mass.inverse_inertia * lever * lever;
        let needed = -slip / response;
        let impulse = clamp(needed, -max_impulse, max_impulse);
        velocity.add(across * (impulse * mass.inverse_mass), impulse * lever * mass.inverse_inertia);
        parts.set_velocity(index, velocity.linear(), velocity.angular())?;
        Ok((needed - impulse).abs() * response)
    }
}
