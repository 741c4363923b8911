//! The load that a mover puts on what it stands on.

use super::Mover;
use crate::bodies::BodyKind;
use crate::error::{Error, Quantity};
use crate::tuning::MAX_MASS;
use crate::world::AnyWorld;

impl Mover {
    /// Presses on the dynamic body that it stands on, if there is one, with the weight of `mass` throughout the next
    /// step. Otherwise a mover weighs nothing. Call it before every step, to sag a bridge or tip a seesaw.
    ///
    /// ```
    /// use backstop::{Body, Gait, Joint, Mover, Settings, Shape, World};
    ///
    /// let mut world = World::<4, 4, 4, 1>::new();
    /// world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
    /// let ground = world.add_body(Body::fixed())?;
    /// let seesaw = world.add(Body::dynamic(), Shape::rect(6.0, 0.2)?.density(100.0))?;
    /// world.add_joint(Joint::revolute(ground, seesaw, [0.0, 0.0]).limits(-0.3, 0.3))?;
    /// let mut hero = Mover::new(&mut world, [2.0, 0.7], Shape::rect(0.4, 1.0)?, Gait::new([0.0, 1.0]))?;
    /// for _ in 0..120 {
    ///     hero.weigh_down(&mut world, 70.0)?;
    ///     hero.advance(&mut world, 1.0 / 60.0)?;
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!(world.body(seesaw)?.angle() < -0.29);
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the mass is not from 0 to 1e15, or the weight is more than [`AnyWorld::apply_force`] takes.
    pub fn weigh_down(&self, world: &mut AnyWorld, mass: f32) -> Result<(), Error> {
        Quantity::Mass.within(mass, 0.0, MAX_MASS)?;
        let under = self.ground.and_then(|ground| world.body(ground.party.body).ok());
        let Some(under) = under.filter(|body| body.kind() == BodyKind::Dynamic) else { return Ok(()) };
        // Weight acts along the vertical through the mover, so any point of that line gives the same torque.
        world.apply_force_at(under.id(), world.settings().gravity * (mass * self.gait.gravity_scale), self.position)
    }
}
