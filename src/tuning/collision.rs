//! Distances and depths at which shapes count as near, touching or overlapping.

use super::SLOP;

/// The speculative distance: the gap within which a contact is made while `sweep` is on, in metres. With more, bodies
/// that would have missed are deflected.
pub(crate) const REACH: f32 = 4.0 * SLOP;
/// The gap that counts as touching, in metres. It must exceed the rounding error in a resting contact.
pub(crate) const TOUCH: f32 = 0.04 * SLOP;
/// How far two bodies may move relative to each other before their manifold is rebuilt, as a share of the pair's slop.
/// It is below 1 so that the error of a reused manifold stays within the slop.
pub(crate) const RECYCLE: f32 = 0.6;
/// The margin round a slow shape's box in the broad phase, in metres. More makes more pairs; less, more tree updates.
pub(crate) const MARGIN: f32 = 0.04;

// Each shape is a core with a thin skin round it. A pair's skin is the overlap at which the two cores could first
// meet. The next four constants are shares of it.

/// The most slop that a pair gets, so that a resting body stays well short of `DEEPEST` and triggers no impacts.
pub(crate) const SLOP_SHARE: f32 = 0.3;
/// The deepest overlap that a swept path may reach. The rest of the skin absorbs rounding.
pub(crate) const DEEPEST: f32 = 0.8;
/// The precision of a time of impact. It is a quarter of the slop for shapes of ordinary size.
pub(crate) const PRECISION: f32 = 1.0 / 16.0;
/// The overlap beyond which a pair must have been created or squeezed into it, and so is left to `depenetration`.
pub(crate) const BURIED: f32 = 1.5;

/// The rotation after which the solver's linearisation of a joint or a contact is too inaccurate, in radians.
pub(crate) const STALE_TURN: f32 = 0.25;
/// The least approach speed that bounces when no gravity presses the pair together, in metres a second. It keeps
/// rounding noise from bouncing.
pub(crate) const MIN_BOUNCE: f32 = 0.005;

/// The least cosine between a normal and a one-way shape's up direction at which the shape is solid. It admits slopes
/// of up to 84 degrees, and excludes vertical sides whatever the rounding.
pub(crate) const ONE_WAY_MIN_COS: f32 = 0.1;
/// How much a flat face of a rounded one-way shape is preferred to the shape's highest point, as a share of its radius.
/// On a level face the two tie, and rounding must not choose between them.
pub(crate) const ONE_WAY_FACE_BIAS: f32 = 0.01;

/// A shape is slender if its body reaches this many times its inner radius. Its box is then a poor guide to what is near.
pub(crate) const SLENDER_SHAPE: f32 = 12.0;
