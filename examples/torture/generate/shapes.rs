//! Random convex shapes and materials.

use std::f64::consts::TAU;

use super::dice::Dice;
use crate::plane::{Convex, Pose, Vector, edges};
use crate::scene::format::{Geometry, Shape};

/// Three to eight counter-clockwise corners on an ellipse of half-axes 1 and `aspect`.
pub fn oval(dice: &mut Dice, aspect: f64) -> Vec<Vector> {
    let (count, phase, jitter) = (dice.count(3, 8), dice.angle(), dice.pick(&[0.0, 0.3]));
    let corner = |index: u32| {
        let on_circle =
            Vector::polar(1.0, phase + TAU * (f64::from(index) + dice.uniform(-jitter, jitter)) / f64::from(count));
        Vector::new(on_circle.x, on_circle.y * aspect)
    };
    (0..count).map(corner).collect()
}

pub fn rectangle(half_length: f64, half_width: f64) -> Vec<Vector> {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| Vector::new(x * half_length, y * half_width))
        .into()
}

fn polygon(corners: &[Vector], pose: Pose) -> Geometry {
    Geometry::Polygon { points: corners.iter().map(|&corner| pose.to_world(corner).point()).collect() }
}

/// A box or a capsule that reaches `half_width` beyond the line from `a` to `b`, or that line if the width is 0.
pub fn bar(a: Vector, b: Vector, half_width: f64, rounded: bool) -> Geometry {
    if half_width == 0.0 {
        Geometry::Segment { a: a.point(), b: b.point() }
    } else if rounded {
        Geometry::Capsule { a: a.point(), b: b.point(), radius: half_width as f32 }
    } else {
        let along = b - a;
        polygon(
            &rectangle(along.length() / 2.0 + half_width, half_width),
            Pose::new((a + b) * 0.5, along.y.atan2(along.x)),
        )
    }
}

/// A shape that reaches about `size` from the origin of `pose`, with an inner radius of at least `least_inner`.
pub fn convex(dice: &mut Dice, size: f64, least_inner: f64, pose: Pose) -> Geometry {
    let size = size.max(least_inner);
    let slender = if dice.chance(0.3) { 0.005 } else { 0.3 };
    let half_width = dice.magnitude(least_inner.max(slender * size), size);
    match dice.count(0, 3) {
        0 if size - half_width > least_inner => {
            let [a, b] = [-1.0, 1.0].map(|side| pose.to_world(Vector::new(side * (size - half_width), 0.0)));
            bar(a, b, half_width, true)
        }
        0 | 1 => Geometry::Circle { center: pose.origin.point(), radius: size as f32 },
        2 => polygon(&rectangle(size, half_width), pose),
        _ => {
            let corners = oval(dice, (half_width / size).max(0.15));
            // No edge is shorter than the least width either.
            let half_edges = edges(&corners).map(|(a, b)| (b - a).length() / 2.0);
            let scale = size.max(least_inner / half_edges.fold(Convex::new(&corners, 0.0).inner, f64::min));
            polygon(&corners.iter().map(|&corner| corner * scale).collect::<Vec<_>>(), pose)
        }
    }
}

#[derive(Clone, Copy)]
pub struct Material {
    friction: f64,
    restitution: f64,
}

impl Material {
    pub fn draw(dice: &mut Dice, bouncy: bool) -> Self {
        let (friction, restitution) = (dice.uniform(0.0, 1.5), dice.uniform(0.0, 1.0));
        Self {
            friction: dice.pick(&[0.0, 0.6, friction]),
            restitution: if bouncy { dice.pick(&[0.0, 1.0, restitution, restitution]) } else { 0.0 },
        }
    }

    pub fn shape(self, geometry: Geometry) -> Shape {
        Shape { friction: self.friction as f32, restitution: self.restitution as f32, ..Shape::new(geometry) }
    }
}
