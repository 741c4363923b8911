//! Conservative advancement, after Brian Mirtich.

use super::{Outcome, Target};
use crate::ccd::{Counters, Sweep, SweptPair};
use crate::geometry::Hull;
use crate::tuning::MAX_ADVANCEMENT_ITERATIONS;

/// Measures the distance, divides by a bound on the closing speed that includes rotation, advances, and repeats.
pub fn advance(a: Hull, sweep_a: &Sweep, b: Hull, sweep_b: &Sweep, target: Target, counters: &mut Counters) -> Outcome {
    advance_from(&mut SweptPair::new(a, sweep_a, b, sweep_b), 0.0, target, counters)
}

/// Conservative advancement from `time`, up to which the pair is known to be clear.
pub(super) fn advance_from(pair: &mut SweptPair, mut time: f32, target: Target, counters: &mut Counters) -> Outcome {
    let mut iterations = 0;
    let outcome = loop {
        iterations += 1;
        let axis = pair.axis(time, counters);
        if let Some(outcome) = target.reached(axis.gap, time) {
            break outcome;
        }
        time += pair.safe_fraction(&axis, target.gap);
        if time >= 1.0 {
            break Outcome::Separated;
        } else if iterations == MAX_ADVANCEMENT_ITERATIONS {
            break Outcome::Failed(time);
        }
    };
    counters.advancement.record(iterations);
    outcome
}
