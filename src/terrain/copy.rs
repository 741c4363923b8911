//! A tile map or a chain that is borrowed only until it has been copied, from a game's arrays or from bytes.

use super::tiles::check_tile;
use crate::error::Error;
use crate::geometry::grid::Grid;
use crate::geometry::{PackedTile, Polyline, Tile};
use crate::math::{Bounds, Vec2};

#[derive(Clone, Copy)]
pub(crate) enum Layout<'a> {
    Map { grid: Grid, legend: Legend<'a>, cells: &'a [u8] },
    Chain(Points<'a>),
}

impl Layout<'_> {
    /// Checks it, and returns the box round it.
    pub fn check(&self, min_size: f32, max_speed: f32) -> Result<Bounds, Error> {
        match self {
            Self::Map { grid, legend, cells } => {
                grid.check(cells.len(), legend.len(), min_size)?;
                legend.iter().try_for_each(|(_, tile)| check_tile(grid, &tile, min_size, max_speed))?;
                Ok(grid.bounds())
            }
            Self::Chain(points) => points.check_points().map(|()| points.bounds()),
        }
    }

    pub fn has_one_way_tile(&self) -> bool {
        matches!(self, Self::Map { legend, .. } if legend.iter().any(|(_, tile)| tile.one_way))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Legend<'a> {
    Given(&'a [(u8, Tile)]),
    Packed(&'a [PackedTile]),
}

impl<'a> Legend<'a> {
    pub fn packed(bytes: &'a [u8]) -> Self {
        Self::Packed(bytes.as_chunks().0.as_chunks().0)
    }

    pub const fn len(&self) -> usize {
        match self {
            Self::Given(legend) => legend.len(),
            Self::Packed(legend) => legend.len(),
        }
    }

    pub fn get(&self, index: usize) -> Option<(u8, Tile)> {
        match self {
            Self::Given(legend) => legend.get(index).copied(),
            Self::Packed(legend) => legend.get(index).map(Tile::unpack),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (u8, Tile)> {
        (0..self.len()).filter_map(|index| self.get(index))
    }
}

/// A chain's points, which are in one of two forms, and its index if it has one yet.
#[derive(Clone, Copy)]
pub(crate) struct Points<'a> {
    given: &'a [Vec2],
    /// Each coordinate is 4 bytes, the least significant first.
    pub packed: &'a [u8],
    pub(super) index: &'a [u8],
    pub closed: bool,
}

impl<'a> Points<'a> {
    pub const fn given(given: &'a [Vec2], closed: bool) -> Self {
        Self { given, packed: &[], index: &[], closed }
    }

    pub const fn packed(packed: &'a [u8], closed: bool) -> Self {
        Self { given: &[], packed, index: &[], closed }
    }

    pub const fn count(&self) -> usize {
        self.given.len() + self.packed.len() / size_of::<Vec2>()
    }
}

impl Polyline for Points<'_> {
    fn len(&self) -> usize {
        self.count()
    }

    fn point(&self, index: usize) -> Option<Vec2> {
        self.given.get(index).copied().or_else(|| vector_at(self.packed, index))
    }

    fn is_closed(&self) -> bool {
        self.closed
    }

    fn node(&self, position: usize) -> Option<Bounds> {
        Some(Bounds { min: vector_at(self.index, 2 * position)?, max: vector_at(self.index, 2 * position + 1)? })
    }
}

/// One of the vectors that bytes hold.
pub(super) fn vector_at(bytes: &[u8], index: usize) -> Option<Vec2> {
    let [x, y] = *bytes.as_chunks().0.as_chunks().0.get(index)?;
    Some(Vec2::new(f32::from_le_bytes(x), f32::from_le_bytes(y)))
}
