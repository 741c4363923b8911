//! Saving terrain. What the world has copied is written whole, and what it reads in place is only named.

use super::envelope::CRC;
use super::format::SavedTerrain;
use super::settings::loosest;
use super::shapes::THINNEST;
use crate::codec::{Decoded, ensure};
use crate::error::Error;
use crate::geometry::grid::Grid;
use crate::geometry::{Cell, PackedTile, Polyline};
use crate::math::{Bounds, Vec2};
use crate::narrow_phase::install_one_way;
use crate::space::Space;
use crate::terrain::{Edit, Layout, Legend, Points, Source};
use crate::tuning::MAX_LENGTH;
use crate::world::Terrain;

impl Terrain {
    /// The number by which a [saved world](crate::Saved) knows its map or its chain. It is a checksum of the cells,
    /// legend and grid, or of the points, so it is the same in every build that has the same level.
    pub fn name(&self) -> u32 {
        name(&self.source)
    }

    /// In [loading](crate::AnyWorld::load), it also stands for the level that had this [name](Self::name). That lets a
    /// game that has changed a level load its older saves.
    pub const fn replacing(mut self, name: u32) -> Self {
        self.replaces = Some(name);
        self
    }
}

/// Saves hold this number, so what goes into it never changes for a level that an earlier version could describe.
fn name(source: &Source) -> u32 {
    let mut sum = CRC.digest();
    let vector = |Vec2 { x, y }| [x.to_le_bytes(), y.to_le_bytes()];
    if let Some(map) = source.map() {
        let Grid { columns, rows, size, rows_down, y_down, blank, inverse_size: _ } = map.grid;
        sum.update([columns.to_le_bytes(), rows.to_le_bytes()].as_flattened());
        sum.update(vector(size).as_flattened());
        sum.update(&[rows_down.into(), y_down.into(), blank]);
        map.legend.iter().for_each(|(value, tile)| sum.update(tile.pack(*value).as_flattened()));
        for row in 0..rows {
            (0..columns).for_each(|column| sum.update(&[map.value(Cell { column, row })]));
        }
    } else if let Some(chain) = source.long_chain() {
        (0..chain.len())
            .filter_map(|index| chain.point(index))
            .for_each(|point| sum.update(vector(point).as_flattened()));
        sum.update(&[chain.is_closed().into()]);
    }
    sum.finalize()
}

/// The level that has a name, checked and measured; and whether it is that very level, and not a replacement.
pub(super) fn find(levels: &[Terrain], name: u32) -> Result<(Source, bool), Error> {
    let same = levels.iter().find(|level| level.name() == name);
    let level = same.or_else(|| levels.iter().find(|level| level.replaces == Some(name)));
    let mut source = level.ok_or(Error::MissingLevel)?.source;
    source.measure(&loosest())?;
    Ok((source, same.is_some()))
}

impl<'a> SavedTerrain<'a> {
    /// All but its edits.
    pub(super) fn of(space: &'a Space, shape: u16) -> Self {
        let (source, blank) = (space.source(shape), Self::default());
        match space.terrains.layout(source) {
            None => Self { name: Some(name(source)), ..blank },
            Some(Layout::Chain(points)) => Self { points: points.packed, closed: points.closed, ..blank },
            Some(Layout::Map { grid, legend, cells }) => {
                let Grid { columns, size: cell_size, rows_down, y_down, .. } = grid;
                let legend =
                    if let Legend::Packed(legend) = legend { legend.as_flattened().as_flattened() } else { &[] };
                Self { cells, columns, legend, cell_size, rows_down, y_down, blank: grid.blank, ..blank }
            }
        }
    }

    /// Its data, checked, and the box round it; unless it is only named.
    pub(super) fn layout(&self) -> Decoded<Option<(Layout<'a>, Bounds)>> {
        if self.name.is_some() {
            // The edits are kept in order of their pieces.
            let mut next = 0;
            for [piece, value] in self.edits.iter() {
                ensure(u64::from(piece) >= next && value <= u8::MAX.into())?;
                next = u64::from(piece) + 1;
            }
            return Ok(None);
        }
        let layout = if self.cells.is_empty() {
            Layout::Chain(Points::packed(self.points, self.closed))
        } else {
            let grid =
                Grid::new(self.cells.len(), self.columns, self.blank).cell_size(self.cell_size.x, self.cell_size.y);
            let grid = Grid { rows_down: self.rows_down, y_down: self.y_down, ..grid };
            Layout::Map { grid, legend: Legend::packed(self.legend), cells: self.cells }
        };
        ensure(
            self.points.len().is_multiple_of(size_of::<Vec2>())
                && self.legend.len().is_multiple_of(size_of::<PackedTile>()),
        )?;
        let bounds = layout.check(THINNEST, loosest().tolerances.max_speed)?;
        ensure(self.edits.iter().next().is_none() && Bounds::point(Vec2::ZERO).grown(MAX_LENGTH).contains(&bounds))?;
        Ok(Some((layout, bounds)))
    }

    /// Gives it to its shape. Says whether it is what was saved, and not a level that replaces that.
    pub(super) fn restore(&self, space: &mut Space, shape: u16, up: Vec2, levels: &[Terrain]) -> Decoded<bool> {
        let (slot, one_way, same) = if let Some((layout, bounds)) = self.layout()? {
            (space.terrains.add_copy(&layout, bounds, up)?, layout.has_one_way_tile(), true)
        } else {
            let (mut source, same) = find(levels, self.name.unwrap_or(0))?;
            source.up = up;
            let is_inside =
                |&[piece, _]: &[u32; 2]| source.map().is_some_and(|map| map.grid.contains(Cell::from_piece(piece)));
            for [piece, value] in self.edits.iter().filter(is_inside) {
                space.terrains.restore_edit(Edit { piece, shape, value: value as u8 });
            }
            (space.terrains.add(&source)?, source.map().is_some_and(|map| map.tiles().any(|tile| tile.one_way)), same)
        };
        space.install_terrain();
        space.shapes.set_terrain(shape, slot);
        if one_way {
            install_one_way(space);
        }
        Ok(same)
    }
}
