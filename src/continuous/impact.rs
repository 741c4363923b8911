//! Takes the impacts in order of time, and solves each together with what its bodies touch.

use super::back_off::back_off;
use super::finish::commit;
use super::joints::JointCode;
use super::ordinary::Motion;
use super::queue::Due;
use super::sweep::is_buried;
use super::{Continuous, Rules, hold};
use crate::bodies::{BodyFlags, Path, PathFlags};
use crate::broad_phase::{Key, Trees};
use crate::contacts::{Contact, ContactRules, Contacts, Link};
use crate::error::Capacity;
use crate::events::{Observer, Watched};
use crate::math::{max, min};
use crate::narrow_phase::{Meeting, meet};
use crate::solver::{Group, Problem, Solver};
use crate::space::{Search, Space};
use crate::storage::{Column, NONE, indices, linked, zeroed};
use crate::tuning::{
    BACK_OFF_DEPTH_LEFT, CROWD_CONTACTS, CROWD_WORK, GENTLE_IMPACT, IMPACT_BODIES, IMPACT_CONTACTS, MANIFOLD_WORK,
    MEMBER_WORK, MIN_SINK, PASSES_PER_IMPACT, SLOP_SHARE,
};

/// The bodies that touch at an impact, with their contacts and joints, while they are being gathered.
pub(super) struct ImpactIsland<'t, 'a, 's, 'o> {
    pub group: Group,
    pub time: f32,
    pub members: &'t mut Column<'a, u16>,
    pub count: u16,
    /// How many members there may be. An assembly that is begun is taken whole, even so.
    max_members: u16,
    keys: &'t mut Column<'a, Key>,
    contact_count: u16,
    /// The body that was struck, until it has a closing contact. A row is kept for it, or the impact would recur for ever.
    struck: u16,
    /// Whether some contact has sunk far enough to be backed off, or further.
    deep: bool,
    /// How many contacts there may be. Each joint brings room for one more.
    pub max_contacts: u16,
    pub solver: &'t mut Solver<'a>,
    pub observer: &'t mut Observer<'s, 'o>,
    joint_code: Option<&'static JointCode>,
}

impl<'a> Continuous<'a> {
    pub fn solve_impacts(&mut self, space: &mut Space<'a>, solver: &mut Solver<'a>, observer: &mut Observer) {
        let mut now = 0.0;
        while let Some((body, due)) = self.queue.first().filter(|_| !observer.report.is_stopped()) {
            now = due.time;
            self.members[1] = body;
            let before = observer.report.other_work.wrapping_add(observer.report.solver_visits);
            let (count, crowded) = if self.queue.stands(&due) {
                self.solve_impact(space, solver, observer, body, due)
            } else {
                (1, false)
            };
            for member in indices(count).map(|place| self.members[place]) {
                if space.bodies.path(member).flags.has(PathFlags::SUNK) && Rules::interrupts(&space.config) {
                    space.bodies.set_path_flags(member, PathFlags::SUNK, false);
                    back_off(space, member, due.time, &mut observer.report.counters);
                }
            }
            // The body that was due is the first member, so this takes its impact off the queue.
            for place in indices(count) {
                self.plan(space, solver, observer, self.members[place], due.time);
            }
            if crowded {
                let report = &mut *observer.report;
                let work = report.other_work.wrapping_add(report.solver_visits).wrapping_sub(before);
                report.crowd_work = report.crowd_work.saturating_add(work);
            }
        }
        if let Some(end_step) = linked::BUDGET.keep(self.shared.stop_code) {
            end_step(self, space, solver, observer, now);
        }
    }

    /// Solves an impact between two bodies, or with no other, the end of one body's sub-step. Returns how many members
    /// it had, and whether they are a crowd that a kinematic body crushes or drives deep into itself.
    #[inline(never)]
    fn solve_impact(
        &mut self,
        space: &mut Space<'a>,
        solver: &mut Solver<'a>,
        observer: &mut Observer,
        body: u16,
        Due { time, other, .. }: Due,
    ) -> (u16, bool) {
        let mut island = ImpactIsland {
            group: Group::default(),
            time,
            members: &mut self.members,
            count: 0,
            max_members: u16::MAX,
            keys: &mut self.keys,
            contact_count: 0,
            struck: other,
            deep: false,
            max_contacts: IMPACT_CONTACTS as u16,
            solver,
            observer,
            joint_code: self.shared.joint_code,
        };
        island.add_body(space, body);
        let first_end = island.count;
        island.add_body(space, other);
        let ends = [first_end, island.count];
        // A party counts as one member, whatever is jointed to it.
        island.max_members = island.count + IMPACT_BODIES as u16 - 1 - u16::from(ends[1] > ends[0]);
        let (bodies, config) = (&space.bodies, &space.config);
        let mut speed = bodies.velocity(other).linear().manhattan();
        let motion = Motion::of(space, bodies.velocities(), other, body);
        // A gentle blow in a tumbling pile can wait for the next step's contacts, if there is room for them.
        let whole = (*bodies.flags(body) | *bodies.flags(other)).has(BodyFlags::BULLET | BodyFlags::DRIVEN)
            || motion.total > GENTLE_IMPACT * config.settings.unit
            || motion.is_tidy()
            || !island.observer.report.overflow.is_empty();
        let swept = bodies.flags(body).is_swept() || bodies.flags(other).is_swept();
        let mut place = 1;
        while place <= island.count {
            let member = island.members[place];
            // An assembly is solved afresh, and must feel the loads that lie on it.
            let spreads = whole || (place <= ends[1] && swept) || space.bodies.flags(member).is_jointed();
            island.add_neighbours(space, &mut self.contacts, member, place, spreads);
            speed = max(speed, space.bodies.corner_speed(member));
            place += 1;
        }
        let ImpactIsland { group, solver, observer, keys, contact_count, count, deep, members, struck, .. } =
            &mut island;
        let problem = Problem { group: *group, time, speed, drive: speed, first: false };
        let passes = solver.solve::<Rules>(space, &mut self.contacts, observer, &problem);
        for contact in indices(*contact_count) {
            if self.contacts.link(contact).flags.is_watched() {
                observer.solved(space, &self.contacts, Watched { key: keys[contact], contact, time });
            }
        }
        self.shared.most_contacts = self.shared.most_contacts.max(*contact_count + u16::from(*struck != NONE));

        let report = &mut *observer.report;
        report.add_work(MEMBER_WORK * u32::from(*count));
        space.config.budget.check(report, 0);
        let counter = if other == NONE { &mut report.substeps } else { &mut report.impacts };
        *counter = counter.wrapping_add(1);
        let crowded = !group.has_joints()
            && if report.crushed {
                *count > 1 || report.is_out_of_work()
            } else {
                report.pushed && *deep && *contact_count >= CROWD_CONTACTS
            };
        let given_up =
            crowded && (report.is_out_of_work() || report.crowd_work > CROWD_WORK[0] + CROWD_WORK[1] * report.awake);
        if other != NONE || report.is_out_of_work() {
            hold::charge(
                space,
                &mut self.queue.tallies,
                [body, other],
                1 + passes / PASSES_PER_IMPACT,
                given_up,
                report,
            );
            if given_up {
                let lead = if space.bodies.path(other).hold > space.bodies.path(body).hold { other } else { body };
                let Path { hold, carrier, .. } = *space.bodies.path(lead);
                for member in indices(*count).map(|place| members[place]) {
                    if space.bodies.path(member).hold < hold {
                        hold::hold(&mut space.bodies, member, hold, carrier, report);
                    }
                }
            }
        }
        if let Some(code) = linked::JOINTS.keep(island.joint_code) {
            (code.hold)(&mut island, space, &mut self.queue, [body, other], ends);
        }
        for member in indices(island.count).map(|place| island.members[place]) {
            space.bodies.set_path_flags(member, PathFlags::IN_IMPACT, false);
            let tally = &mut self.queue.tallies[member];
            tally.stamp = tally.stamp.wrapping_add(1);
            hold::stop_if_held(space, member, time);
        }
        (island.count, crowded)
    }
}

impl ImpactIsland<'_, '_, '_, '_> {
    /// Adds a dynamic body with its assembly, if there is room for it. Says whether it can take part.
    fn add_body(&mut self, space: &mut Space, body: u16) -> bool {
        if !space.bodies.flags(body).is_dynamic() || space.bodies.path(body).flags.has(PathFlags::IN_IMPACT) {
            return true;
        }
        if self.count >= self.max_members {
            return false;
        }
        self.enrol(space, body);
        if let Some(code) = linked::JOINTS.keep(self.joint_code) {
            (code.gather)(self, space);
        }
        true
    }

    /// Makes a body a member, and brings it to the time of the impact.
    pub fn enrol(&mut self, space: &mut Space, body: u16) {
        self.count += 1;
        self.members[self.count] = body;
        space.wake(body);
        commit(space, self.observer, body, self.time);
        space.bodies.set_path_flags(body, PathFlags::IN_IMPACT, true);
        self.solver.islands.add_member(&mut self.group, body);
    }

    /// Adds whatever the member at a place touches. Unless the impact `spreads`, that leaves out ordinary bodies.
    fn add_neighbours(&mut self, space: &mut Space, contacts: &mut Contacts, body: u16, place: u16, spreads: bool) {
        space.each_attached(body, |space, shape| {
            if space.broad.is_sensor(shape) {
                return;
            }
            let mut search = Search::around(space, shape, Trees::SOLID);
            // Adding a body wakes and moves it, but leaves the trees as they are.
            while let Some(part) = search.next(space).filter(|_| self.contact_count < self.max_contacts) {
                let other = space.shapes.body(part.shape);
                let wanted = spreads
                    || space.broad.tree(part.shape) != Trees::ORDINARY
                    || space.shapes.material(part.shape).restitution > 0.0
                    || space.bodies.path(other).flags.has(PathFlags::IN_IMPACT);
                if wanted
                    && let Some(key) = space.key(shape, part)
                    && !(1..place).any(|done| self.members[done] == other)
                {
                    self.add_contact(space, contacts, key, other);
                }
            }
        });
    }

    /// Adds a pair's contact if it touches, and with it the pair's `other` body.
    fn add_contact(&mut self, space: &mut Space, contacts: &mut Contacts, key: Key, other: u16) {
        self.observer.report.add_work(MANIFOLD_WORK);
        let (mut contact, reach): (Contact, _) = (zeroed(), 0.5 * space.config.tolerances.reach);
        let Some(Meeting { touching: true, gap, skin }) = meet(space, key, self.time, reach, true, &mut contact) else {
            return;
        };
        let Link { a, b, flags, .. } = contact.link;
        // An assembly's paths bend, and may close any gap that is near.
        let apart = contact.gaps.least() > SLOP_SHARE * skin
            && (!self.group.has_joints() || contact.material.restitution > 0.0);
        if apart || space.bodies.gives_way(a, b) {
            return;
        }
        let [p, q] = contact.jacobian.opening(space.bodies.path_velocity(a), space.bodies.path_velocity(b));
        let sinks = max(gap, 0.0) + min(p, q) * (space.config.dt - self.time) < -MIN_SINK * skin;
        let struck = if other == self.struck && sinks { NONE } else { self.struck };
        if usize::from(self.contact_count) + usize::from(struck != NONE) >= self.solver.capacity() {
            self.observer.report.overflow.insert(Capacity::Contacts);
            return;
        }
        if !self.add_body(space, other) {
            return;
        }
        let slot = self.contact_count + 1;
        contacts.set(slot, &contact);
        let watched = Watched { key, contact: slot, time: self.time };
        if flags.is_watched() && !self.observer.meet(space, contacts, watched) {
            return;
        }
        (self.keys[slot], self.contact_count, self.struck) = (key, slot, struck);
        contacts.push_front(slot, &mut self.group.contacts);
        self.group.size = self.group.size.saturating_add(1);
        if flags.is_one_way() {
            space.bodies.land(b);
        }
        let depth_left = space.depth_left(key, gap, skin);
        let deep = depth_left < BACK_OFF_DEPTH_LEFT * skin;
        self.deep |= deep;
        self.observer.report.pushed |= space.bodies.flags(a).has(BodyFlags::KINEMATIC);
        if deep && !is_buried(depth_left, skin) {
            space.bodies.set_path_flags(a, PathFlags::SUNK, space.bodies.flags(a).is_dynamic());
            space.bodies.set_path_flags(b, PathFlags::SUNK, true);
        }
    }
}
