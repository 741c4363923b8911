//! The work of a step: its budget, and what crushes and heaps cost without one.

use backstop::Joint;

use crate::*;

type Crowded = World<56, 60, 640>;

/// Fifty bodies in a bin that is ten wide, with its floor at 0. It is too tall for a crush to throw one out.
fn bin(body: Body, shape: Shape, mut at: impl FnMut(u8) -> Vec2) -> Result<(Box<Crowded>, Vec<BodyId>), Error> {
    let mut world = Box::new(Crowded::new());
    world.set_settings(earthly().sleep(false))?;
    world.add(Body::fixed().at([0.0, -0.5]), rect(4.0, 1.0))?;
    for side in [-1.0, 1.0] {
        world.add(Body::fixed().at([side * 1.65, 50.0]), rect(1.0, 100.0))?;
    }
    let bodies = (0..50).map(|k| world.add(body.at(at(k)), shape)).collect::<Result<_, _>>()?;
    Ok((world, bodies))
}

/// Bullets in rows, and a crusher that reaches them after a second.
fn crush(speed: f32, seed: u64) -> Result<(Box<Crowded>, Vec<BodyId>), Error> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let at =
        |k: u8| Vec2::new(f32::from(k % 10) * 0.22 - 1.0 + 0.005 * signed(&mut rng), 0.11 + f32::from(k / 10) * 0.21);
    let (mut world, bodies) = bin(Body::bullet(), circle(0.1), at)?;
    world.add(Body::kinematic().at([0.0, 1.4 + speed]).velocity([0.0, -speed]), rect(2.2, 0.6))?;
    Ok((world, bodies))
}

fn in_bin(world: &AnyWorld, bodies: &[BodyId]) -> bool {
    bodies.iter().all(|&body| place(world, body).y > 0.07 && place(world, body).x.abs() < 1.08)
}

fn assert_worst_is_within_20_times(all: &[u32], calm: &[u32]) {
    let (worst, mean) = (*all.iter().max().unwrap(), calm.iter().sum::<u32>() / calm.len() as u32);
    assert!(worst <= 20 * mean, "{worst} against {mean}");
}

#[test]
fn a_crush_takes_at_most_20_times_the_work_of_a_calm_step() -> Checked {
    for (speed, seed) in [1.0, 5.0, 20.0].into_iter().flat_map(|speed| (0..4).map(move |seed| (speed, seed))) {
        let (mut world, bodies) = crush(speed, seed)?;
        let reports: Vec<_> = (0..60 + (60.0 / speed) as u32).map(|_| run(&mut world, 1)).collect();
        let work: Vec<_> = reports.iter().map(Report::work).collect();
        assert_worst_is_within_20_times(&work, &work[30..55]);
        assert!(in_bin(&world, &bodies));
        assert!(reports.iter().any(|report| report.squeezed.count() > 25));
    }
    Ok(())
}

#[test]
fn a_heap_that_is_made_overlapping_comes_apart_for_at_most_20_times_the_work_of_a_calm_step() -> Checked {
    for (body, shape) in
        [(Body::bullet(), circle(0.1)), (Body::bullet(), rect(0.18, 0.18)), (Body::dynamic(), circle(0.1))]
    {
        let mut rng = fastrand::Rng::with_seed(2);
        let (mut world, bodies) =
            bin(body, shape, |_| Vec2::new(0.25 * signed(&mut rng), 0.4 + 0.25 * signed(&mut rng)))?;
        let work = (0..200).map(|_| run(&mut world, 1).work()).collect::<Vec<_>>();
        assert_worst_is_within_20_times(&work, &work[180..]);
        assert!(in_bin(&world, &bodies));
        for (k, &body) in bodies.iter().enumerate() {
            assert!(bodies[..k].iter().all(|&other| (place(&world, other) - place(&world, body)).length() > 0.165));
        }
    }
    Ok(())
}

/// The floor of `docs/sizing.md`, for what a world without joints has used.
fn floor(world: &AnyWorld) -> u32 {
    let backstop::Usage { bodies, shapes, contacts, pairs, .. } = world.usage();
    (2400 + 135 * bodies + 72 * contacts + 31 * pairs + 5 * shapes * shapes) as u32
}

/// Elastic bullets, each alone in a narrow room of its own.
fn rattlers(world: &mut AnyWorld, count: u8) -> Result<Vec<BodyId>, Error> {
    let add = |k: u8| {
        let at = Vec2::Y * (3.0 * f32::from(k));
        room(world, Body::fixed().at(at), 1.0);
        world.add(Body::bullet().at(at).velocity([3000.0, 0.0]), elastic(0.1))
    };
    (0..count).map(add).collect()
}

#[test]
fn a_step_costs_at_most_the_floor_and_the_budget_and_says_when_it_ran_out() -> Checked {
    for budget in [0, 1000, 10_000] {
        let (mut world, bodies) = crush(5.0, 1)?;
        world.set_work_budget(Some(budget));
        assert_eq!(world.work_budget(), Some(budget));
        let mut squeezed = false;
        for _ in 0..150 {
            let report = run(&mut world, 1);
            assert!(report.work() <= floor(&world) + budget && in_bin(&world, &bodies));
            assert!(report.out_of_work || report.time_lost == 0.0);
            squeezed |= report.out_of_work && !report.squeezed.is_empty();
        }
        assert!(squeezed, "the crusher must not stop the world for ever");
    }
    Ok(())
}

#[test]
fn a_budget_that_is_enough_changes_nothing() -> Checked {
    let (mut free, mut budgeted) = (space(), space());
    let bodies = rattlers(&mut free, 8)?;
    rattlers(&mut budgeted, 8)?;
    for _ in 0..10 {
        budgeted.set_work_budget(Some(run(&mut free, 1).work()));
        assert!(!run(&mut budgeted, 1).out_of_work);
        assert!(bodies.iter().all(|&body| place(&free, body) == place(&budgeted, body)));
    }
    Ok(())
}

#[test]
fn bodies_that_need_the_same_work_lose_the_same_time_and_one_that_needs_none_loses_none() -> Checked {
    let mut world = space();
    let bodies = rattlers(&mut world, 8)?;
    let idle = world.add(Body::dynamic().at([10.0, 0.0]).velocity([6.0, 0.0]), circle(0.1))?;
    let (need, mut bounces) = (run(&mut world, 1).work(), [0_u32; 8]);
    world.set_work_budget(Some(need / 10));
    for &body in &bodies {
        let shape = shape_of(&world, body);
        world.replace_shape(shape, elastic(0.1).hooked())?;
    }
    for _ in 0..20 {
        let report = world.step_with(DT, |impact| {
            bounces[bodies.iter().position(|&body| body == impact.mover.body).unwrap()] += 1;
            backstop::Response::Bounce
        })?;
        assert!(report.out_of_work && report.held.count() == 8 && report.work() < need / 4);
    }
    // A step may give some bodies one impact more than it gives the others.
    assert!(bounces.iter().all(|&count| count >= 40 && count.abs_diff(bounces[0]) <= 20), "{bounces:?}");
    assert_near!(place(&world, idle).x, 12.1, 1e-3);
    Ok(())
}

#[test]
fn a_jointed_group_loses_time_as_one_and_stays_closed() -> Checked {
    let mut world = sky();
    room(&mut world, Body::fixed(), 1.0);
    let at = |k: u8| Vec2::new(0.25 * f32::from(k) - 0.5, 0.0);
    let link = |k: u8| world.add(Body::dynamic().at(at(k)).velocity([40.0, 70.0]), rect(0.2, 0.1).restitution(0.9));
    let links = (0..5).map(link).collect::<Result<Vec<_>, _>>()?;
    for (k, pair) in (0..).zip(links.windows(2)) {
        world.add_joint(Joint::revolute(pair[0], pair[1], at(k) + Vec2::X * 0.125))?;
    }
    world.set_work_budget(Some(0));
    let mut held = 0;
    for _ in 0..60 {
        let report = run(&mut world, 1);
        assert!(report.held.is_empty() || report.held.count() == 5);
        held += report.held.count();
        let end = |body: BodyId, side: f32| world.body(body).unwrap().pose().to_world(Vec2::X * (0.125 * side));
        assert!(links.windows(2).all(|pair| (end(pair[0], 1.0) - end(pair[1], -1.0)).length() < 0.02));
        assert!(links.iter().all(|&body| reach(place(&world, body)) < 0.97));
    }
    assert!(held > 0);
    Ok(())
}

#[test]
fn with_no_work_at_all_a_crowd_of_bullets_stays_in_and_keeps_moving() -> Checked {
    let (mut world, mut rng) = (space(), fastrand::Rng::with_seed(5));
    room(&mut world, Body::fixed(), 1.0);
    let add = |k: u8| {
        let at = [f32::from(k % 6) * 0.3 - 0.75, f32::from(k / 6) * 0.3 - 0.75];
        world.add(Body::bullet().at(at).velocity(Vec2::new(signed(&mut rng), signed(&mut rng)) * 500.0), elastic(0.05))
    };
    let bodies = (0..36).map(add).collect::<Result<Vec<_>, _>>()?;
    world.set_work_budget(Some(0));
    let (mut lost, mut travelled) = (0.0, [0.0; 36]);
    for _ in 0..120 {
        let before: Vec<_> = bodies.iter().map(|&body| place(&world, body)).collect();
        let report = run(&mut world, 1);
        assert!(report.work() <= floor(&world) && (0.0..=DT).contains(&report.time_lost));
        lost += report.time_lost;
        for (k, &body) in bodies.iter().enumerate() {
            assert!(reach(place(&world, body)) < 0.97);
            travelled[k] += (place(&world, body) - before[k]).length();
        }
    }
    assert!(lost > 0.0 && travelled.iter().all(|&distance| distance > 1.0), "{lost} {travelled:?}");
    Ok(())
}

#[test]
fn a_blow_on_a_long_paddle_costs_nothing_for_the_bodies_that_are_only_in_its_box() -> Checked {
    let extra_work = |bystanders: u8| -> Result<u32, Error> {
        let mut world = Box::new(World::<56, 60, 64, 1>::new());
        let frame = world.add_body(Body::fixed())?;
        let paddle = world.add(Body::dynamic().angle(0.8), rect(20.0, 0.2))?;
        world.add_joint(Joint::revolute(frame, paddle, Vec2::ZERO))?;
        for k in 0..bystanders {
            world
                .add(Body::dynamic().at([2.0 + f32::from(k % 8) * 0.5, -2.0 - f32::from(k / 8) * 0.5]), circle(0.1))?;
        }
        let ball = world.add(Body::bullet().at([-0.5, 0.5]), circle(0.1))?;
        let calm = run(&mut world, 3).work();
        world.set_velocity(ball, [40.0, -40.0])?;
        let report = world.step(DT)?;
        assert_eq!(report.impacts, 1);
        Ok(report.work() - calm)
    };
    assert!(extra_work(48)? < extra_work(0)? + 48);
    Ok(())
}
