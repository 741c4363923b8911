//! Plays a workload, and uses the one further part of the engine that `PART` names. It is only linked.
#![no_std]
#![no_main]

use core::hint::black_box;

use backstop::*;

const fn with(name: &str) -> bool {
    harness::chosen(option_env!("PART"), name)
}

type Room = World<
    11,
    49,
    4,
    { with("joints") as usize },
    { with("events") as usize },
    { (with("tiles") || with("chains")) as usize },
    { with("tiles") as usize },
>;

/// A value that the optimiser cannot know.
fn any<T>() -> Option<T> {
    black_box(None)
}

#[inline(never)]
fn use_part(world: &mut AnyWorld) -> Option<()> {
    if const { with("joints") } {
        black_box(world.add_joint(any()?).ok());
    } else if const { with("events") } {
        world.add_shape(any()?, any::<Shape>()?.sensor()).ok()?;
        black_box(world.next_event());
    } else if const { with("tiles") } {
        let map = world.add_terrain(any()?, Terrain::tiles(any()?)).ok()?;
        world.set_tile(map, any::<Cell>()?, any()?).ok()?;
    } else if const { with("chains") } {
        black_box(world.add_terrain(any()?, Terrain::chain(any()?)).ok());
    } else if const { with("queries") } {
        black_box(world.cast_ray(any::<Vec2>()?, any::<Vec2>()?, any()?).ok());
        black_box(world.cast_shape(any()?, any()?, any::<Vec2>()?, any()?).ok());
        black_box(world.overlapping(any()?, any()?, any()?).ok()?.next());
    } else if const { with("outlines") } {
        black_box(world.add(any()?, Shape::outline(any::<&[Vec2]>()?, any()?).ok()?).ok());
    } else if const { with("explosions") } {
        world.explode(any()?).ok()?;
    } else if const { with("records") } {
        world.record_contacts(any()?).ok()?;
        black_box(world.crushing_load(any()?).ok());
    } else if const { with("saving") } {
        black_box(Save::of(world).to_slice(any()?).ok());
    } else if const { with("loading") } {
        black_box(world.load(&Saved::read(any()?).ok()?, any()?).ok());
    } else if const { with("mover") } {
        black_box(Mover::new(world, any::<Vec2>()?, any()?, any()?).ok());
        any::<&mut Mover>()?.advance(world, any()?).ok()?;
    } else if const { with("projectiles") } {
        let shots = any::<&mut Projectiles<8>>()?;
        shots.fire(any()?).ok()?;
        shots.step(world, any()?, any()?, any::<fn(&mut AnyWorld, &Strike) -> Fate>()?).ok()?;
    }
    Some(())
}

fn play(world: &mut AnyWorld, record: &mut harness::Record) -> Option<()> {
    harness::packed::pinball_8(world, record)?;
    use_part(world)
}

harness::firmware!(Room, play);
