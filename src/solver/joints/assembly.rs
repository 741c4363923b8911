//! The jointed bodies of a group, as nodes of the direct solver: how long their paths are, and how they are stiffened.
//!
//! Bodies that are jointed to each other, however distantly, are an *assembly*. If a joint would turn too far for a
//! straight path, its assembly's paths end early, and it is solved again from there.
//!
//! Tension makes a chain stiff sideways, and a light link under a heavy load would vibrate faster than the step can
//! follow. So such a link is given just enough more inertia. This is geometric stiffness (Tournier and others, 2015), in
//! the form of Andrews, Teichmann and Kry (2017).

use super::direct::Vec3;
use super::geometry::ACROSS;
use super::group::GroupSolver;
use super::laws::roles;
use crate::bodies::PathFlags;
use crate::joints::{JointFlags, JointKind, Stiffening, slot};
use crate::math::lanes::Twist;
use crate::math::{Vec2, clamp, invert, max, min, sqrt};
use crate::storage::{Column, NONE, indices, zeroed};
use crate::tuning::{
    CLOSING_SPEED, MAX_ADDED_INERTIA, MAX_PATH_TURN, MIN_PATH, MIN_SIZE, RANGE, SHORT_ARM, SMALL_GROUP, STIFFENING,
};

/// A jointed body, beside its node.
#[derive(Clone, Copy)]
pub(super) struct Member {
    /// The length of its path in seconds.
    pub duration: f32,
    /// The velocity that it is expected to have along the path. In the correction, the best that has been found.
    pub estimate: Vec3,
    /// Its velocity along the path before the correction.
    pub uncorrected: Vec3,
    /// How fast its joints turn, in radians a second.
    pub turn_rate: f32,
    /// What is allowed for now, and the added inertia of the last solve.
    pub stiffening: Stiffening,
    pub last_inertia: f32,
    /// The torque per radian with which the forces of its joints resist a turn.
    pub measured_stiffness: f32,
    /// The inertia about a hinge to the ground that it has by its mass, which need not be added.
    pub pinned_inertia: f32,
    /// Its own inertia, as a share of that with what has been added.
    pub inertia_share: f32,
    /// Its spin at the start of the path, and before the contacts last acted.
    start_spin: f32,
    pub earlier_spin: f32,
    /// Towards the root of its assembly.
    root: u16,
}

impl Member {
    /// The spin that it starts with. Inertia that is added brings no energy with it, so it slows the spin.
    fn stiffened_spin(&self, inverse_inertia: f32) -> f32 {
        let added = self.stiffening.added_inertia;
        if added <= self.last_inertia {
            return self.start_spin;
        }
        self.start_spin * self.inertia_share * (1.0 + sqrt(added) * sqrt(self.last_inertia) * inverse_inertia)
    }

    /// The inertia that keeps it from vibrating at the stiffness that has been measured.
    pub fn needed_inertia(&self) -> f32 {
        STIFFENING * self.duration * self.duration * self.measured_stiffness.abs()
    }
}

fn root(members: &mut Column<Member>, mut node: u16) -> u16 {
    while members[node].root != node {
        members[node].root = members[members[node].root].root;
        node = members[node].root;
    }
    node
}

impl GroupSolver<'_, '_> {
    /// A body's node, or `NONE` if it has none yet, and the end of its first joint, which records that.
    fn find_node(&self, body: u16) -> (u16, usize, usize) {
        let first = self.space.joints.first(body);
        let end = usize::from(self.space.joints.get(first).is_some_and(|joint| joint.b == body));
        let node = self.work.get(slot(first)).map_or(NONE, |work| work.node_of_end[end & 1]);
        (
            if node <= self.system.node_count && self.system.nodes[node].body == body { node } else { NONE },
            slot(first),
            end,
        )
    }

    pub(super) fn has_node(&self, body: u16) -> bool {
        self.find_node(body).0 != NONE
    }

    /// Gives a dynamic body a node, if it has none.
    fn add_node(&mut self, body: u16, stiffening: Stiffening) {
        let (node, first, end) = self.find_node(body);
        if node != NONE {
            let member = &mut self.members[node];
            member.stiffening.needed_inertia = max(member.stiffening.needed_inertia, stiffening.needed_inertia);
            member.last_inertia = max(member.last_inertia, stiffening.added_inertia);
        } else if let Some(work) = self.work.get_mut(first).filter(|_| self.space.bodies.flags(body).is_dynamic()) {
            self.system.node_count += 1;
            let (node, bodies) = (self.system.node_count, &mut self.space.bodies);
            work.node_of_end[end & 1] = node;
            let (mass, own) = (bodies.mass(body), &mut self.system.nodes[node]);
            (own.body, own.inverse_mass) =
                (body, Vec3::new(Vec2::new(mass.inverse_mass, mass.inverse_mass), mass.inverse_inertia));
            self.members[node] = Member {
                stiffening: Stiffening { added_inertia: 0.0, ..stiffening },
                last_inertia: stiffening.added_inertia,
                inertia_share: 1.0,
                ..zeroed()
            };
            // A body that an impact has woken or held has no gravity to come, but its joints need its weight.
            if !bodies.path(body).flags.has(PathFlags::FALLING) {
                let fall = self.space.config.settings.gravity * (bodies.gravity_scale(body) * self.span);
                bodies.velocity_mut(body).add(fall, 0.0);
                bodies.set_path_flags(body, PathFlags::FALLING, true);
            }
        }
    }

    /// Gives the jointed bodies their nodes, and measures the joints at the start of the paths.
    pub(super) fn add_joints(&mut self) {
        let mut index = self.problem.group.joints;
        while let Some(joint) = self.space.joints.get(index) {
            let (ends, stiffening, next) = ([joint.a, joint.b], joint.stiffening, joint.next);
            self.add_node(ends[0], stiffening[0]);
            self.add_node(ends[1], stiffening[1]);
            index = next;
        }
        let (mut index, mut rows) = (self.problem.group.joints, 0);
        while index != NONE {
            rows += self.measure_joint(index, rows);
            index = self.space.joints.get(index).map_or(NONE, |joint| joint.next);
        }
        self.system.rows = core::mem::take(&mut self.system.rows).get_mut(..rows).unwrap_or_default();
    }

    /// Returns how many rows the joint has.
    fn measure_joint(&mut self, index: u16, first_row: usize) -> usize {
        let (time, space) = (self.problem.time, &mut *self.space);
        let Some((joint, work)) = space.joints.get_mut(index).zip(self.work.get_mut(slot(index))) else { return 0 };
        if joint.flags.has(JointFlags::SOLVED) {
            work.rewind(joint, time);
        } else {
            (work.impulse, work.rates) = (Vec3::new(joint.force, joint.torque) * time, [0.0; 2]);
        }
        if joint.kind.has_length() || joint.kind == JointKind::Pulley {
            let (unit, change) = (space.config.settings.unit, joint.limits[1] - joint.length);
            // A small change of length does work, as a winch does. A jump is an error for the correction to close.
            if joint.flags.has(JointFlags::WINCH) {
                work.rates[0] = clamp(
                    joint.motor_speed,
                    -joint.length / self.span,
                    (2.0 * RANGE * unit - joint.length) / self.span,
                );
            } else if change.abs() <= CLOSING_SPEED * unit * space.config.dt {
                work.rates[0] = if joint.flags.has(JointFlags::SOLVED) { work.rates[0] } else { change / self.span };
            } else {
                (joint.length, work.rates[0]) = (joint.limits[1], 0.0);
            }
        }
        let Some(joint) = space.joints.get(index) else { return 0 };
        let coupling = work.measure(joint, &space.joints, &space.bodies, time);
        let size = |body: u16| if space.bodies.flags(body).is_dynamic() { space.size(body) } else { f32::MAX };
        work.size = max(min(size(joint.a), size(joint.b)), MIN_SIZE * space.config.settings.unit);
        work.reduced_mass = invert(space.bodies.mass(joint.a).inverse_mass + space.bodies.mass(joint.b).inverse_mass);
        (work.first_row, work.tension, work.added) = (first_row as u32, joint.loads[0].abs(), zeroed());
        let (rows, parts, ends) =
            (roles(joint).len(), work.parts(joint).len(), [work.parts[0].bodies, work.parts[1].bodies]);
        if let Some(joint) = space.joints.get_mut(index) {
            joint.coupling = coupling;
        }
        for (part, [a, b]) in ends.into_iter().enumerate().take(parts) {
            let nodes = [self.find_node(a).0, self.find_node(b).0];
            if let Some(work) = self.work.get_mut(slot(index)) {
                work.parts[part & 1].nodes = nodes;
            }
        }
        rows
    }

    /// Takes the bodies' present velocities as those at the start of the paths, and as the first estimate along them.
    pub(super) fn start_members(&mut self) {
        for node in indices(self.system.node_count) {
            let (velocity, member) =
                (Vec3::from(*self.space.bodies.velocity(self.system.nodes[node].body)), &mut self.members[node]);
            (member.estimate, member.start_spin, member.duration) = (velocity, velocity.angular, self.span);
        }
        each_joint!(self, |joint, work| {
            for index in 0..work.parts(joint).len() {
                let part = &work.parts[index & 1];
                let velocities = part.velocities(&self.space.bodies, |node, _| self.members[node].estimate);
                let node = part.nodes[0].max(part.nodes[1]);
                let member = &mut self.members[node];
                if joint.kind.has_length() {
                    work.swing_speed = part.geometry.speed(ACROSS, velocities);
                }
                if joint.kind != JointKind::Spring {
                    member.turn_rate =
                        max(member.turn_rate, part.geometry.turn_rate(velocities, SHORT_ARM * work.size));
                }
                if part.nodes.contains(&NONE) && matches!(joint.kind, JointKind::Revolute | JointKind::Weld) {
                    let arm = part.geometry.arms[usize::from(part.nodes[0] == NONE)];
                    let inertia = arm.length_squared() * invert(self.system.nodes[node].inverse_mass.linear.x);
                    member.pinned_inertia = max(member.pinned_inertia, inertia);
                }
            }
        });
    }

    /// Fits each path's length to the turning of its assembly, and each body's inertia to its stiffness. The velocities
    /// follow, as if they had been so from the start.
    pub(super) fn fit_members(&mut self) {
        let turns_far =
            indices(self.system.node_count).any(|node| self.members[node].turn_rate * self.span > MAX_PATH_TURN);
        // A body that lies on another must not give it more time's weight than that one's path has. So the whole group
        // keeps in step, unless it is too large to be solved again.
        let together = !self.problem.first || self.problem.group.size <= SMALL_GROUP;
        if turns_far {
            self.find_assemblies(together);
        }
        let (bodies, config) = (&mut self.space.bodies, &*self.space.config);
        let most = max(self.span / (MIN_PATH * config.dt), 1.0);
        for index in indices(self.system.node_count) {
            let mut duration = self.span;
            if turns_far {
                let root = root(self.members, index);
                duration /= f32::from(min(self.members[root].turn_rate * self.span / MAX_PATH_TURN + 1.0, most) as u16);
            }
            let (node, member) = (&mut self.system.nodes[index], &mut self.members[index]);
            let (inverse_inertia, shortened) = (bodies.mass(node.body).inverse_inertia, member.duration - duration);
            if member.measured_stiffness != 0.0 {
                // A blow has the same impulse on a shorter path.
                member.stiffening.needed_inertia *= duration / member.duration;
            }
            member.duration = duration;
            let needed = member.stiffening.needed_inertia - member.pinned_inertia;
            if shortened == 0.0 && needed * inverse_inertia <= 1.0 && member.inertia_share == 1.0 {
                continue;
            }
            let (velocity, share) = (*bodies.velocity(node.body), member.inertia_share);
            let gained = velocity.angular() - member.stiffened_spin(inverse_inertia);
            member.stiffening.added_inertia =
                clamp(needed * inverse_inertia - 1.0, 0.0, MAX_ADDED_INERTIA) * invert(inverse_inertia);
            member.inertia_share = 1.0 / (1.0 + member.stiffening.added_inertia * inverse_inertia);
            node.inverse_mass.angular = inverse_inertia * member.inertia_share;
            let spin = member.stiffened_spin(inverse_inertia) + gained * (member.inertia_share / share);
            let fall = config.settings.gravity * (bodies.gravity_scale(node.body) * 0.5 * shortened);
            *bodies.velocity_mut(node.body) = Twist::new(velocity.linear() - fall, spin);
            self.stiffened |= member.inertia_share < 1.0;
        }
        if together {
            let shortened =
                core::mem::replace(&mut self.loose_duration, self.members[1].duration) - self.members[1].duration;
            self.fall_loose(-0.5 * shortened);
        }
    }

    /// Adds some seconds of gravity to the bodies that it acts on and that have no joints.
    pub(super) fn fall_loose(&mut self, time: f32) {
        for body in self.islands.members(self.problem.group).filter(|_| time != 0.0) {
            if self.space.bodies.path(body).flags.has(PathFlags::FALLING) && !self.has_node(body) {
                let fall = self.space.config.settings.gravity * (self.space.bodies.gravity_scale(body) * time);
                self.space.bodies.velocity_mut(body).add(fall, 0.0);
            }
        }
    }

    /// Links each member towards the root of its assembly, and gives the root the fastest turning. With `together`,
    /// all count as one.
    fn find_assemblies(&mut self, together: bool) {
        for node in indices(self.system.node_count) {
            let root = if together { 1 } else { node };
            self.members[node].root = root;
            self.members[root].turn_rate = max(self.members[root].turn_rate, self.members[node].turn_rate);
        }
        each_joint!(self, |joint, work| {
            let first = root(self.members, work.node(joint));
            for node in work.parts(joint).iter().flat_map(|part| part.nodes).filter(|&node| node != NONE) {
                let other = root(self.members, node);
                self.members[other].root = first;
                self.members[first].turn_rate = max(self.members[first].turn_rate, self.members[other].turn_rate);
            }
        });
    }
}
