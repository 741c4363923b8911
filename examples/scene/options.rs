//! The command-line flags that configure the engine.

use backstop::{Settings, Strategies};
use clap::Args;

#[derive(Args, Clone, Debug, Default)]
pub struct EngineOptions {
    /// Use only these strategies: a comma-separated list of substep, sweep, speculative and depenetration, or none
    #[arg(long, value_name = "STRATEGIES", value_parser = strategies)]
    pub only: Option<Strategies>,

    /// Impacts that each fast body may have in a step
    #[arg(long, value_name = "N")]
    pub budget: Option<u8>,

    /// The budget of work for a step
    #[arg(long, value_name = "N")]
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

fn strategies(list: &str) -> Result<Strategies, String> {
    list.split(',').map(str::trim).try_fold(Strategies::NONE, |chosen, name| {
        let strategy = match name {
            "none" => return Ok(chosen),
            "substep" => Strategies::SUBSTEP,
            "sweep" => Strategies::SWEEP,
            "speculative" => Strategies::SPECULATIVE,
            "depenetration" => Strategies::DEPENETRATION,
            _ => return Err(format!("`{name}` is not substep, sweep, speculative, depenetration or none")),
        };
        if Strategies::COMPILED.contains(strategy) {
            Ok(chosen | strategy)
        } else {
            Err(format!("this build lacks `{name}`; enable the Cargo feature of that name"))
        }
    })
}
