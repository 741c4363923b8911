//! Casts in closed form, whose cost does not depend on the distance covered.

use super::Hull;
use crate::math::{Pose, Vec2, sqrt};

/// Where along a straight motion a shape first touches another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Cast {
    /// The share of the motion that is free, from 0 to 1. It is 0 if they touch at the start.
    pub fraction: f32,
    /// The obstacle's outward unit normal there.
    pub normal: Vec2,
}

/// When a moving point first comes within `reach` of a polygon, in the polygon's frame.
pub(crate) fn cast_point(from: Vec2, motion: Vec2, target: Hull, reach: f32) -> Option<Cast> {
    let (distance, normal, _) = target.nearest(from);
    if distance <= reach {
        return Some(Cast { fraction: 0.0, normal });
    }
    if distance + normal.dot(motion) > reach {
        return None;
    }
    // The last face plane to be entered holds the hit, unless a corner is met there first.
    if !target.is_circle() {
        let (face, fraction) = target.best(|face| {
            let (gap, closing) = (face.normal.dot(from - face.point) - reach, -face.normal.dot(motion));
            if gap < 0.0 {
                -1.0
            } else if closing > 0.0 {
                gap / closing
            } else if gap > 0.0 {
                2.0
            } else {
                -1.0
            }
        });
        if fraction > 1.0 {
            return None;
        }
        let (start, end) = (target.corner(face), target.point(target.after(face)));
        let at = from + motion * fraction;
        // Rounding must not let a ray between two shapes that share a corner.
        let slack = 2.0 * f32::EPSILON * (from.manhattan() + at.manhattan());
        let on_face = start.normal.cross(at - start.point) >= -slack && start.normal.cross(at - end) <= slack;
        // Nor between two faces, where with no radius nothing catches it: a line with corners on both sides hits.
        let straddled =
            || [motion.perp(), -motion.perp()].into_iter().all(|side| target.lowest(side) <= side.dot(from));
        if fraction >= 0.0 && (on_face || (reach == 0.0 && straddled())) {
            return Some(Cast { fraction, normal: start.normal });
        }
    }
    let length = motion.length();
    let direction = motion * (1.0 / length);
    let mut first: Option<Cast> = None;
    for corner in target.corners {
        // From the miss distance, and not a quadratic's discriminant, which cancels badly at long range.
        let (ahead, aside) = (direction.dot(corner.point - from), direction.cross(corner.point - from));
        if ahead > 0.0 && aside.abs() <= reach {
            let short = sqrt((reach - aside) * (reach + aside));
            let fraction = crate::math::max(ahead - short, 0.0) / length;
            if fraction <= first.map_or(1.0, |hit| hit.fraction) {
                let normal = (direction * -short - direction.perp() * aside).direction().unwrap_or(-direction);
                first = Some(Cast { fraction, normal });
            }
        }
    }
    first
}

/// When `b`, moving by `motion` in `a`'s frame, first comes within `reach` of `a`, polygon to polygon.
///
/// They must start apart. Then the first touch is a corner of one on the outline of the other.
pub(crate) fn cast_corners(a: Hull, b: Hull, b_in_a: &Pose, motion: Vec2, reach: f32) -> Option<Cast> {
    let mut first: Option<Cast> = None;
    let mut keep = |hit: Option<Cast>| {
        if hit.is_some_and(|hit| first.is_none_or(|first| hit.fraction < first.fraction)) {
            first = hit;
        }
    };
    if !a.is_circle() || b.is_circle() {
        for corner in b.corners {
            keep(cast_point(b_in_a.to_world(corner.point), motion, a, reach));
        }
    }
    if !b.is_circle() {
        for corner in a.corners {
            let hit = cast_point(b_in_a.to_local(corner.point), b_in_a.rotation.undo(-motion), b, reach);
            keep(hit.map(|hit| Cast { normal: -b_in_a.rotation.apply(hit.normal), ..hit }));
        }
    }
    first
}
