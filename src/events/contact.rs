//! A contact as a game reads it.

use super::Party;
use crate::math::{Vec2, invert};

/// One of the points at which two shapes touch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[doc(alias = "b2ManifoldPoint")]
pub struct ContactPoint {
    /// Where it was in the world, at the contact's [time](Contact::time).
    pub point: Vec2,
    /// The distance between the surfaces there, which is negative if they overlapped.
    #[doc(alias = "separation")]
    pub gap: f32,
    /// The impulse along the normal, with that of any bounce.
    #[doc(alias = "normalImpulse")]
    pub impulse: f32,
}

/// What two shapes did to each other at one moment of the last step, in a world that
/// [records](crate::AnyWorld::record_contacts) it.
///
/// A pair has one for the start of the step if it touched then, and one for each impact in which it bore a load.
/// Between them, a body's contacts hold all the momentum that other shapes gave it.
///
/// ```
/// use backstop::{Body, Shape, world_type};
///
/// let mut world = <world_type! { bodies: 2, shapes: 2, contacts: 2, records: 4 }>::new();
/// world.record_contacts(true)?;
/// world.add(Body::fixed().at([1.5, 0.0]), Shape::rect(1.0, 4.0)?)?;
/// let block = world.add(Body::dynamic().velocity([90.0, 0.0]), Shape::rect(1.0, 1.0)?)?; // 1 kg
/// world.step(1.0 / 60.0)?;
///
/// let blow = world.contacts_of(block)?.next().unwrap();
/// assert_eq!(blow.points().len(), 2);
/// assert!((blow.impulse().x + 90.0).abs() < 0.1 && (blow.time - 0.5 / 90.0).abs() < 1e-4);
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias("b2ContactData", "b2Manifold"))]
pub struct Contact {
    /// The side that the normal points away from.
    pub a: Party,
    /// The side that the impulses are given for. `a` took their opposites.
    pub b: Party,
    /// The unit normal from `a` to `b`.
    pub normal: Vec2,
    /// When it was solved, in seconds from the start of the step.
    pub time: f32,
    /// The speed of approach along the normal before it was solved, in units a second.
    pub speed: f32,
    /// A second point that is not in use is all zeros.
    pub(crate) points: [ContactPoint; 2],
    pub(crate) friction: f32,
    /// The length of the step that the impulses are for.
    pub(crate) dt: f32,
    pub(crate) two_points: bool,
    pub(crate) asleep: bool,
}

impl Contact {
    /// Its one or two points.
    pub fn points(&self) -> &[ContactPoint] {
        if self.two_points { &self.points } else { core::slice::from_ref(&self.points[0]) }
    }

    /// The impulse along the normal, at all its points together.
    pub const fn normal_impulse(&self) -> f32 {
        self.points[0].impulse + self.points[1].impulse
    }

    /// The impulse of friction on `b`, along [`normal.perp()`](Vec2::perp). The points share it.
    #[doc(alias = "tangentImpulse")]
    pub const fn friction_impulse(&self) -> f32 {
        self.friction
    }

    /// The whole impulse on `b`.
    pub fn impulse(&self) -> Vec2 {
        self.normal * self.normal_impulse() + self.normal.perp() * self.friction
    }

    /// The whole impulse on `b` over the length of the step. For a contact at rest, that is the force that it bears.
    pub fn force(&self) -> Vec2 {
        self.impulse() * invert(self.dt)
    }

    /// Whether the bodies were asleep, so that the impulses are those of the load that they fell asleep under.
    pub const fn is_asleep(&self) -> bool {
        self.asleep
    }

    /// The same contact with `a` and `b` exchanged.
    pub(crate) fn flipped(self) -> Self {
        Self { a: self.b, b: self.a, normal: -self.normal, ..self }
    }

    /// The impulses of the same forces in a step of another length.
    pub(crate) fn over(mut self, dt: f32) -> Self {
        if dt != self.dt {
            let scale = dt * invert(self.dt);
            self.points.iter_mut().for_each(|point| point.impulse *= scale);
            (self.friction, self.dt) = (self.friction * scale, dt);
        }
        self
    }

    /// Adds impulses along the normal at each point, and along the tangent.
    pub(super) fn add(&mut self, [first, second, friction]: [f32; 3]) {
        self.points[0].impulse += first;
        self.points[usize::from(self.two_points)].impulse += second;
        self.friction += friction;
    }
}
