//! Plays pinball by itself, and logs each second to the serial port.
#![no_std]
#![no_main]

use core::fmt::Write;

use pinball::{Pinball, STEPS_A_SECOND, Table};
use rp2040::Frames;
use static_cell::ConstStaticCell;

static WORLD: ConstStaticCell<Table> = ConstStaticCell::new(Table::new());

#[rp2040_hal::entry]
fn main() -> ! {
    let mut serial = rp2040::start();
    let mut game = Pinball::new(WORLD.take()).expect("the table fits");
    let mut frames = Frames::new(STEPS_A_SECOND);
    loop {
        frames.wait();
        // Read your buttons here, and draw after the step.
        game.step(game.autopilot()).expect("the table fits");
        if let Some(checkpoint) = game.checkpoint() {
            let _ = write!(serial, "{checkpoint}\r\n");
        }
    }
}
