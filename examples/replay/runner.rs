//! The `replay` command, apart from `main` so that tests can call it.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use backstop::AnyWorld;
use clap::Parser;

use crate::scene::file::Scenes;
use crate::scene::format::{Scene, Trace};
use crate::scene::limits::SceneWorld;
use crate::scene::maps::Maps;
use crate::scene::options::EngineOptions;
use crate::scene::read::Refusal;
use crate::scene::stage::Stage;
use crate::scene::svg;
use crate::scene::units::Units;

const MAX_PANELS: usize = 36;

/// Plays a file of scenes, and prints one trace a line. The format is in docs/scene-format.md.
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

    /// Give each trace the hash of the world after its last step
    #[arg(long)]
    hash: bool,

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
    let path = arguments.scenes.display().to_string();
    let unreadable = |error: io::Error| Stop::Refused(format!("cannot read {path}: {error}"));
    let file = BufReader::new(File::open(&arguments.scenes).map_err(unreadable)?);
    if arguments.svg.as_ref().is_some_and(|picture| same_file(picture, &arguments.scenes)) {
        return Err(Stop::Refused(format!("--svg would overwrite the scene file {path}")));
    }
    let mut memory = Box::<SceneWorld>::new_uninit();
    let mut world = SceneWorld::init(&mut memory);
    let mut spare_memory = arguments.reload_every.map(|_| Box::<SceneWorld>::new_uninit());
    let mut spare = spare_memory.as_mut().map(|memory| &mut **SceneWorld::init(memory));
    let mut maps = Maps::default();
    let (mut panels, mut played, failure) = (Vec::new(), 0, Cell::new(None));
    let bytes = file.bytes().map_while(|byte| byte.map_err(|error| failure.set(Some(error))).ok());
    let mut scenes = Scenes::new(&path, bytes);

    loop {
        let next = scenes.next().transpose();
        failure.take().map_or(Ok(()), |error| Err(unreadable(error)))?;
        let Some((scene, place)) = next.map_err(Stop::Refused)? else { break };
        if arguments.hash {
            // A world that has been cleared gives out other handles, and they are in the hash.
            world = SceneWorld::init(&mut memory);
        }
        let trace = play(world, spare.as_deref_mut(), &mut maps, &scene, arguments, log)
            .map_err(|refusal| Stop::Refused(place.describe(&path, &refusal)))?;
        print(&trace, out).map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Stop::ReaderGone,
            _ => Stop::Unwritten(format!("cannot write the trace: {error}")),
        })?;
        played += 1;
        if arguments.svg.is_some() && panels.len() < MAX_PANELS {
            panels.push(svg::panel(&scene, &trace.frames));
        }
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
        trace.rays.extend(stage.rays.iter().map(|ray| ray.hit));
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
    trace.hash = arguments.hash.then(|| format!("{:016x}", stage.world().hash()));
    Ok(trace)
}

fn print(trace: &Trace, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, trace)?;
    writeln!(out)?;
    out.flush()
}
