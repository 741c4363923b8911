//! Prints the bytes that one more of each thing takes in a world and in a snapshot, in the order of `sizing.py`.
#![no_std]
#![no_main]

use backstop::{Mover, Projectile, Snapshot, World};
use harness::chip::{entry, exit, print};

macro_rules! bytes {
    ($($capacity:literal),*) => { [size_of::<World<$($capacity),*>>(), size_of::<Snapshot<$($capacity),*>>()] };
}

#[entry]
fn main() -> ! {
    // Capacities rise by 16, so that padding cancels.
    let base = bytes!(16, 16, 16, 16, 16, 16, 16, 1, 1);
    let raised = [
        bytes!(32, 16, 16, 16, 16, 16, 16, 1, 1),
        bytes!(16, 32, 16, 16, 16, 16, 16, 1, 1),
        bytes!(16, 16, 32, 16, 16, 16, 16, 1, 1),
        bytes!(16, 16, 16, 32, 16, 16, 16, 1, 1),
        bytes!(16, 16, 16, 16, 32, 16, 16, 1, 1),
        bytes!(16, 16, 16, 16, 16, 32, 16, 1, 1),
        bytes!(16, 16, 16, 16, 16, 16, 32, 1, 1),
        bytes!(16, 16, 16, 16, 16, 16, 16, 2, 1),
        bytes!(16, 16, 16, 16, 16, 16, 16, 1, 2),
    ];
    for bytes in [base].iter().chain(&raised).flatten().chain(&[size_of::<Mover>(), size_of::<Projectile>()]) {
        print(*bytes as u64);
    }
    exit(0)
}
