use super::Cast;
use crate::geometry::Hull;
use crate::geometry::axis::separation;
use crate::geometry::cast::{cast_corners, cast_point};
use crate::math::{Pose, Vec2};

/// Casts the ray from `from` to `from + motion` at a shape. One that starts inside hits at 0.
pub fn cast_ray(from: impl Into<Vec2>, motion: impl Into<Vec2>, obstacle: Hull, at: Pose) -> Option<Cast> {
    let hit = cast_point(at.to_local(from.into()), at.rotation.undo(motion.into()), obstacle, obstacle.radius)?;
    Some(Cast { normal: at.rotation.apply(hit.normal), ..hit })
}

/// Casts a circle or a capsule at any shape, without turning. One that starts touching hits at 0.
///
/// It is right for polygons too, but they cost a cast for each corner.
pub fn cast_round(shape: Hull, from: Pose, motion: impl Into<Vec2>, obstacle: Hull, at: Pose) -> Option<Cast> {
    let here = at.relative(&from);
    let start = separation(obstacle, shape, &here);
    let hit = if start.gap <= 0.0 {
        Cast { fraction: 0.0, normal: start.normal }
    } else {
        cast_corners(obstacle, shape, &here, at.rotation.undo(motion.into()), obstacle.radius + shape.radius)?
    };
    Some(Cast { normal: at.rotation.apply(hit.normal), ..hit })
}

/// Casts a shape, without turning, at the plane through `point` whose unit `normal` faces the open side.
///
/// The fraction is the gap over the distance closed.
pub fn cast_at_plane(shape: Hull, from: Pose, motion: impl Into<Vec2>, point: Vec2, normal: Vec2) -> Option<Cast> {
    let gap = shape.min_projection(from.rotation.undo(normal)) + normal.dot(from.position - point) - shape.radius;
    let closed = -normal.dot(motion.into());
    if gap <= 0.0 {
        Some(Cast { fraction: 0.0, normal })
    } else {
        (closed >= gap).then(|| Cast { fraction: gap / closed, normal })
    }
}
