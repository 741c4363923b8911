//! How a game describes a joint.

use core::f32::consts::TAU;

use super::{JointFlags, JointKind};
use crate::error::{Error, Quantity};
use crate::handles::BodyId;
use crate::math::Vec2;
use crate::settings::Tolerances;
use crate::tuning::{HUGE, MAX_SPIN};

/// A joint to be added to a world. Points and axes are given in the world, with the bodies where they stand; angles
/// and slides are measured from there, for the second body against the first.
///
/// The two bodies do not collide with each other unless the joint [says so](Self::collide_connected).
///
/// ```
/// use backstop::{Body, Joint, Shape, World};
///
/// let mut world = World::<2, 1, 1, 1>::new();
/// let table = world.add_body(Body::fixed())?;
/// let flipper = world.add(Body::dynamic(), Shape::capsule([0.0, 0.0], [1.0, 0.0], 0.1)?)?;
/// let hinge = world.add_joint(Joint::revolute(table, flipper, [0.0, 0.0]).limits(0.0, 0.8).motor(30.0, 500.0))?;
/// for _ in 0..10 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.joint(hinge)?.angle() - 0.8).abs() < 0.01);
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Joint {
    pub(crate) kind: JointKind,
    pub(crate) bodies: [BodyId; 2],
    pub(crate) anchors: [Vec2; 2],
    pub(crate) axis: Vec2,
    pub(crate) limits: Option<[f32; 2]>,
    pub(crate) length: Option<f32>,
    pub(crate) motor: Option<[f32; 2]>,
    pub(crate) spring: Option<[f32; 2]>,
    pub(crate) strength: f32,
    pub(crate) flags: JointFlags,
}

impl Joint {
    fn new(kind: JointKind, bodies: [BodyId; 2], anchors: [Vec2; 2]) -> Self {
        Self {
            kind,
            bodies,
            anchors,
            axis: Vec2::X,
            limits: None,
            length: None,
            motor: None,
            spring: None,
            strength: 0.0,
            flags: JointFlags::LIVE,
        }
    }

    /// A hinge. It takes [`limits`](Self::limits) and a [`motor`](Self::motor).
    pub fn revolute(a: BodyId, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Revolute, [a, b], [anchor.into(); 2])
    }

    /// Holds two bodies together as one.
    pub fn weld(a: BodyId, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Weld, [a, b], [anchor.into(); 2])
    }

    /// Lets `b` slide along an axis fixed in `a`, without turning. It takes [`limits`](Self::limits) and a
    /// [`motor`](Self::motor).
    pub fn prismatic(a: BodyId, b: BodyId, anchor: impl Into<Vec2>, axis: impl Into<Vec2>) -> Self {
        Self { axis: axis.into(), ..Self::new(JointKind::Prismatic, [a, b], [anchor.into(); 2]) }
    }

    /// Lets a wheel turn about `hub`, and ride on a spring along an axis fixed in the chassis. It takes
    /// [`limits`](Self::limits) on the ride, a [`motor`](Self::motor) on the wheel, and [`springiness`](Self::springiness).
    ///
    /// ```
    /// use backstop::{Body, Joint, Shape, World};
    ///
    /// let mut world = World::<3, 3, 4, 2>::new();
    /// let chassis = world.add(Body::dynamic().at([0.0, 0.9]), Shape::rect(3.0, 0.4)?)?;
    /// for hub in [[-1.0, 0.4], [1.0, 0.4]] {
    ///     let wheel = world.add(Body::dynamic().at(hub), Shape::circle(0.4)?)?;
    ///     world.add_joint(Joint::wheel(chassis, wheel, hub, [0.0, 1.0]).springiness(5.0, 0.7).motor(-50.0, 20.0))?;
    /// }
    /// # Ok::<(), backstop::Error>(())
    /// ```
    pub fn wheel(chassis: BodyId, wheel: BodyId, hub: impl Into<Vec2>, axis: impl Into<Vec2>) -> Self {
        Self { kind: JointKind::Wheel, ..Self::prismatic(chassis, wheel, hub, axis) }
    }

    /// Keeps a point on each body a fixed [`length`](Self::length) apart.
    pub fn rod(a: BodyId, b: BodyId, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Rod, [a, b], [on_a.into(), on_b.into()])
    }

    /// Keeps a point on each body at most a [`length`](Self::length) apart.
    pub fn rope(a: BodyId, b: BodyId, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self { kind: JointKind::Rope, ..Self::rod(a, b, on_a, on_b) }
    }

    /// Draws a point on each body towards a [`length`](Self::length) apart. It takes [`springiness`](Self::springiness).
    pub fn spring(a: BodyId, b: BodyId, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self { kind: JointKind::Spring, ..Self::rod(a, b, on_a, on_b) }
    }

    /// Drags a point of a body towards a [target](crate::AnyWorld::set_target), with at most `max_force` on each axis.
    /// It takes [`springiness`](Self::springiness).
    pub fn target(body: BodyId, grip: impl Into<Vec2>, max_force: f32) -> Self {
        Self { strength: max_force, ..Self::new(JointKind::Target, [BodyId::default(), body], [grip.into(); 2]) }
    }

    /// The range of the angle in radians, which must be less than a full turn, or of the slide in units.
    pub const fn limits(self, low: f32, high: f32) -> Self {
        Self { limits: Some([low, high]), ..self }
    }

    /// A motor that aims at `speed`, in radians or units a second, with at most `strength` of torque or force.
    ///
    /// What a hinge's or a slider's motor drives is swept as a [bullet](crate::Body::bullet) is.
    pub const fn motor(self, speed: f32, strength: f32) -> Self {
        Self { motor: Some([speed, strength]), ..self }
    }

    /// The spring's natural frequency in hertz, and its damping ratio, where 1 just stops it overshooting. They hold
    /// for any mass, may be from 0 to 10,000, and are 4 and 0.7 by default.
    pub const fn springiness(self, frequency: f32, damping_ratio: f32) -> Self {
        Self { spring: Some([frequency, damping_ratio]), ..self }
    }

    /// The length of a rod, rope or spring, in units: up to 4,096 m. By default it is the distance between its ends.
    pub const fn length(self, length: f32) -> Self {
        Self { length: Some(length), ..self }
    }

    /// Lets the two bodies collide with each other.
    pub const fn collide_connected(mut self) -> Self {
        self.flags.set(JointFlags::COLLIDES, true);
        self
    }

    pub(crate) fn check(&self, tolerances: &Tolerances) -> Result<(), Error> {
        self.anchors.iter().try_for_each(|&anchor| Quantity::Position.vector(anchor, 2.0 * tolerances.range))?;
        Quantity::Direction.vector(self.axis, HUGE)?;
        self.axis.direction().ok_or(Error::TooSmall(Quantity::Direction))?;
        Quantity::Force.within(self.strength, 0.0, f32::MAX)?;
        self.limits.map_or(Ok(()), |limits| self.kind.check_limits(limits, tolerances))?;
        self.motor.map_or(Ok(()), |motor| self.kind.check_motor(motor, tolerances))?;
        self.length.map_or(Ok(()), |length| self.kind.check_length(length, tolerances))?;
        self.spring.map_or(Ok(()), |spring| self.kind.check_spring(spring))
    }
}

fn applies(to_this_kind: bool) -> Result<(), Error> {
    to_this_kind.then_some(()).ok_or(Error::WrongJointKind)
}

impl JointKind {
    pub(crate) fn check_limits(self, [low, high]: [f32; 2], tolerances: &Tolerances) -> Result<(), Error> {
        applies(matches!(self, Self::Revolute | Self::Prismatic | Self::Wheel))?;
        let most = if self == Self::Revolute { TAU } else { 2.0 * tolerances.range };
        Quantity::Limit.vector(Vec2::new(low, high), most)?;
        Quantity::Limit.within(high - low, 0.0, most)
    }

    pub(crate) fn check_motor(self, [speed, strength]: [f32; 2], tolerances: &Tolerances) -> Result<(), Error> {
        applies(matches!(self, Self::Revolute | Self::Prismatic | Self::Wheel))?;
        if self == Self::Prismatic {
            Quantity::Velocity.signed(speed, tolerances.max_speed)
        } else {
            Quantity::Spin.signed(speed, MAX_SPIN)
        }?;
        Quantity::Force.within(strength, 0.0, f32::MAX)
    }

    pub(crate) fn check_length(self, length: f32, tolerances: &Tolerances) -> Result<(), Error> {
        applies(matches!(self, Self::Rod | Self::Rope | Self::Spring))?;
        Quantity::Size.within(length, 0.0, 2.0 * tolerances.range)
    }

    pub(crate) fn check_spring(self, [frequency, damping_ratio]: [f32; 2]) -> Result<(), Error> {
        applies(matches!(self, Self::Wheel | Self::Spring | Self::Target))?;
        Quantity::Frequency.within(frequency, 0.0, 1e4)?;
        Quantity::Damping.within(damping_ratio, 0.0, 1e4)
    }
}
