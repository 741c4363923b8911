//! Keeps the list of pairs up to date, and gives a contact to each pair that needs one.

mod manifold;
mod pairing;
mod surfaces;

pub(crate) use manifold::{Meeting, manifold, meet};
pub(crate) use surfaces::{install_one_way, install_seams};

use crate::bodies::BodyFlags;
use crate::broad_phase::{Key, ProxyFlags};
use crate::contacts::{Contact, ContactCache, ContactFlags, ContactRules, Link};
use crate::error::Capacity;
use crate::events::{Observer, Watched};
use crate::math::{Rot, lanes};
use crate::solver::Islands;
use crate::space::{Space, outer_radii};
use crate::storage::{NONE, linked, zeroed};
use crate::tuning::{MANIFOLD_WORK, RECYCLE};

/// Updates every pair and finds the new ones. The contacts that are to be solved are listed in the islands.
#[cfg_attr(not(target_os = "none"), inline(never))]
pub(crate) fn collide<R: ContactRules>(
    space: &mut Space,
    cache: &mut ContactCache,
    islands: &mut Islands,
    observer: &mut Observer,
) {
    let (stage, mut index, mut touching) = (&mut Stage { cache, islands, observer }, 0, 0);
    while index < space.pairs.len() {
        if stage.update_pair::<R>(space, index) {
            // Pairs with contacts are kept together at the front, which makes the next step's branches predictable.
            touching += usize::from(space.pairs.promote(index, touching));
            index += 1;
        } else {
            stage.cache.drop_pair(space, index);
        }
    }
    let mut listed = None;
    space.each_awake(|space, body| {
        space.each_attached(body, |space, shape| {
            if space.broad.has(shape, ProxyFlags::UNPAIRED) {
                stage.find_pairs::<R>(space, shape, &mut listed);
            }
        });
    });
    observer.report.pairs = space.pairs.len() as u32;
    observer.report.awake = space.bodies.awake_count().into();
}

/// What [`collide`] writes, besides the space.
struct Stage<'t, 'c, 'i, 's, 'o> {
    cache: &'t mut ContactCache<'c>,
    islands: &'t mut Islands<'i>,
    observer: &'t mut Observer<'s, 'o>,
}

impl Stage<'_, '_, '_, '_, '_> {
    /// Brings a pair's contact up to date, and says whether the pair is still wanted.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn update_pair<R: ContactRules>(&mut self, space: &mut Space, index: usize) -> bool {
        let Space { bodies, shapes, broad, pairs, config, .. } = &mut *space;
        let Some(pair) = pairs.get_mut(index) else { return true };
        let (key, contact, contacts) = (pair.key, pair.contact, &mut self.cache.contacts);
        let &Link { a, b, .. } = contacts.link(contact);
        let (a, b) = if contact != NONE { (a, b) } else { (shapes.body(key.a), shapes.body(key.b)) };
        let flags = *bodies.flags(a) | *bodies.flags(b);
        if !flags.is_awake() || (contact == NONE && !lanes::overlap(broad.leaf(key.a), broad.leaf(key.b))) {
            return false;
        }
        let (moved_a, moved_b) = (bodies.movement(a), bodies.movement(b));
        if contact == NONE && !pair.is_swept() && R::reach_is_short(config) {
            // Most idle pairs are still out of reach by what is left of their clearance, or by the circles round their bodies.
            let mut gap = pair.clearance() - moved_a.distance_from(moved_b);
            if (gap <= config.tolerances.reach) | flags.has(BodyFlags::DISTURBED) {
                gap = (bodies.center(b) - bodies.center(a)).length() - outer_radii(bodies, shapes, key);
            }
            if gap > config.tolerances.reach {
                pair.set_clearance(gap);
                return true;
            }
        }
        let ((shift, turn), angle) = (bodies.relative_displacement(a, b), moved_b.turn - moved_a.outline_turn());
        let unknown = flags.has(BodyFlags::DISTURBED) | (moved_a.outline_turn().abs() > Rot::SMALL);
        let distance = if unknown { f32::MAX } else { shift.manhattan() + angle.abs() * moved_b.max_extent };
        let clearance = pair.clearance() - distance;
        pair.set_clearance(clearance);
        if contact != NONE && distance < contacts.gaps(contact).life {
            contacts.recycle(contact, turn, shift, angle, distance);
            self.admit(space, key, contact);
            return true;
        }
        let reach = R::reach(space, a, b);
        contact == NONE && clearance > reach || self.rebuild_contact::<R>(space, index, key, contact, reach)
    }

    /// Builds a pair's manifold afresh, and makes, replaces or ends its contact. Says whether the pair is still wanted.
    fn rebuild_contact<R: ContactRules>(
        &mut self,
        space: &mut Space,
        index: usize,
        key: Key,
        mut slot: u16,
        reach: f32,
    ) -> bool {
        self.observer.report.add_work(MANIFOLD_WORK);
        let mut contact: Contact = zeroed();
        let Some(Meeting { touching, gap, skin }) = meet(space, key, 0.0, reach, slot != NONE, &mut contact) else {
            return false;
        };
        let mut clearance = gap;
        if touching && slot != NONE {
            self.cache.contacts.hand_on(slot, &mut contact);
        }
        if !touching || R::defers(space, key, &contact) {
            self.cache.release(core::mem::replace(&mut slot, NONE));
        } else {
            if slot == NONE {
                slot = self.cache.take();
            }
            if slot == NONE {
                self.observer.report.overflow.insert(Capacity::Contacts);
            } else {
                let owed = contact.link.flags.is_owed();
                contact.gaps.life = if owed { 0.0 } else { RECYCLE * contact.gaps.slop };
                self.cache.contacts.set(slot, &contact);
                // A pair that the solver looks after may sink a little before it needs a sweep.
                clearance += 0.5 * skin;
                self.admit(space, key, slot);
            }
        }
        if let Some(pair) = space.pairs.get_mut(index) {
            pair.contact = slot;
            pair.set_clearance(clearance);
        }
        // A terrain's box says nothing about one of its pieces, so the piece is looked for in the other's box.
        slot != NONE
            || !space.shapes.flags(key.a).is_terrain()
            || space.next_terrain_piece(key.part(), space.broad.leaf(key.b), false) == Some(key.index)
    }

    /// Wakes a contact's bodies, and lists it for the solver.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn admit(&mut self, space: &mut Space, key: Key, contact: u16) {
        let &Link { a, b, flags, .. } = self.cache.contacts.link(contact);
        let special = flags.has(ContactFlags::WATCHED | ContactFlags::ONE_WAY | ContactFlags::ROLLS);
        if special && (linked::EVENTS.get() || linked::SURFACES.get()) && !self.admit_special(space, key, contact) {
            return;
        }
        if !space.bodies.flags(b).is_awake() {
            space.wake(b);
        }
        if space.bodies.flags(a).is_dynamic() && !space.bodies.flags(a).is_awake() {
            space.wake(a);
        }
        self.islands.add_contact(&mut space.bodies, &mut self.cache.contacts, contact);
        self.observer.report.contacts += 1;
    }

    /// Sees to events, the hook, one-way shapes and rolling resistance. Says whether the contact is solid.
    #[cold]
    fn admit_special(&mut self, space: &mut Space, key: Key, contact: u16) -> bool {
        let contacts = &mut self.cache.contacts;
        let &Link { b, flags, .. } = contacts.link(contact);
        if flags.is_watched() && !self.observer.meet(space, contacts, Watched { key, contact, time: 0.0 }) {
            contacts.impulses_mut(contact).solved = [0.0; 3];
            return false;
        }
        if flags.is_one_way() {
            space.bodies.land(b);
        }
        if flags.has(ContactFlags::ROLLS) {
            self.cache.resist_rolling(space, key, contact);
        }
        true
    }
}
