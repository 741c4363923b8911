//! The one cast from a float to a signed integer.
//!
//! Rust rounds such a cast towards zero, but the RP2040's boot ROM, which its HAL uses for casts, rounds it down. The
//! two agree on a magnitude, and on any cast to an unsigned integer.

/// The nearest integer, or on a tie the one further from zero. It saturates, and NaN gives 0.
pub(crate) const fn nearest(x: f32) -> i32 {
    let magnitude = (x.abs() + 0.5) as i32;
    if x.is_sign_negative() { -magnitude } else { magnitude }
}
