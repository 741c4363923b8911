//! The jointed bodies of a group, as nodes of the direct solver: how long their paths are, and how they are stiffened.
//!
//! Bodies that are jointed to each other, however distantly, are an *assembly*. If a joint would turn too far for a
//! straight path, its assembly's paths end early, and it is solved again from there.
//!
//! Tension makes a chain stiff sideways, and a light link under a heavy load would vibrate faster than the step can
//! follow. So such a link is given just enough more inertia. This is geometric stiffness (Tournier and others, 2015), in
//! the form of Andrews, Teichmann and Kry (2017).

use super::contacts::each_lane;
use super::direct::{ACROSS, Vec3};
use super::group::GroupSolver;
use crate::bodies::PathFlags;
use crate::contacts::Link;
use crate::joints::{JointKind, Stiffening};
use crate::math::lanes::Twist;
use crate::math::{Rot, clamp, invert, max, min, sqrt};
use crate::storage::{Column, NONE, indices, zeroed};
use crate::tuning::{FINE_PATHS, MAX_ADDED_INERTIA, MAX_PATH_TURN, MIN_PATH, SMALL_GROUP, STIFFENING};

/// A jointed body, beside its node.
#[derive(Clone, Copy)]
pub(super) struct Member {
    /// The length of its path in seconds.
    pub duration: f32,
    /// The velocity that it is expected to have along the path. In the correction, the best that has been found.
    pub estimate: Vec3,
    /// Its velocity along the path before the correction.
    pub path: Vec3,
    /// About how far it reaches from its centre.
    pub size: f32,
    /// How it has turned at the point on its path for which the links are being placed.
    pub turn: Rot,
    /// How far it turns along its path; and its turn from where its pins are placed to the end, times its spin.
    pub swing: f32,
    pub bend: f32,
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
    /// The next member that has added inertia and a contact, if it is listed as such itself.
    next_stiffened: u16,
    listed: bool,
    /// Towards the root of its assembly.
    root: u16,
    /// Its spin turns an arm of some [pin](super::work::Work::pin).
    pub swings: bool,
}

impl Member {
    pub fn new(stiffening: Stiffening, size: f32) -> Self {
        Self {
            size,
            stiffening: Stiffening { added_inertia: 0.0, ..stiffening },
            last_inertia: stiffening.added_inertia,
            inertia_share: 1.0,
            ..zeroed()
        }
    }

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
    /// Works out how each body has turned after a share of its path, at its present velocity or one that it keeps.
    pub(super) fn turn_members(&mut self, share: f32, velocity: impl Fn(&Member, &Twist) -> Vec3) {
        self.members[NONE].turn = Rot::IDENTITY;
        for node in indices(self.system.node_count) {
            let member = &mut self.members[node];
            let velocity = velocity(member, self.space.bodies.velocity(self.system.nodes[node].body));
            member.turn = Rot::from_angle(velocity.angular() * (share * member.duration));
        }
    }

    /// Takes the bodies' present velocities as those at the start of the paths, and as the first estimate along them.
    pub(super) fn start_members(&mut self) {
        for node in indices(self.system.node_count) {
            let (velocity, member) =
                (Vec3::from(*self.space.bodies.velocity(self.system.nodes[node].body)), &mut self.members[node]);
            (member.estimate, member.start_spin, member.duration) = (velocity, velocity.angular(), self.span);
            member.turn_rate = if member.swings { member.start_spin.abs() } else { 0.0 };
        }
        for (work, link) in self.work.iter_mut().zip(self.system.links.iter()).filter(|(work, _)| !work.pin) {
            let (part, estimate) = (&work.part, |node: u16| self.members[node].estimate);
            if part.geometry.kind.has_length() {
                work.swing_speed = part.geometry.speed(ACROSS, part.velocities(&self.space.bodies, estimate));
            }
            if part.geometry.kind != JointKind::Spring {
                let rate = work.turn_rate(link, self.space, self.problem.time, &estimate, 1.0);
                self.members[work.node].turn_rate = max(self.members[work.node].turn_rate, rate);
            }
        }
    }

    /// Fits each path's length to the turning of its assembly, and each body's inertia to its stiffness. The velocities
    /// follow, as if they had been so from the start.
    pub(super) fn fit_members(&mut self) {
        let turns_far = indices(self.system.node_count)
            .any(|node| self.members[node].turn_rate * self.span > self.fineness * MAX_PATH_TURN);
        // A body that lies on another must not give it more time's weight than that one's path has. So the whole group
        // keeps in step, unless it is too large to be solved again.
        let together = !self.problem.first || self.problem.group.size <= SMALL_GROUP;
        if turns_far {
            self.find_assemblies(together);
        }
        let (bodies, config) = (&mut self.space.bodies, &*self.space.config);
        let (most, mut stiffened) = (max(self.span / (MIN_PATH * config.dt), 1.0), false);
        for index in indices(self.system.node_count) {
            let mut duration = self.span;
            if turns_far {
                let root = root(self.members, index);
                let parts = self.members[root].turn_rate * self.span / MAX_PATH_TURN + 1.0;
                let fine = min((parts - 1.0) / self.fineness + 1.0, FINE_PATHS * self.span / config.dt);
                duration /= f32::from(min(max(parts, fine), most) as u16);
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
            node.inverse_mass = Vec3::new(node.inverse_mass.linear(), inverse_inertia * member.inertia_share);
            let spin = member.stiffened_spin(inverse_inertia) + gained * (member.inertia_share / share);
            let fall = config.settings.gravity * (bodies.gravity_scale(node.body) * 0.5 * shortened);
            *bodies.velocity_mut(node.body) = Twist::new(velocity.linear() - fall, spin);
            stiffened = true;
        }
        if stiffened {
            self.list_stiffened();
        }
        if together {
            let shortened =
                core::mem::replace(&mut self.loose_duration, self.members[1].duration) - self.members[1].duration;
            self.fall_loose(-0.5 * shortened);
        }
    }

    /// Lists the members that have added inertia and a contact.
    pub(super) fn list_stiffened(&mut self) {
        self.stiffened = NONE;
        for node in indices(self.system.node_count) {
            self.members[node].listed = false;
        }
        let contacts = &*self.contacts;
        each_lane(self.lanes, |lane| {
            let &Link { a, b, .. } = contacts.link(lane.contact);
            for body in [a, b] {
                let node = *self.islands.colors(body);
                if node == NONE || node > self.system.node_count || self.system.nodes[node].body != body {
                    continue;
                }
                let member = &mut self.members[node];
                if member.inertia_share < 1.0 && !core::mem::replace(&mut member.listed, true) {
                    member.next_stiffened = core::mem::replace(&mut self.stiffened, node);
                }
            }
        });
    }

    /// Visits each member that has added inertia and a contact, with its body's velocity and its response.
    pub(super) fn each_stiffened(&mut self, visit: impl Fn(&mut Member, &mut Twist, &mut Twist)) {
        let (dynamics, mut node) = (self.space.bodies.dynamics(), self.stiffened);
        while node != NONE {
            let (member, body) = (&mut self.members[node], self.system.nodes[node].body);
            visit(member, &mut dynamics.velocities[body], &mut dynamics.path_velocities[body]);
            node = member.next_stiffened;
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
        for (work, link) in self.work.iter().zip(self.system.links.iter()).filter(|_| !together) {
            let first = root(self.members, work.node);
            for &node in [link.nodes, link.partner.nodes].as_flattened().iter().filter(|&&node| node != NONE) {
                let other = root(self.members, node);
                self.members[other].root = first;
                self.members[first].turn_rate = max(self.members[first].turn_rate, self.members[other].turn_rate);
            }
        }
    }
}
