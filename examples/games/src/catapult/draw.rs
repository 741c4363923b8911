//! The gorge at sunset, the castle, the catapult and the score.

use backstop::{AnyWorld, BodyRef, Pose, Rot, Vec2};
use embedded_graphics::mono_font::ascii::{FONT_5X8, FONT_7X13_BOLD, FONT_10X20};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;

use super::castle::{KNOTS, LAND, MAP, STAND, WATER, corners};
use super::piece::{Material, Piece, WORN_OUT};
use super::{Catapult, Effect, FULL_WIND, LAST_CHANCE, RELEASE, SHOT_RADIUS, SHOTS};
use crate::canvas::*;

/// From the top of the screen to the horizon.
const SKY: [u32; 8] = [0x2b2d5c, 0x41386f, 0x624480, 0x8d5189, 0xbc6386, 0xe27f7c, 0xf6a572, 0xfdcb7c];
const SUN: Vec2 = Vec2::new(104.0, 138.0);
const SUNLIGHT: Rgb565 = rgb(0xfff1b8);
const RIVER: Rgb565 = rgb(0x2d4f87);
const FOAM: Rgb565 = rgb(0x8fb8e0);
const WOOD: Rgb565 = rgb(0xd7935a);
const GRAIN: Rgb565 = rgb(0xad6f45);
const BARK: Rgb565 = rgb(0x3a2230);
const ROPE: Rgb565 = rgb(0xead4aa);
const STONE: Rgb565 = rgb(0xa7b1c6);
const MORTAR: Rgb565 = rgb(0x6c7596);
const MOSS: Rgb565 = rgb(0x3e8948);

/// A number from 0 to 255 that looks random, and is always the same for the same two.
fn noise(x: i32, y: i32) -> u32 {
    let mixed = (x.wrapping_mul(374_761_393) ^ y.wrapping_mul(668_265_263)) as u32;
    (mixed ^ mixed >> 13).wrapping_mul(1_274_126_177) >> 24
}

/// The pixel of a texture that holds a point. Both numbers are positive.
fn texel(point: Vec2) -> (i32, i32) {
    ((point.x + 600.0) as i32, (point.y + 600.0) as i32)
}

impl Catapult {
    pub(super) fn draw_siege<D: DrawTarget<Color = Rgb565>>(&self, world: &AnyWorld, c: &mut Canvas<D>) -> Drawn<D> {
        let view = core::mem::replace(&mut c.view, View::SCREEN);
        draw_distance(c)?;
        c.view = view;
        self.trail.iter().try_for_each(|&point| c.rect(point, [1.0, 1.0], SUNLIGHT))?;
        draw_land(c)?;
        self.draw_catapult(c)?;
        Piece::all(world).try_for_each(|(body, piece)| draw_piece(c, body, piece, self.frame))?;
        draw_river(c, self.frame)?;
        for &(effect, at, born) in self.effects.oldest_ordered() {
            draw_effect(c, effect, at, self.frame - born)?;
        }
        c.view = View::SCREEN;
        self.draw_score(c)
    }

    fn draw_catapult<D: DrawTarget<Color = Rgb565>>(&self, c: &mut Canvas<D>) -> Drawn<D> {
        let at = |x: f32, y: f32| STAND + Vec2::new(x, y);
        // The arm flies up at a throw, and then sinks back.
        let since = self.thrown_at.map_or(100, |frame| self.frame - frame) as f32;
        let raised = (1.0 - (since - 20.0) / 40.0).clamp(0.0, 1.0);
        let wound = f32::from(self.wind) / f32::from(FULL_WIND);
        let arm = Pose::new(at(2.0, -10.0), -(0.95 + 0.6 * wound) * (1.0 - raised) - 0.05);
        let on_arm = |x: f32, y: f32| arm.to_world(Vec2::new(x, y));
        c.lines(&[on_arm(0.0, -22.0), at(-20.0, -8.0)], 1, ROPE)?;
        let mut beam = |from, to| c.lines(&[from, to], 4, BARK).and_then(|()| c.lines(&[from, to], 2, WOOD));
        beam(on_arm(0.0, 2.0), on_arm(0.0, -34.0))?;
        beam(at(6.0, -8.0), at(6.0, -28.0))?;
        beam(at(21.0, -8.0), at(7.0, -25.0))?;
        beam(at(-24.0, -8.0), at(24.0, -8.0))?;
        c.lines(&[on_arm(5.0, -38.0), on_arm(1.0, -35.0), on_arm(1.0, -28.0), on_arm(5.0, -25.0)], 2, BARK)?;
        for wheel in [at(-15.0, -6.0), at(15.0, -6.0)] {
            [(6.0, BARK), (4.5, GRAIN), (1.0, ROPE)]
                .into_iter()
                .try_for_each(|(size, color)| c.disc(wheel, size, color))?;
        }

        let Some(shot) = self.loaded() else { return Ok(()) };
        draw_shot(c, Pose::new(on_arm(6.0, -32.0), 0.0), shot, 0)?;
        for dot in 1..=8u8 {
            let color = if f32::from(dot - 1) < 8.0 * wound { GOLD } else { WHITE };
            let size = if color == GOLD { 1.5 } else { 0.5 };
            c.disc(RELEASE + self.direction() * (4.0 + 5.0 * f32::from(dot)), size, color)?;
        }
        Ok(())
    }

    fn draw_score<D: DrawTarget<Color = Rgb565>>(&self, c: &mut Canvas<D>) -> Drawn<D> {
        c.rect([0.0, 0.0], [320.0, 15.0], INK)?;
        c.text([46.0, 1.0], &FONT_7X13_BOLD, GOLD, format_args!("SCORE {:06}", self.progress.score))?;
        c.text([208.0, 4.0], &FONT_5X8, STEEL, format_args!("UP DOWN aim  SPACE throw  > save  < load"))?;
        for (place, &shot) in (0u8..).zip(SHOTS.iter().skip(self.progress.thrown.into())) {
            draw_shot(c, Pose::new([11.0 + 14.0 * f32::from(place), 27.0], 0.0), shot, 0)?;
        }
        c.text([295.0, 20.0], &FONT_5X8, WHITE, format_args!("CASTLE {}", self.progress.castle + 1))?;
        if let Some((words, _)) = self.notice.filter(|notice| self.frame - notice.1 < 70) {
            c.text([160.0, 20.0], &FONT_7X13_BOLD, CYAN, format_args!("{words}"))?;
        }
        let banner = match self.over {
            20.. if self.goblins == 0 => "THE CASTLE FALLS!",
            LAST_CHANCE.. => "THE GOBLINS HOLD OUT",
            _ => return Ok(()),
        };
        c.text([161.0, 51.0], &FONT_10X20, INK, format_args!("{banner}"))?;
        c.text([160.0, 50.0], &FONT_10X20, GOLD, format_args!("{banner}"))
    }
}

fn draw_distance<D: DrawTarget<Color = Rgb565>>(c: &mut Canvas<D>) -> Drawn<D> {
    for y in 0..240u8 {
        // The bands of the sky are combed into each other.
        let band = (usize::from(y) + 3 * usize::from(y % 2)).saturating_sub(14) / 19;
        c.rect([0.0, y.into()], [320.0, 1.0], rgb(SKY[band.min(SKY.len() - 1)]))?;
    }
    for star in 0..24 {
        c.rect([noise(star, 1) as f32 * 1.25, 17.0 + noise(star, 2) as f32 / 6.0], [1.0, 1.0], rgb(0xb9a7d9))?;
    }
    c.disc(SUN, 21.0, SUNLIGHT)?;
    for (x, y, width) in [(60.0, 121.0, 52.0), (196.0, 84.0, 70.0), (20.0, 72.0, 44.0), (262.0, 104.0, 48.0)] {
        c.rect([x, y], [width, 3.0], rgb(0xf9b8a0))?;
        c.rect([x + 9.0, y - 2.0], [0.5 * width, 2.0], rgb(0xf9b8a0))?;
    }
    for (range, foot, span, color) in [(3, 164.0, 26, 0xc9738a), (5, 186.0, 19, 0x8d5189), (8, 212.0, 13, 0x553f78)] {
        for peak in 0..=320 / span {
            let top = |peak| Vec2::new((peak * span) as f32, foot - noise(peak, range) as f32 * span as f32 / 230.0);
            let (from, to) = (top(peak), top(peak + 1));
            c.polygon(&[from, to, Vec2::new(to.x, 240.0), Vec2::new(from.x, 240.0)], rgb(color))?;
        }
    }
    Ok(())
}

fn draw_land<D: DrawTarget<Color = Rgb565>>(c: &mut Canvas<D>) -> Drawn<D> {
    c.textured(LAND, Pose::new(Vec2::ZERO, 0.0), BARK, |point| {
        let (x, y) = texel(point);
        let stratum = (y + noise(x / 9, 0) as i32 / 100) / 6;
        rgb([0x4d2b40, 0x5e3847, 0x6e444c][noise((x + 7 * stratum) / 17, stratum) as usize % 3])
    })?;
    for &[from, to] in LAND.array_windows().filter(|[from, to]| from.y == to.y && from.y < WATER) {
        for x in from.x as i32..=to.x as i32 {
            c.rect([x as f32, from.y], [1.0, 3.0 + (noise(x / 2, 4) % 4) as f32], MOSS)?;
        }
        c.lines(&[from, to], 1, GREEN)?;
    }
    [KNOTS[0], KNOTS[KNOTS.len() - 1]]
        .into_iter()
        .try_for_each(|knot| c.rect(knot - Vec2::new(1.0, 13.0), [3.0, 13.0], BARK))
}

fn draw_river<D: DrawTarget<Color = Rgb565>>(c: &mut Canvas<D>, frame: u32) -> Drawn<D> {
    c.rect([0.0, WATER], [320.0, 22.0], RIVER)?;
    c.rect([0.0, WATER], [320.0, 1.0], FOAM)?;
    for ripple in 0..26 {
        let (y, drift) = (WATER + 3.0 + (ripple % 7 * 2) as f32, (frame / 15 + ripple as u32) % 4);
        let x = noise(ripple, 6) as f32 * 1.25 + drift.min(4 - drift) as f32;
        c.rect([x, y], [7.0, 1.0], if (x - SUN.x).abs() < 24.0 { rgb(SKY[7]) } else { rgb(0x4a72ad) })?;
    }
    Ok(())
}

fn draw_piece<D: DrawTarget<Color = Rgb565>>(c: &mut Canvas<D>, body: BodyRef, piece: Piece, frame: u32) -> Drawn<D> {
    let (pose, Piece { material, wear, index }) = (body.pose(), piece);
    match material {
        Material::Boulder | Material::Bomb => draw_shot(c, pose, material, frame),
        Material::Goblin => draw_goblin(c, pose, wear > WORN_OUT / 4, (frame + 50 * u32::from(index)) % 160 < 8),
        Material::Plank => {
            let (from, to) = (body.position(), body.center() * 2.0 - body.position());
            let up = body.rotation().apply(Vec2::Y * -10.0);
            c.lines(&[from, from + up, to + up, to], 1, ROPE)?;
            c.lines(&[from, to], 4, BARK)?;
            c.lines(&[from + (to - from) * 0.08, to - (to - from) * 0.08], 2, WOOD)
        }
        Material::Wood | Material::Roof | Material::Stone | Material::Keg => {
            let Some(object) = MAP.objects.get(usize::from(index)) else { return Ok(()) };
            c.textured(&corners(object), pose, BARK, |point| {
                let (x, y) = texel(point);
                let (along, across) = if object.size.x > object.size.y { (x, y) } else { (y, x) };
                // Cracks are slanting lines, more of which show as it wears.
                let slant = x + y / 2 + noise(y / 3, index.into()) as i32 % 3;
                match material {
                    _ if slant % 5 == 0 && noise(slant, y / 7) * 4 < wear.into() => BARK,
                    Material::Stone if y % 5 == 0 || (x + y / 5 * 4) % 9 == 0 => MORTAR,
                    Material::Stone if noise((x + y / 5 * 4) / 9, y / 5) < 70 => rgb(0x929cb8),
                    Material::Stone => STONE,
                    Material::Roof if y % 3 == 0 || (x + y / 3 * 2) % 5 == 0 => rgb(0x27509b),
                    Material::Roof => rgb(0x4682d8),
                    Material::Keg if (3.0..4.2).contains(&point.y.abs()) => BARK,
                    Material::Keg if point.x.abs() + point.y.abs() < 2.6 => GOLD,
                    Material::Keg => RED,
                    _ if noise(along / 6, across) < 70 => GRAIN,
                    _ => WOOD,
                }
            })
        }
    }
}

fn draw_goblin<D: DrawTarget<Color = Rgb565>>(c: &mut Canvas<D>, pose: Pose, hurt: bool, blinks: bool) -> Drawn<D> {
    let at = |x: f32, y: f32| pose.to_world(Vec2::new(x, y));
    let skin = if hurt { rgb(0xb4c24a) } else { GREEN };
    for side in [-1.0, 1.0] {
        c.polygon(&[at(4.0 * side, -3.0), at(9.0 * side, -5.0), at(5.0 * side, 1.0)], skin)?;
    }
    c.disc(at(0.0, 0.0), 6.0, rgb(0x193c3e))?;
    c.disc(at(0.0, 0.0), 5.0, skin)?;
    for side in [-1.0, 1.0] {
        c.disc(
            at(2.0 * side, -1.0),
            1.0,
            if blinks {
                MOSS
            } else if hurt && side > 0.0 {
                rgb(0x68386c)
            } else {
                WHITE
            },
        )?;
        c.disc(at(2.0 * side - 1.0, -1.0), 0.0, INK)?;
    }
    c.lines(&[at(-2.0, 3.0), at(2.0, if hurt { 2.0 } else { 3.0 })], 1, INK)
}

fn draw_shot<D: DrawTarget<Color = Rgb565>>(c: &mut Canvas<D>, pose: Pose, shot: Material, frame: u32) -> Drawn<D> {
    let at = |x: f32, y: f32| pose.to_world(Vec2::new(x, y));
    c.disc(at(0.0, 0.0), SHOT_RADIUS, INK)?;
    if shot == Material::Bomb {
        c.disc(at(0.0, 0.0), SHOT_RADIUS - 1.0, rgb(0x333c57))?;
        c.disc(at(-2.0, -2.0), 0.0, WHITE)?;
        c.lines(&[at(2.0, -4.0), at(4.0, -7.0)], 1, ROPE)?;
        c.disc(at(4.0, -7.0), 1.0, if frame & 4 == 0 { ORANGE } else { SUNLIGHT })
    } else {
        c.disc(at(0.0, 0.0), SHOT_RADIUS - 1.0, STONE)?;
        c.disc(at(1.5, 1.5), 1.0, MORTAR)?;
        c.disc(at(-2.0, -1.0), 0.0, MORTAR)
    }
}

fn draw_effect<D: DrawTarget<Color = Rgb565>>(c: &mut Canvas<D>, effect: Effect, at: Vec2, age: u32) -> Drawn<D> {
    let t = age as f32;
    let ray = |i: i32| Rot::from_angle(2.4 * i as f32).apply(Vec2::X) * (0.4 + noise(i, at.x as i32) as f32 / 400.0);
    match effect {
        Effect::Points(points) if age < 50 => c.text(
            [at.x.min(305.0), at.y.min(WATER) - 18.0 - 0.4 * t],
            &FONT_7X13_BOLD,
            WHITE,
            format_args!("{points}"),
        ),
        Effect::Splash if age < 24 && at.y > WATER => (0..10).try_for_each(|i| {
            let drop = Vec2::new(at.x + 0.7 * ray(i).x * t, WATER - ray(i).length() * t * (24.0 - t) / 7.0);
            c.rect(drop, [2.0, 2.0], if i % 2 == 0 { WHITE } else { FOAM })
        }),
        Effect::Shatter(material) if material.explodes() && age < 36 => {
            let colors = [WHITE, SUNLIGHT, GOLD, ORANGE, RED, SLATE, MORTAR];
            let reach = 34.0 * (t + 2.0) / (t + 7.0);
            (0..16).try_for_each(|i| {
                let color = colors[((age + 16 - i as u32) / 5).min(6) as usize];
                let puff = at + ray(i) * reach * (1.0 - i as f32 / 20.0) - Vec2::Y * (0.01 * t * t);
                c.disc(puff, (36.0 - t) * (0.18 + noise(i, 9) as f32 / 1500.0), color)
            })
        }
        Effect::Shatter(material) if !material.explodes() && age < 24 => (0..12).try_for_each(|i| {
            let colors = match material {
                Material::Goblin => [GREEN, WHITE],
                Material::Stone | Material::Boulder => [STONE, MORTAR],
                Material::Roof => [rgb(0x4682d8), BARK],
                _ => [WOOD, BARK],
            };
            let (chip, size) = (at + ray(i) * (4.0 + t) + Vec2::Y * (0.03 * t * t), 4.0 - t / 8.0);
            c.rect(chip, [size, size], colors[i as usize % 2])
        }),
        _ => Ok(()),
    }
}
