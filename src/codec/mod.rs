//! Values as CBOR (RFC 8949), which is what a saved world is written in.

mod list;
mod values;

use core::convert::Infallible;

pub(crate) use list::Items;
use minicbor::{Decoder, Encoder};

use crate::error::Error;

pub(crate) type Decoded<T = ()> = Result<T, Error>;

/// What bytes that have passed their checksum must still be checked for.
pub(crate) fn ensure(condition: bool) -> Decoded {
    if condition { Ok(()) } else { Err(Error::SaveDamaged) }
}

pub(crate) trait Value<'a> {
    fn write(&self, writer: &mut Writer);

    /// Replaces a blank value with the next that was written.
    fn read(&mut self, reader: &mut Reader<'a>) -> Decoded;

    /// Whether it is its type's default, bit for bit. A record leaves such a field out.
    fn is_blank(&self) -> bool;
}

/// It takes the bytes, and keeps any failure to itself.
struct Sink<'s>(&'s mut dyn FnMut(&[u8]));

impl minicbor::encode::Write for Sink<'_> {
    type Error = Infallible;

    fn write_all(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        (self.0)(bytes);
        Ok(())
    }
}

pub(crate) struct Writer<'s>(Encoder<Sink<'s>>);

impl<'s> Writer<'s> {
    pub fn new(sink: &'s mut dyn FnMut(&[u8])) -> Self {
        Self(Encoder::new(Sink(sink)))
    }

    pub fn put<'a>(&mut self, value: impl Value<'a>) {
        value.write(self);
    }

    /// Writes a map of the fields that are not blank. Their keys count from 1.
    #[inline(never)]
    pub fn record(&mut self, fields: &[&dyn Value]) {
        let _ = self.0.map(fields.iter().filter(|field| !field.is_blank()).count() as u64);
        for (key, field) in fields.iter().enumerate().filter(|(_, field)| !field.is_blank()) {
            self.integer((key as u64 + 1).cast_signed());
            field.write(self);
        }
    }

    #[inline(never)]
    fn integer(&mut self, value: i64) {
        let _ = self.0.i64(value);
    }

    #[inline(never)]
    fn array(&mut self, len: usize) {
        let _ = self.0.array(len as u64);
    }
}

#[derive(Clone)]
pub(crate) struct Reader<'a>(Decoder<'a>);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(Decoder::new(bytes))
    }

    /// The bytes that have not been read.
    pub fn rest(&self) -> &'a [u8] {
        self.0.input().get(self.0.position()..).unwrap_or(&[])
    }

    pub fn get<T: Value<'a> + Default>(&mut self) -> Decoded<T> {
        let mut value = T::default();
        value.read(self).map(|()| value)
    }

    /// Reads what [`Writer::record`] wrote. A key beyond the fields is one that a later version has added.
    #[inline(never)]
    pub fn record(&mut self, fields: &mut [&mut dyn Value<'a>]) -> Decoded {
        let mut last = 0;
        for _ in 0..self.0.map().ok().flatten().ok_or(Error::SaveDamaged)? {
            let key: u16 = self.get()?;
            ensure(key > last)?;
            fields.get_mut(usize::from(key - 1)).ok_or(Error::SaveTooNew)?.read(self)?;
            last = key;
        }
        Ok(())
    }

    #[inline(never)]
    fn integer(&mut self) -> Decoded<i64> {
        self.0.i64().map_err(|_| Error::SaveDamaged)
    }

    #[inline(never)]
    fn array(&mut self) -> Decoded<u64> {
        self.0.array().ok().flatten().ok_or(Error::SaveDamaged)
    }
}

/// Defines structs that are written as maps, each field under its number. The numbers must count from 1.
macro_rules! records {
    ($($(#[$doc:meta])* $name:ident $(<$life:lifetime>)? { $($(#[$note:meta])* $key:literal $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        pub(crate) struct $name $(<$life>)? {
            $($(#[$note])* pub $field: $type,)*
        }

        const _: () = {
            let mut next = 1;
            $(assert!($key == next, "a record's keys count from 1"); next += 1;)*
            let _ = next;
        };

        impl<'a> crate::codec::Value<'a> for $name $(<$life>)? {
            #[inline(never)]
            fn write(&self, writer: &mut crate::codec::Writer) {
                writer.record(&[$(&self.$field),*]);
            }

            #[inline(never)]
            fn read(&mut self, reader: &mut crate::codec::Reader<'a>) -> crate::codec::Decoded {
                reader.record(&mut [$(&mut self.$field),*])
            }

            fn is_blank(&self) -> bool {
                false
            }
        }
    )*};
}
pub(crate) use records;

/// Lets a struct of the engine's own be written field after field, for the cache. It names every field, so that a new one
/// cannot be forgotten; those after the `;` are not written.
macro_rules! cached {
    ($($name:ident { $($field:ident),* $(; $($skipped:ident),*)? })*) => {$(
        impl<'a> crate::codec::Value<'a> for $name {
            fn write(&self, writer: &mut crate::codec::Writer) {
                let Self { $($field,)* $($($skipped: _,)*)? } = self;
                for field in [$($field as &dyn crate::codec::Value),*] {
                    field.write(writer);
                }
            }

            fn read(&mut self, reader: &mut crate::codec::Reader<'a>) -> crate::codec::Decoded {
                [$(&mut self.$field as &mut dyn crate::codec::Value),*].into_iter().try_for_each(|field| field.read(reader))
            }

            fn is_blank(&self) -> bool {
                false
            }
        }
    )*};
}
pub(crate) use cached;
