//! Treats a joint that is about to come apart as an impact between its bodies.
//!
//! They are solved again there and then. If one has no impacts left, the other waits with it, and is not torn away.

use super::{places, slot, working};
use crate::ccd::Strategies;
use crate::dynamics::body::{BodyFlags, Hold, PathFlags};
use crate::dynamics::joint::{JointKind, JointRecord};
use crate::math::lanes::Twist;
use crate::math::{clamp, invert, max, min};
use crate::step::Step;
use crate::table::{NONE, Table, indices};
use crate::world::storage::Core;

/// The turn in radians over which a straight path is a fair guide to a joint.
const TURN: f32 = 0.6;
/// The least horizon, as a share of the step.
const LEAST_HORIZON: f32 = 1e-4;
/// The gap that is an impact: half the size of the smaller body within these metres, and a share of that size on top.
const PLAY: [f32; 2] = [0.004, 0.015];
const PLAY_SHARE: f32 = 0.04;
/// The share of that by which a joint may open further if it is open already.
const CREEP: f32 = 0.1;
/// The most horizons that a plan looks ahead.
const LOOKS: u8 = 4;

/// The seconds in which these rates turn some arm of the joint by [`TURN`].
pub(super) fn horizon(core: &Core, joint: &JointRecord, rates: &Table<Twist>, time: f32, dt: f32) -> f32 {
    use JointKind::{Prismatic, Rod, Rope, Spring, Target, Wheel};
    let strategies = core.state.settings.strategies;
    if matches!(joint.kind, Spring | Target) || !strategies.uses(Strategies::SWEEP) {
        return dt;
    }
    let (a, b) = (&rates[joint.a], &rates[joint.b]);
    let [from, to, apart] = joint.spans([&core.bodies[joint.a], &core.bodies[joint.b]], places(core, joint, time));
    let least = 0.25 * PLAY[0] * core.state.settings.unit;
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

pub(super) fn plan(step: &mut Step, body: u16, time: f32) {
    if !step.uses(Strategies::SWEEP) || (body != NONE && !step.core.bodies[body].flags.has(BodyFlags::JOINTED)) {
        return;
    }
    for index in indices(step.core.state.joints.high) {
        let core = &step.core;
        let Some(joint) = core.joints.get(slot(index)).filter(|joint| [NONE, joint.a, joint.b].contains(&body)) else {
            continue;
        };
        let Some((a, b)) =
            working(joint, core.bodies).filter(|_| !matches!(joint.kind, JointKind::Spring | JointKind::Target))
        else {
            continue;
        };
        let free = |body: u16| {
            core.bodies[body].is_dynamic() && core.bodies[body].is_awake() && core.paths[body].hold == Hold::Free
        };
        // The body that is being planned keeps the appointment if it can, since it has just dropped its last.
        let (owner, other) = if free(a) && (a == body || !free(b)) { (a, b) } else { (b, a) };
        let path = &core.paths[owner];
        let until = if path.flags.has(PathFlags::DUE) { path.due } else { step.dt };
        if free(owner)
            && let Some(due) = parting(core, joint, time, until, step.dt)
        {
            step.enqueue(owner, other, due);
        }
    }
}

/// When the joint will have opened too far, or when to look again.
fn parting(core: &Core, joint: &JointRecord, mut time: f32, until: f32, dt: f32) -> Option<f32> {
    let size = |body: u16| if core.bodies[body].is_dynamic() { core.size(body) } else { f32::MAX };
    let size = min(size(joint.a), size(joint.b));
    let origin = core.bodies[joint.b].center;
    let gape = |time: f32| joint.gape([joint.a, joint.b].map(|body| core.pose_at(body, time, origin)), size);
    let (stride, mut now) = (horizon(core, joint, core.rates, time, dt), gape(time));
    let unit = core.state.settings.unit;
    let play = clamp(0.5 * size, PLAY[0] * unit, PLAY[1] * unit) + PLAY_SHARE * size;
    let allowed = max(play, now + CREEP * play);
    for _ in 0..LOOKS {
        let next = min(time + stride, until);
        let then = gape(next);
        if then > allowed {
            return Some(time + (next - time) * min((allowed - now) * invert(then - now), 1.0));
        } else if next >= until {
            return None;
        }
        (time, now) = (next, then);
    }
    Some(time)
}
