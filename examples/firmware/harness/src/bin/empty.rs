//! The firmware without the engine, which flash and RAM are measured against.
#![no_std]
#![no_main]

#[harness::chip::entry]
fn main() -> ! {
    harness::chip::run(|_| None)
}
