//! Drops crates into a room and shoots at them, with no heap.
#![no_std]
#![no_main]

use backstop::{AnyWorld, Body, BodyId, Error, Settings, Shape, World};
use cortex_m as _; // the critical section that the logger needs
use defmt_semihosting as _;
use static_cell::ConstStaticCell;

const DT: f32 = 1.0 / 60.0;

// Bodies, shapes and contacts.
static WORLD: ConstStaticCell<World<24, 32, 32>> = ConstStaticCell::new(World::new());

#[cortex_m_rt::entry]
fn main() -> ! {
    let outcome = play(WORLD.take());
    if let Err(error) = outcome {
        defmt::error!("{}", error);
    }
    stop(outcome.is_ok())
}

fn play(world: &mut AnyWorld) -> Result<(), Error> {
    world.set_settings(Settings::new().gravity([0.0, -9.8]))?;
    build_room(world)?;
    let round = shoot(world)?;

    for frame in 1..=120 {
        let report = world.step(DT)?;
        if frame == 1 || frame % 40 == 0 {
            let position = world.body(round)?.position();
            defmt::info!("frame {}: {} impacts, the round is at {}", frame, report.impacts, position);
        }
    }

    let inside = world.bodies().all(|body| body.position().x.abs() < 4.0 && body.position().y.abs() < 2.0);
    defmt::info!("{}", if inside { "everything stayed inside" } else { "something got out" });
    defmt::info!("{}", world.usage());
    overfill(world)
}

/// Shows the warning that a full world gives: ten balls in one place make 45 contacts.
fn overfill(world: &mut AnyWorld) -> Result<(), Error> {
    for ball in 0..10 {
        world.add(Body::dynamic().at([0.01 * ball as f32, 1.0]), Shape::circle(0.2)?)?;
    }
    world.step(DT).map(drop)
}

/// Four walls 2 cm thick, and a pyramid of crates.
fn build_room(world: &mut AnyWorld) -> Result<(), Error> {
    let room = world.add_body(Body::fixed())?;
    for side in [-1.0, 1.0] {
        world.add_shape(room, Shape::rect(8.0, 0.02)?.placed([0.0, 2.0 * side], 0.0)?)?;
        world.add_shape(room, Shape::rect(0.02, 4.0)?.placed([4.0 * side, 0.0], 0.0)?)?;
    }
    for row in 0..4 {
        for column in 0..4 - row {
            let position = [0.6 * column as f32 + 0.3 * row as f32, -1.74 + 0.5 * row as f32];
            world.add(Body::dynamic().at(position), Shape::rect(0.5, 0.5)?.density(20.0))?;
        }
    }
    Ok(())
}

/// It covers 5 m in a step.
fn shoot(world: &mut AnyWorld) -> Result<BodyId, Error> {
    let round = Shape::circle(0.02)?.density(100.0).restitution(0.5);
    world.add(Body::bullet().at([-3.0, -1.2]).velocity([300.0, 0.0]), round)
}

/// Ends the emulator.
fn stop(success: bool) -> ! {
    semihosting::process::exit(if success { 0 } else { 1 })
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    stop(false)
}
