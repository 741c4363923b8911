//! For `examples/firmware/measure`, and no part of the template.
#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    gba::start();
    let mut log = gba::Log::open().expect("this runs in mGBA");
    harness::on_handheld!(&mut log, gba::ticks, gba::CYCLES_A_TICK, 8);
    loop {
        gba::screen::wait_for_blank();
    }
}
