//! The budget of impacts. A body that runs out is *held*: it loses the rest of the step, and never goes through a wall.

use super::queue::Tally;
use crate::bodies::{Bodies, BodyFlags, Hold, PathFlags};
use crate::math::lanes::Twist;
use crate::math::{clamp, invert};
use crate::report::Report;
use crate::space::Space;
use crate::storage::{Column, NONE};
use crate::tuning::IMPACT_RESERVE;

/// Counts an impact against its two bodies, and holds them if either has none left.
pub(super) fn charge(
    space: &mut Space,
    tallies: &mut Column<Tally>,
    parties: [u16; 2],
    cost: u16,
    given_up: bool,
    report: &mut Report,
) {
    let (bodies, budget) = (&mut space.bodies, u16::from(space.config.settings.impact_budget));
    // A held body keeps still in the frame of a moving kinematic body, its carrier, or else in the world's. If the
    // parties need different frames, no hold can suit them both.
    let (mut carrier, mut needs_world, mut conflict) = (NONE, false, false);
    let (mut exhausted, mut has_reserve, mut mover) = (given_up, false, NONE);
    for &party in &parties {
        let (leader, path, dynamic) = (bodies.leader(party), bodies.path(party), bodies.flags(party).is_dynamic());
        if !bodies.flags(leader).is_dynamic() && *bodies.path_velocity(leader) != Twist::ZERO {
            conflict |= carrier != NONE && carrier != leader;
            carrier = leader;
        } else {
            needs_world |= !dynamic || path.hold == Hold::Pinned;
        }
        if bodies.yields(leader) {
            conflict |= bodies.path(leader).flags.has(PathFlags::RESERVED);
            mover = leader;
        }
        if dynamic {
            let (reserved, spent) = (path.flags.has(PathFlags::RESERVED), &mut tallies[party].spent);
            *spent = spent.saturating_add(cost);
            exhausted |= path.hold != Hold::Free
                || if reserved {
                    *spent > budget + u16::from(IMPACT_RESERVE)
                } else {
                    *spent > budget || report.is_out_of_work()
                };
            has_reserve |= !reserved && path.hold != Hold::Pinned;
        }
    }
    conflict |= needs_world && carrier != NONE;
    if conflict && exhausted && mover != NONE && *bodies.path_velocity(mover) != Twist::ZERO {
        // A mover yields. From now on it carries nothing, or the next body in the row would be pinned for it.
        bodies.set_path_flags(mover, PathFlags::RESERVED, true);
    }
    for &party in &parties {
        let (flags, path) = (*bodies.flags(party), *bodies.path(party));
        if !exhausted || !flags.is_dynamic() || path.hold == Hold::Pinned {
            continue;
        }
        if conflict && ((has_reserve && !given_up) || mover != NONE) {
            // With some more impacts, the body may yet slip out from between the two.
            if !path.flags.has(PathFlags::RESERVED) {
                bodies.set_path_flags(party, PathFlags::RESERVED, true);
                tallies[party].spent = budget;
            } else if mover == NONE || bodies.leader(party) != mover {
                continue;
            }
            bodies.set_hold(party, Hold::Free, path.carrier);
            continue;
        }
        let how = if carrier == NONE { Hold::Still } else { Hold::Carried };
        hold(bodies, party, if conflict { Hold::Pinned } else { how }, carrier, report);
    }
}

/// Holds a body, and lists it in the report unless it is there already.
pub(super) fn hold(bodies: &mut Bodies, body: u16, how: Hold, carrier: u16, report: &mut Report) {
    if !bodies.flags(body).has(BodyFlags::HELD) {
        report.held.push(bodies.id(body));
    }
    bodies.set_flags(body, BodyFlags::HELD, true);
    if how == Hold::Pinned {
        bodies.set_flags(body, BodyFlags::SQUEEZED, true);
        report.squeezed.push(bodies.id(body));
    }
    bodies.set_hold(body, how, carrier);
}

/// If a body is held, stops it on its path at `time`, and takes back the gravity of the time that it loses.
pub(super) fn stop_if_held(Space { bodies, config, .. }: &mut Space, body: u16, time: f32) {
    let path = *bodies.path(body);
    if path.hold == Hold::Free {
        return;
    }
    let fall = config.settings.gravity * (bodies.gravity_scale(body) * (config.dt - time));
    // A support has already taken some of that gravity away.
    let left = clamp(bodies.velocity(body).linear().dot(fall) * invert(fall.length_squared()), 0.0, 1.0);
    bodies.velocity_mut(body).add(fall * if path.flags.has(PathFlags::FALLING) { -1.0 } else { -left }, 0.0);
    bodies.set_path_flags(body, PathFlags::FALLING, false);
    *bodies.path_velocity_mut(body) = Twist::ZERO;
}
