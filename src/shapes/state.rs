//! The elements of the shapes' columns, and the convex pieces that collision works on.

use super::Filter;
use crate::geometry::{Corner, Hull};
use crate::math::Vec2;
use crate::storage::{flags, linked};

flags! {
    ShapeFlags: u16 {
        /// The slot is in use.
        LIVE = 0,
        SENSOR = 1,
        SENSES_SENSORS = 2,
        ONE_WAY = 3,
        /// The shape has a [`SurfaceEffects`], which takes one more corner of the pool.
        EFFECTS = 4,
        EVENTS = 5,
        HOOKED = 6,
        /// The game has switched the shape off, or the hook has broken it.
        OFF = 7,
        /// A piece of a chain or an outline other than the first, which has no handle of its own.
        LINK = 8,
        TERRAIN = 9,
        /// A line with no thickness of its own.
        SEGMENT = 10,
        /// The shape has rolling resistance.
        ROLLS = 11,
        /// One of the convex pieces of a concave outline.
        SEAMED = 12,
        /// The hook has broken the shape in this step.
        BROKEN = 13,
        /// The world records its contacts. Every shape has it, or none.
        RECORDED = 14,
    }
}

impl ShapeFlags {
    pub fn is_one_way(self) -> bool {
        linked::SURFACES.get() && self.has(Self::ONE_WAY)
    }

    pub fn has_effects(self) -> bool {
        linked::SURFACES.get() && self.has(Self::EFFECTS)
    }

    pub fn is_terrain(self) -> bool {
        linked::TERRAIN.get() && self.has(Self::TERRAIN)
    }
}

/// What decides whether two shapes may touch.
#[derive(Clone, Copy)]
pub(crate) struct Role {
    pub flags: ShapeFlags,
    pub body: u16,
    /// The body's next shape.
    pub next: u16,
    pub filter: Filter,
}

/// A run of corners in the pool: where it starts, above 8 bits for its length.
#[derive(Clone, Copy)]
pub(super) struct Span(pub u32);

impl Span {
    pub const fn new(start: usize, len: usize) -> Self {
        Self((start << 8 | len) as u32)
    }

    pub const fn start(self) -> usize {
        (self.0 >> 8) as usize
    }

    pub const fn len(self) -> usize {
        self.0 as u8 as usize
    }

    pub const fn end(self) -> usize {
        self.start() + self.len()
    }
}

/// A shape's geometry, in its body's frame.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    pub(super) corners: Span,
    /// How far the surface lies outside the polygon of the corners.
    pub radius: f32,
    /// The radius of a circle that fits inside the shape.
    pub inner_radius: f32,
}

impl Outline {
    pub fn hull<'a>(&self, pool: &'a [Corner]) -> Hull<'a> {
        Hull { corners: pool.get(self.corners.start()..self.corners.end()).unwrap_or(&[]), radius: self.radius }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Material {
    pub friction: f32,
    pub restitution: f32,
    pub density: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Identity {
    pub tag: u32,
    /// Counts the slot's uses, so that a handle to an earlier one is stale.
    pub generation: u16,
    /// For a terrain, which has no corners, its slot.
    pub terrain: u16,
}

/// What few shapes have. It is kept in the pool of corners, so that only those pay for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SurfaceEffects {
    /// The unit direction of a one-way shape's solid side, or zero.
    pub up: Vec2,
    /// A conveyor's speed.
    pub speed: f32,
    /// The coefficient of rolling resistance.
    pub rolling: f32,
}

impl SurfaceEffects {
    pub const NONE: Self = Self { up: Vec2::ZERO, speed: 0.0, rolling: 0.0 };

    pub(super) const fn pack(self) -> Corner {
        Corner { point: self.up, normal: Vec2::new(self.speed, self.rolling) }
    }

    pub(super) const fn unpack(corner: &Corner) -> Self {
        Self { up: corner.point, speed: corner.normal.x, rolling: corner.normal.y }
    }
}

/// Names a convex piece: a whole shape, or one cell or segment of a terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub shape: u16,
    pub index: u32,
}

impl Part {
    pub const fn whole(shape: u16) -> Self {
        Self { shape, index: 0 }
    }
}

/// The geometry and surface of a [`Part`], in its body's frame.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub hull: Hull<'a>,
    pub inner_radius: f32,
    pub friction: f32,
    pub restitution: f32,
    /// A conveyor's speed.
    pub speed: f32,
    /// The solid side, if it is one-way.
    pub up: Option<Vec2>,
}

/// Room for the corners of a terrain's piece, which are made when they are needed.
pub(crate) type PieceBuffer = heapless::Vec<Corner, 4, u8>;
