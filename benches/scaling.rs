//! How a step's cost grows with the number of bodies, and what idle things add to it. Prints Markdown.
//!
//! `cargo bench --bench scaling -- [FILTER] [--rounds N]`

mod common;

use std::process::ExitCode;

use backstop::{AnyWorld, Body, Error, Settings, Shape, World};
use clap::Parser;
use common::adapter::{Backstop, LargeWorld};
use common::play::Run;
use common::scene::{DT, GRAVITY, Scene};
use common::workloads::{pinball, pyramid, shooter, tumbler};

const IDLE: usize = 1_000;
type IdleWorld = World<1_100, 1_100, 1_100>;
type TenfoldWorld = World<11_000, 11_000, 11_000>;

type Workload = fn(usize) -> Scene;
/// Sizes that give about 50, 500 and 5,000 dynamic bodies.
const GROWTH: [(Workload, [usize; 3]); 4] =
    [(pyramid, [10, 32, 100]), (tumbler, [49, 490, 4_900]), (shooter, [40, 400, 4_000]), (pinball, [48, 480, 4_800])];

/// Measures how a step's cost grows, and what idle things add to it.
#[derive(Parser)]
struct Arguments {
    /// Keeps the rows whose name holds this, such as "tumbler", "pinball_4800" or "idle"
    #[arg(default_value = "")]
    filter: String,
    /// How often to play each scene; each step counts with its best time
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Passed by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<ExitCode, Error> {
    let arguments = Arguments::parse();
    if !arguments.bench {
        return Ok(ExitCode::SUCCESS);
    }
    let mut runs = growth(&arguments);
    if "idle".contains(&arguments.filter) {
        runs.extend(idle(arguments.rounds)?);
    }
    Ok(if runs.iter().all(|run| run.fault.is_none()) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn growth(arguments: &Arguments) -> Vec<Run> {
    let mut memory = Box::new_uninit();
    let world = LargeWorld::init(&mut memory);
    let mut all = Vec::new();
    for (workload, sizes) in GROWTH {
        let mut scenes = Vec::from(sizes.map(workload));
        scenes.retain(|scene| scene.name.contains(&arguments.filter));
        if all.is_empty() && !scenes.is_empty() {
            println!("| workload | dynamic bodies | mean step, µs | worst | time for ten times the bodies | checks |");
            println!("| --- | ---: | ---: | ---: | ---: | --- |");
        }
        // The sizes take turns, so that a busy spell on the machine falls on all alike.
        let mut runs = vec![Run::default(); scenes.len()];
        for _ in 0..arguments.rounds {
            for (run, scene) in runs.iter_mut().zip(&scenes) {
                run.play(&mut Backstop::load(world, scene), scene);
            }
        }
        let mut smaller = None;
        for (run, scene) in runs.iter().zip(&scenes) {
            let (bodies, mean, worst) = (scene.dynamic_bodies(), run.mean(), run.worst());
            let each = mean / bodies as f64;
            let growth = smaller.replace(each).map_or(String::new(), |before| format!("{:.1}×", 10.0 * each / before));
            println!("| {} | {bodies} | {mean:.1} | {worst:.0} | {growth} | {} |", scene.name, verdict(run));
        }
        all.extend(runs);
    }
    all
}

fn idle(rounds: u32) -> Result<[Run; 4], Error> {
    type Ballast = fn(&mut AnyWorld) -> Result<(), Error>;
    let cases: [(&str, Ballast, bool); 4] = [
        ("nothing", |_| Ok(()), false),
        ("1,000 sleeping bodies", add_sleepers, false),
        ("1,000 distant static shapes", add_scenery, false),
        ("ten times the capacity", |_| Ok(()), true),
    ];
    let (mut memory, mut more_memory) = (Box::new_uninit(), Box::new_uninit());
    let scene = pinball(8);
    let mut runs: [Run; 4] = Default::default();
    // The scene is over in about a millisecond, so it can afford more rounds.
    for _ in 0..rounds.saturating_mul(20) {
        for (run, (_, ballast, tenfold)) in runs.iter_mut().zip(cases) {
            let world: &mut AnyWorld =
                if tenfold { TenfoldWorld::init(&mut more_memory) } else { IdleWorld::init(&mut memory) };
            world.set_settings(Settings::new().gravity(GRAVITY))?;
            ballast(world)?;
            run.play(&mut Backstop::add(world, &scene), &scene);
        }
    }
    println!("\n| added to {} | mean step, µs | extra | checks |", scene.name);
    println!("| --- | ---: | ---: | --- |");
    for (run, (name, ..)) in runs.iter().zip(cases) {
        let extra = 100.0 * (run.mean() / runs[0].mean() - 1.0);
        println!("| {name} | {:.2} | {extra:+.1}% | {} |", run.mean(), verdict(run));
    }
    Ok(runs)
}

/// Stacks of five crates on a floor below the table, left until they are asleep.
fn add_sleepers(world: &mut AnyWorld) -> Result<(), Error> {
    world.add(Body::fixed().at([0.0, -20.5]), Shape::rect(160.0, 1.0)?)?;
    for index in 0..IDLE {
        let position = [0.75 * (index / 5) as f32 - 75.0, 0.5 * (index % 5) as f32 - 19.75];
        world.add(Body::dynamic().at(position), Shape::rect(0.5, 0.5)?)?;
    }
    for _ in 0..600 {
        if world.step(DT)?.awake == 0 {
            return Ok(());
        }
    }
    panic!("the crates are still awake after ten seconds");
}

/// A field of blocks that begins 50 m from the table.
fn add_scenery(world: &mut AnyWorld) -> Result<(), Error> {
    let ground = world.add_body(Body::fixed())?;
    for index in 0..IDLE {
        let position = [2.0 * (index / 25) as f32 + 50.0, 2.0 * (index % 25) as f32 - 25.0];
        world.add_shape(ground, Shape::rect(1.0, 1.0)?.placed(position, 0.0)?)?;
    }
    Ok(())
}

fn verdict(run: &Run) -> &str {
    run.fault.as_deref().unwrap_or("pass")
}
