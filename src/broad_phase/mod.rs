//! What might touch: trees of boxes, and the list of pairs whose boxes overlap.

pub(crate) mod pairs;
pub(crate) mod tree;

use crate::flags::flags;

flags! {
    /// Shapes are kept in four trees, so that a search visits only the kinds that it cares about.
    Trees: u8 {
        STATIC = 0,
        /// Kinematic bodies and bullets: what every dynamic body is swept against.
        SWEPT = 1,
        /// Other dynamic bodies.
        ORDINARY = 2,
        SENSORS = 3,
    }
}

impl Trees {
    pub const SOLID: Self = Self(7);
    pub const MOVING: Self = Self(14);
    pub const ALL: Self = Self(15);

    /// The index of the first tree in the set.
    #[inline(always)]
    pub const fn first(self) -> usize {
        // Two bits for each of the 16 sets: a Cortex-M0 cannot count zeros.
        (0x1213_1210_u32 >> (2 * (self.0 & 15))) as usize & 3
    }
}

/// A convex piece of something: a whole shape, or one cell or segment of a terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub shape: u16,
    pub index: u32,
}

impl Part {
    #[inline(always)]
    pub const fn whole(shape: u16) -> Self {
        Self { shape, index: 0 }
    }
}

/// Two pieces that may collide. The second is a whole shape on a dynamic body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub a: u16,
    pub b: u16,
    pub index: u32,
}

impl Key {
    pub const NONE: Self = Self { a: 0, b: 0, index: 0 };

    #[inline(always)]
    pub const fn part(self) -> Part {
        Part { shape: self.a, index: self.index }
    }
}
