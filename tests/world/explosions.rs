//! Explosions, and acting on a query's results.

use backstop::{Explosion, Gather, QueryFilter};

use super::*;

fn momentum(world: &AnyWorld, body: BodyId) -> Vec2 {
    velocity(world, body) * world.body(body).unwrap().mass()
}

#[test]
fn the_impulse_follows_the_width_that_a_shape_shows() -> Checked {
    for (shape, width) in [(rect(0.2, 2.0), 2.0), (rect(2.0, 0.2), 0.2), (circle(0.4), 0.8)] {
        let mut world = space();
        let body = world.add(Body::dynamic().at([3.0, 0.0]), shape)?;
        world.explode(Explosion::new([0.0, 0.0], 9.0, 5.0))?;
        assert_near!(momentum(&world, body).x, 5.0 * width, 0.02);
        assert_near!(world.body(body)?.spin(), 0.0, 1e-3);
    }
    Ok(())
}

#[test]
fn it_fades_beyond_the_radius() -> Checked {
    for (distance, share) in [(1.0, 1.0), (3.0, 0.5), (3.5, 0.25), (4.1, 0.0)] {
        let mut world = space();
        let body = world.add(Body::dynamic().at([0.0, -distance - 0.05]), rect(0.1, 0.1))?;
        world.explode(Explosion::new([0.0, 0.0], 2.0, 10.0).falloff(2.0))?;
        assert_near!(momentum(&world, body).y, -share, 2e-3);
    }
    Ok(())
}

#[test]
fn a_low_wall_shelters_what_is_in_its_shadow() -> Checked {
    // The wall's top, 0.1 up at 1 m, throws a shadow to 0.4 up at 4 m. So the plank shows from there to 1.
    for (covered, width, height) in [(true, 0.6, 0.7), (false, 2.0, 0.0)] {
        let mut world = space();
        world.add(Body::fixed(), Shape::segment([1.0, -5.0], [1.0, 0.1])?)?;
        let plank = world.add(Body::dynamic().at([4.1, 0.0]), rect(0.2, 2.0))?;
        let explosion = Explosion::new([0.0, 0.0], 9.0, 1.0);
        world.explode(if covered { explosion } else { explosion.without_cover() })?;
        assert_near!(momentum(&world, plank).x, width, 5e-3);
        assert_near!(world.body(plank)?.spin() * world.body(plank)?.inertia(), -width * height, 5e-3);
    }
    Ok(())
}

#[test]
fn a_burst_on_a_wall_or_inside_a_bomb_reaches_only_the_open_side() -> Checked {
    let mut world = space();
    world.add(Body::fixed().at([-0.5, 0.0]), rect(1.0, 9.0))?;
    let bomb = world.add(Body::dynamic().at([0.3, 0.0]), circle(0.2))?;
    let before = world.add(Body::dynamic().at([2.0, 3.0]), circle(0.5))?;
    let behind = world.add(Body::dynamic().at([-2.0, 0.0]), circle(0.5))?;
    for center in [[0.0, 3.0], [0.3, 0.0]] {
        let struck: Vec<_> = world.blasts(Explosion::new(center, 9.0, 1.0))?.map(|blast| blast.party.body).collect();
        assert!(struck.contains(&before) && struck.contains(&bomb) && !struck.contains(&behind));
    }
    Ok(())
}

#[test]
fn it_wakes_what_it_strikes_and_refuses_bad_values() -> Checked {
    let (mut world, _) = ground();
    let block = world.add(Body::dynamic().at([2.0, 0.5]), rect(1.0, 1.0))?;
    run(&mut world, 60);
    let hash = world.hash();
    for (x, radius, impulse) in [(f32::NAN, 1.0, 1.0), (0.0, -1.0, 1.0), (0.0, 9.0, f32::INFINITY)] {
        assert!(world.explode(Explosion::new([x, 0.5], radius, impulse)).is_err());
    }
    assert!(world.hash() == hash && !awake(&world, block));
    world.explode(Explosion::new([0.0, 0.5], 9.0, 1e18))?;
    assert!(awake(&world, block) && velocity(&world, block).length() <= 10_001.0);
    Ok(())
}

#[test]
fn gathered_results_let_the_world_change() -> Checked {
    let mut world = space();
    for _ in 0..3 {
        let body = world.add(Body::dynamic(), circle(1.0))?;
        world.add_shape(body, rect(1.0, 1.0))?;
    }
    let all = QueryFilter::new();
    assert_eq!(world.at_point([0.0, 0.0], all)?.gather::<5>().err(), Some(Error::BufferTooSmall));
    let found = world.at_point([0.0, 0.0], all)?.map(|party| party.body).gather_distinct::<3>()?;
    for body in found {
        world.remove_body(body)?;
    }
    assert_eq!(world.bodies().count(), 0);
    Ok(())
}
