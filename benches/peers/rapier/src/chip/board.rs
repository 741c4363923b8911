//! Starts one of QEMU's MPS2 boards, and measures the clock and the stack.

use core::arch::asm;
use cortex_m::peripheral::{SYST, syst::SystClkSource};
use cortex_m_semihosting::debug;

const UART: *mut u32 = 0x4000_4000 as _;
const STACK_TOP: usize = 0x2040_0000;
pub const STACK_FLOOR: usize = STACK_TOP - 256 * 1024;
const PAINT: u32 = 0xA5C3_5A3C;

#[inline(never)]
pub fn emit(tag: u8, value: u32) {
    for byte in [tag].into_iter().chain(value.to_le_bytes()) {
        unsafe { UART.write_volatile(byte.into()) };
    }
}

pub fn ticks(work: impl FnOnce()) -> u32 {
    let start = SYST::get_current();
    work();
    start.wrapping_sub(SYST::get_current()) & 0xFF_FFFF
}

pub fn run(program: fn()) -> ! {
    let mut timer = unsafe { cortex_m::Peripherals::steal() }.SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(0xFF_FFFF);
    timer.clear_current();
    timer.enable_counter();
    unsafe { UART.add(2).write_volatile(1) };

    // Two million instructions.
    emit(b'c', ticks(|| unsafe { asm!("2: subs {0}, #1", "bne 2b", inout(reg) 1_000_000 => _) }));

    let stack = (STACK_FLOOR..cortex_m::register::msp::read() as usize - 64).step_by(4);
    for word in stack.clone() {
        unsafe { (word as *mut u32).write_volatile(PAINT) };
    }
    program();
    let deepest = stack.into_iter().find(|&word| unsafe { (word as *const u32).read_volatile() } != PAINT);
    emit(b's', (STACK_TOP - deepest.unwrap_or(STACK_TOP)) as u32);
    emit(b'z', 0);
    exit(debug::EXIT_SUCCESS)
}

fn exit(status: debug::ExitStatus) -> ! {
    loop {
        debug::exit(status);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    exit(debug::EXIT_FAILURE)
}
