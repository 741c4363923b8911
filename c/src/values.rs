//! Values that C may have filled with any bits, and their checks.

use core::marker::PhantomData;

use engine::{Error, Quantity};

use crate::result::Outcome;
use crate::result::bsResult::{BS_ERROR_BAD_BOOL, BS_ERROR_BAD_DEFINITION, BS_ERROR_BAD_ENUM};

/// Leaves a number to the engine, in the fields that say they take it.
pub const BS_AUTO: f32 = -1.0;

/// `None` for [`BS_AUTO`].
pub fn unless_auto(value: f32) -> Option<f32> {
    (value != BS_AUTO).then_some(value)
}

pub fn finite(value: f32, what: Quantity) -> Outcome<f32> {
    if value.is_finite() { Ok(value) } else { Err(Error::NotFinite(what).into()) }
}

/// `bool` in the header.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Bool(u8);

impl Bool {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn get(self) -> Outcome<bool> {
        if self.0 <= 1 { Ok(self.0 == 1) } else { Err(BS_ERROR_BAD_BOOL.into()) }
    }
}

impl From<bool> for Bool {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

/// An enum that C hands in.
pub trait Enum: Copy + 'static {
    const ALL: &[Self];

    fn bits(self) -> u32;
}

/// Implements [`Enum`]. The `match` fails to compile if a value is left out.
macro_rules! list_values {
    ($name:ident: $($value:ident),+ $(,)?) => {
        impl $crate::values::Enum for $name {
            const ALL: &[Self] = &[$(Self::$value),+];

            fn bits(self) -> u32 {
                match self {
                    $(Self::$value)|+ => self as u32,
                }
            }
        }
    };
}
pub(crate) use list_values;

/// `E` in the header.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Choice<E>(u32, PhantomData<E>);

impl<E: Enum> Choice<E> {
    pub fn get(self) -> Outcome<E> {
        Ok(*E::ALL.iter().find(|value| value.bits() == self.0).ok_or(BS_ERROR_BAD_ENUM)?)
    }
}

impl<E> Choice<E> {
    pub fn bits(self) -> u32 {
        self.0
    }
}

impl<E: Enum> From<E> for Choice<E> {
    fn from(value: E) -> Self {
        Self(value.bits(), PhantomData)
    }
}

/// `uint32_t` in the header. It shows that a definition was started by this library, which is what lets a later version
/// put a field with a default in the place of a reserved word.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Cookie(u32);

impl Cookie {
    pub const VALID: Self = Self(u32::from_be_bytes(*b"bsDf"));

    pub fn check(self) -> Outcome {
        if self.0 == Self::VALID.0 { Ok(()) } else { Err(BS_ERROR_BAD_DEFINITION.into()) }
    }
}
