//! How a world behaves.

use engine::{Error, Mix, Quantity, Settings, Strategies};

use super::bsWorld;
use crate::math::bsVec2;
use crate::raw::{Const, Mut};
use crate::result::{Outcome, bsResult};
use crate::values::{BS_AUTO, Bool, Choice, Cookie, list_values, unless_auto};

/// For bsWorld_SetWorkBudget: no limit.
pub const BS_NO_BUDGET: u32 = 0xFFFF_FFFF;

/// How the friction or the restitution of two shapes makes that of their contact.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum bsMix {
    BS_MIX_GEOMETRIC_MEAN = 0,
    BS_MIX_MAX = 1,
    BS_MIX_MIN = 2,
    BS_MIX_AVERAGE = 3,
    BS_MIX_PRODUCT = 4,
}
use bsMix::*;
list_values!(bsMix: BS_MIX_GEOMETRIC_MEAN, BS_MIX_MAX, BS_MIX_MIN, BS_MIX_AVERAGE, BS_MIX_PRODUCT);

/// How a world behaves. Start with bsWorld_GetSettings.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsSettings {
    pub gravity: bsVec2,
    /// Set it before there are shapes.
    pub units_per_meter: f32,
    /// The overlap that is left alone; BS_AUTO is 5 mm.
    pub slop: f32,
    /// The share of the overlap beyond the slop that a step corrects, from 0 to 1; 0.2 by default.
    pub correction: f32,
    /// The most overlap that a step counts; BS_AUTO is 0.2 m.
    pub max_overlap: f32,
    /// The impacts that a body may have in a step before it is held, up to 255; 64 by default.
    pub impact_budget: u32,
    /// The most parts that `enableSubstep` cuts a step into, from 1 to 255; 8 by default.
    pub max_substeps: u32,
    /// The geometric mean by default.
    pub friction_mix: Choice<bsMix>,
    /// The greater by default.
    pub restitution_mix: Choice<bsMix>,
    pub enable_sleep: Bool,
    /// The four strategies, which are on by default. It is `enableSweep` that keeps bodies from passing through walls.
    pub enable_substep: Bool,
    pub enable_sweep: Bool,
    pub enable_speculative: Bool,
    pub enable_depenetration: Bool,
    /// Whether two dynamic bodies that are not bullets are kept from passing through each other; true by default.
    pub sweep_ordinary_pairs: Bool,
    pub reserved: [u32; 7],
    pub cookie: Cookie,
}

/// The settings in force.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_GetSettings(world: Const<bsWorld>, settings: Mut<bsSettings>) -> bsResult {
    world.answer(settings, |world| Ok(world.settings().into()))
}

/// Changes the settings, and wakes every body if they differ.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_SetSettings(world: Mut<bsWorld>, settings: Const<bsSettings>) -> bsResult {
    world.change(|world| Ok(world.set_settings(settings.copy()?.for_engine()?)?))
}

/// Changes gravity, and wakes every body if it differs.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_SetGravity(world: Mut<bsWorld>, gravity: bsVec2) -> bsResult {
    world.change(|world| {
        let settings = world.settings().gravity(gravity);
        Ok(world.set_settings(settings)?)
    })
}

/// Caps a step's `work` at a floor plus `budget`; or with BS_NO_BUDGET, not at all. A step that runs out loses accuracy
/// and time, and lets nothing through a wall.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_SetWorkBudget(world: Mut<bsWorld>, budget: u32) -> bsResult {
    world.change(|world| {
        world.set_work_budget((budget != BS_NO_BUDGET).then_some(budget));
        Ok(())
    })
}

impl bsSettings {
    fn for_engine(&self) -> Outcome<Settings> {
        self.cookie.check()?;
        let mut strategies = Strategies::NONE;
        for (enabled, strategy) in [
            (self.enable_substep, Strategies::SUBSTEP),
            (self.enable_sweep, Strategies::SWEEP),
            (self.enable_speculative, Strategies::SPECULATIVE),
            (self.enable_depenetration, Strategies::DEPENETRATION),
        ] {
            if enabled.get()? {
                strategies = strategies | strategy;
            }
        }
        let settings = Settings::new()
            .gravity(self.gravity)
            .unit(self.units_per_meter)
            .correction(self.correction)
            .impact_budget(self.impact_budget.try_into().map_err(|_| bsResult::BS_ERROR_TOO_LARGE)?)
            .max_substeps(self.max_substeps.try_into().map_err(|_| Error::TooLarge(Quantity::Substeps))?)
            .friction_mix(self.friction_mix.get()?.into())
            .restitution_mix(self.restitution_mix.get()?.into())
            .sleep(self.enable_sleep.get()?)
            .strategies(strategies)
            .sweep_ordinary_pairs(self.sweep_ordinary_pairs.get()?);
        let settings = unless_auto(self.slop).map_or(settings, |slop| settings.slop(slop));
        Ok(unless_auto(self.max_overlap).map_or(settings, |overlap| settings.max_overlap(overlap)))
    }
}

impl From<Settings> for bsSettings {
    fn from(settings: Settings) -> Self {
        let has = |strategy| settings.get_strategies().contains(strategy).into();
        Self {
            gravity: settings.get_gravity().into(),
            units_per_meter: settings.get_unit(),
            slop: settings.get_slop().unwrap_or(BS_AUTO),
            correction: settings.get_correction(),
            max_overlap: settings.get_max_overlap().unwrap_or(BS_AUTO),
            impact_budget: settings.get_impact_budget().into(),
            max_substeps: settings.get_max_substeps().into(),
            friction_mix: bsMix::from(settings.get_friction_mix()).into(),
            restitution_mix: bsMix::from(settings.get_restitution_mix()).into(),
            enable_sleep: settings.get_sleep().into(),
            enable_substep: has(Strategies::SUBSTEP),
            enable_sweep: has(Strategies::SWEEP),
            enable_speculative: has(Strategies::SPECULATIVE),
            enable_depenetration: has(Strategies::DEPENETRATION),
            sweep_ordinary_pairs: settings.get_sweep_ordinary_pairs().into(),
            reserved: [0; 7],
            cookie: Cookie::VALID,
        }
    }
}

impl From<bsMix> for Mix {
    fn from(mix: bsMix) -> Self {
        match mix {
            BS_MIX_GEOMETRIC_MEAN => Self::GeometricMean,
            BS_MIX_MAX => Self::Max,
            BS_MIX_MIN => Self::Min,
            BS_MIX_AVERAGE => Self::Average,
            BS_MIX_PRODUCT => Self::Product,
        }
    }
}

impl From<Mix> for bsMix {
    fn from(mix: Mix) -> Self {
        match mix {
            Mix::Max => BS_MIX_MAX,
            Mix::Min => BS_MIX_MIN,
            Mix::Average => BS_MIX_AVERAGE,
            Mix::Product => BS_MIX_PRODUCT,
            _ => BS_MIX_GEOMETRIC_MEAN,
        }
    }
}
