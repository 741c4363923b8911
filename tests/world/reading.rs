//! Listing what a world holds, reading back what was set, and the calls that change one property.

use backstop::geometry::{Convex, Mass};
use backstop::{Filter, Joint, JointKind, Mix, Pose, Rot, Snapshot, SnapshotOf};

use super::*;

#[test]
fn what_was_set_can_be_read_back() -> Checked {
    let mut world = space();
    let body = Body::dynamic().gravity_scale(2.0).damping(3.0, 4.0).ground_friction(5.0).speed_cap(6.0).never_sleeps();
    let shape = circle(1.0).density(7.0).one_way([0.0, 9.0]).conveyor(8.0).rolling_resistance(0.5).hooked();
    let id = world.add(body, shape.filter(Filter::new().category(2).mask(3).group(4)))?;
    world.apply_force_at(id, [0.0, 2.0], [3.0, 0.0])?;
    let (body, shape) = (world.body(id)?, world.shapes().next().unwrap());
    assert_eq!(
        (body.gravity_scale(), body.damping(), body.ground_friction(), body.speed_cap()),
        (2.0, [3.0, 4.0], 5.0, 6.0)
    );
    assert_eq!(
        (body.force().y, body.torque(), body.never_sleeps(), body.has_fixed_rotation()),
        (2.0, 6.0, true, false)
    );
    assert_eq!(
        (shape.density(), shape.one_way(), shape.conveyor(), shape.rolling_resistance()),
        (7.0, Some(Vec2::Y), 8.0, 0.5)
    );
    assert!(shape.is_hooked() && !shape.has_events() && !shape.senses_sensors() && !shape.is_terrain());
    let filter = shape.filter();
    assert_eq!([filter.get_category(), filter.get_mask(), filter.get_group()], [2, 3, 4]);
    let settings = earthly().slop(0.01).friction_mix(Mix::Min);
    assert_eq!((settings.get_gravity().y, settings.get_slop(), settings.get_max_overlap()), (-G, Some(0.01), None));
    assert_eq!((settings.get_friction_mix(), settings.get_restitution_mix()), (Mix::Min, Mix::Max));
    Ok(())
}

#[test]
fn shapes_pieces_and_joints_are_listed_once_each() -> Checked {
    let mut world = space();
    let walls = room(&mut world, Body::fixed(), 9.0);
    let dart = [[0.0, 0.0], [2.0, 1.0], [4.0, 0.0], [2.0, 3.0]];
    let a = world.add(Body::dynamic(), Shape::outline(&dart, &mut [Convex::POINT; 2])?)?;
    let b = world.add(Body::dynamic(), circle(1.0))?;
    let gone = world.add_joint(Joint::weld(a, b, [0.0, 0.0]))?;
    let hinge = world.add_joint(Joint::revolute(walls, a, [0.0, 0.0]))?;
    let slider = world.add_joint(Joint::prismatic(walls, b, [0.0, 0.0], [0.0, 2.0]))?;
    let gear = world.add_joint(Joint::gear(hinge, slider, 2.0))?;
    world.remove_joint(gone)?;
    assert_eq!(world.shapes().map(|shape| shape.pieces().count()).collect::<Vec<_>>(), [4, 2, 1]);
    assert_eq!(world.joints().collect::<Vec<_>>(), [hinge, slider, gear]);
    assert_eq!(world.body(a)?.joints().collect::<Vec<_>>(), [gear, hinge]);
    let (gear, axis) = (world.joint(gear)?, world.joint(slider)?.axis());
    assert_eq!(
        (gear.kind(), gear.coupled(), gear.over(), axis),
        (JointKind::Gear, Some([hinge, slider]), None, Some(Vec2::Y))
    );
    Ok(())
}

#[test]
fn density_and_fixed_rotation_change_the_mass() -> Checked {
    let mut world = space();
    let body = world.add(Body::dynamic().spin(3.0), rect(2.0, 1.0))?;
    let shape = shape_of(&world, body);
    assert!(world.set_density(shape, -1.0).is_err() && world.set_density(shape, 1e17).is_err());
    world.set_density(shape, 6.0)?;
    assert_near!(world.body(body)?.mass(), 12.0, 1e-4);
    for (custom, inertia) in [(None, 5.0), (Some(Mass { mass: 24.0, center: Vec2::X, inertia: 1.0 }), 10.0 + 24.0)] {
        world.set_mass(body, custom)?;
        world.set_fixed_rotation(body, true)?;
        assert_eq!((world.body(body)?.inertia(), world.body(body)?.spin()), (0.0, 0.0));
        world.set_fixed_rotation(body, false)?;
        assert_near!(world.body(body)?.inertia(), inertia, 1e-3);
    }
    Ok(())
}

#[test]
fn a_rotation_is_taken_as_it_is_unless_it_has_drifted() -> Checked {
    let mut world = space();
    let rotation = Rot::from_direction([3.0, 4.0]).unwrap();
    let body = world.add_body(Body::dynamic().rotation(rotation))?;
    assert_eq!(world.body(body)?.rotation(), rotation);
    let drifted = (0..20).fold(Rot::from_angle(1.0), |turn, _| turn * turn);
    world.set_pose(body, Pose { position: Vec2::X, rotation: drifted })?;
    assert_near!(world.body(body)?.rotation().apply(Vec2::X).length(), 1.0, 1e-6);
    assert!(world.set_pose(body, Pose::new([0.0, 0.0], f32::INFINITY)).is_err());
    assert_eq!(Vec2::new(1.0, 2.0).lerp(Vec2::new(5.0, 0.0), 0.25), Vec2::new(2.0, 1.5));
    Ok(())
}

#[test]
fn a_tower_that_starts_asleep_costs_nothing_until_it_is_struck() -> Checked {
    let (mut world, _) = ground();
    let add = |level| world.add(Body::dynamic().at([0.0, level as f32 + 0.5]), rect(1.0, 1.0));
    let tower: Vec<_> = (0..5).map(add).collect::<Result<_, _>>()?;
    let lamp = world.add(Body::dynamic().at([3.0, 4.5]), circle(0.1))?;
    world.add_joint(Joint::rod(tower[4], lamp, [0.0, 4.5], [3.0, 4.5]))?;
    tower.iter().try_for_each(|&block| world.put_to_sleep(block))?;
    assert_eq!((run(&mut world, 5).awake, place(&world, lamp).y), (0, 4.5));

    let shot = world.add(Body::bullet().at([-9.0, 0.5]).velocity([900.0, 0.0]), circle(0.05))?;
    run(&mut world, 2);
    assert!(place(&world, shot).x < place(&world, tower[0]).x);
    assert!(awake(&world, lamp) && tower.iter().all(|&block| awake(&world, block)));

    world.set_never_sleeps(lamp, true)?;
    let hash = world.hash();
    world.put_to_sleep(tower[4])?;
    assert_eq!(world.hash(), hash);
    Ok(())
}

#[test]
fn a_snapshot_can_be_taken_through_any_world() -> Checked {
    let (mut world, mut snapshot) = (sky(), SnapshotOf::<Roomy>::new());
    let world: &mut AnyWorld = &mut world;
    world.add(Body::dynamic(), circle(1.0))?;
    let hash = world.hash();
    snapshot.save_from(world)?;
    run(world, 3);
    let mut other = Snapshot::<48, 64, 128, 24, 127>::new();
    assert_eq!([other.save_from(world), other.restore_to(world)], [Err(Error::WrongCapacities); 2]);
    snapshot.restore_to(world)?;
    assert_eq!(world.hash(), hash);
    Ok(())
}
