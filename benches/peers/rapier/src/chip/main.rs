//! Plays the scene that QEMU loaded beside the firmware.
#![no_std]
#![no_main]

mod board;
mod heap;

use core::sync::atomic::Ordering::Relaxed;

use board::emit;
use heap::HEAP;
use rapier_peer::{Board, play};

/// The board's 16 MB of PSRAM, which only the scene uses.
const SCENE: *const [u32; 4 << 20] = 0x2100_0000 as _;

struct Chip;

impl Board for Chip {
    fn emit(tag: u8, value: u32) {
        emit(tag, value);
    }

    fn measure(step: impl FnOnce()) {
        HEAP.calls.store(0, Relaxed);
        emit(b't', board::ticks(step));
        emit(b'a', HEAP.calls.load(Relaxed) as u32);
    }
}

#[inline(never)]
fn program() {
    heap::init();
    core::mem::forget(play::<Chip>(unsafe { &*SCENE }, false));
    emit(b'h', HEAP.peak.load(Relaxed) as u32);
    emit(b'e', HEAP.extent.load(Relaxed) as u32);
}

#[cortex_m_rt::entry]
fn main() -> ! {
    board::run(program)
}
