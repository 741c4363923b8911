//! Everything that does not yield: walls, paddles and obstacles.

use super::dice::Dice;
use super::shapes::{self, Material};
use super::{Draft, LEAST_RADIUS, TOP_SPEED, TOP_TURN, pieces};
use crate::plane::{Convex, Pose, Vector, edges, ulp};
use crate::scene::format::{Body, BodyKind, Command, Geometry, Shape};

/// A box, a wedge with a corner of 3° to 40°, or a polygon, about the centre of the largest circle inside it.
pub fn outline(dice: &mut Dice, radius: f64, least_inner: f64) -> Convex {
    let aspect = dice.magnitude(0.2, 1.0);
    let corners = match dice.count(0, 3) {
        0 => {
            let half_base = dice.magnitude(0.026, 0.36);
            vec![Vector::ZERO, Vector::new(1.0, -half_base), Vector::new(1.0, half_base)]
        }
        1 => shapes::rectangle(1.0, aspect),
        _ => shapes::oval(dice, aspect),
    };
    let unit = Convex::new(&corners, 0.0);
    let scale = (radius / unit.extent(unit.heart)).max(least_inner / unit.inner);
    let rounded: Vec<Vector> = corners.iter().map(|&corner| ((corner - unit.heart) * scale).point().into()).collect();
    Convex::new(&rounded, 0.0)
}

impl Draft<'_> {
    /// Body 0 is the room, or its first wall.
    pub(super) fn add_walls(&mut self) {
        let corners = self.room.corners().to_vec();
        let material = Material::draw(self.dice, self.bouncy);
        let half_width = if self.dice.chance(0.4) { 0.0 } else { self.half_width((self.clearance / 3.0).min(5.0)) };
        self.clearance -= half_width;
        let walls: Vec<Shape> = if half_width == 0.0 && self.dice.chance(0.5) {
            let points = corners.iter().map(|corner| corner.point()).collect();
            vec![material.shape(Geometry::Chain { points, closed: true })]
        } else {
            let rounded = self.dice.chance(0.2);
            edges(&corners).map(|(a, b)| material.shape(shapes::bar(a, b, half_width, rounded))).collect()
        };

        let spin =
            if self.dice.chance(0.18) && self.may_turn { self.spin(self.room.extent(Vector::ZERO)) } else { 0.0 };
        if spin != 0.0 || self.slide != Vector::ZERO {
            let room = Body { velocity: self.slide.point(), spin, ..self.in_room(BodyKind::Kinematic, walls) };
            let room = self.add(room);
            self.shake(room, Vector::ZERO, 1.0);
        } else if self.dice.chance(0.25) {
            for wall in walls {
                self.add(self.in_room(BodyKind::Static, vec![wall]));
            }
        } else {
            self.add(self.in_room(BodyKind::Static, walls));
        }
    }

    /// Most paddles keep clear of the walls. The rest can squeeze.
    pub(super) fn add_paddles(&mut self) {
        for _ in 0..self.dice.pick(&[0, 0, 0, 0, 0, 0, 0, 1, 1, 2]) {
            let wild = self.dice.chance(0.25);
            let reach = self.clearance * if wild { self.dice.uniform(0.6, 1.5).min(1.0) } else { 0.6 };
            let length = (reach * self.dice.uniform(0.4, 1.0)).max(2.0 * LEAST_RADIUS);
            let half_width = if self.dice.chance(0.25) { 0.0 } else { self.half_width(length / 6.0) };
            let (heel, tip) = (Vector::new(self.dice.pick(&[0.0, -length]), 0.0), Vector::new(length, 0.0));
            let blade = shapes::bar(heel, tip, half_width, self.dice.chance(0.5));
            let shapes = vec![Material::draw(self.dice, self.bouncy).shape(blade)];

            let slides = self.dice.chance(0.4);
            let stroke = if wild { self.clearance } else { reach - length };
            let speed = (stroke / (self.dt * f64::from(self.beat))).min(self.speed / 2.0);
            let own = if slides { self.dice.vector(speed) } else { Vector::ZERO };
            let hub = if wild { self.spot() * 0.7 } else { Vector::ZERO };
            let paddle = Body {
                position: self.pose.to_world(hub).point(),
                angle: self.dice.angle() as f32,
                velocity: (self.slide + own).point(),
                spin: if slides && self.dice.chance(0.5) { 0.0 } else { self.spin(length + half_width) },
                ..Body::new(BodyKind::Kinematic, shapes)
            };
            let (paddle, reversal) = (self.add(paddle), self.dice.sign());
            self.shake(paddle, own, reversal as f32);
        }
    }

    /// Obstacles are part of the room's body or are static; a static one in a moving room can squeeze.
    pub(super) fn add_obstacles(&mut self) {
        for _ in 0..self.dice.pick(&[0, 0, 1, 1, 2, 3]) {
            let size = (self.clearance * self.dice.magnitude(0.03, 0.7)).max(4.0 * LEAST_RADIUS);
            let pose = Pose::new(self.spot() * 0.8, self.dice.angle());
            let [a, b, c] = [(-1.0, 0.0), (0.0, self.dice.uniform(-1.0, 1.0)), (1.0, 0.0)]
                .map(|(x, y)| pose.to_world(Vector::new(x, y) * size));
            let geometry = match self.dice.count(0, 5) {
                0 => shapes::bar(a, c, 0.0, false),
                1 => Geometry::Chain { points: vec![a.point(), b.point(), c.point()], closed: false },
                _ => {
                    let least_inner = self.least_half_width();
                    shapes::convex(self.dice, size, least_inner, pose)
                }
            };
            let shape = Material::draw(self.dice, self.bouncy).shape(geometry);
            let obstacle = self.in_room(BodyKind::Static, vec![shape]);
            if self.dice.chance(0.75) {
                self.placed.extend(pieces(&obstacle));
                self.scene.bodies[0].shapes.extend(obstacle.shapes);
            } else {
                self.add(obstacle);
            }
        }
    }

    fn in_room(&self, kind: BodyKind, shapes: Vec<Shape>) -> Body {
        Body { position: self.pose.origin.point(), angle: self.angle as f32, ..Body::new(kind, shapes) }
    }

    /// Thick enough to keep its shape when its corners are rounded to `f32`.
    pub(super) fn least_half_width(&self) -> f64 {
        LEAST_RADIUS + 8.0 * ulp(self.room.extent(Vector::ZERO))
    }

    pub(super) fn half_width(&mut self, most: f64) -> f64 {
        let least = self.least_half_width();
        self.dice.magnitude(least, most)
    }

    /// A spin that keeps the rim under the scene's speed.
    pub(super) fn spin(&mut self, extent: f64) -> f32 {
        let top = (TOP_TURN / self.dt).min(self.speed.min(TOP_SPEED / 3.0) / extent);
        (self.dice.sign() * top * self.dice.magnitude(0.03, 1.0)) as f32
    }

    /// On every beat, reverses the body's velocity and multiplies its spin by `reversal`.
    pub(super) fn shake(&mut self, body: usize, own: Vector, reversal: f32) {
        let (mut velocity, mut spin) = (self.slide + own, self.scene.bodies[body].spin);
        if velocity == Vector::ZERO && reversal == 1.0 {
            return;
        }
        for step in (self.beat..self.scene.steps).step_by(self.beat as usize) {
            (velocity, spin) = (velocity * -1.0, spin * reversal);
            self.scene.commands.push(Command { step, body, velocity: velocity.point(), spin });
        }
    }
}
