//! A grid of tiles that is borrowed and never copied.

use core::fmt;
#[cfg(not(no_atomics))]
use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering;

#[cfg(no_atomics)]
use portable_atomic::AtomicU8;

use super::Tile;
use super::grid::{Grid, entries};
use crate::math::{Bounds, Vec2};

/// A place in a [`TileMap`], counted from 0 in the order of its data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Cell {
    /// The index of the cell within its row.
    pub column: u16,
    /// The index of the row.
    pub row: u16,
}

impl Cell {
    /// The cell in this column and row. Every function that takes a cell also takes `[column, row]`.
    pub const fn new(column: u16, row: u16) -> Self {
        Self { column, row }
    }

    /// The cell that a hit or an event names by its [`piece`](crate::Party::piece).
    pub const fn from_piece(piece: u32) -> Self {
        Self { column: piece as u16, row: (piece >> 16) as u16 }
    }

    /// The number by which hits and events name this cell, in a map of any size.
    pub const fn piece(self) -> u32 {
        (self.row as u32) << 16 | self.column as u32
    }
}

impl From<[u16; 2]> for Cell {
    fn from([column, row]: [u16; 2]) -> Self {
        Self { column, row }
    }
}

#[derive(Clone, Copy)]
enum Cells {
    Fixed(&'static [u8]),
    Rewritable(&'static [AtomicU8]),
}

/// A grid with a byte for each cell, and a legend that says which [`Tile`] each value stands for.
///
/// In a `static` it lies in flash. It becomes part of a world as a [`Terrain`](crate::Terrain), which checks it.
/// The first cell has a corner at the body's origin, and the columns run along x.
///
/// ```
/// use backstop::{Tile, TileMap};
///
/// static LEVEL: TileMap = TileMap::new(
///     b"\
///     X..==..X\
///     X...../X\
///     XXXX~~XX",
///     8,
///     &[(b'X', Tile::SOLID), (b'~', Tile::SOLID.friction(0.0)), (b'/', Tile::slope(0.0, 1.0)), (b'=', Tile::PLATFORM)],
/// )
/// .cell_size(0.5, 0.25)
/// .rows_down();
/// assert_eq!((LEVEL.columns(), LEVEL.rows()), (8, 3));
/// ```
#[derive(Clone)]
#[must_use]
pub struct TileMap {
    cells: Cells,
    pub(crate) legend: &'static [(u8, Tile)],
    /// For each value, its place in the legend from 1, or 0 if it is empty.
    entries: [u8; 256],
    pub(crate) grid: Grid,
}

impl TileMap {
    /// A map of whole rows of `columns` cells, each 1 unit square. The rows run upwards, and so does y.
    ///
    /// A value that the legend does not list is empty. The legend has at most 255 entries, and of two for one value
    /// the later counts.
    pub const fn new(cells: &'static [u8], columns: u16, legend: &'static [(u8, Tile)]) -> Self {
        Self::of(Cells::Fixed(cells), cells.len(), columns, legend)
    }

    /// A map in RAM that the game fills in, and can fill again for the next level.
    ///
    /// [Switch the terrain off](crate::AnyWorld::set_shape_enabled) while its cells change, or bodies may not notice.
    /// A snapshot does not hold these cells; it does hold [edits](crate::AnyWorld::set_tile).
    /// On ARMv4T, as in the Game Boy Advance, the cells are the `AtomicU8` of the crate `portable-atomic`.
    pub const fn rewritable(cells: &'static [AtomicU8], columns: u16, legend: &'static [(u8, Tile)]) -> Self {
        Self::of(Cells::Rewritable(cells), cells.len(), columns, legend)
    }

    const fn of(cells: Cells, count: usize, columns: u16, legend: &'static [(u8, Tile)]) -> Self {
        let (entries, blank) = entries(legend);
        Self { cells, legend, entries, grid: Grid::new(count, columns, blank) }
    }

    /// The width and height of a cell, in units.
    pub const fn cell_size(self, width: f32, height: f32) -> Self {
        Self { grid: self.grid.cell_size(width, height), ..self }
    }

    /// The first row is the top one, as in text and in Tiled's exports. The map then hangs below the body's origin.
    pub const fn rows_down(self) -> Self {
        Self { grid: Grid { rows_down: true, ..self.grid }, ..self }
    }

    /// The game's y axis points down, so the top of a tile faces towards less y. A game in screen coordinates wants
    /// both this and [`rows_down`](Self::rows_down).
    pub const fn y_down(self) -> Self {
        Self { grid: Grid { y_down: true, ..self.grid }, ..self }
    }

    /// The value that a [broken](crate::Response::Break) cell takes, which is empty whatever the legend says.
    /// By default it is the lowest that the legend does not list.
    pub const fn blank(mut self, value: u8) -> Self {
        self.entries[value as usize] = 0;
        Self { grid: Grid { blank: value, ..self.grid }, ..self }
    }

    /// How many cells a row has.
    pub const fn columns(&self) -> u16 {
        self.grid.columns
    }

    /// How many rows there are.
    pub const fn rows(&self) -> u16 {
        self.grid.rows
    }

    /// The cell that holds a point in the body's frame, if one does.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> Option<Cell> {
        self.grid.cell_at(point.into())
    }

    /// The box of a cell in the body's frame.
    pub fn cell_bounds(&self, cell: impl Into<Cell>) -> Bounds {
        self.grid.cell_bounds(cell.into())
    }

    /// The value of a cell that the map holds, before any edit.
    pub(crate) fn value(&self, cell: Cell) -> u8 {
        let index = self.grid.index(cell);
        match self.cells {
            Cells::Fixed(cells) => cells.get(index).copied(),
            Cells::Rewritable(cells) => cells.get(index).map(|cell| cell.load(Ordering::Relaxed)),
        }
        .unwrap_or(self.grid.blank)
    }

    pub(crate) fn cell_count(&self) -> usize {
        match self.cells {
            Cells::Fixed(cells) => cells.len(),
            Cells::Rewritable(cells) => cells.len(),
        }
    }

    pub(crate) fn tile(&self, value: u8) -> Option<&Tile> {
        self.legend.get(usize::from(self.entries[usize::from(value)]).wrapping_sub(1)).map(|(_, tile)| tile)
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.legend.iter().map(|(_, tile)| tile)
    }
}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_struct("TileMap");
        map.field("columns", &self.grid.columns)
            .field("rows", &self.grid.rows)
            .field("size", &self.grid.size)
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for TileMap {
    fn format(&self, f: defmt::Formatter) {
        defmt::write!(
            f,
            "TileMap {{ columns: {}, rows: {}, size: {} }}",
            self.grid.columns,
            self.grid.rows,
            self.grid.size
        );
    }
}
