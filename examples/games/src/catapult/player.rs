//! The scripted player.

use backstop::AnyWorld;

use super::piece::{Material, Piece};
use super::{Catapult, FULL_WIND, GRAVITY, Progress, RELEASE};
use crate::Buttons;

impl Catapult {
    pub(super) fn play(&self, world: &AnyWorld) -> Buttons {
        let rested = self.thrown_at.is_none_or(|frame| self.frame - frame > 130);
        if self.loaded().is_none() || !rested {
            return Buttons::default();
        }

        // It saves before a castle's first throw, and takes that throw back once if it scored nothing.
        let (now, none) = (self.progress, Buttons::default());
        let used_card = self.notice.is_some_and(|(_, frame)| self.thrown_at.is_none_or(|thrown| frame > thrown));
        if now.thrown == 0 && self.wind == 0 && !used_card {
            return Buttons { right: !self.held.right, ..none };
        } else if self.saved.is_some_and(|saved| now == Progress { thrown: 1, ..saved }) {
            return Buttons { left: !self.held.left, ..none };
        }

        // Its choice of goblin and its aim wander, so that no two sieges are alike.
        let whim = self.thrown_at.unwrap_or(0).wrapping_mul(2_654_435_761) >> 16;
        let mut goblins = Piece::all(world).filter(|(_, piece)| piece.material == Material::Goblin);
        let Some((goblin, _)) = goblins.nth(whim as usize % self.goblins) else { return Buttons::default() };
        let (target, way) = (goblin.position() - RELEASE, self.direction());
        let aim = 8 + (target.x / 9.0) as u8 + (whim / 8 % 22) as u8;
        if self.wind == 0 && aim != self.aim {
            return Buttons { up: aim > self.aim, down: aim < self.aim, ..none };
        }
        // It winds until a shot would pass over the goblin.
        let seconds = target.x / (way.x * self.speed());
        let falls_short = way.y * self.speed() * seconds + 0.5 * GRAVITY * seconds * seconds > target.y - 4.0;
        Buttons { action: self.wind == 0 || falls_short && self.wind < FULL_WIND, ..none }
    }
}
