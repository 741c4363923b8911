//! The bytes in which a world keeps the terrains that it has copied, and the code that reads them there.
//!
//! A chain is a header, its points and its index. A map is a header, its cell size and the inverse of that, each value's
//! place in the legend, the legend, and the cells. When one is removed, those after it close up.

use super::chain::read_segment;
use super::copy::vector_at;
use super::tiles::read_tile;
use super::{Broken, Data, Layout, Legend, Points, Reader, Source, Terrains};
use crate::error::{Capacity, Error};
use crate::geometry::grid::Grid;
use crate::geometry::{Cell, Chain, PackedTile, Polyline, Tile};
use crate::math::{Bounds, Vec2};
use crate::shapes::Part;
use crate::storage::{Fill, remove_range};

/// Each copy takes a multiple of this many bytes, so that 16 bits can count the most that have been used.
const GRAIN: usize = 16;
const HEADER: usize = 8;
/// Where a map's table of values starts, and where its legend does.
const ENTRIES: usize = HEADER + 2 * size_of::<Vec2>();
const LEGEND: usize = ENTRIES + 256;

impl Layout<'_> {
    /// The bytes that it takes in the store.
    pub const fn stored_len(&self) -> usize {
        let len = match self {
            Self::Map { legend, cells, .. } => {
                (LEGEND + legend.len() * size_of::<PackedTile>()).saturating_add(cells.len())
            }
            Self::Chain(points) => (HEADER + points.count() * size_of::<Vec2>())
                .saturating_add(Chain::index_len(points.count()) * size_of::<Bounds>()),
        };
        len.saturating_add(GRAIN - 1) & !(GRAIN - 1)
    }

    /// Fills a block of [`stored_len`](Self::stored_len) bytes.
    fn write(&self, block: &mut [u8]) {
        let mut bytes = block.iter_mut();
        let mut put = |data: &[u8]| data.iter().zip(bytes.by_ref()).for_each(|(from, to)| *to = *from);
        let vector = |Vec2 { x, y }| [x.to_le_bytes(), y.to_le_bytes()];
        match self {
            Self::Map { grid, legend, cells } => {
                put([grid.columns.to_le_bytes(), grid.rows.to_le_bytes()].as_flattened());
                put(&[legend.len() as u8, grid.rows_down.into(), grid.y_down.into(), grid.blank]);
                put([grid.size, grid.inverse_size].map(vector).as_flattened().as_flattened());
                let mut entries = [0_u8; 256];
                for (place, (value, _)) in legend.iter().enumerate() {
                    entries[usize::from(value)] = if value == grid.blank { 0 } else { (place + 1) as u8 };
                }
                put(&entries);
                legend.iter().for_each(|(value, tile)| put(tile.pack(value).as_flattened()));
                put(cells);
            }
            Self::Chain(points) => {
                put([points.len() as u32, points.closed.into()].map(u32::to_le_bytes).as_flattened());
                (0..points.len())
                    .filter_map(|index| points.point(index))
                    .for_each(|point| put(vector(point).as_flattened()));
                for Bounds { min, max } in (0..Chain::index_len(points.len())).map(|node| points.fit_node(node)) {
                    put([min, max].map(vector).as_flattened().as_flattened());
                }
            }
        }
        bytes.for_each(|byte| *byte = 0);
    }
}

/// A map in the store.
struct Map<'a> {
    grid: Grid,
    entries: &'a [u8; 256],
    legend: Legend<'a>,
    cells: &'a [u8],
    /// Where the cells start in the store.
    first_cell: usize,
}

impl Map<'_> {
    fn tile(&self, cell: Cell) -> Option<Tile> {
        let value = self.cells.get(self.grid.index(cell)).filter(|_| self.grid.contains(cell))?;
        self.legend.get(usize::from(self.entries[usize::from(*value)]).wrapping_sub(1)).map(|(_, tile)| tile)
    }

    /// Whether solid cells enclose a cell on all eight sides.
    fn is_enclosed(&self, Cell { column, row }: Cell) -> bool {
        let solid = |cell| self.tile(cell).is_some_and(|tile| tile.is_full() && !tile.one_way);
        column > 0
            && row > 0
            && self.grid.contains(Cell::new(column + 1, row + 1))
            && (row - 1..row + 2).all(|row| (column - 1..column + 2).all(|column| solid(Cell { column, row })))
    }

    fn next(&self, from: Cell, bounds: &Bounds, exposed_only: bool) -> Option<Cell> {
        let (window, first, last) = self.grid.window(bounds)?;
        (first.row.max(from.row)..last.row + 1).find_map(|row| {
            let column = if row == from.row { first.column.max(from.column) } else { first.column };
            (column..last.column + 1).map(|column| Cell { column, row }).find(|&cell| {
                self.tile(cell).is_some_and(|tile| self.grid.tile_overlaps(&tile, cell, &window))
                    && !(exposed_only && self.is_enclosed(cell))
            })
        })
    }
}

static MAP_READER: Reader = Reader {
    check: |source, _| Ok(source.bounds),
    next: |terrains, source, from, bounds, exposed_only| {
        terrains.map_copy(source)?.next(Cell::from_piece(from.index), bounds, exposed_only).map(Cell::piece)
    },
    piece: |terrains, source, part, buffer, piece| {
        let (map, cell) = (terrains.map_copy(source)?, Cell::from_piece(part.index));
        map.tile(cell).map(|tile| read_tile(&map.grid, &tile, cell, buffer, piece))
    },
    destroy: |terrains, source, part| {
        let Some(grid) = terrains.grid(source) else { return Broken::Whole };
        terrains.set_cell(source, part, grid.blank);
        Broken::Cell(grid.cell_bounds(Cell::from_piece(part.index)))
    },
};

static CHAIN_READER: Reader = Reader {
    check: |source, _| Ok(source.bounds),
    next: |terrains, source, part, bounds, _| {
        Some(terrains.chain_copy(source)?.next(part.index as usize, bounds)? as u32)
    },
    piece: |terrains, source, part, buffer, _| read_segment(&terrains.chain_copy(source)?, part, buffer),
    destroy: |_, _, _| Broken::Whole,
};

impl Terrains<'_> {
    /// The most bytes of the store that have been in use.
    pub fn store_high(&self) -> usize {
        usize::from(self.shared.store_high) * GRAIN
    }

    /// Copies a terrain that has been checked, and returns its slot.
    pub fn add_copy(&mut self, layout: &Layout, bounds: Bounds, up: Vec2) -> Result<u16, Error> {
        let start = self.store_len();
        let end = start.saturating_add(layout.stored_len());
        if end > self.store.len() {
            return Err(Error::Full(Capacity::TerrainBytes));
        }
        let (reader, data) = match layout {
            Layout::Map { .. } => (&MAP_READER, Data::CopiedMap(start)),
            Layout::Chain(_) => (&CHAIN_READER, Data::CopiedChain(start)),
        };
        let slot = self.add(&Source { reader: Some(reader), data, bounds, up })?;
        layout.write(self.store.get_mut(start..end).unwrap_or_default());
        self.shared.store_high = self.shared.store_high.max((end / GRAIN) as u16);
        Ok(slot)
    }

    /// If a terrain is a copy, closes the store up over it.
    pub(super) fn free_copy(&mut self, slot: u16) {
        let Some((start, len)) = self.block(self.source(slot)) else { return };
        let used = &mut Fill { len: self.store_len(), high: 0 };
        remove_range(&mut self.store, used, start, len);
        for source in self.slots.iter_mut().take(self.shared.high.into()) {
            if let Data::CopiedChain(later) | Data::CopiedMap(later) = &mut source.data
                && *later > start
            {
                *later -= len;
            }
        }
    }

    /// A terrain's data, if it is a copy.
    pub fn layout(&self, source: &Source) -> Option<Layout<'_>> {
        let map = self.map_copy(source).map(|Map { grid, legend, cells, .. }| Layout::Map { grid, legend, cells });
        map.or_else(|| self.chain_copy(source).map(Layout::Chain))
    }

    /// The bytes of a terrain that is a copy, which are the same on every target.
    pub fn stored(&self, source: &Source) -> &[u8] {
        self.block(source).and_then(|(start, len)| self.store.get(start..start + len)).unwrap_or(&[])
    }

    /// The grid of a tile map of either kind.
    pub fn grid(&self, source: &Source) -> Option<Grid> {
        source.map().map(|map| map.grid).or_else(|| Some(self.map_copy(source)?.grid))
    }

    /// The value and the tile of a cell that a map of either kind contains.
    pub fn cell(&self, source: &Source, part: Part) -> Option<(u8, Option<Tile>)> {
        if let Some(map) = source.map() {
            let value = self.tile(map, part);
            return Some((value, map.tile(value).copied()));
        }
        let (map, cell) = (self.map_copy(source)?, Cell::from_piece(part.index));
        Some((*map.cells.get(map.grid.index(cell))?, map.tile(cell)))
    }

    /// Changes such a cell, and says whether there was room. A copy needs none.
    pub fn set_cell(&mut self, source: &Source, part: Part, value: u8) -> bool {
        let place = self.map_copy(source).map(|map| map.first_cell + map.grid.index(Cell::from_piece(part.index)));
        if let Some(cell) = place.and_then(|place| self.store.get_mut(place)) {
            *cell = value;
        }
        source.map().is_none_or(|map| self.set_tile(map, part, value))
    }

    fn store_len(&self) -> usize {
        let sources = self.slots.iter().take(self.shared.high.into());
        sources.filter_map(|source| self.block(source)).map(|(_, len)| len).sum()
    }

    /// Where a copy starts, and its length.
    fn block(&self, source: &Source) -> Option<(usize, usize)> {
        let (Data::CopiedChain(start) | Data::CopiedMap(start)) = source.data else { return None };
        Some((start, self.layout(source)?.stored_len()))
    }

    fn map_copy(&self, source: &Source) -> Option<Map<'_>> {
        let Data::CopiedMap(start) = source.data else { return None };
        let (&[c0, c1, r0, r1, count, rows_down, y_down, blank], rest) =
            self.store.get(start..)?.split_first_chunk()?;
        let grid = Grid {
            columns: u16::from_le_bytes([c0, c1]),
            rows: u16::from_le_bytes([r0, r1]),
            size: vector_at(rest, 0)?,
            inverse_size: vector_at(rest, 1)?,
            rows_down: rows_down != 0,
            y_down: y_down != 0,
            blank,
        };
        let (entries, rest) = rest.get(ENTRIES - HEADER..)?.split_first_chunk()?;
        let (legend, rest) = rest.split_at_checked(usize::from(count) * size_of::<PackedTile>())?;
        let cells = rest.get(..usize::from(grid.columns) * usize::from(grid.rows))?;
        Some(Map { grid, entries, legend: Legend::packed(legend), cells, first_cell: start + LEGEND + legend.len() })
    }

    fn chain_copy(&self, source: &Source) -> Option<Points<'_>> {
        // A free slot is all zeros, and so looks like a chain but for its reader.
        let (Data::CopiedChain(start), Some(_)) = (source.data, source.reader) else { return None };
        let (&[a, b, c, d, closed, _, _, _], rest) = self.store.get(start..)?.split_first_chunk()?;
        let count = u32::from_le_bytes([a, b, c, d]) as usize;
        let (packed, rest) = rest.split_at_checked(count * size_of::<Vec2>())?;
        let mut points = Points::packed(packed, closed != 0);
        points.index = rest.get(..Chain::index_len(count) * size_of::<Bounds>())?;
        Some(points)
    }
}
