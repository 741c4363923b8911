//! The pairs' part in the cache of a saved world.

use super::{Key, Pair, Pairs};
use crate::codec::{Decoded, cached};
use crate::error::Error;

cached! {
    Pair { key, packed; contact, bucket, next }
    Key { a, b, index }
}

impl Pairs<'_> {
    /// Appends a pair that has been read.
    pub fn restore(&mut self, pair: Pair) -> Decoded {
        let len = self.fill.len;
        *self.slots.get_mut(len).filter(|_| len < u16::MAX.into()).ok_or(Error::SaveDamaged)? = pair;
        self.fill.grow(1);
        Ok(())
    }
}
