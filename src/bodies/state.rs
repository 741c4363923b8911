//! The elements of the bodies' columns. Each holds the fields that a stage uses together.

use crate::math::{Pose, Rot, Vec2};
use crate::storage::{flags, linked};

flags! {
    BodyFlags: u16 {
        /// The slot is in use.
        LIVE = 0,
        DYNAMIC = 1,
        KINEMATIC = 2,
        BULLET = 3,
        FIXED_ROTATION = 4,
        /// The body is in the list of awake bodies.
        AWAKE = 5,
        DISABLED = 6,
        JOINTED = 7,
        /// A motor drives the body, so it is swept as a bullet is.
        DRIVEN = 8,
        /// The game has set the mass, so it does not come from the shapes.
        CUSTOM_MASS = 9,
        /// The game has changed how the body moves, so its contacts must be built again.
        DISTURBED = 10,
        /// The body stood on a one-way shape in the last step.
        LANDED = 11,
        NEVER_SLEEPS = 12,
        /// The last step held the body.
        HELD = 13,
        /// The last step found the body squeezed.
        SQUEEZED = 14,
        /// It is the kinematic body of a character mover.
        MOVER = 15,
    }
}

impl BodyFlags {
    pub const fn is_dynamic(self) -> bool {
        self.has(Self::DYNAMIC)
    }

    pub fn is_static(self) -> bool {
        !self.has(Self::DYNAMIC | Self::KINEMATIC)
    }

    pub fn is_jointed(self) -> bool {
        linked::JOINTS.get() && self.has(Self::JOINTED)
    }

    pub const fn is_awake(self) -> bool {
        self.has(Self::AWAKE)
    }

    /// Whether every dynamic body meets it with no leeway: it is static, kinematic, a bullet or driven by a motor.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn is_swept(self) -> bool {
        !self.is_dynamic() || self.has(Self::BULLET | Self::DRIVEN)
    }
}

/// Where a body is.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// The centre of mass in the world, or the origin of a body that is not dynamic.
    pub center: Vec2,
    pub rotation: Rot,
    /// The same point in the body's own frame.
    pub local_center: Vec2,
}

impl Frame {
    /// The pose of the body's origin.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn pose(&self) -> Pose {
        Pose::about(self.local_center, self.center, self.rotation)
    }
}

/// Both are 0 for a body that nothing can push.
#[derive(Clone, Copy)]
pub(crate) struct MassData {
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
}

/// How the last step moved a body.
#[derive(Clone, Copy)]
pub(crate) struct Movement {
    pub displacement: Vec2,
    /// In radians.
    pub turn: f32,
    /// The distance from the centre to the furthest corner. It is 0 for a centred circle, whose spin moves nothing.
    pub max_extent: f32,
}

impl Movement {
    /// The turn, or 0 for a centred circle, whose outline is the same at any angle.
    pub fn outline_turn(&self) -> f32 {
        if self.max_extent > 0.0 { self.turn } else { 0.0 }
    }

    /// An upper bound on how far any corner moved.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn distance(&self) -> f32 {
        self.displacement.manhattan() + self.turn.abs() * self.max_extent
    }

    /// An upper bound on how far any corner moved relative to any of another body's.
    pub fn distance_from(&self, other: &Self) -> f32 {
        Self { displacement: self.displacement - other.displacement, ..*self }.distance()
            + other.turn.abs() * other.max_extent
    }
}

/// What the game has asked of a body for the next step.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(crate) enum Request {
    /// A force on the centre of mass, and a torque.
    Push(Vec2, f32) = 0,
    /// For a character mover that is not crushed, and so yields: the part of its move that comes from its ground.
    Carry(Vec2),
}

impl Request {
    pub const NONE: Self = Self::Push(Vec2::ZERO, 0.0);
}

#[derive(Clone, Copy)]
pub(crate) struct Forces {
    pub request: Request,
    pub gravity_scale: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Sleep {
    /// The seconds for which the body has been slow enough to sleep.
    pub rest_time: f32,
    /// For a sleeping body, the next in the ring of those that it fell asleep with.
    pub ring: u16,
    /// The steps in a row in which the body was held and hardly moved.
    pub jammed_steps: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct Identity {
    pub tag: u32,
    /// Counts the slot's uses, so that a handle to an earlier one is stale.
    pub generation: u16,
    pub first_shape: u16,
}
