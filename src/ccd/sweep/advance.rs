//! Conservative advancement, after Brian Mirtich.

use super::{Outcome, Target};
use crate::ccd::{Approach, Counters, Sweep};
use crate::geometry::Hull;

const MAX_ROUNDS: u32 = 64;

/// Measures the distance, divides by a bound on the closing speed that includes rotation, advances, and repeats.
pub fn advance(a: Hull, sweep_a: &Sweep, b: Hull, sweep_b: &Sweep, target: Target, counters: &mut Counters) -> Outcome {
    from(&mut Approach::new(a, sweep_a, b, sweep_b), 0.0, target, counters)
}

pub(super) fn from(pair: &mut Approach, mut time: f32, target: Target, counters: &mut Counters) -> Outcome {
    let mut rounds = 0;
    let outcome = loop {
        rounds += 1;
        let axis = pair.axis(time, counters);
        if time == 0.0 && axis.gap < target.gap - target.tolerance {
            break Outcome::Overlapped;
        } else if axis.gap <= target.gap + target.tolerance {
            break Outcome::Touching(time);
        }
        time += pair.surely_clear(&axis, target.gap);
        if time >= 1.0 {
            break Outcome::Separated;
        } else if rounds == MAX_ROUNDS {
            break Outcome::Failed(time);
        }
    };
    counters.advancement.record(rounds);
    outcome
}
