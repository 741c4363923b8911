//! One-way platforms, which are decided by crossing and never by overlap, with any set of strategies.

use crate::geometry::Hull;
use crate::geometry::axis::gap_along;
use crate::math::{Pose, Vec2, max};

/// A face is a top if its normal leans at least this far towards the solid side: up to 84 degrees of slope.
pub(crate) const TOP: f32 = 0.1;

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

/// The top of `platform` that `body` is highest above: its normal, the height, and its face if it is one.
pub(crate) fn height(platform: Hull, up: Vec2, body: Hull, body_here: &Pose) -> (Vec2, f32, Option<usize>) {
    let (face, gap) = platform
        .best(|face| if face.normal.dot(up) > TOP { platform.face_gap(face, body, body_here) } else { f32::MIN });
    let gap = gap - platform.radius - body.radius;
    // A round platform's top is wherever it is highest.
    let summit = if platform.radius > 0.0 { gap_along(up, platform, body, body_here) } else { f32::MIN };
    let tolerance = 0.01 * platform.radius;
    if summit > gap + tolerance { (up, summit, None) } else { (platform.corner(face).normal, gap, Some(face)) }
}
