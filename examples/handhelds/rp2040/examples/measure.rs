//! For `examples/firmware/measure`, and no part of the template.
#![no_std]
#![no_main]

#[rp2040_hal::entry]
fn main() -> ! {
    let mut serial = rp2040::start();
    harness::on_handheld!(&mut serial, rp2040::microseconds, rp2040::CLOCK_HZ / 1_000_000, 48);
    loop {
        cortex_m::asm::wfi();
    }
}
