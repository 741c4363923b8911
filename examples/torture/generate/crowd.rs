//! The dynamic bodies and their joints.

use super::shapes::{self, Material};
use super::{Draft, TOP_DENSITY_RATIO, TOP_SPEED, TOP_TURN, pieces, pose_of};
use crate::plane::{Pose, Vector};
use crate::scene::format::{Body, BodyKind, Joint, JointKind, Shape};

/// Attempts to find a place for a body, each with a smaller one.
pub(super) const ATTEMPTS: i32 = 8;

impl Draft<'_> {
    /// Draws from these the number of bodies, and the chance that each is hinged to the last.
    pub(super) fn add_crowd(&mut self, counts: &[u32], hinges: &[f64]) {
        let count = self.dice.pick(counts);
        let largest = self.clearance / 2.0;
        let least = if self.dice.chance(0.5) { self.least_inner } else { self.least_inner.max(largest / 8.0) };
        let usual_size = self.dice.magnitude(least, largest);
        let density_ratio = self.dice.pick(&[1.0, 1.0, 20.0, TOP_DENSITY_RATIO]);
        let (bullets, hinges) = (self.dice.pick(&[0.0, 0.5, 1.0]), self.dice.pick(hinges));
        let grouped = self.dice.chance(0.1);

        let mut previous: Option<usize> = None;
        for _ in 0..count {
            let size = if self.dice.chance(0.7) { usual_size } else { self.dice.magnitude(self.least_inner, largest) };
            let density = self.dice.magnitude(1.0, density_ratio);
            let hinged = previous.filter(|_| self.dice.chance(hinges));
            let neighbour = hinged.or(previous.filter(|_| self.dice.chance(0.3)));
            let Some(mut body) = (0..ATTEMPTS).find_map(|attempt| {
                let shapes = self.compound(size * 0.75_f64.powi(attempt), density);
                let angle = self.dice.angle() as f32;
                self.place(Body { angle, ..Body::new(BodyKind::Dynamic, shapes) }, neighbour)
            }) else {
                continue;
            };
            body.bullet = self.dice.chance(bullets);
            body.fixed_rotation = self.dice.chance(0.08);
            body.group = u16::from(grouped && self.dice.chance(0.7));
            let added = self.add(body);
            if let Some(other) = hinged {
                self.hinge(other, added);
            }
            previous = Some(added);
        }
    }

    /// Sometimes hangs the first jointed body from a fixed point, if nothing kinematic could tear it off.
    pub(super) fn add_pin(&mut self) {
        let driven = self.scene.bodies.iter().any(|body| body.kind == BodyKind::Kinematic);
        let Some(b) = self.scene.joints.first().and_then(|joint| joint.a) else { return };
        if !driven && self.dice.chance(0.4) {
            let body = &self.scene.bodies[b];
            let anchor = (Vector::from(body.position) + self.dice.vector(extent(body))).point();
            // A body of its own, since a hinge stops its two bodies from colliding.
            let a = self.add(Body { position: anchor, ..Body::new(BodyKind::Static, Vec::new()) });
            self.scene.joints.push(Joint::new(JointKind::Revolute, Some(a), b, anchor));
        }
    }

    /// Sets the bodies going, many of them at each other or into a corner.
    pub(super) fn launch(&mut self) {
        let places: Vec<Vector> = self.placed.iter().map(|(piece, pose)| pose.to_world(piece.heart)).collect();
        let (places, corners) = (places.as_slice(), self.room.corners());
        for body in self.scene.bodies.iter_mut().filter(|body| body.kind == BodyKind::Dynamic) {
            let target = match self.dice.count(0, 3) {
                0 => self.pose.to_world(self.dice.pick(corners)),
                1 => self.dice.pick(places),
                // The dynamic bodies were placed last.
                _ => self.dice.pick(&places[places.len().saturating_sub(4)..]),
            };
            let aim = target - body.position.into();
            let aimed = self.dice.chance(0.6) && aim.length() > self.least_inner;
            let heading = if aimed { aim.unit() } else { self.dice.vector(1.0) };
            if self.dice.chance(0.8) {
                body.velocity = (heading * (self.speed * self.dice.magnitude(0.1, 1.0))).point();
            }
            if !body.fixed_rotation && self.dice.chance(0.5) {
                let rim_speed = if self.dice.chance(0.5) { TOP_SPEED / 2.0 } else { self.speed };
                let top = (TOP_TURN / self.dt).min(rim_speed / extent(body));
                body.spin = (self.dice.sign() * top * self.dice.magnitude(0.01, 1.0)) as f32;
            }
        }
    }

    /// One shape, or two or three that may overlap or stand apart, not always about the body's origin.
    fn compound(&mut self, size: f64, density: f64) -> Vec<Shape> {
        let count = self.dice.pick(&[1, 1, 1, 1, 1, 2, 2, 3]);
        let centred = count == 1 && self.dice.chance(0.85);
        let material = Material::draw(self.dice, self.bouncy);
        let part = |_| {
            let (size, pose) = if centred {
                (size, Pose::new(Vector::ZERO, 0.0))
            } else {
                let offset = size * self.dice.uniform(0.0, 0.6);
                (size - offset, Pose::new(self.dice.vector(offset), self.dice.angle()))
            };
            Shape { density: density as f32, ..material.shape(shapes::convex(self.dice, size, self.least_inner, pose)) }
        };
        (0..count).map(part).collect()
    }

    /// Tries one place, beside the neighbour if there is one, and sometimes slides the body up against something.
    pub(super) fn place(&mut self, mut body: Body, neighbour: Option<usize>) -> Option<Body> {
        let margin = self.margin();
        let position = match neighbour.map(|other| &self.scene.bodies[other]) {
            Some(other) => {
                Vector::from(other.position) + self.dice.vector(extent(other) + extent(&body) + 4.0 * margin)
            }
            None => {
                let spot = self.spot();
                self.pose.to_world(spot)
            }
        };
        body.position = position.point();
        let mut gap = self.room_for(&body).filter(|&gap| gap > margin)?;
        if neighbour.is_none() && self.dice.chance(0.3) {
            let heading = self.dice.vector(1.0);
            for _ in 0..4 {
                body.position = (Vector::from(body.position) + heading * (gap - 2.0 * margin).max(0.0)).point();
                gap = self.room_for(&body).filter(|&gap| gap > margin)?;
            }
        }
        Some(body)
    }

    /// The body's distance from everything so far, if all of it is in the room.
    pub(super) fn room_for(&self, body: &Body) -> Option<f64> {
        let mut least = f64::INFINITY;
        for (piece, pose) in pieces(body) {
            if self.room.past_edges(&[pose.within(self.pose).to_world(piece.heart)]) > 0.0 {
                return None;
            }
            for (other, frame) in &self.placed {
                least = least.min(other.gap(&piece, pose.within(*frame), least));
            }
        }
        Some(least)
    }

    /// Joins two neighbours where their bounding circles meet.
    fn hinge(&mut self, a: usize, b: usize) {
        let (first, second) = (&self.scene.bodies[a], &self.scene.bodies[b]);
        let (from, to) = (pose_of(first).origin, pose_of(second).origin);
        let anchor = (from + (to - from).unit() * extent(first)).point();
        self.scene.joints.push(Joint::new(JointKind::Revolute, Some(a), b, anchor));
    }
}

/// The distance from a body's origin to its furthest part.
pub(super) fn extent(body: &Body) -> f64 {
    pieces(body).map(|(piece, _)| piece.extent(Vector::ZERO)).fold(0.0, f64::max)
}
