//! A grid of tiles that is borrowed and never copied.

use core::fmt;
use core::sync::atomic::{AtomicU8, Ordering};

use super::{Corner, Hull, Tile};
use crate::error::{Error, Quantity};
use crate::math::{Bounds, Vec2, min};
use crate::tuning::MAX_LENGTH;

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
    legend: &'static [(u8, Tile)],
    /// For each value, its place in the legend from 1, or 0 if it is empty.
    entries: [u8; 256],
    columns: u16,
    rows: u16,
    size: Vec2,
    inverse_size: Vec2,
    rows_down: bool,
    y_down: bool,
    blank: u8,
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
    pub const fn rewritable(cells: &'static [AtomicU8], columns: u16, legend: &'static [(u8, Tile)]) -> Self {
        Self::of(Cells::Rewritable(cells), cells.len(), columns, legend)
    }

    const fn of(cells: Cells, count: usize, columns: u16, legend: &'static [(u8, Tile)]) -> Self {
        let (mut entries, mut rest, mut entry) = ([0; 256], legend, 0_u8);
        while let [(value, _), later @ ..] = rest {
            (rest, entry) = (later, entry.wrapping_add(1));
            entries[*value as usize] = entry;
        }
        let mut blank = 0;
        while blank < u8::MAX && entries[blank as usize] != 0 {
            blank += 1;
        }
        let rows = if let Some(rows) = count.checked_div(columns as usize) { rows as u16 } else { 0 };
        let size = Vec2::new(1.0, 1.0);
        Self { cells, legend, entries, columns, rows, size, inverse_size: size, rows_down: false, y_down: false, blank }
    }

    /// The width and height of a cell, in units.
    pub const fn cell_size(self, width: f32, height: f32) -> Self {
        Self { size: Vec2::new(width, height), inverse_size: Vec2::new(1.0 / width, 1.0 / height), ..self }
    }

    /// The first row is the top one, as in text and in Tiled's exports. The map then hangs below the body's origin.
    pub const fn rows_down(self) -> Self {
        Self { rows_down: true, ..self }
    }

    /// The game's y axis points down, so the top of a tile faces towards less y. A game in screen coordinates wants
    /// both this and [`rows_down`](Self::rows_down).
    pub const fn y_down(self) -> Self {
        Self { y_down: true, ..self }
    }

    /// The value that a [broken](crate::Response::Break) cell takes, which is empty whatever the legend says.
    /// By default it is the lowest that the legend does not list.
    pub const fn blank(mut self, value: u8) -> Self {
        self.entries[value as usize] = 0;
        Self { blank: value, ..self }
    }

    /// How many cells a row has.
    pub const fn columns(&self) -> u16 {
        self.columns
    }

    /// How many rows there are.
    pub const fn rows(&self) -> u16 {
        self.rows
    }

    /// The cell that holds a point in the body's frame, if one does.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> Option<Cell> {
        let point = point.into();
        let (x, y) = (point.x / self.size.x, point.y / self.size.y * self.row_sign());
        let cell = Cell::new(x as u16, y as u16);
        (x >= 0.0 && y >= 0.0 && self.contains(cell)).then_some(cell)
    }

    /// The box of a cell in the body's frame.
    pub fn cell_bounds(&self, cell: impl Into<Cell>) -> Bounds {
        let cell = cell.into();
        Bounds::new(self.place(cell, Vec2::ZERO), self.place(cell, Vec2::new(1.0, 1.0)))
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        cell.column < self.columns && cell.row < self.rows
    }

    /// The value of a cell that the map holds, before any edit.
    pub(crate) fn value(&self, cell: Cell) -> u8 {
        let index = usize::from(cell.row) * usize::from(self.columns) + usize::from(cell.column);
        match self.cells {
            Cells::Fixed(cells) => cells.get(index).copied(),
            Cells::Rewritable(cells) => cells.get(index).map(|cell| cell.load(Ordering::Relaxed)),
        }
        .unwrap_or(self.blank)
    }

    pub(crate) fn tile(&self, value: u8) -> Option<&Tile> {
        self.legend.get(usize::from(self.entries[usize::from(value)]).wrapping_sub(1)).map(|(_, tile)| tile)
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.legend.iter().map(|(_, tile)| tile)
    }

    pub(crate) fn blank_value(&self) -> u8 {
        self.blank
    }

    /// Which way the top of a tile faces along y.
    pub(crate) fn up_sign(&self) -> f32 {
        if self.y_down { -1.0 } else { 1.0 }
    }

    /// Which way the rows follow each other along y.
    fn row_sign(&self) -> f32 {
        if self.rows_down == self.y_down { 1.0 } else { -1.0 }
    }

    /// A point of a tile, measured in columns and rows.
    fn on_grid(&self, cell: Cell, corner: Vec2) -> Vec2 {
        let along = if self.rows_down { 1.0 - corner.y } else { corner.y };
        Vec2::new(f32::from(cell.column) + corner.x, f32::from(cell.row) + along)
    }

    /// A point of a tile in the body's frame. Adding the cell before scaling gives neighbouring tiles exactly the same
    /// coordinates for the corners that they share.
    fn place(&self, cell: Cell, corner: Vec2) -> Vec2 {
        let Vec2 { x, y } = self.on_grid(cell, corner);
        Vec2::new(x * self.size.x, y * self.size.y * self.row_sign())
    }

    pub(crate) fn bounds(&self) -> Bounds {
        let (width, height) = (f32::from(self.columns) * self.size.x, f32::from(self.rows) * self.size.y);
        Bounds::new(Vec2::ZERO, Vec2::new(width, height * self.row_sign()))
    }

    /// Converts a box to columns and rows, and finds the first and last cells that it covers. `None` if it misses the
    /// map.
    pub(crate) fn window(&self, bounds: &Bounds) -> Option<(Bounds, Cell, Cell)> {
        let scale = |p: Vec2| Vec2::new(p.x * self.inverse_size.x, p.y * self.inverse_size.y * self.row_sign());
        let window @ Bounds { min, max } = Bounds::new(scale(bounds.min), scale(bounds.max));
        let first = Cell::new(min.x as u16, min.y as u16);
        let last = Cell::new(
            (max.x as u16).min(self.columns.saturating_sub(1)),
            (max.y as u16).min(self.rows.saturating_sub(1)),
        );
        (max.x >= 0.0 && max.y >= 0.0 && self.contains(first)).then_some((window, first, last))
    }

    /// Whether the box of a tile, in a cell that a window covers, overlaps that window.
    pub(crate) fn tile_overlaps(&self, tile: &Tile, cell: Cell, window: &Bounds) -> bool {
        let corners = tile.corners().iter().map(|&corner| Bounds::point(self.on_grid(cell, corner)));
        tile.is_full() || corners.reduce(|a, b| a.union(&b)).is_some_and(|bounds| bounds.overlaps(window))
    }

    /// Writes a tile's corners in the body's frame, and returns the radius of a circle that fits inside.
    pub(crate) fn outline(&self, tile: &Tile, cell: Cell, corners: &mut heapless::Vec<Corner, 4, u8>) -> f32 {
        corners.clear();
        let mut points = tile.corners().iter();
        // Mirroring y reverses the winding, so the corners are then read backwards.
        while let Some(&point) = if self.y_down { points.next_back() } else { points.next() } {
            let _ = corners.push(Corner { point: self.place(cell, point), normal: Vec2::ZERO });
        }
        let origin = corners.first().map_or(Vec2::ZERO, |corner| corner.point);
        let (mut next, mut sum) = (origin, Vec2::ZERO);
        for corner in corners.iter_mut().rev() {
            let out = (corner.point - next).perp();
            corner.normal = if out.x == 0.0 {
                Vec2::new(0.0, 1.0_f32.copysign(out.y))
            } else if out.y == 0.0 {
                Vec2::new(1.0_f32.copysign(out.x), 0.0)
            } else {
                out.direction().unwrap_or(Vec2::Y)
            };
            (next, sum) = (corner.point, sum + (corner.point - origin));
        }
        if tile.is_full() {
            0.5 * min(self.size.x, self.size.y)
        } else if corners.len() > 2 {
            let middle = sum * if corners.len() == 3 { 1.0 / 3.0 } else { 0.25 };
            -Hull { corners, radius: 0.0 }.best(|corner| corner.normal.dot(middle - (corner.point - origin))).1
        } else {
            0.0
        }
    }

    /// Checks the grid, and that no tile is thinner, or has an edge shorter, than `min_size`.
    pub(crate) fn check(&self, min_size: f32) -> Result<(), Error> {
        let count = match self.cells {
            Cells::Fixed(cells) => cells.len(),
            Cells::Rewritable(cells) => cells.len(),
        };
        if count == 0 || count != usize::from(self.columns) * usize::from(self.rows) {
            return Err(Error::RaggedMap);
        } else if self.legend.len() > 255 {
            return Err(Error::LongLegend);
        }
        Quantity::Size.within(self.size.x, min_size, MAX_LENGTH)?;
        Quantity::Size.within(self.size.y, min_size, MAX_LENGTH)?;
        let mut corners = heapless::Vec::new();
        for tile in self.tiles() {
            tile.check()?;
            self.outline(tile, Cell::new(0, 0), &mut corners);
            let hull = Hull { corners: &corners, radius: 0.0 };
            let mut size = if corners.len() > 2 { hull.thickness() } else { f32::MAX };
            for (index, corner) in corners.iter().enumerate() {
                size = min(size, (hull.point(hull.after(index)) - corner.point).length());
            }
            Quantity::Size.within(size, min_size, f32::MAX)?;
        }
        Ok(())
    }
}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_struct("TileMap");
        map.field("columns", &self.columns).field("rows", &self.rows).field("size", &self.size).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for TileMap {
    fn format(&self, f: defmt::Formatter) {
        defmt::write!(f, "TileMap {{ columns: {}, rows: {}, size: {} }}", self.columns, self.rows, self.size);
    }
}
