use std::f64::consts::TAU;

use backstop::geometry::Convex;

use crate::brute::{Figure, Point, apart, cases, dot, plus, turned, wide};

/// The outline as a fine polygon: the furthest point in each of many directions, the faces' own among them.
fn outline(figure: &Figure) -> Vec<Point> {
    let faces = figure.edges().map(|(p, q)| (p[0] - q[0]).atan2(q[1] - p[1]).rem_euclid(TAU));
    let mut angles: Vec<f64> = faces.flat_map(|angle| [angle - 1e-9, angle + 1e-9]).collect();
    angles.extend((0..1000).map(|k| f64::from(k) * TAU / 1000.0));
    angles.sort_by(f64::total_cmp);
    let furthest = |direction| {
        let corner = figure.corners.iter().max_by(|&&p, &&q| dot(p, direction).total_cmp(&dot(q, direction)));
        plus(*corner.unwrap(), direction, figure.radius)
    };
    angles.into_iter().map(|angle| furthest(turned([1.0, 0.0], angle))).collect()
}

#[test]
fn mass_centre_and_inertia_match_an_integral_round_the_outline() {
    cases(1_000, |rng, seed| {
        let figure = Figure::any(rng);
        let found = figure.convex().hull().mass(3.0);
        if figure.corners.len() == 2 && figure.radius == 0.0 {
            return assert_eq!(found.mass, 0.0);
        }
        let (mut area, mut moment, mut second) = (0.0, [0.0; 2], 0.0);
        for (p, q) in (Figure { corners: outline(&figure), radius: 0.0 }).edges() {
            let cross = p[0] * q[1] - p[1] * q[0];
            area += cross / 2.0;
            moment = plus(moment, plus(p, q, 1.0), cross / 6.0);
            second += cross * (dot(p, p) + dot(p, q) + dot(q, q)) / 12.0;
        }
        let center = moment.map(|moment| moment / area);
        let inertia = second - area * dot(center, center);
        assert!((f64::from(found.mass) / (3.0 * area) - 1.0).abs() < 1e-4, "seed {seed}: {found:?}, area {area}");
        assert!(apart(wide(found.center), center) < 1e-4, "seed {seed}: {found:?}, not {center:?}");
        assert!((f64::from(found.inertia) / (3.0 * inertia) - 1.0).abs() < 2e-4, "seed {seed}: {found:?}, {inertia}");
    });
}

#[test]
fn inertia_keeps_its_precision_far_from_the_origin() {
    let found = Convex::rect(0.5, 0.25).unwrap().placed([128.0, -64.0], 0.0).unwrap().hull().mass(8.0);
    assert!((found.mass - 1.0).abs() < 1e-6 && (found.inertia - (0.25 + 0.0625) / 12.0).abs() < 1e-7, "{found:?}");
}
