//! Materials, filters, and changing a shape in place.

use backstop::{Filter, Mix};

use crate::*;

const MIXES: [(Mix, f32); 5] =
    [(Mix::GeometricMean, 0.4), (Mix::Max, 0.8), (Mix::Min, 0.2), (Mix::Average, 0.5), (Mix::Product, 0.16)];

#[test]
fn a_block_brakes_by_the_mixed_friction() -> Checked {
    for (mix, friction) in MIXES {
        let (mut world, floor) = ground();
        world.set_settings(earthly().friction_mix(mix))?;
        let floor = shape_of(&world, floor);
        world.set_material(floor, 0.2, 0.0)?;
        let block = world.add(Body::dynamic().at([0.0, 0.1]).velocity([10.0, 0.0]), rect(1.0, 0.2).friction(0.8))?;
        run(&mut world, 60);
        assert_near!(velocity(&world, block).x, 10.0 - friction * G, 0.02);
    }
    Ok(())
}

#[test]
fn a_ball_bounces_by_the_mixed_restitution() -> Checked {
    for (mix, restitution) in MIXES {
        let mut world = space();
        world.set_settings(Settings::new().restitution_mix(mix))?;
        world.add(Body::fixed().at([1.0, 0.0]), rect(0.2, 1.0).restitution(0.2))?;
        let ball = world.add(Body::dynamic().velocity([10.0, 0.0]), circle(0.1).restitution(0.8))?;
        run(&mut world, 20);
        assert_near!(velocity(&world, ball).x, -10.0 * restitution, 1e-3);
    }
    Ok(())
}

#[test]
fn a_conveyor_brings_a_crate_to_its_speed_and_never_lets_it_sleep() -> Checked {
    let mut world = sky();
    world.add(Body::fixed().at([0.0, -0.1]), rect(40.0, 0.2).friction(0.1).conveyor(2.0))?;
    let block = world.add(Body::dynamic().at([0.0, 0.25]), rect(1.0, 0.5).friction(0.1))?;
    run(&mut world, 60);
    assert_near!(velocity(&world, block).x, 0.1 * G, 0.02);
    run(&mut world, 180);
    assert_near!(velocity(&world, block).x, 2.0, 1e-3);
    Ok(())
}

#[test]
fn a_tracked_vehicle_drives_itself() -> Checked {
    let (mut world, _) = ground();
    let tank = world.add(Body::dynamic().at([0.0, 0.25]), rect(2.0, 0.5).conveyor(2.0))?;
    run(&mut world, 60);
    assert_near!(velocity(&world, tank).x, 2.0, 1e-3);
    Ok(())
}

#[test]
fn rolling_resistance_slows_a_disc_steadily_until_it_stops() -> Checked {
    for resistance in [0.0, 0.1] {
        let (mut world, _) = ground();
        let rolling = Body::dynamic().at([0.0, 0.5]).velocity([2.0, 0.0]).spin(-4.0);
        let disc = world.add(rolling, circle(0.5).rolling_resistance(resistance))?;
        run(&mut world, 60);
        // A torque of c m g r acts on an inertia about the contact of 1.5 m r^2.
        assert_near!(velocity(&world, disc).x, 2.0 - resistance * G / 1.5, 0.02);
        run(&mut world, 180);
        assert_eq!(awake(&world, disc), resistance == 0.0);
    }
    Ok(())
}

#[test]
fn rolling_resistance_holds_a_disc_on_a_slope_less_steep_than_its_coefficient() -> Checked {
    for (slope, holds) in [(0.08f32, true), (0.12, false)] {
        let (mut world, _) = ground();
        world.set_settings(Settings::new().gravity([slope * G, -G]).sleep(false))?;
        let disc = world.add(Body::dynamic().at([0.0, 0.5]), circle(0.5).rolling_resistance(0.1))?;
        run(&mut world, 180);
        assert_eq!(place(&world, disc).x < 0.01, holds, "{}", place(&world, disc).x);
    }
    Ok(())
}

#[test]
fn a_rounded_hull_of_loose_points_rests_on_its_rounding() -> Checked {
    let (mut world, _) = ground();
    let points = [[0.1, 0.1], [-0.5, -0.2], [0.5, 0.2], [0.5, -0.2], [0.0, 0.0], [-0.5, 0.2]];
    let pebble = world.add(Body::dynamic().at([0.0, 1.0]).angle(0.2), Shape::enclosing(&points)?.rounded(0.1)?)?;
    run(&mut world, 150);
    assert_near!(place(&world, pebble).y, 0.3, 0.006);
    assert_near!(world.body(pebble)?.mass(), 0.4 + 2.8 * 0.1 + std::f32::consts::PI * 0.01, 1e-5);
    Ok(())
}

#[test]
fn a_shape_that_is_switched_off_lets_things_fall_and_catches_them_when_it_is_on_again() -> Checked {
    let (mut world, _) = ground();
    let hatch = world.add(Body::fixed().at([0.0, 2.0]), rect(2.0, 0.2))?;
    let (hatch, ball) = (shape_of(&world, hatch), world.add(Body::dynamic().at([0.0, 2.2]), circle(0.1))?);
    run(&mut world, 60);
    world.set_shape_enabled(hatch, false)?;
    run(&mut world, 60);
    assert_near!(place(&world, ball).y, 0.1, 0.006);
    world.set_shape_enabled(hatch, true)?;
    world.set_velocity(ball, [0.0, 500.0])?;
    run(&mut world, 1);
    assert_near!(place(&world, ball).y, 1.8, 0.006);
    Ok(())
}

#[test]
fn a_replaced_shape_keeps_its_handle_and_leaves_the_others_as_they_were() -> Checked {
    let (mut world, _) = ground();
    let player = world.add(Body::dynamic().at([0.0, 1.0]).fixed_rotation(), rect(0.5, 2.0))?;
    let (outline, other) = (shape_of(&world, player), world.add(Body::dynamic().at([3.0, 0.3]), rect(1.0, 0.6))?);
    run(&mut world, 60);
    world.replace_shape(outline, Shape::capsule([0.0, -0.25], [0.0, 0.25], 0.25)?.tag(7))?;
    world.wake(other)?;
    run(&mut world, 60);
    assert_near!(place(&world, player).y, 0.5, 0.006);
    assert_near!(place(&world, other).y, 0.3, 0.006);
    assert_near!(world.body(player)?.mass(), 0.25 + std::f32::consts::PI / 16.0, 1e-5);
    assert_eq!((shape_of(&world, player), world.shape(outline)?.tag()), (outline, 7));
    Ok(())
}

#[test]
fn a_chain_is_one_shape_to_switch_off_and_to_remove() -> Checked {
    let mut world = space();
    let walls = world.add(Body::fixed(), Shape::circle_at([0.0, 30.0], 1.0)?)?;
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vec2::from);
    let [inner, outer] =
        [1.0, 2.0].map(|k| world.add_shape(walls, Shape::chain_loop(&corners.map(|p| p * k)).unwrap()).unwrap());
    assert_eq!(world.body(walls)?.shapes().count(), 3);
    let range = |world: &mut AnyWorld| {
        [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|aim| {
            let shot = world.add(Body::dynamic().velocity(aim * 300.0), circle(0.01)).unwrap();
            run(world, 1);
            let range = reach(place(world, shot)).round();
            world.remove_body(shot).map(|()| range).unwrap()
        })
    };
    world.set_shape_enabled(inner, false)?;
    assert_eq!(range(&mut world), [2.0; 4]);
    world.remove_shape(outer)?;
    assert_eq!(range(&mut world), [5.0; 4]);
    world.set_shape_enabled(inner, true)?;
    assert_eq!(range(&mut world), [1.0; 4]);
    Ok(())
}

#[test]
fn filters_decide_what_collides_at_rest_and_at_speed() -> Checked {
    let plain = Filter::new();
    for (floor_filter, filter, solid) in [
        (plain.category(2), plain.mask(2), true),
        (plain.category(2), plain.mask(1), false),
        (plain.mask(2), plain, false),
        (plain.group(3), plain.group(4), true),
        (plain.group(3), plain.group(3), false),
    ] {
        let (mut world, floor) = ground();
        let resting = world.add(Body::dynamic().at([0.0, 0.5]), rect(1.0, 1.0))?;
        run(&mut world, 60);
        let [floor, block] = [floor, resting].map(|body| shape_of(&world, body));
        world.set_filter(floor, floor_filter)?;
        world.set_filter(block, filter)?;
        let shot = world.add(Body::bullet().at([5.0, 1.0]).velocity([0.0, -500.0]), circle(0.1).filter(filter))?;
        run(&mut world, 60);
        assert_eq!([resting, shot].map(|body| place(&world, body).y > 0.0), [solid; 2]);
    }
    Ok(())
}

#[test]
fn a_block_slides_over_the_joins_of_separate_tiles_without_a_bump() -> Checked {
    for speed in [1.0, 8.0, 60.0] {
        let mut world = sky();
        for k in 0..40 {
            world.add(Body::fixed().at([0.5 * k as f32, -0.25]), rect(0.5, 0.5).friction(0.0))?;
        }
        let block = world.add(Body::dynamic().at([0.0, 0.297]).velocity([speed, 0.0]), rect(0.6, 0.6))?;
        while place(&world, block).x < 4.0 + speed / 5.0 {
            run(&mut world, 1);
            assert_near!((velocity(&world, block) - Vec2::new(speed, 0.0)).length(), 0.0, 0.01);
        }
    }
    Ok(())
}

#[test]
fn a_full_pool_of_corners_loses_no_room_and_mixes_up_no_outline_as_shapes_come_and_go() -> Checked {
    const ROOM: usize = 3 * 24;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut world = <backstop::world_type! { bodies: 1, shapes: 24, contacts: 1, corners: 3 }>::new();
    let ground = world.add_body(Body::fixed())?;
    let outline = |world: &AnyWorld, shape| world.shape(shape).unwrap().hull().unwrap().corners().collect::<Vec<_>>();
    let mut shapes = Vec::<(backstop::ShapeId, Vec<Vec2>, f32)>::new();
    for _ in 0..5_000 {
        let (count, size, speed) = (rng.usize(3..=8), 1.0 + rng.f32(), f32::from(rng.u8(..2)));
        let corner =
            |k| backstop::Rot::from_angle(std::f32::consts::TAU * k as f32 / count as f32).apply(Vec2::X * size);
        let corners: Vec<_> = (0..count).map(corner).collect();
        // A conveyor's speed takes the place of one more corner.
        let used: usize = shapes.iter().map(|(_, corners, speed)| corners.len() + usize::from(*speed > 0.0)).sum();
        let shape = Shape::polygon(&corners)?;
        match world.add_shape(ground, if speed > 0.0 { shape.conveyor(speed) } else { shape }) {
            Ok(shape) => shapes.push((shape, outline(&world, shape), speed)),
            Err(error) => {
                assert_eq!(error, Error::Full(backstop::Capacity::Corners));
                assert!(used + count + usize::from(speed > 0.0) > ROOM);
                world.remove_shape(shapes.swap_remove(rng.usize(..shapes.len())).0)?;
            }
        }
        for (shape, corners, speed) in &shapes {
            assert_eq!((&outline(&world, *shape), world.shape(*shape)?.conveyor()), (corners, *speed));
        }
    }
    Ok(())
}

#[test]
fn a_shape_in_the_slot_of_one_that_was_just_removed_has_none_of_its_contacts() -> Checked {
    let (mut world, _) = ground();
    let old = world.add(Body::dynamic().at([0.0, 0.5]), rect(1.0, 1.0))?;
    run(&mut world, 5);
    world.remove_body(old)?;
    let new = world.add(Body::dynamic().at([0.0, 3.0]), rect(1.0, 1.0))?;
    assert_eq!(run(&mut world, 1).contacts, 0);
    run(&mut world, 90);
    assert_near!(place(&world, new).y, 0.5, 0.006);
    Ok(())
}
