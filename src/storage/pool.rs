//! Hands out the slots of a set of columns, and takes them back.

use super::{Column, Memory, NONE};

pub(crate) struct Pool<'a> {
    /// For a free slot, the next free slot. The spare holds the first, and the element past the capacity is [`high`].
    ///
    /// [`high`]: Self::high
    links: Column<'a, u16>,
    capacity: u16,
}

impl<'a> Pool<'a> {
    #[inline(always)]
    pub const fn carve(memory: &mut Memory<'a>, capacity: usize) -> Self {
        Self { links: memory.column(capacity + 1), capacity: capacity as u16 }
    }

    pub fn capacity(&self) -> u16 {
        self.capacity
    }

    /// The highest index ever handed out, which is also the most that were in use at once.
    pub fn high(&self) -> u16 {
        self.links[self.capacity + 1]
    }

    /// The slot that was freed last, or else a new one, or else `NONE`.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn take(&mut self) -> u16 {
        let (free, high) = (self.links[NONE], self.high());
        if free != NONE {
            self.links[NONE] = self.links[free];
            free
        } else if high < self.capacity {
            self.links[self.capacity + 1] = high + 1;
            high + 1
        } else {
            NONE
        }
    }

    /// Frees a slot. Freeing `NONE` does nothing.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn release(&mut self, index: u16) {
        if index != NONE {
            self.links[index] = core::mem::replace(&mut self.links[NONE], index);
        }
    }

    pub fn clear(&mut self) {
        (self.links[NONE], self.links[self.capacity + 1]) = (NONE, 0);
    }
}
