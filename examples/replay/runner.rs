//! The `replay` command, apart from `main` so that tests can call it.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use backstop::{AnyWorld, World};
use clap::Parser;

use crate::scene::format::{Scene, Trace};
use crate::scene::maps::Maps;
use crate::scene::options::EngineOptions;
use crate::scene::read::{self, Refusal};
use crate::scene::stage::Stage;
use crate::scene::svg;
use crate::scene::units::Units;

/// Bodies, shapes, contacts, joints, events, tile maps and emptied cells.
type ReplayWorld = World<6_000, 16_000, 30_000, 6_000, 16_000, 64, 4_096>;

const MAX_LINE_BYTES: u64 = 64 << 20;
const MAX_PANELS: usize = 36;

/// Plays scenes, one JSON object a line, and prints one trace a line. The format is in docs/scene-format.md.
#[derive(Parser, Debug)]
#[command(name = "replay")]
pub struct Arguments {
    #[command(flatten)]
    engine: EngineOptions,

    /// Draw the scenes and their bodies' paths in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Simulate with this many units to the metre; traces stay in metres
    #[arg(long, value_name = "S", default_value = "1", value_parser = scale)]
    scale: f32,

    /// Simulate with y pointing down; traces keep y up
    #[arg(long)]
    flip_y: bool,

    /// Print each step's report to standard error
    #[arg(long)]
    report: bool,

    /// After every Nth step, save the world as bytes and go on in another that is loaded from them
    #[arg(long, value_name = "N")]
    reload_every: Option<NonZeroU32>,

    /// The scene file
    scenes: PathBuf,
}

fn scale(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|scale| (1e-3..=1e4).contains(scale)).ok_or("expected a number from 0.001 to 10000")
}

enum Stop {
    /// The input is at fault.
    Refused(String),
    /// A result could not be written.
    Unwritten(String),
    /// Whoever was reading the traces has gone, as `head` does.
    ReaderGone,
}

/// Writes traces to `out` and messages to `log`, and returns the exit code.
pub fn run(arguments: &Arguments, out: &mut dyn Write, log: &mut dyn Write) -> u8 {
    let (code, message) = match play_file(arguments, out, log) {
        Ok(()) | Err(Stop::ReaderGone) => return 0,
        Err(Stop::Unwritten(message)) => (1, message),
        Err(Stop::Refused(message)) => (2, message),
    };
    note(log, &format!("error: {message}"));
    code
}

/// A message that cannot be written has nowhere else to go.
fn note(log: &mut dyn Write, message: &str) {
    let _ = writeln!(log, "{message}");
}

fn play_file(arguments: &Arguments, out: &mut dyn Write, log: &mut dyn Write) -> Result<(), Stop> {
    let path = arguments.scenes.display();
    let unreadable = |error: io::Error| Stop::Refused(format!("cannot read {path}: {error}"));
    let mut file = BufReader::new(File::open(&arguments.scenes).map_err(unreadable)?);
    if arguments.svg.as_ref().is_some_and(|picture| same_file(picture, &arguments.scenes)) {
        return Err(Stop::Refused(format!("--svg would overwrite the scene file {path}")));
    }
    let mut memory = Box::<ReplayWorld>::new_uninit();
    let world = ReplayWorld::init(&mut memory);
    let mut spare_memory = arguments.reload_every.map(|_| Box::<ReplayWorld>::new_uninit());
    let mut spare = spare_memory.as_mut().map(|memory| &mut **ReplayWorld::init(memory));
    let mut maps = Maps::default();
    let (mut line, mut panels, mut played) = (Vec::new(), Vec::new(), 0);

    for number in 1_u64.. {
        let refused = |refusal: Refusal| Stop::Refused(format!("{path}, line {number}: {refusal}"));
        line.clear();
        match file.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line).map_err(unreadable)? as u64 {
            0 => break,
            1..=MAX_LINE_BYTES => {}
            _ => return Err(refused(Refusal::new("", format!("longer than {} MiB", MAX_LINE_BYTES >> 20)))),
        }
        let Some(scene) = read::parse(&line).map_err(refused)? else { continue };
        let trace = play(world, spare.as_deref_mut(), &mut maps, &scene, arguments, log).map_err(refused)?;
        print(&trace, out).map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Stop::ReaderGone,
            _ => Stop::Unwritten(format!("cannot write the trace: {error}")),
        })?;
        played += 1;
        if arguments.svg.is_some() && panels.len() < MAX_PANELS {
            panels.push(svg::panel(&scene, &trace.frames));
        }
    }

    if played == 0 {
        note(log, &format!("warning: {path} holds no scenes"));
    }
    if let Some(picture) = &arguments.svg {
        if played > MAX_PANELS {
            note(log, &format!("warning: the picture shows the first {MAX_PANELS} of {played} scenes"));
        }
        fs::write(picture, svg::sheet(&panels))
            .map_err(|error| Stop::Unwritten(format!("cannot write {}: {error}", picture.display())))?;
    }
    Ok(())
}

fn same_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

fn play(
    world: &mut AnyWorld,
    spare: Option<&mut AnyWorld>,
    maps: &mut Maps,
    scene: &Scene,
    arguments: &Arguments,
    log: &mut dyn Write,
) -> Result<Trace, Refusal> {
    let units = Units { scale: arguments.scale, flip_y: arguments.flip_y };
    let mut stage = Stage::load(world, maps, scene, &arguments.engine, units)?;
    let mut trace = Trace { name: scene.name.clone(), ..Trace::default() };
    let (mut warned, mut reloads) = (false, spare.zip(arguments.reload_every));
    for step in 0..scene.steps {
        let (report, elapsed) = stage.step()?;
        trace.step_ns.push(elapsed.as_nanos() as u64);
        if let Some((spare, every)) = &mut reloads
            && (step + 1).is_multiple_of(every.get())
        {
            stage.reload(spare).map_err(|error| Refusal::new(format!("--reload-every, after step {step}"), error))?;
        }
        stage.take_sensed(&mut trace.sensed);
        if (step + 1).is_multiple_of(scene.record_every) {
            trace.frames.push(stage.frame());
        }
        if arguments.report {
            note(log, &format!("{:?}, step {step}: work {}, {report:?}", scene.name, report.work()));
        }
        if !warned && !report.overflow.is_empty() {
            note(log, &format!("warning: {:?} ran out of room in step {step}: {:?}", scene.name, report.overflow));
            warned = true;
        }
    }
    Ok(trace)
}

fn print(trace: &Trace, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, trace)?;
    writeln!(out)?;
    out.flush()
}
