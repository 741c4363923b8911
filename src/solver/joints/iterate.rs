//! Solves the rows that have been set up: the joints' directly, in turn with passes over the contacts and over the rows
//! that are not active.

use super::contacts::ContactDirection;
use super::direct::Vec3;
use super::group::GroupSolver;
use crate::math::lanes::Twist;
use crate::math::{invert, max, min};
use crate::solver::iterate::rough_passes;
use crate::solver::row;
use crate::tuning::{
    CONJUGATE_CONTACT_VISITS, CONJUGATE_TOLERANCE, CONJUGATE_VISITS, CONTACT_COMPLIANCE, CROWD_ROUGH_PASSES,
    DIVERGED_SPEED, EAGER_PASSES, EASING, LEAST_JOINTED_PASSES, LOADED_PASSES_SQUARED, LOADED_VISITS, LOOP_ERROR,
    MAX_RELEASES, MAX_REVISIONS, MAX_ROUGH_PASSES, MIN_CONJUGATE_STEPS, MIN_LOOP_STEPS, MOMENTUM_DAMPING, ROUGH_ERROR,
    SMALL_GROUP, STEADY_ERROR, STUBBORN_PASSES, SWEEP_VISITS,
};

/// What is being solved for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Path,
    Final,
    /// It has no friction at the contacts.
    Correction,
}

impl GroupSolver<'_, '_> {
    /// Iterates until a pass changes nothing that would show. If the passes run out first, the joints have the last word.
    pub(super) fn iterate(&mut self, phase: Phase, max_passes: u16) {
        let (size, small) = (f32::from(self.problem.group.size), self.is_small());
        // A large group's correction has one allowance of conjugate gradients for all of its rounds.
        if small || phase != Phase::Correction {
            self.conjugate_steps = 0;
        }
        let (mut run, mut damping, mut last) = (0.0, MOMENTUM_DAMPING, f32::MAX);
        let mut revisions = if phase == Phase::Path { 0 } else { MAX_REVISIONS };
        let (mut pass, limit) = (0u16, DIVERGED_SPEED * self.space.config.tolerances.max_speed);
        let rough = ROUGH_ERROR * self.space.config.tolerances.reach / self.span;
        let most = match phase {
            Phase::Path | Phase::Final if !self.crowded => MAX_ROUGH_PASSES,
            Phase::Path => CROWD_ROUGH_PASSES.max(rough_passes(size) as u16),
            _ => max_passes,
        };
        loop {
            (pass, self.passes) = (pass + 1, self.passes.saturating_add(1));
            // The factors change freely in the first passes, and then ever more seldom.
            let is_major = |pass: u16| pass.is_power_of_two() || (small && pass < EAGER_PASSES);
            // Only an error in the paths brings an impact back, so a large impact's velocities make do with passes.
            let stubborn =
                pass > STUBBORN_PASSES && if phase == Phase::Final { size <= f32::from(SMALL_GROUP) } else { small };
            let hurried = pass >= LEAST_JOINTED_PASSES && !self.affords(phase);
            let with_contacts = (self.heavy || stubborn) && is_major(pass.max(2) - 1);
            let spent =
                hurried || (pass >= max_passes && (last < rough || pass >= most) && !self.is_loaded(phase, pass));
            let reviews = pass == 1 || (small && is_major(pass));
            // Where passes over the contacts will disturb the joints anyway, released rows can wait for the next one.
            let rounds = if spent || with_contacts || self.lanes.is_empty() { MAX_RELEASES } else { 0 };
            if self.solve_active_rows(phase, with_contacts, rounds) {
                run = 0.0;
            }
            // Friction in a wedge that a kinematic body drives can multiply the impulses in every pass, until they overflow.
            if last != f32::MAX && last > limit {
                return;
            }
            if revisions < MAX_REVISIONS
                && (reviews || spent)
                && (revisions == 0 || self.affords(phase))
                && self.revise_paths(revisions)
            {
                (revisions, run, last) = (revisions + 1, 0.0, f32::MAX);
                if spent || self.lanes.is_empty() {
                    continue;
                }
                self.solve_active_rows(phase, false, 0);
            }
            if spent {
                return;
            }
            let settled = !self.system.changed;
            let change = self.relax(phase, run / (run + damping), is_major(pass));
            if change <= self.eased_tolerance() && settled {
                if reviews || revisions >= MAX_REVISIONS || !self.revise_paths(revisions) {
                    // A change that does not show where it was made may still show at the end of a long lever. And a
                    // group that flies fast as a whole has a tolerance that would leave its joints far open.
                    if change * self.leverage > self.eased_tolerance() || change > rough {
                        self.solve_active_rows(phase, false, MAX_RELEASES);
                    }
                    return;
                }
                revisions += 1;
            }
            // Momentum starts afresh, and more gently, if it has overshot.
            (run, damping) =
                if change > last && run > 0.5 * size + 2.0 { (0.0, 2.0 * damping) } else { (run + 1.0, damping) };
            last = change;
        }
    }

    /// Whether a crowd bears a load that so many `passes` cannot carry. The rule is the one for loose bodies.
    fn is_loaded(&mut self, phase: Phase, passes: u16) -> bool {
        let (passes, size) = (f32::from(passes), f32::from(self.problem.group.size));
        if !self.crowded || phase == Phase::Correction || passes * size >= 0.5 * LOADED_VISITS {
            return false;
        }
        let dynamics = self.space.bodies.dynamics();
        let load = row::greatest_load(self.lanes, dynamics.velocities, dynamics.masses, self.contacts);
        // The final velocities start from the paths' impulses, which are half of theirs.
        passes * passes * self.problem.drive
            < LOADED_PASSES_SQUARED * load * if phase == Phase::Path { 1.0 } else { 0.5 }
    }

    /// The tolerance, which grows while conjugate gradients struggle with contacts that keep sticking and slipping.
    fn eased_tolerance(&self) -> f32 {
        let steps = if self.lanes.is_empty() { 0 } else { self.conjugate_steps };
        self.tolerance + self.problem.speed * (EASING * steps as f32)
    }

    /// One pass over the contacts and the rows that are not active. Returns the greatest change of speed.
    fn relax(&mut self, phase: Phase, momentum: f32, activate: bool) -> f32 {
        let momentum = if phase == Phase::Correction { 0.0 } else { momentum };
        if self.lanes.is_empty() && self.system.governed.is_empty() {
            return 0.0;
        } else if phase != Phase::Correction {
            let dynamics = self.space.bodies.dynamics();
            for body in self.islands.members(self.problem.group) {
                dynamics.velocities[body].apply_momentum(&mut dynamics.path_velocities[body], momentum);
            }
            self.system.apply_momentum(momentum);
        }
        let mut change = 0.0;
        if !self.lanes.is_empty() {
            change = self.with_contacts(|solver| {
                let (dynamics, momentum) =
                    (solver.space.bodies.dynamics(), (phase != Phase::Correction).then_some(momentum));
                row::pass(solver.lanes, dynamics.velocities, dynamics.masses, solver.contacts, momentum)
            });
        }
        self.system.visits = self.system.visits.wrapping_add(self.problem.group.size.into());
        max(change, self.system.relax(activate, self.space.bodies.dynamics().velocities))
    }

    /// Makes the active rows hold, `with_contacts` that bear a load, and releases those that cannot. The rest are then
    /// solved again, for up to so many `rounds`. Says whether momentum must start afresh.
    ///
    /// Closed loops always get every round. Rows that fight each other there have enormous impulses, and to release one
    /// leaves the bodies flying until the others are solved again.
    pub(super) fn solve_active_rows(&mut self, phase: Phase, with_contacts: bool, rounds: u8) -> bool {
        let mut afresh = false;
        for round in 0..=MAX_RELEASES {
            self.system.solve_tree(self.space.bodies.dynamics().velocities, round > 0);
            if with_contacts || self.system.loop_len > 0 {
                afresh |= self.conjugate_gradients(with_contacts, phase);
            }
            let released = self.system.release(round + 1 == MAX_RELEASES, self.space.bodies.dynamics().velocities);
            if !released || (round >= rounds && self.system.loop_len == 0) {
                break;
            }
        }
        afresh
    }

    /// Solves the rows that close loops, `with_contacts` that bear a load, given that the forest holds. Says whether it
    /// took a step.
    ///
    /// The bodies have no paths yet, so that column is free to hold their response to the direction of search.
    fn conjugate_gradients(&mut self, with_contacts: bool, phase: Phase) -> bool {
        let rubs = phase != Phase::Correction;
        let (group, mut last_norm) = (self.problem.group, 0.0);
        let links = self.work.len() as u32;
        let cost = SWEEP_VISITS * links
            + if with_contacts { CONJUGATE_CONTACT_VISITS * u32::from(group.size).saturating_sub(links) } else { 0 };
        let least = if self.system.loop_len > 0 { MIN_LOOP_STEPS } else { MIN_CONJUGATE_STEPS };
        let affordable = CONJUGATE_VISITS.checked_div(cost).unwrap_or(0).max(least);
        // The loops are always given a few steps, since nothing else closes them.
        let affordable = affordable.saturating_sub(self.conjugate_steps).max(if self.system.loop_len > 0 {
            MIN_CONJUGATE_STEPS
        } else {
            0
        }) as usize;
        let loops = if self.system.loop_len > 0 { LOOP_ERROR * (self.problem.drive - self.problem.speed) } else { 0.0 };
        let tolerance = |solver: &Self| CONJUGATE_TOLERANCE * solver.eased_tolerance() + loops;
        let mut residual = self.system.loop_residual(self.space.bodies.velocities());
        self.steady &= residual.worst <= STEADY_ERROR * tolerance(self);
        for round in 0..affordable {
            let unknowns = 3 * self.system.loop_len
                + if with_contacts { self.add_contact_residual(&mut residual, rubs) } else { 0 };
            let diverged = residual.worst > DIVERGED_SPEED * self.space.config.tolerances.max_speed;
            if residual.worst <= tolerance(self)
                || round >= 2 * unknowns + 2
                || diverged
                || ((with_contacts || round >= MIN_CONJUGATE_STEPS as usize) && !self.affords(phase))
            {
                return round > 0;
            }
            (self.conjugate_steps, self.system.visits) =
                (self.conjugate_steps + 1, self.system.visits.wrapping_add(cost));
            let kept = residual.norm * invert(core::mem::replace(&mut last_norm, residual.norm));
            for body in self.islands.members(group).take_while(|_| round == 0) {
                *self.space.bodies.path_velocity_mut(body) = Twist::ZERO;
            }
            let contacts =
                if with_contacts { self.turn_contact_direction(kept, rubs) } else { ContactDirection::default() };
            let response = self.space.bodies.dynamics().path_velocities;
            let slope = contacts.slope + self.system.turn_loop_direction(kept, response);
            let curvature = self.system.respond(response) + if with_contacts { self.contact_curvature() } else { 0.0 };
            // Contacts that cannot all hold have a direction in which nothing moves, and the step would have no end.
            let give = CONTACT_COMPLIANCE * self.system.compliance.get(0) * contacts.length_squared;
            let mut step = slope * invert(max(curvature, give));
            if step * contacts.urgency >= 1.0 || curvature < give {
                (step, last_norm) = (min(step, 1.0 / max(contacts.urgency, f32::MIN_POSITIVE)), 0.0);
            }
            residual = self.system.step_along(step);
            if with_contacts {
                self.step_contacts(step);
            }
            let dynamics = self.space.bodies.dynamics();
            for body in self.islands.members(group) {
                let (velocity, response) = (
                    &mut dynamics.velocities[body],
                    Vec3::from(core::mem::replace(&mut dynamics.path_velocities[body], Twist::ZERO)),
                );
                *velocity = (Vec3::from(*velocity) + response * step).into();
            }
            if curvature < give {
                break;
            }
        }
        affordable > 0
    }
}
