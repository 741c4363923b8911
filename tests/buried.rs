//! What starts inside a tile map leaves by the nearest open side.

use backstop::{Body, Error, Gait, Mover, Settings, Shape, ShapeId, Terrain, Tile, TileMap, Vec2, World};

type Result<T = ()> = std::result::Result<T, Error>;
type Small = World<4, 4, 64, 0, 0, 1, 4>;

const DT: f32 = 1.0 / 60.0;
const CELL: f32 = 0.5;

/// A room from (4, 4) to (10, 9), in solid rock that reaches from the origin to (14, 13).
fn cave(gravity: f32) -> Result<(Small, ShapeId)> {
    let is_rock = |at: usize| !((8..20).contains(&(at % 28)) && (8..18).contains(&(at / 28)));
    let cells: Vec<u8> = (0..28 * 26).map(|at| is_rock(at).into()).collect();
    let map = TileMap::new(cells.leak(), 28, &[(1, Tile::SOLID)]).cell_size(CELL, CELL);
    let mut world = Small::new();
    world.set_settings(Settings::new().gravity([0.0, gravity]))?;
    let ground = world.add_body(Body::fixed())?;
    let shape = world.add_terrain(ground, Terrain::tiles(Box::leak(Box::new(map))))?;
    Ok((world, shape))
}

/// Boxes that reach up to 1.5 m into the rock: each one's size, its centre, and the nearest centre that is in the room.
fn boxes() -> impl Iterator<Item = (Vec2, Vec2, Vec2)> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut between = move |low: f32, high: f32| low + (high - low) * random.f32();
    (0..300).map(move |_| {
        let mut axis = |low: f32, high: f32| {
            let (half, depth) = (0.02 * between(1.0, 6.0).powi(2), between(-1.0, 1.2).powi(3));
            let at = if between(0.0, 1.0) < 0.5 { low + half - depth.min(1.5) } else { high - half + depth.min(1.5) };
            [2.0 * half, at, at.clamp(low + half, high - half)]
        };
        let (x, y) = (axis(4.0, 10.0), axis(4.0, 9.0));
        [0, 1, 2].map(|k| Vec2::new(x[k], y[k])).into()
    })
}

#[test]
fn a_mover_made_in_a_floor_of_tiles_comes_out_on_top() -> Result {
    for shape in [Shape::rect(0.6, 1.6)?, Shape::capsule([0.0, -0.5], [0.0, 0.5], 0.3)?] {
        for x in [6.0, 6.1, 6.25, 6.4] {
            let (mut world, _) = cave(-10.0)?;
            let mut hero = Mover::new(&mut world, [x, 4.8 - 0.35], shape, Gait::new([0.0, 1.0]))?;
            hero.advance(&mut world, DT)?;
            assert!(hero.on_ground() && !hero.is_crushed() && (hero.position() - Vec2::new(x, 4.8)).length() < 1e-3);
        }
    }
    Ok(())
}

#[test]
fn a_mover_leaves_any_wall_or_corner_for_the_nearest_open_place() -> Result {
    for (size, start, open) in boxes() {
        let (mut world, _) = cave(0.0)?;
        let mut hero = Mover::new(&mut world, start, Shape::rect(size.x, size.y)?, Gait::top_down())?;
        hero.advance(&mut world, DT)?;
        assert!((hero.position() - open).length() < 0.01, "{size:?} from {start:?} to {:?}", hero.position());
    }
    Ok(())
}

#[test]
#[cfg(feature = "depenetration")]
fn a_body_does_so_too_and_gains_no_speed() -> Result {
    for (size, start, open) in boxes() {
        let (mut world, _) = cave(0.0)?;
        let body = world.add(Body::dynamic().at(start).fixed_rotation(), Shape::rect(size.x, size.y)?)?;
        (0..30).try_for_each(|_| world.step(DT).map(drop))?;
        let body = world.body(body)?;
        assert!((body.position() - open).length() < 0.01, "{size:?} from {start:?} to {:?}", body.position());
        assert!(body.velocity().length() < 1e-3);
    }
    Ok(())
}

#[test]
#[cfg(feature = "depenetration")]
fn a_sleeping_ball_that_a_new_tile_buries_comes_out_of_it() -> Result {
    let (mut world, map) = cave(-10.0)?;
    let ball = world.add(Body::dynamic().at([6.1, 4.1]), Shape::circle(0.1)?)?;
    (0..90).try_for_each(|_| world.step(DT).map(drop))?;
    assert!(!world.body(ball)?.is_awake());
    world.set_tile(map, [12, 8], 1)?;
    (0..10).try_for_each(|_| world.step(DT).map(drop))?;
    // The new tile runs from x = 6 to 6.5, and its left side is the nearest.
    assert!((world.body(ball)?.position() - Vec2::new(5.9, 4.1)).length() < 0.01);
    Ok(())
}
