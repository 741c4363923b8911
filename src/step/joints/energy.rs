//! Keeps a jointed group's velocities true to its paths.
//!
//! Closing a joint can undo the fall that a velocity was paid for with, or the whole of a motion that a taut chain seemed
//! to allow. A solve that has not converged can overshoot.

use core::ops::AddAssign;

use super::{FAR_LIGHTER, slot};
use crate::dynamics::body::Group;
use crate::dynamics::contact::ContactFlags;
use crate::dynamics::joint::{JointFlags, JointKind};
use crate::math::lanes::Twist;
use crate::math::{Vec2, invert, max, sqrt};
use crate::step::Step;
use crate::table::{NONE, Table};
use crate::world::storage::Core;

/// The gain that is let be, as a share of the kinetic energy. A pendulum gains a little in one step and loses it in
/// another, and to take only the gains would damp it.
const ALLOWED_GAIN: f32 = 0.005;
/// The most energy that the velocities may hold, as a multiple of what the paths show.
const UNSEEN: f32 = 4.0;

/// Sums over a list of bodies. `term` is given each body and its mass.
fn sum<T: AddAssign + Default>(core: &Core, mut body: u16, term: impl Fn(u16, f32) -> T) -> T {
    let mut total = T::default();
    while body != NONE {
        total += term(body, invert(core.bodies[body].inverse_mass));
        body = core.bodies[body].next;
    }
    total
}

fn gravity(core: &Core, body: u16) -> Vec2 {
    core.state.settings.gravity * core.bodies[body].gravity_scale
}

/// The kinetic energy in a moving frame, without `span` seconds of gravity.
#[inline(never)]
pub(super) fn kinetic(core: &Core, bodies: u16, twists: &Table<Twist>, frame: Vec2, span: f32) -> f32 {
    0.5 * sum(core, bodies, |body, mass| {
        let (linear, spin) = (twists[body].linear() - frame - gravity(core, body) * span, twists[body].angular());
        mass * linear.length_squared() + spin * spin * invert(core.bodies[body].inverse_inertia)
    })
}

/// The kinetic energy, and the same less the work that gravity will do along the paths.
pub(super) fn planned(core: &Core, bodies: u16, span: f32) -> [f32; 2] {
    let energy = kinetic(core, bodies, core.velocities, Vec2::ZERO, 0.0);
    [energy, energy - span * sum(core, bodies, |body, mass| mass * gravity(core, body).dot(core.rates[body].linear()))]
}

/// How a group's joints and contacts bear on its energy and momentum.
#[derive(Default)]
struct Ties {
    /// It is tied to something that does not yield.
    anchored: bool,
    /// Something can do work on it.
    powered: bool,
    /// A path stops short of a bounce, for which the velocity is kept.
    owed: bool,
    /// A bounce or the hook may have changed a velocity, so that the old paths say nothing.
    jumped: bool,
}

impl Ties {
    fn of(step: &Step, mut index: u16, rows: usize) -> Self {
        let (core, mut ties) = (&step.core, Self::default());
        while let Some(joint) = core.joints.get(slot(index)) {
            let sprung = matches!(joint.kind, JointKind::Wheel | JointKind::Spring | JointKind::Target);
            ties.powered |= sprung && joint.frequency > 0.0;
            ties.powered |= joint.flags.has(JointFlags::MOTOR) && joint.motor_speed != 0.0;
            ties.meet(core, joint.a);
            ties.meet(core, joint.b);
            index = joint.next;
        }
        for &index in core.rows.iter().take(rows).flat_map(|row| &row.contacts).filter(|&&index| index != NONE) {
            let contact = &core.contacts[index];
            ties.powered |= contact.slide != 0.0;
            ties.jumped |= contact.bounce > 0.0 || (step.hook.is_some() && contact.flags.has(ContactFlags::WATCHED));
            ties.owed |= contact.flags.has(ContactFlags::OWED);
            ties.meet(core, contact.a);
        }
        ties
    }

    fn meet(&mut self, core: &Core, body: u16) {
        if !core.bodies[body].is_dynamic() {
            self.anchored = true;
            self.powered |= core.velocities[body] != Twist::ZERO;
        }
    }
}

/// What the passes leave unsolved shows as a velocity in a far lighter link, which its joints do not let it follow.
fn calm_links(step: &mut Step, Group { bodies, joints, .. }: Group, rows: usize) {
    let mass = sum(&step.core, bodies, |_, mass| mass);
    let least = step.core.state.scale.reach / step.dt;
    step.each_member(bodies, |step, body| {
        let core = &step.core;
        let (velocity, rate) = (core.velocities[body], core.rates[body].linear());
        let seen = UNSEEN * rate.length_squared() + least * least;
        if mass * core.bodies[body].inverse_mass > FAR_LIGHTER
            && velocity.linear().length_squared() > seen
            && !Ties::of(step, joints, rows).owed
        {
            step.core.velocities[body] = Twist::new(rate, velocity.angular()).canonical();
        }
    });
}

/// Slows a solved group to the energy that it had plus gravity's work, and to what its paths bear out.
pub(super) fn settle(step: &mut Step, group @ Group { bodies, joints, .. }: Group, rows: usize, time: f32) {
    calm_links(step, group, rows);
    let (core, span) = (&step.core, step.dt - time);
    let [energy, total] = planned(core, bodies, span);
    let gain_on = |before: f32| total - ALLOWED_GAIN * energy - before;
    let (gained, replanned) = (gain_on(step.jointed.energy), gain_on(step.jointed.planned));
    let unseen = energy - UNSEEN * kinetic(core, bodies, core.rates, Vec2::ZERO, 0.0);
    if max(max(gained, replanned), unseen) <= 0.0 {
        return;
    }
    let ties = Ties::of(step, joints, rows);
    let gained = if ties.jumped { gained } else { max(gained, replanned) };
    let excess = max(if ties.powered { 0.0 } else { gained }, if ties.owed { 0.0 } else { unseen });
    if excess > 0.0 {
        // A group in flight keeps its momentum.
        let share = if ties.anchored { 0.0 } else { invert(sum(core, bodies, |_, mass| mass)) };
        let frame = sum(core, bodies, |body, mass| core.velocities[body].linear() * (mass * share));
        let kept = sqrt(max(1.0 - excess * invert(kinetic(core, bodies, core.velocities, frame, 0.0)), 0.0));
        step.each_member(bodies, |step, body| {
            let velocity = &mut step.core.velocities[body];
            *velocity = Twist::new(frame + (velocity.linear() - frame) * kept, velocity.angular() * kept).canonical();
        });
    }
}
