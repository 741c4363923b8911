//! Rays, and shapes that are cast.

use core::ffi::c_void;

use engine::{Hit, Pose};

use super::{bsQueryFilter, visit};
use crate::geometry::bsGeometry;
use crate::handles::bsParty;
use crate::math::bsVec2;
use crate::raw::{Const, Mut};
use crate::result::bsResult;
use crate::values::Bool;
use crate::world::bsWorld;

/// Where a ray or a cast shape meets something.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct bsHit {
    pub party: bsParty,
    /// The share of the translation that is free: 0 if it starts inside or touching, and 1 if nothing is hit.
    pub fraction: f32,
    pub point: bsVec2,
    /// The obstacle's outward unit normal.
    pub normal: bsVec2,
    /// Whether anything is hit.
    pub hit: bool,
    pub reserved: [u32; 4],
}

/// Is given each hit, and returns whether to go on. Like every callback, it may read the world, but a call that changes
/// the world gets BS_ERROR_LOCKED. It must return: no `longjmp`, and no exception.
pub type bsHitCallback = Option<extern "C" fn(hit: &bsHit, context: Mut<c_void>) -> Bool>;

/// The first thing on the line from `origin` to `origin + translation`. A one-way shape is hit only on its top.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_CastRayClosest(
    world: Const<bsWorld>,
    origin: bsVec2,
    translation: bsVec2,
    filter: bsQueryFilter,
    hit: Mut<bsHit>,
) -> bsResult {
    world.answer(hit, |world| Ok(first(world.cast_ray(origin, translation, filter.for_engine()?)?)))
}

/// Visits everything that a ray enters, nearest first. Each tile, and each segment of a chain, is a hit.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_CastRay(
    world: Const<bsWorld>,
    origin: bsVec2,
    translation: bsVec2,
    filter: bsQueryFilter,
    callback: bsHitCallback,
    context: Mut<c_void>,
) -> bsResult {
    world.read(|world| visit(world.cast_ray_all(origin, translation, filter.for_engine()?)?, callback, context))
}

/// The first thing that a geometry meets as it moves from a position and an angle by `translation`, without turning.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_CastShapeClosest(
    world: Const<bsWorld>,
    geometry: Const<bsGeometry>,
    position: bsVec2,
    angle: f32,
    translation: bsVec2,
    filter: bsQueryFilter,
    hit: Mut<bsHit>,
) -> bsResult {
    world.answer(hit, |world| {
        let (convex, from) = (geometry.copy()?.convex()?, Pose::new(position, angle));
        Ok(first(world.cast_shape(convex.hull(), from, translation, filter.for_engine()?)?))
    })
}

fn first(hit: Option<Hit>) -> bsHit {
    hit.map_or(bsHit { fraction: 1.0, ..Default::default() }, Into::into)
}

impl From<Hit> for bsHit {
    fn from(hit: Hit) -> Self {
        let (party, point, normal) = (hit.party.into(), hit.point.into(), hit.normal.into());
        Self { party, fraction: hit.fraction, point, normal, hit: true, reserved: [0; 4] }
    }
}
