//! The ranges of accepted input.

/// The furthest that a body may be from the origin on either axis, in metres. `f32` resolves 0.12 mm there.
pub(crate) const RANGE: f32 = 2048.0;
/// The greatest speed, in metres a second: several times that of any rifle round.
pub(crate) const MAX_SPEED: f32 = 10_000.0;
/// The greatest angular velocity, in radians a second: `MAX_SPEED` at the rim of the smallest wheel.
pub(crate) const MAX_SPIN: f32 = 1e7;
/// The least thickness of a shape, or length of a segment, in metres. It is 16 steps of `f32` at `RANGE`.
pub(crate) const MIN_SIZE: f32 = 0.002;
/// The greatest width or height of a convex shape, in metres. Rounding at a corner grows with its distance from the
/// centre, and must stay well below `TOUCH`.
pub(crate) const MAX_SIZE: f32 = 200.0;
/// The shortest step, in seconds. In a shorter one, rounding would lose too much of even a fast body's motion.
pub(crate) const MIN_STEP: f32 = 1e-5;
/// The longest step, in seconds. It also catches a time that was passed in milliseconds.
pub(crate) const MAX_STEP: f32 = 0.25;
/// The least mass of a body, in any unit. Products of inverse masses must not overflow `f32`.
pub(crate) const MIN_MASS: f32 = 1e-12;
/// The greatest mass of a body, in any unit. Products of inverse masses must not underflow `f32`.
pub(crate) const MAX_MASS: f32 = 1e15;
/// The greatest coordinate or radius of geometry, in any unit. Its fourth power, as in an inertia, fits in `f32`.
pub(crate) const MAX_LENGTH: f32 = 1e8;
/// The limit on input that has no physical limit, in any unit. Its square fits in `f32`.
pub(crate) const HUGE: f32 = 1e18;
/// The greatest coordinate or motion in a query or a projectile, in any unit. A product of two fits in `f32`.
pub(crate) const MAX_QUERY_LENGTH: f32 = 1e12;
/// The greatest multiple of the world's gravity, of either sign. It keeps the product with gravity well within `f32`.
pub(crate) const MAX_GRAVITY_SCALE: f32 = 1000.0;
/// The greatest restitution. Values above 1 are for bumpers, which add energy.
pub(crate) const MAX_RESTITUTION: f32 = 10.0;
/// The greatest coefficient of friction or of rolling resistance. It already grips at any angle short of vertical.
pub(crate) const MAX_FRICTION: f32 = 1000.0;
/// The least number of units in a metre: a game in kilometres.
pub(crate) const MIN_UNIT: f32 = 1e-3;
/// The greatest number of units in a metre. An inertia goes with its fourth power, and must fit in `f32`.
pub(crate) const MAX_UNIT: f32 = 1e4;
/// The least radius of gyration of a custom mass, in metres. With less, any blow would pass `MAX_SPIN`.
pub(crate) const MIN_GYRATION: f32 = 1e-4;
/// The greatest custom inertia, in any unit. Its inverse is still a normal `f32`.
pub(crate) const MAX_INERTIA: f32 = 1e30;

/// A speed may pass its limit by this factor, so that one that was clamped to the limit is not clamped again.
pub(crate) const LIMIT_ROUNDING: f32 = 1.000_001;
/// How far the square of a given rotation's length may be from 1 before it is scaled. One that was read from a body is
/// within this, and so keeps its bits.
pub(crate) const ROTATION_DRIFT: f32 = 1e-6;
/// A size may be short of `MIN_SIZE` by this factor, because it is measured from rounded corners.
pub(crate) const MIN_SIZE_ROUNDING: f32 = 0.99;
/// A size may pass its maximum by this factor, for the same reason.
pub(crate) const MAX_SIZE_ROUNDING: f32 = 1.0001;
/// Factors that scale any finite vector down so that its square fits in `f32`, and its length back up.
pub(crate) const OVERFLOW_SCALE: [f32; 2] = [1e-12, 1e12];

/// How far the square of a direction's length may be from 1 in a saved world. Rounding leaves far less.
pub(crate) const UNIT_LENGTH_ERROR: f32 = 0.01;
/// How far a corner of a saved polygon may be from where its faces put it: as a share of the polygon's size, and of the
/// corner's distance from the origin. Both are well above what welding and rounding leave.
pub(crate) const SAVED_CORNER_ERROR: [f32; 2] = [0.01, 1e-4];
/// The greatest coordinate in a saved joint, in any unit. Its anchors are measured from bodies that may be disabled far
/// out of range.
pub(crate) const MAX_SAVED_LENGTH: f32 = 4.0 * MAX_QUERY_LENGTH;
