//! Plays a game for as many seconds as the command line says, and prints what it took.
#![no_std]

use core::mem::MaybeUninit;

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use games::{Card, Console, Game, Screen};

/// Under QEMU's `-icount shift=0`, an instruction takes a nanosecond and the core's clock runs at 25 MHz.
const INSTRUCTIONS_TO_A_TICK: u32 = 40;
const TICK_MASK: u32 = 0xff_ffff;

#[unsafe(link_section = ".display")]
static mut DISPLAY: MaybeUninit<Screen> = MaybeUninit::uninit();
#[unsafe(link_section = ".card")]
static mut CARD: MaybeUninit<Card> = MaybeUninit::uninit();

/// Prints the hash, the mean and the greatest instructions in a frame, and the bytes of statics and of stack.
///
/// A frame is all but the drawing: the game's rules, its movers and projectiles, and the world's step.
pub fn run<G: Game>(world: &mut G::World) -> ! {
    // This can be taken only once, so nothing else gets to the display or the card.
    let mut timer = cortex_m::Peripherals::take().unwrap().SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(TICK_MASK);
    timer.clear_current();
    timer.enable_counter();
    // SAFETY: these are the only references, and zeros are black pixels and a blank card.
    let (screen, card) = unsafe {
        let (screen, card) = ((&raw mut DISPLAY).cast::<Screen>(), (&raw mut CARD).cast::<Card>());
        screen.write_bytes(0, 1);
        card.write_bytes(0, 1);
        (&mut *screen, &mut *card)
    };

    let (seconds, mut total, mut worst) = (seconds().expect("a number of seconds"), 0, 0);
    let hash = Console::<G>::new(world, card).unwrap().rehearse(screen, seconds, |frame| {
        let start = SYST::get_current();
        let outcome = frame();
        let instructions = (start.wrapping_sub(SYST::get_current()) & TICK_MASK) * INSTRUCTIONS_TO_A_TICK;
        (total, worst) = (total + u64::from(instructions), worst.max(instructions));
        outcome
    });
    let (mean, (statics, stack)) = (total / u64::from(60 * seconds), ram());
    semihosting::println!("{:016x} {mean} {worst} {statics} {stack}", hash.unwrap());
    semihosting::process::exit(0)
}

fn seconds() -> Option<u32> {
    (&semihosting::experimental::env::args::<16>().ok()?).next()?.ok()?.parse().ok()
}

/// The stack was painted at reset, from the end of the statics to the end of RAM.
fn ram() -> (usize, usize) {
    unsafe extern "C" {
        static _ram_start: u32;
        static _stack_end: u32;
        static _stack_start: u32;
    }
    let mut word = &raw const _stack_end;
    let statics = word.addr() - (&raw const _ram_start).addr();
    // SAFETY: these words are RAM, and the search ends at the first that the stack has used.
    while unsafe { word.read_volatile() } == cortex_m_rt::STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    (statics, (&raw const _stack_start).addr() - word.addr())
}

#[cortex_m_rt::exception]
unsafe fn HardFault(frame: &cortex_m_rt::ExceptionFrame) -> ! {
    panic!("hard fault at {:#x}", frame.pc())
}
