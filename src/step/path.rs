//! Where a body is at each moment of a step, and the one function that moves it.

use super::Step;
use crate::broad_phase::Trees;
use crate::broad_phase::tree::NodeId;
use crate::ccd::Sweep;
use crate::dynamics::body::{BodyFlags, Hold, Path, PathFlags};
use crate::math::lanes::Twist;
use crate::math::{Pose, Vec2, max, min};
use crate::tuning::{SLEEP_SPEED, SLEEP_TIME};
use crate::world::storage::Core;

/// The spin in radians a second below which a wheel may sleep.
const SLEEP_SPIN: f32 = 0.1;
/// A body is jammed once it has been held for so many steps, and moved less than this share of its size in each.
/// With a smaller budget than this, being held says too little.
const JAM_BUDGET: u8 = 32;
const JAM_STEPS: f32 = 3.0;
const JAM_SHARE: f32 = 0.05;

impl Core<'_> {
    /// About how far a body reaches from its centre.
    #[inline(always)]
    pub(super) fn size(&self, body: u16) -> f32 {
        self.bodies[body].arm + self.shapes[self.bodies[body].first_shape].radius
    }

    /// In a wedge, the solver can take thousands of passes to find that nothing can move. `rest` counts down the steps.
    #[cold]
    fn stop_if_jammed(&mut self, body: u16, rest: f32) {
        let frame = self.paths[body].carrier;
        let (carried, size, record) = (self.bodies[frame].stride, self.size(body), &mut self.bodies[body]);
        if (record.stride - carried).manhattan() < JAM_SHARE * size {
            record.rest = min(rest, 0.0) - 1.0;
            if record.rest <= -JAM_STEPS {
                self.velocities[body] = self.velocities[frame].canonical();
            }
        }
    }

    /// A body's motion between two times, with positions measured from `origin` to keep their precision.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn sweep(&self, body: u16, from: f32, to: f32, origin: Vec2) -> Sweep {
        let (record, path) = (&self.bodies[body], &self.paths[body]);
        let (mut center, mut local_center, mut rate) = (record.center - origin, record.local_center, self.rates[body]);
        if path.hold == Hold::Carried {
            // It turns about its carrier's centre, and not its own.
            rate = self.rates[path.carrier];
            let pivot =
                self.bodies[path.carrier].center - origin + rate.linear() * (path.time - self.paths[path.carrier].time);
            local_center += record.rotation.undo(pivot - center);
            center = pivot;
        }
        let (lead, span) = (from - path.time, to - from);
        Sweep {
            local_center,
            center: center + rate.linear() * lead,
            rotation: record.rotation.turned(rate.angular() * lead),
            translation: rate.linear() * span,
            turn: rate.angular() * span,
        }
    }

    /// A body's pose at a time, measured from `origin`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn pose_at(&self, body: u16, time: f32, origin: Vec2) -> Pose {
        let record = &self.bodies[body];
        if time.to_bits() == 0 || record.is_static() {
            return Pose::about(record.local_center, record.center - origin, record.rotation);
        }
        let sweep = self.sweep(body, time, time, origin);
        Pose::about(sweep.local_center, sweep.center, sweep.rotation)
    }

    /// The body whose frame this one keeps still in.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn frame_of(&self, body: u16) -> u16 {
        let path = &self.paths[body];
        if path.hold == Hold::Carried { path.carrier } else { body }
    }
}

impl Step<'_> {
    /// Moves a body along its path, which has been cleared, to `time`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn commit(&mut self, body: u16, time: f32) {
        let from = self.core.paths[body].time;
        if time <= from {
            return;
        }
        if self.core.state.roots[Trees::SENSORS.first()] != NodeId::NONE
            && let Some(code) = self.core.code.events
        {
            (code.travel)(self, body, time);
        }
        let core = &mut self.core;
        let (rate, span) = (core.rates[body], time - from);
        let (mut shift, mut turn) = (rate.linear() * span, rate.angular() * span);
        if core.paths[body].hold == Hold::Carried {
            let record = &core.bodies[body];
            let sweep = core.sweep(body, from, time, record.center);
            (shift, turn) = (sweep.sample(1.0).to_world(record.local_center), sweep.turn);
        }
        core.paths[body].time = time;
        let record = &mut core.bodies[body];
        let center = record.center + shift;
        // What counts is the move after rounding.
        let shift = center - core::mem::replace(&mut record.center, center);
        record.rotation = record.rotation.turned(turn);
        record.stride += shift;
        record.stride_turn += turn;
    }

    /// Takes every body to the end of the step, and clears the scratch.
    pub(super) fn finish(&mut self) {
        let dt = self.dt;
        self.each_awake(|step, body| step.commit(body, dt));
        if let Some(code) = self.core.code.events {
            (code.finish)(self);
        }
        let (range, unit) = (self.core.state.scale.range, self.core.state.settings.unit);
        let mut escaped = false;
        self.each_awake(|step, body| {
            let core = &mut step.core;
            let (record, velocity) = (&mut core.bodies[body], &core.velocities[body]);
            record.flags.set(BodyFlags::LANDED, core.paths[body].flags.has(PathFlags::LANDING));
            let moved = record.moved();
            record.slack -= moved;
            let slow = if record.is_dynamic() {
                // Corrections come by the step, so a long step must not make them look slow.
                moved < SLEEP_SPEED * unit * min(dt, 0.02)
                    && velocity.linear().manhattan() < SLEEP_SPEED * unit
                    && velocity.angular().abs() < SLEEP_SPIN
            } else {
                *velocity == Twist::ZERO
            };
            let rest = record.rest;
            record.rest = if slow { min(max(rest, 0.0) + dt, SLEEP_TIME) } else { 0.0 };
            escaped |= max(record.center.x.abs(), record.center.y.abs()) > range;
            if core.paths[body].hold != Hold::Free && core.state.settings.impact_budget >= JAM_BUDGET && !slow {
                core.stop_if_jammed(body, rest);
            }
            (core.paths[body], core.rates[body]) = (Path::ZERO, Twist::ZERO);
        });
        self.core.state.dt = dt;
        if escaped {
            self.disable_escaped();
        }
    }

    #[cold]
    fn disable_escaped(&mut self) {
        let range = self.core.state.scale.range;
        self.each_awake(|step, body| {
            let center = step.core.bodies[body].center;
            if max(center.x.abs(), center.y.abs()) > range {
                step.report.escaped.push(step.core.view().body_id(body));
                step.core.withdraw(body);
            }
        });
        self.core.prune_awake();
    }
}
