//! Checks that each slot of a save is given once, and that each record refers only to what has come before it.
//!
//! There is no heap, and the world must not change until all is checked. So a pass looks at one window of slots, which
//! fits on the stack, and a large save takes several passes.

use super::format::{Entries, Entry, JOINT_KINDS, SavedJoint, TABLES, Table, numbered};
use crate::codec::{Decoded, ensure};
use crate::joints::JointKind;
use crate::storage::NONE;

/// How many slots of each table a pass sees.
const WINDOW: usize = if cfg!(target_os = "none") { 128 } else { 2048 };
/// The most slots that a world has of anything.
const MAX_SLOTS: usize = 32_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    NotGiven,
    Free,
    Live,
    Terrain,
}

pub(super) fn check(contents: &[u8]) -> Decoded {
    let (mut start, mut end, mut has_gears) = (1, 2, false);
    while start < end {
        let mut window = Window { start, uses: [[Use::NotGiven; WINDOW]; 3], counts: [0; 3], highest: [0; 3] };
        let (mut entries, mut vacated) = (Entries::new(contents), [false; 3]);
        while let Some(entry) = entries.next()? {
            window.see(entry, &mut vacated)?;
            has_gears |= matches!(entry, Entry::Joint(SavedJoint { coupled: Some(_), .. }));
        }
        // If no slot comes twice, this leaves none out.
        ensure(window.counts == window.highest)?;
        (start, end) = (start + WINDOW, window.highest.into_iter().fold(0, usize::max) + 1);
    }
    if has_gears { check_gears(contents) } else { Ok(()) }
}

struct Window {
    start: usize,
    uses: [[Use; WINDOW]; 3],
    /// For each table, how many slots have been given, and the highest of them.
    counts: [usize; 3],
    highest: [usize; 3],
}

impl Window {
    /// `vacated` says which tables have had their vacancies.
    fn see(&mut self, entry: &Entry, vacated: &mut [bool; 3]) -> Decoded {
        match entry {
            Entry::Body(body) => self.give(Table::Bodies, body.handle.index, Use::Live),
            Entry::Shape(shape) if shape.terrain.is_some() => {
                self.give(Table::Shapes, shape.handle.index, Use::Terrain)
            }
            Entry::Shape(shape) => self.give(Table::Shapes, shape.handle.index, Use::Live),
            Entry::Piece(piece) => self.give(Table::Shapes, piece.handle.index, Use::Live),
            Entry::Joint(SavedJoint { handle, bodies: [a, b], .. }) => {
                self.refer(Table::Bodies, if *a == NONE { *b } else { *a }, &[Use::Live])?;
                self.refer(Table::Bodies, *b, &[Use::Live])?;
                self.give(Table::Joints, handle.index, Use::Live)
            }
            Entry::Island(island) => {
                island.bodies.iter().try_for_each(|body| self.refer(Table::Bodies, body, &[Use::Live]))
            }
            Entry::Vacancies(vacancies) => {
                let table = numbered(&TABLES, vacancies.table)?;
                ensure(!core::mem::replace(&mut vacated[table as usize], true))?;
                vacancies.freed.iter().try_for_each(|[slot, _]| self.give(table, slot, Use::Free))
            }
            Entry::Touch(touch) => {
                let [a, b] = touch.shapes;
                self.refer(
                    Table::Shapes,
                    a,
                    if touch.piece == 0 { &[Use::Live, Use::Terrain] } else { &[Use::Terrain] },
                )?;
                self.refer(Table::Shapes, b, &[Use::Live])
            }
            _ => Ok(()),
        }
    }

    fn give(&mut self, table: Table, slot: u16, given: Use) -> Decoded {
        let (table, slot) = (table as usize, usize::from(slot));
        ensure((1..=MAX_SLOTS).contains(&slot))?;
        self.counts[table] += 1;
        self.highest[table] = self.highest[table].max(slot);
        let seen = self.uses[table].get_mut(slot.wrapping_sub(self.start));
        ensure(seen.is_none_or(|seen| core::mem::replace(seen, given) == Use::NotGiven))
    }

    fn refer(&self, table: Table, slot: u16, wanted: &[Use]) -> Decoded {
        let (table, slot) = (table as usize, usize::from(slot));
        let seen = self.uses[table].get(slot.wrapping_sub(self.start));
        ensure((1..=self.highest[table]).contains(&slot) && seen.is_none_or(|seen| wanted.contains(seen)))
    }
}

/// Each gear must couple two hinges or sliders, and hold a body of each. The gears come after those.
#[inline(never)]
fn check_gears(contents: &[u8]) -> Decoded {
    let (mut start, mut end) = (0, 1);
    while start < end {
        let (mut entries, mut bodies) = (Entries::new(contents), [[NONE; 2]; WINDOW]);
        while let Some(entry) = entries.next()? {
            let Entry::Joint(joint) = entry else { continue };
            if let Some(seen) = bodies.get_mut(usize::from(joint.handle.index).wrapping_sub(start))
                && matches!(numbered(&JOINT_KINDS, joint.kind)?, JointKind::Revolute | JointKind::Prismatic)
            {
                *seen = joint.bodies;
            }
            for (coupled, body) in joint.coupled.into_iter().flatten().map(usize::from).zip(joint.bodies) {
                ensure(bodies.get(coupled.wrapping_sub(start)).is_none_or(|own| own.contains(&body)))?;
                end = end.max(coupled + 1);
            }
        }
        start += WINDOW;
    }
    Ok(())
}
