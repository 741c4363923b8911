//! What the games have in common: the memory card, the switch for the strategies, and the overlay.

use backstop::draw::{Camera, Drawing, Palette};
use backstop::{AnyWorld, Error, Report, Strategies, Vec2};
use embedded_graphics::mono_font::ascii::FONT_5X8;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;

use crate::canvas::{Canvas, Drawn, INK, RED, View, WHITE};
use crate::{Buttons, Card, Game, HEIGHT, Screen, WIDTH};

/// A game that is running.
pub struct Console<'a, G> {
    pub game: G,
    pub world: &'a mut AnyWorld,
    pub card: &'a mut Card,
    /// The last step's.
    pub report: Report,
    /// Whether to draw shapes, contacts, swept paths and counters over the game.
    pub overlay: bool,
    strategies: bool,
}

impl<'a, G: Game> Console<'a, G> {
    /// Empties the world, and starts the game in it.
    pub fn new(world: &'a mut AnyWorld, card: &'a mut Card) -> Result<Self, Error> {
        world.clear();
        Ok(Self { game: G::new(world)?, world, card, report: Report::default(), overlay: false, strategies: true })
    }

    /// Plays one frame, or pauses for it to save or load.
    pub fn update(&mut self, buttons: Buttons) -> Result<(), Error> {
        if self.game.use_card(self.world, self.card, buttons)? {
            return Ok(());
        }
        self.play(buttons)
    }

    fn play(&mut self, buttons: Buttons) -> Result<(), Error> {
        self.game.update(self.world, buttons).map(|report| self.report = report)
    }

    /// What the scripted player would press now.
    pub fn scripted(&self) -> Buttons {
        self.game.scripted(self.world)
    }

    /// Lets the scripted player play, handing each frame's work to `run`, which may time it. Returns a hash of the
    /// world and the picture at every ten seconds, which is the same on every target.
    pub fn rehearse(
        &mut self,
        screen: &mut Screen,
        seconds: u32,
        mut run: impl FnMut(&mut dyn FnMut() -> Result<(), Error>) -> Result<(), Error>,
    ) -> Result<u64, Error> {
        let mix = |hash: u64, word: u64| (hash ^ word).wrapping_mul(0x100_0000_01b3);
        let mut hash = 0;
        for frames_left in (0..60 * seconds).rev() {
            let buttons = self.scripted();
            if !self.game.use_card(self.world, self.card, buttons)? {
                run(&mut || self.play(buttons))?;
            }
            if frames_left.is_multiple_of(600) {
                self.overlay = !self.overlay;
                let Ok(()) = self.draw(screen);
                hash = screen.0.iter().map(|color| color.into_storage().into()).fold(mix(hash, self.world.hash()), mix);
            }
        }
        Ok(hash)
    }

    /// Switches all four strategies off, or on again.
    pub fn toggle_strategies(&mut self) -> Result<(), Error> {
        self.strategies = !self.strategies;
        let strategies = if self.strategies { Strategies::ALL } else { Strategies::NONE };
        self.world.set_settings(self.world.settings().strategies(strategies))
    }

    /// Draws a whole frame.
    pub fn draw<D: DrawTarget<Color = Rgb565>>(&self, screen: &mut D) -> Drawn<D> {
        let view = self.game.view();
        let mut canvas = Canvas { screen, view };
        self.game.draw(self.world, &mut canvas)?;
        canvas.view = View::SCREEN;

        let center = view.corner + Vec2::new(WIDTH as f32, HEIGHT as f32) * (0.5 / view.scale);
        if let (true, Ok(camera)) = (self.overlay, Camera::new(center, view.scale)) {
            // Blacking out every other pixel dims the game, without reading the screen.
            let points = canvas.screen.bounding_box().points().filter(|point| (point.x + point.y) % 2 == 0);
            canvas.screen.draw_iter(points.map(|point| Pixel(point, Rgb565::BLACK)))?;
            Drawing::new(self.world, camera.y_down(), Palette::rgb()).draw(canvas.screen)?;
            self.draw_counters(&mut canvas)?;
        }
        if !self.strategies {
            canvas.rect([236.0, 228.0], [84.0, 12.0], RED)?;
            canvas.text([278.0, 230.0], &FONT_5X8, WHITE, format_args!("STRATEGIES OFF"))?;
        }
        Ok(())
    }

    fn draw_counters<D: DrawTarget<Color = Rgb565>>(&self, canvas: &mut Canvas<D>) -> Drawn<D> {
        let report = &self.report;
        let counters = [
            ("awake", report.awake),
            ("contacts", report.contacts),
            ("speculated", report.speculated),
            ("pushed out", report.depenetrated),
            ("substeps", report.substeps),
            ("sweeps", report.sweeps),
            ("GJK calls", report.counters.gjk.calls),
            ("impacts", report.impacts),
        ];
        canvas.rect([236.0, 160.0], [84.0, 68.0], INK)?;
        (0u8..).zip(counters).try_for_each(|(row, (name, count))| {
            canvas.text([278.0, 162.0 + 8.0 * f32::from(row)], &FONT_5X8, WHITE, format_args!("{name:<11}{count:4}"))
        })
    }
}
