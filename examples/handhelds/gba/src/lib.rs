//! As much of the console as the game needs: start-up, a clock, the buttons, the screen, and mGBA's log.
#![no_std]

pub mod screen;

use core::fmt::{self, Write};

core::arch::global_asm!(include_str!("start.s"));

pub const FRAME_CYCLES: u32 = 280_896;
pub const CYCLES_A_TICK: u32 = 64;

/// A 16-bit word of the console's registers or video memory, none of which Rust owns.
#[derive(Clone, Copy)]
struct Port(usize);

impl Port {
    fn read(self) -> u16 {
        // SAFETY: every port is at an even address that the hardware answers.
        unsafe { (self.0 as *const u16).read_volatile() }
    }

    fn write(self, value: u16) {
        // SAFETY: as above.
        unsafe { (self.0 as *mut u16).write_volatile(value) }
    }

    /// The word that is `words` further on.
    fn at(self, words: usize) -> Self {
        Self(self.0 + 2 * words)
    }
}

const TIMER_0: Port = Port(0x0400_0100);
const TIMER_1: Port = Port(0x0400_0104);
const KEYS: Port = Port(0x0400_0130);
const WAIT_STATES: Port = Port(0x0400_0204);
const LOG_TEXT: Port = Port(0x04ff_f600);
const LOG_SEND: Port = Port(0x04ff_f700);
const LOG_ENABLE: Port = Port(0x04ff_f780);

/// Speeds the cartridge up, and starts the clock.
pub fn start() {
    // Three waits and then one, with prefetching, as commercial cartridges have.
    WAIT_STATES.write(0x4317);
    // Timer 0 counts every 64th cycle, and timer 1 counts its overflows.
    TIMER_1.at(1).write(0x84);
    TIMER_0.at(1).write(0x81);
}

/// Ticks since [`start`].
pub fn ticks() -> u32 {
    loop {
        let (high, low) = (TIMER_1.read(), TIMER_0.read());
        if high == TIMER_1.read() {
            return u32::from(high) << 16 | u32::from(low);
        }
    }
}

#[derive(Clone, Copy)]
pub enum Key {
    A,
    B,
    Select,
    Start,
    Right,
    Left,
    Up,
    Down,
    R,
    L,
}

impl Key {
    pub fn is_down(self) -> bool {
        KEYS.read() >> self as u16 & 1 == 0
    }
}

/// mGBA's log, which takes a line at a time.
pub struct Log {
    length: usize,
    last: u8,
}

impl Log {
    /// `None` on a real console, or in another emulator.
    pub fn open() -> Option<Self> {
        LOG_ENABLE.write(0xc0de);
        (LOG_ENABLE.read() == 0x1dea).then_some(Self { length: 0, last: 0 })
    }
}

impl Write for Log {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            if byte == b'\n' {
                // At the level "info".
                LOG_SEND.write(0x103);
                self.length = 0;
            } else if self.length < 255 {
                let pair = if self.length.is_multiple_of(2) { [byte, 0] } else { [self.last, byte] };
                LOG_TEXT.at(self.length / 2).write(u16::from_le_bytes(pair));
                (self.length, self.last) = (self.length + 1, byte);
            }
        }
        Ok(())
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    if let Some(mut log) = Log::open() {
        let _ = writeln!(log, "panic: {}", info.message());
    }
    loop {
        screen::wait_for_blank();
    }
}
