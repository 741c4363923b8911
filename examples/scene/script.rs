//! What a game does besides steering: it changes the world between steps, and answers the hook during them.

extern crate alloc;

use alloc::vec::Vec;
use core::cmp::Reverse;

use backstop::{AnyWorld, BodyId, Error, Joint, JointId, Response};

use super::format::{Answer, Point, Scene, Setting};
use super::units::Units;

/// A grab's greatest force on each axis, over the mass that it holds, in metres a second squared. Saved scenes depend
/// on it.
const GRAB_ACCELERATION: f32 = 1000.0;
/// A grab's frequency in hertz and its damping ratio. Saved scenes depend on them.
const GRAB_SPRINGINESS: [f32; 2] = [6.0, 0.8];

/// Something that happens before a step, by its index in the scene. They happen in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Due {
    Body(usize),
    Change(usize),
    Command(usize),
    Action(usize),
}

/// All that happens from a step on, each with its step, and the next one last.
pub fn agenda(scene: &Scene, first_step: u32) -> Vec<(u32, Due)> {
    let bodies = scene.bodies.iter().enumerate().map(|(index, body)| (body.from_step, Due::Body(index)));
    let mut agenda: Vec<_> = bodies.filter(|&(step, _)| step > 0).collect();
    agenda.extend(scene.changes.iter().enumerate().map(|(index, change)| (change.step, Due::Change(index))));
    agenda.extend(scene.commands.iter().enumerate().map(|(index, command)| (command.step, Due::Command(index))));
    agenda.extend(scene.actions.iter().enumerate().map(|(index, action)| (action.step, Due::Action(index))));
    agenda.retain(|&(step, _)| step >= first_step);
    agenda.sort_unstable_by_key(|&item| Reverse(item));
    agenda
}

/// Takes hold of a body, as a hand does.
pub fn grab(world: &mut AnyWorld, body: BodyId, at: Point, units: Units) -> Result<JointId, Error> {
    let (force, [frequency, damping]) = (units.force(GRAB_ACCELERATION * world.body(body)?.mass()), GRAB_SPRINGINESS);
    world.add_joint(Joint::target(body, units.vector(at), force).springiness(frequency, damping))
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
