//! The scripted player.

use backstop::AnyWorld;

use super::Pinball;
use super::table::{FLIPPERS, PIVOTS};
use crate::Buttons;

impl Pinball {
    pub(super) fn play(&self, world: &AnyWorld) -> Buttons {
        // Its timing wanders, as a person's does, so that no two balls take the same path.
        let whim = (self.frame / 90).wrapping_mul(2_654_435_761) >> 28;
        let flip = |side: usize| {
            self.balls.iter().flat_map(|&ball| world.body(ball)).any(|ball| {
                let (from_pivot, bat) = (ball.position() + ball.velocity() * 0.03 - PIVOTS[side], FLIPPERS[side]);
                let along = from_pivot.dot(bat) / bat.length_squared();
                let above = bat.y * from_pivot.x / bat.x - from_pivot.y;
                (0.35 + 0.03 * whim as f32..1.2).contains(&along) && (-14.0..18.0).contains(&above)
            })
        };
        let pull = self.ball_in_lane(world) && self.frame % 90 < 30 + whim;
        Buttons { left: flip(0), right: flip(1), down: pull, ..Buttons::default() }
    }
}
