//! Reading and changing the cells of a tile map in a world.

use engine::{Cell, Error};

use crate::handles::bsShapeId;
use crate::math::bsVec2;
use crate::raw::{Const, Mut};
use crate::result::{Outcome, bsResult};
use crate::world::bsWorld;

/// A place in a tile map, counted from 0 in the order of its cells.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsCell {
    pub column: i32,
    pub row: i32,
}

/// The cell that a party's `piece` names.
#[unsafe(no_mangle)]
pub extern "C" fn bsCellOfPiece(piece: u32) -> bsCell {
    Cell::from_piece(piece).into()
}

/// The value of a cell, with any change that has been made to it.
#[unsafe(no_mangle)]
pub extern "C" fn bsShape_GetTile(world: Const<bsWorld>, map: bsShapeId, cell: bsCell, value: Mut<u8>) -> bsResult {
    world.answer(value, |world| Ok(world.tile(map.into(), cell.for_engine()?)?))
}

/// Changes a cell, and wakes what is near it. The game's cells are never written to: in a map that is read in place, the
/// change takes one of `edits` until the cell is set back.
#[unsafe(no_mangle)]
pub extern "C" fn bsShape_SetTile(world: Mut<bsWorld>, map: bsShapeId, cell: bsCell, value: u8) -> bsResult {
    world.change(|world| Ok(world.set_tile(map.into(), cell.for_engine()?, value)?))
}

/// The cell that holds a point in the world; or if none does, BS_ERROR_OUTSIDE_MAP.
#[unsafe(no_mangle)]
pub extern "C" fn bsShape_GetCellAt(
    world: Const<bsWorld>,
    map: bsShapeId,
    point: bsVec2,
    cell: Mut<bsCell>,
) -> bsResult {
    world.answer(cell, |world| Ok(world.cell_at(map.into(), point)?.ok_or(Error::OutsideMap)?.into()))
}

impl bsCell {
    fn for_engine(self) -> Outcome<Cell> {
        let index = |index| u16::try_from(index).map_err(|_| Error::OutsideMap);
        Ok(Cell::new(index(self.column)?, index(self.row)?))
    }
}

impl From<Cell> for bsCell {
    fn from(cell: Cell) -> Self {
        Self { column: cell.column.into(), row: cell.row.into() }
    }
}
