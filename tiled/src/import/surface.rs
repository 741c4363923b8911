//! The properties that mean something to the world.

use std::format;
use std::prelude::rust_2024::*;

use tiled::{Properties, PropertyValue};

use super::{Outcome, source};

/// Those properties of a tile, an object or a layer. Each is `None` where the map does not say.
#[derive(Clone, Copy, Default)]
pub(super) struct Surface {
    pub solid: Option<bool>,
    pub one_way: Option<bool>,
    pub slope: Option<[f32; 2]>,
    pub friction: Option<f32>,
    pub restitution: Option<f32>,
    pub conveyor: Option<f32>,
}

impl Surface {
    pub fn read(properties: &Properties) -> Outcome<Self> {
        let slope = match (number(properties, "slope_left")?, number(properties, "slope_right")?) {
            (None, None) => None,
            (Some(left @ 0.0..=1.0), Some(right @ 0.0..=1.0)) if left + right > 0.0 => Some([left, right]),
            (Some(left), Some(right)) => {
                return Err(format!("its slope is {left} to {right}; each height is from 0 to 1, and one is above 0"));
            }
            _ => return Err("a slope needs both `slope_left` and `slope_right`".into()),
        };
        Ok(Self {
            solid: flag(properties, "solid")?,
            one_way: flag(properties, "one_way")?,
            slope,
            friction: number(properties, "friction")?,
            restitution: number(properties, "restitution")?,
            conveyor: number(properties, "conveyor")?,
        })
    }

    /// Fills its gaps from the layer or group round it. Nothing is solid inside one that says it is not.
    pub fn within(self, outer: &Self) -> Self {
        Self {
            solid: if outer.solid == Some(false) { outer.solid } else { self.solid.or(outer.solid) },
            one_way: self.one_way.or(outer.one_way),
            slope: self.slope.or(outer.slope),
            friction: self.friction.or(outer.friction),
            restitution: self.restitution.or(outer.restitution),
            conveyor: self.conveyor.or(outer.conveyor),
        }
    }

    pub fn is_one_way(&self) -> bool {
        self.one_way == Some(true)
    }

    /// Whether it collides. Unless `solid` says, being one-way or having a shape implies so.
    pub fn is_solid(&self, has_shape: bool) -> bool {
        self.solid.unwrap_or(has_shape || self.is_one_way())
    }
}

/// Finds a property however its words are joined or capitalised.
fn find<'a>(properties: &'a Properties, name: &str) -> Outcome<Option<&'a PropertyValue>> {
    let plain = |name: &str| name.replace(['_', '-', ' '], "").to_lowercase();
    let mut found = properties.iter().filter(|(key, _)| plain(key) == plain(name)).map(|(_, value)| value);
    let first = found.next();
    if found.all(|other| Some(other) == first) { Ok(first) } else { Err(format!("`{name}` is given twice")) }
}

// A new property in Tiled is a string unless its type is changed, so these two take strings as well.

fn flag(properties: &Properties, name: &str) -> Outcome<Option<bool>> {
    let Some(value) = find(properties, name)? else { return Ok(None) };
    let flag = match value {
        PropertyValue::BoolValue(flag) => Some(*flag),
        PropertyValue::StringValue(text) => text.trim().to_lowercase().parse().ok(),
        _ => None,
    };
    flag.map(Some).ok_or_else(|| format!("`{name}` is {}, and must be true or false", source::value(value)))
}

fn number(properties: &Properties, name: &str) -> Outcome<Option<f32>> {
    let Some(value) = find(properties, name)? else { return Ok(None) };
    let number = match value {
        PropertyValue::FloatValue(number) => Some(*number),
        PropertyValue::IntValue(number) => Some(*number as f32),
        PropertyValue::StringValue(text) => text.trim().parse().ok(),
        _ => None,
    };
    let number = number.filter(|number| number.is_finite());
    number.map(Some).ok_or_else(|| format!("`{name}` is {}, and must be a number such as 0.5", source::value(value)))
}
