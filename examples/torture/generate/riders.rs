//! A mover on a pile of loose bodies, on a lift that starts, stops and turns back.

use super::shapes::{self, Material};
use super::{Draft, pieces};
use crate::plane::{Pose, Vector};
use crate::scene::format::{Body, BodyKind, Command, Geometry, Shape};

const UP: Vector = Vector::new(0.0, 1.0);

impl Draft<'_> {
    pub(super) fn add_riders(&mut self) {
        self.scene.gravity = [0.0, -self.dice.magnitude(1.0, 100.0) as f32];
        let size = (self.clearance * self.dice.uniform(0.03, 0.09)).max(self.least_inner);
        let mut level = self.add_lift(4.0 * size);
        let density_ratio = self.dice.pick(&[1.0, 1.0, 20.0]);
        for _ in 0..self.dice.pick(&[1, 1, 1, 2, 2, 3]) {
            let geometry = if self.dice.chance(0.7) {
                let half_height = (size * self.dice.uniform(0.3, 1.0)).max(self.least_inner);
                let corners = shapes::rectangle(size * self.dice.uniform(1.0, 2.0), half_height);
                Geometry::Polygon { points: corners.iter().map(|corner| corner.point()).collect() }
            } else {
                shapes::convex(self.dice, size, self.least_inner, Pose::new(Vector::ZERO, 0.0))
            };
            let density = self.dice.magnitude(1.0, density_ratio) as f32;
            let shape = Shape { density, ..Material::draw(self.dice, self.bouncy).shape(geometry) };
            let body = Body { bullet: self.dice.chance(0.2), ..Body::new(BodyKind::Dynamic, vec![shape]) };
            if let Some(body) = self.stack(body, &mut level, size) {
                self.add(body);
            }
        }
        let shapes = vec![Material::draw(self.dice, false).shape(self.figure(1.5 * size))];
        if let Some(mover) = self.stack(Body::new(BodyKind::Kinematic, shapes), &mut level, size) {
            // Slowly enough to stay on the pile for some steps.
            let brisk = size / self.dt * self.dice.pick(&[0.001, 0.3, 2.0]);
            self.steer(mover, size, brisk.min(self.speed), brisk.min(self.speed));
        }
    }

    /// Most lifts keep to the middle of the room. The rest can squeeze. Returns the height of its top over the middle.
    fn add_lift(&mut self, reach: f64) -> f64 {
        let half_width = if self.dice.chance(0.3) { 0.0 } else { self.half_width(reach / 8.0) };
        let deck = shapes::bar(Vector::new(-reach, 0.0), Vector::new(reach, 0.0), half_width, false);
        let (shapes, level) = (vec![Material::draw(self.dice, self.bouncy).shape(deck)], -0.5 * self.clearance);
        let position = (self.pose.origin + UP * level).point();
        let body = self.add(Body { position, ..Body::new(BodyKind::Kinematic, shapes) });

        let stroke = self.clearance * if self.dice.chance(0.15) { 1.2 } else { 0.3 };
        let (mut step, mut offset) = (self.dice.count(0, 4), Vector::ZERO);
        while step < self.scene.steps {
            let steps = self.dice.count(1, 8);
            let side = if self.dice.chance(0.3) { self.dice.uniform(-0.5, 0.5) } else { 0.0 };
            let (goal, seconds) = (Vector::new(side, self.dice.uniform(0.0, 1.0)) * stroke, f64::from(steps) * self.dt);
            let share = if self.dice.chance(0.3) { 0.0 } else { (self.speed * seconds / stroke).min(1.0) / 2.0 };
            let velocity = (goal - offset) * (share / seconds);
            let spin = if self.dice.chance(0.1) { self.dice.uniform(-0.3, 0.3) / seconds } else { 0.0 };
            self.scene.commands.push(Command { step, body, velocity: velocity.point(), spin: spin as f32 });
            (step, offset) = (step + steps, offset + velocity * seconds);
        }
        level + half_width
    }

    /// Puts a body just above `level`, if it fits there, and raises that to its top.
    fn stack(&mut self, mut body: Body, level: &mut f64, size: f64) -> Option<Body> {
        let reach = |direction| pieces(&body).map(|(piece, _)| piece.support(direction)).fold(0.0, f64::max);
        let (below, above, margin) = (reach(UP * -1.0), reach(UP), self.margin());
        let height = *level + 2.0 * margin + below;
        body.position = (self.pose.origin + Vector::new(size * self.dice.uniform(-0.5, 0.5), height)).point();
        self.room_for(&body).filter(|&gap| gap > margin)?;
        *level = height + above;
        Some(body)
    }
}
