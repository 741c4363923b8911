//! Joints and crowds in steps that are too violent for a straight path.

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
