//! Joints keep their energy, bear heavy loads with true forces, and stay calm when they cannot all hold.

use std::f32::consts::TAU;

use backstop::{Joint, JointId};

use crate::joints::{parting, period, rig, weight};
use crate::*;

/// The kinetic energy of some bodies, and their potential energy under this gravity.
fn energy(world: &AnyWorld, bodies: &[BodyId], gravity: f32) -> f32 {
    let own = |&body: &BodyId| {
        let body = world.body(body).unwrap();
        let kinetic = body.mass() * body.velocity().length_squared() + body.inertia() * body.spin() * body.spin();
        0.5 * kinetic + body.mass() * gravity * body.center().y
    };
    bodies.iter().map(own).sum()
}

/// Links of 1 kg from point to point, each joined to the last by `tie`, and the first to `base`.
fn links(
    world: &mut AnyWorld,
    base: BodyId,
    points: &[Vec2],
    tie: impl Fn(BodyId, BodyId, Vec2) -> Joint,
) -> (Vec<BodyId>, Vec<JointId>) {
    let mut last = base;
    let mut add = |ends: &[Vec2]| {
        let span = ends[1] - ends[0];
        let body = Body::dynamic().at((ends[0] + ends[1]) * 0.5).angle(span.y.atan2(span.x));
        let shape = rect(span.length(), 0.1).density(10.0 / span.length());
        let link = world.add(body, shape.filter(backstop::Filter::new().group(1))).unwrap();
        (link, world.add_joint(tie(std::mem::replace(&mut last, link), link, ends[0])).unwrap())
    };
    points.windows(2).map(&mut add).unzip()
}

fn line(count: u8, step: [f32; 2]) -> Vec<Vec2> {
    (0..=count).map(|k| Vec2::from(step) * f32::from(k)).collect()
}

fn fastest(world: &AnyWorld, bodies: &[BodyId]) -> f32 {
    bodies.iter().map(|&body| velocity(world, body).length()).fold(0.0, f32::max)
}

#[test]
fn a_pendulum_let_go_from_level_has_its_energy_after_ten_seconds_at_any_step_rate() -> Checked {
    for (rate, hinged) in [30, 60, 144].into_iter().flat_map(|rate| [(rate, false), (rate, true)]) {
        let (mut world, frame) = rig();
        let bob = world.add(Body::dynamic().at([1.0, 0.0]).never_sleeps(), circle(0.1))?;
        let ties = [Joint::rod(frame, bob, [0.0, 0.0], [1.0, 0.0]), Joint::revolute(frame, bob, [0.0, 0.0])];
        world.add_joint(ties[usize::from(hinged)])?;
        let drop = world.body(bob)?.mass() * G;
        for _ in 0..10 * rate {
            world.step(1.0 / rate as f32)?;
            assert_near!(energy(&world, &[bob], G) / drop, 0.0, 0.01);
        }
    }
    Ok(())
}

#[test]
fn a_weight_that_circles_on_a_rod_keeps_its_energy() -> Checked {
    for speed in [5.0, 50.0] {
        let mut world = space();
        let frame = world.add_body(Body::fixed())?;
        let bob = world.add(Body::dynamic().at([1.0, 0.0]).velocity([0.0, speed]), circle(0.1))?;
        world.add_joint(Joint::rod(frame, bob, [0.0, 0.0], [1.0, 0.0]))?;
        run(&mut world, 300);
        assert_near!(velocity(&world, bob).length(), speed, 0.005 * speed);
    }
    Ok(())
}

#[test]
fn two_welded_bodies_keep_their_spin() -> Checked {
    let mut world = space();
    let [a, b] = [-0.5, 0.5].map(|x| Body::dynamic().at([x, 0.0]).velocity([0.0, TAU * x]).spin(TAU));
    let (a, b) = (world.add(a, rect(1.0, 0.2))?, world.add(b, rect(1.0, 0.2))?);
    world.add_joint(Joint::weld(a, b, [0.0, 0.0]))?;
    run(&mut world, 600);
    assert_near!(world.body(a)?.spin(), TAU, 0.01);
    Ok(())
}

#[test]
fn twenty_welded_boxes_stay_level_and_report_their_weight_and_moment_while_asleep() -> Checked {
    let (mut world, wall) = rig();
    let (boxes, welds) = links(&mut world, wall, &line(20, [0.25, 0.0]), Joint::weld);
    assert_eq!(run(&mut world, 120).awake, 0);
    assert_near!(place(&world, boxes[19]).y, 0.0, 0.005);
    assert_near!(world.joint(welds[0])?.force().y, 20.0 * G, 0.02 * 20.0 * G);
    assert_near!(world.joint(welds[0])?.torque(), 20.0 * G * 2.5, 0.02 * 20.0 * G * 2.5);
    Ok(())
}

#[test]
fn a_chain_bears_a_thousand_times_a_link_and_each_hinge_reports_what_hangs_from_it() -> Checked {
    let (mut world, beam) = rig();
    let (chain, hinges) = links(&mut world, beam, &line(20, [0.0, -0.25]), Joint::revolute);
    let load = weight(&mut world, [0.0, -5.25], 1000.0);
    world.add_joint(Joint::revolute(chain[19], load, [0.0, -5.0]))?;
    run(&mut world, 120);
    assert_near!(place(&world, load).y, -5.25, 0.005);
    for (hinge, below) in hinges.into_iter().zip((1001..=1020).rev()) {
        assert_near!(world.joint(hinge)?.force().y, below as f32 * G, 0.002 * below as f32 * G);
    }
    Ok(())
}

#[test]
fn the_banks_of_a_slack_bridge_bear_it_and_its_crate() -> Checked {
    for mass in [50.0, 1000.0] {
        let (mut world, bank) = rig();
        let knots: Vec<_> = (-10..=10i8).map(f32::from).map(|k| Vec2::new(0.5 * k, 0.01 * k * k)).collect();
        let (planks, mut hinges) = links(&mut world, bank, &knots, Joint::revolute);
        hinges.push(world.add_joint(Joint::revolute(bank, planks[19], knots[20]))?);
        let load = world.add(Body::dynamic().at([0.0, 0.4]), rect(1.0, 0.6).density(mass / 0.6))?;
        // The free hinges never come to rest, so the forces are those of statics only on average.
        let mut borne = 0.0;
        for _ in 0..1200 {
            run(&mut world, 1);
            assert!(hinges.iter().all(|&hinge| parting(&world, hinge) < 0.01) && place(&world, load).y > -0.5);
            borne += (world.joint(hinges[0])?.force().y + world.joint(hinges[20])?.force().y) / 1200.0;
        }
        assert_near!(borne, (mass + 20.0) * G, 0.02 * (mass + 20.0) * G);
    }
    Ok(())
}

#[test]
fn a_light_lift_raises_a_thousand_times_its_mass_on_a_crate() -> Checked {
    let (mut world, frame) = rig();
    let lift = world.add(Body::dynamic(), rect(2.0, 0.2).density(2.5))?;
    let rail = world.add_joint(Joint::prismatic(frame, lift, [0.0, 0.0], [0.0, 1.0]).motor(0.5, 20_000.0))?;
    weight(&mut world, [0.3, 0.35], 1.0);
    let anvil = weight(&mut world, [0.3, 0.85], 1000.0);
    run(&mut world, 180);
    assert_near!(place(&world, anvil).y - place(&world, lift).y, 0.85, 0.015);
    assert_near!(velocity(&world, anvil).y, 0.5, 0.005);
    assert_near!(world.joint(rail)?.force().y, 1002.0 * G, 0.02 * 1002.0 * G);
    Ok(())
}

#[test]
fn a_truss_of_closed_loops_bears_a_heavy_load_at_its_tip() -> Checked {
    let (mut world, wall) = rig();
    let mut last = [(wall, Vec2::new(0.0, 0.0)), (wall, Vec2::new(0.0, 1.0))];
    for k in 1..=10u8 {
        let at = Vec2::new(0.5 * f32::from(k), f32::from((k + 1) % 2));
        let node = world.add(Body::dynamic().at(at), rect(0.1, 0.1).density(100.0))?;
        for (other, from) in last {
            world.add_joint(Joint::rod(other, node, from, at))?;
        }
        last = [last[1], (node, at)];
    }
    let (tip, at) = last[1];
    let load = weight(&mut world, [at.x, -2.0], 1000.0);
    world.add_joint(Joint::rope(tip, load, at, [at.x, -2.0]))?;
    run(&mut world, 180);
    assert_near!((place(&world, tip) - at).length(), 0.0, 0.01);
    Ok(())
}

#[test]
fn a_chain_that_is_just_taut_or_too_short_is_straight_and_still_and_shares_the_error() -> Checked {
    for shortfall in [0.0, 0.001, 0.05, 0.5, 5.0] {
        let (mut world, post) = rig();
        world.set_settings(Settings::new().gravity([0.0, -G]).sleep(false))?;
        let far_post = world.add_body(Body::fixed())?;
        let (chain, mut hinges) = links(&mut world, post, &line(10, [0.4, 0.0]), Joint::revolute);
        hinges.push(world.add_joint(Joint::revolute(far_post, chain[9], [4.0, 0.0]))?);
        world.teleport(far_post, [shortfall, 0.0], 0.0)?;
        for step in 0..300 {
            let before = place(&world, chain[4]);
            run(&mut world, 1);
            let (speed, middle) = (fastest(&world, &chain), place(&world, chain[4]));
            assert!(speed < 2.0 * G * DT && middle.y.abs() < 0.01, "{shortfall} {step}: {speed} {middle:?}");
            let still = if shortfall < 0.05 { 0.02 } else { 0.002 };
            assert!(step < 120 || (speed < still && (middle - before).length() < 1e-4), "{shortfall} {step}: {speed}");
        }
        for hinge in hinges {
            let [a, b] = world.joint(hinge)?.anchors();
            assert_near!((a - b).length(), shortfall / 11.0, 0.001 + 0.002 * shortfall);
        }
    }
    Ok(())
}

#[test]
fn two_rods_that_cannot_both_hold_share_the_error() -> Checked {
    let (mut world, frame) = rig();
    let bob = weight(&mut world, [0.0, -1.5], 1.0);
    for length in [1.0, 2.0] {
        world.add_joint(Joint::rod(frame, bob, [0.0, 0.0], [0.0, -1.5]).length(length))?;
    }
    run(&mut world, 120);
    assert_near!(place(&world, bob).y, -1.5, 0.02);
    assert!(fastest(&world, &[bob]) < 0.01);
    Ok(())
}

#[test]
fn a_rope_that_snaps_taut_is_an_inelastic_hit() -> Checked {
    let mut world = space();
    let (a, b) = (weight(&mut world, [0.0, 0.0], 3.0), weight(&mut world, [1.0, 0.0], 1.0));
    world.add_joint(Joint::rope(a, b, [0.0, 0.0], [1.0, 0.0]).length(2.03))?;
    world.set_velocity(b, [8.0, 0.0])?;
    run(&mut world, 30);
    assert_near!(velocity(&world, a).x, 2.0, 0.001);
    assert_near!(velocity(&world, b).x, 2.0, 0.001);
    Ok(())
}

#[test]
fn a_ball_bounces_off_a_hinged_door_with_the_mass_that_the_hinge_gives_it() -> Checked {
    let mut world = space();
    let frame = world.add_body(Body::fixed())?;
    let door = world.add(Body::dynamic().at([0.0, 1.0]), rect(0.05, 2.0).density(30.0))?;
    world.add_joint(Joint::revolute(frame, door, [0.0, 0.0]))?;
    let ball = world.add(Body::bullet().at([-0.3, 1.9]).velocity([4.0, 0.0]), elastic(0.1).density(30.0))?;
    let (mass, inertia) = (world.body(ball)?.mass(), world.body(door)?.inertia() + 3.0);
    run(&mut world, 6);
    let impulse = 2.0 * 4.0 / (1.0 / mass + 1.9 * 1.9 / inertia);
    assert_near!(world.body(door)?.spin(), -impulse * 1.9 / inertia, 0.02);
    Ok(())
}

#[test]
fn a_spring_at_an_eighth_of_the_step_rate_has_its_period_and_its_decay() -> Checked {
    for ratio in [0.0, 0.02] {
        let mut world = space();
        let (frame, bob) = (world.add_body(Body::fixed())?, weight(&mut world, [2.1, 0.0], 3.0));
        world.add_joint(Joint::spring(frame, bob, [0.0, 0.0], [2.1, 0.0]).length(2.0).springiness(7.5, ratio))?;
        assert_near!(period(&mut world, 120, |world| place(world, bob).x - 2.0) * 7.5, 1.0, 0.06);
        let omega = TAU * 7.5;
        let amplitude = (place(&world, bob).x - 2.0).hypot(velocity(&world, bob).x / omega);
        assert_near!((0.1 / amplitude).ln(), ratio * omega * 2.0, 0.05 * ratio * omega * 2.0 + 0.005);
    }
    Ok(())
}

#[test]
fn a_spring_too_stiff_for_the_step_gains_nothing_and_has_its_static_stretch() -> Checked {
    for (frequency, ratio) in [(20.0, 0.0), (20.0, 0.7), (60.0, 0.7)] {
        let mut world = sky();
        let bob = weight(&mut world, [0.0, 0.0], 2.0);
        world.add_joint(Joint::target(bob, [0.0, 0.0], 1e6).springiness(frequency, ratio))?;
        let sag = G / (TAU * frequency).powi(2);
        for _ in 0..300 {
            run(&mut world, 1);
            assert_near!(place(&world, bob).y, -sag, 1.01 * sag);
        }
        assert!(ratio == 0.0 || (place(&world, bob).y / sag + 1.0).abs() < 0.02);
    }
    Ok(())
}

#[test]
fn a_whip_keeps_its_energy_for_ten_seconds() -> Checked {
    for (count, rate) in [(5, 30), (5, 60), (10, 30), (10, 60), (10, 144)] {
        let (mut world, post) = rig();
        let (chain, _) = links(&mut world, post, &line(count, [0.4, 0.0]), Joint::revolute);
        // What it gives up in falling from level to straight down.
        let drop = G * 0.2 * f32::from(count * count);
        for _ in 0..10 * rate {
            world.step(1.0 / rate as f32)?;
            let share = energy(&world, &chain, G) / drop;
            assert!((-0.05..0.005).contains(&share), "{count} links at {rate} Hz: {share}");
        }
    }
    Ok(())
}

#[test]
fn a_wrecking_ball_swings_alike_when_the_step_changes_a_thousandfold() -> Checked {
    let swing = |steps: &[f32]| -> Result<[f32; 3], Error> {
        let (mut world, post) = rig();
        let points = line(8, [0.24, -0.32]);
        let (mut bodies, hinges) = links(&mut world, post, &points, Joint::revolute);
        let end = points[8] * 1.25;
        let ball = weight(&mut world, [end.x, end.y], 300.0);
        world.add_joint(Joint::rod(bodies[7], ball, points[8], end))?;
        bodies.push(ball);
        let before = energy(&world, &bodies, G);
        // The chain stops this blow in the first step.
        world.set_velocity(ball, [3.0, -4.0])?;
        for &dt in steps.iter().cycle().take(120 * steps.len()) {
            world.step(dt)?;
            assert!(hinges.iter().all(|&hinge| world.joint(hinge).unwrap().extension() < 0.001));
        }
        let Vec2 { x, y } = place(&world, ball);
        Ok([x, y, (energy(&world, &bodies, G) - before) / (300.0 * G * 0.8)])
    };
    let steady = swing(&[DT])?;
    for steps in [&[0.001 * DT, 0.999 * DT][..], &[1e-5, 1e-5, 1e-3, DT - 1.02e-3]] {
        let [x, y, gain] = swing(steps)?;
        assert_near!(x, steady[0], 0.03);
        assert_near!(y, steady[1], 0.03);
        assert_near!(gain, 0.0, 0.02);
    }
    Ok(())
}

#[test]
fn a_net_of_closed_loops_comes_to_rest_and_its_posts_bear_its_weight() -> Checked {
    let mut world = Box::new(World::<101, 100, 1, 180>::new());
    world.set_settings(earthly().sleep(false))?;
    let (frame, at) = (world.add_body(Body::fixed())?, |k: usize| Vec2::new((k % 10) as f32, -((k / 10) as f32)) * 0.5);
    let disc = circle(0.2).density(1.0 / (0.02 * TAU)).filter(backstop::Filter::new().group(1));
    let held = |k: usize| (3..7).contains(&k);
    let knots: Vec<_> =
        (0..100).map(|k| if held(k) { frame } else { world.add(Body::dynamic().at(at(k)), disc).unwrap() }).collect();
    let mut posts = Vec::new();
    for (a, b) in (0..100).filter(|k| k % 10 > 0).map(|k| (k - 1, k)).chain((10..100).map(|k| (k - 10, k))) {
        let (a, b) = if held(b) { (b, a) } else { (a, b) };
        if !held(b) {
            let hinge = world.add_joint(Joint::revolute(knots[a], knots[b], (at(a) + at(b)) * 0.5))?;
            posts.extend(held(a).then_some(hinge));
        }
    }
    (0..120).try_for_each(|_| world.step(DT).map(drop))?;
    assert!(fastest(&world, &knots) < 0.01);
    assert_near!(posts.iter().map(|&post| world.joint(post).unwrap().force().y).sum(), 96.0 * G, 0.02 * 96.0 * G);
    Ok(())
}

#[test]
fn a_heavy_block_is_lifted_out_of_the_crates_that_it_was_sunk_in_on_a_jointed_platform() -> Checked {
    let (mut world, frame) = rig();
    world.set_settings(earthly().sleep(false))?;
    let platform = world.add(Body::dynamic().at([0.0, -0.1]), rect(2.0, 0.2))?;
    world.add_joint(Joint::weld(frame, platform, [-1.0, -0.1]))?;
    // Each is 2 cm deep in the one below.
    let column = [1.0, 1.0, 1.0, 1000.0].into_iter().zip(0u8..).map(|(density, level)| {
        world.add(Body::dynamic().at([0.0, 0.23 + 0.48 * f32::from(level)]), rect(0.8, 0.5).density(density)).unwrap()
    });
    let column: Vec<_> = column.collect();
    run(&mut world, 30);
    // Each of the four contacts may keep its slop.
    assert_near!(place(&world, column[3]).y, 1.75 - 0.01, 0.011);
    assert!(column.iter().all(|&body| place(&world, body).x.abs() < 0.01) && fastest(&world, &column) < 0.01);
    Ok(())
}

#[test]
fn a_budget_of_work_cuts_a_jointed_solve_short_and_the_joints_still_hold() -> Checked {
    let work = |budget: Option<u32>| -> Result<(u32, bool), Error> {
        let (mut world, post) = rig();
        world.set_work_budget(budget);
        let mut points = line(12, [0.4, 0.0]);
        points.iter_mut().for_each(|point| point.y = 0.1 * point.x * (point.x - 4.8));
        let (planks, hinges) = links(&mut world, post, &points, Joint::revolute);
        world.add_joint(Joint::revolute(post, planks[11], points[12]))?;
        for k in 0..12 {
            let at = [1.6 + 0.42 * (k % 4) as f32, 0.42 * (k / 4) as f32 - 0.1];
            world.add(Body::dynamic().at(at), rect(0.4, 0.4).density(60.0))?;
        }
        let (mut total, mut ran_out) = (0, false);
        for _ in 0..90 {
            let report = world.step(DT)?;
            (total, ran_out) = (total + report.solver_visits, ran_out | report.out_of_work);
            assert!(hinges.iter().all(|&hinge| world.joint(hinge).unwrap().extension() < 0.02));
        }
        Ok((total, ran_out))
    };
    let (free, limited) = (work(None)?, work(Some(1500))?);
    assert!(!free.1 && limited.1 && 2 * limited.0 < free.0, "{free:?} {limited:?}");
    Ok(())
}
