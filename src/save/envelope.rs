//! What a saved world is wrapped in: a header and a checksum, which are the same in every version.

use crc::{CRC_32_ISO_HDLC, Crc};

use crate::codec::{Decoded, ensure};
use crate::error::Error;

const MAGIC: [u8; 4] = *b"BKSP";
/// It rises only if the records cannot go on as they are. A new field or record does not need that.
const VERSION: u32 = 1;
/// The magic, the version, the whole length, and that length with every bit flipped.
type Header = [[u8; 4]; 4];
pub(super) const OVERHEAD: usize = size_of::<Header>() + size_of::<u32>();

pub(super) static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

pub(super) type Sink<'s> = &'s mut dyn FnMut(&[u8]);

/// Wraps what `contents` writes. `len` is the length of the whole.
pub(super) fn seal(len: usize, contents: &dyn Fn(Sink), sink: Sink) {
    let (mut checksum, len) = (CRC.digest(), len as u32);
    let mut summed = |bytes: &[u8]| {
        checksum.update(bytes);
        sink(bytes);
    };
    let header: Header = [MAGIC, VERSION.to_le_bytes(), len.to_le_bytes(), (!len).to_le_bytes()];
    summed(header.as_flattened());
    contents(&mut summed);
    sink(&checksum.finalize().to_le_bytes());
}

/// The contents of the save that these bytes start with.
pub(super) fn open(bytes: &[u8]) -> Decoded<&[u8]> {
    if bytes.iter().zip(MAGIC).any(|(&byte, magic)| byte != magic) {
        return Err(Error::NotASave);
    }
    let header: &Header = bytes.as_chunks().0.first_chunk().ok_or(Error::SaveCutShort)?;
    let [_, version, len, flipped] = header.map(u32::from_le_bytes);
    // Without its copy, a damaged length could pass for a save that is cut short.
    ensure(len == !flipped)?;
    let whole = bytes.get(..len as usize).ok_or(Error::SaveCutShort)?;
    let (summed, &checksum) = whole.split_last_chunk().ok_or(Error::SaveDamaged)?;
    ensure(CRC.checksum(summed) == u32::from_le_bytes(checksum) && version > 0)?;
    if version > VERSION {
        return Err(Error::SaveTooNew);
    }
    summed.get(size_of::<Header>()..).ok_or(Error::SaveDamaged)
}
