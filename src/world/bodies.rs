//! Adding and removing bodies, and changing what they are.

use super::{AnyWorld, Parts, Shape};
use crate::bodies::{Body, BodyFlags, BodyKind};
use crate::error::{Error, Quantity};
use crate::geometry::Mass;
use crate::handles::BodyId;
use crate::math::lanes::Twist;
use crate::math::{Vec2, clamp, invert, max};
use crate::shapes::ShapeFlags;
use crate::space::Space;
use crate::storage::NONE;
use crate::tuning::{MAX_INERTIA, MAX_MASS, MAX_SIZE, MIN_GYRATION, MIN_MASS, MIN_SIZE};

impl AnyWorld {
    /// Adds a body with one shape.
    ///
    /// # Errors
    /// Those of [`add_body`](Self::add_body) and [`add_shape`](Self::add_shape).
    pub fn add(&mut self, body: Body, shape: Shape) -> Result<BodyId, Error> {
        let parts = &mut self.parts();
        parts.check_shape(&shape, body.is_static(), NONE)?;
        let index = parts.add_body(&body)?;
        parts.add_shape(index, &shape);
        Ok(parts.space.bodies.id(index))
    }

    /// Adds a body with no shape yet.
    ///
    /// # Errors
    /// If a value is not finite or is past its limit, or `BODIES` is full.
    #[doc(alias = "b2CreateBody")]
    pub fn add_body(&mut self, body: Body) -> Result<BodyId, Error> {
        let parts = &mut self.parts();
        parts.add_body(&body).map(|index| parts.space.bodies.id(index))
    }

    /// Removes a body with its shapes and joints, ends its contacts, and wakes what it held up.
    ///
    /// # Errors
    /// If the handle is stale.
    #[doc(alias = "b2DestroyBody")]
    pub fn remove_body(&mut self, body: BodyId) -> Result<(), Error> {
        let parts = &mut self.parts();
        let index = parts.space.bodies.find(body)?;
        parts.remove_joints_of(index);
        parts.withdraw(index);
        let space = &mut parts.space;
        space.each_shape(index, super::shapes::free);
        space.bodies.remove(index);
        Ok(())
    }

    /// Takes a body out of the simulation, or puts it back. It keeps its handles, its pose and its velocity, but
    /// not the forces on it.
    ///
    /// # Errors
    /// If the body has left the world's range: teleport it back first.
    #[doc(alias("b2Body_Enable", "b2Body_Disable"))]
    pub fn set_enabled(&mut self, body: BodyId, enabled: bool) -> Result<(), Error> {
        let parts = &mut self.parts();
        let index = parts.space.bodies.find(body)?;
        if enabled != parts.space.bodies.flags(index).has(BodyFlags::DISABLED) {
            return Ok(());
        }
        if enabled {
            Quantity::Position.vector(parts.space.bodies.center(index), parts.space.config.tolerances.range)?;
            parts.put_back(index);
        } else {
            parts.withdraw(index);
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
    #[doc(alias = "b2Body_SetType")]
    pub fn set_kind(&mut self, body: BodyId, kind: BodyKind) -> Result<(), Error> {
        let parts = &mut self.parts();
        let index = parts.space.bodies.find(body)?;
        if parts.space.bodies.flags(index).kind() == kind {
            return Ok(());
        }
        let mut verdict = Ok(());
        parts.space.each_shape(index, |space, shape| {
            if kind != BodyKind::Static && space.shapes.flags(shape).has(ShapeFlags::TERRAIN) {
                verdict = Err(Error::WrongShapeKind);
            } else if verdict.is_ok() {
                verdict =
                    super::shapes::check_extent(&space.config, space.shapes.hull(shape), kind == BodyKind::Static);
            }
        });
        verdict?;
        parts.events.retire_records(index);
        parts.rebuild(index, &|space| {
            space.bodies.set_flags(index, BodyFlags::DYNAMIC | BodyFlags::KINEMATIC, false);
            space.bodies.set_flags(index, kind.flags(), true);
            if kind != BodyKind::Dynamic {
                space.bodies.set_flags(index, BodyFlags::CUSTOM_MASS, false);
            }
            if kind == BodyKind::Static {
                *space.bodies.velocity_mut(index) = Twist::ZERO;
            }
            update_mass(space, index);
        });
        Ok(())
    }

    /// Says whether a body is a [bullet](Body::bullet).
    ///
    /// # Errors
    /// If the handle is stale.
    #[doc(alias = "b2Body_SetBullet")]
    pub fn set_bullet(&mut self, body: BodyId, bullet: bool) -> Result<(), Error> {
        let parts = &mut self.parts();
        let index = parts.space.bodies.find(body)?;
        if parts.space.bodies.flags(index).has(BodyFlags::BULLET) != bullet {
            parts.rebuild(index, &|space| space.bodies.set_flags(index, BodyFlags::BULLET, bullet));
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
    #[doc(alias = "b2Body_SetMassData")]
    pub fn set_mass(&mut self, body: BodyId, mass: Option<Mass>) -> Result<(), Error> {
        let space = &mut self.parts().space;
        let index = space.bodies.find(body)?;
        if !space.bodies.flags(index).is_dynamic() {
            return Err(Error::WrongBodyKind);
        }
        if let Some(custom @ Mass { mass, center, inertia }) = mass {
            let unit = space.config.settings.unit;
            Quantity::Mass.within(mass, MIN_MASS, MAX_MASS)?;
            Quantity::Position.vector(center, MAX_SIZE * unit)?;
            let least = if inertia == 0.0 { 0.0 } else { mass * (MIN_GYRATION * unit) * (MIN_GYRATION * unit) };
            Quantity::Mass.within(inertia, least, MAX_INERTIA)?;
            space.bodies.set_mass(index, &custom);
        }
        space.bodies.set_flags(index, BodyFlags::CUSTOM_MASS, mass.is_some());
        update_mass(space, index);
        Ok(())
    }

    /// Says whether a body has a [fixed rotation](Body::fixed_rotation). Fixing it stops its spin.
    ///
    /// A [custom](Self::set_mass) inertia is forgotten while the rotation is fixed. Once it is free again, the body has
    /// that of its shapes, scaled to its mass.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn set_fixed_rotation(&mut self, body: BodyId, fixed: bool) -> Result<(), Error> {
        let space = &mut self.parts().space;
        let index = space.bodies.find(body)?;
        let (flags, mass) = (*space.bodies.flags(index), invert(space.bodies.mass(index).inverse_mass));
        if flags.has(BodyFlags::FIXED_ROTATION) == fixed {
            return Ok(());
        }
        if fixed {
            *space.bodies.velocity_mut(index) = Twist::new(space.bodies.velocity(index).linear(), 0.0);
        }
        space.bodies.set_flags(index, BodyFlags::FIXED_ROTATION, fixed);
        if flags.has(BodyFlags::CUSTOM_MASS) {
            let (own, center) = (mass_of_shapes(space, index), space.bodies.frame(index).local_center);
            let inertia = mass * (own.inertia * invert(own.mass) + (own.center - center).length_squared());
            space
                .bodies
                .set_mass(index, &Mass { mass, center, inertia: if own.inertia > 0.0 { inertia } else { 0.0 } });
        }
        update_mass(space, index);
        Ok(())
    }

    /// Changes a body's [tag](Body::tag).
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn set_tag(&mut self, body: BodyId, tag: u32) -> Result<(), Error> {
        let bodies = &mut self.parts().space.bodies;
        bodies.find(body).map(|index| bodies.set_tag(index, tag))
    }
}

impl Parts<'_> {
    fn add_body(&mut self, definition: &Body) -> Result<u16, Error> {
        let space = &mut self.space;
        definition.check(&space.config.tolerances)?;
        let body = space.bodies.add(definition)?;
        space.broad.set_bounds_margin(body, 0.0);
        update_mass(space, body);
        Ok(body)
    }

    /// Disables a body, and ends its touches.
    pub(super) fn withdraw(&mut self, body: u16) {
        self.events.forget_body(&mut self.space, body);
        self.take_out(body);
        self.space.bodies.set_force(body, Vec2::ZERO, 0.0);
    }

    /// Takes a body out of the broad phase, and flags it as disabled.
    fn take_out(&mut self, body: u16) {
        // Waking it takes it out of its island's ring.
        self.space.wake(body);
        self.space.each_shape(body, super::shapes::displace);
        self.wake_jointed_to(body);
        let bodies = &mut self.space.bodies;
        bodies.unlist(body);
        bodies.set_flags(body, BodyFlags::LANDED, false);
        bodies.set_flags(body, BodyFlags::DISABLED, true);
        bodies.reset_movement(body);
    }

    fn put_back(&mut self, body: u16) {
        self.space.bodies.set_flags(body, BodyFlags::DISABLED, false);
        self.space.each_shape(body, Space::attach);
        self.space.jolt(body);
    }

    /// Makes a change after which a body's shapes belong elsewhere in the trees.
    pub(crate) fn rebuild(&mut self, body: u16, change: &dyn Fn(&mut Space)) {
        let enabled = !self.space.bodies.flags(body).has(BodyFlags::DISABLED);
        self.take_out(body);
        change(&mut self.space);
        if enabled {
            self.put_back(body);
        }
    }
}

/// Works out a body's mass and extent from its shapes.
pub(super) fn update_mass(space: &mut Space, body: u16) {
    let flags = *space.bodies.flags(body);
    // Without this, a large level would take time in the square of its size to build.
    if flags.is_static() && space.bodies.mass(body).inverse_mass == 0.0 {
        return;
    }
    let sum = mass_of_shapes(space, body);
    if !flags.has(BodyFlags::CUSTOM_MASS) {
        space.bodies.set_mass(body, &sum);
    }
    let (mut max_extent, center) = (0.0, space.bodies.frame(body).local_center);
    space.each_shape(body, |space, shape| max_extent = max(max_extent, space.shapes.hull(shape).max_extent(center)));
    space.bodies.set_max_extent(body, max_extent);
    space.broad.set_bounds_margin(body, 0.0);
    space.jolt(body);
}

/// The mass that its shapes give a body, which is none unless it is dynamic.
#[inline(always)]
fn mass_of_shapes(space: &mut Space, body: u16) -> Mass {
    let (mut sum, dynamic) = (Mass::default(), space.bodies.flags(body).is_dynamic());
    space.each_shape(body, |Space { shapes, config, .. }, shape| {
        // A segment that moves freely needs a core, so it counts as the thinnest shape there may be.
        if shapes.flags(shape).has(ShapeFlags::SEGMENT) {
            shapes.set_segment_radius(shape, if dynamic { 0.5 * MIN_SIZE * config.settings.unit } else { 0.0 });
        }
        let density = shapes.material(shape).density;
        if dynamic && !shapes.flags(shape).has(ShapeFlags::SENSOR) && density > 0.0 {
            let Mass { mass, center, inertia } = shapes.hull(shape).mass(density);
            sum.add(mass, center, inertia);
        }
    });
    if dynamic {
        let mass = if sum.mass > 0.0 { clamp(sum.mass, MIN_MASS, MAX_MASS) } else { 1.0 };
        sum = Mass { mass, inertia: sum.inertia * invert(sum.mass) * mass, ..sum };
    }
    sum
}
