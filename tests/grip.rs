//! Tyre grip, against the mechanics of a bicycle.

use backstop::{Body, Error, Quantity, Rot, Shape, Vec2, World};

const DT: f32 = 1.0 / 240.0;

#[test]
fn a_steered_car_turns_at_its_speed_over_the_radius_that_its_wheels_point_round() -> Result<(), Error> {
    let (wheelbase, steering) = (2.6, Rot::from_angle(0.2));
    let mut world = World::<1, 1, 1>::new();
    let car = world.add(Body::dynamic().velocity([8.0, 0.0]), Shape::rect(4.0, 2.0)?)?;
    for _ in 0..240 {
        let pose = world.body(car)?.pose();
        let (ahead, axle) = (pose.rotation.apply(Vec2::X), Vec2::X * (0.5 * wheelbase));
        assert_eq!(world.apply_grip(car, pose.to_world(axle), steering.apply(ahead), 1e6)?, 0.0);
        assert_eq!(world.apply_grip(car, pose.to_world(-axle), ahead, 1e6)?, 0.0);
        world.step(DT)?;
    }
    let car = world.body(car)?;
    let (speed, radius) = (car.rotation().undo(car.velocity()).x, wheelbase * steering.cos() / steering.sin());
    assert!(speed > 7.5, "rolling tyres took the speed down to {speed}");
    assert!((car.spin() * radius / speed - 1.0).abs() < 0.02, "{} against {}", car.spin(), speed / radius);
    Ok(())
}

#[test]
fn a_sideways_skid_stops_in_the_distance_that_friction_gives() -> Result<(), Error> {
    let (speed, deceleration) = (6.0, 9.0);
    let mut world = World::<1, 1, 1>::new();
    let car = world.add(Body::dynamic().velocity([5.0, speed]), Shape::rect(4.0, 2.0)?)?;
    for step in 1..=240 {
        let (center, mass) = (world.body(car)?.center(), world.body(car)?.mass());
        let skid = world.apply_grip(car, center, [3.0, 0.0], mass * deceleration * DT)?;
        assert!((skid - (speed - deceleration * DT * step as f32).max(0.0)).abs() < 1e-3);
        world.step(DT)?;
    }
    let end = world.body(car)?.position();
    assert!((end - Vec2::new(5.0, speed * speed / (2.0 * deceleration))).length() < 0.02, "{end:?}");
    Ok(())
}

#[test]
fn bad_grip_is_refused_and_changes_nothing() -> Result<(), Error> {
    let mut world = World::<2, 2, 1>::new();
    let car = world.add(Body::dynamic().velocity([1.0, 2.0]), Shape::rect(4.0, 2.0)?)?;
    let wall = world.add_body(Body::fixed())?;
    assert_eq!(world.apply_grip(wall, Vec2::ZERO, Vec2::X, 1.0), Err(Error::WrongBodyKind));
    assert_eq!(world.apply_grip(car, [f32::NAN, 0.0], Vec2::X, 1.0), Err(Error::NotFinite(Quantity::Position)));
    assert_eq!(world.apply_grip(car, Vec2::ZERO, Vec2::ZERO, 1.0), Err(Error::TooSmall(Quantity::Direction)));
    assert_eq!(world.apply_grip(car, Vec2::ZERO, Vec2::X, -1.0), Err(Error::TooSmall(Quantity::Force)));
    assert_eq!(world.body(car)?.velocity(), Vec2::new(1.0, 2.0));
    Ok(())
}
