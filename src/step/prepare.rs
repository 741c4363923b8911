//! The start of a step: limits on speed, and boxes that hold where each shape is going.

use core::f32::consts::PI;

use super::Step;
use crate::ccd::Strategies;
use crate::dynamics::body::{BodyFlags, PathFlags};
use crate::dynamics::shape::ShapeFlags;
use crate::math::lanes::Twist;
use crate::math::{Vec2, clamp, max, min};
use crate::tuning::MAX_SPIN;

/// How many steps of its present motion a slow shape's box makes room for.
const FORESIGHT: f32 = 5.0;

impl Step<'_> {
    pub(super) fn prepare(&mut self) {
        if let Some(code) = self.core.code.joints {
            (code.wake)(&mut self.core);
        }
        if let Some(code) = self.core.code.events {
            (code.begin)(&mut self.core);
        }
        let fall = self.core.state.settings.gravity.manhattan() * self.dt * self.dt;
        // A centred circle may spin as it likes, since that moves nothing.
        let half_turn = 1.000_001 * PI / self.dt;
        self.each_awake(|step, body| {
            let record = &mut step.core.bodies[body];
            record.flags.set(BodyFlags::HELD | BodyFlags::SQUEEZED, false);
            let spin_limit = if record.arm > 0.0 { half_turn } else { MAX_SPIN };
            step.limit_speed(body, spin_limit);
            // A kinematic body's path is known already, and those that it touches need it.
            let flags = step.core.bodies[body].flags;
            if !flags.has(BodyFlags::DYNAMIC) {
                // A mover that the game has not advanced stays where it is.
                if flags.has(BodyFlags::MOVER) && !flags.has(BodyFlags::JUMPED) {
                    step.core.velocities[body] = Twist::ZERO;
                }
                step.core.rates[body] = step.core.velocities[body].canonical();
            }
            step.fit_boxes(body, fall);
        });
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn limit_speed(&mut self, body: u16, spin_limit: f32) {
        let (velocity, limit) = (self.core.velocities[body], self.core.state.scale.max_speed);
        if !(velocity.linear().manhattan() <= limit && velocity.angular().abs() <= spin_limit) {
            self.clamp_speed(body, spin_limit);
        }
    }

    #[cold]
    #[inline(never)]
    fn clamp_speed(&mut self, body: u16, spin_limit: f32) {
        let (velocity, limit) = (self.core.velocities[body], self.core.state.scale.max_speed);
        let (linear, spin) = (velocity.linear(), velocity.angular());
        // Scaled down first, so that the length cannot overflow. What is not finite comes to nothing.
        let speed = (linear * 1e-12).length() * 1e12;
        let linear = if speed <= 1.000_001 * limit {
            linear
        } else if speed < f32::MAX {
            linear * (limit / speed)
        } else {
            Vec2::ZERO
        };
        let limited = Twist::new(linear, clamp(spin, -spin_limit, spin_limit));
        if limited != velocity {
            self.core.velocities[body] = limited;
            let id = self.core.view().body_id(body);
            if !self.core.paths[body].flags.has(PathFlags::CLAMPED) {
                self.core.paths[body].flags.set(PathFlags::CLAMPED, true);
                self.report.clamped.push(id);
            }
        }
    }

    /// Makes sure that a slow body's boxes hold its next step, so that its list of pairs is all that it can meet.
    #[inline]
    fn fit_boxes(&mut self, body: u16, fall: f32) {
        let (record, velocity) = (&self.core.bodies[body], &self.core.velocities[body]);
        let travel = velocity.linear() * self.dt;
        let swing = min(velocity.angular().abs() * self.dt, 2.0) * record.arm + fall;
        let motion = travel.manhattan() + swing;
        if motion < record.slack {
            return;
        }
        let margin = self.core.state.scale.margin;
        // Speculative contacts alone need pairs along the whole path. Otherwise a fast shape asks the trees.
        let may_be_fast = self.uses(Strategies::SWEEP) || !self.uses(Strategies::SPECULATIVE);
        let mut slack = f32::MAX;
        self.each_shape(body, |step, shape| {
            let core = &mut step.core;
            let size = max(core.shapes[shape].inner, 0.25 * core.bodies[body].arm);
            let hasty = motion > size + 2.0 * margin;
            let was_fast = core.shapes[shape].flags.has(ShapeFlags::FAST);
            core.shapes[shape].flags.set(ShapeFlags::FAST, hasty && may_be_fast);
            if hasty && may_be_fast {
                slack = 0.0;
                return;
            }
            let tight = core.tight_bounds(shape);
            if was_fast || !core.leaf(shape).contains(&tight.swept(travel).grown(swing)) {
                let ahead = if hasty { 1.0 } else { FORESIGHT };
                core.unpair(shape);
                core.set_leaf(shape, tight.swept(travel * ahead).grown(swing + margin + min(swing, margin)));
            }
            let leaf = core.leaf(shape);
            let (low, high) = (tight.min - leaf.min, leaf.max - tight.max);
            slack = min(slack, min(min(low.x, low.y), min(high.x, high.y)));
        });
        self.core.bodies[body].slack = slack;
    }
}
