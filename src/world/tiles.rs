//! Tile maps in a world: the list of edits, and the search that reads a map through it.

use super::shape::check_material;
use super::storage::{Core, View};
use super::terrain::{Reader, TerrainSlot};
use super::{AnyWorld, ShapeId};
use crate::broad_phase::{Part, Trees};
use crate::dynamics::shape::{Piece, PieceBuffer, ShapeFlags};
use crate::error::{Capacity, Error, Quantity};
use crate::geometry::{Cell, TileMap};
use crate::math::{Bounds, Vec2};
use crate::tuning::MIN_SIZE;
use crate::world::index::Search;

/// A cell that differs from its map. The list is in order of shape and then piece.
#[derive(Clone, Copy)]
pub(crate) struct Edit {
    pub piece: u32,
    pub shape: u16,
    pub value: u8,
}

impl Edit {
    pub const ZERO: Self = Self { piece: 0, shape: 0, value: 0 };

    #[inline(always)]
    fn is(&self, part: Part) -> bool {
        self.piece == part.index && self.shape == part.shape
    }
}

impl AnyWorld {
    /// The value of a cell of a tile map, with any edit.
    ///
    /// # Errors
    /// If the shape is not a tile map, or the cell is outside it.
    pub fn tile(&self, map: ShapeId, cell: impl Into<Cell>) -> Result<u8, Error> {
        let view = self.view();
        view.find_cell(map, cell.into()).map(|(map, part)| view.value(map, part))
    }

    /// Changes a cell of a tile map, and wakes what is near it. The map itself is not written to: the change takes one
    /// of `EDITS` until the cell is set back to the map's own value.
    ///
    /// ```
    /// use backstop::{Body, Terrain, Tile, TileMap, World};
    ///
    /// static WALL: TileMap = TileMap::new(b"####", 2, &[(b'#', Tile::SOLID)]);
    ///
    /// let mut world = World::<4, 4, 8, 0, 0, 1, 16>::new(); // the last is EDITS
    /// let body = world.add_body(Body::fixed())?;
    /// let wall = world.add_terrain(body, Terrain::tiles(&WALL))?;
    /// if let Some(cell) = world.cell_at(wall, [1.5, 0.5])? {
    ///     world.set_tile(wall, cell, b'.')?;
    /// }
    /// assert_eq!(world.tile(wall, [1, 0])?, b'.');
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the shape is not a tile map, the cell is outside it, or `EDITS` is full.
    pub fn set_tile(&mut self, map: ShapeId, cell: impl Into<Cell>, value: u8) -> Result<(), Error> {
        self.core().set_tile(map, cell.into(), value)
    }

    /// The cell of a tile map that holds a point in the world, if one does.
    ///
    /// # Errors
    /// If the shape is not a tile map, or the point is not finite.
    pub fn cell_at(&self, map: ShapeId, point: impl Into<Vec2>) -> Result<Option<Cell>, Error> {
        let (view, point) = (self.view(), point.into());
        let (map, part) = view.find_cell(map, Cell::new(0, 0))?;
        Quantity::Position.vector(point, f32::MAX)?;
        Ok(map.cell_at(view.bodies[view.shapes[part.shape].body].pose().to_local(point)))
    }
}

impl<'a> View<'a> {
    fn find_cell(&self, map: ShapeId, cell: Cell) -> Result<(&'static TileMap, Part), Error> {
        let shape = self.shape_index(map)?;
        let map = self.terrain(shape).map.filter(|_| self.shapes[shape].flags.has(ShapeFlags::TERRAIN));
        let map = map.ok_or(Error::WrongShapeKind)?;
        if map.contains(cell) { Ok((map, Part { shape, index: cell.piece() })) } else { Err(Error::OutsideMap) }
    }

    /// The edits from a cell on.
    #[inline(never)]
    fn edits_from(&self, part: Part) -> &'a [Edit] {
        let edits = self.edits.get(..self.state.edits.len).unwrap_or(&[]);
        edits.get(edits.partition_point(|edit| (edit.shape, edit.piece) < (part.shape, part.index))..).unwrap_or(&[])
    }

    #[inline(never)]
    fn value(&self, map: &TileMap, part: Part) -> u8 {
        match self.edits_from(part) {
            [edit, ..] if edit.is(part) => edit.value,
            _ => map.value(Cell::from_piece(part.index)),
        }
    }

    /// Whether solid cells enclose a cell on all eight sides.
    fn is_buried(&self, map: &TileMap, shape: u16, Cell { column, row }: Cell) -> bool {
        let solid = |value| map.tile(value).is_some_and(|tile| tile.is_full() && !tile.one_way);
        let inside = column > 0 && row > 0 && map.contains(Cell::new(column + 1, row + 1));
        inside
            && !self.shapes[shape].flags.has(ShapeFlags::ONE_WAY)
            && (row - 1..row + 2)
                .all(|row| self.row(map, shape, Cell::new(column - 1, row), column + 2).all(|(_, value)| solid(value)))
    }

    /// The cells of a row and their values, from `first` to just before the column `end`.
    #[inline(always)]
    fn row(&self, map: &TileMap, shape: u16, first: Cell, end: u16) -> impl Iterator<Item = (Cell, u8)> {
        let mut edits =
            if self.state.edits.len == 0 { &[] } else { self.edits_from(Part { shape, index: first.piece() }) };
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

impl Core<'_> {
    fn set_tile(&mut self, map: ShapeId, cell: Cell, value: u8) -> Result<(), Error> {
        let (map, part) = self.view().find_cell(map, cell)?;
        let old = self.view().value(map, part);
        if !self.write(map, part, value) {
            return Err(Error::Full(Capacity::Edits));
        }
        if map.tile(old) != map.tile(value) {
            self.drop_pairs(&|key| key.part() == part);
            let bounds = self.uncover(map, part);
            // Contacts with the neighbours took the old tile into account.
            let mut search = Search::new(bounds, Trees::MOVING, 0);
            while let Some(Part { shape, .. }) = search.next(self) {
                let body = self.shapes[shape].body;
                if self.bodies[body].is_dynamic() {
                    self.jolt(body);
                }
            }
        }
        Ok(())
    }

    /// Wakes what is within reach of a cell, and returns the box that it looked in.
    fn uncover(&mut self, map: &TileMap, part: Part) -> Bounds {
        let bounds = self.view().to_world(part.shape, &map.cell_bounds(Cell::from_piece(part.index)));
        let bounds = bounds.grown(self.state.scale.reach);
        self.disturb(bounds);
        bounds
    }

    /// Adds, changes or frees a cell's edit. Says whether there was room.
    fn write(&mut self, map: &TileMap, part: Part, value: u8) -> bool {
        let (len, later) = (self.state.edits.len, self.view().edits_from(part));
        let (at, listed) = (len - later.len(), later.first().is_some_and(|edit| edit.is(part)));
        if value == map.value(Cell::from_piece(part.index)) {
            self.remove_edits(at, listed.into());
            return true;
        }
        let Some(moved) = self.edits.get_mut(at..if listed { at + 1 } else { len + 1 }) else { return false };
        let mut carried = Edit { piece: part.index, shape: part.shape, value };
        for slot in moved {
            core::mem::swap(slot, &mut carried);
        }
        self.state.edits.grow((!listed).into());
        true
    }

    fn remove_edits(&mut self, at: usize, count: usize) {
        self.state.edits.len = self.state.edits.len.saturating_sub(count);
        for to in at..self.state.edits.len {
            if let Some(&edit) = self.edits.get(to + count)
                && let Some(slot) = self.edits.get_mut(to)
            {
                *slot = edit;
            }
        }
    }
}

/// Frees a shape's edits.
pub(super) fn release(core: &mut Core, shape: u16) {
    let later = core.view().edits_from(Part::whole(shape));
    let (at, count) = (core.state.edits.len - later.len(), later.iter().take_while(|edit| edit.shape == shape).count());
    core.remove_edits(at, count);
}

pub(super) static READER: Reader = Reader { check, next, piece, destroy };

fn check(slot: &TerrainSlot, view: &View) -> Result<Bounds, Error> {
    let map = slot.map.ok_or(Error::WrongShapeKind)?;
    map.check(0.99 * MIN_SIZE * view.state.settings.unit)?;
    for tile in map.tiles() {
        check_material(tile.friction.unwrap_or(0.0), tile.restitution.unwrap_or(0.0))?;
        Quantity::Velocity.signed(tile.speed.unwrap_or(0.0), view.state.scale.max_speed)?;
    }
    Ok(map.bounds())
}

fn next(view: &View, Part { shape, index }: Part, bounds: &Bounds, exposed: bool) -> Option<u32> {
    let (map, from) = (view.terrain(shape).map?, Cell::from_piece(index));
    let (window, first, last) = map.window(bounds)?;
    for row in first.row.max(from.row)..last.row + 1 {
        let column = if row == from.row { first.column.max(from.column) } else { first.column };
        for (cell, value) in view.row(map, shape, Cell { column, row }, last.column + 1) {
            if map.tile(value).is_some_and(|tile| map.tile_overlaps(tile, cell, &window))
                && !(exposed && view.is_buried(map, shape, cell))
            {
                return Some(cell.piece());
            }
        }
    }
    None
}

fn piece(view: &View, part: Part, buffer: &mut PieceBuffer, piece: &mut Piece) -> Option<()> {
    let cell = Cell::from_piece(part.index);
    let map = view.terrain(part.shape).map.filter(|map| map.contains(cell))?;
    let tile = map.tile(view.value(map, part))?;
    piece.inner = map.outline(tile, cell, buffer);
    piece.friction = tile.friction.unwrap_or(piece.friction);
    piece.restitution = tile.restitution.unwrap_or(piece.restitution);
    piece.speed = tile.speed.map_or(0.0, |speed| speed * map.up_sign());
    if tile.one_way {
        piece.up = Some(Vec2::new(0.0, map.up_sign()));
    }
    Some(())
}

fn destroy(core: &mut Core, part: Part) -> bool {
    let Some(map) = core.view().terrain(part.shape).map else { return true };
    let written = core.write(map, part, map.blank_value());
    if written {
        core.uncover(map, part);
    }
    written
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Body, Terrain, Tile, World};

    #[test]
    fn a_sweep_skips_exactly_the_cells_that_solid_ones_enclose() -> Result<(), Error> {
        const LEGEND: &[(u8, Tile)] = &[(1, Tile::SOLID), (2, Tile::slope(0.0, 1.0)), (3, Tile::SOLID.one_way())];
        static MAP: TileMap = TileMap::new(&[1; 144], 12, LEGEND);
        let (mut world, mut random) = (World::<1, 1, 1, 0, 0, 1, 16>::new(), fastrand::Rng::with_seed(1));
        let body = world.add_body(Body::fixed())?;
        let map = world.add_terrain(body, Terrain::tiles(&MAP))?;
        for _ in 0..16 {
            let solid = |column: u16, row: u16| world.tile(map, [column, row]) == Ok(1);
            for cell in (0..144).map(|at| Cell::new(at % 12, at / 12)) {
                let enclosed =
                    (0..9).all(|k| solid((cell.column + k % 3).wrapping_sub(1), (cell.row + k / 3).wrapping_sub(1)));
                let part = Part { shape: map.index, index: cell.piece() };
                let found = next(&world.view(), part, &MAP.bounds(), true) == Some(part.index);
                assert_eq!(found, !enclosed && world.tile(map, cell)? != 0, "{cell:?}");
            }
            world.set_tile(map, [random.u16(..12), random.u16(..12)], random.u8(..4))?;
        }
        Ok(())
    }
}
