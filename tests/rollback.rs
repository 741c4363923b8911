//! Snapshots and hashes, in a game that does a little of everything.

use std::fmt::Write;

use backstop::{
    AnyWorld, Body, Error, EventKind, Joint, Response, Settings, Shape, ShapeId, Snapshot, Terrain, Tile, TileMap,
    World,
};
use static_cell::ConstStaticCell;

type Result<T = ()> = std::result::Result<T, Error>;
type Game = World<32, 32, 128, 32, 256, 1, 64>;

const DT: f32 = 1.0 / 60.0;
const FRAMES: u64 = 400;

static MAP: TileMap = TileMap::new(
    b"\
    ############\
    #..........#\
    #..........#\
    #..==...BB.#\
    #..........#\
    #BB......./#\
    #BBBBBBBBBB#\
    ############",
    12,
    &[(b'#', Tile::SOLID), (b'B', Tile::SOLID), (b'=', Tile::PLATFORM), (b'/', Tile::slope(0.0, 1.0))],
)
.rows_down();

fn set_up(world: &mut AnyWorld) -> Result<ShapeId> {
    world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
    let ground = world.add_body(Body::fixed().at([0.0, 8.0]))?;
    world.add_shape(ground, Shape::circle_at([6.0, -4.0], 1.0)?.sensor())?;
    world.add(Body::dynamic().at([3.5, 5.25]), Shape::rect(0.5, 0.5)?)?;
    world.add_terrain(ground, Terrain::tiles(&MAP))
}

/// Plays one frame, whose input follows from `seed`, and writes down all that a game could see.
fn play(world: &mut AnyWorld, map: ShapeId, seed: u64) -> Result<String> {
    let (mut random, mut seen) = (fastrand::Rng::with_seed(seed), String::new());
    let ground = world.shape(map)?.body();
    let bodies: Vec<_> = world.bodies().map(|body| body.id()).skip(2).collect();
    let body = Body::dynamic().at([5.5 + 2.0 * random.f32(), 6.0]).spin(random.f32());
    match (random.u8(..40), random.choice(&bodies).copied()) {
        (0..3, _) if bodies.len() < 20 => drop(world.add(body, Shape::rect(0.4, 0.3)?.events())?),
        (3, _) if bodies.len() < 20 => {
            let shot = Shape::circle(0.05)?.restitution(0.5).hooked();
            world.add(body.velocity([80.0 * random.f32(), -50.0]), shot)?;
        }
        (4, _) if bodies.len() < 20 => {
            let bob = world.add(body, Shape::capsule([-0.2, 0.0], [0.2, 0.0], 0.1)?)?;
            write!(seen, "{:?}", world.add_joint(Joint::revolute(ground, bob, [6.0, 6.8]))?).unwrap();
        }
        (5..7, Some(body)) => world.remove_body(body)?,
        (7, _) => world.set_tile(map, [random.u16(3..10), 6], if random.bool() { b'B' } else { 0 })?,
        (8, Some(body)) => world.apply_force(body, [1.0, 5.0])?,
        _ => {}
    }
    let report = world.step_with(DT, |hit| {
        let inner_brick = hit.obstacle.shape == map && backstop::Cell::from_piece(hit.obstacle.piece).row == 6;
        if inner_brick { Response::Break } else { Response::Bounce }
    })?;
    assert!(report.overflow.is_empty());
    // Events are left waiting across most snapshots. `Debug` writes a float so that no two read alike.
    if seed.is_multiple_of(3) {
        world.events().for_each(|event| write!(seen, "{event:?}").unwrap());
    }
    world.bodies().for_each(|body| write!(seen, "{body:?} {:?} awake: {}", body.spin(), body.is_awake()).unwrap());
    write!(seen, "{report:?} {}", world.hash()).unwrap();
    Ok(seen)
}

fn straight_run(world: &mut AnyWorld) -> Result<Vec<String>> {
    let map = set_up(world)?;
    (0..FRAMES).map(|frame| play(world, map, frame)).collect()
}

#[test]
fn a_game_that_keeps_guessing_wrong_and_rolling_back_matches_one_that_never_does() -> Result {
    let mut reference = Game::new();
    let expected = straight_run(&mut reference)?;
    for happened in ["Hit", "Entered", "JointId", "generation: 2"] {
        assert!(expected.iter().any(|frame| frame.contains(happened)), "{happened}");
    }
    assert!(reference.usage().edits > 2 && expected.iter().any(|frame| frame.matches("awake: false").count() > 1));

    let (mut world, mut snapshot) = (Game::new(), Snapshot::new());
    let map = set_up(&mut world)?;
    for (frame, expected) in (0..).zip(&expected) {
        world.save(&mut snapshot);
        let hash = world.hash();
        (0..frame % 6).try_for_each(|guess| play(&mut world, map, 1000 + 6 * frame + guess).map(drop))?;
        // Now and then it goes on in a world whose scratch has never been used.
        if frame % 7 == 0 {
            world = Game::new();
        }
        world.restore(&snapshot);
        assert_eq!(world.hash(), hash);
        assert_eq!(&play(&mut world, map, frame)?, expected, "frame {frame}");
    }
    Ok(())
}

#[test]
fn worlds_of_different_capacity_have_the_same_hash_at_every_step() -> Result {
    let tight = straight_run(&mut World::<23, 24, 70, 20, 100, 1, 16, 4, 2>::new())?;
    assert!(tight == straight_run(&mut World::<100, 150, 333, 64, 999, 3, 200, 8, 5>::new())?);
    Ok(())
}

#[test]
fn every_kind_of_change_shows_in_the_hash() -> Result {
    let (mut world, mut snapshot) = (Game::new(), Snapshot::new());
    let map = set_up(&mut world)?;
    let (ground, ball) = (world.shape(map)?.body(), world.add_body(Body::dynamic().at([6.0, 4.0]))?);
    let shape = world.add_shape(ball, Shape::circle(0.1)?)?;
    let hinge = world.add_joint(Joint::revolute(ground, ball, [6.0, 4.0]))?;
    world.step(DT)?;
    world.save(&mut snapshot);
    let changes: [&dyn Fn(&mut AnyWorld) -> Result; 11] = [
        &|_| Ok(()),
        &|world| world.set_velocity(ball, [1e-30, 0.0]),
        &|world| world.set_velocity(ball, [0.0, 1e-30]),
        &|world| world.apply_torque(ball, 1.0),
        &|world| world.set_tag(ball, 1),
        &|world| world.set_material(shape, 0.5, 0.0),
        &|world| world.set_motor(hinge, 1.0, 1.0),
        &|world| world.set_tile(map, [0, 0], b'B'),
        &|world| world.set_tile(map, [0, 1], b'B'),
        &|world| world.set_settings(world.settings().sleep(false)),
        &|world| {
            assert_eq!(world.next_event().map(|event| event.kind), Some(EventKind::Entered));
            Ok(())
        },
    ];
    let mut hashes = std::collections::HashSet::new();
    for change in changes {
        world.restore(&snapshot);
        change(&mut world)?;
        assert!(hashes.insert(world.hash()));
    }
    Ok(())
}

#[test]
fn the_hash_ignores_high_water_marks_and_the_clock() -> Result {
    let mut world = Game::new();
    let empty = world.hash();
    world.set_clock(Some(|| 1));
    let body = world.add(Body::dynamic(), Shape::circle(1.0)?)?;
    world.remove_body(body)?;
    assert_eq!(world.hash(), empty);
    set_up(&mut world)?;
    world.restore(&Snapshot::new());
    assert_eq!((world.hash(), world.bodies().count()), (empty, 0));
    Ok(())
}

#[test]
fn a_world_of_megabytes_is_saved_and_restored_on_a_small_stack() {
    static WORLD: ConstStaticCell<World<4000, 4000, 8000>> = ConstStaticCell::new(World::new());
    static SNAPSHOT: ConstStaticCell<Snapshot<4000, 4000, 8000>> = ConstStaticCell::new(Snapshot::new());
    let rewind = || {
        let (world, snapshot) = (WORLD.take(), SNAPSHOT.take());
        let body = world.add_body(Body::dynamic()).unwrap();
        world.save(snapshot);
        world.remove_body(body).unwrap();
        world.restore(snapshot);
        assert!(world.body(body).is_ok() && size_of_val(snapshot) > 1 << 20);
    };
    std::thread::Builder::new().stack_size(64 << 10).spawn(rewind).unwrap().join().unwrap();
}
