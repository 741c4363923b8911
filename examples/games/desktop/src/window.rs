//! The window and the keyboard.

use std::path::Path;
use std::time::Instant;

use backstop::{Accumulator, Saved};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::IntoStorage;
use games::{Buttons, Card, Console, DT, Game, HEIGHT, Screen, WIDTH};
use minifb::{Key, KeyRepeat, Scale, Window, WindowOptions};

use crate::Outcome;

pub const KEYS: &str = "S: strategies off and on   O: overlay   A: scripted player   R: restart   Esc: quit";

/// The card starts with what `file` holds, if that exists, and each save is written there.
pub fn play<G: Game>(file: Option<&Path>) -> Outcome {
    let name = file.unwrap_or(Path::new("")).display();
    let mut on_disk = match file.filter(|file| file.exists()) {
        Some(file) => std::fs::read(file).map_err(|error| format!("{name}: {error}"))?,
        None => Vec::new(),
    };
    // Any other file would be overwritten by the first save.
    if !on_disk.is_empty()
        && let Err(error) = Saved::read(&on_disk)
    {
        return Err(format!("{name}: {error}").into());
    }
    let mut card = Card::holding(&on_disk).ok_or_else(|| format!("{name} is too large for a saved game"))?;

    let (width, height) = (WIDTH as usize, HEIGHT as usize);
    let options = WindowOptions { scale: Scale::X2, ..WindowOptions::default() };
    let mut window = Window::new(&format!("{}   {KEYS}", G::NAME), width, height, options)
        .map_err(|error| format!("cannot open a window: {error:?}"))?;
    window.set_target_fps(60);

    let (mut world, mut screen) = (G::WORLD, Box::new(Screen::BLACK));
    let mut console = Console::<G>::new(&mut world, &mut card)?;
    let (mut clock, mut last, mut scripted) = (Accumulator::new(DT)?, Instant::now(), false);
    while window.is_open() && !window.is_key_down(Key::Escape) {
        for key in window.get_keys_pressed(KeyRepeat::No) {
            match key {
                Key::S => console.toggle_strategies()?,
                Key::O => console.overlay = !console.overlay,
                Key::A => scripted = !scripted,
                Key::R => console = Console::new(console.world, console.card)?,
                _ => {}
            }
        }
        let [left, right, up, down, action] =
            [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space].map(|key| window.is_key_down(key));
        let now = Instant::now();
        for _ in clock.advance((now - last).as_secs_f32())? {
            console.update(if scripted { console.scripted() } else { Buttons { left, right, up, down, action } })?;
        }
        last = now;
        if let Some(file) = file.filter(|_| console.card.read() != on_disk) {
            on_disk = console.card.read().to_vec();
            std::fs::write(file, &on_disk).map_err(|error| format!("{name}: {error}"))?;
        }

        let Ok(()) = console.draw(&mut *screen);
        let pixels: Vec<u32> = screen.0.iter().map(|&color| Rgb888::from(color).into_storage()).collect();
        window.update_with_buffer(&pixels, width, height)?;
    }
    Ok(())
}
