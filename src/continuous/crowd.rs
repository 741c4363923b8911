//! A *crowd* is many bodies that a kinematic body crushes, or drives deep into each other. Its impacts hardly get
//! anywhere, so a step gives them only so much work, and then holds each crowd whole.

use super::hold::hold;
use super::island::ImpactIsland;
use crate::bodies::{Bodies, Path};
use crate::report::Report;
use crate::storage::indices;
use crate::tuning::{CROWD_CONTACTS, CROWD_WORK};

pub(super) fn is_crowd(island: &ImpactIsland) -> bool {
    let report = &*island.observer.report;
    !island.group.has_joints()
        && if report.crushed {
            island.count > 1 || report.is_out_of_work()
        } else {
            report.pushed && island.deep && island.contact_count >= CROWD_CONTACTS
        }
}

/// Whether the step has no more work to give to crowds.
pub(super) fn is_given_up(report: &Report) -> bool {
    report.is_out_of_work() || report.crowd_work > CROWD_WORK[0] + CROWD_WORK[1] * report.awake
}

/// Holds every member at least as firmly as either of the impact's parties is held.
pub(super) fn hold_all(island: &mut ImpactIsland, bodies: &mut Bodies, [body, other]: [u16; 2]) {
    let lead = if bodies.path(other).hold > bodies.path(body).hold { other } else { body };
    let Path { hold: how, carrier, .. } = *bodies.path(lead);
    for member in indices(island.count).map(|place| island.members[place]) {
        if bodies.path(member).hold < how {
            hold(bodies, member, how, carrier, island.observer.report);
        }
    }
}
