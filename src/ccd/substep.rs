//! Cuts a step into parts, with collision detection in each.
//!
//! It suits bodies that are fast but not very fast. Alone, it fails when the cap leaves a part longer than
//! the obstacle is thick. A world cuts the step only for the pairs that need it.
//!
//! ```
//! use backstop::ccd::substep::parts;
//!
//! let car = parts(70.0, 1.0 / 60.0, 0.3, 8);
//! assert_eq!((car.count, car.capped), (4, false));
//! let bullet = parts(800.0, 1.0 / 60.0, 0.2, 8); // it needs 67
//! assert_eq!((bullet.count, bullet.capped), (8, true));
//! ```

use super::{Counters, Sweep, SweptPair};
use crate::geometry::Hull;
use crate::math::{max, min};
use crate::tuning::MIN_NORMALIZABLE;

/// How finely to cut a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Parts {
    /// The number of parts: at least 1, and at most the cap.
    pub count: u8,
    /// Whether more were needed.
    pub capped: bool,
}

/// `ceil(speed * dt / thickness)`, at least 1 and at most `cap`. A thickness of 0 gives the cap.
pub fn parts(speed: f32, dt: f32, thickness: f32, cap: u8) -> Parts {
    let (needed, cap) = (speed * dt / max(thickness, MIN_NORMALIZABLE), cap.max(1));
    if thickness > 0.0 && needed <= f32::from(cap) {
        let whole = needed as u8;
        Parts { count: whole.saturating_add(u8::from(f32::from(whole) < needed)).max(1), capped: false }
    } else {
        Parts { count: cap, capped: true }
    }
}

/// The end of the first of `count` parts at which the shapes overlap and have sunk further than `slop` since the
/// start, as a fraction of the interval.
pub fn first_overlap(a: Hull, sweep_a: &Sweep, b: Hull, sweep_b: &Sweep, count: u8, slop: f32) -> Option<f32> {
    SweptPair::new(a, sweep_a, b, sweep_b).first_overlap(count, slop, &mut Counters::default())
}

impl SweptPair<'_> {
    /// The implementation of [`first_overlap`], for a caller that has already built the pair.
    pub fn first_overlap(&mut self, count: u8, slop: f32, counters: &mut Counters) -> Option<f32> {
        let threshold = min(self.axis(0.0, counters).gap - slop, 0.0);
        (0..count)
            .map(|part| f32::from(part + 1) / f32::from(count))
            .find(|&at| self.axis(at, counters).gap < threshold)
    }
}
