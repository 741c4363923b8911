//! Usage: `qemu-aarch64 aarch64 SCENE_NUMBER`. A Linux program with no C library, so it needs no cross-compiler.
#![no_std]
#![no_main]

use core::arch::{asm, naked_asm};

const WRITE: usize = 64;
const EXIT: usize = 93;

/// Linux leaves the count of arguments on the stack, and then their addresses.
#[unsafe(no_mangle)]
#[unsafe(naked)]
extern "C" fn _start() -> ! {
    naked_asm!("ldr x0, [sp, #16]", "b {}", sym play)
}

extern "C" fn play(argument: Option<&u8>) -> ! {
    let Some(scene) = argument.and_then(|&digit| char::from(digit).to_digit(10)) else { exit(2) };
    for line in harness::play(scene, false).map(harness::line) {
        // SAFETY: the call only reads the line.
        unsafe { asm!("svc 0", in("x8") WRITE, inout("x0") 1 => _, in("x1") line.as_ptr(), in("x2") line.len()) };
    }
    exit(0)
}

fn exit(code: usize) -> ! {
    // SAFETY: the call does not return.
    unsafe { asm!("svc 0", in("x8") EXIT, in("x0") code, options(noreturn)) }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    exit(101)
}
