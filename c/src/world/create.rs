//! Making a world in the game's memory, emptying it and ending it.

use core::cell::{Cell, RefCell};
use core::ffi::c_void;

use engine::{LentWorld, Mover, Settings};

use super::{State, bsCapacities, bsWorld};
use crate::math::bsVec2;
use crate::raw::{Arena, Const, List, Marked, Mut, space_for};
use crate::result::bsResult::{BS_ERROR_BAD_CAPACITY, BS_OK};
use crate::result::{Outcome, attempt, bsResult};
use crate::values::{Bool, Cookie};

/// A world to be made. Start with bsDefaultWorldDef.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsWorldDef {
    /// By default: 64 bodies, 96 shapes, 192 contacts, and none of what is optional.
    pub capacities: bsCapacities,
    /// In units a second squared; (0, -10) by default.
    pub gravity: bsVec2,
    /// How many of the game's units of length make a metre, from 0.001 to 10,000; 1 by default. It scales every
    /// tolerance and limit, but not `gravity`.
    pub units_per_meter: f32,
    /// True by default.
    pub enable_sleep: Bool,
    pub reserved: [u32; 7],
    pub cookie: Cookie,
}

/// The definition of a small world, in metres and with y up.
#[unsafe(no_mangle)]
pub extern "C" fn bsDefaultWorldDef() -> bsWorldDef {
    bsWorldDef {
        capacities: bsCapacities { bodies: 64, shapes: 96, contacts: 192, ..Default::default() },
        gravity: bsVec2 { x: 0.0, y: -10.0 },
        units_per_meter: 1.0,
        enable_sleep: Bool::TRUE,
        reserved: [0; 7],
        cookie: Cookie::VALID,
    }
}

impl bsWorldDef {
    fn size(&self) -> Outcome<usize> {
        self.cookie.check()?;
        let engine = LentWorld::size(&self.capacities.for_engine()?).ok_or(BS_ERROR_BAD_CAPACITY)?;
        Ok(space_for::<Marked<bsWorld>>(1) + space_for::<Mover>(self.capacities.movers as usize) + engine)
    }
}

/// How many bytes a world needs. It differs between targets, and between versions.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorldSize(def: Const<bsWorldDef>, size: Mut<usize>) -> bsResult {
    attempt(|| {
        size.required()?.set(def.copy()?.size()?);
        Ok(())
    })
}

/// Makes an empty world in `size` bytes of memory that is aligned as a pointer is. The memory may hold anything, and is
/// the world's from then on. It is all that the world ever uses, besides the stack.
#[unsafe(no_mangle)]
pub extern "C" fn bsCreateWorld(
    def: Const<bsWorldDef>,
    memory: Mut<c_void>,
    size: usize,
    world: Mut<Mut<bsWorld>>,
) -> bsResult {
    attempt(|| {
        let (world, def) = (world.required()?, def.copy()?);
        let mut arena = Arena::new(memory, size, def.size()?)?;
        let (place, movers) = (arena.take_one()?, List::new(arena.take(def.capacities.movers as usize)?));
        let settings = Settings::new().gravity(def.gravity).unit(def.units_per_meter).sleep(def.enable_sleep.get()?);
        let room = def.capacities.for_engine()?;
        let capacities = bsCapacities::of(&room, movers.capacity());
        let engine = LentWorld::new(arena.rest(), &room, settings)?;
        let state = RefCell::new(State { engine, movers, capacities, watchers: None });
        world.set(Marked::place(place, bsWorld { state, last_error: Cell::new(BS_OK.into()) }));
        Ok(())
    })
}

/// Ends a world, so that later calls on it are refused. There is nothing to free: a game may also just reuse the memory.
#[unsafe(no_mangle)]
pub extern "C" fn bsDestroyWorld(world: Mut<bsWorld>) -> bsResult {
    world.change(|_| Marked::open(world.to_const()).map(Marked::unmark))
}

/// Empties a world, so that every handle goes stale. It keeps its settings, but has no work budget and records no contacts.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_Clear(world: Mut<bsWorld>) -> bsResult {
    world.change(|world| {
        let settings = world.settings();
        world.clear();
        world.movers.clear();
        Ok(world.set_settings(settings)?)
    })
}

/// Makes a point the world's origin, by subtracting it from every position, those of movers included.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_ShiftOrigin(world: Mut<bsWorld>, origin: bsVec2) -> bsResult {
    world.change(|world| {
        // The movers are tried first, so that a refusal changes nothing.
        world.movers.iter().try_for_each(|&(mut mover)| mover.shift_origin(origin))?;
        world.shift_origin(origin)?;
        Ok(world.movers.iter_mut().try_for_each(|mover| mover.shift_origin(origin))?)
    })
}
