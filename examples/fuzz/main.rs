//! Makes seeded random calls to the whole public API, and checks what must hold after each. See `docs/promise.md`.
//!
//! ```sh
//! cargo run --profile checked --example fuzz -- --seeds 1000
//! ```

mod builders;
mod caller;
mod calls;
mod levels;
mod log;
mod observe;
#[cfg(feature = "embedded-graphics")]
mod picture;
mod play;
mod saves;
mod worlds;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use clap::Parser;

use log::{Log, Tally};

/// The slowest seeds take a few seconds, so one that takes this long has hung.
const HANG: Duration = Duration::from_secs(120);
/// Room for a few of the largest worlds, which an unoptimised build makes on the stack.
const STACK_BYTES: usize = 64 << 20;

/// Makes random calls to the engine. Failed seeds go to standard error, and make the exit code 1.
#[derive(Parser)]
#[command(name = "fuzz")]
struct Arguments {
    /// How many seeds to play
    #[arg(long, value_name = "N", default_value_t = 1000)]
    seeds: u64,

    /// The first seed
    #[arg(long, value_name = "S", default_value_t = 0)]
    first: u64,

    /// Print a hash of all that each seed observed, to compare two builds by
    #[arg(long)]
    digest: bool,

    /// Play one seed, and print each call and all that was observed after it
    #[arg(long, value_name = "SEED", conflicts_with_all = ["seeds", "first"])]
    trace: Option<u64>,
}

fn main() -> ExitCode {
    let Arguments { seeds, first, digest, trace } = Arguments::parse();
    let seeds = trace.map_or(first..first.saturating_add(seeds), |seed| seed..seed.saturating_add(1));
    let (trace, start) = (trace.is_some(), Instant::now());
    let (sender, outcomes) = mpsc::channel();
    let mut to_play = seeds.clone();
    let player = move || {
        to_play.try_for_each(|seed| {
            let outcome = panic::catch_unwind(|| {
                let mut log = Log::new(trace);
                play::play(seed, &mut log);
                log
            });
            sender.send(outcome.ok()).ok()
        })
    };
    thread::Builder::new().stack_size(STACK_BYTES).spawn(player).expect("cannot start a thread");

    // A trace waits for its reader, which may be a pager.
    let patience = if trace { Duration::MAX } else { HANG };
    let (mut total, mut played, mut failed) = (Tally::default(), 0, 0);
    for seed in seeds {
        match outcomes.recv_timeout(patience) {
            Ok(Some(log)) => {
                total.add(&log.tally);
                if digest && writeln!(io::stdout(), "{seed} {:016x}", log.digest()).is_err() {
                    break;
                }
            }
            Ok(None) | Err(RecvTimeoutError::Disconnected) => {
                eprintln!("seed {seed} failed; see its calls with --trace {seed}");
                failed += 1;
            }
            Err(RecvTimeoutError::Timeout) => {
                eprintln!("seed {seed} hung; see its calls with --trace {seed}");
                return ExitCode::FAILURE;
            }
        }
        played += 1;
    }
    eprintln!("{total}{played:>9} seeds in {:.1} s\n{failed:>9} failed", start.elapsed().as_secs_f64());
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
