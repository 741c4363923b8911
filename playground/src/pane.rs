//! One side of the page: something in play, and the history of its steps.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use backstop::{AnyWorld, BodyKind, Report, Usage};
use serde::{Deserialize, Serialize};

use crate::knobs::Knobs;
use crate::picture::{Picture, Viewpoint};
use crate::scene::format::{Point, Scene};
use crate::scene::limits::MAX_STEPS;
use crate::traces::{self, Watch};
use crate::{Outcome, sizing};

/// Times that differ by less than this, in seconds, are the same. It is a tenth of the shortest step.
pub const INSTANT: f64 = 1e-6;
/// The plots show this many seconds, and at most this many steps.
const PLOTTED: (f64, usize) = (5.0, 1_200);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Input {
    /// Takes hold of a body that is within `reach` of a point.
    Grab {
        at: Point,
        reach: f32,
    },
    Drag(Point),
    Release(()),
    Shoot {
        from: Point,
        velocity: Point,
        radius: f32,
    },
    /// Whether left, right, up, down and action are held; or `None`, for the scripted player.
    Press(Option<[bool; 5]>),
}

/// A scene or a game. It remembers its inputs, so it takes the same steps again after going back.
pub trait Play {
    fn world(&self) -> &AnyWorld;
    fn steps_taken(&self) -> u32;
    /// Those of the next step.
    fn knobs(&self) -> Knobs;
    /// The seconds that it lasts if it is left alone, or 0 if it has no end.
    fn duration(&self) -> f64;
    fn step(&mut self, watch: Watch) -> Outcome<Report>;
    /// Goes to this step or an earlier one, from which it can be reached soonest.
    fn go_towards(&mut self, step: u32) -> Outcome;
    /// Goes back to the start and forgets its inputs, but for where the knobs stand.
    fn restart(&mut self) -> Outcome;
    fn tune(&mut self, knobs: Knobs) -> Outcome;
    /// Says whether the input changed anything. If so, the inputs of later steps are forgotten.
    fn input(&mut self, input: &Input) -> Outcome<bool>;
    /// Gives a picture at a share of the way through the last step, or else appends a screen to `pixels`.
    fn draw(&mut self, share: f32, viewpoint: &Viewpoint, pixels: &mut Vec<u8>) -> Option<Picture>;
    /// The scene that does all this again, for at least so many steps. A game has none.
    fn scene(&self, least_steps: u32) -> Option<Scene>;
}

/// The seconds that a step takes on the page's clock, which has to move also when `dt` is 0.
pub fn tick(dt: f32) -> f64 {
    if dt > 0.0 { dt.into() } else { 1.0 / 60.0 }
}

/// The time, the energy and the work at the end of a step.
#[derive(Clone, Copy, Serialize)]
struct Sample(f64, f32, u32);

pub struct Pane {
    play: Box<dyn Play>,
    /// For the start and for each step, with those that it has gone back from.
    history: Vec<Sample>,
    report: Report,
    usage: Usage,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PaneView {
    step: u32,
    /// The times at which the last step began and ended.
    span: [f64; 2],
    knobs: Knobs,
    hash: String,
    awake: u32,
    contacts: u32,
    impacts: u32,
    held: usize,
    out_of_work: bool,
    overflow: Vec<String>,
    declaration: String,
    ram: usize,
    samples: Vec<Sample>,
    picture: Option<Picture>,
}

impl Pane {
    pub fn new(play: Box<dyn Play>) -> Self {
        let (history, usage) = (vec![Sample(0.0, energy(play.world()), 0)], play.world().usage());
        Self { play, history, report: Report::default(), usage }
    }

    fn steps_taken(&self) -> usize {
        self.play.steps_taken() as usize
    }

    pub fn time(&self) -> f64 {
        self.history[self.steps_taken()].0
    }

    pub fn duration(&self) -> f64 {
        self.play.duration()
    }

    /// The latest time that it has been to.
    pub fn furthest(&self) -> f64 {
        self.history[self.history.len() - 1].0
    }

    /// Gets ready to step on to the first step that ends at `time` or later.
    pub fn aim_at(&mut self, time: f64) -> Outcome {
        let step = self.history.partition_point(|sample| sample.0 < time - INSTANT);
        if step < self.steps_taken() || step > self.steps_taken() + traces::LENGTH {
            self.retrace(step)
        } else {
            Ok(())
        }
    }

    /// Goes far enough back for the steps up to this one to leave their traces again.
    pub fn retrace_last(&mut self) -> Outcome {
        self.retrace(self.steps_taken())
    }

    fn retrace(&mut self, step: usize) -> Outcome {
        self.report = if step == 0 { Report::default() } else { self.report };
        self.play.go_towards(step.saturating_sub(traces::LENGTH) as u32)
    }

    /// Takes a step on the way to `goal`. Only the last few are worth watching.
    pub fn step(&mut self, goal: f64, watch: Watch) -> Outcome {
        let (now, dt) = (self.time(), tick(self.play.knobs().dt));
        if self.play.steps_taken() == MAX_STEPS {
            return Err(format!("it has reached the limit of {MAX_STEPS} steps").into());
        }
        let is_near = goal - now < dt * traces::LENGTH as f64 + INSTANT;
        let report = self.play.step(if is_near { watch } else { Watch::Nothing })?;
        if self.steps_taken() == self.history.len() {
            self.history.push(Sample(now + dt, energy(self.play.world()), report.work()));
        }
        sizing::raise(&mut self.usage, self.play.world().usage());
        self.report = report;
        Ok(())
    }

    pub fn restart(&mut self) -> Outcome {
        self.play.restart()?;
        self.history.truncate(1);
        (self.report, self.usage) = (Report::default(), self.play.world().usage());
        Ok(())
    }

    pub fn tune(&mut self, knobs: Knobs) -> Outcome {
        self.play.tune(knobs)?;
        self.history.truncate(self.steps_taken() + 1);
        Ok(())
    }

    pub fn input(&mut self, input: &Input) -> Outcome<bool> {
        let changed = self.play.input(input)?;
        if changed {
            self.history.truncate(self.steps_taken() + 1);
        }
        Ok(changed)
    }

    pub fn scene(&self) -> Option<Scene> {
        self.play.scene(self.history.len() as u32 - 1)
    }

    pub fn view(&mut self, time: f64, viewpoint: &Viewpoint, pixels: &mut Vec<u8>) -> PaneView {
        let (step, report) = (self.steps_taken(), self.report);
        let span = [self.history[step.saturating_sub(1)].0, self.time()];
        let share = if time < span[1] - INSTANT { ((time - span[0]) / (span[1] - span[0])).max(0.0) } else { 1.0 };
        let first = self.history.partition_point(|sample| sample.0 < span[1] - PLOTTED.0);
        PaneView {
            step: step as u32,
            span,
            knobs: self.play.knobs(),
            hash: format!("{:016x}", self.play.world().hash()),
            awake: report.awake,
            contacts: report.contacts,
            impacts: report.impacts,
            held: report.held.count(),
            out_of_work: report.out_of_work,
            overflow: report.overflow.iter().map(|capacity| format!("{capacity:?}")).collect(),
            declaration: self.usage.to_string(),
            ram: sizing::ram(self.usage),
            samples: self.history[first.max(step.saturating_sub(PLOTTED.1))..=step].into(),
            picture: self.play.draw(share as f32, viewpoint, pixels),
        }
    }
}

/// The kinetic energy of the dynamic bodies, and their potential energy above the origin, in joules.
fn energy(world: &AnyWorld) -> f32 {
    let (gravity, unit) = (world.settings().get_gravity(), world.settings().get_unit());
    let bodies = world.bodies().filter(|body| body.kind() == BodyKind::Dynamic && body.is_enabled());
    let each = bodies.map(|body| {
        let turning = if body.has_fixed_rotation() { 0.0 } else { body.inertia() * body.spin() * body.spin() };
        let kinetic = 0.5 * (body.mass() * body.velocity().length_squared() + turning);
        kinetic - body.mass() * body.gravity_scale() * gravity.dot(body.center())
    });
    each.sum::<f32>() / (unit * unit)
}
