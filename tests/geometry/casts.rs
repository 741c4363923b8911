//! The closed forms.

use backstop::Pose;
use backstop::ccd::sweep::{Cast, cast_at_plane, cast_ray, cast_round};
use backstop::geometry::Convex;
use fastrand::Rng;

use crate::brute::{Figure, Point, angle, apart, cases, dot, narrow, plus, point, posed, turned, wide};

/// A motion roughly from one point towards another: short of it, or up to a step at 10 km/s.
fn aimed(rng: &mut Rng, from: Point, at: Point) -> Point {
    let toward = plus(plus(at, point(rng, 1.5), 1.0), from, -1.0);
    narrow(plus([0.0; 2], toward, 0.3 * 100f64.powf(rng.f64()))).map(f64::from)
}

/// Checks a cast against a search along the path, and says whether it hit on the way.
fn check(found: Option<Cast>, mover: &Figure, motion: Point, obstacle: &Figure, seed: u64) -> bool {
    const ROUNDING: f64 = 2e-5;
    let moved = |fraction| mover.placed(plus([0.0; 2], motion, fraction), 0.0);
    // The distance between convex shapes is convex along a straight path, so a ternary search finds its least.
    let (mut low, mut high) = (0.0, found.map_or(1.0, |hit| hit.fraction.into()));
    for _ in 0..45 {
        let (early, late) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
        if obstacle.gap(&moved(early)) < obstacle.gap(&moved(late)) { high = late } else { low = early }
    }
    let least = obstacle.gap(&moved(low));
    let Some(hit) = found else {
        assert!(least > ROUNDING, "seed {seed}: missed at {least}");
        return false;
    };
    if hit.fraction == 0.0 {
        assert!(least < ROUNDING, "seed {seed}: hit at once, from {least}");
        return false;
    }
    let there = moved(hit.fraction.into());
    assert!(hit.fraction <= 1.0 && least > -ROUNDING, "seed {seed}: {hit:?} is {least} deep");
    assert!(obstacle.gap(&there).abs() < ROUNDING, "seed {seed}: {hit:?} is short");
    assert!((apart(wide(hit.normal), [0.0; 2]) - 1.0).abs() < ROUNDING, "seed {seed}");
    assert!(obstacle.gap_along(&there, wide(hit.normal)).abs() < 1e-3, "seed {seed}: {hit:?} does not separate");
    assert!(dot(wide(hit.normal), motion) <= 0.0, "seed {seed}");
    true
}

#[test]
fn a_ray_hits_where_a_search_along_it_does() {
    let mut hits = 0;
    cases(4_000, |rng, seed| {
        let figure = Figure::any(rng);
        let ((convex, pose, obstacle), from) = (posed(rng, figure, 1.0), point(rng, 4.0));
        let motion = aimed(rng, from, wide(pose.position));
        let found = cast_ray(narrow(from), narrow(motion), convex.hull(), pose);
        hits += u32::from(check(found, &Figure::dot(from), motion, &obstacle, seed));
    });
    assert!((800..3_200).contains(&hits), "{hits}");
}

#[test]
fn a_cast_shape_hits_where_a_search_along_its_path_does() {
    let mut hits = 0;
    cases(4_000, |rng, seed| {
        let (mover, obstacle) = (if seed % 4 == 0 { Figure::any(rng) } else { Figure::round(rng) }, Figure::any(rng));
        let ((a, from, mover), (b, at, obstacle)) = (posed(rng, mover, 4.0), posed(rng, obstacle, 1.0));
        let motion = aimed(rng, wide(from.position), wide(at.position));
        hits +=
            u32::from(check(cast_round(a.hull(), from, narrow(motion), b.hull(), at), &mover, motion, &obstacle, seed));
    });
    assert!((800..3_200).contains(&hits), "{hits}");
}

#[test]
fn a_plane_is_hit_where_a_huge_box_is() {
    let mut hits = 0;
    cases(2_000, |rng, seed| {
        let figure = Figure::any(rng);
        let ((convex, from, mover), on, tilt) = (posed(rng, figure, 4.0), point(rng, 1.0), angle(rng));
        let ground = Figure { corners: vec![[-1e4, -1e4], [1e4, -1e4], [1e4, 0.0], [-1e4, 0.0]], radius: 0.0 };
        let (motion, normal) = (aimed(rng, wide(from.position), on), turned([0.0, 1.0], tilt));
        let found = cast_at_plane(convex.hull(), from, narrow(motion), narrow(on).into(), narrow(normal).into());
        hits += u32::from(check(found, &mover, motion, &ground.placed(on, tilt), seed));
    });
    assert!((400..1_600).contains(&hits), "{hits}");
}

#[test]
fn a_ray_aimed_at_a_corner_does_not_slip_between_its_faces() {
    cases(5_000, |rng, seed| {
        let figure = Figure::polygon(rng);
        let (convex, pose, placed) = posed(rng, figure, 1.0);
        // From outside, through a corner, to the middle.
        let count = placed.corners.len();
        let middle = placed.corners.iter().fold([0.0; 2], |sum, &p| plus(sum, p, 1.0 / count as f64));
        let from = plus(middle, plus(placed.corners[rng.usize(..count)], middle, -1.0), 8.0);
        let hit = cast_ray(narrow(from), narrow(plus(middle, from, -1.0)), convex.hull(), pose);
        assert!(hit.is_some_and(|hit| (hit.fraction - 0.875).abs() < 1e-3), "seed {seed}: {hit:?}");
    });
}

#[test]
fn a_small_ball_is_hit_and_missed_by_a_hair_from_far_away() {
    let (ball, at) = (Convex::circle(0.002).unwrap(), Pose::new([2000.0, 0.0], 0.0));
    assert!(cast_ray([0.0, 0.0019], [2500.0, 0.0], ball.hull(), at).is_some());
    assert!(cast_ray([0.0, 0.0021], [2500.0, 0.0], ball.hull(), at).is_none());
    assert!(cast_ray([0.0, 0.0], [0.0, 0.0], ball.hull(), at).is_none());
}
