//! Loads a group's joints into the direct solver: a node for each jointed body, and a link for each joint.

use super::assembly::Member;
use super::direct::{Governed, Law, Link, Piece, Vec3};
use super::group::GroupSolver;
use super::laws::Roles;
use super::work::{Progress, Work};
use crate::bodies::PathFlags;
use crate::joints::{Coupling, JointFlags, JointKind, JointRecord, Stiffening, slot};
use crate::math::lanes::Twist;
use crate::math::{clamp, invert, max, min};
use crate::settings::Config;
use crate::storage::{NONE, zeroed};
use crate::tuning::{CLOSING_SPEED, MIN_INVERTIBLE, MIN_SIZE, RANGE, SHORT_ARM};

/// Finds how fast a joint's length changes in the `span` seconds that are left of the step.
fn plan_length(joint: &mut JointRecord, progress: &mut Progress, config: &Config, span: f32) {
    let (unit, change) = (config.settings.unit, joint.limits[1] - joint.length);
    // A small change of length does work, as a winch does. A jump is an error for the correction to close.
    if joint.flags.has(JointFlags::WINCH) {
        progress.rates[0] = clamp(joint.motor_speed, -joint.length / span, (2.0 * RANGE * unit - joint.length) / span);
    } else if change.abs() > CLOSING_SPEED * unit * config.dt {
        (joint.length, progress.rates[0]) = (joint.limits[1], 0.0);
    } else if !joint.flags.has(JointFlags::SOLVED) {
        progress.rates[0] = change / span;
    }
}

/// The first `len` of a slice.
fn truncate<T>(slice: &mut &mut [T], len: usize) {
    *slice = core::mem::take(slice).get_mut(..len).unwrap_or_default();
}

impl GroupSolver<'_, '_> {
    /// Until the solve ends, the bodies that have nodes are those whose paths are marked as curved.
    pub(super) fn has_node(&self, body: u16) -> bool {
        self.space.bodies.path(body).flags.has(PathFlags::CURVED)
    }

    /// A body's node, which it is given if it is dynamic and has none. Its number takes the place of its colours, which
    /// have been used by now.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn node(&mut self, body: u16, stiffening: Stiffening) -> u16 {
        let bodies = &mut self.space.bodies;
        if bodies.path(body).flags.has(PathFlags::CURVED) {
            let node = *self.islands.colors(body);
            let member = &mut self.members[node];
            member.stiffening.needed_inertia = max(member.stiffening.needed_inertia, stiffening.needed_inertia);
            member.last_inertia = max(member.last_inertia, stiffening.added_inertia);
            return node;
        } else if !bodies.flags(body).is_dynamic() {
            return NONE;
        }
        self.system.node_count += 1;
        let (node, mass) = (self.system.node_count, bodies.mass(body));
        let own = &mut self.system.nodes[node];
        (own.body, own.inverse_mass) = (body, Vec3::of(mass.inverse_mass, mass.inverse_mass, mass.inverse_inertia));
        *self.islands.colors(body) = node;
        self.members[node] = Member::new(stiffening, self.space.size(body));
        let bodies = &mut self.space.bodies;
        // A body that an impact has woken or held has no gravity to come, but its joints need its weight.
        if !bodies.path(body).flags.has(PathFlags::FALLING) {
            let fall = self.space.config.settings.gravity * (bodies.gravity_scale(body) * self.span);
            bodies.velocity_mut(body).add(fall, 0.0);
        }
        bodies.set_path_flags(body, PathFlags::FALLING | PathFlags::CURVED, true);
        node
    }

    /// Gives the jointed bodies their nodes, and measures the joints at the start of the paths.
    pub(super) fn add_joints(&mut self) {
        let (mut work, mut links) = (core::mem::take(&mut self.work), core::mem::take(&mut self.system.links));
        let (mut index, mut count, mut governed) = (self.problem.group.joints, 0, 0);
        for (work, link) in work.iter_mut().zip(links.iter_mut()) {
            let Some(next) = self.add_joint(index, work, link) else { break };
            self.add_rows(work, link, count, governed);
            (index, count, governed) = (next, count + 1, governed + u16::from(work.governed_len));
        }
        truncate(&mut work, count.into());
        truncate(&mut links, count.into());
        truncate(&mut self.system.governed, governed.into());
        (self.work, self.system.links) = (work, links);
    }

    /// Measures a joint, and places its link at the start of the path. Returns the next joint.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn add_joint(&mut self, index: u16, work: &mut Work, link: &mut Link) -> Option<u16> {
        let time = self.problem.time;
        let (joint, progress) = self.space.joints.get_mut(index).zip(self.progress.get_mut(slot(index)))?;
        if joint.flags.has(JointFlags::SOLVED) {
            progress.rewind(joint, time);
        } else {
            (progress.impulse, progress.rates) = (Vec3::new(joint.force, joint.torque) * time, [0.0; 2]);
        }
        if joint.kind.has_length() || joint.kind.is_pulley() {
            plan_length(joint, progress, &self.space.config, self.span);
        }
        self.breakable += u16::from(joint.flags.has(JointFlags::BREAKABLE));
        (work.joint, work.reel, work.tension, work.added) = (index, progress.rates[0], joint.loads[0].abs(), zeroed());
        let JointRecord { a, b, stiffening, kind, next, .. } = *joint;
        link.nodes = [self.node(a, stiffening[0]), self.node(b, stiffening[1])];
        let (bodies, size) =
            (&self.space.bodies, |node: u16| if node == NONE { f32::MAX } else { self.members[node].size });
        work.size = max(min(size(link.nodes[0]), size(link.nodes[1])), MIN_SIZE * self.space.config.settings.unit);
        work.node = link.nodes[0].max(link.nodes[1]);
        (link.partner.row, link.partner.nodes) = (0, [NONE; 2]);
        let still = |body: u16, node: u16| node != NONE || *bodies.path_velocity(body) == Twist::ZERO;
        work.pin = kind.pins() && still(a, link.nodes[0]) && still(b, link.nodes[1]);
        if kind.is_compound() {
            self.add_compound(work, link);
        } else {
            work.measure(self.space.joints.get(index)?, bodies, time);
        }
        let own = work.part.geometry.kind;
        if !work.pin {
            self.leverage = max(self.leverage, work.part.geometry.levers()[0].manhattan() / work.size);
        }
        (work.part.nodes, link.lever, link.turned) = (link.nodes, work.size, own.slides() || own.has_length());
        Some(next)
    }

    /// Measures a gear or a pulley, whose link is between the bodies of its first part.
    #[cold]
    fn add_compound(&mut self, work: &mut Work, link: &mut Link) {
        let Some(joint) = self.space.joints.get(work.joint) else { return };
        let (second, coupling) = work.measure_compound(joint, self.space, self.problem.time);
        let own = [joint.a, joint.b];
        // What carries a side of a gear is in the group only if that side's joint works, and joins two dynamic bodies.
        let bodies = &self.space.bodies;
        let carried = |side: usize| match coupling {
            Coupling::Gear { joints, .. } => self.space.joints.get(joints[side]).is_some_and(|joint| {
                joint.is_working(bodies) && bodies.flags(joint.a).is_dynamic() && bodies.flags(joint.b).is_dynamic()
            }),
            _ => false,
        };
        let (mut nodes, carried) = ([work.part.bodies, second], [carried(0), carried(1)]);
        for (ends, carried) in nodes.iter_mut().zip(carried) {
            for body in ends {
                *body = if carried || own.contains(body) { self.node(*body, zeroed()) } else { NONE };
            }
        }
        if let Some(joint) = self.space.joints.get_mut(work.joint) {
            joint.coupling = coupling;
        }
        (link.nodes, link.partner.nodes, link.partner.row) = (nodes[0], nodes[1], 1 << work.part.geometry.travel());
    }

    /// Locks a link's rows or lists them as governed, from the place `first`, as their roles say.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn add_rows(&mut self, work: &mut Work, link: &mut Link, index: u16, first: u16) {
        let Some(joint) = self.space.joints.get(work.joint) else { return };
        let (nodes, bodies) = (&*self.system.nodes, &self.space.bodies);
        let inverse_mass = if link.coupled() == 0 {
            nodes[link.nodes[0]].inverse_mass + nodes[link.nodes[1]].inverse_mass
        } else {
            work.place(link, self.space, nodes, self.problem.time, 0.0, &|_| Vec3::ZERO);
            link.inverse_mass
        };
        let roles = Roles::of(joint, work.part.geometry.travel());
        (work.roles, work.first_governed) = (roles.of_row, first);
        let acting = roles.busy & inverse_mass.exceeds(MIN_INVERTIBLE);
        let (locked, mut len) = (roles.locked & acting, 0);
        link.bodies = link.nodes.map(|node| nodes[node].body);
        for row in (0..3).take_while(|_| acting != locked).filter(|row| (acting & !locked) >> row & 1 != 0) {
            if let Some(place) = self.system.governed.get_mut(usize::from(first) + usize::from(len)) {
                *place = Governed { law: Law::FREE, piece: Piece::LOOSE, link: index, row, fixed: true, weak: false };
                work.reduced_mass = invert(bodies.mass(joint.a).inverse_mass + bodies.mass(joint.b).inverse_mass);
                len += 1;
            }
        }
        (work.acting, work.governed_len) = (acting, len);
        link.start(locked);
        if work.pin {
            let swings = work.part.geometry.swings(SHORT_ARM * work.size);
            self.members[link.nodes[0]].swings |= swings[0];
            self.members[link.nodes[1]].swings |= swings[1];
        }
        if link.nodes.contains(&NONE) && matches!(joint.kind, JointKind::Revolute | JointKind::Weld) {
            let (arm, member) =
                (work.part.geometry.arms[usize::from(link.nodes[0] == NONE)], &mut self.members[work.node]);
            member.pinned_inertia = max(member.pinned_inertia, arm.length_squared() * invert(inverse_mass.get(0)));
        }
    }
}
