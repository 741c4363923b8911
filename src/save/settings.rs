//! Saving the settings, and the limits that a saved world is held to.

use super::format::{MIXES, SavedWorld, number_of, numbered};
use crate::budget::Budget;
use crate::ccd::Strategies;
use crate::codec::{Decoded, ensure};
use crate::error::Error;
use crate::settings::{Config, Settings};
use crate::storage::zeroed;
use crate::tuning::{MAX_SAVED_LENGTH, MAX_SPEED, MAX_STEP, MAX_UNIT, MIN_STEP, MIN_UNIT, MOST_HALVINGS};
use crate::world::Parts;

impl SavedWorld {
    pub(super) fn of(Parts { space, .. }: &Parts) -> Self {
        let settings = space.config.settings_in_force();
        Self {
            gravity: settings.get_gravity(),
            unit: settings.get_unit(),
            strategies: settings.get_strategies().bits(),
            sleep: settings.get_sleep(),
            impact_budget: settings.get_impact_budget(),
            max_substeps: settings.get_max_substeps(),
            slop: settings.get_slop(),
            correction: settings.get_correction(),
            max_overlap: settings.get_max_overlap(),
            friction_mix: number_of(&MIXES, settings.get_friction_mix()),
            restitution_mix: number_of(&MIXES, settings.get_restitution_mix()),
            sweep_ordinary_pairs: settings.get_sweep_ordinary_pairs(),
            step: space.config.dt,
            records_contacts: space.shapes.all_watched(),
            work_budget: space.config.budget.units(),
        }
    }

    /// The settings, checked.
    pub(super) fn settings(&self) -> Decoded<Settings> {
        let settings = Settings::new()
            .gravity(self.gravity)
            .unit(self.unit)
            .strategies(Strategies::from_bits(self.strategies).ok_or(Error::SaveTooNew)?)
            .sleep(self.sleep)
            .impact_budget(self.impact_budget)
            .max_substeps(self.max_substeps)
            .correction(self.correction)
            .friction_mix(numbered(&MIXES, self.friction_mix)?)
            .restitution_mix(numbered(&MIXES, self.restitution_mix)?)
            .sweep_ordinary_pairs(self.sweep_ordinary_pairs);
        let settings = self.slop.map_or(settings, |slop| settings.slop(slop));
        let settings = self.max_overlap.map_or(settings, |overlap| settings.max_overlap(overlap));
        let shortest = MIN_STEP / f32::from(1_u8 << MOST_HALVINGS);
        ensure(settings.check().is_ok() && (self.step == 0.0 || (shortest..=MAX_STEP).contains(&self.step)))?;
        Ok(settings)
    }

    pub(super) fn restore(&self, parts: &mut Parts) -> Decoded {
        parts.space.config.configure(&self.settings()?);
        parts.space.config.dt = self.step;
        if let Some(units) = self.work_budget {
            parts.space.config.budget = Budget::of(units);
            parts.continuous.install_budget();
        }
        if self.records_contacts {
            parts.set_recording(true);
        }
        Ok(())
    }
}

/// The loosest limits of any unit. A game may change its unit, so a world can hold what its own would now refuse.
pub(super) fn loosest() -> Config {
    let mut config: Config = zeroed();
    config.configure(&Settings::new().unit(MIN_UNIT));
    (config.tolerances.range, config.tolerances.max_speed) = (MAX_SAVED_LENGTH, MAX_SPEED * MAX_UNIT);
    config
}
