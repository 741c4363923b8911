//! What a game does besides steering: it changes the world between steps, and answers the hook during them.

use backstop::{AnyWorld, BodyId, Error, Response};

use super::format::{Answer, Setting};
use super::units::Units;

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
