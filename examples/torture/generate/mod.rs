//! Makes small random scenes that reach to the engine's stated limits.
//!
//! A scene is a [`Draft`] that a row of stages add to. A new feature of the engine is one more stage.

mod changes;
mod crowd;
mod dice;
mod joints;
mod kind;
mod movers;
mod one_way;
mod riders;
mod room;
mod shapes;
mod tiles;
mod watchers;

use std::f64::consts::{PI, TAU};

pub use kind::Kind;

use crate::judge::{Arrays, Case};
use crate::plane::{Convex, Pose, Vector, ulp};
use crate::scene::format::{Body, BodyKind, Scene};
use dice::Dice;

/// No dynamic shape has an inner radius under this many `f32` spacings at the scene's largest coordinate or step
/// travel. This is where two extremes stop fitting in `f32` together.
pub const LEAST_INNER_ULPS: f64 = 32.0;

/// The engine's limits, in metres and seconds, each a shade inside so that rounding does not cross it.
const RANGE: f64 = 1_999.0;
const TOP_SPEED: f64 = 9_999.0;
const TOP_TURN: f64 = 0.999 * PI;
const LEAST_RADIUS: f64 = 0.001_01;
/// The longest wall is then under 200 m.
const LARGEST_ROOM: f64 = 90.0;
const TOP_DENSITY_RATIO: f64 = 5_000.0;

/// The furthest that a room slides before it turns back.
const LONGEST_STROKE: f64 = 200.0;
/// A small room is enlarged to hold its bodies, but never beyond this radius.
const GROWN_ROOM: f64 = 16.0;

const LONG_STEPS: u32 = 600;

/// The scene of a kind that has this index in the seed's series.
pub fn generate(seed: u64, index: u64, kind: Kind) -> Case {
    let mut dice = Dice::new(seed, index);
    loop {
        let mut draft = Draft::new(&mut dice, format!("torture/{seed}/{index}"));
        let arrays =
            if kind == Kind::FullArrays { draft.dice.pick(&[Arrays::Least, Arrays::Few]) } else { Arrays::Ample };
        draft.fill(kind, index % 3 == 2);
        if !draft.dynamic_bodies().is_empty() {
            let corners: Vec<Vector> = draft.room.corners().iter().map(|&corner| corner + draft.middle).collect();
            return Case { scene: draft.scene, room: Convex::new(&corners, 0.0), arrays };
        }
    }
}

struct Draft<'a> {
    dice: &'a mut Dice,
    scene: Scene,
    /// The pieces of every body so far, with their poses at the start.
    placed: Vec<(Convex, Pose)>,
    dt: f64,
    /// No body starts faster than this.
    speed: f64,
    /// The least inner radius of a dynamic shape.
    least_inner: f64,
    bouncy: bool,
    /// The middle line of the walls, in the frame `pose`, whose origin is the centre of the largest circle inside it.
    room: Convex,
    pose: Pose,
    angle: f64,
    /// The origin of `pose` in the frame of body 0.
    middle: Vector,
    may_turn: bool,
    /// The room's velocity, which is reversed every `beat` steps.
    slide: Vector,
    beat: u32,
    /// The distance from the room's origin to the nearest wall.
    clearance: f64,
}

impl<'a> Draft<'a> {
    /// Draws the scales of the scene and the outline of its room.
    fn new(dice: &'a mut Dice, name: String) -> Self {
        let mut scene = Scene::new(name, dice.count(10, 20));
        if dice.chance(0.5) {
            scene.dt = dice.magnitude(0.001, 0.25) as f32;
        }
        let strength = dice.magnitude(1.0, 100.0);
        scene.gravity = dice.vector(strength).point();
        scene.gravity = dice.pick(&[[0.0, 0.0], [0.0, 0.0], [0.0, -10.0], [0.0, -10.0], scene.gravity]);
        scene.sleep = dice.chance(0.7);

        let dt = f64::from(scene.dt);
        let (speed, radius, beat) =
            (dice.magnitude(0.5, TOP_SPEED), dice.magnitude(0.05, LARGEST_ROOM), dice.count(1, 8));
        let slide = (speed * dice.magnitude(0.01, 0.3)).min(LONGEST_STROKE / (dt * f64::from(beat)));
        let slide = if dice.chance(0.2) { dice.vector(slide) } else { Vector::ZERO };
        let roaming = 1.5 * radius.max(GROWN_ROOM) + slide.length() * dt * f64::from(beat);
        let distance = if dice.chance(0.5) { dice.magnitude(10.0, RANGE - roaming) } else { 0.0 };
        // A light body leaves a heavy one at twice its speed, and a rim can cover half a turn.
        let travel = ((2.0 * speed).min(TOP_SPEED) * dt).max(TAU * radius);
        let least_inner = LEAST_RADIUS.max(1.01 * LEAST_INNER_ULPS * ulp(travel.max(distance + roaming)));

        let room = room::outline(dice, radius, 12.0 * least_inner);
        let (origin, angle) = (dice.vector(distance).point(), f64::from(dice.angle() as f32));
        let (pose, bouncy, clearance) = (Pose::new(origin.into(), angle), dice.chance(0.6), room.inner);
        Self {
            dice,
            scene,
            placed: Vec::new(),
            dt,
            speed,
            least_inner,
            bouncy,
            room,
            pose,
            angle,
            middle: Vector::ZERO,
            may_turn: true,
            slide,
            beat,
            clearance,
        }
    }

    /// Runs the stages for a kind of scene. A `game` has a tile map, movers or joints of any kind, if the kind allows.
    fn fill(&mut self, kind: Kind, game: bool) {
        match kind {
            Kind::Plain | Kind::Long | Kind::Sensors => {
                if game {
                    // Fewer steps than in other scenes, since each costs more.
                    self.scene.steps = self.dice.count(8, 14);
                }
                if kind == Kind::Long {
                    self.scene.steps = LONG_STEPS;
                }
                if game {
                    self.add_game();
                } else {
                    self.add_room();
                    self.add_bodies();
                }
                if kind == Kind::Sensors {
                    self.add_sensors();
                }
            }
            Kind::OneWay => {
                self.add_still_or_any_room(game);
                self.add_one_way_shapes();
                if game && self.scene.bodies.iter().all(|body| body.kind == BodyKind::Static) {
                    self.add_mover();
                }
                self.add_bodies();
            }
            Kind::Hooks => {
                self.add_still_or_any_room(game);
                self.add_hooked_obstacles();
                self.add_bodies();
                self.hook_some_bodies();
            }
            Kind::Riders => {
                self.keep_room_still();
                self.add_walls();
                self.add_riders();
                if self.dice.chance(0.8) {
                    return;
                }
            }
            Kind::FullArrays => {
                self.add_still_or_any_room(game);
                if self.dice.chance(0.4) {
                    self.add_one_way_shapes();
                }
                self.add_crowd(&[2, 3, 4, 6, 8], &[0.0; 4]);
            }
            Kind::Changes => {
                self.keep_room_still();
                self.add_still_or_any_room(game);
                let fixtures: Vec<usize> = (0..self.dice.count(0, 2)).map(|_| self.add_fixture()).collect();
                self.add_bodies();
                self.add_changes(&fixtures);
            }
        }
        self.launch();
    }

    fn keep_room_still(&mut self) {
        (self.slide, self.may_turn) = (Vector::ZERO, false);
    }

    fn add_room(&mut self) {
        self.add_walls();
        self.add_paddles();
        self.add_obstacles();
    }

    /// A `still` room has nothing kinematic, and may be a tile map.
    fn add_still_or_any_room(&mut self, still: bool) {
        if !still {
            return self.add_room();
        }
        self.keep_room_still();
        if self.dice.chance(0.6) { self.add_tile_room() } else { self.add_walls() }
    }

    fn add_bodies(&mut self) {
        self.add_crowd(&[1, 1, 2, 2, 2, 3, 3, 4, 5, 6], &[0.0, 0.0, 0.0, 0.9]);
        self.add_pin();
    }

    fn add_fixture(&mut self) -> usize {
        let body = self.fixture();
        self.add(body)
    }

    /// Fewer bodies than in other scenes, since each costs more.
    fn add_game(&mut self) {
        let (tiled, movers, jointed) = self.dice.pick(&[
            (true, 0, false),
            (true, 0, false),
            (true, 0, true),
            (true, 1, false),
            (true, 1, false),
            (true, 2, false),
            (false, 1, false),
            (false, 1, true),
            (false, 2, false),
            (false, 0, true),
            (false, 0, true),
            (false, 0, true),
        ]);
        if tiled || movers > 0 {
            self.keep_room_still();
        }
        if tiled {
            self.add_tile_room();
        } else {
            self.add_walls();
            self.add_obstacles();
        }
        if movers == 0 && self.dice.chance(0.5) {
            self.add_paddles();
        }
        (0..movers).for_each(|_| self.add_mover());
        if jointed {
            // Many of these scenes are slow, so that their joints act for some steps before anything is hit.
            self.speed = self.speed.min(self.dice.pick(&[0.05, 0.5, f64::INFINITY]) * self.clearance / self.dt);
            self.add_crowd(&[2, 2, 2, 3], &[1.0]);
            self.add_pin();
            self.vary_joints();
        } else {
            self.add_crowd(&[1, 1, 2, 2, 3], &[0.0]);
        }
    }

    fn add(&mut self, body: Body) -> usize {
        self.placed.extend(pieces(&body));
        self.add_unplaced(body)
    }

    /// Adds a body that later ones need not keep clear of.
    fn add_unplaced(&mut self, body: Body) -> usize {
        self.scene.bodies.push(body);
        self.scene.bodies.len() - 1
    }

    fn dynamic_bodies(&self) -> Vec<usize> {
        (0..self.scene.bodies.len()).filter(|&body| self.scene.bodies[body].kind == BodyKind::Dynamic).collect()
    }

    /// The least gap between bodies at the start: four spacings of `f32`, or more.
    fn margin(&self) -> f64 {
        4.0 * self.least_inner / LEAST_INNER_ULPS
    }

    /// A point inside the room's outline, in the room's frame; sometimes deep in a corner.
    fn spot(&mut self) -> Vector {
        let corners = self.room.corners();
        let index = self.dice.count(1, corners.len() as u32) as usize;
        let (a, b) = (corners[index - 1], corners[index % corners.len()]);
        let along = if self.dice.chance(0.2) { 0.0 } else { self.dice.uniform(0.0, 1.0) };
        (a + (b - a) * along) * self.dice.uniform(0.0, 1.0).sqrt()
    }
}

fn pose_of(body: &Body) -> Pose {
    Pose::new(body.position.into(), body.angle.into())
}

fn pieces(body: &Body) -> impl Iterator<Item = (Convex, Pose)> {
    let pose = pose_of(body);
    body.shapes.iter().flat_map(|shape| Convex::pieces(&shape.geometry)).map(move |piece| (piece, pose))
}
