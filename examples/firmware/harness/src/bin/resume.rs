//! Loads the host's `saved.bin`, saves it again, and plays on. It prints the ticks that loading and saving took, and the
//! hash at the end; and then its record.
#![no_std]
#![no_main]

use backstop::{AnyWorld, Mover, Save};
use harness::chip::{entry, print, run, ticks};
use harness::resume::{self, Resumed};
use semihosting::io::Read;

const ROOM: usize = 8 << 10;

struct Statics {
    world: Resumed,
    given: [u8; ROOM],
    written: [u8; ROOM],
}

impl Statics {
    const fn new() -> Self {
        Self { world: Resumed::new(), given: [0; ROOM], written: [0; ROOM] }
    }
}

#[entry]
fn main() -> ! {
    run(|record| {
        let Statics { world, given, written } = harness::static_world!(Statics);
        let size = semihosting::fs::File::open(c"saved.bin").and_then(|mut file| file.read(given)).ok()?;
        let (given, mut hero, mut saved) = (given.get(..size)?, None, Ok(0));
        print(ticks(|| hero = resume::load(world, given)).into());
        let mut hero = hero?;
        print(ticks(|| saved = Save::of(world).movers(&[hero]).to_slice(written)).into());
        // The chip writes the very bytes that the desktop did.
        (written.get(..saved.ok()?)? == given).then_some(())?;
        print(play_on(world, &mut hero)?);
        record.finish(world);
        Some(())
    })
}

#[inline(never)]
fn play_on(world: &mut AnyWorld, hero: &mut Mover) -> Option<u64> {
    resume::play(world, hero).ok()
}
