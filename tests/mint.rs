//! Vectors from other libraries.
#![cfg(feature = "mint")]

use backstop::{Body, Error, Shape, Vec2, World};
use mint::{Point2, Vector2};

#[test]
fn mint_points_and_vectors_go_straight_in_and_come_back_out() -> Result<(), Error> {
    let mut world = World::<1, 1, 1>::new();
    let body = Body::dynamic().at(Point2 { x: 1.0, y: 2.0 }).velocity(Vector2 { x: 4.0, y: -8.0 });
    let body = world.add(body, Shape::polygon(&[[0.0, 0.0], [3.0, 0.0], [0.0, 3.0]].map(Point2::from))?)?;
    assert_eq!(Point2::from(world.body(body)?.position()), Point2 { x: 1.0, y: 2.0 });
    assert_eq!(world.body(body)?.velocity().to_mint::<Vector2<f32>>(), Vector2 { x: 4.0, y: -8.0 });
    assert!((world.body(body)?.center() - Vec2::from_mint(Point2 { x: 2.0, y: 3.0 })).length() < 1e-6);
    Ok(())
}
