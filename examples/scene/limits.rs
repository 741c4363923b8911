//! The most that a scene may hold, and the world that has room for it.

extern crate alloc;

use alloc::format;

use backstop::world_type;

use super::format::{Geometry, Scene};
use super::read::Refusal;

pub const MAX_BYTES: usize = 64 << 20;
pub const MAX_STEPS: u32 = 1_000_000;
/// The most body states in one trace, which is held in memory until its scene ends.
pub const MAX_STATES: u64 = 20_000_000;
const MAX_BODIES: usize = 12_000;
const MAX_SHAPES: usize = 32_000;
const MAX_JOINTS: usize = 24_000;
const MAX_TILE_MAPS: usize = 64;

/// It has one joint to spare, for a grab.
pub type SceneWorld = world_type! {
    bodies: MAX_BODIES, shapes: MAX_SHAPES, contacts: 32_000, joints: MAX_JOINTS + 1, events: 16_000,
    terrains: MAX_TILE_MAPS, edits: 4_096,
};

/// The body states that the scene's trace holds.
pub fn states(scene: &Scene) -> u64 {
    u64::from(scene.steps / scene.record_every.max(1)) * scene.moving().count() as u64
}

/// Refuses a scene that is too large, before any of it is built. An outline counts as one shape here, and the engine
/// refuses the piece that does not fit.
pub fn check(scene: &Scene) -> Result<(), Refusal> {
    let geometries = || scene.bodies.iter().flat_map(|body| &body.shapes).map(|shape| &shape.geometry);
    let shapes = geometries().map(|geometry| match geometry {
        Geometry::Chain { points, closed } => points.len().saturating_sub(usize::from(!closed)),
        _ => 1,
    });
    let tile_maps = geometries().filter(|geometry| matches!(geometry, Geometry::Tiles(_)));
    let counts = [
        ("steps", "steps", scene.steps as usize, MAX_STEPS as usize),
        ("bodies", "bodies", scene.bodies.len(), MAX_BODIES),
        ("bodies", "shapes", shapes.sum(), MAX_SHAPES),
        ("bodies", "tile maps", tile_maps.count(), MAX_TILE_MAPS),
        ("joints", "joints", scene.joints.len(), MAX_JOINTS),
    ];
    if let Some((field, what, count, limit)) = counts.into_iter().find(|&(.., count, limit)| count > limit) {
        return Err(Refusal::new(field, format!("{count} {what} are over the limit of {limit}")));
    }
    let states = states(scene);
    if states > MAX_STATES {
        let reason = format!("the trace would hold {states} body states, over the limit of {MAX_STATES}");
        return Err(Refusal::new("record_every", reason));
    }
    Ok(())
}
