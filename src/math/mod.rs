//! Vectors, rotations, poses and bounds, in arithmetic that gives the same bits on every target.

mod bearing;
mod bounds;
pub(crate) mod lanes;
mod pose;
mod rot;
mod sqrt;
mod vec2;

use crate::tuning::MIN_INVERTIBLE;
pub use bounds::Bounds;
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
pub(crate) const fn invert(x: f32) -> f32 {
    if x > MIN_INVERTIBLE { 1.0 / x } else { 0.0 }
}
