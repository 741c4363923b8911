//! The store of recorded contacts.
//!
//! Each record is in three rings, which keep the order of insertion: that of all records, and one for each of its
//! bodies. So a step reaches the records of what is awake without visiting those of what sleeps.

mod save;

use super::Contact;
use crate::math::Vec2;
use crate::storage::{List, Memory, NONE, zeroed};

/// One of the rings that a record is in.
#[derive(Clone, Copy)]
pub(crate) enum Ring {
    /// The records whose side `a` is the body with this index.
    A(u16),
    /// The records whose side `b`, which is dynamic, is the body with this index.
    B(u16),
    All,
}

impl Ring {
    fn of(contact: &Contact) -> [Self; 3] {
        [Self::A(contact.a.body.index), Self::B(contact.b.body.index), Self::All]
    }

    /// Which of a slot's links the ring goes by.
    const fn kind(self) -> usize {
        match self {
            Self::A(_) => 0,
            Self::B(_) => 1,
            Self::All => 2,
        }
    }

    /// Whether a record belongs here. Bodies with the same hash share a ring.
    fn holds(self, contact: &Contact) -> bool {
        match self {
            Self::A(body) => contact.a.body.index == body,
            Self::B(body) => contact.b.body.index == body,
            Self::All => true,
        }
    }
}

#[derive(Clone, Copy)]
struct Links {
    older: u16,
    newer: u16,
}

#[derive(Clone, Copy)]
pub(super) struct Record {
    pub contact: Contact,
    /// Until it has been solved, the solver's contact that it follows.
    pub source: u16,
    /// No step has begun since it was inserted. Such records are the newest.
    pub fresh: bool,
}

#[derive(Clone, Copy)]
struct Slot {
    record: Record,
    /// For each kind of [`Ring`]. In a free slot, the last leads to the next free one.
    links: [Links; 3],
    /// A hash table lies in the slots: these are the oldest records of the bodies that hash to this slot's number.
    oldest: [u16; 2],
    /// Only the first slot's is used. It lies here so that a world with no `RECORDS` pays nothing for it.
    shared: Shared,
}

/// How far the recorder has got with a step.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Phase {
    BetweenSteps = 0,
    /// The contacts that the step begins with are being found and solved.
    Start,
    Impacts,
}

#[derive(Clone, Copy)]
struct Shared {
    /// The length of the last step that was recorded.
    last_dt: f32,
    oldest: u16,
    /// The first of the slots that have been used and freed.
    free: u16,
    high: u16,
    phase: Phase,
}

/// Slots are numbered from 1. Nothing that a game sees depends on which slot a record has.
pub(crate) struct Records<'a> {
    slots: List<'a, Slot>,
}

impl<'a> Records<'a> {
    #[inline(always)]
    pub const fn carve(lasting: &mut Memory<'a>, capacity: usize) -> Self {
        Self { slots: lasting.list(capacity) }
    }

    /// Forgets every record, and how many there have been.
    pub fn clear(&mut self) {
        self.slots.iter_mut().for_each(|slot| (slot.oldest, slot.shared) = zeroed());
    }

    fn shared(&self) -> &Shared {
        self.slots.first().map_or(const { &zeroed() }, |slot| &slot.shared)
    }

    fn change(&mut self, change: impl FnOnce(&mut Shared)) {
        if let Some(slot) = self.slots.first_mut() {
            change(&mut slot.shared);
        }
    }

    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// The most records that there have been at once.
    pub fn high(&self) -> u16 {
        self.slots.first().map_or(0, |slot| slot.shared.high)
    }

    pub fn last_dt(&self) -> f32 {
        self.shared().last_dt
    }

    pub fn set_last_dt(&mut self, dt: f32) {
        self.change(|shared| shared.last_dt = dt);
    }

    pub(super) fn phase(&self) -> Phase {
        self.shared().phase
    }

    pub(super) fn set_phase(&mut self, phase: Phase) {
        self.change(|shared| shared.phase = phase);
    }

    pub(super) fn get(&self, index: u16) -> Option<&Record> {
        self.slot(index).map(|slot| &slot.record)
    }

    pub(super) fn get_mut(&mut self, index: u16) -> Option<&mut Record> {
        self.slot_mut(index).map(|slot| &mut slot.record)
    }

    /// A cursor at a ring's oldest record.
    pub fn cursor(&self, ring: Ring) -> Cursor {
        let next = self.oldest(ring);
        Cursor { ring, next, last: self.links(next, ring).older }
    }

    /// A ring's contacts, oldest first.
    pub fn iter(&self, ring: Ring) -> impl Iterator<Item = &Contact> {
        let mut cursor = self.cursor(ring);
        core::iter::from_fn(move || cursor.next(self).map(|(_, contact)| contact))
    }

    pub(super) fn newest(&self) -> u16 {
        self.older(self.shared().oldest)
    }

    /// The record before this one in the ring of all; or before the oldest, the newest.
    pub(super) fn older(&self, index: u16) -> u16 {
        self.links(index, Ring::All).older
    }

    /// Adds a contact as the newest, and returns its slot; or `NONE` if there is no room.
    pub fn insert(&mut self, contact: &Contact) -> u16 {
        let mut index = self.shared().free;
        if index != NONE {
            let next = self.links(index, Ring::All).newer;
            self.change(|shared| shared.free = next);
        } else if usize::from(self.shared().high) < self.slots.len() {
            self.change(|shared| shared.high += 1);
            index = self.shared().high;
        }
        let Some(record) = self.get_mut(index) else { return NONE };
        *record = Record { contact: *contact, source: NONE, fresh: true };
        for ring in Ring::of(contact) {
            let oldest = self.oldest(ring);
            if oldest == NONE {
                self.set_oldest(ring, index);
                self.join(ring, index, index);
            } else {
                self.join(ring, self.links(oldest, ring).older, index);
                self.join(ring, index, oldest);
            }
        }
        index
    }

    pub(super) fn remove(&mut self, index: u16) {
        let Some(record) = self.get_mut(index) else { return };
        record.fresh = false;
        for ring in Ring::of(&record.contact) {
            let Links { older, newer } = self.links(index, ring);
            self.join(ring, older, newer);
            if self.oldest(ring) == index {
                self.set_oldest(ring, if newer == index { NONE } else { newer });
            }
        }
        let free = self.shared().free;
        self.change(|shared| shared.free = index);
        if let Some(slot) = self.slot_mut(index) {
            slot.links[Ring::All.kind()].newer = free;
        }
    }

    pub(super) fn shift_origin(&mut self, origin: Vec2) {
        let used = self.high().into();
        for Slot { record: Record { contact, .. }, .. } in self.slots.iter_mut().take(used) {
            let count = contact.points().len();
            contact.points.iter_mut().take(count).for_each(|point| point.point -= origin);
        }
    }

    fn slot(&self, index: u16) -> Option<&Slot> {
        self.slots.get(usize::from(index).wrapping_sub(1))
    }

    fn slot_mut(&mut self, index: u16) -> Option<&mut Slot> {
        self.slots.get_mut(usize::from(index).wrapping_sub(1))
    }

    fn links(&self, index: u16, ring: Ring) -> Links {
        self.slot(index).map_or(zeroed(), |slot| slot.links[ring.kind()])
    }

    /// Makes two records neighbours in a ring.
    fn join(&mut self, ring: Ring, older: u16, newer: u16) {
        if let Some(slot) = self.slot_mut(older) {
            slot.links[ring.kind()].newer = newer;
        }
        if let Some(slot) = self.slot_mut(newer) {
            slot.links[ring.kind()].older = older;
        }
    }

    /// Where the table has a body's ring: the slot, and the side.
    fn bucket(&self, ring: Ring) -> Option<(usize, usize)> {
        let (Ring::A(body) | Ring::B(body)) = ring else { return None };
        Some((usize::from(body).checked_rem(self.slots.len())?, ring.kind() & 1))
    }

    pub(super) fn oldest(&self, ring: Ring) -> u16 {
        match self.bucket(ring) {
            Some((place, side)) => self.slots.get(place).map_or(NONE, |slot| slot.oldest[side & 1]),
            None => self.shared().oldest,
        }
    }

    fn set_oldest(&mut self, ring: Ring, index: u16) {
        let Some((place, side)) = self.bucket(ring) else { return self.change(|shared| shared.oldest = index) };
        if let Some(slot) = self.slots.get_mut(place) {
            slot.oldest[side & 1] = index;
        }
    }
}

/// A place in a ring. The record that it gave last may be removed, and those that are added are not visited.
pub(crate) struct Cursor {
    ring: Ring,
    next: u16,
    last: u16,
}

impl Cursor {
    pub fn next<'r>(&mut self, records: &'r Records) -> Option<(u16, &'r Contact)> {
        loop {
            let (index, contact) = (self.next, &records.get(self.next)?.contact);
            self.next = if index == self.last { NONE } else { records.links(index, self.ring).newer };
            if self.ring.holds(contact) {
                return Some((index, contact));
            }
        }
    }
}
