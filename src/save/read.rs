//! Bytes that have been found to be a saved world.

use core::fmt;

use super::check::{Summary, check};
use super::envelope;
use super::format::{Entries, Entry};
use crate::error::Error;
use crate::mover::Mover;
use crate::projectiles::Projectiles;
use crate::world::Usage;

/// The bytes of a [`Save`](crate::Save), checked. It reads them in place, so they may lie in flash.
#[derive(Clone, Copy)]
#[must_use]
pub struct Saved<'a> {
    pub(super) contents: &'a [u8],
    pub(super) summary: Summary<'a>,
}

impl<'a> Saved<'a> {
    /// Checks the save that these bytes start with. Any that follow it, such as the rest of a page of flash, are ignored.
    ///
    /// # Errors
    /// [`Error::NotASave`], [`Error::SaveCutShort`], [`Error::SaveDamaged`] or [`Error::SaveTooNew`].
    pub fn read(bytes: &'a [u8]) -> Result<Self, Error> {
        let contents = envelope::open(bytes)?;
        Ok(Self { contents, summary: check(contents)? })
    }

    /// How many bytes it takes.
    pub const fn size(&self) -> usize {
        self.contents.len() + envelope::OVERHEAD
    }

    /// What it needs of a world, to be loaded. Handles stay as they were, so a world needs room for the highest slot
    /// that is in use.
    pub fn usage(&self) -> Usage {
        let usage = self.summary.usage;
        self.summary.cache.map_or(usage, |(cache, _)| {
            let records = usage.records.max(cache.records as usize);
            Usage { contacts: cache.contacts as usize, pairs: cache.pairs as usize, records, ..usage }
        })
    }

    /// Ignores its cache, so that it loads into a world with too few contacts or pairs for that.
    pub const fn without_cache(mut self) -> Self {
        self.summary.cache = None;
        self
    }

    /// The [names](crate::Terrain::name) of the levels that must be given to [`load`](crate::AnyWorld::load).
    pub fn levels(&self) -> impl Iterator<Item = u32> + use<'a> {
        self.pick(|entry| if let Entry::Shape(shape) = entry { shape.terrain?.name } else { None })
    }

    /// The [movers](crate::Save::movers) that were saved, in their order.
    pub fn movers(&self) -> impl Iterator<Item = Mover> + use<'a> {
        self.pick(|entry| if let Entry::Mover(mover) = entry { mover.mover().ok() } else { None })
    }

    /// The game's own [bytes](crate::Save::data).
    pub const fn data(&self) -> &'a [u8] {
        self.summary.data
    }

    fn pick<T>(&self, pick: fn(&Entry) -> Option<T>) -> impl Iterator<Item = T> + use<'a, T> {
        let mut entries = Entries::new(self.contents);
        core::iter::from_fn(move || {
            loop {
                if let Some(picked) = pick(entries.next().ok()??) {
                    return Some(picked);
                }
            }
        })
    }
}

impl<const N: usize> Projectiles<N> {
    /// Replaces the projectiles in flight with those that were [saved](crate::Save::projectiles).
    ///
    /// # Errors
    /// If there are more than `N`.
    pub fn load(&mut self, saved: &Saved) -> Result<(), Error> {
        let shots = saved.pick(|entry| if let Entry::Projectile(shot) = entry { shot.projectile().ok() } else { None });
        self.refill(saved.summary.projectiles, shots)
    }
}

impl fmt::Debug for Saved<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Saved").field("size", &self.size()).field("usage", &self.usage()).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Saved<'_> {
    fn format(&self, f: defmt::Formatter) {
        defmt::write!(f, "Saved {{ size: {}, usage: {}, .. }}", self.size(), self.usage());
    }
}
