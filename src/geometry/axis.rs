//! Separating axes. The gap along any axis is a lower bound on the signed distance, and along the best it is exact.

use core::hint::select_unpredictable;

use super::gjk::Simplex;
use super::{Corner, Hull};
use crate::ccd::Counters;
use crate::math::lanes::{self, WIDTH, columns, get, splat};
use crate::math::{Pose, Rot, Vec2, max};

/// What an axis is attached to, and so what it turns with.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Feature {
    Points,
    FaceA,
    FaceB,
}

#[derive(Clone, Copy)]
pub(crate) struct Axis {
    /// From the first shape to the second, in the first's frame.
    pub normal: Vec2,
    /// The gap between the surfaces along it; negative in overlap.
    pub gap: f32,
    pub feature: Feature,
}

impl Hull<'_> {
    /// The signed distance from the polygon, without its radius, to a point, with its direction, and
    /// whether the nearest feature is a face.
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
        (length, if length > 1e-18 { offset * (1.0 / length) } else { fallback }, false)
    }

    /// The gap from one of this polygon's faces to another polygon, without the radii.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn face_gap(&self, face: &Corner, other: Hull, other_here: &Pose) -> f32 {
        other.lowest(other_here.rotation.undo(face.normal)) + face.normal.dot(other_here.position - face.point)
    }

    /// The face that separates best, and its gap without the radii.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn best_face(&self, other: Hull, other_here: &Pose) -> (usize, f32) {
        let (Rot { cos, sin }, position) = (other_here.rotation, other_here.position);
        let (mut best, mut first) = ((0, f32::MIN), 0);
        // One face to a lane. Lanes past the end repeat the last face, and so never win.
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
#[cfg_attr(target_os = "none", inline(never))]
pub(crate) fn gap_along(normal: Vec2, a: Hull, b: Hull, b_in_a: &Pose) -> f32 {
    a.lowest(-normal) + b.lowest(b_in_a.rotation.undo(normal)) + normal.dot(b_in_a.position) - a.radius - b.radius
}

/// The axis along which two shapes are furthest apart, or overlap least.
pub(crate) fn best_axis(a: Hull, b: Hull, b_in_a: &Pose, simplex: &mut Simplex, counters: &mut Counters) -> Axis {
    let radii = a.radius + b.radius;
    if b.is_circle() {
        let (distance, normal, face) = a.nearest(b_in_a.to_world(b.point(0)));
        return Axis { normal, gap: distance - radii, feature: if face { Feature::FaceA } else { Feature::Points } };
    }
    if a.is_circle() {
        let (distance, normal, face) = b.nearest(b_in_a.to_local(a.point(0)));
        let feature = if face { Feature::FaceB } else { Feature::Points };
        return Axis { normal: -b_in_a.rotation.apply(normal), gap: distance - radii, feature };
    }
    let (offset, rounds) = simplex.descend(a, b, b_in_a);
    counters.gjk.record(rounds);
    let face_a = |face: usize| (a.corner(face).normal, Feature::FaceA);
    let face_b = |face: usize| (-b_in_a.rotation.apply(b.corner(face).normal), Feature::FaceB);
    let measured = |(normal, feature)| Axis { normal, gap: gap_along(normal, a, b, b_in_a), feature };
    let mut best = Axis { normal: Vec2::X, gap: f32::MIN, feature: Feature::Points };
    if let Some(direction) = offset.direction() {
        let [first, second] = simplex.corners;
        best = measured(if first.0 != second.0 {
            face_a(a.facing(direction))
        } else if first.1 != second.1 {
            face_b(b.facing(b_in_a.rotation.undo(-direction)))
        } else {
            (direction, Feature::Points)
        });
        if best.gap + radii >= 0.99 * offset.dot(direction) {
            return best;
        }
    }
    // The polygons overlap, or are too close for the simplex to be trusted: try every face.
    let (on_a, on_b) = (a.best_face(b, b_in_a), b.best_face(a, &b_in_a.inverse()));
    let face = measured(if on_a.1 >= on_b.1 { face_a(on_a.0) } else { face_b(on_b.0) });
    if face.gap > best.gap { face } else { best }
}
