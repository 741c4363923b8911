//! Arrays whose capacity is erased and whose indexing cannot panic.
//!
//! The engine indexes them only with `NONE`, or with an index that the same table's `Slots` handed out; an index
//! from a game goes through [`Table::checked`]. Debug builds assert that, and hosted builds check it too. Optimised
//! bare-metal builds rely on it, because on a Cortex-M4F the checks cost 6 KB of flash and a fifth of every step.
#![allow(unsafe_code)]

use core::ops::{Index, IndexMut};
use core::ptr;

const TRUSTED: bool = cfg!(all(target_os = "none", not(debug_assertions)));

/// The index that names nothing. Being zero, it lets an empty world be all zeros.
pub(crate) const NONE: u16 = 0;

/// An array indexed from 1. Index 0 is a spare element, which stands for nothing.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Table<T, Items: ?Sized = [T]> {
    spare: T,
    items: Items,
}

/// A table that knows its capacity. A reference to one coerces to a reference to a `Table`.
pub(crate) type Array<T, const N: usize> = Table<T, [T; N]>;

impl<T: Copy, const N: usize> Array<T, N> {
    pub const fn filled(with: T) -> Self {
        Self { spare: with, items: [with; N] }
    }
}

impl<T> Table<T> {
    pub const fn capacity(&self) -> u16 {
        self.items.len() as u16
    }

    /// The element at any index at all; the spare if it is past the end.
    #[inline(always)]
    pub fn checked(&self, index: u16) -> &T {
        self.items.get(usize::from(index).wrapping_sub(1)).unwrap_or(&self.spare)
    }
}

/// `index` if it is at most `last`, and otherwise 0.
#[inline(always)]
fn in_range(index: u16, last: usize) -> usize {
    debug_assert!(usize::from(index) <= last);
    // A branch that is never taken keeps the check out of the chain of loads.
    if TRUSTED || usize::from(index) <= last {
        index.into()
    } else {
        core::hint::cold_path();
        0
    }
}

impl<T> Index<u16> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u16) -> &T {
        // SAFETY: `repr(C)` puts the items straight after the spare, and the offset is within them.
        unsafe { &*ptr::from_ref(self).cast::<T>().add(in_range(index, self.items.len())) }
    }
}

impl<T> IndexMut<u16> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u16) -> &mut T {
        let offset = in_range(index, self.items.len());
        // SAFETY: as for `index`.
        unsafe { &mut *ptr::from_mut(self).cast::<T>().add(offset) }
    }
}

/// A table of pairs, read as one array whose first two elements are the spare.
impl<T> Table<[T; 2]> {
    #[inline(always)]
    pub fn half(&self, index: u16) -> &T {
        // SAFETY: as for `index`, with two halves to an element.
        unsafe { &*ptr::from_ref(self).cast::<T>().add(in_range(index, 2 * self.items.len() + 1)) }
    }

    #[inline(always)]
    pub fn half_mut(&mut self, index: u16) -> &mut T {
        let offset = in_range(index, 2 * self.items.len() + 1);
        // SAFETY: as for `half`.
        unsafe { &mut *ptr::from_mut(self).cast::<T>().add(offset) }
    }
}

/// Hands out a table's slots, and takes them back on a list that runs through the free slots themselves.
#[derive(Clone, Copy)]
pub(crate) struct Slots {
    /// The highest index ever handed out, which is also the most that were in use at once.
    pub high: u16,
    free: u16,
}

impl Slots {
    pub const EMPTY: Self = Self { high: 0, free: NONE };

    /// A free slot. `link` reads what `release` returned for a slot.
    #[inline]
    pub fn take(&mut self, capacity: u16, link: impl FnOnce(u16) -> u16) -> Option<u16> {
        if self.free != NONE {
            let index = self.free;
            self.free = link(index);
            Some(index)
        } else if self.high < capacity {
            self.high += 1;
            Some(self.high)
        } else {
            None
        }
    }

    /// Frees a slot, and returns the link that the caller must store in it.
    #[inline]
    pub fn release(&mut self, index: u16) -> u16 {
        core::mem::replace(&mut self.free, index)
    }
}

/// The indices of a table's first `count` slots.
#[inline(always)]
pub(crate) fn indices(count: u16) -> impl Iterator<Item = u16> {
    (0..count).map(|index| index + 1)
}
