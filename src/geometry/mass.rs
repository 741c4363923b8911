use core::f32::consts::PI;

use super::Hull;
use crate::math::{Rot, Vec2, invert, max};

/// The mass properties of a shape or a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Mass {
    /// The mass: density times area.
    pub mass: f32,
    /// The centre of mass.
    pub center: Vec2,
    /// The moment of inertia about the centre of mass.
    pub inertia: f32,
}

impl Mass {
    /// Adds a piece, by the parallel-axis theorem.
    #[inline(never)]
    pub(crate) fn add(&mut self, mass: f32, center: Vec2, inertia: f32) {
        let (share, offset) = (mass * invert(self.mass + mass), center - self.center);
        self.inertia += inertia + self.mass * share * offset.length_squared();
        self.center = if self.mass > 0.0 { self.center + offset * share } else { center };
        self.mass += mass;
    }
}

impl Hull<'_> {
    /// The mass of the shape at a density, which is mass for a unit of area.
    pub fn mass(&self, density: f32) -> Mass {
        let (origin, r) = (self.point(0), self.radius);
        let mut sum = Mass::default();
        if self.is_circle() {
            sum.add(PI * r * r, Vec2::ZERO, 0.5 * PI * r * r * r * r);
        }
        // A fan of triangles, then a strip along each edge and a sector at each corner.
        for (index, corner) in self.corners.iter().enumerate().filter(|_| !self.is_circle()) {
            let next = self.corner(self.after(index));
            let (a, b) = (corner.point - origin, next.point - origin);
            let area = max(0.5 * a.cross(b), 0.0);
            sum.add(area, (a + b) * (1.0 / 3.0), area * (a.dot(a) + b.dot(b) - a.dot(b)) * (1.0 / 18.0));
            if r > 0.0 {
                let length = (b - a).length();
                let middle = (a + b + corner.normal * r) * 0.5;
                sum.add(length * r, middle, length * r * (length * length + r * r) * (1.0 / 12.0));
                let angle = arc(corner.normal, next.normal);
                let area = 0.5 * angle * r * r;
                let offset = (corner.normal - next.normal).perp() * (2.0 / 3.0 * r * invert(angle));
                sum.add(area, b + offset, area * (0.5 * r * r - offset.length_squared()));
            }
        }
        Mass { mass: density * sum.mass, center: origin + sum.center, inertia: density * sum.inertia }
    }
}

/// The angle between two unit vectors. Iterating `angle += sin(true angle - angle)` converges cubically, so four rounds
/// from π/2 are enough, and firmware need not link an arctangent.
fn arc(from: Vec2, to: Vec2) -> f32 {
    let turn = Vec2::new(from.dot(to), from.cross(to).abs());
    (0..4).fold(0.5 * PI, |angle, _| angle + Rot::from_angle(angle).undo(turn).y)
}
