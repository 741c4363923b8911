//! One-way floors and ledges.

use super::shapes::{self, Material};
use super::{Draft, LARGEST_ROOM};
use crate::plane::Vector;
use crate::scene::format::{Body, BodyKind, Geometry, Shape};

impl Draft<'_> {
    /// Bodies may start in them, on either side. Most face against gravity.
    pub(super) fn add_one_way_shapes(&mut self) {
        for _ in 0..self.dice.pick(&[1, 1, 2, 3]) {
            let gravity = Vector::from(self.scene.gravity);
            let level = gravity != Vector::ZERO && self.dice.chance(0.7);
            let angle = if level { gravity.x.atan2(-gravity.y) } else { self.dice.angle() };
            // A floor reaches beyond the walls, so that nothing can go round it.
            let across = (2.1 * self.room.extent(Vector::ZERO)).min(1.1 * LARGEST_ROOM);
            let reach = if self.dice.chance(0.6) { across } else { self.clearance * self.dice.uniform(0.3, 1.0) };
            let spot = self.spot() * 0.6;
            let body = Body {
                position: self.pose.to_world(spot).point(),
                angle: angle as f32,
                ..Body::new(BodyKind::Static, self.one_way_shapes(reach))
            };
            if self.slide == Vector::ZERO && self.dice.chance(0.75) {
                self.add_unplaced(body);
                continue;
            }
            let speed = (0.3 * self.clearance / (self.dt * f64::from(self.beat))).min(self.speed / 2.0);
            let own = self.dice.vector(speed);
            let lift =
                self.add_unplaced(Body { kind: BodyKind::Kinematic, velocity: (self.slide + own).point(), ..body });
            self.shake(lift, own, 1.0);
        }
    }

    /// One shape or a row of them, whose top is solid from +y.
    fn one_way_shapes(&mut self, reach: f64) -> Vec<Shape> {
        let half_width = if self.dice.chance(0.5) { 0.0 } else { self.half_width((self.clearance / 6.0).min(0.5)) };
        let (material, parts) = (Material::draw(self.dice, self.bouncy), self.dice.pick(&[1, 1, 3]));
        let joins: Vec<Vector> =
            (0..=parts).map(|k| Vector::new(reach * (2.0 * f64::from(k) / f64::from(parts) - 1.0), 0.0)).collect();
        let geometries = if half_width == 0.0 && parts > 1 {
            vec![Geometry::Chain { points: joins.iter().map(|join| join.point()).collect(), closed: false }]
        } else {
            let rounded = self.dice.chance(0.2);
            joins.windows(2).map(|ends| shapes::bar(ends[0], ends[1], half_width, rounded)).collect()
        };
        geometries.into_iter().map(|geometry| Shape { one_way: Some([0.0, 1.0]), ..material.shape(geometry) }).collect()
    }
}
