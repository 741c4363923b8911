//! Adding tile maps and long chains.

use core::fmt;

use super::shape::Outline;
use super::{AnyWorld, Parts, Shape};
use crate::error::{Capacity, Error, Quantity};
use crate::geometry::{Chain, Hull, TileMap};
use crate::handles::{BodyId, ShapeId};
use crate::math::{Bounds, Vec2};
use crate::narrow_phase::install_one_way;
use crate::shapes::{Filter, ShapeFlags};
use crate::space::Space;
use crate::storage::NONE;
use crate::terrain::Source;

/// Writes the builders of a type that has a `surface`.
macro_rules! surface_builders {
    () => {
        /// The [friction](Shape::friction) of the pieces that have none of their own.
        pub const fn friction(self, friction: f32) -> Self {
            Self { surface: self.surface.friction(friction), ..self }
        }

        /// The [restitution](Shape::restitution) of the pieces that have none of their own.
        pub const fn restitution(self, restitution: f32) -> Self {
            Self { surface: self.surface.restitution(restitution), ..self }
        }

        /// Every piece is [one-way](Shape::one_way). A tile that is so already keeps its own direction.
        pub fn one_way(self, up: impl Into<Vec2>) -> Self {
            Self { surface: self.surface.one_way(up), ..self }
        }

        /// What it collides with.
        pub const fn filter(self, filter: Filter) -> Self {
            Self { surface: self.surface.filter(filter), ..self }
        }

        /// Its contacts and hits make [events](Shape::events), piece by piece. The world needs `EVENTS`.
        pub const fn events(self) -> Self {
            Self { surface: self.surface.events(), ..self }
        }

        /// The [hook](Shape::hooked) has a say when something meets one of its pieces. The world needs `EVENTS`.
        pub const fn hooked(self) -> Self {
            Self { surface: self.surface.hooked(), ..self }
        }

        /// Its [tag](Shape::tag).
        pub const fn tag(self, tag: u32) -> Self {
            Self { surface: self.surface.tag(tag), ..self }
        }
    };
}
pub(super) use surface_builders;

/// A [`TileMap`] or a [`Chain`], to be added to a static body. The world reads it in place.
///
/// It takes one of `TERRAINS` and one of `SHAPES`, and has a [`ShapeId`] like any other shape.
///
/// ```
/// use backstop::{Body, Settings, Shape, Terrain, Tile, TileMap, World};
///
/// static LEVEL: TileMap = TileMap::new(b"#..#####", 4, &[(b'#', Tile::SOLID)]).rows_down();
///
/// let mut world = World::<4, 4, 8, 0, 0, 1>::new(); // the last is TERRAINS
/// world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
/// let ground = world.add_body(Body::fixed().at([0.0, 2.0]))?; // the map's top left corner
/// world.add_terrain(ground, Terrain::tiles(&LEVEL))?;
/// let ball = world.add(Body::dynamic().at([2.0, 3.0]), Shape::circle(0.25)?)?;
/// for _ in 0..60 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.body(ball)?.position().y - 1.25).abs() < 0.01);
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Terrain {
    pub(crate) source: Source,
    /// Everything but its outline counts.
    surface: Shape<'static>,
    /// The name of the level that it [replaces](Self::replacing).
    pub(crate) replaces: Option<u32>,
}

impl Terrain {
    /// The terrain of a tile map.
    pub const fn tiles(map: &'static TileMap) -> Self {
        Self::new(Source::tiles(map))
    }

    /// The terrain of a chain.
    pub const fn chain(chain: &'static Chain) -> Self {
        Self::new(Source::chain(chain))
    }

    const fn new(source: Source) -> Self {
        Self { source, surface: Shape::new(Outline::Terrain), replaces: None }
    }

    surface_builders!();
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain")
            .field("map", &self.source.map())
            .field("chain", &self.source.long_chain())
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Terrain {
    fn format(&self, f: defmt::Formatter) {
        defmt::write!(f, "Terrain {{ map: {}, chain: {} }}", self.source.map(), self.source.long_chain());
    }
}

impl AnyWorld {
    /// Adds a tile map or a long chain to a static body, in that body's frame.
    ///
    /// # Errors
    /// - If the body is not static, `TERRAINS` or `SHAPES` is full, or the terrain needs `EVENTS` and there are none.
    /// - If a value is not finite or is outside the range that its builder gives, or the terrain reaches over 4,096 m
    ///   from the body's origin.
    /// - If a map's cells do not make whole rows, its legend is too long, or a tile is concave, leaves its cell, or has
    ///   a thickness or an edge under 2 mm.
    /// - If a chain has no two points that differ, or its index was built from other points.
    pub fn add_terrain(&mut self, body: BodyId, terrain: Terrain) -> Result<ShapeId, Error> {
        let (parts, Terrain { mut source, surface, .. }) = (&mut self.parts(), terrain);
        let body = parts.check_terrain(body, &surface)?;
        source.measure(&parts.space.config)?;
        parts.check_terrain_room(&source.bounds)?;
        source.up = surface.properties.effects.up;
        let slot = parts.space.terrains.add(&source)?;
        let one_way = source.map().is_some_and(|map| map.tiles().any(|tile| tile.one_way));
        Ok(parts.add_terrain_shape(body, surface, slot, one_way))
    }
}

impl Parts<'_> {
    /// Checks a terrain's surface and its body, whose index it returns.
    pub(super) fn check_terrain(&self, body: BodyId, surface: &Shape) -> Result<u16, Error> {
        let body = self.space.bodies.find(body)?;
        if !self.space.bodies.flags(body).is_static() {
            return Err(Error::WrongBodyKind);
        }
        self.check_shape(surface, true, NONE).map(|()| body)
    }

    /// Checks that a terrain with this box is within range, and that there is a shape for it.
    pub(super) fn check_terrain_room(&self, bounds: &Bounds) -> Result<(), Error> {
        let Space { shapes, config, .. } = &self.space;
        Quantity::Position.vector(bounds.min, 2.0 * config.tolerances.range)?;
        Quantity::Position.vector(bounds.max, 2.0 * config.tolerances.range)?;
        if shapes.count() < shapes.capacity() { Ok(()) } else { Err(Error::Full(Capacity::Shapes)) }
    }

    /// Gives the terrain in a slot its shape. `one_way` says whether any of its tiles is that.
    pub(super) fn add_terrain_shape(&mut self, body: u16, mut surface: Shape, slot: u16, one_way: bool) -> ShapeId {
        self.space.install_terrain();
        if one_way {
            install_one_way(&mut self.space);
        }
        // A terrain takes no corners: its source holds its solid side.
        surface.properties.flags.set(ShapeFlags::EFFECTS, false);
        surface.properties.flags.set(ShapeFlags::TERRAIN, true);
        let shape = self.new_shape(body, &surface, Hull { corners: &[], radius: 0.0 });
        self.space.shapes.set_terrain(shape, slot);
        self.space.attach(shape);
        self.space.shapes.handle(shape)
    }
}
