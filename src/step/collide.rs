//! Keeps the list of pairs, and gives a contact to each pair that needs one.

use super::Step;
use super::surface::Meeting;
use crate::broad_phase::pairs::PairSet;
use crate::broad_phase::tree::NodeId;
use crate::broad_phase::{Key, Trees};
use crate::ccd::Strategies;
use crate::dynamics::body::{BodyFlags, PathFlags};
use crate::dynamics::contact::{Contact, ContactFlags};
use crate::dynamics::shape::ShapeFlags;
use crate::error::Capacity;
use crate::math::{Rot, lanes};
use crate::table::NONE;
use crate::tuning::RECYCLE;
use crate::world::index::Search;

impl Step<'_> {
    pub(super) fn collide(&mut self) {
        let (mut index, mut touching) = (0, 0);
        while index < self.core.state.pairs.len {
            if !self.update_pair(index) {
                self.core.drop_pair(index);
                continue;
            }
            // Pairs with contacts are kept together at the front, which makes the next step's branches predictable.
            if let Some([front @ .., pair]) = self.core.pairs.get_mut(..=index)
                && pair.contact != NONE
            {
                if let Some(first_idle) = front.get_mut(touching) {
                    core::mem::swap(first_idle, pair);
                }
                touching += 1;
            }
            index += 1;
        }
        let mut listed = None;
        self.each_awake(|step, body| {
            step.each_shape(body, |step, shape| {
                if step.core.shapes[shape].flags.has(ShapeFlags::UNPAIRED) {
                    step.find_pairs(shape, &mut listed);
                }
            });
        });
        self.report.awake = self.core.state.awake.into();
    }

    #[inline(never)]
    fn find_pairs(&mut self, shape: u16, listed: &mut Option<PairSet>) {
        let core = &mut self.core;
        let record = &mut core.shapes[shape];
        let fast = record.flags.has(ShapeFlags::FAST);
        record.flags.set(ShapeFlags::UNPAIRED, fast);
        let (body, group) = (&core.bodies[record.body], record.filter.group);
        let mut trees = if body.is_dynamic() { Trees::SOLID } else { Trees::SWEPT | Trees::ORDINARY };
        if fast && record.flags.has(ShapeFlags::CLEAR) {
            trees = if body.is_guarded() { Trees::EMPTY } else { Trees::ORDINARY };
        }
        if trees == Trees::EMPTY || record.tree == Trees::SENSORS {
            return;
        }
        let mut search = Search::new(if fast { core.tight_bounds(shape) } else { *core.leaf(shape) }, trees, group);
        while let Some(other) = search.next(&self.core) {
            let core = &mut self.core;
            // A fast shape looks after itself, and its box is far larger than it is.
            if !fast && core.shapes[other.shape].flags.has(ShapeFlags::FAST) {
                continue;
            }
            let Some(key) = core.key(shape, other) else { continue };
            let index = core.state.pairs.len;
            let set = listed
                .get_or_insert_with(|| PairSet::build(core.pairs, index, index + 2 * usize::from(core.state.awake)));
            if set.contains(core.pairs, key) {
                continue;
            }
            let swept = core.shapes[key.a].tree != Trees::ORDINARY || core.shapes[key.b].tree != Trees::ORDINARY;
            if set.insert(core.pairs, index, key, swept) {
                core.state.pairs.grow(1);
                self.update_pair(index);
            } else {
                // Until the pair is listed, whichever of the two can move asks the trees for itself.
                self.report.overflow.insert(Capacity::Pairs);
                core.unpair(key.b);
                if !core.bodies[core.shapes[key.a].body].is_static() {
                    core.unpair(key.a);
                }
            }
        }
    }

    /// Brings a pair's contact up to date, and says whether the pair is still wanted.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn update_pair(&mut self, index: usize) -> bool {
        let short_reach = self.uses(Strategies::SWEEP) || !self.uses(Strategies::SPECULATIVE);
        let core = &mut self.core;
        let Some(pair) = core.pairs.get_mut(index) else { return true };
        let (key, slot) = (pair.key, pair.contact);
        let contact = &mut core.contacts[slot];
        let (a, b) =
            if slot != NONE { (contact.a, contact.b) } else { (core.shapes[key.a].body, core.shapes[key.b].body) };
        let (body_a, body_b) = (&core.bodies[a], &core.bodies[b]);
        let leaf = |shape| &core.nodes[NodeId::leaf(shape)].bounds;
        if (!body_a.is_awake() && !body_b.is_awake()) || (slot == NONE && !lanes::overlap(leaf(key.a), leaf(key.b))) {
            return false;
        }
        if slot == NONE && !pair.is_swept() && short_reach {
            // Most idle pairs are settled by the circles round their bodies.
            let radii = body_a.arm + body_b.arm + core.shapes[key.a].radius + core.shapes[key.b].radius;
            let apart = (body_b.center - body_a.center).length_squared();
            if apart > (radii + core.state.scale.reach) * (radii + core.state.scale.reach) {
                pair.set_room(0.0);
                return true;
            }
        }
        let ((drift, turn), twist) = (body_a.drift_of(body_b), body_b.stride_turn - body_a.outline_turn());
        let jumped = (body_a.flags | body_b.flags).has(BodyFlags::JUMPED) | (body_a.outline_turn().abs() > Rot::SMALL);
        let moved = if jumped { f32::MAX } else { drift.manhattan() + twist.abs() * body_b.arm };
        let room = pair.room() - moved;
        pair.set_room(room);
        if slot != NONE && moved < contact.life {
            // The bodies have hardly moved, so the manifold stands and only its gaps change (Erin Catto's recycling).
            contact.normal = turn.apply(contact.normal);
            let opened = contact.normal.dot(drift);
            contact.gap = [
                contact.gap[0] + opened + contact.arm_b[0] * twist,
                contact.gap[1] + opened + contact.arm_b[1] * twist,
            ];
            // Each turn of the normal rounds it, so that too must not go on for ever.
            contact.life -= moved + 0.05 * turn.sin.abs() * contact.slop;
            self.admit(key, slot);
            return true;
        }

        let reach = self.reach(a, b);
        slot == NONE && room > reach || self.rebuild_contact(index, key, slot, reach)
    }

    /// The greatest gap across which two bodies get a contact.
    #[inline(always)]
    fn reach(&self, a: u16, b: u16) -> f32 {
        let scale = &self.core.state.scale;
        if !self.uses(Strategies::SPECULATIVE) {
            scale.touch
        } else if self.uses(Strategies::SWEEP) {
            scale.reach
        } else {
            scale.reach + (self.relative_speed(a, b) + self.core.state.settings.gravity.manhattan() * self.dt) * self.dt
        }
    }

    /// No corner of one body moves faster than this relative to the other's.
    #[inline(always)]
    fn relative_speed(&self, a: u16, b: u16) -> f32 {
        self.core.relative_rate(self.core.velocities, a, b, self.dt)
    }

    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn rebuild_contact(&mut self, index: usize, key: Key, mut slot: u16, reach: f32) -> bool {
        let mut contact = Contact::ZERO;
        let Some(Meeting { touching, gap, skin }) = self.core.meeting(key, 0.0, reach, slot != NONE, &mut contact)
        else {
            return false;
        };
        let mut room = gap;
        if touching && slot != NONE {
            contact.inherit(&self.core.contacts[slot]);
        }
        if !touching || self.belongs_to_sweep(&contact) {
            self.core.free_contact(core::mem::replace(&mut slot, NONE));
        } else {
            let core = &mut self.core;
            if slot == NONE {
                slot =
                    core.state.contacts.take(core.contacts.capacity(), |free| core.contacts[free].next).unwrap_or(NONE);
            }
            if slot == NONE {
                self.report.overflow.insert(Capacity::Contacts);
            } else {
                contact.life = if contact.flags.has(ContactFlags::OWED) { 0.0 } else { RECYCLE * contact.slop };
                core.contacts[slot] = contact;
                room += 0.5 * skin;
                self.admit(key, slot);
            }
        }
        if let Some(pair) = self.core.pairs.get_mut(index) {
            pair.contact = slot;
            pair.set_room(room);
        }
        // A terrain's box says nothing about one of its pieces.
        slot != NONE || !self.core.shapes[key.a].flags.has(ShapeFlags::TERRAIN) || self.core.reaches(key)
    }

    /// Whether a pair that has yet to touch is better left to the sweep. The solver would stop a fast one at the
    /// surface and lose the rest of the step, or deflect one that would have missed.
    #[inline]
    fn belongs_to_sweep(&self, contact: &Contact) -> bool {
        let (bodies, scale) = (&self.core.bodies, &self.core.state.scale);
        // Without the sweep, the crossing still decides a one-way pair that is out of ordinary reach.
        let crosses = contact.flags.has(ContactFlags::ONE_WAY) && contact.least_gap() > scale.reach;
        (self.uses(Strategies::SWEEP) || crosses)
            && contact.least_gap() > scale.touch
            && (bodies[contact.a].is_guarded() || bodies[contact.b].is_guarded())
            && contact.load() == 0.0
            && (contact.restitution > 0.0 || self.relative_speed(contact.a, contact.b) * self.dt > 0.5 * scale.reach)
    }

    /// Lists a contact for the solver, and joins its bodies' islands.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn admit(&mut self, key: Key, slot: u16) {
        let contact = &self.core.contacts[slot];
        let (a, b) = (contact.a, contact.b);
        if contact.flags.has(ContactFlags::WATCHED | ContactFlags::ONE_WAY | ContactFlags::ROLLS)
            && !self.admit_special(key, slot)
        {
            return;
        }
        let core = &mut self.core;
        if !core.bodies[b].is_awake() {
            core.wake(b);
        }
        if core.bodies[a].flags.has(BodyFlags::DYNAMIC) && !core.bodies[a].is_awake() {
            core.wake(a);
        }
        core.contacts[slot].next = core::mem::replace(&mut self.contacts, slot);
        core.join_islands(a, b);
        self.report.contacts += 1;
    }

    #[cold]
    fn admit_special(&mut self, key: Key, slot: u16) -> bool {
        let Contact { flags, b, .. } = self.core.contacts[slot];
        if let Some(code) = self.core.code.events.filter(|_| flags.has(ContactFlags::WATCHED))
            && !(code.meet)(self, key, slot, 0.0)
        {
            self.core.contacts[slot].impulse = [0.0; 3];
            return false;
        }
        if flags.has(ContactFlags::ONE_WAY) {
            self.core.paths[b].flags.set(PathFlags::LANDING, true);
            self.core.bodies[b].flags.set(BodyFlags::LANDED, true);
        }
        if let Some(roll) = self.core.state.roll.filter(|_| flags.has(ContactFlags::ROLLS)) {
            roll(self, key, slot);
        }
        true
    }
}
