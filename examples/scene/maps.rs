//! Gives a scene's tile maps the `'static` life that the engine asks for.

extern crate alloc;

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use backstop::{Tile, TileMap};

use super::format::Tiles;
use super::units::Units;

/// Maps are leaked, and then filled again for each scene whose map differs only in its cells.
#[derive(Default)]
pub struct Maps {
    leaked: BTreeMap<String, (&'static TileMap, &'static [AtomicU8])>,
    /// Those of the scene in play, no two of which share cells.
    lent: Vec<&'static TileMap>,
}

impl Maps {
    /// Call it once no world holds the maps that were lent.
    pub fn release(&mut self) {
        self.lent.clear();
    }

    pub fn lent(&self) -> &[&'static TileMap] {
        &self.lent
    }

    pub fn lend(&mut self, tiles: &Tiles, units: Units) -> &'static TileMap {
        let layout =
            (self.lent.len(), tiles.columns(), tiles.rows.len(), tiles.cell, tiles.rows_down, &tiles.legend, units);
        let (map, cells) = *self.leaked.entry(format!("{layout:?}")).or_insert_with(|| leak(tiles, units));
        for (cell, value) in cells.iter().zip(tiles.rows.iter().flat_map(|row| row.bytes())) {
            cell.store(value, Relaxed);
        }
        self.lent.push(map);
        map
    }
}

fn leak(tiles: &Tiles, units: Units) -> (&'static TileMap, &'static [AtomicU8]) {
    let cells = &*Vec::leak((0..tiles.columns() * tiles.rows.len()).map(|_| AtomicU8::new(0)).collect());
    let tile = |[left, right]: [f32; 2]| if [left, right] == [1.0; 2] { Tile::SOLID } else { Tile::slope(left, right) };
    let legend = Vec::leak(tiles.legend.iter().map(|(&symbol, &heights)| (symbol as u8, tile(heights))).collect());
    let [width, height] = tiles.cell.map(|side| units.length(side));
    let mut map = TileMap::rewritable(cells, tiles.columns() as u16, legend).cell_size(width, height);
    if tiles.rows_down {
        map = map.rows_down();
    }
    if units.flip_y {
        map = map.y_down();
    }
    (Box::leak(Box::new(map)), cells)
}
