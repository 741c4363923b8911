//! Loads a scene into a world and steps it, through the public API alone.

extern crate alloc;

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use alloc::{format, vec};

use backstop::{
    AnyWorld, BodyId, BodyRef, Error, EventKind, Impact, JointId, Mover, QueryFilter, Report, Response, Save, Saved,
    Terrain, Vec2,
};

use super::bodies;
use super::format::{Act, BodyKind, Point, Scene, Settings, State};
use super::joints::add_joints;
use super::maps::Maps;
use super::options::{self, EngineOptions};
use super::read::Refusal;
use super::script::{self, Due};
use super::units::Units;

/// A scene in play.
pub struct Stage<'a> {
    world: &'a mut AnyWorld,
    maps: &'a mut Maps,
    scene: Cow<'a, Scene>,
    options: EngineOptions,
    units: Units,
    progress: Progress,
    agenda: Vec<(u32, Due)>,
    /// `[obstacle, other body]` for each call of the hook in the last step.
    pub asked: Vec<[usize; 2]>,
    /// Those that were cast before the last step.
    pub rays: Vec<Ray>,
}

/// All that changes in play, besides the world.
#[derive(Clone, Default)]
struct Progress {
    steps_taken: u32,
    dt: f32,
    /// Both by index in the scene.
    ids: Vec<BodyId>,
    movers: BTreeMap<usize, Mover>,
    grab: Option<JointId>,
}

pub struct Ray {
    pub ends: [Point; 2],
    pub hit: Option<Point>,
}

/// A moment that a stage can go back to.
pub struct Checkpoint {
    saved: Vec<u8>,
    progress: Progress,
}

impl Checkpoint {
    pub fn steps_taken(&self) -> u32 {
        self.progress.steps_taken
    }

    /// The length of its saved world, in bytes.
    pub fn size(&self) -> usize {
        self.saved.len()
    }
}

impl<'a> Stage<'a> {
    /// Replaces whatever `world` and `maps` hold with the scene.
    pub fn load(
        world: &'a mut AnyWorld,
        maps: &'a mut Maps,
        scene: &'a Scene,
        options: &EngineOptions,
        units: Units,
    ) -> Result<Self, Refusal> {
        let (scene, options, progress) = (Cow::Borrowed(scene), options.clone(), Progress::default());
        let mut stage =
            Self { world, maps, scene, options, units, progress, agenda: vec![], asked: vec![], rays: vec![] };
        stage.build()?;
        Ok(stage)
    }

    /// Starts again, with another scene.
    pub fn restart(&mut self, scene: Scene) -> Result<(), Refusal> {
        self.scene = Cow::Owned(scene);
        self.build()
    }

    /// Goes on with a scene that differs from the present one only in what is still to come.
    pub fn amend(&mut self, scene: Scene) {
        self.agenda = script::agenda(&scene, self.progress.steps_taken);
        self.scene = Cow::Owned(scene);
    }

    fn build(&mut self) -> Result<(), Refusal> {
        self.world.clear();
        self.maps.release();
        self.progress = Progress { dt: self.scene.dt, ..Progress::default() };
        self.agenda = script::agenda(&self.scene, 0);
        self.world.set_settings(self.base_settings()).map_err(|error| Refusal::new("gravity", error))?;
        self.configure(&self.scene.settings.clone()).map_err(|refusal| Refusal::new("settings", refusal))?;
        for index in 0..self.scene.bodies.len() {
            if self.scene.bodies[index].from_step == 0 {
                self.add_body(index)?;
            }
        }
        add_joints(self.world, &self.scene.joints, &self.progress.ids, self.units)
    }

    fn base_settings(&self) -> backstop::Settings {
        let (scene, units) = (&self.scene, self.units);
        self.options.settings().unit(units.scale).gravity(units.vector(scene.gravity)).sleep(scene.sleep)
    }

    fn configure(&mut self, own: &Settings) -> Result<(), Refusal> {
        let mut settings = self.base_settings();
        if let (None, Some(strategies)) = (self.options.only, &own.strategies) {
            settings = settings.strategies(options::combine(strategies).map_err(|reason| Refusal::new("", reason))?);
        }
        settings = self.options.budget.or(own.impact_budget).map_or(settings, |budget| settings.impact_budget(budget));
        settings = own.slop.map_or(settings, |slop| settings.slop(self.units.length(slop)));
        settings = own.correction.map_or(settings, |correction| settings.correction(correction));
        self.world.set_settings(settings).map_err(|error| Refusal::new("", error))?;
        self.world.set_work_budget(self.options.work.or(own.work_budget));
        Ok(())
    }

    fn add_body(&mut self, index: usize) -> Result<(), Refusal> {
        let (id, mover) = bodies::add(self.world, self.maps, &self.scene.bodies[index], index, self.units)?;
        self.progress.ids.resize(self.scene.bodies.len(), BodyId::default());
        self.progress.ids[index] = id;
        self.progress.movers.extend(mover.map(|mover| (index, mover)));
        Ok(())
    }

    /// [`prepare`](Self::prepare) and [`advance`](Self::advance). The time is that of the engine's step alone.
    #[cfg(not(target_os = "none"))]
    pub fn step(&mut self) -> Result<(Report, std::time::Duration), Refusal> {
        self.prepare()?;
        let start = std::time::Instant::now();
        Ok((self.advance()?, start.elapsed()))
    }

    /// Does all that is due before the next step, and advances the movers.
    pub fn prepare(&mut self) -> Result<(), Refusal> {
        self.rays.clear();
        while let Some((_, due)) = self.agenda.pop_if(|(step, _)| *step == self.progress.steps_taken) {
            self.perform(due)?;
        }
        for (index, mover) in &mut self.progress.movers {
            let outcome = mover.advance(self.world, self.progress.dt);
            outcome.map_err(|error| Refusal::new(format!("bodies[{index}].mover"), error))?;
        }
        Ok(())
    }

    /// Takes the step that has been prepared.
    pub fn advance(&mut self) -> Result<Report, Refusal> {
        self.asked.clear();
        let outcome = self.world.step_with(self.progress.dt, |impact| {
            self.asked.push([impact.obstacle.tag as usize, impact.mover.tag as usize]);
            answer(&self.scene, impact, self.units)
        });
        let report = outcome.map_err(|error| Refusal::new("dt", error))?;
        self.progress.steps_taken += 1;
        Ok(report)
    }

    /// Takes the step that has been prepared in another world, which holds a copy of this one.
    pub fn advance_copy(&self, copy: &mut AnyWorld) -> Result<Report, Error> {
        copy.step_with(self.progress.dt, |impact| answer(&self.scene, impact, self.units))
    }

    /// Looks for a refusal without playing the scene: it takes the first step and the first of each new length, and
    /// does all that is due before the others.
    pub fn skim(mut self) -> Result<(), Refusal> {
        let mut tried = None;
        while self.progress.steps_taken < self.scene.steps {
            self.prepare()?;
            if tried.replace(self.progress.dt) != Some(self.progress.dt) {
                self.advance()?;
            }
            self.progress.steps_taken = self.agenda.last().map_or(u32::MAX, |&(step, _)| step);
        }
        Ok(())
    }

    fn perform(&mut self, due: Due) -> Result<(), Refusal> {
        match due {
            Due::Body(index) => self.add_body(index),
            Due::Change(index) => {
                let change = &self.scene.changes[index];
                let id = self.id(change.body);
                let outcome = change.set.apply(self.world, id, self.units);
                outcome.map_err(|error| Refusal::new(format!("changes[{index}].set"), error))
            }
            Due::Command(index) => self.obey(index),
            Due::Action(index) => {
                let outcome = self.act(self.scene.actions[index].act.clone());
                outcome.map_err(|refusal| Refusal::new(format!("actions[{index}].do"), refusal))
            }
        }
    }

    fn obey(&mut self, index: usize) -> Result<(), Refusal> {
        let command = &self.scene.commands[index];
        if let Some(mover) = self.progress.movers.get_mut(&command.body) {
            mover.set_velocity(self.units.vector(command.velocity));
            return Ok(());
        }
        let id = self.id(command.body);
        let refuse = |key: &str, error: Error| Refusal::new(format!("commands[{index}].{key}"), error);
        self.world.set_velocity(id, self.units.vector(command.velocity)).map_err(|e| refuse("velocity", e))?;
        self.world.set_spin(id, self.units.turn(command.spin)).map_err(|e| refuse("spin", e))
    }

    fn act(&mut self, act: Act) -> Result<(), Refusal> {
        let outcome = match act {
            Act::Grab { body, at } => self.release().and_then(|()| self.grab(body, at)),
            Act::Drag(to) => {
                self.progress.grab.map_or(Ok(()), |grab| self.world.set_target(grab, self.units.vector(to)))
            }
            Act::Release => self.release(),
            Act::Ray(ends) => self.cast(ends),
            Act::Dt(dt) => {
                self.progress.dt = dt;
                Ok(())
            }
            Act::Settings(settings) => return self.configure(&settings),
        };
        outcome.map_err(|error| Refusal::new("", error))
    }

    fn grab(&mut self, body: usize, at: Point) -> Result<(), Error> {
        let id = self.id(body);
        self.progress.grab = Some(script::grab(self.world, id, at, self.units)?);
        Ok(())
    }

    fn release(&mut self) -> Result<(), Error> {
        self.progress.grab.take().map_or(Ok(()), |grab| self.world.remove_joint(grab))
    }

    fn cast(&mut self, ends: [Point; 2]) -> Result<(), Error> {
        let [from, to] = ends.map(|end| Vec2::from(self.units.vector(end)));
        let hit = self.world.cast_ray(from, to - from, QueryFilter::new())?;
        let hit = hit.map(|hit| self.units.direction((hit.point / self.units.scale).into()));
        self.rays.push(Ray { ends, hit });
        Ok(())
    }

    /// Saves the world and the movers as bytes.
    pub fn checkpoint(&self) -> Result<Checkpoint, Error> {
        let movers: Vec<_> = self.progress.movers.values().copied().collect();
        let save = Save::of(self.world).movers(&movers);
        let mut saved = vec![0; save.size()];
        save.to_slice(&mut saved)?;
        Ok(Checkpoint { saved, progress: self.progress.clone() })
    }

    /// Loads a checkpoint's world into another.
    pub fn copy_to(&self, checkpoint: &Checkpoint, copy: &mut AnyWorld) -> Result<(), Error> {
        load_exactly(copy, &Saved::read(&checkpoint.saved)?, self.maps)
    }

    /// Goes back, or on, to a checkpoint.
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<(), Error> {
        let saved = Saved::read(&checkpoint.saved)?;
        load_exactly(self.world, &saved, self.maps)?;
        self.progress = checkpoint.progress.clone();
        self.progress.movers.values_mut().zip(saved.movers()).for_each(|(mover, loaded)| *mover = loaded);
        self.agenda = script::agenda(&self.scene, self.progress.steps_taken);
        Ok(())
    }

    /// Goes on with `spare`, loaded from a checkpoint of this moment. The old world is left there.
    pub fn reload(&mut self, spare: &mut &'a mut AnyWorld) -> Result<(), Error> {
        let checkpoint = self.checkpoint()?;
        core::mem::swap(&mut self.world, spare);
        self.restore(&checkpoint)
    }

    /// The state of each body that is not static, in the scene's order and frame.
    pub fn frame(&self) -> Vec<State> {
        let moving = self.scene.bodies.iter().enumerate().filter(|(_, body)| body.kind != BodyKind::Static);
        moving.map(|(index, body)| self.body(index).map_or(body.start(), |body| self.state(&body))).collect()
    }

    pub fn world(&mut self) -> &mut AnyWorld {
        self.world
    }

    pub fn world_ref(&self) -> &AnyWorld {
        self.world
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn steps_taken(&self) -> u32 {
        self.progress.steps_taken
    }

    /// The length of the last step, or of the one that has been prepared.
    pub fn dt(&self) -> f32 {
        self.progress.dt
    }

    /// The body that has this index in the scene, if it has been added.
    pub fn body(&self, index: usize) -> Option<BodyRef<'_>> {
        self.world.body(self.id(index)).ok()
    }

    /// The indices in the scene of the bodies that pass a test.
    pub fn bodies_that(&self, test: impl Fn(&BodyRef) -> bool) -> Vec<usize> {
        (0..self.scene.bodies.len()).filter(|&index| self.body(index).is_some_and(|body| test(&body))).collect()
    }

    /// Empties the event queue, and appends `[sensor body, other body]` for each overlap that began.
    pub fn take_sensed(&mut self, sensed: &mut Vec<[u32; 2]>) {
        while let Some(event) = self.world.next_event() {
            if matches!(event.kind, EventKind::Entered) {
                sensed.push([event.a.tag, event.b.tag]);
            }
        }
    }

    /// It is stale for a body that has not been added.
    fn id(&self, index: usize) -> BodyId {
        self.progress.ids.get(index).copied().unwrap_or_default()
    }

    fn state(&self, body: &BodyRef) -> State {
        let (position, velocity) = (body.position(), body.velocity());
        self.units.restore([position.x, position.y, body.angle(), velocity.x, velocity.y, body.spin()])
    }
}

fn answer(scene: &Scene, impact: &Impact, units: Units) -> Response {
    scene.bodies[impact.obstacle.tag as usize].hook.map_or(Response::Bounce, |answer| answer.response(units))
}

/// A save only names its tile maps.
fn load_exactly(world: &mut AnyWorld, saved: &Saved, maps: &Maps) -> Result<(), Error> {
    let levels: Vec<_> = maps.lent().iter().map(|map| Terrain::tiles(map)).collect();
    if world.load(saved, &levels)?.exact { Ok(()) } else { Err(Error::SaveDamaged) }
}
