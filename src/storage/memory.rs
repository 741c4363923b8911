//! Typed arrays in untyped memory. Safe Rust cannot lay arrays of different types out in one buffer.
//!
//! A [`Column`] is indexed only with `NONE`, or with an index that its owner's pool handed out. Debug builds assert
//! that, and hosted builds check it. Optimised bare-metal builds trust it unless the feature `checked` is on, because
//! on a Cortex-M4F the checks cost much flash and time.
#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::ops::{Deref, DerefMut, Index, IndexMut};
use core::ptr::NonNull;
use core::slice;

const CHECKED: bool = cfg!(any(not(target_os = "none"), debug_assertions, feature = "checked"));

/// Aligned as strictly as any element is: to a pointer, and where there is SIMD, to a lane or a tree's node.
#[derive(Clone, Copy)]
#[cfg_attr(any(target_pointer_width = "64", target_feature = "sse2", target_feature = "simd128"), repr(align(32)))]
pub(crate) struct Alignment(#[expect(dead_code, reason = "only its alignment is used")] usize);

/// The value whose bytes are all zero. For a type that has no such value, it fails to compile.
#[inline(always)]
pub(crate) const fn zeroed<T: Copy>() -> T {
    // SAFETY: the compiler rejects a constant that is not valid for its type.
    const { unsafe { core::mem::zeroed::<T>() } }
}

/// What is left of a buffer that is being carved.
pub(crate) struct Memory<'a> {
    /// `None` if the arrays are only being measured.
    base: Option<NonNull<u8>>,
    used: usize,
    /// What `used` is a multiple of, whatever the capacities.
    alignment: usize,
    lifetime: PhantomData<&'a ()>,
}

impl<'a> Memory<'a> {
    /// # Safety
    /// `base` has the alignment of [`Alignment`], and room for all that is carved. Its bytes are zeros, or were last
    /// carved in the same way. Nothing else writes to them for `'a`, or reads them unless all is [`ReadOnly`].
    ///
    /// With `None`, what is carved is never used.
    #[inline(always)]
    pub const unsafe fn new(base: Option<NonNull<u8>>) -> Self {
        Self { base, used: 0, alignment: align_of::<Alignment>(), lifetime: PhantomData }
    }

    /// The bytes that have been carved. A measurement allows for the worst padding, so it is linear in each capacity.
    pub const fn used(&self) -> usize {
        self.used
    }

    #[inline(always)]
    const fn take<T: Copy>(&mut self, count: usize) -> Pointer<'a, T> {
        const { assert!(align_of::<T>() <= align_of::<Alignment>()) };
        let (_zeros_are_valid, align) = (zeroed::<T>(), align_of::<T>());
        let (start, first) = match self.base {
            Some(base) => {
                let start = (self.used + align - 1) & !(align - 1);
                // SAFETY: the contract of `new`.
                (start, unsafe { base.add(start) }.cast())
            }
            None => (self.used + align.saturating_sub(self.alignment), NonNull::dangling()),
        };
        (self.used, self.alignment) = (start + count * size_of::<T>(), align);
        Pointer(first, PhantomData)
    }

    #[inline(always)]
    pub const fn single<T: Copy>(&mut self) -> Single<'a, T> {
        Single(self.take(1))
    }

    #[inline(always)]
    pub const fn list<T: Copy>(&mut self, len: usize) -> List<'a, T> {
        List { first: self.take(len), len }
    }

    #[inline(always)]
    pub const fn column<T: Copy>(&mut self, capacity: usize) -> Column<'a, T> {
        Column { spare: self.take(capacity + 1), capacity: [capacity; _] }
    }
}

/// It stands for `&'a mut T`, but may also point into memory that is only read.
struct Pointer<'a, T>(NonNull<T>, PhantomData<&'a ()>);

// SAFETY: it gives the access that `&mut T` does.
unsafe impl<T: Send + Sync> Send for Pointer<'_, T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Pointer<'_, T> {}

/// One value.
pub(crate) struct Single<'a, T>(Pointer<'a, T>);

impl<T> Deref for Single<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the contract of `Memory::new`.
        unsafe { self.0.0.as_ref() }
    }
}

impl<T> DerefMut for Single<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: the contract of `Memory::new`.
        unsafe { self.0.0.as_mut() }
    }
}

/// A plain slice.
pub(crate) struct List<'a, T> {
    first: Pointer<'a, T>,
    len: usize,
}

impl<T> List<'_, T> {
    pub const EMPTY: Self = Self { first: Pointer(NonNull::dangling(), PhantomData), len: 0 };
}

impl<T> Deref for List<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the contract of `Memory::new`.
        unsafe { slice::from_raw_parts(self.first.0.as_ptr(), self.len) }
    }
}

impl<T> DerefMut for List<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: the contract of `Memory::new`.
        unsafe { slice::from_raw_parts_mut(self.first.0.as_ptr(), self.len) }
    }
}

/// An array indexed from 1. Index 0 is a spare element, so that `NONE` can be read like any other index.
pub(crate) struct Column<'a, T> {
    spare: Pointer<'a, T>,
    /// Kept only where indices are checked.
    capacity: [usize; CHECKED as usize],
}

impl<T> Column<'_, T> {
    /// An element, with its index checked against a column of the same capacity. If a struct checks every index against
    /// the same column, the compiler can merge the checks.
    #[inline(always)]
    pub fn beside<U>(&self, leader: &Column<U>, index: u16) -> &T {
        // SAFETY: the contract of `Memory::new`.
        unsafe { &*self.element(leader.capacity, index) }
    }

    #[inline(always)]
    pub fn beside_mut<U>(&mut self, leader: &Column<U>, index: u16) -> &mut T {
        // SAFETY: the contract of `Memory::new`.
        unsafe { &mut *self.element(leader.capacity, index) }
    }

    /// The element at `index`; or if that is checked and out of range, the spare.
    fn element(&self, capacity: [usize; CHECKED as usize], index: u16) -> *mut T {
        debug_assert!(capacity == self.capacity);
        let mut index = usize::from(index);
        if capacity.first().is_some_and(|&capacity| index > capacity) {
            debug_assert!(false, "index {index} is out of range");
            // A branch that is never taken keeps the check out of the chain of loads.
            rarely();
            index = 0;
        }
        // SAFETY: the index is at most the capacity, and one more than that was carved.
        unsafe { self.spare.0.as_ptr().add(index) }
    }
}

/// Marks the branch that calls it as rarely taken.
#[cold]
fn rarely() {}

impl<T> Index<u16> for Column<'_, T> {
    type Output = T;

    fn index(&self, index: u16) -> &T {
        // SAFETY: the contract of `Memory::new`.
        unsafe { &*self.element(self.capacity, index) }
    }
}

impl<T> IndexMut<u16> for Column<'_, T> {
    fn index_mut(&mut self, index: u16) -> &mut T {
        // SAFETY: the contract of `Memory::new`.
        unsafe { &mut *self.element(self.capacity, index) }
    }
}

/// Arrays that were carved from shared memory, and so may not be written.
pub(crate) struct ReadOnly<'a, T>(T, PhantomData<&'a ()>);

impl<'a, T> ReadOnly<'a, T> {
    pub const fn new(arrays: T) -> Self {
        Self(arrays, PhantomData)
    }

    /// An element of one of the columns, for as long as the memory is borrowed.
    pub fn element<U>(&self, pick: for<'s> fn(&'s T) -> &'s Column<'a, U>, index: u16) -> &'a U {
        // SAFETY: as for `list`.
        unsafe { &*core::ptr::from_ref(&pick(&self.0)[index]) }
    }

    /// One of the lists, for as long as the memory is borrowed.
    pub fn list<U>(&self, pick: for<'s> fn(&'s T) -> &'s List<'a, U>) -> &'a [U] {
        let list = pick(&self.0);
        // SAFETY: the list lives for `'a`, and nothing can get it back out of `self` to write to it.
        unsafe { slice::from_raw_parts(list.first.0.as_ptr(), list.len) }
    }
}

impl<T> Deref for ReadOnly<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[cfg(test)]
impl Memory<'static> {
    /// A buffer of its own for a test, which is never freed.
    pub fn for_test() -> Self {
        extern crate std;
        const BYTES: usize = 1 << 16;
        let buffer = std::vec![zeroed::<Alignment>(); BYTES / size_of::<Alignment>()].leak();
        // SAFETY: it is aligned, zeroed, unshared, and larger than what any test carves.
        unsafe {
            buffer.as_mut_ptr().write_bytes(0, buffer.len());
            Self::new(Some(NonNull::from(buffer).cast()))
        }
    }
}
