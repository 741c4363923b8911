//! Plays a packed scene on Rapier, on one thread.
#![no_std]

extern crate alloc;

mod hooks;
mod load;
mod scene;

use alloc::boxed::Box;

use hooks::Sensed;
use load::{Loaded, load};
use rapier2d::prelude::PhysicsWorld;
use scene::{Command, Cursor, Scene};

/// The machine that the scene is played on.
pub trait Board {
    /// Writes the tag and the value as five bytes. `box2d/board.h` lists the tags.
    fn emit(tag: u8, value: u32);
    /// Takes a step, and emits what it cost.
    fn measure(step: impl FnOnce());
}

/// Returns the world, so that firmware can keep its destructors out of flash.
pub fn play<B: Board>(words: &[u32], careful: bool) -> Box<PhysicsWorld> {
    let cursor = &mut Cursor(words);
    let scene: &Scene = cursor.take();
    let Loaded { mut world, bodies, one_way } = load(scene, cursor, careful);
    for step in 1..=scene.steps {
        let due = *cursor.take();
        for command in cursor.take_many::<Command>(due) {
            let body = &mut world.bodies[bodies[command.body as usize]];
            body.set_linvel(command.velocity.into(), true);
            body.set_angvel(command.spin, true);
        }
        B::measure(|| world.step_with_events(&one_way, &Sensed(B::emit)));
        if step % scene.record_every == 0 {
            for body in bodies.iter().map(|&handle| &world.bodies[handle]).filter(|body| !body.is_fixed()) {
                let (p, q, v) = (body.translation(), body.rotation(), body.linvel());
                for value in [p.x, p.y, q.re, q.im, v.x, v.y, body.angvel()] {
                    B::emit(b'f', value.to_bits());
                }
            }
        }
    }
    world
}
