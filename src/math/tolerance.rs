//! Every tolerance and limit. Lengths are in metres, and are multiplied by the world's unit.

/// The default overlap that is left alone. With less, stacks have nowhere to rest; more shows.
pub(crate) const SLOP: f32 = 0.005;
/// The default share of the remaining overlap that a step corrects. All of it throws things.
pub(crate) const CORRECTION: f32 = 0.2;
/// The default for the most overlap that a step counts, which caps how fast a buried body rises.
pub(crate) const MAX_OVERLAP: f32 = 0.2;
/// The default cap on the parts that `substep` cuts a step into.
pub(crate) const MAX_SUBSTEPS: u8 = 8;
/// The default impacts for a body in a step. An elastic ball needs 36 to get out of a 5 degree corner.
pub(crate) const IMPACT_BUDGET: u8 = 64;
/// Further impacts for a body that is out of budget and caught between two walls, before it counts as squeezed.
pub(crate) const IMPACT_RESERVE: u8 = 64;

/// How far ahead contacts are made while `sweep` covers the rest. More deflects bodies that would have missed.
pub(crate) const REACH: f32 = 4.0 * SLOP;
/// A gap that counts as touching. It has to exceed the rounding in a resting contact.
pub(crate) const TOUCH: f32 = 0.04 * SLOP;
/// How far two bodies may move before their manifold is built again, as a share of the pair's slop.
pub(crate) const RECYCLE: f32 = 0.6;
/// Slack round a slow shape in the broad phase. More makes more pairs; less, more tree updates.
pub(crate) const MARGIN: f32 = 0.04;

// A pair's skin is the overlap at which its cores could first meet. These are shares of it.
/// The most slop that a pair gets, so that a resting body leaves the sweep room to work in.
pub(crate) const SLOP_SHARE: f32 = 0.3;
/// The overlap that no path may exceed. The rest is left for rounding.
pub(crate) const DEEPEST: f32 = 0.8;
/// The precision of a time of impact: a quarter of the slop, for shapes of ordinary size.
pub(crate) const PRECISION: f32 = 1.0 / 16.0;
/// A pair this deep was created or squeezed into overlap, and is left to `depenetration`.
pub(crate) const BURIED: f32 = 1.5;

/// The turn in radians after which the solver's straight-line view of a hinge or a contact is stale.
pub(crate) const STALE_TURN: f32 = 0.25;
/// The least approach that bounces when no gravity presses the pair together, in metres a second.
pub(crate) const MIN_BOUNCE: f32 = 0.005;

/// A body slower than this, in metres a second, for `SLEEP_TIME` seconds may sleep.
pub(crate) const SLEEP_SPEED: f32 = 0.03;
pub(crate) const SLEEP_TIME: f32 = 0.5;

/// The furthest that a body may be from the origin on either axis. `f32` resolves 0.12 mm there.
pub(crate) const RANGE: f32 = 2048.0;
/// The greatest speed, in metres a second.
pub(crate) const MAX_SPEED: f32 = 10_000.0;
/// The greatest spin even of a wheel, in radians a second: `MAX_SPEED` at the rim of the smallest.
pub(crate) const MAX_SPIN: f32 = 1e7;
/// The least thickness of a shape, or length of a segment.
pub(crate) const MIN_SIZE: f32 = 0.002;
/// The greatest width or height of a convex shape.
pub(crate) const MAX_SIZE: f32 = 200.0;
/// The shortest and longest steps, in seconds.
pub(crate) const MIN_STEP: f32 = 0.001;
pub(crate) const MAX_STEP: f32 = 0.25;
/// The least and greatest mass of a body. Products of inverse masses must stay within `f32`.
pub(crate) const MIN_MASS: f32 = 1e-12;
pub(crate) const MAX_MASS: f32 = 1e15;
