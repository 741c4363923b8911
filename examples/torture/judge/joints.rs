//! What each kind of joint holds rigid.

use std::f64::consts::TAU;

use super::record::Record;
use crate::plane::Vector;
use crate::scene::format::JointKind::{Gear, Prismatic, Pulley, Revolute, Rod, Rope, Spring, Target, Weld, Wheel};
use crate::scene::format::{BodyKind, Joint};

/// The share of a whole turn that a body's speed at the end of a step must cover. Its speed varies on the way round.
const LEAST_ORBIT: f64 = 0.8;

/// Whether it can feed energy to its bodies. A spring of no frequency is slack.
pub fn is_powered(joint: &Joint) -> bool {
    let slack = joint.springiness.is_some_and(|[frequency, _]| frequency == 0.0);
    joint.motor.is_some() || (matches!(joint.kind, Wheel | Spring | Target) && !slack)
}

/// Whether nothing in it can take energy.
pub fn is_lossless(joint: &Joint) -> bool {
    let resists =
        joint.limits.is_some() || joint.motor.is_some() || joint.friction.is_some() || joint.damping.is_some();
    matches!(joint.kind, Revolute | Weld | Prismatic | Rod) && !resists
}

/// The length of its arms after a step: from each body's centre to the other's, by way of the anchors.
pub fn reach(record: &Record, step: usize, joint: &Joint) -> f64 {
    let [a, b] = joint.bodies();
    let ends = [(a, joint.anchor), (b, joint.anchor_b.or(joint.anchor))].map(|(body, anchor)| {
        let (now, anchor) = (record.after(step, body), Vector::from(anchor.unwrap_or_default()));
        let anchor = now.pose.to_world(record.after(0, body).pose.to_local(anchor));
        (anchor, if record.solids[body].is_dynamic() { (anchor - now.center).length() } else { 0.0 })
    });
    let between = match (joint.kind, joint.over) {
        (Revolute | Weld, _) => 0.0,
        (_, Some(over)) => ends.iter().zip(over).map(|(end, over)| (end.0 - over.into()).length()).sum(),
        _ => (ends[1].0 - ends[0].0).length(),
    };
    ends[0].1 + between + ends[1].1
}

/// Whether a body is on a hinge or a rod from a static one, and is fast enough to go right round it in a step.
pub fn may_orbit(record: &Record, step: usize, body: usize) -> bool {
    record.scene.joints.iter().filter(|joint| matches!(joint.kind, Revolute | Rod)).any(|joint| {
        let ([a, b], now) = (joint.bodies(), record.after(step, body));
        let (post, anchor) = if a == body { (b, joint.anchor_b.or(joint.anchor)) } else { (a, joint.anchor) };
        let radius = (now.center - anchor.unwrap_or_default().into()).length();
        [a, b].contains(&body)
            && record.solids[post].kind == BodyKind::Static
            && now.velocity.length() * record.dt > LEAST_ORBIT * TAU * radius
    })
}

/// Whether a body, or one that it is jointed to, is on a spring with no damping that swings out and back within a step.
pub fn may_spring_back(record: &Record, body: usize) -> bool {
    let group = record.group(body);
    let springs = record.scene.joints.iter().filter(|joint| joint.bodies().iter().any(|end| group.contains(end)));
    springs
        .filter_map(|joint| joint.springiness)
        .any(|[frequency, damping]| damping == 0.0 && f64::from(frequency) * record.dt >= 0.5)
}

/// The extent of each of its dynamic bodies.
pub fn extents(record: &Record, joint: &Joint) -> impl Iterator<Item = f64> {
    let solids = joint.bodies().into_iter().map(|body| &record.solids[body]);
    solids.filter(|solid| solid.is_dynamic()).map(|solid| solid.extent)
}

/// How far it is from its rigid constraints and limits after a step. An angle counts as an arc of radius `lever`.
pub fn gape(record: &Record, step: usize, joint: &Joint, lever: f64) -> f64 {
    let [a, b] = joint.bodies();
    let carried = |body, point| record.after(step, body).pose.to_world(record.after(0, body).pose.to_local(point));
    let turned = |body| record.after(step, body).angle - record.after(0, body).angle;
    let [from, to] = [joint.anchor, joint.anchor_b.or(joint.anchor)].map(|at| Vector::from(at.unwrap_or_default()));
    let apart = carried(b, to) - carried(a, from);
    let axis = (carried(a, from + joint.axis.unwrap_or([1.0, 0.0]).into()) - carried(a, from)).unit();
    let stretch = apart.length() - joint.length.map_or((to - from).length(), f64::from);

    let limits = joint.limits.map(|limits| limits.map(f64::from));
    let overrun = limits.map_or(0.0, |[low, high]| (low - apart.dot(axis)).max(apart.dot(axis) - high).max(0.0));
    let twist = |[low, high]: [f64; 2]| {
        let turns = (turned(b) - turned(a) - (low + high) / 2.0) / TAU;
        lever * ((turns - turns.round()).abs() * TAU - (high - low) / 2.0).max(0.0)
    };
    match joint.kind {
        Revolute => apart.length().max(limits.map_or(0.0, twist)),
        Weld => apart.length().max(twist([0.0; 2])),
        Prismatic => apart.cross(axis).hypot(overrun).max(twist([0.0; 2])),
        Wheel => apart.cross(axis).hypot(overrun),
        Rod => stretch.abs(),
        Rope => stretch.max(0.0),
        Spring | Target => 0.0,
        Pulley => {
            let ([first, second], ratio) =
                (joint.over.unwrap_or_default().map(Vector::from), f64::from(joint.ratio.unwrap_or(1.0)));
            let rope = |from: Vector, to: Vector| (from - first).length() + ratio * (to - second).length();
            (rope(carried(a, from), carried(b, to)) - joint.length.map_or(rope(from, to), f64::from)).max(0.0)
                / ratio.max(1.0)
        }
        Gear => unimplemented!("the generator draws no gears"),
    }
}
