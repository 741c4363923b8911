//! Random shapes, and slow methods for them that share nothing with the engine.

use std::f64::consts::TAU;

use backstop::geometry::Convex;
use backstop::{Pose, Vec2};
use fastrand::Rng;

pub type Point = [f64; 2];

pub fn wide(v: Vec2) -> Point {
    [v.x.into(), v.y.into()]
}

pub fn narrow(p: Point) -> [f32; 2] {
    p.map(|x| x as f32)
}

/// `p + q * k`.
pub fn plus(p: Point, q: Point, k: f64) -> Point {
    [p[0] + q[0] * k, p[1] + q[1] * k]
}

pub fn dot(p: Point, q: Point) -> f64 {
    p[0] * q[0] + p[1] * q[1]
}

pub fn apart(p: Point, q: Point) -> f64 {
    let offset = plus(p, q, -1.0);
    dot(offset, offset).sqrt()
}

pub fn turned(p: Point, angle: f64) -> Point {
    let (sin, cos) = angle.sin_cos();
    [cos * p[0] - sin * p[1], sin * p[0] + cos * p[1]]
}

/// A number in a range that `f32` holds exactly, so that both sides get the same input.
pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    ((low + (high - low) * rng.f64()) as f32).into()
}

pub fn point(rng: &mut Rng, reach: f64) -> Point {
    [between(rng, -reach, reach), between(rng, -reach, reach)]
}

/// One time in four it is square to the axes, where faces tie.
pub fn angle(rng: &mut Rng) -> f64 {
    if rng.u8(..4) == 0 { 0.0 } else { between(rng, -3.2, 3.2) }
}

/// Everything within `radius` of a convex polygon that is wound the positive way.
#[derive(Clone, Debug)]
pub struct Figure {
    pub corners: Vec<Point>,
    pub radius: f64,
}

impl Figure {
    pub fn dot(at: Point) -> Self {
        Self { corners: vec![at], radius: 0.0 }
    }

    /// A circle or a capsule.
    pub fn round(rng: &mut Rng) -> Self {
        let corners = (0..rng.u8(1..=2)).map(|_| point(rng, 1.0)).collect();
        Self { corners, radius: between(rng, 0.002, 0.6) }
    }

    /// Corners on an ellipse, which may be a sliver.
    pub fn polygon(rng: &mut Rng) -> Self {
        let (count, center) = (rng.u8(3..=8), point(rng, 0.3));
        let axes = [between(rng, 0.2, 1.5), 0.01 * 100f64.powf(rng.f64())];
        let corners = (0..count).map(|k| {
            let angle = (f64::from(k) + 0.7 * rng.f64()) * TAU / f64::from(count);
            narrow(plus(center, [axes[0] * angle.cos(), axes[1] * angle.sin()], 1.0)).map(f64::from)
        });
        Self { corners: corners.collect(), radius: 0.0 }
    }

    pub fn any(rng: &mut Rng) -> Self {
        match rng.u8(..7) {
            0 | 1 => Self::round(rng),
            2 => Self { corners: vec![point(rng, 1.5), point(rng, 1.5)], radius: 0.0 },
            3 => {
                let (x, y) = (between(rng, 0.005, 1.5), between(rng, 0.005, 1.5));
                Self { corners: vec![[-x, -y], [x, -y], [x, y], [-x, y]], radius: 0.0 }
            }
            4 => Self { radius: between(rng, 0.002, 0.3), ..Self::polygon(rng) },
            _ => Self::polygon(rng),
        }
    }

    pub fn convex(&self) -> Convex {
        let (corners, radius) = (self.corners.iter().copied().map(narrow).collect::<Vec<_>>(), self.radius as f32);
        match corners[..] {
            [center] => Convex::capsule(center, center, radius),
            [a, b] => Convex::segment(a, b).and_then(|line| line.rounded(radius)),
            _ => Convex::polygon(&corners).and_then(|polygon| polygon.rounded(radius)),
        }
        .unwrap()
    }

    pub fn placed(&self, at: Point, angle: f64) -> Self {
        let (x, y) = (turned([1.0, 0.0], angle), turned([0.0, 1.0], angle));
        Self { corners: self.corners.iter().map(|p| plus(plus(at, x, p[0]), y, p[1])).collect(), radius: self.radius }
    }

    pub fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    /// The least that any point of it measures along a unit direction.
    pub fn lowest(&self, direction: Point) -> f64 {
        self.corners.iter().map(|&p| dot(p, direction)).fold(f64::MAX, f64::min) - self.radius
    }

    pub fn gap_along(&self, other: &Self, direction: Point) -> f64 {
        other.lowest(direction) + self.lowest([-direction[0], -direction[1]])
    }

    /// The signed distance: from every corner to every edge, or in overlap, the shallowest face.
    pub fn gap(&self, other: &Self) -> f64 {
        let radii = self.radius + other.radius;
        let (mut nearest, mut shallowest) = (f64::MAX, f64::MIN);
        for (own, theirs) in [(self, other), (other, self)] {
            for (from, to) in own.edges() {
                let (along, length) = (plus(to, from, -1.0), apart(from, to));
                for &p in &theirs.corners {
                    let share = dot(plus(p, from, -1.0), along) / (length * length).max(1e-300);
                    nearest = nearest.min(apart(p, plus(from, along, share.clamp(0.0, 1.0))));
                }
                if length > 0.0 {
                    shallowest = shallowest.max(own.gap_along(theirs, [along[1] / length, -along[0] / length]) + radii);
                }
            }
        }
        (if shallowest < -1e-12 && shallowest > f64::MIN { shallowest } else { nearest }) - radii
    }
}

/// A shape at a random pose: as the engine takes it, and as it lies in the world.
pub fn posed(rng: &mut Rng, figure: Figure, reach: f64) -> (Convex, Pose, Figure) {
    let (at, angle) = (point(rng, reach), angle(rng));
    (figure.convex(), Pose::new(narrow(at), angle as f32), figure.placed(at, angle))
}

/// Runs each case with a generator of its own, so that a failure names the seed that repeats it.
pub fn cases(count: u64, mut case: impl FnMut(&mut Rng, u64)) {
    (0..count).for_each(|seed| case(&mut Rng::with_seed(seed), seed));
}
