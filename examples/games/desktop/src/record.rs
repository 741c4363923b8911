//! Animations of the scripted players.

use std::ops::Range;
use std::path::Path;

use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::RgbColor;
use games::{Card, Catapult, Console, Game, HEIGHT, Pinball, Platformer, Racer, Screen, WIDTH};
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use crate::Outcome;

/// Every third frame is kept, and shown for five hundredths of a second.
const STRIDE: u32 = 3;
const DELAY: u16 = 5;

pub fn all(folder: &Path) -> Outcome {
    record::<Pinball>(folder, 420..1140)?;
    record::<Platformer>(folder, 300..680)?;
    record::<Racer>(folder, 120..600)?;
    record::<Catapult>(folder, 0..720)
}

fn record<G: Game>(folder: &Path, frames: Range<u32>) -> Outcome {
    let (mut world, mut card, mut screen) = (G::WORLD, Card::BLANK, Box::new(Screen::BLACK));
    let mut console = Console::<G>::new(&mut world, &mut card)?;
    let (mut palette, mut pictures) = (Vec::new(), Vec::new());
    for frame in 0..frames.end {
        console.update(console.scripted())?;
        if frames.contains(&frame) && frame.is_multiple_of(STRIDE) {
            let Ok(()) = console.draw(&mut *screen);
            pictures.push(screen.0.iter().map(|&color| index(&mut palette, color)).collect::<Vec<u8>>());
        }
    }

    // One more colour stands for "as in the last picture".
    let unchanged = u8::try_from(palette.len())?;
    let colors = palette.into_iter().map(Rgb888::from).chain([Rgb888::BLACK]);
    let colors: Vec<u8> = colors.flat_map(|color| [color.r(), color.g(), color.b()]).collect();
    let mut encoder = Encoder::new(Vec::new(), WIDTH as u16, HEIGHT as u16, &colors)?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut shown = vec![unchanged; screen.0.len()];
    for picture in pictures {
        let changes = picture.iter().zip(&shown).map(|(&new, &old)| if new == old { unchanged } else { new });
        let changes: Vec<u8> = changes.collect();
        let frame = Frame::from_indexed_pixels(WIDTH as u16, HEIGHT as u16, changes, Some(unchanged));
        encoder.write_frame(&Frame { delay: DELAY, dispose: DisposalMethod::Keep, ..frame })?;
        shown = picture;
    }

    let (path, bytes) = (folder.join(G::NAME).with_extension("gif"), encoder.into_inner()?);
    std::fs::write(&path, &bytes).map_err(|error| format!("{}: {error}", path.display()))?;
    println!("{}: {} bytes", path.display(), bytes.len());
    Ok(())
}

fn index(palette: &mut Vec<Rgb565>, color: Rgb565) -> u8 {
    palette.iter().position(|&known| known == color).unwrap_or_else(|| {
        palette.push(color);
        palette.len() - 1
    }) as u8
}
