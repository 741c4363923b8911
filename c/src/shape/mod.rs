//! Creating and destroying shapes.

mod change;
mod definition;
mod read;

use core::ffi::c_void;

use engine::geometry::Convex;
use engine::{Error, Shape};

pub use definition::{bsFilter, bsShapeDef};

use crate::geometry::bsGeometry;
use crate::handles::{bsBodyId, bsShapeId};
use crate::math::bsVec2;
use crate::raw::{Arena, Const, List, Mut, space_for};
use crate::result::{Outcome, attempt, bsResult};
use crate::values::Bool;
use crate::world::{State, bsWorld};

/// The most points of an outline.
pub const BS_MAX_OUTLINE_POINTS: usize = 1024;

/// Adds a convex shape to a body, in that body's frame. `shape` may be null, here and in every call that makes one.
#[unsafe(no_mangle)]
pub extern "C" fn bsCreateShape(
    world: Mut<bsWorld>,
    body: bsBodyId,
    def: Const<bsShapeDef>,
    geometry: Const<bsGeometry>,
    shape: Mut<bsShapeId>,
) -> bsResult {
    world.produce(shape, |world| add(world, body, def, geometry.copy()?.convex()?.into()))
}

/// Adds segments joined end to end, solid from both sides, with no bumps at the joins. A loop is hollow. The points are
/// copied, and each segment takes one of `shapes`: for a level, see bsCreateLongChainShape.
#[unsafe(no_mangle)]
pub extern "C" fn bsCreateChainShape(
    world: Mut<bsWorld>,
    body: bsBodyId,
    def: Const<bsShapeDef>,
    points: Const<bsVec2>,
    count: usize,
    is_loop: Bool,
    shape: Mut<bsShapeId>,
) -> bsResult {
    world.produce(shape, |world| {
        let points = points.points(count)?;
        add(world, body, def, if is_loop.get()? { Shape::chain_loop(points) } else { Shape::chain(points) }?)
    })
}

/// How many bytes of scratch bsCreateOutlineShape needs for this many points.
#[unsafe(no_mangle)]
pub extern "C" fn bsOutlineScratchSize(count: usize, size: Mut<usize>) -> bsResult {
    attempt(|| {
        size.required()?.set(space_for::<Convex>(most_pieces(count)?));
        Ok(())
    })
}

/// Adds the solid inside of any outline that does not cross itself. It is cut into convex pieces, which share one handle
/// and each take one of `shapes`. The scratch is aligned as a pointer is, and is free again when the call returns.
#[unsafe(no_mangle)]
pub extern "C" fn bsCreateOutlineShape(
    world: Mut<bsWorld>,
    body: bsBodyId,
    def: Const<bsShapeDef>,
    points: Const<bsVec2>,
    count: usize,
    scratch: Mut<c_void>,
    scratch_size: usize,
    shape: Mut<bsShapeId>,
) -> bsResult {
    world.produce(shape, |world| {
        let (most, points) = (most_pieces(count)?, points.points(count)?);
        let mut pieces = List::new(Arena::new(scratch, scratch_size, space_for::<Convex>(most))?.take(most)?);
        while pieces.push(Convex::POINT).is_some() {}
        add(world, body, def, Shape::outline(points, &mut pieces)?)
    })
}

/// Destroys a shape of any kind, and wakes what it held up.
#[unsafe(no_mangle)]
pub extern "C" fn bsDestroyShape(world: Mut<bsWorld>, shape: bsShapeId) -> bsResult {
    world.change(|world| Ok(world.remove_shape(shape.into())?))
}

fn add(world: &mut State, body: bsBodyId, def: Const<bsShapeDef>, outline: Shape) -> Outcome<bsShapeId> {
    let shape = def.copy()?.dress(outline, world)?;
    Ok(world.add_shape(body.into(), shape)?.into())
}

/// At worst, an outline is cut into triangles.
fn most_pieces(points: usize) -> Outcome<usize> {
    if points > BS_MAX_OUTLINE_POINTS { Err(Error::TooManyPoints.into()) } else { Ok(points.saturating_sub(2)) }
}
