//! Copying a world's state in memory, and going back to it.

use core::ffi::c_void;

use crate::raw::{self, Const, Mut};
use crate::result::bsResult;
use crate::world::{State, bsCapacities, bsWorld};

/// How many bytes a snapshot of this world takes. It depends only on the capacities.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_GetSnapshotSize(world: Const<bsWorld>, size: Mut<usize>) -> bsResult {
    world.answer(size, |world| Ok(raw::snapshot_size::<bsCapacities>(&world.engine, &world.movers)))
}

/// Copies a world's state, with its movers, into memory that is aligned as a pointer is. It is as quick as `memcpy`, and
/// is for rollback. A snapshot may be moved, but it holds addresses: for a file or a network, use bsWorld_Save.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_Snapshot(world: Const<bsWorld>, memory: Mut<c_void>, size: usize) -> bsResult {
    world.read(|world| raw::snapshot(&world.engine, &world.movers, world.capacities, memory, size))
}

/// Goes back to an unchanged snapshot of this world, or of one with the same capacities. The same calls then give the
/// same bits, and the same handles.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_Restore(world: Mut<bsWorld>, memory: Const<c_void>, size: usize) -> bsResult {
    world.change(|State { engine, movers, capacities, .. }| raw::restore(engine, movers, *capacities, memory, size))
}
