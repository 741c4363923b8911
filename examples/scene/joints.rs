//! Adds a scene's joint to a world.

use std::error::Error;

use backstop::{AnyWorld, BodyId, Joint};

use super::format::{self, JointKind};
use super::units::Units;

/// The engine refuses a limit, motor, length or spring that the kind does not take. The other keys are checked here.
pub fn add_joint(
    world: &mut AnyWorld,
    joint: &format::Joint,
    ids: &[BodyId],
    units: Units,
) -> Result<(), Box<dyn Error>> {
    use JointKind::{Prismatic, Revolute, Rod, Rope, Spring, Target, Weld, Wheel};
    let kind = joint.kind;
    let keys = [
        ("a", joint.a.is_some(), kind != Target),
        ("anchor_b", joint.anchor_b.is_some(), matches!(kind, Rod | Rope | Spring)),
        ("axis", joint.axis.is_some(), matches!(kind, Prismatic | Wheel)),
        ("target", joint.target.is_some(), kind == Target),
        ("max_force", joint.max_force.is_some(), kind == Target),
    ];
    match keys.into_iter().find(|(_, present, needed)| present != needed) {
        Some((key, true, _)) => return Err(format!("this kind of joint has no field `{key}`").into()),
        Some((key, false, _)) => return Err(format!("missing field `{key}`").into()),
        None => {}
    }

    let [a, b] = joint.bodies().map(|body| ids[body]);
    let (anchor, anchor_b) = (units.vector(joint.anchor), units.vector(joint.anchor_b.unwrap_or_default()));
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
    let id = world.add_joint(definition)?;
    if let Some(target) = joint.target {
        world.set_target(id, units.vector(target))?;
    }
    Ok(())
}
