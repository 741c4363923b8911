//! What the page has open: one pane, or two that keep the same time.
//!
//! Each session has a module of its own, so what it leaks is freed with that.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use backstop::{AnyWorld, Pose, Vec2};
use serde::Serialize;

use crate::knobs::Knobs;
use crate::pane::{INSTANT, Input, Pane, PaneView};
use crate::picture::Viewpoint;
use crate::scene::file::{Place, Scenes};
use crate::scene::format::{Geometry, Point, Scene};
use crate::scene::limits::SceneWorld;
use crate::scene::maps::Maps;
use crate::scene::options::EngineOptions;
use crate::scene::stage::Stage;
use crate::scene::units::Units;
use crate::scene::write;
use crate::scene_play::{ScenePlay, Source};
use crate::traces::Watch;
use crate::{Outcome, game_play};

/// The most scenes in a file, all of which the page lists.
const MAX_SCENES: usize = 5_000;

enum Subject {
    Scene(Box<Source>),
    Game(String),
}

pub struct Session {
    subject: Subject,
    /// The names of all the scenes in the file.
    names: Vec<String>,
    /// The second is kept while it is hidden.
    panes: Vec<Pane>,
    shown: usize,
    watch: Watch,
}

#[derive(Serialize)]
pub struct Summary<'a> {
    names: &'a [String],
    /// Opposite corners of a box round the scene at its start.
    extent: Option<[Point; 2]>,
}

#[derive(Serialize)]
pub struct View {
    duration: f64,
    furthest: f64,
    panes: Vec<PaneView>,
}

impl Subject {
    fn pane(&self) -> Outcome<Pane> {
        Ok(Pane::new(match self {
            Self::Scene(source) => Box::new(ScenePlay::new(new_world(), (**source).clone())?),
            Self::Game(name) => game_play::named(name)?,
        }))
    }
}

fn new_world() -> &'static mut AnyWorld {
    SceneWorld::init(Box::leak(Box::new_uninit()))
}

impl Session {
    fn new(subject: Subject, names: Vec<String>) -> Outcome<Self> {
        Ok(Self { panes: vec![subject.pane()?], subject, names, shown: 1, watch: Watch::Nothing })
    }

    pub fn of_game(name: String) -> Outcome<Self> {
        Self::new(Subject::Game(name), Vec::new())
    }

    pub fn of_scene(scene: Scene) -> Outcome<Self> {
        let (file, names) = (scene.name.clone(), vec![scene.name.clone()]);
        Self::new(Subject::Scene(Box::new(Source { scene, file, place: Place::START })), names)
    }

    /// Plays the first scene, or if it is a `pair`, the first two side by side. Each scene is tried first, so that a
    /// file is refused for the fault at which `replay` would stop. A `choice` is a scene of a file that has been tried.
    pub fn of_file(file: &str, bytes: &[u8], choice: Option<usize>, pair: bool) -> Outcome<Self> {
        let (mut names, mut chosen, mut memory) = (Vec::new(), Vec::new(), Box::new_uninit());
        let (world, maps, first) = (SceneWorld::init(&mut memory), &mut Maps::default(), choice.unwrap_or(0));
        for (index, found) in Scenes::new(file, bytes.iter().copied()).enumerate() {
            let (scene, place) = found?;
            if index == MAX_SCENES {
                return Err(format!("{file}: the playground opens at most {MAX_SCENES} scenes at once").into());
            }
            if choice.is_none() {
                let stage = Stage::load(world, maps, &scene, &EngineOptions::default(), Units::METRES);
                stage.and_then(Stage::skim).map_err(|refusal| place.describe(file, &refusal))?;
            }
            names.push(scene.name.clone());
            if (first..=first + usize::from(pair)).contains(&index) {
                chosen.push(Subject::Scene(Box::new(Source { scene, file: file.into(), place })));
            }
        }
        drop(memory);
        let mut chosen = chosen.into_iter();
        let mut session = Self::new(chosen.next().ok_or("there is no such scene")?, names)?;
        session.panes.extend(chosen.next().map(|second| second.pane()).transpose()?);
        session.shown = session.panes.len();
        Ok(session)
    }

    pub fn summary(&self) -> Summary<'_> {
        let extent = if let Subject::Scene(source) = &self.subject { extent(&source.scene) } else { None };
        Summary { names: &self.names, extent }
    }

    fn shown(&mut self) -> &mut [Pane] {
        &mut self.panes[..self.shown]
    }

    /// Shows or hides the second pane. When it is shown, both start again.
    pub fn split(&mut self, split: bool) -> Outcome {
        if split && self.panes.len() == 1 {
            self.panes.push(self.subject.pane()?);
        }
        self.shown = 1 + usize::from(split);
        if split { self.restart() } else { Ok(()) }
    }

    pub fn restart(&mut self) -> Outcome {
        self.shown().iter_mut().try_for_each(Pane::restart)
    }

    pub fn tune(&mut self, pane: usize, knobs: Knobs) -> Outcome {
        self.panes.get_mut(pane).ok_or("there is no such pane")?.tune(knobs)
    }

    /// Gives every pane the input, and says whether any took it.
    pub fn input(&mut self, input: &Input) -> Outcome<bool> {
        self.shown().iter_mut().try_fold(false, |taken, pane| Ok(pane.input(input)? || taken))
    }

    pub fn watch(&mut self, watch: Watch) -> Outcome {
        let begins = core::mem::replace(&mut self.watch, watch) < watch;
        if begins { self.shown().iter_mut().try_for_each(Pane::retrace_last) } else { Ok(()) }
    }

    /// Takes at most one step in each pane towards a time. Until they are all there, it gives the time that they have
    /// reached.
    pub fn approach(&mut self, time: f64) -> Outcome<Option<f64>> {
        let (watch, panes) = (self.watch, self.shown());
        let earliest = |panes: &[Pane]| panes.iter().map(Pane::time).fold(f64::MAX, f64::min);
        panes.iter_mut().try_for_each(|pane| pane.aim_at(time))?;
        let now = earliest(panes);
        if now < time - INSTANT {
            panes.iter_mut().filter(|pane| pane.time() < now + INSTANT).try_for_each(|pane| pane.step(time, watch))?;
        }
        Ok(Some(earliest(panes)).filter(|&reached| reached < time - INSTANT))
    }

    pub fn view(&mut self, time: f64, viewpoint: &Viewpoint, pixels: &mut Vec<u8>) -> View {
        let panes = self.shown().iter_mut().map(|pane| pane.view(time, viewpoint, pixels)).collect();
        View { duration: self.panes[0].duration(), furthest: self.panes[0].furthest(), panes }
    }

    /// The text of each pane's scene.
    pub fn write(&mut self) -> Vec<String> {
        self.shown().iter().filter_map(Pane::scene).map(|scene| write::to_text(&scene)).collect()
    }
}

fn extent(scene: &Scene) -> Option<[Point; 2]> {
    let shapes = scene.bodies.iter().flat_map(|body| body.shapes.iter().map(move |shape| (body, &shape.geometry)));
    let boxes = shapes.flat_map(|(body, geometry)| {
        let (corners, radius) = match geometry {
            // A map may have millions of tiles.
            Geometry::Tiles(tiles) => {
                let [x, y] = [tiles.columns() as f32 * tiles.cell[0], tiles.rows.len() as f32 * tiles.cell[1]];
                let y = if tiles.rows_down { -y } else { y };
                (vec![[0.0, 0.0], [x, 0.0], [x, y], [0.0, y]], 0.0)
            }
            _ => geometry.corners(),
        };
        let (pose, margin) = (Pose::new(body.position, body.angle), Vec2::new(radius, radius));
        corners.into_iter().map(move |corner| pose.to_world(corner.into())).map(move |at| [at - margin, at + margin])
    });
    let union = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| {
        [Vec2::new(a.x.min(c.x), a.y.min(c.y)), Vec2::new(b.x.max(d.x), b.y.max(d.y))]
    };
    boxes.reduce(union).map(|corners| corners.map(Into::into))
}
