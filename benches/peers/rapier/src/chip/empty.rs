//! The firmware with no engine, which flash and static RAM are measured against.
#![no_std]
#![no_main]

mod board;

#[cortex_m_rt::entry]
fn main() -> ! {
    board::run(|| {})
}
