//! Projectiles, against ballistics.

use backstop::{
    AnyWorld, Body, Capacity, Error, Fate, Filter, Projectile, Projectiles, Quantity, QueryFilter, Settings, Shape,
    Strike, Terrain, Tile, TileMap, Vec2, World,
};
use fastrand::Rng;

type Range = World<16, 16, 32, 0, 8, 1>;
const DT: f32 = 1.0 / 60.0;

fn range(gravity: f32) -> Range {
    let mut world = Range::new();
    world.set_settings(Settings::new().gravity([0.0, -gravity])).unwrap();
    world
}

/// Flies one projectile, and gives its strikes with their times since the start, and what is left of it.
fn shoot(world: &mut AnyWorld, shot: Projectile, steps: u32, fate: Fate) -> (Vec<Strike>, Option<Projectile>) {
    let (mut pool, mut strikes) = (Projectiles::<1>::new(), Vec::new());
    pool.fire(shot).unwrap();
    for step in 0..steps {
        world.step(DT).unwrap();
        let record = |_: &mut AnyWorld, strike: &Strike| {
            strikes.push(*strike);
            strikes.last_mut().unwrap().time += step as f32 * DT;
            fate
        };
        pool.step(world, DT, QueryFilter::new(), record).unwrap();
    }
    (strikes, pool.iter().next().copied())
}

#[test]
fn a_shell_lands_at_its_ballistic_range() -> Result<(), Error> {
    let mut world = range(20.0);
    world.add(Body::fixed(), Shape::segment([1.0, 0.0], [400.0, 0.0])?)?;
    let shell = Projectile::new([0.0, 0.0], [30.0, 20.3]).gravity_scale(0.5);
    let (strikes, left) = shoot(&mut world, shell, 300, Fate::Stop);
    assert!(strikes.len() == 1 && left.is_none());
    assert!((strikes[0].time - 4.06).abs() < 1e-3 && (strikes[0].point.x - 30.0 * 4.06).abs() < 0.01);
    assert!((strikes[0].projectile.velocity().y + 20.3).abs() < 0.01);
    Ok(())
}

#[test]
fn it_flies_for_its_lifetime_and_no_further() -> Result<(), Error> {
    let mut world = range(0.0);
    world.add(Body::fixed(), Shape::segment([25.0, -1.0], [25.0, 1.0])?)?;
    for (lifetime, hits) in [(0.0249, 0), (0.0251, 1)] {
        let shot = Projectile::new([0.0, 0.0], [1000.0, 0.0]).lifetime(lifetime);
        let (strikes, left) = shoot(&mut world, shot, 2, Fate::Pierce);
        assert_eq!((strikes.len(), left), (hits, None));
    }
    assert_eq!(shoot(&mut world, Projectile::new([0.0, 0.0], [0.0, 9000.0]), 20, Fate::Stop).1, None);
    Ok(())
}

#[test]
fn one_fired_inside_a_wall_hits_at_time_0() -> Result<(), Error> {
    static ROCK: TileMap = TileMap::new(&[1; 25], 5, &[(1, Tile::SOLID)]);
    let mut world = range(10.0);
    world.add(Body::fixed().at([-5.0, 0.0]), Shape::rect(1.0, 1.0)?)?;
    let ground = world.add_body(Body::fixed())?;
    world.add_terrain(ground, Terrain::tiles(&ROCK))?;
    for (from, fate) in [([-4.6, 0.0], Fate::Stop), ([2.5, 2.5], Fate::Bounce(1.0))] {
        let (strikes, left) = shoot(&mut world, Projectile::new(from, [500.0, 0.0]), 1, fate);
        assert_eq!((strikes.len(), strikes[0].time, left), (1, 0.0, None));
    }
    Ok(())
}

#[test]
fn a_moving_target_is_met_where_it_was_at_that_moment() -> Result<(), Error> {
    for body in [Body::kinematic(), Body::dynamic(), Body::bullet()] {
        // The shot is at x = 5 half way through the step, and the target covers 10 m in it.
        for (start, hits) in [(-5.0, true), (0.0, false), (-10.0, false)] {
            let mut world = range(0.0);
            world.add(body.at([5.05, start]).velocity([0.0, 600.0]), Shape::rect(0.1, 0.4)?)?;
            let (strikes, _) = shoot(&mut world, Projectile::new([0.0, 0.0], [600.0, 0.0]), 1, Fate::Stop);
            assert_eq!(strikes.len(), usize::from(hits));
            assert!(strikes.iter().all(|strike| (strike.time - 0.5 * DT).abs() < 1e-6));
        }
    }
    Ok(())
}

#[test]
fn a_turning_bat_strikes_one_at_rest_to_twice_its_own_speed() -> Result<(), Error> {
    let mut world = range(0.0);
    world.add(Body::kinematic().angle(-0.5).spin(60.0), Shape::segment([0.0, 0.0], [2.0, 0.0])?)?;
    let (strikes, left) = shoot(&mut world, Projectile::new([1.0, 0.0], [0.0, 0.0]), 1, Fate::Bounce(1.0));
    assert!(strikes.len() == 1 && (strikes[0].time - 0.5 / 60.0).abs() < 1e-5);
    assert!((left.unwrap().velocity() - Vec2::new(0.0, 120.0)).length() < 0.1);
    Ok(())
}

#[test]
fn it_passes_its_shooter_what_it_masks_and_the_back_of_a_one_way_shape() -> Result<(), Error> {
    let (mut world, block) = (range(0.0), Shape::rect(1.0, 1.0)?);
    let shooter = world.add(Body::dynamic(), block)?;
    world.add(Body::fixed().at([2.0, 0.0]), block.filter(Filter::new().category(2)))?;
    world.add(Body::fixed().at([4.0, 0.0]), block.one_way([1.0, 0.0]))?;
    world.add(Body::fixed().at([6.0, 0.0]), block.sensor())?;
    let target = world.add(Body::fixed().at([8.0, 0.0]), block.one_way([-1.0, 0.0]))?;
    let shot = Projectile::new([0.0, 0.0], [25.0, 0.0]).fired_by(shooter).mask(1).tagged(7);
    let (strikes, _) = shoot(&mut world, shot, 60, Fate::Stop);
    assert_eq!((strikes[0].target.body, strikes[0].projectile.tag()), (target, 7));
    Ok(())
}

#[test]
fn it_pierces_each_thing_once_at_any_speed() -> Result<(), Error> {
    for speed in [7.0, 30.0, 41.0, 60.0, 2000.0] {
        let mut world = range(0.0);
        for x in 1..=4 {
            world.add(Body::fixed().at([x as f32, 0.0]).tag(x), Shape::rect(1.0, 1.0)?)?;
        }
        let (strikes, _) = shoot(&mut world, Projectile::new([0.0, 0.1], [speed, 0.0]), 50, Fate::Pierce);
        assert_eq!(strikes.iter().map(|strike| strike.target.tag).collect::<Vec<_>>(), [1, 2, 3, 4], "{speed}");
        assert!(strikes.iter().all(|strike| (strike.time * speed + 0.5 - strike.target.tag as f32).abs() < 1e-3));
    }
    Ok(())
}

#[test]
fn bounces_lose_no_time_and_keep_the_share_of_speed_asked_for() -> Result<(), Error> {
    let mut world = range(0.0);
    for x in [-1.0, 1.0] {
        world.add(Body::fixed(), Shape::segment([x, -9.0], [x, 9.0])?)?;
    }
    // 1 m at 600 m/s and 2 m at 300 m/s take half the step. The other half is 1.25 m at 150 m/s.
    let (strikes, left) = shoot(&mut world, Projectile::new([0.0, 0.0], [600.0, 60.0]), 1, Fate::Bounce(0.5));
    assert!(strikes.len() == 2 && (left.unwrap().position() - Vec2::new(0.25, 1.0)).length() < 2e-3);
    Ok(())
}

#[test]
fn none_bounces_out_of_a_cage_of_thin_walls() -> Result<(), Error> {
    let mut rng = Rng::with_seed(4);
    let corners = [Vec2::new(-3.0, -1.0), Vec2::new(4.0, -0.3), Vec2::new(-2.0, 1.5)];
    for round in 0..120 {
        let mut world = range(10.0);
        let body = [Body::fixed(), Body::kinematic().velocity([3.0, 2.0]), Body::kinematic().spin(1.5)][round % 3];
        let cage = world.add(body, Shape::chain_loop(&corners)?)?;
        let velocity = Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * [5.0, 500.0][rng.usize(..2)];
        let fate = Fate::Bounce([0.0, 0.5, 1.0][rng.usize(..3)]);
        let (strikes, left) = shoot(&mut world, Projectile::new([0.0, 0.0], velocity), 150, fate);
        assert!(!strikes.is_empty());
        // One that a moving corner has trapped may be dropped.
        assert!(left.is_some() || round % 3 != 0, "{round}");
        if let Some(left) = left {
            let at = world.body(cage)?.pose().to_local(left.position());
            assert!((0..3).all(|i| (corners[(i + 1) % 3] - corners[i]).cross(at - corners[i]) > 0.0), "{round}");
        }
    }
    Ok(())
}

#[test]
fn what_one_destroys_is_gone_for_the_next() -> Result<(), Error> {
    let (mut world, mut pool) = (range(0.0), Projectiles::<3>::new());
    for x in [2.0, 4.0] {
        world.add(Body::fixed().at([x, 0.0]), Shape::circle(0.5)?)?;
    }
    for tag in 0..3 {
        pool.fire(Projectile::new([0.0, 0.0], [600.0, 0.0]).tagged(tag))?;
    }
    pool.step(&mut world, DT, QueryFilter::new(), |world, strike| {
        world.remove_body(strike.target.body).unwrap();
        Fate::Stop
    })?;
    assert!(pool.iter().map(Projectile::tag).eq([2]) && world.bodies().count() == 0);
    Ok(())
}

#[test]
fn bad_input_is_refused_and_changes_nothing() -> Result<(), Error> {
    let (mut pool, shot) = (Projectiles::<1>::new(), Projectile::new([0.0, 0.0], [1.0, 0.0]));
    assert_eq!(pool.fire(Projectile::new([0.0, 0.0], [f32::NAN, 0.0])), Err(Error::NotFinite(Quantity::Velocity)));
    assert_eq!(pool.fire(shot.lifetime(-1.0)), Err(Error::TooSmall(Quantity::Time)));
    pool.fire(shot)?;
    assert_eq!(pool.fire(shot), Err(Error::Full(Capacity::Projectiles)));
    let refused = pool.step(&mut Range::new(), 1.0, QueryFilter::new(), |_, _| Fate::Stop);
    assert_eq!(refused, Err(Error::TooLarge(Quantity::Time)));
    assert!(pool.iter().eq([&shot]));
    pool.retain(|shot| shot.tag() != 0);
    assert!(pool.is_empty());
    Ok(())
}
