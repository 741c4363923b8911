//! Changing where a body is and how it moves. Each call wakes the body.

use super::body::{check_gravity_scale, check_pose, check_velocity, slow_down};
use super::storage::Core;
use super::{AnyWorld, BodyId};
use crate::dynamics::body::{BodyFlags, Drag};
use crate::error::{Error, Quantity};
use crate::math::lanes::Twist;
use crate::math::{Rot, Vec2};
use crate::tuning::HUGE;
use crate::tuning::{MAX_STEP, MIN_STEP};

impl AnyWorld {
    /// Sets the velocity of a body's centre of mass, in units a second.
    ///
    /// # Errors
    /// If the body is static, or the speed is not finite or is over 10 km/s.
    pub fn set_velocity(&mut self, body: BodyId, velocity: impl Into<Vec2>) -> Result<(), Error> {
        self.change_velocity(body, Some(velocity.into()), None)
    }

    /// Sets a body's angular velocity, in radians a second.
    ///
    /// # Errors
    /// If the body is static, or the spin is not finite or is over 1e7.
    pub fn set_spin(&mut self, body: BodyId, spin: f32) -> Result<(), Error> {
        self.change_velocity(body, None, Some(spin))
    }

    fn change_velocity(&mut self, body: BodyId, linear: Option<Vec2>, spin: Option<f32>) -> Result<(), Error> {
        let (mut core, index) = self.find(body)?;
        let now = core.velocities[index];
        core.set_twist(index, linear.unwrap_or(now.linear()), spin.unwrap_or(now.angular()))
    }

    /// Puts a body's origin at `position`, turned by `angle` radians, without sweeping it there.
    ///
    /// # Errors
    /// If a value is not finite, or the position is out of range.
    pub fn teleport(&mut self, body: BodyId, position: impl Into<Vec2>, angle: f32) -> Result<(), Error> {
        let ((mut core, index), position) = (self.find(body)?, position.into());
        check_pose(position, angle, &core.state.scale)?;
        core.rebuild(index, &|core| {
            let record = &mut core.bodies[index];
            record.rotation = Rot::from_angle(angle);
            record.center = position + record.rotation.apply(record.local_center);
        });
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
    pub fn move_to(&mut self, body: BodyId, position: impl Into<Vec2>, angle: f32, dt: f32) -> Result<(), Error> {
        let ((mut core, index), position) = (self.find(body)?, position.into());
        check_pose(position, angle, &core.state.scale)?;
        if dt == 0.0 {
            return Ok(());
        }
        Quantity::Time.within(dt, MIN_STEP, MAX_STEP)?;
        let (record, rotation) = (&core.bodies[index], Rot::from_angle(angle));
        let shift = position + rotation.apply(record.local_center) - record.center;
        let turn = (record.rotation.inverse() * rotation).angle();
        core.set_twist(index, shift * (1.0 / dt), turn / dt)
    }

    /// Pushes on a dynamic body's centre of mass throughout the next step.
    ///
    /// # Errors
    /// If the handle is stale, the body is not dynamic, or a value is not finite or is over 1e18.
    pub fn apply_force(&mut self, body: BodyId, force: impl Into<Vec2>) -> Result<(), Error> {
        self.push(body, force.into(), None, 0.0, false)
    }

    /// Pushes on a point, given in the world, throughout the next step.
    ///
    /// # Errors
    /// Those of [`apply_force`](Self::apply_force).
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
    pub fn apply_impulse(&mut self, body: BodyId, impulse: impl Into<Vec2>) -> Result<(), Error> {
        self.push(body, impulse.into(), None, 0.0, true)
    }

    /// Strikes a point, given in the world.
    ///
    /// # Errors
    /// Those of [`apply_impulse`](Self::apply_impulse).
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
        let (mut core, index) = self.find(body)?;
        let record = &mut core.bodies[index];
        if !record.is_dynamic() {
            return Err(Error::WrongBodyKind);
        }
        let point = point.unwrap_or(record.center);
        Quantity::Force.vector(force, HUGE)?;
        Quantity::Position.vector(point, HUGE)?;
        let torque = torque + (point - record.center).cross(force);
        Quantity::Force.signed(torque, HUGE)?;
        if at_once {
            let mut velocity = core.velocities[index];
            velocity.add(force * record.inverse_mass, torque * record.inverse_inertia);
            return core.set_twist(index, velocity.linear(), velocity.angular());
        }
        if (force != Vec2::ZERO || torque != 0.0) && !record.flags.has(BodyFlags::DISABLED) {
            Quantity::Force.vector(record.force + force, HUGE)?;
            Quantity::Force.signed(record.torque + torque, HUGE)?;
            (record.force, record.torque, record.rest) = (record.force + force, record.torque + torque, 0.0);
            core.wake(index);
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
        self.find(body).map(|(mut core, index)| core.jolt(index))
    }

    /// Changes a body's [gravity scale](crate::Body::gravity_scale).
    ///
    /// # Errors
    /// If the handle is stale, or the scale is not from -1,000 to 1,000.
    pub fn set_gravity_scale(&mut self, body: BodyId, scale: f32) -> Result<(), Error> {
        let (mut core, index) = self.find(body)?;
        check_gravity_scale(scale)?;
        if core::mem::replace(&mut core.bodies[index].gravity_scale, scale) != scale {
            core.jolt(index);
        }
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
        let (core, index) = self.find(body)?;
        let record = &mut core.bodies[index];
        let drag = change(record.drag);
        drag.check()?;
        record.drag = drag;
        core.state.drag = Some(slow_down);
        Ok(())
    }
}

impl Core<'_> {
    pub(crate) fn set_twist(&mut self, body: u16, linear: Vec2, spin: f32) -> Result<(), Error> {
        if self.bodies[body].is_static() {
            return Err(Error::WrongBodyKind);
        }
        check_velocity(linear, spin, &self.state.scale)?;
        // A game may set the same velocity on every frame, and still expect things to sleep.
        let twist = Twist::new(linear, spin);
        if core::mem::replace(&mut self.velocities[body], twist) != twist {
            self.jolt(body);
        }
        Ok(())
    }
}
