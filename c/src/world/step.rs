//! A step, and its report.

use engine::{BodyList, Capacity, Report};

use super::bsWorld;
use crate::handles::bsBodyId;
use crate::raw::Mut;
use crate::result::bsResult;

/// The bits of a report's `overflow`: the capacities that a step can run out of.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum bsOverflow {
    BS_OVERFLOW_CONTACTS = 1,
    BS_OVERFLOW_PAIRS = 2,
    BS_OVERFLOW_EVENTS = 4,
    BS_OVERFLOW_EDITS = 8,
    BS_OVERFLOW_RECORDS = 16,
    /// One that this version has no name for.
    BS_OVERFLOW_OTHER = 32,
}
use bsOverflow::*;

/// How many bodies something happened to, and the first four of them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsBodyList {
    pub count: u32,
    pub first: [bsBodyId; 4],
}

/// What a step did, and whatever ran out.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsReport {
    /// The capacities to raise, as bits of bsOverflow; 0 if everything fitted.
    pub overflow: u32,
    /// Bodies that ran out of impacts or of work, and lost the rest of the step.
    pub held: bsBodyList,
    /// Bodies caught between things that cannot yield.
    pub squeezed: bsBodyList,
    /// Bodies whose speed or spin was past its limit, and was reduced.
    pub clamped: bsBodyList,
    /// Bodies that left the world's range, and were disabled.
    pub escaped: bsBodyList,
    /// Bodies that were awake.
    pub awake: u32,
    /// Contacts that the step began with.
    pub contacts: u32,
    /// Impacts that were solved in the middle of the step.
    pub impacts: u32,
    /// All that the step did, in a unit that is the same on every target.
    pub work: u32,
    /// The seconds that the whole world lost, because holding bodies was not enough.
    pub time_lost: f32,
    /// The work budget ran out.
    pub out_of_work: bool,
    pub reserved: [u32; 8],
}

/// Advances the world by `dt` seconds, which is 0 or from 0.00001 to 0.25. Whatever runs out is in the report, and is no
/// error. `report` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_Step(world: Mut<bsWorld>, dt: f32, report: Mut<bsReport>) -> bsResult {
    world.produce(report, |world| Ok((&world.step(dt)?).into()))
}

impl From<&Report> for bsReport {
    fn from(report: &Report) -> Self {
        let bit = |capacity| match capacity {
            Capacity::Contacts => BS_OVERFLOW_CONTACTS,
            Capacity::Pairs => BS_OVERFLOW_PAIRS,
            Capacity::Events => BS_OVERFLOW_EVENTS,
            Capacity::Edits => BS_OVERFLOW_EDITS,
            Capacity::Records => BS_OVERFLOW_RECORDS,
            _ => BS_OVERFLOW_OTHER,
        };
        Self {
            overflow: report.overflow.iter().fold(0, |bits, capacity| bits | bit(capacity) as u32),
            held: list(&report.held),
            squeezed: list(&report.squeezed),
            clamped: list(&report.clamped),
            escaped: list(&report.escaped),
            awake: report.awake,
            contacts: report.contacts,
            impacts: report.impacts,
            work: report.work(),
            time_lost: report.time_lost,
            out_of_work: report.out_of_work,
            reserved: [0; 8],
        }
    }
}

#[inline(never)]
fn list(bodies: &BodyList) -> bsBodyList {
    let mut first = [bsBodyId::default(); 4];
    first.iter_mut().zip(bodies.iter()).for_each(|(slot, body)| *slot = body.into());
    bsBodyList { count: bodies.count() as u32, first }
}
