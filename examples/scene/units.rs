//! Conversion between a scene's frame (metres, y up) and a game's.

use super::format::{Point, State};

#[derive(Clone, Copy, Debug)]
pub struct Units {
    /// Game units in a metre.
    pub scale: f32,
    /// Whether the game's y points down.
    pub flip_y: bool,
}

impl Units {
    pub const METRES: Self = Self { scale: 1.0, flip_y: false };

    pub fn length(self, metres: f32) -> f32 {
        metres * self.scale
    }

    /// A mirror reverses angles and spins. It is its own inverse.
    pub fn turn(self, radians: f32) -> f32 {
        if self.flip_y { -radians } else { radians }
    }

    pub fn direction(self, [x, y]: Point) -> Point {
        [x, if self.flip_y { -y } else { y }]
    }

    /// For positions, velocities and accelerations.
    pub fn vector(self, vector: Point) -> Point {
        self.direction(vector).map(|metres| self.length(metres))
    }

    /// Masses stay the same, so a force grows as a length does.
    pub fn force(self, newtons: f32) -> f32 {
        newtons * self.scale
    }

    /// Areas grow with the square of the scale, and masses should not.
    pub fn density(self, density: f32) -> f32 {
        density / (self.scale * self.scale)
    }

    /// From the game's frame back to the scene's.
    pub fn restore(self, [x, y, angle, vx, vy, spin]: State) -> State {
        let [[x, y], [vx, vy]] = [[x, y], [vx, vy]].map(|vector| self.direction(vector).map(|v| v / self.scale));
        [x, y, self.turn(angle), vx, vy, self.turn(spin)]
    }
}
