//! Whole steps of the eight standard workloads.

mod common;

use std::time::{Duration, Instant};

use common::adapter::{Backstop, LargeWorld};
use common::play::{Engine, drive};
use common::scene::STEPS;
use common::workloads::standard;
use criterion::{Criterion, SamplingMode, Throughput};

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut memory = Box::new_uninit();
    let world = LargeWorld::init(&mut memory);
    // Steps differ as a scene unfolds, so an iteration is all of them, without the loading.
    let mut group = criterion.benchmark_group(format!("{STEPS}_steps"));
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(STEPS as u64));
    for scene in standard() {
        let mut play = || {
            let mut engine = Backstop::load(world, &scene);
            let start = Instant::now();
            for step in 0..STEPS {
                drive(&mut engine, &scene, step);
                engine.step();
            }
            start.elapsed()
        };
        group.bench_function(&scene.name, |b| b.iter_custom(|count| (0..count).map(|_| play()).sum::<Duration>()));
    }
    group.finish();
    criterion.final_summary();
}
