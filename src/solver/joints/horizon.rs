//! For how long straight paths can follow a joint.

use super::places;
use crate::bodies::Bodies;
use crate::joints::{JointKind, JointRecord};
use crate::math::lanes::Twist;
use crate::math::max;
use crate::settings::Config;
use crate::storage::Column;

/// The turn in radians over which a straight path is a fair guide to a joint.
const TURN: f32 = 0.6;
/// The least horizon, as a share of the step.
const LEAST_HORIZON: f32 = 1e-4;
/// The length in metres below which an arm's turning does not matter.
const LEAST_ARM: f32 = 0.25 * 0.004;

/// The seconds in which these rates turn some arm of the joint by [`TURN`].
pub(crate) fn horizon(bodies: &Bodies, config: &Config, joint: &JointRecord, rates: &Column<Twist>, time: f32) -> f32 {
    use JointKind::{Prismatic, Rod, Rope, Spring, Target, Wheel};
    let dt = config.dt;
    if matches!(joint.kind, Spring | Target) {
        return dt;
    }
    let (a, b) = (&rates[joint.a], &rates[joint.b]);
    let [from, to, apart] = joint.spans(places(bodies, joint, time));
    let least = LEAST_ARM * config.settings.unit;
    let turning = |twist: &Twist, matters: bool| if matters { twist.angular().abs() } else { 0.0 };
    let mut rate = max(
        turning(a, matches!(joint.kind, Prismatic | Wheel) || from.manhattan() > least),
        turning(b, to.manhattan() > least),
    );
    if matches!(joint.kind, Rod | Rope) {
        let opening = b.linear() + to.perp() * b.angular() - a.linear() - from.perp() * a.angular();
        rate = max(rate, opening.length() / max(max(joint.limits[1], apart.length()), least));
    }
    if rate * dt > TURN { max(TURN / rate, LEAST_HORIZON * dt) } else { dt }
}
