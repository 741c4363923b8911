//! Solves one group's contacts for the rest of the step. A group with joints goes to [`super::joints`].

use super::colors::Coloring;
use super::iterate::{Disturbance, Effort};
use super::row::Row;
use super::{Group, Solver, bounce, row};
use crate::bodies::{Bodies, PathFlags};
use crate::ccd::speculative::allowed_approach;
use crate::contacts::{ContactFlags, ContactRules, Contacts, Link};
use crate::events::Observer;
use crate::math::lanes::{Twist, WIDTH};
use crate::report::Report;
use crate::space::Space;
use crate::storage::NONE;
use crate::tuning::{BOUNCY_FALL_SLOPS, LOADED_GAP, MAX_SPIN, NO_TARGET};

/// What the solver is asked to solve.
pub(crate) struct Problem {
    pub group: Group,
    /// The time in the step that the bodies stand at.
    pub time: f32,
    /// The speed of the fastest corner, which sets the tolerance.
    pub speed: f32,
    /// The same, once the step's gravity and forces have acted.
    pub drive: f32,
    /// Whether it is the step's first solve, and not an impact's.
    pub first: bool,
}

impl<'a> Solver<'a> {
    /// Solves the velocities, and gives the bodies their paths. Returns the number of passes.
    #[inline(never)]
    pub fn solve<R: ContactRules>(
        &mut self,
        space: &mut Space<'a>,
        contacts: &mut Contacts<'a>,
        observer: &mut Observer,
        problem: &Problem,
    ) -> u16 {
        if let Some(code) = self.joint_code().filter(|_| problem.group.joints != NONE) {
            return (code.solve)(self, space, contacts, observer, problem);
        }
        let (group, span) = (problem.group, space.config.dt - problem.time);
        let coloring = Coloring::of(group, &mut self.islands, &space.bodies, contacts);
        let owed = coloring.bouncy && bounce::bounce_all::<R>(space, contacts, &coloring, problem, observer);
        let report = &mut *observer.report;
        let corrects = owed || (coloring.deep && R::corrects_overlap(&space.config));
        let (mut rows, mut effort) = (0, Effort::default());
        // Most impacts are one contact that has bounced, and so has nothing left to solve.
        if corrects || group.size > 1 || !is_parting(&space.bodies, contacts, group.contacts) {
            let least_slop = space.config.settings.gravity.manhattan() * span * span * (0.5 / BOUNCY_FALL_SLOPS);
            rows = fill_rows(&mut self.rows, &mut space.bodies, least_slop, contacts, &coloring, span, problem.first);
            let (speed, drive, cold) = (problem.speed, problem.drive, coloring.new > group.size >> 1);
            effort = self.iterate(space, contacts, group, rows, &Disturbance { speed, drive, cold }, report);
            store_impulses(row::first(&mut self.rows, rows), space, contacts, report);
        }
        self.propose_paths(space, group, span, report);
        if corrects {
            self.correct::<R>(space, contacts, problem, rows, effort.heavy, report);
        }
        effort.passes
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

/// Lays the contacts out in rows, and applies the impulses that they came with. Returns how many rows there are.
/// A bouncy pair may follow the parabola if its slop is at least `least_slop`.
#[cfg_attr(not(target_os = "none"), inline(never))]
pub(super) fn fill_rows(
    rows: &mut [Row],
    bodies: &mut Bodies,
    least_slop: f32,
    contacts: &Contacts,
    coloring: &Coloring,
    span: f32,
    first: bool,
) -> usize {
    let (speed_per_gap, mut count) = (allowed_approach(1.0, span), 0);
    for (color, &head) in coloring.heads.iter().enumerate() {
        let (mut contact, width) = (head, if Coloring::is_independent(color) { WIDTH } else { 1 });
        while contact != NONE {
            let Some(row) = rows.get_mut(count) else { return count };
            count += 1;
            let mut lane = 0;
            while lane < width && contact != NONE {
                row.fill(lane, contact, contacts, bodies, target_speeds(contacts, contact, speed_per_gap));
                let &Link { a, b, next, .. } = contacts.link(contact);
                // Neighbours must agree on how far they fall, so only a body with none follows the parabola.
                // A bouncy pair would lose energy off it, and may disagree if it is large enough not to mind.
                let agree = contacts.material(contact).restitution == 0.0 || contacts.gaps(contact).slop < least_slop;
                if first && bodies.flags(a).is_dynamic() && agree {
                    bodies.support(a, b);
                }
                (lane, contact) = (lane + 1, next);
            }
            for lane in lane..WIDTH {
                row.empty(lane);
            }
            row.set_independent(width > 1 && contact != NONE);
        }
    }
    let dynamics = bodies.dynamics();
    for row in row::first(rows, count) {
        row.warm_start(dynamics.velocities, dynamics.masses, contacts);
    }
    count
}

#[cfg_attr(not(target_os = "none"), inline(never))]
pub(super) fn store_impulses(rows: &[Row], space: &mut Space, contacts: &mut Contacts, report: &mut Report) {
    let touch = space.config.tolerances.touch;
    for row in rows {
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
    if contacts.link(contact).flags.is_owed() {
        return [NO_TARGET; 2];
    }
    let (gaps, loads) = (contacts.gaps(contact), &contacts.impulses(contact).solved);
    let ignored = LOADED_GAP * gaps.slop;
    let target =
        |gap: f32, load: f32| if gap > if load > 0.0 { ignored } else { 0.0 } { -(gap * speed_per_gap) } else { 0.0 };
    [target(gaps.gap[0], loads[0]), target(gaps.gap[1], loads[1])]
}
