#![no_std]
#![no_main]

use games::{Game, Pinball};

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`.
    static mut WORLD: <Pinball as Game>::World = Pinball::WORLD;
    firmware::run::<Pinball>(WORLD)
}
