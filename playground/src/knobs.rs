//! The settings that the page can change.

use alloc::vec::Vec;

use backstop::AnyWorld;
use serde::{Deserialize, Serialize};

use crate::Outcome;
use crate::scene::format::{Settings, Strategy};
use crate::scene::options::{self, STRATEGIES};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Knobs {
    strategies: Vec<Strategy>,
    pub dt: f32,
    impact_budget: u8,
    work_budget: Option<u32>,
}

impl Knobs {
    pub fn of_settings(settings: &Settings, dt: f32) -> Self {
        Self {
            strategies: settings.strategies.clone().unwrap_or_else(|| STRATEGIES.map(|(name, ..)| name).into()),
            dt,
            impact_budget: settings.impact_budget.unwrap_or(backstop::Settings::new().get_impact_budget()),
            work_budget: settings.work_budget,
        }
    }

    /// These settings with the knobs' values. Those that are the default are left out.
    pub fn over(&self, settings: &Settings) -> Settings {
        let default = Self::of_settings(&Settings::default(), self.dt);
        Settings {
            strategies: (self.strategies != default.strategies).then(|| self.strategies.clone()),
            impact_budget: (self.impact_budget != default.impact_budget).then_some(self.impact_budget),
            work_budget: self.work_budget,
            ..*settings
        }
    }

    pub fn of_world(world: &AnyWorld, dt: f32) -> Self {
        let settings = world.settings();
        let in_use = STRATEGIES.into_iter().filter(|&(.., strategy)| settings.get_strategies().contains(strategy));
        let strategies = in_use.map(|(name, ..)| name).collect();
        Self { strategies, dt, impact_budget: settings.get_impact_budget(), work_budget: world.work_budget() }
    }

    pub fn apply(&self, world: &mut AnyWorld) -> Outcome {
        world.set_work_budget(self.work_budget);
        let settings = world.settings().strategies(options::combine(&self.strategies)?);
        Ok(world.set_settings(settings.impact_budget(self.impact_budget))?)
    }
}
