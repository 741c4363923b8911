//! Checks on the game's pointers.

use core::mem::{MaybeUninit, offset_of};
use core::ptr::NonNull;
use core::slice;

use engine::Vec2;

use crate::math::bsVec2;
use crate::result::Outcome;
use crate::result::bsResult::{BS_ERROR_MISALIGNED, BS_ERROR_NULL, BS_ERROR_TOO_LARGE};

/// `const T *` in the header. A `T` that is read holds only numbers, pointers, `Bool`s and `Choice`s, so that any bits
/// are valid.
#[repr(transparent)]
pub struct Const<T>(*const T);

/// `T *` in the header.
#[repr(transparent)]
pub struct Mut<T>(*mut T);

/// Where an answer goes. It is taken before the world changes, so that a bad pointer changes nothing.
pub struct Slot<T>(Option<NonNull<T>>);

/// Checks a pointer to `count` items. With none, it may be anything.
fn check<T>(pointer: *const T, count: usize) -> Outcome<NonNull<T>> {
    if count == 0 {
        return Ok(NonNull::dangling());
    }
    let pointer = NonNull::new(pointer.cast_mut()).ok_or(BS_ERROR_NULL)?;
    if !pointer.is_aligned() {
        return Err(BS_ERROR_MISALIGNED.into());
    }
    // A negative `int` that has become a `size_t` ends here.
    let fits = count.checked_mul(size_of::<T>()).is_some_and(|bytes| bytes <= isize::MAX as usize);
    if fits { Ok(pointer) } else { Err(BS_ERROR_TOO_LARGE.into()) }
}

impl<T> Const<T> {
    pub const NULL: Self = Self(core::ptr::null());

    pub fn start_of(items: &'static [T]) -> Self {
        if items.is_empty() { Self::NULL } else { Self(items.as_ptr()) }
    }

    pub fn cast<U>(self) -> Const<U> {
        Const(self.0.cast())
    }

    pub(super) fn checked(self) -> Outcome<NonNull<T>> {
        check(self.0, 1)
    }

    /// A copy, so that an answer may be written over the original.
    pub fn copy(self) -> Outcome<T> {
        // SAFETY: it has been checked, and the rest is C's promise.
        Ok(unsafe { self.checked()?.read() })
    }

    pub fn slice<'a>(self, count: usize) -> Outcome<&'a [T]> {
        // SAFETY: as for `copy`.
        Ok(unsafe { slice::from_raw_parts(check(self.0, count)?.as_ptr(), count) })
    }
}

impl Const<bsVec2> {
    pub fn points<'a>(self, count: usize) -> Outcome<&'a [Vec2]> {
        const { assert!(size_of::<Vec2>() == size_of::<bsVec2>() && offset_of!(Vec2, y) == offset_of!(bsVec2, y)) };
        self.cast().slice(count)
    }
}

impl Const<core::ffi::c_char> {
    pub const fn text(text: &'static core::ffi::CStr) -> Self {
        Self(text.as_ptr())
    }
}

impl<T> Mut<T> {
    pub(super) fn to(value: &'static T) -> Self {
        Self(core::ptr::from_ref(value).cast_mut())
    }

    pub fn cast<U>(self) -> Mut<U> {
        Mut(self.0.cast())
    }

    pub fn to_const(self) -> Const<T> {
        Const(self.0)
    }

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub fn required(self) -> Outcome<Slot<T>> {
        Ok(Slot(Some(check(self.0, 1)?)))
    }

    pub fn optional(self) -> Outcome<Slot<T>> {
        if self.is_null() { Ok(Slot(None)) } else { self.required() }
    }

    /// Room for `count` answers.
    pub fn array<'a>(self, count: usize) -> Outcome<&'a mut [MaybeUninit<T>]> {
        // SAFETY: it has been checked, and the rest is C's promise.
        Ok(unsafe { slice::from_raw_parts_mut(check(self.0, count)?.as_ptr().cast(), count) })
    }
}

impl Mut<u8> {
    /// Bytes that are only to be written.
    pub fn bytes<'a>(self, count: usize) -> Outcome<&'a mut [u8]> {
        // SAFETY: as for `array`.
        Ok(unsafe { slice::from_raw_parts_mut(check(self.0, count)?.as_ptr(), count) })
    }
}

impl<T> Slot<T> {
    pub fn set(self, value: T) {
        if let Some(pointer) = self.0 {
            // SAFETY: it has been checked, and the rest is C's promise.
            unsafe { pointer.write(value) };
        }
    }
}

// Deriving these would ask that `T` be `Copy`.
impl<T> Copy for Const<T> {}
impl<T> Copy for Mut<T> {}

impl<T> Clone for Const<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Clone for Mut<T> {
    fn clone(&self) -> Self {
        *self
    }
}
