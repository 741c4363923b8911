//! Saving a world as bytes, and loading it.
#![cfg(all(feature = "substep", feature = "sweep", feature = "speculative", feature = "depenetration"))]

mod game;
mod refusals;
mod version_1;

use backstop::{AnyWorld, Body, Error, Joint, Save, Saved, Settings, Shape, Terrain, TileMap, World, world_type};
use crc::{CRC_32_ISO_HDLC, Crc};
use game::{Game, Roomy, levels};

type Checked = Result<(), Error>;

fn bytes_of(save: Save) -> Vec<u8> {
    let mut bytes = vec![0; save.size()];
    assert_eq!(save.to_slice(&mut bytes), Ok(bytes.len()));
    bytes
}

/// Changes a save's contents, and wraps them again as `docs/save-format.md` says.
fn edited(bytes: &[u8], version: u32, edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut contents = bytes[16..bytes.len() - 4].to_vec();
    edit(&mut contents);
    let len = contents.len() as u32 + 20;
    let mut bytes = [b"BKSP", [version, len, !len].map(u32::to_le_bytes).as_flattened(), &contents].concat();
    bytes.extend(Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&bytes).to_le_bytes());
    bytes
}

/// The same save, with a cache from another version of the engine.
fn from_another_version(bytes: &[u8]) -> Vec<u8> {
    let version = concat!(env!("CARGO_PKG_VERSION"), "/").as_bytes();
    edited(bytes, 1, |contents| {
        let at = contents.windows(version.len()).rposition(|window| window == version).unwrap();
        contents[at] = b'x';
    })
}

#[test]
fn a_body_and_the_kinematic_one_that_it_hangs_from_are_loaded_asleep() -> Checked {
    let mut world = World::<2, 2, 2, 1>::new();
    let bob = world.add(Body::dynamic(), Shape::circle(0.1)?)?;
    let hook = world.add(Body::kinematic().at([0.0, 1.0]), Shape::circle(0.1)?)?;
    world.add_joint(Joint::rod(hook, bob, [0.0, 1.0], [0.0, 0.0]))?;
    for _ in 0..60 {
        world.step(1.0 / 60.0)?;
    }
    assert!(world.bodies().all(|body| !body.is_awake()));
    let bytes = bytes_of(Save::of(&world));
    assert!(world.load(&Saved::read(&bytes)?, &[])?.exact);
    assert!(world.bodies().all(|body| !body.is_awake()));
    Ok(())
}

#[test]
fn a_game_that_is_loaded_at_any_step_runs_on_in_the_same_bits() -> Checked {
    let mut world = Roomy::new();
    let mut game = Game::new(&mut world)?;
    let mut other = <world_type! {
        bodies: 40, shapes: 41, contacts: 99, joints: 13, events: 200, terrains: 5, edits: 3, corners: 5, pairs: 2,
        records: 150, terrain_bytes: 999
    }>::new();
    for step in 0..40 {
        let bytes = game.save(&world);
        let saved = Saved::read(&bytes)?;
        assert!(other.load(&saved, &levels())?.exact);
        let mut loaded = Game::load(&saved)?;
        for _ in 0..4 {
            assert_eq!(other.hash(), world.hash(), "at step {step}");
            game.step(&mut world)?;
            loaded.step(&mut other)?;
        }
        assert!(loaded.save(&other) == game.save(&world));
    }
    Ok(())
}

#[test]
fn another_version_drops_the_cache_and_keeps_all_the_rest() -> Checked {
    let (mut world, mut other) = (Roomy::new(), Roomy::new());
    let mut game = Game::played(&mut world)?;
    let bytes = from_another_version(&game.save(&world));
    assert!(!other.load(&Saved::read(&bytes)?, &levels())?.exact);
    assert!(bytes_of(Save::of(&other).without_cache()) == bytes_of(Save::of(&world).without_cache()));

    let mut twin = game.clone();
    for _ in 0..5 {
        game.step(&mut world)?;
        twin.step(&mut other)?;
    }
    for (body, loaded) in world.bodies().zip(other.bodies()) {
        assert!((body.position() - loaded.position()).length() < 0.02, "{body:?} {loaded:?}");
        assert_eq!(body.is_awake(), loaded.is_awake());
    }
    Ok(())
}

#[test]
fn handles_stay_valid_or_stale_and_new_ones_come_out_the_same() -> Checked {
    let (mut world, mut other) = (World::<8, 8, 8>::new(), World::<5, 5, 1>::new());
    let add = |world: &mut AnyWorld| world.add(Body::dynamic(), Shape::circle(1.0)?);
    let cleared: Vec<_> = (0..8).map(|_| add(&mut world)).collect::<Result<_, _>>()?;
    world.clear();
    let bodies: Vec<_> = (0..4).map(|_| add(&mut world)).collect::<Result<_, _>>()?;
    [bodies[0], bodies[3]].into_iter().try_for_each(|body| world.remove_body(body))?;
    (0..5).try_for_each(|_| add(&mut other).map(drop))?;

    other.load(&Saved::read(&bytes_of(Save::of(&world)))?, &[])?;
    for _ in 0..3 {
        assert_eq!(add(&mut other), add(&mut world));
    }
    assert_eq!(bodies.iter().map(|&body| other.body(body).is_ok()).collect::<Vec<_>>(), [false, true, true, false]);
    assert!(cleared.iter().all(|&body| other.body(body).is_err()));
    Ok(())
}

#[test]
fn the_size_follows_what_is_live_and_not_the_capacities() -> Checked {
    let (mut small, mut large) = (World::<2, 2, 2>::new(), Roomy::new());
    let saves = [&mut *small, &mut *large].map(|world| {
        world.add(Body::dynamic(), Shape::circle(1.0).unwrap()).unwrap();
        bytes_of(Save::of(world))
    });
    assert!(saves[0] == saves[1] && saves[0].len() < 200);
    Ok(())
}

#[test]
fn a_save_tells_what_world_it_needs() -> Checked {
    let mut world = Roomy::new();
    world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
    world.add(Body::fixed(), Shape::rect(9.0, 1.0)?)?;
    world.add(Body::dynamic().at([0.0, 1.0]), Shape::circle(0.5)?)?;
    world.step(0.02)?;
    let bytes = bytes_of(Save::of(&world));
    let saved = Saved::read(&bytes)?;
    assert_eq!(saved.usage().to_string(), "world_type! { bodies: 2, shapes: 2, contacts: 1, corners: 3, pairs: 1 }");
    assert!(<world_type! { bodies: 2, shapes: 2, contacts: 1, corners: 3, pairs: 1 }>::new().load(&saved, &[])?.exact);
    Ok(())
}

#[test]
fn a_changed_level_is_refused_unless_it_replaces_the_old_one() -> Checked {
    static OLD: TileMap = TileMap::new(b"######", 3, game::LEGEND);
    static NEW: TileMap = TileMap::new(b"####", 2, game::LEGEND);
    let mut world = Roomy::new();
    let ground = world.add_body(Body::fixed())?;
    let map = world.add_terrain(ground, Terrain::tiles(&OLD).friction(0.25))?;
    world.set_tile(map, [0, 1], b'.')?;
    world.set_tile(map, [2, 1], b'.')?;
    let bytes = bytes_of(Save::of(&world));
    let (saved, name) = (Saved::read(&bytes)?, Terrain::tiles(&OLD).name());
    assert_eq!(saved.levels().collect::<Vec<_>>(), [name]);
    assert_eq!(world.load(&saved, &[Terrain::tiles(&NEW)]), Err(Error::MissingLevel));
    assert!(!world.load(&saved, &[Terrain::tiles(&NEW).replacing(name)])?.exact);
    assert_eq!((world.tile(map, [0, 1]), world.tile(map, [2, 1])), (Ok(b'.'), Err(Error::OutsideMap)));
    assert_eq!(world.shape(map)?.friction(), 0.25);
    Ok(())
}

#[test]
#[cfg(feature = "embedded-io")]
fn a_writer_gets_the_same_bytes_or_gives_its_error() -> Checked {
    let mut world = Roomy::new();
    Game::played(&mut world)?;
    let (save, mut buffer) = (Save::of(&world), vec![0; 1 << 15]);
    let size = save.write(&mut buffer.as_mut_slice()).unwrap();
    assert!(buffer[..size] == bytes_of(save));
    assert_eq!(save.write(&mut &mut buffer[..size - 1]), Err(Some(embedded_io::SliceWriteError::Full)));
    Ok(())
}
