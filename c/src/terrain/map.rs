//! A tile map, apart from any world.

use core::ffi::c_void;

use engine::{Error, Terrain, TerrainCopy, Tile, TileMap};

use super::tile::bsTile;
use crate::math::bsVec2;
use crate::raw::{Arena, Const, List, Marked, Mut, Object, space_for};
use crate::result::bsResult::{BS_ERROR_NOT_A_TILE_MAP, BS_ERROR_TOO_LARGE, BS_ERROR_TOO_SMALL};
use crate::result::{Outcome, attempt, bsResult};
use crate::values::{Bool, Cookie};

/// A grid with a byte for each cell. Start with bsDefaultTileMapDef. The first cell has a corner at the body's origin, and
/// the columns run along x.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsTileMapDef {
    /// Row after row. They are read in place, so they may lie in flash, and must not change while the map is in use.
    pub cells: Const<u8>,
    /// Up to 255 kinds of tile, which are copied. A cell whose value none of them has is empty.
    pub tiles: Const<bsTile>,
    pub tile_count: u32,
    /// Each from 1 to 65,535.
    pub columns: u32,
    pub rows: u32,
    /// (1, 1) by default.
    pub cell_size: bsVec2,
    /// The value that a broken cell takes, which is always empty. With -1, the default, it is the lowest that no tile has.
    pub blank: i32,
    /// The first row is the top one, as in text and in Tiled's exports. The map then hangs below the body's origin.
    pub rows_down: Bool,
    /// The game's y axis points down. A game in screen coordinates wants both this and `rowsDown`.
    pub y_down: Bool,
    pub reserved: [u32; 6],
    pub cookie: Cookie,
}

/// A tile map, which any number of worlds may use. It lies in the game's memory, and cannot be moved or copied.
pub struct bsTileMap {
    map: TileMap,
    /// The same map, for a world to copy.
    copy: TerrainCopy<'static>,
}

impl Object for bsTileMap {
    const MARK: usize = 0x6273_4D01;
    const MISTAKE: bsResult = BS_ERROR_NOT_A_TILE_MAP;
}

/// The definition of a map with no cells yet, whose rows run upwards.
#[unsafe(no_mangle)]
pub extern "C" fn bsDefaultTileMapDef() -> bsTileMapDef {
    bsTileMapDef {
        cells: Const::NULL,
        tiles: Const::NULL,
        tile_count: 0,
        columns: 0,
        rows: 0,
        cell_size: bsVec2 { x: 1.0, y: 1.0 },
        blank: -1,
        rows_down: Bool::FALSE,
        y_down: Bool::FALSE,
        reserved: [0; 6],
        cookie: Cookie::VALID,
    }
}

/// How many bytes a tile map needs. That depends on its kinds of tile, and not on its cells.
#[unsafe(no_mangle)]
pub extern "C" fn bsTileMapSize(def: Const<bsTileMapDef>, size: Mut<usize>) -> bsResult {
    attempt(|| {
        size.required()?.set(def.copy()?.size()?);
        Ok(())
    })
}

/// Makes a tile map in `size` bytes of memory that is aligned as a pointer is. Its sizes and materials are checked when it
/// is added to a world. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn bsCreateTileMap(
    def: Const<bsTileMapDef>,
    memory: Mut<c_void>,
    size: usize,
    map: Mut<Mut<bsTileMap>>,
) -> bsResult {
    attempt(|| {
        let (map, def) = (map.required()?, def.copy()?);
        let mut arena = Arena::new(memory, size, def.size()?)?;
        let tiles = def.tiles.slice(def.tile_count as usize)?;
        // Everything is checked before anything is written, since the memory may hold a map that is in use.
        tiles.iter().try_for_each(|tile| tile.for_engine().map(drop))?;
        def.build(&[])?;
        let (place, mut legend) = (arena.take_one()?, List::new(arena.take(tiles.len())?));
        for tile in tiles {
            legend.push(tile.for_engine()?);
        }
        map.set(Marked::place(place, def.build(legend.into_slice())?));
        Ok(())
    })
}

impl bsTileMapDef {
    fn size(&self) -> Outcome<usize> {
        self.cookie.check()?;
        let tiles = u8::try_from(self.tile_count).map_err(|_| Error::LongLegend)?;
        Ok(space_for::<Marked<bsTileMap>>(1) + space_for::<(u8, Tile)>(tiles.into()))
    }

    #[inline(never)]
    fn build(&self, legend: &'static [(u8, Tile)]) -> Outcome<bsTileMap> {
        let side = |count| u16::try_from(count).ok().filter(|&count| count > 0).ok_or(Error::RaggedMap);
        let (columns, rows, bsVec2 { x, y }) = (side(self.columns)?, side(self.rows)?, self.cell_size);
        let cells = self.cells.slice(usize::from(columns) * usize::from(rows))?;
        let mut map = TileMap::new(cells, columns, legend).cell_size(x, y);
        let mut copy = TerrainCopy::tiles(cells, columns, legend).cell_size(x, y);
        if self.rows_down.get()? {
            (map, copy) = (map.rows_down(), copy.rows_down());
        }
        if self.y_down.get()? {
            (map, copy) = (map.y_down(), copy.y_down());
        }
        match self.blank {
            ..-1 => Err(BS_ERROR_TOO_SMALL.into()),
            -1 => Ok(bsTileMap { map, copy }),
            0..256 => Ok(bsTileMap { map: map.blank(self.blank as u8), copy: copy.blank(self.blank as u8) }),
            256.. => Err(BS_ERROR_TOO_LARGE.into()),
        }
    }
}

impl Const<bsTileMap> {
    /// The map, for a world to read in place.
    pub fn terrain(self) -> Outcome<Terrain> {
        Ok(Terrain::tiles(&Marked::open(self)?.map))
    }

    pub fn terrain_copy(self) -> Outcome<TerrainCopy<'static>> {
        Ok(Marked::open(self)?.copy)
    }
}
