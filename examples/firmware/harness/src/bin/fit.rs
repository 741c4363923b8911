//! Prints how many boxes, balls and cars can be stepped in the instructions that the variable `BUDGET` gives.
#![no_std]
#![no_main]

use harness::chip::{calibrate, clock, entry, exit, print};

#[entry]
fn main() -> ! {
    let Some(Ok(instructions)) = option_env!("BUDGET").map(str::parse::<u64>) else { exit(2) };
    let calibration = calibrate().into();
    print(calibration);
    let budget = (instructions * calibration / 2_000_000) as u32;
    harness::fit::counts(harness::static_world!(harness::crowd_world!(1000)), clock, budget).for_each(print);
    exit(0)
}
