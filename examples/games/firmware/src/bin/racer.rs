#![no_std]
#![no_main]

use games::{Game, Racer};

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`.
    static mut WORLD: <Racer as Game>::World = Racer::WORLD;
    firmware::run::<Racer>(WORLD)
}
