//! The joints' part in a solve. A game that adds no joint links none of it.

mod close;
mod energy;
mod horizon;

pub(crate) use horizon::horizon;

use super::{Islands, Problem, Solver};
use crate::bodies::{Bodies, Frame};
use crate::contacts::Contacts;
use crate::joints::{JointFlags, JointRecord, JointRow, slot};
use crate::math::{Rot, Vec2, max, min};
use crate::space::Space;
use crate::storage::{NONE, indices};

/// The ratio of masses past which the passes cannot move a body by way of a link.
const FAR_LIGHTER: f32 = 32.0;

/// What is known about the jointed group that is being solved.
#[derive(Clone, Copy)]
pub(super) struct Jointed {
    /// Its kinetic energy before the solve, without the gravity that is to come.
    energy: f32,
    /// The same with it, less the work that gravity was to do along the old paths.
    planned: f32,
    /// The seconds for which straight paths can follow its joints.
    horizon: f32,
}

pub(super) struct JointCode {
    pub wake: fn(&mut Space),
    pub join: fn(&mut Islands, &mut Space),
    /// Puts each joint on its group's list.
    pub share: fn(&mut Islands, &mut Space),
    pub start: fn(&mut Solver, &mut Space, &Problem),
    pub pass: fn(&mut Solver, &mut Space, u16, f32) -> f32,
    pub store: fn(&mut Solver, &mut Space, &Problem, bool),
    pub correct: fn(&Solver, &mut Space, &Contacts, &Problem, usize, bool) -> f32,
    pub settle: fn(&Solver, &mut Space, &Contacts, &Problem, usize, bool),
}

pub(super) static CODE: JointCode =
    JointCode { wake, join, share, start, pass, store, correct: close::correct, settle: energy::settle };

/// Visits each joint that has work to do, with its index and its bodies, the dynamic one second.
fn each_working(space: &mut Space, visit: &mut dyn FnMut(&mut Space, u16, u16, u16)) {
    for index in indices(space.joints.high()) {
        if let Some((a, b)) = space.joints.get(index).and_then(|joint| joint.working(&space.bodies)) {
            visit(space, index, a, b);
        }
    }
}

fn wake(space: &mut Space) {
    each_working(space, &mut |space, index, a, b| {
        if space.bodies.flags(a).is_awake() {
            space.wake(b);
        } else if space.bodies.flags(b).is_awake() && space.bodies.flags(a).is_dynamic() {
            space.wake(a);
        }
        // However slowly a motor runs, it is not at rest.
        let runs = space.joints.get(index).is_some_and(|joint| joint.motor_speed != 0.0);
        if runs && space.bodies.movement(b).distance() > 0.0 {
            space.bodies.limit_rest(b, 0.0);
        }
    });
}

fn join(islands: &mut Islands, space: &mut Space) {
    each_working(space, &mut |space, _, a, b| {
        if space.bodies.flags(b).is_awake() {
            islands.join(&mut space.bodies, a, b);
        }
    });
    // A jointed island's energy must be its own.
    each_working(space, &mut |space, _, _, b| {
        if space.bodies.flags(b).is_awake() {
            islands.keep_apart(b);
        }
    });
}

fn share(islands: &mut Islands, space: &mut Space) {
    each_working(space, &mut |space, index, _, b| {
        if let Some((joint, group)) = space.joints.get_mut(index).zip(islands.group_of(b)) {
            joint.next = core::mem::replace(&mut group.joints, index);
        }
    });
}

/// Where a joint's bodies are at a time on their paths, from the second's present centre.
fn places(bodies: &Bodies, joint: &JointRecord, time: f32) -> [Frame; 2] {
    let origin = bodies.center(joint.b);
    [joint.a, joint.b].map(|body| {
        let (frame, rate, lead) = (bodies.frame(body), bodies.path_velocity(body), time - bodies.path(body).time);
        let rotation = if body == NONE { Rot::IDENTITY } else { frame.rotation.turned(rate.angular() * lead) };
        Frame { center: frame.center - origin + rate.linear() * lead, rotation, ..*frame }
    })
}

fn start(solver: &mut Solver, space: &mut Space, &Problem { group, time, first, .. }: &Problem) {
    let (dt, mut index) = (space.config.dt, group.joints);
    let (members, span) = (energy::Members { islands: &solver.islands, space, group }, dt - time);
    solver.jointed.energy = members.kinetic(space.bodies.velocities(), Vec2::ZERO, span);
    solver.jointed.planned = if first { f32::MAX } else { members.planned(span)[1] };
    while let Some((joint, rows)) = space.joints.get(index).zip(solver.joint_rows.get_mut(slot(index))) {
        let (places, dynamics) = (places(&space.bodies, joint, time), space.bodies.dynamics());
        let masses = [&dynamics.masses[joint.a], &dynamics.masses[joint.b]];
        let mut twists = [dynamics.velocities[joint.a], dynamics.velocities[joint.b]];
        for ((row, line), impulse) in rows.iter_mut().zip(joint.lines(masses, places)).zip(joint.impulses) {
            *row = joint.row(line, impulse, span, dt, first);
            if first {
                row.line.push(row.impulse, masses, &mut twists);
            }
        }
        [dynamics.velocities[joint.a], dynamics.velocities[joint.b]] = twists;
        index = joint.next;
    }
}

fn pass(solver: &mut Solver, space: &mut Space, mut index: u16, momentum: f32) -> f32 {
    let (mut change, dynamics) = (0.0, space.bodies.dynamics());
    while let Some((joint, rows)) = space.joints.get(index).zip(solver.joint_rows.get_mut(slot(index))) {
        let masses = [&dynamics.masses[joint.a], &dynamics.masses[joint.b]];
        let mut twists = [dynamics.velocities[joint.a], dynamics.velocities[joint.b]];
        for row in rows {
            change = max(change, row.solve(momentum, masses, &mut twists));
        }
        [dynamics.velocities[joint.a], dynamics.velocities[joint.b]] = twists;
        index = joint.next;
    }
    change
}

fn store(solver: &mut Solver, space: &mut Space, &Problem { group, time, first, .. }: &Problem, interrupts: bool) {
    let (Space { joints, bodies, config, .. }, mut index) = (space, group.joints);
    solver.jointed.horizon = config.dt;
    while let Some((joint, rows)) = joints.get_mut(index).zip(solver.joint_rows.get(slot(index))) {
        let mut added = rows.map(|row: JointRow| row.impulse + 0.0);
        if first {
            (joint.impulses, joint.force, joint.torque) = (added, Vec2::ZERO, 0.0);
        } else if joint.flags.has(JointFlags::MOTOR) {
            const LINE: usize = JointRecord::MOTOR_LINE;
            added[LINE] -= core::mem::replace(&mut joint.impulses[LINE], added[LINE]);
        }
        let frame = bodies.frame(joint.b);
        let anchor = frame.rotation.apply(joint.anchors[1] - frame.local_center);
        for (row, impulse) in rows.iter().zip(added) {
            let force = impulse / config.dt;
            joint.force += row.line.normal * force;
            joint.torque += (row.line.arm_b - anchor.cross(row.line.normal)) * force;
        }
        joint.flags.set(JointFlags::IN_IMPACT, false);
        bodies.support(joint.a, joint.b);
        if interrupts {
            let own = horizon(bodies, config, joint, bodies.velocities(), time);
            solver.jointed.horizon = min(solver.jointed.horizon, own);
        }
        index = joint.next;
    }
}
