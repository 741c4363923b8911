//! A mover's weight, against Hooke's law.

use backstop::{Body, Error, Gait, Mover, Quantity, Settings, Shape, World};

#[test]
fn a_sprung_platform_sinks_by_the_weight_on_it_over_its_stiffness() -> Result<(), Error> {
    let (gravity, stiffness, mass, dt) = (10.0, 2000.0, 70.0, 1.0 / 60.0);
    let mut world = World::<2, 2, 2>::new();
    world.set_settings(Settings::new().gravity([0.0, -gravity]))?;
    let platform = Body::dynamic().fixed_rotation().gravity_scale(0.0).damping(8.0, 0.0);
    let platform = world.add(platform, Shape::rect(4.0, 0.2)?.density(100.0))?;
    let mut hero = Mover::new(&mut world, [0.0, 0.6], Shape::rect(0.4, 1.0)?, Gait::new([0.0, 1.0]))?;
    for _ in 0..300 {
        let stretch = world.body(platform)?.position();
        world.apply_force(platform, stretch * -stiffness)?;
        hero.weigh_down(&mut world, mass)?;
        hero.advance(&mut world, dt)?;
        world.step(dt)?;
    }
    let sag = -world.body(platform)?.position().y;
    assert!(hero.on_ground() && (sag - mass * gravity / stiffness).abs() < 0.02, "{sag}");
    assert_eq!(hero.weigh_down(&mut world, -1.0), Err(Error::TooSmall(Quantity::Mass)));
    Ok(())
}
