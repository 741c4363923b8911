//! Cutting outlines into convex pieces, against the shoelace formula and the even-odd rule.

use backstop::geometry::{Convex, OutlineError, decompose};
use backstop::{Error, Rot, Vec2};

fn edges(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

fn encloses(points: &[Vec2], p: Vec2) -> bool {
    let crosses =
        |&(a, b): &(Vec2, Vec2)| (a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y);
    edges(points).filter(crosses).count() % 2 == 1
}

/// The pieces have the outline's area, and hold each point inside it once.
fn check(points: &[Vec2], rng: &mut fastrand::Rng) {
    let mut buffer = vec![Convex::POINT; points.len() - 2];
    let pieces = decompose(points, &mut buffer).unwrap_or_else(|error| panic!("{error}: {points:?}"));
    let area = 0.5 * edges(points).map(|(a, b)| a.cross(b)).sum::<f32>().abs();
    let found: f32 = pieces.iter().map(|piece| piece.hull().mass(1.0).mass).sum();
    assert!((found - area).abs() < 1e-3 * area, "{found} is not {area}: {points:?}");
    for _ in 0..50 {
        let p = Vec2::new(20.0 * rng.f32() - 10.0, 20.0 * rng.f32() - 10.0);
        let holders = pieces.iter().filter(|piece| encloses(&piece.hull().corners().collect::<Vec<_>>(), p));
        assert_eq!(holders.count(), usize::from(encloses(points, p)), "{p:?} in {points:?}");
    }
}

#[test]
fn random_stars_are_covered_exactly_once() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let count = rng.u32(3..30);
        let turn = if rng.bool() { std::f32::consts::TAU } else { -std::f32::consts::TAU } / count as f32;
        let point = |place| Rot::from_angle(turn * place as f32).apply(Vec2::X) * (1.0 + 9.0 * rng.f32());
        check(&(0..count).map(point).collect::<Vec<_>>(), &mut rng);
    }
}

/// On a grid, many corners lie in line, and many are repeated or lie on a straight edge.
#[test]
fn skylines_on_a_grid_are_covered_exactly_once() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let mut points = Vec::new();
        for side in [1.0, -1.0] {
            for column in -4..4 {
                let height = rng.u8(1..4) as f32;
                points.extend([column, column + 1].map(|x| Vec2::new(x as f32, height) * side));
            }
        }
        points.push(points[0]);
        check(&points, &mut rng);
    }
}

#[test]
fn a_spiral_is_covered_exactly_once() {
    let at =
        |place: u32, inset: f32| Rot::from_angle(0.4 * place as f32).apply(Vec2::X) * (inset + 0.15 * place as f32);
    let points: Vec<_> = (0..50).map(|place| at(place, 2.0)).chain((0..50).rev().map(|place| at(place, 1.0))).collect();
    check(&points, &mut fastrand::Rng::with_seed(3));
}

#[test]
fn bad_outlines_are_refused_with_the_cause() {
    let cut = |points: &[[f32; 2]], room| decompose(points, &mut vec![Convex::POINT; room]).map(<[_]>::len);
    let message = cut(&[[0.0, 0.0], [4.0, 0.0], [4.0, 2.0], [3.0, 2.0], [3.0, -1.0]], 8).unwrap_err().to_string();
    assert_eq!(message, "the outline crosses itself at (3, 0), where the edges from points 0 and 3 meet");
    let pinched = [[0.0, 0.0], [4.0, 0.0], [4.0, 2.0], [2.0, 0.0], [0.0, 2.0]];
    assert!(matches!(cut(&pinched, 8), Err(OutlineError::Crosses { at: Vec2 { x: 2.0, y: 0.0 }, .. })));
    let dart = [[0.0, 0.0], [2.0, 1.0], [4.0, 0.0], [2.0, 3.0]];
    assert!(matches!(cut(&dart, 1), Err(OutlineError::BufferTooSmall { needed: 2, .. })));
    assert_eq!(cut(&[], 8), Err(Error::Flat.into()));
    assert_eq!(cut(&[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]], 8), Err(Error::Flat.into()));
    assert_eq!(cut(&[[0.0, 0.0]; 1025], 8), Err(Error::TooManyPoints.into()));
    assert!(matches!(
        cut(&[[0.0, 0.0], [1.0, f32::NAN], [2.0, 0.0]], 8),
        Err(OutlineError::Invalid(Error::NotFinite(_)))
    ));
}
