//! A platformer: a tile map, a character mover, moving platforms, crates, a bridge of hinges, and projectiles.

mod draw;
pub mod level;
mod player;

use backstop::{
    AnyWorld, Body, BodyId, Capacity, Cell, Error, Event, EventKind, Fate, Filter, Gait, Joint, Mover, Projectile,
    Projectiles, QueryFilter, Report, Settings, Shape, ShapeId, Strike, Vec2, world_type,
};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;
use heapless::{HistoryBuf, Vec};
use level::*;

use crate::canvas::{Canvas, Drawn, View};
use crate::{Buttons, DT, Game, WIDTH};

const GRAVITY: Vec2 = Vec2::new(0.0, 700.0);
const UP: Vec2 = Vec2::new(0.0, -1.0);
const RUN: f32 = 105.0;
const JUMP: f32 = 275.0;
const HERO_MASS: f32 = 150.0;
/// The work that a step may do, which keeps the worst frames short on a chip.
const WORK_BUDGET: u32 = 1000;

/// The hero's category. Everything else is in the first.
const HERO: u16 = 2;
const FOR_THE_HERO: Filter = Filter::new().mask(HERO);

// Tags. A crate's counts up with each shot, until it breaks.
const COIN: u32 = 1;
const SLIME: u32 = 2;
const HOT: u32 = 3;
const GOAL: u32 = 4;
const PLANK: u32 = 5;
const CRATE: u32 = 6;
const CRACKED_CRATE: u32 = 9;

/// One run through the level.
struct Level {
    map: ShapeId,
    hero: Mover,
    /// Each with the way that it is going, and its home.
    slimes: Vec<(Mover, f32, Vec2), 3>,
    lifts: Vec<(BodyId, Route), 2>,
    /// The last that the hero passed, and comes back to; and the next, to its right.
    checkpoint: (Vec2, Option<Vec2>),
    frame: u32,
    /// Frames since the hero reached the flag.
    won: Option<u32>,
}

/// A game of the platformer, which starts its level again after the flag.
pub struct Platformer {
    level: Level,
    shots: Projectiles<4>,
    /// -1 or 1.
    facing: f32,
    held: Buttons,
    /// Frames for which a jump is still allowed after leaving the ground, and still wanted after the key went down.
    grace: (u8, u8),
    reload: u8,
    /// The left edge of the screen.
    scroll: f32,
    /// Where things burst, and in which frame.
    bursts: HistoryBuf<(Vec2, u32), 6>,
    pub score: u32,
    /// Times that the hero reached the flag.
    pub flags: u32,
    /// Times that the hero was sent back to a checkpoint.
    pub falls: u32,
}

impl Game for Platformer {
    type World = world_type! {
        bodies: 16, shapes: 37, contacts: 28, joints: 5, events: 10, terrains: 1, edits: 8, corners: 3, pairs: 2,
    };
    const WORLD: Self::World = Self::World::new();
    const NAME: &str = "platformer";

    fn new(world: &mut AnyWorld) -> Result<Self, Error> {
        world.set_settings(Settings::new().unit(TILE).gravity(GRAVITY))?;
        Ok(Self {
            level: Level::build(world)?,
            shots: Projectiles::new(),
            facing: 1.0,
            held: Buttons::default(),
            grace: (0, 0),
            reload: 0,
            scroll: 0.0,
            bursts: HistoryBuf::new(),
            score: 0,
            flags: 0,
            falls: 0,
        })
    }

    fn update(&mut self, world: &mut AnyWorld, buttons: Buttons) -> Result<Report, Error> {
        if self.level.won == Some(90) {
            let settings = world.settings();
            world.clear();
            world.set_settings(settings)?;
            (self.level, self.scroll, self.bursts) = (Level::build(world)?, 0.0, HistoryBuf::new());
            self.shots.clear();
            return Ok(Report::default());
        }
        self.steer(buttons)?;
        self.level.advance(world)?;
        let report = world.step(DT)?;
        while let Some(event) = world.next_event() {
            self.answer(world, event)?;
        }

        let mut strikes = Vec::<Strike, 4>::new();
        self.shots.step(world, DT, QueryFilter::new().one_way(false), |_, strike| {
            strikes.extend([*strike]);
            Fate::Stop
        })?;
        strikes.iter().try_for_each(|strike| self.strike(world, strike))?;
        if self.level.hero.is_crushed() {
            self.fall(world)?;
        }
        let wanted = self.level.hero.position().x + 36.0 * self.facing - 0.5 * WIDTH as f32;
        self.scroll += 0.08 * (wanted.clamp(0.0, SIZE.x - WIDTH as f32) - self.scroll);
        Ok(report)
    }

    fn scripted(&self, world: &AnyWorld) -> Buttons {
        self.play(world)
    }

    fn view(&self) -> View {
        View { corner: Vec2::X * (self.scroll as u32 as f32), scale: 1.0 }
    }

    fn draw<D: DrawTarget<Color = Rgb565>>(&self, world: &AnyWorld, canvas: &mut Canvas<D>) -> Drawn<D> {
        self.draw_level(world, canvas)
    }
}

impl Platformer {
    /// The character that the player steers.
    pub fn hero(&self) -> &Mover {
        &self.level.hero
    }

    fn steer(&mut self, buttons: Buttons) -> Result<(), Error> {
        let (hero, before) = (&mut self.level.hero, core::mem::replace(&mut self.held, buttons));
        let way = f32::from(buttons.right) - f32::from(buttons.left);
        if way != 0.0 {
            self.facing = way;
        }
        hero.walk(hero.velocity().x + (way * RUN - hero.velocity().x).clamp(-15.0, 15.0));

        self.grace.0 = if hero.on_ground() { 6 } else { self.grace.0.saturating_sub(1) };
        self.grace.1 = if buttons.up && !before.up { 6 } else { self.grace.1.saturating_sub(1) };
        if self.grace.0 > 0 && self.grace.1 > 0 {
            hero.jump(JUMP);
            self.grace = (0, 0);
        } else if before.up && !buttons.up && hero.velocity().y < -0.4 * JUMP {
            hero.jump(0.4 * JUMP);
        }
        if buttons.down {
            hero.drop_through();
        }

        self.reload = self.reload.saturating_sub(1);
        if buttons.action && self.reload == 0 {
            self.reload = 11;
            let shot = Projectile::new(hero.position(), [self.facing * 700.0, 0.0]);
            self.shots.fire(shot.gravity_scale(0.1).lifetime(0.3).fired_by(hero.body()))?;
        }
        Ok(())
    }

    fn strike(&mut self, world: &mut AnyWorld, strike: &Strike) -> Result<(), Error> {
        let (target, map) = (strike.target, self.level.map);
        // An earlier shot may have destroyed it.
        let Ok(position) = world.body(target.body).map(|body| body.position()) else { return Ok(()) };
        self.burst(strike.point, 0);
        match target.tag {
            SLIME => self.squash(world, target.body)?,
            CRATE..CRACKED_CRATE => {
                world.apply_impulse_at(target.body, strike.projectile.velocity() * 22.0 + UP * 9e3, strike.point)?;
                world.set_tag(target.body, target.tag + 1)?;
            }
            CRACKED_CRATE => {
                self.burst(position, 20);
                world.remove_body(target.body)?;
            }
            _ if target.shape == map => {
                let cell = Cell::from_piece(target.piece);
                for cell in [cell, Cell::new(cell.column, cell.row.saturating_sub(1))] {
                    if class(world.tile(map, cell)?) == "brick" {
                        world.set_tile(map, cell, 0)?;
                        self.burst(middle(cell), 10);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn answer(&mut self, world: &mut AnyWorld, event: Event) -> Result<(), Error> {
        let (EventKind::Entered, Ok(sensor)) = (event.kind, world.body(event.a.body)) else { return Ok(()) };
        match event.a.tag {
            COIN => {
                self.burst(self.level.hero.position(), 50);
                world.remove_shape(event.a.shape)?;
            }
            SLIME if self.level.hero.position().y < sensor.position().y - 5.0 => {
                self.level.hero.jump(0.8 * JUMP);
                self.squash(world, event.a.body)?;
            }
            SLIME | HOT => self.fall(world)?,
            GOAL if self.level.won.is_none() => {
                (self.level.won, self.flags) = (Some(0), self.flags + 1);
                self.burst(FLAG, 1000);
            }
            _ => {}
        }
        Ok(())
    }

    fn squash(&mut self, world: &mut AnyWorld, slime: BodyId) -> Result<(), Error> {
        self.burst(world.body(slime)?.position(), 100);
        self.level.slimes.retain(|other| other.0.body() != slime);
        world.remove_body(slime)
    }

    fn fall(&mut self, world: &mut AnyWorld) -> Result<(), Error> {
        self.burst(self.level.hero.position(), 0);
        self.falls += 1;
        self.level.hero.teleport(world, self.level.checkpoint.0)
    }

    fn burst(&mut self, at: Vec2, points: u32) {
        self.bursts.write((at, self.level.frame));
        self.score = self.score.saturating_add(points);
    }
}

impl Level {
    fn build(world: &mut AnyWorld) -> Result<Self, Error> {
        world.set_work_budget(Some(WORK_BUDGET));
        let ground = world.add_body(Body::fixed())?;
        let map = world.add_terrain(ground, GROUND.terrain())?;
        let mut sensor = |at: Vec2, shape: Shape, tag| {
            world.add_shape(ground, shape.placed(at, 0.0)?.sensor().filter(FOR_THE_HERO).tag(tag)).map(drop)
        };
        every("coin").try_for_each(|coin| sensor(coin, Shape::circle(5.0)?, COIN))?;
        sensor(Vec2::new(0.5 * SIZE.x, LAVA + 10.0), Shape::rect(SIZE.x, 12.0)?, HOT)?;
        sensor(FLAG, Shape::rect(4.0, 9.0 * TILE)?, GOAL)?;

        for at in every("crate") {
            world.add(Body::dynamic().at(at).tag(CRATE), Shape::rect(CRATE_SIZE, CRATE_SIZE)?)?;
        }
        let mut tied = ground;
        for &[from, to] in KNOTS.array_windows() {
            let plank = Body::dynamic().at(from).damping(2.0, 2.0).tag(PLANK);
            let plank = world.add(plank, Shape::capsule(Vec2::ZERO, to - from, 2.0)?)?;
            world.add_joint(Joint::revolute(core::mem::replace(&mut tied, plank), plank, from))?;
        }
        world.add_joint(Joint::revolute(tied, ground, KNOTS[KNOTS.len() - 1]))?;
        let mut lifts = Vec::new();
        for route in routes() {
            let lift = world.add(Body::kinematic().at(route.stops[0]), Shape::rect(LIFT_SIZE.x, LIFT_SIZE.y)?)?;
            lifts.push((lift, route)).map_err(|_| Error::Full(Capacity::Bodies))?;
        }

        let gait = Gait::new(UP).step_height(5.0).snap_distance(5.0).max_fall_speed(380.0);
        let mut slimes = Vec::new();
        for home in every("slime") {
            let shape = Shape::rect(12.0, 10.0)?.tag(SLIME);
            let slime = Mover::new(world, home, shape.filter(Filter::new().mask(!HERO)), gait.push_force(0.0))?;
            world.add_shape(slime.body(), shape.sensor().filter(FOR_THE_HERO))?;
            slimes.push((slime, -1.0, home)).map_err(|_| Error::Full(Capacity::Bodies))?;
        }
        let shape = Shape::rect(9.0, 14.0)?.filter(Filter::new().category(HERO));
        let start = checkpoint_after(0.0).unwrap_or_default();
        let hero = Mover::new(world, start, shape, gait.push_force(3e5))?;
        Ok(Self { map, hero, slimes, lifts, checkpoint: (start, Some(start)), frame: 0, won: None })
    }

    /// Platforms go first, so that the movers can ride them.
    fn advance(&mut self, world: &mut AnyWorld) -> Result<(), Error> {
        self.frame += 1;
        self.won = self.won.map(|frames| frames + 1);
        for &(lift, Route { stops: [from, to], frames }) in &self.lifts {
            // There and back, easing in and out, with a wait at each stop.
            let out = 1.0 - (self.frame % (2 * frames)).abs_diff(frames) as f32 / frames as f32;
            let t = (1.4 * out - 0.2).clamp(0.0, 1.0);
            world.move_to(lift, from + (to - from) * (t * t * (3.0 - 2.0 * t)), 0.0, DT)?;
        }
        for (slime, way, home) in &mut self.slimes {
            if slime.on_wall() || (slime.position().x - home.x) * *way > 1.8 * TILE {
                *way = -*way;
            }
            slime.walk(28.0 * *way);
            slime.advance(world, DT)?;
        }
        self.hero.weigh_down(world, HERO_MASS)?;
        self.hero.advance(world, DT)?;
        if let Some(next) = self.checkpoint.1.filter(|next| self.hero.position().x > next.x) {
            self.checkpoint = (next, checkpoint_after(next.x));
        }
        Ok(())
    }
}
