//! A step with 200 shots in flight, as projectiles and as bullet bodies, beside the same arena with none.

use backstop::{Body, Fate, Filter, Projectile, Projectiles, QueryFilter, Shape, Vec2, World};
use criterion::{BatchSize, Criterion};
use fastrand::Rng;

const SHOTS: usize = 200;
const STEPS: u32 = 60;
const DT: f32 = 1.0 / 60.0;

struct Arena {
    world: Box<World<256, 256, 256>>,
    shots: Box<Projectiles<SHOTS>>,
}

#[derive(Clone, Copy, Debug)]
enum Shots {
    None,
    Projectiles,
    Bullets,
}

/// A room 40 m square with 16 pillars and 16 targets that drift and turn. Shots fly at 60 m/s, bounce off
/// everything, and do not hit each other.
fn arena(kind: Shots) -> Result<Arena, backstop::Error> {
    let (mut world, mut shots, mut rng) = (Box::new(World::new()), Box::new(Projectiles::new()), Rng::with_seed(1));
    let corners = [[-20.0, -20.0], [20.0, -20.0], [20.0, 20.0], [-20.0, 20.0]].map(Vec2::from);
    world.add(Body::fixed(), Shape::chain_loop(&corners)?)?;
    for index in 0..16 {
        let at = Vec2::new((index % 4) as f32, (index / 4) as f32) * 8.0 - Vec2::new(14.0, 14.0);
        world.add(Body::fixed().at(at), Shape::rect(1.0, 1.0)?)?;
        let target = Body::dynamic().at(at + Vec2::new(4.0, 4.0)).velocity([rng.f32(), -1.0]).spin(rng.f32());
        world.add(target, Shape::rect(1.0, 1.0)?)?;
    }
    let round = Shape::circle(0.01)?.restitution(1.0).friction(0.0).filter(Filter::new().group(1));
    for index in 0..SHOTS {
        let from = Vec2::new(index as f32 * 0.19 - 19.0, (index % 5) as f32 * 8.0 - 16.0);
        let velocity = backstop::Rot::from_angle(std::f32::consts::TAU * rng.f32()).apply(Vec2::X) * 60.0;
        match kind {
            Shots::None => {}
            Shots::Projectiles => shots.fire(Projectile::new(from, velocity))?,
            Shots::Bullets => drop(world.add(Body::bullet().at(from).velocity(velocity), round)?),
        }
    }
    Ok(Arena { world, shots })
}

#[inline(never)]
fn play(Arena { world, shots }: &mut Arena) {
    for _ in 0..STEPS {
        world.step(DT).unwrap();
        shots.step(world, DT, QueryFilter::new(), |_, _| Fate::Bounce(1.0)).unwrap();
    }
    assert!(shots.is_empty() || shots.len() == SHOTS);
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group(format!("{STEPS}_steps"));
    for kind in [Shots::None, Shots::Projectiles, Shots::Bullets] {
        let name = format!("{kind:?}").to_lowercase();
        group.bench_function(name, |b| b.iter_batched_ref(|| arena(kind).unwrap(), play, BatchSize::LargeInput));
    }
    group.finish();
    criterion.final_summary();
}
