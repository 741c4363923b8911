//! What is at a place, and what a body touches.

use core::ffi::c_void;

use engine::{Pose, Touching};

use super::{bsQueryFilter, visit};
use crate::geometry::bsGeometry;
use crate::handles::{bsBodyId, bsParty};
use crate::math::bsVec2;
use crate::raw::{Const, Mut};
use crate::result::bsResult;
use crate::values::Bool;
use crate::world::bsWorld;

/// Something that a body touches.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsTouch {
    pub own: bsParty,
    pub other: bsParty,
    pub point: bsVec2,
    /// The other's outward unit normal: up, for a floor.
    pub normal: bsVec2,
    /// The distance between the surfaces; negative in overlap.
    pub gap: f32,
    pub reserved: [u32; 4],
}

/// Is given each thing that is found, and returns whether to go on.
pub type bsOverlapCallback = Option<extern "C" fn(party: &bsParty, context: Mut<c_void>) -> Bool>;

/// Is given each touch, and returns whether to go on.
pub type bsTouchCallback = Option<extern "C" fn(touch: &bsTouch, context: Mut<c_void>) -> Bool>;

/// Visits everything that holds a point.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_OverlapPoint(
    world: Const<bsWorld>,
    point: bsVec2,
    filter: bsQueryFilter,
    callback: bsOverlapCallback,
    context: Mut<c_void>,
) -> bsResult {
    world.read(|world| visit(world.at_point(point, filter.for_engine()?)?, callback, context))
}

/// Visits everything that a geometry at a position and an angle overlaps or touches.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_OverlapShape(
    world: Const<bsWorld>,
    geometry: Const<bsGeometry>,
    position: bsVec2,
    angle: f32,
    filter: bsQueryFilter,
    callback: bsOverlapCallback,
    context: Mut<c_void>,
) -> bsResult {
    world.read(|world| {
        let (convex, at) = (geometry.copy()?.convex()?, Pose::new(position, angle));
        visit(world.overlapping(convex.hull(), at, filter.for_engine()?)?, callback, context)
    })
}

/// Visits what a body's solid shapes touch now, to within 5 mm, whether it is awake or not.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_ForEachTouch(
    world: Const<bsWorld>,
    body: bsBodyId,
    filter: bsQueryFilter,
    callback: bsTouchCallback,
    context: Mut<c_void>,
) -> bsResult {
    world.read(|world| visit(world.touching(body.into(), filter.for_engine()?)?, callback, context))
}

impl From<Touching> for bsTouch {
    fn from(touch: Touching) -> Self {
        let (point, normal) = (touch.point.into(), touch.normal.into());
        Self { own: touch.own.into(), other: touch.other.into(), point, normal, gap: touch.gap, reserved: [0; 4] }
    }
}
