//! Builds and plays the scenes that `build.rs` packed, with the calls that the `replay` example makes.

use core::hint::black_box;

use backstop::{AnyWorld, Body, BodyId, Filter, Joint, Settings, Shape};

use crate::Record;

#[allow(clippy::approx_constant)]
mod data {
    include!(concat!(env!("OUT_DIR"), "/scenes.rs"));
}

pub fn pyramid_55(world: &mut AnyWorld, record: &mut Record) -> Option<()> {
    play(data::PYRAMID_55, world, record, no_joints)
}

pub fn tumbler_48(world: &mut AnyWorld, record: &mut Record) -> Option<()> {
    play(data::TUMBLER_48, world, record, no_joints)
}

pub fn shooter_36(world: &mut AnyWorld, record: &mut Record) -> Option<()> {
    play(data::SHOOTER_36, world, record, no_joints)
}

pub fn pinball_8(world: &mut AnyWorld, record: &mut Record) -> Option<()> {
    play(data::PINBALL_8, world, record, no_joints)
}

pub fn ragdolls_33(world: &mut AnyWorld, record: &mut Record) -> Option<()> {
    play(data::RAGDOLLS_33, world, record, add_joints)
}

pub fn crossing_27(world: &mut AnyWorld, record: &mut Record) -> Option<()> {
    play(data::CROSSING_27, world, record, add_joints)
}

/// The numbers that are still to be read.
struct Numbers(&'static [f32]);

impl Numbers {
    fn take<const N: usize>(&mut self) -> Option<&'static [f32; N]> {
        let (taken, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(taken)
    }
}

/// A scene with no joints passes [`no_joints`], so that its firmware does not link them.
fn play(
    data: &'static [f32],
    world: &mut AnyWorld,
    record: &mut Record,
    joints: fn(&mut Numbers, &mut AnyWorld) -> Option<()>,
) -> Option<()> {
    record.data = size_of_val(data);
    // Hidden from the optimiser, so that it cannot fit the engine to one scene.
    let numbers = &mut Numbers(black_box(data));
    build(numbers, world)?;
    joints(numbers, world)?;
    let &[steps, dt] = numbers.take()?;
    for _ in 0..steps as u32 {
        obey(numbers, world)?;
        record.step(world, dt)?;
    }
    record.finish(world);
    Some(())
}

#[inline(never)]
fn build(numbers: &mut Numbers, world: &mut AnyWorld) -> Option<()> {
    let &[x, y, sleep, bodies] = numbers.take()?;
    world.set_settings(Settings::new().gravity([x, y]).sleep(sleep != 0.0)).ok()?;
    for index in 0..bodies as u32 {
        let &[kind, x, y, angle, vx, vy, spin, group, shapes] = numbers.take()?;
        let body = match kind as u32 {
            0 => Body::fixed(),
            1 => Body::kinematic(),
            2 => Body::bullet(),
            _ => Body::dynamic(),
        };
        let body = world.add_body(body.at([x, y]).angle(angle).velocity([vx, vy]).spin(spin)).ok()?;
        for _ in 0..shapes as u32 {
            add_shape(numbers, world, body, Filter::new().group(group as u16), index)?;
        }
    }
    Some(())
}

fn add_shape(numbers: &mut Numbers, world: &mut AnyWorld, body: BodyId, filter: Filter, tag: u32) -> Option<()> {
    let &[density, friction, restitution, radius, points] = numbers.take()?;
    let shape = match numbers.0.split_off(..2 * points as usize)?.as_chunks::<2>().0 {
        &[center] => Shape::circle_at(center, radius),
        &[a, b] => Shape::capsule(a, b, radius),
        corners => Shape::polygon(corners),
    };
    let shape = shape.ok()?.density(density).friction(friction).restitution(restitution).filter(filter).tag(tag);
    world.add_shape(body, shape).ok().map(drop)
}

fn no_joints(_: &mut Numbers, _: &mut AnyWorld) -> Option<()> {
    Some(())
}

#[inline(never)]
fn add_joints(numbers: &mut Numbers, world: &mut AnyWorld) -> Option<()> {
    let &[joints] = numbers.take()?;
    for _ in 0..joints as u32 {
        let &[a, b, x, y] = numbers.take()?;
        let body = |index: f32| Some(world.bodies().nth(index as usize)?.id());
        let (a, b) = (body(a)?, body(b)?);
        let mut pair = || numbers.take().map(|&[given, first, second]| (given != 0.0).then_some([first, second]));
        let joint = pair()?.map_or(Joint::revolute(a, b, [x, y]), |axis| Joint::wheel(a, b, [x, y], axis));
        let joint = pair()?.map_or(joint, |[low, high]| joint.limits(low, high));
        let joint = pair()?.map_or(joint, |[speed, strength]| joint.motor(speed, strength));
        let joint = pair()?.map_or(joint, |[frequency, ratio]| joint.springiness(frequency, ratio));
        world.add_joint(joint).ok()?;
    }
    Some(())
}

#[inline(never)]
fn obey(numbers: &mut Numbers, world: &mut AnyWorld) -> Option<()> {
    let &[commands] = numbers.take()?;
    for _ in 0..commands as u32 {
        let &[index, vx, vy, spin] = numbers.take()?;
        let body = world.bodies().nth(index as usize)?.id();
        world.set_velocity(body, [vx, vy]).ok()?;
        world.set_spin(body, spin).ok()?;
    }
    Some(())
}
