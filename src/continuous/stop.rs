//! Ends a step that has a budget of work. If even its reserve has run out, the whole world stops where it stands.

use super::finish::commit;
use super::{Continuous, hold};
use crate::bodies::{BodyFlags, Hold};
use crate::events::Observer;
use crate::math::lanes::Twist;
use crate::solver::Solver;
use crate::space::Space;
use crate::storage::NONE;
use crate::tuning::{LEAST_PROGRESS, MOST_HALVINGS, SOLVER_SHARE};

/// Its last argument is the time of the last impact, up to which every path has been cleared.
pub(super) type StopCode = fn(&mut Continuous, &mut Space, &mut Solver, &mut Observer, f32);

pub(super) fn end_step(
    continuous: &mut Continuous,
    space: &mut Space,
    solver: &mut Solver,
    observer: &mut Observer,
    now: f32,
) {
    let (config, report) = (&mut *space.config, &mut *observer.report);
    let (budget, reached) = (&mut config.budget, if report.stopped { now } else { config.dt });
    report.time_lost = config.dt * f32::from(1_u8 << budget.halvings) - reached;
    report.out_of_work |= budget.halvings > 0;
    // If the shares were mostly left unused, the few groups that wanted more may as well have it.
    budget.rationed = report.out_of_work && Some(report.work().saturating_mul(SOLVER_SHARE)) > budget.units();
    // Paths that cannot even be planned within the reserve would stop every step at its start. Shorter ones can be.
    if reached < LEAST_PROGRESS * config.dt {
        budget.halvings = MOST_HALVINGS.min(budget.halvings + 1);
    } else if !report.stopped {
        budget.halvings = budget.halvings.saturating_sub(1);
    }
    if report.stopped {
        space.each_awake(|space, body| {
            continuous.queue.remove(body);
            commit(space, observer, body, now);
            rewind_joints(space, solver, body, now);
        });
        space.each_awake(|space, body| stop(space, solver, observer, body, now));
    }
    if observer.report.out_of_work {
        // To be held for want of work is no sign of rest, or of a jam.
        space.each_awake(|space, body| {
            if space.bodies.flags(body).has(BodyFlags::HELD) {
                space.bodies.reset_rest(body);
            }
        });
    }
}

/// Ends the work of the joints that a body owns, unless they ended when their bodies were held.
fn rewind_joints(space: &mut Space, solver: &mut Solver, body: u16, now: f32) {
    let mut index = space.joints.first(body);
    while let Some(joint) = space.joints.get(index) {
        let (bodies, next) = (&space.bodies, joint.next_of(body));
        if joint.is_working(bodies) && joint.owner(bodies) == body && bodies.path(body).hold == Hold::Free {
            solver.rewind_joint(space, index, now);
        }
        index = next;
    }
}

fn stop(space: &mut Space, solver: &Solver, observer: &mut Observer, body: u16, now: f32) {
    if space.bodies.flags(body).is_dynamic() {
        let was_free = space.bodies.path(body).hold == Hold::Free;
        hold::hold(&mut space.bodies, body, Hold::Still, NONE, observer.report);
        if was_free {
            solver.rewind_body(space, body, now);
            hold::stop_if_held(space, body, now);
        }
    }
    *space.bodies.path_velocity_mut(body) = Twist::ZERO;
}
