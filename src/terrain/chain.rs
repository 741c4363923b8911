//! Reads a long chain, whose pieces are its segments.

use super::{Broken, Reader};
use crate::error::Error;

pub(super) static READER: Reader = Reader {
    check: |source, _| source.chain.map_or(Err(Error::Flat), |chain| chain.check().map(|()| chain.bounds())),
    next: |_, source, part, bounds, _| Some(source.chain?.next(part.index as usize, bounds)? as u32),
    piece: |_, source, part, buffer, _| {
        buffer.clear();
        source.chain?.segment(part.index as usize)?.into_iter().try_for_each(|corner| buffer.push(corner).ok())
    },
    // A chain that is read in place breaks as a whole, as one that was copied does.
    destroy: |_, _, _| Broken::Whole,
};
