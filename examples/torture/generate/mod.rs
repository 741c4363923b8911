//! Makes small random scenes that reach to the engine's stated limits.
//!
//! A scene is a [`Draft`] that a row of stages add to. A new feature of the engine is one more stage.

mod crowd;
mod dice;
mod joints;
mod movers;
mod room;
mod shapes;
mod tiles;

use std::f64::consts::{PI, TAU};

use crate::judge::Case;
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

/// The scene with this index in the seed's series. Every third has a tile map, a mover or joints of any kind.
pub fn generate(seed: u64, index: u64) -> Case {
    let mut dice = Dice::new(seed, index);
    loop {
        let mut draft = Draft::new(&mut dice, format!("torture/{seed}/{index}"));
        if index % 3 == 2 {
            draft.add_game();
        } else {
            draft.add_walls();
            draft.add_paddles();
            draft.add_obstacles();
            draft.add_crowd(&[1, 1, 2, 2, 2, 3, 3, 4, 5, 6], &[0.0, 0.0, 0.0, 0.9]);
            draft.add_pin();
        }
        draft.launch();
        if draft.scene.bodies.iter().any(|body| body.kind == BodyKind::Dynamic) {
            let corners: Vec<Vector> = draft.room.corners().iter().map(|&corner| corner + draft.middle).collect();
            return Case { scene: draft.scene, room: Convex::new(&corners, 0.0) };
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

    /// Fewer bodies and steps than in other scenes, since each costs more.
    fn add_game(&mut self) {
        self.scene.steps = self.dice.count(8, 14);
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
            (self.slide, self.may_turn) = (Vector::ZERO, false);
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
            // Tearing is judged only once a scene is slow.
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
        self.scene.bodies.push(body);
        self.scene.bodies.len() - 1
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
