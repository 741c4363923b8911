//! Saving the slots that are not in use, so that stale handles stay stale and new ones come out the same.

use super::format::{Entry, SavedVacancies, TABLES, Table, number_of, numbered};
use crate::codec::{Decoded, Items, Writer};
use crate::space::Space;
use crate::storage::{NONE, Slots, indices};

impl Table {
    fn slots<'s, 'a>(self, space: &'s Space<'a>) -> &'s dyn Slots<'a> {
        match self {
            Self::Bodies => &space.bodies,
            Self::Shapes => &space.shapes,
            Self::Joints => &space.joints,
        }
    }

    fn slots_mut<'s, 'a>(self, space: &'s mut Space<'a>) -> &'s mut dyn Slots<'a> {
        match self {
            Self::Bodies => &mut space.bodies,
            Self::Shapes => &mut space.shapes,
            Self::Joints => &mut space.joints,
        }
    }
}

pub(super) fn write_all(writer: &mut Writer, space: &Space) {
    for table in TABLES {
        let slots = table.slots(space);
        let pool = slots.pool();
        let freed =
            |visit: &mut dyn FnMut([u16; 2])| pool.free().for_each(|slot| visit([slot, slots.generation(slot)]));
        // Only a world that has been cleared has generations beyond the slots that it has used since.
        let unused = pool.high() + 1..pool.capacity() + 1;
        let end = unused.clone().rfind(|&slot| slots.generation(slot) != 0).map_or(0, |last| last + 1);
        let beyond = |visit: &mut dyn FnMut(u16)| (unused.start..end).for_each(|slot| visit(slots.generation(slot)));
        if end > 0 || pool.free().next().is_some() {
            let (table, freed, beyond) = (number_of(&TABLES, table), Items::from(&freed), Items::from(&beyond));
            Entry::Vacancies(SavedVacancies { table, freed, beyond }).write(writer);
        }
    }
}

/// Makes the slots of a world that has been cleared those of a new one.
pub(super) fn forget_generations(space: &mut Space) {
    for table in TABLES {
        let slots = table.slots_mut(space);
        indices(slots.pool().capacity()).for_each(|slot| slots.set_generation(slot, 0));
    }
}

impl SavedVacancies<'_> {
    /// It comes after all that is in use. Slots that the world has no room for are left out.
    pub(super) fn restore(&self, space: &mut Space) -> Decoded {
        let slots = numbered(&TABLES, self.table)?.slots_mut(space);
        let (capacity, mut previous) = (slots.pool().capacity(), NONE);
        for [slot, generation] in self.freed.iter().filter(|&[slot, _]| slot <= capacity) {
            slots.set_generation(slot, generation);
            slots.pool_mut().offer(core::mem::replace(&mut previous, slot), slot);
        }
        for (slot, generation) in (slots.pool().high() + 1..capacity + 1).zip(self.beyond.iter()) {
            slots.set_generation(slot, generation);
        }
        Ok(())
    }
}
