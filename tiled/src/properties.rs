//! Custom properties.

/// Custom properties as the map has them, in the order of their names. Lengths in them are not scaled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Properties(pub &'static [(&'static str, Value)]);

/// The value of a custom property.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i32),
    /// A `float`.
    Float(f32),
    /// A `string` or a `file`.
    Text(&'static str),
    /// A `color`, as `0xAARRGGBB`.
    Color(u32),
    /// The [id](crate::Object::id) of an object, or 0 for none.
    Object(u32),
    /// A list.
    List(&'static [Value]),
    /// The members of a custom class that differ from its defaults.
    Class(Properties),
}

impl Properties {
    /// The property of exactly this name.
    pub const fn get(&self, name: &str) -> Option<Value> {
        let mut rest = self.0;
        while let [(key, value), later @ ..] = rest {
            if same(key, name) {
                return Some(*value);
            }
            rest = later;
        }
        None
    }

    /// That property, if it is an `int` or a `float`.
    pub const fn number(&self, name: &str) -> Option<f32> {
        match self.get(name) {
            Some(Value::Int(number)) => Some(number as f32),
            Some(Value::Float(number)) => Some(number),
            _ => None,
        }
    }

    /// That property, if it is a `string` or a `file`.
    pub const fn text(&self, name: &str) -> Option<&'static str> {
        if let Some(Value::Text(text)) = self.get(name) { Some(text) } else { None }
    }

    /// Whether that property is a `bool` that is ticked.
    pub const fn is_set(&self, name: &str) -> bool {
        matches!(self.get(name), Some(Value::Bool(true)))
    }
}

/// `a == b`, which a `const fn` cannot write.
pub(crate) const fn same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([first_a, rest_a @ ..], [first_b, rest_b @ ..]) = (a, b)
        && *first_a == *first_b
    {
        (a, b) = (rest_a, rest_b);
    }
    a.is_empty() && b.is_empty()
}
