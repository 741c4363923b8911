use crate::flags::flags;
use crate::math::{Pose, Rot, Vec2};
use crate::table::NONE;

flags! {
    BodyFlags: u16 {
        LIVE = 0,
        DYNAMIC = 1,
        KINEMATIC = 2,
        BULLET = 3,
        FIXED_ROTATION = 4,
        /// It is in the list of awake bodies.
        AWAKE = 5,
        DISABLED = 6,
        JOINTED = 7,
        /// A motor drives it, so it is swept as a bullet is.
        DRIVEN = 8,
        CUSTOM_MASS = 9,
        /// The game has changed how it moves, so its contacts are stale.
        JUMPED = 10,
        /// It stood on a one-way shape in the last step.
        LANDED = 11,
        NEVER_SLEEPS = 12,
        /// What the last step did to it.
        HELD = 13,
        SQUEEZED = 14,
        /// It is the kinematic body of a character mover.
        MOVER = 15,
    }
}

/// A body's lasting state, less its velocity, which the solver keeps in an array of its own.
#[derive(Clone, Copy)]
pub(crate) struct BodyRecord {
    /// The centre of mass, or the origin of a body that is not dynamic.
    pub center: Vec2,
    pub rotation: Rot,
    pub local_center: Vec2,
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
    /// The furthest corner from the centre. It is 0 for a centred circle, whose spin moves nothing.
    pub arm: f32,
    /// How the last step moved it.
    pub stride: Vec2,
    pub stride_turn: f32,
    /// How far it can go before a shape could leave its box in the tree.
    pub slack: f32,
    /// The seconds for which it has been slow enough to sleep, or below zero, the steps for which it has been jammed.
    pub rest: f32,
    pub flags: BodyFlags,
    pub generation: u16,
    pub first_shape: u16,
    /// The next body in its group while it is solved, in its island's ring while it sleeps, or on the free list.
    pub next: u16,
    pub force: Vec2,
    pub torque: f32,
    pub gravity_scale: f32,
    pub drag: Drag,
    pub tag: u32,
}

/// What slows a body besides its contacts. Zeros do nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Drag {
    pub linear: f32,
    pub angular: f32,
    pub ground: f32,
    pub speed_cap: f32,
}

impl Drag {
    pub const NONE: Self = Self { linear: 0.0, angular: 0.0, ground: 0.0, speed_cap: 0.0 };
}

impl BodyRecord {
    pub const ZERO: Self = Self {
        center: Vec2::ZERO,
        rotation: Rot { cos: 0.0, sin: 0.0 },
        local_center: Vec2::ZERO,
        inverse_mass: 0.0,
        inverse_inertia: 0.0,
        arm: 0.0,
        stride: Vec2::ZERO,
        stride_turn: 0.0,
        slack: 0.0,
        rest: 0.0,
        flags: BodyFlags::EMPTY,
        generation: 0,
        first_shape: NONE,
        next: NONE,
        force: Vec2::ZERO,
        torque: 0.0,
        gravity_scale: 0.0,
        drag: Drag::NONE,
        tag: 0,
    };

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn pose(&self) -> Pose {
        Pose::about(self.local_center, self.center, self.rotation)
    }

    #[inline(always)]
    pub fn stand_still(&mut self) {
        (self.stride, self.stride_turn) = (Vec2::ZERO, 0.0);
        self.flags.set(BodyFlags::JUMPED, false);
    }

    /// The last step's turn, unless the body is a centred circle, which looks no different for it.
    #[inline(always)]
    pub fn outline_turn(&self) -> f32 {
        if self.arm > 0.0 { self.stride_turn } else { 0.0 }
    }

    /// The furthest that the last step moved any corner.
    #[inline(always)]
    pub fn moved(&self) -> f32 {
        self.stride.manhattan() + self.stride_turn.abs() * self.arm
    }

    #[inline(always)]
    pub const fn is_dynamic(&self) -> bool {
        self.flags.has(BodyFlags::DYNAMIC)
    }

    #[inline(always)]
    pub fn is_static(&self) -> bool {
        !self.flags.has(BodyFlags::DYNAMIC | BodyFlags::KINEMATIC)
    }

    #[inline(always)]
    pub const fn is_awake(&self) -> bool {
        self.flags.has(BodyFlags::AWAKE)
    }

    /// How the last step moved `other`'s centre as seen from this body, and this body's turn as a rotation.
    /// Bodies that ride together have no such motion, however far they go. It holds for a small turn only.
    #[inline(always)]
    pub fn drift_of(&self, other: &Self) -> (Vec2, Rot) {
        let (turn, apart) = (Rot::from_small_angle(self.outline_turn()), other.center - self.center);
        let before = apart - (other.stride - self.stride);
        // Written with the cosine less 1, so that a small drift is not lost between two large numbers.
        (other.stride - self.stride - before * (turn.cos - 1.0) - before.perp() * turn.sin, turn)
    }

    /// Whether it is swept against dynamic bodies.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn is_guarded(&self) -> bool {
        !self.is_dynamic() || self.flags.has(BodyFlags::BULLET | BodyFlags::DRIVEN)
    }
}

flags! {
    PathFlags: u8 {
        /// Nothing bears it, so it follows gravity's parabola.
        FALLING = 0,
        /// It has an entry in the queue of impacts.
        DUE = 1,
        /// It is in the group that an impact is solving.
        MEMBER = 2,
        LANDING = 3,
        /// It has been given its reserve of impacts.
        RESERVED = 4,
        /// On an island's root: some body of the island may not sleep.
        RESTLESS = 5,
        /// Some shape's pairs are not up to date, so it asks the trees.
        UNPAIRED = 6,
        /// The report lists it as clamped.
        CLAMPED = 7,
    }
}

/// What is done with a body that has no impacts left. A body only ever moves down this list, once its reserve is gone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(crate) enum Hold {
    Free = 0,
    Still,
    /// It keeps still in the frame of a kinematic body.
    Carried,
    /// It keeps still even for kinematic bodies, so that static geometry has the last word.
    Pinned,
}

/// A body's scratch, which is all zeros between steps.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    /// The time within the step for which the body's pose stands.
    pub time: f32,
    /// Its next impact: when, with which body, and on which of that body's paths.
    pub due: f32,
    pub other: u16,
    pub other_stamp: u16,
    /// Counts the changes of path.
    pub stamp: u16,
    pub carrier: u16,
    pub spent: u16,
    pub hold: Hold,
    pub flags: PathFlags,
    /// Towards the root of its island; `NONE` at the root.
    pub parent: u16,
    /// The body that holds the lists of its group.
    pub leader: u16,
    pub group: Group,
}

/// Bodies that are solved together, and what joins them: each the head of a list.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub bodies: u16,
    pub contacts: u16,
    pub joints: u16,
    /// How many contacts and joints.
    pub size: u16,
}

impl Group {
    pub const EMPTY: Self = Self { bodies: NONE, contacts: NONE, joints: NONE, size: 0 };
}

impl Path {
    pub const ZERO: Self = Self {
        time: 0.0,
        due: 0.0,
        other: NONE,
        other_stamp: 0,
        stamp: 0,
        carrier: NONE,
        spent: 0,
        hold: Hold::Free,
        flags: PathFlags::EMPTY,
        parent: NONE,
        leader: NONE,
        group: Group::EMPTY,
    };
}
