//! How one-way shapes decide what they are solid to. A game that has none links none of it.

use super::Piece;
use crate::ccd::SweptPair;
use crate::ccd::one_way::{crossing, height};
use crate::geometry::axis::gap_along;
use crate::geometry::manifold::{FACE_ONLY, clip};
use crate::geometry::{Hull, Manifold};
use crate::math::{Pose, Vec2};
use crate::tuning::ONE_WAY_MIN_COS;
use crate::tuning::SLOP_SHARE;

#[derive(Debug)]
pub(crate) struct OneWayCode {
    /// Cuts a manifold down to what the top does to a shape that is above it.
    pub manifold: fn(Manifold, &OneWay, Hull, &Pose, f32) -> Manifold,
    /// Whether the second shape's foot starts above the surface.
    pub is_above: fn(&OneWay, &SweptPair) -> bool,
    /// When the foot crosses the plane of the surface.
    pub crossing: fn(&OneWay, &SweptPair) -> Option<f32>,
}

pub(crate) static ONE_WAY: OneWayCode = OneWayCode {
    manifold: from_above,
    is_above: |platform, pair| height(pair.a, platform.up(), pair.b, &pair.poses(0.0).1).1 >= -platform.allowed_depth(),
    crossing: |platform, pair| {
        let (normal, above, _) = height(pair.a, platform.up(), pair.b, &pair.poses(0.0).1);
        crossing(above, gap_along(normal, pair.a, pair.b, &pair.poses(1.0).1), platform.allowed_depth())
    },
};

/// A one-way piece, as one other shape meets it.
pub(crate) struct OneWay<'a> {
    pub piece: &'a Piece<'a>,
    pub skin: f32,
    /// Whether the other shape was standing on a one-way shape already.
    pub landed: bool,
}

impl OneWay<'_> {
    fn up(&self) -> Vec2 {
        self.piece.up.unwrap_or_default()
    }

    /// How far a foot may be below the surface and still count as above it. No sweep lets one sink so far, so what
    /// starts above stays above, with a contact or without.
    fn allowed_depth(&self) -> f32 {
        self.skin
    }
}

/// What is left of a manifold: only what the top does to a shape that is above it.
fn from_above(manifold: Manifold, platform: &OneWay, b: Hull, b_in_a: &Pose, reach: f32) -> Manifold {
    let (_, height, face) = height(platform.piece.hull, platform.up(), b, b_in_a);
    let above = height >= -platform.allowed_depth();
    // Once it has landed, a crate may tip over the edge, with its foot below the surface.
    let tipping =
        platform.landed && manifold.gap >= -platform.allowed_depth() && manifold.gap <= SLOP_SHARE * platform.skin;
    if manifold.normal.dot(platform.up()) > ONE_WAY_MIN_COS && (above || tipping) {
        manifold
    } else if let Some(face) = face.filter(|_| above) {
        clip(platform.piece.hull, face, b, b_in_a, reach, FACE_ONLY)
    } else {
        Manifold::apart(manifold.gap)
    }
}
