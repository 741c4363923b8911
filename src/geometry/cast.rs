//! Casts in closed form, whose cost does not depend on the distance covered.

use super::Hull;
use crate::math::{Pose, Vec2, divide, invert, sqrt};
use crate::tuning::CAST_ROUNDING;

/// Where along a straight motion a shape first touches another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Cast {
    /// The share of the motion that is free, from 0 to 1. It is 0 if they touch at the start.
    pub fraction: f32,
    /// The obstacle's outward unit normal at the point that is hit.
    pub normal: Vec2,
}

/// When a moving point first comes within `radius` of a polygon, in the polygon's frame.
pub(crate) fn cast_point(from: Vec2, motion: Vec2, target: Hull, radius: f32) -> Option<Cast> {
    let (distance, normal, _) = target.nearest(from);
    if distance <= radius {
        return Some(Cast { fraction: 0.0, normal });
    }
    if distance + normal.dot(motion) > radius {
        return None;
    }
    // Clips the ray against each face's plane; the hit is on the last plane entered, unless it is at a corner. A plane
    // that the ray starts behind scores -1, and one that it never reaches scores 2, which is a miss.
    if !target.is_circle() {
        let (face, fraction) = target.best(|face| {
            let (gap, closing) = (face.normal.dot(from - face.point) - radius, -face.normal.dot(motion));
            if gap < 0.0 {
                -1.0
            } else if closing > 0.0 {
                divide(gap, closing)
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
        // Each face is lengthened by the rounding error, so that a ray cannot slip between shapes that share a corner.
        let rounding = CAST_ROUNDING * (from.manhattan() + at.manhattan());
        let on_face = start.normal.cross(at - start.point) >= -rounding && start.normal.cross(at - end) <= rounding;
        // With no radius, there is no circle at a corner to catch a ray that rounding puts between two faces. So a ray
        // also hits if the polygon has corners on both sides of it.
        let straddled =
            || [motion.perp(), -motion.perp()].into_iter().all(|side| target.min_projection(side) <= side.dot(from));
        if fraction >= 0.0 && (on_face || (radius == 0.0 && straddled())) {
            return Some(Cast { fraction, normal: start.normal });
        }
    }
    let length = motion.length();
    let direction = motion * invert(length);
    let mut first: Option<Cast> = None;
    for corner in target.corners {
        // Intersects the ray with the corner's circle by way of the miss distance. The usual quadratic's discriminant
        // cancels badly at long range.
        let (ahead, aside) = (direction.dot(corner.point - from), direction.cross(corner.point - from));
        if ahead > 0.0 && aside.abs() <= radius {
            let half_chord = sqrt((radius - aside) * (radius + aside));
            let fraction = crate::math::max(ahead - half_chord, 0.0) / length;
            if fraction <= first.map_or(1.0, |hit| hit.fraction) {
                let normal = (direction * -half_chord - direction.perp() * aside).direction().unwrap_or(-direction);
                first = Some(Cast { fraction, normal });
            }
        }
    }
    first
}

/// When `b`, moving by `motion` in `a`'s frame, first comes within `radius` of `a`, polygon to polygon.
///
/// They must start apart. Then the first touch is a corner of one on the outline of the other.
pub(crate) fn cast_corners(a: Hull, b: Hull, b_in_a: &Pose, motion: Vec2, radius: f32) -> Option<Cast> {
    let mut first: Option<Cast> = None;
    // Two circles need only one cast, and a circle and a polygon only the circle's.
    let from_b = if !a.is_circle() || b.is_circle() { b.corners } else { &[] };
    let from_a = if b.is_circle() { &[] } else { a.corners };
    for (index, corner) in from_b.iter().chain(from_a).enumerate() {
        let reversed = index >= from_b.len();
        let (from, motion, target) = if reversed {
            (b_in_a.to_local(corner.point), b_in_a.rotation.undo(-motion), b)
        } else {
            (b_in_a.to_world(corner.point), motion, a)
        };
        if let Some(hit) = cast_point(from, motion, target, radius)
            .filter(|hit| first.is_none_or(|first| hit.fraction < first.fraction))
        {
            first = Some(if reversed { Cast { normal: -b_in_a.rotation.apply(hit.normal), ..hit } } else { hit });
        }
    }
    first
}
