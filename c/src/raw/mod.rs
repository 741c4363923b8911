//! All the unsafe code: checks on the game's pointers, and values in the game's memory.
//!
//! Only C can make a [`Const`] or a [`Mut`]. It promises what cannot be checked: that a pointer which is neither null
//! nor misaligned leads to as much memory as the header says, for as long as it says.

mod memory;
mod pointer;

pub use memory::{Arena, List, Marked, Object, restore, snapshot, snapshot_size, space_for};
pub use pointer::{Const, Mut};

/// Ends the program through the C library.
pub fn abort() -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}

/// A desktop's `core` is built to unwind, and names this. Nothing here unwinds, and link-time optimisation drops the name.
#[cfg(all(debug_assertions, not(target_os = "none")))]
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() -> ! {
    abort()
}
