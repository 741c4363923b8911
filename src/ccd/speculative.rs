//! Makes a contact before the shapes touch, and lets them approach only fast enough to close the gap.
//!
//! What comes in a straight line does not sink in, and nothing jitters. Alone, it lets a turning flipper sink in a
//! little, deflects bodies that would have missed, and loses the part of a step that follows an impact.
//!
//! ```
//! use backstop::ccd::speculative;
//!
//! // A ball 10 cm above a flipper may come at 6 m/s and no faster.
//! assert!((speculative::allowed_approach(0.1, 1.0 / 60.0) - 6.0).abs() < 1e-5);
//! ```

use crate::math::{clamp, invert, max};

/// The fastest that a pair may approach without overlapping by the end of a step: `gap / dt`, or 0 once it touches.
/// The gap is in units, `dt` in seconds, and the result in units a second.
pub fn allowed_approach(gap: f32, dt: f32) -> f32 {
    max(gap, 0.0) * invert(dt)
}

/// The approach speed at the moment when a gap closes. Restitution must use this, because the contact slows the pair
/// before it touches.
///
/// `before` and `after` are the approach speeds at the two ends of the step, had nothing been in the way.
pub fn owed_approach(gap: f32, before: f32, after: f32, dt: f32) -> f32 {
    before + (after - before) * clamp(gap * invert(after * dt), 0.0, 1.0)
}
