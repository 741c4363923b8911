//! What a game does to the world between steps.

use super::Draft;
use crate::scene::format::{Change, Setting};
use crate::scene::format::{Command, Geometry};

impl Draft<'_> {
    /// Switches `fixtures` off and on, digs tiles out, and kicks, teleports, switches and reflags the dynamic bodies.
    pub(super) fn add_changes(&mut self, fixtures: &[usize]) {
        let (dynamic, mut cells) = (self.dynamic_bodies(), self.inner_tiles());
        for step in 1..self.scene.steps {
            if dynamic.is_empty() || !self.dice.chance(0.4) {
                continue;
            }
            let body = self.dice.pick(&dynamic);
            let is_loose = self.scene.joints.iter().all(|joint| !joint.bodies().contains(&body));
            let [x, y, angle, ..] = self.scene.bodies[body].start();
            let (body, set) = match self.dice.count(0, 6) {
                0 => (body, Setting::Bullet(self.dice.chance(0.5))),
                // It was clear of the walls there, but something else may have come since.
                1 if is_loose => (body, Setting::Pose([x, y, angle])),
                2 if is_loose => (body, Setting::Enabled(self.dice.chance(0.6))),
                3 | 4 if !fixtures.is_empty() => (self.dice.pick(fixtures), Setting::Enabled(self.dice.chance(0.4))),
                3..=5 if !cells.is_empty() => {
                    (0, Setting::EmptyCell(cells.swap_remove(self.dice.count(1, cells.len() as u32) as usize - 1)))
                }
                _ => {
                    let speed = self.speed * self.dice.magnitude(0.1, 1.0);
                    self.scene.commands.push(Command {
                        step,
                        body,
                        velocity: self.dice.vector(speed).point(),
                        spin: 0.0,
                    });
                    continue;
                }
            };
            self.scene.changes.push(Change { step, body, set });
        }
    }

    /// The cells of a tile room that hold a tile and are not its border.
    fn inner_tiles(&self) -> Vec<[u16; 2]> {
        let Geometry::Tiles(tiles) = &self.scene.bodies[0].shapes[0].geometry else { return Vec::new() };
        let inner = (1..tiles.rows.len() - 1).flat_map(|row| (1..tiles.columns() - 1).map(move |column| [column, row]));
        let solid =
            inner.filter(|&[column, row]| tiles.legend.contains_key(&tiles.rows[row].as_bytes()[column].into()));
        solid.map(|cell| cell.map(|index| index as u16)).collect()
    }
}
