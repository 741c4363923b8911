//! Reading and changing the cells of a world's tile maps.

use super::{AnyWorld, Parts};
use crate::broad_phase::Trees;
use crate::error::{Capacity, Error, Quantity};
use crate::geometry::Cell;
use crate::geometry::grid::Grid;
use crate::handles::ShapeId;
use crate::math::Vec2;
use crate::shapes::{Part, ShapeFlags};
use crate::space::{Search, Space};

impl AnyWorld {
    /// The value of a cell of a tile map, with any edit.
    ///
    /// # Errors
    /// If the shape is not a tile map, or the cell is outside it.
    pub fn tile(&self, map: ShapeId, cell: impl Into<Cell>) -> Result<u8, Error> {
        let view = self.view();
        let (_, part) = find_cell(&view.space, map, cell.into())?;
        view.space.terrains.cell(view.space.source(part.shape), part).map(|(value, _)| value).ok_or(Error::OutsideMap)
    }

    /// Changes a cell of a tile map, and wakes what is near it. A map that is read in place is not written to: the
    /// change takes one of `EDITS` until the cell is set back to the map's own value.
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
        self.parts().set_tile(map, cell.into(), value)
    }

    /// The cell of a tile map that holds a point in the world, if one does.
    ///
    /// # Errors
    /// If the shape is not a tile map, or the point is not finite.
    pub fn cell_at(&self, map: ShapeId, point: impl Into<Vec2>) -> Result<Option<Cell>, Error> {
        let (view, point) = (self.view(), point.into());
        let (map, part) = find_cell(&view.space, map, Cell::new(0, 0))?;
        Quantity::Position.vector(point, f32::MAX)?;
        Ok(map.cell_at(view.space.bodies.pose(view.space.shapes.body(part.shape)).to_local(point)))
    }
}

fn find_cell(space: &Space, map: ShapeId, cell: Cell) -> Result<(Grid, Part), Error> {
    let shape = space.shapes.find(map)?;
    let grid = space.terrains.grid(space.source(shape)).filter(|_| space.shapes.flags(shape).has(ShapeFlags::TERRAIN));
    let grid = grid.ok_or(Error::WrongShapeKind)?;
    if grid.contains(cell) { Ok((grid, Part { shape, index: cell.piece() })) } else { Err(Error::OutsideMap) }
}

impl Parts<'_> {
    fn set_tile(&mut self, map: ShapeId, cell: Cell, value: u8) -> Result<(), Error> {
        let space = &mut self.space;
        let (map, part) = find_cell(space, map, cell)?;
        let source = *space.source(part.shape);
        let tile = |space: &Space| space.terrains.cell(&source, part).and_then(|(_, tile)| tile);
        let old = tile(space);
        if !space.terrains.set_cell(&source, part, value) {
            return Err(Error::Full(Capacity::Edits));
        }
        if tile(space) != old {
            self.cache.drop_pairs(space, |key| key.part() == part);
            // Contacts with the neighbouring tiles took the old one into account, so they are built again.
            let mut search = Search::new(space.disturb_terrain(part.shape, &map.cell_bounds(cell)), Trees::MOVING, 0);
            while let Some(Part { shape, .. }) = search.next(space) {
                if space.body_flags(shape).is_dynamic() {
                    space.jolt(space.shapes.body(shape));
                }
            }
        }
        Ok(())
    }
}
