#![no_std]
#![no_main]

use games::{Game, Platformer};

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`.
    static mut WORLD: <Platformer as Game>::World = Platformer::WORLD;
    firmware::run::<Platformer>(WORLD)
}
