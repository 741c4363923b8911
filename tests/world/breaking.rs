//! What the hook breaks.

use backstop::{Impact, Joint, Response, Terrain, Tile, TileMap};

use super::*;

type Court = World<16, 16, 16, 0, 16, 1, 16>;

/// Plays a ball from `x` at a row of bricks whose top is at 10, and returns the bricks broken and its velocity.
fn strike_row(world: &mut Court, x: f32) -> Result<(u32, Vec2), Error> {
    let ball = world.add(Body::dynamic().at([x, 50.0]).velocity([120.0, -160.0]), elastic(3.0).hooked())?;
    let mut broken = 0;
    for _ in 0..20 {
        world.step_with(0.02, |_| {
            broken += 1;
            Response::Break
        })?;
    }
    Ok((broken, velocity(world, ball)))
}

#[test]
fn a_ball_that_breaks_a_brick_leaves_as_from_a_flat_wall() -> Checked {
    static ROW: TileMap = TileMap::new(&[1; 10], 10, &[(1, Tile::SOLID)]).cell_size(25.0, 10.0);
    for (tiles, eighths) in [false, true].into_iter().flat_map(|tiles| (940..1020).map(move |x| (tiles, x))) {
        let mut world = Court::new();
        world.set_settings(Settings::new().unit(32.0))?;
        if tiles {
            let ground = world.add_body(Body::fixed())?;
            world.add_terrain(ground, Terrain::tiles(&ROW))?;
        }
        for column in 0..if tiles { 0 } else { 10 } {
            world.add(Body::fixed().at([12.5 + 25.0 * column as f32, 5.0]), rect(25.0, 10.0))?;
        }
        // It lands 27.75 further on, and there is a join at 150.
        let x = eighths as f32 / 8.0;
        let (broken, leaves) = strike_row(&mut world, x)?;
        assert!((leaves - Vec2::new(120.0, 160.0)).length() < 0.5, "from {x} it leaves at {leaves:?}");
        assert!(broken == 1 || (broken == 2 && (x + 27.75 - 150.0).abs() < 0.1), "from {x} it breaks {broken}");
    }
    Ok(())
}

#[test]
fn a_brick_that_two_balls_reach_at_once_breaks_once() -> Checked {
    let mut world = space();
    world.add(Body::fixed(), rect(4.0, 1.0))?;
    for x in [-1.0, 1.0] {
        world.add(Body::dynamic().at([x, 0.6]).velocity([0.0, -3.0]), elastic(0.1).hooked())?;
    }
    let mut asked = 0;
    world.step_with(DT, |_| {
        asked += 1;
        Response::Break
    })?;
    assert_eq!(asked, 1);
    Ok(())
}

#[test]
fn breaking_through_takes_the_strength_and_loses_no_time() -> Checked {
    // A stone of 2 kg at 60 m/s reaches the pane after 0.25 m.
    for (strength, speed) in [(0.0, 60.0), (-5.0, 60.0), (f32::NAN, 60.0), (40.0, 40.0), (f32::INFINITY, 0.0)] {
        let mut world = space();
        let pane = world.add(Body::fixed().at([0.8, 0.0]), rect(0.1, 4.0))?;
        let stone = world.add(Body::dynamic().velocity([60.0, 0.0]), rect(1.0, 1.0).density(2.0).hooked().events())?;
        world.step_with(DT, |_| Response::BreakThrough(strength))?;
        assert!(!world.shape(shape_of(&world, pane))?.is_enabled());
        assert_near!(velocity(&world, stone).x, speed, 1e-3);
        assert_near!(world.body(stone)?.spin(), 0.0, 1e-3);
        assert_near!(place(&world, stone).x, 0.25 + speed * (DT - 0.25 / 60.0), 2e-3);
        let hits: Vec<_> = world.events().map(|event| (event.kind, event.impulse.round())).collect();
        assert_eq!(hits, [(EventKind::Hit, 2.0 * (60.0 - speed))]);
    }
    Ok(())
}

#[test]
fn the_wall_behind_a_broken_pane_still_stops_the_shot() -> Checked {
    let mut world = space();
    world.add(Body::fixed().at([1.0, 0.0]).tag(1), rect(0.01, 4.0))?;
    world.add(Body::fixed().at([1.01, 0.0]), rect(0.01, 4.0))?;
    let shot = world.add(Body::bullet().velocity([900.0, 0.0]), circle(0.01).hooked())?;
    world.step_with(DT, |hit| if hit.obstacle.tag == 1 { Response::BreakThrough(0.0) } else { Response::Bounce })?;
    assert_near!(place(&world, shot).x, 0.995, 2e-3);
    Ok(())
}

#[test]
fn the_hook_sees_the_obstacle_as_it_is_at_the_impact() -> Checked {
    let mut world = space();
    // Balls of 1 and 3 kg close a gap of 1 m at 100 m/s.
    let density = 1.0 / (std::f32::consts::PI * 0.25);
    world.add(Body::bullet().velocity([80.0, 0.0]), elastic(0.5).density(density).hooked())?;
    world.add(Body::dynamic().at([2.0, 0.0]).velocity([-20.0, 0.0]).spin(5.0), elastic(0.5).density(3.0 * density))?;
    let mut seen: Option<Impact> = None;
    world.step_with(DT, |hit| {
        seen = Some(*hit);
        Response::Bounce
    })?;
    let hit = seen.unwrap();
    assert_near!(hit.obstacle_pose.position.x, 1.8, 1e-3);
    assert_near!(hit.obstacle_pose.rotation.angle(), 0.05, 1e-3);
    assert_eq!((hit.obstacle_velocity, hit.obstacle_spin), (Vec2::new(-20.0, 0.0), 5.0));
    assert_near!(hit.impulse, 2.0 * 0.75 * 100.0, 0.01);
    Ok(())
}

#[test]
fn a_body_that_loses_its_last_solid_shape_is_disabled_and_reported() -> Checked {
    for (response, spare) in [(Response::Break, false), (Response::BreakThrough(1.0), false), (Response::Break, true)] {
        let mut world = space();
        let target = world.add(Body::dynamic().at([1.0, 0.0]).tag(9), rect(0.2, 1.0))?;
        world.add_shape(target, Shape::circle_at([0.0, 9.0], 0.1)?.sensor())?;
        if spare {
            world.add_shape(target, Shape::circle_at([0.0, 5.0], 0.1)?)?;
        }
        let hanger = world.add(Body::dynamic().at([1.0, -5.0]), circle(0.1))?;
        world.add_joint(Joint::rope(target, hanger, [1.0, 0.0], [1.0, -5.0]).length(6.0))?;
        world.add(Body::bullet().velocity([90.0, 0.0]), circle(0.1).hooked())?;
        world.step_with(DT, |_| response)?;
        let told: Vec<_> = world.events().map(|event| (event.kind, event.a.body, event.a.tag)).collect();
        assert_eq!(told, if spare { vec![] } else { vec![(EventKind::Destroyed, target, 9)] });
        assert_eq!(world.body(target)?.is_enabled(), spare);
    }
    Ok(())
}
