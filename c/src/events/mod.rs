//! Switching on sensors, events and the hook.
//!
//! The engine links their code wherever one of its builders for them is named. A definition's flags are known only at
//! run time, so those builders are reached through [`Watchers`], which only `bsWorld_EnableEvents` names.

mod contacts;
mod hook;
mod queue;

use engine::{Capacity, Error, Shape, Terrain, TerrainCopy};

use crate::raw::Mut;
use crate::result::bsResult;
use crate::world::bsWorld;

/// What a shape's definition asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Watch {
    pub sensor: bool,
    pub senses_sensors: bool,
    pub events: bool,
    pub hook: bool,
}

impl Watch {
    pub const NONE: Self = Self { sensor: false, senses_sensors: false, events: false, hook: false };
}

/// Gives each kind of shape what its definition asks for.
pub struct Watchers {
    pub shape: for<'a> fn(Shape<'a>, Watch) -> Shape<'a>,
    pub terrain: fn(Terrain, Watch) -> Terrain,
    pub terrain_copy: for<'a> fn(TerrainCopy<'a>, Watch) -> TerrainCopy<'a>,
}

macro_rules! with_events_and_hook {
    ($shape:expr, $watch:expr) => {{
        let shape = if $watch.events { $shape.events() } else { $shape };
        if $watch.hook { shape.hooked() } else { shape }
    }};
}

static WATCHERS: Watchers = Watchers {
    shape: |shape, watch| {
        let shape = if watch.sensor { shape.sensor() } else { shape };
        let shape = if watch.senses_sensors { shape.sensor_of_sensors() } else { shape };
        with_events_and_hook!(shape, watch)
    },
    terrain: |terrain, watch| with_events_and_hook!(terrain, watch),
    terrain_copy: |terrain, watch| with_events_and_hook!(terrain, watch),
};

/// Lets the world's shapes be sensors, make events and use the hook. Call it once, on a world that has room for `events`.
/// A game that never calls it links none of their code.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_EnableEvents(world: Mut<bsWorld>) -> bsResult {
    world.change(|world| {
        if world.capacities.events == 0 {
            return Err(Error::Full(Capacity::Events).into());
        }
        world.watchers = Some(&WATCHERS);
        Ok(())
    })
}
