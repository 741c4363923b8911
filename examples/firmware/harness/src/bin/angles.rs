//! Prints the clock's calibration, the ticks in 1,000 calls of the conversion that `PART` names, and its worst error
//! in billionths, given `ERRORS`. With no conversion named, it is the loop alone.
#![no_std]
#![no_main]

use core::f64::consts::TAU;
use core::hint::black_box;

use backstop::Rot;
use harness::chip::{calibrate, entry, exit, print, ticks};

const fn with(name: &str) -> bool {
    harness::chosen(option_env!("PART"), name)
}

#[inline(never)]
fn convert(angle: f32, rotation: Rot) -> (f32, Rot) {
    if const { with("from_angle") } {
        (angle, Rot::from_angle(angle))
    } else if const { with("from_angle_approx") } {
        (angle, Rot::from_angle_approx(angle))
    } else if const { with("angle") } {
        (rotation.angle(), rotation)
    } else if const { with("angle_approx") } {
        (rotation.angle_approx(), rotation)
    } else {
        (angle, rotation)
    }
}

fn worst_error() -> f64 {
    let errors = (-10_000..=10_000).flat_map(|k| {
        let angle = k as f32 * (core::f32::consts::PI / 10_000.0);
        let (sin, cos) = libm::sincos(angle.into());
        let (back, rotation) = convert(angle, Rot::from_angle(angle));
        let turned = libm::remainder(f64::from(back) - f64::from(angle), TAU);
        match with("angle") || with("angle_approx") {
            true => [turned, 0.0],
            false => [f64::from(rotation.cos()) - cos, f64::from(rotation.sin()) - sin],
        }
    });
    errors.map(f64::abs).fold(0.0, f64::max)
}

/// Once round the circle, worked out by the compiler so that no conversion is linked for it.
static INPUTS: [(f32, Rot); 1000] = {
    let mut inputs = [(0.0, Rot::IDENTITY); 1000];
    let mut k = 0;
    while k < 1000 {
        let angle = (k as f32 - 499.5) * (core::f32::consts::TAU / 1000.0);
        inputs[k] = (angle, Rot::from_angle(angle));
        k += 1;
    }
    inputs
};

#[entry]
fn main() -> ! {
    print(calibrate().into());
    let convert = black_box(convert as fn(f32, Rot) -> (f32, Rot));
    let taken = ticks(|| {
        for &(angle, rotation) in &INPUTS {
            black_box(convert(angle, rotation));
        }
    });
    print(taken.into());
    if option_env!("ERRORS").is_some() {
        print((worst_error() * 1e9) as u64);
    }
    exit(0)
}
