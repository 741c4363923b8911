//! The bytes of a [`World`], and the only code that is compiled for each choice of capacities.
//!
//! Safe Rust cannot carve typed arrays from bytes, nor make a value in place without building it on the stack first.
#![allow(unsafe_code)]

use core::mem::{MaybeUninit, offset_of};
use core::panic::RefUnwindSafe;
use core::ptr::NonNull;

use super::{AnyWorld, Parts, World, for_any_capacity};
use crate::storage::{Alignment, Capacities, Memory, ReadOnly, zeroed};

/// The bytes of lasting memory and of scratch that these capacities need.
pub(super) const fn measure(room: &Capacities) -> [usize; 2] {
    // SAFETY: what is carved is never used.
    let (mut lasting, mut scratch) = unsafe { (Memory::new(None), Memory::new(None)) };
    Parts::carve(&mut lasting, &mut scratch, room);
    [lasting.used(), scratch.used()]
}

const NOTHING: Capacities = zeroed();
const FIXED: [usize; 2] = measure(&NOTHING);

/// The bytes that each of one capacity takes, in lasting memory (0) or in scratch (1).
macro_rules! bytes_for {
    ($capacity:ident, $region:literal) => {
        [MaybeUninit<u8>; measure(&Capacities { $capacity: 1, ..NOTHING })[$region] - FIXED[$region]]
    };
}

/// Room for a world's state. An array's length cannot be a sum of const parameters, so each term is a field. They say
/// nothing about where anything lies.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Lasting<
    const B: usize,
    const S: usize,
    const C: usize,
    const J: usize,
    const E: usize,
    const T: usize,
    const D: usize,
    const K: usize,
    const P: usize,
    const R: usize,
    const Y: usize,
> {
    alignment: [Alignment; 0],
    fixed: [MaybeUninit<u8>; FIXED[0]],
    bodies: [bytes_for!(bodies, 0); B],
    shapes: [bytes_for!(shapes, 0); S],
    contacts: [bytes_for!(contacts, 0); C],
    joints: [bytes_for!(joints, 0); J],
    events: [bytes_for!(events, 0); E],
    terrains: [bytes_for!(terrains, 0); T],
    edits: [bytes_for!(edits, 0); D],
    corners: [[bytes_for!(corners, 0); K]; S],
    pairs: [[bytes_for!(pairs, 0); P]; C],
    records: [bytes_for!(records, 0); R],
    terrain_bytes: [bytes_for!(terrain_bytes, 0); Y],
}

/// Room for a world's scratch.
#[derive(Clone, Copy)]
#[repr(C)]
struct Scratch<const B: usize, const C: usize, const J: usize> {
    alignment: [Alignment; 0],
    fixed: [MaybeUninit<u8>; FIXED[1]],
    bodies: [bytes_for!(bodies, 1); B],
    contacts: [bytes_for!(contacts, 1); C],
    joints: [bytes_for!(joints, 1); J],
    /// A step has begun and not ended. Between steps, that means that the hook has panicked.
    stepping: bool,
}

const _: () = {
    let others = Capacities {
        shapes: 1,
        events: 1,
        terrains: 1,
        edits: 1,
        corners: 1,
        pairs: 1,
        records: 1,
        terrain_bytes: 1,
        ..NOTHING
    };
    assert!(measure(&others)[1] == FIXED[1], "`Scratch` needs a field for each capacity that takes scratch");
};

#[doc(hidden)]
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Arrays<
    const B: usize,
    const S: usize,
    const C: usize,
    const J: usize,
    const E: usize,
    const T: usize,
    const D: usize,
    const K: usize,
    const P: usize,
    const R: usize,
    const Y: usize,
> {
    pub(super) lasting: Lasting<B, S, C, J, E, T, D, K, P, R, Y>,
    scratch: Scratch<B, C, J>,
}

/// Carves the parts from a pointer to a [`Storage`]. With the flag, it also gives a new world its default settings, and
/// so writes. The caller answers for how long the parts live.
pub(super) type Carver = unsafe fn(NonNull<u8>, bool) -> Parts<'static>;

/// A world's memory, of any size.
#[doc(hidden)]
pub trait Storage: Send + Sync + RefUnwindSafe {
    fn carver(&self) -> Carver;

    /// Notes that a step begins or ends. If the last one never ended, it first clears the scratch that that left.
    #[cfg(panic = "unwind")]
    fn set_stepping(&mut self, stepping: bool);
}

for_any_capacity! {
    impl, Arrays {
        /// Indices are 16 bits, and a shape needs two for its nodes.
        const ROOM: Capacities = {
            assert!(
                BODIES > 0 && SHAPES > 0 && CONTACTS > 0 && CORNERS > 0 && PAIRS > 0,
                "BODIES, SHAPES, CONTACTS, CORNERS and PAIRS must be at least 1"
            );
            assert!(
                BODIES <= 32_000 && SHAPES <= 32_000 && CONTACTS <= 32_000 && JOINTS <= 32_000 && TERRAINS <= 32_000
                    && RECORDS <= 32_000,
                "a capacity is over 32,000"
            );
            assert!(TERRAIN_BYTES <= 1_000_000, "TERRAIN_BYTES is over 1,000,000");
            Capacities {
                bodies: BODIES,
                shapes: SHAPES,
                contacts: CONTACTS,
                joints: JOINTS,
                events: EVENTS,
                terrains: TERRAINS,
                edits: EDITS,
                corners: CORNERS * SHAPES,
                pairs: PAIRS * CONTACTS,
                records: RECORDS,
                terrain_bytes: TERRAIN_BYTES,
            }
        };

        pub(super) const fn new() -> Self {
            let _ = Self::ROOM;
            zeroed()
        }

        /// # Safety
        /// `base` points to a `Self`, which is borrowed for as long as the parts are used.
        #[inline(always)]
        unsafe fn carve(base: NonNull<u8>) -> Parts<'static> {
            // SAFETY: both regions are aligned and as large as `measure` asked. They are only ever zeroed, copied
            // whole, or carved like this.
            unsafe {
                let scratch = base.add(offset_of!(Self, scratch));
                Parts::carve(&mut Memory::new(Some(base)), &mut Memory::new(Some(scratch)), &Self::ROOM)
            }
        }

        /// # Safety
        /// As for `carve`.
        #[inline(never)]
        unsafe fn carve_parts(base: NonNull<u8>, configure: bool) -> Parts<'static> {
            // SAFETY: the caller's promise. The first parts are gone before the second are made.
            unsafe {
                if configure {
                    Self::carve(base).space.config.ensure_configured();
                }
                Self::carve(base)
            }
        }
    }
}

for_any_capacity! {
    impl Storage, Arrays {
        fn carver(&self) -> Carver {
            Self::carve_parts
        }

        #[cfg(panic = "unwind")]
        fn set_stepping(&mut self, stepping: bool) {
            if stepping && self.scratch.stepping {
                // SAFETY: zeros are valid scratch.
                unsafe { (&raw mut self.scratch).write_bytes(0, 1) };
            }
            self.scratch.stepping = stepping;
        }
    }
}

impl AnyWorld {
    /// The world's parts, to read.
    pub(crate) fn view(&self) -> ReadOnly<'_, Parts<'_>> {
        // SAFETY: the parts borrow `self`, and cannot be written through.
        ReadOnly::new(unsafe { self.0.carver()(NonNull::from(&self.0).cast(), false) })
    }

    /// The world's parts, to change.
    pub(crate) fn parts(&mut self) -> Parts<'_> {
        // SAFETY: the parts borrow `self` uniquely.
        unsafe { self.0.carver()(NonNull::from(&mut self.0).cast(), true) }
    }
}

for_any_capacity! {
    impl, World {
        /// Sets up an empty world in `memory`, such as a section of external RAM.
        pub fn init(memory: &mut MaybeUninit<Self>) -> &mut Self {
            let _ = Arrays::<BODIES, SHAPES, CONTACTS, JOINTS, EVENTS, TERRAINS, EDITS, CORNERS, PAIRS, RECORDS, TERRAIN_BYTES>::ROOM;
            // SAFETY: a world is plain bytes, and `World::new()` is all zeros.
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

for_any_capacity! {
    impl, Lasting {
        /// A world's state, if it has these capacities.
        pub(super) fn of(world: &AnyWorld) -> Option<&Self> {
            // SAFETY: the capacities decide the type behind a world that holds its own state, which comes first in that.
            Self::fits(world).then(|| unsafe { NonNull::from(&world.0).cast().as_ref() })
        }

        pub(super) fn of_mut(world: &mut AnyWorld) -> Option<&mut Self> {
            // SAFETY: as for `of`.
            Self::fits(world).then(|| unsafe { NonNull::from(&mut world.0).cast().as_mut() })
        }

        fn fits(world: &AnyWorld) -> bool {
            // A lent world's state lies elsewhere than behind the reference.
            let (parts, start) = (world.view(), NonNull::from(&world.0).addr().get());
            core::ptr::from_ref(&*parts.clock).addr().wrapping_sub(start) < size_of_val(&world.0)
                && parts.room() == Arrays::<BODIES, SHAPES, CONTACTS, JOINTS, EVENTS, TERRAINS, EDITS, CORNERS, PAIRS, RECORDS, TERRAIN_BYTES>::ROOM
        }

        /// How many shapes the state holds.
        pub(super) fn shape_count(&self) -> u16 {
            let room = &Arrays::<BODIES, SHAPES, CONTACTS, JOINTS, EVENTS, TERRAINS, EDITS, CORNERS, PAIRS, RECORDS, TERRAIN_BYTES>::ROOM;
            // SAFETY: as for a world's own state. It is only read, and the scratch is not used.
            let (mut lasting, mut scratch) =
                unsafe { (Memory::new(Some(NonNull::from(self).cast())), Memory::new(None)) };
            Parts::carve(&mut lasting, &mut scratch, room).space.shapes.count()
        }
    }
}
