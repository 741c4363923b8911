//! Saving and loading. Each piece's state is in its tag, so the world's bytes hold all but the player's progress.

use backstop::{AnyWorld, Error, Save, Saved};

use super::castle::{CASTLES, CLIFFS};
use super::{Catapult, Progress, SHOTS};
use crate::Card;

impl Catapult {
    pub(super) fn save(&mut self, world: &AnyWorld, card: &mut Card) -> Result<(), Error> {
        let Progress { score, castle, thrown } = self.progress;
        let [a, b, c, d] = score.to_le_bytes();
        card.write(|bytes| Save::of(world).data(&[castle, thrown, self.over, a, b, c, d]).to_slice(bytes))?;
        (self.saved, self.notice) = (Some(self.progress), Some(("SAVED", self.frame)));
        self.tally.saves += 1;
        Ok(())
    }

    /// A card that cannot be loaded changes nothing.
    pub(super) fn load(&mut self, world: &mut AnyWorld, card: &Card) {
        let words = match read(world, card) {
            Some((progress, over)) => {
                self.resume(world, progress);
                self.over = over;
                self.tally.loads += 1;
                "LOADED"
            }
            None if card.read().is_empty() => "NOTHING IS SAVED",
            None => "THE CARD CANNOT BE READ",
        };
        (self.saved, self.notice) = (None, Some((words, self.frame)));
    }
}

/// Loads the world, and returns the progress and the frames for which the siege has been over.
fn read(world: &mut AnyWorld, card: &Card) -> Option<(Progress, u8)> {
    let saved = Saved::read(card.read()).ok()?;
    let &[castle, thrown, over, a, b, c, d] = saved.data() else { return None };
    if usize::from(castle) >= CASTLES.len() || usize::from(thrown) > SHOTS.len() {
        return None;
    }
    // The cliffs stay in flash, and are not in the save.
    world.load(&saved, &[CLIFFS.terrain()]).ok()?;
    Some((Progress { score: u32::from_le_bytes([a, b, c, d]).min(Progress::TOP_SCORE), castle, thrown }, over))
}
