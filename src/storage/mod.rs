//! Arrays that are carved from a buffer, and that can be indexed without a panic.
//!
//! A layer that owns arrays has a `carve` function, which takes them from a [`Memory`] one after another. The same
//! function measures how many bytes they need, so no layer knows a capacity at compile time.

mod flags;
pub(crate) mod linked;
mod memory;
mod pool;

pub(crate) use flags::flags;
pub(crate) use memory::{Alignment, Column, List, Memory, ReadOnly, Single, zeroed};
pub(crate) use pool::{Pool, Slots};

/// The index that names nothing. Being zero, it lets an empty world be all zeros.
pub(crate) const NONE: u16 = 0;

/// How many of each thing a world has room for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Capacities {
    pub bodies: usize,
    pub shapes: usize,
    pub contacts: usize,
    pub joints: usize,
    pub events: usize,
    pub terrains: usize,
    pub edits: usize,
    /// In all, and not for each shape.
    pub corners: usize,
    /// In all, and not for each contact.
    pub pairs: usize,
    pub records: usize,
    pub terrain_bytes: usize,
}

/// The indices of a column's first `count` slots.
pub(crate) fn indices(count: u16) -> impl Iterator<Item = u16> {
    (0..count).map(|index| index + 1)
}

/// How much of a list is in use, and the most that has been.
#[derive(Clone, Copy)]
pub(crate) struct Fill {
    pub len: usize,
    pub high: usize,
}

impl Fill {
    pub fn grow(&mut self, by: usize) {
        self.len += by;
        self.high = self.high.max(self.len);
    }

    pub fn shrink(&mut self, by: usize) {
        self.len = self.len.saturating_sub(by);
    }
}

/// Removes `count` items at `at` from a list whose first `fill.len` are in use, and keeps the order of the rest.
pub(crate) fn remove_range<T: Copy>(items: &mut [T], fill: &mut Fill, at: usize, count: usize) {
    fill.shrink(count);
    for to in at..fill.len {
        if let Some(&item) = items.get(to + count)
            && let Some(slot) = items.get_mut(to)
        {
            *slot = item;
        }
    }
}

/// Writes the accessors for columns of one capacity: one that other layers may read by, and if it is named, one to write
/// by. Each index is checked against the `leader`.
macro_rules! accessors {
    ($leader:ident; $($(#[$doc:meta])* $get:ident $(, $visibility:vis fn $get_mut:ident)?: $column:ident -> $element:ty;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $get(&self, index: u16) -> &$element {
            self.$column.beside(&self.$leader, index)
        }
        $(
            #[inline(always)]
            $visibility fn $get_mut(&mut self, index: u16) -> &mut $element {
                self.$column.beside_mut(&self.$leader, index)
            }
        )?
    )*};
}
pub(crate) use accessors;
