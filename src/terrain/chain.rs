//! Reads a long chain, whose pieces are its segments.

use super::{Broken, Reader};
use crate::error::Error;
use crate::geometry::Polyline;
use crate::shapes::{Part, PieceBuffer};

pub(super) static READER: Reader = Reader {
    check: |source, _| source.long_chain().map_or(Err(Error::Flat), |chain| chain.check().map(|()| chain.bounds())),
    next: |_, source, part, bounds, _| Some(source.long_chain()?.next(part.index as usize, bounds)? as u32),
    piece: |_, source, part, buffer, _| read_segment(source.long_chain()?, part, buffer),
    // A long chain breaks as a whole, as one that is a shape does.
    destroy: |_, _, _| Broken::Whole,
};

pub(super) fn read_segment(chain: &impl Polyline, part: Part, buffer: &mut PieceBuffer) -> Option<()> {
    buffer.clear();
    chain.segment(part.index as usize)?.into_iter().try_for_each(|corner| buffer.push(corner).ok())
}
