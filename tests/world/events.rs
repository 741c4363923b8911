use backstop::Event;
use backstop::EventKind::{Began, Ended, Hit};

use crate::*;

#[test]
fn a_bounce_inside_one_step_begins_hits_and_ends_with_its_measures() -> Checked {
    let mut world = space();
    let wall = world.add(Body::fixed().at([5.2, 0.0]).tag(1), rect(0.2, 4.0))?;
    let ball = world.add(Body::dynamic().at([0.0, 1.0]).velocity([600.0, 0.0]).tag(2), elastic(0.1).events().tag(3))?;
    run(&mut world, 1);
    let events: Vec<Event> = world.events().collect();
    assert_eq!(events.iter().map(|event| event.kind).collect::<Vec<_>>(), [Began, Hit, Ended]);
    for event in &events {
        assert_eq!((event.a.body, event.a.tag, event.b.body, event.b.tag), (wall, 1, ball, 3));
        assert_eq!(event.involving(ball), Some((event.b, event.a)));
        assert_near!(event.time, 5.0 / 600.0, 5e-6);
    }
    let hit = events[1];
    assert_near!((hit.point - Vec2::new(5.1, 1.0)).length(), 0.0, 0.003);
    assert_eq!(hit.normal, -Vec2::X);
    assert_near!(hit.speed, 600.0, 0.01);
    assert_near!(hit.impulse, 1200.0 * world.body(ball)?.mass(), 0.01);
    Ok(())
}

#[test]
fn shapes_that_do_not_ask_make_no_events() -> Checked {
    let (mut world, _) = ground();
    world.add(Body::dynamic().at([0.0, 1.0]), elastic(0.1))?;
    run(&mut world, 60);
    assert_eq!(kinds(&mut world), []);
    Ok(())
}

#[test]
fn a_dropped_crate_begins_and_hits_once_then_rests_and_sleeps_in_silence() -> Checked {
    for k in 0..40 {
        let ((mut world, _), height) = (ground(), 0.02 + 0.002 * (k * k) as f32);
        let block = world.add(Body::dynamic().at([0.0, 0.5 + height]), rect(1.0, 1.0).events())?;
        run(&mut world, 120);
        assert!(!awake(&world, block));
        world.wake(block)?;
        run(&mut world, 10);
        let events: Vec<Event> = world.events().collect();
        assert_eq!(events.iter().map(|event| event.kind).collect::<Vec<_>>(), [Began, Hit], "from {height}");
        assert_near!(events[1].speed, (2.0 * G * height).sqrt(), G * DT);
    }
    Ok(())
}

#[test]
fn two_ordinary_balls_report_one_hit_with_the_momentum_that_passed() -> Checked {
    for (k, restitution) in (0..40).flat_map(|k| [(k, 0.5), (k, 1.0), (k, 0.0)]) {
        let (mut world, speed) = (space(), 0.5 + 0.13 * k as f32);
        world.add(Body::dynamic().velocity([speed, 0.0]), circle(0.5).restitution(restitution).events())?;
        let struck = world.add(Body::dynamic().at([1.2, 0.0]), circle(0.5))?;
        run(&mut world, 60);
        let events: Vec<Event> = world.events().collect();
        let expected = &[Began, Hit, Ended][..if restitution > 0.0 { 3 } else { 2 }];
        assert_eq!(events.iter().map(|event| event.kind).collect::<Vec<_>>(), expected, "{speed}, {restitution}");
        assert_near!(events[1].speed, speed, 0.01);
        assert_near!(events[1].impulse, world.body(struck)?.mass() * 0.5 * (1.0 + restitution) * speed, 0.02);
    }
    Ok(())
}

#[test]
fn a_near_miss_makes_no_event() -> Checked {
    for speed in [0.3, 3.0, 300.0] {
        for obstacle in [Body::fixed(), Body::bullet()] {
            let mut world = space();
            world.add(obstacle, circle(0.1))?;
            world.add(Body::dynamic().at([-0.3, 0.203]).velocity([speed, 0.0]), circle(0.1).events())?;
            run(&mut world, 120);
            assert!(kinds(&mut world).is_empty(), "{speed}, {obstacle:?}");
        }
    }
    Ok(())
}

#[test]
fn events_come_in_order_of_time_and_wait_over_several_steps() -> Checked {
    let mut world = space();
    room(&mut world, Body::fixed(), 1.1);
    for (y, speed) in [(-0.5, 250.0), (0.5, 410.0)] {
        world.add(Body::dynamic().at([0.0, y]).velocity([speed, 0.0]).tag(speed as u32), elastic(0.1).events())?;
    }
    run(&mut world, 2);
    let mut expected: Vec<(f32, u32)> =
        [250, 410].into_iter().flat_map(|v| (0..9).map(move |k| ((1 + 2 * k) as f32 / v as f32, v))).collect();
    expected.retain(|&(time, _)| time < 2.0 * DT);
    expected.sort_by(|a, b| a.0.total_cmp(&b.0));
    let hits: Vec<Event> = world.events().filter(|event| event.kind == Hit).collect();
    assert_eq!(hits.len(), expected.len());
    for (hit, (time, tag)) in hits.iter().zip(expected) {
        // The right wall is the chain's second segment, and the left its fourth.
        assert_eq!((hit.b.tag, hit.a.piece), (tag, if hit.point.x > 0.0 { 1 } else { 3 }));
        assert_near!(hit.time, time % DT, 1e-4);
    }
    Ok(())
}

#[test]
fn whatever_parts_a_sleeping_pair_ends_its_contact() -> Checked {
    let causes: [fn(&mut AnyWorld, BodyId) -> Checked; 6] = [
        |world, body| world.remove_body(body),
        |world, body| world.set_enabled(body, false),
        |world, body| world.remove_shape(shape_of(world, body)),
        |world, body| world.set_shape_enabled(shape_of(world, body), false),
        |world, body| world.set_filter(shape_of(world, body), backstop::Filter::new().mask(0)),
        |world, body| world.teleport(body, [0.0, 50.0], 0.0),
    ];
    for (index, cause) in causes.into_iter().enumerate() {
        for side in 0..2 {
            let (mut world, floor) = ground();
            let block = world.add(Body::dynamic().at([0.0, 0.5]).tag(9), rect(1.0, 1.0).events())?;
            run(&mut world, 60);
            assert_eq!(kinds(&mut world), [Began]);
            cause(&mut world, [floor, block][side])?;
            run(&mut world, 1);
            let events: Vec<_> =
                world.events().map(|event| (event.kind, event.a.body, event.b.body, event.b.tag)).collect();
            assert_eq!(events, [(Ended, floor, block, 9)], "cause {index}, side {side}");
        }
    }
    Ok(())
}

#[test]
fn a_contact_ends_when_a_joint_or_a_change_of_kind_forbids_it() -> Checked {
    for jointed in [true, false] {
        let (mut world, floor) = ground();
        let block = world.add(Body::dynamic().at([0.0, 0.5]), rect(1.0, 1.0).events())?;
        run(&mut world, 60);
        if jointed {
            world.add_joint(backstop::Joint::weld(floor, block, [0.0, 0.0]))?;
        } else {
            world.set_kind(block, backstop::BodyKind::Static)?;
        }
        run(&mut world, 2);
        assert_eq!(kinds(&mut world), [Began, Ended]);
    }
    Ok(())
}

#[test]
fn a_body_can_be_removed_in_answer_to_an_event() -> Checked {
    let (mut world, _) = ground();
    let egg = world.add(Body::dynamic().at([0.0, 1.0]), circle(0.1).events())?;
    run(&mut world, 40);
    let mut seen = Vec::new();
    while let Some(event) = world.next_event() {
        seen.push(event.kind);
        if event.kind == Hit {
            world.remove_body(event.b.body)?;
        }
    }
    assert_eq!((seen, world.body(egg).err()), (vec![Began, Hit, Ended], Some(Error::StaleHandle)));
    Ok(())
}
