//! Plays a scene on any engine, timing each step and checking that the result makes sense.

use std::time::Instant;

use super::scene::{DT, Kind, Point, STEPS, Scene};
use super::workloads::beat;

/// Reading every body disturbs the caches, so only one step in this many is checked.
const CHECK_EVERY: usize = 30;
/// Bullets must cover this share of the distance that their speed says. A bounce cuts a little off.
const LEAST_TRAVEL: f32 = 0.8;

/// An engine with a scene loaded. Bodies are named by their index in the scene.
pub trait Engine {
    fn set_spin(&mut self, body: usize, spin: f32);
    fn step(&mut self);
    fn state(&self, body: usize) -> State;
}

#[derive(Clone, Copy)]
pub struct State {
    pub position: Point,
    pub angle: f32,
    pub velocity: Point,
}

/// The outcome of playing a scene once or more.
#[derive(Clone, Default)]
pub struct Run {
    /// For each step, the fewest microseconds that it took in any round.
    times: Vec<f64>,
    /// The first check that failed.
    pub fault: Option<String>,
    /// How far the top of a pyramid ended from its ideal place, in metres.
    pub drift: Option<f32>,
}

impl Run {
    /// Plays one more round, on an engine that has just loaded `scene`.
    ///
    /// Every round does the same work, so the least time for each step is the one that the machine disturbed least.
    pub fn play(&mut self, engine: &mut dyn Engine, scene: &Scene) {
        self.times.resize(STEPS, f64::INFINITY);
        let mut travel = Travel::default();
        for step in 0..STEPS {
            drive(engine, scene, step);
            let before = ((step + 1) % CHECK_EVERY == 0).then(|| states(engine, scene));
            let start = Instant::now();
            engine.step();
            self.times[step] = self.times[step].min(start.elapsed().as_secs_f64() * 1e6);
            if let Some(before) = before {
                let after = states(engine, scene);
                travel.add(scene, &before, &after);
                let escaped = (0..after.len()).filter(|&body| !in_place(scene, &after, body)).count();
                if escaped > 0 {
                    self.fault.get_or_insert(format!("{escaped} of the bodies had escaped by step {}", step + 1));
                }
            }
        }
        if travel.covered < LEAST_TRAVEL * travel.due {
            self.fault.get_or_insert(format!("bullets covered {:.0} m of {:.0}", travel.covered, travel.due));
        }
        if let Some((body, limit)) = scene.summit {
            let drift = *self.drift.insert(apart(engine.state(body).position, scene.bodies[body].position));
            if drift > limit {
                self.fault.get_or_insert(format!("the top crate moved {drift:.2} m"));
            }
        }
    }

    /// In microseconds a step.
    pub fn mean(&self) -> f64 {
        self.times.iter().sum::<f64>() / self.times.len() as f64
    }

    /// The longest step, in microseconds.
    pub fn worst(&self) -> f64 {
        self.times.iter().copied().fold(0.0, f64::max)
    }
}

/// Does what the game would before this step.
pub fn drive(engine: &mut dyn Engine, scene: &Scene, step: usize) {
    if let Some(spin) = beat(step) {
        scene.flippers.iter().for_each(|&flipper| engine.set_spin(flipper, spin));
    }
}

/// Standing still is cheap, and no way to keep out of a wall.
#[derive(Default)]
struct Travel {
    covered: f32,
    due: f32,
}

impl Travel {
    fn add(&mut self, scene: &Scene, before: &[State], after: &[State]) {
        let speed = |state: &State| apart(state.velocity, [0.0; 2]);
        for ((body, before), after) in scene.bodies.iter().zip(before).zip(after) {
            if body.kind == Kind::Bullet {
                self.covered += apart(before.position, after.position);
                self.due += speed(before).min(speed(after)) * DT;
            }
        }
    }
}

fn states(engine: &dyn Engine, scene: &Scene) -> Vec<State> {
    (0..scene.bodies.len()).map(|body| engine.state(body)).collect()
}

fn in_place(scene: &Scene, states: &[State], body: usize) -> bool {
    let [x, y] = states[body].position;
    let Some(room) = scene.bodies[body].room else { return x.is_finite() && y.is_finite() };
    let frame = states[room.frame];
    let ([x, y], (sin, cos)) = ([x - frame.position[0], y - frame.position[1]], frame.angle.sin_cos());
    (cos * x + sin * y).abs() <= room.half_size[0] && (cos * y - sin * x).abs() <= room.half_size[1]
}

fn apart(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}
