//! Writing a world as bytes that last.

use core::ffi::c_void;

use engine::Save;

use crate::raw::{Const, Mut};
use crate::result::{Outcome, bsResult};
use crate::values::{Bool, Cookie};
use crate::world::{State, bsWorld};

/// What goes into a save. Start with bsDefaultSaveDef.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsSaveDef {
    /// Bytes of the game's own, which go under the same checksum; none by default.
    pub data: Const<c_void>,
    pub data_size: usize,
    /// With the contacts, as by default, a loaded world runs on in the same bits. Without them the save is smaller.
    pub with_cache: Bool,
    pub reserved: [u32; 6],
    pub cookie: Cookie,
}

/// The definition of a save that holds the whole world, and nothing else.
#[unsafe(no_mangle)]
pub extern "C" fn bsDefaultSaveDef() -> bsSaveDef {
    bsSaveDef { data: Const::NULL, data_size: 0, with_cache: Bool::TRUE, reserved: [0; 6], cookie: Cookie::VALID }
}

/// How many bytes bsWorld_Save would write now.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_GetSaveSize(world: Const<bsWorld>, def: Const<bsSaveDef>, size: Mut<usize>) -> bsResult {
    world.answer(size, |world| Ok(def.copy()?.save(world)?.size()))
}

/// Writes a world with its movers, and sets `size` to the bytes written. They load on any target, from C or from Rust, in
/// this version and every later one. A tile map that is read in place is named, and not copied.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_Save(
    world: Const<bsWorld>,
    def: Const<bsSaveDef>,
    buffer: Mut<c_void>,
    capacity: usize,
    size: Mut<usize>,
) -> bsResult {
    world.answer(size, |world| Ok(def.copy()?.save(world)?.to_slice(buffer.cast().bytes(capacity)?)?))
}

impl bsSaveDef {
    fn save<'a>(&self, world: &'a State) -> Outcome<Save<'a>> {
        self.cookie.check()?;
        let save = Save::of(world).movers(&world.movers).data(self.data.cast().slice(self.data_size)?);
        Ok(if self.with_cache.get()? { save } else { save.without_cache() })
    }
}
