//! Joints and crowds in steps that are too violent for a straight path.

use std::f32::consts::PI;

use backstop::{Joint, JointId};

use crate::*;

fn gape(world: &AnyWorld, joint: JointId) -> f32 {
    let [a, b] = world.joint(joint).unwrap().anchors();
    (a - b).length()
}

#[test]
fn a_body_waits_for_a_jointed_one_that_has_run_out_of_impacts() -> Checked {
    let mut world = space();
    world.set_settings(Settings::new().impact_budget(0))?;
    world.add(Body::fixed().at([1.0, 0.0]), rect(0.1, 0.1))?;
    // Only the first meets the post. The second would fly on for 5 m.
    let [first, second] =
        [0.0, 0.5].map(|y| world.add(Body::dynamic().at([0.0, y]).velocity([600.0, 0.0]), circle(0.1)));
    let hinge = world.add_joint(Joint::revolute(first?, second?, [0.0, 0.25]))?;
    assert_eq!(world.step(DT)?.held.count(), 2);
    assert!(gape(&world, hinge) < 0.03, "{}", gape(&world, hinge));
    Ok(())
}

#[test]
fn a_chain_that_is_struck_at_a_kilometre_a_second_stays_closed_in_every_step() -> Checked {
    let mut world = space();
    let mut last = world.add_body(Body::fixed())?;
    let mut hinges = Vec::new();
    for x in [0.0, 0.2, 0.4, 0.6] {
        let link = world.add(Body::dynamic().at([x + 0.1, 0.0]), rect(0.2, 0.04))?;
        hinges.push(world.add_joint(Joint::revolute(last, link, [x, 0.0]))?);
        last = link;
    }
    world.set_velocity(last, [0.0, 1000.0])?;
    for _ in 0..30 {
        run(&mut world, 1);
        let widest = hinges.iter().map(|&hinge| gape(&world, hinge)).fold(0.0, f32::max);
        assert!(widest < 0.03, "{widest}");
    }
    Ok(())
}

#[test]
fn a_pendulum_shorter_than_a_step_s_fall_is_no_faster_than_its_drop_allows() -> Checked {
    const LENGTH: f32 = 0.05;
    let mut world = sky();
    let frame = world.add_body(Body::fixed())?;
    let bob = world.add(Body::dynamic().at([LENGTH, 0.0]), circle(0.005))?;
    world.add_joint(Joint::revolute(frame, bob, Vec2::ZERO))?;
    for _ in 0..20 {
        world.step(0.25)?;
        // A hinge may be 2 mm open.
        let (speed, drop) = (world.body(bob)?.velocity().length(), 0.002 - place(&world, bob).y);
        assert!(0.5 * speed * speed <= 1.05 * G * drop, "{speed} m/s after {drop} m");
    }
    Ok(())
}

#[test]
fn a_strong_motor_holds_its_speed_through_an_impact() -> Checked {
    let mut world = space();
    let frame = world.add_body(Body::fixed())?;
    let ram = world.add(Body::dynamic(), rect(0.2, 0.2))?;
    let slider = world.add_joint(Joint::prismatic(frame, ram, Vec2::ZERO, [1.0, 0.0]).motor(60.0, 1e6))?;
    let load = world.add(Body::dynamic().at([0.7, 0.0]), rect(0.2, 0.2))?;
    run(&mut world, 1);
    assert_near!(place(&world, ram).x, 1.0, 0.01);
    assert_near!(world.body(load)?.velocity().x, 60.0, 0.2);
    // It has brought two bodies of 0.04 kg to speed.
    assert_near!(world.joint(slider)?.force().x * DT, 0.08 * 60.0, 0.02);
    Ok(())
}

#[test]
fn a_ball_tied_to_a_far_heavier_body_keeps_its_bounce() -> Checked {
    let mut world = space();
    let ball = || circle(0.1).restitution(1.0).friction(0.0);
    let barge = world.add(Body::dynamic().at([0.0, 3.0]), rect(2.0, 2.0))?;
    let tied = world.add(Body::dynamic().velocity([3.0, 0.0]), ball())?;
    world.add_joint(Joint::rope(barge, tied, [0.0, 3.0], Vec2::ZERO).length(9.0))?;
    // Near enough that the first step stops short, and the bounce comes in the second.
    let boulder = world.add(Body::dynamic().at([0.21, 0.0]), ball().density(99.0))?;
    run(&mut world, 3);
    assert_near!(world.body(boulder)?.velocity().x, 3.0 * 2.0 / 100.0, 0.001);
    assert_near!(world.body(tied)?.velocity().x, -3.0 * 98.0 / 100.0, 0.01);
    Ok(())
}

fn disc(radius: f32, mass: f32) -> Shape<'static> {
    circle(radius).density(mass / (PI * radius * radius))
}

#[test]
fn a_puck_that_a_pulley_holds_hard_against_a_ceiling_does_not_shake_the_rope_out() -> Checked {
    let mut world = sky();
    let over = [[0.0, 0.15], [2.0, 0.0]].map(Vec2::from);
    world.add(Body::fixed().at([0.0, 0.06]), rect(2.0, 0.1))?;
    let puck = world.add(Body::dynamic().at([0.03, 0.0]), disc(0.01, 1.0).friction(0.0))?;
    let load = world.add(Body::dynamic().at([2.0, -1.0]), disc(0.05, 200.0))?;
    world.add_joint(Joint::pulley(puck, load, [0.03, 0.0], [2.0, -1.0], over, 1.0))?;
    let rope = |world: &AnyWorld| (place(world, puck) - over[0]).length() + (place(world, load) - over[1]).length();
    let length = rope(&world);
    for _ in 0..20 {
        world.step(0.2)?;
        assert!(rope(&world) < length + 0.001, "{} of {length}", rope(&world));
    }
    Ok(())
}

#[test]
fn a_slider_that_is_thrown_far_out_keeps_its_bodies_in_line() -> Checked {
    let mut world = space();
    world.add(Body::fixed().at([4.0, 0.0]), rect(0.2, 100.0))?;
    let rail = world.add(Body::dynamic().velocity([-60.0, 30.0]), rect(0.008, 0.004))?;
    let ram = Body::bullet().at([0.03, 0.0]).velocity([300.0, 0.0]).spin(100.0);
    let ram = world.add(ram, rect(0.04, 0.04).density(4.0))?;
    world.add_joint(Joint::prismatic(rail, ram, [0.01, 0.0], [1.0, 0.0]))?;
    for _ in 0..12 {
        world.step(0.002)?;
        let (rail, ram) = (world.body(rail)?, world.body(ram)?);
        assert_near!(rail.rotation().undo(ram.position() - rail.position()).y, 0.0, 0.001);
        assert_near!(rail.spin(), ram.spin(), 0.1);
    }
    Ok(())
}

#[test]
fn a_blow_along_a_rod_takes_nothing_from_the_swing_that_follows() -> Checked {
    let mut world = sky();
    let frame = world.add_body(Body::fixed())?;
    let bob = world.add(Body::dynamic().at([0.1, 0.0]).velocity([10.0, 0.0]), circle(0.02))?;
    world.add_joint(Joint::rod(frame, bob, Vec2::ZERO, [0.1, 0.0]))?;
    run(&mut world, 5);
    assert_near!(0.5 * velocity(&world, bob).length_squared(), -G * place(&world, bob).y, 0.004);
    Ok(())
}

#[test]
fn a_whirl_that_is_slowed_gives_its_fixed_hub_no_speed() -> Checked {
    let mut world = sky();
    let frame = world.add_body(Body::fixed())?;
    let hub = world.add(Body::dynamic().fixed_rotation(), disc(0.03, 1.0))?;
    let speck = world.add(Body::dynamic().at([0.002, 0.0]).velocity([0.0, 10.0]).spin(5000.0), disc(0.001, 0.001))?;
    world.add_joint(Joint::revolute(frame, hub, Vec2::ZERO))?;
    world.add_joint(Joint::revolute(hub, speck, Vec2::ZERO))?;
    assert_eq!(world.step(0.2)?.held.count(), 2);
    assert!(velocity(&world, hub).length() < 0.001, "{:?}", velocity(&world, hub));
    Ok(())
}

#[test]
fn a_whirl_loses_about_a_hundredth_of_its_speed_each_time_that_it_is_held() -> Checked {
    let mut world = space();
    let frame = world.add_body(Body::fixed())?;
    let hub = world.add(Body::dynamic(), disc(0.002, 0.1))?;
    let bob = world.add(Body::dynamic().at([0.004, 0.0]).velocity([0.0, 18.0]), disc(0.002, 1.0))?;
    world.add_joint(Joint::weld(frame, hub, Vec2::ZERO))?;
    world.add_joint(Joint::rod(hub, bob, Vec2::ZERO, [0.004, 0.0]))?;
    world.step(0.01)?;
    let speed = velocity(&world, bob).length();
    for _ in 0..4 {
        assert_eq!(world.step(0.01)?.held.count(), 2);
    }
    assert_near!(velocity(&world, bob).length(), speed, 0.05 * speed);
    Ok(())
}

/// A floor, with four courses of 1 kg bricks that are 10 m wide.
fn wall() -> (Roomy, BodyId) {
    let (mut world, floor) = ground();
    for course in 0..4_u8 {
        for brick in 0..10 - course % 2 {
            let at = [f32::from(brick) + 0.5 * f32::from(course % 2) - 4.5, f32::from(course) + 0.5];
            world.add(Body::dynamic().at(at), rect(1.0, 1.0)).unwrap();
        }
    }
    (world, floor)
}

#[test]
fn a_crowd_bears_a_jointed_load_of_a_thousand_bricks() -> Checked {
    let (mut world, _) = wall();
    let slab = world.add(Body::dynamic().at([0.0, 4.5]), rect(10.0, 1.0).density(100.0))?;
    let knob = world.add(Body::dynamic().at([0.0, 5.3]), circle(0.1))?;
    world.add_joint(Joint::weld(slab, knob, [0.0, 5.0]))?;
    for _ in 0..90 {
        run(&mut world, 1);
        assert_near!(place(&world, slab).y, 4.5, 0.02);
    }
    Ok(())
}

#[test]
fn one_joint_does_not_multiply_the_work_of_a_crowd() -> Checked {
    let visits = |jointed: bool| -> Result<u32, Error> {
        let (mut world, floor) = wall();
        let body = if jointed { Body::dynamic() } else { Body::kinematic() };
        let ram = world.add(body.at([-5.5, 0.6]).velocity([1.0, 0.0]), rect(1.0, 1.0).density(20.0))?;
        if jointed {
            world.add_joint(Joint::prismatic(floor, ram, [-5.5, 0.6], [1.0, 0.0]).motor(1.0, 1e6))?;
        }
        Ok((0..60).map(|_| run(&mut world, 1).solver_visits).sum())
    };
    let (jointed, loose) = (visits(true)?, visits(false)?);
    assert!(jointed < 2 * loose, "{jointed} against {loose}");
    Ok(())
}
