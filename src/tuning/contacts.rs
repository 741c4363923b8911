//! How contacts are made, kept and ended.

/// The thickest skin of a shape, in slops. Resting bodies then stay well clear of each other's cores.
pub(crate) const SKIN_SLOPS: f32 = 2.0;
/// The thickest skin of a shape as a share of its inner radius, so that every shape has a core.
pub(crate) const SKIN_SHARE: f32 = 0.5;

/// How much the distance between centres counts, against the half perimeter, when a box is inserted in a tree. It is
/// small enough only to break ties.
pub(crate) const TREE_TIE_BREAK: f32 = 0.01;
/// How many steps of its present motion a slow shape's box makes room for. More makes more pairs; fewer, more updates.
pub(crate) const FORESIGHT: f32 = 3.0;
/// A shape is fast if it moves further in a step than its inner radius, or than this share of its body's extent. The
/// second keeps a long thin shape from counting as fast at a crawl.
pub(crate) const FAST_EXTENT_SHARE: f32 = 0.25;

/// How much a manifold prefers the first shape's face, as a share of the skin, so that it does not flicker between two.
pub(crate) const FACE_BIAS: f32 = 0.02;
/// The least cosine between a contact's old and new normals at which it keeps its impulses: a turn of 26 degrees.
pub(crate) const WARM_START_MIN_COS: f32 = 0.9;
/// The slops of a manifold's life that each radian of turning together uses up. Each turn rounds the stored normal.
pub(crate) const RECYCLE_TURN_COST: f32 = 0.05;
/// A normal is hidden if a neighbour's surface rises towards it by more than this slope. Less is rounding.
pub(crate) const HIDDEN_SLOPE: f32 = 0.001;
/// The gap within which a pair that has met still counts as touching, as a share of the speculative distance. It is
/// wider than `TOUCH`, so that a touch does not flicker and an owed bounce is paid.
pub(crate) const LASTING_TOUCH: f32 = 0.25;
/// The least approach speed that makes a hit event without gravity, as a multiple of the least that bounces.
pub(crate) const MIN_HIT: f32 = 4.0;
/// The share of a body's contact impulses that may seem to cancel by rounding alone, since normals are not exactly of
/// unit length. It does not count as a crushing load, which is thus exactly 0 for a body that is pushed from one side.
pub(crate) const CANCELLING_NOISE: f32 = 1e-5;

/// The spin below which a body counts as at rest, in radians a second. With more, a wheel would visibly freeze.
pub(crate) const SLEEP_SPIN: f32 = 0.1;
/// The longest step that the test for rest allows for, in seconds. Depenetration moves a body so far a step, so in a
/// longer one a body that is still being pushed out would look slow.
pub(crate) const SLEEP_LONGEST_STEP: f32 = 0.02;
