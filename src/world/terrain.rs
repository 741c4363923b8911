//! Tile maps and long chains: static shapes of many pieces, read in place.

use core::fmt;

use super::shape::{Outline, Shape};
use super::storage::{Core, View};
use super::{AnyWorld, BodyId, ShapeId, tiles};
use crate::broad_phase::Part;
use crate::dynamics::shape::{Filter, Piece, PieceBuffer, ShapeFlags};
use crate::error::{Capacity, Error, Quantity};
use crate::geometry::{Chain, Hull, TileMap};
use crate::math::{Bounds, Vec2, clamp};
use crate::table::NONE;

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
    slot: TerrainSlot,
    /// Everything but its outline counts.
    surface: Shape<'static>,
}

impl Terrain {
    /// The terrain of a tile map.
    pub const fn tiles(map: &'static TileMap) -> Self {
        Self::new(TerrainSlot { map: Some(map), reader: Some(&tiles::READER), ..TerrainSlot::ZERO })
    }

    /// The terrain of a chain.
    pub const fn chain(chain: &'static Chain) -> Self {
        Self::new(TerrainSlot { chain: Some(chain), reader: Some(&CHAIN_READER), ..TerrainSlot::ZERO })
    }

    const fn new(slot: TerrainSlot) -> Self {
        Self { slot, surface: Shape::new(Outline::Chain { points: &[], closed: false }) }
    }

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
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain").field("map", &self.slot.map).field("chain", &self.slot.chain).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Terrain {
    fn format(&self, f: defmt::Formatter) {
        defmt::write!(f, "Terrain {{ map: {}, chain: {} }}", self.slot.map, self.slot.chain);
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
        let ((mut core, body), Terrain { mut slot, mut surface }) = (self.find(body)?, terrain);
        if !core.bodies[body].is_static() {
            return Err(Error::WrongBodyKind);
        }
        core.check_shape(&surface, true, NONE)?;
        if let Some(reader) = slot.reader {
            slot.bounds = (reader.check)(&slot, &core.view())?;
        }
        Quantity::Position.vector(slot.bounds.min, 2.0 * core.state.scale.range)?;
        Quantity::Position.vector(slot.bounds.max, 2.0 * core.state.scale.range)?;
        if core.state.live_shapes >= core.shapes.capacity() {
            return Err(Error::Full(Capacity::Shapes));
        }
        let mut slots = core.terrains.iter_mut().enumerate();
        let (index, free) = slots
            .find(|(index, slot)| *index >= core.state.terrains.high.into() || slot.reader.is_none())
            .ok_or(Error::Full(Capacity::Terrains))?;
        *free = TerrainSlot { up: surface.finish.up, ..slot };
        core.state.terrains.high = core.state.terrains.high.max(index as u16 + 1);
        if slot.map.is_some_and(|map| map.tiles().any(|tile| tile.one_way)) {
            core.state.one_way = Some(&crate::step::one_way::ONE_WAY);
        }

        surface.flags.set(ShapeFlags::FINISHED, false);
        surface.flags.set(ShapeFlags::TERRAIN, true);
        let shape = core.new_shape(body, &surface, Hull { corners: &[], radius: 0.0 });
        core.shapes[shape].offset = index as u32;
        core.attach(shape);
        Ok(core.view().shape_id(Part::whole(shape)).0)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TerrainSlot {
    /// `None` in a free slot.
    reader: Option<&'static Reader>,
    pub map: Option<&'static TileMap>,
    chain: Option<&'static Chain>,
    /// In the body's frame.
    pub bounds: Bounds,
    /// The solid side of every piece, or zero.
    pub up: Vec2,
}

impl TerrainSlot {
    pub const ZERO: Self =
        Self { reader: None, map: None, chain: None, bounds: Bounds::point(Vec2::ZERO), up: Vec2::ZERO };
}

/// The code for one kind of terrain, which is linked only if a game names that kind. It works in the body's frame.
pub(super) struct Reader {
    /// Returns the box round the whole of it.
    pub check: fn(&TerrainSlot, &View) -> Result<Bounds, Error>,
    /// With the flag, it may leave out pieces that others enclose.
    pub next: fn(&View, Part, &Bounds, bool) -> Option<u32>,
    /// Fills the buffer, changes what the piece has of its own, and says whether there is such a piece.
    pub piece: fn(&View, Part, &mut PieceBuffer, &mut Piece) -> Option<()>,
    pub destroy: fn(&mut Core, Part) -> bool,
}

static CHAIN_READER: Reader = Reader {
    check: |slot, _| slot.chain.map_or(Err(Error::Flat), |chain| chain.check().map(|()| chain.bounds())),
    next: |view, part, bounds, _| Some(view.terrain(part.shape).chain?.next(part.index as usize, bounds)? as u32),
    piece: |view, part, buffer, _| {
        buffer.clear();
        let corners = view.terrain(part.shape).chain?.segment(part.index as usize)?;
        corners.into_iter().try_for_each(|corner| buffer.push(corner).ok())
    },
    // A chain breaks as a whole, as one that was copied does.
    destroy: |core, part| {
        core.shapes[part.shape].flags.set(ShapeFlags::OFF, true);
        true
    },
};

pub(crate) struct TerrainCode {
    /// The whole view, which the rest take. Making it here keeps that out of a world with no terrain.
    pub view: for<'a> fn(&'a Core) -> View<'a>,
    /// The first piece from this one on that may overlap a box in the world.
    pub next: fn(&View, Part, &Bounds) -> Option<u32>,
    /// The same for a sweep, less the cells that nothing can reach from outside without first meeting another.
    pub next_exposed: fn(&View, Part, &Bounds) -> Option<u32>,
    pub piece: for<'b> fn(&View, Part, &'b mut PieceBuffer) -> Option<Piece<'b>>,
    /// The box round the whole shape, in the world.
    pub bounds: fn(&View, u16) -> Bounds,
    /// Empties a piece in the middle of a step, when the trees must keep their shape. Says whether there was room.
    pub destroy: fn(&mut Core, Part) -> bool,
    /// Drops the pairs of the pieces that a step has emptied, once it has done with them.
    pub settle: fn(&mut Core),
    /// Frees what a shape that is being removed holds.
    pub release: fn(&mut Core, u16),
}

impl TerrainCode {
    pub const NEW: Self = Self {
        view: |core| core.view(),
        next: |view, part, bounds| next(view, part, bounds, false),
        next_exposed: |view, part, bounds| next(view, part, bounds, true),
        piece,
        bounds: |view, shape| view.to_world(shape, &view.terrain(shape).bounds),
        destroy: |core, part| {
            core.state.has_broken = true;
            core.view().terrain(part.shape).reader.is_none_or(|reader| (reader.destroy)(core, part))
        },
        settle,
        release: |core, shape| {
            tiles::release(core, shape);
            if let Some(slot) = core.terrains.get_mut(core.shapes[shape].offset as usize) {
                *slot = TerrainSlot::ZERO;
            }
        },
    };
}

impl<'a> View<'a> {
    /// The slot of a shape that is a terrain.
    #[inline(always)]
    pub(super) fn terrain(&self, shape: u16) -> &'a TerrainSlot {
        self.terrains.get(self.shapes[shape].offset as usize).unwrap_or(&TerrainSlot::ZERO)
    }

    /// The box in the world round a box in a shape's frame.
    pub(super) fn to_world(self, shape: u16, bounds: &Bounds) -> Bounds {
        let body = &self.bodies[self.shapes[shape].body];
        let Bounds { min, max } = turned(bounds, body.rotation);
        Bounds { min: min + body.center, max: max + body.center }
    }
}

#[inline(never)]
fn turned(bounds: &Bounds, rotation: crate::Rot) -> Bounds {
    if rotation == crate::Rot::IDENTITY {
        return *bounds;
    }
    let (x, y) = (rotation.apply(Vec2::X), rotation.apply(Vec2::Y));
    let (x, y) = (Bounds::new(x * bounds.min.x, x * bounds.max.x), Bounds::new(y * bounds.min.y, y * bounds.max.y));
    Bounds { min: x.min + y.min, max: x.max + y.max }
}

#[inline(never)]
fn next(view: &View, part: Part, bounds: &Bounds, exposed: bool) -> Option<u32> {
    let (shape, scale) = (&view.shapes[part.shape], &view.state.scale);
    let (body, far) = (&view.bodies[shape.body], 4.0 * scale.range);
    // A boundless box would turn into NaN.
    let local = |p: Vec2| Vec2::new(clamp(p.x - body.center.x, -far, far), clamp(p.y - body.center.y, -far, far));
    // Every other shape's box in the trees has this margin too.
    let bounds = Bounds { min: local(bounds.min), max: local(bounds.max) }.grown(0.5 * scale.reach);
    // The hook can let a body through the surface.
    let exposed = exposed && !shape.flags.has(ShapeFlags::HOOKED);
    (view.terrain(part.shape).reader?.next)(view, part, &turned(&bounds, body.rotation.inverse()), exposed)
}

fn piece<'b>(view: &View, part: Part, buffer: &'b mut PieceBuffer) -> Option<Piece<'b>> {
    let (shape, slot) = (&view.shapes[part.shape], view.terrain(part.shape));
    let mut piece = Piece {
        hull: Hull { corners: &[], radius: 0.0 },
        inner: 0.0,
        friction: shape.friction,
        restitution: shape.restitution,
        speed: 0.0,
        up: shape.flags.has(ShapeFlags::ONE_WAY).then_some(slot.up),
    };
    (slot.reader?.piece)(view, part, buffer, &mut piece)?;
    Some(Piece { hull: Hull { corners: buffer, radius: 0.0 }, ..piece })
}

fn settle(core: &mut Core) {
    for index in (0..core.state.pairs.len).rev() {
        if let Some(key) = core.pairs.get(index).map(|pair| pair.key)
            && core.shapes[key.a].flags.has(ShapeFlags::TERRAIN)
            && piece(&core.view(), key.part(), &mut PieceBuffer::new()).is_none()
        {
            core.drop_pair(index);
            // Its contacts with the neighbours took this piece into account.
            core.jolt(core.shapes[key.b].body);
        }
    }
}
