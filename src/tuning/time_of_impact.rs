//! Iteration caps and tolerances of the sweeps.

/// The cap on the separating axes that one time of impact tries. After it, conservative advancement takes over.
pub(crate) const MAX_TOI_ITERATIONS: u32 = 20;
/// The cap on the root finder's iterations. Half are bisections, and 25 of those exhaust the precision of `f32`.
pub(crate) const MAX_ROOT_ITERATIONS: u32 = 50;
/// The cap on the pairs of corners tried along one axis: the Minkowski difference of two 8-gons has 16 corners.
pub(crate) const MAX_DEEPEST_POINTS: u32 = 16;
/// The cap on the iterations of conservative advancement, which converges slowly at a graze.
pub(crate) const MAX_ADVANCEMENT_ITERATIONS: u32 = 64;
/// The root finder's tolerance, as a share of the target's. It is below 1 so that the root still counts as touching
/// when the gap is measured again.
pub(crate) const ROOT_TOLERANCE: f32 = 0.9;
/// A floor on the second derivative of a gap, in any unit of length, which avoids a division by zero.
pub(crate) const MIN_CURVATURE: f32 = 1e-20;

/// A swept box is merely padded for rotation if no corner's arc is longer than this share of the box's half perimeter.
/// That saves a second pass over the corners, and adds little area.
pub(crate) const SWEPT_BOUNDS_SMALL_ARC: f32 = 0.02;
/// The rotation, in radians, from which a swept box encloses the shape's whole bounding circle. There the padding for
/// an arc reaches half the circle's radius, and stops being the tighter bound.
pub(crate) const SWEPT_BOUNDS_LARGE_TURN: f32 = 2.0;
