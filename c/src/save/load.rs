//! Reading a save, and putting it in the place of what a world holds.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use engine::{Saved, Terrain};

use crate::raw::{Const, List, Mut};
use crate::result::bsResult::{BS_ERROR_FULL_MOVERS, BS_ERROR_TOO_MANY_MAPS};
use crate::result::{attempt, bsResult};
use crate::terrain::bsTileMap;
use crate::world::{bsCapacities, bsWorld};

/// The most different tile maps that a saved world may read in place. They are listed on the stack.
const MAX_MAPS: usize = 16;

/// What a save holds.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsSaveInfo {
    /// The game's own bytes, where they lie within the save, with no alignment.
    pub data: Const<c_void>,
    pub data_size: usize,
    /// How many bytes the save takes.
    pub size: usize,
    /// What a world needs to load it.
    pub usage: bsCapacities,
    pub reserved: [u32; 8],
}

/// Checks the save that these bytes start with, and says what it holds. Any bytes that follow it are ignored.
#[unsafe(no_mangle)]
pub extern "C" fn bsReadSave(bytes: Const<c_void>, size: usize, info: Mut<bsSaveInfo>) -> bsResult {
    attempt(|| {
        let (info, saved) = (info.required()?, Saved::read(bytes.cast().slice(size)?)?);
        info.set(bsSaveInfo {
            data: Const::start_of(saved.data()).cast(),
            data_size: saved.data().len(),
            size: saved.size(),
            usage: bsCapacities::of(&saved.usage(), saved.movers().count()),
            reserved: [0; 8],
        });
        Ok(())
    })
}

/// Replaces all that a world holds with a saved world, whose handles are then valid again. `maps` must include each tile
/// map that it read in place, of which there may be 16. `exact`, which may be null, says whether the world runs on in the
/// same bits, as it does if the save has its cache and is from this version.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_Load(
    world: Mut<bsWorld>,
    bytes: Const<c_void>,
    size: usize,
    maps: Const<Mut<bsTileMap>>,
    map_count: usize,
    exact: Mut<bool>,
) -> bsResult {
    world.produce(exact, |world| {
        let saved = Saved::read(bytes.cast().slice(size)?)?;
        let mut room = [MaybeUninit::<Terrain>::uninit(); MAX_MAPS];
        let (mut levels, mut names) = (List::new(&mut room), [None; MAX_MAPS]);
        for map in maps.slice(map_count)? {
            let level = map.to_const().terrain()?;
            let name = level.name();
            if saved.levels().any(|needed| needed == name) && !names.contains(&Some(name)) {
                *names.get_mut(levels.len()).ok_or(BS_ERROR_TOO_MANY_MAPS)? = Some(name);
                levels.push(level);
            }
        }
        if saved.movers().count() > world.movers.capacity() {
            return Err(BS_ERROR_FULL_MOVERS.into());
        }
        let loaded = world.load(&saved, &levels)?;
        world.movers.clear();
        for mover in saved.movers() {
            // A game in Rust can save a mover whose body it has removed.
            if world.body(mover.body()).is_ok() {
                world.movers.push(mover);
            }
        }
        Ok(loaded.exact)
    })
}
