//! Pinball. L or left works the left flipper, and R or A the right one.
#![no_std]
#![no_main]

use core::fmt::Write;

use backstop::Vec2;
use backstop::draw::{Camera, Drawing, Layer, Palette};
use embedded_graphics::mono_font::{MonoTextStyleBuilder, ascii::FONT_6X10};
use embedded_graphics::pixelcolor::Bgr555;
use embedded_graphics::prelude::*;
use embedded_graphics::text::Text;
use gba::screen::{Screen, wait_for_blank};
use gba::{CYCLES_A_TICK, FRAME_CYCLES, Key, Log};
use pinball::{Pinball, STEPS_A_SECOND, Table};
use static_cell::ConstStaticCell;

static WORLD: ConstStaticCell<Table> = ConstStaticCell::new(Table::new());

/// The screen's x of the table's middle.
const MIDDLE: i32 = 120;
/// A flipper is drawn as a row of this many discs.
const FLIPPER_DISCS: i32 = 9;
const FRAMES_A_STEP: u32 = 60 / STEPS_A_SECOND;

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    gba::start();
    let mut game = Pinball::new(WORLD.take()).expect("the table fits");
    let (mut screen, mut log) = (Screen::new([Bgr555::WHITE, Bgr555::new(31, 14, 2)]), Log::open());
    draw_table(&mut screen, &game);

    let (mut shown_score, mut total, mut worst) = (0, 0, 0);
    loop {
        let start = gba::ticks();
        let cycles = || gba::ticks().wrapping_sub(start) * CYCLES_A_TICK;
        let buttons = [[Key::L, Key::Left], [Key::R, Key::A]].map(|keys| keys.into_iter().any(Key::is_down));
        game.step(buttons).expect("the table fits");
        (total, worst) = (total + cycles(), cycles().max(worst));

        if let Some(log) = &mut log
            && let Some(checkpoint) = game.checkpoint()
        {
            let _ = writeln!(log, "{checkpoint} cycles a step {} worst {worst}", total / STEPS_A_SECOND);
            (total, worst) = (0, 0);
        }
        if game.score() != shown_score {
            shown_score = game.score();
            draw_score(&mut screen, shown_score);
        }
        let (ball, flippers) = (pixel(game.ball()), game.flippers().map(|ends| ends.map(pixel)));
        // A step that takes too long slows the game down. Catching up would only make the next frame late too.
        while cycles() < (FRAMES_A_STEP - 1) * FRAME_CYCLES {}
        wait_for_blank();
        move_sprites(&mut screen, ball, flippers);
    }
}

/// Rounds to the nearest pixel. The table is all on the screen, so no coordinate is negative.
fn pixel(point: Vec2) -> Point {
    Point::new((point.x + (MIDDLE as f32 + 0.5)) as i32, (point.y + 0.5) as i32)
}

fn move_sprites(screen: &mut Screen, ball: Point, flippers: [[Point; 2]; 2]) {
    screen.disc(0, ball, 0);
    let along =
        |[pivot, tip]: [Point; 2]| (0..FLIPPER_DISCS).map(move |k| pivot + (tip - pivot) * k / (FLIPPER_DISCS - 1));
    for (sprite, center) in (1..).zip(flippers.into_iter().flat_map(along)) {
        screen.disc(sprite, center, 1);
    }
}

fn draw_table(screen: &mut Screen, game: &Pinball) {
    let camera = Camera::new([0.0, 80.0], 1.0).expect("the scale is valid").y_down();
    let palette = Palette::empty().with(Layer::Static, Some(Bgr555::CYAN));
    let Ok(()) = Drawing::new(game.world(), camera, palette).draw(screen);
    write(screen, "BACKSTOP\n\nL or left\nR or A", Point::new(3, 16));
    write(screen, "SCORE", Point::new(194, 16));
    draw_score(screen, 0);
}

fn draw_score(screen: &mut Screen, score: u32) {
    let digits = [1000, 100, 10, 1].map(|place| b'0' + (score / place % 10) as u8);
    write(screen, str::from_utf8(&digits).expect("digits are ASCII"), Point::new(197, 28));
}

fn write(screen: &mut Screen, text: &str, at: Point) {
    let style = MonoTextStyleBuilder::new().font(&FONT_6X10).text_color(Bgr555::WHITE).background_color(Bgr555::BLACK);
    let Ok(_) = Text::new(text, at, style.build()).draw(screen);
}
