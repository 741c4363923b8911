//! The distance between convex shapes, after Gilbert, Johnson and Keerthi.

use super::Hull;
use crate::math::{Pose, Vec2, max};
use crate::tuning::MAX_GJK_ITERATIONS;

/// The nearest points of two shapes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Distance {
    /// The distance between the shapes, or 0 if they overlap.
    pub distance: f32,
    /// The point of the first shape that is nearest to the second. It means nothing if they overlap.
    pub point_a: Vec2,
    /// The point of the second shape that is nearest to the first. It means nothing if they overlap.
    pub point_b: Vec2,
}

/// The distance between two shapes, and their nearest points in the world.
pub fn distance(a: Hull, pose_a: Pose, b: Hull, pose_b: Pose) -> Distance {
    let Edge { ends: [(first, _), (second, _)], share, offset } = nearest_edge(a, b, &pose_a.relative(&pose_b));
    let (first, second) = (a.point(first.0.into()), a.point(second.0.into()));
    let on_a = first + (second - first) * share;
    let normal = offset.direction().unwrap_or_default();
    Distance {
        distance: max(offset.length() - a.radius - b.radius, 0.0),
        point_a: pose_a.to_world(on_a + normal * a.radius),
        point_b: pose_a.to_world(on_a + offset - normal * b.radius),
    }
}

/// The edge whose offset is the shortest vector from `a`'s polygon to `b`'s, in `a`'s frame. That is zero if they overlap.
fn nearest_edge(a: Hull, b: Hull, b_in_a: &Pose) -> Edge {
    let point = |(i, j): (u8, u8)| b_in_a.to_world(b.point(j.into())) - a.point(i.into());
    let start = ((0, 0), point((0, 0)));
    let mut best = Edge::nearest(start, start);
    for _ in 0..MAX_GJK_ITERATIONS {
        if best.offset == Vec2::ZERO {
            break;
        }
        let k = (a.support(best.offset) as u8, b.support(b_in_a.rotation.undo(-best.offset)) as u8);
        let [p, q] = best.ends;
        if k == p.0 || k == q.0 {
            break;
        }
        let r = (k, point(k));
        let (pq, qr, rp) = (p.1.cross(q.1), q.1.cross(r.1), r.1.cross(p.1));
        // The shapes overlap if the triangle contains the origin. The new vertex must also lie beyond the origin,
        // or rounding could make three collinear points pass that test.
        let across = r.1.dot(best.offset) < 0.0;
        if across && ((pq > 0.0 && qr >= 0.0 && rp >= 0.0) || (pq < 0.0 && qr <= 0.0 && rp <= 0.0)) {
            best.offset = Vec2::ZERO;
            break;
        }
        let (one, other) = (Edge::nearest(p, r), Edge::nearest(q, r));
        let next = if one.offset.length_squared() <= other.offset.length_squared() { one } else { other };
        if next.offset.length_squared() >= best.offset.length_squared() {
            break;
        }
        best = next;
    }
    best
}

/// A vertex of the Minkowski difference: a corner's index in each shape, and the vector between the two corners.
type Vertex = ((u8, u8), Vec2);

/// A segment of the Minkowski difference, whose point nearest to the origin is `offset`, `share` of the way along.
struct Edge {
    ends: [Vertex; 2],
    share: f32,
    offset: Vec2,
}

impl Edge {
    /// The point of a segment that is nearest to the origin.
    #[inline(never)]
    fn nearest(p: Vertex, q: Vertex) -> Self {
        let along = q.1 - p.1;
        let corner = |end: Vertex| Self { ends: [end, end], share: 0.0, offset: end.1 };
        if p.1.dot(along) >= 0.0 {
            corner(p)
        } else if q.1.dot(along) <= 0.0 {
            corner(q)
        } else {
            // The offset is built from the edge's normal and not by interpolation, so that its direction stays accurate
            // when the edge is long and the distance short.
            let scale = 1.0 / along.length_squared();
            Self { ends: [p, q], share: -p.1.dot(along) * scale, offset: along.perp() * (along.cross(p.1) * scale) }
        }
    }
}
