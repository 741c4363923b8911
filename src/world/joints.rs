//! Adding, removing, steering and reading joints.

use super::joint::Joint;
use super::storage::{Core, View};
use super::{AnyWorld, BodyId, JointId};
use crate::dynamics::body::BodyFlags;
use crate::dynamics::joint::{JointFlags, JointKind, JointRecord};
use crate::error::{Capacity, Error, Quantity};
use crate::math::{Pose, Vec2};
use crate::step::joints::slot;
use crate::table::{NONE, indices};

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
        let (mut core, b) = self.find(joint.bodies[1])?;
        let a = if joint.kind == JointKind::Target { NONE } else { core.view().body_index(joint.bodies[0])? };
        if a == b {
            return Err(Error::SameBody);
        }
        joint.check(&core.state.scale)?;
        let free = |index| core.joints.get(slot(index)).map_or(NONE, |joint: &JointRecord| joint.next);
        let index = core.state.joints.take(core.joints.len() as u16, free).ok_or(Error::Full(Capacity::Joints))?;
        let [pose_a, pose_b] = [a, b].map(|body| core.view().joint_frame(body));
        let record = core.joints.get_mut(slot(index)).ok_or(Error::Full(Capacity::Joints))?;
        let length = joint.length.unwrap_or((joint.anchors[1] - joint.anchors[0]).length());
        let ([motor_speed, strength], [frequency, damping_ratio]) =
            (joint.motor.unwrap_or([0.0, joint.strength]), joint.spring.unwrap_or(DEFAULT_SPRING));
        *record = JointRecord {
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
            generation: record.generation,
            kind: joint.kind,
            flags: joint.flags,
            ..JointRecord::ZERO
        };
        record.flags.set(JointFlags::LIMITED, joint.limits.is_some());
        record.flags.set(JointFlags::MOTOR, joint.motor.is_some());
        let id = JointId { index, generation: record.generation };
        relink(&mut core, [a, b]);
        Ok(id)
    }

    /// Removes a joint, and wakes its bodies.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove_joint(&mut self, joint: JointId) -> Result<(), Error> {
        let mut core = self.core();
        core.view().joint(joint)?;
        remove(&mut core, joint.index);
        Ok(())
    }

    /// A joint's pose and load.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn joint(&self, joint: JointId) -> Result<JointState, Error> {
        let view = self.view();
        let record = view.joint(joint)?;
        let [a, b] = [record.a, record.b].map(|body| view.joint_frame(body));
        let anchors = [a.to_world(record.anchors[0]), b.to_world(record.anchors[1])];
        let apart = anchors[1] - anchors[0];
        let slides = matches!(record.kind, JointKind::Prismatic | JointKind::Wheel);
        Ok(JointState {
            bodies: [view.body_id(record.a), view.body_id(record.b)],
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
        self.change_joint(joint, &|record, core| {
            record.kind.check_motor([speed, strength], &core.state.scale)?;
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
        self.change_joint(joint, &|record, core| {
            record.limits = limits.unwrap_or_default();
            record.flags.set(JointFlags::LIMITED, limits.is_some());
            record.kind.check_limits(record.limits, &core.state.scale)
        })
    }

    /// Changes the [length](Joint::length) of a rod, rope or spring.
    ///
    /// # Errors
    /// If the handle is stale, the joint is of another kind, or the length is not finite or is out of range.
    pub fn set_length(&mut self, joint: JointId, length: f32) -> Result<(), Error> {
        self.change_joint(joint, &|record, core| {
            record.limits[1] = length;
            record.kind.check_length(length, &core.state.scale)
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
        self.change_joint(joint, &|record, core| {
            (record.kind == JointKind::Target).then_some(()).ok_or(Error::WrongJointKind)?;
            record.anchors[0] = target;
            Quantity::Position.vector(target, core.state.scale.range)
        })
    }

    fn change_joint(&mut self, joint: JointId, change: Change) -> Result<(), Error> {
        let mut core = self.core();
        let old = *core.view().joint(joint)?;
        let mut new = old;
        change(&mut new, &core)?;
        if let Some(record) = core.joints.get_mut(slot(joint.index)) {
            *record = new;
        }
        // A game may steer a joint on every frame, and still expect things to sleep.
        let steering = |joint: &JointRecord| (joint.anchors[0], joint.limits, joint.motor_speed, joint.strength);
        if new.flags != old.flags {
            relink(&mut core, [new.a, new.b]);
        } else if steering(&new) != steering(&old) {
            core.jolt(new.a);
            core.jolt(new.b);
        }
        Ok(())
    }
}

type Change<'a> = &'a dyn Fn(&mut JointRecord, &Core) -> Result<(), Error>;

impl<'a> View<'a> {
    fn joint(&self, id: JointId) -> Result<&'a JointRecord, Error> {
        let named = |joint: &&JointRecord| joint.flags.has(JointFlags::LIVE) && joint.generation == id.generation;
        self.joints.get(slot(id.index)).filter(named).ok_or(Error::StaleHandle)
    }

    pub(crate) fn joint_frame(&self, body: u16) -> Pose {
        if body == NONE { Pose::IDENTITY } else { self.bodies[body].pose() }
    }
}

fn remove(core: &mut Core, index: u16) {
    if let Some(record) = core.joints.get_mut(slot(index)) {
        let bodies = [record.a, record.b];
        *record = JointRecord {
            generation: record.generation.wrapping_add(1),
            next: core.state.joints.release(index),
            ..JointRecord::ZERO
        };
        relink(core, bodies);
    }
}

/// The live joints of a body.
fn attached(joint: &JointRecord, body: u16) -> bool {
    joint.flags.has(JointFlags::LIVE) && (joint.a == body || joint.b == body)
}

/// Brings bodies' flags and pairs into line with their joints.
fn relink(core: &mut Core, bodies: [u16; 2]) {
    for body in bodies.into_iter().filter(|&body| body != NONE) {
        let mut flags = BodyFlags::EMPTY;
        for joint in core.joints.iter().take(core.state.joints.high.into()).filter(|joint| attached(joint, body)) {
            let drives = joint.flags.has(JointFlags::MOTOR) && joint.kind != JointKind::Wheel;
            flags.set(if drives { BodyFlags::JOINTED | BodyFlags::DRIVEN } else { BodyFlags::JOINTED }, true);
        }
        let change = |core: &mut Core| {
            core.bodies[body].flags.set(BodyFlags::JOINTED | BodyFlags::DRIVEN, false);
            core.bodies[body].flags.set(flags, true);
        };
        // A static body's pairs are all with bodies that look for their own.
        if core.bodies[body].is_static() { change(core) } else { core.rebuild(body, &change) }
    }
}

pub(crate) fn unjoint(core: &mut Core, body: u16) {
    for index in indices(core.state.joints.high) {
        if core.joints.get(slot(index)).is_some_and(|joint| attached(joint, body)) {
            remove(core, index);
        }
    }
}

/// Wakes whatever is jointed to a body.
pub(crate) fn rouse(core: &mut Core, body: u16) {
    for index in indices(core.state.joints.high) {
        if let Some(joint) = core.joints.get(slot(index)).filter(|joint| attached(joint, body)) {
            core.wake(joint.a ^ joint.b ^ body);
        }
    }
}
