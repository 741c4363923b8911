//! The circuit and the dashboard.

use backstop::{AnyWorld, Pose, Rot, Vec2};
use embedded_graphics::mono_font::ascii::{FONT_5X8, FONT_7X13_BOLD, FONT_10X20};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;

use super::track::*;
use super::{AXLE, CAR, CONE_RADIUS, Racer, TOP_SPEED};
use crate::DT;
use crate::canvas::*;

const GRASS: Rgb565 = rgb(0x3e8948);
const TARMAC: Rgb565 = rgb(0x4a4f5c);
const LIVERIES: [Rgb565; 3] = [RED, CYAN, GOLD];

impl Racer {
    pub(super) fn draw_track<D: DrawTarget<Color = Rgb565>>(&self, world: &AnyWorld, c: &mut Canvas<D>) -> Drawn<D> {
        c.screen.clear(GRASS)?;
        for i in 0..STATIONS {
            let scatter = (i as u32).wrapping_mul(2_654_435_761) >> 24;
            let aside = (17.0 + (scatter % 11) as f32) * if scatter & 16 == 0 { 1.0 } else { -1.0 };
            let (tree, radius) = (place(i, 0.0, aside), 2.2 + 0.6 * (scatter % 3) as f32);
            c.disc(tree, radius, rgb(0x265c42))?;
            c.disc(tree - Vec2::new(0.5, 0.5), 0.6 * radius, rgb(0x32744a))?;
            c.polygon(&[RAILS[0][i], RAILS[0][i + 1], RAILS[1][i + 1], RAILS[1][i]], TARMAC)?;
        }
        for i in 0..STATIONS {
            c.lines(&[place(i, 0.3, 0.0), place(i, 0.6, 0.0)], 1, STEEL)?;
            for rail in &RAILS {
                c.lines(&rail[i..i + 2], 2, if i % 2 == 0 { WHITE } else { RED })?;
            }
        }
        for square in 0..30 {
            let (row, column) = (square / 3, square % 3);
            let corner = RAILS[0][0] + Vec2::new(column as f32, row as f32) * 2.0;
            c.rect(corner, [2.0, 2.0], if (row + column) % 2 == 0 { WHITE } else { INK })?;
        }
        for skid in self.skids.as_slice() {
            c.lines(skid, 1, rgb(0x2c2e3a))?;
        }
        for cone in self.cones.iter().flat_map(|&cone| world.body(cone)) {
            c.disc(cone.position(), 1.4 * CONE_RADIUS, ORANGE)?;
            c.disc(cone.position(), 0.0, WHITE)?;
        }
        for (car, livery) in self.cars.iter().flat_map(|car| world.body(car.body)).zip(LIVERIES) {
            draw_car(c, car.pose(), livery)?;
        }
        let (point, frames) = self.sparks;
        for spark in 0..frames {
            let ray = Rot::from_angle(2.4 * f32::from(spark)).apply(Vec2::X) * (0.5 * f32::from(10 - frames));
            c.lines(&[point + ray * 0.6, point + ray], 1, GOLD)?;
        }
        Ok(())
    }

    pub(super) fn draw_dashboard<D: DrawTarget<Color = Rgb565>>(
        &self,
        world: &AnyWorld,
        c: &mut Canvas<D>,
    ) -> Drawn<D> {
        let (player, time) = (&self.cars[0], self.frame as f32 * DT - self.lap_began);
        let position = 1 + self.cars.iter().filter(|car| car.station > player.station).count();
        c.rect([0.0, 0.0], [320.0, 15.0], INK)?;
        c.text([44.0, 1.0], &FONT_7X13_BOLD, WHITE, format_args!("P{position}  LAP {}", self.laps() + 1))?;
        c.text([130.0, 1.0], &FONT_7X13_BOLD, GOLD, format_args!("{}", Seconds(time)))?;
        if let Some(best) = self.best_lap {
            c.text([205.0, 1.0], &FONT_7X13_BOLD, GREEN, format_args!("BEST {}", Seconds(best)))?;
        }
        c.text([286.0, 4.0], &FONT_5X8, ORANGE, format_args!("CONES {}", self.cones_hit))?;

        let speed = world.body(player.body).map_or(0.0, |car| car.velocity().length());
        c.rect([256.0, 19.0], [60.0, 28.0], INK)?;
        c.text([275.0, 20.0], &FONT_10X20, WHITE, format_args!("{:3}", (3.6 * speed + 0.5) as u32))?;
        c.text([303.0, 29.0], &FONT_5X8, STEEL, format_args!("km/h"))?;
        c.rect([259.0, 41.0], [54.0 * speed / TOP_SPEED, 3.0], if speed < 0.99 * TOP_SPEED { GREEN } else { RED })?;

        c.rect([4.0, 19.0], [56.0, 36.0], INK)?;
        c.view = View { corner: Vec2::new(-65.0, -215.0), scale: 0.1 };
        c.lines(&MIDDLE, 1, STEEL)?;
        for (car, livery) in self.cars.iter().zip(LIVERIES).rev() {
            c.disc(place(car.station, 0.0, 0.0), 20.0, livery)?;
        }
        Ok(())
    }
}

fn draw_car<D: DrawTarget<Color = Rgb565>>(c: &mut Canvas<D>, pose: Pose, livery: Rgb565) -> Drawn<D> {
    let mut part = |back: f32, front: f32, half_width: f32, taper: f32, color| {
        let corners =
            [[back, -half_width], [front, taper - half_width], [front, half_width - taper], [back, half_width]];
        c.polygon(&corners.map(|corner| pose.to_world(corner.into())), color)
    };
    for axle in [-AXLE, AXLE] {
        part(axle - 0.35, axle + 0.35, 0.6 * CAR.y, 0.0, INK)?;
    }
    part(-0.5 * CAR.x, 0.5 * CAR.x, 0.45 * CAR.y, 0.3, livery)?;
    part(0.0, 0.7, 0.45, 0.1, INK)?;
    part(-0.5 * CAR.x, -2.0, 0.5 * CAR.y, 0.0, WHITE)
}

/// Shows hundredths without linking the formatting of floats.
struct Seconds(f32);

impl core::fmt::Display for Seconds {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        let hundredths = (self.0 * 100.0) as u32;
        write!(f, "{}.{:02}", hundredths / 100, hundredths % 100)
    }
}
