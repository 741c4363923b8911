//! What changes a body's velocity besides the solver: forces, gravity, drag and the limit on speed.

use super::{Bodies, DRAG_CODE, Drag, MassData, PathFlags, Request};
use crate::math::lanes::Twist;
use crate::math::{Vec2, clamp};
use crate::report::Report;
use crate::settings::Config;
use crate::storage::{Column, linked};
use crate::tuning::{LIMIT_ROUNDING, OVERFLOW_SCALE};

/// The columns that the solver's passes work on.
pub(crate) struct Dynamics<'s, 'a> {
    pub velocities: &'s mut Column<'a, Twist>,
    pub path_velocities: &'s mut Column<'a, Twist>,
    pub masses: &'s Column<'a, MassData>,
}

impl<'a> Bodies<'a> {
    pub fn dynamics(&mut self) -> Dynamics<'_, 'a> {
        Dynamics { velocities: &mut self.velocities, path_velocities: &mut self.path_velocities, masses: &self.masses }
    }

    pub fn velocities(&self) -> &Column<'a, Twist> {
        &self.velocities
    }

    pub fn gravity_scale(&self, body: u16) -> f32 {
        self.forces(body).gravity_scale
    }

    pub fn set_gravity_scale(&mut self, body: u16, scale: f32) {
        self.forces_mut(body).gravity_scale = scale;
    }

    pub fn set_drag(&mut self, body: u16, drag: Drag) {
        self.drags[body] = drag;
        self.shared.drag_code = Some(&DRAG_CODE);
    }

    /// The force and the torque that act throughout the next step.
    pub fn force(&self, body: u16) -> (Vec2, f32) {
        match self.forces(body).request {
            Request::Push(force, torque) => (force, torque),
            Request::Carry(_) => (Vec2::ZERO, 0.0),
        }
    }

    pub fn set_force(&mut self, body: u16, force: Vec2, torque: f32) {
        self.forces_mut(body).request = Request::Push(force, torque);
    }

    /// For a character mover's body, the part of its velocity that comes from what it stands on.
    pub fn carry(&self, body: u16) -> Vec2 {
        if let Request::Carry(carry) = self.forces(body).request { carry } else { Vec2::ZERO }
    }

    pub fn set_carry(&mut self, body: u16, carry: Vec2) {
        linked::MOVERS.set();
        self.forces_mut(body).request = Request::Carry(carry);
    }

    /// Adds a whole step's gravity, forces and drag to a dynamic body's velocity, and uses the forces up.
    pub fn integrate_velocity(&mut self, body: u16, config: &Config) {
        let ((force, torque), mass, dt) = (self.force(body), *self.mass(body), config.dt);
        self.forces_mut(body).request = Request::NONE;
        let linear = config.settings.gravity * dt * self.gravity_scale(body) + force * (mass.inverse_mass * dt);
        self.velocity_mut(body).add(linear, torque * mass.inverse_inertia * dt);
        if let Some(code) = self.shared.drag_code {
            (code.apply)(&self.drags[body], &mass, &mut self.velocities[body], dt);
        }
    }

    /// Moves a dynamic body's path velocity into the place of its velocity, for the solver to work on. The step has used
    /// the body's forces up, so the velocity waits in their place.
    pub fn set_velocity_aside(&mut self, body: u16) {
        let velocity = self.velocities[body];
        self.set_force(body, velocity.linear(), velocity.angular());
        self.velocities[body] = self.path_velocities[body].canonical();
    }

    /// Undoes [`Self::set_velocity_aside`], and keeps what the solver found as the path velocity.
    pub fn take_velocity_back(&mut self, body: u16) {
        let (linear, angular) = self.force(body);
        self.path_velocities[body] = self.velocities[body].canonical();
        (self.velocities[body], self.forces[body].request) = (Twist::new(linear, angular), Request::NONE);
    }

    /// An upper bound on the speed of any corner.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn corner_speed(&self, body: u16) -> f32 {
        let velocity = self.velocity(body);
        velocity.linear().manhattan() + velocity.angular().abs() * self.max_extent(body)
    }

    /// For `span` seconds at these velocities, no corner of `b` moves faster than this as seen from `a`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn relative_speed(&self, velocities: &Column<Twist>, a: u16, b: u16, span: f32) -> f32 {
        let linear = velocities[b].linear() - velocities[a].linear();
        // A centred circle looks the same from a frame that does not turn with it.
        let spin = if self.max_extent(a) > 0.0 { velocities[a].angular() } else { 0.0 };
        (linear - (self.center(b) - self.center(a)).perp() * spin).manhattan()
            + (velocities[b].angular() - spin).abs() * self.max_extent(b)
            + spin.abs() * span * linear.manhattan()
    }

    /// Brings a body's speed and spin within their limits, and reports it if they were not.
    pub fn limit_speed(&mut self, body: u16, config: &Config, max_spin: f32, report: &mut Report) {
        let (velocity, max_speed) = (self.velocity(body), config.tolerances.max_speed);
        if !(velocity.linear().manhattan() <= max_speed && velocity.angular().abs() <= max_spin) {
            self.clamp_speed(body, max_speed, max_spin, report);
        }
    }

    #[cold]
    fn clamp_speed(&mut self, body: u16, max_speed: f32, max_spin: f32, report: &mut Report) {
        let velocity = *self.velocity(body);
        let (linear, spin) = (velocity.linear(), velocity.angular());
        // Scaled down first, so that the square of the length cannot overflow.
        let speed = (linear * OVERFLOW_SCALE[0]).length() * OVERFLOW_SCALE[1];
        let linear = if speed <= LIMIT_ROUNDING * max_speed {
            linear
        } else if speed < f32::MAX {
            linear * (max_speed / speed)
        } else {
            Vec2::ZERO
        };
        let limited = Twist::new(linear, clamp(spin, -max_spin, max_spin));
        if limited != velocity {
            *self.velocity_mut(body) = limited;
            if !self.path(body).flags.has(PathFlags::CLAMPED) {
                self.path_mut(body).flags.set(PathFlags::CLAMPED, true);
                report.clamped.push(self.id(body));
            }
        }
    }
}
