//! One-way platforms. A body lands on one when its lowest point, its foot, crosses the top surface from above; overlap
//! alone never counts. This works with any set of strategies.

use crate::geometry::Hull;
use crate::geometry::axis::gap_along;
use crate::math::{Pose, Vec2, max};
use crate::tuning::{ONE_WAY_FACE_BIAS, ONE_WAY_MIN_COS};

/// The fraction of a step at which a foot crosses a surface, from its heights above it before and after.
///
/// A foot that starts within `slop` below the surface counts as above it.
///
/// ```
/// use backstop::ccd::one_way::crossing;
///
/// assert_eq!(crossing(0.1, -0.3, 0.005), Some(0.25));
/// assert_eq!(crossing(-0.3, 0.1, 0.005), None); // jumping up through it
/// ```
pub fn crossing(above: f32, now: f32, slop: f32) -> Option<f32> {
    (above >= -slop && now < -slop).then(|| max(above, 0.0) / (max(above, 0.0) - now))
}

/// Finds the upward surface of `platform` that `body` is highest above. Returns its normal, the height, and the index
/// of its face unless it is the highest point of a rounded platform.
pub(crate) fn height(platform: Hull, up: Vec2, body: Hull, body_in_platform: &Pose) -> (Vec2, f32, Option<usize>) {
    let (face, gap) = platform.best(|face| {
        if face.normal.dot(up) > ONE_WAY_MIN_COS { platform.face_gap(face, body, body_in_platform) } else { f32::MIN }
    });
    let gap = gap - platform.radius - body.radius;
    // A rounded platform may have no upward face, so the level plane through its highest point counts too.
    let summit = if platform.radius > 0.0 { gap_along(up, platform, body, body_in_platform) } else { f32::MIN };
    let tolerance = ONE_WAY_FACE_BIAS * platform.radius;
    if summit > gap + tolerance { (up, summit, None) } else { (platform.corner(face).normal, gap, Some(face)) }
}
