//! A game that is saved half way through on one target, and played to its end on another.

use backstop::{AnyWorld, Error, Mover, Save, Saved, Terrain, world_type};

use crate::platformer::{DT, LEVEL, build};

/// Just large enough, where the world that saves is roomy.
pub type Resumed = world_type! {
    bodies: 15, shapes: 15, contacts: 24, joints: 7, events: 16, terrains: 1, edits: 1, corners: 3, pairs: 2, records: 64
};

/// The steps before the save, and those after it.
const STEPS: u32 = 150;

/// Plays the first half of the platformer, and saves it. Returns the hero, and the size of the save.
pub fn start(world: &mut AnyWorld, buffer: &mut [u8]) -> Result<(Mover, usize), Error> {
    let (map, mut hero) = build(world)?;
    world.record_contacts(true)?;
    play(world, &mut hero)?;
    // The stack of crates sleeps on this tile.
    world.set_tile(map, [15, 3], b'.')?;
    play_step(world, &mut hero)?;
    Ok((hero, Save::of(world).movers(&[hero]).to_slice(buffer)?))
}

pub fn load(world: &mut AnyWorld, bytes: &[u8]) -> Option<Mover> {
    let saved = Saved::read(bytes).ok()?;
    world.load(&saved, &[Terrain::tiles(&LEVEL)]).ok().filter(|loaded| loaded.exact)?;
    saved.movers().next()
}

/// Plays a half, and returns the world's hash.
pub fn play(world: &mut AnyWorld, hero: &mut Mover) -> Result<u64, Error> {
    (0..STEPS).try_for_each(|_| play_step(world, hero)).map(|()| world.hash())
}

fn play_step(world: &mut AnyWorld, hero: &mut Mover) -> Result<(), Error> {
    hero.walk(4.0);
    if hero.on_ground() && hero.on_wall() {
        hero.jump(6.0);
    }
    hero.advance(world, DT)?;
    world.step(DT)?.overflow.iter().next().map_or(Ok(()), |capacity| Err(Error::Full(capacity)))
}
