//! Moves overlapping bodies apart without adding velocity.
//!
//! Alone, it cures overlap but not tunnelling: a body that is more than half way through a wall is pushed
//! out of the far side.
//!
//! ```
//! use backstop::ccd::depenetration::Depenetration;
//!
//! // 20% of what lies beyond the 5 mm slop; the lighter body takes three quarters of the move.
//! let (heavy, light) = Depenetration::DEFAULT.shares(0.105, 1.0, 3.0);
//! assert!((heavy - 0.005).abs() < 1e-6 && (light - 0.015).abs() < 1e-6);
//! ```

use crate::math::{clamp, invert};
use crate::tuning::{CORRECTION, MAX_OVERLAP, SLOP};

/// How overlap is corrected.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Depenetration {
    /// The overlap that is left alone, so that a stack has somewhere to rest.
    pub slop: f32,
    /// The share of the overlap beyond the slop that one step corrects, from 0 to 1.
    pub correction: f32,
    /// The most overlap beyond the slop that one step counts.
    pub max_overlap: f32,
}

impl Depenetration {
    /// A slop of 5 mm, a correction of 20%, and a greatest overlap of 0.2 m.
    pub const DEFAULT: Self = Self { slop: SLOP, correction: CORRECTION, max_overlap: MAX_OVERLAP };

    /// How far one step moves a pair apart.
    pub fn push(&self, overlap: f32) -> f32 {
        self.correction * clamp(overlap - self.slop, 0.0, self.max_overlap)
    }

    /// How far each of two bodies moves, away from the other, in proportion to its inverse mass.
    pub fn shares(&self, overlap: f32, inverse_mass_a: f32, inverse_mass_b: f32) -> (f32, f32) {
        let each = self.push(overlap) * invert(inverse_mass_a + inverse_mass_b);
        (each * inverse_mass_a, each * inverse_mass_b)
    }
}

impl Default for Depenetration {
    fn default() -> Self {
        Self::DEFAULT
    }
}
