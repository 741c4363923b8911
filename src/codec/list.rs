//! An array of any length, which needs no room of its own.

use super::{Decoded, Reader, Value, Writer};

/// Visits each item that is to be written.
type Source<'a, T> = &'a dyn Fn(&mut dyn FnMut(T));

/// To be written, it has a source of items. Once read, it has their bytes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Items<'a, T> {
    source: Option<Source<'a, T>>,
    bytes: &'a [u8],
}

impl<'a, T: Value<'a> + Default> Items<'a, T> {
    pub fn from(source: Source<'a, T>) -> Self {
        Self { source: Some(source), bytes: &[] }
    }

    /// The items that were read.
    pub fn iter(&self) -> impl Iterator<Item = T> + use<'a, T> {
        let mut reader = Reader::new(self.bytes);
        core::iter::from_fn(move || reader.get().ok())
    }

    fn count(&self) -> usize {
        let mut count = 0;
        self.source.inspect(|source| source(&mut |_| count += 1));
        count
    }
}

impl<'a, T: Value<'a> + Default> Value<'a> for Items<'a, T> {
    fn write(&self, writer: &mut Writer) {
        writer.array(self.count());
        self.source.inspect(|source| source(&mut |item| item.write(writer)));
    }

    fn read(&mut self, reader: &mut Reader<'a>) -> Decoded {
        let (count, start) = (reader.array()?, reader.rest());
        (0..count).try_for_each(|_| reader.get::<T>().map(drop))?;
        self.bytes = start.get(..start.len() - reader.rest().len()).unwrap_or(&[]);
        Ok(())
    }

    fn is_blank(&self) -> bool {
        self.count() == 0
    }
}
