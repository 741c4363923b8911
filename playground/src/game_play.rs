//! One of the four games in play. It goes back by playing its inputs again from the start.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use backstop::{AnyWorld, Report};
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
use games::{Buttons, Card, Catapult, Console, DT, Game, Pinball, Platformer, Racer, Screen};

use crate::Outcome;
use crate::knobs::Knobs;
use crate::pane::{Input, Play};
use crate::picture::{Picture, Viewpoint};
use crate::scene::format::Scene;
use crate::traces::Watch;

pub fn named(name: &str) -> Outcome<Box<dyn Play>> {
    match name {
        Pinball::NAME => GamePlay::<Pinball>::boxed(),
        Platformer::NAME => GamePlay::<Platformer>::boxed(),
        Racer::NAME => GamePlay::<Racer>::boxed(),
        Catapult::NAME => GamePlay::<Catapult>::boxed(),
        _ => Err("there is no such game".into()),
    }
}

struct GamePlay<G> {
    console: Console<'static, G>,
    screen: Box<Screen>,
    steps_taken: u32,
    /// Both by the step from which they hold.
    presses: BTreeMap<u32, Option<[bool; 5]>>,
    tunings: BTreeMap<u32, Knobs>,
}

fn latest<T>(changes: &BTreeMap<u32, T>, step: u32) -> Option<&T> {
    changes.range(..=step).next_back().map(|(_, value)| value)
}

impl<G: Game + 'static> GamePlay<G> {
    fn boxed() -> Outcome<Box<dyn Play>> {
        let (world, card) = (Box::leak(Box::new(G::WORLD)), Box::leak(Box::new(Card::BLANK)));
        let console = Console::<G>::new(world, card)?;
        let (screen, presses, tunings) = (Box::new(Screen::BLACK), BTreeMap::new(), BTreeMap::new());
        Ok(Box::new(Self { console, screen, steps_taken: 0, presses, tunings }))
    }

    fn go_to_start(&mut self) -> Outcome {
        let console = &mut self.console;
        console.world.clear();
        (console.game, *console.card, self.steps_taken) = (G::new(console.world)?, Card::BLANK, 0);
        Ok(())
    }

    fn forget_future(&mut self) {
        self.presses.retain(|&step, _| step <= self.steps_taken);
        self.tunings.retain(|&step, _| step <= self.steps_taken);
    }
}

impl<G: Game + 'static> Play for GamePlay<G> {
    fn world(&self) -> &AnyWorld {
        self.console.world
    }

    fn steps_taken(&self) -> u32 {
        self.steps_taken
    }

    fn knobs(&self) -> Knobs {
        latest(&self.tunings, self.steps_taken).cloned().unwrap_or_else(|| Knobs::of_world(self.world(), DT))
    }

    fn duration(&self) -> f64 {
        0.0
    }

    fn step(&mut self, _: Watch) -> Outcome<Report> {
        // A new level or a loaded game brings its own settings, so they are applied in every step.
        if let Some(knobs) = latest(&self.tunings, self.steps_taken) {
            knobs.apply(self.console.world)?;
        }
        let buttons = match latest(&self.presses, self.steps_taken) {
            Some(&Some([left, right, up, down, action])) => Buttons { left, right, up, down, action },
            _ => self.console.scripted(),
        };
        self.console.update(buttons)?;
        self.steps_taken += 1;
        Ok(self.console.report)
    }

    fn go_towards(&mut self, step: u32) -> Outcome {
        if step < self.steps_taken { self.go_to_start() } else { Ok(()) }
    }

    fn restart(&mut self) -> Outcome {
        self.tunings = latest(&self.tunings, self.steps_taken).map(|knobs| (0, knobs.clone())).into_iter().collect();
        self.presses = latest(&self.presses, self.steps_taken).map(|&press| (0, press)).into_iter().collect();
        self.go_to_start()
    }

    fn tune(&mut self, mut knobs: Knobs) -> Outcome {
        self.forget_future();
        knobs.dt = DT;
        self.tunings.insert(self.steps_taken, knobs);
        Ok(())
    }

    fn input(&mut self, input: &Input) -> Outcome<bool> {
        let &Input::Press(press) = input else { return Ok(false) };
        self.forget_future();
        // A tap may begin and end between two steps. It then lasts for one.
        let is_tap = self.presses.get(&self.steps_taken).is_some_and(|&old| match (old, press) {
            (Some(old), Some(new)) => old.iter().zip(new).any(|(&was, is)| was && !is),
            _ => false,
        });
        self.presses.insert(self.steps_taken + u32::from(is_tap), press);
        Ok(true)
    }

    fn draw(&mut self, _: f32, viewpoint: &Viewpoint, pixels: &mut Vec<u8>) -> Option<Picture> {
        self.console.overlay = viewpoint.overlay;
        let Ok(()) = self.console.draw(&mut *self.screen);
        let start = pixels.len();
        pixels.resize(start + 4 * self.screen.0.len(), 0);
        for (pixel, &colour) in pixels[start..].as_chunks_mut().0.iter_mut().zip(&self.screen.0) {
            let colour = Rgb888::from(colour);
            *pixel = [colour.r(), colour.g(), colour.b(), u8::MAX];
        }
        None
    }

    fn scene(&self, _: u32) -> Option<Scene> {
        None
    }
}
