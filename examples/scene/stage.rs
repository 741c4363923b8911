//! Loads a scene into a world and steps it, through the public API alone.

use std::time::{Duration, Instant};

use backstop::{AnyWorld, Body, BodyId, Error, EventKind, Filter, Joint, Report, Shape, Vec2};

use super::format::{self, BodyKind, Geometry, JointKind, Scene, State};
use super::options::EngineOptions;
use super::read::Refusal;
use super::units::Units;

/// A scene in play.
pub struct Stage<'a> {
    world: &'a mut AnyWorld,
    scene: &'a Scene,
    units: Units,
    ids: Vec<BodyId>,
    /// Indices of the commands still to come, the next one last.
    pending: Vec<usize>,
    steps_taken: u32,
}

impl<'a> Stage<'a> {
    /// Replaces whatever `world` holds with the scene.
    pub fn load(
        world: &'a mut AnyWorld,
        scene: &'a Scene,
        options: &EngineOptions,
        units: Units,
    ) -> Result<Self, Refusal> {
        world.clear();
        let settings = options.settings().unit(units.scale).gravity(units.vector(scene.gravity)).sleep(scene.sleep);
        world.set_settings(settings).map_err(|error| Refusal::new("gravity", error))?;

        let mut ids = Vec::with_capacity(scene.bodies.len());
        for (index, body) in scene.bodies.iter().enumerate() {
            let id = add_body(world, body, units).map_err(|error| Refusal::new(format!("bodies[{index}]"), error))?;
            for (slot, shape) in body.shapes.iter().enumerate() {
                add_shape(world, id, shape, body.group, index as u32, units)
                    .map_err(|error| Refusal::new(format!("bodies[{index}].shapes[{slot}]"), error))?;
            }
            ids.push(id);
        }
        for (index, joint) in scene.joints.iter().enumerate() {
            let definition = match joint.kind {
                JointKind::Revolute => Joint::revolute(ids[joint.a], ids[joint.b], units.vector(joint.anchor)),
            };
            world.add_joint(definition).map_err(|error| Refusal::new(format!("joints[{index}]"), error))?;
        }

        let mut pending: Vec<usize> = (0..scene.commands.len()).collect();
        pending.sort_by_key(|&index| std::cmp::Reverse((scene.commands[index].step, index)));
        Ok(Self { world, scene, units, ids, pending, steps_taken: 0 })
    }

    /// Obeys the commands that are due and takes one step. The time is that of the engine's call alone.
    pub fn step(&mut self) -> Result<(Report, Duration), Refusal> {
        while let Some(index) = self.pending.pop_if(|index| self.scene.commands[*index].step == self.steps_taken) {
            let command = &self.scene.commands[index];
            let id = self.ids[command.body];
            let refuse = |key: &str, error: Error| Refusal::new(format!("commands[{index}].{key}"), error);
            self.world.set_velocity(id, self.units.vector(command.velocity)).map_err(|e| refuse("velocity", e))?;
            self.world.set_spin(id, self.units.turn(command.spin)).map_err(|e| refuse("spin", e))?;
        }
        self.steps_taken += 1;
        let start = Instant::now();
        let outcome = self.world.step(self.scene.dt);
        let elapsed = start.elapsed();
        Ok((outcome.map_err(|error| Refusal::new("dt", error))?, elapsed))
    }

    /// The state of each body that is not static, in the scene's order and frame.
    pub fn frame(&self) -> Vec<State> {
        let moving = self.scene.bodies.iter().zip(&self.ids).filter(|(body, _)| body.kind != BodyKind::Static);
        moving.map(|(_, &id)| self.state(id)).collect()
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

/// The shape's tag is its body's index in the scene, which is how events name it.
fn add_shape(
    world: &mut AnyWorld,
    body: BodyId,
    shape: &format::Shape,
    group: u16,
    tag: u32,
    units: Units,
) -> Result<(), Error> {
    let corners: Vec<Vec2> = match &shape.geometry {
        Geometry::Polygon { points } | Geometry::Chain { points, .. } => {
            points.iter().map(|&point| units.vector(point).into()).collect()
        }
        _ => Vec::new(),
    };
    let mut definition = match shape.geometry {
        Geometry::Circle { center, radius } => Shape::circle_at(units.vector(center), units.length(radius)),
        Geometry::Capsule { a, b, radius } => Shape::capsule(units.vector(a), units.vector(b), units.length(radius)),
        Geometry::Polygon { .. } => Shape::polygon(corners.as_slice()),
        Geometry::Segment { a, b } => Shape::segment(units.vector(a), units.vector(b)),
        Geometry::Chain { closed: true, .. } => Shape::chain_loop(&corners),
        Geometry::Chain { closed: false, .. } => Shape::chain(&corners),
    }?
    .density(units.density(shape.density))
    .friction(shape.friction)
    .restitution(shape.restitution)
    .filter(Filter::new().group(group))
    .tag(tag);
    if shape.sensor {
        definition = definition.sensor();
    }
    if let Some(side) = shape.one_way {
        definition = definition.one_way(units.direction(side));
    }
    world.add_shape(body, definition)?;
    Ok(())
}
