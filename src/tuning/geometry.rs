//! Tolerances of the vector arithmetic and of convex geometry.

/// The shortest vector that has a direction, in any unit. The square of a much shorter one underflows `f32`.
pub(crate) const MIN_NORMALIZABLE: f32 = 1e-18;
/// The least speed or impulse that is kept, in any unit. It is 2^-63, the least number whose square is not denormal.
pub(crate) const NEGLIGIBLE: f32 = 1.0 / (1_u64 << 63) as f32;
/// The least mass or stiffness that is inverted, in any unit. Its inverse can still be multiplied without overflow.
pub(crate) const MIN_INVERTIBLE: f32 = 1e-30;

/// A polygon's corner is dropped if it is this close to another or to a straight edge, as a share of the polygon's
/// size. It is about eight rounding errors of `f32`.
pub(crate) const WELD: f32 = 1e-6;
/// For welding, a polygon's size is at least this share of its distance from the origin, because rounding grows with
/// the coordinates.
pub(crate) const WELD_OFFSET_SHARE: f32 = 0.25;
/// How far a point may lie inside the hull without making the polygon concave, as a share of its size. It is above
/// `WELD`, so that a welded corner is not taken for a dent.
pub(crate) const CONVEXITY_TOLERANCE: f32 = 4.0 * WELD;
/// `WELD` for an outline that is cut into pieces. It is above `WELD`, so that no piece is taken for flat.
pub(crate) const OUTLINE_WELD: f32 = 4.0 * WELD;
/// The most points in an outline. Cutting one up takes a bit of stack for each, and time in their square or more.
pub(crate) const MAX_OUTLINE_POINTS: usize = 1024;
/// A bound on the rounding error of a point on a ray, as a share of the size of its coordinates.
pub(crate) const CAST_ROUNDING: f32 = 2.0 * f32::EPSILON;

/// The cap on the iterations of GJK. The Minkowski difference of two 8-gons has 16 corners, and none is visited twice.
pub(crate) const MAX_GJK_ITERATIONS: u32 = 20;

/// The base-2 logarithm of the segments in a leaf of a chain's index. With 8, the index is half the size of the points.
pub(crate) const CHAIN_RUN_LOG2: usize = 3;
