//! The public types of events and of the hook.

use crate::handles::{BodyId, JointId, ShapeId};
use crate::math::{Pose, Vec2};

/// One side of an [`Event`] or an [`Impact`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Party {
    /// The body. The handle is stale if it has been removed since.
    pub body: BodyId,
    /// The shape.
    pub shape: ShapeId,
    /// Which segment of a chain or cell of a tile map; 0 for any other shape.
    pub piece: u32,
    /// The shape's tag, or if it has none, the body's.
    pub tag: u32,
}

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u8)]
pub enum EventKind {
    /// Two shapes began to touch.
    Began = 0,
    /// They parted, or one was removed or switched off.
    Ended,
    /// They struck each other, harder than they would by resting.
    Hit,
    /// `b` entered the sensor `a`.
    Entered,
    /// `b` left the sensor `a`, or one was removed or switched off.
    Left,
    /// A joint between `a` and `b` was loaded beyond its [strength](crate::Joint::strength), and has been removed. The
    /// two sides name no shapes, and the time is the end of the step.
    Broke,
    /// The hook broke the last solid shape of a dynamic body, which has been [disabled](crate::AnyWorld::set_enabled).
    /// Both sides name that shape, and the time is the end of the step.
    Destroyed,
}

/// Something that happened to a [sensor](crate::Shape::sensor), to a shape that [asks](crate::Shape::events), or to a
/// joint that broke.
///
/// Every `Began` is followed by an `Ended` and every `Entered` by a `Left`, even if `EVENTS` runs out.
///
/// ```
/// use backstop::{Body, EventKind, Shape, World};
///
/// let mut world = World::<2, 2, 2, 0, 8>::new();
/// world.add(Body::fixed().at([1.0, 0.0]).tag(7), Shape::rect(0.2, 1.0)?)?;
/// world.add(Body::dynamic().velocity([90.0, 0.0]), Shape::circle(0.1)?.events())?;
/// world.step(1.0 / 60.0)?;
/// let hit = world.events().find(|event| event.kind == EventKind::Hit).unwrap();
/// assert_eq!((hit.a.tag, hit.speed), (7, 90.0));
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// When, in seconds from the start of its step.
    pub time: f32,
    /// The sensor; or for a contact, the side that is not dynamic, if there is one.
    pub a: Party,
    /// The other side.
    pub b: Party,
    /// For a hit, where it was in the world.
    pub point: Vec2,
    /// For a hit, the unit normal from `a` to `b`.
    pub normal: Vec2,
    /// For a hit, the speed of approach along the normal, in units a second.
    pub speed: f32,
    /// For a hit, the impulse along the normal.
    pub impulse: f32,
    /// For a joint that broke, its handle, which is stale now.
    pub joint: JointId,
}

impl Event {
    /// If this body took part, its side and then the other.
    pub fn involving(&self, body: BodyId) -> Option<(Party, Party)> {
        [(self.a, self.b), (self.b, self.a)].into_iter().find(|(own, _)| own.body == body)
    }
}

/// What the hook of [`step_with`](crate::AnyWorld::step_with) is asked about, at the moment when a
/// [hooked](crate::Shape::hooked) shape meets another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Impact {
    /// The dynamic side, which has nothing to do with a [`Mover`](crate::Mover). Of two,
    /// it is the hooked one, and of two hooked ones the faster.
    pub mover: Party,
    /// What it has hit.
    pub obstacle: Party,
    /// When, in seconds from the start of the step.
    pub time: f32,
    /// Where, in the world.
    pub point: Vec2,
    /// The obstacle's outward unit normal.
    pub normal: Vec2,
    /// The mover's velocity at that moment, in units a second.
    pub velocity: Vec2,
    /// The speed of approach along the normal, in units a second.
    pub speed: f32,
    /// Where the obstacle's body is at that moment.
    pub obstacle_pose: Pose,
    /// The velocity of that body's centre, in units a second.
    pub obstacle_velocity: Vec2,
    /// Its angular velocity, in radians a second.
    pub obstacle_spin: f32,
    /// The impulse along the normal that a [bounce](Response::Bounce) would take, if nothing else held either body.
    pub impulse: f32,
}

/// The game's say at an [`Impact`].
///
/// ```
/// use backstop::{Body, Response, Shape, World};
///
/// // A shot pierces paper, and stops at anything else.
/// const PAPER: u32 = 1;
/// let mut world = World::<3, 3, 2, 0, 4>::new();
/// world.add(Body::fixed().at([1.0, 0.0]).tag(PAPER), Shape::rect(0.01, 1.0)?)?;
/// world.add(Body::fixed().at([3.0, 0.0]), Shape::rect(0.2, 1.0)?)?;
/// let shot = world.add(Body::bullet().velocity([600.0, 0.0]), Shape::circle(0.01)?.hooked())?;
/// world.step_with(1.0 / 60.0, |hit| if hit.obstacle.tag == PAPER { Response::Pass } else { Response::Stop })?;
/// assert!((world.body(shot)?.position().x - 2.89).abs() < 0.01);
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Response {
    /// Collide as the materials say.
    #[default]
    Bounce,
    /// Ignore each other until they are found apart: at the end of a step, or when the hooked one hits something.
    Pass,
    /// The mover stops dead.
    Stop,
    /// The mover leaves at this velocity, less any part of it that goes into the obstacle. If it is not finite,
    /// the mover stops.
    Leave(Vec2),
    /// The mover bounces, and the obstacle is gone from then on: a shape is switched off, and a tile is emptied.
    /// A dynamic body that is left with no solid shape is [destroyed](EventKind::Destroyed).
    Break,
    /// The obstacle is gone as for [`Break`](Self::Break), and the mover goes on. The value is the obstacle's strength:
    /// the impulse that it puts up along the normal before it gives way. At most, that stops the approach. If it is
    /// negative or NaN, it counts as 0.
    ///
    /// ```
    /// use backstop::{Body, Response, Shape, World};
    ///
    /// // Each pane takes 40 N s from a 1 kg stone, and holds if it is struck with less.
    /// let mut world = World::<4, 4, 4, 0, 8>::new();
    /// for x in [1.0, 2.0] {
    ///     world.add(Body::fixed().at([x, 0.0]), Shape::rect(0.01, 2.0)?)?;
    /// }
    /// let stone = world.add(Body::dynamic().velocity([200.0, 0.0]), Shape::rect(0.5, 0.5)?.density(4.0).hooked())?;
    /// world.step_with(1.0 / 60.0, |hit| if hit.impulse > 40.0 { Response::BreakThrough(40.0) } else { Response::Bounce })?;
    /// assert!((world.body(stone)?.velocity().x - 120.0).abs() < 0.01);
    /// # Ok::<(), backstop::Error>(())
    /// ```
    BreakThrough(f32),
}
