//! Four games for a 320 by 240 screen and five buttons. They need no heap, and use only Backstop's public API.
#![no_std]

mod canvas;
mod card;
pub mod catapult;
mod console;
pub mod pinball;
pub mod platformer;
pub mod racer;
mod screen;

use core::ops::DerefMut;

use backstop::{AnyWorld, Error, Report};
use canvas::{Canvas, Drawn, View};
pub use card::Card;
pub use catapult::Catapult;
pub use console::Console;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;
pub use pinball::Pinball;
pub use platformer::Platformer;
pub use racer::Racer;
pub use screen::Screen;

/// The screen's width in pixels.
pub const WIDTH: u32 = 320;
/// The screen's height in pixels.
pub const HEIGHT: u32 = 240;
/// The length of a frame, in seconds.
pub const DT: f32 = 1.0 / 60.0;

/// The buttons that are held down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Buttons {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
    pub action: bool,
}

/// A game's rules and pictures. Its world is kept apart, so that firmware can put that in a `static`.
pub trait Game: Sized {
    /// A world with room for it.
    type World: DerefMut<Target = AnyWorld> + 'static;
    /// That world, empty.
    const WORLD: Self::World;
    const NAME: &str;

    /// Builds its level in an empty world.
    fn new(world: &mut AnyWorld) -> Result<Self, Error>;

    /// Plays one frame.
    fn update(&mut self, world: &mut AnyWorld, buttons: Buttons) -> Result<Report, Error>;

    /// Saves or loads, if the buttons ask for that, and says whether they did. The game pauses for that.
    fn use_card(&mut self, _world: &mut AnyWorld, _card: &mut Card, _buttons: Buttons) -> Result<bool, Error> {
        Ok(false)
    }

    /// What the scripted player would press now.
    fn scripted(&self, world: &AnyWorld) -> Buttons;

    /// The part of the level that is on the screen.
    fn view(&self) -> View;

    /// Draws every pixel of a frame, on a canvas that starts with the game's [`view`](Self::view).
    fn draw<D: DrawTarget<Color = Rgb565>>(&self, world: &AnyWorld, canvas: &mut Canvas<D>) -> Drawn<D>;
}
