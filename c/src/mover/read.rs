//! Reading a mover.

use engine::{Mover, Surface};

use super::{bsGait, why_missing};
use crate::handles::{bsBodyId, bsParty, bsShapeId};
use crate::math::bsVec2;
use crate::raw::{Const, Mut};
use crate::result::{Outcome, bsResult};
use crate::world::{State, bsWorld};

/// Something that a mover stands on or has run into. It is all zeros if there is nothing.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct bsSurface {
    pub party: bsParty,
    /// Its outward unit normal.
    pub normal: bsVec2,
    pub is_one_way: bool,
    pub reserved: [u32; 2],
}

/// A mover after its last move.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsMoverState {
    pub shape: bsShapeId,
    /// Its body gets here in the step that follows the move.
    pub position: bsVec2,
    /// Without that of what it rides.
    pub velocity: bsVec2,
    pub ground: bsSurface,
    pub wall: bsSurface,
    pub ceiling: bsSurface,
    pub on_ground: bool,
    pub on_wall: bool,
    pub on_ceiling: bool,
    /// The move left it no room, as between a platform and a wall.
    pub is_crushed: bool,
    pub reserved: [u32; 8],
}

/// A mover after its last move.
#[unsafe(no_mangle)]
pub extern "C" fn bsMover_GetState(world: Const<bsWorld>, mover: bsBodyId, state: Mut<bsMoverState>) -> bsResult {
    world.answer(state, |world| {
        let mover = find(world, mover)?;
        Ok(bsMoverState {
            shape: mover.shape().into(),
            position: mover.position().into(),
            velocity: mover.velocity().into(),
            ground: surface(mover.ground()),
            wall: surface(mover.wall()),
            ceiling: surface(mover.ceiling()),
            on_ground: mover.on_ground(),
            on_wall: mover.on_wall(),
            on_ceiling: mover.on_ceiling(),
            is_crushed: mover.is_crushed(),
            reserved: [0; 8],
        })
    })
}

/// A mover's movement settings.
#[unsafe(no_mangle)]
pub extern "C" fn bsMover_GetGait(world: Const<bsWorld>, mover: bsBodyId, gait: Mut<bsGait>) -> bsResult {
    world.answer(gait, |world| Ok(find(world, mover)?.gait().into()))
}

fn find(world: &State, body: bsBodyId) -> Outcome<&Mover> {
    world.movers.iter().find(|mover| mover.body() == body.into()).ok_or_else(|| why_missing(world, body))
}

fn surface(surface: Option<Surface>) -> bsSurface {
    surface.map_or_else(bsSurface::default, |surface| bsSurface {
        party: surface.party.into(),
        normal: surface.normal.into(),
        is_one_way: surface.one_way,
        reserved: [0; 2],
    })
}
