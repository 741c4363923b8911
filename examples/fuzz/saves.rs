//! Saves worlds as bytes and loads them: as they were written, and damaged under a checksum that is made right again.

use backstop::{AnyWorld, Fate, Projectiles, QueryFilter, Response, Save, Saved};
use crc::{CRC_32_ISO_HDLC, Crc};
use fastrand::Rng;
use minicbor::data::Type;
use minicbor::{Decoder, Encoder};

use crate::caller::Game;
use crate::levels;
use crate::log::Log;

const HEADER: usize = 16;
const DAMAGES_A_ROUND: usize = 8;
const NUMBERS: [f32; 12] = [0.0, 1e-45, 1e-30, 1e-12, 1e-6, 0.5, 1.0, 1e3, 1e8, 1e12, 1e18, f32::MAX];

fn bytes_of(save: Save) -> Vec<u8> {
    let mut bytes = vec![0; save.size()];
    assert_eq!(save.to_slice(&mut bytes), Ok(save.size()));
    bytes
}

pub fn write(world: &AnyWorld, game: &Game) -> Vec<u8> {
    bytes_of(Save::of(world).movers(&game.movers).projectiles(&game.projectiles))
}

/// Loads what [`write`] wrote, which must then be written the same again.
pub fn load(bytes: &[u8], world: &mut AnyWorld, game: &mut Game, log: &mut Log) {
    let saved = Saved::read(bytes).expect("a save was refused");
    assert!(world.load(&saved, &levels::all()).expect("a save does not load").exact, "the cache was dropped");
    game.movers = saved.movers().collect();
    game.projectiles.load(&saved).expect("the projectiles do not load");
    assert!(write(world, game) == bytes, "a loaded world is saved differently");
    log.tally.count("saves loaded", true);
}

/// Loads a world from its own lasting part, none of which may be lost.
pub fn reload_without_cache(world: &mut AnyWorld) {
    let bytes = bytes_of(Save::of(world).without_cache());
    let loaded = Saved::read(&bytes).and_then(|saved| world.load(&saved, &levels::all()));
    assert!(!loaded.expect("a save with no cache does not load").exact);
    assert!(bytes_of(Save::of(world).without_cache()) == bytes, "the lasting part has changed");
}

/// Loads damaged copies of a save. Each is refused and changes nothing, or gives a world that can be used.
pub fn damage(bytes: &[u8], world: &mut AnyWorld, rng: &mut Rng, log: &mut Log) {
    let (contents, levels) = (&bytes[HEADER..bytes.len() - 4], levels::all());
    let tokens = tokens(contents);
    for _ in 0..DAMAGES_A_ROUND {
        let mut tokens = tokens.clone();
        (0..rng.usize(1..4)).for_each(|_| mutate(&mut tokens, rng));
        let (bytes, before) = (seal(&bytes[..8], &tokens.concat()), world.hash());
        log.remark(format_args!("damaged save: {bytes:02x?}"));
        let loaded = Saved::read(&bytes).and_then(|saved| Ok((saved, world.load(&saved, &levels)?)));
        log.tally.count(if loaded.is_ok() { "damaged saves loaded" } else { "damaged saves refused" }, true);
        match loaded {
            Ok((saved, _)) => exercise(world, &saved, rng),
            Err(_) => assert_eq!(world.hash(), before, "a save was refused but left a mark"),
        }
    }
}

/// Cuts CBOR into its heads and plain values.
fn tokens(contents: &[u8]) -> Vec<Vec<u8>> {
    let (mut decoder, mut tokens) = (Decoder::new(contents), Vec::new());
    while let Ok(kind) = decoder.datatype() {
        let start = decoder.position();
        match kind {
            Type::Map => decoder.map().map(drop),
            Type::Array => decoder.array().map(drop),
            _ => decoder.skip(),
        }
        .expect("a save is not CBOR");
        tokens.push(contents[start..decoder.position()].to_vec());
    }
    tokens
}

/// Mostly gives a value another of its type, which keeps the rest readable.
fn mutate(tokens: &mut Vec<Vec<u8>>, rng: &mut Rng) {
    if tokens.is_empty() {
        return;
    }
    let (place, other) = (rng.usize(..tokens.len()), rng.usize(..tokens.len()));
    let mut buffer = [0; 9];
    let (mut old, mut new) = (Decoder::new(&tokens[place]), Encoder::new(&mut buffer[..]));
    let number = NUMBERS[rng.usize(..NUMBERS.len())] * if rng.bool() { 1.0 } else { -1.0 };
    match (rng.u8(..16), old.datatype().unwrap_or(Type::Null)) {
        (0, _) => return drop(tokens.drain(place..tokens.len().min(place + rng.usize(1..40)))),
        (1, _) => {
            let copy = tokens[other..tokens.len().min(other + rng.usize(1..40))].to_vec();
            return drop(tokens.splice(place..place, copy));
        }
        (2, _) | (_, Type::Bytes | Type::Map | Type::Array | Type::Null) => {
            let byte = rng.usize(..tokens[place].len());
            return tokens[place][byte] ^= 1 << rng.u8(..8);
        }
        (3..8, Type::F32) => new.f32(old.f32().unwrap_or(0.0) * 4.0 * (rng.f32() - 0.25)),
        (3, _) | (_, Type::F32) => new.f32(number),
        (_, Type::Bool) => new.bool(!old.bool().unwrap_or(false)),
        (4, _) => new.u32([255, 32_000, 65_535, u32::MAX][rng.usize(..4)]),
        (5..10, _) => new.i64(old.i64().unwrap_or(0) ^ 1 << rng.u8(..8)),
        _ => new.u8(rng.u8(..12)),
    }
    .expect("a number fits in 9 bytes");
    let unused = new.into_writer().len();
    tokens[place] = buffer[..buffer.len() - unused].to_vec();
}

/// Wraps contents as `docs/save-format.md` says, after the magic and the version.
fn seal(start: &[u8], contents: &[u8]) -> Vec<u8> {
    let len = (HEADER + contents.len() + 4) as u32;
    let mut bytes = [start, &len.to_le_bytes(), &(!len).to_le_bytes(), contents].concat();
    bytes.extend(Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&bytes).to_le_bytes());
    bytes
}

/// Steps, searches, saves and empties a world. Its numbers may be nonsense, but nothing may panic or hang.
fn exercise(world: &mut AnyWorld, saved: &Saved, rng: &mut Rng) {
    const DT: f32 = 1.0 / 60.0;
    let (mut movers, mut shots): (Vec<_>, _) = (saved.movers().collect(), Projectiles::<8>::new());
    let _ = shots.load(saved);
    let bodies: Vec<_> = world.bodies().map(|body| body.id()).collect();
    for step in 0..4 {
        movers.iter_mut().for_each(|mover| _ = mover.advance(world, DT));
        let respond = |_: &_| [Response::Bounce, Response::Pass, Response::Break][rng.usize(..3)];
        world.step_with(DT, respond).expect("a good step was refused");
        shots.step(world, DT, QueryFilter::new(), |_, _| Fate::Bounce(0.5)).expect("a good step was refused");
        world.events().for_each(drop);
        bodies.iter().filter(|_| step == 1).for_each(|&body| _ = world.wake(body));
    }
    let _ = world.cast_ray([-9.0, -9.0], [18.0, 18.0], QueryFilter::new());
    bytes_of(Save::of(world));
    for body in bodies {
        let _ = world.crushing_load(body);
        world.remove_body(body).expect("a body has gone");
    }
    assert_eq!((world.shapes().count(), world.joints().count()), (0, 0), "something has outlived its body");
}
