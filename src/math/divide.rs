//! A division that raises no exception but its own.

/// `a / b`, for where `b` may be 0 on a branch that is not taken, or where several numbers are divided side by side.
///
/// The optimiser takes it that no exception traps. So it moves a division out of the `if` that guards it, and packs two
/// or three into one SIMD instruction whose spare lanes divide by 0. It can do neither to this one.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn divide(mut a: f32, b: f32) -> f32 {
    // SAFETY: the target has the instruction, which changes only the register that is declared.
    unsafe {
        // Mixing the old encoding with AVX's is slow.
        #[cfg(target_feature = "avx")]
        core::arch::asm!("vdivss {0}, {0}, {1}", inout(xmm_reg) a, in(xmm_reg) b, options(pure, nomem, nostack));
        #[cfg(not(target_feature = "avx"))]
        core::arch::asm!("divss {0}, {1}", inout(xmm_reg) a, in(xmm_reg) b, options(pure, nomem, nostack));
    }
    a
}

/// `a / b`. Cortex-M, RISC-V and WebAssembly never trap on a float, and on AArch64 few chips can.
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2", not(miri))))]
#[inline(always)]
pub(crate) fn divide(a: f32, b: f32) -> f32 {
    a / b
}
