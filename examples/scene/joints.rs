//! Adds a scene's joints to a world.

extern crate alloc;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::error::Error;

use backstop::{AnyWorld, BodyId, Joint, JointId};

use super::format::JointKind::{Gear, Prismatic, Pulley, Revolute, Rod, Rope, Spring, Target, Weld, Wheel};
use super::format::{self, JointKind};
use super::read::Refusal;
use super::units::Units;

/// A joint that has been added.
type Added = Option<(JointId, JointKind)>;

/// Gears come last, so that they may name any joints.
pub fn add_joints(world: &mut AnyWorld, joints: &[format::Joint], ids: &[BodyId], units: Units) -> Result<(), Refusal> {
    let mut added: Vec<Added> = vec![None; joints.len()];
    for gears in [false, true] {
        for (index, joint) in joints.iter().enumerate().filter(|(_, joint)| (joint.kind == Gear) == gears) {
            let id = add_joint(world, joint, ids, &added, units);
            added[index] = Some((id.map_err(|reason| Refusal::new(format!("joints[{index}]"), reason))?, joint.kind));
        }
    }
    Ok(())
}

/// The engine refuses a setting that the kind does not take. The other keys are checked here.
fn check_keys(joint: &format::Joint) -> Result<(), String> {
    let kind = joint.kind;
    let keys = [
        ("a", joint.a.is_some(), !matches!(kind, Target | Gear)),
        ("b", joint.b.is_some(), kind != Gear),
        ("anchor", joint.anchor.is_some(), kind != Gear),
        ("anchor_b", joint.anchor_b.is_some(), matches!(kind, Rod | Rope | Spring | Pulley)),
        ("axis", joint.axis.is_some(), matches!(kind, Prismatic | Wheel)),
        ("target", joint.target.is_some(), kind == Target),
        ("max_force", joint.max_force.is_some(), kind == Target),
        ("joints", joint.joints.is_some(), kind == Gear),
        ("over", joint.over.is_some(), kind == Pulley),
        ("ratio", joint.ratio.is_some(), kind == Gear || (kind == Pulley && joint.ratio.is_some())),
    ];
    match keys.into_iter().find(|(_, present, needed)| present != needed) {
        Some((key, true, _)) => Err(format!("this kind of joint has no field `{key}`")),
        Some((key, false, _)) => Err(format!("missing field `{key}`")),
        None => Ok(()),
    }
}

fn add_joint(
    world: &mut AnyWorld,
    joint: &format::Joint,
    ids: &[BodyId],
    added: &[Added],
    units: Units,
) -> Result<JointId, Box<dyn Error>> {
    check_keys(joint)?;
    let (kind, ratio) = (joint.kind, joint.ratio.unwrap_or(1.0));
    // Whether friction and damping act on an angle.
    let mut turns = matches!(kind, Revolute | Wheel);
    let [a, b] = joint.bodies().map(|body| ids.get(body).copied().unwrap_or_default());
    let [anchor, anchor_b] = [joint.anchor, joint.anchor_b].map(|point| units.vector(point.unwrap_or_default()));
    let axis = units.direction(joint.axis.unwrap_or_default());
    let mut definition = match kind {
        Revolute => Joint::revolute(a, b, anchor),
        Weld => Joint::weld(a, b, anchor),
        Prismatic => Joint::prismatic(a, b, anchor, axis),
        Wheel => Joint::wheel(a, b, anchor, axis),
        Rod => Joint::rod(a, b, anchor, anchor_b),
        Rope => Joint::rope(a, b, anchor, anchor_b),
        Spring => Joint::spring(a, b, anchor, anchor_b),
        Target => Joint::target(b, anchor, units.force(joint.max_force.unwrap_or_default())),
        Pulley => {
            Joint::pulley(a, b, anchor, anchor_b, joint.over.unwrap_or_default().map(|at| units.vector(at)), ratio)
        }
        Gear => {
            let find = |index: usize| {
                added.get(index).copied().flatten().ok_or(format!("joint {index} is no hinge or slider"))
            };
            let [first, second] = joint.joints.unwrap_or_default().map(find);
            let (first, second) = (first?, second?);
            let travel = |kind| if kind == Revolute { units.turn(1.0) } else { units.length(1.0) };
            turns = first.1 == Revolute;
            Joint::gear(first.0, second.0, ratio * travel(first.1) / travel(second.1))
        }
    };
    if let Some([low, high]) = joint.limits {
        definition = match kind {
            Revolute if units.flip_y => definition.limits(-high, -low),
            Revolute => definition.limits(low, high),
            _ => definition.limits(units.length(low), units.length(high)),
        };
    }
    if let Some([speed, strength]) = joint.motor {
        definition = match kind {
            Prismatic => definition.motor(units.length(speed), units.force(strength)),
            _ => definition.motor(units.turn(speed), units.length(units.force(strength))),
        };
    }
    if let Some([frequency, damping_ratio]) = joint.springiness {
        definition = definition.springiness(frequency, damping_ratio);
    }
    if let Some(length) = joint.length {
        definition = definition.length(units.length(length));
    }
    if let Some([speed, force]) = joint.winch {
        definition = definition.winch(units.length(speed), units.force(force));
    }
    if let Some([stiffness, damping]) = joint.stiffness {
        definition = definition.stiffness(stiffness, damping);
    }
    if let Some([force, torque]) = joint.strength {
        definition =
            definition.strength(units.force(force).min(f32::MAX), units.length(units.force(torque)).min(f32::MAX));
    }
    let lever = if turns { units.length(1.0) } else { 1.0 };
    definition = definition.friction(units.force(joint.friction.unwrap_or_default()) * lever);
    definition = definition.damping(joint.damping.unwrap_or_default() * lever * lever);
    let id = world.add_joint(definition)?;
    if let Some(target) = joint.target {
        world.set_target(id, units.vector(target))?;
    }
    Ok(id)
}
