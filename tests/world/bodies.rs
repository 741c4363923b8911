//! What can be done to a body, and how it then moves.

use std::f32::consts::{FRAC_PI_2, PI};

use backstop::BodyKind;
use backstop::geometry::Mass;

use crate::*;

#[test]
fn a_thrown_body_follows_the_parabola_of_its_share_of_gravity() -> Checked {
    for scale in [1.0, 0.25, 0.0, -1.0] {
        let mut world = sky();
        let ball = world.add(Body::dynamic().velocity([3.0, 4.0]).gravity_scale(scale), circle(0.1))?;
        run(&mut world, 60);
        assert_near!(place(&world, ball).x, 3.0, 1e-4);
        assert_near!(place(&world, ball).y, 4.0 - 0.5 * G * scale, 1e-4);
        world.set_gravity_scale(ball, 2.0)?;
        run(&mut world, 30);
        assert_near!(velocity(&world, ball).y, 4.0 - G * scale - G, 1e-4);
    }
    Ok(())
}

#[test]
fn damping_decays_speed_and_spin_exponentially() -> Checked {
    let mut world = space();
    let ball = world.add(Body::dynamic().velocity([10.0, 0.0]).spin(-10.0).damping(1.0, 0.5), circle(0.1))?;
    run(&mut world, 60);
    assert_near!(velocity(&world, ball).x, 10.0 * (-1.0f32).exp(), 0.04);
    assert_near!(world.body(ball)?.spin(), -10.0 * (-0.5f32).exp(), 0.04);
    world.set_damping(ball, 1e9, 0.0)?;
    run(&mut world, 1);
    assert!((0.0..1e-3).contains(&velocity(&world, ball).x) && world.body(ball)?.spin() < -6.0);
    Ok(())
}

#[test]
fn ground_friction_stops_a_puck_in_its_braking_distance_and_holds_it_there() -> Checked {
    let mut world = space();
    let puck = world.add(Body::dynamic().velocity([3.0, 4.0]).spin(5.0), rect(1.0, 1.0))?;
    world.set_ground_friction(puck, 2.5)?;
    run(&mut world, 125);
    assert_near!(place(&world, puck).length(), 25.0 / 5.0, 0.05);
    world.apply_force(puck, [2.4, 0.0])?;
    run(&mut world, 1);
    assert_eq!((velocity(&world, puck), world.body(puck)?.spin()), (Vec2::ZERO, 0.0));
    Ok(())
}

#[test]
fn a_speed_cap_is_a_terminal_velocity_for_the_path_too() -> Checked {
    let mut world = sky();
    let ball = world.add(Body::dynamic().speed_cap(2.0), circle(0.1))?;
    run(&mut world, 60);
    let start = place(&world, ball).y;
    run(&mut world, 60);
    assert_near!(velocity(&world, ball).y, -2.0, 1e-5);
    assert_near!(place(&world, ball).y - start, -2.0, 0.1);
    world.set_speed_cap(ball, 0.0)?;
    run(&mut world, 60);
    assert_near!(velocity(&world, ball).y, -2.0 - G, 1e-3);
    Ok(())
}

#[test]
fn forces_last_one_step_and_impulses_act_at_once() -> Checked {
    let mut world = space();
    let (mass, inertia) = (6.0, 6.0 * (4.0 + 1.0) / 12.0);
    let slab = world.add(Body::dynamic(), rect(2.0, 1.0).density(3.0))?;
    world.apply_force(slab, [30.0, 0.0])?;
    world.apply_force_at(slab, [0.0, 60.0], [1.0, 0.0])?;
    world.apply_torque(slab, 15.0)?;
    run(&mut world, 3);
    assert_near!((velocity(&world, slab) - Vec2::new(30.0, 60.0) * (DT / mass)).length(), 0.0, 1e-6);
    assert_near!(world.body(slab)?.spin(), 75.0 * DT / inertia, 1e-6);

    let slab = world.add(Body::dynamic().at([10.0, 0.0]), rect(2.0, 1.0).density(3.0))?;
    world.apply_impulse(slab, [6.0, 0.0])?;
    world.apply_impulse_at(slab, [0.0, 12.0], [9.0, 0.0])?;
    world.apply_angular_impulse(slab, 2.0)?;
    assert_near!((velocity(&world, slab) - Vec2::new(1.0, 2.0)).length(), 0.0, 1e-6);
    assert_near!(world.body(slab)?.velocity_at([11.0, 0.0]).y, 2.0 - 10.0 / inertia, 1e-5);
    Ok(())
}

#[test]
fn a_body_that_is_disabled_forgets_the_forces_on_it() -> Checked {
    let mut world = space();
    let ball = world.add(Body::dynamic(), circle(0.5))?;
    world.apply_force(ball, [100.0, 0.0])?;
    world.set_enabled(ball, false)?;
    run(&mut world, 1);
    world.set_enabled(ball, true)?;
    run(&mut world, 1);
    assert_eq!(velocity(&world, ball), Vec2::ZERO);
    Ok(())
}

#[test]
fn a_compound_has_the_mass_of_its_parts_and_keeps_its_origin() -> Checked {
    let mut world = space();
    let body = world.add(Body::dynamic().at([5.0, 0.0]).angle(FRAC_PI_2), rect(1.0, 1.0))?;
    let head = world.add_shape(body, rect(1.0, 1.0).density(3.0).placed([2.0, 0.0], 0.0)?)?;
    world.add_shape(body, circle(9.0).sensor())?;
    assert_near!(world.body(body)?.mass(), 4.0, 1e-5);
    assert_near!(world.body(body)?.center().y, 1.5, 1e-5);
    assert_near!(world.body(body)?.inertia(), 4.0 / 6.0 + 1.5 * 1.5 + 3.0 * 0.25, 1e-5);
    assert_near!((place(&world, body) - Vec2::new(5.0, 0.0)).length(), 0.0, 1e-6);
    world.remove_shape(head)?;
    assert_near!(world.body(body)?.mass(), 1.0, 1e-6);
    assert_near!(world.body(body)?.center().y, 0.0, 1e-6);
    Ok(())
}

#[test]
fn a_mass_that_the_game_sets_outlasts_new_shapes_until_it_is_taken_back() -> Checked {
    let mut world = space();
    let body = world.add(Body::dynamic(), rect(1.0, 1.0))?;
    world.set_mass(body, Some(Mass { mass: 8.0, center: Vec2::X, inertia: 2.0 }))?;
    world.add_shape(body, rect(1.0, 1.0))?;
    world.apply_angular_impulse(body, 2.0 * PI)?;
    run(&mut world, 60);
    // Half a turn about the new centre.
    assert_near!((place(&world, body) - Vec2::new(2.0, 0.0)).length(), 0.0, 1e-4);
    assert_eq!(world.body(body)?.mass(), 8.0);
    world.set_mass(body, None)?;
    assert_near!(world.body(body)?.mass(), 2.0, 1e-6);
    Ok(())
}

#[test]
fn a_body_with_fixed_rotation_stands_on_its_corner() -> Checked {
    let (mut world, _) = ground();
    let block = world.add(Body::dynamic().at([0.0, 2.0]).angle(0.3).fixed_rotation(), rect(1.0, 1.0))?;
    run(&mut world, 90);
    assert_near!(world.body(block)?.angle(), 0.3, 1e-6);
    assert_near!(place(&world, block).y, 0.5 * (0.3f32.sin() + 0.3f32.cos()), 0.006);
    Ok(())
}

#[test]
fn a_body_behaves_as_whatever_kind_it_is_made() -> Checked {
    let (mut world, _) = ground();
    let shelf = world.add(Body::fixed().at([0.0, 3.0]), rect(2.0, 0.2))?;
    let block = world.add(Body::dynamic().at([0.0, 3.6]), rect(1.0, 1.0))?;
    run(&mut world, 60);
    world.set_kind(shelf, BodyKind::Kinematic)?;
    world.set_velocity(shelf, [0.0, 1.0])?;
    run(&mut world, 60);
    assert_near!(place(&world, block).y, 4.6, 0.01);
    world.set_kind(shelf, BodyKind::Static)?;
    run(&mut world, 60);
    assert_near!(place(&world, block).y, 4.6, 0.01);
    world.set_kind(shelf, BodyKind::Dynamic)?;
    assert_near!(world.body(shelf)?.mass(), 0.4, 1e-6);
    run(&mut world, 150);
    assert_near!(place(&world, block).y, 0.7, 0.015);
    world.set_kind(block, BodyKind::Static)?;
    assert_eq!((world.body(block)?.kind(), world.body(block)?.mass()), (BodyKind::Static, 0.0));
    Ok(())
}

#[test]
fn a_disabled_body_meets_nothing_and_goes_on_as_it_was() -> Checked {
    let mut world = space();
    let wall = world.add(Body::dynamic().at([1.0, 0.0]).velocity([0.0, 2.0]), rect(0.2, 2.0))?;
    let shot = world.add(Body::bullet().velocity([5.0, 0.0]), circle(0.1))?;
    world.set_enabled(wall, false)?;
    run(&mut world, 60);
    assert_eq!((place(&world, wall), world.body(wall)?.is_enabled()), (Vec2::X, false));
    assert_near!(place(&world, shot).x, 5.0, 1e-4);
    world.set_enabled(wall, true)?;
    run(&mut world, 60);
    assert_near!(place(&world, wall).y, 2.0, 1e-4);
    Ok(())
}

#[test]
fn a_teleport_crosses_walls_keeps_the_velocity_and_is_not_interpolated() -> Checked {
    let mut world = space();
    world.add(Body::fixed().at([5.0, 0.0]), rect(0.2, 4.0))?;
    let ball = world.add(Body::dynamic().velocity([-6.0, 0.0]), Shape::circle_at([0.0, 1.0], 0.1)?)?;
    run(&mut world, 1);
    assert_near!(world.body(ball)?.pose_at(0.25).position.x, -0.025, 1e-6);
    world.teleport(ball, [10.0, 0.0], PI)?;
    assert_near!(world.body(ball)?.pose_at(0.0).position.x, 10.0, 1e-6);
    assert_near!(world.body(ball)?.center().y, -1.0, 1e-6);
    run(&mut world, 90);
    assert_near!(place(&world, ball).x, 5.2, 0.006);
    Ok(())
}

#[test]
fn a_kinematic_body_reaches_its_target_by_the_shorter_turn_and_sweeps_what_is_in_the_way() -> Checked {
    let mut world = space();
    let bat = world.add(Body::kinematic().angle(3.1), rect(0.1, 2.0))?;
    let ball = world.add(Body::dynamic().at([2.0, 0.0]), circle(0.05))?;
    world.move_to(bat, [5.0, 0.0], -3.1, DT)?;
    assert_near!(world.body(bat)?.spin() * DT, 2.0 * PI - 6.2, 1e-5);
    run(&mut world, 1);
    assert_near!(place(&world, bat).x, 5.0, 1e-5);
    assert_near!(world.body(bat)?.angle(), -3.1, 1e-5);
    assert!(place(&world, ball).x > 5.08);
    Ok(())
}

#[test]
fn under_the_cheaper_rule_only_a_bullet_is_swept_against_ordinary_bodies() -> Checked {
    for (bullet, all_pairs) in [(false, false), (true, false), (false, true)] {
        let mut world = space();
        world.set_settings(Settings::new().sweep_ordinary_pairs(all_pairs))?;
        let plate = world.add(Body::dynamic().at([3.0, 0.0]), rect(0.1, 1.0))?;
        let shot = world.add(Body::dynamic().velocity([600.0, 0.0]), rect(0.1, 0.1).density(10.0))?;
        world.set_bullet(shot, bullet)?;
        run(&mut world, 1);
        assert_near!(velocity(&world, plate).x, if bullet || all_pairs { 300.0 } else { 0.0 }, 0.1);
    }
    Ok(())
}

#[test]
fn newtons_cradle_sends_out_as_many_balls_as_came_in() -> Checked {
    for (striking, speed, gap) in [(1, 2.0, 0.0), (2, 2.0, 0.0), (1, 2.0, 0.001), (2, 3.0, 0.003), (1, 300.0, 0.0)] {
        for kind in [Body::dynamic(), Body::bullet()].into_iter().skip(usize::from(speed > 10.0)) {
            let mut world = space();
            let balls = [0, 1, 2, 3, 4].map(|k| {
                let (back, speed) = if k < striking { (0.31, speed) } else { (0.0, 0.0) };
                world.add(kind.at([k as f32 * (0.5 + gap) - back, 0.0]).velocity([speed, 0.0]), elastic(0.25)).unwrap()
            });
            run(&mut world, 30);
            let found = balls.map(|ball| velocity(&world, ball).x / speed);
            let passed_on = (0..5).all(|k| (found[k] - f32::from(k >= 5 - striking)).abs() < 0.01);
            assert!(passed_on, "{striking} at {speed}, {gap} apart, {kind:?}: {found:?}");
        }
    }
    Ok(())
}
