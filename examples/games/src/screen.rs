//! A frame buffer.

use core::convert::Infallible;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use crate::{HEIGHT, WIDTH};

/// The screen's pixels, row by row from the top.
pub struct Screen(pub [Rgb565; (WIDTH * HEIGHT) as usize]);

impl Screen {
    pub const BLACK: Self = Self([Rgb565::BLACK; _]);
}

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        Size::new(WIDTH, HEIGHT)
    }
}

impl DrawTarget for Screen {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            if let Ok((x @ 0..WIDTH, y @ 0..HEIGHT)) = point.try_into() {
                self.0[(y * WIDTH + x) as usize] = color;
            }
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Rgb565) -> Result<(), Infallible> {
        let area = area.intersection(&self.bounding_box());
        for y in area.rows().filter(|_| !area.is_zero_sized()) {
            self.0[(y * WIDTH as i32 + area.top_left.x) as usize..][..area.size.width as usize].fill(color);
        }
        Ok(())
    }
}
