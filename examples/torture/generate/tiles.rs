//! A room that is a tile map.

use super::Draft;
use super::shapes::{self, Material};
use crate::plane::{Convex, Pose, Vector};
use crate::scene::format::{Body, BodyKind, Geometry, Tiles};

const LEGEND: [(char, [f32; 2]); 8] = [
    ('#', [1.0, 1.0]),
    ('_', [0.5, 0.5]),
    ('u', [0.0, 1.0]),
    ('d', [1.0, 0.0]),
    ('a', [0.0, 0.5]),
    ('b', [0.5, 1.0]),
    ('c', [1.0, 0.5]),
    ('e', [0.5, 0.0]),
];
/// The shortest side of a cell, in metres, and the ratio of each size to the last. There are few sizes and shapes of
/// map, because each is leaked once.
const LEAST_SIDE: f64 = 0.02;
const SIDE_RATIO: f64 = 1.5;

impl Draft<'_> {
    /// Replaces the outline by one about half as wide: a solid border, with blocks and slopes inside it.
    pub(super) fn add_tile_room(&mut self) {
        let (columns, rows) = self.dice.pick(&[(4, 4), (5, 7), (6, 5), (8, 5), (9, 6)]);
        let shape = self.dice.pick(&[[1.0, 1.0], [1.0, 1.0], [2.0, 1.0], [1.0, 1.3], [3.7, 1.0], [1.0, 3.0]]);
        let across = Vector::new(f64::from(columns) * shape[0], f64::from(rows) * shape[1]).length();
        let rung = |side: f64| (side / LEAST_SIDE).log(SIDE_RATIO);
        let rung = rung(self.room.extent(Vector::ZERO) / across).floor().max(rung(8.0 * self.least_inner).ceil());
        let cell = shape.map(|share| (share * LEAST_SIDE * SIDE_RATIO.powf(rung.max(0.0))) as f32);

        let (rows_down, clutter) = (self.dice.chance(0.5), self.dice.pick(&[0.0, 0.1, 0.3]));
        let mut symbol = |column: i32, row: i32| {
            if column == 0 || row == 0 || column == columns - 1 || row == rows - 1 {
                '#'
            } else if self.dice.chance(if row == 1 { 2.0 * clutter } else { clutter }) {
                if self.dice.chance(0.3) { '#' } else { self.dice.pick(&LEGEND).0 }
            } else {
                '.'
            }
        };
        let mut text: Vec<String> =
            (0..rows).map(|row| (0..columns).map(|column| symbol(column, row)).collect()).collect();
        if rows_down {
            text.reverse();
        }

        let size = Vector::from(cell);
        let half = |less: i32| Vector::new(f64::from(columns - less) * size.x, f64::from(rows - less) * size.y) * 0.5;
        self.room = Convex::new(&shapes::rectangle(half(1).x, half(1).y), 0.0);
        self.clearance = half(2).x.min(half(2).y);
        self.middle = Vector::new(half(0).x, if rows_down { -half(0).y } else { half(0).y });
        if self.dice.chance(0.7) {
            (self.angle, self.pose) = (0.0, Pose::new(self.pose.origin, 0.0));
        }
        let tiles = Tiles { cell, rows: text, rows_down, legend: LEGEND.into() };
        let shapes = vec![Material::draw(self.dice, self.bouncy).shape(Geometry::Tiles(tiles))];
        let position = self.pose.to_world(self.middle * -1.0).point();
        self.add(Body { position, angle: self.angle as f32, ..Body::new(BodyKind::Static, shapes) });
    }
}
