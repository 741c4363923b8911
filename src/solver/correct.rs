//! Position correction: a second solve that changes the paths and leaves the velocities alone.

use super::iterate::Disturbance;
use super::{Problem, Solver, row};
use crate::contacts::{ContactRules, Contacts};
use crate::math::lanes::{WIDTH, set};
use crate::math::{invert, max};
use crate::report::Report;
use crate::space::Space;
use crate::tuning::{CORRECTION_ERROR, CORRECTION_MAX_SPEED, CORRECTION_PASSES, HEAPED_PASSES, HEAPED_PUSH, MAX_SPIN};

impl Solver<'_> {
    /// Changes a group's paths to undo overlap, and to stop short of the bounces that are owed.
    ///
    /// A few frictionless passes do it, unless the group bears a `heavy` load.
    pub(super) fn correct<R: ContactRules>(
        &mut self,
        space: &mut Space,
        contacts: &Contacts,
        problem: &Problem,
        rows: usize,
        heavy: bool,
        report: &mut Report,
    ) {
        let (config, group) = (&*space.config, problem.group);
        let (per_step, per_span) = (invert(config.dt), invert(config.dt - problem.time));
        let (pushes, mut fastest) = (R::corrects_overlap(config), 0.0);
        for row in row::first(&mut self.rows, rows) {
            row.restart();
            for lane in 0..WIDTH {
                let (contact, gaps) = (row.contact(lane), contacts.gaps(row.contact(lane)));
                let allowed = if contacts.link(contact).flags.is_owed() { 0.0 } else { gaps.slop };
                for (target, gap) in row.target.iter_mut().zip(gaps.gap) {
                    let push = if pushes { R::push_out(config, -gap, gaps.slop) * per_step } else { 0.0 };
                    fastest = max(fastest, push);
                    set(target, lane, push - max(gap + allowed, 0.0) * per_span);
                }
                report.depenetrated += u32::from(pushes && gaps.least() < -gaps.slop);
            }
        }
        let unseen = config.tolerances.touch * per_step;
        let max_speed = CORRECTION_MAX_SPEED * config.tolerances.max_speed;
        if heavy {
            // A few passes would not lift the load, but only push the light bodies into each other or out sideways.
            self.islands.members(group).for_each(|body| space.bodies.set_velocity_aside(body));
            let disturbance = Disturbance { speed: fastest, drive: fastest + unseen, cold: true };
            self.iterate(space, contacts, group, rows, &disturbance, report);
        } else {
            let tolerance = CORRECTION_ERROR * fastest + unseen;
            let (least, visits) = CORRECTION_PASSES;
            let least = if fastest > HEAPED_PUSH * config.tolerances.reach * per_step { HEAPED_PASSES } else { least };
            let most = least.max(visits.checked_div(group.size).unwrap_or(0));
            for _ in 0..most {
                let (rows, dynamics) = (row::first(&mut self.rows, rows), space.bodies.dynamics());
                report.solver_visits = report.solver_visits.wrapping_add(group.size.into());
                if row::pass(rows, dynamics.path_velocities, dynamics.masses, contacts, None) <= tolerance {
                    break;
                }
            }
        }
        for body in self.islands.members(group) {
            if heavy {
                space.bodies.take_velocity_back(body);
            }
            let dynamics = space.bodies.dynamics();
            let path = &mut dynamics.path_velocities[body];
            let sane = path.linear().manhattan() <= max_speed && path.angular().abs() <= MAX_SPIN;
            *path = if sane { *path } else { dynamics.velocities[body] }.canonical();
        }
    }
}
