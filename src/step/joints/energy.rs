//! Keeps a jointed group from gaining energy.
//!
//! Closing a joint can undo the fall that a velocity was paid for with, and a solve that has not converged can overshoot.

use super::slot;
use crate::dynamics::body::Group;
use crate::dynamics::joint::{JointFlags, JointKind};
use crate::math::lanes::Twist;
use crate::math::{Vec2, invert, max, sqrt};
use crate::step::Step;
use crate::table::NONE;
use crate::world::storage::Core;

/// The gain that is let be, as a share of the kinetic energy. A pendulum gains a little in one step and loses it in
/// another, and to take only the gains would damp it.
const ALLOWED_GAIN: f32 = 0.005;

/// Sums over a list of bodies. `term` is given each body, its mass, and its energy of spin.
fn sum<T: core::ops::AddAssign + Default>(core: &Core, mut body: u16, term: impl Fn(u16, f32, f32) -> T) -> T {
    let mut total = T::default();
    while body != NONE {
        let (record, spin) = (&core.bodies[body], core.velocities[body].angular());
        total += term(body, invert(record.inverse_mass), 0.5 * spin * spin * invert(record.inverse_inertia));
        body = record.next;
    }
    total
}

fn gravity(core: &Core, body: u16) -> Vec2 {
    core.state.settings.gravity * core.bodies[body].gravity_scale
}

/// The kinetic energy without the gravity of the next `span` seconds, which the velocities already hold.
pub(super) fn before(core: &Core, bodies: u16, span: f32) -> f32 {
    sum(core, bodies, |body, mass, spin| {
        0.5 * mass * (core.velocities[body].linear() - gravity(core, body) * span).length_squared() + spin
    })
}

/// Whether a joint or a contact ties the group to the world; `None` if one can do work on it.
fn is_anchored(core: &Core, mut index: u16, rows: usize) -> Option<bool> {
    let (mut anchored, mut powered) = (false, false);
    let mut meet = |body: u16, drives: bool| {
        let fixed = !core.bodies[body].is_dynamic();
        anchored |= fixed;
        powered |= drives || (fixed && core.velocities[body] != Twist::ZERO);
    };
    while let Some(joint) = core.joints.get(slot(index)) {
        let sprung = matches!(joint.kind, JointKind::Wheel | JointKind::Spring | JointKind::Target);
        let drives =
            (sprung && joint.frequency > 0.0) || (joint.flags.has(JointFlags::MOTOR) && joint.motor_speed != 0.0);
        meet(joint.a, drives);
        meet(joint.b, drives);
        index = joint.next;
    }
    for &index in core.rows.iter().take(rows).flat_map(|row| &row.contacts).filter(|&&index| index != NONE) {
        meet(core.contacts[index].a, core.contacts[index].slide != 0.0);
    }
    (!powered).then_some(anchored)
}

/// Slows a solved group to the energy that it had, plus the work of gravity along its paths.
pub(super) fn settle(step: &mut Step, group: Group, rows: usize, time: f32) {
    let (core, span) = (&step.core, step.dt - time);
    let kinetic = |frame: Vec2| {
        sum(core, group.bodies, |body, mass, spin| {
            0.5 * mass * (core.velocities[body].linear() - frame).length_squared() + spin
        })
    };
    let work =
        sum(core, group.bodies, |body, mass, _| mass * gravity(core, body).dot(core.rates[body].linear()) * span);
    let excess = (1.0 - ALLOWED_GAIN) * kinetic(Vec2::ZERO) - work - step.jointed.energy;
    if excess > 0.0
        && let Some(anchored) = is_anchored(core, group.joints, rows)
    {
        // A group in flight keeps its momentum.
        let share = if anchored { 0.0 } else { invert(sum(core, group.bodies, |_, mass, _| mass)) };
        let frame = sum(core, group.bodies, |body, mass, _| core.velocities[body].linear() * (mass * share));
        let kept = sqrt(max(1.0 - excess * invert(kinetic(frame)), 0.0));
        step.each_member(group.bodies, |step, body| {
            let velocity = &mut step.core.velocities[body];
            *velocity = Twist::new(frame + (velocity.linear() - frame) * kept, velocity.angular() * kept).canonical();
        });
    }
}
