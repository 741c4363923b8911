//! The definition that each kind of joint starts with.

use super::bsJointType::*;
use super::{bsJointDef, bsJointType};
use crate::handles::{bsBodyId, bsJointId};
use crate::math::bsVec2;
use crate::values::{BS_AUTO, Bool, Cookie};

/// A hinge. It takes limits and a motor.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakeRevoluteJoint(a: bsBodyId, b: bsBodyId, anchor: bsVec2) -> bsJointDef {
    between(BS_JOINT_REVOLUTE, a, b, anchor, anchor)
}

/// Holds two bodies together as one.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakeWeldJoint(a: bsBodyId, b: bsBodyId, anchor: bsVec2) -> bsJointDef {
    between(BS_JOINT_WELD, a, b, anchor, anchor)
}

/// Lets `b` slide along an axis fixed in `a`, without turning. It takes limits and a motor.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakePrismaticJoint(a: bsBodyId, b: bsBodyId, anchor: bsVec2, axis: bsVec2) -> bsJointDef {
    bsJointDef { axis, ..between(BS_JOINT_PRISMATIC, a, b, anchor, anchor) }
}

/// Lets a wheel turn about `hub`, and ride on a spring along an axis fixed in the chassis. It takes limits on the ride,
/// and a motor on the wheel.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakeWheelJoint(chassis: bsBodyId, wheel: bsBodyId, hub: bsVec2, axis: bsVec2) -> bsJointDef {
    bsJointDef { axis, ..between(BS_JOINT_WHEEL, chassis, wheel, hub, hub) }
}

/// Keeps a point on each body a fixed length apart. It takes a winch.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakeRodJoint(a: bsBodyId, b: bsBodyId, anchor_a: bsVec2, anchor_b: bsVec2) -> bsJointDef {
    between(BS_JOINT_ROD, a, b, anchor_a, anchor_b)
}

/// Keeps a point on each body at most a length apart. It takes a winch.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakeRopeJoint(a: bsBodyId, b: bsBodyId, anchor_a: bsVec2, anchor_b: bsVec2) -> bsJointDef {
    between(BS_JOINT_ROPE, a, b, anchor_a, anchor_b)
}

/// Draws a point on each body towards a length apart.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakeSpringJoint(a: bsBodyId, b: bsBodyId, anchor_a: bsVec2, anchor_b: bsVec2) -> bsJointDef {
    between(BS_JOINT_SPRING, a, b, anchor_a, anchor_b)
}

/// A mouse joint: a spring drags the point `grip` of a body towards bsJoint_SetTarget's, with at most `maxForce` on each
/// axis. The body is the joint's second.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakeTargetJoint(body: bsBodyId, grip: bsVec2, max_force: f32) -> bsJointDef {
    bsJointDef { max_force, ..between(BS_JOINT_TARGET, bsBodyId::default(), body, grip, grip) }
}

/// Couples two revolute or prismatic joints: it holds the first's travel plus `ratio` times the second's at what it is now.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakeGearJoint(a: bsJointId, b: bsJointId, ratio: f32) -> bsJointDef {
    let none = bsBodyId::default();
    bsJointDef { joint_a: a, joint_b: b, ratio, ..between(BS_JOINT_GEAR, none, none, bsVec2::ZERO, bsVec2::ZERO) }
}

/// A rope from a point on `a`, over two points that are fixed in the world, to a point on `b`. It keeps its first stretch
/// plus `ratio` times its second to at most a length.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakePulleyJoint(
    a: bsBodyId,
    b: bsBodyId,
    anchor_a: bsVec2,
    anchor_b: bsVec2,
    ground_anchor_a: bsVec2,
    ground_anchor_b: bsVec2,
    ratio: f32,
) -> bsJointDef {
    bsJointDef { ground_anchor_a, ground_anchor_b, ratio, ..between(BS_JOINT_PULLEY, a, b, anchor_a, anchor_b) }
}

#[inline(never)]
fn between(kind: bsJointType, body_a: bsBodyId, body_b: bsBodyId, anchor_a: bsVec2, anchor_b: bsVec2) -> bsJointDef {
    let (hertz, damping_ratio) = if kind.has_spring() { (4.0, 0.7) } else { (0.0, 0.0) };
    bsJointDef {
        r#type: kind.into(),
        body_a,
        body_b,
        anchor_a,
        anchor_b,
        axis: bsVec2::ZERO,
        ground_anchor_a: bsVec2::ZERO,
        ground_anchor_b: bsVec2::ZERO,
        joint_a: bsJointId::default(),
        joint_b: bsJointId::default(),
        ratio: 0.0,
        max_force: 0.0,
        lower_limit: 0.0,
        upper_limit: 0.0,
        motor_speed: 0.0,
        max_motor_force: 0.0,
        winch_speed: 0.0,
        max_winch_force: 0.0,
        break_force: 0.0,
        break_torque: 0.0,
        length: BS_AUTO,
        hertz,
        damping_ratio,
        stiffness: BS_AUTO,
        spring_damping: 0.0,
        friction: 0.0,
        damping: 0.0,
        enable_limit: Bool::FALSE,
        enable_motor: Bool::FALSE,
        enable_winch: Bool::FALSE,
        enable_break: Bool::FALSE,
        collide_connected: Bool::FALSE,
        reserved: [0; 7],
        cookie: Cookie::VALID,
    }
}
