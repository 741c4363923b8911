//! Pinball: motorised flippers and plunger, bumpers that use the hook, sensors, and a ramp made of filters.

mod draw;
mod player;
pub mod table;

use backstop::{
    AnyWorld, Body, BodyId, Error, Event, EventKind, Filter, Impact, Joint, JointId, Report, Response, Settings, Shape,
    Vec2, world_type,
};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;
use heapless::Vec;
use table::*;

use crate::canvas::{Canvas, Drawn, View};
use crate::{Buttons, DT, Game};

/// A ball is on one level at a time, and meets only what is on that level.
const ON_TABLE: Filter = Filter::new().category(1).mask(1);
const ON_RAMP: Filter = Filter::new().category(2).mask(2);

// Tags. Where there are several of a thing, they count up from its tag.
const BUMPER: u32 = 1;
const RUBBER: u32 = 4;
const TARGET: u32 = 6;
const MOUTH: u32 = 12;
const RAMP_END: u32 = 13;
const DRAIN: u32 = 14;

const FLIPPER_SWING: f32 = 0.95;
const BALLS_IN_A_GAME: u8 = 3;

/// A game of pinball.
pub struct Pinball {
    flippers: [(BodyId, JointId); 2],
    plunger: (BodyId, JointId),
    /// The speed at which the plunger was let go.
    shot: f32,
    balls: Vec<BodyId, 3>,
    /// Balls that the table has yet to fire for multiball.
    owed: u8,
    balls_left: u8,
    lit: [bool; 6],
    /// Frames for which each bumper and rubber stays lit.
    glow: [u8; 5],
    news: (&'static str, u8),
    frame: u32,
    score: u32,
    best: u32,
    /// Every point of every game.
    pub points: u32,
    /// Balls that went all the way round the ramp.
    pub ramps: u32,
    /// Times that multiball began.
    pub multiballs: u32,
    /// Balls that left the table through a wall.
    pub lost: u32,
}

impl Game for Pinball {
    type World = world_type! { bodies: 7, shapes: 91, contacts: 12, joints: 3, events: 24, corners: 2 };
    const WORLD: Self::World = Self::World::new();
    const NAME: &str = "pinball";

    fn new(world: &mut AnyWorld) -> Result<Self, Error> {
        world.set_settings(Settings::new().unit(40.0).gravity([0.0, 300.0]))?;
        let table = build_table(world)?;
        let mut flipper = |side: usize, low: f32| -> Result<_, Error> {
            let bat = Shape::capsule(Vec2::ZERO, FLIPPERS[side], FLIPPER_RADIUS)?.density(20.0).restitution(0.2);
            let body = world.add(Body::dynamic().at(PIVOTS[side]), bat)?;
            Ok((body, world.add_joint(Joint::revolute(table, body, PIVOTS[side]).limits(low, low + FLIPPER_SWING))?))
        };
        let flippers = [flipper(0, -FLIPPER_SWING)?, flipper(1, 0.0)?];
        let tip = world.add(Body::dynamic().at(PLUNGER), Shape::rect(10.0, 6.0)?.density(20.0))?;
        let slide = world.add_joint(Joint::prismatic(table, tip, PLUNGER, Vec2::Y).limits(0.0, PLUNGER_TRAVEL))?;
        Ok(Self {
            flippers,
            plunger: (tip, slide),
            shot: 50.0,
            balls: Vec::new(),
            owed: 0,
            balls_left: BALLS_IN_A_GAME,
            lit: [false; 6],
            glow: [0; 5],
            news: ("", 0),
            frame: 0,
            score: 0,
            best: 0,
            points: 0,
            ramps: 0,
            multiballs: 0,
            lost: 0,
        })
    }

    fn update(&mut self, world: &mut AnyWorld, buttons: Buttons) -> Result<Report, Error> {
        self.frame += 1;
        self.glow = self.glow.map(|frames| frames.saturating_sub(1));
        self.news.1 = self.news.1.saturating_sub(1);
        self.serve(world)?;
        self.work_the_motors(world, buttons)?;
        let report = world.step_with(DT, kick)?;
        while let Some(event) = world.next_event() {
            self.answer(world, event)?;
        }
        // Only with the strategies off does a ball get here.
        let gone = |ball: &BodyId| world.body(*ball).is_ok_and(|ball| ball.position().y > 400.0);
        if let Some(ball) = self.balls.iter().copied().find(gone) {
            self.lost += 1;
            self.balls_left += u8::from(self.balls.len() == 1);
            self.announce("THROUGH A WALL");
            self.take_away(world, ball)?;
        }
        Ok(report)
    }

    fn scripted(&self, world: &AnyWorld) -> Buttons {
        self.play(world)
    }

    fn view(&self) -> View {
        View::SCREEN
    }

    fn draw<D: DrawTarget<Color = Rgb565>>(&self, world: &AnyWorld, canvas: &mut Canvas<D>) -> Drawn<D> {
        self.draw_table(world, canvas)?;
        self.draw_panel(canvas)
    }
}

fn build_table(world: &mut AnyWorld) -> Result<BodyId, Error> {
    let table = world.add_body(Body::fixed())?;
    let mut add = |shape: Shape| world.add_shape(table, shape.friction(0.02)).map(drop);
    for wall in [&WALL[..], &DIVIDER, &GUIDES[0], &GUIDES[1], &RAMP_FOOT] {
        add(Shape::chain(wall)?.restitution(0.3))?;
    }
    add(Shape::segment(GATE[0], GATE[1])?.one_way((GATE[0] - GATE[1]).perp()).restitution(0.4))?;
    for post in POSTS {
        add(Shape::capsule(post, post + Vec2::Y * POST_LENGTH, 1.5)?.restitution(0.5))?;
    }
    for (center, tag) in BUMPERS.into_iter().zip(BUMPER..) {
        add(Shape::circle_at(center, BUMPER_RADIUS)?.hooked().events().tag(tag))?;
    }
    for (sling, tag) in SLINGS.into_iter().zip(RUBBER..) {
        add(Shape::polygon(&sling)?)?;
        add(Shape::capsule(sling[0], sling[1], 1.5)?.restitution(0.5).hooked().events().tag(tag))?;
    }
    for (center, tag) in TARGETS.into_iter().zip(TARGET..) {
        add(Shape::circle_at(center, 4.0)?.sensor().tag(tag))?;
    }
    add(Shape::rect(176.0, 10.0)?.placed([94.0, 255.0], 0.0)?.sensor().tag(DRAIN))?;

    let [middle, rails @ ..] = &RAMP;
    for rail in rails {
        add(Shape::chain(rail)?.filter(ON_RAMP))?;
    }
    add(Shape::segment(RAMP_MOUTH[0], RAMP_MOUTH[1])?.sensor().filter(Filter::new().category(3)).tag(MOUTH))?;
    add(Shape::circle_at(middle[middle.len() - 1], 2.0)?.sensor().filter(ON_RAMP).tag(RAMP_END))?;
    Ok(table)
}

/// A bumper throws the ball off at one speed however it came, and so does a rubber that is struck firmly.
fn kick(impact: &Impact) -> Response {
    let along = impact.velocity + impact.normal * impact.speed;
    match impact.obstacle.tag {
        BUMPER..RUBBER => Response::Leave(along + impact.normal * 230.0),
        _ if impact.speed > 60.0 && impact.normal.y < 0.0 => Response::Leave(along + impact.normal * 200.0),
        _ => Response::Bounce,
    }
}

impl Pinball {
    /// The balls in play.
    pub fn balls(&self) -> &[BodyId] {
        &self.balls
    }

    fn serve(&mut self, world: &mut AnyWorld) -> Result<(), Error> {
        let speed = if self.owed > 0 && self.frame.is_multiple_of(50) && !self.ball_in_lane(world) {
            self.owed -= 1;
            480.0
        } else if self.balls.is_empty() && self.owed == 0 {
            if self.balls_left == 0 {
                self.announce("GAME OVER");
                (self.balls_left, self.score, self.lit) = (BALLS_IN_A_GAME, 0, [false; 6]);
            }
            self.balls_left -= 1;
            0.0
        } else {
            return Ok(());
        };
        let ball = Body::bullet().at(PLUNGER - Vec2::Y * 12.0).velocity([0.0, -speed]).speed_cap(750.0);
        self.balls.extend([world.add(ball, Shape::circle(BALL_RADIUS)?.friction(0.1).filter(ON_TABLE))?]);
        Ok(())
    }

    fn ball_in_lane(&self, world: &AnyWorld) -> bool {
        let mut balls = self.balls.iter().flat_map(|&ball| world.body(ball));
        balls.any(|ball| ball.position().x > GATE[0].x && ball.position().y > 180.0)
    }

    fn work_the_motors(&mut self, world: &mut AnyWorld, buttons: Buttons) -> Result<(), Error> {
        for ((_, hinge), (held, up)) in self.flippers.into_iter().zip([(buttons.left, -1.0), (buttons.right, 1.0)]) {
            world.set_motor(hinge, up * if held { 25.0 } else { -12.0 }, 2e9)?;
        }
        let (slide, pulled) = (self.plunger.1, buttons.down || buttons.action);
        if pulled {
            self.shot = 150.0 + 24.0 * world.joint(slide)?.extension();
        }
        world.set_motor(slide, if pulled { 22.0 } else { -self.shot }, 1e8)
    }

    fn answer(&mut self, world: &mut AnyWorld, event: Event) -> Result<(), Error> {
        let (thing, ball) = (event.a.tag, event.b);
        let Ok(position) = world.body(ball.body).map(|ball| ball.position()) else { return Ok(()) };
        match (event.kind, thing) {
            (EventKind::Began, BUMPER..TARGET) => {
                self.glow[(thing - BUMPER) as usize] = 7;
                self.award(if thing < RUBBER { 100 } else { 10 });
            }
            (EventKind::Entered, TARGET..MOUTH) => self.light((thing - TARGET) as usize),
            (EventKind::Entered, MOUTH) => world.set_filter(ball.shape, ON_RAMP)?,
            (EventKind::Left, MOUTH) if (position - RAMP_MOUTH[0]).dot(RAMP[0][1] - RAMP[0][0]) < 0.0 => {
                world.set_filter(ball.shape, ON_TABLE)?;
            }
            (EventKind::Entered, RAMP_END) => {
                world.set_filter(ball.shape, ON_TABLE)?;
                world.set_velocity(ball.body, [0.0, 40.0])?;
                self.ramps += 1;
                self.award(2500);
                self.announce(if self.balls.len() > 1 { "JACKPOT" } else { "RAMP 2500" });
            }
            (EventKind::Entered, DRAIN) if self.balls.contains(&ball.body) => self.take_away(world, ball.body)?,
            _ => {}
        }
        Ok(())
    }

    /// The three lanes pay a bonus, and the three targets of the bank start multiball.
    fn light(&mut self, target: usize) {
        self.lit[target] = true;
        self.award(250);
        let group = &mut self.lit[target / 3 * 3..][..3];
        if group != [true; 3] {
            return;
        }
        group.fill(false);
        if target >= 3 && self.balls.len() == 1 && self.owed == 0 {
            (self.owed, self.multiballs) = (2, self.multiballs + 1);
            self.announce("MULTIBALL");
        } else {
            self.award(5000);
            self.announce("BONUS 5000");
        }
    }

    fn award(&mut self, points: u32) {
        let points = points * self.balls.len() as u32;
        (self.score, self.points) = (self.score.saturating_add(points), self.points.saturating_add(points));
        self.best = self.best.max(self.score);
    }

    fn announce(&mut self, news: &'static str) {
        self.news = (news, 100);
    }

    fn take_away(&mut self, world: &mut AnyWorld, ball: BodyId) -> Result<(), Error> {
        self.balls.retain(|&other| other != ball);
        world.remove_body(ball)
    }
}
