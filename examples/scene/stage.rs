//! Loads a scene into a world and steps it, through the public API alone.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use backstop::geometry::{Convex, OutlineError, decompose};
use backstop::{
    AnyWorld, Body, BodyId, BodyRef, Error, EventKind, Filter, Gait, Mover, Report, Response, Save, Saved, Shape,
    Terrain, Vec2,
};

use super::format::{self, BodyKind, Geometry, Scene, State};
use super::joints::add_joints;
use super::maps::Maps;
use super::options::EngineOptions;
use super::read::Refusal;
use super::units::Units;

/// Enough for the longest outline that the engine takes.
const MAX_PIECES: usize = 1024;

/// A scene in play.
pub struct Stage<'a> {
    world: &'a mut AnyWorld,
    scene: &'a Scene,
    units: Units,
    ids: Vec<BodyId>,
    /// By index in the scene.
    movers: BTreeMap<usize, Mover>,
    /// The tile maps, which a save only names.
    levels: Vec<Terrain>,
    /// Indices of the commands still to come, the next one last.
    pending: Vec<usize>,
    /// The same for the changes.
    pending_changes: Vec<usize>,
    steps_taken: u32,
    /// `[obstacle, other body]` for each call of the hook in the last step.
    pub asked: Vec<[usize; 2]>,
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
        world.clear();
        maps.release();
        let settings = options.settings().unit(units.scale).gravity(units.vector(scene.gravity)).sleep(scene.sleep);
        world.set_settings(settings).map_err(|error| Refusal::new("gravity", error))?;
        world.set_work_budget(options.work);

        let (mut ids, mut movers) = (Vec::with_capacity(scene.bodies.len()), BTreeMap::new());
        for (index, body) in scene.bodies.iter().enumerate() {
            let refuse = |error| Refusal::new(format!("bodies[{index}]"), error);
            if let (Some(gait), [shape]) = (&body.mover, body.shapes.as_slice()) {
                let mut buffers = Buffers::default();
                let shape = define_shape(shape, &mut buffers, body, index as u32, units)
                    .map_err(|error| Refusal::new(format!("bodies[{index}]"), error))?;
                let mut mover =
                    Mover::new(world, units.vector(body.position), shape, define_gait(gait, units)).map_err(refuse)?;
                mover.set_velocity(units.vector(body.velocity));
                ids.push(mover.body());
                movers.insert(index, mover);
                continue;
            }
            let id = add_body(world, body, units).map_err(refuse)?;
            for (slot, shape) in body.shapes.iter().enumerate() {
                add_shape(world, maps, id, shape, body, index as u32, units)
                    .map_err(|error| Refusal::new(format!("bodies[{index}].shapes[{slot}]"), error))?;
            }
            ids.push(id);
        }
        add_joints(world, &scene.joints, &ids, units)?;

        let mut pending: Vec<usize> = (0..scene.commands.len()).collect();
        pending.sort_by_key(|&index| std::cmp::Reverse((scene.commands[index].step, index)));
        let mut pending_changes: Vec<usize> = (0..scene.changes.len()).collect();
        pending_changes.sort_by_key(|&index| std::cmp::Reverse((scene.changes[index].step, index)));
        Ok(Self {
            world,
            scene,
            units,
            ids,
            movers,
            levels: maps.lent().iter().map(|map| Terrain::tiles(map)).collect(),
            pending,
            pending_changes,
            steps_taken: 0,
            asked: Vec::new(),
        })
    }

    /// Makes the changes and obeys the commands that are due, advances the movers and takes one step. The time is that
    /// of the engine's step alone.
    pub fn step(&mut self) -> Result<(Report, Duration), Refusal> {
        while let Some(index) = self.pending_changes.pop_if(|index| self.scene.changes[*index].step == self.steps_taken)
        {
            let change = &self.scene.changes[index];
            let outcome = change.set.apply(self.world, self.ids[change.body], self.units);
            outcome.map_err(|error| Refusal::new(format!("changes[{index}].set"), error))?;
        }
        while let Some(index) = self.pending.pop_if(|index| self.scene.commands[*index].step == self.steps_taken) {
            let command = &self.scene.commands[index];
            if let Some(mover) = self.movers.get_mut(&command.body) {
                mover.set_velocity(self.units.vector(command.velocity));
                continue;
            }
            let id = self.ids[command.body];
            let refuse = |key: &str, error: Error| Refusal::new(format!("commands[{index}].{key}"), error);
            self.world.set_velocity(id, self.units.vector(command.velocity)).map_err(|e| refuse("velocity", e))?;
            self.world.set_spin(id, self.units.turn(command.spin)).map_err(|e| refuse("spin", e))?;
        }
        for (index, mover) in &mut self.movers {
            mover
                .advance(self.world, self.scene.dt)
                .map_err(|error| Refusal::new(format!("bodies[{index}].mover"), error))?;
        }
        self.steps_taken += 1;
        self.asked.clear();
        let start = Instant::now();
        let outcome = self.world.step_with(self.scene.dt, |impact| {
            let [obstacle, other] = [impact.obstacle.tag as usize, impact.mover.tag as usize];
            self.asked.push([obstacle, other]);
            self.scene.bodies[obstacle].hook.map_or(Response::Bounce, |answer| answer.response(self.units))
        });
        let elapsed = start.elapsed();
        Ok((outcome.map_err(|error| Refusal::new("dt", error))?, elapsed))
    }

    /// Saves the world and the movers as bytes, and goes on with `spare` loaded from those. The old world is left there.
    pub fn reload(&mut self, spare: &mut &'a mut AnyWorld) -> Result<(), Error> {
        let movers: Vec<_> = self.movers.values().copied().collect();
        let save = Save::of(self.world).movers(&movers);
        let mut bytes = vec![0; save.size()];
        save.to_slice(&mut bytes)?;
        let saved = Saved::read(&bytes)?;
        if !spare.load(&saved, &self.levels)?.exact {
            return Err(Error::SaveDamaged);
        }
        self.movers.values_mut().zip(saved.movers()).for_each(|(mover, loaded)| *mover = loaded);
        std::mem::swap(&mut self.world, spare);
        Ok(())
    }

    /// The state of each body that is not static, in the scene's order and frame.
    pub fn frame(&self) -> Vec<State> {
        let moving = self.scene.bodies.iter().zip(&self.ids).filter(|(body, _)| body.kind != BodyKind::Static);
        moving.map(|(_, &id)| self.state(id)).collect()
    }

    pub fn world(&mut self) -> &mut AnyWorld {
        self.world
    }

    /// The indices in the scene of the bodies that pass a test.
    pub fn bodies_that(&self, test: impl Fn(&BodyRef) -> bool) -> Vec<usize> {
        (0..self.ids.len()).filter(|&index| self.world.body(self.ids[index]).is_ok_and(|body| test(&body))).collect()
    }

    /// Empties the event queue, and appends `[sensor body, other body]` for each overlap that began.
    pub fn take_sensed(&mut self, sensed: &mut Vec<[u32; 2]>) {
        while let Some(event) = self.world.next_event() {
            if matches!(event.kind, EventKind::Entered) {
                sensed.push([event.a.tag, event.b.tag]);
            }
        }
    }

    fn state(&self, id: BodyId) -> State {
        let body = self.world.body(id).expect("a scene removes no bodies");
        let (position, velocity) = (body.position(), body.velocity());
        self.units.restore([position.x, position.y, body.angle(), velocity.x, velocity.y, body.spin()])
    }
}

fn add_body(world: &mut AnyWorld, body: &format::Body, units: Units) -> Result<BodyId, Error> {
    let definition = match body.kind {
        BodyKind::Static => Body::fixed(),
        BodyKind::Kinematic => Body::kinematic(),
        BodyKind::Dynamic if body.bullet => Body::bullet(),
        BodyKind::Dynamic => Body::dynamic(),
    };
    let definition = definition.at(units.vector(body.position)).angle(units.turn(body.angle));
    let definition = definition.velocity(units.vector(body.velocity)).spin(units.turn(body.spin));
    world.add_body(if body.fixed_rotation { definition.fixed_rotation() } else { definition })
}

fn define_gait(gait: &format::Gait, units: Units) -> Gait {
    let mut definition = gait.up.map_or(Gait::top_down(), |up| Gait::new(units.direction(up)));
    definition = gait.max_slope.map_or(definition, |angle| definition.max_slope(angle));
    definition = gait.step_height.map_or(definition, |height| definition.step_height(units.length(height)));
    definition = gait.snap_distance.map_or(definition, |depth| definition.snap_distance(units.length(depth)));
    gait.push_force.map_or(definition, |force| definition.push_force(units.force(force)))
}

/// The shape's tag is its body's index in the scene, which is how events name it.
fn add_shape(
    world: &mut AnyWorld,
    maps: &mut Maps,
    body: BodyId,
    shape: &format::Shape,
    owner: &format::Body,
    tag: u32,
    units: Units,
) -> Result<(), OutlineError> {
    let Geometry::Tiles(tiles) = &shape.geometry else {
        world.add_shape(body, define_shape(shape, &mut Buffers::default(), owner, tag, units)?)?;
        return Ok(());
    };
    if shape.sensor {
        return Err(Error::WrongShapeKind.into());
    }
    let terrain = Terrain::tiles(maps.lend(tiles, units)).friction(shape.friction).restitution(shape.restitution);
    let terrain = terrain.filter(Filter::new().group(owner.group)).tag(tag);
    let terrain = if owner.hook.is_some() { terrain.hooked() } else { terrain };
    world.add_terrain(body, shape.one_way.map_or(terrain, |side| terrain.one_way(units.direction(side))))?;
    Ok(())
}

/// What a shape borrows until it is added.
#[derive(Default)]
struct Buffers {
    corners: Vec<Vec2>,
    pieces: Vec<Convex>,
}

fn define_shape<'a>(
    shape: &format::Shape,
    Buffers { corners, pieces }: &'a mut Buffers,
    owner: &format::Body,
    tag: u32,
    units: Units,
) -> Result<Shape<'a>, OutlineError> {
    if let Geometry::Polygon { points } | Geometry::Outline { points } | Geometry::Chain { points, .. } =
        &shape.geometry
    {
        corners.extend(points.iter().map(|&point| Vec2::from(units.vector(point))));
    }
    let mut definition = match shape.geometry {
        Geometry::Circle { center, radius } => Shape::circle_at(units.vector(center), units.length(radius)),
        Geometry::Capsule { a, b, radius } => Shape::capsule(units.vector(a), units.vector(b), units.length(radius)),
        Geometry::Polygon { .. } => Shape::polygon(corners),
        Geometry::Outline { .. } => Ok(define_outline(corners, pieces, units)?),
        Geometry::Segment { a, b } => Shape::segment(units.vector(a), units.vector(b)),
        Geometry::Chain { closed: true, .. } => Shape::chain_loop(corners),
        Geometry::Chain { closed: false, .. } => Shape::chain(corners),
        Geometry::Tiles(_) => Err(Error::WrongShapeKind),
    }?
    .density(units.density(shape.density))
    .friction(shape.friction)
    .restitution(shape.restitution)
    .filter(Filter::new().group(owner.group))
    .tag(tag);
    if shape.sensor {
        definition = definition.sensor();
    }
    if owner.hook.is_some() && !shape.sensor {
        definition = definition.hooked();
    }
    if let Some(side) = shape.one_way {
        definition = definition.one_way(units.direction(side));
    }
    Ok(definition)
}

/// A crossing is placed in the scene's frame.
fn define_outline<'a>(corners: &[Vec2], pieces: &'a mut Vec<Convex>, units: Units) -> Result<Shape<'a>, OutlineError> {
    pieces.resize(corners.len().min(MAX_PIECES), Convex::POINT);
    if let Err(mut error) = decompose(corners, pieces) {
        if let OutlineError::Crosses { at, .. } = &mut error {
            *at = Vec2::from(units.direction((*at).into())) / units.scale;
        }
        return Err(error);
    }
    Ok(Shape::outline(corners, pieces)?)
}
