//! Reading bodies.

use core::fmt;

use super::{AnyWorld, Parts};
use crate::bodies::{BodyFlags, BodyKind, Drag, Frame};
use crate::error::Error;
use crate::handles::{BodyId, JointId, ShapeId};
use crate::math::lanes::Twist;
use crate::math::{Pose, Rot, Vec2, clamp, invert};
use crate::shapes::Part;
use crate::storage::{NONE, ReadOnly, indices};

impl AnyWorld {
    /// A body, to read.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn body(&self, body: BodyId) -> Result<BodyRef<'_>, Error> {
        let view = self.view();
        view.space.bodies.find(body).map(|index| BodyRef::new(self, &view, index))
    }

    /// Every body, disabled ones included.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        let view = self.view();
        indices(view.space.bodies.high())
            .map(move |index| BodyRef::new(self, &view, index))
            .filter(|body| body.flags.has(BodyFlags::LIVE))
    }

    /// Every joint.
    pub fn joints(&self) -> impl Iterator<Item = JointId> {
        let view = self.view();
        indices(view.space.joints.high()).filter_map(move |index| {
            let id = view.space.joints.id(index);
            view.space.joints.find(id).is_ok().then_some(id)
        })
    }
}

/// A body in a world, to read.
#[derive(Clone, Copy)]
pub struct BodyRef<'a> {
    /// What games read in every frame is at hand. The rest is looked up in the world.
    frame: &'a Frame,
    velocity: &'a Twist,
    id: BodyId,
    flags: BodyFlags,
    world: &'a AnyWorld,
}

impl<'a> BodyRef<'a> {
    fn new(world: &'a AnyWorld, view: &ReadOnly<'a, Parts<'a>>, body: u16) -> Self {
        let (frame, velocity) = (
            view.element(|parts| parts.space.bodies.frames(), body),
            view.element(|parts| parts.space.bodies.velocities(), body),
        );
        let bodies = &view.space.bodies;
        Self { frame, velocity, id: bodies.id(body), flags: *bodies.flags(body), world }
    }

    /// Its handle.
    pub fn id(&self) -> BodyId {
        self.id
    }

    /// How it moves.
    pub fn kind(&self) -> BodyKind {
        self.flags.kind()
    }

    /// Where its origin is, and how it is turned.
    pub fn pose(&self) -> Pose {
        self.frame.pose()
    }

    /// Its pose a fraction of the way through the last step, from 0 to 1, for drawing between steps.
    pub fn pose_at(&self, fraction: f32) -> Pose {
        let (bodies, back) = (&self.world.view().space.bodies, clamp(fraction, 0.0, 1.0) - 1.0);
        let (frame, movement) = (self.frame, bodies.movement(self.id.index));
        Pose::about(
            frame.local_center,
            frame.center + movement.displacement * back,
            frame.rotation.turned(movement.turn * back),
        )
    }

    /// Where its origin is.
    pub fn position(&self) -> Vec2 {
        self.pose().position
    }

    /// How it is turned. This costs less than [`angle`](Self::angle).
    pub fn rotation(&self) -> Rot {
        self.frame.rotation
    }

    /// How it is turned, in radians from -π to π.
    pub fn angle(&self) -> f32 {
        self.rotation().angle()
    }

    /// Its centre of mass in the world; or if it is not dynamic, its origin.
    pub fn center(&self) -> Vec2 {
        self.frame.center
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
        invert(self.world.view().space.bodies.mass(self.id.index).inverse_mass)
    }

    /// Its moment of inertia about its centre, or 0 if nothing turns it.
    pub fn inertia(&self) -> f32 {
        invert(self.world.view().space.bodies.mass(self.id.index).inverse_inertia)
    }

    /// Its [tag](crate::Body::tag).
    pub fn tag(&self) -> u32 {
        self.world.view().space.bodies.tag(self.id.index)
    }

    /// Whether it is being simulated: it is not static, disabled or asleep.
    pub fn is_awake(&self) -> bool {
        self.flags.is_awake()
    }

    /// Whether it has been neither disabled nor lost out of range.
    pub fn is_enabled(&self) -> bool {
        !self.flags.has(BodyFlags::DISABLED)
    }

    /// Whether it is a [bullet](crate::Body::bullet).
    pub fn is_bullet(&self) -> bool {
        self.flags.has(BodyFlags::BULLET)
    }

    /// Whether the last step [held](crate::Report::held) it.
    pub fn was_held(&self) -> bool {
        self.flags.has(BodyFlags::HELD)
    }

    /// Whether the last step found it [squeezed](crate::Report::squeezed).
    pub fn was_squeezed(&self) -> bool {
        self.flags.has(BodyFlags::SQUEEZED)
    }

    /// Its centre of mass in its own frame.
    pub fn local_center(&self) -> Vec2 {
        self.frame.local_center
    }

    /// Whether the game has [set its mass](AnyWorld::set_mass).
    pub fn has_custom_mass(&self) -> bool {
        self.flags.has(BodyFlags::CUSTOM_MASS)
    }

    /// Whether it has a [fixed rotation](crate::Body::fixed_rotation).
    pub fn has_fixed_rotation(&self) -> bool {
        self.flags.has(BodyFlags::FIXED_ROTATION)
    }

    /// Whether it [never sleeps](crate::Body::never_sleeps).
    pub fn never_sleeps(&self) -> bool {
        self.flags.has(BodyFlags::NEVER_SLEEPS)
    }

    /// Its [gravity scale](crate::Body::gravity_scale).
    pub fn gravity_scale(&self) -> f32 {
        self.world.view().space.bodies.gravity_scale(self.id.index)
    }

    /// Its linear and angular [damping](crate::Body::damping).
    pub fn damping(&self) -> [f32; 2] {
        let Drag { linear, angular, .. } = self.drag();
        [linear, angular]
    }

    /// Its [ground friction](crate::Body::ground_friction).
    pub fn ground_friction(&self) -> f32 {
        self.drag().ground
    }

    /// Its [speed cap](crate::Body::speed_cap), or 0 if it has none.
    pub fn speed_cap(&self) -> f32 {
        self.drag().speed_cap
    }

    fn drag(&self) -> Drag {
        *self.world.view().space.bodies.drag(self.id.index)
    }

    /// The force that has been applied for the next step.
    pub fn force(&self) -> Vec2 {
        self.world.view().space.bodies.force(self.id.index).0
    }

    /// The torque that has been applied for the next step, about its centre.
    pub fn torque(&self) -> f32 {
        self.world.view().space.bodies.force(self.id.index).1
    }

    /// Its joints.
    pub fn joints(&self) -> impl Iterator<Item = JointId> + use<'a> {
        let (view, body) = (self.world.view(), self.id.index);
        let mut next = view.space.joints.first(body);
        core::iter::from_fn(move || {
            let (joints, index) = (&view.space.joints, next);
            next = joints.get(index)?.next_of(body);
            Some(joints.id(index))
        })
    }

    /// Its shapes, the newest first.
    pub fn shapes(&self) -> impl Iterator<Item = ShapeId> + use<'a> {
        let view = self.world.view();
        let mut next = view.space.bodies.first_shape(self.id.index);
        core::iter::from_fn(move || {
            let shapes = &view.space.shapes;
            // A chain's handle is that of its first segment, which comes after the others.
            let (id, _) = shapes.id(Part::whole(Some(next).filter(|&shape| shape != NONE)?));
            next = shapes.role(id.index).next;
            Some(id)
        })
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
