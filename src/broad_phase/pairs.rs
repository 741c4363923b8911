//! The pairs of pieces whose boxes overlap, kept from step to step.

mod save;

use crate::math::max;
use crate::shapes::Part;
use crate::storage::{Fill, List, Memory, NONE, Single, zeroed};

/// Two pieces that may collide. The second is a whole shape on a dynamic body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub a: u16,
    pub b: u16,
    /// Which piece of `a`.
    pub index: u32,
}

impl Key {
    /// The first piece.
    pub const fn part(self) -> Part {
        Part { shape: self.a, index: self.index }
    }

    pub const fn involves(self, shape: u16) -> bool {
        (self.a == shape) | (self.b == shape)
    }
}

/// The bit of [`Pair::packed`] that is [`Pair::is_swept`].
const SWEPT: u16 = 1 << 15;

#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub key: Key,
    /// The pair's contact, if it has one.
    pub contact: u16,
    /// [`SWEPT`], and below it the top bits of the `f32` that is [`Pair::clearance`].
    packed: u16,
    /// The hash table lies in the list itself. This is the first pair in the bucket that has this slot's number.
    bucket: u16,
    /// The next pair in the same bucket as this one.
    next: u16,
}

impl Pair {
    /// How far the shapes can move towards each other with no need of a test.
    pub fn clearance(&self) -> f32 {
        f32::from_bits(u32::from(self.packed & !SWEPT) << 16)
    }

    /// Dropping the low bits rounds down, which is the safe way.
    pub fn set_clearance(&mut self, clearance: f32) {
        self.packed = self.packed & SWEPT | (max(clearance, 0.0).to_bits() >> 16) as u16;
    }

    /// Whether the pair never has any leeway: one of its bodies is not an ordinary dynamic one.
    pub fn is_swept(&self) -> bool {
        self.packed & SWEPT != 0
    }
}

pub(crate) struct Pairs<'a> {
    fill: Single<'a, Fill>,
    slots: List<'a, Pair>,
}

/// A hash table that tells new pairs from those already listed. It lasts until a pair is removed or moved.
#[derive(Clone, Copy)]
pub(crate) struct PairSet {
    mask: usize,
}

impl PairSet {
    #[cfg_attr(target_os = "none", inline(never))]
    fn bucket(self, key: Key) -> usize {
        // Knuth's multiplicative hash, with a prime to spread a terrain's pieces. The order of the shapes does not count.
        let (a, b) = (u32::from(key.a), u32::from(key.b));
        let mixed = (a.min(b) << 16 | a.max(b)).wrapping_add(key.index.wrapping_mul(7919));
        (mixed.wrapping_mul(0x9E37_79B1) >> 16) as usize & self.mask
    }
}

impl<'a> Pairs<'a> {
    #[inline(always)]
    pub const fn carve(lasting: &mut Memory<'a>, capacity: usize) -> Self {
        Self { fill: lasting.single(), slots: lasting.list(capacity) }
    }

    pub fn clear(&mut self) {
        *self.fill = zeroed();
    }

    pub fn len(&self) -> usize {
        self.fill.len
    }

    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// The most that there have been.
    pub fn high(&self) -> usize {
        self.fill.high
    }

    pub fn as_slice(&self) -> &[Pair] {
        self.slots.get(..self.fill.len).unwrap_or(&[])
    }

    /// The pair at an index below [`len`](Self::len).
    pub fn get_mut(&mut self, index: usize) -> Option<&mut Pair> {
        self.slots.get_mut(index)
    }

    /// Removes a pair, puts the last in its place, and returns its contact.
    pub fn swap_remove(&mut self, index: usize) -> u16 {
        self.fill.shrink(1);
        let Some(&Pair { key, contact, packed, .. }) = self.slots.get(self.fill.len) else { return NONE };
        let Some(slot) = self.slots.get_mut(index) else { return NONE };
        (slot.key, slot.packed) = (key, packed);
        core::mem::replace(&mut slot.contact, contact)
    }

    /// Removes the pairs that `keep` refuses, and leaves the others in their order.
    pub fn retain(&mut self, mut keep: impl FnMut(&Pair) -> bool) {
        let mut kept = 0;
        for index in 0..self.fill.len {
            if let Some(&Pair { key, contact, packed, .. }) = self.slots.get(index).filter(|pair| keep(pair))
                && let Some(slot) = self.slots.get_mut(kept)
            {
                (slot.key, slot.contact, slot.packed) = (key, contact, packed);
                kept += 1;
            }
        }
        self.fill.len = kept;
    }

    /// If the pair at `index` has a contact, swaps it with the one at `place`, which is no later, and says so.
    pub fn promote(&mut self, index: usize, place: usize) -> bool {
        let Some([earlier @ .., pair]) = self.slots.get_mut(..=index) else { return false };
        let touching = pair.contact != NONE;
        if let Some(other) = earlier.get_mut(place).filter(|_| touching) {
            core::mem::swap(other, pair);
        }
        touching
    }

    /// Builds the hash table, with buckets for about `expected` more pairs.
    pub fn index(&mut self, expected: usize) -> PairSet {
        let mut buckets = 1;
        while buckets < self.fill.len + expected && 2 * buckets <= self.slots.len() {
            buckets *= 2;
        }
        for slot in self.slots.get_mut(..buckets).unwrap_or(&mut []) {
            slot.bucket = NONE;
        }
        let set = PairSet { mask: buckets - 1 };
        for index in 0..self.fill.len {
            self.enter(set, index);
        }
        set
    }

    /// Whether two pieces are listed, in either order.
    pub fn contains(&self, set: PairSet, key: Key) -> bool {
        let mut link = self.slots.get(set.bucket(key)).map_or(NONE, |slot| slot.bucket);
        while let Some(pair) = self.slots.get(usize::from(link).wrapping_sub(1)) {
            if pair.key.involves(key.a) & pair.key.involves(key.b) & (pair.key.index == key.index) {
                return true;
            }
            link = pair.next;
        }
        false
    }

    /// Appends a pair, and returns its index if there is room.
    pub fn push(&mut self, set: PairSet, key: Key, swept: bool) -> Option<usize> {
        let index = self.fill.len;
        let slot = self.slots.get_mut(index).filter(|_| index < u16::MAX.into())?;
        (slot.key, slot.contact, slot.packed) = (key, NONE, if swept { SWEPT } else { 0 });
        self.fill.grow(1);
        self.enter(set, index);
        Some(index)
    }

    fn enter(&mut self, set: PairSet, index: usize) {
        let bucket = self.slots.get(index).map_or(0, |pair| set.bucket(pair.key));
        let link = index as u16 + 1;
        let next = self.slots.get_mut(bucket).map_or(NONE, |slot| core::mem::replace(&mut slot.bucket, link));
        if let Some(pair) = self.slots.get_mut(index) {
            pair.next = next;
        }
    }
}
