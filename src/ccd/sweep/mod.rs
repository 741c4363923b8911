//! Finds when two moving shapes first touch, at any speed.
//!
//! | function | for | cost |
//! | --- | --- | --- |
//! | [`first_touch`] | any convex pair; it picks among the methods below, as a world does | that of the method |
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

use super::{Counters, Sweep, SweptPair};
use crate::geometry::Hull;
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
    /// The accepted error in the gap. Before the time found, the gap is never below `gap - 2 * tolerance`.
    pub tolerance: f32,
}

impl Target {
    /// The outcome of a sweep that measures `gap` at `time`, or `None` if the shapes are still further apart than this.
    fn reached(self, gap: f32, time: f32) -> Option<Outcome> {
        if time == 0.0 && gap < self.gap - self.tolerance {
            Some(Outcome::Overlapped)
        } else {
            (gap <= self.gap + self.tolerance).then_some(Outcome::Touching(time))
        }
    }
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
    /// The iterations ran out. Moving as far as this time is safe; the shapes may still touch after it.
    Failed(f32),
}

/// When two convex shapes first reach the target gap, by the cheapest method that suits them. A world sweeps with this.
///
/// A circle or a capsule is cast in closed form if neither shape turns. Any other pair gets [`time_of_impact`], and
/// then [`advance`] from wherever that ran out of iterations.
///
/// ```
/// use backstop::ccd::sweep::{Outcome, Target, first_touch};
/// use backstop::ccd::{Counters, Sweep};
/// use backstop::{Pose, geometry::Convex};
///
/// let (wall, ball) = (Convex::rect(1.0, 4.0)?, Convex::circle(0.5)?);
/// let (still, flight) = (Sweep::still(Pose::IDENTITY), Sweep::new([-5.0, 0.0], 0.0, [11.0, 0.0], 0.0));
/// let (target, mut counters) = (Target { gap: 0.0, tolerance: 0.001 }, Counters::default());
/// assert_eq!(first_touch(wall.hull(), &still, ball.hull(), &flight, target, &mut counters), Outcome::Touching(0.25));
/// assert_eq!((counters.closed_forms, counters.time_of_impact.calls), (1, 0));
/// # Ok::<(), backstop::Error>(())
/// ```
pub fn first_touch(
    a: Hull,
    sweep_a: &Sweep,
    b: Hull,
    sweep_b: &Sweep,
    target: Target,
    counters: &mut Counters,
) -> Outcome {
    let mut pair = SweptPair::new(a, sweep_a, b, sweep_b);
    let start = pair.axis(0.0, counters);
    // Checked here because the closed form does not tell an overlap at the start from a touch at time 0.
    if start.gap < target.gap - target.tolerance {
        Outcome::Overlapped
    } else {
        pair.first_touch(start, target, counters)
    }
}

impl SweptPair<'_> {
    /// The implementation of [`first_touch`], for a caller that already has the pair and its best axis at the start.
    pub fn first_touch(&mut self, start: Axis, target: Target, counters: &mut Counters) -> Outcome {
        // The closed form casts corners at the other polygon grown by `radius`, so that must be positive.
        let radius = self.a.radius + self.b.radius + target.gap;
        if !self.turns() && radius > target.tolerance && self.a.corners.len().min(self.b.corners.len()) <= 2 {
            if start.gap <= target.gap {
                return Outcome::Touching(0.0);
            }
            counters.closed_forms = counters.closed_forms.wrapping_add(1);
            let (rotation, b_in_a) = self.poses(0.0);
            let hit = cast_corners(self.a, self.b, &b_in_a, rotation.undo(self.sweep_b.translation), radius);
            return hit.map_or(Outcome::Separated, |hit| Outcome::Touching(hit.fraction));
        }
        match impact::search(self, start, target, counters) {
            Outcome::Failed(safe) => advance::advance_from(self, safe, target, counters),
            outcome => outcome,
        }
    }
}
