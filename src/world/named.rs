//! Naming the types of a world and of its snapshot, without a row of bare numbers.

use super::{Snapshot, World, for_any_capacity};
use crate::storage::zeroed;

/// The type of a [`World`], with its capacities given by name and in any order.
///
/// The names are those of the capacities, in lower case. `bodies`, `shapes` and `contacts` must be given, and the
/// others have their defaults. A [`Usage`](crate::Usage) prints the declaration that a game needs.
///
/// ```
/// use backstop::{World, world_type};
///
/// type Table = world_type! { bodies: 12, shapes: 15, contacts: 24, pairs: 2 };
/// let table: World<12, 15, 24, 0, 0, 0, 0, 4, 2> = Table::new();
/// ```
///
/// A name that is misspelt or repeated does not compile:
///
/// ```compile_fail,E0560
/// type Table = backstop::world_type! { bodies: 12, shapes: 15, contacts: 24, joint: 2 };
/// ```
#[macro_export]
macro_rules! world_type {
    ($($name:ident: $value:expr),+ $(,)?) => {
        $crate::world_type!(@each [bodies shapes contacts joints events terrains edits corners pairs records terrain_bytes] {
            #[allow(clippy::needless_update)]
            let named = $crate::NamedCapacities { $($name: $value,)+ ..$crate::NamedCapacities::DEFAULT };
            named
        })
    };
    (@each [$($capacity:ident)+] $named:block) => {
        $crate::World<$({ ($named).$capacity }),+>
    };
}

/// What [`world_type!`] fills in. Games do not name it.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct NamedCapacities {
    pub bodies: usize,
    pub shapes: usize,
    pub contacts: usize,
    pub joints: usize,
    pub events: usize,
    pub terrains: usize,
    pub edits: usize,
    pub corners: usize,
    pub pairs: usize,
    pub records: usize,
    pub terrain_bytes: usize,
}

impl NamedCapacities {
    pub const DEFAULT: Self = Self { corners: 4, pairs: 3, ..zeroed() };
}

/// The [`Snapshot`] that has the capacities of the world `W`.
///
/// ```
/// use backstop::{SnapshotOf, world_type};
///
/// type Track = world_type! { bodies: 8, shapes: 40, contacts: 16, joints: 4 };
/// struct Rollback {
///     frames: [SnapshotOf<Track>; 4],
/// }
/// let mut rollback = Rollback { frames: Default::default() };
/// Track::new().save(&mut rollback.frames[0]);
/// ```
pub type SnapshotOf<W> = <W as HasSnapshot>::Snapshot;

/// It is not exported, so only worlds have it.
pub trait HasSnapshot {
    type Snapshot;
}

for_any_capacity! {
    impl HasSnapshot, World {
        type Snapshot = Snapshot<BODIES, SHAPES, CONTACTS, JOINTS, EVENTS, TERRAINS, EDITS, CORNERS, PAIRS, RECORDS, TERRAIN_BYTES>;
    }
}
