//! Vectors, rotations, poses and bounds, in arithmetic that gives the same bits on every target.

mod bearing;
mod bounds;
mod cast;
mod divide;
pub(crate) mod lanes;
mod pose;
mod rot;
mod sqrt;
mod vec2;

use crate::tuning::{MIN_INVERTIBLE, NEGLIGIBLE};
pub use bounds::Bounds;
pub(crate) use cast::nearest;
pub(crate) use divide::divide;
pub use pose::Pose;
pub use rot::Rot;
pub(crate) use sqrt::sqrt;
pub use vec2::Vec2;

/// The lesser, or `b` on a tie. `f32::min` may return either zero, which differs between targets.
pub(crate) const fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The greater, or `b` on a tie.
pub(crate) const fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `f32::clamp` without its panic. NaN gives `low`.
#[cfg_attr(target_os = "none", inline(never))]
pub(crate) const fn clamp(x: f32, low: f32, high: f32) -> f32 {
    min(max(x, low), high)
}

/// `1 / x` for a mass or a stiffness. It is 0 if `x` is 0 or too small to invert, which the solver takes as immovable.
#[cfg_attr(target_os = "none", inline(never))]
pub(crate) fn invert(x: f32) -> f32 {
    if x > MIN_INVERTIBLE { divide(1.0, x) } else { 0.0 }
}

/// `x`, or 0 if it is negligible or -0. Every speed and impulse that is kept goes through this.
///
/// Motion that dies away would otherwise reach the denormal numbers, which some chips and hosts take as zero. Those can
/// still arise within a solve, but are then far too small to change what is kept.
pub(crate) const fn flush(x: f32) -> f32 {
    // This is `x.abs() < NEGLIGIBLE`, in one instruction even on a chip with no floating-point unit.
    const { assert!(NEGLIGIBLE.to_bits().is_power_of_two()) };
    if x.to_bits() & NEGLIGIBLE.to_bits().wrapping_neg() & !(-0.0_f32).to_bits() == 0 { 0.0 } else { x }
}
