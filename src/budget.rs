//! The budget of work for a step, and the meter that the stages read. A game that sets none links none of it.
//!
//! A step goes through up to three states. It runs as usual until the budget is gone. It is then *out of work*: groups
//! get the least passes, and a body is held at its next impact. If that uses the reserve up too, it is *stopped*.

use crate::report::Report;
use crate::storage::linked;
use crate::tuning::{LEAST_PASSES, RESERVE_WORK, SOLVER_SHARE};

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    meter: Option<fn(&Budget, &mut Report, u16) -> u32>,
    units: u32,
    /// Whether the last step ran out, so that this one shares its passes out evenly.
    pub rationed: bool,
    /// How many times the step is halved, because those before it were stopped so early.
    pub halvings: u8,
}

impl Budget {
    pub const NONE: Self = Self { meter: None, units: 0, rationed: false, halvings: 0 };

    pub fn of(units: u32) -> Self {
        linked::BUDGET.set();
        Self { meter: Some(meter), units, ..Self::NONE }
    }

    pub fn units(&self) -> Option<u32> {
        self.meter.map(|_| self.units)
    }

    /// Notes in the report whether the step is out of work or stopped. Returns how many passes a group of `size`
    /// contacts may have; a size of 0 stands for the work of the sweeps.
    pub fn check(&self, report: &mut Report, size: u16) -> u32 {
        linked::BUDGET.keep(self.meter).map_or(u32::MAX, |meter| meter(self, report, size))
    }

    /// The part of a step of `dt` seconds that is simulated.
    pub fn shorten(&self, dt: f32) -> f32 {
        let halvings = if linked::BUDGET.get() { self.halvings } else { 0 };
        // Taking 1 from a float's exponent halves it.
        f32::from_bits(dt.to_bits() - (u32::from(halvings) << (f32::MANTISSA_DIGITS - 1)))
    }
}

fn meter(budget: &Budget, report: &mut Report, size: u16) -> u32 {
    let work = report.work();
    report.out_of_work |= work > budget.units;
    // The reserve is for the sweeps. It starts where the first solve ended, which cannot be cut short.
    if size == 0 && report.work_limit == 0 {
        let [any, body, pair] = RESERVE_WORK;
        report.work_limit = work.max(budget.units).saturating_add(any + body * report.awake + pair * report.pairs);
    }
    report.stopped |= report.work_limit != 0 && work > report.work_limit;
    let left = budget.units.saturating_sub(work).checked_div(size.into()).unwrap_or(0);
    let share =
        if budget.rationed { budget.units / SOLVER_SHARE / report.contacts.max(size.into()).max(1) } else { left };
    left.min(share).max(LEAST_PASSES)
}
