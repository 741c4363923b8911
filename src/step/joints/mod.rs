//! The joints' part in a step. A world with no room for joints links none of it.

mod close;
mod energy;
mod strain;

use super::Step;
use super::impact::Crowd;
use crate::dynamics::body::{BodyFlags, BodyRecord, Group, PathFlags};
use crate::dynamics::joint::{JointFlags, JointRecord, JointRow, Place};
use crate::math::{Rot, Vec2, max, min};
use crate::table::{NONE, Table};
use crate::world::joints::{rouse, unjoint};
use crate::world::storage::Core;

/// The ratio of masses past which the passes cannot move a body by way of a link.
const FAR_LIGHTER: f32 = 32.0;

/// What is known about the jointed group that is being solved.
#[derive(Default)]
pub(crate) struct Jointed {
    /// Its kinetic energy before the solve, without the gravity that is to come.
    energy: f32,
    /// The same with it, less the work that gravity was to do along the old paths.
    planned: f32,
    /// The seconds for which straight paths can follow its joints.
    horizon: f32,
}

pub(crate) struct JointCode {
    /// Whether a joint keeps two bodies from colliding.
    pub forbids: fn(&Core, u16, u16) -> bool,
    /// Wakes whatever is jointed to something awake.
    pub wake: fn(&mut Core),
    pub join: fn(&mut Core),
    /// Puts each joint on its group's list.
    pub share: fn(&mut Core),
    pub gather: fn(&mut Step, &mut Crowd, u16),
    pub start: fn(&mut Step, Group, f32, bool),
    pub pass: fn(&mut Core, u16, f32) -> f32,
    pub store: fn(&mut Step, u16, f32, bool),
    pub correct: fn(&mut Step, u16, usize, f32, bool) -> f32,
    pub settle: fn(&mut Step, Group, usize, f32),
    /// Queues the moment at which a body's joints would come apart, or with no body, every joint's.
    pub plan: fn(&mut Step, u16, f32),
    /// Removes the joints of a body.
    pub unjoint: fn(&mut Core, u16),
    /// Wakes whatever is jointed to a body.
    pub rouse: fn(&mut Core, u16),
}

impl JointCode {
    pub const NEW: Self = Self {
        forbids,
        wake,
        join,
        share,
        gather,
        start,
        pass,
        store,
        correct: close::correct,
        settle: energy::settle,
        plan: strain::plan,
        unjoint,
        rouse,
    };
}

/// The first body and the second, or the other way round if only the first is dynamic; `None` if the joint is idle.
fn working(joint: &JointRecord, bodies: &Table<BodyRecord>) -> Option<(u16, u16)> {
    let (a, b) = (&bodies[joint.a], &bodies[joint.b]);
    if !joint.flags.has(JointFlags::LIVE) || (a.flags | b.flags).has(BodyFlags::DISABLED) {
        None
    } else if b.is_dynamic() {
        Some((joint.a, joint.b))
    } else {
        a.is_dynamic().then_some((joint.b, joint.a))
    }
}

/// Visits each joint that has work to do, with its index and its bodies, the dynamic one second.
fn each_working(core: &mut Core, visit: &mut dyn FnMut(&mut Core, u16, u16, u16)) {
    for index in crate::table::indices(core.state.joints.high) {
        if let Some((a, b)) = core.joints.get(slot(index)).and_then(|joint| working(joint, core.bodies)) {
            visit(core, index, a, b);
        }
    }
}

#[inline(always)]
pub(crate) fn slot(index: u16) -> usize {
    usize::from(index).wrapping_sub(1)
}

fn forbids(core: &Core, a: u16, b: u16) -> bool {
    core.joints.iter().take(core.state.joints.high.into()).any(|joint| {
        let between = (joint.a, joint.b) == (a, b) || (joint.a, joint.b) == (b, a);
        between && joint.flags.has(JointFlags::LIVE) && !joint.flags.has(JointFlags::COLLIDES)
    })
}

fn wake(core: &mut Core) {
    each_working(core, &mut |core, index, a, b| {
        if core.bodies[a].is_awake() {
            core.wake(b);
        } else if core.bodies[b].is_awake() && core.bodies[a].is_dynamic() {
            core.wake(a);
        }
        // However slowly a motor runs, it is not at rest.
        if core.joints.get(slot(index)).is_some_and(|joint| joint.motor_speed != 0.0) && core.bodies[b].moved() > 0.0 {
            core.bodies[b].rest = min(core.bodies[b].rest, 0.0);
        }
    });
}

fn join(core: &mut Core) {
    each_working(core, &mut |core, _, a, b| {
        if core.bodies[b].is_awake() {
            core.join_islands(a, b);
        }
    });
    // An island that leads itself is not batched with others, so its energy is its own.
    each_working(core, &mut |core, _, _, b| {
        if core.bodies[b].is_awake() {
            let root = core.island(b);
            core.paths[root].leader = root;
        }
    });
}

fn share(core: &mut Core) {
    each_working(core, &mut |core, index, _, b| {
        let leader = core.paths[b].leader;
        if let Some(joint) = core.joints.get_mut(slot(index)).filter(|_| leader != NONE) {
            joint.next = core::mem::replace(&mut core.paths[leader].group.joints, index);
        }
    });
}

fn gather(step: &mut Step, crowd: &mut Crowd, body: u16) {
    for index in crate::table::indices(step.core.state.joints.high) {
        let Some(joint) = step.core.joints.get(slot(index)) else { break };
        let own = (joint.a == body || joint.b == body) && !joint.flags.has(JointFlags::MEMBER);
        let other = joint.a ^ joint.b ^ body;
        if own
            && working(joint, step.core.bodies).is_some()
            && step.enlist(crowd, other)
            && let Some(joint) = step.core.joints.get_mut(slot(index))
        {
            joint.flags.set(JointFlags::MEMBER, true);
            joint.next = crowd.add_joint(index);
        }
    }
}

/// Where a joint's bodies are at a time on their paths, from the second's present centre.
fn places(core: &Core, joint: &JointRecord, time: f32) -> [Place; 2] {
    let origin = core.bodies[joint.b].center;
    [joint.a, joint.b].map(|body| {
        let (record, rate, lead) = (&core.bodies[body], &core.rates[body], time - core.paths[body].time);
        let rotation = if body == NONE { Rot::IDENTITY } else { record.rotation.turned(rate.angular() * lead) };
        (record.center - origin + rate.linear() * lead, rotation)
    })
}

fn start(step: &mut Step, group: Group, time: f32, first: bool) {
    let (core, span, mut index) = (&mut step.core, step.dt - time, group.joints);
    step.jointed.energy = energy::kinetic(core, group.bodies, core.velocities, Vec2::ZERO, span);
    step.jointed.planned = if first { f32::MAX } else { energy::planned(core, group.bodies, span)[1] };
    while let Some(joint) = core.joints.get(slot(index)) {
        let bodies = [&core.bodies[joint.a], &core.bodies[joint.b]];
        let lines = joint.lines(bodies, places(core, joint, time));
        let mut twists = [core.velocities[joint.a], core.velocities[joint.b]];
        let Some(rows) = core.joint_rows.get_mut(slot(index)) else { return };
        for ((row, line), impulse) in rows.iter_mut().zip(lines).zip(joint.impulses) {
            *row = joint.row(line, impulse, span, step.dt, first);
            if first {
                row.line.push(row.impulse, bodies, &mut twists);
            }
        }
        [core.velocities[joint.a], core.velocities[joint.b]] = twists;
        index = joint.next;
    }
}

fn pass(core: &mut Core, mut index: u16, momentum: f32) -> f32 {
    let mut change = 0.0;
    while let Some((joint, rows)) = core.joints.get(slot(index)).zip(core.joint_rows.get_mut(slot(index))) {
        let bodies = [&core.bodies[joint.a], &core.bodies[joint.b]];
        let mut twists = [core.velocities[joint.a], core.velocities[joint.b]];
        for row in rows {
            change = max(change, row.solve(momentum, bodies, &mut twists));
        }
        [core.velocities[joint.a], core.velocities[joint.b]] = twists;
        index = joint.next;
    }
    change
}

fn store(step: &mut Step, mut index: u16, time: f32, first: bool) {
    let (core, dt) = (&mut step.core, step.dt);
    step.jointed.horizon = dt;
    while let Some((joint, rows)) = core.joints.get_mut(slot(index)).zip(core.joint_rows.get(slot(index))) {
        let mut added = rows.map(|row: JointRow| row.impulse + 0.0);
        if first {
            (joint.impulses, joint.force, joint.torque) = (added, Vec2::ZERO, 0.0);
        } else if joint.flags.has(JointFlags::MOTOR) {
            const LINE: usize = JointRecord::MOTOR_LINE;
            added[LINE] -= core::mem::replace(&mut joint.impulses[LINE], added[LINE]);
        }
        let body = &core.bodies[joint.b];
        let anchor = body.rotation.apply(joint.anchors[1] - body.local_center);
        for (row, impulse) in rows.iter().zip(added) {
            let force = impulse / dt;
            joint.force += row.line.normal * force;
            joint.torque += (row.line.arm_b - anchor.cross(row.line.normal)) * force;
        }
        joint.flags.set(JointFlags::MEMBER, false);
        for body in [joint.a, joint.b] {
            core.paths[body].flags.set(PathFlags::FALLING, false);
        }
        let joint = *joint;
        step.jointed.horizon = min(step.jointed.horizon, strain::horizon(core, &joint, core.velocities, time, dt));
        index = joint.next;
    }
}
