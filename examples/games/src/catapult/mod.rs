//! A catapult against goblins' castles: damage from contacts, ropes that snap, concave blocks, explosions, and a saved
//! game.

pub mod castle;
mod draw;
pub mod piece;
mod player;
mod saving;

use backstop::{
    AnyWorld, Body, BodyId, Error, EventKind, Explosion, Gather, QueryFilter, Report, Rot, Settings, Shape, Vec2,
    world_type,
};
use castle::{CASTLES, STAND, WATER};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;
use heapless::{HistoryBuf, Vec};
use piece::{Material, PIECES, Piece, STONES, WORN_OUT};

use crate::canvas::{Canvas, Drawn, View};
use crate::{Buttons, Card, DT, Game};

const GRAVITY: f32 = 300.0;
const BODIES: usize = 17;
const SHAPES: usize = 20;

/// What is thrown at each castle, in order.
const SHOTS: [Material; 5] = [Material::Boulder, Material::Bomb, Material::Boulder, Material::Boulder, Material::Bomb];
const SHOT_RADIUS: f32 = 5.0;
/// Where a shot leaves the arm.
const RELEASE: Vec2 = Vec2::new(STAND.x - 2.0, STAND.y - 42.0);
/// The least and the greatest speed of a throw, and the frames of winding between them.
const SPEEDS: [f32; 2] = [110.0, 350.0];
const FULL_WIND: u8 = 80;
/// The lowest and the highest aim, in degrees.
const AIMS: [u8; 2] = [5, 70];
/// A boulder crumbles this many seconds after it is thrown.
const BOULDER_LIFE: f32 = 3.0;

/// A contact that closes more slowly than this is no blow.
const HARMLESS_SPEED: f32 = 30.0;
/// The force that a goblin bears unharmed: about three times its weight.
const HARMLESS_LOAD: f32 = 70e3;
/// An explosion's full reach, the further distance over which it fades, and its impulse for each pixel of width.
const BLAST: [f32; 3] = [16.0, 28.0, 1900.0];

/// Frames for which the result of a siege is shown.
const BANNER: u8 = 100;
/// Frames after the last shot has gone, in which a castle may still fall.
const LAST_CHANCE: u8 = 120;

/// How far the player has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub score: u32,
    /// An index of [`CASTLES`].
    pub castle: u8,
    /// How many of the shots have been thrown.
    pub thrown: u8,
}

impl Progress {
    const TOP_SCORE: u32 = 999_999;

    fn award(&mut self, points: u32) {
        self.score = Self::TOP_SCORE.min(self.score + points);
    }
}

/// What has happened since the game began, whatever was loaded.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub castles: u32,
    pub goblins: u32,
    /// Frames in which a goblin was hurt by a load.
    pub squeezes: u32,
    pub blocks: u32,
    pub ropes: u32,
    pub explosions: u32,
    pub saves: u32,
    pub loads: u32,
}

/// Something that is drawn for a moment.
#[derive(Clone, Copy)]
enum Effect {
    Shatter(Material),
    Splash,
    Points(u32),
}

/// A game of the catapult, which goes round its castles for ever.
pub struct Catapult {
    pub progress: Progress,
    pub tally: Tally,
    /// Degrees above the horizontal.
    aim: u8,
    /// Frames for which the arm has been wound back.
    wind: u8,
    /// The frame of the last throw.
    thrown_at: Option<u32>,
    shot_in_play: bool,
    /// One that has done its damage, and has yet to push.
    explosion: Option<Explosion>,
    goblins: usize,
    /// Frames since the last goblin or the last shot went.
    over: u8,
    /// The progress at the last save, until that is loaded.
    saved: Option<Progress>,
    held: Buttons,
    frame: u32,
    /// Each with its place and its first frame.
    effects: HistoryBuf<(Effect, Vec2, u32), 10>,
    /// Where the last shot has been.
    trail: Vec<Vec2, 20>,
    /// Words about the saved game, and their first frame.
    notice: Option<(&'static str, u32)>,
}

impl Game for Catapult {
    type World = world_type! {
        bodies: BODIES, shapes: SHAPES, contacts: 24, joints: 4, events: 4, terrains: 1, pairs: 2, records: 44,
    };
    const WORLD: Self::World = Self::World::new();
    const NAME: &str = "catapult";

    fn new(world: &mut AnyWorld) -> Result<Self, Error> {
        // Only the shots are swept against other bodies. Sweeping the rest lengthens a chip's worst frames.
        world.set_settings(Settings::new().unit(16.0).gravity([0.0, GRAVITY]).sweep_ordinary_pairs(false))?;
        let mut game = Self {
            progress: Progress::default(),
            tally: Tally::default(),
            aim: 35,
            wind: 0,
            thrown_at: None,
            shot_in_play: false,
            explosion: None,
            goblins: 0,
            over: 0,
            saved: None,
            held: Buttons::default(),
            frame: 0,
            effects: HistoryBuf::new(),
            trail: Vec::new(),
            notice: None,
        };
        game.begin(world, 0).map(|()| game)
    }

    fn update(&mut self, world: &mut AnyWorld, buttons: Buttons) -> Result<Report, Error> {
        self.frame += 1;
        let won = self.goblins == 0;
        if self.over >= if won { BANNER } else { LAST_CHANCE + BANNER } {
            if won {
                self.tally.castles += 1;
                self.progress.award(200 * (SHOTS.len() as u32 - u32::from(self.progress.thrown)));
            }
            self.begin(world, (self.progress.castle + u8::from(won)) % CASTLES.len() as u8)?;
            return Ok(Report::default());
        }
        // Time stands still for the two frames of an explosion, which gives it weight. It damages, and then it pushes.
        if let Some(explosion) = self.explosion.take() {
            return world.explode(explosion).map(|()| Report::default());
        }
        self.steer(world, buttons)?;
        let lit = Piece::all(world).find(|(_, piece)| piece.material.explodes() && piece.wear == WORN_OUT);
        if let Some((body, material)) = lit.map(|(body, piece)| (body.id(), piece.material)) {
            return self.detonate(world, body, material).map(|()| Report::default());
        }

        let report = world.step(DT)?;
        while let Some(event) = world.next_event() {
            self.tally.ropes += u32::from(event.kind == EventKind::Broke);
        }
        self.take_damage(world)?;
        self.clear_away(world)?;
        self.take_stock(world);
        Ok(report)
    }

    fn use_card(&mut self, world: &mut AnyWorld, card: &mut Card, buttons: Buttons) -> Result<bool, Error> {
        if self.explosion.is_some() {
            return Ok(false);
        } else if buttons.right && !self.held.right {
            self.save(world, card)?;
        } else if buttons.left && !self.held.left {
            self.load(world, card);
        } else {
            return Ok(false);
        }
        self.held = buttons;
        Ok(true)
    }

    fn scripted(&self, world: &AnyWorld) -> Buttons {
        self.play(world)
    }

    fn view(&self) -> View {
        let blast = self.effects.as_slice().iter().find(|&&(effect, _, born)| {
            matches!(effect, Effect::Shatter(material) if material.explodes()) && self.frame - born < 9
        });
        let shake = blast.map_or(0.0, |&(_, _, born)| [2.0, -2.0, 1.0][(self.frame - born) as usize / 3]);
        View { corner: Vec2::Y * shake, scale: 1.0 }
    }

    fn draw<D: DrawTarget<Color = Rgb565>>(&self, world: &AnyWorld, canvas: &mut Canvas<D>) -> Drawn<D> {
        self.draw_siege(world, canvas)
    }
}

impl Catapult {
    fn begin(&mut self, world: &mut AnyWorld, castle: u8) -> Result<(), Error> {
        let settings = world.settings();
        world.clear();
        world.set_settings(settings)?;
        world.record_contacts(true)?;
        castle::build(world, castle.into())?;
        self.resume(world, Progress { castle, thrown: 0, ..self.progress });
        Ok(())
    }

    /// Goes on from a world that has just been built or loaded.
    fn resume(&mut self, world: &AnyWorld, progress: Progress) {
        (self.progress, self.wind, self.over, self.explosion) = (progress, 0, 0, None);
        self.effects.clear();
        self.take_stock(world);
    }

    /// The shot that is on the arm.
    fn loaded(&self) -> Option<Material> {
        SHOTS.get(usize::from(self.progress.thrown)).copied().filter(|_| !self.shot_in_play && self.goblins > 0)
    }

    fn direction(&self) -> Vec2 {
        Rot::from_angle(-f32::from(self.aim).to_radians()).apply(Vec2::X)
    }

    fn speed(&self) -> f32 {
        SPEEDS[0] + (SPEEDS[1] - SPEEDS[0]) * f32::from(self.wind) / f32::from(FULL_WIND)
    }

    fn steer(&mut self, world: &mut AnyWorld, buttons: Buttons) -> Result<(), Error> {
        let pressed = buttons.action && !self.held.action;
        self.held = buttons;
        self.aim = (self.aim + u8::from(buttons.up) - u8::from(buttons.down)).clamp(AIMS[0], AIMS[1]);
        match self.loaded() {
            Some(_) if pressed || buttons.action && self.wind > 0 => self.wind = FULL_WIND.min(self.wind + 1),
            Some(material) if self.wind > 0 => {
                let body = Body::bullet().at(RELEASE).velocity(self.direction() * self.speed()).spin(6.0);
                Piece::new(material, 0).add(world, body, Shape::circle(SHOT_RADIUS)?)?;
                (self.wind, self.thrown_at, self.shot_in_play) = (0, Some(self.frame), true);
                self.progress.thrown += 1;
                self.trail.clear();
            }
            None if pressed => {
                let bomb = Piece::all(world).find(|(_, piece)| piece.material == Material::Bomb);
                bomb.map(|(body, _)| body.id()).map_or(Ok(()), |bomb| Piece::wear_down(world, bomb, |_| 1.0))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Blows wear everything down, and so does a load on a goblin.
    fn take_damage(&mut self, world: &mut AnyWorld) -> Result<(), Error> {
        let pieces = Piece::all(world).map(|(body, piece)| (body.id(), piece.material)).gather::<BODIES>()?;
        for (body, material) in pieces {
            let blows = world.contacts_of(body)?.filter(|contact| contact.speed > HARMLESS_SPEED);
            let mut impulse: f32 = blows.map(|contact| contact.normal_impulse()).sum();
            if material == Material::Goblin {
                let excess = (world.crushing_load(body)? - HARMLESS_LOAD).max(0.0);
                self.tally.squeezes += u32::from(excess > 0.0);
                impulse += excess * DT;
            }
            let age = if material == Material::Boulder { DT / BOULDER_LIFE } else { 0.0 };
            if impulse + age > 0.0 {
                Piece::wear_down(world, body, |material| impulse / material.toughness() + age)?;
            }
        }
        Ok(())
    }

    fn detonate(&mut self, world: &mut AnyWorld, body: BodyId, material: Material) -> Result<(), Error> {
        let at = world.body(body)?.center();
        self.destroy(world, body, material, Effect::Shatter(material))?;
        let [radius, falloff, impulse] = BLAST;
        let explosion = Explosion::new(at, radius, impulse).falloff(falloff);
        // Only stone gives shelter.
        let explosion = explosion.filter(QueryFilter::new().mask(PIECES)).cover(QueryFilter::new().mask(STONES));
        let struck = world.blasts(explosion)?.map(|blast| (blast.party.body, blast.impulse.length()));
        for (body, impulse) in struck.gather::<SHAPES>()? {
            Piece::wear_down(world, body, |material| impulse / material.toughness())?;
        }
        self.tally.explosions += 1;
        self.explosion = Some(explosion);
        Ok(())
    }

    /// Removes what is worn out, in the river or off the screen. What explodes is left for the next frame.
    fn clear_away(&mut self, world: &mut AnyWorld) -> Result<(), Error> {
        let gone = Piece::all(world).filter_map(|(body, Piece { material, wear, .. })| {
            let at = body.center();
            if at.y > WATER + 4.0 && material != Material::Plank || at.y > 250.0 || !(-20.0..345.0).contains(&at.x) {
                Some((body.id(), material, Effect::Splash))
            } else {
                (wear == WORN_OUT && !material.explodes()).then_some((body.id(), material, Effect::Shatter(material)))
            }
        });
        for (body, material, effect) in gone.gather::<BODIES>()? {
            self.destroy(world, body, material, effect)?;
        }
        Ok(())
    }

    fn destroy(&mut self, world: &mut AnyWorld, body: BodyId, material: Material, effect: Effect) -> Result<(), Error> {
        let at = world.body(body)?.center();
        self.effects.write((effect, at, self.frame));
        self.progress.award(material.points());
        match material {
            Material::Goblin => {
                self.effects.write((Effect::Points(material.points()), at, self.frame));
                self.tally.goblins += 1;
            }
            Material::Wood | Material::Roof | Material::Stone => self.tally.blocks += 1,
            _ => {}
        }
        world.remove_body(body)
    }

    fn take_stock(&mut self, world: &AnyWorld) {
        let before = core::mem::take(&mut self.goblins);
        self.shot_in_play = false;
        for (body, Piece { material, .. }) in Piece::all(world) {
            self.goblins += usize::from(material == Material::Goblin);
            self.shot_in_play |= material.is_shot();
            if material.is_shot() && self.frame.is_multiple_of(4) && body.velocity().x > 60.0 {
                self.trail.push(body.position()).ok();
            }
        }
        let spent = usize::from(self.progress.thrown) == SHOTS.len() && !self.shot_in_play;
        self.over =
            if (spent || self.goblins == 0) && self.goblins == before { self.over.saturating_add(1) } else { 0 };
    }
}
