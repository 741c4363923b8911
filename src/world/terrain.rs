//! Tile maps and long chains: static shapes of many pieces, read in place.

use super::storage::{Core, View};
use crate::broad_phase::Part;
use crate::dynamics::shape::{Piece, PieceBuffer};
use crate::math::Bounds;

#[derive(Clone, Copy)]
pub(crate) struct TerrainSlot;

impl TerrainSlot {
    pub const ZERO: Self = Self;
}

#[derive(Clone, Copy)]
pub(crate) struct Edit;

impl Edit {
    pub const ZERO: Self = Self;
}

pub(crate) struct TerrainCode {
    /// The first piece from this one on that may overlap a box in the world.
    pub next: fn(&View, Part, &Bounds) -> Option<u32>,
    pub piece: for<'b> fn(&View, Part, &'b mut PieceBuffer) -> Option<Piece<'b>>,
    /// The box round the whole shape, in the world.
    pub bounds: fn(&View, u16) -> Bounds,
    /// Empties a piece in the middle of a step, when the trees must keep their shape. Says whether there was room.
    pub destroy: fn(&mut Core, Part) -> bool,
    /// Frees what a shape that is being removed holds.
    pub release: fn(&mut Core, u16),
}

impl TerrainCode {
    pub const NEW: Self = Self {
        next: |_, _, _| None,
        piece: |_, _, _| None,
        bounds: |_, _| Bounds::default(),
        destroy: |_, _| false,
        release: |_, _| (),
    };
}
