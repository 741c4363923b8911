//! Reading a joint: its pose, its load and its settings.

use super::AnyWorld;
use crate::error::Error;
use crate::handles::{BodyId, JointId};
use crate::joints::{Coupling, JointFlags, JointKind};
use crate::math::Vec2;

/// A joint as the last step left it, with its settings. Each setting is `None` if the joint does not have it.
///
/// ```
/// use backstop::{Body, Joint, Settings, Shape, World};
///
/// let mut world = World::<2, 1, 1, 1>::new();
/// world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
/// let beam = world.add_body(Body::fixed())?;
/// let load = world.add(Body::dynamic().at([0.0, -2.0]), Shape::rect(1.0, 1.0)?.density(10.0))?;
/// let rope = world.add_joint(Joint::rope(beam, load, [0.0, 0.0], [0.0, -1.5]))?;
/// world.step(1.0 / 60.0)?;
/// assert!((world.joint(rope)?.force().y - 100.0).abs() < 0.1);
/// assert_eq!(world.joint(rope)?.length(), Some(1.5));
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct JointState {
    bodies: [BodyId; 2],
    anchors: [Vec2; 2],
    angle: f32,
    extension: f32,
    force: Vec2,
    torque: f32,
    limits: [f32; 2],
    motor: [f32; 2],
    spring: [f32; 2],
    friction: f32,
    damping: f32,
    strength: [f32; 2],
    ratio: f32,
    axis: Vec2,
    over: Option<[Vec2; 2]>,
    coupled: Option<[JointId; 2]>,
    kind: JointKind,
    flags: JointFlags,
}

const fn when<T: Copy>(present: bool, value: T) -> Option<T> {
    if present { Some(value) } else { None }
}

impl JointState {
    /// What kind of joint it is.
    pub const fn kind(&self) -> JointKind {
        self.kind
    }

    /// The unit axis of a slider or a wheel, in the world.
    pub const fn axis(&self) -> Option<Vec2> {
        when(self.kind.slides(), self.axis)
    }

    /// The points that a [pulley](crate::Joint::pulley)'s rope runs over.
    pub const fn over(&self) -> Option<[Vec2; 2]> {
        self.over
    }

    /// The joints that a [gear](crate::Joint::gear) couples.
    pub const fn coupled(&self) -> Option<[JointId; 2]> {
        self.coupled
    }

    /// Its two bodies. A target's first names nothing.
    pub const fn bodies(&self) -> [BodyId; 2] {
        self.bodies
    }

    /// Where it holds each body, in the world. A target's first is the point that it drags towards.
    pub const fn anchors(&self) -> [Vec2; 2] {
        self.anchors
    }

    /// How far the second body has turned against the first, in radians.
    pub const fn angle(&self) -> f32 {
        self.angle
    }

    /// How far a slider or a wheel has moved along its axis; the [length](crate::Joint::pulley) that a pulley's ends
    /// take up; or for the rest, how far apart the anchors are.
    pub const fn extension(&self) -> f32 {
        self.extension
    }

    /// The mean force that it put on the second body in the last step in which that was awake.
    pub const fn force(&self) -> Vec2 {
        self.force
    }

    /// The mean torque that it put on the second body in that step, about the anchor.
    pub const fn torque(&self) -> f32 {
        self.torque
    }

    /// Its [limits](crate::Joint::limits), low and high.
    pub const fn limits(&self) -> Option<[f32; 2]> {
        when(self.flags.has(JointFlags::LIMITED), self.limits)
    }

    /// Its [motor](crate::Joint::motor)'s speed and strength.
    pub const fn motor(&self) -> Option<[f32; 2]> {
        when(self.flags.has(JointFlags::MOTOR), self.motor)
    }

    /// Its [winch](crate::Joint::winch)'s speed and greatest force.
    pub const fn winch(&self) -> Option<[f32; 2]> {
        when(self.flags.has(JointFlags::WINCH), self.motor)
    }

    /// Its [length](crate::Joint::length), which a winch changes.
    pub const fn length(&self) -> Option<f32> {
        when(
            matches!(self.kind, JointKind::Rod | JointKind::Rope | JointKind::Spring | JointKind::Pulley),
            self.limits[1],
        )
    }

    /// Its spring's [frequency and damping ratio](crate::Joint::springiness), unless it was given a stiffness.
    pub const fn springiness(&self) -> Option<[f32; 2]> {
        let sprung = matches!(self.kind, JointKind::Wheel | JointKind::Spring | JointKind::Target);
        when(sprung && !self.flags.has(JointFlags::STIFFNESS), self.spring)
    }

    /// Its spring's [stiffness and damping](crate::Joint::stiffness), if it was given those or a suspension.
    pub const fn stiffness(&self) -> Option<[f32; 2]> {
        when(self.flags.has(JointFlags::STIFFNESS), self.spring)
    }

    /// Its [friction](crate::Joint::friction).
    pub const fn friction(&self) -> f32 {
        self.friction
    }

    /// Its [damping](crate::Joint::damping).
    pub const fn damping(&self) -> f32 {
        self.damping
    }

    /// The force and the torque beyond which it [breaks](crate::Joint::strength).
    pub const fn strength(&self) -> Option<[f32; 2]> {
        when(self.flags.has(JointFlags::BREAKABLE), self.strength)
    }

    /// The ratio of a [gear](crate::Joint::gear) or a [pulley](crate::Joint::pulley).
    pub const fn ratio(&self) -> Option<f32> {
        when(matches!(self.kind, JointKind::Gear | JointKind::Pulley), self.ratio)
    }

    /// The greatest force of a [target](crate::Joint::target).
    pub const fn max_force(&self) -> Option<f32> {
        when(matches!(self.kind, JointKind::Target), self.motor[1])
    }

    /// Whether it lets its two bodies [collide](crate::Joint::collide_connected).
    pub const fn collides_connected(&self) -> bool {
        self.flags.has(JointFlags::COLLIDES)
    }
}

impl AnyWorld {
    /// A joint's pose, load and settings.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn joint(&self, joint: JointId) -> Result<JointState, Error> {
        let view = self.view();
        let (bodies, record) = (&view.space.bodies, view.space.joints.find(joint)?);
        let [a, b] = record.poses(bodies);
        let mut flags = record.flags;
        flags.set(JointFlags::SOLVED, false);
        Ok(JointState {
            bodies: [bodies.id(record.a), bodies.id(record.b)],
            anchors: [a.to_world(record.anchors[0]), b.to_world(record.anchors[1])],
            angle: record.angle(a.rotation, b.rotation),
            extension: record.extension([a, b]),
            force: record.force,
            torque: record.torque,
            limits: record.limits,
            motor: [record.motor_speed, record.max_force],
            spring: record.spring,
            friction: record.friction,
            damping: record.damping,
            strength: record.strength,
            ratio: record.ratio,
            axis: a.rotation.apply(record.axis),
            over: if let Coupling::Pulley { over } = record.coupling { Some(over) } else { None },
            coupled: match record.coupling {
                Coupling::Gear { joints, .. } => Some(joints.map(|index| view.space.joints.id(index))),
                _ => None,
            },
            kind: record.kind,
            flags,
        })
    }
}
