//! What is stored of a joint.

use super::linked::{COMPOUND, LENGTHS};
use crate::bodies::{Bodies, BodyFlags};
use crate::math::{Pose, Rot, Vec2, max};
use crate::storage::{NONE, flags};

/// Which of [`Joint`](crate::Joint)'s constructors made a joint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u8)]
pub enum JointKind {
    /// [`Joint::revolute`](crate::Joint::revolute).
    Revolute = 0,
    /// [`Joint::weld`](crate::Joint::weld).
    Weld,
    /// [`Joint::prismatic`](crate::Joint::prismatic).
    Prismatic,
    /// [`Joint::wheel`](crate::Joint::wheel).
    Wheel,
    /// [`Joint::rod`](crate::Joint::rod).
    Rod,
    /// [`Joint::rope`](crate::Joint::rope).
    Rope,
    /// [`Joint::spring`](crate::Joint::spring).
    Spring,
    /// [`Joint::target`](crate::Joint::target).
    Target,
    /// [`Joint::gear`](crate::Joint::gear).
    Gear,
    /// [`Joint::pulley`](crate::Joint::pulley).
    Pulley,
}

impl JointKind {
    /// Whether it holds or pulls two points together, along the world's axes.
    pub(crate) const fn pins(self) -> bool {
        matches!(self, Self::Revolute | Self::Weld | Self::Target)
    }

    /// Whether the first body carries an axis along which the second slides.
    pub(crate) const fn slides(self) -> bool {
        matches!(self, Self::Prismatic | Self::Wheel)
    }

    /// Whether it acts along the line between its anchors.
    #[inline(always)]
    pub(crate) fn has_length(self) -> bool {
        LENGTHS.get() && matches!(self, Self::Rod | Self::Rope | Self::Spring)
    }

    /// Whether it ties two separate motions together.
    #[inline(always)]
    pub(crate) fn is_compound(self) -> bool {
        self.is_gear() || self.is_pulley()
    }

    #[inline(always)]
    pub(crate) fn is_gear(self) -> bool {
        COMPOUND.get() && self == Self::Gear
    }

    #[inline(always)]
    pub(crate) fn is_pulley(self) -> bool {
        COMPOUND.get() && self == Self::Pulley
    }
}

flags! {
    JointFlags: u16 {
        LIVE = 0,
        LIMITED = 1,
        MOTOR = 2,
        /// The two bodies collide with each other.
        COLLIDES = 3,
        /// It is in the group that an impact is solving.
        IN_IMPACT = 4,
        /// Its motor has had a speed other than 0, and so is more than a brake.
        DRIVES = 5,
        WINCH = 6,
        /// Its spring is given by a stiffness and a damping, and not by a frequency and a ratio.
        STIFFNESS = 7,
        BREAKABLE = 8,
        /// It has broken, and goes at the end of the step.
        BROKEN = 9,
        /// It has been solved since the islands were last formed with it in them.
        SOLVED = 10,
    }
}

/// What only a gear or a pulley has.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub(crate) enum Coupling {
    None = 0,
    /// The points in the world over which the rope runs to each body.
    Pulley {
        over: [Vec2; 2],
    },
    /// It holds `travels[0] + ratio * travels[1] + phase` at 0. The travels are those that its joints should have now.
    Gear {
        joints: [u16; 2],
        travels: [f32; 2],
        phase: f32,
    },
}

/// What the solver keeps about a jointed body from one step to the next.
#[derive(Clone, Copy)]
pub(crate) struct Stiffening {
    /// The inertia that it needs in all, not to vibrate under the forces of its joints.
    pub needed_inertia: f32,
    pub added_inertia: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct JointRecord {
    /// In each body's frame. A target has no first body, and its first anchor is in the world.
    pub anchors: [Vec2; 2],
    /// The direction of sliding, in the first body's frame.
    pub axis: Vec2,
    /// The second body's rotation in the first's frame when the joint's angle is 0.
    pub reference: Rot,
    /// Angles or slides; or 0 and the length that the game has set.
    pub limits: [f32; 2],
    /// The length that it has reached on the way there.
    pub length: f32,
    /// The speed of the motor or the winch, and the greatest force or torque of that or of a target.
    pub motor_speed: f32,
    pub max_force: f32,
    /// A frequency and a damping ratio, or with [`JointFlags::STIFFNESS`], a stiffness and a damping.
    pub spring: [f32; 2],
    pub friction: f32,
    pub damping: f32,
    /// The force and the torque beyond which it breaks.
    pub strength: [f32; 2],
    pub ratio: f32,
    pub coupling: Coupling,

    /// The force along each of its rows in the last step.
    pub loads: [f32; 3],
    /// What it did to the second body in the last step, about the anchor.
    pub force: Vec2,
    pub torque: f32,
    pub stiffening: [Stiffening; 2],
    /// The mass that the last step added across a rod, a rope or a spring.
    pub swing_mass: f32,

    pub a: u16,
    pub b: u16,
    /// The next of each body's joints.
    pub siblings: [u16; 2],
    /// The next in the solver's list of joints.
    pub next: u16,
    pub generation: u16,
    pub flags: JointFlags,
    pub kind: JointKind,
}

impl JointRecord {
    /// The joint's angle, within half a turn of the middle of a hinge's range.
    pub fn angle(&self, a: Rot, b: Rot) -> f32 {
        let middle = if self.kind == JointKind::Revolute { 0.5 * (self.limits[0] + self.limits[1]) } else { 0.0 };
        middle + ((a * self.reference).turned(middle).inverse() * b).angle()
    }

    /// The poses of its bodies. A target has no first body, and uses the world's frame.
    pub fn poses(&self, bodies: &Bodies) -> [Pose; 2] {
        [self.a, self.b].map(|body| if body == NONE { Pose::IDENTITY } else { bodies.pose(body) })
    }

    /// With its bodies at these poses: a slider's travel, the rope that a pulley needs, or the distance between anchors.
    pub fn extension(&self, [a, b]: [Pose; 2]) -> f32 {
        let (from, to) = (a.to_world(self.anchors[0]), b.to_world(self.anchors[1]));
        match self.coupling {
            Coupling::Pulley { over } => (from - over[0]).length() + self.ratio * (to - over[1]).length(),
            _ if self.kind.slides() => a.rotation.apply(self.axis).dot(to - from),
            _ => (to - from).length(),
        }
    }

    /// The body at the other end from one of its own.
    pub fn other(&self, body: u16) -> u16 {
        self.a ^ self.b ^ body
    }

    /// The next joint of one of its bodies.
    pub fn next_of(&self, body: u16) -> u16 {
        self.siblings[usize::from(body == self.b)]
    }

    /// Whether it has anything to do: it holds, both bodies are enabled, and one is dynamic.
    pub fn is_working(&self, bodies: &Bodies) -> bool {
        let flags = *bodies.flags(self.a) | *bodies.flags(self.b);
        flags.is_dynamic() && !flags.has(BodyFlags::DISABLED) && !self.flags.has(JointFlags::BROKEN)
    }

    /// A dynamic body of a working joint.
    pub fn owner(&self, bodies: &Bodies) -> u16 {
        if bodies.flags(self.b).is_dynamic() { self.b } else { self.a }
    }

    /// Whether its bodies are swept as bullets are. A wheel's motor only turns the wheel.
    pub fn drives(&self) -> bool {
        self.flags.has(JointFlags::DRIVES) && self.kind != JointKind::Wheel
    }

    /// Moves its length, or a gear's travels, on by `time` seconds at these rates.
    pub fn advance(&mut self, rates: [f32; 2], time: f32) {
        if let Some(Coupling::Gear { travels, .. }) = COMPOUND.keep(Some(&mut self.coupling)) {
            *travels = [travels[0] + rates[0] * time + 0.0, travels[1] + rates[1] * time + 0.0];
        } else if LENGTHS.get() && rates[0] != 0.0 {
            self.length = max(self.length + rates[0] * time, 0.0);
            if self.flags.has(JointFlags::WINCH) {
                self.limits[1] = self.length;
            }
        }
    }
}
