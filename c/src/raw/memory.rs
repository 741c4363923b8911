//! Values in the game's memory.

use core::cell::Cell;
use core::ffi::c_void;
use core::mem::{self, MaybeUninit};
use core::ops::{Deref, DerefMut};
use core::{ptr, slice};

use engine::{Error, LentWorld, Mover};

use super::{Const, Mut};
use crate::result::bsResult::{BS_ERROR_NOT_A_SNAPSHOT, BS_ERROR_SHORT_MEMORY};
use crate::result::{Outcome, bsResult};

type Bytes = [MaybeUninit<u8>];

/// The bytes that an [`Arena`] gives to `count` items.
pub const fn space_for<T>(count: usize) -> usize {
    const { assert!(align_of::<T>() <= align_of::<usize>()) };
    (count * size_of::<T>()).next_multiple_of(size_of::<usize>())
}

/// What is left of the memory that the game gave. It is always aligned as a pointer is.
pub struct Arena(&'static mut Bytes);

impl Arena {
    pub fn new(memory: Mut<c_void>, size: usize, needed: usize) -> Outcome<Self> {
        memory.cast::<usize>().required()?;
        Ok(Self(memory.cast().array(size)?.get_mut(..needed).ok_or(BS_ERROR_SHORT_MEMORY)?))
    }

    pub fn take<T>(&mut self, count: usize) -> Outcome<&'static mut [MaybeUninit<T>]> {
        let (taken, rest) =
            mem::take(&mut self.0).split_at_mut_checked(space_for::<T>(count)).ok_or(BS_ERROR_SHORT_MEMORY)?;
        self.0 = rest;
        // SAFETY: the bytes are aligned, enough, and handed out once.
        Ok(unsafe { slice::from_raw_parts_mut(taken.as_mut_ptr().cast(), count) })
    }

    pub fn take_one<T>(&mut self) -> Outcome<&'static mut MaybeUninit<T>> {
        Ok(self.take(1)?.first_mut().ok_or(BS_ERROR_SHORT_MEMORY)?)
    }

    pub fn rest(self) -> &'static mut Bytes {
        self.0
    }
}

/// Something that C holds by a pointer and cannot look into.
pub trait Object: Sized + 'static {
    /// Any odd number that no other kind of object has.
    const MARK: usize;
    /// The error for a pointer to anything else.
    const MISTAKE: bsResult;
}

/// An object behind a mark that depends on its address, so that a copy of it, or other memory, is not taken for it.
#[repr(C)]
pub struct Marked<T> {
    mark: Cell<usize>,
    object: T,
}

impl<T: Object> Marked<T> {
    pub fn place(place: &'static mut MaybeUninit<Self>, object: T) -> Mut<T> {
        let mark = Cell::new(place.as_ptr().addr() ^ T::MARK);
        Mut::to(place.write(Self { mark, object })).cast()
    }

    #[inline(never)]
    pub fn open(pointer: Const<T>) -> Outcome<&'static Self> {
        let mark = pointer.cast::<usize>().checked()?;
        // SAFETY: only `place` writes this mark, and C promises that the memory has been left alone since.
        unsafe {
            if mark.read() == mark.addr().get() ^ T::MARK { Ok(mark.cast().as_ref()) } else { Err(T::MISTAKE.into()) }
        }
    }

    pub fn unmark(&self) {
        self.mark.set(0);
    }
}

impl<T> Deref for Marked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.object
    }
}

/// A list with a fixed capacity.
pub struct List<'a, T: Copy> {
    items: &'a mut [MaybeUninit<T>],
    len: usize,
}

impl<'a, T: Copy> List<'a, T> {
    pub fn new(items: &'a mut [MaybeUninit<T>]) -> Self {
        Self { items, len: 0 }
    }

    pub fn capacity(&self) -> usize {
        self.items.len()
    }

    /// Adds an item, if there is room.
    pub fn push(&mut self, item: T) -> Option<()> {
        self.items.get_mut(self.len)?.write(item);
        self.len += 1;
        Some(())
    }

    /// Removes the items that are not wanted, and keeps the order of the rest.
    pub fn retain(&mut self, wanted: impl Fn(&T) -> bool) {
        for index in 0..mem::take(&mut self.len) {
            // SAFETY: it was among the first `len`, and only earlier ones have been written since.
            let item = unsafe { self.items.get_unchecked(index).assume_init() };
            if wanted(&item) {
                self.push(item);
            }
        }
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn into_slice(self) -> &'a [T] {
        // SAFETY: the first `len` have been written.
        unsafe { slice::from_raw_parts(self.items.as_ptr().cast(), self.len) }
    }
}

impl<T: Copy> Deref for List<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the first `len` have been written.
        unsafe { slice::from_raw_parts(self.items.as_ptr().cast(), self.len) }
    }
}

impl<T: Copy> DerefMut for List<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: the first `len` have been written.
        unsafe { slice::from_raw_parts_mut(self.items.as_mut_ptr().cast(), self.len) }
    }
}

/// What a snapshot starts with. The movers follow it, and then the world's state.
#[derive(Clone, Copy)]
#[repr(C)]
struct SnapshotHead<C> {
    /// The address of `RUN`. A world's state holds addresses too, so it is of no use to a program that lies elsewhere.
    mark: usize,
    movers: usize,
    capacities: C,
}

static RUN: u8 = 1;

pub fn snapshot_size<C>(world: &LentWorld, movers: &List<Mover>) -> usize {
    space_for::<SnapshotHead<C>>(1) + space_for::<Mover>(movers.capacity()) + world.state().len()
}

/// Copies a world and its movers. `capacities` are all that decide their layout.
pub fn snapshot<C: 'static>(
    world: &LentWorld,
    movers: &List<Mover>,
    capacities: C,
    to: Mut<c_void>,
    size: usize,
) -> Outcome {
    let mut arena = Arena::new(to, size, snapshot_size::<C>(world, movers))?;
    arena.take_one()?.write(SnapshotHead { mark: ptr::from_ref(&RUN).addr(), movers: movers.len, capacities });
    copy(movers.items, arena.take(movers.capacity())?);
    copy(world.state(), arena.rest());
    Ok(())
}

/// Undoes [`snapshot`].
pub fn restore<C: PartialEq>(
    world: &mut LentWorld,
    movers: &mut List<Mover>,
    capacities: C,
    from: Const<c_void>,
    size: usize,
) -> Outcome {
    from.cast::<usize>().checked()?;
    let bytes: &Bytes = from.cast().slice(size)?;
    let (_, rest) = bytes.split_at_checked(space_for::<SnapshotHead<C>>(1)).ok_or(BS_ERROR_SHORT_MEMORY)?;
    let head: SnapshotHead<C> = from.cast().copy()?;
    if head.mark != ptr::from_ref(&RUN).addr() {
        return Err(BS_ERROR_NOT_A_SNAPSHOT.into());
    } else if head.capacities != capacities {
        return Err(Error::WrongCapacities.into());
    } else if head.movers > movers.capacity() {
        return Err(BS_ERROR_NOT_A_SNAPSHOT.into());
    }
    let (saved, rest) = rest.split_at_checked(space_for::<Mover>(movers.capacity())).ok_or(BS_ERROR_SHORT_MEMORY)?;
    let state = rest.get(..world.state().len()).ok_or(BS_ERROR_SHORT_MEMORY)?;
    // SAFETY: by its head, `snapshot` wrote this in this run for the same capacities. C promises that it is unchanged.
    unsafe {
        copy(slice::from_raw_parts(saved.as_ptr().cast(), head.movers), movers.items);
        copy(state, world.state_mut());
    }
    movers.len = head.movers;
    Ok(())
}

/// As much of `from` as fits. Unlike `copy_from_slice`, it cannot panic.
fn copy<T: Copy>(from: &[T], to: &mut [T]) {
    // SAFETY: both have that many, and a unique reference overlaps nothing.
    unsafe { ptr::copy_nonoverlapping(from.as_ptr(), to.as_mut_ptr(), from.len().min(to.len())) };
}
