//! Character movers and their scripts.

use super::Draft;
use super::crowd::ATTEMPTS;
use super::shapes::{self, Material};
use crate::plane::Vector;
use crate::scene::format::{Body, BodyKind, Command, Gait, Geometry};

impl Draft<'_> {
    pub(super) fn add_mover(&mut self) {
        let largest = self.clearance / 2.0;
        let least = if self.dice.chance(0.25) { self.least_inner } else { self.least_inner.max(largest / 8.0) };
        let size = self.dice.magnitude(least, largest);
        let Some(body) = (0..ATTEMPTS).find_map(|attempt| {
            let figure = self.figure(size * 0.75_f64.powi(attempt));
            let shapes = vec![Material::draw(self.dice, self.bouncy).shape(figure)];
            self.place(Body::new(BodyKind::Kinematic, shapes), None)
        }) else {
            return;
        };
        self.steer(body, size, self.speed.min(self.clearance / self.dt), self.speed);
    }

    /// Adds a body as a mover, with orders that are up to one of two speeds.
    pub(super) fn steer(&mut self, body: Body, size: f64, brisk: f64, top: f64) {
        let gait = self.gait(size);
        let up = gait.up.map(Vector::from);
        let body = self.add(Body { mover: Some(gait), ..body });

        // Each order is given for a few steps, as a stick is held. Between orders the mover coasts.
        let mut velocity = Vector::ZERO;
        for step in 0..self.scene.steps {
            if step == 0 || self.dice.chance(0.3) {
                let speed = self.dice.pick(&[brisk, top]) * self.dice.magnitude(0.1, 1.0);
                velocity = match up.filter(|_| self.dice.chance(0.6)) {
                    Some(up) => up.right() * (speed * self.dice.sign()),
                    None => self.dice.vector(speed),
                };
            }
            if self.dice.chance(0.75) {
                self.scene.commands.push(Command { step, body, velocity: velocity.point(), spin: 0.0 });
            }
        }
    }

    /// An upright box or capsule.
    pub(super) fn figure(&mut self, half_height: f64) -> Geometry {
        let half_width = (half_height * self.dice.uniform(0.25, 1.0)).max(self.least_inner);
        let waist = Vector::new(0.0, (half_height - half_width).max(self.least_inner));
        if self.dice.chance(0.5) {
            shapes::bar(waist * -1.0, waist, half_width, true)
        } else {
            let corners = shapes::rectangle(half_width, half_width + waist.y);
            Geometry::Polygon { points: corners.iter().map(|corner| corner.point()).collect() }
        }
    }

    fn gait(&mut self, size: f64) -> Gait {
        let gravity = Vector::from(self.scene.gravity);
        let up = if gravity == Vector::ZERO { Vector::new(0.0, 1.0) } else { gravity.unit() * -1.0 };
        let up = self.dice.chance(if gravity == Vector::ZERO { 0.3 } else { 0.9 }).then(|| up.point());
        let mut sometimes = |low, high| self.dice.chance(0.5).then(|| self.dice.uniform(low, high) as f32);
        Gait {
            up,
            max_slope: sometimes(0.0, 1.5),
            step_height: sometimes(0.0, size),
            snap_distance: sometimes(0.0, size),
            push_force: sometimes(0.0, 100.0 * size * size),
        }
    }
}
