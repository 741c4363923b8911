//! The emulated chips: a clock, a painted stack, and output through semihosting.

use core::hint::black_box;

#[cfg(target_arch = "arm")]
pub use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
pub use riscv_rt::entry;
use semihosting::io::Write;
pub use semihosting::process::exit;

pub use self::cpu::clock;
use crate::Record;

const PAINT: u32 = 0xa5c3_5a3c;
const PAINTED_BYTES: usize = 64 << 10;

#[cfg(target_arch = "arm")]
mod cpu {
    use core::arch::asm;

    use cortex_m::peripheral::SYST;
    use cortex_m::peripheral::syst::SystClkSource;

    pub fn start_clock() {
        // SAFETY: nothing else uses the timer.
        let mut timer = unsafe { cortex_m::Peripherals::steal() }.SYST;
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(0xff_ffff);
        timer.clear_current();
        timer.enable_counter();
    }

    pub fn clock() -> u32 {
        !SYST::get_current()
    }

    #[inline(always)]
    pub fn stack_pointer() -> usize {
        let pointer;
        // SAFETY: it only reads a register.
        unsafe { asm!("mov {}, sp", out(reg) pointer) };
        pointer
    }

    pub fn two_million_instructions() {
        // SAFETY: it only counts down in a register of its own.
        unsafe { asm!("2: subs {0}, #1", "bne 2b", inout(reg) 1_000_000 => _) };
    }
}

#[cfg(target_arch = "riscv32")]
mod cpu {
    use core::arch::asm;

    pub fn start_clock() {}

    /// Divided, so that a long step fits in 24 bits.
    pub fn clock() -> u32 {
        (riscv::register::minstret::read() >> 4) as u32
    }

    #[inline(always)]
    pub fn stack_pointer() -> usize {
        let pointer;
        // SAFETY: it only reads a register.
        unsafe { asm!("mv {}, sp", out(reg) pointer) };
        pointer
    }

    pub fn two_million_instructions() {
        // SAFETY: it only counts down in a register of its own.
        unsafe { asm!("2: addi {0}, {0}, -1", "bnez {0}, 2b", inout(reg) 1_000_000 => _) };
    }
}

/// The ticks in two million instructions. It starts the clock.
pub fn calibrate() -> u32 {
    cpu::start_clock();
    ticks(cpu::two_million_instructions)
}

/// The clock's ticks during `work`.
pub fn ticks(work: impl FnOnce()) -> u32 {
    let start = cpu::clock();
    work();
    cpu::clock().wrapping_sub(start) & 0xff_ffff
}

/// Prints a number on a line of its own, in hexadecimal.
#[inline(never)]
pub fn print(number: u64) {
    if !semihosting::io::stdout().is_ok_and(|mut out| out.write(&crate::line(number)).is_ok()) {
        exit(1);
    }
}

/// Calls `play` on a painted stack, then prints its record and the ticks in two million instructions.
pub fn run(play: fn(&mut Record) -> Option<()>) -> ! {
    let calibration = calibrate();
    let mut record = Record::new(cpu::clock);
    let top = cpu::stack_pointer();
    let bottom = top - PAINTED_BYTES;

    // Plain loops, since a call would use the stack that they paint and read.
    let mut word = bottom;
    while word < top {
        // SAFETY: this is RAM below the stack pointer, far above the statics, and no interrupt is enabled.
        unsafe { (word as *mut u32).write_volatile(PAINT) };
        word += 4;
    }
    black_box(play)(&mut record);
    word = bottom;
    // SAFETY: as above.
    while word < top && unsafe { (word as *const u32).read_volatile() } == PAINT {
        word += 4;
    }
    record.stack = top - word;

    record.fields().into_iter().for_each(print);
    print(calibration.into());
    exit(0)
}

/// In the firmware only if something can panic.
#[unsafe(no_mangle)]
#[inline(never)]
fn panic_is_linked() -> ! {
    exit(101)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    panic_is_linked()
}

/// A firmware that plays one scene in a world of the given type.
#[macro_export]
macro_rules! firmware {
    ($world:ty, $play:expr) => {
        #[$crate::chip::entry]
        fn main() -> ! {
            $crate::chip::run(|record| {
                record.ram = size_of::<$world>();
                $play($crate::static_world!($world), record)
            })
        }
    };
}
