//! Generates, plays and judges a run of scenes on several threads.

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use crate::generate::{Kind, generate};
use crate::judge::{Case, Fault, FaultKind, Pass, judge};
use crate::player::Player;
use crate::scene::options::EngineOptions;

/// Scenes that a thread takes at a time.
const BATCH: u64 = 64;

pub struct Campaign {
    pub seed: u64,
    pub indices: Range<u64>,
    /// The one kind of scene to play. By default, each index has its own.
    pub kind: Option<Kind>,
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
    pub fn kind(&self, index: u64) -> Kind {
        self.kind.unwrap_or(Kind::at(index))
    }

    pub fn case(&self, index: u64) -> Case {
        generate(self.seed, index, self.kind(index))
    }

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
        let (mut tally, mut player) = (Tally::default(), Player::default());
        while !stop.load(Relaxed) {
            let start = self.indices.start.saturating_add(next_batch.fetch_add(BATCH, Relaxed));
            if start >= self.indices.end {
                break;
            }
            for index in start..start.saturating_add(BATCH).min(self.indices.end) {
                let case = self.case(index);
                match player.play(&case, &self.engine).and_then(|run| judge(&case, &run)) {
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
