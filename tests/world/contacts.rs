//! Recorded contacts.

use backstop::{Capacity, Joint, Response, world_type};

use super::*;

type Recording = world_type! { bodies: 32, shapes: 32, contacts: 96, joints: 4, events: 16, records: 512 };

/// A recording world with gravity, and a floor whose top is at 0.
fn yard() -> (Recording, BodyId) {
    let mut world = Recording::new();
    world.set_settings(earthly()).unwrap();
    world.record_contacts(true).unwrap();
    let floor = world.add(Body::fixed().at([0.0, -0.5]), rect(400.0, 1.0)).unwrap();
    (world, floor)
}

/// Boxes of 1 m, one on another, with these masses from the bottom up.
fn stack(world: &mut AnyWorld, masses: &[f32]) -> Vec<BodyId> {
    let add = |(level, &mass)| world.add(Body::dynamic().at([0.0, level as f32 + 0.5]), rect(1.0, 1.0).density(mass));
    masses.iter().enumerate().map(add).collect::<Result<_, _>>().unwrap()
}

fn impulse_on(world: &AnyWorld, body: BodyId) -> Vec2 {
    world.contacts_of(body).unwrap().fold(Vec2::ZERO, |sum, contact| sum + contact.impulse())
}

#[test]
fn contacts_account_for_every_change_of_momentum() -> Checked {
    let (mut world, mut rng, mut impacts) = (yard().0, fastrand::Rng::with_seed(3), 0);
    room(&mut world, Body::fixed().at([0.0, 2.0]), 2.1);
    for index in 0..12 {
        let body = if index % 3 == 0 { Body::bullet() } else { Body::dynamic() };
        let body = body.at([(index % 4) as f32 - 1.5, (index / 4) as f32 + 0.6]).spin(signed(&mut rng));
        let shape = if index % 2 == 0 { circle(0.3) } else { rect(0.6, 0.4) };
        world.add(body.velocity([30.0 * signed(&mut rng), 0.0]), shape.restitution(0.3 * (index % 3) as f32))?;
    }
    for _ in 0..120 {
        let before: Vec<_> = world.bodies().filter(|b| b.is_awake()).map(|b| (b.id(), b.velocity())).collect();
        let report = world.step(DT)?;
        assert!(report.overflow.is_empty());
        impacts += report.impacts;
        for (id, old) in before {
            let body = world.body(id)?;
            let gained = (body.velocity() - old - Vec2::new(0.0, -G * DT)) * body.mass();
            let error = (gained - impulse_on(&world, id)).length();
            assert!(error < 2e-3 || !body.is_awake() || body.was_held(), "{error} is unaccounted for");
        }
    }
    assert!(impacts > 20);
    Ok(())
}

#[test]
fn a_bounce_of_a_jointed_body_is_recorded_once() -> Checked {
    let mut world = Recording::new();
    world.record_contacts(true)?;
    let wall = world.add(Body::fixed().at([1.5, 0.0]), rect(1.0, 4.0))?;
    let mut add = |x| world.add(Body::dynamic().at([x, 0.0]).velocity([60.0, 0.0]), rect(1.0, 1.0).restitution(1.0));
    let (front, back) = (add(0.0)?, add(-2.0)?);
    world.add_joint(Joint::weld(front, back, [-1.0, 0.0]))?;
    world.step(DT)?;
    assert_near!(impulse_on(&world, wall).x, 240.0, 1.0);
    Ok(())
}

#[test]
fn friction_holds_a_box_against_a_sideways_pull() -> Checked {
    let (mut world, _) = yard();
    world.set_settings(Settings::new().gravity([3.0, -G]))?;
    let block = stack(&mut world, &[2.0])[0];
    run(&mut world, 10);
    let contact = world.contacts_of(block)?.next().unwrap();
    assert_near!(contact.force().x, -6.0, 0.02);
    assert_near!(contact.friction_impulse().abs(), 6.0 * DT, 1e-3);
    // The moments about the centre balance: friction at 0.5 m below it, and each point at 0.5 m to its side.
    for point in contact.points() {
        assert_near!(point.point.y, 0.0, 0.01);
        assert_near!(point.impulse / DT, 10.0 + 6.0 * point.point.x, 0.1);
    }
    Ok(())
}

#[test]
fn a_plank_that_falls_on_a_pig_crushes_it() -> Checked {
    let (mut world, _) = yard();
    let pig = stack(&mut world, &[1.0])[0];
    run(&mut world, 60);
    assert_eq!(world.crushing_load(pig)?, 0.0);
    world.add(Body::dynamic().at([0.0, 1.2]).velocity([0.0, -20.0]), rect(3.0, 0.2).density(10.0))?;
    let mut squeeze = 0.0;
    for _ in 0..3 {
        world.step(DT)?;
        squeeze += world.crushing_load(pig)? * DT;
    }
    assert_near!(squeeze, 6.0 * (20.0 + 3.0 * G * DT), 6.0);
    Ok(())
}

#[test]
fn a_sleeping_stack_keeps_its_loads_at_any_length_of_step() -> Checked {
    let (mut world, floor) = yard();
    let boxes = stack(&mut world, &[1.0, 2.0, 30.0]);
    run(&mut world, 120);
    world.step(0.1)?;
    assert!(!awake(&world, boxes[0]) && world.contacts()?.all(|contact| contact.is_asleep()));
    for (body, load) in boxes.iter().zip([320.0, 300.0, 0.0]) {
        assert_near!(world.crushing_load(*body)?, load, 2.0);
    }
    assert_near!(impulse_on(&world, floor).y, -33.0, 0.2);

    world.remove_body(boxes[2])?;
    run(&mut world, 10);
    assert_eq!(world.contacts()?.count(), 2);
    assert_near!(world.crushing_load(boxes[0])?, 20.0, 0.5);
    Ok(())
}

#[test]
fn a_loaded_stack_that_wakes_does_not_sag() -> Checked {
    let (mut world, _) = yard();
    let boxes = stack(&mut world, &[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 200.0]);
    run(&mut world, 600);
    let (top, height) = (boxes[8], place(&world, boxes[8]).y);
    assert!(!awake(&world, top));
    world.wake(top)?;
    for _ in 0..20 {
        world.step(DT)?;
        assert_near!(place(&world, top).y, height, 2e-4);
        assert_near!(world.crushing_load(boxes[0])?, 2070.0, 40.0);
    }
    Ok(())
}

#[test]
fn breaking_through_is_recorded() -> Checked {
    let mut world = Recording::new();
    world.record_contacts(true)?;
    world.add(Body::fixed().at([1.0, 0.0]), rect(0.1, 4.0))?;
    let stone = world.add(Body::dynamic().velocity([60.0, 0.0]), rect(1.0, 1.0).hooked())?;
    world.step_with(DT, |_| Response::BreakThrough(7.0))?;
    assert_near!(impulse_on(&world, stone).x, -7.0, 1e-3);
    Ok(())
}

#[test]
fn a_body_that_stops_being_dynamic_loses_its_sleeping_contacts() -> Checked {
    let (mut world, _) = yard();
    let block = stack(&mut world, &[1.0])[0];
    run(&mut world, 60);
    world.set_kind(block, backstop::BodyKind::Static)?;
    world.step(DT)?;
    assert_eq!(world.contacts()?.count(), 0);
    Ok(())
}

#[test]
fn too_few_records_are_reported() -> Checked {
    let (mut none, _) = ground();
    assert_eq!(none.record_contacts(true), Err(Error::Full(Capacity::Records)));
    assert_eq!(none.contacts().err(), Some(Error::NotRecording));

    let mut few = <world_type! { bodies: 4, shapes: 4, contacts: 4, records: 1 }>::new();
    few.set_settings(earthly())?;
    few.record_contacts(true)?;
    few.add(Body::fixed().at([0.0, -0.5]), rect(400.0, 1.0))?;
    let boxes = stack(&mut few, &[1.0, 1.0]);
    assert!(run(&mut few, 10).overflow.contains(Capacity::Records));
    assert_eq!(few.contacts()?.count(), 1);
    assert_near!(place(&few, boxes[1]).y, 1.5, 0.01);
    Ok(())
}
