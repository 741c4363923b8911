//! A joint while its group is solved: its geometry, its place in the direct solver, and what it has done in this step.

use core::f32::consts::TAU;

use super::direct::{ALONG, ANGLE, COUPLED, Governed, Link, Node, Vec3};
use super::geometry::Geometry;
use super::laws::{AddedMass, Coordinate, Role};
use crate::bodies::{Bodies, Frame};
use crate::joints::{Coupling, JointFlags, JointKind, JointRecord};
use crate::math::{Rot, Vec2, max, min, nearest, sqrt};
use crate::space::Space;
use crate::storage::{Column, NONE, zeroed};
use crate::tuning::{JOINT_TOLERANCE, JOINT_TOLERANCE_SHARE, SHORT_ARM};

/// Two bodies and the geometry between them. A gear or a pulley has two parts, and any other joint has one.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// At the start of the path.
    pub geometry: Geometry,
    pub bodies: [u16; 2],
    /// `NONE` for a body that the solver cannot move.
    pub nodes: [u16; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Work {
    /// Each row's coordinate at the start of the path, and its speed along it.
    pub positions: Vec3,
    pub speeds: Vec3,
    /// The first part. A second is seldom needed, so it is measured again each time.
    pub part: Part,
    /// The size of the smaller body, which scales the tolerances.
    pub size: f32,
    pub reduced_mass: f32,
    /// The length of its bodies' paths in seconds.
    pub duration: f32,
    /// How fast the length changes.
    pub reel: f32,
    /// What is added across a rod, a rope or a spring, and the tension and the speed that it is worked out from.
    pub added: AddedMass,
    pub tension: f32,
    pub swing_speed: f32,
    pub joint: u16,
    /// One of its nodes. They all have paths of the same length.
    pub node: u16,
    /// Its rows that have a law.
    pub first_governed: u16,
    pub governed_len: u8,
    /// A bit for each row that has something to do: the joint holds, and something can move along it.
    pub acting: u8,
    pub roles: [Role; 3],
    /// It pins two points together, and any body of it that has no node is still. Most joints do, and take a short cut.
    pub pin: bool,
}

/// What a joint has done in this step. It lasts from one solve to the next.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    /// The impulse on the second body since the step began, up to `end`, and the force that it had lately.
    pub impulse: Vec3,
    pub late_force: Vec3,
    /// When the path ends.
    pub end: f32,
    /// How fast the length changes; or for a gear, each of its joints' travels.
    pub rates: [f32; 2],
}

/// Where two bodies are at a time on their paths, measured from the second's present centre.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn frames(bodies: &Bodies, ends: [u16; 2], time: f32) -> [Frame; 2] {
    let origin = bodies.center(ends[1]);
    let at = |body: u16| {
        let (mut frame, lead) = (*bodies.frame(body), time - bodies.path(body).time);
        frame.center -= origin;
        if body == NONE {
            frame.rotation = Rot::IDENTITY;
        } else if lead != 0.0 {
            let velocity = bodies.path_velocity(body);
            frame.center += velocity.linear() * lead;
            frame.rotation = frame.rotation.turned(velocity.angular() * lead);
        }
        frame
    };
    [at(ends[0]), at(ends[1])]
}

/// Impulses along a link's rows as an impulse on its joint's second body, and the moment of that about the anchor.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn resultant(link: &Link, impulse: Vec3) -> Vec3 {
    if link.coupled() == 0 {
        return link.in_world(impulse);
    }
    let travel = link.partner.jacobian[1];
    (if travel.linear() == Vec2::ZERO { travel } else { Vec3::new(travel.linear(), 0.0) }) * impulse.get(COUPLED)
}

impl Part {
    /// The part of a joint that has only one, and its angle if `angular`. It has no nodes yet.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn of(joint: &JointRecord, bodies: &Bodies, time: f32, angular: bool) -> (Self, f32) {
        let (ends, frames) = ([joint.a, joint.b], frames(bodies, [joint.a, joint.b], time));
        let geometry = Geometry::new(joint.kind, joint.anchors, joint.axis, &frames);
        let angle = if angular { joint.angle(frames[0].rotation, frames[1].rotation) } else { 0.0 };
        (Self { geometry, bodies: ends, nodes: [NONE; 2] }, angle)
    }

    /// One side of a gear or a pulley, and its travel.
    #[cold]
    fn side(joint: &JointRecord, side: usize, space: &Space, time: f32) -> (Self, f32) {
        let (part, angle) = match joint.coupling {
            Coupling::Gear { joints, .. } => {
                Self::of(space.joints.get(joints[side & 1]).unwrap_or(joint), &space.bodies, time, true)
            }
            Coupling::Pulley { over } => {
                let (ends, anchors) = ([NONE, [joint.a, joint.b][side & 1]], [over[side & 1], joint.anchors[side & 1]]);
                let geometry = Geometry::new(JointKind::Rope, anchors, Vec2::X, &frames(&space.bodies, ends, time));
                (Self { geometry, bodies: ends, nodes: [NONE; 2] }, 0.0)
            }
            Coupling::None => zeroed(),
        };
        (part, if part.geometry.travel() == ANGLE { angle } else { part.geometry.position().x })
    }

    /// The bodies' velocities: a node's from `of_node`, and that of any other body from its path.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn velocities(&self, bodies: &Bodies, of_node: impl Fn(u16) -> Vec3) -> [Vec3; 2] {
        let of = |node: u16, body: u16| if node == NONE { (*bodies.path_velocity(body)).into() } else { of_node(node) };
        [of(self.nodes[0], self.bodies[0]), of(self.nodes[1], self.bodies[1])]
    }

    /// The mean rate of each coordinate over `duration` seconds at these velocities.
    fn mean_rates(&self, velocities @ [a, b]: [Vec3; 2], duration: f32) -> Vec3 {
        let moved = self.geometry.advanced(velocities, duration).position() - self.geometry.position();
        Vec3::new(moved * (1.0 / duration), (b - a).angular())
    }
}

impl Work {
    /// Finds a joint's first part and its coordinates at a time.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn measure(&mut self, joint: &JointRecord, bodies: &Bodies, time: f32) {
        let angular = matches!(joint.kind, JointKind::Weld | JointKind::Prismatic)
            || (joint.kind == JointKind::Revolute && joint.flags.has(JointFlags::LIMITED));
        let (part, angle) = Part::of(joint, bodies, time, angular);
        (self.part, self.positions) = (part, Vec3::new(part.geometry.position(), angle));
    }

    /// The same for a gear or a pulley. Returns its second part's bodies, and its coupling brought up to date.
    #[cold]
    pub fn measure_compound(&mut self, joint: &JointRecord, space: &Space, time: f32) -> ([u16; 2], Coupling) {
        let (sides, mut coupling) =
            ([Part::side(joint, 0, space, time), Part::side(joint, 1, space, time)], joint.coupling);
        let mut position = sides[0].1 + joint.ratio * sides[1].1;
        if let Coupling::Gear { travels, phase, .. } = &mut coupling {
            for (((part, now), travel), factor) in sides.iter().zip(travels).zip([1.0, joint.ratio]) {
                if part.geometry.travel() == ANGLE {
                    // Whole turns go into the phase, so that no number grows and loses its precision.
                    let turns = (*travel - now) * (1.0 / TAU);
                    *phase += factor * TAU * nearest(turns) as f32;
                }
                *travel = *now;
            }
            position += *phase;
        }
        (self.part, self.positions) = (sides[0].0, Vec3::of(sides[0].0.geometry.position().x, position, 0.0));
        (sides[1].0.bodies, coupling)
    }

    /// The second part of a gear or a pulley at the time of the solve, and the factor on its travel.
    #[cold]
    pub fn second_part(&self, link: &Link, space: &Space, time: f32) -> (Part, f32) {
        let Some(joint) = space.joints.get(self.joint) else { return zeroed() };
        (Part { nodes: link.partner.nodes, ..Part::side(joint, 1, space, time).0 }, joint.ratio)
    }

    /// Gives a link the rows that its joint has after `lead` seconds at the nodes' velocities, and returns the first
    /// part's position there. Its offsets are the speeds that unyielding bodies give it.
    #[inline(never)]
    pub fn place(
        &self,
        link: &mut Link,
        space: &Space,
        nodes: &Column<Node>,
        time: f32,
        lead: f32,
        of_node: &dyn Fn(u16) -> Vec3,
    ) -> Vec2 {
        let later = |part: &Part| part.geometry.advanced(part.velocities(&space.bodies, of_node), lead);
        let mut partner = None;
        if link.coupled() != 0 {
            let (part, ratio) = self.second_part(link, space, time);
            let [a, b] = later(&part).jacobian(part.geometry.travel());
            link.partner.jacobian = [a * ratio, b * ratio];
            partner = Some(part.velocities(&space.bodies, |_| Vec3::ZERO));
        }
        let geometry = later(&self.part);
        link.place(geometry.axis, geometry.levers(), nodes);
        let [a, b] = self.part.velocities(&space.bodies, |_| Vec3::ZERO);
        link.offset = link.own_speeds(a, b);
        if let Some(velocities) = partner {
            link.offset = link.coupled_speeds(link.offset, velocities);
        }
        geometry.position()
    }

    /// The same for a [pin](Self::pin), given how each of its bodies has turned. Returns how that moves the anchors apart.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn place_pin(&self, link: &mut Link, nodes: &Column<Node>, turns: [Rot; 2]) -> Vec2 {
        let (arms, shift) = self.part.geometry.turned_arms(turns);
        link.place_pin(arms, nodes);
        shift
    }

    /// The true mean rate of each row's coordinate over `duration` seconds at the nodes' velocities.
    #[inline(never)]
    pub fn mean_rates(
        &self,
        link: &Link,
        space: &Space,
        time: f32,
        duration: f32,
        of_node: &dyn Fn(u16) -> Vec3,
    ) -> Vec3 {
        let mut rates = self.part.mean_rates(self.part.velocities(&space.bodies, of_node), duration);
        if link.coupled() != 0 {
            let (part, ratio) = self.second_part(link, space, time);
            let second = part.mean_rates(part.velocities(&space.bodies, of_node), duration).get(part.geometry.travel());
            rates.set(COUPLED, rates.get(self.part.geometry.travel()) + ratio * second);
        }
        rates
    }

    /// How fast the joint turns at the nodes' velocities, and at a share of those of the `unyielding` bodies.
    pub fn turn_rate(
        &self,
        link: &Link,
        space: &Space,
        time: f32,
        of_node: &dyn Fn(u16) -> Vec3,
        unyielding: f32,
    ) -> f32 {
        // A rope pulls only at its full length, so it does not matter how fast it turns when its ends are closer.
        let taut = space
            .joints
            .get(self.joint)
            .filter(|joint| joint.kind == JointKind::Rope)
            .map_or(0.0, |joint| joint.length);
        let rate = |part: &Part| {
            let [a, b] = part.velocities(&space.bodies, of_node);
            let share = |node: u16| if node == NONE { unyielding } else { 1.0 };
            part.geometry.turn_rate([a * share(part.nodes[0]), b * share(part.nodes[1])], SHORT_ARM * self.size, taut)
        };
        max(rate(&self.part), if link.coupled() == 0 { 0.0 } else { rate(&self.second_part(link, space, time).0) })
    }

    /// How fast a pulley's loads would vibrate across its rope, at the tension of a solved path, in radians a second.
    #[cold]
    pub fn vibration_rate(&self, link: &Link, space: &Space, nodes: &Column<Node>, time: f32) -> f32 {
        let ((second, ratio), pull) = (self.second_part(link, space, time), link.impulse.get(COUPLED));
        let squared = |part: &Part, impulse: f32| {
            let (inverse_mass, length) = (nodes[part.nodes[1]].inverse_mass, part.geometry.position().x);
            let swing = inverse_mass.get(ALONG) / max(length, SHORT_ARM * self.size);
            impulse.abs() * (swing + inverse_mass.angular() * part.geometry.arms[1].length())
        };
        let greater = max(squared(&self.part, pull + link.impulse.get(ALONG)), squared(&second, pull * ratio));
        sqrt(greater * (2.0 / self.duration))
    }

    /// Its rows that have a law, out of the group's.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn governed<'r>(&self, rows: &'r mut [Governed]) -> &'r mut [Governed] {
        if self.governed_len == 0 {
            return &mut [];
        }
        let first = usize::from(self.first_governed);
        rows.get_mut(first..first + usize::from(self.governed_len)).unwrap_or_default()
    }

    pub fn coordinate<'a>(&self, joint: &'a JointRecord, row: usize) -> Coordinate<'a> {
        let (role, Self { reduced_mass: mass, size, duration, .. }) = (self.roles[row % 3], *self);
        let (position, reel) = (self.positions.get(row), if role == Role::Length { self.reel } else { 0.0 });
        Coordinate { joint, role, position, mass, size, reel, duration }
    }

    /// The error at which the joint counts as closed.
    pub fn tolerance(&self, unit: f32) -> f32 {
        min(JOINT_TOLERANCE * unit, JOINT_TOLERANCE_SHARE * self.size)
    }

    pub fn added_mass(&self, role: Role) -> AddedMass {
        if role == Role::Swing { self.added } else { zeroed() }
    }

    /// The length of a rod, a rope or a spring at the start of the path.
    pub fn length(&self) -> f32 {
        self.positions.get(ALONG)
    }
}

impl Progress {
    /// Takes back what a joint was to do after `time`, because its path ends there.
    pub fn rewind(&mut self, joint: &mut JointRecord, time: f32) {
        let undone = core::mem::replace(&mut self.end, time) - time;
        self.impulse -= self.late_force * undone;
        joint.advance(self.rates, -undone);
    }
}
