//! The joints' part in impacts. A joint that is about to come apart is treated as an impact between its bodies.
//!
//! They are solved again there and then. If one has no impacts left, the other waits with it, and is not torn away.

use super::Rules;
use super::impact::ImpactIsland;
use super::queue::Queue;
use crate::bodies::{BodyFlags, Hold};
use crate::contacts::ContactRules;
use crate::joints::{JointFlags, JointKind, JointRecord};
use crate::math::{clamp, invert, max, min};
use crate::solver::joints::horizon;
use crate::space::Space;
use crate::storage::{NONE, indices};

/// The gap that is an impact: half the size of the smaller body within these metres, and a share of that size on top.
const PLAY: [f32; 2] = [0.004, 0.015];
const PLAY_SHARE: f32 = 0.04;
/// The share of that by which a joint may open further if it is open already.
const CREEP: f32 = 0.1;
/// The most horizons that a plan looks ahead.
const LOOKS: u8 = 4;

pub(super) struct JointCode {
    /// Adds a body's joints to an impact, with their other bodies.
    pub gather: fn(&mut ImpactIsland, &mut Space, u16),
    /// Queues the moment at which a body's joints would come apart, or with no body, every joint's.
    pub plan: fn(&mut Queue, &Space, u16, f32),
}

pub(super) static CODE: JointCode = JointCode { gather, plan };

fn gather(island: &mut ImpactIsland, space: &mut Space, body: u16) {
    if !space.bodies.flags(body).has(BodyFlags::JOINTED) {
        return;
    }
    for index in indices(space.joints.high()) {
        let Some(joint) = space.joints.get(index) else { break };
        let (own, other) =
            (joint.is_attached_to(body) && !joint.flags.has(JointFlags::IN_IMPACT), joint.a ^ joint.b ^ body);
        if own
            && joint.working(&space.bodies).is_some()
            && island.add_body(space, other)
            && let Some(joint) = space.joints.get_mut(index)
        {
            joint.flags.set(JointFlags::IN_IMPACT, true);
            joint.next = core::mem::replace(&mut island.group.joints, index);
            island.group.size = island.group.size.saturating_add(1);
        }
    }
}

fn plan(queue: &mut Queue, space: &Space, body: u16, time: f32) {
    let bodies = &space.bodies;
    if !Rules::interrupts(&space.config) || (body != NONE && !bodies.flags(body).has(BodyFlags::JOINTED)) {
        return;
    }
    for (_, joint) in space.joints.iter().filter(|(_, joint)| [NONE, joint.a, joint.b].contains(&body)) {
        let Some((a, b)) =
            joint.working(bodies).filter(|_| !matches!(joint.kind, JointKind::Spring | JointKind::Target))
        else {
            continue;
        };
        let free = |body: u16| {
            bodies.flags(body).is_dynamic() && bodies.flags(body).is_awake() && bodies.path(body).hold == Hold::Free
        };
        // The body that is being planned takes the impact if it can, since it has just dropped its last.
        let (owner, other) = if free(a) && (a == body || !free(b)) { (a, b) } else { (b, a) };
        if free(owner)
            && let Some(due) = parting(space, joint, time, queue.time_or(owner, space.config.dt))
        {
            queue.insert(owner, other, due);
        }
    }
}

/// When the joint will have opened too far, or when to look again.
fn parting(space: &Space, joint: &JointRecord, mut time: f32, until: f32) -> Option<f32> {
    let (bodies, unit) = (&space.bodies, space.config.settings.unit);
    let size = |body: u16| if bodies.flags(body).is_dynamic() { space.size(body) } else { f32::MAX };
    let (size, origin) = (min(size(joint.a), size(joint.b)), bodies.center(joint.b));
    let error =
        |time: f32| joint.position_error([joint.a, joint.b].map(|body| bodies.pose_at(body, time, origin)), size);
    let (horizon, mut now) = (horizon(bodies, &space.config, joint, bodies.path_velocities(), time), error(time));
    let play = clamp(0.5 * size, PLAY[0] * unit, PLAY[1] * unit) + PLAY_SHARE * size;
    let allowed = max(play, now + CREEP * play);
    for _ in 0..LOOKS {
        let next = min(time + horizon, until);
        let then = error(next);
        if then > allowed {
            return Some(time + (next - time) * min((allowed - now) * invert(then - now), 1.0));
        } else if next >= until {
            return None;
        }
        (time, now) = (next, then);
    }
    Some(time)
}
