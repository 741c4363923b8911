//! Plays random scenes and holds each against the engine's promises. See `docs/torture.md`.
//!
//! ```sh
//! cargo run --release --example torture -- --scenes 1000000 > failures.jsonl
//! ```

mod campaign;
mod generate;
mod judge;
mod plane;
mod player;
#[path = "../scene/mod.rs"]
mod scene;

use std::io::{self, Write};
use std::num::NonZero;
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;

use campaign::{Campaign, Tally};
use generate::Kind;
use judge::{Arrays, Case, FaultKind};
use player::Player;
use scene::options::EngineOptions;

/// Plays and judges random scenes. Failed scenes go to standard output, and verdicts to standard error.
#[derive(Parser)]
#[command(name = "torture")]
struct Arguments {
    /// How many scenes to play
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    scenes: u64,

    /// Which series of scenes to play
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// The index of the first scene
    #[arg(long, value_name = "K", default_value_t = 0)]
    first: u64,

    /// Play only this kind of scene [default: a mix of all]
    #[arg(long)]
    kind: Option<Kind>,

    #[command(flatten)]
    engine: EngineOptions,

    /// Go on after a failure
    #[arg(long)]
    keep_going: bool,

    /// Print each step of each failed scene to standard error
    #[arg(long)]
    trace: bool,

    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
}

fn main() -> ExitCode {
    let Arguments { scenes, seed, first, kind, engine, keep_going, trace, threads } = Arguments::parse();
    let campaign = Campaign { seed, indices: first..first.saturating_add(scenes), kind, engine, keep_going, threads };
    let start = Instant::now();
    let tally = campaign.run();
    let seconds = start.elapsed().as_secs_f64();

    for outcome in [print_failures(&campaign, &tally, trace), print_counts(&tally, seconds)] {
        if let Some(error) = outcome.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            eprintln!("error: cannot write the results: {error}");
        }
    }
    if tally.failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn print_failures(campaign: &Campaign, tally: &Tally, trace: bool) -> io::Result<()> {
    for (index, fault) in &tally.failures {
        let case @ Case { scene, arrays, .. } = &campaign.case(*index);
        let arrays = if *arrays == Arrays::Ample { String::new() } else { format!(", {arrays:?}") };
        writeln!(io::stderr(), "{} ({:?}{arrays}): {fault}", scene.name, campaign.kind(*index))?;
        writeln!(io::stdout(), "{}", serde_json::to_string(scene)?)?;
        if trace && let Ok(run) = Player::default().play(case, &campaign.engine) {
            for (step, (frame, report)) in run.frames.iter().zip(&run.reports).enumerate() {
                writeln!(io::stderr(), "  step {step}: {frame:?} {report:?}")?;
            }
        }
    }
    Ok(())
}

fn print_counts(tally: &Tally, seconds: f64) -> io::Result<()> {
    let mut log = io::stderr().lock();
    writeln!(log, "{:>9} scenes in {seconds:.1} s", tally.played())?;
    writeln!(log, "{:>9} passed", tally.clean)?;
    writeln!(log, "{:>9} passed with a squeeze excused", tally.excused)?;
    writeln!(log, "{:>9} past the mass ratio: stalled, jammed, torn or gained energy", tally.past_mass_ratio)?;
    FaultKind::ALL.iter().try_for_each(|&kind| writeln!(log, "{:>9} {}", tally.count(kind), kind.name()))
}
