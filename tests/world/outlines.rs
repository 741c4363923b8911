//! Concave shapes in a world.

use backstop::geometry::Convex;
use backstop::{BodyKind, Capacity};

use super::*;

const L: [[f32; 2]; 6] = [[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [1.0, 1.0], [1.0, 2.0], [0.0, 2.0]];

/// A bar from -4 to 4 whose flat side is at 0, with notches in the other that cut it into several pieces.
fn comb(side: f32) -> Vec<[f32; 2]> {
    let teeth = (0..9).map(|place| [place as f32 - 4.0, side * if place % 2 == 0 { 1.0 } else { 0.3 }]);
    // The flat side bends by far less than the slop, so that it has corners for the cuts to end at.
    let flat = (0..9).rev().map(|place| [place as f32 - 4.0, side * 2e-4 * (place % 2) as f32]);
    teeth.chain(flat).collect()
}

#[test]
fn an_l_has_the_mass_of_its_two_bars() -> Checked {
    let mut world = space();
    let body = world.add(Body::dynamic(), Shape::outline(&L, &mut [Convex::POINT; 4])?.density(2.0))?;
    let body = world.body(body)?;
    assert_near!(body.mass(), 8.0, 1e-4);
    assert_near!((body.center() - Vec2::new(1.25, 0.75)).length(), 0.0, 1e-5);
    // Each bar's own inertia, and 6 kg times 2 kg over 8 kg times the square of the distance between them.
    assert_near!(body.inertia(), 6.0 * 10.0 / 12.0 + 2.0 * 2.0 / 12.0 + 1.5 * 2.0, 1e-3);
    assert_eq!(body.shapes().count(), 1);
    Ok(())
}

#[test]
fn a_box_slides_over_the_joins_of_any_kind_of_body() -> Checked {
    for kind in [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic] {
        for slider_first in [false, true] {
            let mut world = sky();
            let slide = |world: &mut Roomy| {
                world.add(Body::dynamic().at([-3.6, 0.246]).velocity([4.0, 0.0]), rect(0.5, 0.5).friction(0.0))
            };
            let early = slider_first.then(|| slide(&mut world));
            world.add(Body::fixed().at([0.0, -1.5]), rect(20.0, 1.0))?;
            world.add(Body::new(kind), Shape::outline(&comb(-1.0), &mut [Convex::POINT; 16])?)?;
            let slider = early.unwrap_or_else(|| slide(&mut world))?;
            run(&mut world, 100);
            assert_near!(velocity(&world, slider).x, 4.0, 0.01);
        }
    }
    Ok(())
}

#[test]
fn an_outline_slides_over_a_corner_without_catching_on_its_own_joins() -> Checked {
    let mut world = sky();
    world.add(Body::fixed().at([0.0, -0.5]), rect(0.5, 1.0).friction(0.0))?;
    let sledge = Body::dynamic().at([-3.5, -0.004]).velocity([4.0, 0.0]).fixed_rotation();
    let sledge = world.add(sledge, Shape::outline(&comb(1.0), &mut [Convex::POINT; 16])?)?;
    run(&mut world, 100);
    assert_near!(velocity(&world, sledge).x, 4.0, 0.01);
    Ok(())
}

#[test]
fn a_bullet_fired_along_a_join_stays_outside() -> Checked {
    for column in -3..4 {
        let mut world = space();
        world.add(Body::dynamic(), Shape::outline(&comb(-1.0), &mut [Convex::POINT; 16])?.density(1e4))?;
        let shot = world.add(Body::bullet().at([column as f32, 3.0]).velocity([0.0, -900.0]), circle(0.01))?;
        run(&mut world, 3);
        assert!(place(&world, shot).y > 0.0);
    }
    Ok(())
}

#[test]
fn its_pieces_come_and_go_together() -> Checked {
    let (mut small, mut pieces) = (World::<2, 1, 1>::new(), [Convex::POINT; 4]);
    let shape = Shape::outline(&L, &mut pieces)?;
    assert_eq!(small.add(Body::dynamic(), shape), Err(Error::Full(Capacity::Shapes)));
    let mut world = World::<1, 2, 1>::new();
    let body = world.add_body(Body::dynamic())?;
    for _ in 0..3 {
        let id = world.add_shape(body, shape)?;
        world.remove_shape(id)?;
    }
    assert_eq!(world.at_point([0.5, 1.5], backstop::QueryFilter::new())?.count(), 0);
    Ok(())
}
