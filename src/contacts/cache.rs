//! The contacts that last from step to step. Each belongs to a pair of the broad phase, and ends with it.

use super::Contacts;
use super::rolling::RollingCode;
use crate::broad_phase::Key;
use crate::space::Space;
use crate::storage::{Memory, NONE, Pool, Single};

pub(crate) struct ContactCache<'a> {
    pub contacts: Contacts<'a>,
    /// Installed by the first shape that has rolling resistance.
    rolling_code: Single<'a, Option<RollingCode>>,
    pool: Pool<'a>,
}

impl<'a> ContactCache<'a> {
    #[inline(always)]
    pub const fn carve(lasting: &mut Memory<'a>, capacity: usize) -> Self {
        Self {
            rolling_code: lasting.single(),
            contacts: Contacts::carve(lasting, capacity),
            pool: Pool::carve(lasting, capacity),
        }
    }

    pub fn clear(&mut self) {
        self.pool.clear();
    }

    /// The most contacts that there have been at once.
    pub fn high(&self) -> u16 {
        self.pool.high()
    }

    /// A free slot, or `NONE`.
    pub fn take(&mut self) -> u16 {
        self.pool.take()
    }

    pub fn release(&mut self, contact: u16) {
        self.pool.release(contact);
    }

    pub fn install(&mut self, rolling_code: Option<RollingCode>) {
        *self.rolling_code = self.rolling_code.or(rolling_code);
    }

    pub fn resist_rolling(&self, space: &mut Space, key: Key, contact: u16) {
        if let Some(resist) = *self.rolling_code {
            resist(space, &self.contacts, key, contact);
        }
    }

    /// Sets the length of the step. The same loads take impulses in proportion to it, so those that are kept are scaled.
    pub fn set_step(&mut self, space: &mut Space, dt: f32) {
        let last = core::mem::replace(&mut space.config.dt, dt);
        if last.to_bits() != dt.to_bits() {
            for pair in space.pairs.as_slice() {
                for impulse in &mut self.contacts.impulses_mut(pair.contact).solved {
                    *impulse *= dt / last;
                }
            }
        }
    }

    /// Drops one pair with its contact. The last pair takes its place.
    pub fn drop_pair(&mut self, space: &mut Space, index: usize) {
        self.pool.release(space.pairs.swap_remove(index));
    }

    /// Drops the pairs that `doomed` picks, and the void ones. The rest keep their order, so it makes no difference to
    /// the game when this is done.
    pub fn drop_pairs(&mut self, Space { pairs, broad, .. }: &mut Space, doomed: impl Fn(Key) -> bool) {
        pairs.retain(|pair| {
            let keep = !(broad.is_void(pair.key) || doomed(pair.key));
            self.pool.release(if keep { NONE } else { pair.contact });
            keep
        });
    }

    pub fn drop_void_pairs(&mut self, space: &mut Space) {
        if space.broad.take_has_void_pairs() {
            self.drop_pairs(space, |_| false);
        }
    }
}
