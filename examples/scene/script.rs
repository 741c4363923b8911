//! What a game does besides steering: it changes the world between steps, and answers the hook during them.

use backstop::{AnyWorld, BodyId, Error, Response};
use serde::{Deserialize, Serialize};

use super::format::Point;
use super::units::Units;

/// Changes a body just before a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a change")]
pub struct Change {
    pub step: u32,
    pub body: usize,
    pub set: Setting,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Setting {
    Enabled(bool),
    Bullet(bool),
    /// A teleport to `[x, y, angle]`.
    Pose([f32; 3]),
    /// Empties the cell at `[column, row]` of the tile map that is the body's first shape.
    EmptyCell([u16; 2]),
}

impl Setting {
    pub fn apply(self, world: &mut AnyWorld, body: BodyId, units: Units) -> Result<(), Error> {
        match self {
            Self::Enabled(enabled) => world.set_enabled(body, enabled),
            Self::Bullet(bullet) => world.set_bullet(body, bullet),
            Self::Pose([x, y, angle]) => world.teleport(body, units.vector([x, y]), units.turn(angle)),
            Self::EmptyCell(cell) => {
                let map = world.body(body)?.shapes().last().ok_or(Error::WrongShapeKind)?;
                // A legend holds only ASCII characters, so this value is in none.
                world.set_tile(map, cell, u8::MAX)
            }
        }
    }
}

/// What the hook says when something hits a body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Bounce,
    Pass,
    Stop,
    Leave(Point),
    Break,
}

impl Answer {
    pub fn response(self, units: Units) -> Response {
        match self {
            Self::Bounce => Response::Bounce,
            Self::Pass => Response::Pass,
            Self::Stop => Response::Stop,
            Self::Leave(velocity) => Response::Leave(units.vector(velocity).into()),
            Self::Break => Response::Break,
        }
    }
}
