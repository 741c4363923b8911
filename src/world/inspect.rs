//! Reading a world.

use core::fmt;

use super::body::BodyKind;
use super::storage::View;
use super::{AnyWorld, BodyId, ShapeId};
use crate::broad_phase::Part;
use crate::dynamics::body::{BodyFlags, BodyRecord};
use crate::dynamics::shape::{Filter, ShapeFlags, ShapeRecord};
use crate::error::Error;
use crate::geometry::Hull;
use crate::math::lanes::Twist;
use crate::math::{Pose, Rot, Vec2, clamp, invert};
use crate::table::{NONE, Table, indices};

/// The most of each capacity that a world has needed at once, since it was made or cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Usage {
    /// For `BODIES`.
    pub bodies: usize,
    /// For `SHAPES`.
    pub shapes: usize,
    /// For `CONTACTS`.
    pub contacts: usize,
    /// For `JOINTS`.
    pub joints: usize,
    /// For `EVENTS`.
    pub events: usize,
    /// For `TERRAINS`.
    pub terrains: usize,
    /// For `EDITS`.
    pub edits: usize,
    /// In all. There is room for `CORNERS` times `SHAPES`.
    pub corners: usize,
    /// In all. There is room for `PAIRS` times `CONTACTS`.
    pub pairs: usize,
}

impl AnyWorld {
    /// A body, to read.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn body(&self, body: BodyId) -> Result<BodyRef<'_>, Error> {
        let view = self.view();
        view.body_index(body).map(|index| view.body_ref(index))
    }

    /// Every body, disabled ones included.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        let view = self.view();
        indices(view.state.bodies.high).map(move |index| view.body_ref(index)).filter(|body| body.has(BodyFlags::LIVE))
    }

    /// A shape, to read.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn shape(&self, shape: ShapeId) -> Result<ShapeRef<'_>, Error> {
        let view = self.view();
        let record = &view.shapes[view.shape_index(shape)?];
        let mut last = view.bodies[record.body].first_shape;
        while last != NONE && view.shapes[last].next != shape.index {
            last = view.shapes[last].next;
        }
        let convex = !record.flags.has(ShapeFlags::TERRAIN) && !view.shapes[last].flags.has(ShapeFlags::LINK);
        let (hull, tag) = (convex.then(|| record.hull(view.corners)), view.party(Part::whole(shape.index)).tag);
        Ok(ShapeRef { id: shape, body: view.body_id(record.body), record, hull, tag })
    }

    /// The high-water marks. Play the busiest level in a roomy world, and size the real one from these.
    pub fn usage(&self) -> Usage {
        let state = self.view().state;
        Usage {
            bodies: state.bodies.high.into(),
            shapes: state.shapes.high.into(),
            contacts: state.contacts.high.max(state.most_impact_contacts).into(),
            joints: state.joints.high.into(),
            events: state.most_events,
            terrains: state.terrains.high.into(),
            edits: state.edits.high,
            corners: state.corners.high,
            pairs: state.pairs.high,
        }
    }
}

impl<'a> View<'a> {
    #[inline]
    fn body_ref(&self, index: u16) -> BodyRef<'a> {
        BodyRef { index, record: &self.bodies[index], velocity: &self.velocities[index], shapes: self.shapes }
    }
}

/// A body in a world, to read.
#[derive(Clone, Copy)]
pub struct BodyRef<'a> {
    index: u16,
    record: &'a BodyRecord,
    velocity: &'a Twist,
    shapes: &'a Table<ShapeRecord>,
}

impl<'a> BodyRef<'a> {
    /// Its handle.
    pub fn id(&self) -> BodyId {
        BodyId { index: self.index, generation: self.record.generation }
    }

    /// How it moves.
    pub fn kind(&self) -> BodyKind {
        match (self.record.is_dynamic(), self.record.is_static()) {
            (true, _) => BodyKind::Dynamic,
            (_, true) => BodyKind::Static,
            _ => BodyKind::Kinematic,
        }
    }

    /// Where its origin is, and how it is turned.
    pub fn pose(&self) -> Pose {
        self.record.pose()
    }

    /// Its pose a fraction of the way through the last step, from 0 to 1, for drawing between steps.
    pub fn pose_at(&self, fraction: f32) -> Pose {
        let (record, back) = (self.record, clamp(fraction, 0.0, 1.0) - 1.0);
        Pose::about(
            record.local_center,
            record.center + record.stride * back,
            record.rotation.turned(record.stride_turn * back),
        )
    }

    /// Where its origin is.
    pub fn position(&self) -> Vec2 {
        self.pose().position
    }

    /// How it is turned. This costs less than [`angle`](Self::angle).
    pub fn rotation(&self) -> Rot {
        self.record.rotation
    }

    /// How it is turned, in radians from -π to π.
    pub fn angle(&self) -> f32 {
        self.record.rotation.angle()
    }

    /// Its centre of mass in the world; or if it is not dynamic, its origin.
    pub fn center(&self) -> Vec2 {
        self.record.center
    }

    /// The velocity of its centre, in units a second.
    pub fn velocity(&self) -> Vec2 {
        self.velocity.linear()
    }

    /// The velocity of the part of it that is at a point in the world.
    pub fn velocity_at(&self, point: impl Into<Vec2>) -> Vec2 {
        self.velocity() + (point.into() - self.center()).perp() * self.spin()
    }

    /// Its angular velocity, in radians a second.
    pub fn spin(&self) -> f32 {
        self.velocity.angular()
    }

    /// Its mass, or 0 if it is not dynamic.
    pub fn mass(&self) -> f32 {
        invert(self.record.inverse_mass)
    }

    /// Its moment of inertia about its centre, or 0 if nothing turns it.
    pub fn inertia(&self) -> f32 {
        invert(self.record.inverse_inertia)
    }

    /// Its [tag](crate::Body::tag).
    pub fn tag(&self) -> u32 {
        self.record.tag
    }

    /// Whether it is being simulated: it is not static, disabled or asleep.
    pub fn is_awake(&self) -> bool {
        self.record.is_awake()
    }

    /// Whether it has been neither disabled nor lost out of range.
    pub fn is_enabled(&self) -> bool {
        !self.has(BodyFlags::DISABLED)
    }

    /// Whether it is a [bullet](crate::Body::bullet).
    pub fn is_bullet(&self) -> bool {
        self.has(BodyFlags::BULLET)
    }

    /// Whether the last step [held](crate::Report::held) it.
    pub fn was_held(&self) -> bool {
        self.has(BodyFlags::HELD)
    }

    /// Whether the last step found it [squeezed](crate::Report::squeezed).
    pub fn was_squeezed(&self) -> bool {
        self.has(BodyFlags::SQUEEZED)
    }

    /// Its shapes, the newest first.
    pub fn shapes(&self) -> impl Iterator<Item = ShapeId> + use<'a> {
        let shapes = self.shapes;
        core::iter::successors(Some(self.record.first_shape), move |&shape| Some(shapes[shape].next))
            .take_while(|&shape| shape != NONE)
            .filter(move |&shape| !shapes[shape].flags.has(ShapeFlags::LINK))
            .map(move |index| ShapeId { index, generation: shapes[index].generation })
    }

    fn has(&self, flag: BodyFlags) -> bool {
        self.record.flags.has(flag)
    }
}

/// A shape in a world, to read.
#[derive(Clone, Copy)]
pub struct ShapeRef<'a> {
    id: ShapeId,
    body: BodyId,
    record: &'a ShapeRecord,
    hull: Option<Hull<'a>>,
    tag: u32,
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
        self.record.friction
    }

    /// Its coefficient of restitution.
    pub fn restitution(&self) -> f32 {
        self.record.restitution
    }

    /// What it collides with.
    pub fn filter(&self) -> Filter {
        self.record.filter
    }

    /// Its tag, or if it has none, its body's.
    pub fn tag(&self) -> u32 {
        self.tag
    }

    /// Whether it is a sensor.
    pub fn is_sensor(&self) -> bool {
        self.record.flags.has(ShapeFlags::SENSOR)
    }

    /// Whether it has been neither switched off nor broken.
    pub fn is_enabled(&self) -> bool {
        !self.record.flags.has(ShapeFlags::OFF)
    }
}

impl fmt::Debug for BodyRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut body = f.debug_struct("BodyRef");
        body.field("id", &self.id())
            .field("pose", &self.pose())
            .field("velocity", &self.velocity())
            .finish_non_exhaustive()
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
