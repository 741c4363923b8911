//! A bitmap of 240 by 160 for what stands still, and sprites for what moves, since those need no erasing.

use core::convert::Infallible;

use embedded_graphics::pixelcolor::Bgr555;
use embedded_graphics::prelude::*;

use crate::Port;

const CONTROL: Port = Port(0x0400_0000);
const LINE: Port = Port(0x0400_0006);
const SPRITE_COLORS: Port = Port(0x0500_0200);
const BITMAP: Port = Port(0x0600_0000);
const SPRITE_TILES: Port = Port(0x0601_0000);
const SPRITES: Port = Port(0x0700_0000);

const SIZE: Size = Size::new(240, 160);
/// The first sprite tile that the bitmap leaves free.
const DISC_TILE: u16 = 512;
/// A disc of 8 pixels in colour 1, with 4 bits for a pixel and a word for a row.
const DISC: [u32; 8] = [0x0011_1100, 0x0111_1110, !0 / 15, !0 / 15, !0 / 15, !0 / 15, 0x0111_1110, 0x0011_1100];

pub struct Screen(());

impl Screen {
    /// `colors` are those that a [disc](Self::disc) can have.
    pub fn new<const N: usize>(colors: [Bgr555; N]) -> Self {
        const { assert!(N <= 16) };
        for (palette, color) in colors.into_iter().enumerate() {
            SPRITE_COLORS.at(16 * palette + 1).write(color.into_storage());
        }
        for (word, half) in DISC.into_iter().flat_map(|row| [row as u16, (row >> 16) as u16]).enumerate() {
            SPRITE_TILES.at(16 * usize::from(DISC_TILE) + word).write(half);
        }
        // All are hidden at first.
        (0..128).for_each(|sprite| SPRITES.at(4 * sprite).write(0x200));
        // Mode 3, with its bitmap and the sprites.
        CONTROL.write(0x1403);
        Self(())
    }

    /// Shows one of the 128 sprites as a disc of 8 pixels.
    pub fn disc(&mut self, sprite: usize, center: Point, color: u16) {
        let attributes = SPRITES.at(4 * (sprite % 128));
        attributes.write((center.y - 4) as u16 & 0xff);
        attributes.at(1).write((center.x - 4) as u16 & 0x1ff);
        attributes.at(2).write(DISC_TILE | color << 12);
    }
}

/// Waits for the next gap between frames to start. Sprites can be moved in it without tearing.
pub fn wait_for_blank() {
    while u32::from(LINE.read()) == SIZE.height {}
    while u32::from(LINE.read()) != SIZE.height {}
}

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        SIZE
    }
}

impl DrawTarget for Screen {
    type Color = Bgr555;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Bgr555>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(at, color) in pixels {
            if (at.x as u32) < SIZE.width && (at.y as u32) < SIZE.height {
                BITMAP.at(at.y as usize * SIZE.width as usize + at.x as usize).write(color.into_storage());
            }
        }
        Ok(())
    }
}
