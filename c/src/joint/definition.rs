//! A joint to be made.

use engine::Joint;

use crate::handles::{bsBodyId, bsJointId};
use crate::math::bsVec2;
use crate::result::Outcome;
use crate::values::{Bool, Choice, Cookie, list_values, unless_auto};

/// The kinds of joint. Each has a bsMake function, which says what it does.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum bsJointType {
    BS_JOINT_REVOLUTE = 0,
    BS_JOINT_WELD = 1,
    BS_JOINT_PRISMATIC = 2,
    BS_JOINT_WHEEL = 3,
    BS_JOINT_ROD = 4,
    BS_JOINT_ROPE = 5,
    BS_JOINT_SPRING = 6,
    BS_JOINT_TARGET = 7,
    BS_JOINT_GEAR = 8,
    BS_JOINT_PULLEY = 9,
}
use bsJointType::*;
list_values! {
    bsJointType: BS_JOINT_REVOLUTE, BS_JOINT_WELD, BS_JOINT_PRISMATIC, BS_JOINT_WHEEL, BS_JOINT_ROD, BS_JOINT_ROPE,
    BS_JOINT_SPRING, BS_JOINT_TARGET, BS_JOINT_GEAR, BS_JOINT_PULLEY,
}

/// A joint to be made. Start with one of the bsMake functions, which fills in the fields up to `maxForce`. Points and
/// axes are given in the world, with the bodies where they stand, and angles and slides are measured from there. An
/// option that the type does not take is refused.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsJointDef {
    pub r#type: Choice<bsJointType>,
    pub body_a: bsBodyId,
    pub body_b: bsBodyId,
    pub anchor_a: bsVec2,
    /// Only a rod, a rope, a spring and a pulley have a second anchor.
    pub anchor_b: bsVec2,
    pub axis: bsVec2,
    pub ground_anchor_a: bsVec2,
    pub ground_anchor_b: bsVec2,
    pub joint_a: bsJointId,
    pub joint_b: bsJointId,
    pub ratio: f32,
    pub max_force: f32,
    /// With `enableLimit`: the range of the angle in radians, which is less than a full turn, or of the slide.
    pub lower_limit: f32,
    pub upper_limit: f32,
    /// With `enableMotor`: the speed that it aims at, and its greatest torque or force.
    pub motor_speed: f32,
    pub max_motor_force: f32,
    /// With `enableWinch`: the speed at which it lets a rod or a rope out, and its greatest force.
    pub winch_speed: f32,
    pub max_winch_force: f32,
    /// With `enableBreak`: the force and the torque beyond which it breaks.
    pub break_force: f32,
    pub break_torque: f32,
    /// The length of a rod, a rope, a spring or a pulley. BS_AUTO, the default, is what its ends give it.
    pub length: f32,
    /// The natural frequency of the spring of a wheel, a spring or a target, and its damping ratio: 4 and 0.7 by default.
    pub hertz: f32,
    pub damping_ratio: f32,
    /// Unless it is BS_AUTO, the default, the spring has this force for each unit of stretch and `springDamping` for each
    /// unit a second, in place of `hertz` and `dampingRatio`.
    pub stiffness: f32,
    pub spring_damping: f32,
    /// The dry friction and the viscous damping against the motion that the joint leaves free.
    pub friction: f32,
    pub damping: f32,
    pub enable_limit: Bool,
    pub enable_motor: Bool,
    pub enable_winch: Bool,
    pub enable_break: Bool,
    /// The two bodies collide with each other.
    pub collide_connected: Bool,
    pub reserved: [u32; 7],
    pub cookie: Cookie,
}

impl bsJointType {
    pub fn has_spring(self) -> bool {
        matches!(self, BS_JOINT_WHEEL | BS_JOINT_SPRING | BS_JOINT_TARGET)
    }
}

impl bsJointDef {
    pub fn for_engine(&self) -> Outcome<Joint> {
        self.cookie.check()?;
        let kind = self.r#type.get()?;
        let mut joint = self.bare(kind).friction(self.friction).damping(self.damping);
        if self.enable_limit.get()? {
            joint = joint.limits(self.lower_limit, self.upper_limit);
        }
        if self.enable_motor.get()? {
            joint = joint.motor(self.motor_speed, self.max_motor_force);
        }
        if self.enable_winch.get()? {
            joint = joint.winch(self.winch_speed, self.max_winch_force);
        }
        if self.enable_break.get()? {
            joint = joint.strength(self.break_force, self.break_torque);
        }
        if let Some(length) = unless_auto(self.length) {
            joint = joint.length(length);
        }
        if let Some(stiffness) = unless_auto(self.stiffness) {
            joint = joint.stiffness(stiffness, self.spring_damping);
        } else if kind.has_spring() || self.hertz != 0.0 {
            joint = joint.springiness(self.hertz, self.damping_ratio);
        }
        Ok(if self.collide_connected.get()? { joint.collide_connected() } else { joint })
    }

    /// The joint without its options.
    fn bare(&self, kind: bsJointType) -> Joint {
        let (a, b, on_a, on_b) = (self.body_a.into(), self.body_b.into(), self.anchor_a, self.anchor_b);
        match kind {
            BS_JOINT_REVOLUTE => Joint::revolute(a, b, on_a),
            BS_JOINT_WELD => Joint::weld(a, b, on_a),
            BS_JOINT_PRISMATIC => Joint::prismatic(a, b, on_a, self.axis),
            BS_JOINT_WHEEL => Joint::wheel(a, b, on_a, self.axis),
            BS_JOINT_ROD => Joint::rod(a, b, on_a, on_b),
            BS_JOINT_ROPE => Joint::rope(a, b, on_a, on_b),
            BS_JOINT_SPRING => Joint::spring(a, b, on_a, on_b),
            BS_JOINT_TARGET => Joint::target(b, on_a, self.max_force),
            BS_JOINT_GEAR => Joint::gear(self.joint_a.into(), self.joint_b.into(), self.ratio),
            BS_JOINT_PULLEY => {
                Joint::pulley(a, b, on_a, on_b, [self.ground_anchor_a, self.ground_anchor_b], self.ratio)
            }
        }
    }
}
