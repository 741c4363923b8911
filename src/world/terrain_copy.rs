//! Adding terrain that is built at run time.

use core::fmt;

use super::shape::Outline;
use super::terrain::surface_builders;
use super::{AnyWorld, Shape};
use crate::error::Error;
use crate::geometry::Tile;
use crate::geometry::grid::{Grid, entries};
use crate::handles::{BodyId, ShapeId};
use crate::math::Vec2;
use crate::shapes::Filter;
use crate::terrain::{Layout, Legend, Points};
use crate::tuning::{MIN_SIZE, MIN_SIZE_ROUNDING};

/// A tile map or a long chain that the world copies, so that it can be built on the stack or read from a file.
///
/// It behaves as a [`Terrain`](crate::Terrain) does, and also takes [some](Self::bytes) of `TERRAIN_BYTES` until it is
/// removed. Changing its tiles takes no `EDITS`.
///
/// ```
/// use backstop::{Body, TerrainCopy, Tile, Vec2, world_type};
///
/// let mut world = <world_type! { bodies: 4, shapes: 4, contacts: 8, terrains: 2, terrain_bytes: 1024 }>::new();
/// let ground = world.add_body(Body::fixed())?;
///
/// let hills: [Vec2; 20] = core::array::from_fn(|x| Vec2::new(x as f32, (x % 3) as f32));
/// world.add_terrain_copy(ground, TerrainCopy::chain(&hills).friction(0.9))?;
///
/// let cells: [u8; 64] = core::array::from_fn(|cell| u8::from(cell % 5 == 0));
/// let cave = world.add_terrain_copy(ground, TerrainCopy::tiles(&cells, 8, &[(1, Tile::SOLID)]).rows_down())?;
/// assert_eq!(world.tile(cave, [2, 1])?, 1);
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct TerrainCopy<'a> {
    layout: Layout<'a>,
    /// Everything but its outline counts.
    surface: Shape<'static>,
}

impl<'a> TerrainCopy<'a> {
    /// A map with the arguments and the defaults of [`TileMap::new`](crate::TileMap::new).
    pub const fn tiles(cells: &'a [u8], columns: u16, legend: &'a [(u8, Tile)]) -> Self {
        let grid = Grid::new(cells.len(), columns, entries(legend).1);
        Self::new(Layout::Map { grid, legend: Legend::Given(legend), cells })
    }

    /// A [chain](crate::Chain) through these points. The world builds its index.
    pub const fn chain(points: &'a [Vec2]) -> Self {
        Self::new(Layout::Chain(Points::given(points, false)))
    }

    /// A chain whose last point is joined to its first.
    pub const fn chain_loop(points: &'a [Vec2]) -> Self {
        Self::new(Layout::Chain(Points::given(points, true)))
    }

    const fn new(layout: Layout<'a>) -> Self {
        Self { layout, surface: Shape::new(Outline::Terrain) }
    }

    /// A map's [cell size](crate::TileMap::cell_size). This and the next three do nothing to a chain.
    pub fn cell_size(self, width: f32, height: f32) -> Self {
        self.with_grid(|grid| grid.cell_size(width, height))
    }

    /// A map's [first row is its top one](crate::TileMap::rows_down).
    pub fn rows_down(self) -> Self {
        self.with_grid(|grid| Grid { rows_down: true, ..grid })
    }

    /// A map is for a game whose [y points down](crate::TileMap::y_down).
    pub fn y_down(self) -> Self {
        self.with_grid(|grid| Grid { y_down: true, ..grid })
    }

    /// The [value](crate::TileMap::blank) that a map's broken cells take.
    pub fn blank(self, blank: u8) -> Self {
        self.with_grid(|grid| Grid { blank, ..grid })
    }

    fn with_grid(mut self, change: impl FnOnce(Grid) -> Grid) -> Self {
        if let Layout::Map { grid, .. } = &mut self.layout {
            *grid = change(*grid);
        }
        self
    }

    surface_builders!();

    /// How many of `TERRAIN_BYTES` it takes: about 12 for each point of a chain; or for a map, 280, and 48 for each
    /// entry of the legend, and 1 for each cell.
    pub const fn bytes(&self) -> usize {
        self.layout.stored_len()
    }
}

impl fmt::Debug for TerrainCopy<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TerrainCopy").field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for TerrainCopy<'_> {
    fn format(&self, f: defmt::Formatter) {
        defmt::write!(f, "TerrainCopy {{ bytes: {}, .. }}", self.bytes());
    }
}

impl AnyWorld {
    /// Copies a tile map or a long chain into the world, on a static body and in that body's frame.
    ///
    /// # Errors
    /// Those of [`add_terrain`](Self::add_terrain), or if `TERRAIN_BYTES` is full.
    pub fn add_terrain_copy(&mut self, body: BodyId, terrain: TerrainCopy) -> Result<ShapeId, Error> {
        let (parts, TerrainCopy { layout, surface }) = (&mut self.parts(), terrain);
        let (body, config) = (parts.check_terrain(body, &surface)?, &parts.space.config);
        let bounds = layout.check(MIN_SIZE_ROUNDING * MIN_SIZE * config.settings.unit, config.tolerances.max_speed)?;
        parts.check_terrain_room(&bounds)?;
        let slot = parts.space.terrains.add_copy(&layout, bounds, surface.properties.effects.up)?;
        Ok(parts.add_terrain_shape(body, surface, slot, layout.has_one_way_tile()))
    }
}
