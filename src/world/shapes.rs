//! Adding, removing and changing shapes.

use super::bodies::update_mass;
use super::shape::Outline;
use super::{AnyWorld, Parts, Shape};
use crate::error::{Capacity, Error, Quantity};
use crate::events::Events;
use crate::geometry::Hull;
use crate::handles::{BodyId, ShapeId};
use crate::math::{Pose, max};
use crate::settings::Config;
use crate::shapes::{Filter, ShapeFlags, Shapes, check_material, is_segment};
use crate::space::Space;
use crate::storage::{NONE, linked};
use crate::tuning::{HUGE, MAX_MASS, MAX_SIZE, MAX_SIZE_ROUNDING, MIN_SIZE, MIN_SIZE_ROUNDING};

impl AnyWorld {
    /// Adds a shape to a body. The body's origin and the velocity of its centre of mass stay as they are.
    ///
    /// # Errors
    /// If a value is not finite or is outside the range that [`Shape`] gives; if `SHAPES` or `CORNERS` is full; or if
    /// the shape needs `EVENTS` and the world has none.
    #[doc(alias("b2CreatePolygonShape", "b2CreateCircleShape", "b2CreateCapsuleShape"))]
    pub fn add_shape(&mut self, body: BodyId, shape: Shape) -> Result<ShapeId, Error> {
        let parts = &mut self.parts();
        let body = parts.space.bodies.find(body)?;
        parts.check_shape(&shape, parts.space.bodies.flags(body).is_static(), NONE)?;
        let index = parts.add_shape(body, &shape);
        Ok(parts.space.shapes.handle(index))
    }

    /// Removes a shape, ends its contacts, and wakes what it held up.
    ///
    /// # Errors
    /// If the handle is stale.
    #[doc(alias = "b2DestroyShape")]
    pub fn remove_shape(&mut self, shape: ShapeId) -> Result<(), Error> {
        let Parts { space, events, .. } = &mut self.parts();
        let index = space.shapes.find(shape)?;
        let body = space.shapes.body(index);
        space.each_link(index, &mut |space, link| switch_off(space, events, link));
        space.each_link(index, &mut free);
        update_mass(space, body);
        Ok(())
    }

    /// Switches a shape off, so that nothing meets or finds it, or on again. Its mass stays.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn set_shape_enabled(&mut self, shape: ShapeId, enabled: bool) -> Result<(), Error> {
        let Parts { space, events, .. } = &mut self.parts();
        let index = space.shapes.find(shape)?;
        space.each_link(index, &mut |space, link| {
            if enabled {
                space.shapes.set_flags(link, ShapeFlags::OFF, false);
                space.attach(link);
            } else {
                switch_off(space, events, link);
            }
        });
        Ok(())
    }

    /// Puts another shape in the place of one, under the same handle. It stays off if it was off.
    ///
    /// ```
    /// use backstop::{Body, Shape, World};
    ///
    /// let mut world = World::<1, 2, 1, 0, 4>::new();
    /// let fighter = world.add_body(Body::dynamic().fixed_rotation())?;
    /// let outline = world.add_shape(fighter, Shape::rect(0.6, 1.8)?)?;
    /// let fist = world.add_shape(fighter, Shape::circle_at([0.6, 0.4], 0.1)?.sensor_of_sensors())?;
    ///
    /// // A crouch lowers the head and puts the hit box away.
    /// world.replace_shape(outline, Shape::rect(0.6, 0.9)?.placed([0.0, -0.45], 0.0)?)?;
    /// world.set_shape_enabled(fist, false)?;
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`add_shape`](Self::add_shape), or if either is a chain, an outline of several pieces or a terrain.
    pub fn replace_shape(&mut self, shape: ShapeId, with: Shape) -> Result<(), Error> {
        let parts = &mut self.parts();
        let index = parts.space.shapes.find(shape)?;
        let (old, convex) = (*parts.space.shapes.role(index), with.convex()?);
        if !parts.space.is_convex(index) {
            return Err(Error::WrongShapeKind);
        }
        parts.check_shape(&with, parts.space.bodies.flags(old.body).is_static(), index)?;
        // Touches outlast a change of outline, but not a change in what the shape senses.
        let senses = |flags: ShapeFlags| flags.0 & (ShapeFlags::SENSOR | ShapeFlags::SENSES_SENSORS).0;
        if senses(old.flags) != senses(with.properties.flags) {
            parts.events.forget(&parts.space, index);
        }
        displace(&mut parts.space, index);
        parts.space.shapes.free_corners(index);
        parts.define_shape(index, &with, convex.hull());
        parts.space.shapes.set_flags(index, ShapeFlags::OFF, old.flags.has(ShapeFlags::OFF));
        update_mass(&mut parts.space, old.body);
        parts.space.attach(index);
        Ok(())
    }

    /// Changes what a shape collides with.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn set_filter(&mut self, shape: ShapeId, filter: Filter) -> Result<(), Error> {
        self.change_shape(shape, &|shapes, link| shapes.set_filter(link, filter))
    }

    /// Changes a shape's [friction](Shape::friction) and [restitution](Shape::restitution).
    ///
    /// # Errors
    /// If the handle is stale, or a value is outside the range that its builder gives.
    #[doc(alias("b2Shape_SetFriction", "b2Shape_SetRestitution"))]
    pub fn set_material(&mut self, shape: ShapeId, friction: f32, restitution: f32) -> Result<(), Error> {
        check_material(friction, restitution)?;
        self.change_shape(shape, &|shapes, link| shapes.set_material(link, friction, restitution))
    }

    /// Changes a shape's [density](Shape::density), and with it the mass of its body.
    ///
    /// # Errors
    /// If the handle is stale, the density is negative or not finite, or it gives a piece a mass over 1e15.
    #[doc(alias = "b2Shape_SetDensity")]
    pub fn set_density(&mut self, shape: ShapeId, density: f32) -> Result<(), Error> {
        let space = &mut self.parts().space;
        let (index, mut area) = (space.shapes.find(shape)?, 0.0);
        Quantity::Density.within(density, 0.0, HUGE)?;
        if !space.body_flags(index).is_static() {
            space.each_link(index, &mut |space, link| area = max(space.shapes.hull(link).mass(1.0).mass, area));
        }
        Quantity::Mass.within(area * density, 0.0, MAX_MASS)?;
        space.each_link(index, &mut |space, link| space.shapes.set_density(link, density));
        update_mass(space, space.shapes.body(index));
        Ok(())
    }

    fn change_shape(&mut self, shape: ShapeId, change: &dyn Fn(&mut Shapes, u16)) -> Result<(), Error> {
        let Parts { space, .. } = &mut self.parts();
        space.each_link(space.shapes.find(shape)?, &mut |space, link| {
            space.detach(link);
            change(&mut space.shapes, link);
            space.attach(link);
        });
        Ok(())
    }
}

impl Parts<'_> {
    /// Whether a shape is valid and fits, given that the shape `replaced` makes way for it.
    pub(super) fn check_shape(&self, shape: &Shape, on_static: bool, replaced: u16) -> Result<(), Error> {
        let (Space { shapes, config, .. }, properties) = (&self.space, &shape.properties);
        [shape.link_effects, shape.event_code.map(|code| code.link)].into_iter().flatten().for_each(|link| link());
        properties.check(config.tolerances.max_speed)?;
        let (mut slots, mut corners) = (shapes.count(), shapes.corners_used().len);
        let mut pieces = shape.pieces();
        while let Some(hull) = pieces.next() {
            check_extent(config, hull, on_static)?;
            if !(linked::PIECES.get() && matches!(shape.outline, Outline::Chain(..))) {
                let size = if is_segment(hull) { hull.max_extent(hull.point(0)) } else { hull.thickness() };
                Quantity::Size.within(size, MIN_SIZE_ROUNDING * MIN_SIZE * config.settings.unit, f32::MAX)?;
                let mass = if on_static { 0.0 } else { hull.mass(1.0).mass * properties.material.density };
                Quantity::Mass.within(mass, 0.0, MAX_MASS)?;
            }
            slots += u16::from(replaced == NONE);
            corners += hull.corners.len() + usize::from(properties.flags.has_effects());
            if slots > shapes.capacity() {
                return Err(Error::Full(Capacity::Shapes));
            }
        }
        if corners > shapes.corner_pool().len() + shapes.footprint(replaced) {
            Err(Error::Full(Capacity::Corners))
        } else if shape.event_code.is_some() && self.events.capacity() == 0 {
            Err(Error::Full(Capacity::Events))
        } else {
            Ok(())
        }
    }

    /// Adds a shape that has been checked, and returns the slot that its handle names.
    pub(super) fn add_shape(&mut self, body: u16, shape: &Shape) -> u16 {
        let mut head = NONE;
        let mut pieces = shape.pieces();
        while let Some(hull) = pieces.next() {
            let index = self.new_shape(body, shape, hull);
            if head == NONE || !linked::PIECES.get() {
                head = index;
            } else {
                self.space.shapes.set_flags(index, ShapeFlags::LINK, true);
            }
        }
        update_mass(&mut self.space, body);
        // The new pieces are at the front of the body's list, and the head is the last of them.
        let mut next = self.space.bodies.first_shape(body);
        while next != NONE {
            self.space.attach(next);
            next = if next == head { NONE } else { self.space.shapes.role(next).next };
        }
        head
    }

    /// Takes a slot, which the caller has checked for, and puts it first in the body's list.
    pub(super) fn new_shape(&mut self, body: u16, shape: &Shape, hull: Hull) -> u16 {
        let Space { bodies, shapes, broad, .. } = &mut self.space;
        let index = shapes.add(body, bodies.first_shape(body));
        bodies.set_first_shape(body, index);
        broad.reset(index);
        self.define_shape(index, shape, hull);
        index
    }

    /// Fills a slot in, and installs the optional code that the shape has brought.
    fn define_shape(&mut self, index: u16, shape: &Shape, hull: Hull) {
        self.space.shapes.define(index, &shape.properties, hull);
        if linked::SURFACES.get() {
            self.cache.install(shape.rolling_code);
        }
        self.events.install(shape.event_code);
        if let Some(install) = shape.installer {
            install(&mut self.space, shape.properties.flags);
        }
    }
}

/// A shape on a static body may span the whole world. One that moves must be smaller.
pub(super) fn check_extent(config: &Config, hull: Hull, on_static: bool) -> Result<(), Error> {
    let (bounds, span) = (hull.bounds(Pose::IDENTITY), 2.0 * config.tolerances.range);
    let most = MAX_SIZE_ROUNDING * if on_static { span } else { MAX_SIZE * config.settings.unit };
    Quantity::Size.within(max(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y), 0.0, most)?;
    Quantity::Position.vector(bounds.min, span)?;
    Quantity::Position.vector(bounds.max, span)
}

fn switch_off(space: &mut Space, events: &mut Events, shape: u16) {
    events.forget(space, shape);
    space.detach(shape);
    space.shapes.set_flags(shape, ShapeFlags::OFF, true);
}

/// Detaches a shape that may come back elsewhere. A sensor wakes its visitors, so that they are seen to leave.
pub(super) fn displace(space: &mut Space, shape: u16) {
    if space.broad.is_sensor(shape) {
        space.disturb_around(shape);
    }
    space.detach(shape);
}

/// Frees the slot of a shape that is in no tree.
pub(super) fn free(space: &mut Space, shape: u16) {
    space.release_terrain(shape);
    let body = space.shapes.body(shape);
    space.bodies.set_first_shape(body, space.shapes.remove(shape, space.bodies.first_shape(body)));
}
