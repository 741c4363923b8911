//! Changing where a body is and how it moves. Each call wakes the body.

use super::{AnyWorld, Parts};
use crate::bodies::{BodyFlags, Drag, check_gravity_scale, check_pose, check_velocity};
use crate::error::{Error, Quantity};
use crate::handles::BodyId;
use crate::math::lanes::Twist;
use crate::math::{Pose, Rot, Vec2};
use crate::tuning::{HUGE, MAX_STEP, MIN_STEP};

impl AnyWorld {
    /// Sets the velocity of a body's centre of mass, in units a second.
    ///
    /// # Errors
    /// If the body is static, or the speed is not finite or is over 10 km/s.
    #[doc(alias = "b2Body_SetLinearVelocity")]
    pub fn set_velocity(&mut self, body: BodyId, velocity: impl Into<Vec2>) -> Result<(), Error> {
        self.change_velocity(body, Some(velocity.into()), None)
    }

    /// Sets a body's angular velocity, in radians a second.
    ///
    /// # Errors
    /// If the body is static, or the spin is not finite or is over 1e7.
    #[doc(alias = "b2Body_SetAngularVelocity")]
    pub fn set_spin(&mut self, body: BodyId, spin: f32) -> Result<(), Error> {
        self.change_velocity(body, None, Some(spin))
    }

    fn change_velocity(&mut self, body: BodyId, linear: Option<Vec2>, spin: Option<f32>) -> Result<(), Error> {
        let parts = &mut self.parts();
        let index = parts.space.bodies.find(body)?;
        let now = *parts.space.bodies.velocity(index);
        parts.set_velocity(index, linear.unwrap_or(now.linear()), spin.unwrap_or(now.angular()))
    }

    /// Puts a body's origin at `position`, turned by `angle` radians, without sweeping it there.
    ///
    /// # Errors
    /// If a value is not finite, or the position is out of range.
    #[doc(alias = "b2Body_SetTransform")]
    pub fn teleport(&mut self, body: BodyId, position: impl Into<Vec2>, angle: f32) -> Result<(), Error> {
        self.set_pose(body, Pose::new(position, angle))
    }

    /// A [teleport](Self::teleport) to a pose, such as another body's. It needs no angle, and so no arctangent.
    ///
    /// # Errors
    /// Those of [`teleport`](Self::teleport).
    pub fn set_pose(&mut self, body: BodyId, Pose { position, rotation }: Pose) -> Result<(), Error> {
        let (parts, rotation) = (&mut self.parts(), rotation.normalized());
        let index = parts.space.bodies.find(body)?;
        check_pose(position, rotation, &parts.space.config.tolerances)?;
        let center = position + rotation.apply(parts.space.bodies.frame(index).local_center);
        parts.rebuild(index, &|space| space.bodies.teleport(index, center, rotation));
        Ok(())
    }

    /// Gives a body the velocity and spin that take its origin to a pose in one step of `dt` seconds, by the shorter
    /// turn. It is how a kinematic body follows an animation. It keeps them afterwards, so call it before every step.
    ///
    /// ```
    /// use backstop::{Body, Shape, World};
    ///
    /// let mut world = World::<1, 1, 1>::new();
    /// let paddle = world.add(Body::kinematic(), Shape::rect(1.0, 0.2)?)?;
    /// world.move_to(paddle, [3.0, 0.0], 0.0, 1.0 / 60.0)?;
    /// world.step(1.0 / 60.0)?; // it strikes whatever is on the way, as a teleport would not
    /// assert!((world.body(paddle)?.position().x - 3.0).abs() < 1e-5);
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`teleport`](Self::teleport), [`set_velocity`](Self::set_velocity) and [`step`](Self::step).
    #[doc(alias = "b2Body_SetTargetTransform")]
    pub fn move_to(&mut self, body: BodyId, position: impl Into<Vec2>, angle: f32, dt: f32) -> Result<(), Error> {
        let (parts, position, rotation) = (&mut self.parts(), position.into(), Rot::from_angle(angle));
        let index = parts.space.bodies.find(body)?;
        check_pose(position, rotation, &parts.space.config.tolerances)?;
        if dt == 0.0 {
            return Ok(());
        }
        Quantity::Time.within(dt, MIN_STEP, MAX_STEP)?;
        let frame = parts.space.bodies.frame(index);
        let shift = position + rotation.apply(frame.local_center) - frame.center;
        let turn = (frame.rotation.inverse() * rotation).angle();
        parts.set_velocity(index, shift * (1.0 / dt), turn / dt)
    }

    /// Pushes on a dynamic body's centre of mass throughout the next step.
    ///
    /// # Errors
    /// If the handle is stale, the body is not dynamic, or a value is not finite or is over 1e18.
    #[doc(alias = "b2Body_ApplyForceToCenter")]
    pub fn apply_force(&mut self, body: BodyId, force: impl Into<Vec2>) -> Result<(), Error> {
        self.push(body, force.into(), None, 0.0, false)
    }

    /// Pushes on a point, given in the world, throughout the next step.
    ///
    /// # Errors
    /// Those of [`apply_force`](Self::apply_force).
    #[doc(alias = "b2Body_ApplyForce")]
    pub fn apply_force_at(
        &mut self,
        body: BodyId,
        force: impl Into<Vec2>,
        point: impl Into<Vec2>,
    ) -> Result<(), Error> {
        self.push(body, force.into(), Some(point.into()), 0.0, false)
    }

    /// Turns a dynamic body throughout the next step.
    ///
    /// # Errors
    /// Those of [`apply_force`](Self::apply_force).
    pub fn apply_torque(&mut self, body: BodyId, torque: f32) -> Result<(), Error> {
        self.push(body, Vec2::ZERO, None, torque, false)
    }

    /// Changes a dynamic body's momentum at once.
    ///
    /// # Errors
    /// Those of [`apply_force`](Self::apply_force), or if the speed or the spin would pass its limit.
    #[doc(alias = "b2Body_ApplyLinearImpulseToCenter")]
    pub fn apply_impulse(&mut self, body: BodyId, impulse: impl Into<Vec2>) -> Result<(), Error> {
        self.push(body, impulse.into(), None, 0.0, true)
    }

    /// Strikes a point, given in the world.
    ///
    /// # Errors
    /// Those of [`apply_impulse`](Self::apply_impulse).
    #[doc(alias = "b2Body_ApplyLinearImpulse")]
    pub fn apply_impulse_at(
        &mut self,
        body: BodyId,
        impulse: impl Into<Vec2>,
        point: impl Into<Vec2>,
    ) -> Result<(), Error> {
        self.push(body, impulse.into(), Some(point.into()), 0.0, true)
    }

    /// Changes a dynamic body's angular momentum at once.
    ///
    /// # Errors
    /// Those of [`apply_impulse`](Self::apply_impulse).
    pub fn apply_angular_impulse(&mut self, body: BodyId, impulse: f32) -> Result<(), Error> {
        self.push(body, Vec2::ZERO, None, impulse, true)
    }

    fn push(
        &mut self,
        body: BodyId,
        force: Vec2,
        point: Option<Vec2>,
        torque: f32,
        at_once: bool,
    ) -> Result<(), Error> {
        let parts = &mut self.parts();
        let index = parts.space.bodies.find(body)?;
        let bodies = &mut parts.space.bodies;
        if !bodies.flags(index).is_dynamic() {
            return Err(Error::WrongBodyKind);
        }
        let point = point.unwrap_or(bodies.center(index));
        Quantity::Force.vector(force, HUGE)?;
        Quantity::Position.vector(point, HUGE)?;
        let torque = torque + (point - bodies.center(index)).cross(force);
        Quantity::Force.signed(torque, HUGE)?;
        if at_once {
            let (mass, mut velocity) = (bodies.mass(index), *bodies.velocity(index));
            velocity.add(force * mass.inverse_mass, torque * mass.inverse_inertia);
            return parts.set_velocity(index, velocity.linear(), velocity.angular());
        }
        if (force != Vec2::ZERO || torque != 0.0) && !bodies.flags(index).has(BodyFlags::DISABLED) {
            let (force, torque) = (bodies.force(index).0 + force, bodies.force(index).1 + torque);
            Quantity::Force.vector(force, HUGE)?;
            Quantity::Force.signed(torque, HUGE)?;
            bodies.set_force(index, force, torque);
            bodies.reset_rest(index);
            parts.space.wake(index);
        }
        Ok(())
    }

    /// Wakes a body and all that it fell asleep with.
    ///
    /// ```
    /// use backstop::{Body, Shape, World};
    ///
    /// let mut world = World::<1, 1, 1>::new();
    /// let rock = world.add(Body::dynamic(), Shape::circle(0.5)?)?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0)?; // half a second at rest puts it to sleep
    /// }
    /// assert!(!world.body(rock)?.is_awake());
    /// world.wake(rock)?;
    /// assert!(world.body(rock)?.is_awake());
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn wake(&mut self, body: BodyId) -> Result<(), Error> {
        let space = &mut self.parts().space;
        space.bodies.find(body).map(|index| space.jolt(index))
    }

    /// Changes a body's [gravity scale](crate::Body::gravity_scale).
    ///
    /// # Errors
    /// If the handle is stale, or the scale is not from -1,000 to 1,000.
    pub fn set_gravity_scale(&mut self, body: BodyId, scale: f32) -> Result<(), Error> {
        let space = &mut self.parts().space;
        let index = space.bodies.find(body)?;
        check_gravity_scale(scale)?;
        if space.bodies.gravity_scale(index) != scale {
            space.jolt(index);
        }
        space.bodies.set_gravity_scale(index, scale);
        Ok(())
    }

    /// Changes a body's [damping](crate::Body::damping).
    ///
    /// # Errors
    /// If the handle is stale, or a rate is negative, not finite or over 1e18.
    pub fn set_damping(&mut self, body: BodyId, linear: f32, angular: f32) -> Result<(), Error> {
        self.change_drag(body, &|drag| Drag { linear, angular, ..drag })
    }

    /// Changes a body's [ground friction](crate::Body::ground_friction).
    ///
    /// # Errors
    /// If the handle is stale, or the deceleration is negative, not finite or over 1e18.
    pub fn set_ground_friction(&mut self, body: BodyId, deceleration: f32) -> Result<(), Error> {
        self.change_drag(body, &|drag| Drag { ground: deceleration, ..drag })
    }

    /// Changes a body's [speed cap](crate::Body::speed_cap).
    ///
    /// # Errors
    /// If the handle is stale, or the cap is negative, not finite or over 1e18.
    pub fn set_speed_cap(&mut self, body: BodyId, speed_cap: f32) -> Result<(), Error> {
        self.change_drag(body, &|drag| Drag { speed_cap, ..drag })
    }

    fn change_drag(&mut self, body: BodyId, change: &dyn Fn(Drag) -> Drag) -> Result<(), Error> {
        let bodies = &mut self.parts().space.bodies;
        let index = bodies.find(body)?;
        let drag = change(*bodies.drag(index));
        drag.check()?;
        bodies.set_drag(index, drag);
        Ok(())
    }
}

impl Parts<'_> {
    pub(super) fn set_velocity(&mut self, body: u16, linear: Vec2, spin: f32) -> Result<(), Error> {
        let space = &mut self.space;
        if space.bodies.flags(body).is_static() {
            return Err(Error::WrongBodyKind);
        }
        check_velocity(linear, spin, &space.config.tolerances)?;
        // A game may set the same velocity on every frame, and still expect things to sleep.
        let velocity = Twist::new(linear, spin);
        if core::mem::replace(space.bodies.velocity_mut(body), velocity) != velocity {
            space.jolt(body);
        }
        Ok(())
    }
}
