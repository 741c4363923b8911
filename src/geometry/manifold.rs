//! Where two convex shapes touch: a normal and up to two points.

use super::Hull;
use super::axis::{Axis, axis_to_center};
use crate::math::{Pose, Vec2, clamp, invert};
use crate::tuning::{MIN_NORMALIZABLE, TOUCH};

/// A `tie` for [`clip`] that rules out corner-to-corner contact, so that a shape beside the face makes no contact.
pub(crate) const FACE_ONLY: f32 = f32::MAX;

/// One point of a [`Manifold`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ManifoldPoint {
    /// The point on the first shape's surface. The second's is `gap` further along the normal.
    pub point: Vec2,
    /// The distance between the surfaces there; negative in overlap.
    pub gap: f32,
}

/// Where two shapes touch or are about to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Manifold {
    pub(crate) normal: Vec2,
    /// The points, in order along `normal.perp()`, so that they keep their places from step to step.
    pub(crate) points: [ManifoldPoint; 2],
    pub(crate) count: u8,
    /// A lower bound on the signed distance, which is valid even when there are no points.
    pub(crate) gap: f32,
}

/// The contact between two shapes, in the world. Points further apart than `reach` are left out.
pub fn manifold(a: Hull, pose_a: Pose, b: Hull, pose_b: Pose, reach: f32) -> Manifold {
    let mut manifold = collide(a, b, &pose_a.relative(&pose_b), reach, TOUCH);
    manifold.normal = pose_a.rotation.apply(manifold.normal);
    for point in &mut manifold.points {
        point.point = pose_a.to_world(point.point);
    }
    manifold
}

impl Manifold {
    /// The unit normal, from the first shape to the second. It means nothing if there are no points.
    pub const fn normal(&self) -> Vec2 {
        self.normal
    }

    /// None, one or two points.
    pub fn points(&self) -> &[ManifoldPoint] {
        self.points.get(..self.count.into()).unwrap_or(&[])
    }

    /// A manifold with no points.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) const fn apart(gap: f32) -> Self {
        Self { normal: Vec2::X, points: [ManifoldPoint { point: Vec2::ZERO, gap }; 2], count: 0, gap }
    }

    /// A manifold of one point, or of none if the gap is beyond `reach`. Both slots hold the point.
    #[cfg_attr(target_os = "none", inline(never))]
    fn single(normal: Vec2, point: Vec2, gap: f32, reach: f32) -> Self {
        Self { normal, points: [ManifoldPoint { point, gap }; 2], count: u8::from(gap <= reach), gap }
    }

    /// The same contact with the shapes swapped, in the frame of the new first shape.
    pub(crate) fn swapped(&self, old_in_new: &Pose) -> Self {
        let across =
            |p: ManifoldPoint| ManifoldPoint { point: old_in_new.to_world(p.point + self.normal * p.gap), gap: p.gap };
        let points = [across(self.points[1]), across(self.points[0])];
        Self { normal: -old_in_new.rotation.apply(self.normal), points, ..*self }
    }
}

/// The manifold in `a`'s frame. Features whose gaps differ by less than `tie` are equally good.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) fn collide(a: Hull, b: Hull, b_in_a: &Pose, reach: f32, tie: f32) -> Manifold {
    let radii = a.radius + b.radius;
    if a.is_circle() || b.is_circle() {
        let (Axis { normal, gap, .. }, center) = axis_to_center(a, b, b_in_a);
        let to_surface = if b.is_circle() { a.radius - gap } else { a.radius };
        return Manifold::single(normal, center + normal * to_surface, gap - radii, reach);
    }
    let (face_a, gap_a) = a.best_face(b, b_in_a);
    if gap_a - radii > reach {
        return Manifold::apart(gap_a - radii);
    }
    let a_in_b = b_in_a.inverse();
    let (face_b, gap_b) = b.best_face(a, &a_in_b);
    if gap_b - radii > reach {
        Manifold::apart(gap_b - radii)
    } else if gap_b > gap_a + tie {
        clip(b, face_b, a, &a_in_b, reach, tie).swapped(b_in_a)
    } else {
        clip(a, face_a, b, b_in_a, reach, tie)
    }
}

/// Clips `b`'s incident edge to a reference face of `a`. If the nearest features are two corners, and the face's answer
/// would be wrong by more than `tie`, returns the contact between the corners instead.
pub(crate) fn clip(a: Hull, face: usize, b: Hull, b_in_a: &Pose, reach: f32, tie: f32) -> Manifold {
    let (origin, normal) = (a.point(face), a.corner(face).normal);
    let tangent = normal.perp();
    let length = tangent.dot(a.point(a.after(face)) - origin);
    let radii = a.radius + b.radius;

    // The incident edge: of the two at `b`'s deepest corner, the one whose normal is more opposed to the face's.
    let inward = b_in_a.rotation.undo(-normal);
    let deepest = b.support(inward);
    let before = b.before(deepest);
    let mut edge =
        if b.corner(before).normal.dot(inward) > b.corner(deepest).normal.dot(inward) { before } else { deepest };
    // In the face's own coordinates: x along it, y above it. The incident edge runs the other way.
    let place = |index| {
        let offset = b_in_a.to_world(b.point(index)) - origin;
        Vec2::new(tangent.dot(offset), normal.dot(offset))
    };
    // At a blunt corner past the face's end, that edge may lead away while the other lies along the face.
    let other = before ^ deepest ^ edge;
    let (low, high, beside) = loop {
        let (low, high) = (place(b.after(edge)), place(edge));
        let beside = high.x < 0.0 || low.x > length;
        let leads_away = (high.x < 0.0) == (edge == deepest);
        if !(beside && leads_away) || edge == other {
            break (low, high, beside);
        }
        edge = other;
    };
    let tip = if low.y < high.y { low } else { high };
    let along = high - low;

    // The deepest corner is past an end of the face, so the contact may be with that end.
    if (tip.x < 0.0 || tip.x > length) && (beside || tip.y > 0.0) {
        let end = Vec2::new(clamp(tip.x, 0.0, length), 0.0);
        let share = clamp((end - low).dot(along) * invert(along.length_squared()), 0.0, 1.0);
        let offset = low + along * share - end;
        let distance = offset.length();
        // The depth that clipping the edge to the face would lose. It is large for a steep edge.
        let clipped = if beside { 0.0 } else { (end.x - tip.x) * along.y * invert(along.x) };
        if (beside || share == 0.0 || share == 1.0)
            && (distance > tip.y + tie || clipped > tie)
            && distance > MIN_NORMALIZABLE
        {
            let direction = (tangent * offset.x + normal * offset.y) * (1.0 / distance);
            return Manifold::single(
                direction,
                origin + tangent * end.x + direction * a.radius,
                distance - radii,
                reach,
            );
        }
    }
    if beside && tie == FACE_ONLY {
        return Manifold::apart(tip.y - radii);
    }
    let slope = along.y * invert(along.x);
    let point = |end: Vec2| {
        let x = clamp(end.x, 0.0, length);
        let y = if beside { end.y } else { end.y + (x - end.x) * slope };
        ManifoldPoint { point: origin + tangent * x + normal * a.radius, gap: y - radii }
    };
    let (first, second) = (point(low), point(high));
    if first.gap <= reach && second.gap <= reach && !b.is_circle() && !beside {
        return Manifold { normal, points: [first, second], count: 2, gap: tip.y - radii };
    }
    let only = if first.gap < second.gap { first } else { second };
    Manifold { gap: tip.y - radii, ..Manifold::single(normal, only.point, only.gap, reach) }
}
