//! A scene in play. The player's inputs become part of the scene, so `replay` does the same with it.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::f32::consts::PI;

use backstop::geometry::Convex;
use backstop::{AnyWorld, BodyKind, Pose, QueryFilter, Report};

use crate::Outcome;
use crate::knobs::Knobs;
use crate::pane::{Input, Play, tick};
use crate::picture::{Picture, Viewpoint};
use crate::recording::{self, Entry, Recording};
use crate::scene::file::Place;
use crate::scene::format::{self, Act, Body, Geometry, Point, Scene, Shape};
use crate::scene::options::EngineOptions;
use crate::scene::read::{self, Refusal};
use crate::scene::stage::{Checkpoint, Stage};
use crate::scene::units::Units;
use crate::traces::{Traces, Watch};

/// The steps between checkpoints, at first. It doubles whenever they pass their share of memory.
const CHECKPOINT_INTERVAL: u32 = 30;
const CHECKPOINT_BYTES: usize = 32 << 20;
/// A shot has this share of the median mass of the scene's dynamic bodies.
const SHOT_MASS: f32 = 0.25;
/// That median in a scene that has none, in kilograms.
const DEFAULT_MASS: f32 = 1.0;

/// A scene, and where it came from, for messages.
#[derive(Clone)]
pub struct Source {
    pub scene: Scene,
    pub file: String,
    pub place: Place,
}

pub struct ScenePlay {
    stage: Stage<'static>,
    recording: Recording,
    file: String,
    place: Place,
    /// A world that nothing has been in. One that is only cleared gives out other handles, and they are in the hash.
    blank: Checkpoint,
    /// In order. The first is the start.
    checkpoints: Vec<Checkpoint>,
    interval: u32,
    traces: Traces,
    shot_mass: f32,
}

impl ScenePlay {
    /// The world is a new one.
    pub fn new(world: &'static mut AnyWorld, Source { scene, file, place }: Source) -> Outcome<Self> {
        let (maps, empty) = (Box::leak(Box::default()), Box::leak(Box::new(Scene::new(String::new(), 0))));
        let stage = Stage::load(world, maps, empty, &EngineOptions::default(), Units::METRES)?;
        let (blank, recording, traces) = (stage.checkpoint()?, Recording::new(scene), Traces::new());
        let (checkpoints, interval) = (Vec::new(), CHECKPOINT_INTERVAL);
        let mut play = Self { stage, recording, file, place, blank, checkpoints, interval, traces, shot_mass: 0.0 };
        play.rebuild()?;

        let dynamic = play.world().bodies().filter(|body| body.kind() == BodyKind::Dynamic);
        let mut masses: Vec<_> = dynamic.map(|body| body.mass()).collect();
        masses.sort_unstable_by(f32::total_cmp);
        play.shot_mass = SHOT_MASS * masses.get(masses.len() / 2).unwrap_or(&DEFAULT_MASS);
        Ok(play)
    }

    fn describe(&self, refusal: Refusal) -> String {
        self.place.describe(&self.file, &refusal)
    }

    fn rebuild(&mut self) -> Outcome {
        self.stage.restore(&self.blank)?;
        self.stage.restart(self.recording.scene(0)).map_err(|refusal| self.describe(refusal))?;
        (self.checkpoints, self.interval) = (vec![self.stage.checkpoint()?], CHECKPOINT_INTERVAL);
        self.traces.steps.clear();
        Ok(())
    }

    /// Has the scene do this before the next step, unless that takes it past a limit.
    fn record(&mut self, entry: Entry) -> Outcome {
        let (step, mut recording) = (self.steps_taken(), self.recording.clone());
        recording.add(step, entry);
        let scene = recording.scene(0);
        read::check(&scene)?;
        self.recording = recording;
        self.checkpoints.retain(|checkpoint| checkpoint.steps_taken() <= step);
        self.stage.amend(scene);
        Ok(())
    }

    fn try_step(&mut self, watch: Watch) -> Outcome<Report> {
        self.stage.prepare().map_err(|refusal| self.describe(refusal))?;
        let watched = watch != Watch::Nothing && Traces::can_watch(self.world());
        let before = watched.then(|| self.stage.checkpoint()).transpose()?;
        let report = self.stage.advance().map_err(|refusal| self.describe(refusal))?;
        self.stage.take_sensed(&mut Vec::new());
        self.traces.add(&mut self.stage, before.as_ref().filter(|_| watch == Watch::Contacts || report.impacts > 0));
        self.keep_checkpoint()?;
        Ok(report)
    }

    fn keep_checkpoint(&mut self) -> Outcome {
        let last = self.checkpoints.last().map_or(0, Checkpoint::steps_taken);
        if self.steps_taken() >= last + self.interval {
            self.checkpoints.push(self.stage.checkpoint()?);
            if self.checkpoints.iter().map(Checkpoint::size).sum::<usize>() > CHECKPOINT_BYTES {
                self.checkpoints = self.checkpoints.drain(..).step_by(2).collect();
                self.interval *= 2;
            }
        }
        Ok(())
    }

    /// The index of a dynamic body that is at a point, or failing that within reach of it.
    fn pick(&self, at: Point, reach: f32) -> Outcome<Option<usize>> {
        let (world, finger, anything) = (self.world(), Convex::circle(reach)?, QueryFilter::new());
        let near = world.overlapping(finger.hull(), Pose::new(at, 0.0), anything)?;
        let mut found = world.at_point(at, anything)?.chain(near);
        let found = found.find(|party| world.body(party.body).is_ok_and(|body| body.kind() == BodyKind::Dynamic));
        Ok(found.map(|party| party.tag as usize))
    }

    fn shot(&self, position: Point, velocity: Point, radius: f32) -> Body {
        let density = self.shot_mass / (PI * radius * radius);
        let shape = Shape { density, restitution: 0.3, ..Shape::new(Geometry::Circle { center: [0.0; 2], radius }) };
        Body { position, velocity, bullet: true, ..Body::new(format::BodyKind::Dynamic, vec![shape]) }
    }
}

impl Play for ScenePlay {
    fn world(&self) -> &AnyWorld {
        self.stage.world_ref()
    }

    fn steps_taken(&self) -> u32 {
        self.stage.steps_taken()
    }

    fn knobs(&self) -> Knobs {
        let (settings, dt) = recording::in_force(self.stage.scene(), self.steps_taken());
        Knobs::of_settings(settings, dt)
    }

    fn duration(&self) -> f64 {
        recording::duration(self.stage.scene())
    }

    fn step(&mut self, watch: Watch) -> Outcome<Report> {
        let (step, outcome) = (self.steps_taken(), self.try_step(watch));
        // A step that is refused has been partly prepared. Going on from there would leave `replay` behind.
        if let (Err(_), Some(last)) = (&outcome, self.checkpoints.iter().rfind(|kept| kept.steps_taken() <= step)) {
            self.stage.restore(last)?;
            self.traces.steps.clear();
        }
        outcome
    }

    fn go_towards(&mut self, step: u32) -> Outcome {
        let nearest = self.checkpoints.iter().rfind(|checkpoint| checkpoint.steps_taken() <= step);
        let now = self.steps_taken();
        if let Some(nearest) = nearest.filter(|nearest| now > step || nearest.steps_taken() > now) {
            self.stage.restore(nearest)?;
            self.traces.steps.clear();
        }
        Ok(())
    }

    fn restart(&mut self) -> Outcome {
        let (knobs, tuned) = (self.knobs(), self.recording.changes_settings());
        self.recording.clear();
        self.rebuild()?;
        if tuned { self.tune(knobs) } else { Ok(()) }
    }

    fn tune(&mut self, knobs: Knobs) -> Outcome {
        let (settings, dt) = recording::in_force(self.stage.scene(), self.steps_taken());
        if Knobs::of_settings(settings, knobs.dt) != knobs {
            self.record(Entry::Act(Act::Settings(knobs.over(settings))))?;
        }
        if knobs.dt != dt {
            self.record(Entry::Rate { dt: knobs.dt, stretch: tick(dt) / tick(knobs.dt) })?;
        }
        if self.steps_taken() == 0 { self.rebuild() } else { Ok(()) }
    }

    fn input(&mut self, input: &Input) -> Outcome<bool> {
        let holding = self.recording.is_holding(self.steps_taken());
        let entry = match *input {
            Input::Grab { at, reach } => self.pick(at, reach)?.map(|body| Entry::Act(Act::Grab { body, at })),
            Input::Drag(to) => holding.then_some(Entry::Act(Act::Drag(to))),
            Input::Release(()) => holding.then_some(Entry::Act(Act::Release)),
            Input::Shoot { from, velocity, radius } => Some(Entry::Shot(self.shot(from, velocity, radius))),
            Input::Press(_) => None,
        };
        let Some(entry) = entry else { return Ok(false) };
        let is_there_at_the_start = self.steps_taken() == 0 && matches!(entry, Entry::Shot(_));
        self.record(entry)?;
        if is_there_at_the_start {
            self.rebuild()?;
        }
        Ok(true)
    }

    fn draw(&mut self, share: f32, viewpoint: &Viewpoint, _: &mut Vec<u8>) -> Option<Picture> {
        Some(Picture::of(&self.stage, &self.traces, share, viewpoint.corners))
    }

    fn scene(&self, least_steps: u32) -> Option<Scene> {
        Some(self.recording.scene(least_steps))
    }
}
