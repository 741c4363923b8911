//! Where a tile map's cells lie, and the outline that a tile has in each.

use super::{Cell, Corner, Hull, Tile};
use crate::error::{Error, Quantity};
use crate::math::{Bounds, Vec2, divide, min};
use crate::tuning::MAX_LENGTH;

/// All of a tile map but its cells and its legend.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Grid {
    pub columns: u16,
    pub rows: u16,
    pub size: Vec2,
    pub inverse_size: Vec2,
    pub rows_down: bool,
    pub y_down: bool,
    /// The value that a broken cell takes.
    pub blank: u8,
}

impl Grid {
    /// The grid of `count` cells, each 1 unit square.
    pub const fn new(count: usize, columns: u16, blank: u8) -> Self {
        let rows = if let Some(rows) = count.checked_div(columns as usize) { rows as u16 } else { 0 };
        let size = Vec2::new(1.0, 1.0);
        Self { columns, rows, size, inverse_size: size, rows_down: false, y_down: false, blank }
    }

    pub const fn cell_size(self, width: f32, height: f32) -> Self {
        // This is `math::divide` for a `const fn`: it keeps the two divisions out of one SIMD instruction.
        let inverse_size = Vec2::new(core::hint::black_box(1.0 / width), 1.0 / height);
        Self { size: Vec2::new(width, height), inverse_size, ..self }
    }

    /// Where a cell is among all of them.
    pub fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * usize::from(self.columns) + usize::from(cell.column)
    }

    pub fn cell_at(&self, point: Vec2) -> Option<Cell> {
        let (x, y) = (divide(point.x, self.size.x), divide(point.y, self.size.y) * self.row_sign());
        let cell = Cell::new(x as u16, y as u16);
        (x >= 0.0 && y >= 0.0 && self.contains(cell)).then_some(cell)
    }

    pub fn cell_bounds(&self, cell: Cell) -> Bounds {
        Bounds::new(self.place(cell, Vec2::ZERO), self.place(cell, Vec2::new(1.0, 1.0)))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.column < self.columns && cell.row < self.rows
    }

    /// Which way the top of a tile faces along y.
    pub fn up_sign(&self) -> f32 {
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

    pub fn bounds(&self) -> Bounds {
        let (width, height) = (f32::from(self.columns) * self.size.x, f32::from(self.rows) * self.size.y);
        Bounds::new(Vec2::ZERO, Vec2::new(width, height * self.row_sign()))
    }

    /// Converts a box to columns and rows, and finds the first and last cells that it covers. `None` if it misses the
    /// map.
    pub fn window(&self, bounds: &Bounds) -> Option<(Bounds, Cell, Cell)> {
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
    pub fn tile_overlaps(&self, tile: &Tile, cell: Cell, window: &Bounds) -> bool {
        let corners = tile.corners().iter().map(|&corner| Bounds::point(self.on_grid(cell, corner)));
        tile.is_full() || corners.reduce(|a, b| a.union(&b)).is_some_and(|bounds| bounds.overlaps(window))
    }

    /// Writes a tile's corners in the body's frame, and returns the radius of a circle that fits inside.
    pub fn outline(&self, tile: &Tile, cell: Cell, corners: &mut heapless::Vec<Corner, 4, u8>) -> f32 {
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

    /// Checks that there are `count` cells, none smaller than `min_size`, and that the legend is not too long.
    pub fn check(&self, count: usize, legend_len: usize, min_size: f32) -> Result<(), Error> {
        if count == 0 || count != usize::from(self.columns) * usize::from(self.rows) {
            return Err(Error::RaggedMap);
        } else if legend_len > 255 {
            return Err(Error::LongLegend);
        }
        Quantity::Size.within(self.size.x, min_size, MAX_LENGTH)?;
        Quantity::Size.within(self.size.y, min_size, MAX_LENGTH)
    }

    /// Checks a tile, and that it is no thinner, and has no edge shorter, than `min_size`.
    pub fn check_tile(&self, tile: &Tile, min_size: f32) -> Result<(), Error> {
        let mut corners = heapless::Vec::new();
        tile.check()?;
        self.outline(tile, Cell::new(0, 0), &mut corners);
        let hull = Hull { corners: &corners, radius: 0.0 };
        let mut size = if corners.len() > 2 { hull.thickness() } else { f32::MAX };
        for (index, corner) in corners.iter().enumerate() {
            size = min(size, (hull.point(hull.after(index)) - corner.point).length());
        }
        Quantity::Size.within(size, min_size, f32::MAX)
    }
}

/// For each value, its place in a legend from 1, or 0 if it is empty; and the lowest value that is.
pub(crate) const fn entries(legend: &[(u8, Tile)]) -> ([u8; 256], u8) {
    let (mut entries, mut rest, mut entry) = ([0; 256], legend, 0_u8);
    while let [(value, _), later @ ..] = rest {
        (rest, entry) = (later, entry.wrapping_add(1));
        entries[*value as usize] = entry;
    }
    let mut blank = 0;
    while blank < u8::MAX && entries[blank as usize] != 0 {
        blank += 1;
    }
    (entries, blank)
}
