//! `version_1.bin` is [`Game::played`] as the first release with saving wrote it, with a cache that no engine claims.
//! Users have such files. **Never write it again:** a version that cannot load it is wrong.

use backstop::{EventKind, Filter, JointKind, Vec2};

use super::*;

const SAMPLE: &[u8] = include_bytes!("version_1.bin");

#[test]
fn all_that_it_holds_is_loaded() -> Checked {
    let (mut world, saved) = (Roomy::new(), Saved::read(SAMPLE)?);
    assert!(!world.load(&saved, &levels())?.exact);
    assert_eq!(
        (world.settings(), world.work_budget(), world.records_contacts()),
        (game::settings(), Some(1_000_000), true)
    );
    assert_eq!((world.bodies().count(), world.shapes().count(), saved.data()), (17, 22, &b"score"[..]));

    let body = |tag| world.bodies().find(|body| body.tag() == tag).unwrap();
    let shape = |tag| world.shapes().find(|shape| shape.tag() == tag).unwrap();
    assert_eq!((body(1).id().to_bits(), body(15).position(), body(15).velocity()), (2, Vec2::new(1.0, 30.0), Vec2::X));
    assert!(
        !body(10).is_awake() && (body(10).mass() - 2.0).abs() < 1e-5 && (body(11).position().y + 0.25).abs() < 0.01
    );
    assert!(body(12).is_bullet() && body(12).never_sleeps() && shape(12).is_hooked() && shape(12).restitution() == 1.0);
    assert_eq!((body(13).damping(), shape(13).rolling_resistance(), shape(4).conveyor()), ([0.125, 0.25], 0.0625, 1.5));
    assert_eq!(shape(11).filter(), Filter::new().category(2).mask(7).group(9));
    assert_eq!((shape(14).pieces().count(), shape(15).pieces().count()), (2, 2));
    assert!(!body(16).is_enabled() && body(16).has_fixed_rotation() && body(16).has_custom_mass());
    assert_eq!((body(16).mass(), body(16).local_center(), body(16).gravity_scale()), (4.0, Vec2::X, 0.5));
    assert_eq!((world.tile(shape(2).id(), [7, 0]), world.tile(shape(3).id(), [1, 1])), (Ok(b'-'), Ok(b'/')));

    use JointKind::*;
    let joints: Vec<_> = world.joints().map(|joint| world.joint(joint)).collect::<Result<_, _>>()?;
    let kinds = [Revolute, Prismatic, Gear, Weld, Wheel, Pulley, Rope, Rod, Spring, Target];
    assert_eq!(joints.iter().map(|joint| joint.kind()).collect::<Vec<_>>(), kinds);
    assert_eq!(
        (joints[0].motor(), joints[0].friction(), joints[1].limits()),
        (Some([0.5, 50.0]), 0.125, Some([-2.0, 2.0]))
    );
    assert_eq!(
        (joints[2].ratio(), joints[3].strength(), joints[3].collides_connected()),
        (Some(2.0), Some([1e4, 2e4]), true)
    );
    assert_eq!((joints[4].stiffness(), joints[5].over().unwrap()[1]), (Some([30.0, 1.0]), Vec2::new(10.0, 20.0)));
    assert_eq!((joints[6].winch(), joints[7].damping()), (Some([0.25, 100.0]), 0.5));
    assert_eq!((joints[8].springiness(), joints[9].max_force()), (Some([2.0, 0.5]), Some(3.0)));

    let Game { hero, shots } = Game::load(&saved)?;
    assert!(hero.on_ground() && (hero.position().x - 7.0).abs() < 0.01 && hero.gait().get_step_height() == Some(0.5));
    let shot = shots.iter().next().unwrap();
    assert_eq!(
        (shot.position(), shot.time_left(), shot.tag(), shot.shooter()),
        (Vec2::new(8.0, 50.0), 9.0, 5, hero.body())
    );
    Ok(())
}

#[test]
fn it_plays_on_and_ends_the_touches_that_it_began() -> Checked {
    let (mut world, saved) = (Roomy::new(), Saved::read(SAMPLE)?);
    world.load(&saved, &levels())?;
    let mut game = Game::load(&saved)?;
    let tagged = |world: &AnyWorld, tag| world.bodies().find(|body| body.tag() == tag).unwrap().id();
    let (bottom, top) = (tagged(&world, 10), tagged(&world, 11));
    assert!(world.events().any(|event| event.kind == EventKind::Entered && event.b.body == bottom));
    world.remove_body(bottom)?;
    assert!(world.events().any(|event| event.kind == EventKind::Left && event.b.body == bottom));
    (0..64).try_for_each(|_| game.step(&mut world))?;
    assert!((world.body(top)?.position().y + 0.75).abs() < 0.01 && (game.hero.position().x - 9.0).abs() < 0.01);
    Ok(())
}
