//! Generates, plays and judges a run of scenes on every core.

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use backstop::{AnyWorld, World};

use crate::generate::generate;
use crate::judge::{Fault, FaultKind, Pass, judge};
use crate::scene::format::{Scene, State};
use crate::scene::options::EngineOptions;
use crate::scene::read::Refusal;
use crate::scene::stage::Stage;
use crate::scene::units::Units;

/// Room for the largest scene that the generator makes, with eight corners to every shape.
type SmallWorld = World<24, 40, 256, 8, 0, 0, 0, 8>;

/// Scenes that a thread takes at a time.
const BATCH: u64 = 64;

pub struct Campaign {
    pub seed: u64,
    pub indices: Range<u64>,
    pub engine: EngineOptions,
    /// Whether to go on after a failure.
    pub keep_going: bool,
}

#[derive(Debug, Default)]
pub struct Tally {
    pub clean: u64,
    pub excused: u64,
    /// Each failed scene's index and fault, in order of index.
    pub failures: Vec<(u64, Fault)>,
}

impl Tally {
    pub fn played(&self) -> u64 {
        self.clean + self.excused + self.failures.len() as u64
    }

    pub fn count(&self, kind: FaultKind) -> usize {
        self.failures.iter().filter(|(_, fault)| fault.kind == kind).count()
    }
}

impl Campaign {
    pub fn run(&self) -> Tally {
        let (next_batch, stop) = (AtomicU64::new(0), AtomicBool::new(false));
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let mut total = Tally::default();
        thread::scope(|scope| {
            let workers: Vec<_> = (0..cores).map(|_| scope.spawn(|| self.work(&next_batch, &stop))).collect();
            for worker in workers {
                let tally = worker.join().expect("neither the engine nor the judge panics");
                total.clean += tally.clean;
                total.excused += tally.excused;
                total.failures.extend(tally.failures);
            }
        });
        total.failures.sort_by_key(|&(index, _)| index);
        total
    }

    /// Batches are taken in order and left only at a failure, so the first failure is the same on any number of cores.
    fn work(&self, next_batch: &AtomicU64, stop: &AtomicBool) -> Tally {
        let mut memory = Box::<SmallWorld>::new_uninit();
        let world = SmallWorld::init(&mut memory);
        let mut tally = Tally::default();
        while !stop.load(Relaxed) {
            let start = self.indices.start.saturating_add(next_batch.fetch_add(BATCH, Relaxed));
            if start >= self.indices.end {
                break;
            }
            for index in start..start.saturating_add(BATCH).min(self.indices.end) {
                let case = generate(self.seed, index);
                let frames = play(world, &case.scene, &self.engine)
                    .map_err(|refusal| Fault { kind: FaultKind::Refused, detail: refusal.to_string() });
                match frames.and_then(|frames| judge(&case, &frames)) {
                    Ok(Pass::Clean) => tally.clean += 1,
                    Ok(Pass::Excused) => tally.excused += 1,
                    Err(fault) => {
                        tally.failures.push((index, fault));
                        if !self.keep_going {
                            stop.store(true, Relaxed);
                            break;
                        }
                    }
                }
            }
        }
        tally
    }
}

fn play(world: &mut AnyWorld, scene: &Scene, options: &EngineOptions) -> Result<Vec<Vec<State>>, Refusal> {
    let mut stage = Stage::load(world, scene, options, Units::METRES)?;
    (0..scene.steps).map(|_| stage.step().map(|_| stage.frame())).collect()
}
