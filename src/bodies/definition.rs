//! How a game describes a body.

use super::{BodyFlags, DRAG_CODE, Drag, DragCode};
use crate::error::{Error, Quantity};
use crate::math::lanes::Twist;
use crate::math::{Rot, Vec2};
use crate::settings::Tolerances;
use crate::tuning::HUGE;
use crate::tuning::{LIMIT_ROUNDING, MAX_GRAVITY_SCALE, MAX_SPIN};

/// How a body moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias = "b2BodyType")]
pub enum BodyKind {
    /// It never moves.
    Static,
    /// It moves at its velocity, turning about its origin, and yields to nothing.
    Kinematic,
    /// Forces and contacts move it.
    Dynamic,
}

impl BodyKind {
    pub(crate) const fn flags(self) -> BodyFlags {
        match self {
            Self::Static => BodyFlags::EMPTY,
            Self::Kinematic => BodyFlags::KINEMATIC,
            Self::Dynamic => BodyFlags::DYNAMIC,
        }
    }
}

impl BodyFlags {
    pub fn kind(self) -> BodyKind {
        match (self.is_dynamic(), self.is_static()) {
            (true, _) => BodyKind::Dynamic,
            (_, true) => BodyKind::Static,
            _ => BodyKind::Kinematic,
        }
    }
}

/// A body to be added to a world, which checks the values.
///
/// ```
/// use backstop::{Body, Shape, World};
///
/// // A puck seen from above: ground friction of 2 m/s² stops it in a metre.
/// let mut world = World::<1, 1, 1>::new();
/// let puck = world.add(Body::dynamic().velocity([2.0, 0.0]).ground_friction(2.0), Shape::circle(0.1)?)?;
/// for _ in 0..90 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.body(puck)?.position().x - 1.0).abs() < 0.02);
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
#[doc(alias = "b2BodyDef")]
pub struct Body {
    pub(super) position: Vec2,
    pub(super) rotation: Rot,
    velocity: Vec2,
    spin: f32,
    pub(super) gravity_scale: f32,
    pub(super) drag: Drag,
    pub(super) drag_code: Option<&'static DragCode>,
    pub(super) flags: BodyFlags,
    pub(super) tag: u32,
}

impl Body {
    /// A body of this kind, at rest at the origin.
    pub const fn new(kind: BodyKind) -> Self {
        Self {
            position: Vec2::ZERO,
            rotation: Rot::IDENTITY,
            velocity: Vec2::ZERO,
            spin: 0.0,
            gravity_scale: 1.0,
            drag: Drag::NONE,
            drag_code: None,
            flags: kind.flags(),
            tag: 0,
        }
    }

    /// A static body.
    pub const fn fixed() -> Self {
        Self::new(BodyKind::Static)
    }

    /// A kinematic body.
    pub const fn kinematic() -> Self {
        Self::new(BodyKind::Kinematic)
    }

    /// A dynamic body. It passes through nothing, though it may meet another like it up to 2 cm deep.
    ///
    /// Its mass comes from its shapes. Until it has any, it has a mass of 1, and contacts do not turn it.
    pub const fn dynamic() -> Self {
        Self::new(BodyKind::Dynamic)
    }

    /// A dynamic body that meets everything at the exact time of impact. Use it where the timing or the angle of a blow
    /// matters.
    #[doc(alias = "isBullet")]
    pub const fn bullet() -> Self {
        Self::dynamic().with(BodyFlags::BULLET)
    }

    /// Where its origin is: within 2,048 m of the world's on each axis.
    pub fn at(self, position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// How it is turned, in radians.
    pub const fn angle(self, angle: f32) -> Self {
        Self { rotation: Rot::from_angle(angle), ..self }
    }

    /// How it is turned, in place of an [`angle`](Self::angle).
    pub fn rotation(self, rotation: Rot) -> Self {
        Self { rotation: rotation.normalized(), ..self }
    }

    /// The velocity of its centre of mass, in units a second: up to 10 km/s.
    pub fn velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Its angular velocity, in radians a second. A step reduces more than half a turn, unless it is a centred circle.
    #[doc(alias = "angularVelocity")]
    pub const fn spin(self, spin: f32) -> Self {
        Self { spin, ..self }
    }

    /// Contacts and forces do not turn it, and it starts with no spin.
    pub const fn fixed_rotation(self) -> Self {
        self.with(BodyFlags::FIXED_ROTATION)
    }

    /// It stays awake, and so does whatever it touches.
    pub const fn never_sleeps(self) -> Self {
        self.with(BodyFlags::NEVER_SLEEPS)
    }

    /// The share of the world's gravity that it feels, from -1,000 to 1,000.
    pub const fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Rates, a second, at which its velocity and its spin die away: after `1 / rate` seconds, about 37% is left.
    pub const fn damping(self, linear: f32, angular: f32) -> Self {
        self.with_drag(Drag { linear, angular, ..self.drag })
    }

    /// A steady deceleration in units a second squared, as a floor gives in a game seen from above. It slows spin too.
    pub const fn ground_friction(self, deceleration: f32) -> Self {
        self.with_drag(Drag { ground: deceleration, ..self.drag })
    }

    /// The speed that each step brings it down to before its contacts act, in units a second. 0 means no cap.
    pub const fn speed_cap(self, speed_cap: f32) -> Self {
        self.with_drag(Drag { speed_cap, ..self.drag })
    }

    /// A number of the game's own, which events and queries hand back.
    #[doc(alias = "userData")]
    pub const fn tag(self, tag: u32) -> Self {
        Self { tag, ..self }
    }

    const fn with(mut self, flag: BodyFlags) -> Self {
        self.flags.set(flag, true);
        self
    }

    const fn with_drag(self, drag: Drag) -> Self {
        Self { drag, drag_code: Some(&DRAG_CODE), ..self }
    }

    pub(crate) fn is_static(&self) -> bool {
        self.flags.is_static()
    }

    pub(crate) fn check(&self, tolerances: &Tolerances) -> Result<(), Error> {
        check_pose(self.position, self.rotation, tolerances)?;
        check_velocity(self.velocity, self.spin, tolerances)?;
        check_gravity_scale(self.gravity_scale)?;
        self.drag_code.map_or(Ok(()), |code| (code.check)(&self.drag))
    }

    pub(super) fn initial_velocity(&self) -> Twist {
        let spin = if self.flags.has(BodyFlags::FIXED_ROTATION) { 0.0 } else { self.spin };
        if self.is_static() { Twist::ZERO } else { Twist::new(self.velocity, spin) }
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Body {
    fn format(&self, f: defmt::Formatter) {
        defmt::write!(
            f,
            "Body {{ at: {}, angle: {}, velocity: {}, spin: {}, tag: {} }}",
            self.position,
            self.rotation.angle(),
            self.velocity,
            self.spin,
            self.tag
        );
    }
}

pub(crate) fn check_pose(position: Vec2, rotation: Rot, tolerances: &Tolerances) -> Result<(), Error> {
    Quantity::Position.vector(position, tolerances.range)?;
    // An angle that is not finite gives a cosine that is NaN.
    Quantity::Angle.signed(rotation.cos, f32::MAX)
}

pub(crate) fn check_velocity(velocity: Vec2, spin: f32, tolerances: &Tolerances) -> Result<(), Error> {
    Quantity::Velocity.vector(velocity, HUGE)?;
    Quantity::Velocity.within(velocity.length(), 0.0, LIMIT_ROUNDING * tolerances.max_speed)?;
    Quantity::Spin.signed(spin, MAX_SPIN)
}

pub(crate) fn check_gravity_scale(scale: f32) -> Result<(), Error> {
    Quantity::Gravity.signed(scale, MAX_GRAVITY_SCALE)
}
