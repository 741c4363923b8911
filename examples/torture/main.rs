//! Plays random scenes and holds each against the engine's promises. See `docs/scene-format.md`.
//!
//! ```sh
//! cargo run --release --example torture -- --scenes 1000000 > failures.jsonl
//! ```

mod campaign;
mod generate;
mod judge;
mod plane;
#[path = "../scene/mod.rs"]
mod scene;

use std::io::{self, Write};
use std::num::NonZero;
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;

use campaign::{Campaign, Tally};
use judge::FaultKind;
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

    #[command(flatten)]
    engine: EngineOptions,

    /// Go on after a failure
    #[arg(long)]
    keep_going: bool,

    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
}

fn main() -> ExitCode {
    let Arguments { scenes, seed, first, engine, keep_going, threads } = Arguments::parse();
    let start = Instant::now();
    let tally = Campaign { seed, indices: first..first.saturating_add(scenes), engine, keep_going, threads }.run();
    let seconds = start.elapsed().as_secs_f64();

    for outcome in [print_failures(seed, &tally), print_counts(&tally, seconds)] {
        if let Some(error) = outcome.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            eprintln!("error: cannot write the results: {error}");
        }
    }
    if tally.failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn print_failures(seed: u64, tally: &Tally) -> io::Result<()> {
    for (index, fault) in &tally.failures {
        let scene = generate::generate(seed, *index).scene;
        writeln!(io::stderr(), "{}: {fault}", scene.name)?;
        writeln!(io::stdout(), "{}", serde_json::to_string(&scene)?)?;
    }
    Ok(())
}

fn print_counts(tally: &Tally, seconds: f64) -> io::Result<()> {
    let mut log = io::stderr().lock();
    writeln!(log, "{:>9} scenes in {seconds:.1} s", tally.played())?;
    writeln!(log, "{:>9} passed", tally.clean)?;
    writeln!(log, "{:>9} passed with a squeeze excused", tally.excused)?;
    writeln!(log, "{:>9} jointed past the mass ratio: stalled, torn or gained energy", tally.past_mass_ratio)?;
    FaultKind::ALL.iter().try_for_each(|&kind| writeln!(log, "{:>9} {}", tally.count(kind), kind.name()))
}
