//! Gathers the bodies and contacts that one impact is solved with.

use super::finish::commit;
use super::joints::JointCode;
use super::ordinary::Motion;
use super::sweep::is_buried;
use crate::bodies::{BodyFlags, PathFlags};
use crate::broad_phase::{Key, Trees};
use crate::contacts::{Contact, Contacts, Link};
use crate::error::Capacity;
use crate::events::{Observer, Watched};
use crate::math::{max, min};
use crate::narrow_phase::{Meeting, meet};
use crate::solver::{Group, Solver};
use crate::space::{Search, Space, Strip};
use crate::storage::{Column, NONE, linked, zeroed};
use crate::tuning::{BACK_OFF_DEPTH_LEFT, DEEPEST, GENTLE_IMPACT, IMPACT_BODIES, MANIFOLD_WORK, MIN_SINK, SLOP_SHARE};

/// The bodies that touch at an impact, with their contacts and joints, while they are being gathered.
pub(super) struct ImpactIsland<'t, 'a, 's, 'o> {
    pub group: Group,
    pub time: f32,
    pub members: &'t mut Column<'a, u16>,
    pub count: u16,
    /// How many members there may be. An assembly that is begun is taken whole, even so.
    pub max_members: u16,
    pub keys: &'t mut Column<'a, Key>,
    pub contact_count: u16,
    /// The body that was struck, until it has a closing contact. A row is kept for it, or the impact would recur for ever.
    pub struck: u16,
    /// Whether the hook has just let the struck body pass.
    pub passed: bool,
    /// Whether some contact has sunk far enough to be backed off, or further.
    pub deep: bool,
    /// Whether the two parties meet hard, and touch no other dynamic body. They may then sink no further than bullets.
    pub strict: bool,
    /// How many contacts there may be. Each joint brings room for one more.
    pub max_contacts: u16,
    pub solver: &'t mut Solver<'a>,
    pub observer: &'t mut Observer<'s, 'o>,
    pub joint_code: Option<&'static JointCode>,
}

impl ImpactIsland<'_, '_, '_, '_> {
    /// Takes in the two parties, and then what they touch. Returns the places at which each party's assembly ends, and
    /// the speed of the fastest corner.
    pub fn gather(&mut self, space: &mut Space, contacts: &mut Contacts, [body, other]: [u16; 2]) -> ([u16; 2], f32) {
        self.add_body(space, body);
        let first_end = self.count;
        self.add_body(space, other);
        let ends = [first_end, self.count];
        // A party counts as one member, whatever is jointed to it.
        self.max_members = self.count + IMPACT_BODIES as u16 - 1 - u16::from(ends[1] > ends[0]);
        let (bodies, config) = (&space.bodies, &space.config);
        let mut speed = bodies.velocity(other).linear().manhattan();
        let motion = Motion::of(space, bodies.velocities(), other, body);
        let hard = motion.total > GENTLE_IMPACT * config.settings.unit;
        // A gentle blow in a tumbling pile can wait for the next step's contacts, if there is room for them.
        let whole = hard
            || (*bodies.flags(body) | *bodies.flags(other)).has(BodyFlags::BULLET | BodyFlags::DRIVEN)
            || motion.is_tidy()
            || !self.observer.report.overflow.is_empty();
        let swept = bodies.flags(body).is_swept() || bodies.flags(other).is_swept();
        let mut place = 1;
        self.strict = hard;
        while place <= self.count {
            let member = self.members[place];
            // An assembly is solved afresh, and must feel the loads that lie on it.
            let spreads = whole || (place <= ends[1] && swept) || space.bodies.flags(member).is_jointed();
            self.add_neighbours(space, contacts, member, place, spreads);
            speed = max(speed, space.bodies.corner_speed(member));
            place += 1;
        }
        (ends, speed)
    }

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
            let strip = Strip::of(space, shape, self.time, self.time);
            // Adding a body wakes and moves it, but leaves the trees as they are.
            while let Some(part) = search.next(space).filter(|_| self.contact_count < self.max_contacts) {
                let other = space.shapes.body(part.shape);
                let wanted = spreads
                    || space.broad.tree(part.shape) != Trees::ORDINARY
                    || space.shapes.material(part.shape).restitution > 0.0
                    || space.bodies.path(other).flags.has(PathFlags::IN_IMPACT);
                if wanted
                    && !strip.is_some_and(|strip| strip.misses(space, part.shape))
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
        let ends_at = |gap: f32, speed: f32| max(gap, 0.0) + speed * (space.config.dt - self.time);
        let sinks = min(ends_at(contact.gaps.gap[0], p), ends_at(contact.gaps.gap[1], q)) < -MIN_SINK * skin;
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
        if flags.is_watched() {
            let was_passing = self.observer.lets_pass(key);
            if !self.observer.meet(space, contacts, watched) {
                self.passed |= other == self.struck && !was_passing && self.observer.lets_pass(key);
                return;
            }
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
        self.strict &= self.count <= 2;
        if (deep || self.strict && gap < (BACK_OFF_DEPTH_LEFT - DEEPEST) * skin) && !is_buried(depth_left, skin) {
            // To back a jointed body off opens its joints, so a loose one makes way for it.
            let (flags_a, flags_b) = (*space.bodies.flags(a), *space.bodies.flags(b));
            let backs_off =
                |own: BodyFlags, other: BodyFlags| !own.is_jointed() || other.is_jointed() || !other.is_dynamic();
            if flags_a.is_dynamic() && backs_off(flags_a, flags_b) {
                space.bodies.set_path_flags(a, PathFlags::SUNK, true);
            }
            if backs_off(flags_b, flags_a) {
                space.bodies.set_path_flags(b, PathFlags::SUNK, true);
            }
        }
    }
}
