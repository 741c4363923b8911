//! When a budget or an array runs out, and the bound on a step's work.

use std::collections::HashSet;

use backstop::{Capacity, Joint};

use crate::*;

/// Fills the middle of a room with a grid of balls and boxes that fly at up to `speed`.
fn crowd(world: &mut AnyWorld, kind: Body, count: u8, speed: f32, finish: fn(Shape) -> Shape) -> Vec<BodyId> {
    let mut rng = fastrand::Rng::with_seed(7);
    let add = |k: u8| {
        let at = [f32::from(k % 5) * 0.35 - 0.7, f32::from(k / 5) * 0.35 - 0.7];
        let body = kind.at(at).velocity(Vec2::new(signed(&mut rng), signed(&mut rng)) * speed);
        world.add(body, finish(if k.is_multiple_of(2) { circle(0.15) } else { rect(0.3, 0.2) })).unwrap()
    };
    (0..count).map(add).collect()
}

fn inside(world: &AnyWorld, bodies: &[BodyId]) -> bool {
    bodies.iter().all(|&body| reach(place(world, body)) < 0.93)
}

#[test]
fn a_ball_that_is_out_of_impacts_is_held_and_reported_and_goes_on_in_the_next_step() -> Checked {
    for budget in [0, 1, 4] {
        let mut world = space();
        world.set_settings(Settings::new().impact_budget(budget))?;
        room(&mut world, Body::fixed(), 1.0);
        let ball = world.add(Body::dynamic().velocity([2000.0, 0.0]), elastic(0.1))?;
        let idle = world.add(Body::dynamic().at([0.0, 0.5]).velocity([0.6, 0.0]), elastic(0.1))?;
        let mut side = -1.0;
        for _ in 0..20 {
            let report = run(&mut world, 1);
            assert_eq!(report.held.iter().collect::<Vec<_>>(), [ball]);
            assert!(world.body(ball)?.was_held() && !world.body(idle)?.was_held());
            // It crosses the room an odd or an even number of times, and loses none of its speed.
            assert_eq!(report.impacts, u32::from(budget) + 1);
            side *= if budget % 2 == 0 { -1.0 } else { 1.0 };
            assert_near!(place(&world, ball).x.abs(), 0.9, 0.005);
            assert!(budget % 2 == 1 || place(&world, ball).x * side > 0.0);
            assert_near!(velocity(&world, ball).length(), 2000.0, 0.1);
        }
        assert_near!(place(&world, idle).x, 0.2, 1e-4);
    }
    Ok(())
}

#[test]
fn on_any_budget_a_crowd_of_bullets_stays_in_and_none_is_frozen() -> Checked {
    for budget in [0, 1, 4] {
        let mut world = space();
        world.set_settings(Settings::new().impact_budget(budget))?;
        room(&mut world, Body::fixed(), 1.0);
        let bodies = crowd(&mut world, Body::bullet(), 10, 200.0, |shape| shape.restitution(1.0).friction(0.0));
        let (mut held, mut still) = (0, [0; 10]);
        for _ in 0..60 {
            let before: Vec<_> = bodies.iter().map(|&body| place(&world, body)).collect();
            let report = run(&mut world, 1);
            assert!(inside(&world, &bodies));
            assert_eq!(report.held.count(), world.bodies().filter(|body| body.was_held()).count());
            held += report.held.count();
            for (k, &body) in bodies.iter().enumerate() {
                still[k] = if place(&world, body) == before[k] { still[k] + 1 } else { 0 };
                assert!(still[k] < 10, "budget {budget}: body {k} is frozen");
            }
        }
        assert!(held > 60);
    }
    Ok(())
}

/// Crowds a small world, then thins the crowd.
fn overflows(world: &mut AnyWorld, capacity: Capacity) -> Checked {
    for (kind, speed) in [(Body::dynamic(), 1.0), (Body::dynamic(), 300.0), (Body::bullet(), 300.0)] {
        world.clear();
        world.set_settings(earthly())?;
        room(world, Body::fixed(), 1.0);
        let (bodies, mut named) = (crowd(world, kind, 15, speed, |shape| shape), false);
        for _ in 0..90 {
            named |= run(world, 1).overflow.contains(capacity);
            assert!(inside(world, &bodies));
        }
        assert!(named);
        bodies[2..].iter().try_for_each(|&body| world.remove_body(body))?;
        world.teleport(bodies[0], [0.0, 0.0], 0.0)?;
        world.teleport(bodies[1], [0.0, -0.5], 0.0)?;
        for &body in &bodies[..2] {
            world.set_velocity(body, Vec2::ZERO)?;
            world.set_spin(body, 0.0)?;
        }
        assert!((0..120).all(|_| run(world, 1).overflow.is_empty()));
        assert_near!(place(world, bodies[0]).y, -0.65, 0.012);
        assert!(!awake(world, bodies[0]));
    }
    Ok(())
}

#[test]
fn with_too_few_contacts_nothing_leaves_and_the_world_recovers() -> Checked {
    overflows(&mut World::<16, 19, 3, 0, 0, 0, 0, 4, 60>::new(), Capacity::Contacts)
}

#[test]
fn with_too_few_pairs_nothing_leaves_and_the_world_recovers() -> Checked {
    overflows(&mut World::<16, 19, 12, 0, 0, 0, 0, 4, 1>::new(), Capacity::Pairs)
}

#[test]
fn with_too_few_events_bodies_move_the_same_and_every_beginning_has_its_end() -> Checked {
    let (mut small, mut large) = (World::<18, 21, 64, 0, 6>::new(), Box::new(World::<18, 21, 64, 0, 1024>::new()));
    let mut bodies = Vec::new();
    for world in [&mut *small, &mut **large] {
        world.set_settings(earthly())?;
        room(world, Body::fixed(), 1.0);
        world.add(Body::fixed(), circle(0.1).sensor())?;
        bodies = crowd(world, Body::dynamic(), 15, 20.0, |shape| shape.restitution(0.5).events());
    }
    let (mut open, mut named) = (HashSet::new(), false);
    let mut follow = |world: &mut AnyWorld| {
        for event in world.events() {
            let pair = [event.a, event.b].map(|party| (party.shape, party.piece));
            match event.kind {
                EventKind::Began | EventKind::Entered => assert!(open.insert(pair)),
                EventKind::Ended | EventKind::Left => assert!(open.remove(&pair)),
                _ => assert!(open.contains(&pair)),
            }
        }
        open.len()
    };
    for step in 0..120 {
        named |= run(&mut small, 1).overflow.contains(Capacity::Events);
        assert!(run(&mut large, 1).overflow.is_empty() && large.events().count() < 1024);
        assert!(inside(&small, &bodies) && bodies.iter().all(|&body| place(&small, body) == place(&large, body)));
        if step % 3 == 0 {
            follow(&mut small);
        }
    }
    bodies.iter().try_for_each(|&body| small.remove_body(body))?;
    assert!(named && follow(&mut small) == 0);
    small.add(Body::dynamic().at([0.5, -0.5]), circle(0.1).events())?;
    assert!((0..60).all(|_| run(&mut small, 1).overflow.is_empty()));
    assert_eq!(kinds(&mut small), [EventKind::Began, EventKind::Hit]);
    Ok(())
}

#[test]
fn a_squeeze_is_reported_and_the_static_wall_wins() -> Checked {
    for (speed, shape) in [0.5, 5.0, 200.0].into_iter().flat_map(|v| [(v, circle(0.2)), (v, rect(0.4, 0.4))]) {
        let mut world = space();
        world.add(Body::fixed(), Shape::segment([0.0, -50.0], [0.0, 50.0])?)?;
        let press = world.add(Body::kinematic().at([1.0, 0.0]).velocity([-speed, 0.0]), rect(0.2, 100.0))?;
        let (nut, mut reported) = (world.add(Body::dynamic().at([0.5, 0.0]), shape)?, false);
        while place(&world, press).x > -1.0 {
            let report = run(&mut world, 1);
            assert_eq!(report.squeezed.iter().any(|body| body == nut), world.body(nut)?.was_squeezed());
            reported |= !report.squeezed.is_empty();
            assert!(place(&world, nut).x > 0.18, "at {speed}: {:?}", place(&world, nut));
            assert_eq!(velocity(&world, press).x, -speed);
        }
        assert!(reported && run(&mut world, 1).squeezed.is_empty());
    }
    Ok(())
}

#[test]
fn the_work_in_a_step_keeps_to_its_bound_in_the_worst_scenes() -> Checked {
    let scenes: [fn(&mut AnyWorld) -> Checked; 5] = [
        // Bumpers that gain speed at every bounce.
        |world| {
            room(world, Body::fixed(), 1.0);
            crowd(world, Body::bullet(), 15, 7000.0, |shape| shape.restitution(10.0));
            Ok(())
        },
        // A drum that makes half a turn a step.
        |world| {
            room(world, Body::kinematic().spin(188.0).velocity([300.0, 0.0]), 1.3);
            crowd(world, Body::bullet(), 10, 100.0, |shape| shape.restitution(0.5));
            Ok(())
        },
        // A press that closes on a crowd.
        |world| {
            room(world, Body::fixed(), 1.0);
            crowd(world, Body::bullet(), 10, 10.0, |shape| shape);
            world.add(Body::kinematic().at([0.0, 0.5]).velocity([0.0, -20.0]), rect(4.0, 0.1)).map(drop)
        },
        // A splinter that spins into a narrow corner.
        |world| {
            world.add(Body::fixed(), Shape::chain(&[[0.0, 0.3], [20.0, 0.0], [0.0, -0.3]].map(Vec2::from))?)?;
            world.add(Body::bullet().velocity([9000.0, 0.0]).spin(188.0), rect(0.3, 0.002).restitution(1.0)).map(drop)
        },
        // A flail in a room that is too small for it.
        |world| {
            let mut last = room(world, Body::fixed(), 1.0);
            for x in [-0.6, -0.3, 0.0, 0.3, 0.6] {
                let link = world.add(Body::bullet().at([x + 0.15, 0.5]), rect(0.3, 0.01).restitution(1.0))?;
                world.add_joint(Joint::revolute(last, link, [x, 0.5]).motor(180.0, 1e6).collide_connected())?;
                last = link;
            }
            Ok(())
        },
    ];
    for (index, scene) in scenes.into_iter().enumerate() {
        for (budget, max_substeps) in [(0, 1), (4, 8), (64, 8), (255, 255)] {
            let mut world = space();
            world.set_settings(earthly().impact_budget(budget).max_substeps(max_substeps))?;
            scene(&mut world)?;
            let bodies = world.bodies().filter(|body| body.mass() > 0.0).count() as u32;
            let mut impacts = 0;
            for _ in 0..6 {
                let report = run(&mut world, 1);
                let counters = report.counters;
                let within = report.impacts <= bodies * (u32::from(budget) + 64 + 4)
                    && report.substeps <= bodies * u32::from(max_substeps)
                    && counters.gjk.most <= 20
                    && counters.time_of_impact.most <= 20
                    && counters.root_finder.most <= 50
                    && counters.advancement.most <= 64;
                assert!(within, "scene {index}, budget {budget}: {report:?}");
                impacts += report.impacts;
            }
            assert!(impacts > 0, "scene {index}");
        }
    }
    Ok(())
}
