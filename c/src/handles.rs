//! The names that a game keeps for bodies, shapes and joints.

use engine::{BodyId, Error, JointId, Party, ShapeId};

use crate::raw::Mut;
use crate::result::Outcome;

/// Names a body in a world. It goes stale when the body is destroyed, and stays so until its slot has been used 65,536
/// more times. Zero names nothing. Two handles are the same if their `bits` are.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct bsBodyId {
    pub bits: u32,
}

/// Names a shape, as a bsBodyId does a body.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct bsShapeId {
    pub bits: u32,
}

/// Names a joint, as a bsBodyId does a body.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct bsJointId {
    pub bits: u32,
}

/// One side of an event, an impact or a contact; or what a query has found.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct bsParty {
    pub body: bsBodyId,
    pub shape: bsShapeId,
    /// Which segment of a chain. In a tile map, the column is the low 16 bits and the row the high 16. Otherwise 0.
    pub piece: u32,
    /// The shape's tag, or if that is 0, the body's.
    pub tag: u32,
}

macro_rules! convert {
    ($($ours:ident = $engines:ident),+) => {$(
        impl From<$ours> for $engines {
            fn from(id: $ours) -> Self {
                Self::from_bits(id.bits)
            }
        }

        impl From<$engines> for $ours {
            fn from(id: $engines) -> Self {
                Self { bits: id.to_bits() }
            }
        }
    )+};
}
convert!(bsBodyId = BodyId, bsShapeId = ShapeId, bsJointId = JointId);

impl From<Party> for bsParty {
    fn from(party: Party) -> Self {
        Self { body: party.body.into(), shape: party.shape.into(), piece: party.piece, tag: party.tag }
    }
}

/// Writes as many handles as fit, and how many there are. With a null array and no capacity, it only counts.
pub fn list<T>(ids: impl Iterator<Item: Into<T>>, to: Mut<T>, capacity: usize, count: Mut<usize>) -> Outcome {
    let (count, array) = (count.required()?, to.array(capacity)?);
    let mut total = 0;
    for id in ids {
        if let Some(slot) = array.get_mut(total) {
            slot.write(id.into());
        }
        total += 1;
    }
    count.set(total);
    if total <= capacity || to.is_null() { Ok(()) } else { Err(Error::BufferTooSmall.into()) }
}
