//! Friction and damping on joints, breaking, winches, suspensions, gears and pulleys.

use std::f32::consts::TAU;

use backstop::{Joint, JointId};

use crate::joints::{bar, rig, weight};
use crate::*;

/// A disc of 1 kg with a radius of 0.1 m, hinged at its centre.
fn cog(world: &mut AnyWorld, carrier: BodyId, x: f32) -> (BodyId, JointId) {
    let cog = world.add(Body::dynamic().at([x, 0.0]), circle(0.1).density(200.0 / TAU)).unwrap();
    (cog, world.add_joint(Joint::revolute(carrier, cog, [x, 0.0])).unwrap())
}

#[test]
fn a_hinge_s_friction_slows_it_steadily_and_its_damping_exponentially() -> Checked {
    let mut world = space();
    let frame = world.add_body(Body::fixed())?;
    let [(rubbed, dry), (damped, wet)] = [0.0, 1.0].map(|x| cog(&mut world, frame, x));
    world.set_joint_friction(dry, 0.02)?;
    world.set_joint_damping(wet, 0.005)?;
    world.set_spin(rubbed, 6.0)?;
    world.set_spin(damped, 6.0)?;
    run(&mut world, 60);
    assert_near!(world.body(rubbed)?.spin(), 2.0, 0.01);
    assert_near!(world.body(damped)?.spin(), 6.0 * (-1.0f32).exp(), 0.01);
    run(&mut world, 40);
    assert_near!(world.body(rubbed)?.spin(), 0.0, 1e-4);
    Ok(())
}

#[test]
fn damping_or_friction_brings_a_swinging_rope_to_rest() -> Checked {
    for (friction, damping, rests) in [(0.0, 0.0, false), (0.3, 0.0, true), (0.0, 2.0, true)] {
        let (mut world, frame) = rig();
        let bob = world.add(Body::dynamic().at([0.6, -0.8]), rect(0.5, 0.5).density(4.0))?;
        world.add_joint(Joint::rope(frame, bob, [0.0, 0.0], [0.6, -0.8]).friction(friction).damping(damping))?;
        run(&mut world, 900);
        assert_eq!(!awake(&world, bob), rests, "{friction} {damping}");
    }
    Ok(())
}

#[test]
fn a_weak_weld_breaks_under_a_ball_which_goes_on_as_if_it_had_hit_a_loose_body() -> Checked {
    for restitution in [0.0, 0.5] {
        let mut world = space();
        let (wall, plate) = (world.add_body(Body::fixed())?, weight(&mut world, [1.0, 0.0], 5.0));
        let weld = world.add_joint(Joint::weld(wall, plate, [1.0, 0.0]).strength(100.0, 100.0))?;
        let shape = rect(0.2, 0.2).density(2500.0).restitution(restitution);
        let ball = world.add(Body::bullet().velocity([20.0, 0.0]), shape)?;
        run(&mut world, 3);
        let lost = 2000.0 - 100.0 * velocity(&world, ball).x - 5.0 * velocity(&world, plate).x;
        assert!((-0.01..=100.0 * DT + 0.01).contains(&lost), "{lost}");
        assert_near!(velocity(&world, ball).x, 20.0 * (100.0 - 5.0 * restitution) / 105.0, 0.05);
        let broke: Vec<_> = world.events().map(|event| (event.kind, event.joint, event.a.body, event.b.body)).collect();
        assert_eq!(broke, [(EventKind::Broke, weld, wall, plate)]);
        assert_eq!(world.joint(weld), Err(Error::StaleHandle));
    }
    Ok(())
}

#[test]
fn a_weld_breaks_just_below_its_load_s_force_or_torque_and_holds_just_above() -> Checked {
    // The bar weighs 30 N, and its centre is 1 m from the weld.
    for (force, torque, holds) in [(31.0, 31.0, true), (29.0, 31.0, false), (31.0, 29.0, false)] {
        let (mut world, wall) = rig();
        let beam = bar(&mut world);
        let weld = world.add_joint(Joint::weld(wall, beam, [0.0, 0.0]).strength(force, torque))?;
        run(&mut world, 60);
        assert_eq!(world.joint(weld).is_ok(), holds, "{force} {torque}");
    }
    Ok(())
}

#[test]
fn a_circling_weight_that_is_drawn_in_keeps_its_angular_momentum() -> Checked {
    for (winch, rope) in [(true, true), (true, false), (false, true), (false, false)] {
        let mut world = space();
        let (frame, bob) = (world.add_body(Body::fixed())?, weight(&mut world, [4.0, 0.0], 1.0));
        let tie = if rope { Joint::rope } else { Joint::rod };
        let line = world.add_joint(tie(frame, bob, [0.0, 0.0], [4.0, 0.0]))?;
        world.set_velocity(bob, [0.0, 3.0])?;
        world.set_winch(line, winch.then_some([-1.0, 1000.0]))?;
        for step in 1..=120u8 {
            if !winch {
                world.set_length(line, 4.0 - f32::from(step) * DT)?;
            }
            run(&mut world, 1);
        }
        assert_near!(place(&world, bob).length(), 2.0, 0.005);
        assert_near!(world.joint(line)?.length().unwrap(), 2.0, 0.005);
        assert_near!(place(&world, bob).cross(velocity(&world, bob)), 12.0, 0.1);
    }
    Ok(())
}

#[test]
fn a_winch_that_is_too_weak_lets_its_load_down() -> Checked {
    let (mut world, frame) = rig();
    let load = weight(&mut world, [0.0, -1.0], 10.0);
    let line = world.add_joint(Joint::rope(frame, load, [0.0, 0.0], [0.0, -1.0]).winch(-1.0, 80.0))?;
    run(&mut world, 60);
    assert_near!(velocity(&world, load).y, -2.0, 0.01);
    assert_near!(world.joint(line)?.length().unwrap(), 2.0, 0.01);
    Ok(())
}

#[test]
fn a_jump_in_a_rope_s_length_throws_nothing() -> Checked {
    let (mut world, frame) = rig();
    let load = weight(&mut world, [0.0, -4.0], 10.0);
    let line = world.add_joint(Joint::rope(frame, load, [0.0, 0.0], [0.0, -4.0]))?;
    world.set_length(line, 2.0)?;
    for step in 0..60 {
        run(&mut world, 1);
        assert!(velocity(&world, load).length() < 0.01 && place(&world, load).y < if step < 3 { -2.5 } else { -1.999 });
    }
    assert_near!(place(&world, load).y, -2.0, 0.001);
    Ok(())
}

#[test]
fn a_suspension_sags_by_the_frequency_of_what_it_carries() -> Checked {
    let (mut world, _) = ground();
    let chassis = world.add(Body::dynamic().at([0.0, 1.0]), rect(4.0, 0.5).density(500.0))?;
    let mut rides = Vec::new();
    for hub in [[-1.5, 0.4], [1.5, 0.4]] {
        let wheel = world.add(Body::dynamic().at(hub), circle(0.4).density(40.0))?;
        rides.push(world.add_joint(Joint::wheel(chassis, wheel, hub, [0.0, 1.0]).suspension(500.0, 4.0, 0.7))?);
    }
    run(&mut world, 180);
    let sag = G / (4.0 * TAU).powi(2);
    assert_near!(world.joint(rides[0])?.extension(), sag, 0.02 * sag);
    Ok(())
}

#[test]
fn gears_keep_their_phase_over_a_thousand_turns_on_a_carrier_that_turns() -> Checked {
    let mut world = space();
    let carrier = world.add(Body::dynamic().never_sleeps(), rect(2.0, 0.5).density(20.0))?;
    let [(_, driver), (_, driven)] = [-0.5, 0.5].map(|x| cog(&mut world, carrier, x));
    world.add_joint(Joint::gear(driver, driven, 3.0))?;
    world.set_motor(driver, 100.0, 1000.0)?;
    for _ in 0..3800 {
        run(&mut world, 1);
        let phase = world.joint(driver)?.angle() + 3.0 * world.joint(driven)?.angle();
        assert_near!(phase - TAU * (phase / TAU).round(), 0.0, 0.01);
    }
    assert!(world.body(carrier)?.spin() < -0.01);
    Ok(())
}

#[test]
fn a_pinion_lifts_a_rack_and_the_gear_goes_with_either_joint() -> Checked {
    let (mut world, frame) = rig();
    let ((_, axle), rack) = (cog(&mut world, frame, -1.0), weight(&mut world, [0.0, 0.0], 200.0));
    let rail = world.add_joint(Joint::prismatic(frame, rack, [0.0, 0.0], [0.0, 1.0]))?;
    let gear = world.add_joint(Joint::gear(axle, rail, -10.0))?;
    world.set_motor(axle, 5.0, 1000.0)?;
    run(&mut world, 60);
    assert_near!(velocity(&world, rack).y, 0.5, 0.002);
    assert_near!(world.joint(axle)?.torque(), 200.0, 4.0);
    assert_near!(world.joint(gear)?.force().y, 2000.0, 40.0);
    assert_eq!(world.add_joint(Joint::gear(gear, rail, 1.0)), Err(Error::WrongJointKind));
    world.remove_joint(rail)?;
    assert_eq!(world.joint(gear), Err(Error::StaleHandle));
    Ok(())
}

#[test]
fn a_block_and_tackle_accelerates_as_atwood_s_machine_and_can_go_slack() -> Checked {
    let mut world = sky();
    let (a, b) = (weight(&mut world, [-1.0, 0.0], 3.0), weight(&mut world, [1.0, 0.0], 4.0));
    let rope = world.add_joint(Joint::pulley(a, b, [-1.0, 0.0], [1.0, 0.0], [[-1.0, 5.0], [1.0, 5.0]], 2.0))?;
    run(&mut world, 30);
    // The tension T gives 3 a = 30 - T and 4 a / 2 = 2 T - 40, so a = 2.5 and T = 22.5.
    assert_near!(velocity(&world, a).y, -1.25, 0.005);
    assert_near!(world.joint(rope)?.force().y, 45.0, 0.5);
    world.set_velocity(a, [0.0, 5.0])?;
    run(&mut world, 6);
    assert_near!(velocity(&world, a).y, 4.0, 0.001);
    assert_eq!(world.joint(rope)?.force(), Vec2::ZERO);
    Ok(())
}

#[test]
fn a_load_that_is_hauled_up_to_its_pulley_stops_there_and_holds_the_other() -> Checked {
    for masses in [[1.0, 3.0], [1.0, 100.0], [1000.0, 1.0]] {
        let mut world = sky();
        let over = [[-1.0, 0.0], [1.0, 0.0]].map(Vec2::from);
        let (a, b) = (weight(&mut world, [-1.0, -1.0], masses[0]), weight(&mut world, [1.0, -1.0], masses[1]));
        world.add_joint(Joint::pulley(a, b, [-1.0, -1.0], [1.0, -1.0], over, 1.0))?;
        for _ in 0..120 {
            run(&mut world, 1);
            assert!((place(&world, a) - over[0]).length() + (place(&world, b) - over[1]).length() < 2.002);
        }
        assert_near!(place(&world, if masses[0] < masses[1] { a } else { b }).y, -0.05, 0.049);
        assert!(velocity(&world, a).length() + velocity(&world, b).length() < 0.001, "{masses:?}");
    }
    Ok(())
}

#[test]
fn every_setting_reads_back_as_it_was_set() -> Checked {
    let (mut world, frame) = rig();
    let (body, origin) = (weight(&mut world, [1.0, 0.0], 1.0), Vec2::ZERO);
    let wheel = world.add_joint(Joint::wheel(frame, body, origin, Vec2::Y).limits(-1.0, 2.0).motor(3.0, 4.0))?;
    let state = world.joint(wheel)?;
    assert_eq!((state.limits(), state.motor()), (Some([-1.0, 2.0]), Some([3.0, 4.0])));
    assert_eq!((state.springiness(), state.stiffness(), state.strength()), (Some([4.0, 0.7]), None, None));
    assert_eq!((state.length(), state.winch(), state.ratio(), state.max_force()), (None, None, None, None));
    world.set_stiffness(wheel, 5.0, 6.0)?;
    world.set_joint_friction(wheel, 7.0)?;
    world.set_joint_damping(wheel, 8.0)?;
    world.set_strength(wheel, Some([9.0, 10.0]))?;
    world.set_collide_connected(wheel, true)?;
    let state = world.joint(wheel)?;
    assert_eq!((state.springiness(), state.stiffness(), state.strength()), (None, Some([5.0, 6.0]), Some([9.0, 10.0])));
    assert_eq!((state.friction(), state.damping(), state.collides_connected()), (7.0, 8.0, true));
    world.set_springiness(wheel, 1.0, 2.0)?;
    assert_eq!(world.joint(wheel)?.springiness(), Some([1.0, 2.0]));

    let target = world.add_joint(Joint::target(body, origin, 1.0))?;
    let pulley = world.add_joint(Joint::pulley(frame, body, origin, origin, [Vec2::Y; 2], 2.0))?;
    world.set_max_force(target, 11.0)?;
    world.set_ratio(pulley, 0.5)?;
    assert_eq!(world.joint(target)?.max_force(), Some(11.0));
    assert_eq!((world.joint(pulley)?.ratio(), world.joint(pulley)?.length()), (Some(0.5), Some(3.0)));
    let before = world.hash();
    assert_eq!(world.set_winch(pulley, Some([1.0, 1.0])), Err(Error::WrongJointKind));
    assert!(world.set_ratio(pulley, -1.0).is_err() && world.set_joint_friction(wheel, f32::NAN).is_err());
    assert_eq!(world.hash(), before);
    Ok(())
}

#[test]
fn a_gear_on_a_kinematic_cog_leaves_its_carrier_to_another_island() -> Checked {
    let mut world = sky();
    let ground = world.add(Body::fixed().at([0.0, -1.0]), rect(20.0, 1.0))?;
    let (_, driven) = cog(&mut world, ground, 3.0);
    let carrier = world.add(Body::dynamic(), rect(1.0, 1.0))?;
    let (wheel, driver) = cog(&mut world, carrier, 0.0);
    world.add_joint(Joint::gear(driver, driven, 1.0))?;
    world.set_kind(wheel, backstop::BodyKind::Kinematic)?;
    run(&mut world, 30);
    assert_near!(world.body(carrier)?.position().y, 0.0, 0.01);
    Ok(())
}
