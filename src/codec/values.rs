//! How each plain type is written.

use super::{Decoded, Reader, Value, Writer, ensure};
use crate::error::Error;
use crate::handles::{BodyId, JointId, ShapeId};
use crate::math::{Vec2, nearest};

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Value<'_> for $type {
            fn write(&self, writer: &mut Writer) {
                writer.integer((*self).into());
            }

            #[inline(never)]
            fn read(&mut self, reader: &mut Reader) -> Decoded {
                *self = reader.integer()?.try_into().map_err(|_| Error::SaveDamaged)?;
                Ok(())
            }

            fn is_blank(&self) -> bool {
                *self == 0
            }
        }
    )*};
}
integers!(u8 u16 u32);

macro_rules! handles {
    ($($type:ty)*) => {$(
        impl Value<'_> for $type {
            fn write(&self, writer: &mut Writer) {
                writer.put(self.to_bits());
            }

            fn read(&mut self, reader: &mut Reader) -> Decoded {
                reader.get().map(|bits| *self = Self::from_bits(bits))
            }

            fn is_blank(&self) -> bool {
                self.to_bits() == 0
            }
        }
    )*};
}
handles!(BodyId ShapeId JointId);

impl Value<'_> for bool {
    fn write(&self, writer: &mut Writer) {
        let _ = writer.0.bool(*self);
    }

    fn read(&mut self, reader: &mut Reader) -> Decoded {
        *self = reader.0.bool().map_err(|_| Error::SaveDamaged)?;
        Ok(())
    }

    fn is_blank(&self) -> bool {
        !*self
    }
}

/// A small whole number is written as an integer, which is shorter. Only a finite number can be read.
impl Value<'_> for f32 {
    #[inline(never)]
    fn write(&self, writer: &mut Writer) {
        let whole = i16::try_from(nearest(*self)).unwrap_or(0);
        if f32::from(whole).to_bits() == self.to_bits() {
            writer.integer(whole.into());
        } else {
            let _ = writer.0.f32(*self);
        }
    }

    #[inline(never)]
    fn read(&mut self, reader: &mut Reader) -> Decoded {
        // A value of another type is left to be read again.
        *self = match reader.0.f32() {
            Ok(number) => number,
            Err(_) => i16::try_from(reader.integer()?).map_err(|_| Error::SaveDamaged)?.into(),
        };
        ensure(self.is_finite())
    }

    fn is_blank(&self) -> bool {
        self.to_bits() == 0
    }
}

impl Value<'_> for Vec2 {
    fn write(&self, writer: &mut Writer) {
        writer.put([self.x, self.y]);
    }

    #[inline(never)]
    fn read(&mut self, reader: &mut Reader) -> Decoded {
        reader.get::<[f32; 2]>().map(|pair| *self = pair.into())
    }

    fn is_blank(&self) -> bool {
        [self.x, self.y].is_blank()
    }
}

impl<'a, T: Value<'a>, const N: usize> Value<'a> for [T; N] {
    fn write(&self, writer: &mut Writer) {
        writer.array(N);
        self.iter().for_each(|item| item.write(writer));
    }

    fn read(&mut self, reader: &mut Reader<'a>) -> Decoded {
        ensure(reader.array()? == N as u64)?;
        self.iter_mut().try_for_each(|item| item.read(reader))
    }

    fn is_blank(&self) -> bool {
        self.iter().all(T::is_blank)
    }
}

/// Only for a field of a record, where `None` is a field that is left out.
impl<'a, T: Value<'a> + Default> Value<'a> for Option<T> {
    fn write(&self, writer: &mut Writer) {
        self.iter().for_each(|value| value.write(writer));
    }

    fn read(&mut self, reader: &mut Reader<'a>) -> Decoded {
        self.insert(T::default()).read(reader)
    }

    fn is_blank(&self) -> bool {
        self.is_none()
    }
}

impl<'a> Value<'a> for &'a [u8] {
    fn write(&self, writer: &mut Writer) {
        let _ = writer.0.bytes(self);
    }

    fn read(&mut self, reader: &mut Reader<'a>) -> Decoded {
        *self = reader.0.bytes().map_err(|_| Error::SaveDamaged)?;
        Ok(())
    }

    fn is_blank(&self) -> bool {
        self.is_empty()
    }
}
