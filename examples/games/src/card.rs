//! Where a saved game is kept.

use backstop::Error;

/// A memory card: a page of flash on a handheld, or a file on a desktop.
pub struct Card {
    len: usize,
    bytes: [u8; 12 * 1024],
}

impl Card {
    pub const BLANK: Self = Self { len: 0, bytes: [0; _] };

    /// A card that holds these bytes, if they fit.
    pub fn holding(saved: &[u8]) -> Option<Self> {
        let mut card = Self { len: saved.len(), ..Self::BLANK };
        card.bytes.get_mut(..saved.len())?.copy_from_slice(saved);
        Some(card)
    }

    /// What was last written.
    pub fn read(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    /// Lets `write` fill the card, and say how many bytes it wrote.
    pub fn write(&mut self, write: impl FnOnce(&mut [u8]) -> Result<usize, Error>) -> Result<(), Error> {
        write(&mut self.bytes).map(|len| self.len = len)
    }
}
