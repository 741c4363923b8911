//! Solves one group's contacts and joints for the rest of the step.
//!
//! It is projected Gauss-Seidel with Nesterov's momentum, under which `n` passes stiffen a stack as about `n^2 / 6`
//! plain ones would. It stops as soon as a pass changes nothing that would show.

use super::colors::Coloring;
use super::{Group, Solver, bounce, row};
use crate::bodies::{Bodies, PathFlags};
use crate::ccd::speculative::allowed_approach;
use crate::contacts::{ContactFlags, ContactRules, Contacts, Link};
use crate::events::Observer;
use crate::math::lanes::{Twist, WIDTH};
use crate::math::max;
use crate::report::Report;
use crate::space::Space;
use crate::storage::NONE;
use crate::tuning::{
    ABSOLUTE_ERROR, ABSOLUTE_ERROR_CONTACTS, LOADED_GAP, MAX_PASSES, MAX_SPIN, MOMENTUM_DAMPING, MOVING_SPEED,
    NO_TARGET, PASSES_MOVING, PASSES_RESTING, RELATIVE_ERROR, SOLVER_VISITS,
};

/// What the solver is asked to solve.
pub(crate) struct Problem {
    pub group: Group,
    /// The time in the step that the bodies stand at.
    pub time: f32,
    /// The speed of the fastest corner, which sets the tolerance.
    pub speed: f32,
    /// Whether it is the step's first solve, and not an impact's.
    pub first: bool,
}

impl Solver<'_> {
    /// Solves the velocities, and gives the bodies their paths. Returns the number of passes.
    #[inline(never)]
    pub fn solve<R: ContactRules>(
        &mut self,
        space: &mut Space,
        contacts: &mut Contacts,
        observer: &mut Observer,
        problem: &Problem,
    ) -> u16 {
        let (group, span, report) = (problem.group, space.config.dt - problem.time, &mut *observer.report);
        let coloring = Coloring::of(group, &mut self.islands, &space.bodies, contacts);
        let owed = coloring.bouncy && bounce::bounce_all::<R>(space, contacts, &coloring, problem, report);
        let joints = self.joints_of(group);
        let corrects = owed || joints.is_some() || (coloring.deep && R::corrects_overlap(&space.config));
        let (mut rows, mut passes) = (0, 0);
        // Most impacts are one contact that has bounced, and so has nothing left to solve.
        if corrects || group.size > 1 || !is_parting(&space.bodies, contacts, group.contacts) {
            if let Some(code) = joints {
                (code.start)(self, space, problem);
            }
            rows = self.fill_rows(&mut space.bodies, contacts, &coloring, span, problem.first);
            passes = self.iterate(space, contacts, problem, rows, coloring.new > group.size >> 1);
            report.solver_visits = report.solver_visits.wrapping_add(u32::from(passes) * u32::from(group.size));
            if let Some(code) = joints {
                (code.store)(self, space, problem, R::interrupts(&space.config));
            }
            self.store_impulses(space, contacts, rows, report);
        }
        self.propose_paths(space, group, span, report);
        if corrects {
            self.correct::<R>(space, contacts, problem, rows, report);
        }
        if let Some(code) = joints {
            (code.settle)(self, space, contacts, problem, rows, observer.has_hook());
        }
        passes
    }

    /// Lays the contacts out in rows, and applies the impulses that they came with. Returns how many rows there are.
    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn fill_rows(
        &mut self,
        bodies: &mut Bodies,
        contacts: &Contacts,
        coloring: &Coloring,
        span: f32,
        first: bool,
    ) -> usize {
        let (speed_per_gap, mut count) = (allowed_approach(1.0, span), 0);
        for (color, &head) in coloring.heads.iter().enumerate() {
            let (mut contact, width) = (head, if Coloring::is_independent(color) { WIDTH } else { 1 });
            while contact != NONE {
                let Some(row) = self.rows.get_mut(count) else { return count };
                count += 1;
                let mut lane = 0;
                while lane < width && contact != NONE {
                    row.fill(lane, contact, contacts, bodies, target_speeds(contacts, contact, speed_per_gap));
                    let &Link { a, b, next, .. } = contacts.link(contact);
                    // Neighbours must agree on how far they fall, so only a body with none follows the parabola.
                    // Those that will bounce apart need not agree, and would lose energy off the parabola.
                    if first && bodies.flags(a).is_dynamic() && contacts.material(contact).restitution == 0.0 {
                        bodies.support(a, b);
                    }
                    (lane, contact) = (lane + 1, next);
                }
                for lane in lane..WIDTH {
                    row.empty(lane);
                }
            }
        }
        let dynamics = bodies.dynamics();
        for row in self.rows.iter_mut().take(count) {
            row.warm_start(dynamics.velocities, dynamics.masses, contacts);
        }
        count
    }

    /// Makes passes until they converge. A `cold` group has few impulses from an earlier step to start from.
    fn iterate(&mut self, space: &mut Space, contacts: &Contacts, problem: &Problem, rows: usize, cold: bool) -> u16 {
        let (group, size, unit) = (problem.group, f32::from(problem.group.size), space.config.settings.unit);
        let least = if problem.speed < MOVING_SPEED * unit {
            PASSES_RESTING
        } else if cold {
            2 * PASSES_MOVING
        } else {
            PASSES_MOVING
        };
        let most = ((if cold { SOLVER_VISITS } else { 0.5 * SOLVER_VISITS } / size) as u16).max(least).min(MAX_PASSES);
        let tolerance = ABSOLUTE_ERROR * unit * (size + ABSOLUTE_ERROR_CONTACTS) + RELATIVE_ERROR * problem.speed;
        let joints = self.joints_of(group);
        let (mut passes, mut run, mut damping, mut last) = (0, 0.0, MOMENTUM_DAMPING, f32::MAX);
        loop {
            let momentum = run / (run + damping);
            // The bodies have no paths yet, so that column is free to hold their velocities of one pass earlier.
            let dynamics = space.bodies.dynamics();
            for body in self.islands.members(group) {
                dynamics.velocities[body].apply_momentum(&mut dynamics.path_velocities[body], momentum);
            }
            let change = joints.map_or(0.0, |code| (code.pass)(self, space, group.joints, momentum));
            let (rows, dynamics) = (self.rows.get_mut(..rows).unwrap_or(&mut []), space.bodies.dynamics());
            let change = max(change, row::pass(rows, dynamics.velocities, dynamics.masses, contacts, Some(momentum)));
            passes += 1;
            if change <= tolerance || passes >= most {
                return passes;
            }
            // If the error still grows once it has had time to cross the group, the momentum has overshot. It starts
            // afresh, and more gently, or friction could keep it going round in circles.
            (run, damping) =
                if change > last && run > 0.5 * size + 2.0 { (0.0, 2.0 * damping) } else { (run + 1.0, damping) };
            last = change;
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn store_impulses(&self, space: &mut Space, contacts: &mut Contacts, rows: usize, report: &mut Report) {
        let touch = space.config.tolerances.touch;
        for row in self.rows.iter().take(rows) {
            for (lane, contact) in row.contacts() {
                contacts.impulses_mut(contact).solved = row.impulses(lane);
                contacts.set_flags(contact, ContactFlags::NEW, false);
                if contacts.impulses(contact).load() > 0.0 {
                    let &Link { a, b, .. } = contacts.link(contact);
                    space.bodies.support(a, b);
                    report.speculated += u32::from(contacts.gaps(contact).least() > touch);
                }
            }
        }
    }

    /// Gives each body the path that its velocity takes it on for `span` seconds.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn propose_paths(&self, space: &mut Space, group: Group, span: f32, report: &mut Report) {
        let Space { bodies, config, .. } = space;
        let half_fall = config.settings.gravity * (0.5 * span);
        for body in self.islands.members(group) {
            bodies.limit_speed(body, config, MAX_SPIN, report);
            let velocity = bodies.velocity(body).canonical();
            *bodies.velocity_mut(body) = velocity;
            // A velocity holds all of the step's gravity. The chord of a parabola has half of it.
            *bodies.path_velocity_mut(body) = if bodies.path(body).flags.has(PathFlags::FALLING) {
                Twist::new(velocity.linear() - half_fall * bodies.gravity_scale(body), velocity.angular())
            } else {
                velocity
            };
        }
    }
}

/// Whether both points of a contact are opening, with no impulse to take back.
fn is_parting(bodies: &Bodies, contacts: &Contacts, contact: u16) -> bool {
    let &Link { a, b, .. } = contacts.link(contact);
    let [p, q] = contacts.jacobian(contact).opening(bodies.velocity(a), bodies.velocity(b));
    // Friction needs a load, and neither point's is ever negative.
    p >= 0.0 && q >= 0.0 && contacts.impulses(contact).load() == 0.0
}

/// The least speed at which each point of a contact may open. It is negative while there is a gap to close.
#[inline(always)]
fn target_speeds(contacts: &Contacts, contact: u16, speed_per_gap: f32) -> [f32; 2] {
    if contacts.has(contact, ContactFlags::OWED) {
        return [NO_TARGET; 2];
    }
    let (gaps, loads) = (contacts.gaps(contact), &contacts.impulses(contact).solved);
    let ignored = LOADED_GAP * gaps.slop;
    let target =
        |gap: f32, load: f32| if gap > if load > 0.0 { ignored } else { 0.0 } { -(gap * speed_per_gap) } else { 0.0 };
    [target(gaps.gap[0], loads[0]), target(gaps.gap[1], loads[1])]
}
