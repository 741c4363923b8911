//! The pairs of shapes whose boxes overlap, kept from step to step.

use super::Key;
use crate::math::max;
use crate::table::NONE;

const SWEPT: u16 = 1 << 15;

#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub key: Key,
    pub contact: u16,
    /// The top half of an `f32`, whose sign is [`Pair::is_swept`] and whose size is [`Pair::room`].
    room: u16,
    /// The hash table lies in the list itself: this slot's bucket, and the next pair in this pair's bucket.
    bucket: u16,
    next: u16,
}

impl Pair {
    pub const ZERO: Self = Self { key: Key::NONE, contact: NONE, room: 0, bucket: 0, next: 0 };

    /// How far the shapes can move towards each other with no need of a test.
    #[inline(always)]
    pub fn room(&self) -> f32 {
        f32::from_bits(u32::from(self.room & !SWEPT) << 16)
    }

    /// Becomes another pair, leaving the hash table's fields alone.
    #[inline(always)]
    pub fn take_place_of(&mut self, other: &Self) {
        (self.key.a, self.key.b, self.key.index) = (other.key.a, other.key.b, other.key.index);
        (self.contact, self.room) = (other.contact, other.room);
    }

    /// Whether the promise covers the pair.
    #[inline(always)]
    pub fn is_swept(&self) -> bool {
        self.room & SWEPT != 0
    }

    /// Dropping the low bits rounds down, which is the safe way.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn set_room(&mut self, room: f32) {
        self.room = self.room & SWEPT | (max(room, 0.0).to_bits() >> 16) as u16;
    }
}

/// Tells new pairs from those already listed. It is built only in steps when some shape needs it.
pub(crate) struct PairSet {
    mask: usize,
}

impl PairSet {
    /// Indexes the first `count` pairs, in about `expected` buckets.
    pub fn build(pairs: &mut [Pair], count: usize, expected: usize) -> Self {
        let mut buckets = 1;
        while buckets < expected && 2 * buckets <= pairs.len() {
            buckets *= 2;
        }
        for slot in pairs.iter_mut().take(buckets) {
            slot.bucket = NONE;
        }
        let set = Self { mask: buckets - 1 };
        for index in 0..count {
            set.enter(pairs, index);
        }
        set
    }

    #[inline]
    pub fn contains(&self, pairs: &[Pair], key: Key) -> bool {
        let mut link = pairs.get(self.bucket(key)).map_or(NONE, |slot| slot.bucket);
        while let Some(pair) = pairs.get(usize::from(link).wrapping_sub(1)) {
            if pair.key == key {
                return true;
            }
            link = pair.next;
        }
        false
    }

    /// Puts a new pair at `index`, if the list is that long.
    pub fn insert(&self, pairs: &mut [Pair], index: usize, key: Key, swept: bool) -> bool {
        let Some(slot) = pairs.get_mut(index).filter(|_| index < u16::MAX.into()) else { return false };
        *slot = Pair { key, room: if swept { SWEPT } else { 0 }, bucket: slot.bucket, ..Pair::ZERO };
        self.enter(pairs, index);
        true
    }

    #[inline]
    fn enter(&self, pairs: &mut [Pair], index: usize) {
        let bucket = pairs.get(index).map_or(0, |pair| self.bucket(pair.key));
        let next = pairs.get_mut(bucket).map_or(NONE, |slot| core::mem::replace(&mut slot.bucket, index as u16 + 1));
        if let Some(pair) = pairs.get_mut(index) {
            pair.next = next;
        }
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> usize {
        let mixed = (u32::from(key.a) << 16 | u32::from(key.b)).wrapping_add(key.index.wrapping_mul(7919));
        (mixed.wrapping_mul(0x9E37_79B1) >> 16) as usize & self.mask
    }
}
