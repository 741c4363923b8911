//! All that defines a shape but its outline.

use super::{Filter, Material, ShapeFlags, SurfaceEffects};
use crate::error::{Error, Quantity};
use crate::tuning::HUGE;
use crate::tuning::{MAX_FRICTION, MAX_RESTITUTION};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Properties {
    pub material: Material,
    pub filter: Filter,
    pub flags: ShapeFlags,
    pub effects: SurfaceEffects,
    pub tag: u32,
}

impl Properties {
    pub const DEFAULT: Self = Self {
        material: Material { density: 1.0, friction: 0.6, restitution: 0.0 },
        filter: Filter::new(),
        flags: ShapeFlags::LIVE,
        effects: SurfaceEffects::NONE,
        tag: 0,
    };

    pub fn check(&self, max_speed: f32) -> Result<(), Error> {
        Quantity::Density.within(self.material.density, 0.0, HUGE)?;
        check_material(self.material.friction, self.material.restitution)?;
        if !self.flags.has_effects() {
            return Ok(());
        }
        Quantity::Friction.within(self.effects.rolling, 0.0, MAX_FRICTION)?;
        Quantity::Velocity.signed(self.effects.speed, max_speed)?;
        // `up` is a unit vector, whose Manhattan length is from 1 to 1.42, unless the game gave zero or NaN.
        let least = if self.flags.has(ShapeFlags::ONE_WAY) { 0.5 } else { 0.0 };
        Quantity::Direction.within(self.effects.up.manhattan(), least, 2.0)
    }
}

pub(crate) fn check_material(friction: f32, restitution: f32) -> Result<(), Error> {
    Quantity::Friction.within(friction, 0.0, MAX_FRICTION)?;
    Quantity::Restitution.within(restitution, 0.0, MAX_RESTITUTION)
}
