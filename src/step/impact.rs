//! Takes the impacts in order of time, and solves each together with what its bodies touch.

use heapless::Vec;

use super::Step;
use super::surface::Meeting;
use crate::broad_phase::{Key, Trees};
use crate::ccd::Strategies;
use crate::dynamics::body::{BodyFlags, Group, Hold, PathFlags};
use crate::dynamics::contact::{Contact, ContactFlags};
use crate::error::Capacity;
use crate::math::lanes::Twist;
use crate::math::{clamp, invert, max};
use crate::table::NONE;
use crate::tuning::{BURIED, DEEPEST, SLOP_SHARE};
use crate::world::index::Search;
use crate::world::storage::IMPACT_CONTACTS;

/// The most bodies that one impact is solved with.
pub(crate) const IMPACT_BODIES: usize = 16;
/// An impact that needs this many passes costs one more of the budget, so that a squeeze is given up soon.
const PASSES_PER_IMPACT: u16 = 32;

/// Ordinary bodies that close less than this many metres a step leave the rest of their pile to the next step.
const GENTLE: f32 = 0.25;

type Members = Vec<u16, IMPACT_BODIES, u8>;

/// The bodies that touch at an impact, with their contacts.
pub(crate) struct Crowd<'a> {
    group: Group,
    members: &'a mut Members,
    keys: Vec<Key, IMPACT_CONTACTS, u8>,
    /// One bit for each member that has sunk into something by more than the slop.
    sunk: u16,
    pub time: f32,
}

impl Crowd<'_> {
    /// Adds a joint to the group, and returns the next in the list.
    pub fn add_joint(&mut self, joint: u16) -> u16 {
        self.group.size = self.group.size.saturating_add(1);
        core::mem::replace(&mut self.group.joints, joint)
    }
}

impl Step<'_> {
    pub(super) fn solve_impacts(&mut self) {
        while let Some((bits, body)) = self.core.queue.pop() {
            let path = self.core.paths[body];
            if !path.flags.has(PathFlags::DUE) || path.due.to_bits() != bits {
                continue;
            }
            let (mut members, mut sunk) = (Members::new(), 0);
            if path.other != NONE && self.core.paths[path.other].stamp != path.other_stamp {
                let _ = members.push(body);
            } else {
                sunk = self.solve_impact(body, path.other, path.due, &mut members);
            }
            for (bit, &member) in members.iter().enumerate() {
                if sunk >> (bit & 15) & 1 == 1 && self.uses(Strategies::SWEEP) {
                    self.back_off(member, path.due);
                }
            }
            for &member in &members {
                self.plan(member, path.due);
            }
        }
    }

    /// Solves an impact between two bodies, or with no `other`, the end of one body's sub-step.
    /// Lists the bodies whose paths have changed, and returns which of them have sunk.
    #[inline(never)]
    fn solve_impact(&mut self, body: u16, other: u16, time: f32, members: &mut Members) -> u16 {
        let core = &mut self.core;
        core::mem::swap(&mut core.contacts, &mut core.other_contacts);
        let mut crowd = Crowd { group: Group::EMPTY, members, keys: Vec::new(), sunk: 0, time };
        self.enlist(&mut crowd, body);
        self.enlist(&mut crowd, other);
        let core = &self.core;
        let mut speed = core.velocities[other].linear().manhattan();
        let flags = core.bodies[body].flags | core.bodies[other].flags;
        let far_reaching = flags.has(BodyFlags::BULLET | BodyFlags::DRIVEN)
            || core.relative_rate(core.velocities, other, body, 0.0) * self.dt > GENTLE * core.state.settings.unit;
        let (mut next, parties) = (0, crowd.members.len());
        while let Some(&member) = crowd.members.get(next) {
            self.gather(&mut crowd, member, next, far_reaching || next < parties);
            let velocity = &self.core.velocities[member];
            speed = max(speed, velocity.linear().manhattan() + velocity.angular().abs() * self.core.bodies[member].arm);
            next += 1;
        }
        let passes = self.solve(crowd.group, time, speed, false);
        if let Some(code) = self.core.code.events {
            for (slot, &key) in (1..).zip(&crowd.keys) {
                if self.core.contacts[slot].flags.has(ContactFlags::WATCHED) {
                    (code.solved)(self, key, slot, time);
                }
            }
        }
        let core = &mut self.core;
        core::mem::swap(&mut core.contacts, &mut core.other_contacts);
        core.state.most_impact_contacts = core.state.most_impact_contacts.max(crowd.keys.len() as u16);

        if other == NONE {
            self.report.substeps = self.report.substeps.wrapping_add(1);
        } else {
            self.report.impacts = self.report.impacts.wrapping_add(1);
            self.charge(body, other, 1 + passes / PASSES_PER_IMPACT);
        }
        for &member in crowd.members.iter() {
            let path = &mut self.core.paths[member];
            path.flags.set(PathFlags::MEMBER, false);
            path.stamp = path.stamp.wrapping_add(1);
            if path.hold != Hold::Free {
                // The time that it loses takes its gravity with it, or what is left of that if something bears it.
                let fall =
                    self.core.state.settings.gravity * (self.core.bodies[member].gravity_scale * (self.dt - time));
                let velocity = &mut self.core.velocities[member];
                let left = clamp(velocity.linear().dot(fall) * invert(fall.length_squared()), 0.0, 1.0);
                velocity.add(fall * if path.flags.has(PathFlags::FALLING) { -1.0 } else { -left }, 0.0);
                path.flags.set(PathFlags::FALLING, false);
                self.core.rates[member] = Twist::ZERO;
            }
        }
        crowd.sunk
    }

    /// Brings a dynamic body to the time of the impact, if there is room for it. Says whether it can take part.
    pub(super) fn enlist(&mut self, crowd: &mut Crowd, body: u16) -> bool {
        if !self.core.bodies[body].is_dynamic() || self.core.paths[body].flags.has(PathFlags::MEMBER) {
            return true;
        }
        if crowd.members.push(body).is_err() {
            return false;
        }
        self.core.wake(body);
        self.commit(body, crowd.time);
        self.core.paths[body].flags.set(PathFlags::MEMBER, true);
        self.core.bodies[body].next = core::mem::replace(&mut crowd.group.bodies, body);
        true
    }

    /// Adds whatever a member touches or is jointed to. Unless the impact `spreads`, that leaves out ordinary bodies.
    fn gather(&mut self, crowd: &mut Crowd, body: u16, position: usize, spreads: bool) {
        self.each_shape(body, |step, shape| {
            let record = &step.core.shapes[shape];
            if record.tree == Trees::SENSORS {
                return;
            }
            let mut search = Search::new(step.core.tight_bounds(shape), Trees::SOLID, record.filter.group);
            // Enlisting wakes and moves bodies, but leaves the trees as they are.
            while let Some(part) = search.next(&step.core) {
                let (core, theirs) = (&step.core, &step.core.shapes[part.shape]);
                let other = theirs.body;
                let wanted = spreads
                    || theirs.tree != Trees::ORDINARY
                    || theirs.restitution > 0.0
                    || core.paths[other].flags.has(PathFlags::MEMBER);
                if wanted
                    && !crowd.members.iter().take(position).any(|&done| done == other)
                    && let Some(key) = step.core.key(shape, part)
                {
                    step.add_contact(crowd, key, other);
                }
            }
        });
        if let Some(code) = self.core.code.joints.filter(|_| self.core.bodies[body].flags.has(BodyFlags::JOINTED)) {
            (code.gather)(self, crowd, body);
        }
    }

    fn add_contact(&mut self, crowd: &mut Crowd, key: Key, other: u16) {
        let core = &self.core;
        let reach = 0.5 * core.state.scale.reach;
        let mut contact = Contact::ZERO;
        let Some(Meeting { touching: true, gap, skin }) = core.meeting(key, crowd.time, reach, true, &mut contact)
        else {
            return;
        };
        let guarded = core.bodies[contact.a].is_guarded() || core.bodies[contact.b].is_guarded();
        let pinned =
            core.paths[contact.b].hold == Hold::Pinned && core.bodies[contact.a].flags.has(BodyFlags::KINEMATIC);
        // Ordinary bodies that have run deep into each other have no normal worth solving.
        if contact.least_gap() > SLOP_SHARE * skin || pinned || (!guarded && gap < -BURIED * skin) {
            return;
        }
        if crowd.keys.len() >= core.rows.len() {
            self.report.overflow.insert(Capacity::Contacts);
            return;
        }
        if crowd.keys.is_full() || !self.enlist(crowd, other) {
            return;
        }
        let slot = crowd.keys.len() as u16 + 1;
        contact.next = crowd.group.contacts;
        self.core.contacts[slot] = contact;
        if let Some(code) = self.core.code.events.filter(|_| contact.flags.has(ContactFlags::WATCHED))
            && !(code.meet)(self, key, slot, crowd.time)
        {
            return;
        }
        let _ = crowd.keys.push(key);
        crowd.group.contacts = slot;
        crowd.group.size = crowd.group.size.saturating_add(1);
        if contact.flags.has(ContactFlags::ONE_WAY) {
            self.core.paths[contact.b].flags.set(PathFlags::LANDING, true);
            self.core.bodies[contact.b].flags.set(BodyFlags::LANDED, true);
        }
        if guarded && gap < -0.4 * DEEPEST * skin && gap >= -BURIED * skin {
            for (bit, &member) in crowd.members.iter().enumerate() {
                crowd.sunk |= u16::from(member == contact.a || member == contact.b) << (bit & 15);
            }
        }
    }
}
