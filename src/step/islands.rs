//! Sorts the awake bodies into islands, puts the quiet ones to sleep, and hands the rest to the solver.

use super::Step;
use crate::dynamics::body::{BodyFlags, Drag, Group, Path, PathFlags};
use crate::math::lanes::Twist;
use crate::math::min;
use crate::table::NONE;
use crate::tuning::SLEEP_TIME;
use crate::world::storage::Core;

/// Small islands are solved together up to this many contacts, to fill the lanes. It is the same at every width.
const BATCH: u16 = 24;

impl Core<'_> {
    /// The root of a body's island.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(super) fn island(&mut self, mut body: u16) -> u16 {
        loop {
            let parent = self.paths[body].parent;
            if parent == NONE {
                return body;
            }
            let grandparent = self.paths[parent].parent;
            if grandparent == NONE {
                return parent;
            }
            self.paths[body].parent = grandparent;
            body = grandparent;
        }
    }

    /// Counts a contact or a joint between `a` and the dynamic body `b`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn join_islands(&mut self, a: u16, b: u16) {
        let (mut root, mut added) = (self.island(b), 1);
        let body = &self.bodies[a];
        if body.is_dynamic() {
            let mut other = self.island(a);
            if other != root {
                if self.paths[other].group.size > self.paths[root].group.size {
                    core::mem::swap(&mut root, &mut other);
                }
                self.paths[other].parent = root;
                added = self.paths[other].group.size.saturating_add(1);
            }
        } else if body.is_awake() {
            // Nothing sleeps before the kinematic body that it touches does.
            self.bodies[b].rest = min(body.rest, self.bodies[b].rest);
        }
        let size = &mut self.paths[root].group.size;
        *size = size.saturating_add(added);
    }
}

impl Step<'_> {
    pub(super) fn solve_islands(&mut self) {
        let joints = self.core.code.joints;
        if let Some(code) = joints {
            (code.join)(&mut self.core);
        }
        let sleep = self.core.state.settings.sleep;
        if sleep {
            self.each_awake(|step, body| {
                let record = &step.core.bodies[body];
                if record.rest < SLEEP_TIME || record.flags.has(BodyFlags::NEVER_SLEEPS) {
                    let root = step.core.island(body);
                    step.core.paths[root].flags.set(PathFlags::RESTLESS, true);
                }
            });
        }
        let restless = |path: &Path| !sleep || path.flags.has(PathFlags::RESTLESS);
        let mut open = NONE;
        self.each_awake(|step, body| {
            let root = step.core.island(body);
            let paths = &mut *step.core.paths;
            if paths[root].leader == NONE {
                let (size, joins) = (paths[root].group.size, restless(&paths[root]) && paths[root].group.size > 0);
                if joins && open != NONE && paths[open].group.size.saturating_add(size) <= BATCH {
                    paths[open].group.size += size;
                    paths[root].leader = open;
                } else {
                    paths[root].leader = root;
                    open = if joins && size < BATCH { root } else { open };
                }
            }
            let leader = paths[root].leader;
            paths[body].leader = leader;
            step.core.bodies[body].next = core::mem::replace(&mut paths[leader].group.bodies, body);
        });
        let core = &mut self.core;
        while self.contacts != NONE {
            let contact = &mut core.contacts[self.contacts];
            let leader = core.paths[contact.b].leader;
            let first = core::mem::replace(&mut core.paths[leader].group.contacts, self.contacts);
            self.contacts = core::mem::replace(&mut contact.next, first);
        }
        if let Some(code) = joints {
            (code.share)(core);
        }
        let mut slept = false;
        self.each_awake(|step, body| {
            let path = &step.core.paths[body];
            if path.leader != body {
            } else if restless(path) {
                step.advance(path.group);
            } else {
                step.fall_asleep(path.group.bodies);
                slept = true;
            }
        });
        if slept {
            self.core.prune_awake();
        }
        if let Some(code) = self.core.code.events {
            (code.solved_all)(self);
        }
    }

    /// Applies the step's forces to a group, and solves it.
    #[inline]
    fn advance(&mut self, group: Group) {
        let (dt, mut speed) = (self.dt, 0.0);
        let fall = self.core.state.settings.gravity * dt;
        self.each_member(group.bodies, |step, body| {
            let (record, velocity) = (&mut step.core.bodies[body], &mut step.core.velocities[body]);
            if record.is_dynamic() {
                speed = crate::math::max(speed, velocity.linear().manhattan() + velocity.angular().abs() * record.arm);
                let (force, torque) = (core::mem::take(&mut record.force), core::mem::take(&mut record.torque));
                velocity.add(
                    fall * record.gravity_scale + force * (record.inverse_mass * dt),
                    torque * record.inverse_inertia * dt,
                );
                if let Some(drag) = step.core.state.drag.filter(|_| record.drag != Drag::NONE) {
                    drag(&record.drag, record, velocity, dt);
                }
                step.core.paths[body].flags.set(PathFlags::FALLING, true);
                step.limit_speed(body, crate::tuning::MAX_SPIN);
            }
        });
        if group.size == 0 {
            self.set_off(group.bodies, dt);
        } else {
            self.solve(group, 0.0, speed, true);
        }
    }

    /// Stops an island's bodies, and closes their list into a ring, so that any of them can wake the rest.
    fn fall_asleep(&mut self, first: u16) {
        self.each_member(first, |step, body| {
            let record = &mut step.core.bodies[body];
            record.flags.set(BodyFlags::AWAKE, false);
            record.stand_still();
            if record.next == NONE {
                record.next = first;
            }
            step.core.velocities[body] = Twist::ZERO;
            step.core.paths[body] = Path::ZERO;
        });
    }
}
