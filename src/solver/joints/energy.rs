//! Keeps a jointed group's velocities true to its paths.
//!
//! Closing a joint can undo the fall that a velocity was paid for with, or the whole of a motion that a taut chain seemed
//! to allow. A solve that has not converged can overshoot.

use core::ops::AddAssign;

use super::FAR_LIGHTER;
use crate::contacts::{ContactFlags, Contacts};
use crate::joints::{JointFlags, JointKind};
use crate::math::lanes::Twist;
use crate::math::{Vec2, invert, max, sqrt};
use crate::solver::{Group, Islands, Problem, Solver};
use crate::space::Space;
use crate::storage::Column;

/// The gain that is let be, as a share of the kinetic energy. A pendulum gains a little in one step and loses it in
/// another, and to take only the gains would damp it.
const ALLOWED_GAIN: f32 = 0.005;
/// The most energy that the velocities may hold, as a multiple of what the paths show.
const UNSEEN: f32 = 4.0;

/// The bodies of a group.
pub(super) struct Members<'s> {
    pub islands: &'s Islands<'s>,
    pub space: &'s Space<'s>,
    pub group: Group,
}

impl Members<'_> {
    /// `term` is given each body and its mass.
    fn sum<T: AddAssign + Default>(&self, term: impl Fn(u16, f32) -> T) -> T {
        let mut total = T::default();
        for body in self.islands.members(self.group) {
            total += term(body, invert(self.space.bodies.mass(body).inverse_mass));
        }
        total
    }

    fn gravity(&self, body: u16) -> Vec2 {
        self.space.config.settings.gravity * self.space.bodies.gravity_scale(body)
    }

    /// The kinetic energy in a moving frame, without `span` seconds of gravity.
    pub fn kinetic(&self, twists: &Column<Twist>, frame: Vec2, span: f32) -> f32 {
        0.5 * self.sum(|body, mass| {
            let (linear, spin) = (twists[body].linear() - frame - self.gravity(body) * span, twists[body].angular());
            mass * linear.length_squared() + spin * spin * invert(self.space.bodies.mass(body).inverse_inertia)
        })
    }

    /// The kinetic energy, and the same less the work that gravity will do along the paths.
    pub fn planned(&self, span: f32) -> [f32; 2] {
        let bodies = &self.space.bodies;
        let energy = self.kinetic(bodies.velocities(), Vec2::ZERO, 0.0);
        [
            energy,
            energy - span * self.sum(|body, mass| mass * self.gravity(body).dot(bodies.path_velocity(body).linear())),
        ]
    }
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
    fn of(solver: &Solver, space: &Space, contacts: &Contacts, mut index: u16, rows: usize, hooked: bool) -> Self {
        let mut ties = Self::default();
        while let Some(joint) = space.joints.get(index) {
            let sprung = matches!(joint.kind, JointKind::Wheel | JointKind::Spring | JointKind::Target);
            ties.powered |= sprung && joint.frequency > 0.0;
            ties.powered |= joint.flags.has(JointFlags::MOTOR) && joint.motor_speed != 0.0;
            ties.meet(space, joint.a);
            ties.meet(space, joint.b);
            index = joint.next;
        }
        for (_, contact) in solver.rows.iter().take(rows).flat_map(|row| row.contacts()) {
            let (material, owed) = (contacts.material(contact), contacts.has(contact, ContactFlags::OWED));
            ties.powered |= material.slide != 0.0;
            ties.jumped |= owed
                || contacts.impulses(contact).bounce > 0.0
                || (hooked && contacts.has(contact, ContactFlags::WATCHED));
            ties.owed |= owed;
            ties.meet(space, contacts.link(contact).a);
        }
        ties
    }

    fn meet(&mut self, space: &Space, body: u16) {
        if !space.bodies.flags(body).is_dynamic() {
            self.anchored = true;
            self.powered |= *space.bodies.velocity(body) != Twist::ZERO;
        }
    }
}

/// Slows a solved group to the energy that it had plus gravity's work, and to what its paths bear out.
pub(super) fn settle(
    solver: &Solver,
    space: &mut Space,
    contacts: &Contacts,
    problem: &Problem,
    rows: usize,
    hooked: bool,
) {
    let (islands, group, span) = (&solver.islands, problem.group, space.config.dt - problem.time);
    let ties = |space: &Space| Ties::of(solver, space, contacts, group.joints, rows, hooked);

    // Removes the solver's residual velocity from very light links.
    let mass = Members { islands, space, group }.sum(|_, mass| mass);
    let least = space.config.tolerances.reach / space.config.dt;
    for body in islands.members(group) {
        let (velocity, rate) = (*space.bodies.velocity(body), space.bodies.path_velocity(body).linear());
        if mass * space.bodies.mass(body).inverse_mass > FAR_LIGHTER
            && velocity.linear().length_squared() > UNSEEN * rate.length_squared() + least * least
            && !ties(space).owed
        {
            *space.bodies.velocity_mut(body) = Twist::new(rate, velocity.angular()).canonical();
        }
    }

    let (members, bodies) = (Members { islands, space, group }, &space.bodies);
    let [energy, total] = members.planned(span);
    let gain_on = |before: f32| total - ALLOWED_GAIN * energy - before;
    let (gained, replanned) = (gain_on(solver.jointed.energy), gain_on(solver.jointed.planned));
    let unseen = energy - UNSEEN * members.kinetic(bodies.path_velocities(), Vec2::ZERO, 0.0);
    if max(max(gained, replanned), unseen) <= 0.0 {
        return;
    }
    let ties = ties(space);
    let gained = if ties.jumped { gained } else { max(gained, replanned) };
    let excess = max(if ties.powered { 0.0 } else { gained }, if ties.owed { 0.0 } else { unseen });
    if excess > 0.0 {
        // A group in flight keeps its momentum.
        let share = if ties.anchored { 0.0 } else { invert(mass) };
        let frame = members.sum(|body, mass| bodies.velocity(body).linear() * (mass * share));
        let kept = sqrt(max(1.0 - excess * invert(members.kinetic(bodies.velocities(), frame, 0.0)), 0.0));
        for body in islands.members(group) {
            let velocity = space.bodies.velocity_mut(body);
            *velocity = Twist::new(frame + (velocity.linear() - frame) * kept, velocity.angular() * kept).canonical();
        }
    }
}
