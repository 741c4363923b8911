//! Reads counts and indices, which many programs write as `20.0`.

use core::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

pub fn one<'de, D: Deserializer<'de>, T: TryFrom<u64>>(deserializer: D) -> Result<T, D::Error> {
    let count = deserializer.deserialize_any(WholeNumber)?;
    T::try_from(count).map_err(|_| D::Error::custom(format_args!("{count} is too large")))
}

pub fn optional<'de, D: Deserializer<'de>, T: TryFrom<u64>>(deserializer: D) -> Result<Option<T>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|Count(count)| count))
}

pub fn pair<'de, D: Deserializer<'de>, T: TryFrom<u64>>(deserializer: D) -> Result<[T; 2], D::Error> {
    Ok(<[Count<T>; 2]>::deserialize(deserializer)?.map(|Count(count)| count))
}

pub fn optional_pair<'de, D: Deserializer<'de>, T: TryFrom<u64>>(deserializer: D) -> Result<Option<[T; 2]>, D::Error> {
    Ok(Option::<[Count<T>; 2]>::deserialize(deserializer)?.map(|pair| pair.map(|Count(count)| count)))
}

struct Count<T>(T);

impl<'de, T: TryFrom<u64>> Deserialize<'de> for Count<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        one(deserializer).map(Self)
    }
}

struct WholeNumber;

impl Visitor<'_> for WholeNumber {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number from 0 to {}", u32::MAX)
    }

    /// The limit makes the message the same where `usize` has 32 bits.
    fn visit_u64<E: Error>(self, number: u64) -> Result<u64, E> {
        u32::try_from(number).map(u64::from).map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<u64, E> {
        u32::try_from(number).map(u64::from).map_err(|_| E::invalid_value(Unexpected::Signed(number), &self))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<u64, E> {
        let whole = number as u32;
        if f64::from(whole) == number {
            Ok(whole.into())
        } else {
            Err(E::invalid_value(Unexpected::Float(number), &self))
        }
    }
}
