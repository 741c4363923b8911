//! Shifting the origin, and terrain that the world copies.

use backstop::{
    Bounds, Capacity, Chain, Gait, Joint, Mover, Projectile, Projectiles, QueryFilter, Response, Terrain, TerrainCopy,
    Tile, TileMap, world_type,
};

use super::*;

type Level = world_type! {
    bodies: 16, shapes: 16, contacts: 96, joints: 2, events: 64, terrains: 3, edits: 64, records: 96, terrain_bytes: 2048
};

fn level() -> Level {
    let mut world = Level::new();
    world.set_settings(earthly()).unwrap();
    world
}

#[test]
fn a_shift_moves_everything_and_wakes_nothing() -> Checked {
    let (mut world, origin) = (level(), Vec2::new(2000.0, -8.0));
    let at = |x: f32, y: f32| origin + Vec2::new(x, y);
    world.record_contacts(true)?;
    world.add(Body::fixed().at(at(0.0, -0.5)), rect(40.0, 1.0))?;
    let mut add = |x, y| world.add(Body::dynamic().at(at(x, y)), rect(1.0, 1.0).events());
    let (sleeper, held, left, right) = (add(0.0, 1.0)?, add(4.0, 3.0)?, add(8.0, 3.0)?, add(10.0, 3.0)?);
    world.add_joint(Joint::target(held, at(4.0, 3.0), 1e3))?;
    world.add_joint(Joint::pulley(left, right, at(8.0, 3.0), at(10.0, 3.0), [at(8.0, 6.0), at(10.0, 6.0)], 1.0))?;
    let mut hero = Mover::new(&mut world, at(-5.0, 0.5), rect(1.0, 1.0), Gait::new([0.0, 1.0]))?;
    let mut shots = Projectiles::<1>::new();
    shots.fire(Projectile::new(at(1.0, 2.0), [0.0, 0.0]))?;
    run(&mut world, 120);
    let before: Vec<_> = world.bodies().map(|body| (body.id(), body.position() - origin, body.is_awake())).collect();

    world.shift_origin(origin)?;
    hero.shift_origin(origin)?;
    shots.shift_origin(origin)?;
    assert_eq!(before, world.bodies().map(|body| (body.id(), body.position(), body.is_awake())).collect::<Vec<_>>());
    assert_eq!((hero.position().x, shots.iter().next().unwrap().position()), (-5.0, Vec2::new(1.0, 2.0)));
    assert!(!awake(&world, sleeper));
    assert!(reach(world.contacts_of(sleeper)?.next().unwrap().points()[0].point) < 0.51);
    assert!(reach(world.events().find(|event| event.kind == EventKind::Hit).unwrap().point) < 0.51);
    assert_eq!(world.cast_ray([0.0, 2.0], [0.0, -2.0], QueryFilter::new())?.unwrap().party.body, sleeper);

    for &(body, ..) in &before {
        world.wake(body)?;
    }
    run(&mut world, 20);
    assert!(before.iter().all(|&(body, position, _)| reach(place(&world, body) - position) < 2e-3));
    Ok(())
}

#[test]
fn a_shift_that_would_lose_a_body_is_refused() -> Checked {
    let mut world = level();
    let behind = world.add(Body::fixed().at([-1500.0, 0.0]), rect(1.0, 1.0))?;
    let hash = world.hash();
    assert!(world.shift_origin([1024.0, 0.0]).is_err() && world.shift_origin([f32::NAN, 0.0]).is_err());
    assert_eq!(world.hash(), hash);
    world.set_enabled(behind, false)?;
    world.shift_origin([1024.0, 0.0])
}

#[test]
fn a_runner_on_streamed_tiles_goes_5_km_without_a_bump() -> Checked {
    let mut world = level();
    let runner = world.add(Body::dynamic().at([1.0, 2.25]).velocity([120.0, 0.0]), rect(0.5, 0.5).friction(0.0))?;
    let (mut chunks, mut end, mut shifted) = (Vec::new(), 0.0, 0.0);
    for _ in 0..2500 {
        if place(&world, runner).x > end - 8.0 {
            if chunks.len() == 3 {
                world.remove_body(chunks.remove(0))?;
            }
            let chunk = world.add_body(Body::fixed().at([end, 0.0]))?;
            world.add_terrain_copy(chunk, TerrainCopy::tiles(&[1; 64], 32, &[(1, Tile::SOLID)]))?;
            chunks.push(chunk);
            end += 32.0;
        }
        if end > 1024.0 {
            world.shift_origin([1024.0, 0.0])?;
            (end, shifted) = (end - 1024.0, shifted + 1024.0);
        }
        world.step(DT)?;
        assert_near!(place(&world, runner).y, 2.25, 0.006);
    }
    assert_near!(place(&world, runner).x + shifted, 5001.0, 0.2);
    Ok(())
}

#[test]
fn a_copy_plays_exactly_as_the_terrain_that_is_read_in_place() -> Checked {
    const CELLS: &[u8] = b"#..=...##/...>.#####~~##################";
    const LEGEND: &[(u8, Tile)] = &[
        (b'#', Tile::SOLID),
        (b'/', Tile::slope(1.0, 0.0).restitution(0.5)),
        (b'=', Tile::PLATFORM),
        (b'~', Tile::SOLID.friction(0.0)),
        (b'>', Tile::slope(0.2, 0.4).conveyor(2.0)),
    ];
    const POINTS: [Vec2; 41] = {
        let (mut points, mut n) = ([Vec2::ZERO; 41], 0);
        while n < 41 {
            points[n] = Vec2::new(0.6 * n as f32 - 6.0, 0.2 * (n % 3) as f32 - 6.0);
            n += 1;
        }
        points
    };
    static MAP: TileMap = TileMap::new(CELLS, 8, LEGEND).cell_size(1.5, 0.75).rows_down();
    static INDEX: [Bounds; Chain::index_len(41)] = Chain::index(&POINTS);
    static HILLS: Chain = Chain::new(&POINTS, &INDEX);
    let play = |copied: bool| -> Result<_, Error> {
        let (mut world, mut rng) = (level(), fastrand::Rng::with_seed(1));
        let ground = world.add_body(Body::fixed())?;
        let map = if copied {
            // The first is removed again, so that the others move up in the store.
            let gone = world.add_terrain_copy(ground, TerrainCopy::chain(&POINTS[..5]))?;
            world.add_terrain_copy(ground, TerrainCopy::chain(&POINTS))?;
            let map = world
                .add_terrain_copy(ground, TerrainCopy::tiles(CELLS, 8, LEGEND).cell_size(1.5, 0.75).rows_down())?;
            world.remove_shape(gone).map(|()| map)?
        } else {
            let gone = world.add_shape(ground, Shape::segment(POINTS[0], POINTS[4])?)?;
            world.add_terrain(ground, Terrain::chain(&HILLS))?;
            let map = world.add_terrain(ground, Terrain::tiles(&MAP))?;
            world.remove_shape(gone).map(|()| map)?
        };
        for n in 0..12 {
            let body = Body::dynamic().at([1.6 * n as f32 - 3.0, 1.0]).velocity([3.0 * signed(&mut rng), -9.0]);
            world.add(body, if n % 4 == 0 { circle(0.2).hooked() } else { rect(0.4, 0.3) })?;
        }
        world.set_tile(map, [4, 1], b'#')?;
        for _ in 0..150 {
            world.step_with(DT, |hit| if hit.obstacle.shape == map { Response::Break } else { Response::Bounce })?;
        }
        let cells: Vec<_> = (0..40).map(|at| world.tile(map, [at % 8, at / 8])).collect::<Result<_, _>>()?;
        assert!(cells.contains(&0));
        Ok((cells, world.bodies().map(|body| body.pose()).collect::<Vec<_>>()))
    };
    assert_eq!(play(true)?, play(false)?);
    Ok(())
}

#[test]
fn a_copy_that_is_bad_or_does_not_fit_changes_nothing() -> Checked {
    let mut world = level();
    let (ground, legend) = (world.add_body(Body::fixed())?, [(1, Tile::SOLID)]);
    let fits = TerrainCopy::tiles(&[1; 1600], 40, &legend);
    world.add_terrain_copy(ground, fits)?;
    let hash = world.hash();
    for (terrain, error) in [
        (TerrainCopy::tiles(&[1; 4], 2, &legend), Error::Full(Capacity::TerrainBytes)),
        (TerrainCopy::tiles(&[1; 5], 2, &legend), Error::RaggedMap),
        (TerrainCopy::chain(&[Vec2::X; 3]), Error::Flat),
    ] {
        assert_eq!(world.add_terrain_copy(ground, terrain), Err(error));
    }
    assert_eq!((world.hash(), world.usage().terrain_bytes), (hash, fits.bytes()));
    Ok(())
}
