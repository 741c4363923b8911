//! Plane geometry in `f64`, by brute force, for the generator and the judge. It shares nothing with the engine.

use std::f64::consts::PI;
use std::ops::{Add, Mul, Sub};

use crate::scene::format::{Geometry, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn polar(length: f64, angle: f64) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::new(length * cos, length * sin)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length())
    }

    /// A quarter turn clockwise: outwards from a counter-clockwise edge.
    pub fn right(self) -> Self {
        Self::new(self.y, -self.x)
    }

    pub fn point(self) -> Point {
        [self.x as f32, self.y as f32]
    }
}

impl From<Point> for Vector {
    fn from([x, y]: Point) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub origin: Vector,
    /// The cosine and sine of the angle.
    axis: Vector,
}

impl Pose {
    pub fn new(origin: Vector, angle: f64) -> Self {
        Self { origin, axis: Vector::polar(1.0, angle) }
    }

    pub fn rotate(self, v: Vector) -> Vector {
        Vector::new(self.axis.x * v.x - self.axis.y * v.y, self.axis.y * v.x + self.axis.x * v.y)
    }

    pub fn to_world(self, local: Vector) -> Vector {
        self.origin + self.rotate(local)
    }

    pub fn to_local(self, world: Vector) -> Vector {
        let offset = world - self.origin;
        Vector::new(self.axis.dot(offset), self.axis.cross(offset))
    }

    /// This pose as seen from another.
    pub fn within(self, frame: Self) -> Self {
        let axis = Vector::new(frame.axis.dot(self.axis), frame.axis.cross(self.axis));
        Self { origin: frame.to_local(self.origin), axis }
    }
}

/// The spacing of `f32` values near a magnitude.
pub fn ulp(magnitude: f64) -> f64 {
    let value = magnitude.abs() as f32;
    f64::from(value.next_up() - value)
}

/// Each corner with the next, round a loop.
pub fn edges(corners: &[Vector]) -> impl Iterator<Item = (Vector, Vector)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Every point within `radius` of the hull of one to eight counter-clockwise corners.
#[derive(Clone, Debug)]
pub struct Convex {
    corners: [Vector; 8],
    /// Outwards from the edge that starts at each corner. A lone corner's is zero.
    normals: [Vector; 8],
    count: usize,
    radius: f64,
    /// The centre of the largest circle that fits inside.
    pub heart: Vector,
    /// That circle's radius.
    pub inner: f64,
    /// The radius about `heart` that holds the whole shape.
    outer: f64,
}

impl Convex {
    pub fn new(points: &[Vector], radius: f64) -> Self {
        let (mut corners, mut normals) = ([Vector::ZERO; 8], [Vector::ZERO; 8]);
        for (index, (a, b)) in edges(points).enumerate() {
            corners[index] = a;
            normals[index] = if a == b { Vector::ZERO } else { (b - a).right().unit() };
        }
        let (count, heart) = (points.len(), (points[0] + points[points.len() - 1]) * 0.5);
        let mut convex = Self { corners, normals, count, radius, heart, inner: radius, outer: 0.0 };
        if count > 2 {
            convex.inscribe();
        }
        convex.outer = convex.extent(convex.heart);
        convex
    }

    /// A shape of the scene format as convex pieces.
    pub fn pieces(geometry: &Geometry) -> Vec<Self> {
        let vectors = |points: &[Point]| points.iter().map(|&point| point.into()).collect::<Vec<Vector>>();
        match *geometry {
            Geometry::Circle { center, radius } => vec![Self::new(&[center.into()], radius.into())],
            Geometry::Capsule { a, b, radius } => vec![Self::new(&[a.into(), b.into()], radius.into())],
            Geometry::Segment { a, b } => vec![Self::new(&[a.into(), b.into()], 0.0)],
            Geometry::Polygon { ref points } => vec![Self::new(&vectors(points), 0.0)],
            Geometry::Outline { ref points } => {
                let mut buffer = vec![backstop::geometry::Convex::POINT; points.len()];
                let pieces = backstop::geometry::decompose(points, &mut buffer).unwrap_or_default();
                let corners =
                    |piece: &backstop::geometry::Convex| piece.hull().corners().map(Point::from).collect::<Vec<_>>();
                pieces.iter().map(|piece| Self::new(&vectors(&corners(piece)), 0.0)).collect()
            }
            Geometry::Chain { ref points, closed } => {
                let links = points.len() - usize::from(!closed);
                edges(&vectors(points)).take(links).map(|(a, b)| Self::new(&[a, b], 0.0)).collect()
            }
            Geometry::Tiles(ref tiles) => tiles.outlines().iter().map(|tile| Self::new(&vectors(tile), 0.0)).collect(),
        }
    }

    pub fn corners(&self) -> &[Vector] {
        &self.corners[..self.count]
    }

    /// The largest inscribed circle touches three edges, so try every three.
    fn inscribe(&mut self) {
        let offset = |shape: &Self, edge: usize| shape.normals[edge].dot(shape.corners[edge]);
        for i in 2..self.count {
            for j in 1..i {
                for k in 0..j {
                    // Equally far inside edges i, j and k: two linear equations in the centre.
                    let (u, v) = (self.normals[j] - self.normals[i], self.normals[k] - self.normals[i]);
                    let (p, q) = (offset(self, j) - offset(self, i), offset(self, k) - offset(self, i));
                    let center = (v.right() * p - u.right() * q) * (1.0 / u.cross(v));
                    let inner = self.radius - self.past_edges(&[center]);
                    if inner > self.inner && inner.is_finite() {
                        (self.heart, self.inner) = (center, inner);
                    }
                }
            }
        }
    }

    /// The distance from a point to the furthest part of the shape.
    pub fn extent(&self, from: Vector) -> f64 {
        self.corners().iter().map(|&corner| (corner - from).length()).fold(0.0, f64::max) + self.radius
    }

    /// How far the shape reaches in a unit direction.
    pub fn support(&self, direction: Vector) -> f64 {
        self.corners().iter().map(|corner| corner.dot(direction)).fold(f64::MIN, f64::max) + self.radius
    }

    /// The most by which all the points lie outside one edge of the hull; negative if no edge separates them.
    pub fn past_edges(&self, points: &[Vector]) -> f64 {
        let past = |(&corner, normal): (&Vector, &Vector)| {
            points.iter().map(|&point| normal.dot(point - corner)).fold(f64::INFINITY, f64::min)
        };
        self.corners().iter().zip(&self.normals).map(past).fold(f64::NEG_INFINITY, f64::max)
    }

    /// The least distance from any of the points to the hull's boundary.
    fn to_boundary(&self, points: &[Vector]) -> f64 {
        let mut least = f64::INFINITY;
        for (a, b) in edges(self.corners()) {
            let edge = b - a;
            let inverse = if a == b { 0.0 } else { 1.0 / edge.dot(edge) };
            for &point in points {
                let offset = point - a - edge * ((point - a).dot(edge) * inverse).clamp(0.0, 1.0);
                least = least.min(offset.dot(offset));
            }
        }
        least.sqrt()
    }

    /// The distance from a point to the shape; zero inside it.
    pub fn distance(&self, point: Vector) -> f64 {
        if self.past_edges(&[point]) < 0.0 { 0.0 } else { (self.to_boundary(&[point]) - self.radius).max(0.0) }
    }

    /// The distance to `other`, which has `pose` in this shape's frame, or minus the depth of their overlap.
    /// A result above `enough` is only a lower bound.
    pub fn gap(&self, other: &Self, pose: Pose, enough: f64) -> f64 {
        let heart = pose.to_world(other.heart);
        let rough = ((heart - self.heart).length() - self.outer).max(self.past_edges(&[heart]) - self.radius);
        if rough - other.outer > enough {
            return rough - other.outer;
        }
        let mut other = other.clone();
        for index in 0..other.count {
            other.corners[index] = pose.to_world(other.corners[index]);
            other.normals[index] = pose.rotate(other.normals[index]);
        }
        // Overlapping hulls part soonest along an edge's normal; disjoint ones are nearest at a corner.
        let axes = [(self, &other), (&other, self)].into_iter().filter(|(shape, _)| shape.count > 1);
        let hulls = match axes.map(|(shape, rest)| shape.past_edges(rest.corners())).reduce(f64::max) {
            Some(separation) if separation < 0.0 => separation,
            _ => self.to_boundary(other.corners()).min(other.to_boundary(self.corners())),
        };
        hulls - self.radius - other.radius
    }

    /// The area, its first moment and its polar second moment, about the origin.
    pub fn moments(&self) -> (f64, Vector, f64) {
        if let [a] | [a, _] = *self.corners() {
            // A rectangle and two half discs, whose centroids lie 4r / 3π beyond its ends.
            let (r, length) = (self.radius, 2.0 * (self.heart - a).length());
            let (bar, disc) = (2.0 * r * length, PI * r * r);
            let own = bar * (length * length + 4.0 * r * r) / 12.0
                + disc * (r * r / 2.0 + length * length / 4.0 + length * 4.0 * r / (3.0 * PI));
            return (bar + disc, self.heart * (bar + disc), own + (bar + disc) * self.heart.dot(self.heart));
        }
        edges(self.corners()).fold((0.0, Vector::ZERO, 0.0), |(area, first, second), (a, b)| {
            let fan = a.cross(b) / 2.0;
            (area + fan, first + (a + b) * (fan / 3.0), second + fan * (a.dot(a) + a.dot(b) + b.dot(b)) / 6.0)
        })
    }
}
