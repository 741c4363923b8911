//! Makes a world in memory that the caller supplies.
//!
//! Safe Rust can only build a value and then move it, which may put the whole world on the stack.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;

use super::storage::Arrays;
use super::{World, for_any_capacity};

for_any_capacity! {
    impl, World {
        /// Sets up an empty world in `memory`, such as a section of external RAM.
        pub fn init(memory: &mut MaybeUninit<Self>) -> &mut Self {
            let () = Arrays::<BODIES, SHAPES, CONTACTS, JOINTS, EVENTS, TERRAINS, EDITS, CORNERS, PAIRS>::VALID;
            // SAFETY: `World::new()` is all zeros. Its fields are numbers, enums whose first variant is 0, options of
            // thin references and function pointers, and a heapless queue, which is a length and raw storage.
            unsafe {
                memory.as_mut_ptr().write_bytes(0, 1);
                memory.assume_init_mut()
            }
        }

        /// An empty world on the heap.
        #[cfg(feature = "alloc")]
        pub fn boxed() -> alloc::boxed::Box<Self> {
            let mut memory = alloc::boxed::Box::new_uninit();
            Self::init(&mut memory);
            // SAFETY: `init` has just filled it.
            unsafe { memory.assume_init() }
        }
    }
}
