//! Sensors, and obstacles for which the hook answers.

use super::Draft;
use super::crowd::extent;
use super::shapes::{self, Material};
use crate::plane::{Pose, Vector};
use crate::scene::format::Answer;
use crate::scene::format::{Body, BodyKind, Geometry, Shape};

impl Draft<'_> {
    /// Some stand still, some turn, and some are on the dynamic bodies.
    pub(super) fn add_sensors(&mut self) {
        for body in self.dynamic_bodies() {
            if self.dice.chance(0.25) {
                let size = extent(&self.scene.bodies[body]) * self.dice.uniform(0.3, 1.0);
                let zone = shapes::convex(self.dice, size, self.least_inner, Pose::new(Vector::ZERO, 0.0));
                self.scene.bodies[body].shapes.push(Shape { sensor: true, ..Shape::new(zone) });
            }
        }
        for _ in 0..self.dice.count(1, 3) {
            let mut body = self.fixture();
            body.shapes[0].sensor = true;
            if self.dice.chance(0.3) {
                (body.kind, body.spin) = (BodyKind::Kinematic, self.spin(extent(&body)));
            }
            self.add_unplaced(body);
        }
    }

    pub(super) fn add_hooked_obstacles(&mut self) {
        for _ in 0..self.dice.count(1, 4) {
            let leave = Answer::Leave(self.dice.vector(self.speed / 2.0).point());
            let answer =
                self.dice.pick(&[Answer::Bounce, Answer::Pass, Answer::Pass, Answer::Stop, leave, Answer::Break]);
            let body = Body { hook: Some(answer), ..self.fixture() };
            self.add(body);
        }
    }

    /// Hooks some dynamic bodies, so that the hook is asked about the walls too. It lets them bounce.
    pub(super) fn hook_some_bodies(&mut self) {
        for body in self.dynamic_bodies() {
            self.scene.bodies[body].hook = self.dice.chance(0.3).then_some(Answer::Bounce);
        }
    }

    /// A static body of one convex shape or one segment, somewhere in the room.
    pub(super) fn fixture(&mut self) -> Body {
        let least_inner = self.least_half_width();
        let size = (self.clearance * self.dice.magnitude(0.1, 0.9)).max(4.0 * least_inner);
        let geometry = if self.dice.chance(0.3) {
            Geometry::Segment { a: [-size as f32, 0.0], b: [size as f32, 0.0] }
        } else {
            shapes::convex(self.dice, size, least_inner, Pose::new(Vector::ZERO, 0.0))
        };
        let (shape, spot) = (Material::draw(self.dice, self.bouncy).shape(geometry), self.spot() * 0.8);
        let (position, angle) = (self.pose.to_world(spot).point(), self.dice.angle() as f32);
        Body { position, angle, ..Body::new(BodyKind::Static, vec![shape]) }
    }
}
