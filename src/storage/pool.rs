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

    /// The free slots, in the order in which they will be handed out.
    pub fn free(&self) -> impl Iterator<Item = u16> {
        core::iter::successors(Some(self.links[NONE]), |&index| Some(self.links[index]))
            .take_while(|&index| index != NONE)
    }

    /// Counts a slot that is not in use as free, and as the next to be handed out after `previous`; or with `NONE`, as
    /// the first. The caller sees to it that every slot below it is in use or free in the end.
    pub fn offer(&mut self, previous: u16, index: u16) {
        self.links[self.capacity + 1] = self.high().max(index);
        self.links[index] = core::mem::replace(&mut self.links[previous], index);
    }

    pub fn clear(&mut self) {
        (self.links[NONE], self.links[self.capacity + 1]) = (NONE, 0);
    }
}

/// The slots that handles name, for a saved world to give each its place and its generation again.
pub(crate) trait Slots<'a> {
    fn pool(&self) -> &Pool<'a>;
    fn pool_mut(&mut self) -> &mut Pool<'a>;
    fn generation(&self, index: u16) -> u16;
    fn set_generation(&mut self, index: u16, generation: u16);

    /// Has the next thing that is added take this slot and this generation.
    fn reserve(&mut self, index: u16, generation: u16) {
        self.set_generation(index, generation);
        self.pool_mut().offer(NONE, index);
    }
}
