//! A racer seen from above: 250 km/h between rails of no thickness, with cones, two rivals and a lap timer.

mod draw;
mod player;
pub mod track;

use backstop::{AnyWorld, Body, BodyId, Error, EventKind, Report, Rot, Shape, Terrain, Vec2, world_type};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;
use heapless::HistoryBuf;
use track::*;

use crate::canvas::{Canvas, Drawn, View};
use crate::{Buttons, DT, Game, HEIGHT, WIDTH};

/// 250 km/h, in metres a second.
pub const TOP_SPEED: f32 = 250.0 / 3.6;
/// The sideways acceleration at which the tyres let go.
const GRIP: f32 = 48.0;
const CAR: Vec2 = Vec2::new(4.4, 2.0);
/// From the middle of a car to each axle.
const AXLE: f32 = 1.4;
const CONE_RADIUS: f32 = 0.5;
const PIXELS_TO_A_METRE: f32 = 3.0;

/// Sensors across the road, which a lap must cross in order. The first is the finishing line.
const GATES: [usize; 3] = [0, STATIONS / 3, 2 * STATIONS / 3];
/// The first cone's tag. The gates' count up from 1.
const CONE: u32 = 10;

/// One car's progress.
#[derive(Clone, Copy, Default)]
pub struct Car {
    pub body: BodyId,
    /// Stations from the start of the lap before the first.
    station: usize,
    /// The gates that it has crossed.
    gates: usize,
    /// From -1 for full left to 1 for full right.
    steering: f32,
    /// Counts up while it is at a standstill, until the script reverses.
    stalled: u8,
}

/// A race without an end.
pub struct Racer {
    /// The player's is the first.
    pub cars: [Car; 3],
    cones: [BodyId; CONES.len()],
    struck: [bool; CONES.len()],
    /// The point of the track in the middle of the screen.
    focus: Vec2,
    skids: HistoryBuf<[Vec2; 2], 96>,
    /// Where the player last struck something hard, and the frames that the sparks have left.
    sparks: (Vec2, u8),
    frame: u32,
    lap_began: f32,
    /// The player's quickest lap, in seconds.
    pub best_lap: Option<f32>,
    /// How many cones the player has knocked over.
    pub cones_hit: u32,
    /// Times that a car went through a rail and was put back.
    pub lost: u32,
}

impl Game for Racer {
    type World = world_type! { bodies: 20, shapes: 24, contacts: 32, events: 32, terrains: 2 };
    const WORLD: Self::World = Self::World::new();
    const NAME: &str = "racer";

    fn new(world: &mut AnyWorld) -> Result<Self, Error> {
        let ground = world.add_body(Body::fixed())?;
        for rail in &RAIL_CHAINS {
            world.add_terrain(ground, Terrain::chain(rail).friction(0.6).restitution(0.2))?;
        }
        for (station, tag) in GATES.into_iter().zip(1..) {
            world.add_shape(ground, Shape::segment(RAILS[0][station], RAILS[1][station])?.sensor().tag(tag))?;
        }
        let mut cones = [BodyId::default(); CONES.len()];
        for ((cone, tag), (station, along, aside)) in cones.iter_mut().zip(CONE..).zip(CONES) {
            let body = Body::dynamic().at(place(station, along, aside)).ground_friction(45.0).tag(tag);
            *cone = world.add(body, Shape::circle(CONE_RADIUS)?.density(25.0).restitution(0.7))?;
        }
        let mut cars = [Car { station: STATIONS - 2, ..Car::default() }; 3];
        for (car, (along, aside, pace)) in cars.iter_mut().zip([(0.0, 0.0, 1.0), (0.6, -4.0, 0.86), (0.9, 4.0, 0.92)]) {
            let body = Body::dynamic().at(place(car.station, along, aside)).damping(0.1, 1.0);
            let shell = Shape::rect(CAR.x - 1.0, CAR.y - 1.0)?.rounded(0.5)?.density(100.0).friction(0.1);
            car.body = world.add(body.speed_cap(pace * TOP_SPEED), if pace == 1.0 { shell.events() } else { shell })?;
        }
        Ok(Self {
            cars,
            cones,
            struck: [false; _],
            focus: MIDDLE[cars[0].station],
            skids: HistoryBuf::new(),
            sparks: (Vec2::ZERO, 0),
            frame: 0,
            lap_began: 0.0,
            best_lap: None,
            cones_hit: 0,
            lost: 0,
        })
    }

    fn update(&mut self, world: &mut AnyWorld, buttons: Buttons) -> Result<Report, Error> {
        for car in 0..self.cars.len() {
            let buttons = if car == 0 { buttons } else { self.play(world, car) };
            self.drive(world, car, buttons)?;
        }
        let report = world.step(DT)?;
        self.sparks.1 = self.sparks.1.saturating_sub(1);
        while let Some(event) = world.next_event() {
            match event.kind {
                EventKind::Entered => self.cross_gate(world, event.b.body, event.a.tag as usize - 1, event.time)?,
                EventKind::Began if let Some(cone) = event.a.tag.max(event.b.tag).checked_sub(CONE) => {
                    self.cones_hit += u32::from(!core::mem::replace(&mut self.struck[cone as usize], true));
                }
                EventKind::Hit if event.impulse > 2000.0 => self.sparks = (event.point, 8),
                _ => {}
            }
        }
        for car in &mut self.cars {
            self.lost += u32::from(car.follow_the_road(world)?);
        }
        let player = world.body(self.cars[0].body)?;
        self.focus += (player.position() + player.velocity() * 0.55 - self.focus) * 0.09;
        self.frame += 1;
        Ok(report)
    }

    fn scripted(&self, world: &AnyWorld) -> Buttons {
        self.play(world, 0)
    }

    fn view(&self) -> View {
        let half_screen = Vec2::new(WIDTH as f32, HEIGHT as f32) * (0.5 / PIXELS_TO_A_METRE);
        View { corner: self.focus - half_screen, scale: PIXELS_TO_A_METRE }
    }

    fn draw<D: DrawTarget<Color = Rgb565>>(&self, world: &AnyWorld, canvas: &mut Canvas<D>) -> Drawn<D> {
        self.draw_track(world, canvas)?;
        canvas.view = View::SCREEN;
        self.draw_dashboard(world, canvas)
    }
}

impl Racer {
    fn drive(&mut self, world: &mut AnyWorld, car: usize, buttons: Buttons) -> Result<(), Error> {
        let car = &mut self.cars[car];
        let body = world.body(car.body)?;
        let (pose, mass, velocity) = (body.pose(), body.mass(), body.velocity());
        let ahead = pose.rotation.apply(Vec2::X);
        let speed = velocity.dot(ahead);

        let push = match (buttons.up, buttons.down) {
            (_, true) if speed > 0.0 => -45.0,
            (_, true) if speed > -12.0 => -18.0,
            (true, false) => 24.0,
            _ => 0.0,
        };
        world.apply_force(car.body, ahead * (push * mass))?;

        // Keys are all or nothing, so the wheel follows them smoothly, and has less lock at speed.
        car.steering += 0.2 * (f32::from(buttons.right) - f32::from(buttons.left) - car.steering);
        let lock = 2.2 * AXLE * GRIP / (speed * speed + 220.0);
        let (steered, grip) = (Rot::from_angle(car.steering * lock).apply(ahead), 0.5 * mass * GRIP * DT);
        let rear = pose.position - ahead * AXLE;
        let skid = world.apply_grip(car.body, pose.position + ahead * AXLE, steered, grip)?
            + world.apply_grip(car.body, rear, ahead, 1.15 * grip)?;
        if (skid > 0.6 || buttons.down && speed > 25.0) && self.frame.is_multiple_of(2) {
            for tyre in [rear + ahead.perp() * 0.8, rear - ahead.perp() * 0.8] {
                self.skids.write([tyre, tyre - velocity * (2.0 * DT)]);
            }
        }
        Ok(())
    }

    /// `within_step` times a lap to better than a frame.
    fn cross_gate(&mut self, world: &mut AnyWorld, body: BodyId, gate: usize, within_step: f32) -> Result<(), Error> {
        let due = |car: &&mut Car| car.body == body && car.gates % GATES.len() == gate;
        let Some(car) = self.cars.iter_mut().find(due) else { return Ok(()) };
        car.gates += 1;
        if body != self.cars[0].body {
            return Ok(());
        }
        if gate == 0 {
            let now = self.frame as f32 * DT + within_step;
            let lap = now - core::mem::replace(&mut self.lap_began, now);
            if self.laps() > 0 && self.best_lap.is_none_or(|best| lap < best) {
                self.best_lap = Some(lap);
            }
        }
        // The marshals put back the cones of the sector that is out of sight.
        let sector = (gate + 1) % GATES.len();
        for ((&cone, struck), (station, along, aside)) in self.cones.iter().zip(&mut self.struck).zip(CONES) {
            if station * GATES.len() / STATIONS == sector {
                *struck = false;
                world.teleport(cone, place(station, along, aside), 0.0)?;
                world.set_velocity(cone, Vec2::ZERO)?;
            }
        }
        Ok(())
    }

    /// The laps that the player has finished.
    pub fn laps(&self) -> usize {
        self.cars[0].laps()
    }
}

impl Car {
    /// The laps that it has finished.
    pub fn laps(&self) -> usize {
        self.gates.saturating_sub(1) / GATES.len()
    }

    /// Keeps `station` up to date, and says whether the car had to be fetched from beyond a rail.
    fn follow_the_road(&mut self, world: &mut AnyWorld) -> Result<bool, Error> {
        let body = world.body(self.body)?;
        self.stalled = match self.stalled {
            0..30 if body.velocity().length() > 3.0 => 0,
            stalled => (stalled + 1) % 75,
        };
        let past = |station| (body.position() - place(station, 0.0, 0.0)).dot(heading(station)) > 0.0;
        if past(self.station + 1) {
            self.station += 1;
        } else if !past(self.station) {
            self.station = self.station.saturating_sub(1);
        }
        let (middle, ahead) = (place(self.station, 0.0, 0.0), heading(self.station));
        let lost = ahead.cross(body.position() - middle).abs() > 3.0 * HALF_WIDTH;
        if lost {
            world.teleport(self.body, middle, ahead.angle())?;
            world.set_velocity(self.body, Vec2::ZERO)?;
        }
        Ok(lost)
    }
}
