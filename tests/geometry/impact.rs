//! Conservative advancement and time of impact, for shapes that move and turn.

use backstop::ccd::sweep::{Outcome, Target, advance, first_touch, time_of_impact};
use backstop::ccd::{Counters, Sweep};
use backstop::geometry::{Convex, Hull};
use fastrand::Rng;

use crate::brute::{Figure, Point, angle, apart, between, cases, narrow, plus, point, turned, wide};

type Method = fn(Hull, &Sweep, Hull, &Sweep, Target, &mut Counters) -> Outcome;

const TARGET: Target = Target { gap: -0.001, tolerance: 0.0005 };
const ROUNDING: f64 = 3e-5;

struct Flight {
    figure: Figure,
    pivot: Point,
    ends: [Point; 2],
    angles: [f64; 2],
}

impl Flight {
    fn new(rng: &mut Rng, reach: f64) -> Self {
        let (from, angle) = (point(rng, reach), angle(rng));
        let to = narrow(plus(point(rng, 1.5), from, -2.0 * rng.f64())).map(f64::from);
        let turn = [0.0, 0.3, std::f64::consts::PI][rng.usize(..3)];
        let angles = [angle, between(rng, angle - turn, angle + turn)];
        Self { figure: Figure::any(rng), pivot: point(rng, 0.3), ends: [from, to], angles }
    }

    fn sweep(&self) -> Sweep {
        let ([from, to], [start, end]) = (self.ends.map(narrow), self.angles.map(|angle| angle as f32));
        Sweep::new(from, start, to, end).local_center(narrow(self.pivot))
    }

    fn at(&self, time: f64) -> Figure {
        let center = plus(self.ends[0], plus(self.ends[1], self.ends[0], -1.0), time);
        let angle = self.angles[0] + (self.angles[1] - self.angles[0]) * time;
        self.figure.placed(plus(center, turned(self.pivot, angle), -1.0), angle)
    }

    /// No corner moves faster than this.
    fn speed(&self) -> f64 {
        let arm = self.figure.corners.iter().map(|&p| apart(p, self.pivot)).fold(0.0, f64::max);
        apart(self.ends[0], self.ends[1]) + arm * (self.angles[1] - self.angles[0]).abs()
    }
}

/// Returns how many cases touched, were separated and failed, with the work done.
fn check(method: Method) -> ([u32; 3], Counters) {
    let (mut counts, mut counters) = ([0; 3], Counters::default());
    let (gap_wanted, tolerance) = (f64::from(TARGET.gap), f64::from(TARGET.tolerance));
    cases(6_000, |rng, seed| {
        let (a, b) = (Flight::new(rng, 1.0), Flight::new(rng, 6.0));
        let (convex_a, convex_b) = (a.figure.convex(), b.figure.convex());
        let outcome = method(convex_a.hull(), &a.sweep(), convex_b.hull(), &b.sweep(), TARGET, &mut counters);
        let gap = |time| a.at(time).gap(&b.at(time));
        let (kind, end) = match outcome {
            Outcome::Overlapped => return assert!(gap(0.0) < gap_wanted, "seed {seed}"),
            Outcome::Touching(time) => (0, time.into()),
            Outcome::Separated => (1, 1.0),
            Outcome::Failed(time) => (2, time.into()),
        };
        counts[kind] += 1;
        assert!(kind != 0 || (gap(end) - gap_wanted).abs() < 2.0 * tolerance + ROUNDING, "seed {seed}: {outcome:?}");
        // The gap changes no faster than the shapes move, so these samples leave no room for a dip.
        let (floor, speed, mut time) = (gap_wanted - 2.0 * tolerance - ROUNDING, a.speed() + b.speed(), 0.0);
        while time < end {
            let room = gap(time) - floor;
            assert!(room > 0.0, "seed {seed}: {outcome:?}, but they met at {time}");
            time += (room + 1e-4) / speed;
        }
    });
    (counts, counters)
}

#[test]
fn conservative_advancement_never_oversteps() {
    let ([touched, separated, failed], counters) = check(advance);
    assert!(touched > 1_000 && separated > 1_000 && failed < 300, "{touched} {separated} {failed}");
    assert!(counters.advancement.most <= 64 && counters.gjk.most <= 20, "{counters:?}");
}

#[test]
fn time_of_impact_finds_the_first_touch() {
    let ([touched, separated, failed], counters) = check(time_of_impact);
    assert!(touched > 1_000 && separated > 1_000 && failed < 60, "{touched} {separated} {failed}");
    assert!(counters.time_of_impact.most <= 20 && counters.gjk.most <= 20, "{counters:?}");
    assert!(counters.root_finder.calls > 0 && counters.root_finder.most <= 50, "{counters:?}");
}

#[test]
fn first_touch_is_right_by_whichever_method_it_picks() {
    let ([touched, separated, failed], counters) = check(first_touch);
    assert!(touched > 1_000 && separated > 1_000 && failed < 60, "{touched} {separated} {failed}");
    assert!(counters.closed_forms > 0 && counters.time_of_impact.calls > 0, "{counters:?}");
}

#[test]
fn a_tip_that_dips_into_the_floor_and_out_again_is_caught() {
    let (floor, rod) = (Convex::rect(10.0, 1.0).unwrap(), Convex::segment([-1.0, 0.0], [1.0, 0.0]).unwrap());
    let (still, turning) =
        (Sweep::new([0.0, -0.5], 0.0, [0.0, -0.5], 0.0), Sweep::new([0.0, 0.99], 0.0, [0.0, 0.99], 3.0));
    for method in [advance as Method, time_of_impact, first_touch] {
        let outcome = method(floor.hull(), &still, rod.hull(), &turning, TARGET, &mut Counters::default());
        let Outcome::Touching(time) = outcome else { panic!("{outcome:?}") };
        assert!((0.99 - (3.0 * time).sin() - TARGET.gap).abs() <= 1.01 * TARGET.tolerance, "{time}");
    }
}

#[test]
fn an_advanced_sweep_follows_the_rest_of_the_same_path() {
    cases(1_000, |rng, seed| {
        let (flight, start, share) = (Flight::new(rng, 5.0), rng.f32(), rng.f32());
        let rest = flight.sweep().advanced(start);
        let corner = rest.sample(share).to_world(narrow(flight.figure.corners[0]).into());
        let expected = flight.at((start + (1.0 - start) * share).into()).corners[0];
        assert!(apart(wide(corner), expected) < ROUNDING, "seed {seed}");
        let (first, last) = rest.angles();
        let turn = (flight.angles[1] - flight.angles[0]) * f64::from(1.0 - start);
        assert!(first.abs() <= std::f32::consts::PI && (f64::from(last - first) - turn).abs() < 1e-5, "seed {seed}");
    });
}
