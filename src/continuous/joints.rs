//! The joints' part in impacts. Bodies that are jointed to each other, however distantly, are an *assembly*: they take
//! part in an impact together, and are held together.

use super::hold::charge;
use super::island::ImpactIsland;
use super::queue::Queue;
use crate::bodies::{Bodies, BodyFlags, Hold, PathFlags};
use crate::joints::JointFlags;
use crate::math::lanes::Twist;
use crate::math::{Vec2, invert};
use crate::solver::Solver;
use crate::space::Space;
use crate::storage::NONE;
use crate::tuning::{FREE_PATHS, JAM_BUDGET, WHIRL_KEPT, WHIRL_PROGRESS};

pub(super) struct JointCode {
    /// Adds the rest of the assembly of the last body that an impact has taken.
    pub gather: fn(&mut ImpactIsland, &mut Space),
    /// Holds the assemblies of an impact's two parties as those are held. Each ends at a place among the members.
    pub hold: fn(&mut ImpactIsland, &mut Space, &mut Queue, [u16; 2], [u16; 2]),
    /// Queues the end of a body's path, if that comes before the end of the step.
    pub plan: fn(&mut Queue, &Solver, &Space, u16),
}

pub(super) static CODE: JointCode = JointCode { gather, hold, plan };

fn gather(island: &mut ImpactIsland, space: &mut Space) {
    let mut place = island.count;
    while place <= island.count {
        let body = island.members[place];
        island.solver.rewind_body(space, body, island.time);
        let mut index = space.joints.first(body);
        while let Some(joint) = space.joints.get_mut(index) {
            let (next, other) = (joint.next_of(body), joint.other(body));
            if joint.is_working(&space.bodies) && !joint.flags.has(JointFlags::IN_IMPACT) {
                joint.flags.set(JointFlags::IN_IMPACT, true);
                joint.next = core::mem::replace(&mut island.group.joints, index);
                island.group.size = island.group.size.saturating_add(1);
                island.max_contacts += 1;
                if space.bodies.flags(other).is_dynamic() && !space.bodies.path(other).flags.has(PathFlags::IN_IMPACT) {
                    island.enrol(space, other);
                }
            }
            index = next;
        }
        place += 1;
    }
}

fn hold(island: &mut ImpactIsland, space: &mut Space, queue: &mut Queue, parties: [u16; 2], ends: [u16; 2]) {
    let (end, dt) = (island.solver.path_end(space, parties[0]), space.config.dt);
    let whirls = parties[1] == NONE && end < dt && (end - island.time) * FREE_PATHS < dt;
    if whirls {
        charge(space, &mut queue.tallies, parties, 1, false, island.observer.report);
        // To be held for turning fast is no sign of a jam.
        (1..island.count + 1).for_each(|place| space.bodies.reset_rest(island.members[place]));
    }
    let second = if ends[1] > ends[0] { ends[0] + 1..ends[1] + 1 } else { 1..ends[0] + 1 };
    for (party, places) in parties.into_iter().zip([1..ends[0] + 1, second]) {
        let bodies = &mut space.bodies;
        // A party that has been held may have been let go again, and then its assembly goes too.
        if !bodies.flags(party).has(BodyFlags::HELD) {
            continue;
        }
        let (hold, carrier) = match *bodies.path(party) {
            path if path.hold == Hold::Pinned => (Hold::Still, NONE),
            path => (path.hold, path.carrier),
        };
        for body in places.map(|place| island.members[place]) {
            if !parties.contains(&body) && bodies.path(body).hold != Hold::Pinned {
                if hold == Hold::Free {
                    bodies.set_hold(body, hold, carrier);
                } else {
                    super::hold::hold(bodies, body, hold, carrier, island.observer.report);
                }
            }
        }
    }
    // What is held keeps the velocity that it has now, and not that at the end of a path which it will not take.
    for body in (1..island.count + 1).map(|place| island.members[place]) {
        if space.bodies.path(body).hold != Hold::Free {
            island.solver.rewind_body(space, body, island.time);
        }
    }
    let report = &*island.observer.report;
    if whirls
        && space.bodies.path(parties[0]).hold != Hold::Free
        && island.time < WHIRL_PROGRESS * dt
        && !report.out_of_work
        && space.config.settings.impact_budget >= JAM_BUDGET
    {
        slow_whirl(island, space);
    }
    let mut index = island.group.joints;
    while let Some(joint) = space.joints.get(index) {
        let is_free = |body: u16| space.bodies.flags(body).is_dynamic() && space.bodies.path(body).hold == Hold::Free;
        let (next, moves) = (joint.next, is_free(joint.a) || is_free(joint.b));
        if !moves {
            island.solver.rewind_joint(space, index, island.time);
        }
        index = next;
    }
}

/// Slows an assembly that whirls too fast to get anywhere. One that is anchored to nothing keeps its linear momentum.
fn slow_whirl(island: &ImpactIsland, Space { bodies, joints, config, .. }: &mut Space) {
    // The velocities hold the gravity of the rest of the step, which is no part of the whirl.
    let fall = config.settings.gravity * (config.dt - island.time);
    let to_come = |bodies: &Bodies, body: u16| {
        if bodies.path(body).flags.has(PathFlags::FALLING) { fall * bodies.gravity_scale(body) } else { Vec2::ZERO }
    };
    let (members, mut mass, mut momentum) = ((1..island.count + 1).map(|place| island.members[place]), 0.0, Vec2::ZERO);
    for body in members.clone() {
        let own = invert(bodies.mass(body).inverse_mass);
        (mass, momentum) = (mass + own, momentum + (bodies.velocity(body).linear() - to_come(bodies, body)) * own);
    }
    let mut index = island.group.joints;
    while let Some(joint) = joints.get(index) {
        if !(bodies.flags(joint.a).is_dynamic() && bodies.flags(joint.b).is_dynamic()) {
            momentum = Vec2::ZERO;
        }
        index = joint.next;
    }
    let mean = momentum * invert(mass);
    for body in members {
        let (mean, velocity) = (mean + to_come(bodies, body), bodies.velocity_mut(body));
        *velocity = Twist::new(mean + (velocity.linear() - mean) * WHIRL_KEPT, velocity.angular() * WHIRL_KEPT);
    }
}

fn plan(queue: &mut Queue, solver: &Solver, space: &Space, body: u16) {
    let end = solver.path_end(space, body);
    if end < space.config.dt {
        queue.insert(body, NONE, end);
    }
}
