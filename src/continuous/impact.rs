//! Takes the impacts in order of time, and solves each together with what its bodies touch.

use super::back_off::back_off;
use super::island::ImpactIsland;
use super::queue::Due;
use super::{Continuous, Rules, crowd, hold};
use crate::bodies::PathFlags;
use crate::contacts::ContactRules;
use crate::events::{Observer, Watched};
use crate::solver::{Group, Problem, Solver};
use crate::space::Space;
use crate::storage::{NONE, indices, linked};
use crate::tuning::{IMPACT_CONTACTS, MEMBER_WORK, PASSES_PER_IMPACT};

/// What is left to do for an impact that has been solved.
struct Solved {
    /// How many members it had.
    count: u16,
    /// Its [weight](crowd::weight) as a crowd's.
    crowding: u32,
    /// As for [`ImpactIsland::strict`].
    strict: bool,
}

impl<'a> Continuous<'a> {
    pub fn solve_impacts(&mut self, space: &mut Space<'a>, solver: &mut Solver<'a>, observer: &mut Observer) {
        let mut now = 0.0;
        while let Some((body, due)) = self.queue.first().filter(|_| !observer.report.is_stopped()) {
            now = due.time;
            self.members[1] = body;
            let before = observer.report.other_work.wrapping_add(observer.report.solver_visits);
            let Solved { count, crowding, strict } = if self.queue.stands(&due) {
                self.solve_impact(space, solver, observer, body, due)
            } else {
                Solved { count: 1, crowding: 0, strict: false }
            };
            for member in indices(count).map(|place| self.members[place]) {
                if space.bodies.path(member).flags.has(PathFlags::SUNK) && Rules::interrupts(&space.config) {
                    space.bodies.set_path_flags(member, PathFlags::SUNK, false);
                    back_off(space, member, due.time, strict, &mut observer.report.counters);
                }
            }
            // The body that was due is the first member, so this takes its impact off the queue.
            for place in indices(count) {
                self.plan(space, solver, observer, self.members[place], due.time);
            }
            let report = &mut *observer.report;
            let work = report.other_work.wrapping_add(report.solver_visits).wrapping_sub(before);
            report.crowd_work = report.crowd_work.saturating_add(work.wrapping_mul(crowding));
        }
        if let Some(end_step) = linked::BUDGET.keep(self.shared.stop_code) {
            end_step(self, space, solver, observer, now);
        }
    }

    /// Solves an impact between two bodies, or with no other, the end of one body's sub-step.
    #[inline(never)]
    fn solve_impact(
        &mut self,
        space: &mut Space<'a>,
        solver: &mut Solver<'a>,
        observer: &mut Observer,
        body: u16,
        Due { time, other, .. }: Due,
    ) -> Solved {
        let mut island = ImpactIsland {
            group: Group::default(),
            time,
            members: &mut self.members,
            count: 0,
            max_members: u16::MAX,
            keys: &mut self.keys,
            contact_count: 0,
            struck: other,
            passed: false,
            deep: false,
            strict: false,
            max_contacts: IMPACT_CONTACTS as u16,
            solver,
            observer,
            joint_code: self.shared.joint_code,
        };
        let (parties, stuck) = ([body, other], space.bodies.path(body).time >= time);
        let (ends, speed) = island.gather(space, &mut self.contacts, parties);
        let problem = Problem { group: island.group, time, speed, drive: speed, first: false };
        let passes = island.solver.solve::<Rules>(space, &mut self.contacts, island.observer, &problem);
        for contact in indices(island.contact_count) {
            if self.contacts.link(contact).flags.is_watched() {
                island.observer.solved(space, &self.contacts, Watched { key: island.keys[contact], contact, time });
            }
        }
        self.shared.most_contacts =
            self.shared.most_contacts.max(island.contact_count + u16::from(island.struck != NONE));

        let report = &mut *island.observer.report;
        report.add_work(MEMBER_WORK * u32::from(island.count));
        space.config.budget.check(report, 0);
        let counter = if other == NONE { &mut report.substeps } else { &mut report.impacts };
        *counter = counter.wrapping_add(1);
        let crowding = crowd::weight(&island, stuck);
        let report = &mut *island.observer.report;
        let given_up = crowding > 0 && report.gives_up_on_crowds();
        // To pass into something stops nothing, so it is no reason to hold a body.
        let passed = linked::EVENTS.get() && island.passed && island.struck != NONE;
        if (other != NONE || report.is_out_of_work()) && !passed {
            hold::charge(space, &mut self.queue.tallies, parties, 1 + passes / PASSES_PER_IMPACT, given_up, report);
            if given_up {
                crowd::hold_all(&mut island, &mut space.bodies);
            }
        }
        if let Some(code) = linked::JOINTS.keep(island.joint_code) {
            (code.hold)(&mut island, space, &mut self.queue, parties, ends);
        }
        for member in indices(island.count).map(|place| island.members[place]) {
            let tally = &mut self.queue.tallies[member];
            tally.stamp = tally.stamp.wrapping_add(1);
            hold::stop_if_held(space, member, time);
        }
        Solved { count: island.count, crowding, strict: island.strict }
    }
}
