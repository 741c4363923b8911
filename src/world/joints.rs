//! Adding, removing and steering joints.

use super::{AnyWorld, Parts};
use crate::bodies::BodyFlags;
use crate::continuous::Rules;
use crate::error::Error;
use crate::handles::JointId;
use crate::joints::{Coupling, Joint, JointFlags, JointRecord, Setting};
use crate::math::Vec2;
use crate::report::Report;
use crate::solver::JointCode as SolverCode;
use crate::space::Space;
use crate::storage::{NONE, indices, linked};

impl AnyWorld {
    /// Adds a joint, and wakes its bodies.
    ///
    /// # Errors
    /// If a handle is stale, a value is not finite or is out of range, the joint has an option that its kind does not
    /// take, a gear is given joints other than hinges and sliders, the two bodies are the same, or `JOINTS` is full.
    pub fn add_joint(&mut self, joint: Joint) -> Result<JointId, Error> {
        let parts = &mut self.parts();
        let Space { bodies, joints, config, .. } = &mut parts.space;
        let record = joint.record(bodies, joints, &config.tolerances)?;
        let id = joints.add(&record)?;
        parts.install_joints();
        attach(parts, &record);
        Ok(id)
    }

    /// Removes a joint, with any gear that couples it, and wakes its bodies.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove_joint(&mut self, joint: JointId) -> Result<(), Error> {
        let parts = &mut self.parts();
        parts.space.joints.find(joint)?;
        remove(parts, joint.index);
        Ok(())
    }

    /// Gives a joint a [motor](Joint::motor), or changes it. A strength of 0 lets it run free.
    ///
    /// # Errors
    /// If the handle is stale, the joint takes no motor, a value is not finite or is out of range, or the strength is
    /// negative.
    pub fn set_motor(&mut self, joint: JointId, speed: f32, strength: f32) -> Result<(), Error> {
        self.change_joint(joint, Setting::Motor([speed, strength]))
    }

    /// Gives a joint [limits](Joint::limits), low and high, or takes them away.
    ///
    /// # Errors
    /// If the handle is stale, the joint takes no limits, or they are not finite, out of order or out of range.
    pub fn set_limits(&mut self, joint: JointId, limits: Option<[f32; 2]>) -> Result<(), Error> {
        self.change_joint(joint, Setting::Limits(limits))
    }

    /// Changes the [length](Joint::length) of a rod, rope, spring or pulley.
    ///
    /// A change of up to 3 m for each second of the next step does work on the bodies, as a winch would. After a
    /// greater one they are brought to the new length gradually, and gain no speed from it.
    ///
    /// # Errors
    /// If the handle is stale, the joint is of another kind, or the length is not finite or is out of range.
    pub fn set_length(&mut self, joint: JointId, length: f32) -> Result<(), Error> {
        self.change_joint(joint, Setting::Length(length))
    }

    /// Gives a rod or a rope a [winch](Joint::winch), by its speed and its greatest force, or takes it away.
    ///
    /// # Errors
    /// If the handle is stale, the joint is of another kind, or a value is not finite or is out of range.
    pub fn set_winch(&mut self, joint: JointId, winch: Option<[f32; 2]>) -> Result<(), Error> {
        self.change_joint(joint, Setting::Winch(winch))
    }

    /// Changes the spring of a wheel, a spring or a target, by its [frequency and damping ratio](Joint::springiness).
    ///
    /// # Errors
    /// If the handle is stale, the joint is of another kind, or a value is not finite or is out of range.
    pub fn set_springiness(&mut self, joint: JointId, frequency: f32, damping_ratio: f32) -> Result<(), Error> {
        self.change_joint(joint, Setting::Springiness([frequency, damping_ratio]))
    }

    /// Changes the spring of a wheel, a spring or a target, by its [stiffness and damping](Joint::stiffness).
    ///
    /// # Errors
    /// If the handle is stale, the joint is of another kind, or a value is not finite or is out of range.
    pub fn set_stiffness(&mut self, joint: JointId, stiffness: f32, damping: f32) -> Result<(), Error> {
        self.change_joint(joint, Setting::Stiffness([stiffness, damping]))
    }

    /// Changes a joint's [friction](Joint::friction).
    ///
    /// # Errors
    /// If the handle is stale, or the friction is negative or not finite.
    pub fn set_joint_friction(&mut self, joint: JointId, friction: f32) -> Result<(), Error> {
        self.change_joint(joint, Setting::Friction(friction))
    }

    /// Changes a joint's [damping](Joint::damping).
    ///
    /// # Errors
    /// If the handle is stale, or the damping is not finite or is out of range.
    pub fn set_joint_damping(&mut self, joint: JointId, damping: f32) -> Result<(), Error> {
        self.change_joint(joint, Setting::Damping(damping))
    }

    /// Gives a joint a [strength](Joint::strength), as a force and a torque, or makes it unbreakable.
    ///
    /// # Errors
    /// If the handle is stale, or a value is negative or not finite.
    pub fn set_strength(&mut self, joint: JointId, strength: Option<[f32; 2]>) -> Result<(), Error> {
        self.change_joint(joint, Setting::Strength(strength))
    }

    /// Changes the ratio of a [gear](Joint::gear), which stays in mesh, or of a [pulley](Joint::pulley), which keeps its
    /// length.
    ///
    /// # Errors
    /// If the handle is stale, the joint is of another kind, or the ratio is not finite or is out of range.
    pub fn set_ratio(&mut self, joint: JointId, ratio: f32) -> Result<(), Error> {
        self.change_joint(joint, Setting::Ratio(ratio))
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
        self.change_joint(joint, Setting::Target(target.into()))
    }

    /// Changes the greatest force of a [target](Joint::target) joint.
    ///
    /// # Errors
    /// If the handle is stale, the joint is of another kind, or the force is negative or not finite.
    pub fn set_max_force(&mut self, joint: JointId, max_force: f32) -> Result<(), Error> {
        self.change_joint(joint, Setting::MaxForce(max_force))
    }

    /// Changes whether a joint lets its two bodies [collide](Joint::collide_connected).
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn set_collide_connected(&mut self, joint: JointId, collide: bool) -> Result<(), Error> {
        self.change_joint(joint, Setting::Collides(collide))
    }

    fn change_joint(&mut self, joint: JointId, setting: Setting) -> Result<(), Error> {
        let parts = &mut self.parts();
        let old = *parts.space.joints.find(joint)?;
        let mut new = old;
        setting.apply(&mut new, &parts.space.config.tolerances)?;
        if let Some(record) = parts.space.joints.get_mut(joint.index) {
            *record = new;
        }
        // A game may steer a joint on every frame, and still expect things to sleep.
        let steering = |joint: &JointRecord| {
            let JointRecord {
                anchors, limits, motor_speed, max_force, spring, friction, damping, strength, ratio, ..
            } = *joint;
            (anchors[0], [limits, spring, strength], [motor_speed, max_force, friction, damping, ratio])
        };
        if new.flags != old.flags {
            attach(parts, &new);
        } else if steering(&new) != steering(&old) {
            parts.space.jolt(new.a);
            parts.space.jolt(new.b);
        }
        Ok(())
    }
}

/// What the rest of the world asks of its joints. A game that adds no joint links none of it.
pub(super) struct JointCode {
    remove_all: fn(&mut Parts, u16),
    wake_others: fn(&mut Space, u16),
    remove_broken: fn(&mut Parts, &mut Report),
}

static SOLVER_CODE: SolverCode = SolverCode::new::<Rules>();

static CODE: JointCode = JointCode {
    remove_all: |parts, body| {
        while parts.space.joints.first(body) != NONE {
            remove(parts, parts.space.joints.first(body));
        }
    },
    wake_others: |space, body| {
        let mut index = space.joints.first(body);
        while let Some(joint) = space.joints.get(index) {
            index = joint.next_of(body);
            space.wake(joint.other(body));
        }
    },
    remove_broken: |parts, report| {
        for index in indices(if parts.space.joints.replace_broken(false) { parts.space.joints.high() } else { 0 }) {
            if let Some(joint) = parts.space.joints.get(index).filter(|joint| joint.flags.has(JointFlags::BROKEN)) {
                parts.events.announce_break(&parts.space, parts.space.joints.id(index), [joint.a, joint.b], report);
                remove(parts, index);
            }
        }
    },
};

impl Parts<'_> {
    pub(crate) fn install_joints(&mut self) {
        *self.joint_code = Some(&CODE);
        self.solver.install_joints(&SOLVER_CODE);
        self.continuous.install_joints();
    }

    pub(super) fn remove_joints_of(&mut self, body: u16) {
        if let Some(code) = linked::JOINTS.keep(*self.joint_code) {
            (code.remove_all)(self, body);
        }
    }

    pub(super) fn wake_jointed_to(&mut self, body: u16) {
        if let Some(code) = linked::JOINTS.keep(*self.joint_code) {
            (code.wake_others)(&mut self.space, body);
        }
    }

    pub(super) fn remove_broken_joints(&mut self, report: &mut Report) {
        if let Some(code) = linked::JOINTS.keep(*self.joint_code) {
            (code.remove_broken)(self, report);
        }
    }
}

/// Brings the flags and the pairs of a joint's bodies into line with it.
fn attach(parts: &mut Parts, joint: &JointRecord) {
    for body in [joint.a, joint.b] {
        refresh(parts, body, joint.drives() || parts.space.bodies.flags(body).has(BodyFlags::DRIVEN));
    }
    if joint.a != NONE && !joint.flags.has(JointFlags::COLLIDES) {
        parts.cache.drop_void_pairs(&mut parts.space);
        let mut index = 0;
        while let Some(pair) = parts.space.pairs.as_slice().get(index) {
            let bodies = [pair.key.a, pair.key.b].map(|shape| parts.space.shapes.body(shape));
            if bodies == [joint.a, joint.b] || bodies == [joint.b, joint.a] {
                parts.cache.drop_pair(&mut parts.space, index);
            } else {
                index += 1;
            }
        }
    }
}

fn remove(parts: &mut Parts, index: u16) {
    let bodies = parts.space.joints.remove(index);
    for body in bodies {
        while let Some((gear, other)) = find_gear(&parts.space, body, index) {
            parts.space.joints.remove(gear);
            release(parts, other);
        }
        release(parts, body);
    }
}

/// A gear of a body that couples a joint, and that gear's other body.
fn find_gear(space: &Space, body: u16, coupled: u16) -> Option<(u16, u16)> {
    let couples = |joint: &JointRecord| {
        joint.kind.is_gear() && matches!(joint.coupling, Coupling::Gear { joints, .. } if joints.contains(&coupled))
    };
    space.joints.of(body).find(|(_, joint)| couples(joint)).map(|(gear, joint)| (gear, joint.other(body)))
}

/// Brings the flags and the pairs of a body into line with the joints that it has left.
fn release(parts: &mut Parts, body: u16) {
    let driven = parts.space.joints.of(body).any(|(_, joint)| joint.drives());
    refresh(parts, body, driven);
}

/// Wakes a body whose joints have changed, and has it look for its pairs again.
fn refresh(parts: &mut Parts, body: u16, driven: bool) {
    if body == NONE {
        return;
    }
    let space = &mut parts.space;
    space.bodies.set_flags(body, BodyFlags::JOINTED, space.joints.first(body) != NONE);
    let flags = *space.bodies.flags(body);
    if flags.is_dynamic() && flags.has(BodyFlags::DRIVEN) != driven {
        // Its shapes belong in another tree.
        space.each_shape(body, super::shapes::displace);
        space.bodies.set_flags(body, BodyFlags::DRIVEN, driven);
        space.each_shape(body, Space::attach);
        space.jolt(body);
    } else {
        space.bodies.set_flags(body, BodyFlags::DRIVEN, driven);
        space.jolt(body);
        // A static body's pairs are all with bodies that look for their own.
        if !flags.is_static() {
            space.each_attached(body, |space, shape| space.broad.unpair(shape));
        }
    }
}
