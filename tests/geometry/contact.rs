//! Distances and manifolds.

use backstop::Pose;
use backstop::geometry::{Convex, distance, manifold};

use crate::brute::{Figure, apart, cases, plus, posed, wide};

const ROUNDING: f64 = 1e-5;

#[test]
fn distance_and_nearest_points_match_every_corner_against_every_edge() {
    let mut overlaps = 0;
    cases(20_000, |rng, seed| {
        let [(a, pose_a, slow_a), (b, pose_b, slow_b)] =
            [Figure::any(rng), Figure::any(rng)].map(|figure| posed(rng, figure, 1.5));
        let (found, gap) = (distance(a.hull(), pose_a, b.hull(), pose_b), slow_a.gap(&slow_b));
        assert!((f64::from(found.distance) - gap.max(0.0)).abs() < ROUNDING, "seed {seed}: {found:?}, not {gap}");
        if gap > 1e-3 {
            let (on_a, on_b) = (wide(found.point_a), wide(found.point_b));
            assert!(slow_a.gap(&Figure::dot(on_a)).abs() < ROUNDING, "seed {seed}");
            assert!(slow_b.gap(&Figure::dot(on_b)).abs() < ROUNDING, "seed {seed}");
            assert!((apart(on_a, on_b) - gap).abs() < ROUNDING, "seed {seed}");
        }
        overlaps += u32::from(gap < 0.0);
    });
    assert!((2_000..18_000).contains(&overlaps));
}

#[test]
fn a_millimetre_is_resolved_beside_a_200_metre_wall() {
    let (wall, chip) = (Convex::rect(200.0, 0.002).unwrap(), Convex::rect(0.002, 0.002).unwrap());
    for x in -99..100 {
        let found = distance(wall.hull(), Pose::IDENTITY, chip.hull(), Pose::new([x as f32, 0.003], 0.0));
        assert!((found.distance - 0.001).abs() < 1e-6, "{x}: {found:?}");
    }
}

#[test]
fn a_manifold_lies_on_both_surfaces_and_has_the_true_gap() {
    // Features within 0.2 mm of the best are as good.
    const TIE: f64 = 4.1e-4;
    const REACH: f64 = 0.02;
    let mut counts = [0; 3];
    cases(20_000, |rng, seed| {
        let [(a, pose_a, slow_a), (b, mut pose_b, mut slow_b)] =
            [Figure::any(rng), Figure::any(rng)].map(|figure| posed(rng, figure, 2.5));
        // Contacts matter near the surface, so slide the second shape to about there.
        let wanted = 0.04 * rng.f64() - 0.01;
        let toward = plus(slow_a.corners[0], slow_b.corners[0], -1.0);
        for _ in 0..12 {
            let share = (slow_a.gap(&slow_b) - wanted) / apart(toward, [0.0; 2]);
            let before = wide(pose_b.position);
            pose_b.position = crate::brute::narrow(plus(before, toward, share)).into();
            slow_b = slow_b.placed(plus(wide(pose_b.position), before, -1.0), 0.0);
        }
        let (found, gap) = (manifold(a.hull(), pose_a, b.hull(), pose_b, REACH as f32), slow_a.gap(&slow_b));
        if gap < -0.01 || (gap - REACH).abs() < TIE {
            return;
        }
        counts[found.points().len()] += 1;
        assert_eq!(found.points().is_empty(), gap > REACH, "seed {seed}: {found:?} at {gap}");
        let normal = wide(found.normal());
        for point in found.points() {
            let on_b = plus(wide(point.point), normal, point.gap.into());
            // On a rounded shape, a point stands its radius off the polygon along the normal.
            for (figure, on, inward) in [(&slow_a, wide(point.point), -1.0), (&slow_b, on_b, 1.0)] {
                let depth = figure.gap(&Figure::dot(plus(on, normal, inward * figure.radius))) + figure.radius;
                // Where corners all but face each other, a tie lets the point slip sideways.
                let slip = ((slow_a.radius + slow_b.radius + REACH) * TIE).sqrt();
                assert!(depth.abs() < TIE + slip, "seed {seed}: {found:?} is {depth} off, at {gap}");
            }
            assert!(f64::from(point.gap) <= REACH + 1e-6, "seed {seed}");
        }
        if let Some(least) = found.points().iter().map(|point| f64::from(point.gap)).reduce(f64::min) {
            assert!((apart(normal, [0.0; 2]) - 1.0).abs() < ROUNDING, "seed {seed}");
            assert!((slow_a.gap_along(&slow_b, normal) - gap).abs() < TIE, "seed {seed}: {found:?} at {gap}");
            assert!((least - gap).abs() < TIE, "seed {seed}: {found:?} at {gap}");
        }
    });
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn a_box_that_overhangs_a_ledge_is_held_at_its_corner_and_at_the_edge() {
    let (ledge, block) = (Convex::rect(2.0, 1.0).unwrap(), Convex::rect(1.0, 1.0).unwrap());
    let found = manifold(ledge.hull(), Pose::IDENTITY, block.hull(), Pose::new([0.8, 0.99], 0.0), 0.02);
    assert_eq!(<[f32; 2]>::from(found.normal()), [0.0, 1.0]);
    let mut xs: Vec<f32> = found.points().iter().map(|point| point.point.x).collect();
    xs.sort_by(f32::total_cmp);
    assert!((xs[0] - 0.3).abs() < 1e-6 && (xs[1] - 1.0).abs() < 1e-6, "{xs:?}");
    assert!(found.points().iter().all(|point| (point.gap + 0.01).abs() < 1e-6));
}

#[test]
fn a_blunt_corner_past_the_end_of_a_face_does_not_hide_an_overlap() {
    let post = Convex::rect(0.5, 1.0).unwrap();
    // The keel's lowest corner is 10 cm to one side of the post, and its flatter edge leads away.
    for side in [-1.0, 1.0] {
        let keel = [[0.0, 0.0], [side, 1e-5], [0.0, 1.0], [-side, 3e-4]];
        let (keel, pose) = (Convex::polygon(&keel).unwrap(), Pose::new([0.35 * side, 0.496], 0.0));
        let contact = manifold(post.hull(), Pose::IDENTITY, keel.hull(), pose, 0.02);
        assert_eq!(contact.points().len(), 2);
        assert!(contact.points().iter().all(|point| (point.gap + 0.004).abs() < 3e-4));
    }
}

#[test]
fn the_near_corner_of_a_parallel_edge_touches_the_end_of_a_capsule() {
    let (capsule, block) = (Convex::capsule([-1.0, 0.0], [1.0, 0.0], 0.5).unwrap(), Convex::rect(2.0, 2.0).unwrap());
    // The block's nearest corner is 0.3 beyond an end and 0.4 to one side, so on the surface. However it is tilted by a
    // hair, and whichever of its corners that makes the deepest, that one touches.
    for [x, y] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
        for tilt in [-1e-5, 0.0, 1e-5] {
            let found =
                manifold(capsule.hull(), Pose::IDENTITY, block.hull(), Pose::new([2.3 * x, 1.4 * y], tilt), 0.02);
            assert!(found.points().len() == 1 && found.points()[0].gap.abs() < 1e-4, "{x}, {y}, {tilt}: {found:?}");
        }
    }
}
