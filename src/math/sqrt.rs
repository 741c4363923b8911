//! A correctly rounded square root, so every back end gives the same bits.

/// Uses the hardware instruction: 3 instructions on a Cortex-M4F, against 52 for libm's software routine.
#[cfg(all(target_arch = "arm", target_abi = "eabihf"))]
#[inline(never)]
#[allow(unsafe_code)]
pub(crate) fn sqrt(x: f32) -> f32 {
    let mut bits = x.to_bits();
    // SAFETY: a hard-float ABI guarantees the instruction, and the one register that it uses is declared.
    // The value goes through a core register because `asm!` refuses `sreg` operands on Thumb targets.
    unsafe {
        core::arch::asm!(
            "vmov s0, {0}", "vsqrt.f32 s0, s0", "vmov {0}, s0",
            inout(reg) bits, out("s0") _, options(pure, nomem, nostack),
        );
    }
    f32::from_bits(bits)
}

/// Uses the hardware instruction, which libm does not on RISC-V.
#[cfg(riscv_fpu)]
#[allow(unsafe_code)]
pub(crate) fn sqrt(mut x: f32) -> f32 {
    // SAFETY: the target has the F extension, and the instruction changes only the register that is declared.
    unsafe { core::arch::asm!("fsqrt.s {0}, {0}, rne", inout(freg) x, options(pure, nomem, nostack)) };
    x
}

#[cfg(not(any(all(target_arch = "arm", target_abi = "eabihf"), riscv_fpu)))]
pub(crate) fn sqrt(x: f32) -> f32 {
    libm::sqrtf(x)
}
