//! What the constructors accept and refuse.

use std::f32::consts::TAU;

use backstop::geometry::Convex;
use backstop::{Error, Quantity};

use crate::brute::{Figure, cases, narrow, plus, point, wide};

fn corners(convex: Result<Convex, Error>) -> Vec<[f32; 2]> {
    let mut corners: Vec<[f32; 2]> = convex.unwrap().hull().corners().map(Into::into).collect();
    let first = (0..corners.len()).min_by(|&i, &j| corners[i].partial_cmp(&corners[j]).unwrap());
    corners.rotate_left(first.unwrap());
    corners
}

fn ring(count: u8, stride: f32) -> Vec<[f32; 2]> {
    (0..count).map(|k| f32::from(k) * stride * TAU / f32::from(count)).map(|a| [a.cos(), a.sin()]).collect()
}

#[test]
fn winding_starting_corner_and_repeats_do_not_change_a_polygon() {
    cases(3_000, |rng, seed| {
        let mut points: Vec<_> = Figure::polygon(rng).corners.into_iter().map(narrow).collect();
        let clean = corners(Convex::polygon(&points));
        assert_eq!(clean.len(), points.len(), "seed {seed}");
        let repeated = rng.usize(..points.len());
        points.insert(repeated, points[repeated]);
        points.rotate_left(rng.usize(..3));
        points.push(points[0]);
        points.reverse();
        assert_eq!(corners(Convex::polygon(&points)), clean, "seed {seed}");
    });
}

#[test]
fn corners_on_a_straight_edge_are_dropped_and_do_not_count_towards_the_limit() {
    let mut points: Vec<_> = (0..=10).map(|k| [0.1 * k as f32, 0.07 * k as f32]).collect();
    points.push([0.0, 1.0]);
    assert_eq!(corners(Convex::polygon(&points)), [points[0], points[10], points[11]]);
}

#[test]
fn the_hull_of_loose_points_holds_them_all_and_is_made_of_them() {
    let mut made = 0;
    cases(3_000, |rng, seed| {
        // Half of the clouds are on a grid, where many points lie in line.
        let (count, grid) = (rng.usize(3..14), rng.bool());
        let cloud: Vec<_> =
            (0..count).map(|_| point(rng, 2.0)).map(|p| if grid { p.map(f64::round) } else { p }).collect();
        let Ok(convex) = Convex::enclosing(&cloud.iter().copied().map(narrow).collect::<Vec<_>>()) else { return };
        let hull = Figure { corners: convex.hull().corners().map(wide).collect(), radius: 0.0 };
        assert!(hull.corners.iter().all(|corner| cloud.contains(corner)), "seed {seed}");
        assert!(cloud.iter().all(|&p| hull.gap(&Figure::dot(p)) < 1e-5), "seed {seed}");
        let edges: Vec<_> = hull.edges().map(|(p, q)| plus(q, p, -1.0)).collect();
        let mut turns = edges.iter().zip(edges.iter().cycle().skip(1)).map(|(p, q)| p[0] * q[1] - p[1] * q[0]);
        assert!(turns.all(|turn| turn > 0.0), "seed {seed}");
        made += 1;
    });
    assert!(made > 2_850, "{made}");
}

#[test]
fn the_thinnest_longest_wall_is_accepted_at_any_angle() {
    for k in 0..200 {
        let wall = Convex::rect(200.0, 0.002).unwrap().placed([0.0, 0.0], 0.0317 * k as f32).unwrap();
        assert_eq!(corners(Convex::polygon(&wall.hull().corners().collect::<Vec<_>>())).len(), 4, "{k}");
    }
    assert_eq!(corners(Convex::rect(4096.0, 0.002)).len(), 4);
}

#[test]
fn dents_and_crossings_are_refused() {
    let dart = [[0.0, 0.0], [2.0, 0.0], [0.9, 0.9], [0.0, 2.0]];
    let bow_tie = [[0.0, 0.0], [1.0, 1.0], [1.0, 0.0], [0.0, 1.0]];
    let dented_plank = [[0.0, 0.0], [100.0, 0.0], [100.0, 0.1], [51.0, 0.1], [50.0, 0.02], [49.0, 0.1], [0.0, 0.1]];
    for points in [&dart[..], &bow_tie, &dented_plank, &ring(5, 2.0), &ring(7, 2.0), &ring(8, 3.0)] {
        assert_eq!(Convex::polygon(points), Err(Error::Concave), "{points:?}");
    }
}

#[test]
fn flat_polygons_and_a_ninth_corner_are_refused() {
    let line = [[0.0, 0.0], [0.1, 0.3], [0.2, 0.6], [0.7, 2.1]];
    for points in [&line[..], &line[..2], &line[..1], &[], &[[1.0, 1.0]; 5]] {
        assert_eq!(Convex::polygon(points), Err(Error::Flat), "{points:?}");
        assert_eq!(Convex::enclosing(points), Err(Error::Flat), "{points:?}");
    }
    assert_eq!(corners(Convex::polygon(&ring(8, 1.0))).len(), 8);
    assert_eq!(Convex::polygon(&ring(9, 1.0)), Err(Error::TooManyCorners));
    assert_eq!(Convex::enclosing(&ring(100, 1.0)), Err(Error::TooManyCorners));
}

#[test]
fn sizes_must_be_positive_and_finite() {
    let (small, nan) = (Error::TooSmall(Quantity::Size), Error::NotFinite(Quantity::Size));
    for (size, error) in [(0.0, small), (-1.0, small), (f32::NAN, nan), (f32::INFINITY, nan)] {
        assert_eq!(Convex::circle(size), Err(error));
        assert_eq!(Convex::rect(1.0, size), Err(error));
        assert_eq!(Convex::rect(size, 1.0), Err(error));
        assert_eq!(Convex::capsule([0.0, 0.0], [1.0, 0.0], size), Err(error));
    }
    assert_eq!(Convex::segment([1.0, 1.0], [1.0, 1.0]), Err(small));
    assert_eq!(Convex::circle(1.0).unwrap().rounded(-0.1), Err(small));
    for at in 0..3 {
        let mut points = ring(3, 1.0);
        points[at][1] = f32::NAN;
        assert_eq!(Convex::polygon(&points), Err(Error::NotFinite(Quantity::Position)));
    }
}
