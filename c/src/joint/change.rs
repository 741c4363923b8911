//! Changing a joint. An option that its type does not take is refused.

use crate::handles::bsJointId;
use crate::math::bsVec2;
use crate::raw::Mut;
use crate::result::bsResult;
use crate::values::Bool;
use crate::world::bsWorld;

/// Gives a joint a motor, or changes it. With a `maxForce` of 0 it runs free.
#[unsafe(no_mangle)]
pub extern "C" fn bsJoint_SetMotor(world: Mut<bsWorld>, joint: bsJointId, speed: f32, max_force: f32) -> bsResult {
    world.change(|world| Ok(world.set_motor(joint.into(), speed, max_force)?))
}

/// Gives a joint limits, or takes them away.
#[unsafe(no_mangle)]
pub extern "C" fn bsJoint_SetLimits(
    world: Mut<bsWorld>,
    joint: bsJointId,
    enable: Bool,
    lower: f32,
    upper: f32,
) -> bsResult {
    world.change(|world| Ok(world.set_limits(joint.into(), enable.get()?.then_some([lower, upper]))?))
}

/// Changes the `length` of a rod, a rope, a spring or a pulley.
#[unsafe(no_mangle)]
pub extern "C" fn bsJoint_SetLength(world: Mut<bsWorld>, joint: bsJointId, length: f32) -> bsResult {
    world.change(|world| Ok(world.set_length(joint.into(), length)?))
}

/// Gives a rod or a rope a winch, or takes it away.
#[unsafe(no_mangle)]
pub extern "C" fn bsJoint_SetWinch(
    world: Mut<bsWorld>,
    joint: bsJointId,
    enable: Bool,
    speed: f32,
    max_force: f32,
) -> bsResult {
    world.change(|world| Ok(world.set_winch(joint.into(), enable.get()?.then_some([speed, max_force]))?))
}

/// Changes the spring of a wheel, a spring or a target, by its frequency and damping ratio.
#[unsafe(no_mangle)]
pub extern "C" fn bsJoint_SetSpring(world: Mut<bsWorld>, joint: bsJointId, hertz: f32, damping_ratio: f32) -> bsResult {
    world.change(|world| Ok(world.set_springiness(joint.into(), hertz, damping_ratio)?))
}

/// Changes the spring of a wheel, a spring or a target, by its `stiffness` and `springDamping`.
#[unsafe(no_mangle)]
pub extern "C" fn bsJoint_SetStiffness(
    world: Mut<bsWorld>,
    joint: bsJointId,
    stiffness: f32,
    damping: f32,
) -> bsResult {
    world.change(|world| Ok(world.set_stiffness(joint.into(), stiffness, damping)?))
}

/// Changes a joint's `friction`.
#[unsafe(no_mangle)]
pub extern "C" fn bsJoint_SetFriction(world: Mut<bsWorld>, joint: bsJointId, friction: f32) -> bsResult {
    world.change(|world| Ok(world.set_joint_friction(joint.into(), friction)?))
}

/// Changes a joint's `damping`.
#[unsafe(no_mangle)]
pub extern "C" fn bsJoint_SetDamping(world: Mut<bsWorld>, joint: bsJointId, damping: f32) -> bsResult {
    world.change(|world| Ok(world.set_joint_damping(joint.into(), damping)?))
}

/// Gives a joint a force and a torque beyond which it breaks, or makes it unbreakable.
#[unsafe(no_mangle)]
pub extern "C" fn bsJoint_SetBreak(
    world: Mut<bsWorld>,
    joint: bsJointId,
    enable: Bool,
    force: f32,
    torque: f32,
) -> bsResult {
    world.change(|world| Ok(world.set_strength(joint.into(), enable.get()?.then_some([force, torque]))?))
}

/// Changes the `ratio` of a gear or a pulley.
#[unsafe(no_mangle)]
pub extern "C" fn bsJoint_SetRatio(world: Mut<bsWorld>, joint: bsJointId, ratio: f32) -> bsResult {
    world.change(|world| Ok(world.set_ratio(joint.into(), ratio)?))
}

/// Moves the point in the world that a target joint drags towards.
#[unsafe(no_mangle)]
pub extern "C" fn bsJoint_SetTarget(world: Mut<bsWorld>, joint: bsJointId, target: bsVec2) -> bsResult {
    world.change(|world| Ok(world.set_target(joint.into(), target)?))
}

/// Changes the `maxForce` of a target joint.
#[unsafe(no_mangle)]
pub extern "C" fn bsJoint_SetMaxForce(world: Mut<bsWorld>, joint: bsJointId, max_force: f32) -> bsResult {
    world.change(|world| Ok(world.set_max_force(joint.into(), max_force)?))
}

/// Changes whether a joint lets its two bodies collide.
#[unsafe(no_mangle)]
pub extern "C" fn bsJoint_SetCollideConnected(world: Mut<bsWorld>, joint: bsJointId, collide: Bool) -> bsResult {
    world.change(|world| Ok(world.set_collide_connected(joint.into(), collide.get()?)?))
}
