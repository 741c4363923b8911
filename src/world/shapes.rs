//! Adding, removing and changing shapes, and the pool of their corners.

use super::shape::{Outline, Shape, check_material};
use super::storage::Core;
use super::{AnyWorld, BodyId, ShapeId};
use crate::broad_phase::{Part, Trees};
use crate::dynamics::shape::{Filter, ShapeFlags, ShapeRecord};
use crate::error::{Capacity, Error, Quantity};
use crate::geometry::Hull;
use crate::math::{Pose, max};
use crate::table::{NONE, indices};
use crate::tuning::{MAX_MASS, MAX_SIZE, MIN_SIZE};

impl AnyWorld {
    /// Adds a shape to a body. The body's origin and the velocity of its centre of mass stay as they are.
    ///
    /// # Errors
    /// If a value is not finite or is outside the range that [`Shape`] gives; if `SHAPES` or `CORNERS` is full; or if
    /// the shape needs `EVENTS` and the world has none.
    pub fn add_shape(&mut self, body: BodyId, shape: Shape) -> Result<ShapeId, Error> {
        let (mut core, body) = self.find(body)?;
        core.check_shape(&shape, core.bodies[body].is_static(), NONE)?;
        let index = core.add_shape(body, &shape);
        Ok(core.view().shape_id(Part::whole(index)).0)
    }

    /// Removes a shape, ends its contacts, and wakes what it held up.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove_shape(&mut self, shape: ShapeId) -> Result<(), Error> {
        let (mut core, index) = self.find_shape(shape)?;
        let body = core.shapes[index].body;
        core.each_link(index, &mut Core::switch_off);
        core.each_link(index, &mut Core::free_shape);
        core.update_mass(body);
        Ok(())
    }

    /// Switches a shape off, so that nothing meets or finds it, or on again. Its mass stays.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn set_shape_enabled(&mut self, shape: ShapeId, enabled: bool) -> Result<(), Error> {
        let (mut core, index) = self.find_shape(shape)?;
        core.each_link(index, &mut |core, link| {
            if enabled {
                core.shapes[link].flags.set(ShapeFlags::OFF, false);
                core.attach(link);
            } else {
                core.switch_off(link);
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
    /// Those of [`add_shape`](Self::add_shape), or if either is a chain or a terrain.
    pub fn replace_shape(&mut self, shape: ShapeId, with: Shape) -> Result<(), Error> {
        let (mut core, index) = self.find_shape(shape)?;
        let (old, convex, mut links) = (core.shapes[index], with.convex()?, 0);
        core.each_link(index, &mut |_, _| links += 1);
        if links > 1 || old.flags.has(ShapeFlags::TERRAIN) {
            return Err(Error::WrongShapeKind);
        }
        core.check_shape(&with, core.bodies[old.body].is_static(), index)?;
        // Touches outlast a change of outline, but not one of role.
        let role = |flags: ShapeFlags| flags.0 & (ShapeFlags::SENSOR | ShapeFlags::SENSES_SENSORS).0;
        if role(old.flags) != role(with.flags) {
            core.forget(index);
        }
        core.displace(index);
        core.free_corners(index);
        core.store_shape(index, old.body, &with, convex.hull());
        core.shapes[index].next = old.next;
        core.shapes[index].flags.set(ShapeFlags::OFF, old.flags.has(ShapeFlags::OFF));
        core.update_mass(old.body);
        core.attach(index);
        Ok(())
    }

    /// Changes what a shape collides with.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn set_filter(&mut self, shape: ShapeId, filter: Filter) -> Result<(), Error> {
        self.change_shape(shape, &|record| record.filter = filter)
    }

    /// Changes a shape's [friction](Shape::friction) and [restitution](Shape::restitution).
    ///
    /// # Errors
    /// If the handle is stale, or a value is outside the range that its builder gives.
    pub fn set_material(&mut self, shape: ShapeId, friction: f32, restitution: f32) -> Result<(), Error> {
        check_material(friction, restitution)?;
        self.change_shape(shape, &|record| (record.friction, record.restitution) = (friction, restitution))
    }

    fn change_shape(&mut self, shape: ShapeId, change: &dyn Fn(&mut ShapeRecord)) -> Result<(), Error> {
        let (mut core, index) = self.find_shape(shape)?;
        core.each_link(index, &mut |core, link| {
            core.detach(link);
            change(&mut core.shapes[link]);
            core.attach(link);
        });
        Ok(())
    }

    pub(crate) fn find_shape(&mut self, shape: ShapeId) -> Result<(Core<'_>, u16), Error> {
        let core = self.core();
        core.view().shape_index(shape).map(|index| (core, index))
    }
}

impl Core<'_> {
    /// Whether a shape is valid and fits, given that `replaced` makes way for it.
    pub(crate) fn check_shape(&self, shape: &Shape, on_static: bool, replaced: u16) -> Result<(), Error> {
        shape.check_surface(self.state.scale.max_speed)?;
        let (mut shapes, mut corners) = (usize::from(self.state.live_shapes), self.state.corners.len);
        for piece in shape.pieces() {
            let hull = piece.hull();
            self.check_extent(hull, on_static)?;
            if let Outline::Convex(_) = shape.outline {
                let size = if is_segment(hull) { hull.max_extent(hull.point(0)) } else { hull.thickness() };
                Quantity::Size.within(size, 0.99 * MIN_SIZE * self.state.settings.unit, f32::MAX)?;
                Quantity::Mass.within(
                    if on_static { 0.0 } else { hull.mass(1.0).mass * shape.density },
                    0.0,
                    MAX_MASS,
                )?;
            }
            shapes += usize::from(replaced == NONE);
            corners += hull.corners.len() + usize::from(shape.flags.has(ShapeFlags::FINISHED));
            if shapes > self.shapes.capacity().into() {
                return Err(Error::Full(Capacity::Shapes));
            }
        }
        if corners > self.corners.len() + self.shapes[replaced].footprint() {
            Err(Error::Full(Capacity::Corners))
        } else if self.code.events.is_none()
            && shape.flags.has(ShapeFlags::SENSOR | ShapeFlags::EVENTS | ShapeFlags::HOOKED)
        {
            Err(Error::Full(Capacity::Events))
        } else {
            Ok(())
        }
    }

    /// A static shape may span the whole world.
    pub(crate) fn check_extent(&self, hull: Hull, on_static: bool) -> Result<(), Error> {
        let (bounds, range) = (hull.bounds(Pose::IDENTITY), self.state.scale.range);
        let size = if on_static { 2.0 * range } else { MAX_SIZE * self.state.settings.unit };
        Quantity::Size.within(max(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y), 0.0, 1.0001 * size)?;
        Quantity::Position.vector(bounds.min, 2.0 * range)?;
        Quantity::Position.vector(bounds.max, 2.0 * range)
    }

    /// Adds a shape that has been checked, and returns the slot that its handle names.
    pub(crate) fn add_shape(&mut self, body: u16, shape: &Shape) -> u16 {
        let mut head = NONE;
        for piece in shape.pieces() {
            let index = self.new_shape(body, shape, piece.hull());
            self.shapes[index].flags.set(ShapeFlags::LINK, head != NONE);
            head = if head == NONE { index } else { head };
        }
        self.update_mass(body);
        self.each_link(head, &mut Self::attach);
        head
    }

    /// Takes a slot, which the caller has checked for, and puts it first on the body's list.
    pub(crate) fn new_shape(&mut self, body: u16, shape: &Shape, hull: Hull) -> u16 {
        let index = self.state.shapes.take(self.shapes.capacity(), |free| self.shapes[free].next).unwrap_or(NONE);
        self.state.live_shapes += 1;
        self.store_shape(index, body, shape, hull);
        self.shapes[index].next = core::mem::replace(&mut self.bodies[body].first_shape, index);
        index
    }

    fn store_shape(&mut self, index: u16, body: u16, shape: &Shape, hull: Hull) {
        let (state, record) = (&mut *self.state, &mut self.shapes[index]);
        *record = ShapeRecord {
            offset: state.corners.len as u32,
            count: hull.corners.len() as u8,
            radius: hull.radius,
            inner: max(hull.inner_radius(), 0.0),
            friction: shape.friction,
            restitution: shape.restitution,
            density: shape.density,
            tag: shape.tag,
            filter: shape.filter,
            flags: shape.flags,
            body,
            generation: record.generation,
            ..ShapeRecord::ZERO
        };
        record.flags.set(ShapeFlags::SEGMENT, is_segment(hull));
        for (at, slot) in self.corners.iter_mut().skip(state.corners.len).take(record.footprint()).enumerate() {
            *slot = hull.corners.get(at).copied().unwrap_or(shape.finish.packed());
        }
        state.corners.grow(record.footprint());
        state.one_way = state.one_way.or(shape.one_way_code);
        state.roll = state.roll.or(shape.roll_code);
    }

    /// Visits the slots of a shape: one, or for a chain, one for each segment.
    pub(crate) fn each_link(&mut self, head: u16, visit: &mut dyn FnMut(&mut Self, u16)) {
        let mut link = self.bodies[self.shapes[head].body].first_shape;
        let mut first = link;
        while link != head && link != NONE {
            let record = &self.shapes[link];
            link = record.next;
            if !record.flags.has(ShapeFlags::LINK) {
                first = link;
            }
        }
        while first != NONE {
            let next = if first == head { NONE } else { self.shapes[first].next };
            visit(self, first);
            first = next;
        }
    }

    fn switch_off(&mut self, shape: u16) {
        self.forget(shape);
        self.detach(shape);
        self.shapes[shape].flags.set(ShapeFlags::OFF, true);
    }

    /// Detaches a shape that may come back elsewhere. A sensor wakes its visitors, so that they are seen to leave.
    pub(crate) fn displace(&mut self, shape: u16) {
        if self.shapes[shape].tree == Trees::SENSORS {
            self.disturb(*self.leaf(shape));
        }
        self.detach(shape);
    }

    /// Ends a shape's touches.
    pub(crate) fn forget(&mut self, shape: u16) {
        if let Some(code) = self.code.events {
            (code.forget)(self, shape);
        }
    }

    /// Frees the slot of a shape that is in no tree.
    pub(crate) fn free_shape(&mut self, shape: u16) {
        let ShapeRecord { body, next, generation, flags, .. } = self.shapes[shape];
        if let Some(code) = self.code.terrain.filter(|_| flags.has(ShapeFlags::TERRAIN)) {
            (code.release)(self, shape);
        }
        self.free_corners(shape);
        let mut before = self.bodies[body].first_shape;
        if before == shape {
            self.bodies[body].first_shape = next;
        } else {
            while self.shapes[before].next != shape && before != NONE {
                before = self.shapes[before].next;
            }
            self.shapes[before].next = next;
        }
        self.state.live_shapes = self.state.live_shapes.saturating_sub(1);
        let next = self.state.shapes.release(shape);
        self.shapes[shape] = ShapeRecord { generation: generation.wrapping_add(1), next, ..ShapeRecord::ZERO };
    }

    /// Closes the pool up over a shape's corners, so that it never fragments.
    fn free_corners(&mut self, shape: u16) {
        let (start, count) = (self.shapes[shape].offset, self.shapes[shape].footprint());
        let end = self.state.corners.len.saturating_sub(count);
        self.state.corners.len = end;
        if count == 0 || start as usize == end {
            return;
        }
        for to in start as usize..end {
            if let Some(&corner) = self.corners.get(to + count)
                && let Some(slot) = self.corners.get_mut(to)
            {
                *slot = corner;
            }
        }
        for other in indices(self.state.shapes.high) {
            let record = &mut self.shapes[other];
            if record.offset > start && record.count > 0 {
                record.offset = record.offset.wrapping_sub(count as u32);
            }
        }
    }
}

fn is_segment(hull: Hull) -> bool {
    hull.corners.len() == 2 && hull.radius == 0.0
}
