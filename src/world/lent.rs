//! A world whose capacities are chosen at run time, in memory that is lent to it. The C library is built on this.
//!
//! Safe Rust cannot carve typed arrays from bytes.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use core::ptr::NonNull;

use super::memory::{Carver, Storage, measure};
use super::{AnyWorld, Parts, Usage};
use crate::error::Error;
use crate::settings::Settings;
use crate::storage::{Alignment, Capacities, Memory};

const ALIGNMENT: usize = align_of::<Alignment>();

/// A world in lent memory. It dereferences to [`AnyWorld`]. Only the C library may rely on it.
#[doc(hidden)]
pub struct LentWorld(AnyWorld<Carved>);

/// Memory that has been carved once and for all, since copying the parts costs less than carving them again.
struct Carved {
    parts: Parts<'static>,
    lasting: NonNull<[MaybeUninit<u8>]>,
    #[cfg(panic = "unwind")]
    scratch: NonNull<[MaybeUninit<u8>]>,
    #[cfg(panic = "unwind")]
    stepping: bool,
}

// SAFETY: it gives the access that the `&'static mut` that it was made from does.
unsafe impl Send for Carved {}
// SAFETY: as for `Send`.
unsafe impl Sync for Carved {}

impl LentWorld {
    /// The bytes, of any alignment, that a world needs for these capacities; or `None` if no world can have them.
    pub fn size(capacities: &Usage) -> Option<usize> {
        let [lasting, scratch] = regions(&room(capacities)?);
        Some(ALIGNMENT - 1 + lasting + scratch)
    }

    /// An empty world.
    ///
    /// # Errors
    /// [`Error::WrongCapacities`], [`Error::BufferTooSmall`], or those of [`AnyWorld::set_settings`]. The memory is then
    /// as it was.
    #[inline(always)]
    pub fn new(memory: &'static mut [MaybeUninit<u8>], capacities: &Usage, settings: Settings) -> Result<Self, Error> {
        settings.check()?;
        let mut world = Self(AnyWorld(Carved::new(memory, &room(capacities).ok_or(Error::WrongCapacities)?)?));
        world.set_settings(settings).map(|()| world)
    }

    /// What a [`Snapshot`](crate::Snapshot) would hold.
    pub fn state(&self) -> &[MaybeUninit<u8>] {
        // SAFETY: nothing writes to the memory while `self` is borrowed.
        unsafe { self.0.0.lasting.as_ref() }
    }

    /// The [state](Self::state), to be restored.
    ///
    /// # Safety
    /// It may only be overwritten whole, with the state of a world of the same capacities in this run of the program.
    pub unsafe fn state_mut(&mut self) -> &mut [MaybeUninit<u8>] {
        // SAFETY: `self` is borrowed uniquely.
        unsafe { self.0.0.lasting.as_mut() }
    }
}

/// The capacities, if they are within the limits of a [`World`](super::World), and their bytes cannot overflow.
fn room(capacities: &Usage) -> Option<Capacities> {
    let Usage { bodies, shapes, contacts, joints, events, terrains, edits, corners, pairs, records, terrain_bytes } =
        *capacities;
    let valid = [bodies, shapes, contacts, corners, pairs].iter().all(|&count| count > 0)
        && [bodies, shapes, contacts, joints, events, terrains, edits, records].iter().all(|&count| count <= 32_000)
        && [corners, pairs, terrain_bytes].iter().all(|&count| count <= 1_000_000);
    let room = Capacities {
        bodies,
        shapes,
        contacts,
        joints,
        events,
        terrains,
        edits,
        corners,
        pairs,
        records,
        terrain_bytes,
    };
    valid.then_some(room)
}

/// The bytes of lasting memory and of scratch, each rounded up so that what follows it is aligned.
#[inline(never)]
fn regions(room: &Capacities) -> [usize; 2] {
    measure(room).map(|bytes| bytes.next_multiple_of(ALIGNMENT))
}

impl Carved {
    #[inline(never)]
    fn new(memory: &'static mut [MaybeUninit<u8>], room: &Capacities) -> Result<Self, Error> {
        let [lasting_len, scratch_len] = regions(room);
        let padding = memory.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        let memory = memory.get_mut(padding..padding + lasting_len + scratch_len).ok_or(Error::BufferTooSmall)?;
        memory.fill(MaybeUninit::new(0));
        let (lasting, scratch) = memory.split_at_mut_checked(lasting_len).ok_or(Error::BufferTooSmall)?;
        let (lasting, scratch) = (NonNull::from(lasting), NonNull::from(scratch));
        // SAFETY: both regions are aligned, zeroed, as large as `measure` asked, and ours for ever.
        let (mut first, mut second) = unsafe { (Memory::new(Some(lasting.cast())), Memory::new(Some(scratch.cast()))) };
        Ok(Self {
            parts: Parts::carve(&mut first, &mut second, room),
            lasting,
            #[cfg(panic = "unwind")]
            scratch,
            #[cfg(panic = "unwind")]
            stepping: false,
        })
    }

    /// # Safety
    /// `base` points to a `Self`, which is borrowed for as long as the parts are used.
    unsafe fn copy_parts(base: NonNull<u8>, configure: bool) -> Parts<'static> {
        // SAFETY: the caller's promise. Parts are only pointers, and the first copy is gone before the second is made.
        unsafe {
            let parts = &raw const (*base.cast::<Self>().as_ptr()).parts;
            if configure {
                parts.read().space.config.ensure_configured();
            }
            parts.read()
        }
    }
}

impl Storage for Carved {
    fn carver(&self) -> Carver {
        Self::copy_parts
    }

    #[cfg(panic = "unwind")]
    fn set_stepping(&mut self, stepping: bool) {
        if stepping && self.stepping {
            // SAFETY: `self` is borrowed uniquely, and zeros are valid scratch.
            unsafe { self.scratch.as_mut().fill(MaybeUninit::new(0)) };
        }
        self.stepping = stepping;
    }
}

impl Deref for LentWorld {
    type Target = AnyWorld;

    fn deref(&self) -> &AnyWorld {
        &self.0
    }
}

impl DerefMut for LentWorld {
    fn deref_mut(&mut self) -> &mut AnyWorld {
        &mut self.0
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use crate::{Body, Shape, Snapshot, World};

    const ROOM: Usage =
        Usage { bodies: 8, shapes: 8, contacts: 16, corners: 32, pairs: 48, ..crate::storage::zeroed() };

    fn lend(offset: usize) -> LentWorld {
        let memory = std::vec![MaybeUninit::new(0xa5); offset + LentWorld::size(&ROOM).unwrap()].leak();
        LentWorld::new(&mut memory[offset..], &ROOM, Settings::new()).unwrap()
    }

    fn drop_boxes(world: &mut AnyWorld) -> u64 {
        world.set_settings(Settings::new().gravity([0.0, -10.0])).unwrap();
        world.add(Body::fixed(), Shape::rect(9.0, 1.0).unwrap()).unwrap();
        for level in 1..8 {
            world.add(Body::dynamic().at([0.0, 1.1 * level as f32]), Shape::rect(1.0, 1.0).unwrap()).unwrap();
        }
        (0..60).for_each(|_| assert!(world.step(1.0 / 60.0).unwrap().overflow.is_empty()));
        world.hash()
    }

    #[test]
    fn a_lent_world_runs_as_a_fixed_one_does_at_any_alignment() {
        let expected = drop_boxes(&mut World::<8, 8, 16>::new());
        (0..ALIGNMENT).for_each(|offset| assert_eq!(drop_boxes(&mut lend(offset)), expected));
    }

    #[test]
    fn a_typed_snapshot_refuses_a_lent_world() {
        let (mut world, mut snapshot) = (lend(0), Snapshot::<8, 8, 16>::new());
        assert_eq!(snapshot.save_from(&world), Err(Error::WrongCapacities));
        assert_eq!(snapshot.restore_to(&mut world), Err(Error::WrongCapacities));
    }
}
