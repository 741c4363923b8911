//! Every joint is up to four one-dimensional constraints, so one piece of arithmetic solves them all.

use core::f32::consts::TAU;

use crate::bodies::{Frame, MassData};
use crate::math::lanes::Twist;
use crate::math::{Pose, Rot, Vec2, clamp, invert, max, min};
use crate::storage::flags;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub(crate) enum JointKind {
    Revolute = 0,
    Weld,
    Prismatic,
    Wheel,
    Rod,
    Rope,
    Spring,
    Target,
}

flags! {
    JointFlags: u8 {
        LIVE = 0,
        LIMITED = 1,
        MOTOR = 2,
        /// The two bodies collide with each other.
        COLLIDES = 3,
        /// It is in the group that an impact is solving.
        IN_IMPACT = 4,
    }
}

#[derive(Clone, Copy)]
pub(crate) struct JointRecord {
    /// In each body's frame. A target has no first body, and its first anchor is in the world.
    pub anchors: [Vec2; 2],
    /// The direction of sliding, in the first body's frame.
    pub axis: Vec2,
    /// The second body's rotation in the first's frame when the joint's angle is 0.
    pub reference: Rot,
    /// Angles, slides or lengths.
    pub limits: [f32; 2],
    pub motor_speed: f32,
    /// The greatest force or torque of the motor, or of a target.
    pub strength: f32,
    pub frequency: f32,
    pub damping_ratio: f32,
    /// Each line's impulse in the last step.
    pub impulses: [f32; 4],
    /// What it did to the second body in the last step, about the anchor.
    pub force: Vec2,
    pub torque: f32,
    pub a: u16,
    pub b: u16,
    /// The next in the solver's list of joints.
    pub next: u16,
    pub generation: u16,
    pub kind: JointKind,
    pub flags: JointFlags,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Unused,
    Rigid,
    Limit,
    Motor,
    Spring,
}

/// One constraint: a value, and how fast it changes for each velocity of the two bodies.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub normal: Vec2,
    arm_a: f32,
    pub arm_b: f32,
    /// The speed that a unit impulse gives it.
    inverse_mass: f32,
}

/// A line as the velocity solver wants it.
#[derive(Clone, Copy)]
pub(crate) struct JointRow {
    pub line: Line,
    mass: f32,
    /// The speeds that it allows, and the greatest impulse that it has to enforce them.
    speeds: [f32; 2],
    limit: f32,
    pub impulse: f32,
    before: f32,
}

impl Line {
    const ZERO: Self = Self { normal: Vec2::ZERO, arm_a: 0.0, arm_b: 0.0, inverse_mass: 0.0 };
    const ANGLE: Self = Self { arm_a: 1.0, arm_b: 1.0, ..Self::ZERO };

    fn coupling(&self, other: &Self, [a, b]: [&MassData; 2]) -> f32 {
        (a.inverse_mass + b.inverse_mass) * self.normal.dot(other.normal)
            + a.inverse_inertia * self.arm_a * other.arm_a
            + b.inverse_inertia * self.arm_b * other.arm_b
    }
    pub fn push(&self, impulse: f32, [a, b]: [&MassData; 2], twists: &mut [Twist; 2]) {
        twists[0].add(self.normal * (-impulse * a.inverse_mass), -impulse * self.arm_a * a.inverse_inertia);
        twists[1].add(self.normal * (impulse * b.inverse_mass), impulse * self.arm_b * b.inverse_inertia);
    }

    /// The impulse that changes its speed by one unit.
    pub fn mass(&self) -> f32 {
        invert(self.inverse_mass)
    }
}

impl JointRow {
    /// Brings the line's speed into range, and returns by how much it changed.
    pub fn solve(&mut self, momentum: f32, bodies: [&MassData; 2], twists: &mut [Twist; 2]) -> f32 {
        if self.limit == 0.0 {
            return 0.0;
        }
        let (line, [a, b]) = (&self.line, *twists);
        let impulse = self.impulse + (self.impulse - self.before) * momentum;
        let speed = line.normal.dot(b.linear() - a.linear()) + line.arm_b * b.angular() - line.arm_a * a.angular();
        let free = speed - line.inverse_mass * impulse;
        self.before = self.impulse;
        self.impulse = clamp((clamp(free, self.speeds[0], self.speeds[1]) - free) * self.mass, -self.limit, self.limit);
        line.push(self.impulse - impulse, bodies, twists);
        (self.impulse - impulse).abs() * line.inverse_mass
    }
}

impl JointRecord {
    /// Which line is the motor, for every kind that has one.
    pub const MOTOR_LINE: usize = 2;

    /// The joint's angle, within half a turn of the middle of a hinge's range.
    pub fn angle(&self, a: Rot, b: Rot) -> f32 {
        let middle = if self.kind == JointKind::Revolute { 0.5 * (self.limits[0] + self.limits[1]) } else { 0.0 };
        middle + ((a * self.reference).turned(middle).inverse() * b).angle()
    }

    /// The offsets of the anchors from their bodies' centres, and of the second anchor from the first.
    pub fn spans(&self, [a, b]: [Frame; 2]) -> [Vec2; 3] {
        let from = a.rotation.apply(self.anchors[0] - a.local_center);
        let to = b.rotation.apply(self.anchors[1] - b.local_center);
        [from, to, (b.center - a.center) + (to - from)]
    }

    /// The constraints with the bodies at these places: the role, the line and its value.
    ///
    /// Each is made independent of the rigid ones before it, so that one pass solves the joint exactly.
    pub fn lines(&self, bodies: [&MassData; 2], places: [Frame; 2]) -> [(Role, Line, f32); 4] {
        use JointKind::{Prismatic, Revolute, Rod, Rope, Spring, Target, Weld, Wheel};
        let [mut from, to, apart] = self.spans(places);
        let slides = matches!(self.kind, Prismatic | Wheel);
        let axis = match self.kind {
            Prismatic | Wheel => places[0].rotation.apply(self.axis),
            Rod | Rope | Spring => apart.direction().unwrap_or(Vec2::X),
            Revolute | Weld | Target => Vec2::X,
        };
        if slides {
            from += apart;
        }
        let [along, across] = [axis, axis.perp()].map(|normal| {
            (Line { normal, arm_a: from.cross(normal), arm_b: to.cross(normal), inverse_mass: 0.0 }, normal.dot(apart))
        });
        let when = |flag, role| if self.flags.has(flag) { role } else { Role::Unused };
        let (motor, limit) = (when(JointFlags::MOTOR, Role::Motor), when(JointFlags::LIMITED, Role::Limit));
        let measured = matches!(self.kind, Weld | Prismatic) || (self.kind == Revolute && limit == Role::Limit);
        let angle = (Line::ANGLE, if measured { self.angle(places[0].rotation, places[1].rotation) } else { 0.0 });
        let (stretch, unused) = ((along.0, along.1 - self.limits[1]), (Role::Unused, along));
        let mut lines = match self.kind {
            Revolute => [(Role::Rigid, along), (Role::Rigid, across), (motor, angle), (limit, angle)],
            Weld => [(Role::Rigid, along), (Role::Rigid, across), (Role::Rigid, angle), unused],
            Prismatic => [(Role::Rigid, across), (Role::Rigid, angle), (motor, along), (limit, along)],
            Wheel => [(Role::Rigid, across), (Role::Spring, along), (motor, angle), (limit, along)],
            Rod => [(Role::Rigid, stretch), unused, unused, unused],
            Rope => [(Role::Limit, along), unused, unused, unused],
            Spring => [(Role::Spring, stretch), unused, unused, unused],
            Target => [(Role::Spring, along), (Role::Spring, across), unused, unused],
        }
        .map(|(role, (line, value))| (role, line, value));
        let mut rest = lines.as_mut_slice();
        while let Some(((role, line, value), later)) = rest.split_first_mut() {
            line.inverse_mass = line.coupling(line, bodies);
            for (later_role, other, other_value) in later.iter_mut().filter(|_| *role == Role::Rigid) {
                let share = line.coupling(other, bodies) * line.mass();
                other.normal -= line.normal * share;
                other.arm_a -= line.arm_a * share;
                other.arm_b -= line.arm_b * share;
                if *later_role == Role::Rigid {
                    *other_value -= *value * share;
                }
            }
            rest = later;
        }
        lines
    }

    /// A line's row for the next `span` seconds, of a step of `dt`.
    ///
    /// Springs act once a step, in its `first` solve. A motor goes on with whatever impulse that left it.
    pub fn row(
        &self,
        (role, line, value): (Role, Line, f32),
        impulse: f32,
        span: f32,
        dt: f32,
        first: bool,
    ) -> JointRow {
        let mut row = JointRow { line, mass: line.mass(), speeds: [0.0; 2], limit: 1e30, impulse: 0.0, before: 0.0 };
        match role {
            Role::Rigid => {}
            Role::Limit => {
                row.speeds = [min(self.limits[0] - value, 0.0), max(self.limits[1] - value, 0.0)]
                    .map(|room| room * invert(span));
            }
            Role::Motor => (row.speeds, row.limit) = ([self.motor_speed; 2], self.strength * dt),
            Role::Spring if first => {
                // Implicit Euler for a spring and damper, written as a soft constraint (Erin Catto, GDC 2011).
                let omega = TAU * self.frequency;
                let rate = 2.0 * self.damping_ratio + span * omega;
                let firmness = span * omega * rate;
                row.speeds = [-value * omega * invert(rate); 2];
                row.mass *= firmness / (1.0 + firmness);
                if self.kind == JointKind::Target {
                    row.limit = self.strength * span;
                }
            }
            _ => row.limit = 0.0,
        }
        row.impulse = if first || role == Role::Motor { clamp(impulse, -row.limit, row.limit) } else { 0.0 };
        row.before = row.impulse;
        row
    }

    /// How far it is from holding with its bodies at these poses. An angle counts as an arc of radius `lever`.
    pub fn position_error(&self, [a, b]: [Pose; 2], lever: f32) -> f32 {
        use JointKind::{Prismatic, Revolute, Rod, Rope, Spring, Target, Weld, Wheel};
        let apart = b.to_world(self.anchors[1]) - a.to_world(self.anchors[0]);
        let limit = if self.flags.has(JointFlags::LIMITED) { Role::Limit } else { Role::Unused };
        let twist = |role| {
            if role == Role::Unused { 0.0 } else { lever * self.error(role, self.angle(a.rotation, b.rotation)).abs() }
        };
        let slip = || {
            let axis = a.rotation.apply(self.axis);
            max(axis.cross(apart).abs(), self.error(limit, axis.dot(apart)).abs())
        };
        match self.kind {
            Revolute => max(apart.length(), twist(limit)),
            Weld => max(apart.length(), twist(Role::Rigid)),
            Prismatic => max(slip(), twist(Role::Rigid)),
            Wheel => slip(),
            Rod => (apart.length() - self.limits[1]).abs(),
            Rope => self.error(Role::Limit, apart.length()).abs(),
            Spring | Target => 0.0,
        }
    }

    /// How far a line's value is from what the joint allows.
    pub fn error(&self, role: Role, value: f32) -> f32 {
        match role {
            Role::Rigid => value,
            Role::Limit => value - clamp(value, self.limits[0], self.limits[1]),
            _ => 0.0,
        }
    }
}
