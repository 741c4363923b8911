//! Drawing in a game's own units, and the colours that the games share.

use core::fmt::{self, Write};

use backstop::{Pose, Vec2};
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle, Rectangle, Triangle};
use embedded_graphics::text::{Alignment, Baseline, Text, TextStyleBuilder};

use crate::{HEIGHT, WIDTH};

/// A colour from its `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Rgb565 {
    Rgb565::new((hex >> 19) as u8, (hex >> 10) as u8 & 63, hex as u8 >> 3)
}

pub const INK: Rgb565 = rgb(0x10101c);
pub const WHITE: Rgb565 = rgb(0xf4f4f4);
pub const STEEL: Rgb565 = rgb(0x94b0c2);
pub const SLATE: Rgb565 = rgb(0x566c86);
pub const RED: Rgb565 = rgb(0xe43b44);
pub const ORANGE: Rgb565 = rgb(0xf77622);
pub const GOLD: Rgb565 = rgb(0xfed74a);
pub const GREEN: Rgb565 = rgb(0x63c74d);
pub const CYAN: Rgb565 = rgb(0x2ce8f5);

/// Which part of a level is on the screen. In every game y points down, as it does there.
#[derive(Clone, Copy)]
pub struct View {
    /// The point of the level at the top left corner.
    pub corner: Vec2,
    /// Pixels to a unit.
    pub scale: f32,
}

impl View {
    /// A unit is a pixel, and nothing scrolls.
    pub const SCREEN: Self = Self { corner: Vec2::ZERO, scale: 1.0 };

    /// Rounds the point and the corner apart, so that scenery keeps its shape as it scrolls.
    fn pixel(&self, point: Vec2) -> Point {
        let round = |v: Vec2| Point::new((v.x + 4096.5) as i32, (v.y + 4096.5) as i32);
        round(point * self.scale) - round(self.corner * self.scale)
    }
}

/// A screen, seen through a [`View`]. It skips whatever is wholly outside.
pub struct Canvas<'a, D> {
    pub screen: &'a mut D,
    pub view: View,
}

pub type Drawn<D> = Result<(), <D as DrawTarget>::Error>;

impl<D: DrawTarget<Color = Rgb565>> Canvas<'_, D> {
    fn figure(&mut self, figure: impl Dimensions + Drawable<Color = Rgb565, Output = ()>) -> Drawn<D> {
        let shown = figure.bounding_box().intersection(&Rectangle::new(Point::zero(), Size::new(WIDTH, HEIGHT)));
        if shown.is_zero_sized() { Ok(()) } else { figure.draw(self.screen) }
    }

    pub fn rect(&mut self, corner: impl Into<Vec2>, size: impl Into<Vec2>, color: Rgb565) -> Drawn<D> {
        let size = size.into() * self.view.scale;
        let area = Rectangle::new(self.view.pixel(corner.into()), Size::new(size.x as u32, size.y as u32));
        self.figure(area.into_styled(PrimitiveStyle::with_fill(color)))
    }

    pub fn disc(&mut self, center: impl Into<Vec2>, radius: f32, color: Rgb565) -> Drawn<D> {
        let circle = Circle::with_center(self.view.pixel(center.into()), (2.0 * radius * self.view.scale) as u32 | 1);
        self.figure(circle.into_styled(PrimitiveStyle::with_fill(color)))
    }

    /// Joins the points with lines that are `width` pixels wide.
    pub fn lines(&mut self, points: &[Vec2], width: u32, color: Rgb565) -> Drawn<D> {
        points.array_windows().try_for_each(|&[from, to]| {
            let line = Line::new(self.view.pixel(from), self.view.pixel(to));
            self.figure(line.into_styled(PrimitiveStyle::with_stroke(color, width)))
        })
    }

    /// Fills a polygon, all of which can be seen from its first corner.
    pub fn polygon(&mut self, corners: &[Vec2], color: Rgb565) -> Drawn<D> {
        let [hub, rim @ ..] = corners else { return Ok(()) };
        rim.array_windows().try_for_each(|&[from, to]| {
            let [a, b, c] = [*hub, from, to].map(|corner| self.view.pixel(corner));
            self.figure(Triangle::new(a, b, c).into_styled(PrimitiveStyle::with_fill(color)))
        })
    }

    /// Fills and edges any outline, in the frame `pose`. The texture gives the colour of each point of that frame.
    pub fn textured(
        &mut self,
        outline: &[Vec2],
        pose: Pose,
        edge: Rgb565,
        texture: impl Fn(Vec2) -> Rgb565,
    ) -> Drawn<D> {
        let view = self.view;
        let corners = outline.iter().map(|&corner| view.pixel(pose.to_world(corner)));
        let sides = corners.clone().zip(corners.clone().cycle().skip(1));
        let (top, bottom) = corners.fold((HEIGHT as i32, 0), |(top, bottom), at| (top.min(at.y), bottom.max(at.y)));
        for y in top.max(0)..bottom.min(HEIGHT as i32) {
            // A row goes in and out of the outline at the sides that it crosses.
            let crossed = sides.clone().filter(|(a, b)| (a.y > y) != (b.y > y));
            let crossings = crossed.map(|(a, b)| a.x + ((2 * (y - a.y) * (b.x - a.x)) / (b.y - a.y) + 1).div_euclid(2));
            let mut crossings: heapless::Vec<i32, 16> = crossings.take(16).collect();
            crossings.sort_unstable();
            let inside = crossings.as_chunks().0.iter().flat_map(|&[from, to]| from.max(0)..to.min(WIDTH as i32));
            self.screen.draw_iter(inside.map(|x| {
                let point = view.corner + Vec2::new(x as f32, y as f32) * (1.0 / view.scale);
                Pixel(Point::new(x, y), texture(pose.to_local(point)))
            }))?;
        }
        sides
            .into_iter()
            .try_for_each(|(a, b)| self.figure(Line::new(a, b).into_styled(PrimitiveStyle::with_stroke(edge, 1))))
    }

    /// Draws a picture about `center`, a pixel to a letter. Letters that are not in `colors` are clear.
    pub fn sprite(&mut self, center: Vec2, rows: &[&str], colors: &[(u8, Rgb565)], mirrored: bool) -> Drawn<D> {
        let top = self.view.pixel(center) - Point::new(0, rows.len() as i32 / 2);
        self.screen.draw_iter((0..).zip(rows).flat_map(|(y, row)| {
            (-(row.len() as i32 / 2)..).zip(row.bytes()).filter_map(move |(x, letter)| {
                let &(_, color) = colors.iter().find(|color| color.0 == letter)?;
                Some(Pixel(top + Point::new(if mirrored { -1 - x } else { x }, y), color))
            })
        }))
    }

    /// Writes a short line, with the middle of its top edge at `at`.
    pub fn text(&mut self, at: impl Into<Vec2>, font: &MonoFont, color: Rgb565, words: fmt::Arguments) -> Drawn<D> {
        let mut line = heapless::String::<56>::new();
        // More would not fit on the screen.
        line.write_fmt(words).ok();
        let layout = TextStyleBuilder::new().alignment(Alignment::Center).baseline(Baseline::Top).build();
        let text = Text::with_text_style(&line, self.view.pixel(at.into()), MonoTextStyle::new(font, color), layout);
        text.draw(self.screen).map(drop)
    }
}
