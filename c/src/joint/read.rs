//! Reading a joint.

use engine::{Error, JointKind};

use super::bsJointType::{self, *};
use crate::handles::{bsBodyId, bsJointId};
use crate::math::bsVec2;
use crate::raw::{Const, Mut};
use crate::result::{Outcome, bsResult};
use crate::values::BS_AUTO;
use crate::world::bsWorld;

/// A joint as the last step left it. The fields that a bsJointDef also has mean the same, and are 0, or BS_AUTO where
/// they take it, if the joint does not have them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsJointState {
    pub r#type: bsJointType,
    pub body_a: bsBodyId,
    pub body_b: bsBodyId,
    /// Where it holds each body, in the world. A target's first is the point that it drags towards.
    pub anchor_a: bsVec2,
    pub anchor_b: bsVec2,
    pub axis: bsVec2,
    /// How far the second body has turned against the first, in radians.
    pub angle: f32,
    /// How far it has moved along its axis; the length that a pulley's ends take up; or how far apart the anchors are.
    pub extension: f32,
    /// The mean force and torque that it put on the second body, in the last step in which that was awake.
    pub force: bsVec2,
    pub torque: f32,
    pub ratio: f32,
    pub max_force: f32,
    pub lower_limit: f32,
    pub upper_limit: f32,
    pub motor_speed: f32,
    pub max_motor_force: f32,
    pub winch_speed: f32,
    pub max_winch_force: f32,
    pub break_force: f32,
    pub break_torque: f32,
    pub length: f32,
    pub hertz: f32,
    pub damping_ratio: f32,
    pub stiffness: f32,
    pub spring_damping: f32,
    pub friction: f32,
    pub damping: f32,
    pub enable_limit: bool,
    pub enable_motor: bool,
    pub enable_winch: bool,
    pub enable_break: bool,
    pub collide_connected: bool,
    pub reserved: [u32; 8],
}

/// Whether a handle names a joint, as bsBody_IsValid says of a body. One that has broken does not.
#[unsafe(no_mangle)]
pub extern "C" fn bsJoint_IsValid(world: Const<bsWorld>, joint: bsJointId) -> bool {
    world.holds(|world| world.joint(joint.into()).is_ok())
}

/// A joint's pose, load and options.
#[unsafe(no_mangle)]
pub extern "C" fn bsJoint_GetState(world: Const<bsWorld>, joint: bsJointId, state: Mut<bsJointState>) -> bsResult {
    world.answer(state, |world| {
        let joint = world.joint(joint.into())?;
        let ([body_a, body_b], [anchor_a, anchor_b]) =
            (joint.bodies().map(Into::into), joint.anchors().map(Into::into));
        let [lower_limit, upper_limit] = joint.limits().unwrap_or_default();
        let [motor_speed, max_motor_force] = joint.motor().unwrap_or_default();
        let [winch_speed, max_winch_force] = joint.winch().unwrap_or_default();
        let [break_force, break_torque] = joint.strength().unwrap_or_default();
        let [hertz, damping_ratio] = joint.springiness().unwrap_or_default();
        let [stiffness, spring_damping] = joint.stiffness().unwrap_or([BS_AUTO, 0.0]);
        Ok(bsJointState {
            r#type: type_of(joint.kind())?,
            body_a,
            body_b,
            anchor_a,
            anchor_b,
            axis: joint.axis().unwrap_or_default().into(),
            angle: joint.angle(),
            extension: joint.extension(),
            force: joint.force().into(),
            torque: joint.torque(),
            ratio: joint.ratio().unwrap_or_default(),
            max_force: joint.max_force().unwrap_or_default(),
            lower_limit,
            upper_limit,
            motor_speed,
            max_motor_force,
            winch_speed,
            max_winch_force,
            break_force,
            break_torque,
            length: joint.length().unwrap_or(BS_AUTO),
            hertz,
            damping_ratio,
            stiffness,
            spring_damping,
            friction: joint.friction(),
            damping: joint.damping(),
            enable_limit: joint.limits().is_some(),
            enable_motor: joint.motor().is_some(),
            enable_winch: joint.winch().is_some(),
            enable_break: joint.strength().is_some(),
            collide_connected: joint.collides_connected(),
            reserved: [0; 8],
        })
    })
}

fn type_of(kind: JointKind) -> Outcome<bsJointType> {
    Ok(match kind {
        JointKind::Revolute => BS_JOINT_REVOLUTE,
        JointKind::Weld => BS_JOINT_WELD,
        JointKind::Prismatic => BS_JOINT_PRISMATIC,
        JointKind::Wheel => BS_JOINT_WHEEL,
        JointKind::Rod => BS_JOINT_ROD,
        JointKind::Rope => BS_JOINT_ROPE,
        JointKind::Spring => BS_JOINT_SPRING,
        JointKind::Target => BS_JOINT_TARGET,
        JointKind::Gear => BS_JOINT_GEAR,
        JointKind::Pulley => BS_JOINT_PULLEY,
        _ => return Err(Error::WrongJointKind.into()),
    })
}
