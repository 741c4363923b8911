//! The functions that need no world. Each runs through many seeded poses, so that no one branch is learnt.

use std::f32::consts::TAU;
use std::hint::black_box;
use std::time::Duration;

use backstop::ccd::sweep::{Target, advance, cast_at_plane, cast_ray, cast_round, time_of_impact};
use backstop::ccd::{Counters, Sweep};
use backstop::geometry::{Convex, distance, manifold};
use backstop::{Error, Pose, Rot, Vec2};
use criterion::Criterion;
use fastrand::Rng;

const CASES: usize = 1024;
/// About what a world aims at for shapes of this size.
const TARGET: Target = Target { gap: -0.001, tolerance: 0.000_6 };

/// A shape of about a metre, by name.
type Named = (&'static str, Convex);

/// A shape thrown from 3 m away at another, which is at the origin. Most throws hit.
struct Throw {
    obstacle: Pose,
    from: Pose,
    motion: Vec2,
    turn: f32,
}

fn main() -> Result<(), Error> {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let corners: Vec<Vec2> = (0..8).map(|k| Rot::from_angle(TAU * k as f32 / 8.0).apply(Vec2::X) * 0.5).collect();
    let circle = ("circle", Convex::circle(0.5)?);
    let capsule = ("capsule", Convex::capsule([-0.3, 0.0], [0.3, 0.0], 0.2)?);
    let segment = ("segment", Convex::segment([-0.5, 0.0], [0.5, 0.0])?);
    let square = ("box", Convex::rect(1.0, 1.0)?);
    let octagon = ("octagon", Convex::polygon(&corners)?);
    let throws = throws();

    for (a, b) in [(circle, circle), (square, circle), (capsule, capsule), (square, square), (octagon, octagon)] {
        proximity(&mut criterion, &a, &b, &throws);
        sweeps(&mut criterion, &a, &b, &throws);
    }
    closed_forms(&mut criterion, &[circle, capsule], &[segment, circle, capsule, square, octagon], &throws);
    criterion.final_summary();
    Ok(())
}

fn throws() -> Vec<Throw> {
    let mut rng = Rng::with_seed(1);
    let throw = |_| {
        let away = Rot::from_angle(TAU * rng.f32()).apply(Vec2::X);
        Throw {
            obstacle: Pose::new(Vec2::ZERO, TAU * rng.f32()),
            from: Pose::new(away * 3.0, TAU * rng.f32()),
            motion: away * -6.0 + away.perp() * (4.0 * rng.f32() - 2.0),
            turn: 2.0 * rng.f32() - 1.0,
        }
    };
    (0..CASES).map(throw).collect()
}

fn bench<Case, Output>(criterion: &mut Criterion, name: &str, cases: &[Case], mut call: impl FnMut(&Case) -> Output) {
    let mut cases = cases.iter().cycle();
    criterion.bench_function(name, |b| b.iter(|| black_box(cases.next()).map(&mut call)));
}

/// Distances are of shapes that are apart, and manifolds of shapes that are a slop deep, as in a world.
fn proximity(criterion: &mut Criterion, a: &Named, b: &Named, throws: &[Throw]) {
    let (pair, a, b) = (format!("{}_{}", a.0, b.0), black_box(a.1.hull()), black_box(b.1.hull()));
    bench(criterion, &format!("distance/{pair}"), throws, |throw| distance(a, throw.obstacle, b, throw.from));

    let touch = |throw: &Throw| {
        let apart = distance(a, throw.obstacle, b, throw.from);
        let shift = (apart.point_a - apart.point_b) * (1.0 + 0.005 / apart.distance);
        (throw.obstacle, Pose::new(throw.from.position + shift, throw.from.rotation.angle()))
    };
    let touching: Vec<_> = throws.iter().map(touch).collect();
    bench(criterion, &format!("manifold/{pair}"), &touching, |&(at_a, at_b)| manifold(a, at_a, b, at_b, 0.02));
}

fn sweeps(criterion: &mut Criterion, a: &Named, b: &Named, throws: &[Throw]) {
    let (pair, a, b) = (format!("{}_{}", a.0, b.0), black_box(a.1.hull()), black_box(b.1.hull()));
    let mut counters = Counters::default();
    for (manner, spin) in [("sliding", 0.0), ("turning", 1.0)] {
        let sweep = |throw: &Throw| {
            let (from, angle) = (throw.from.position, throw.from.rotation.angle());
            (Sweep::still(throw.obstacle), Sweep::new(from, angle, from + throw.motion, angle + spin * throw.turn))
        };
        let paths: Vec<_> = throws.iter().map(sweep).collect();
        bench(criterion, &format!("advancement/{pair}/{manner}"), &paths, |(still, moving)| {
            advance(a, still, b, moving, TARGET, &mut counters)
        });
        bench(criterion, &format!("time_of_impact/{pair}/{manner}"), &paths, |(still, moving)| {
            time_of_impact(a, still, b, moving, TARGET, &mut counters)
        });
    }
}

fn closed_forms(criterion: &mut Criterion, rounds: &[Named], obstacles: &[Named], throws: &[Throw]) {
    for (name, obstacle) in obstacles {
        let obstacle = black_box(obstacle.hull());
        bench(criterion, &format!("closed_form/ray_{name}"), throws, |throw| {
            cast_ray(throw.from.position, throw.motion, obstacle, throw.obstacle)
        });
    }
    for (round, shape) in rounds {
        let shape = black_box(shape.hull());
        bench(criterion, &format!("closed_form/{round}_plane"), throws, |throw| {
            cast_at_plane(shape, throw.from, throw.motion, Vec2::ZERO, throw.from.position * (1.0 / 3.0))
        });
        for (name, obstacle) in obstacles {
            let obstacle = black_box(obstacle.hull());
            bench(criterion, &format!("closed_form/{round}_{name}"), throws, |throw| {
                cast_round(shape, throw.from, throw.motion, obstacle, throw.obstacle)
            });
        }
    }
}
