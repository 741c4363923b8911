#![no_std]
#![no_main]

use games::{Catapult, Game};

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`.
    static mut WORLD: <Catapult as Game>::World = Catapult::WORLD;
    firmware::run::<Catapult>(WORLD)
}
