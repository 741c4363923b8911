//! A closer bound than a box for a long, thin shape, whose box holds half the room when it lies aslant.

use super::Space;
use crate::math::{Vec2, max, min};
use crate::tuning::SLENDER_SHAPE;

/// The points between two parallel lines.
#[derive(Clone, Copy)]
pub(crate) struct Strip {
    /// The unit direction across it, and the least and the greatest projection on that.
    across: Vec2,
    low: f32,
    high: f32,
}

impl Strip {
    /// The strip that holds all that is within reach of a shape between two times.
    ///
    /// Only a slender shape on a jointed body has one. Such a paddle or beam is solved again for each of the many
    /// things that it hits, and a game with no joints is spared the code.
    #[inline(always)]
    pub fn of(space: &Space, shape: u16, from: f32, to: f32) -> Option<Self> {
        let Space { bodies, shapes, .. } = space;
        let body = shapes.body(shape);
        (bodies.flags(body).is_jointed()
            && bodies.flags(body).is_dynamic()
            && bodies.max_extent(body) > SLENDER_SHAPE * shapes.outline(shape).inner_radius
            && !shapes.hull(shape).is_circle())
        .then(|| Self::along(space, shape, from, to))
    }

    #[inline(never)]
    fn along(Space { bodies, shapes, config, .. }: &Space, shape: u16, from: f32, to: f32) -> Self {
        let (hull, sweep) = (shapes.hull(shape), bodies.sweep(shapes.body(shape), from, to, Vec2::ZERO));
        let (face, depth) = hull.thinnest_face();
        let (face, pose) = (hull.corner(face), sweep.sample(0.0));
        let across = pose.rotation.apply(face.normal);
        let (surface, travel) = (across.dot(pose.to_world(face.point)), across.dot(sweep.translation));
        let margin = hull.radius + sweep.turn.abs() * hull.max_extent(sweep.local_center) + config.tolerances.reach;
        Self { across, low: surface + depth + min(travel, 0.0) - margin, high: surface + max(travel, 0.0) + margin }
    }

    /// Whether another shape's box in the broad phase, which holds its path, lies wholly outside.
    pub fn misses(self, space: &Space, shape: u16) -> bool {
        let (bounds, Self { across, low, high }) = (space.broad.leaf(shape), self);
        let (size, middle) = (bounds.max - bounds.min, across.dot(bounds.min + bounds.max));
        let width = across.x.abs() * size.x + across.y.abs() * size.y;
        (middle + width < 2.0 * low) | (middle - width > 2.0 * high)
    }
}
