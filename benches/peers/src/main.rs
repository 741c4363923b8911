//! Times Backstop beside Box2D 3 and Rapier. The README has the method.

mod box2d;
mod chart;
#[path = "../../common/mod.rs"]
mod common;
mod rapier;

use std::path::PathBuf;
use std::process::ExitCode;

use backstop::AnyWorld;
use box2d::Box2d;
use clap::Parser;
use common::adapter::{Backstop, LargeWorld};
use common::play::Run;
use common::scene::Scene;
use common::workloads::standard;
use rapier::Rapier;

const ENGINES: [&str; 3] = ["Backstop", "Box2D 3", "Rapier"];

/// Times Backstop beside Box2D 3 and Rapier, and prints Markdown.
#[derive(Parser)]
struct Arguments {
    /// Keeps the workloads whose name holds this, such as "pyramid"
    #[arg(default_value = "")]
    filter: String,
    /// How often to play each workload; each step counts with its best time
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Draws a chart in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// One workload, with a run for each of [`ENGINES`].
struct Row {
    name: String,
    runs: [Run; 3],
}

impl Row {
    /// An engine's mean step over Backstop's.
    fn ratio(&self, engine: usize) -> f64 {
        self.runs[engine].mean() / self.runs[0].mean()
    }
}

fn geometric_mean(rows: &[Row], engine: usize) -> f64 {
    (rows.iter().map(|row| row.ratio(engine).ln()).sum::<f64>() / rows.len() as f64).exp()
}

fn main() -> ExitCode {
    compare(&Arguments::parse()).unwrap_or_else(|message| {
        eprintln!("error: {message}");
        ExitCode::from(2)
    })
}

fn compare(arguments: &Arguments) -> Result<ExitCode, String> {
    if cfg!(debug_assertions) || !option_env!("CFLAGS").is_some_and(|flags| flags.contains("-DNDEBUG")) {
        return Err("this build has assertions on; use `cd benches/peers && cargo run --release`".into());
    }
    let mut memory = Box::new_uninit();
    let world = LargeWorld::init(&mut memory);
    let scenes = standard().into_iter().filter(|scene| scene.name.contains(&arguments.filter));
    let rows: Vec<Row> = scenes.map(|scene| measure(world, scene, arguments.rounds)).collect();
    if rows.is_empty() {
        let names = standard().map(|scene| scene.name).join(", ");
        return Err(format!("{:?} is in none of {names}", arguments.filter));
    }
    print_times(&rows);
    print_drift(&rows);
    print_checks(&rows);
    if let Some(path) = &arguments.svg {
        std::fs::write(path, chart::draw(&rows)).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    // A peer that lets a body through a wall is a finding, and no failure of this program.
    let sane = rows.iter().all(|row| row.runs[0].fault.is_none());
    Ok(if sane { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The engines take turns, so that a busy spell on the machine falls on all alike.
fn measure(world: &mut AnyWorld, scene: Scene, rounds: u32) -> Row {
    eprintln!("playing {}", scene.name);
    let mut runs: [Run; 3] = Default::default();
    for _ in 0..rounds {
        runs[0].play(&mut Backstop::load(world, &scene), &scene);
        runs[1].play(&mut Box2d::load(&scene), &scene);
        runs[2].play(&mut Rapier::load(&scene), &scene);
    }
    Row { name: scene.name, runs }
}

fn print_times(rows: &[Row]) {
    let [ours, first, second] = ENGINES;
    println!("| µs a step: mean (worst) | {ours} | {first} | {second} | {first} / {ours} | {second} / {ours} |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for row in rows {
        let times = row.runs.each_ref().map(|run| format!("{:.1} ({:.0})", run.mean(), run.worst())).join(" | ");
        println!("| {} | {times} | {:.2} | {:.2} |", row.name, row.ratio(1), row.ratio(2));
    }
    println!("| **geometric mean** | | | | **{:.2}** | **{:.2}** |", geometric_mean(rows, 1), geometric_mean(rows, 2));
}

fn print_drift(rows: &[Row]) {
    let line = |row: &Row| {
        let cells: Option<Vec<_>> = row.runs.iter().map(|run| Some(format!("{:.1}", 1000.0 * run.drift?))).collect();
        Some(format!("| {} | {} |\n", row.name, cells?.join(" | ")))
    };
    let lines: String = rows.iter().filter_map(line).collect();
    if !lines.is_empty() {
        print!(
            "\n| top crate, mm from its ideal place | {} |\n| --- | ---: | ---: | ---: |\n{lines}",
            ENGINES.join(" | ")
        );
    }
}

fn print_checks(rows: &[Row]) {
    println!();
    let mut sane = true;
    for row in rows {
        for (run, engine) in row.runs.iter().zip(ENGINES) {
            if let Some(fault) = &run.fault {
                println!("- {engine} fails {}: {fault}.", row.name);
                sane = false;
            }
        }
    }
    if sane {
        println!("Every engine passes every check.");
    }
}
