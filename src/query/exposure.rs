//! Measures how much of each piece an explosion can see.
//!
//! As in Box2D, a piece's width is taken across the line from the centre to its nearest point. That width is cut into
//! strips, and a line of sight is tried to the surface at the edge of each. Where two neighbours differ, the edge of
//! the shadow is found by bisection.

use super::{Blast, Explosion};
use crate::geometry::Hull;
use crate::geometry::cast::{Cast, cast_point};
use crate::math::{Bounds, Pose, Vec2, clamp, invert, max, min, sqrt};
use crate::shapes::{Part, Piece, ShapeFlags};
use crate::space::{Search, Space};
use crate::tuning::{BLAST_BISECTIONS, BLAST_INSET, BLAST_STANDOFF, BLAST_STRIPS, ONE_WAY_MIN_COS};

/// A cursor over the pieces that an explosion strikes.
pub(super) struct Exposure {
    explosion: Explosion,
    search: Search,
}

impl Exposure {
    pub fn new(space: &Space, mut explosion: Explosion) -> Self {
        explosion.center = clear_of_surfaces(space, &explosion);
        let bounds = Bounds::point(explosion.center).grown(explosion.radius + explosion.falloff);
        Self { explosion, search: space.search(bounds, &explosion.filter) }
    }

    pub fn next<'s>(&mut self, space: &Space<'s>, wanted: &dyn Fn(&Space<'s>, Part) -> bool) -> Option<(Part, Blast)> {
        let (explosion, mut blast) = (&self.explosion, None);
        let part = space.find(&mut self.search, &explosion.filter, &mut |part, piece| {
            blast = if wanted(space, part) { Target::new(space, explosion, part, piece.hull).blast() } else { None };
            blast.is_some()
        });
        part.zip(blast)
    }
}

/// The centre, moved just outside any surface that it lies on. A rocket that bursts on a wall is then in front of it.
fn clear_of_surfaces(space: &Space, explosion: &Explosion) -> Vec2 {
    let (tolerances, cover, mut center) = (&space.config.tolerances, &explosion.cover, explosion.center);
    let standoff = BLAST_STANDOFF * tolerances.touch;
    space.find(&mut space.search(Bounds::point(center).grown(tolerances.reach), cover), cover, &mut |part, piece| {
        let pose = space.pose_of(part);
        let (distance, normal, _) = piece.hull.nearest(pose.to_local(center));
        let gap = distance - piece.hull.radius;
        if gap < standoff && -gap <= min(tolerances.reach, 0.5 * piece.inner_radius) {
            center += pose.rotation.apply(normal) * (standoff - gap);
        }
        false
    });
    center
}

/// One piece as the explosion sees it. Points and directions are in its body's frame.
struct Target<'t, 's> {
    space: &'t Space<'s>,
    explosion: &'t Explosion,
    part: Part,
    hull: Hull<'t>,
    pose: Pose,
    center: Vec2,
    /// The distance from the centre to the piece.
    distance: f32,
    /// The unit direction of the push, or zero if the centre is the piece's own.
    axis: Vec2,
}

impl<'t, 's> Target<'t, 's> {
    fn new(space: &'t Space<'s>, explosion: &'t Explosion, part: Part, hull: Hull<'t>) -> Self {
        let pose = space.pose_of(part);
        let center = pose.to_local(explosion.center);
        let (distance, normal, _) = hull.nearest(center);
        let distance = max(distance - hull.radius, 0.0);
        let axis = if distance > 0.0 {
            -normal
        } else {
            let offset = hull.mass(1.0).center - center;
            offset.direction().filter(|_| offset.length() > space.config.tolerances.touch).unwrap_or(Vec2::ZERO)
        };
        Self { space, explosion, part, hull, pose, center, distance, axis }
    }

    fn blast(&self) -> Option<Blast> {
        let reach = self.explosion.radius + self.explosion.falloff;
        if self.distance > reach {
            return None;
        }
        // The piece lies beyond its nearest point, so only this much to either side of the axis can be within reach.
        let side = sqrt((reach - self.distance) * (reach + self.distance));
        let across = if self.axis == Vec2::ZERO { Vec2::X } else { self.axis.perp() };
        let extent = |way: Vec2| min(way.dot(self.center) - self.hull.min_projection(way) + self.hull.radius, side);
        let (low, high) = (-extent(across), extent(-across));
        // The exposed width, the same weighted by the falloff, and the moment of that about the centre.
        let (mut width, mut weighted, mut moment) = (0.0, 0.0, Vec2::ZERO);
        if self.distance > 0.0 {
            self.each_exposed_strip(low, high, &mut |from, to| {
                if let Some(point) = self.surface(0.5 * (from + to)) {
                    let weight = (to - from) * self.strength(point);
                    (width, weighted) = (width + (to - from), weighted + weight);
                    moment += (point - self.center) * weight;
                }
            });
        } else {
            (width, weighted) = (high - low, high - low);
        }
        (weighted > 0.0).then(|| Blast {
            party: self.space.party(self.part),
            distance: self.distance,
            width,
            impulse: self.pose.rotation.apply(self.axis) * (weighted * self.explosion.impulse_per_length),
            point: self.pose.to_world(self.center + moment * invert(weighted)),
        })
    }

    /// Visits the exposed part of each strip between two offsets from the axis.
    fn each_exposed_strip(&self, low: f32, high: f32, visit: &mut dyn FnMut(f32, f32)) {
        let inset = BLAST_INSET * (high - low);
        let exposed_at = |offset| self.surface(clamp(offset, low + inset, high - inset)).is_some_and(|p| self.sees(p));
        let mut last = (low, exposed_at(low));
        for strip in 1..BLAST_STRIPS + 1 {
            let to = low + (high - low) * (f32::from(strip) / f32::from(BLAST_STRIPS));
            let ((from, from_exposed), to_exposed) = (last, exposed_at(to));
            last = (to, to_exposed);
            if from_exposed != to_exposed {
                let (mut edge, mut step) = (0.5 * (from + to), 0.25 * (to - from));
                for _ in 0..BLAST_BISECTIONS {
                    edge += if exposed_at(edge) == from_exposed { step } else { -step };
                    step *= 0.5;
                }
                if from_exposed { visit(from, edge) } else { visit(edge, to) }
            } else if to_exposed {
                visit(from, to);
            }
        }
    }

    /// The point of the near surface at an offset from the axis, if it is within reach.
    fn surface(&self, offset: f32) -> Option<Vec2> {
        let reach = self.explosion.radius + self.explosion.falloff;
        let (from, motion) = (self.center + self.axis.perp() * offset, self.axis * reach);
        let point = from + motion * cast_point(from, motion, self.hull, self.hull.radius)?.fraction;
        ((point - self.center).length() <= reach).then_some(point)
    }

    /// The share of the full impulse that reaches a point.
    fn strength(&self, point: Vec2) -> f32 {
        let beyond = (point - self.center).length() - self.explosion.radius;
        clamp(1.0 - beyond * invert(self.explosion.falloff), 0.0, 1.0)
    }

    /// Whether nothing else lies between the centre and a point of the surface.
    fn sees(&self, point: Vec2) -> bool {
        let (space, from) = (self.space, self.explosion.center);
        let line = self.pose.rotation.apply(point - self.center);
        // The line stops short, so that a neighbour whose surface is level with this one does not hide it.
        let motion = line * max(1.0 - space.config.tolerances.touch * invert(line.length()), 0.0);
        let own = space.shapes.role(self.part.shape);
        let hides = |other: Part, piece: &Piece| {
            let pose = space.pose_of(other);
            let hit = cast_point(pose.to_local(from), pose.rotation.undo(motion), piece.hull, piece.hull.radius);
            hit.is_some_and(|Cast { fraction, normal }| {
                fraction > 0.0 && piece.up.is_none_or(|up| up.dot(normal) > ONE_WAY_MIN_COS)
            })
        };
        let mut hidden = false;
        space.walk(Bounds::point(from), motion, 0.0, &self.explosion.cover, &mut |other, piece| {
            // A hit box is not hidden by the body that carries it.
            let carrier = own.flags.has(ShapeFlags::SENSOR) && space.shapes.body(other.shape) == own.body;
            hidden = hidden || (other != self.part && !carrier && hides(other, piece));
            if hidden { 0.0 } else { 1.0 }
        });
        !hidden
    }
}
