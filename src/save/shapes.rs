//! Saving shapes, piece by piece.

use super::format::{Entry, SHAPE_OPTIONS, SavedPiece, SavedShape, SavedTerrain};
use super::settings::loosest;
use crate::bodies::BodyKind;
use crate::codec::{Decoded, Items, Writer, ensure};
use crate::contacts::rolling;
use crate::error::{Error, Quantity};
use crate::events::EVENT_CODE;
use crate::geometry::{Corner, Hull};
use crate::math::{Vec2, max};
use crate::narrow_phase::{install_one_way, install_seams};
use crate::shapes::{Filter, Material, Part, Properties, ShapeFlags, SurfaceEffects};
use crate::space::Space;
use crate::storage::{NONE, Slots};
use crate::tuning::{MAX_LENGTH, MIN_SIZE, MIN_SIZE_ROUNDING, MIN_UNIT, SAVED_CORNER_ERROR};
use crate::world::{Parts, Terrain};

/// The least thickness of a shape, in any unit.
pub(super) const THINNEST: f32 = MIN_SIZE_ROUNDING * MIN_SIZE * MIN_UNIT;

/// Writes a body's shapes, the newest first.
pub(super) fn write_all(writer: &mut Writer, space: &Space, body: u16) {
    let (shapes, mut next) = (&space.shapes, space.bodies.first_shape(body));
    while next != NONE {
        let head = shapes.id(Part::whole(next)).0.index;
        write_head(writer, space, head);
        while next != head {
            let hull = shapes.hull(next);
            let source = |visit: &mut dyn FnMut([Vec2; 2])| each_corner(hull, visit);
            let piece = SavedPiece { handle: shapes.handle(next), corners: Items::from(&source), radius: hull.radius };
            Entry::Piece(piece).write(writer);
            next = shapes.role(next).next;
        }
        next = shapes.role(head).next;
    }
}

fn each_corner(hull: Hull, visit: &mut dyn FnMut([Vec2; 2])) {
    hull.corners.iter().for_each(|corner| visit([corner.point, corner.normal]));
}

fn write_head(writer: &mut Writer, space: &Space, shape: u16) {
    let (shapes, flags, hull) = (&space.shapes, space.shapes.flags(shape), space.shapes.hull(shape));
    let Material { friction, restitution, density } = *shapes.material(shape);
    let SurfaceEffects { up, speed, rolling } = shapes.effects(shape);
    let filter @ Filter { category, mask, group } = shapes.role(shape).filter;
    let is_terrain = flags.has(ShapeFlags::TERRAIN);
    // A conveyor that stands still is told from none only by having effects, and no other.
    let is_conveyor = speed.to_bits() != 0 || !flags.has(ShapeFlags::ONE_WAY | ShapeFlags::ROLLS);
    let corners = |visit: &mut dyn FnMut([Vec2; 2])| each_corner(hull, visit);
    let edits = |visit: &mut dyn FnMut([u32; 2])| {
        let own = space.terrains.edits().iter().filter(|edit| edit.shape == shape);
        own.for_each(|edit| visit([edit.piece, edit.value.into()]));
    };
    Entry::Shape(SavedShape {
        handle: shapes.handle(shape),
        options: SHAPE_OPTIONS.of(flags.0),
        corners: Items::from(&corners),
        radius: hull.radius,
        density,
        friction,
        restitution,
        tag: shapes.tag(shape),
        filter: (filter != NO_FILTER).then_some([category, mask, group]),
        one_way: flags.has(ShapeFlags::ONE_WAY).then(|| if is_terrain { space.source(shape).up } else { up }),
        conveyor: (flags.has(ShapeFlags::EFFECTS) && is_conveyor).then_some(speed),
        rolling_resistance: flags.has(ShapeFlags::ROLLS).then_some(rolling),
        terrain: is_terrain.then(|| SavedTerrain { edits: Items::from(&edits), ..SavedTerrain::of(space, shape) }),
    })
    .write(writer);
}

/// What a shape has if its filter is left out.
const NO_FILTER: Filter = Filter { category: 1, mask: u16::MAX, group: 0 };

impl<'a> SavedShape<'a> {
    /// All but its pieces, checked.
    pub(super) fn properties(&self) -> Decoded<Properties> {
        let mut flags = ShapeFlags(SHAPE_OPTIONS.flags(self.options)?) | ShapeFlags::LIVE;
        let (up, speed, rolling) = (self.one_way, self.conveyor, self.rolling_resistance);
        flags.set(ShapeFlags::ONE_WAY, up.is_some());
        flags.set(ShapeFlags::ROLLS, rolling.is_some());
        flags
            .set(ShapeFlags::EFFECTS, self.terrain.is_none() && (up.is_some() || speed.is_some() || rolling.is_some()));
        flags.set(ShapeFlags::TERRAIN, self.terrain.is_some());
        let properties = Properties {
            material: Material { friction: self.friction, restitution: self.restitution, density: self.density },
            filter: self.filter.map_or(NO_FILTER, |[category, mask, group]| Filter { category, mask, group }),
            flags,
            effects: SurfaceEffects {
                up: up.unwrap_or_default(),
                speed: speed.unwrap_or(0.0),
                rolling: rolling.unwrap_or(0.0),
            },
            tag: self.tag,
        };
        properties.check(loosest().tolerances.max_speed)?;
        let for_pieces = ShapeFlags::SENSOR | ShapeFlags::SEGMENT | ShapeFlags::SEAMED | ShapeFlags::ROLLS;
        ensure(up.is_none_or(Vec2::is_unit) && !(self.terrain.is_some() && flags.has(for_pieces)))?;
        Ok(properties)
    }

    pub(super) fn first_piece(&self) -> SavedPiece<'a> {
        SavedPiece { handle: self.handle, corners: self.corners, radius: self.radius }
    }
}

impl SavedPiece<'_> {
    fn corners(&self) -> Decoded<heapless::Vec<Corner, 8, u8>> {
        let mut corners = heapless::Vec::new();
        for [point, normal] in self.corners.iter() {
            corners.push(Corner { point, normal }).map_err(|_| Error::SaveDamaged)?;
        }
        Ok(corners)
    }

    /// Checks a piece of a shape with these flags, on a body of this kind. Returns how many corners of the pool it takes.
    pub(super) fn check(&self, flags: ShapeFlags, kind: BodyKind) -> Decoded<usize> {
        let corners = &self.corners()?;
        if flags.has(ShapeFlags::TERRAIN) {
            return ensure(corners.is_empty() && self.radius == 0.0 && kind == BodyKind::Static).map(|()| 0);
        }
        let (hull, is_segment) = (Hull { corners, radius: self.radius }, flags.has(ShapeFlags::SEGMENT));
        ensure(if is_segment { corners.len() == 2 } else { !corners.is_empty() })?;
        Quantity::Size.within(self.radius, 0.0, MAX_LENGTH)?;
        let [of_size, of_distance] = SAVED_CORNER_ERROR;
        let allowed = of_size * hull.max_extent(hull.point(0)) + of_distance * hull.max_extent(Vec2::ZERO);
        for (index, &Corner { point, normal }) in corners.iter().enumerate() {
            Quantity::Position.vector(point, MAX_LENGTH)?;
            ensure(if hull.is_circle() { normal == Vec2::ZERO } else { normal.is_unit() })?;
            // The next corner is on this one's face, and none is beyond it.
            ensure(normal.dot(point - hull.point(hull.after(index))) <= allowed)?;
            ensure(corners.iter().all(|other| normal.dot(other.point - point) <= allowed))?;
        }
        ensure(hull.thickness() >= THINNEST || (is_segment && kind != BodyKind::Dynamic))?;
        Ok(corners.len() + usize::from(flags.has(ShapeFlags::EFFECTS)))
    }
}

/// Where the next shape or piece goes in its body's list.
pub(super) struct Appender {
    body: u16,
    /// The first piece of the last shape, which ends the list, and whatever comes before that.
    head: u16,
    before_head: u16,
    properties: Properties,
}

impl Appender {
    pub fn new(body: u16) -> Self {
        Self { body, head: NONE, before_head: NONE, properties: Properties::DEFAULT }
    }

    /// Adds a shape, and installs the code that it needs. Says whether it has the level that was saved, if it has any.
    pub fn add_shape(&mut self, parts: &mut Parts, shape: &SavedShape, levels: &[Terrain]) -> Decoded<bool> {
        (self.properties, self.before_head) = (shape.properties()?, self.head);
        let (space, flags) = (&mut parts.space, self.properties.flags);
        self.head = self.insert(space, &shape.first_piece(), NONE)?;
        if flags.has(ShapeFlags::SEAMED) {
            install_seams(space, flags);
        } else if flags.has(ShapeFlags::ONE_WAY) {
            install_one_way(space);
        }
        parts.cache.install(flags.has(ShapeFlags::ROLLS).then_some(rolling::resist));
        parts.events.install(needs_events(flags).then_some(&EVENT_CODE));
        let up = self.properties.effects.up;
        shape.terrain.as_ref().map_or(Ok(true), |terrain| terrain.restore(space, self.head, up, levels))
    }

    pub fn add_piece(&mut self, space: &mut Space, piece: &SavedPiece) -> Decoded {
        self.before_head = self.insert(space, piece, self.head)?;
        space.shapes.set_flags(self.before_head, ShapeFlags::LINK, true);
        Ok(())
    }

    /// Puts a piece after `before_head`, and before `next`.
    fn insert(&self, Space { bodies, shapes, broad, .. }: &mut Space, piece: &SavedPiece, next: u16) -> Decoded<u16> {
        let hull = Hull { corners: &piece.corners()?, radius: piece.radius };
        shapes.reserve(piece.handle.index, piece.handle.generation);
        let shape = shapes.add(self.body, next);
        match self.before_head {
            NONE => bodies.set_first_shape(self.body, shape),
            before => shapes.set_next(before, shape),
        }
        shapes.define(shape, &self.properties, hull);
        shapes.set_flags(shape, ShapeFlags::SEGMENT, self.properties.flags.has(ShapeFlags::SEGMENT));
        broad.reset(shape);
        if !bodies.flags(self.body).is_static() {
            let extent = hull.max_extent(bodies.frame(self.body).local_center);
            bodies.set_max_extent(self.body, max(bodies.max_extent(self.body), extent));
        }
        Ok(shape)
    }
}

pub(super) fn needs_events(flags: ShapeFlags) -> bool {
    flags.has(ShapeFlags::SENSOR | ShapeFlags::EVENTS | ShapeFlags::HOOKED)
}
