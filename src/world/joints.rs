//! Adding, removing, steering and reading joints.

use super::{AnyWorld, Parts};
use crate::bodies::{Bodies, BodyFlags};
use crate::error::{Error, Quantity};
use crate::handles::{BodyId, JointId};
use crate::joints::{Joint, JointFlags, JointKind, JointRecord};
use crate::math::{Pose, Vec2};
use crate::settings::Tolerances;
use crate::space::Space;
use crate::storage::{NONE, indices, zeroed};

/// The frequency in hertz and the damping ratio of a spring whose game gives none.
const DEFAULT_SPRING: [f32; 2] = [4.0, 0.7];

/// A joint as the last step left it.
///
/// ```
/// use backstop::{Body, Joint, Settings, Shape, World};
///
/// // A rope that bears 50 N snaps under 10 kg.
/// let mut world = World::<2, 1, 1, 1>::new();
/// world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
/// let beam = world.add_body(Body::fixed())?;
/// let load = world.add(Body::dynamic().at([0.0, -2.0]), Shape::rect(1.0, 1.0)?.density(10.0))?;
/// let rope = world.add_joint(Joint::rope(beam, load, [0.0, 0.0], [0.0, -1.5]))?;
/// world.step(1.0 / 60.0)?;
/// if world.joint(rope)?.force().length() > 50.0 {
///     world.remove_joint(rope)?;
/// }
/// assert!(world.joint(rope).is_err());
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
}

impl JointState {
    /// Its two bodies. A target's first names nothing.
    pub const fn bodies(&self) -> [BodyId; 2] {
        self.bodies
    }

    /// Where it holds each body, in the world.
    pub const fn anchors(&self) -> [Vec2; 2] {
        self.anchors
    }

    /// How far the second body has turned against the first, in radians.
    pub const fn angle(&self) -> f32 {
        self.angle
    }

    /// How far a slider or a wheel has moved along its axis; or for the rest, how far apart the anchors are.
    pub const fn extension(&self) -> f32 {
        self.extension
    }

    /// The mean force that it put on the second body in the last step. To break a joint, remove it when this is too great.
    pub const fn force(&self) -> Vec2 {
        self.force
    }

    /// The mean torque that it put on the second body in the last step, about the anchor.
    pub const fn torque(&self) -> f32 {
        self.torque
    }
}

impl AnyWorld {
    /// Adds a joint, and wakes its bodies.
    ///
    /// # Errors
    /// If a value is not finite or is out of range, the joint has an option that its kind does not take, the two
    /// bodies are the same, or `JOINTS` is full.
    pub fn add_joint(&mut self, joint: Joint) -> Result<JointId, Error> {
        let parts = &mut self.parts();
        let Space { bodies, joints, config, .. } = &mut parts.space;
        let b = bodies.find(joint.bodies[1])?;
        let a = if joint.kind == JointKind::Target { NONE } else { bodies.find(joint.bodies[0])? };
        if a == b {
            return Err(Error::SameBody);
        }
        joint.check(&config.tolerances)?;
        let [pose_a, pose_b] = [a, b].map(|body| joint_frame(bodies, body));
        let length = joint.length.unwrap_or((joint.anchors[1] - joint.anchors[0]).length());
        let ([motor_speed, strength], [frequency, damping_ratio]) =
            (joint.motor.unwrap_or([0.0, joint.strength]), joint.spring.unwrap_or(DEFAULT_SPRING));
        let mut record = JointRecord {
            anchors: [pose_a.to_local(joint.anchors[0]), pose_b.to_local(joint.anchors[1])],
            axis: pose_a.rotation.undo(joint.axis.direction().unwrap_or(Vec2::X)),
            reference: pose_a.rotation.inverse() * pose_b.rotation,
            limits: joint.limits.unwrap_or([0.0, length]),
            motor_speed,
            strength,
            frequency,
            damping_ratio,
            a,
            b,
            kind: joint.kind,
            flags: joint.flags,
            ..zeroed()
        };
        record.flags.set(JointFlags::LIMITED, joint.limits.is_some());
        record.flags.set(JointFlags::MOTOR, joint.motor.is_some());
        let id = joints.add(&record)?;
        *parts.joint_code = Some(&CODE);
        parts.solver.install_joints();
        parts.continuous.install_joints();
        relink(parts, [a, b]);
        Ok(id)
    }

    /// Removes a joint, and wakes its bodies.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove_joint(&mut self, joint: JointId) -> Result<(), Error> {
        let parts = &mut self.parts();
        parts.space.joints.find(joint)?;
        remove(parts, joint.index);
        Ok(())
    }

    /// A joint's pose and load.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn joint(&self, joint: JointId) -> Result<JointState, Error> {
        let view = self.view();
        let (bodies, record) = (&view.space.bodies, view.space.joints.find(joint)?);
        let [a, b] = [record.a, record.b].map(|body| joint_frame(bodies, body));
        let anchors = [a.to_world(record.anchors[0]), b.to_world(record.anchors[1])];
        let apart = anchors[1] - anchors[0];
        let slides = matches!(record.kind, JointKind::Prismatic | JointKind::Wheel);
        Ok(JointState {
            bodies: [bodies.id(record.a), bodies.id(record.b)],
            anchors,
            angle: record.angle(a.rotation, b.rotation),
            extension: if slides { a.rotation.apply(record.axis).dot(apart) } else { apart.length() },
            force: record.force,
            torque: record.torque,
        })
    }

    /// Gives a joint a [motor](Joint::motor), or changes it. A strength of 0 lets it run free.
    ///
    /// # Errors
    /// If the handle is stale, the joint takes no motor, a value is not finite or is out of range, or the strength is
    /// negative.
    pub fn set_motor(&mut self, joint: JointId, speed: f32, strength: f32) -> Result<(), Error> {
        self.change_joint(joint, &|record, tolerances| {
            record.kind.check_motor([speed, strength], tolerances)?;
            (record.motor_speed, record.strength) = (speed, strength);
            record.flags.set(JointFlags::MOTOR, true);
            Ok(())
        })
    }

    /// Gives a joint [limits](Joint::limits), low and high, or takes them away.
    ///
    /// # Errors
    /// If the handle is stale, the joint takes no limits, or they are not finite, out of order or out of range.
    pub fn set_limits(&mut self, joint: JointId, limits: Option<[f32; 2]>) -> Result<(), Error> {
        self.change_joint(joint, &|record, tolerances| {
            record.limits = limits.unwrap_or_default();
            record.flags.set(JointFlags::LIMITED, limits.is_some());
            record.kind.check_limits(record.limits, tolerances)
        })
    }

    /// Changes the [length](Joint::length) of a rod, rope or spring.
    ///
    /// # Errors
    /// If the handle is stale, the joint is of another kind, or the length is not finite or is out of range.
    pub fn set_length(&mut self, joint: JointId, length: f32) -> Result<(), Error> {
        self.change_joint(joint, &|record, tolerances| {
            record.limits[1] = length;
            record.kind.check_length(length, tolerances)
        })
    }

    /// Moves the point in the world that a [target](Joint::target) joint drags towards.
    ///
    /// ```
    /// use backstop::{Body, Joint, Shape, World};
    ///
    /// let mut world = World::<1, 1, 1, 1>::new();
    /// let block = world.add(Body::dynamic(), Shape::rect(1.0, 1.0)?)?;
    /// let finger = world.add_joint(Joint::target(block, [0.0, 0.0], 1000.0))?;
    /// world.set_target(finger, [2.0, 0.0])?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!((world.body(block)?.position().x - 2.0).abs() < 0.01);
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the handle is stale, the joint is of another kind, or the point is not finite or is out of range.
    pub fn set_target(&mut self, joint: JointId, target: impl Into<Vec2>) -> Result<(), Error> {
        let target = target.into();
        self.change_joint(joint, &|record, tolerances| {
            (record.kind == JointKind::Target).then_some(()).ok_or(Error::WrongJointKind)?;
            record.anchors[0] = target;
            Quantity::Position.vector(target, tolerances.range)
        })
    }

    fn change_joint(&mut self, joint: JointId, change: Change) -> Result<(), Error> {
        let parts = &mut self.parts();
        let old = *parts.space.joints.find(joint)?;
        let mut new = old;
        change(&mut new, &parts.space.config.tolerances)?;
        if let Some(record) = parts.space.joints.get_mut(joint.index) {
            *record = new;
        }
        // A game may steer a joint on every frame, and still expect things to sleep.
        let steering = |joint: &JointRecord| (joint.anchors[0], joint.limits, joint.motor_speed, joint.strength);
        if new.flags != old.flags {
            relink(parts, [new.a, new.b]);
        } else if steering(&new) != steering(&old) {
            parts.space.jolt(new.a);
            parts.space.jolt(new.b);
        }
        Ok(())
    }
}

type Change<'a> = &'a dyn Fn(&mut JointRecord, &Tolerances) -> Result<(), Error>;

/// The frame of a joint's body. A target has no first body, and uses the world's frame.
fn joint_frame(bodies: &Bodies, body: u16) -> Pose {
    if body == NONE { Pose::IDENTITY } else { bodies.pose(body) }
}

/// What changing a body does to its joints. A game that adds no joint links none of it.
pub(super) struct JointCode {
    remove_all: fn(&mut Parts, u16),
    wake_others: fn(&mut Space, u16),
}

static CODE: JointCode = JointCode {
    remove_all: |parts, body| {
        for index in indices(parts.space.joints.high()) {
            if parts.space.joints.get(index).is_some_and(|joint| joint.is_attached_to(body)) {
                remove(parts, index);
            }
        }
    },
    wake_others: |space, body| {
        for index in indices(space.joints.high()) {
            if let Some(joint) = space.joints.get(index).filter(|joint| joint.is_attached_to(body)) {
                space.wake(joint.a ^ joint.b ^ body);
            }
        }
    },
};

impl Parts<'_> {
    pub(super) fn remove_joints_of(&mut self, body: u16) {
        if let Some(code) = *self.joint_code {
            (code.remove_all)(self, body);
        }
    }

    pub(super) fn wake_jointed_to(&mut self, body: u16) {
        if let Some(code) = *self.joint_code {
            (code.wake_others)(&mut self.space, body);
        }
    }
}

fn remove(parts: &mut Parts, index: u16) {
    let bodies = parts.space.joints.remove(index);
    relink(parts, bodies);
}

/// Brings bodies' flags and pairs into line with their joints.
fn relink(parts: &mut Parts, bodies: [u16; 2]) {
    for body in bodies.into_iter().filter(|&body| body != NONE) {
        let mut flags = BodyFlags::EMPTY;
        for (_, joint) in parts.space.joints.iter().filter(|(_, joint)| joint.is_attached_to(body)) {
            let drives = joint.flags.has(JointFlags::MOTOR) && joint.kind != JointKind::Wheel;
            flags.set(if drives { BodyFlags::JOINTED | BodyFlags::DRIVEN } else { BodyFlags::JOINTED }, true);
        }
        let change = |space: &mut Space| {
            space.bodies.set_flags(body, BodyFlags::JOINTED | BodyFlags::DRIVEN, false);
            space.bodies.set_flags(body, flags, true);
        };
        // A static body's pairs are all with bodies that look for their own.
        if parts.space.bodies.flags(body).is_static() { change(&mut parts.space) } else { parts.rebuild(body, &change) }
    }
}
