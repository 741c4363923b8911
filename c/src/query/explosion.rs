//! Explosions.

use core::ffi::c_void;

use engine::{Blast, Explosion};

use super::{bsDefaultQueryFilter, bsQueryFilter, visit};
use crate::handles::bsParty;
use crate::math::bsVec2;
use crate::raw::{Const, Mut};
use crate::result::{Outcome, bsResult};
use crate::values::{Bool, Cookie};
use crate::world::bsWorld;

/// A push away from a point, in proportion to the width that each shape shows to it. Start with bsMakeExplosion.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsExplosionDef {
    pub position: bsVec2,
    pub radius: f32,
    /// A negative one pulls.
    pub impulse_per_length: f32,
    /// The distance beyond the radius over which it fades to nothing; 0 by default.
    pub falloff: f32,
    /// Which shapes it strikes.
    pub filter: bsQueryFilter,
    /// Which shapes give cover, if `enableCover` is true, as it is by default.
    pub cover: bsQueryFilter,
    pub enable_cover: Bool,
    pub reserved: [u32; 3],
    pub cookie: Cookie,
}

/// What an explosion does to one shape, or one piece of it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsBlast {
    pub party: bsParty,
    /// From the centre to the nearest point of the piece.
    pub distance: f32,
    /// How much of its width is within reach and not covered.
    pub width: f32,
    /// Its length is a fair measure of damage.
    pub impulse: bsVec2,
    pub point: bsVec2,
    pub reserved: [u32; 4],
}

/// Is given each blast, and returns whether to go on.
pub type bsBlastCallback = Option<extern "C" fn(blast: &bsBlast, context: Mut<c_void>) -> Bool>;

/// An explosion that gives everything within `radius` this impulse for each unit of its exposed width.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakeExplosion(position: bsVec2, radius: f32, impulse_per_length: f32) -> bsExplosionDef {
    bsExplosionDef {
        position,
        radius,
        impulse_per_length,
        falloff: 0.0,
        filter: bsDefaultQueryFilter(),
        cover: bsDefaultQueryFilter(),
        enable_cover: Bool::TRUE,
        reserved: [0; 3],
        cookie: Cookie::VALID,
    }
}

/// Sets off an explosion, which pushes and wakes the dynamic bodies that it strikes.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_Explode(world: Mut<bsWorld>, def: Const<bsExplosionDef>) -> bsResult {
    world.change(|world| Ok(world.explode(def.copy()?.for_engine()?)?))
}

/// Visits what an explosion would strike, static shapes included. It changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_ForEachBlast(
    world: Const<bsWorld>,
    def: Const<bsExplosionDef>,
    callback: bsBlastCallback,
    context: Mut<c_void>,
) -> bsResult {
    world.read(|world| visit(world.blasts(def.copy()?.for_engine()?)?, callback, context))
}

impl bsExplosionDef {
    fn for_engine(&self) -> Outcome<Explosion> {
        self.cookie.check()?;
        let explosion = Explosion::new(self.position, self.radius, self.impulse_per_length)
            .falloff(self.falloff)
            .filter(self.filter.for_engine()?);
        Ok(if self.enable_cover.get()? { explosion.cover(self.cover.for_engine()?) } else { explosion.without_cover() })
    }
}

impl From<Blast> for bsBlast {
    fn from(blast: Blast) -> Self {
        let (party, impulse, point) = (blast.party.into(), blast.impulse.into(), blast.point.into());
        Self { party, distance: blast.distance, width: blast.width, impulse, point, reserved: [0; 4] }
    }
}
