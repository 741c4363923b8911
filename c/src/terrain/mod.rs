//! Tile maps and long chains in a world.

mod cells;
mod map;
mod tile;

use engine::{Error, TerrainCopy};

pub use map::bsTileMap;

use crate::events::Watch;
use crate::handles::{bsBodyId, bsShapeId};
use crate::math::bsVec2;
use crate::raw::{Const, Mut};
use crate::result::bsResult::BS_ERROR_EVENTS_OFF;
use crate::result::{Outcome, bsResult};
use crate::shape::bsShapeDef;
use crate::values::Bool;
use crate::world::{State, bsWorld};

/// Gives a `Terrain` or a `TerrainCopy` what a definition says. The two have the same builders, but no trait.
macro_rules! dress {
    ($terrain:expr, $def:expr, $world:expr, $watcher:ident) => {{
        let (def, watch) = surface($def)?;
        let terrain =
            $terrain.friction(def.friction).restitution(def.restitution).filter(def.filter.into()).tag(def.tag);
        let terrain = if def.one_way == bsVec2::ZERO { terrain } else { terrain.one_way(def.one_way) };
        match watch {
            Watch::NONE => terrain,
            _ => ($world.watchers.ok_or(BS_ERROR_EVENTS_OFF)?.$watcher)(terrain, watch),
        }
    }};
}

/// Adds a tile map to a static body, in that body's frame. It takes one of `terrains` and one of `shapes`, and is read in
/// place: the map and its cells must outlast the shape, and any snapshot that holds it. A terrain cannot be a sensor, and
/// has no `rollingResistance` or `tangentSpeed`.
#[unsafe(no_mangle)]
pub extern "C" fn bsCreateTileMapShape(
    world: Mut<bsWorld>,
    body: bsBodyId,
    def: Const<bsShapeDef>,
    map: Const<bsTileMap>,
    shape: Mut<bsShapeId>,
) -> bsResult {
    world.produce(shape, |world| {
        let terrain = dress!(map.terrain()?, def, world, terrain);
        Ok(world.add_terrain(body.into(), terrain)?.into())
    })
}

/// As bsCreateTileMapShape, but the world copies the map, which may then be dropped. It takes about 280 of `terrainBytes`,
/// 48 more for each kind of tile, and 1 for each cell. Changing its cells takes no `edits`.
#[unsafe(no_mangle)]
pub extern "C" fn bsCreateTileMapCopyShape(
    world: Mut<bsWorld>,
    body: bsBodyId,
    def: Const<bsShapeDef>,
    map: Const<bsTileMap>,
    shape: Mut<bsShapeId>,
) -> bsResult {
    world.produce(shape, |world| add_copy(world, body, def, map.terrain_copy()?))
}

/// Adds a chain of any length to a static body, as a terrain. The points are copied, and take about 12 of `terrainBytes`
/// each.
#[unsafe(no_mangle)]
pub extern "C" fn bsCreateLongChainShape(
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
        let chain = if is_loop.get()? { TerrainCopy::chain_loop(points) } else { TerrainCopy::chain(points) };
        add_copy(world, body, def, chain)
    })
}

fn add_copy(world: &mut State, body: bsBodyId, def: Const<bsShapeDef>, copy: TerrainCopy) -> Outcome<bsShapeId> {
    let copy = dress!(copy, def, world, terrain_copy);
    Ok(world.add_terrain_copy(body.into(), copy)?.into())
}

/// The definition, if it asks for nothing that a terrain cannot have.
fn surface(def: Const<bsShapeDef>) -> Outcome<(bsShapeDef, Watch)> {
    let def = def.copy()?;
    def.cookie.check()?;
    let watch = def.watch()?;
    if watch.sensor || watch.senses_sensors || def.rolling_resistance != 0.0 || def.tangent_speed != 0.0 {
        return Err(Error::WrongShapeKind.into());
    }
    Ok((def, watch))
}
