//! The table and the score panel.

use backstop::{AnyWorld, Vec2};
use embedded_graphics::mono_font::ascii::{FONT_5X8, FONT_7X13_BOLD, FONT_10X20};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;

use super::table::*;
use super::{ON_RAMP, Pinball};
use crate::canvas::*;

const FELT: Rgb565 = rgb(0x1d2453);
const PAINT: Rgb565 = rgb(0x29366f);
const PLUM: Rgb565 = rgb(0x68386c);
const PINK: Rgb565 = rgb(0xf6579a);

impl Pinball {
    pub(super) fn draw_table<D: DrawTarget<Color = Rgb565>>(&self, world: &AnyWorld, c: &mut Canvas<D>) -> Drawn<D> {
        c.screen.clear(INK)?;
        c.polygon(&WALL[3..23], FELT)?;
        c.rect([4.0, 118.0], [192.0, 122.0], FELT)?;
        for (radius, color) in [(34.0, PAINT), (28.0, FELT), (22.0, PAINT)] {
            c.disc([94.0, 162.0], radius, color)?;
        }
        let (factor, lamp) = (self.balls.len().max(1), if self.balls.len() > 1 { GOLD } else { SLATE });
        c.text([95.0, 153.0], &FONT_10X20, lamp, format_args!("x{factor}"))?;
        let arrow = [[53.0, 129.0], [63.0, 136.0], [54.0, 141.0]].map(Vec2::from);
        c.polygon(&arrow, if self.frame & 32 == 0 { CYAN } else { SLATE })?;
        for (target, (center, lit)) in TARGETS.into_iter().zip(self.lit).enumerate() {
            c.disc(center, 4.0, if target < 3 { GREEN } else { ORANGE })?;
            c.disc(center, 3.0, if lit { GOLD } else { FELT })?;
        }

        c.polygon(&WALL[1..4], PLUM)?;
        c.polygon(&DIVIDER[1..4], PLUM)?;
        for wall in [&WALL[..], &DIVIDER, &GUIDES[0], &GUIDES[1]] {
            c.lines(wall, 2, STEEL)?;
        }
        c.lines(&GATE, 1, GOLD)?;
        for post in POSTS {
            c.lines(&[post, post + Vec2::Y * POST_LENGTH], 3, WHITE)?;
        }
        for (center, glow) in BUMPERS.into_iter().zip(self.glow) {
            let (rim, cap) = if glow > 0 { (WHITE, GOLD) } else { (PINK, PLUM) };
            c.disc(center, BUMPER_RADIUS + f32::from(glow / 3), rim)?;
            c.disc(center, 6.0, cap)?;
            c.disc(center, 2.0, WHITE)?;
        }
        for (sling, &glow) in SLINGS.iter().zip(&self.glow[3..]) {
            c.polygon(sling, if glow > 0 { GOLD } else { PLUM })?;
            c.lines(&sling[..2], 3, if glow > 0 { WHITE } else { PINK })?;
        }
        self.draw_moving_parts(world, c)?;

        self.draw_balls(world, c, false)?;
        c.polygon(&RAMP_FOOT, rgb(0x1f6f8b))?;
        for (&left, &right) in RAMP[1].iter().zip(&RAMP[2]).skip(1) {
            c.lines(&[left, right], 1, rgb(0x1f6f8b))?;
        }
        c.lines(&RAMP[1], 1, CYAN)?;
        c.lines(&RAMP[2], 1, CYAN)?;
        self.draw_balls(world, c, true)
    }

    fn draw_moving_parts<D: DrawTarget<Color = Rgb565>>(&self, world: &AnyWorld, c: &mut Canvas<D>) -> Drawn<D> {
        for (flipper, bat) in self.flippers.iter().flat_map(|flipper| world.body(flipper.0)).zip(FLIPPERS) {
            let ends = [flipper.position(), flipper.pose().to_world(bat)];
            c.lines(&ends, 5, GOLD)?;
            c.disc(ends[1], FLIPPER_RADIUS, GOLD)?;
            c.disc(ends[0], 3.0, ORANGE)?;
        }
        let Ok(tip) = world.body(self.plunger.0).map(|plunger| plunger.position()) else { return Ok(()) };
        let coil: [Vec2; 8] = core::array::from_fn(|i| {
            tip + Vec2::new(if i % 2 == 0 { -3.0 } else { 3.0 }, (241.0 - tip.y) * i as f32 / 7.0)
        });
        c.lines(&coil, 1, STEEL)?;
        c.rect(tip - Vec2::new(4.0, 3.0), [9.0, 6.0], RED)
    }

    fn draw_balls<D: DrawTarget<Color = Rgb565>>(&self, world: &AnyWorld, c: &mut Canvas<D>, raised: bool) -> Drawn<D> {
        for ball in self.balls.iter().flat_map(|&ball| world.body(ball)) {
            if ball.shapes().flat_map(|shape| world.shape(shape)).any(|shape| shape.filter() == ON_RAMP) == raised {
                c.lines(&[ball.pose_at(0.0).position, ball.position()], 3, SLATE)?;
                c.disc(ball.position(), BALL_RADIUS, STEEL)?;
                c.disc(ball.position() - Vec2::new(1.0, 1.0), 2.0, WHITE)?;
            }
        }
        Ok(())
    }

    pub(super) fn draw_panel<D: DrawTarget<Color = Rgb565>>(&self, c: &mut Canvas<D>) -> Drawn<D> {
        c.text([261.0, 8.0], &FONT_10X20, PINK, format_args!("PINBALL"))?;
        c.rect([206.0, 34.0], [108.0, 48.0], PLUM)?;
        c.rect([208.0, 36.0], [104.0, 44.0], rgb(0x000000))?;
        c.text([261.0, 40.0], &FONT_10X20, ORANGE, format_args!("{}", self.score))?;
        if self.news.1 > 0 {
            let color = if self.news.1 & 8 == 0 { GOLD } else { WHITE };
            c.text([261.0, 63.0], &FONT_7X13_BOLD, color, format_args!("{}", self.news.0))?;
        }
        c.text([261.0, 88.0], &FONT_5X8, STEEL, format_args!("BEST {}", self.best))?;
        for ball in 0..3 {
            c.disc([247.0 + 14.0 * f32::from(ball), 108.0], 4.0, if ball < self.balls_left { WHITE } else { PAINT })?;
        }
        c.text([261.0, 124.0], &FONT_5X8, ORANGE, format_args!("3 targets: multiball"))?;
        c.text([261.0, 135.0], &FONT_5X8, GREEN, format_args!("3 lanes: 5000"))?;
        c.text([261.0, 146.0], &FONT_5X8, CYAN, format_args!("ramp: 2500"))?;
        c.text([261.0, 164.0], &FONT_5X8, SLATE, format_args!("LEFT, RIGHT: flip\nhold DOWN: plunger"))
    }
}
