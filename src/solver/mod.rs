//! The solver: it gives every awake body a velocity and a path, at the start of a step and again at each impact.

mod bounce;
mod colors;
mod correct;
mod group;
mod islands;
mod iterate;
mod joints;
mod row;

pub(crate) use group::Problem;
pub(crate) use islands::{Group, Islands};
pub(crate) use joints::JointCode;
use joints::JointScratch;
use row::Row;

use crate::bodies::PathFlags;
use crate::contacts::{ContactRules, Contacts};
use crate::events::Observer;
use crate::math::max;
use crate::space::Space;
use crate::storage::{Capacities, List, Memory, NONE, Single, linked};
use crate::tuning::MAX_SPIN;

/// All of it is scratch, but for the code.
pub(crate) struct Solver<'a> {
    pub islands: Islands<'a>,
    rows: List<'a, Row>,
    /// Installed by the first joint.
    joint_code: Single<'a, Option<&'static JointCode>>,
    joints: JointScratch<'a>,
}

impl<'a> Solver<'a> {
    #[inline(always)]
    pub const fn carve(lasting: &mut Memory<'a>, scratch: &mut Memory<'a>, room: &Capacities) -> Self {
        Self {
            joint_code: lasting.single(),
            joints: JointScratch::carve(scratch, room),
            rows: scratch.list(room.contacts),
            islands: Islands::carve(scratch, room.bodies),
        }
    }

    /// The most contacts that it can solve at once.
    pub fn capacity(&self) -> usize {
        self.rows.len()
    }

    pub fn install_joints(&mut self, code: &'static JointCode) {
        linked::JOINTS.set();
        *self.joint_code = Some(code);
    }

    fn joint_code(&self) -> Option<&'static JointCode> {
        linked::JOINTS.keep(*self.joint_code)
    }

    /// Wakes whatever is jointed to something awake.
    pub fn wake_jointed(&self, space: &mut Space) {
        if let Some(code) = self.joint_code() {
            (code.wake)(space);
        }
    }

    /// Puts the islands that have come to rest to sleep, and solves the others.
    #[cfg_attr(not(target_os = "none"), inline(never))]
    pub fn solve_islands<R: ContactRules>(
        &mut self,
        space: &mut Space<'a>,
        contacts: &mut Contacts<'a>,
        observer: &mut Observer,
    ) {
        let joints = self.joint_code().map_or(NONE, |code| (code.join)(&mut self.islands, space));
        self.islands.form_groups(space, contacts);
        if let Some(code) = self.joint_code() {
            (code.share)(&mut self.islands, space, joints);
        }
        let mut slept = false;
        space.each_awake(|space, body| match self.islands.take_group(body) {
            Some((group, true)) => self.advance::<R>(space, contacts, observer, group),
            Some((group, false)) => {
                self.islands.fall_asleep(&mut space.bodies, group);
                slept = true;
            }
            None => {}
        });
        if slept {
            space.bodies.prune_awake();
        }
        observer.solved_all(space, contacts);
    }

    /// Applies the step's forces to a group, and solves it.
    fn advance<R: ContactRules>(
        &mut self,
        space: &mut Space<'a>,
        contacts: &mut Contacts<'a>,
        observer: &mut Observer,
        group: Group,
    ) {
        let (Space { bodies, config, .. }, mut speed, mut drive) = (&mut *space, 0.0, 0.0);
        for body in self.islands.members(group) {
            if bodies.flags(body).is_dynamic() {
                speed = max(speed, bodies.corner_speed(body));
                bodies.integrate_velocity(body, config);
                bodies.set_path_flags(body, PathFlags::FALLING, true);
                bodies.limit_speed(body, config, MAX_SPIN, &mut *observer.report);
                drive = max(drive, bodies.corner_speed(body));
            }
        }
        if group.size == 0 {
            self.propose_paths(space, group, space.config.dt, &mut *observer.report);
        } else {
            self.solve::<R>(
                space,
                contacts,
                observer,
                &Problem { group, time: 0.0, speed, drive: max(speed, drive), first: true },
            );
        }
    }
}
