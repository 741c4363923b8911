//! Reading shapes.

use core::fmt;

use super::AnyWorld;
use crate::error::Error;
use crate::geometry::Hull;
use crate::handles::{BodyId, ShapeId};
use crate::math::Vec2;
use crate::shapes::{Filter, Material, Part, Role, ShapeFlags};
use crate::storage::indices;

impl AnyWorld {
    /// A shape, to read.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn shape(&self, shape: ShapeId) -> Result<ShapeRef<'_>, Error> {
        let view = self.view();
        let (space, index) = (&view.space, view.space.shapes.find(shape)?);
        let (corners, party) = (view.list(|parts| parts.space.shapes.corner_pool()), space.party(Part::whole(index)));
        let hull = space.is_convex(index).then(|| space.shapes.outline(index).hull(corners));
        let (role, material) = (*space.shapes.role(index), *space.shapes.material(index));
        Ok(ShapeRef { id: shape, body: party.body, role, material, hull, tag: party.tag, world: self })
    }

    /// Every shape, those that are switched off included.
    pub fn shapes(&self) -> impl Iterator<Item = ShapeRef<'_>> {
        let view = self.view();
        indices(view.space.shapes.high()).filter_map(move |index| self.shape(view.space.shapes.handle(index)).ok())
    }
}

/// A shape in a world, to read.
#[derive(Clone, Copy)]
pub struct ShapeRef<'a> {
    id: ShapeId,
    body: BodyId,
    role: Role,
    material: Material,
    hull: Option<Hull<'a>>,
    tag: u32,
    world: &'a AnyWorld,
}

impl<'a> ShapeRef<'a> {
    /// Its handle.
    pub fn id(&self) -> ShapeId {
        self.id
    }

    /// The body that it is on.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// Its outline in its body's frame, unless it has several pieces, as a chain or a tile map does.
    pub fn hull(&self) -> Option<Hull<'a>> {
        self.hull
    }

    /// Its coefficient of friction.
    pub fn friction(&self) -> f32 {
        self.material.friction
    }

    /// Its coefficient of restitution.
    pub fn restitution(&self) -> f32 {
        self.material.restitution
    }

    /// What it collides with.
    pub fn filter(&self) -> Filter {
        self.role.filter
    }

    /// Its tag, or if it has none, its body's.
    pub fn tag(&self) -> u32 {
        self.tag
    }

    /// Whether it is a sensor.
    pub fn is_sensor(&self) -> bool {
        self.role.flags.has(ShapeFlags::SENSOR)
    }

    /// Whether it has been neither switched off nor broken.
    pub fn is_enabled(&self) -> bool {
        !self.role.flags.has(ShapeFlags::OFF)
    }

    /// Its [density](crate::Shape::density).
    pub fn density(&self) -> f32 {
        self.material.density
    }

    /// The unit direction of its solid side, if it is [one-way](crate::Shape::one_way).
    pub fn one_way(&self) -> Option<Vec2> {
        let (space, shape) = (&self.world.view().space, self.id.index);
        let up = if self.is_terrain() { space.source(shape).up } else { space.shapes.effects(shape).up };
        self.role.flags.has(ShapeFlags::ONE_WAY).then_some(up)
    }

    /// Its speed as a [conveyor](crate::Shape::conveyor), or 0.
    pub fn conveyor(&self) -> f32 {
        self.world.view().space.shapes.effects(self.id.index).speed
    }

    /// Its [rolling resistance](crate::Shape::rolling_resistance), or 0.
    pub fn rolling_resistance(&self) -> f32 {
        self.world.view().space.shapes.effects(self.id.index).rolling
    }

    /// Whether it is a [sensor of sensors](crate::Shape::sensor_of_sensors).
    pub fn senses_sensors(&self) -> bool {
        self.role.flags.has(ShapeFlags::SENSES_SENSORS)
    }

    /// Whether it asks for [events](crate::Shape::events).
    pub fn has_events(&self) -> bool {
        self.role.flags.has(ShapeFlags::EVENTS)
    }

    /// Whether it is [hooked](crate::Shape::hooked).
    pub fn is_hooked(&self) -> bool {
        self.role.flags.has(ShapeFlags::HOOKED)
    }

    /// Whether it is a tile map or a long chain.
    pub fn is_terrain(&self) -> bool {
        self.role.flags.has(ShapeFlags::TERRAIN)
    }

    /// Its convex pieces in its body's frame, the last first: one for a convex shape, several for an outline or a chain,
    /// and none for a terrain.
    pub fn pieces(&self) -> impl Iterator<Item = Hull<'a>> + use<'a> {
        let (view, head) = (self.world.view(), self.id.index);
        let corners = view.list(|parts| parts.space.shapes.corner_pool());
        let last = view.space.shapes.last_link(head, view.space.bodies.first_shape(self.body.index));
        let mut next = Some(last).filter(|_| !self.is_terrain());
        core::iter::from_fn(move || {
            let (shapes, piece) = (&view.space.shapes, next?);
            next = (piece != head).then(|| shapes.role(piece).next);
            Some(shapes.outline(piece).hull(corners))
        })
    }
}

impl fmt::Debug for ShapeRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShapeRef")
            .field("id", &self.id)
            .field("body", &self.body)
            .field("hull", &self.hull)
            .finish_non_exhaustive()
    }
}
