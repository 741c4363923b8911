//! The command-line flags that configure the engine. They overrule a scene's own settings.

extern crate alloc;

use alloc::format;
use alloc::string::String;

use backstop::{Settings, Strategies};

use super::format::Strategy;

#[derive(Clone, Debug, Default)]
#[cfg_attr(not(target_os = "none"), derive(clap::Args))]
pub struct EngineOptions {
    /// Use only these strategies: a comma-separated list of substep, sweep, speculative and depenetration, or none
    #[cfg_attr(not(target_os = "none"), arg(long, value_name = "STRATEGIES", value_parser = strategies))]
    pub only: Option<Strategies>,

    /// Impacts that each fast body may have in a step
    #[cfg_attr(not(target_os = "none"), arg(long, value_name = "N"))]
    pub budget: Option<u8>,

    /// The budget of work for a step
    #[cfg_attr(not(target_os = "none"), arg(long, value_name = "N"))]
    pub work: Option<u32>,
}

impl EngineOptions {
    /// The engine's defaults, but for the flags that were given.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::new();
        if let Some(strategies) = self.only {
            settings = settings.strategies(strategies);
        }
        if let Some(budget) = self.budget {
            settings = settings.impact_budget(budget);
        }
        settings
    }
}

/// Each strategy in a scene, by name, and in the engine.
pub const STRATEGIES: [(Strategy, &str, Strategies); 4] = [
    (Strategy::Substep, "substep", Strategies::SUBSTEP),
    (Strategy::Sweep, "sweep", Strategies::SWEEP),
    (Strategy::Speculative, "speculative", Strategies::SPECULATIVE),
    (Strategy::Depenetration, "depenetration", Strategies::DEPENETRATION),
];

/// The set of these strategies, if this build has them all.
pub fn combine(chosen: &[Strategy]) -> Result<Strategies, String> {
    let mut chosen = STRATEGIES.into_iter().filter(|(strategy, ..)| chosen.contains(strategy));
    chosen.try_fold(Strategies::NONE, |set, (_, name, strategy)| {
        if Strategies::COMPILED.contains(strategy) {
            Ok(set | strategy)
        } else {
            Err(format!("this build lacks `{name}`; enable the Cargo feature of that name"))
        }
    })
}

fn strategies(list: &str) -> Result<Strategies, String> {
    list.split(',').map(str::trim).filter(|&name| name != "none").try_fold(Strategies::NONE, |set, name| {
        let unknown = || format!("`{name}` is not substep, sweep, speculative, depenetration or none");
        let (strategy, ..) = STRATEGIES.into_iter().find(|&(_, known, _)| known == name).ok_or_else(unknown)?;
        Ok(set | combine(&[strategy])?)
    })
}
