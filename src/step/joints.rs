//! The joints' part in a step. A world with no room for joints links none of it.

use super::Step;
use super::impact::Crowd;
use crate::dynamics::body::{BodyFlags, BodyRecord, PathFlags};
use crate::dynamics::joint::{JointFlags, JointKind, JointRecord, JointRow, Place, Role};
use crate::math::lanes::Twist;
use crate::math::{Rot, Vec2, clamp, invert, max};
use crate::table::{NONE, Table};
use crate::world::joints::{rouse, unjoint};
use crate::world::storage::Core;

/// The most that one pass corrects: an angle, and a distance in metres. Beyond it a line is no guide.
const MAX_CORRECTION: (f32, f32) = (0.5, 0.5);
/// The gap in a plain hinge, in metres, that calls for no further pass.
const HINGE_PLAY: f32 = 0.002;

pub(crate) struct JointCode {
    /// Whether a joint keeps two bodies from colliding.
    pub forbids: fn(&Core, u16, u16) -> bool,
    /// Wakes whatever is jointed to something awake.
    pub wake: fn(&mut Core),
    pub join: fn(&mut Core),
    /// Puts each joint on its group's list.
    pub share: fn(&mut Core),
    pub gather: fn(&mut Step, &mut Crowd, u16),
    pub start: fn(&mut Core, u16, f32, f32, bool),
    pub pass: fn(&mut Core, u16, f32) -> f32,
    pub store: fn(&mut Core, u16, f32, bool),
    pub correct: fn(&mut Core, u16, f32, f32, bool) -> f32,
    /// Removes the joints of a body.
    pub unjoint: fn(&mut Core, u16),
    /// Wakes whatever is jointed to a body.
    pub rouse: fn(&mut Core, u16),
}

impl JointCode {
    pub const NEW: Self = Self { forbids, wake, join, share, gather, start, pass, store, correct, unjoint, rouse };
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
            core.bodies[b].rest = 0.0;
        }
    });
}

fn join(core: &mut Core) {
    each_working(core, &mut |core, _, a, b| {
        if core.bodies[b].is_awake() {
            core.join_islands(a, b);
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

fn start(core: &mut Core, mut index: u16, time: f32, span: f32, first: bool) {
    while let Some(joint) = core.joints.get(slot(index)) {
        let bodies = [&core.bodies[joint.a], &core.bodies[joint.b]];
        let lines = joint.lines(bodies, places(core, joint, time));
        let mut twists = [core.velocities[joint.a], core.velocities[joint.b]];
        let Some(rows) = core.joint_rows.get_mut(slot(index)) else { return };
        for ((row, line), impulse) in rows.iter_mut().zip(lines).zip(joint.impulses) {
            *row = joint.row(line, impulse, span, first);
            row.line.push(row.impulse, bodies, &mut twists);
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

fn store(core: &mut Core, mut index: u16, dt: f32, first: bool) {
    while let Some((joint, rows)) = core.joints.get_mut(slot(index)).zip(core.joint_rows.get(slot(index))) {
        if first {
            joint.impulses = rows.map(|row: JointRow| row.impulse + 0.0);
            (joint.force, joint.torque) = (Vec2::ZERO, 0.0);
        }
        let body = &core.bodies[joint.b];
        let anchor = body.rotation.apply(joint.anchors[1] - body.local_center);
        for row in rows {
            let force = (row.impulse + 0.0) / dt;
            joint.force += row.line.normal * force;
            joint.torque += (row.line.arm_b - anchor.cross(row.line.normal)) * force;
        }
        joint.flags.set(JointFlags::MEMBER, false);
        for body in [joint.a, joint.b] {
            core.paths[body].flags.set(PathFlags::FALLING, false);
        }
        index = joint.next;
    }
}

/// Bends the paths so that the joints are closed at the end of the step. Returns the greatest error, as a speed.
///
/// A light link cannot pass a correction on between heavy bodies. With `alike`, which is for when the true masses have
/// had their turn, each body counts as having the same mass.
fn correct(core: &mut Core, mut index: u16, time: f32, dt: f32, alike: bool) -> f32 {
    // With little of the step left, closing a joint in it would take any speed.
    let per_span = invert(max(dt - time, 0.125 * dt));
    let mut worst = 0.0;
    while let Some(joint) = core.joints.get(slot(index)) {
        if joint.kind == JointKind::Revolute && !joint.flags.has(JointFlags::LIMITED) {
            let (twists, error) = close_hinge(core, joint, dt, per_span, alike);
            [core.rates[joint.a], core.rates[joint.b]] = twists;
            // A long chain never closes to a hair, and a gap that no one can see is not worth every pass.
            (worst, index) = (max(worst, (error - HINGE_PLAY * core.state.settings.unit) * per_span), joint.next);
            continue;
        }
        let records = [joint.a, joint.b].map(|body| {
            let record = core.bodies[body];
            let scale = if alike { invert(record.inverse_mass) } else { 1.0 };
            BodyRecord {
                inverse_mass: record.inverse_mass * scale,
                inverse_inertia: record.inverse_inertia * scale,
                ..record
            }
        });
        let bodies = records.each_ref();
        let mut twists: [Twist; 2] = [core.rates[joint.a], core.rates[joint.b]];
        for (role, line, value) in joint.lines(bodies, places(core, joint, dt)) {
            let error = joint.error(role, value);
            if error != 0.0 && role != Role::Unused {
                let mut change = [Twist::ZERO; 2];
                line.push(-error * line.mass(), bodies, &mut change);
                let turn = max(change[0].angular().abs(), change[1].angular().abs());
                let shift = max(change[0].linear().manhattan(), change[1].linear().manhattan());
                let excess = max(turn / MAX_CORRECTION.0, shift / (MAX_CORRECTION.1 * core.state.settings.unit));
                line.push(-error * line.mass() * per_span / clamp(excess, 1.0, 1e30), bodies, &mut twists);
                worst = max(worst, error.abs() * per_span);
            }
        }
        [core.rates[joint.a], core.rates[joint.b]] = twists;
        index = joint.next;
    }
    worst
}

/// [`correct`] for a plain hinge, of which ropes and bridges are made. Returns the new rates, and the error.
fn close_hinge(core: &Core, joint: &JointRecord, dt: f32, per_span: f32, alike: bool) -> ([Twist; 2], f32) {
    let (a, b) = (&core.bodies[joint.a], &core.bodies[joint.b]);
    let [from, to, apart] = joint.spans([a, b], places(core, joint, dt));
    // Turning cannot close a gap that is longer than the arms, and the limit on it would only hold back the shift.
    let reach = |body: &BodyRecord, arm: Vec2| if body.inverse_inertia > 0.0 { arm.length_squared() } else { 0.0 };
    let turns = apart.length_squared() <= 2.0 * (reach(a, from) + reach(b, to));
    let weights = |body: &BodyRecord| {
        let scale = if alike { invert(body.inverse_mass) } else { 1.0 };
        (body.inverse_mass * scale, if turns { body.inverse_inertia * scale } else { 0.0 })
    };
    let ((mass_a, turn_a), (mass_b, turn_b)) = (weights(a), weights(b));
    // An impulse p opens the hinge by K p, where K is m + i r' r' summed over the bodies, and r' is the arm's normal.
    let xx = mass_a + mass_b + turn_a * from.y * from.y + turn_b * to.y * to.y;
    let yy = mass_a + mass_b + turn_a * from.x * from.x + turn_b * to.x * to.x;
    let xy = -(turn_a * from.x * from.y + turn_b * to.x * to.y);
    // By elimination, since the determinant of very light or very heavy bodies would leave `f32`.
    let share = xy * invert(xx);
    let y = (apart.x * share - apart.y) * invert(yy - xy * share);
    let push = Vec2::new(-apart.x * invert(xx) - y * share, y);

    let (spin_a, spin_b) = (-turn_a * from.cross(push), turn_b * to.cross(push));
    let shift = max(mass_a, mass_b) * push.manhattan() / (MAX_CORRECTION.1 * core.state.settings.unit);
    let rate = per_span / clamp(max(max(spin_a.abs(), spin_b.abs()) / MAX_CORRECTION.0, shift), 1.0, 1e30);
    let mut twists = [core.rates[joint.a], core.rates[joint.b]];
    twists[0].add(push * (-mass_a * rate), spin_a * rate);
    twists[1].add(push * (mass_b * rate), spin_b * rate);
    (twists, max(apart.x.abs(), apart.y.abs()))
}
