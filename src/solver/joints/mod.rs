//! The joints' part in the solver. A game that adds no joint links none of it.
//!
//! [`group`] has the outline of a solve, and [`direct`] the linear algebra.

/// Visits each joint of the group with its work and its link. It leaves the solver's other fields free.
macro_rules! each_joint {
    ($solver:ident, |$joint:ident, $work:ident, $link:ident| $body:block) => {
        for ($work, $link) in $solver.work.iter_mut().zip($solver.system.links.iter_mut()) {
            let Some($joint) = $solver.space.joints.get($work.joint) else { break };
            $body
        }
    };
}

mod assembly;
mod bounce;
mod breaking;
mod contacts;
mod correct;
mod direct;
mod geometry;
mod group;
mod iterate;
mod laws;
mod load;
mod rows;
mod store;
mod work;

use assembly::Member;
use direct::{Governed, Link, Node, Pivot, Vec3};
use work::{Progress, Work};

use super::{Islands, Problem, Solver};
use crate::bodies::PathFlags;
use crate::contacts::{ContactRules, Contacts};
use crate::events::Observer;
use crate::joints::{JointFlags, slot};
use crate::space::Space;
use crate::storage::{Capacities, Column, List, Memory, NONE, indices};

/// The most rows with a law that a joint has.
const MAX_GOVERNED: usize = 2;

pub(super) struct JointScratch<'a> {
    /// By each joint's slot. The rest are in the order of the group that is being solved.
    progress: List<'a, Progress>,
    work: List<'a, Work>,
    links: List<'a, Link>,
    governed: List<'a, Governed>,
    pivots: List<'a, Pivot>,
    nodes: Column<'a, Node>,
    members: Column<'a, Member>,
    curves: Column<'a, Curve>,
}

/// What is known of a body whose path is [`CURVED`](PathFlags::CURVED).
#[derive(Clone, Copy)]
struct Curve {
    /// How its velocity changes along the path. Until the final velocities are known, its velocity along the path.
    rate: Vec3,
    /// When the path ends.
    end: f32,
}

impl<'a> JointScratch<'a> {
    #[inline(always)]
    pub const fn carve(scratch: &mut Memory<'a>, room: &Capacities) -> Self {
        Self {
            progress: scratch.list(room.joints),
            work: scratch.list(room.joints),
            links: scratch.list(room.joints),
            governed: scratch.list(MAX_GOVERNED * room.joints),
            pivots: scratch.list(room.joints),
            nodes: scratch.column(2 * room.joints),
            members: scratch.column(2 * room.joints),
            curves: scratch.column(room.bodies),
        }
    }
}

type Solve = for<'a> fn(&mut Solver<'a>, &mut Space<'a>, &mut Contacts<'a>, &mut Observer, &Problem) -> u16;

pub(crate) struct JointCode {
    pub wake: fn(&mut Space),
    /// Joins the islands of jointed bodies, and returns the list of their joints.
    pub join: fn(&mut Islands, &mut Space) -> u16,
    /// Puts each joint of that list on its group's.
    pub share: fn(&mut Islands, &mut Space, u16),
    pub solve: Solve,
}

impl JointCode {
    pub const fn new<R: ContactRules>() -> Self {
        Self { wake, join, share, solve: group::solve::<R> }
    }
}

fn wake(space: &mut Space) {
    space.each_awake(|space, body| {
        let mut index = space.joints.first(body);
        while let Some(joint) = space.joints.get(index) {
            let (other, flags) = (joint.other(body), space.bodies.flags(joint.other(body)));
            index = joint.next_of(body);
            if !flags.is_awake() && flags.is_dynamic() && joint.is_working(&space.bodies) {
                space.wake(other);
            }
        }
    });
}

fn join(islands: &mut Islands, Space { bodies, joints, .. }: &mut Space) -> u16 {
    let mut list = NONE;
    for place in indices(bodies.awake_count()) {
        let (body, earlier) = (bodies.awake(place), list);
        let mut next = if bodies.flags(body).is_dynamic() { joints.first(body) } else { NONE };
        while let Some(joint) = joints.get_mut(next) {
            let index = core::mem::replace(&mut next, joint.next_of(body));
            if joint.owner(bodies) != body || !joint.is_working(bodies) {
                continue;
            }
            joint.flags.set(JointFlags::SOLVED, false);
            joint.next = core::mem::replace(&mut list, index);
            // However slowly a motor or a winch runs, it is not at rest.
            for end in [joint.a, joint.b].into_iter().filter(|_| joint.motor_speed != 0.0) {
                if bodies.flags(end).is_awake() && bodies.movement(end).distance() > 0.0 {
                    bodies.limit_rest(end, 0.0);
                }
            }
            islands.join(bodies, joint.other(body), body);
        }
        // The compliance and the tolerances are scaled to the group, so it must hold no other island.
        if list != earlier {
            islands.keep_apart(body);
        }
    }
    list
}

fn share(islands: &mut Islands, space: &mut Space, mut index: u16) {
    while let Some(joint) = space.joints.get_mut(index) {
        let Some(group) = islands.group_of(joint.owner(&space.bodies)) else { return };
        index = core::mem::replace(&mut joint.next, core::mem::replace(&mut group.joints, index));
    }
}

impl Solver<'_> {
    /// When the path of a body that was solved with joints ends. It must be solved again there.
    pub fn path_end(&self, space: &Space, body: u16) -> f32 {
        if space.bodies.path(body).flags.has(PathFlags::CURVED) {
            self.joints.curves[body].end
        } else {
            space.config.dt
        }
    }

    /// Gives a body whose path is curved the velocity that it has at `time`, with all of its gravity still to come.
    pub fn rewind_body(&self, space: &mut Space, body: u16, time: f32) {
        if space.bodies.path(body).flags.has(PathFlags::CURVED) {
            let undone = self.joints.curves[body].rate * (self.path_end(space, body) - time);
            let fall = space.config.settings.gravity * (space.bodies.gravity_scale(body) * (space.config.dt - time));
            space.bodies.velocity_mut(body).add(fall - undone.linear(), -undone.angular());
            space.bodies.set_path_flags(body, PathFlags::CURVED, false);
            space.bodies.set_path_flags(body, PathFlags::FALLING, true);
        }
    }

    /// Ends a solved joint's work at `time`, because its bodies are held there.
    pub fn rewind_joint(&mut self, space: &mut Space, index: u16, time: f32) {
        if let Some((joint, progress)) = space.joints.get_mut(index).zip(self.joints.progress.get_mut(slot(index))) {
            progress.rewind(joint, time);
        }
    }
}
