//! Plays the scene whose number is the one byte of the host's file `scene`. One link then serves for every hash.
#![no_std]
#![no_main]

use harness::chip::{entry, exit, print};
use semihosting::fs::File;
use semihosting::io::Read;

#[entry]
fn main() -> ! {
    let mut scene = [0];
    if File::open(c"scene").and_then(|mut file| file.read_exact(&mut scene)).is_err() {
        exit(1);
    }
    harness::play(scene[0].into(), false).for_each(print);
    exit(0)
}
