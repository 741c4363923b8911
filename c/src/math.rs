//! Vectors and transforms.

use engine::{Pose, Quantity, Vec2};

use crate::result::Outcome;
use crate::values::finite;

/// A point or a direction.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct bsVec2 {
    pub x: f32,
    pub y: f32,
}

/// A rotation, as a cosine and a sine. Positive angles turn x towards y.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsRot {
    pub c: f32,
    pub s: f32,
}

/// A rotation `q` about the origin, and then a translation `p`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsTransform {
    pub p: bsVec2,
    pub q: bsRot,
}

/// Takes a point from a body's frame to the world.
#[unsafe(no_mangle)]
pub extern "C" fn bsTransformPoint(transform: bsTransform, point: bsVec2) -> bsVec2 {
    let (bsTransform { p, q }, bsVec2 { x, y }) = (transform, point);
    bsVec2 { x: q.c * x - q.s * y + p.x, y: q.s * x + q.c * y + p.y }
}

impl bsVec2 {
    pub const ZERO: Self = Self { x: 0.0, y: 0.0 };

    pub fn finite(self, what: Quantity) -> Outcome<Vec2> {
        Ok(Vec2::new(finite(self.x, what)?, finite(self.y, what)?))
    }
}

impl From<bsVec2> for Vec2 {
    fn from(bsVec2 { x, y }: bsVec2) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for bsVec2 {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

impl From<Pose> for bsTransform {
    fn from(Pose { position, rotation }: Pose) -> Self {
        Self { p: position.into(), q: bsRot { c: rotation.cos(), s: rotation.sin() } }
    }
}
