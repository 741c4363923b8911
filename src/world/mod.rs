//! The facade: a world's capacities, and everything that a game can ask of it. It checks input, and calls the layers.

mod bodies;
mod contacts;
mod events;
#[cfg(feature = "defmt")]
mod format;
mod grip;
mod hash;
mod inspect;
mod inspect_shape;
mod joint_state;
mod joints;
mod lent;
mod memory;
mod motion;
mod named;
mod origin;
mod outline;
mod parts;
mod shape;
mod shapes;
mod sleep;
mod snapshot;
mod step;
mod terrain;
mod terrain_copy;
mod tiles;
mod usage;

use core::fmt;
use core::ops::{Deref, DerefMut};

pub use inspect::BodyRef;
pub use inspect_shape::ShapeRef;
pub use joint_state::JointState;
pub use lent::LentWorld;
use memory::{Arrays, Storage};
pub use named::{NamedCapacities, SnapshotOf};
pub(crate) use parts::Parts;
pub use shape::Shape;
pub use snapshot::Snapshot;
pub use terrain::Terrain;
pub use terrain_copy::TerrainCopy;
pub use usage::Usage;

use crate::continuous::Rules;
use crate::error::Error;
use crate::settings::Settings;
use crate::storage::indices;
use crate::storage::linked;

/// A world with room for a fixed number of things. It dereferences to [`AnyWorld`], which has all the methods.
///
/// | capacity | room for |
/// | --- | --- |
/// | `BODIES` | bodies, static ones included |
/// | `SHAPES` | shapes; a [chain](crate::Shape::chain) takes one for each segment |
/// | `CONTACTS` | pairs of shapes that touch while awake: about three for each body in a pile |
/// | `JOINTS` | joints |
/// | `EVENTS` | events that wait, plus one for each touch that is watched or sensed |
/// | `TERRAINS` | tile maps and long chains |
/// | `EDITS` | tiles that have been changed |
/// | `CORNERS` | corners for each shape, in a shared pool: a circle takes 1, a capsule 2 and a box 4 |
/// | `PAIRS` | pairs of shapes that are near each other, for each contact |
/// | `RECORDS` | contacts that are [recorded](AnyWorld::record_contacts) for the game to read, sleeping ones included |
/// | `TERRAIN_BYTES` | the data of terrains that are [copied](TerrainCopy), up to 1,000,000 |
///
/// No other may exceed 32,000. The code for joints, events and terrains is linked only if a game adds them.
/// [`world_type!`](crate::world_type) takes them by name, and [`AnyWorld::usage`] tells how much a game has needed.
///
/// A new world is all zeros, so in a `static` it takes no flash, and it is never built on the stack:
///
/// ```
/// use backstop::World;
/// use static_cell::ConstStaticCell;
///
/// static WORLD: ConstStaticCell<World<64, 96, 192>> = ConstStaticCell::new(World::new());
/// let world = WORLD.take();
/// assert_eq!(world.bodies().count(), 0);
/// ```
#[doc(alias("b2CreateWorld", "b2WorldId"))]
pub struct World<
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
>(AnyWorld<Arrays<BODIES, SHAPES, CONTACTS, JOINTS, EVENTS, TERRAINS, EDITS, CORNERS, PAIRS, RECORDS, TERRAIN_BYTES>>);

/// A [`World`] of any capacity. A game's functions take `&mut AnyWorld`, and are given `&mut world`.
///
/// Besides the errors that it lists, every method that takes a handle gives [`Error::StaleHandle`] for a stale one.
/// The type parameter is not for games to name.
pub struct AnyWorld<S: ?Sized = dyn Storage>(S);

/// Writes an `impl` for every choice of capacities.
macro_rules! for_any_capacity {
    (impl $($trait:path)?, $type:ident { $($body:tt)* }) => {
        impl<
            const BODIES: usize,
            const SHAPES: usize,
            const CONTACTS: usize,
            const JOINTS: usize,
            const EVENTS: usize,
            const TERRAINS: usize,
            const EDITS: usize,
            const CORNERS: usize,
            const PAIRS: usize,
            const RECORDS: usize,
            const TERRAIN_BYTES: usize,
        > $($trait for)? $type<BODIES, SHAPES, CONTACTS, JOINTS, EVENTS, TERRAINS, EDITS, CORNERS, PAIRS, RECORDS, TERRAIN_BYTES> { $($body)* }
    };
}
use for_any_capacity;

for_any_capacity! {
    impl, World {
        /// An empty world with the default [`Settings`].
        pub const fn new() -> Self {
            Self(AnyWorld(Arrays::new()))
        }
    }
}

for_any_capacity! {
    impl Default, World {
        fn default() -> Self {
            Self::new()
        }
    }
}

for_any_capacity! {
    impl Deref, World {
        type Target = AnyWorld;
        fn deref(&self) -> &AnyWorld {
            &self.0
        }
    }
}

for_any_capacity! {
    impl DerefMut, World {
        fn deref_mut(&mut self) -> &mut AnyWorld {
            &mut self.0
        }
    }
}

for_any_capacity! {
    impl fmt::Debug, World {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            AnyWorld::fmt(self, f)
        }
    }
}

impl fmt::Debug for AnyWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("usage", &self.usage()).finish_non_exhaustive()
    }
}

impl AnyWorld {
    /// The settings in force.
    pub fn settings(&self) -> Settings {
        self.view().space.config.settings_in_force()
    }

    /// Changes the settings, and wakes every body if they differ.
    ///
    /// # Errors
    /// If a value is not finite, or is outside the range that its builder gives.
    #[inline(always)]
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        // Inlined into a game that makes no such choice, this is dropped, and the code for the choices with it.
        if Rules::are_chosen(&settings) {
            linked::CHOICES.set();
        }
        self.configure(settings)
    }

    fn configure(&mut self, settings: Settings) -> Result<(), Error> {
        settings.check()?;
        let space = &mut self.parts().space;
        if settings != space.config.settings {
            space.config.configure(&settings);
            for body in indices(space.bodies.high()) {
                space.jolt(body);
            }
        }
        Ok(())
    }

    /// Gives the world a counter to time its stages by, such as a cycle counter. It may wrap.
    pub fn set_clock(&mut self, clock: Option<fn() -> u32>) {
        linked::CLOCK.set();
        *self.parts().clock = clock;
    }

    /// Empties the world in place and restores the default settings. Every handle goes stale.
    pub fn clear(&mut self) {
        self.parts().clear();
    }
}
