//! A pinball table with one ball, in pixels with y down. It knows nothing of the device that plays it.
#![no_std]

use core::fmt;

use backstop::{AnyWorld, Body, BodyId, Error, EventKind, Pose, Settings, Shape, Vec2, World};

/// Bodies, shapes, contacts, joints and events.
pub type Table = World<4, 13, 4, 0, 8>;

pub const STEPS_A_SECOND: u32 = 30;
const DT: f32 = 1.0 / STEPS_A_SECOND as f32;

pub const BALL_RADIUS: f32 = 4.0;
/// From the pivot to the centre of the tip. A flipper is as thick as the ball.
pub const FLIPPER_LENGTH: f32 = 17.0;
/// The steps that a flipper takes to rise, and the radians that it turns in each.
const FLIP: (u8, f32) = (3, 0.3);

/// The left half of the wall, from the flipper up. The table's middle is at x = 0.
const WALL: [[f32; 2]; 4] = [[-30.0, 131.0], [-58.0, 110.0], [-58.0, 24.0], [-36.0, 4.0]];
const BUMPERS: [[f32; 2]; 3] = [[-24.0, 48.0], [24.0, 48.0], [0.0, 74.0]];
const SERVE_FROM: [f32; 2] = [0.0, 16.0];
/// Below this, the ball is lost.
const DRAIN: f32 = 168.0;

/// Whether the left and the right button are down.
pub type Buttons = [bool; 2];

struct Flipper {
    body: BodyId,
    /// 1 for the left one, which points along x, and -1 for the right.
    side: f32,
    /// Steps above its rest.
    height: u8,
}

pub struct Pinball<'a> {
    world: &'a mut AnyWorld,
    ball: BodyId,
    flippers: [Flipper; 2],
    serves: u8,
    steps: u32,
    score: u32,
    /// The buttons of the latest steps, two bits for each, with the newest lowest.
    history: u64,
}

impl<'a> Pinball<'a> {
    /// Builds the table in an empty world.
    pub fn new(world: &'a mut AnyWorld) -> Result<Self, Error> {
        world.set_settings(Settings::new().unit(16.0).gravity([0.0, 120.0]))?;
        let frame = world.add_body(Body::fixed())?;
        for side in [1.0, -1.0] {
            let corners = WALL.map(|[x, y]| [side * x, y]);
            for pair in corners.windows(2) {
                world.add_shape(frame, Shape::segment(pair[0], pair[1])?)?;
            }
        }
        let [.., [x, y]] = WALL;
        world.add_shape(frame, Shape::segment([x, y], [-x, y])?)?;
        for center in BUMPERS {
            world.add_shape(frame, Shape::circle_at(center, 8.0)?.restitution(1.1).events())?;
        }

        let mut flipper = |side: f32| {
            let body = Body::kinematic().at([-27.0 * side, 137.0]).angle(0.45 * side);
            let body = world.add(body, Shape::capsule(Vec2::ZERO, [FLIPPER_LENGTH * side, 0.0], BALL_RADIUS)?)?;
            Ok::<_, Error>(Flipper { body, side, height: 0 })
        };
        let flippers = [flipper(1.0)?, flipper(-1.0)?];
        let ball = Shape::circle(BALL_RADIUS)?.friction(0.0).restitution(0.3);
        let ball = world.add(Body::bullet().fixed_rotation().speed_cap(400.0), ball)?;
        let mut game = Self { world, ball, flippers, serves: 0, steps: 0, score: 0, history: 0 };
        game.serve()?;
        Ok(game)
    }

    fn serve(&mut self) -> Result<(), Error> {
        self.serves = (self.serves + 2) % 7;
        self.world.teleport(self.ball, SERVE_FROM, 0.0)?;
        self.world.set_velocity(self.ball, [17.0 * f32::from(self.serves) - 55.0, 20.0])
    }

    pub fn step(&mut self, buttons: Buttons) -> Result<(), Error> {
        for (flipper, down) in self.flippers.iter_mut().zip(buttons) {
            let height = if down { (flipper.height + 1).min(FLIP.0) } else { flipper.height.saturating_sub(1) };
            let fall = f32::from(flipper.height) - f32::from(height);
            self.world.set_spin(flipper.body, fall * flipper.side * (FLIP.1 / DT))?;
            flipper.height = height;
        }
        if let Some(capacity) = self.world.step(DT)?.overflow.iter().next() {
            return Err(Error::Full(capacity));
        }
        // Only the bumpers ask for events.
        while let Some(event) = self.world.next_event() {
            self.score += u32::from(event.kind == EventKind::Hit);
        }
        if self.ball().y > DRAIN {
            self.serve()?;
        }
        self.steps += 1;
        self.history = self.history << 2 | u64::from(buttons[0]) << 1 | u64::from(buttons[1]);
        Ok(())
    }

    /// What a simple player would press.
    pub fn autopilot(&self) -> Buttons {
        let ball = self.ball();
        let near = (128.0..146.0).contains(&ball.y) && ball.x.abs() < 22.0;
        [near && ball.x < 0.0, near && ball.x >= 0.0]
    }

    pub fn world(&self) -> &AnyWorld {
        self.world
    }

    pub fn score(&self) -> u32 {
        self.score
    }

    pub fn ball(&self) -> Vec2 {
        self.pose(self.ball).position
    }

    /// The pivot and the tip of each flipper.
    pub fn flippers(&self) -> [[Vec2; 2]; 2] {
        self.flippers.each_ref().map(|flipper| {
            let pose = self.pose(flipper.body);
            [pose.position, pose.to_world(Vec2::new(FLIPPER_LENGTH * flipper.side, 0.0))]
        })
    }

    fn pose(&self, body: BodyId) -> Pose {
        self.world.body(body).expect("the game removes no body").pose()
    }

    /// Once a second, a line from which `src/bin/desktop.rs` can play that second again and compare the hash.
    pub fn checkpoint(&self) -> Option<Checkpoint> {
        let &Self { steps, score, history, .. } = self;
        steps.is_multiple_of(STEPS_A_SECOND).then(|| Checkpoint { steps, score, history, hash: self.world.hash() })
    }
}

pub struct Checkpoint {
    steps: u32,
    score: u32,
    history: u64,
    hash: u64,
}

impl fmt::Display for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { steps, score, history, hash } = self;
        write!(f, "step {steps:4} score {score:3} buttons {history:016x} hash {hash:016x}")
    }
}
