//! How a game describes a joint.

use super::linked::{COMPOUND, LENGTHS};
use super::{Coupling, JointFlags, JointKind, JointRecord, Joints, Setting};
use crate::bodies::Bodies;
use crate::error::{Error, Quantity};
use crate::handles::{BodyId, JointId};
use crate::math::Vec2;
use crate::settings::Tolerances;
use crate::storage::{NONE, zeroed};
use crate::tuning::{DEFAULT_SPRINGINESS, HUGE};

/// A joint to be added to a world. Points and axes are given in the world, with the bodies where they stand; angles
/// and slides are measured from there, for the second body against the first.
///
/// The two bodies do not collide with each other unless the joint [says so](Self::collide_connected). A joint takes no
/// energy unless it has [`friction`](Self::friction) or [`damping`](Self::damping), and never breaks unless it has a
/// [`strength`](Self::strength). Every kind takes those three.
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
    kind: JointKind,
    bodies: [BodyId; 2],
    /// The joints that a gear couples.
    coupled: [JointId; 2],
    anchors: [Vec2; 2],
    /// The points that a pulley's rope runs over.
    over: [Vec2; 2],
    axis: Vec2,
    limits: Option<[f32; 2]>,
    length: Option<f32>,
    motor: Option<[f32; 2]>,
    winch: Option<[f32; 2]>,
    spring: Option<[f32; 2]>,
    strength: Option<[f32; 2]>,
    max_force: Option<f32>,
    ratio: Option<f32>,
    friction: f32,
    damping: f32,
    flags: JointFlags,
}

impl Joint {
    fn new(kind: JointKind, bodies: [BodyId; 2], anchors: [Vec2; 2]) -> Self {
        Self {
            kind,
            bodies,
            coupled: [JointId::default(); 2],
            anchors,
            over: [Vec2::ZERO; 2],
            axis: Vec2::X,
            limits: None,
            length: None,
            motor: None,
            winch: None,
            spring: None,
            strength: None,
            max_force: None,
            ratio: None,
            friction: 0.0,
            damping: 0.0,
            flags: JointFlags::LIVE,
        }
    }

    /// A hinge. It takes [`limits`](Self::limits) and a [`motor`](Self::motor).
    #[doc(alias("b2RevoluteJointDef", "hinge"))]
    pub fn revolute(a: BodyId, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Revolute, [a, b], [anchor.into(); 2])
    }

    /// Holds two bodies together as one.
    #[doc(alias = "b2WeldJointDef")]
    pub fn weld(a: BodyId, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Weld, [a, b], [anchor.into(); 2])
    }

    /// Lets `b` slide along an axis fixed in `a`, without turning. It takes [`limits`](Self::limits) and a
    /// [`motor`](Self::motor).
    #[doc(alias("b2PrismaticJointDef", "slider"))]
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
    #[doc(alias = "b2WheelJointDef")]
    pub fn wheel(chassis: BodyId, wheel: BodyId, hub: impl Into<Vec2>, axis: impl Into<Vec2>) -> Self {
        Self { kind: JointKind::Wheel, ..Self::prismatic(chassis, wheel, hub, axis) }
    }

    /// Keeps a point on each body a fixed [`length`](Self::length) apart. It takes a [`winch`](Self::winch).
    #[doc(alias = "b2DistanceJointDef")]
    pub fn rod(a: BodyId, b: BodyId, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        LENGTHS.set();
        Self::new(JointKind::Rod, [a, b], [on_a.into(), on_b.into()])
    }

    /// Keeps a point on each body at most a [`length`](Self::length) apart. It takes a [`winch`](Self::winch).
    pub fn rope(a: BodyId, b: BodyId, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self { kind: JointKind::Rope, ..Self::rod(a, b, on_a, on_b) }
    }

    /// Draws a point on each body towards a [`length`](Self::length) apart. It takes [`springiness`](Self::springiness).
    pub fn spring(a: BodyId, b: BodyId, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self { kind: JointKind::Spring, ..Self::rod(a, b, on_a, on_b) }
    }

    /// Drags a point of a body towards a [target](crate::AnyWorld::set_target), with at most `max_force` on each axis.
    /// It takes [`springiness`](Self::springiness).
    #[doc(alias = "b2MouseJointDef")]
    pub fn target(body: BodyId, grip: impl Into<Vec2>, max_force: f32) -> Self {
        Self { max_force: Some(max_force), ..Self::new(JointKind::Target, [BodyId::default(), body], [grip.into(); 2]) }
    }

    /// Couples two hinges or sliders: it holds the first's travel plus `ratio` times the second's at what it is now.
    /// Two cogs that mesh have a positive ratio, which is the second's teeth over the first's. Its size may be from
    /// 0.0001 to 10,000.
    ///
    /// Its own bodies are the second of each joint, or the first if only that is dynamic. It goes when either joint does.
    ///
    /// ```
    /// use backstop::{Body, Joint, Shape, World};
    ///
    /// let mut world = World::<3, 2, 1, 3>::new();
    /// let frame = world.add_body(Body::fixed())?;
    /// let small = world.add(Body::dynamic(), Shape::circle(0.1)?)?;
    /// let large = world.add(Body::dynamic().at([0.4, 0.0]), Shape::circle(0.3)?)?;
    /// let driver = world.add_joint(Joint::revolute(frame, small, [0.0, 0.0]).motor(6.0, 100.0))?;
    /// let driven = world.add_joint(Joint::revolute(frame, large, [0.4, 0.0]))?;
    /// world.add_joint(Joint::gear(driver, driven, 3.0))?;
    /// world.step(1.0 / 60.0)?;
    /// assert!((world.body(large)?.spin() + 2.0).abs() < 0.01);
    /// # Ok::<(), backstop::Error>(())
    /// ```
    pub fn gear(first: JointId, second: JointId, ratio: f32) -> Self {
        COMPOUND.set();
        let gear = Self::new(JointKind::Gear, [BodyId::default(); 2], [Vec2::ZERO; 2]);
        Self { coupled: [first, second], ratio: Some(ratio), ..gear }
    }

    /// A rope from a point on `a`, `over` two points that are fixed in the world, to a point on `b`. It keeps its first
    /// stretch plus `ratio` times its second to at most a [`length`](Self::length), and can go slack. The ratio is that
    /// of a block and tackle, from 0.0001 to 10,000.
    ///
    /// ```
    /// use backstop::{Body, Joint, Settings, Shape, World};
    ///
    /// let mut world = World::<2, 2, 1, 1>::new();
    /// world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
    /// let light = world.add(Body::dynamic().at([-1.0, 0.0]), Shape::rect(1.0, 1.0)?)?;
    /// let heavy = world.add(Body::dynamic().at([1.0, 0.0]), Shape::rect(1.0, 1.0)?.density(3.0))?;
    /// world.add_joint(Joint::pulley(light, heavy, [-1.0, 0.0], [1.0, 0.0], [[-1.0, 4.0], [1.0, 4.0]], 1.0))?;
    /// world.step(0.02)?;
    /// assert!((world.body(light)?.velocity().y - 0.1).abs() < 0.001);
    /// # Ok::<(), backstop::Error>(())
    /// ```
    pub fn pulley(
        a: BodyId,
        b: BodyId,
        on_a: impl Into<Vec2>,
        on_b: impl Into<Vec2>,
        over: [impl Into<Vec2>; 2],
        ratio: f32,
    ) -> Self {
        COMPOUND.set();
        Self { kind: JointKind::Pulley, over: over.map(Into::into), ratio: Some(ratio), ..Self::rod(a, b, on_a, on_b) }
    }

    /// The range of the angle in radians, which must be less than a full turn, or of the slide in units.
    pub const fn limits(self, low: f32, high: f32) -> Self {
        Self { limits: Some([low, high]), ..self }
    }

    /// A motor that aims at `speed`, in radians or units a second, with at most `strength` of torque or force.
    ///
    /// Once a hinge's or a slider's motor has had a speed other than 0, what it drives is swept as a
    /// [bullet](crate::Body::bullet) is.
    pub const fn motor(self, speed: f32, strength: f32) -> Self {
        Self { motor: Some([speed, strength]), ..self }
    }

    /// A winch that lets a rod or a rope out at `speed` units a second, or draws it in at a negative one, with at most
    /// `max_force`. A greater load pulls the line out.
    pub const fn winch(self, speed: f32, max_force: f32) -> Self {
        Self { winch: Some([speed, max_force]), ..self }
    }

    /// The spring's natural frequency in hertz, and its damping ratio, where 1 just stops it overshooting. They may be
    /// from 0 to 10,000, and are 4 and 0.7 by default.
    ///
    /// They are for the two bodies alone in space, whose reduced mass is less than either's own. A spring that carries
    /// more, as a wheel's does its chassis, is softer for it: give that a [`suspension`](Self::suspension).
    pub const fn springiness(mut self, frequency: f32, damping_ratio: f32) -> Self {
        self.flags.set(JointFlags::STIFFNESS, false);
        Self { spring: Some([frequency, damping_ratio]), ..self }
    }

    /// The spring's force for each unit of stretch, and its damper's for each unit a second, in place of
    /// [`springiness`](Self::springiness).
    pub const fn stiffness(mut self, stiffness: f32, damping: f32) -> Self {
        self.flags.set(JointFlags::STIFFNESS, true);
        Self { spring: Some([stiffness, damping]), ..self }
    }

    /// The [`stiffness`](Self::stiffness) at which the `mass` that the spring carries bounces at this frequency in hertz,
    /// with this damping ratio. It then sags by `gravity / (2π frequency)²`: 25 cm at 1 Hz on Earth, and 1.6 cm at 4 Hz.
    pub const fn suspension(self, mass: f32, frequency: f32, damping_ratio: f32) -> Self {
        let omega = core::f32::consts::TAU * frequency;
        self.stiffness(mass * omega * omega, 2.0 * mass * omega * damping_ratio)
    }

    /// The dry friction against the motion that the joint leaves free, which is 0 by default.
    ///
    /// It is a torque for a hinge, and for a wheel on its axle. It is a force for a slider; for a rod, a rope, a spring
    /// or a target, on each axis of the motion between its ends; and for a pulley, along its first stretch. A gear's acts
    /// on its first joint, and a weld leaves nothing free.
    pub const fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// The viscous damping against the same motion as [`friction`](Self::friction), which is 0 by default: the torque
    /// for each radian a second, or the force for each unit a second.
    pub const fn damping(self, damping: f32) -> Self {
        Self { damping, ..self }
    }

    /// The greatest [force](crate::JointState::force) and [torque](crate::JointState::torque) that it bears.
    ///
    /// Under more it breaks in the middle of the step, having passed on no more than these times the step's length. It
    /// is then removed, with a [`Broke`](crate::EventKind::Broke) event if the world has `EVENTS`.
    ///
    /// ```
    /// use backstop::{Body, EventKind, Joint, Settings, Shape, World};
    ///
    /// // A rope that bears 50 N snaps under 10 kg.
    /// let mut world = World::<2, 1, 1, 1, 4>::new();
    /// world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
    /// let beam = world.add_body(Body::fixed())?;
    /// let load = world.add(Body::dynamic().at([0.0, -2.0]), Shape::rect(1.0, 1.0)?.density(10.0))?;
    /// let rope = world.add_joint(Joint::rope(beam, load, [0.0, 0.0], [0.0, -1.5]).strength(50.0, f32::MAX))?;
    /// world.step(1.0 / 60.0)?;
    /// assert!(world.events().any(|event| event.kind == EventKind::Broke && event.joint == rope));
    /// assert!(world.joint(rope).is_err());
    /// # Ok::<(), backstop::Error>(())
    /// ```
    pub const fn strength(self, force: f32, torque: f32) -> Self {
        Self { strength: Some([force, torque]), ..self }
    }

    /// The length of a rod, rope, spring or pulley, in units: up to 4,096 m. By default it is what its ends give it.
    pub const fn length(self, length: f32) -> Self {
        Self { length: Some(length), ..self }
    }

    /// Lets the two bodies collide with each other.
    pub const fn collide_connected(mut self) -> Self {
        self.flags.set(JointFlags::COLLIDES, true);
        self
    }

    /// Checks the joint, and measures it against the bodies as they stand.
    pub(crate) fn record(
        &self,
        bodies: &Bodies,
        joints: &Joints,
        tolerances: &Tolerances,
    ) -> Result<JointRecord, Error> {
        let mut record = JointRecord {
            kind: self.kind,
            flags: self.flags,
            spring: DEFAULT_SPRINGINESS,
            coupling: Coupling::None,
            ..zeroed()
        };
        if self.kind.is_gear() {
            self.couple(&mut record, bodies, joints)?;
        } else {
            self.anchor(&mut record, bodies, tolerances)?;
        }
        if record.a == record.b {
            return Err(Error::SameBody);
        }
        let spring = if self.flags.has(JointFlags::STIFFNESS) { Setting::Stiffness } else { Setting::Springiness };
        let settings = [
            self.max_force.map(Setting::MaxForce),
            self.ratio.map(Setting::Ratio),
            self.limits.map(|limits| Setting::Limits(Some(limits))),
            self.motor.map(Setting::Motor),
            self.length.map(Setting::Length),
            self.winch.map(|winch| Setting::Winch(Some(winch))),
            self.spring.map(spring),
            Some(Setting::Friction(self.friction)),
            Some(Setting::Damping(self.damping)),
            Some(Setting::Strength(self.strength)),
        ];
        settings.into_iter().flatten().try_for_each(|setting| setting.apply(&mut record, tolerances))?;
        record.length = record.limits[1];
        Ok(record)
    }

    /// Finds the bodies, and puts the anchors and the axis in their frames.
    fn anchor(&self, record: &mut JointRecord, bodies: &Bodies, tolerances: &Tolerances) -> Result<(), Error> {
        record.b = bodies.find(self.bodies[1])?;
        record.a = if self.kind == JointKind::Target { NONE } else { bodies.find(self.bodies[0])? };
        let ([on_a, on_b], [over_a, over_b]) = (self.anchors, self.over);
        [on_a, on_b, over_a, over_b]
            .into_iter()
            .try_for_each(|point| Quantity::Position.vector(point, 2.0 * tolerances.range))?;
        Quantity::Direction.vector(self.axis, HUGE)?;
        let (axis, [a, b]) = (self.axis.direction().ok_or(Error::TooSmall(Quantity::Direction))?, record.poses(bodies));
        (record.anchors, record.axis) = ([a.to_local(on_a), b.to_local(on_b)], a.rotation.undo(axis));
        record.reference = a.rotation.inverse() * b.rotation;
        record.limits[1] = (on_b - on_a).length();
        if let Some(ratio) = COMPOUND.keep(self.ratio) {
            record.coupling = Coupling::Pulley { over: self.over };
            record.limits[1] = (on_a - over_a).length() + ratio * (on_b - over_b).length();
        }
        Ok(())
    }

    /// Finds a gear's joints, and takes its bodies and anchors from them.
    fn couple(&self, record: &mut JointRecord, bodies: &Bodies, joints: &Joints) -> Result<(), Error> {
        let end = |id: JointId| {
            let joint = joints.find(id)?;
            matches!(joint.kind, JointKind::Revolute | JointKind::Prismatic)
                .then_some(())
                .ok_or(Error::WrongJointKind)?;
            let second = bodies.flags(joint.b).is_dynamic() || !bodies.flags(joint.a).is_dynamic();
            let (body, anchor) = if second { (joint.b, joint.anchors[1]) } else { (joint.a, joint.anchors[0]) };
            let [a, b] = joint.poses(bodies);
            let travel =
                if joint.kind.slides() { joint.extension([a, b]) } else { joint.angle(a.rotation, b.rotation) };
            Ok((body, anchor, travel))
        };
        let (first, second) = (end(self.coupled[0])?, end(self.coupled[1])?);
        (record.a, record.b, record.anchors) = (first.0, second.0, [first.1, second.1]);
        record.reference = bodies.pose(record.a).rotation.inverse() * bodies.pose(record.b).rotation;
        // The ratio is 0 so far, and setting it will move the phase.
        record.coupling =
            Coupling::Gear { joints: self.coupled.map(|id| id.index), travels: [first.2, second.2], phase: -first.2 };
        Ok(())
    }
}
