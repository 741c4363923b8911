//! A joint while its group is solved: its geometry, its place in the direct solver, and what it has done in this step.

use core::f32::consts::TAU;

use super::direct::{Row, Vec3};
use super::geometry::{ALONG, ANGLE, Geometry};
use super::laws::{AddedMass, Coordinate, Role};
use crate::bodies::{Bodies, Frame};
use crate::joints::{Coupling, JointFlags, JointKind, JointRecord, Joints};
use crate::math::{Rot, Vec2, min};
use crate::storage::{NONE, zeroed};
use crate::tuning::{JOINT_TOLERANCE, JOINT_TOLERANCE_SHARE};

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
    pub parts: [Part; 2],
    /// Each row's coordinate at the start of the path, and its speed along it.
    pub positions: [f32; 3],
    pub speeds: [f32; 3],
    /// The size of the smaller body, which scales the tolerances.
    pub size: f32,
    pub reduced_mass: f32,
    /// What is added across a rod, a rope or a spring, and the tension and the speed that it is worked out from.
    pub added: AddedMass,
    pub tension: f32,
    pub swing_speed: f32,
    pub first_row: u32,
    /// The node of each body whose first joint this is. It may be left over from another group.
    pub node_of_end: [u16; 2],

    // The rest lasts from one solve to the next within a step.
    /// When the path ends.
    pub end: f32,
    /// The impulse on the second body since the step began, up to `end`, and the force that it had lately.
    pub impulse: Vec3,
    pub late_force: Vec3,
    /// How fast the length changes; or for a gear, each of its joints' travels.
    pub rates: [f32; 2],
}

/// Where two bodies are at a time on their paths, measured from the second's present centre.
fn frames(bodies: &Bodies, ends: [u16; 2], time: f32) -> [Frame; 2] {
    let origin = bodies.center(ends[1]);
    let at = |body: u16| {
        let (frame, velocity, lead) = (bodies.frame(body), bodies.path_velocity(body), time - bodies.path(body).time);
        let rotation = if body == NONE { Rot::IDENTITY } else { frame.rotation.turned(velocity.angular() * lead) };
        Frame { center: frame.center - origin + velocity.linear() * lead, rotation, ..*frame }
    };
    [at(ends[0]), at(ends[1])]
}

impl Part {
    /// The part of a plain joint, and its angle if `angular`.
    fn of(joint: &JointRecord, bodies: &Bodies, time: f32, angular: bool) -> (Self, f32) {
        let (ends, frames) = ([joint.a, joint.b], frames(bodies, [joint.a, joint.b], time));
        let geometry = Geometry::new(joint.kind, joint.anchors, joint.axis, &frames);
        let angle = if angular { joint.angle(frames[0].rotation, frames[1].rotation) } else { 0.0 };
        (Self { geometry, bodies: ends, nodes: [NONE; 2] }, angle)
    }

    /// The bodies' velocities: a node's from `of_node`, and that of any other body from its path.
    pub fn velocities(&self, bodies: &Bodies, of_node: impl Fn(u16, u16) -> Vec3) -> [Vec3; 2] {
        let of = |node: u16, body: u16| {
            if node == NONE { (*bodies.path_velocity(body)).into() } else { of_node(node, body) }
        };
        [of(self.nodes[0], self.bodies[0]), of(self.nodes[1], self.bodies[1])]
    }

    /// The coordinate that a gear or a pulley couples.
    pub fn travel(&self) -> usize {
        if self.geometry.kind == JointKind::Revolute { ANGLE } else { ALONG }
    }
}

impl Work {
    /// Finds a joint's parts and coordinates at a time. Returns a gear's coupling, with its angles brought up to date.
    pub fn measure(&mut self, joint: &JointRecord, joints: &Joints, bodies: &Bodies, time: f32) -> Coupling {
        match joint.coupling {
            Coupling::None => {
                let angular = matches!(joint.kind, JointKind::Weld | JointKind::Prismatic)
                    || (joint.kind == JointKind::Revolute && joint.flags.has(JointFlags::LIMITED));
                let (part, angle) = Part::of(joint, bodies, time, angular);
                self.parts[0] = part;
                self.positions = [part.geometry.position(0), part.geometry.position(1), angle];
                Coupling::None
            }
            Coupling::Pulley { over } => {
                for (((part, over), anchor), body) in
                    self.parts.iter_mut().zip(over).zip(joint.anchors).zip([joint.a, joint.b])
                {
                    let geometry =
                        Geometry::new(JointKind::Rope, [over, anchor], Vec2::X, &frames(bodies, [NONE, body], time));
                    *part = Part { geometry, bodies: [NONE, body], nodes: [NONE; 2] };
                }
                let [first, second] = self.parts.map(|part| part.geometry.position(ALONG));
                self.positions = [first + joint.ratio * second, 0.0, 0.0];
                joint.coupling
            }
            Coupling::Gear { joints: coupled, mut travels, mut phase } => {
                for (((part, index), travel), factor) in
                    self.parts.iter_mut().zip(coupled).zip(&mut travels).zip([1.0, joint.ratio])
                {
                    let Some(coupled) = joints.get(index) else { continue };
                    let angle;
                    (*part, angle) = Part::of(coupled, bodies, time, true);
                    if part.travel() == ANGLE {
                        // Whole turns go into the phase, so that no number grows and loses its precision.
                        let turns = (*travel - angle) * (1.0 / TAU);
                        phase += factor * TAU * ((turns + 0.5f32.copysign(turns)) as i32 as f32);
                    }
                    *travel = if part.travel() == ANGLE { angle } else { part.geometry.position(ALONG) };
                }
                self.positions = [travels[0] + joint.ratio * travels[1] + phase, 0.0, 0.0];
                Coupling::Gear { joints: coupled, travels, phase }
            }
        }
    }

    pub fn parts(&self, joint: &JointRecord) -> &[Part] {
        if joint.kind.is_compound() { &self.parts } else { core::slice::from_ref(&self.parts[0]) }
    }

    /// The part and the coordinate of it that a row acts on, and the factor on its Jacobian.
    pub fn term(&self, joint: &JointRecord, row: usize) -> (usize, usize, f32) {
        match (joint.kind.is_compound(), row) {
            (false, _) => (0, row, 1.0),
            (true, 1) => (1, self.parts[1].travel(), joint.ratio),
            (true, _) => (0, self.parts[0].travel(), 1.0),
        }
    }

    /// One of the joint's nodes. They all have paths of the same length.
    pub fn node(&self, joint: &JointRecord) -> u16 {
        self.parts(joint).iter().fold(NONE, |node, part| node.max(part.nodes[0]).max(part.nodes[1]))
    }

    pub fn coordinate<'a>(&self, joint: &'a JointRecord, row: usize, role: Role, duration: f32) -> Coordinate<'a> {
        let (position, reel) = (self.positions[row % 3], if role == Role::Length { self.rates[0] } else { 0.0 });
        Coordinate { joint, role, position, mass: self.reduced_mass, reel, duration }
    }

    /// The error at which the joint counts as closed.
    pub fn tolerance(&self, unit: f32) -> f32 {
        min(JOINT_TOLERANCE * unit, JOINT_TOLERANCE_SHARE * self.size)
    }

    pub fn added_mass(&self, role: Role) -> AddedMass {
        if role == Role::Swing { self.added } else { zeroed() }
    }

    /// The impulse of a joint's rows on its second body, and the moment of that about the anchor.
    pub fn resultant(&self, joint: &JointRecord, rows: &[Row], impulse: impl Fn(&Row) -> f32) -> Vec3 {
        if let [first, second, ..] = rows
            && first.paired
        {
            let travel = second.jacobian[1] * impulse(first);
            return if self.term(joint, 1).1 == ANGLE { travel } else { Vec3::new(travel.linear, 0.0) };
        }
        let linear = rows.iter().take(ANGLE).fold(Vec2::ZERO, |sum, row| sum + row.jacobian[1].linear * impulse(row));
        Vec3::new(linear, rows.get(ANGLE).map_or(0.0, impulse))
    }

    /// Takes back what a joint was to do after `time`, because its path ends there.
    pub fn rewind(&mut self, joint: &mut JointRecord, time: f32) {
        let undone = core::mem::replace(&mut self.end, time) - time;
        self.impulse -= self.late_force * undone;
        joint.advance(self.rates, -undone);
    }
}
