//! Changing a shape.

use super::{bsFilter, bsShapeDef};
use crate::geometry::bsGeometry;
use crate::handles::bsShapeId;
use crate::raw::{Const, Mut};
use crate::result::bsResult;
use crate::values::Bool;
use crate::world::bsWorld;

/// Puts another convex shape in the place of one, under the same handle. It is how a mover crouches.
#[unsafe(no_mangle)]
pub extern "C" fn bsShape_Replace(
    world: Mut<bsWorld>,
    shape: bsShapeId,
    def: Const<bsShapeDef>,
    geometry: Const<bsGeometry>,
) -> bsResult {
    world.change(|world| {
        let with = def.copy()?.dress(geometry.copy()?.convex()?.into(), world)?;
        Ok(world.replace_shape(shape.into(), with)?)
    })
}

/// Switches a shape off, so that nothing meets or finds it, or on again. Its mass stays.
#[unsafe(no_mangle)]
pub extern "C" fn bsShape_SetEnabled(world: Mut<bsWorld>, shape: bsShapeId, enabled: Bool) -> bsResult {
    world.change(|world| Ok(world.set_shape_enabled(shape.into(), enabled.get()?)?))
}

/// Changes what a shape collides with.
#[unsafe(no_mangle)]
pub extern "C" fn bsShape_SetFilter(world: Mut<bsWorld>, shape: bsShapeId, filter: bsFilter) -> bsResult {
    world.change(|world| Ok(world.set_filter(shape.into(), filter.into())?))
}

/// Changes a shape's `friction` and `restitution`.
#[unsafe(no_mangle)]
pub extern "C" fn bsShape_SetMaterial(
    world: Mut<bsWorld>,
    shape: bsShapeId,
    friction: f32,
    restitution: f32,
) -> bsResult {
    world.change(|world| Ok(world.set_material(shape.into(), friction, restitution)?))
}

/// Changes a shape's `density`, and with it the mass of its body.
#[unsafe(no_mangle)]
pub extern "C" fn bsShape_SetDensity(world: Mut<bsWorld>, shape: bsShapeId, density: f32) -> bsResult {
    world.change(|world| Ok(world.set_density(shape.into(), density)?))
}
