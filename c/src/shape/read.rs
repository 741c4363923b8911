//! Reading a shape.

use core::ffi::c_void;

use engine::geometry::Hull;

use super::bsFilter;
use crate::geometry::{bsGeometry, bsGeometryType};
use crate::handles::{bsBodyId, bsShapeId};
use crate::math::bsVec2;
use crate::query::visit;
use crate::raw::{Const, Mut};
use crate::result::bsResult;
use crate::values::Bool;
use crate::world::bsWorld;

/// All about a shape but its outline. The fields that a bsShapeDef also has mean the same.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsShapeState {
    pub body: bsBodyId,
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
    pub rolling_resistance: f32,
    pub tangent_speed: f32,
    pub one_way: bsVec2,
    /// The shape's tag, or if that is 0, the body's.
    pub tag: u32,
    pub filter: bsFilter,
    pub is_sensor: bool,
    pub senses_sensors: bool,
    pub enable_events: bool,
    pub enable_hook: bool,
    /// It has been neither switched off nor broken.
    pub is_enabled: bool,
    /// It is a tile map or a long chain.
    pub is_terrain: bool,
    pub reserved: [u32; 8],
}

/// Is given each piece of a shape, and returns whether to go on.
pub type bsPieceCallback = Option<extern "C" fn(piece: &bsGeometry, context: Mut<c_void>) -> Bool>;

/// Whether a handle names a shape, as bsBody_IsValid says of a body.
#[unsafe(no_mangle)]
pub extern "C" fn bsShape_IsValid(world: Const<bsWorld>, shape: bsShapeId) -> bool {
    world.holds(|world| world.shape(shape.into()).is_ok())
}

/// All about a shape but its outline.
#[unsafe(no_mangle)]
pub extern "C" fn bsShape_GetState(world: Const<bsWorld>, shape: bsShapeId, state: Mut<bsShapeState>) -> bsResult {
    world.answer(state, |world| {
        let shape = world.shape(shape.into())?;
        Ok(bsShapeState {
            body: shape.body().into(),
            density: shape.density(),
            friction: shape.friction(),
            restitution: shape.restitution(),
            rolling_resistance: shape.rolling_resistance(),
            tangent_speed: shape.conveyor(),
            one_way: shape.one_way().unwrap_or_default().into(),
            tag: shape.tag(),
            filter: shape.filter().into(),
            is_sensor: shape.is_sensor(),
            senses_sensors: shape.senses_sensors(),
            enable_events: shape.has_events(),
            enable_hook: shape.is_hooked(),
            is_enabled: shape.is_enabled(),
            is_terrain: shape.is_terrain(),
            reserved: [0; 8],
        })
    })
}

/// Visits a shape's convex pieces, for drawing: one for a convex shape, several for a chain or an outline, and none for a
/// terrain. Each is `count` points in the body's frame and a `radius`. A box comes as a polygon, and none has an offset.
#[unsafe(no_mangle)]
pub extern "C" fn bsShape_ForEachPiece(
    world: Const<bsWorld>,
    shape: bsShapeId,
    callback: bsPieceCallback,
    context: Mut<c_void>,
) -> bsResult {
    world.read(|world| visit(world.shape(shape.into())?.pieces(), callback, context))
}

impl From<Hull<'_>> for bsGeometry {
    fn from(hull: Hull) -> Self {
        let kind = match hull.corners().len() {
            1 => bsGeometryType::BS_GEOMETRY_CIRCLE,
            2 if hull.radius() > 0.0 => bsGeometryType::BS_GEOMETRY_CAPSULE,
            2 => bsGeometryType::BS_GEOMETRY_SEGMENT,
            _ => bsGeometryType::BS_GEOMETRY_POLYGON,
        };
        Self::new(kind, hull.corners().map(Into::into), hull.radius())
    }
}
