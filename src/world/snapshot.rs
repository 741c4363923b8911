//! Saving a world's state in memory, and going back to it.

use core::fmt;

use super::memory::Lasting;
use super::{AnyWorld, World, for_any_capacity};
use crate::error::Error;
use crate::storage::zeroed;

/// A copy of the state of a [`World`] with the same capacities, without its scratch.
///
/// A new one holds an empty world and is all zeros, so in a `static` it takes no flash.
///
/// ```
/// use backstop::{Body, Shape, Snapshot, World};
///
/// let (mut world, mut snapshot) = (World::<8, 8, 16>::new(), Snapshot::new());
/// let ball = world.add(Body::dynamic().velocity([3.0, 0.0]), Shape::circle(0.1)?)?;
/// world.save(&mut snapshot);
/// world.step(1.0 / 60.0)?;
/// let hash = world.hash();
///
/// world.remove_body(ball)?; // a wrong guess at the other player's input
/// world.restore(&snapshot);
/// world.step(1.0 / 60.0)?;
/// assert_eq!(world.hash(), hash);
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone)]
pub struct Snapshot<
    const BODIES: usize,
    const SHAPES: usize,
    const CONTACTS: usize,
    const JOINTS: usize = 0,
    const EVENTS: usize = 0,
    const TERRAINS: usize = 0,
    const EDITS: usize = 0,
    const CORNERS: usize = 4,
    const PAIRS: usize = 3,
    const RECORDS: usize = 0,
    const TERRAIN_BYTES: usize = 0,
>(Lasting<BODIES, SHAPES, CONTACTS, JOINTS, EVENTS, TERRAINS, EDITS, CORNERS, PAIRS, RECORDS, TERRAIN_BYTES>);

for_any_capacity! {
    impl, Snapshot {
        /// The snapshot of an empty world.
        pub const fn new() -> Self {
            Self(zeroed())
        }

        /// [`World::save`], for a function that has only an [`AnyWorld`].
        ///
        /// # Errors
        /// If the world has other capacities.
        pub fn save_from(&mut self, world: &AnyWorld) -> Result<(), Error> {
            Lasting::of(world).map(|state| copy(state, &mut self.0)).ok_or(Error::WrongCapacities)
        }

        /// [`World::restore`], for a function that has only an [`AnyWorld`].
        ///
        /// # Errors
        /// If the world has other capacities.
        pub fn restore_to(&self, world: &mut AnyWorld) -> Result<(), Error> {
            let clock = *world.view().clock;
            copy(&self.0, Lasting::of_mut(world).ok_or(Error::WrongCapacities)?);
            world.set_clock(clock);
            Ok(())
        }
    }
}

for_any_capacity! {
    impl Default, Snapshot {
        fn default() -> Self {
            Self::new()
        }
    }
}

for_any_capacity! {
    impl fmt::Debug, Snapshot {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.debug_struct("Snapshot").field("shapes", &self.0.shape_count()).finish_non_exhaustive()
        }
    }
}

#[cfg(feature = "defmt")]
for_any_capacity! {
    impl defmt::Format, Snapshot {
        fn format(&self, f: defmt::Formatter) {
            defmt::write!(f, "Snapshot {{ shapes: {} }}", self.0.shape_count());
        }
    }
}

for_any_capacity! {
    impl, World {
        /// Copies the state into a snapshot: settings, bodies, shapes, contacts, joints, tile edits and the events that
        /// wait. Nothing passes through the stack.
        pub fn save(
            &self,
            snapshot: &mut Snapshot<BODIES, SHAPES, CONTACTS, JOINTS, EVENTS, TERRAINS, EDITS, CORNERS, PAIRS, RECORDS, TERRAIN_BYTES>,
        ) {
            copy(&self.0.0.lasting, &mut snapshot.0);
        }

        /// Goes back to a snapshot of this world or of another. The same calls then give the same bits, and the same
        /// handles. The world keeps its own [clock](crate::AnyWorld::set_clock).
        ///
        /// Drop any handle that was made after the snapshot: it will name whatever is next added in its place.
        pub fn restore(
            &mut self,
            snapshot: &Snapshot<BODIES, SHAPES, CONTACTS, JOINTS, EVENTS, TERRAINS, EDITS, CORNERS, PAIRS, RECORDS, TERRAIN_BYTES>,
        ) {
            let clock = *self.view().clock;
            copy(&snapshot.0, &mut self.0.0.lasting);
            self.set_clock(clock);
        }
    }
}

fn copy<T: Copy>(from: &T, to: &mut T) {
    // Unoptimised, an assignment goes through the stack. The slices are of equal length, so neither way can panic.
    #[cfg(debug_assertions)]
    core::slice::from_mut(to).copy_from_slice(core::slice::from_ref(from));
    #[cfg(not(debug_assertions))]
    {
        *to = *from;
    }
}
