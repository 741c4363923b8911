//! Separating axes. The gap along any axis is a lower bound on the signed distance, and along the best it is exact.

use core::hint::select_unpredictable;

use super::{Corner, Hull};
use crate::math::lanes::{self, WIDTH, columns, get, splat};
use crate::math::{Pose, Rot, Vec2, divide, max, min};
use crate::tuning::MIN_NORMALIZABLE;

/// What defines an axis, and so which shape it rotates with: two nearest points, or a face of one shape.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Feature {
    Points,
    FaceA,
    FaceB,
}

/// A candidate separating axis.
#[derive(Clone, Copy)]
pub(crate) struct Axis {
    /// The unit normal from the first shape to the second, in the first's frame.
    pub normal: Vec2,
    /// The gap between the surfaces along the normal; negative in overlap.
    pub gap: f32,
    pub feature: Feature,
}

/// For a pair with a circle, the axis to its centre with the gap there, ignoring the radii; and that centre.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) fn axis_to_center(a: Hull, b: Hull, b_in_a: &Pose) -> (Axis, Vec2) {
    let (center, (gap, normal, on_face), face) = if b.is_circle() {
        let center = b_in_a.to_world(b.point(0));
        (center, a.nearest(center), Feature::FaceA)
    } else {
        let (gap, normal, on_face) = b.nearest(b_in_a.to_local(a.point(0)));
        (a.point(0), (gap, -b_in_a.rotation.apply(normal), on_face), Feature::FaceB)
    };
    (Axis { normal, gap, feature: if on_face { face } else { Feature::Points } }, center)
}

impl Hull<'_> {
    /// The signed distance from the polygon to a point, ignoring the radius. Also returns the outward direction there,
    /// and whether the nearest feature is a face.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn nearest(&self, point: Vec2) -> (f32, Vec2, bool) {
        let mut corner = self.point(0);
        let mut fallback = Vec2::X;
        if !self.is_circle() {
            let (face, height) = self.best(|corner| corner.normal.dot(point - corner.point));
            let (from, to) = (self.corner(face), self.point(self.after(face)));
            let inside = height < 0.0 && self.corners.len() > 2;
            corner = if inside {
                return (height, from.normal, true);
            } else if from.normal.cross(point - from.point) < 0.0 {
                from.point
            } else if from.normal.cross(point - to) > 0.0 {
                to
            } else {
                return (height, from.normal, true);
            };
            fallback = from.normal;
        }
        let offset = point - corner;
        let length = offset.length();
        (length, if length > MIN_NORMALIZABLE { offset * divide(1.0, length) } else { fallback }, false)
    }

    /// The gap from one of this polygon's faces to another polygon, without the radii.
    pub(crate) fn face_gap(&self, face: &Corner, other: Hull, other_in_self: &Pose) -> f32 {
        other.min_projection(other_in_self.rotation.undo(face.normal))
            + face.normal.dot(other_in_self.position - face.point)
    }

    /// The face that separates best, and its gap without the radii.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn best_face(&self, other: Hull, other_in_self: &Pose) -> (usize, f32) {
        let (Rot { cos, sin }, position) = (other_in_self.rotation, other_in_self.position);
        let (mut best, mut first) = ((0, f32::MIN), 0);
        // Tests one face in each SIMD lane. Lanes past the end repeat the last face, and so never win.
        while first < self.corners.len() {
            let [x, y, nx, ny] = columns(|lane| {
                let Corner { point, normal } = self.corner((first + lane).min(self.corners.len() - 1));
                [point.x, point.y, normal.x, normal.y]
            });
            let (ux, uy) = (splat(cos) * nx + splat(sin) * ny, splat(cos) * ny - splat(sin) * nx);
            let mut lowest = splat(f32::MAX);
            for corner in other.corners {
                lowest = lanes::min(splat(corner.point.x) * ux + splat(corner.point.y) * uy, lowest);
            }
            let gaps = lowest + (nx * (splat(position.x) - x) + ny * (splat(position.y) - y));
            for lane in 0..WIDTH {
                let gap = get(&gaps, lane);
                best = (select_unpredictable(gap > best.1, first + lane, best.0), max(gap, best.1));
            }
            first += WIDTH;
        }
        best
    }
}

/// The gap between two surfaces along a unit direction in `a`'s frame.
pub(crate) fn gap_along(normal: Vec2, a: Hull, b: Hull, b_in_a: &Pose) -> f32 {
    a.min_projection(-normal) + b.min_projection(b_in_a.rotation.undo(normal)) + normal.dot(b_in_a.position)
        - a.radius
        - b.radius
}

/// The axis along which two shapes are furthest apart, or overlap least.
///
/// For two polygons, that is the normal of a face, or else the line between their two nearest corners. With at most
/// eight corners each, trying them all is quicker than a search such as GJK, and has few branches.
pub(crate) fn separation(a: Hull, b: Hull, b_in_a: &Pose) -> Axis {
    let radii = a.radius + b.radius;
    if a.is_circle() || b.is_circle() {
        let Axis { normal, gap, feature } = axis_to_center(a, b, b_in_a).0;
        return Axis { normal, gap: gap - radii, feature };
    }
    let (on_a, on_b) = (a.best_face(b, b_in_a), b.best_face(a, &b_in_a.inverse()));
    let gap = max(on_a.1, on_b.1);
    let face = if on_a.1 >= on_b.1 {
        Axis { normal: a.corner(on_a.0).normal, gap: gap - radii, feature: Feature::FaceA }
    } else {
        Axis { normal: -b_in_a.rotation.apply(b.corner(on_b.0).normal), gap: gap - radii, feature: Feature::FaceB }
    };
    // Where no face separates, the polygons overlap, unless they are two lines that lie end to end.
    if gap <= 0.0 && a.corners.len() + b.corners.len() > 4 {
        return face;
    }
    let (mut nearest, mut least) = (Vec2::ZERO, f32::MAX);
    for corner in b.corners {
        let point = b_in_a.to_world(corner.point);
        let (index, nearness) = a.best(|corner| -(point - corner.point).length_squared());
        nearest = select_unpredictable(-nearness < least, point - a.point(index), nearest);
        least = min(-nearness, least);
    }
    let Some(normal) = nearest.direction() else { return face };
    let gap = gap_along(normal, a, b, b_in_a);
    if gap > face.gap { Axis { normal, gap, feature: Feature::Points } } else { face }
}
