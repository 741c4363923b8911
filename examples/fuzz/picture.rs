//! Draws a world on a screen that keeps only a hash of its pixels.

use std::convert::Infallible;

use backstop::AnyWorld;
use backstop::draw::{Camera, Drawing, Layer, Palette};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;

use crate::caller::Caller;
use crate::calls::Made;
use crate::log::Digest;

struct Screen {
    size: Size,
    pixels: Digest,
}

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Screen {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            assert!(self.bounding_box().contains(point), "{point} is off a screen of {}", self.size);
            [point.x as u32, point.y as u32, color.into_storage()]
                .into_iter()
                .for_each(|word| self.pixels.mix(word.into()));
        }
        Ok(())
    }
}

pub fn draw(w: &mut AnyWorld, c: &mut Caller) -> Made {
    let camera = Camera::new(c.near(w, c.body), c.between(2.0, 40.0) / c.style.unit)?;
    let camera = c.maybe(0.3, camera, |camera, _| camera.y_down());
    let palette = c.pick(&[Palette::rgb(), Palette::rgb(), Palette::plain(Rgb888::WHITE), Palette::empty()]);
    let palette = palette.with(c.pick(&[Layer::Static, Layer::Contacts]), c.pick(&[None, Some(Rgb888::RED)]));
    let drawing = c.maybe(0.5, Drawing::new(w, camera, palette), |drawing, c| drawing.at(c.up_to(1.0)));

    let mut screen = Screen { size: Size::new(c.below(160), c.below(120)), pixels: Digest::default() };
    let Ok(()) = drawing.draw(&mut screen);
    c.log.value("pixels", screen.pixels.0);
    let pixel = camera.to_screen(c.place(), screen.bounding_box());
    c.log.value("pixel and point", (pixel, camera.to_world(pixel, screen.bounding_box())));
    Ok(())
}
