//! The shapes' part in a saved world. All that they hold lasts.

use super::Shapes;
use crate::storage::{Pool, Slots};

impl<'a> Slots<'a> for Shapes<'a> {
    fn pool(&self) -> &Pool<'a> {
        &self.pool
    }

    fn pool_mut(&mut self) -> &mut Pool<'a> {
        &mut self.pool
    }

    fn generation(&self, index: u16) -> u16 {
        self.identities[index].generation
    }

    fn set_generation(&mut self, index: u16, generation: u16) {
        self.identities[index].generation = generation;
    }
}

impl Shapes<'_> {
    /// Makes one shape the next after another in their body's list.
    pub fn set_next(&mut self, shape: u16, next: u16) {
        self.role_mut(shape).next = next;
    }
}
