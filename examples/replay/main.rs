//! Plays a file of scenes and prints a trace for each. See `docs/scene-format.md`.
//!
//! ```sh
//! cargo run --release --example replay -- --svg paths.svg scenes.jsonl
//! ```

mod runner;
#[path = "../scene/mod.rs"]
mod scene;

use std::io::{self, BufWriter};
use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let arguments = runner::Arguments::parse();
    ExitCode::from(runner::run(&arguments, &mut BufWriter::new(io::stdout().lock()), &mut io::stderr()))
}
