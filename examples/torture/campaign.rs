//! Generates, plays and judges a run of scenes on several threads.

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use backstop::{AnyWorld, World};

use crate::generate::generate;
use crate::judge::{Fault, FaultKind, Pass, judge};
use crate::scene::format::{Scene, State};
use crate::scene::maps::Maps;
use crate::scene::options::EngineOptions;
use crate::scene::read::Refusal;
use crate::scene::stage::Stage;
use crate::scene::units::Units;

/// Room for the largest scene that the generator makes, with eight corners to every shape.
type SmallWorld = World<24, 40, 256, 8, 0, 1, 0, 8>;

/// Scenes that a thread takes at a time.
const BATCH: u64 = 64;

pub struct Campaign {
    pub seed: u64,
    pub indices: Range<u64>,
    pub engine: EngineOptions,
    /// Whether to go on after a failure.
    pub keep_going: bool,
    /// By default, one for each core.
    pub threads: Option<NonZero<usize>>,
}

#[derive(Debug, Default)]
pub struct Tally {
    pub clean: u64,
    pub excused: u64,
    pub past_mass_ratio: u64,
    /// Each failed scene's index and fault, in order of index.
    pub failures: Vec<(u64, Fault)>,
}

impl Tally {
    pub fn played(&self) -> u64 {
        self.clean + self.excused + self.past_mass_ratio + self.failures.len() as u64
    }

    pub fn count(&self, kind: FaultKind) -> usize {
        self.failures.iter().filter(|(_, fault)| fault.kind == kind).count()
    }
}

impl Campaign {
    pub fn run(&self) -> Tally {
        let (next_batch, stop) = (AtomicU64::new(0), AtomicBool::new(false));
        let cores = self.threads.or(thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let mut total = Tally::default();
        thread::scope(|scope| {
            let workers: Vec<_> = (0..cores).map(|_| scope.spawn(|| self.work(&next_batch, &stop))).collect();
            for worker in workers {
                let tally = worker.join().expect("neither the engine nor the judge panics");
                total.clean += tally.clean;
                total.excused += tally.excused;
                total.past_mass_ratio += tally.past_mass_ratio;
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
        let (mut tally, mut maps) = (Tally::default(), Maps::default());
        while !stop.load(Relaxed) {
            let start = self.indices.start.saturating_add(next_batch.fetch_add(BATCH, Relaxed));
            if start >= self.indices.end {
                break;
            }
            for index in start..start.saturating_add(BATCH).min(self.indices.end) {
                let case = generate(self.seed, index);
                let frames = play(world, &mut maps, &case.scene, &self.engine);
                match frames.and_then(|frames| judge(&case, &frames)) {
                    Ok(Pass::Clean) => tally.clean += 1,
                    Ok(Pass::Excused) => tally.excused += 1,
                    Ok(Pass::PastMassRatio) => tally.past_mass_ratio += 1,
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

pub fn play(
    world: &mut AnyWorld,
    maps: &mut Maps,
    scene: &Scene,
    options: &EngineOptions,
) -> Result<Vec<Vec<State>>, Fault> {
    let refused = |refusal: Refusal| Fault { kind: FaultKind::Refused, detail: refusal.to_string() };
    let mut stage = Stage::load(world, maps, scene, options, Units::METRES).map_err(refused)?;
    let frame = |step| {
        let (report, _) = stage.step().map_err(refused)?;
        if report.overflow.is_empty() {
            Ok(stage.frame())
        } else {
            Err(Fault { kind: FaultKind::Overflowed, detail: format!("step {step}: {:?}", report.overflow) })
        }
    };
    (0..scene.steps).map(frame).collect()
}
