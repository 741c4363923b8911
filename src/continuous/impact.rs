//! Takes the impacts in order of time, and solves each together with what its bodies touch.

use heapless::Vec;

use super::back_off::back_off;
use super::finish::commit;
use super::queue::Due;
use super::{Continuous, Rules, hold};
use crate::bodies::{BodyFlags, PathFlags};
use crate::broad_phase::{Key, Trees};
use crate::contacts::{Contact, ContactFlags, ContactRules, Contacts, Link};
use crate::error::Capacity;
use crate::events::{Observer, Watched};
use crate::math::max;
use crate::narrow_phase::{Meeting, meet};
use crate::solver::{Group, Problem, Solver};
use crate::space::{Search, Space};
use crate::storage::{NONE, zeroed};
use crate::tuning::{
    BACK_OFF_DEPTH, BURIED, DEEPEST, GENTLE_IMPACT, IMPACT_BODIES, IMPACT_CONTACTS, PASSES_PER_IMPACT, SLOP_SHARE,
};

/// The bodies whose paths an impact changes.
struct Members {
    bodies: Vec<u16, IMPACT_BODIES, u8>,
    /// One bit for each body that has sunk so deep into something that it must be backed off.
    sunk: u16,
}

/// The bodies that touch at an impact, with their contacts and joints, while they are being gathered.
pub(super) struct ImpactIsland<'t, 'v, 's, 'o> {
    pub group: Group,
    time: f32,
    members: &'t mut Members,
    solver: &'t mut Solver<'v>,
    observer: &'t mut Observer<'s, 'o>,
    /// The pair of each contact, in the order of their slots.
    keys: Vec<Key, IMPACT_CONTACTS, u8>,
}

impl Continuous<'_> {
    pub fn solve_impacts(&mut self, space: &mut Space, solver: &mut Solver, observer: &mut Observer) {
        while let Some((body, due)) = self.queue.first() {
            let mut members = Members { bodies: Vec::new(), sunk: 0 };
            if self.queue.stands(&due) {
                self.solve_impact(space, solver, observer, body, due, &mut members);
            } else {
                let _ = members.bodies.push(body);
            }
            for (place, &member) in members.bodies.iter().enumerate() {
                if members.sunk >> (place % IMPACT_BODIES) & 1 == 1 && Rules::interrupts(&space.config) {
                    back_off(space, member, due.time, &mut observer.report.counters);
                }
            }
            // The body that was due is the first member, so this takes its impact off the queue.
            for &member in &members.bodies {
                self.plan(space, observer, member, due.time);
            }
        }
    }

    /// Solves an impact between two bodies, or with no other, the end of one body's sub-step.
    #[inline(never)]
    fn solve_impact(
        &mut self,
        space: &mut Space,
        solver: &mut Solver,
        observer: &mut Observer,
        body: u16,
        Due { time, other, .. }: Due,
        members: &mut Members,
    ) {
        let mut island = ImpactIsland { group: Group::default(), time, members, solver, observer, keys: Vec::new() };
        island.add_body(space, body);
        island.add_body(space, other);
        let (bodies, config) = (&space.bodies, &space.config);
        let mut speed = bodies.velocity(other).linear().manhattan();
        let violent = (*bodies.flags(body) | *bodies.flags(other)).has(BodyFlags::BULLET | BodyFlags::DRIVEN)
            || bodies.relative_speed(bodies.velocities(), other, body, 0.0) * config.dt
                > GENTLE_IMPACT * config.settings.unit;
        let (mut place, parties) = (0, island.members.bodies.len());
        while let Some(&member) = island.members.bodies.get(place) {
            island.add_neighbours(space, &mut self.contacts, member, place, violent || place < parties);
            if let Some(code) = self.shared.joint_code {
                (code.gather)(&mut island, space, member);
            }
            speed = max(speed, space.bodies.corner_speed(member));
            place += 1;
        }
        let ImpactIsland { group, solver, observer, members, keys, .. } = &mut island;
        let problem = Problem { group: *group, time, speed, drive: speed, first: false };
        let passes = solver.solve::<Rules>(space, &mut self.contacts, observer, &problem);
        for (contact, &key) in (1..).zip(keys.iter()) {
            if self.contacts.has(contact, ContactFlags::WATCHED) {
                observer.solved(space, &self.contacts, Watched { key, contact, time });
            }
        }
        self.shared.most_contacts = self.shared.most_contacts.max(keys.len() as u16);

        let report = &mut *observer.report;
        if other == NONE {
            report.substeps = report.substeps.wrapping_add(1);
        } else {
            report.impacts = report.impacts.wrapping_add(1);
            hold::charge(space, &mut self.queue.tallies, [body, other], 1 + passes / PASSES_PER_IMPACT, report);
        }
        for &member in &members.bodies {
            space.bodies.set_path_flags(member, PathFlags::IN_IMPACT, false);
            let tally = &mut self.queue.tallies[member];
            tally.stamp = tally.stamp.wrapping_add(1);
            hold::stop_if_held(space, member, time);
        }
    }
}

impl ImpactIsland<'_, '_, '_, '_> {
    /// Brings a dynamic body to the time of the impact, if there is room for it. Says whether it can take part.
    pub fn add_body(&mut self, space: &mut Space, body: u16) -> bool {
        if !space.bodies.flags(body).is_dynamic() || space.bodies.path(body).flags.has(PathFlags::IN_IMPACT) {
            return true;
        }
        if self.members.bodies.push(body).is_err() {
            return false;
        }
        space.wake(body);
        commit(space, self.observer, body, self.time);
        space.bodies.set_path_flags(body, PathFlags::IN_IMPACT, true);
        self.solver.islands.add_member(&mut self.group, body);
        true
    }

    /// Adds whatever the member at a place touches. Unless the impact `spreads`, that leaves out ordinary bodies.
    fn add_neighbours(&mut self, space: &mut Space, contacts: &mut Contacts, body: u16, place: usize, spreads: bool) {
        space.each_attached(body, |space, shape| {
            if space.broad.tree(shape) == Trees::SENSORS {
                return;
            }
            let mut search = Search::around(space, shape, Trees::SOLID);
            // Adding a body wakes and moves it, but leaves the trees as they are.
            while let Some(part) = search.next(space) {
                let other = space.shapes.body(part.shape);
                let wanted = spreads
                    || space.broad.tree(part.shape) != Trees::ORDINARY
                    || space.shapes.material(part.shape).restitution > 0.0
                    || space.bodies.path(other).flags.has(PathFlags::IN_IMPACT);
                if wanted
                    && !self.members.bodies.iter().take(place).any(|&done| done == other)
                    && let Some(key) = space.key(shape, part)
                {
                    self.add_contact(space, contacts, key, other);
                }
            }
        });
    }

    /// Adds a pair's contact if it touches, and with it the pair's `other` body.
    fn add_contact(&mut self, space: &mut Space, contacts: &mut Contacts, key: Key, other: u16) {
        let (mut contact, reach): (Contact, _) = (zeroed(), 0.5 * space.config.tolerances.reach);
        let Some(Meeting { touching: true, gap, skin }) = meet(space, key, self.time, reach, true, &mut contact) else {
            return;
        };
        let Link { a, b, flags, .. } = contact.link;
        let swept = space.bodies.flags(a).is_swept() || space.bodies.flags(b).is_swept();
        // Ordinary bodies that have run deep into each other have no normal worth solving.
        let buried = gap < -BURIED * skin;
        if contact.gaps.least() > SLOP_SHARE * skin || space.bodies.gives_way(a, b) || (!swept && buried) {
            return;
        }
        if self.keys.len() >= self.solver.capacity() {
            self.observer.report.overflow.insert(Capacity::Contacts);
            return;
        }
        if self.keys.is_full() || !self.add_body(space, other) {
            return;
        }
        let slot = self.keys.len() as u16 + 1;
        contacts.set(slot, &contact);
        let watched = Watched { key, contact: slot, time: self.time };
        if flags.has(ContactFlags::WATCHED) && !self.observer.meet(space, contacts, watched) {
            return;
        }
        let _ = self.keys.push(key);
        contacts.push_front(slot, &mut self.group.contacts);
        self.group.size = self.group.size.saturating_add(1);
        if flags.has(ContactFlags::ONE_WAY) {
            space.bodies.land(b);
        }
        if swept && gap < -BACK_OFF_DEPTH * DEEPEST * skin && !buried {
            for (place, &member) in self.members.bodies.iter().enumerate() {
                self.members.sunk |= u16::from(member == a || member == b) << (place % IMPACT_BODIES);
            }
        }
    }
}
