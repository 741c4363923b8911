//! Adding and removing bodies, and changing what they are.

use super::body::{Body, BodyKind};
use super::shape::Shape;
use super::storage::Core;
use super::{AnyWorld, BodyId};
use crate::dynamics::body::{BodyFlags, BodyRecord};
use crate::dynamics::shape::ShapeFlags;
use crate::error::{Capacity, Error, Quantity};
use crate::geometry::Mass;
use crate::math::lanes::Twist;
use crate::math::{Vec2, clamp, invert, max};
use crate::table::NONE;
use crate::tuning::{MAX_MASS, MAX_SIZE, MIN_MASS, MIN_SIZE};

impl AnyWorld {
    /// Adds a body with one shape.
    ///
    /// # Errors
    /// Those of [`add_body`](Self::add_body) and [`add_shape`](Self::add_shape).
    pub fn add(&mut self, body: Body, shape: Shape) -> Result<BodyId, Error> {
        let mut core = self.core();
        core.check_shape(&shape, body.is_static(), NONE)?;
        let index = core.add_body(&body)?;
        core.add_shape(index, &shape);
        Ok(core.view().body_id(index))
    }

    /// Adds a body with no shape yet.
    ///
    /// # Errors
    /// If a value is not finite or is past its limit, or `BODIES` is full.
    pub fn add_body(&mut self, body: Body) -> Result<BodyId, Error> {
        let mut core = self.core();
        core.add_body(&body).map(|index| core.view().body_id(index))
    }

    /// Removes a body with its shapes and joints, ends its contacts, and wakes what it held up.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove_body(&mut self, body: BodyId) -> Result<(), Error> {
        let (mut core, index) = self.find(body)?;
        if let Some(code) = core.code.joints {
            (code.unjoint)(&mut core, index);
        }
        core.withdraw(index);
        core.prune_awake();
        core.each_shape(index, Core::free_shape);
        let (generation, next) = (body.generation.wrapping_add(1), core.state.bodies.release(index));
        core.bodies[index] = BodyRecord { generation, next, ..BodyRecord::ZERO };
        Ok(())
    }

    /// Takes a body out of the simulation, or puts it back. It keeps its handles, its pose and its velocity, but
    /// not the forces on it.
    ///
    /// # Errors
    /// If the body has left the world's range: teleport it back first.
    pub fn set_enabled(&mut self, body: BodyId, enabled: bool) -> Result<(), Error> {
        let (mut core, index) = self.find(body)?;
        if enabled != core.bodies[index].flags.has(BodyFlags::DISABLED) {
            return Ok(());
        }
        if enabled {
            Quantity::Position.vector(core.bodies[index].center, core.state.scale.range)?;
            core.restore(index);
        } else {
            core.withdraw(index);
            core.prune_awake();
        }
        Ok(())
    }

    /// Makes a body static, kinematic or dynamic.
    ///
    /// ```
    /// use backstop::{Body, BodyKind, Shape, World};
    ///
    /// // A ledge that crumbles.
    /// let mut world = World::<1, 1, 1>::new();
    /// let ledge = world.add(Body::fixed(), Shape::rect(2.0, 0.5)?)?;
    /// world.set_kind(ledge, BodyKind::Dynamic)?;
    /// assert!((world.body(ledge)?.mass() - 1.0).abs() < 1e-6);
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is to move, but has a terrain or a shape over 200 m.
    pub fn set_kind(&mut self, body: BodyId, kind: BodyKind) -> Result<(), Error> {
        let (mut core, index) = self.find(body)?;
        if core.bodies[index].flags.0 & (BodyFlags::DYNAMIC | BodyFlags::KINEMATIC).0 == kind.flags().0 {
            return Ok(());
        }
        let mut verdict = Ok(());
        core.each_shape(index, |core, shape| {
            let record = &core.shapes[shape];
            if kind != BodyKind::Static && record.flags.has(ShapeFlags::TERRAIN) {
                verdict = Err(Error::WrongShapeKind);
            } else if verdict.is_ok() {
                verdict = core.check_extent(record.hull(core.corners), kind == BodyKind::Static);
            }
        });
        verdict?;
        core.rebuild(index, &|core| {
            let flags = &mut core.bodies[index].flags;
            flags.set(BodyFlags::DYNAMIC | BodyFlags::KINEMATIC, false);
            flags.set(kind.flags(), true);
            if kind != BodyKind::Dynamic {
                flags.set(BodyFlags::CUSTOM_MASS, false);
            }
            if kind == BodyKind::Static {
                core.velocities[index] = Twist::ZERO;
            }
            core.update_mass(index);
        });
        Ok(())
    }

    /// Says whether a body is a [bullet](Body::bullet).
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn set_bullet(&mut self, body: BodyId, bullet: bool) -> Result<(), Error> {
        let (mut core, index) = self.find(body)?;
        if core.bodies[index].flags.has(BodyFlags::BULLET) != bullet {
            core.rebuild(index, &|core| core.bodies[index].flags.set(BodyFlags::BULLET, bullet));
        }
        Ok(())
    }

    /// Gives a dynamic body a mass of the game's choosing, with its centre in the body's frame; or with `None`, that of
    /// its shapes again. An inertia of 0 keeps it from being turned.
    ///
    /// ```
    /// use backstop::{Body, Shape, World, geometry::Mass};
    ///
    /// // A low centre of mass keeps a truck on its wheels.
    /// let mut world = World::<1, 1, 1>::new();
    /// let truck = world.add(Body::dynamic(), Shape::rect(4.0, 2.0)?)?;
    /// world.set_mass(truck, Some(Mass { mass: 2000.0, center: [0.0, -0.8].into(), inertia: 3000.0 }))?;
    /// assert_eq!(world.body(truck)?.center().y, -0.8);
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the body is not dynamic, the mass is not from 1e-12 to 1e15, the centre is over 200 m away, or the inertia
    /// is less than that of a ring 0.2 mm across.
    pub fn set_mass(&mut self, body: BodyId, mass: Option<Mass>) -> Result<(), Error> {
        let (mut core, index) = self.find(body)?;
        if !core.bodies[index].is_dynamic() {
            return Err(Error::WrongBodyKind);
        }
        if let Some(Mass { mass, center, inertia }) = mass {
            let unit = core.state.settings.unit;
            Quantity::Mass.within(mass, MIN_MASS, MAX_MASS)?;
            Quantity::Position.vector(center, MAX_SIZE * unit)?;
            let least = if inertia == 0.0 { 0.0 } else { mass * (1e-4 * unit) * (1e-4 * unit) };
            Quantity::Mass.within(inertia, least, 1e30)?;
        }
        core.bodies[index].flags.set(BodyFlags::CUSTOM_MASS, mass.is_some());
        if let Some(mass) = mass {
            core.bodies[index].take_mass(&mass);
        }
        core.update_mass(index);
        Ok(())
    }

    /// Changes a body's [tag](Body::tag).
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn set_tag(&mut self, body: BodyId, tag: u32) -> Result<(), Error> {
        self.find(body).map(|(core, index)| core.bodies[index].tag = tag)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn find(&mut self, body: BodyId) -> Result<(Core<'_>, u16), Error> {
        let core = self.core();
        core.view().body_index(body).map(|index| (core, index))
    }
}

impl BodyRecord {
    /// Moves the centre to the new centre of mass, and leaves the origin where it is.
    fn take_mass(&mut self, mass: &Mass) {
        self.center += self.rotation.apply(mass.center - self.local_center);
        self.local_center = mass.center;
        self.inverse_mass = invert(mass.mass);
        self.inverse_inertia = if self.flags.has(BodyFlags::FIXED_ROTATION) { 0.0 } else { invert(mass.inertia) };
    }
}

impl Core<'_> {
    pub(crate) fn add_body(&mut self, body: &Body) -> Result<u16, Error> {
        body.check(&self.state.scale)?;
        let slot = self.state.bodies.take(self.bodies.capacity(), |free| self.bodies[free].next);
        let index = slot.ok_or(Error::Full(Capacity::Bodies))?;
        (self.bodies[index], self.velocities[index]) = body.record(self.bodies[index].generation);
        self.state.drag = self.state.drag.or(body.drag_code);
        self.update_mass(index);
        Ok(index)
    }

    /// Works out a body's mass and reach from its shapes.
    pub(crate) fn update_mass(&mut self, body: u16) {
        let record = &self.bodies[body];
        let (dynamic, custom) = (record.is_dynamic(), record.flags.has(BodyFlags::CUSTOM_MASS));
        // A large level would take time in the square of its size to build.
        if record.is_static() && record.inverse_mass == 0.0 {
            return;
        }
        let mut sum = Mass::default();
        self.each_shape(body, |core, shape| {
            let record = &mut core.shapes[shape];
            // A segment that moves freely needs a core, so it counts as the thinnest shape there may be.
            if record.flags.has(ShapeFlags::SEGMENT) {
                record.radius = if dynamic { 0.5 * MIN_SIZE * core.state.settings.unit } else { 0.0 };
                record.inner = record.radius;
            }
            if dynamic && !record.flags.has(ShapeFlags::SENSOR) && record.density > 0.0 {
                let Mass { mass, center, inertia } = record.hull(core.corners).mass(record.density);
                sum.add(mass, center, inertia);
            }
        });
        if dynamic {
            let mass = if sum.mass > 0.0 { clamp(sum.mass, MIN_MASS, MAX_MASS) } else { 1.0 };
            sum = Mass { mass, inertia: sum.inertia * invert(sum.mass) * mass, ..sum };
        }
        if !custom {
            self.bodies[body].take_mass(&sum);
        }
        let (mut arm, center) = (0.0, self.bodies[body].local_center);
        self.each_shape(body, |core, shape| arm = max(arm, core.shapes[shape].hull(core.corners).max_extent(center)));
        let record = &mut self.bodies[body];
        (record.arm, record.slack) = (arm, 0.0);
        self.jolt(body);
    }

    /// Disables a body. The caller prunes the list of awake bodies.
    pub(crate) fn withdraw(&mut self, body: u16) {
        self.each_shape(body, Self::forget);
        self.lift(body);
        (self.bodies[body].force, self.bodies[body].torque) = (Vec2::ZERO, 0.0);
    }

    fn lift(&mut self, body: u16) {
        // Waking it takes it out of its island's ring.
        self.wake(body);
        self.each_shape(body, Self::displace);
        if let Some(code) = self.code.joints {
            (code.rouse)(self, body);
        }
        let record = &mut self.bodies[body];
        record.flags.set(BodyFlags::AWAKE | BodyFlags::LANDED, false);
        record.flags.set(BodyFlags::DISABLED, true);
        record.next = NONE;
        record.stand_still();
    }

    fn restore(&mut self, body: u16) {
        self.bodies[body].flags.set(BodyFlags::DISABLED, false);
        self.each_shape(body, Self::attach);
        self.jolt(body);
    }

    /// Makes a change after which a body's shapes belong elsewhere in the trees.
    pub(crate) fn rebuild(&mut self, body: u16, change: &dyn Fn(&mut Core)) {
        let enabled = !self.bodies[body].flags.has(BodyFlags::DISABLED);
        self.lift(body);
        self.prune_awake();
        change(self);
        if enabled {
            self.restore(body);
        }
    }
}
