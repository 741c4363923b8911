//! Sets x86's floating-point control register, MXCSR, and finds the instructions that raise its exceptions.
//!
//! Rust assumes the default setting, which is the point: hosts change it all the same.
#![allow(unsafe_code, reason = "the register and the signals have no safe interface")]

use std::backtrace::Backtrace;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{c_int, c_void};

/// A value of MXCSR.
#[derive(Clone, Copy)]
pub struct Control(u32);

/// The bits that keep each of the six exceptions from trapping.
const MASKS: u32 = 0x1f80;
/// The bits that say which exceptions were raised.
const RAISED: u32 = 0x3f;
/// The bit of RFLAGS that traps after each instruction.
const SINGLE_STEP: i64 = 0x100;

impl Control {
    pub const DEFAULT: Self = Self(MASKS);
    /// Denormal results and operands are both taken as zero.
    pub const FLUSH: Self = Self(MASKS | 0x8040);
    /// An invalid operation or a division by zero traps.
    pub const TRAP_ERRORS: Self = Self(MASKS & !0x280);
    /// A denormal result or operand traps.
    pub const TRAP_DENORMALS: Self = Self(MASKS & !0x900);

    /// Applies to this thread alone.
    pub fn set(self) {
        // SAFETY: the value has no reserved bit, and a trap goes to `on_exception`.
        unsafe { std::arch::asm!("ldmxcsr [{}]", in(reg) &self.0, options(nostack)) };
    }
}

thread_local! {
    /// The calls that first led to each instruction that trapped, by its address.
    static TRAPPED: RefCell<BTreeMap<i64, Backtrace>> = const { RefCell::new(BTreeMap::new()) };
    /// The MXCSR to go back to once the instruction has run.
    static RESUME: RefCell<u32> = const { RefCell::new(MASKS) };
}

/// Notes the place, and lets the one instruction run with no traps. It may allocate, since the allocator does no
/// floating-point arithmetic and so is never what was interrupted.
extern "C" fn on_exception(_: c_int, _: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes the interrupted thread's context, which points to its floating-point state.
    let (registers, control) = unsafe { registers(context) };
    TRAPPED.with_borrow_mut(|trapped| {
        trapped.entry(registers[libc::REG_RIP as usize]).or_insert_with(Backtrace::force_capture);
    });
    RESUME.set(*control & !RAISED);
    *control |= MASKS;
    registers[libc::REG_EFL as usize] |= SINGLE_STEP;
}

extern "C" fn after_instruction(_: c_int, _: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: as above.
    let (registers, control) = unsafe { registers(context) };
    *control = RESUME.with_borrow(|control| *control);
    registers[libc::REG_EFL as usize] &= !SINGLE_STEP;
}

/// The general registers and the MXCSR in the context that a signal's handler is given.
unsafe fn registers<'a>(context: *mut c_void) -> (&'a mut [i64; 23], &'a mut u32) {
    // SAFETY: the caller's contract.
    unsafe {
        let machine = &mut (*context.cast::<libc::ucontext_t>()).uc_mcontext;
        (&mut machine.gregs, &mut (*machine.fpregs).mxcsr)
    }
}

/// Runs `work`, which may set a [`Control`] that traps, and gives each place that did with its nearest callers.
pub fn places(work: impl FnOnce()) -> BTreeSet<String> {
    type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);
    for (signal, handler) in [(libc::SIGFPE, on_exception as Handler), (libc::SIGTRAP, after_instruction)] {
        // SAFETY: all zeros is an empty `sigaction`, and the handlers have the form that `SA_SIGINFO` asks for.
        unsafe {
            let action =
                libc::sigaction { sa_sigaction: handler as usize, sa_flags: libc::SA_SIGINFO, ..std::mem::zeroed() };
            assert_eq!(libc::sigaction(signal, &action, std::ptr::null_mut()), 0);
        }
    }
    work();
    Control::DEFAULT.set();
    TRAPPED.take().values().map(describe).collect()
}

/// The innermost three source lines of this crate, or in a build with no line numbers, its functions.
fn describe(backtrace: &Backtrace) -> String {
    let text = backtrace.to_string();
    let innermost = |mark: &str| {
        let found = text.lines().filter_map(|line| Some(line.split_once(mark)?.1));
        found.filter(|place| !place.contains("control")).take(3).collect::<Vec<_>>().join(" < ")
    };
    [" at ./", " backstop::"].map(innermost).into_iter().find(|place| !place.is_empty()).unwrap_or(text)
}
