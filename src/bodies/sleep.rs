//! The list of awake bodies, and the timers that decide when a body may leave it.

use super::{Bodies, BodyFlags, Hold, Sleep};
use crate::math::lanes::Twist;
use crate::math::{Vec2, min};
use crate::settings::Config;
use crate::storage::{indices, zeroed};
use crate::tuning::{
    CREEP_SPEED, JAM_BUDGET, JAM_SHARE, JAM_STEPS, SLEEP_LONGEST_STEP, SLEEP_SPEED, SLEEP_SPIN, SLEEP_TIME,
};

impl Bodies<'_> {
    pub fn awake_count(&self) -> u16 {
        self.shared.awake_count
    }

    /// The body at a place in the list of awake bodies, counting from 1.
    pub fn awake(&self, place: u16) -> u16 {
        self.awake[place]
    }

    /// Wakes one body, and returns the next that it fell asleep with. `None` if it was awake, or cannot be.
    #[inline(always)]
    pub fn wake_one(&mut self, body: u16) -> Option<u16> {
        let flags = self.flags_mut(body);
        if flags.is_static() || flags.has(BodyFlags::AWAKE | BodyFlags::DISABLED) {
            return None;
        }
        flags.set(BodyFlags::AWAKE, true);
        self.shared.awake_count += 1;
        self.list(body, self.shared.awake_count);
        Some(core::mem::replace(self.sleep_mut(body), zeroed()).ring)
    }

    pub(super) fn list(&mut self, body: u16, place: u16) {
        (self.awake[place], self.places[body]) = (body, place);
    }

    /// Takes a body off the list of awake bodies, if it is there. The last takes its place.
    pub fn unlist(&mut self, body: u16) {
        if self.flags(body).is_awake() {
            self.flags_mut(body).set(BodyFlags::AWAKE, false);
            self.list(self.awake[self.shared.awake_count], self.places[body]);
            self.shared.awake_count -= 1;
        }
    }

    /// Stops a body, and links it to the next in its island's ring. The caller [prunes](Self::prune_awake) the list.
    pub fn fall_asleep(&mut self, body: u16, ring: u16) {
        self.flags_mut(body).set(BodyFlags::AWAKE, false);
        self.reset_movement(body);
        self.sleep_mut(body).ring = ring;
        *self.velocity_mut(body) = Twist::ZERO;
        *self.path_mut(body) = zeroed();
    }

    pub fn set_ring(&mut self, body: u16, ring: u16) {
        self.sleep_mut(body).ring = ring;
    }

    /// Takes bodies that are no longer flagged awake off the list, which keeps its order.
    pub fn prune_awake(&mut self) {
        let mut kept = 0;
        for place in indices(self.shared.awake_count) {
            let body = self.awake[place];
            if self.flags(body).is_awake() {
                kept += 1;
                self.list(body, kept);
            }
        }
        self.shared.awake_count = kept;
    }

    /// Starts a body's timers again.
    pub fn reset_rest(&mut self, body: u16) {
        let sleep = self.sleep_mut(body);
        (sleep.rest_time, sleep.jammed_steps) = (0.0, 0);
    }

    /// Counts a body as having rested for no more than `seconds`.
    pub fn limit_rest(&mut self, body: u16, seconds: f32) {
        self.sleep_mut(body).rest_time = min(seconds, self.sleep(body).rest_time);
    }

    pub fn may_sleep(&self, body: u16) -> bool {
        self.sleep(body).rest_time >= SLEEP_TIME && !self.flags(body).has(BodyFlags::NEVER_SLEEPS)
    }

    /// Advances a body's timers at the end of a step. `size` is about how far it reaches from its centre.
    pub fn update_rest(&mut self, body: u16, config: &Config, size: impl FnOnce(&Self) -> f32) {
        let (velocity, speed) = (*self.velocity(body), SLEEP_SPEED * config.settings.unit);
        let slow = if self.flags(body).is_dynamic() {
            // Depenetration moves a body so far a step, not a second, so a long step must not make that look slow.
            self.movement(body).distance() < speed * min(config.dt, SLEEP_LONGEST_STEP)
                && velocity.linear().manhattan() < speed
                && velocity.angular().abs() < SLEEP_SPIN
        } else {
            velocity == Twist::ZERO
        };
        let Sleep { rest_time, jammed_steps, .. } = *self.sleep(body);
        self.reset_rest(body);
        if slow {
            // Time counts for less the faster the body creeps. So one that is only turning back, as at the top of a
            // slope, has left the slowest speeds again before it can sleep.
            let creep = (velocity.linear().manhattan() + velocity.angular().abs() * size(self))
                / (CREEP_SPEED * config.settings.unit);
            self.sleep_mut(body).rest_time = min(rest_time + config.dt / (1.0 + creep * creep), SLEEP_TIME);
        } else if self.path(body).hold != Hold::Free && config.settings.impact_budget >= JAM_BUDGET {
            self.stop_if_jammed(body, jammed_steps, size(self));
        }
    }

    /// Stops a held body that is getting nowhere. In a wedge, the solver can take thousands of passes to find that
    /// nothing can move.
    #[cold]
    fn stop_if_jammed(&mut self, body: u16, jammed_steps: u8, size: f32) {
        let carrier = self.path(body).carrier;
        let progress: Vec2 = self.movement(body).displacement - self.movement(carrier).displacement;
        if progress.manhattan() < JAM_SHARE * size {
            self.sleep_mut(body).jammed_steps = jammed_steps.saturating_add(1);
            if self.sleep(body).jammed_steps >= JAM_STEPS {
                *self.velocity_mut(body) = self.velocity(carrier).canonical();
            }
        }
    }
}
