//! Finds when two moving shapes first touch, at any speed.
//!
//! | function | for | cost |
//! | --- | --- | --- |
//! | [`cast_ray`], [`cast_round`], [`cast_at_plane`] | a point, circle or capsule that does not turn | fixed |
//! | [`time_of_impact`] | any convex pair | a few rounds |
//! | [`advance`] | any convex pair; never oversteps, so it is the fallback | more rounds near a graze |
//!
//! ```
//! use backstop::{Pose, ccd::sweep::cast_ray, geometry::Convex};
//!
//! // One step of an 800 m/s round, and a 0.2 m wall 10 m away.
//! let wall = Convex::rect(0.2, 4.0)?;
//! let hit = cast_ray([0.0, 0.0], [800.0 / 60.0, 0.0], wall.hull(), Pose::new([10.0, 0.0], 0.0));
//! assert!((hit.unwrap().fraction - 9.9 * 60.0 / 800.0).abs() < 1e-6);
//! # Ok::<(), backstop::Error>(())
//! ```

mod advance;
mod closed;
mod impact;

pub use advance::advance;
pub use closed::{cast_at_plane, cast_ray, cast_round};
pub use impact::time_of_impact;

use super::{Approach, Counters};
use crate::geometry::axis::Axis;
pub use crate::geometry::cast::Cast;
use crate::geometry::cast::cast_corners;

/// The gap that a sweep aims at.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Target {
    /// The signed distance between the surfaces that counts as touching. A slight overlap is best: aiming at a
    /// gap deflects what would have missed.
    pub gap: f32,
    /// How near to that is near enough. Before the time found, the gap is never two of these below the target.
    pub tolerance: f32,
}

/// What a sweep found. Times are fractions of the interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Outcome {
    /// The shapes start deeper than the target.
    Overlapped,
    /// They reach the target at this time.
    Touching(f32),
    /// They do not reach it.
    Separated,
    /// The iterations ran out. It is safe to go as far as this time, and is never a miss.
    Failed(f32),
}

/// The cheapest method that suits the pair, given its best axis at the start.
pub(crate) fn first_touch(pair: &mut Approach, start: Axis, target: Target, counters: &mut Counters) -> Outcome {
    let reach = pair.a.radius + pair.b.radius + target.gap;
    if !pair.turns() && reach > target.tolerance && pair.a.corners.len().min(pair.b.corners.len()) <= 2 {
        if start.gap <= target.gap {
            return Outcome::Touching(0.0);
        }
        counters.closed_forms = counters.closed_forms.wrapping_add(1);
        let (rotation, b_in_a) = pair.poses(0.0);
        let hit = cast_corners(pair.a, pair.b, &b_in_a, rotation.undo(pair.sweep_b.translation), reach);
        return hit.map_or(Outcome::Separated, |hit| Outcome::Touching(hit.fraction));
    }
    match impact::search(pair, start, target, counters) {
        Outcome::Failed(safe) => advance::from(pair, safe, target, counters),
        outcome => outcome,
    }
}
