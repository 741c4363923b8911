use backstop::EventKind::{Entered, Left};
use backstop::Filter;

use crate::*;

#[test]
fn a_shot_sets_off_a_thin_trigger_that_it_crosses_within_one_step() -> Checked {
    let triggers = [(rect(0.002, 4.0), 0.001), (Shape::segment([0.0, -2.0], [0.0, 2.0])?, 0.0), (circle(0.5), 0.5)];
    for (trigger, half) in triggers {
        for (shot, speed) in [(circle(0.004), 800.0), (rect(0.008, 0.008), 10_000.0)] {
            // Either may be the one that moves.
            for (still, moving) in [(trigger.sensor(), shot), (trigger, shot.sensor())] {
                let mut world = space();
                world.add(Body::fixed().at([5.0, 0.0]), still)?;
                let shot = world.add(Body::dynamic().velocity([speed, 0.0]), moving)?;
                run(&mut world, 1);
                let [entered, left] = [(); 2].map(|()| world.next_event().unwrap());
                assert_eq!((entered.kind, left.kind, world.next_event()), (Entered, Left, None));
                assert!(world.shape(entered.a.shape)?.is_sensor());
                assert_near!(entered.time * speed, 4.996 - half, 1e-3);
                assert_near!(left.time * speed, 5.004 + half, 1e-3);
                assert_eq!(velocity(&world, shot).x, speed);
            }
        }
    }
    Ok(())
}

#[test]
fn a_sensor_sees_the_path_that_was_taken_and_not_the_one_that_was_aimed() -> Checked {
    let mut world = space();
    world.add(Body::fixed().at([3.0, 0.0]), rect(0.1, 9.0))?;
    for (x, tag) in [(3.2, 1), (2.0, 2), (-2.0, 3)] {
        world.add(Body::fixed().at([x, 0.0]).tag(tag), rect(0.02, 9.0).sensor())?;
    }
    world.add(Body::dynamic().velocity([600.0, 0.0]), elastic(0.01))?;
    run(&mut world, 1);
    let seen: Vec<_> = world.events().map(|event| (event.a.tag, event.kind)).collect();
    assert_eq!(seen, [(2, Entered), (2, Left), (2, Entered), (2, Left), (3, Entered), (3, Left)]);
    Ok(())
}

#[test]
fn a_swung_blade_senses_what_lies_only_in_the_middle_of_its_arc() -> Checked {
    let mut world = space();
    world.add(Body::kinematic().spin(3.0 / DT), Shape::capsule([0.0, 0.0], [2.0, 0.0], 0.01)?.sensor())?;
    let near = world.add(Body::fixed().at([0.0, 1.9]), circle(0.05))?;
    world.add(Body::fixed().at([0.0, 2.1]), circle(0.05))?;
    run(&mut world, 1);
    assert_eq!(
        world.events().map(|event| (event.kind, event.b.body)).collect::<Vec<_>>(),
        [(Entered, near), (Left, near)]
    );
    Ok(())
}

#[test]
fn a_slow_visitor_enters_once_and_leaves_once() -> Checked {
    for speed in [0.04, 0.7, 13.0] {
        let mut world = space();
        world.add(Body::fixed(), rect(0.1, 1.0).sensor())?;
        world.add(Body::dynamic().at([-0.11, 0.0]).velocity([speed, 0.0]).spin(1.0), circle(0.05))?;
        run(&mut world, 360);
        assert_eq!(kinds(&mut world), [Entered, Left]);
    }
    Ok(())
}

#[test]
fn a_visitor_that_sleeps_stays_inside_until_something_parts_them() -> Checked {
    let causes: [fn(&mut AnyWorld, BodyId) -> Checked; 7] = [
        |world, body| world.remove_body(body),
        |world, body| world.set_enabled(body, false),
        |world, body| world.set_shape_enabled(shape_of(world, body), false),
        |world, body| world.set_filter(shape_of(world, body), Filter::new().mask(0)),
        |world, body| world.teleport(body, [0.0, 50.0], 0.0),
        |world, body| world.replace_shape(shape_of(world, body), Shape::circle_at([9.0, 0.0], 1.0)?.sensor()),
        |world, body| world.replace_shape(shape_of(world, body), Shape::circle_at([9.0, 0.0], 1.0)?),
    ];
    for (index, cause) in causes.into_iter().enumerate() {
        for (side, kinds_of_body) in
            (0..4).map(|k| (k % 2, [[Body::fixed(), Body::dynamic()], [Body::dynamic(), Body::fixed()]][k / 2]))
        {
            let mut world = space();
            let pair = [world.add(kinds_of_body[0], circle(1.0).sensor())?, world.add(kinds_of_body[1], circle(0.5))?];
            assert_eq!((run(&mut world, 60).awake, kinds(&mut world)), (0, vec![Entered]));
            cause(&mut world, pair[side])?;
            run(&mut world, 1);
            assert_eq!(kinds(&mut world), [Left], "cause {index}, side {side}");
        }
    }
    Ok(())
}

#[test]
fn a_sensor_that_appears_over_a_sleeper_finds_it() -> Checked {
    let mut world = space();
    let sleeper = world.add(Body::dynamic(), circle(0.5))?;
    run(&mut world, 60);
    world.add(Body::fixed(), circle(1.0).sensor())?;
    world.add(Body::kinematic(), circle(1.0).sensor())?;
    run(&mut world, 1);
    assert_eq!(world.events().map(|event| (event.kind, event.b.body)).collect::<Vec<_>>(), [(Entered, sleeper); 2]);
    Ok(())
}

#[test]
fn only_a_sensor_that_asks_senses_other_sensors() -> Checked {
    let mut world = space();
    let fist = world.add(Body::kinematic().velocity([300.0, 0.0]), circle(0.1).sensor_of_sensors())?;
    let face = world.add(Body::kinematic().at([2.0, 0.0]), circle(0.2).sensor())?;
    world.add(Body::kinematic().at([3.0, 0.0]), circle(0.2).sensor().filter(Filter::new().mask(2)))?;
    run(&mut world, 1);
    let seen: Vec<_> = world.events().map(|event| (event.kind, event.a.body, event.b.body)).collect();
    assert_eq!(seen, [(Entered, fist, face), (Left, fist, face)]);
    Ok(())
}

#[test]
fn random_crossings_match_a_fine_sampling_of_the_path() -> Checked {
    use backstop::Pose;
    use backstop::geometry::{Convex, distance};

    let (mut rng, mut crossed) = (fastrand::Rng::with_seed(3), 0);
    for case in 0..600 {
        let mut world = World::<2, 2, 1, 0, 16>::new();
        let [zone, stick] = [(); 2].map(|()| Convex::rect(0.01 + rng.f32(), 0.01 + 0.1 * rng.f32()).unwrap());
        let (from, turn) = (Vec2::new(-2.0, signed(&mut rng)), 3.0 * signed(&mut rng));
        let motion = Vec2::new(1.0 + 4.0 * rng.f32(), signed(&mut rng));
        world.add(Body::fixed(), Shape::from(zone).sensor())?;
        world.add(Body::dynamic().at(from).velocity(motion * (1.0 / DT)).spin(turn / DT), stick.into())?;
        run(&mut world, 1);
        let gap = |at: f32| {
            distance(zone.hull(), Pose::IDENTITY, stick.hull(), Pose::new(from + motion * at, turn * at)).distance
        };
        let first = (0..=400).map(|k| k as f32 / 400.0).find(|&at| gap(at) == 0.0);
        let events: Vec<_> = world.events().collect();
        if let Some(entered) = events.first() {
            assert!(
                gap(entered.time / DT) < 1e-3 && first.is_none_or(|at| entered.time / DT < at + 0.01),
                "case {case}"
            );
            assert_eq!(events.len() % 2 == 1, gap(1.0) < 2e-4, "case {case}");
            crossed += 1;
        } else {
            assert_eq!(first, None, "case {case}");
        }
    }
    assert!(crossed > 100);
    Ok(())
}
