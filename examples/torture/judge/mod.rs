//! Holds a run against the engine's promises. `docs/torture.md` defines the verdicts.
//!
//! It works from poses and velocities, in `f64`. What the engine reports is checked against those, and excuses nothing
//! by itself.

mod energy;
mod events;
mod flight;
mod joints;
mod movers;
mod one_way;
mod record;
mod solid;
mod squeeze;
mod stalls;
mod tears;
mod verdict;
mod walls;

pub use verdict::{Fault, FaultKind, Pass};

use crate::plane::Convex;
use crate::scene::format::{Scene, State};
use record::Record;
use squeeze::Squeezes;

/// A skin is half a shape's inner radius, up to this many metres.
const THICKEST_SKIN: f64 = 0.01;
/// Poses tried along an undisturbed path. More would find more, but each finding is a proof.
const PATH_SAMPLES: usize = 16;
/// The solver is not expected to converge for bodies whose masses differ by more than this.
const TOP_MASS_RATIO: f64 = 5_000.0;

/// A scene, and the room that its dynamic bodies start in.
#[derive(Clone, Debug)]
pub struct Case {
    pub scene: Scene,
    /// The closed line along the middle of the walls, in the frame of body 0.
    pub room: Convex,
    /// The arrays of the world that it is played in.
    pub arrays: Arrays,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrays {
    Ample,
    /// Room for one contact and one pair.
    Least,
    /// Room for four contacts and twelve pairs.
    Few,
}

impl Arrays {
    /// The room for contacts, if it is short.
    fn contacts(self) -> Option<usize> {
        match self {
            Self::Ample => None,
            Self::Least => Some(1),
            Self::Few => Some(4),
        }
    }
}

/// What playing a scene gave. Both lists have an entry for every step.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub frames: Vec<Vec<State>>,
    pub reports: Vec<StepReport>,
}

/// What the engine told the game in one step. Bodies are given by their indices in the scene.
#[derive(Clone, Debug, Default)]
pub struct StepReport {
    pub impacts: u32,
    /// Whether the budget of work ran out, after which time is not promised.
    pub out_of_work: bool,
    pub held: Vec<usize>,
    pub squeezed: Vec<usize>,
    /// The sensor's body and the other, for each shape that entered a sensor and each that left one.
    pub entered: Vec<[usize; 2]>,
    pub left: Vec<[usize; 2]>,
    /// The obstacle and what hit it, for each call of the hook.
    pub asked: Vec<[usize; 2]>,
}

/// Gives the gravest kind of fault in the run, at its first step.
pub fn judge(case: &Case, run: &Run) -> Result<Pass, Fault> {
    if let Some(index) = run.frames.iter().position(|frame| frame.iter().flatten().any(|value| !value.is_finite())) {
        FaultKind::NotFinite.at(index + 1, format!("{:?}", run.frames[index]))?;
    }
    let record = &Record::new(&case.scene, run);
    let (pairs, squeezes) = (record.pairs(), Squeezes::new(record));
    let mut judge = Judge { record, room: &case.room, arrays: case.arrays, pairs, squeezes, past_mass_ratio: false };
    judge.stays_in()?;
    judge.crosses_nothing()?;
    judge.stays_above_one_way_shapes()?;
    judge.movers_go_straight_only_where_clear()?;
    judge.stays_on_the_surface()?;
    judge.movers_stay_on_the_surface()?;
    judge.keeps_moving()?;
    judge.jams_only_in_wedges()?;
    judge.flies_freely()?;
    judge.reports_only_real_squeezes()?;
    judge.sensors_see_what_is_there()?;
    judge.asks_before_passing()?;
    judge.gains_no_energy()?;
    judge.loses_no_energy()?;
    judge.stays_jointed()?;
    if judge.past_mass_ratio {
        return Ok(Pass::PastMassRatio);
    }
    Ok(if judge.squeezes.any_confirmed() { Pass::Excused } else { Pass::Clean })
}

struct Judge<'a> {
    record: &'a Record<'a>,
    room: &'a Convex,
    arrays: Arrays,
    /// The pairs that may collide, each with a dynamic body first.
    pairs: Vec<(usize, usize)>,
    squeezes: Squeezes<'a>,
    past_mass_ratio: bool,
}

impl Judge<'_> {
    /// A fault that a solver makes when it does not converge. Past the mass ratio it is only noted.
    fn unsolved(&mut self, kind: FaultKind, step: usize, ratio: f64, detail: String) -> Result<(), Fault> {
        if ratio > TOP_MASS_RATIO {
            self.past_mass_ratio = true;
            Ok(())
        } else if ratio > 1.0 {
            kind.at(step, format!("{detail}; masses differ by {ratio:.1} times"))
        } else {
            kind.at(step, detail)
        }
    }
}
