//! A *crowd* is many bodies that a kinematic body crushes, or that are stuck deep in each other. Its impacts hardly get
//! anywhere, so a step gives them only so much work, and then holds each crowd whole.

use super::hold::hold;
use super::island::ImpactIsland;
use crate::bodies::{Bodies, Hold};
use crate::storage::{NONE, indices};
use crate::tuning::{CROWD_CONTACTS, CRUSHED_CROWD_WEIGHT};

/// How many times an impact's work counts towards what crowds may have, or 0 if it is in none. It is `stuck` if its first
/// body has not moved since it was last solved.
pub(super) fn weight(island: &ImpactIsland, stuck: bool) -> u32 {
    let report = &*island.observer.report;
    let (many, deep) = (island.contact_count >= CROWD_CONTACTS, island.deep);
    if island.group.has_joints() {
        0
    } else if report.crushed && (island.count > 1 || report.is_out_of_work()) || many && deep && stuck {
        CRUSHED_CROWD_WEIGHT
    } else {
        u32::from(many && report.pushed)
    }
}

/// Holds every member as firmly as the firmest is held.
pub(super) fn hold_all(island: &mut ImpactIsland, bodies: &mut Bodies) {
    let (mut how, mut carrier) = (Hold::Free, NONE);
    for path in indices(island.count).map(|place| bodies.path(island.members[place])) {
        // A mover lets go of what it carries into a wall. To hand that hold back would repeat the impact for ever.
        if path.hold > how && !bodies.yields(path.carrier) {
            (how, carrier) = (path.hold, path.carrier);
        }
    }
    for member in indices(island.count).map(|place| island.members[place]) {
        if bodies.path(member).hold < how {
            hold(bodies, member, how, carrier, island.observer.report);
        }
    }
}
