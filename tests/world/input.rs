//! Bad input gets an error that names its cause. What people ordinarily write just works.

use backstop::Error::{Full, NotFinite, StaleHandle, TooLarge, TooSmall};
use backstop::Quantity::*;
use backstop::geometry::Mass as Spread;
use backstop::{BodyKind, Capacity, Joint, Quantity};

use crate::*;

type Call = fn(&mut AnyWorld, [BodyId; 2], f32) -> Checked;

fn add(world: &mut AnyWorld, shape: Shape) -> Checked {
    world.add(Body::dynamic(), shape).map(drop)
}

fn join(world: &mut AnyWorld, joint: Joint) -> Checked {
    world.add_joint(joint).map(drop)
}

/// Each call that takes a number, what it calls that number, and a value that is too small and one too large, or 1.
const CALLS: &[(Call, Quantity, f32, f32)] = &[
    (|w, _, x| w.step(x).map(drop), Time, -DT, 0.251),
    (|w, _, x| w.step(x).map(drop), Time, 0.000_009, 1e9),
    (|w, _, x| w.add_body(Body::fixed().at([0.0, x])).map(drop), Position, 1.0, -2049.0),
    (|w, _, x| w.add_body(Body::dynamic().angle(x)).map(drop), Angle, 1.0, 1.0),
    (|w, _, x| w.add_body(Body::dynamic().velocity([x, 0.0])).map(drop), Velocity, 1.0, 10_001.0),
    (|w, _, x| w.add_body(Body::dynamic().spin(x)).map(drop), Spin, 1.0, 2e7),
    (|w, _, x| w.add_body(Body::dynamic().gravity_scale(x)).map(drop), Gravity, 1.0, 1001.0),
    (|w, _, x| w.add_body(Body::dynamic().damping(0.0, x)).map(drop), Damping, -0.1, 1e30),
    (|w, _, x| w.add_body(Body::dynamic().ground_friction(x)).map(drop), Friction, -0.1, 1e30),
    (|w, _, x| w.add_body(Body::dynamic().speed_cap(x)).map(drop), Velocity, -0.1, 1e30),
    (|w, _, x| add(w, Shape::circle(x)?), Size, 0.0009, 101.0),
    (|w, _, x| add(w, Shape::rect(x, 1.0)?), Size, 0.0019, 201.0),
    (|w, _, x| add(w, Shape::rect(1.0, x)?), Size, 1e-9, 1e7),
    (|w, _, x| add(w, rect(1.0, 1.0).rounded(x)?), Size, -0.1, 100.0),
    (|w, _, x| add(w, rect(1.0, 1.0).placed([x, 0.0], 0.0)?), Position, 1.0, 5000.0),
    (|w, _, x| add(w, rect(1.0, 1.0).placed([0.0, 0.0], x)?), Angle, 1.0, 1.0),
    (|w, _, x| add(w, Shape::chain(&[Vec2::ZERO, Vec2::new(x, 1.0)])?), Position, 1.0, 1e9),
    (|w, _, x| add(w, circle(1.0).density(x)), Density, -1.0, 1e30),
    (|w, _, x| add(w, circle(1.0).friction(x)), Friction, -0.1, 1001.0),
    (|w, _, x| add(w, circle(1.0).restitution(x)), Restitution, -0.1, 11.0),
    (|w, _, x| add(w, circle(1.0).rolling_resistance(x)), Friction, -0.1, 1001.0),
    (|w, _, x| add(w, circle(1.0).conveyor(x)), Velocity, 1.0, -10_001.0),
    (|w, _, x| add(w, circle(1.0).one_way([0.0, x])), Direction, 0.0, 1.0),
    (|w, [b, _], x| w.set_velocity(b, [0.0, x]), Velocity, 1.0, 1e30),
    (|w, [b, _], x| w.set_spin(b, x), Spin, 1.0, -2e7),
    (|w, [b, _], x| w.teleport(b, [x, 0.0], 0.0), Position, 1.0, 2049.0),
    (|w, [b, _], x| w.teleport(b, [0.0, 0.0], x), Angle, 1.0, 1.0),
    (|w, [b, _], x| w.move_to(b, [0.0, 0.0], 0.0, x), Time, -DT, 2.0),
    (|w, [b, _], x| w.apply_force(b, [x, 0.0]), Force, 1.0, 1e30),
    (|w, [b, _], x| w.apply_torque(b, x), Force, 1.0, 1e30),
    (|w, [b, _], x| w.apply_impulse_at(b, [1.0, 0.0], [0.0, x]), Position, 1.0, 1e30),
    (|w, [b, _], x| w.set_damping(b, x, 0.0), Damping, -1.0, 1e30),
    (|w, [b, _], x| w.set_mass(b, Some(Spread { mass: x, ..Spread::default() })), Mass, 0.0, 1e16),
    (|w, [b, _], x| w.set_mass(b, Some(Spread { mass: 1.0, inertia: x, center: Vec2::ZERO })), Mass, -1.0, 1e31),
    (|w, [b, _], x| w.set_material(shape_of(w, b), x, 0.0), Friction, -1.0, 1001.0),
    (|w, [a, b], x| join(w, Joint::weld(a, b, [x, 0.0])), Position, 1.0, 5000.0),
    (|w, [a, b], x| join(w, Joint::prismatic(a, b, Vec2::ZERO, [x, 0.0])), Direction, 0.0, 1e30),
    (|w, [a, b], x| join(w, Joint::revolute(a, b, Vec2::ZERO).limits(0.0, x)), Limit, -0.1, 7.0),
    (|w, [a, b], x| join(w, Joint::revolute(a, b, Vec2::ZERO).motor(1.0, x)), Force, -1.0, 1.0),
    (|w, [a, b], x| join(w, Joint::rope(a, b, Vec2::ZERO, Vec2::X).length(x)), Size, -1.0, 5000.0),
    (|w, [a, _], x| join(w, Joint::target(a, Vec2::ZERO, 1.0).springiness(x, 1.0)), Frequency, -1.0, 1e5),
    (|w, _, x| w.set_settings(Settings::new().gravity([x, 0.0])), Gravity, 1.0, 1e5),
    (|w, _, x| w.set_settings(Settings::new().unit(x)), Unit, 0.0, 1e5),
    (|w, _, x| w.set_settings(Settings::new().slop(x)), Slop, -0.001, 2.0),
    (|w, _, x| w.set_settings(Settings::new().correction(x)), Correction, -0.1, 1.1),
    (|w, _, x| w.set_settings(Settings::new().max_overlap(x)), Correction, -0.1, 201.0),
];

#[test]
fn every_number_that_is_not_finite_or_is_out_of_range_is_refused_by_name() -> Checked {
    let mut world = space();
    let bodies = [world.add(Body::dynamic().spin(1.0), circle(1.0))?, world.add(Body::fixed(), circle(1.0))?];
    let before = (crate::hostile::describe(&world), world.usage());
    for (index, &(call, what, small, large)) in CALLS.iter().enumerate() {
        let not_finite = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY].map(|value| (value, NotFinite(what)));
        for (value, error) in not_finite.into_iter().chain([(small, TooSmall(what)), (large, TooLarge(what))]) {
            assert!(value == 1.0 || call(&mut world, bodies, value) == Err(error), "call {index} with {value}");
        }
    }
    assert_eq!(world.set_settings(Settings::new().max_substeps(0)), Err(TooSmall(Substeps)));
    assert_eq!((crate::hostile::describe(&world), world.usage()), before);
    Ok(())
}

#[test]
fn a_call_on_the_wrong_kind_of_thing_is_refused() -> Checked {
    let (mut world, floor) = ground();
    let (lift, ball) = (room(&mut world, Body::kinematic(), 9.0), world.add(Body::dynamic(), circle(1.0))?);
    assert_eq!(world.set_velocity(floor, [1.0, 0.0]), Err(Error::WrongBodyKind));
    assert_eq!(world.apply_force(lift, [1.0, 0.0]), Err(Error::WrongBodyKind));
    assert_eq!(world.set_mass(lift, None), Err(Error::WrongBodyKind));
    assert_eq!(world.set_kind(floor, BodyKind::Dynamic), Err(TooLarge(Size)));
    let chain = shape_of(&world, lift);
    assert_eq!(world.replace_shape(chain, circle(1.0)), Err(Error::WrongShapeKind));
    assert_eq!(world.add_joint(Joint::weld(ball, ball, Vec2::ZERO)), Err(Error::SameBody));
    let weld = Joint::weld(floor, ball, Vec2::ZERO);
    for joint in [weld.limits(0.0, 1.0), weld.motor(1.0, 1.0), weld.length(1.0), weld.springiness(1.0, 1.0)] {
        assert_eq!(world.add_joint(joint), Err(Error::WrongJointKind));
    }
    let weld = world.add_joint(weld)?;
    assert_eq!(world.set_target(weld, Vec2::ZERO), Err(Error::WrongJointKind));
    Ok(())
}

#[test]
fn handles_stay_stale_when_their_slots_are_used_again() -> Checked {
    for clear in [false, true] {
        let mut world = World::<2, 1, 1, 1>::new();
        let fill = |world: &mut AnyWorld, frame| {
            let body = world.add(Body::dynamic(), circle(1.0)).unwrap();
            (body, shape_of(world, body), world.add_joint(Joint::weld(frame, body, Vec2::ZERO)).unwrap())
        };
        let mut frame = world.add_body(Body::fixed())?;
        let (body, shape, joint) = fill(&mut world, frame);
        if clear {
            world.clear();
            frame = world.add_body(Body::fixed())?;
        } else {
            world.remove_body(body)?;
        }
        fill(&mut world, frame);
        for body in [body, BodyId::default(), BodyId::from_bits(u32::MAX)] {
            assert_eq!((world.body(body).err(), world.remove_body(body)), (Some(StaleHandle), Err(StaleHandle)));
        }
        assert_eq!((world.remove_shape(shape), world.remove_joint(joint)), (Err(StaleHandle), Err(StaleHandle)));
    }
    Ok(())
}

#[test]
fn a_full_world_names_the_capacity_to_raise_and_takes_nothing_by_halves() -> Checked {
    let mut world = World::<2, 3, 1, 0, 0, 0, 0, 2>::new();
    let first = world.add(Body::dynamic(), rect(1.0, 1.0))?;
    assert_eq!(world.add(Body::dynamic(), rect(1.0, 1.0)), Err(Full(Capacity::Corners)));
    assert_eq!(
        world.add(Body::fixed(), Shape::chain_loop(&[Vec2::ZERO, Vec2::X, Vec2::Y])?),
        Err(Full(Capacity::Shapes))
    );
    assert_eq!(world.add(Body::fixed(), circle(1.0).sensor()), Err(Full(Capacity::Events)));
    let second = world.add(Body::dynamic(), circle(1.0))?;
    assert_eq!(world.add(Body::dynamic(), circle(1.0)), Err(Full(Capacity::Bodies)));
    assert_eq!(world.add_joint(Joint::weld(first, second, Vec2::ZERO)), Err(Full(Capacity::Joints)));
    assert_eq!((world.usage().bodies, world.usage().shapes, world.usage().corners), (2, 2, 5));
    let outline = shape_of(&world, first);
    world.replace_shape(outline, rect(2.0, 2.0))?;
    world.remove_body(first)?;
    world.add(Body::dynamic(), rect(1.0, 1.0))?;
    assert_eq!(Full(Capacity::Corners).to_string(), "the world is full: raise CORNERS");
    Ok(())
}

#[test]
fn steps_of_zero_pause_a_game_and_keep_its_forces() -> Checked {
    let [plain, paused] = [0, 3].map(|pauses| {
        let (mut world, _) = ground();
        let block = world.add(Body::dynamic().at([0.0, 1.0]).angle(0.4), rect(1.0, 1.0)).unwrap();
        for _ in 0..60 {
            world.apply_force(block, [3.0, 0.0]).unwrap();
            (0..pauses).for_each(|_| assert_eq!(world.step(0.0), Ok(Report::default())));
            run(&mut world, 1);
        }
        crate::hostile::describe(&world)
    });
    assert_eq!(plain, paused);
    Ok(())
}

#[test]
fn a_body_with_no_shape_falls_and_lands_once_it_has_one() -> Checked {
    let (mut world, _) = ground();
    let body = world.add_body(Body::dynamic().at([0.0, 10.0]))?;
    run(&mut world, 60);
    assert_near!(place(&world, body).y, 5.0, 1e-3);
    world.add_shape(
        body,
        Shape::polygon(&[[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, 0.5], [0.5, -0.5], [-0.5, -0.5]])?,
    )?;
    run(&mut world, 60);
    assert_near!(place(&world, body).y, 0.5, 0.006);
    Ok(())
}

#[test]
fn a_shape_with_no_density_and_a_chain_with_repeated_points_just_work() -> Checked {
    let mut world = sky();
    let points = [[-5.0, 0.0], [0.0, 0.0], [0.0, 0.0], [5.0, 0.0], [0.0, -1.0], [-5.0, 0.0]].map(Vec2::from);
    world.add(Body::fixed(), Shape::chain_loop(&points)?)?;
    let ghost = world.add(Body::dynamic().at([0.0, 1.0]), rect(1.0, 1.0).density(0.0))?;
    run(&mut world, 60);
    assert_near!(place(&world, ghost).y, 0.5, 0.006);
    assert_eq!((world.body(ghost)?.mass(), world.usage().shapes), (1.0, 5));
    Ok(())
}

#[test]
fn a_body_can_be_removed_while_it_touches_and_is_jointed() -> Checked {
    for steps in [5, 90] {
        let (mut world, _) = ground();
        let [low, high] = [0.5, 1.5].map(|y| world.add(Body::dynamic().at([0.0, y]), rect(1.0, 1.0)).unwrap());
        let weld = world.add_joint(Joint::weld(low, high, [0.0, 1.0]).collide_connected())?;
        run(&mut world, steps);
        world.remove_body(low)?;
        let heir = world.add(Body::dynamic().at([5.0, 0.5]), rect(1.0, 1.0))?;
        run(&mut world, 60);
        assert_eq!(world.joint(weld), Err(StaleHandle));
        assert_near!((place(&world, high) - Vec2::new(0.0, 0.5)).length(), 0.0, 0.006);
        assert_near!(place(&world, heir).x, 5.0, 1e-4);
    }
    Ok(())
}
