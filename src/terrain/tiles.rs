//! Reads a tile map through the list of its edits. Its pieces are its cells.

use super::{Broken, Reader, Source, Terrains};
use crate::error::{Error, Quantity};
use crate::geometry::grid::Grid;
use crate::geometry::{Cell, Tile, TileMap};
use crate::math::{Bounds, Vec2};
use crate::settings::Config;
use crate::shapes::{Part, Piece, PieceBuffer, check_material};
use crate::storage::remove_range;
use crate::tuning::{MIN_SIZE, MIN_SIZE_ROUNDING};

/// A cell that differs from its map. The list is in order of shape and then piece.
#[derive(Clone, Copy)]
pub(crate) struct Edit {
    pub piece: u32,
    pub shape: u16,
    pub value: u8,
}

impl Edit {
    fn is(&self, part: Part) -> bool {
        self.piece == part.index && self.shape == part.shape
    }
}

impl Terrains<'_> {
    pub fn edits(&self) -> &[Edit] {
        self.edits.get(..self.shared.edits.len).unwrap_or(&[])
    }

    /// The edits from a cell on.
    fn edits_from(&self, part: Part) -> &[Edit] {
        let edits = self.edits();
        edits.get(edits.partition_point(|edit| (edit.shape, edit.piece) < (part.shape, part.index))..).unwrap_or(&[])
    }

    /// A cell's value, with any edit.
    pub fn tile(&self, map: &TileMap, part: Part) -> u8 {
        match self.edits_from(part) {
            [edit, ..] if edit.is(part) => edit.value,
            _ => map.value(Cell::from_piece(part.index)),
        }
    }

    /// Adds, changes or frees a cell's edit. Says whether there was room.
    pub fn set_tile(&mut self, map: &TileMap, part: Part, value: u8) -> bool {
        let (len, later) = (self.shared.edits.len, self.edits_from(part));
        let (at, listed) = (len - later.len(), later.first().is_some_and(|edit| edit.is(part)));
        if value == map.value(Cell::from_piece(part.index)) {
            remove_range(&mut self.edits, &mut self.shared.edits, at, listed.into());
            return true;
        }
        let Some(moved) = self.edits.get_mut(at..if listed { at + 1 } else { len + 1 }) else { return false };
        let mut carried = Edit { piece: part.index, shape: part.shape, value };
        for slot in moved {
            core::mem::swap(slot, &mut carried);
        }
        self.shared.edits.grow((!listed).into());
        true
    }

    pub(super) fn remove_edits_of(&mut self, shape: u16) {
        let later = self.edits_from(Part::whole(shape));
        let at = self.shared.edits.len - later.len();
        let count = later.iter().take_while(|edit| edit.shape == shape).count();
        remove_range(&mut self.edits, &mut self.shared.edits, at, count);
    }

    /// Whether solid cells enclose a cell on all eight sides.
    fn is_enclosed(&self, map: &TileMap, shape: u16, Cell { column, row }: Cell) -> bool {
        let solid = |value| map.tile(value).is_some_and(|tile| tile.is_full() && !tile.one_way);
        let inside = column > 0 && row > 0 && map.grid.contains(Cell::new(column + 1, row + 1));
        inside
            && (row - 1..row + 2)
                .all(|row| self.row(map, shape, Cell::new(column - 1, row), column + 2).all(|(_, value)| solid(value)))
    }

    /// The cells of a row and their values, from `first` to just before the column `end`.
    fn row(&self, map: &TileMap, shape: u16, first: Cell, end: u16) -> impl Iterator<Item = (Cell, u8)> {
        let mut edits =
            if self.shared.edits.len == 0 { &[] } else { self.edits_from(Part { shape, index: first.piece() }) };
        (first.column..end).map(move |column| {
            let cell = Cell { column, ..first };
            match edits {
                [edit, later @ ..] if edit.is(Part { shape, index: cell.piece() }) => {
                    edits = later;
                    (cell, edit.value)
                }
                _ => (cell, map.value(cell)),
            }
        })
    }
}

pub(super) static READER: Reader = Reader { check, next, piece, destroy };

fn check(source: &Source, config: &Config) -> Result<Bounds, Error> {
    let (map, least) =
        (source.map().ok_or(Error::WrongShapeKind)?, MIN_SIZE_ROUNDING * MIN_SIZE * config.settings.unit);
    map.grid.check(map.cell_count(), map.legend.len(), least)?;
    map.tiles().try_for_each(|tile| check_tile(&map.grid, tile, least, config.tolerances.max_speed))?;
    Ok(map.grid.bounds())
}

pub(super) fn check_tile(grid: &Grid, tile: &Tile, min_size: f32, max_speed: f32) -> Result<(), Error> {
    grid.check_tile(tile, min_size)?;
    check_material(tile.friction.unwrap_or(0.0), tile.restitution.unwrap_or(0.0))?;
    Quantity::Velocity.signed(tile.speed.unwrap_or(0.0), max_speed)
}

fn next(terrains: &Terrains, source: &Source, from: Part, bounds: &Bounds, exposed_only: bool) -> Option<u32> {
    let (map, shape, from) = (source.map()?, from.shape, Cell::from_piece(from.index));
    let (window, first, last) = map.grid.window(bounds)?;
    for row in first.row.max(from.row)..last.row + 1 {
        let column = if row == from.row { first.column.max(from.column) } else { first.column };
        for (cell, value) in terrains.row(map, shape, Cell { column, row }, last.column + 1) {
            if map.tile(value).is_some_and(|tile| map.grid.tile_overlaps(tile, cell, &window))
                && !(exposed_only && terrains.is_enclosed(map, shape, cell))
            {
                return Some(cell.piece());
            }
        }
    }
    None
}

fn piece(terrains: &Terrains, source: &Source, part: Part, buffer: &mut PieceBuffer, piece: &mut Piece) -> Option<()> {
    let cell = Cell::from_piece(part.index);
    let map = source.map().filter(|map| map.grid.contains(cell))?;
    read_tile(&map.grid, map.tile(terrains.tile(map, part))?, cell, buffer, piece);
    Some(())
}

/// Puts a tile's corners in the buffer, and gives the piece the properties that the tile has of its own.
pub(super) fn read_tile(grid: &Grid, tile: &Tile, cell: Cell, buffer: &mut PieceBuffer, piece: &mut Piece) {
    piece.inner_radius = grid.outline(tile, cell, buffer);
    piece.friction = tile.friction.unwrap_or(piece.friction);
    piece.restitution = tile.restitution.unwrap_or(piece.restitution);
    piece.speed = tile.speed.map_or(0.0, |speed| speed * grid.up_sign());
    if tile.one_way {
        piece.up = Some(Vec2::new(0.0, grid.up_sign()));
    }
}

fn destroy(terrains: &mut Terrains, source: &Source, part: Part) -> Broken {
    match source.map() {
        Some(map) if terrains.set_tile(map, part, map.grid.blank) => {
            Broken::Cell(map.cell_bounds(Cell::from_piece(part.index)))
        }
        _ => Broken::NoRoom,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::Memory;

    #[test]
    fn a_sweep_skips_exactly_the_cells_that_solid_ones_enclose() {
        const LEGEND: &[(u8, Tile)] = &[(1, Tile::SOLID), (2, Tile::slope(0.0, 1.0)), (3, Tile::SOLID.one_way())];
        static MAP: TileMap = TileMap::new(&[1; 144], 12, LEGEND);
        let (mut terrains, mut random) = (Terrains::carve(&mut Memory::for_test(), 1, 16), fastrand::Rng::with_seed(1));
        let part = |cell: Cell| Part { shape: 1, index: cell.piece() };
        for _ in 0..16 {
            let solid = |cell: Cell| MAP.grid.contains(cell) && terrains.tile(&MAP, part(cell)) == 1;
            for cell in (0..144).map(|at| Cell::new(at % 12, at / 12)) {
                let near =
                    |k: u16| Cell::new((cell.column + k % 3).wrapping_sub(1), (cell.row + k / 3).wrapping_sub(1));
                let enclosed = (0..9).map(near).all(solid);
                let found =
                    next(&terrains, &Source::tiles(&MAP), part(cell), &MAP.grid.bounds(), true) == Some(cell.piece());
                assert_eq!(found, !enclosed && terrains.tile(&MAP, part(cell)) != 0, "{cell:?}");
            }
            assert!(terrains.set_tile(&MAP, part(Cell::new(random.u16(..12), random.u16(..12))), random.u8(..4)));
        }
    }
}
