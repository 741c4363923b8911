//! Distances by brute force in `f64`, which share no code with the engine.

use backstop::geometry::Hull;
use backstop::{Pose, Vec2};

type Point = [f64; 2];

/// Everything within a radius of a convex polygon, in the world.
#[derive(Clone, Debug)]
pub struct Outline {
    corners: Vec<Point>,
    radius: f64,
}

impl Outline {
    pub fn new(corners: impl IntoIterator<Item = Vec2>, radius: f32) -> Self {
        Self { corners: corners.into_iter().map(|p| [p.x.into(), p.y.into()]).collect(), radius: radius.into() }
    }

    pub fn of(hull: Hull, pose: Pose) -> Self {
        Self::new(hull.corners().map(|corner| pose.to_world(corner)), hull.radius())
    }

    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    /// The signed distance: the widest gap along any edge's normal, or any line between two corners.
    pub fn gap(&self, other: &Self) -> f64 {
        let normals = self.edges().chain(other.edges()).map(|(p, q)| [q[1] - p[1], p[0] - q[0]]);
        let lines = self.corners.iter().flat_map(|p| other.corners.iter().map(move |q| [q[0] - p[0], q[1] - p[1]]));
        let mut widest = f64::MIN;
        for [x, y] in normals.chain(lines).chain([[1.0, 0.0]]).filter(|&axis| axis != [0.0; 2]) {
            let span = |outline: &Self| {
                let along = outline.corners.iter().map(|p| p[0] * x + p[1] * y);
                along.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)))
            };
            let (a, b) = (span(self), span(other));
            widest = widest.max((b.0 - a.1).max(a.0 - b.1) / x.hypot(y));
        }
        widest - self.radius - other.radius
    }
}
