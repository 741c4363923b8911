//! Distances and manifolds.

use backstop::Pose;
use backstop::geometry::{Convex, distance, manifold};

use crate::brute::{Figure, apart, cases, posed, wide};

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
fn a_box_that_overhangs_a_ledge_is_held_at_its_corner_and_at_the_edge() {
    let (ledge, block) = (Convex::rect(2.0, 1.0).unwrap(), Convex::rect(1.0, 1.0).unwrap());
    let found = manifold(ledge.hull(), Pose::IDENTITY, block.hull(), Pose::new([0.8, 0.99], 0.0), 0.02);
    assert_eq!(<[f32; 2]>::from(found.normal()), [0.0, 1.0]);
    let mut xs: Vec<f32> = found.points().iter().map(|point| point.point.x).collect();
    xs.sort_by(f32::total_cmp);
    assert!((xs[0] - 0.3).abs() < 1e-6 && (xs[1] - 1.0).abs() < 1e-6, "{xs:?}");
    assert!(found.points().iter().all(|point| (point.gap + 0.01).abs() < 1e-6));
}
