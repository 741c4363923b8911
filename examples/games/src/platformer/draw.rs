//! The scenery, the sprites and the score.

use backstop::{AnyWorld, BodyRef, Rot, Vec2};
use embedded_graphics::mono_font::ascii::{FONT_5X8, FONT_7X13_BOLD, FONT_10X20};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;

use super::level::*;
use super::{COIN, CRACKED_CRATE, CRATE, PLANK, Platformer};
use crate::DT;
use crate::canvas::*;

const SKY: Rgb565 = rgb(0x8fd3ff);
const EARTH: Rgb565 = rgb(0x7a4841);
const WOOD: Rgb565 = rgb(0xd7935a);
const BARK: Rgb565 = rgb(0x4d2b32);

const COLORS: [(u8, Rgb565); 6] =
    [(b'r', RED), (b'f', rgb(0xffcca8)), (b'k', INK), (b'b', rgb(0x3b5dc9)), (b'w', WHITE), (b'p', rgb(0xb55088))];
#[rustfmt::skip]
const HERO: [&str; 11] = [
    ".....wwww.....",
    "....wwwwww....",
    "...wwwkkkkk...",
    "...wwwkbbkk...",
    "....wwwwww....",
    "..kkrrrrr.....",
    "..kkrrrrrkkkkk",
    "..kkrrrwwkk...",
    "..kkrrrrr.....",
    "....rrrrr.....",
    "....kkkkk.....",
];
const LEGS: [[&str; 3]; 2] = [["..rr.rr...", "..rr.rr...", "..kkkkkk.."], [".rrr..rr..", "krr....rrk", "kk.....kk."]];
#[rustfmt::skip]
const SLIME: [&str; 10] = [
    "....pppp....",
    "..pppppppp..",
    ".pppppppppp.",
    ".pppwwppwwp.",
    "ppppwkppwkpp",
    "pppppppppppp",
    "ppppppkkkppp",
    "pppppppppppp",
    "pppppppppppp",
    ".ppp.pp.ppp.",
];

impl Platformer {
    pub(super) fn draw_level<D: DrawTarget<Color = Rgb565>>(&self, world: &AnyWorld, c: &mut Canvas<D>) -> Drawn<D> {
        let (view, level) = (c.view, &self.level);
        draw_distance(c)?;
        c.view = view;
        for body in world.bodies() {
            draw_body(c, body)?;
            let coins = body.shapes().flat_map(|shape| world.shape(shape)).filter(|shape| shape.tag() == COIN);
            for coin in coins.filter_map(|coin| coin.hull()?.corners().next()) {
                c.disc(coin, 4.0, ORANGE)?;
                c.disc(coin, 3.0, GOLD)?;
                c.rect(coin + Vec2::new((level.frame / 8 % 4) as f32 - 2.0, -2.0), [1.0, 5.0], WHITE)?;
            }
        }
        c.rect([view.corner.x, LAVA], [320.0, TILE], RED)?;
        c.rect([view.corner.x, LAVA], [320.0, 3.0 + (level.frame / 16 % 2) as f32], ORANGE)?;
        let first = (view.corner.x / TILE) as u16;
        for (column, row) in (first..first + 21).flat_map(|column| (0..GROUND.map.rows()).map(move |row| (column, row)))
        {
            let value = |row| world.tile(level.map, [column, row]).unwrap_or(0);
            let open_above = !matches!(class(value(row.saturating_sub(1))), "rock" | "slope") && row < 14;
            draw_tile(c, Vec2::new(column.into(), row.into()) * TILE, value(row), open_above)?;
        }
        for lift in level.lifts.iter().flat_map(|&(lift, _)| world.body(lift)) {
            c.rect(lift.position() - LIFT_SIZE * 0.5, LIFT_SIZE, SLATE)?;
            c.rect(lift.position() - LIFT_SIZE * 0.5, [LIFT_SIZE.x, 2.0], WHITE)?;
        }
        for post in [KNOTS[0], KNOTS[KNOTS.len() - 1]] {
            c.rect(post - Vec2::new(1.0, 15.0), [3.0, 15.0], BARK)?;
        }
        c.rect(FLAG - Vec2::new(1.0, 24.0), [2.0, 48.0], WHITE)?;
        let cloth = [[1.0, -24.0], [18.0, -18.0], [1.0, -12.0]].map(|corner| FLAG + corner.into());
        c.polygon(&cloth, if level.won.is_some() { GOLD } else { RED })?;
        self.draw_actors(c)?;

        c.view = View::SCREEN;
        c.rect([0.0, 0.0], [320.0, 15.0], INK)?;
        c.text([50.0, 1.0], &FONT_7X13_BOLD, GOLD, format_args!("SCORE {:06}", self.score))?;
        c.text([210.0, 4.0], &FONT_5X8, STEEL, format_args!("ARROWS: run, jump, drop   SPACE: fire"))?;
        if level.won.is_some() {
            c.text([160.0, 40.0], &FONT_10X20, INK, format_args!("LEVEL CLEAR!"))?;
        }
        Ok(())
    }

    fn draw_actors<D: DrawTarget<Color = Rgb565>>(&self, c: &mut Canvas<D>) -> Drawn<D> {
        let (hero, frame) = (&self.level.hero, self.level.frame);
        for (slime, way, _) in &self.level.slimes {
            c.sprite(slime.position(), &SLIME, &COLORS, *way < 0.0)?;
        }
        let striding = !hero.on_ground() || hero.velocity().x != 0.0 && frame & 4 == 0;
        c.sprite(hero.position() - Vec2::Y * 2.0, &HERO, &COLORS, self.facing < 0.0)?;
        c.sprite(hero.position() + Vec2::Y * 5.0, &LEGS[usize::from(striding)], &COLORS, self.facing < 0.0)?;
        for shot in self.shots.iter() {
            c.lines(&[shot.position() - shot.velocity() * (0.6 * DT), shot.position()], 2, ORANGE)?;
        }
        for &(at, born) in self.bursts.as_slice().iter().filter(|burst| frame - burst.1 < 12) {
            for spark in 0..6u8 {
                let reach = Rot::from_angle(1.05 * f32::from(spark)).apply(Vec2::X) * (frame - born + 2) as f32;
                c.rect(at + reach, [2.0, 2.0], if spark % 2 == 0 { WHITE } else { GOLD })?;
            }
        }
        Ok(())
    }
}

/// Clouds and hills, which scroll more slowly than the level.
fn draw_distance<D: DrawTarget<Color = Rgb565>>(c: &mut Canvas<D>) -> Drawn<D> {
    c.screen.clear(SKY)?;
    c.view.corner *= 0.25;
    for i in 0..8u8 {
        let (x, lift) = (95.0 * f32::from(i), f32::from(i * 5 % 3));
        for (aside, radius) in [(-11.0, 7.0), (0.0, 10.0), (12.0, 6.0)] {
            c.disc([x + 40.0 + aside, 50.0 + 17.0 * lift - radius], radius, WHITE)?;
        }
        let peak = [[x - 110.0, 240.0], [x, 105.0 + 22.0 * lift], [x + 110.0, 240.0]].map(Vec2::from);
        c.polygon(&peak, if i % 2 == 0 { rgb(0x73b5dc) } else { rgb(0x64a5c8) })?;
    }
    Ok(())
}

fn draw_tile<D: DrawTarget<Color = Rgb565>>(c: &mut Canvas<D>, corner: Vec2, value: u8, grassy: bool) -> Drawn<D> {
    let at = |x: f32, y: f32| corner + Vec2::new(x, y);
    let Some(kind) = GROUND.kind(value) else { return Ok(()) };
    match kind.class {
        "slope" => {
            let [left, right] = [0.0, 1.0].map(|side| {
                let heights = kind.corners.iter().filter(|corner| corner[0] == side).map(|corner| corner[1]);
                15.0 * (1.0 - heights.fold(0.0, f32::max))
            });
            c.polygon(&[at(0.0, left), at(15.0, right), at(15.0, TILE), at(0.0, TILE)], EARTH)?;
            c.polygon(&[at(0.0, left), at(15.0, right), at(15.0, right + 3.0), at(0.0, left + 3.0)], GREEN)
        }
        "rock" => {
            c.rect(corner, [TILE, TILE], EARTH)?;
            c.rect(at(((corner.x + 3.0 * corner.y) as u32 % 13) as f32, 9.0), [3.0, 2.0], BARK)?;
            c.rect(corner, [TILE, if grassy { 4.0 } else { 0.0 }], GREEN)
        }
        "brick" => {
            c.rect(corner, [TILE, TILE], BARK)?;
            let bricks = [(0.0, 0.0, 15.0), (0.0, 8.0, 7.0), (8.0, 8.0, 8.0)];
            bricks.into_iter().try_for_each(|(x, y, width)| c.rect(at(x, y), [width, 7.0], rgb(0xcf573c)))
        }
        "platform" => {
            c.rect(corner, [TILE, 5.0], BARK)?;
            c.rect(corner, [15.0, 3.0], WOOD)
        }
        _ => Ok(()),
    }
}

fn draw_body<D: DrawTarget<Color = Rgb565>>(c: &mut Canvas<D>, body: BodyRef) -> Drawn<D> {
    let at = |x: f32, y: f32| body.pose().to_world(Vec2::new(x, y));
    match body.tag() {
        PLANK => {
            let (from, to, rope) = (body.position(), body.center() * 2.0 - body.position(), Vec2::Y * -12.0);
            c.lines(&[from, from + rope, to + rope], 1, BARK)?;
            c.lines(&[from, to], 4, BARK)?;
            c.lines(&[from + (to - from) * 0.1, to - (to - from) * 0.1], 2, WOOD)
        }
        CRATE..=CRACKED_CRATE => {
            let half = 0.5 * CRATE_SIZE - 0.5;
            let [a, b, d, e] = [at(-half, -half), at(half, -half), at(half, half), at(-half, half)];
            c.polygon(&[a, b, d, e], if body.tag() == CRACKED_CRATE { rgb(0xad7757) } else { WOOD })?;
            c.lines(&[a, b, d, e, a, d, b, e], 1, BARK)
        }
        _ => Ok(()),
    }
}
