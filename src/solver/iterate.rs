//! Makes passes over a group's rows until they converge.
//!
//! They are projected Gauss-Seidel with Nesterov's momentum, under which `n` passes stiffen a stack as about `n^2 / 6`
//! plain ones would. They stop as soon as one changes nothing that would show, or at a cap that grows with the load.

use super::{Group, Solver, row};
use crate::contacts::{Contacts, Link};
use crate::math::lanes::{Twist, get};
use crate::math::{clamp, invert, max, min};
use crate::report::Report;
use crate::space::Space;
use crate::storage::linked;
use crate::tuning::{
    ABSOLUTE_ERROR, ABSOLUTE_ERROR_CONTACTS, CRUSHING_LOAD, HEAVY_LOAD, LOADED_MAX_PASSES, LOADED_PASSES_SQUARED,
    LOADED_VISITS, MAX_PASSES, MOMENTUM_DAMPING, MOVING_SPEED, MOVING_SPEED_PER_CONTACT, PASSES_COLD, PASSES_MOVING,
    PASSES_RESTING, PUSHED_VISITS, RELATIVE_ERROR, ROUGH_ERROR, ROUGH_PASSES, SLENDER_ABSOLUTE_ERROR, SLENDER_LOOPS,
    SLENDER_RELATIVE_ERROR, SLENDER_RIPPLE, SOLVER_VISITS,
};

/// What the passes are to undo.
pub(super) struct Disturbance {
    /// The speed of the fastest corner, which sets the tolerance.
    pub speed: f32,
    /// The same, once the step's gravity and forces have acted. A load is measured as a multiple of it.
    pub drive: f32,
    /// Whether there are few impulses from an earlier step to start from.
    pub cold: bool,
}

/// What the passes took.
#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    pub passes: u16,
    /// Whether some contact bears a load that is many times its bodies' own weight.
    pub heavy: bool,
}

/// How many passes a group of so many contacts may have while they are [rough](ROUGH_ERROR).
pub(super) fn rough_passes(size: f32) -> f32 {
    min(size * (1.0 / ROUGH_PASSES[0]), ROUGH_PASSES[1])
}

impl Solver<'_> {
    /// Solves the first `rows` rows for the velocities.
    pub(super) fn iterate(
        &mut self,
        space: &mut Space,
        contacts: &Contacts,
        group: Group,
        rows: usize,
        &Disturbance { speed, drive, cold }: &Disturbance,
        report: &mut Report,
    ) -> Effort {
        let (size, unit) = (f32::from(group.size), space.config.settings.unit);
        let least = if cold {
            PASSES_COLD
        } else if speed < max(MOVING_SPEED, MOVING_SPEED_PER_CONTACT * size) * unit {
            PASSES_RESTING
        } else {
            PASSES_MOVING
        };
        // Passes are counted in floats, like all that they are compared with.
        let mut most = clamp(if cold { SOLVER_VISITS } else { 0.5 * SOLVER_VISITS } / size, least, MAX_PASSES);
        let mut most_loaded = min(LOADED_VISITS / size, LOADED_MAX_PASSES);
        if report.gives_up_on_crowds() {
            (most, most_loaded) = (least, least);
        }
        let afforded = space.config.budget.check(report, group.size) as f32;
        let mut tolerance = ABSOLUTE_ERROR * unit * (size + ABSOLUTE_ERROR_CONTACTS) + RELATIVE_ERROR * speed;
        let (mut passes, mut run, mut damping, mut last, mut ripple) = (0.0, 0.0, MOMENTUM_DAMPING, f32::MAX, 0.0);
        loop {
            let (momentum, mut count) = (run / (run + damping), 0.0);
            // The bodies have no paths yet, so that column is free to hold their velocities of one pass earlier.
            let dynamics = space.bodies.dynamics();
            for body in self.islands.members(group) {
                dynamics.velocities[body].apply_momentum(&mut dynamics.path_velocities[body], momentum);
                count += 1.0;
            }
            let (used, dynamics) = (row::first(&mut self.rows, rows), space.bodies.dynamics());
            let change = row::pass(used, dynamics.velocities, dynamics.masses, contacts, Some(momentum));
            passes += 1.0;
            let rough = change * space.config.dt > ROUGH_ERROR * space.config.tolerances.reach;
            let capped = passes + 1.0 > most && !(rough && passes < rough_passes(size));
            let spent = linked::BUDGET.get() && passes >= afforded;
            if change <= tolerance || capped || spent {
                let load = row::greatest_load(used, dynamics.velocities, dynamics.masses, contacts);
                let mut heavy = load > drive * (HEAVY_LOAD[0] + HEAVY_LOAD[1] * size);
                // Until a load is borne, its impulse grows as the square of the passes, and so keeps them going.
                let bears = |load: f32| passes * passes * drive >= LOADED_PASSES_SQUARED * load;
                let (push, growth) =
                    if heavy || !bears(load) { self.survey(space, contacts, rows) } else { (0.0, 0.0) };
                // The impulses that the step began with already bear their part of it.
                let mut borne = bears(if cold { load } else { growth });
                if push > 0.0 {
                    most_loaded = min(most_loaded, PUSHED_VISITS / size);
                    if push > CRUSHING_LOAD * self.momentum(space, group, drive) {
                        (heavy, borne, report.crushed) = (false, true, true);
                    }
                }
                if heavy && size <= count + SLENDER_LOOPS {
                    // A column sways far while its contacts' speeds hardly change. Only a long run of momentum stops
                    // that, so the passes go on to a finer tolerance, and a small error that grows restarts nothing.
                    tolerance = (SLENDER_ABSOLUTE_ERROR * unit + SLENDER_RELATIVE_ERROR * speed) / size;
                    // Until now such errors did restart it, and may have damped it away.
                    damping = if ripple == 0.0 { MOMENTUM_DAMPING } else { damping };
                    (ripple, borne) = (SLENDER_RIPPLE * drive, false);
                }
                let done = change <= tolerance || (borne && capped) || passes >= most_loaded;
                if done || spent {
                    report.out_of_work |= !done;
                    let passes = passes as u32;
                    report.solver_visits = report.solver_visits.wrapping_add(passes * u32::from(group.size));
                    return Effort { passes: passes as u16, heavy };
                }
                most = passes + PASSES_MOVING;
            }
            // If the error still grows once it has had time to cross the group, the momentum has overshot. It starts
            // afresh, and more gently, or friction could keep it going round in circles.
            (run, damping) =
                if change > last && run > 0.5 * size + 2.0 { (0.0, 2.0 * damping) } else { (run + 1.0, damping) };
            last = max(change, ripple);
        }
    }

    /// The sum of the impulses that moving kinematic bodies give a group, and the most that the passes have changed a load.
    #[cfg_attr(target_os = "none", inline(never))]
    fn survey(&self, Space { bodies, .. }: &Space, contacts: &Contacts, rows: usize) -> (f32, f32) {
        let (mut push, mut growth) = (0.0, 0.0);
        for row in self.rows.iter().take(rows) {
            for (lane, contact) in row.contacts() {
                let &Link { a, b, .. } = contacts.link(contact);
                let impulse = get(&row.impulse[0], lane) + get(&row.impulse[1], lane);
                if !bodies.flags(a).is_dynamic() && *bodies.velocity(a) != Twist::ZERO {
                    push += impulse;
                }
                let lightness = bodies.mass(a).inverse_mass + bodies.mass(b).inverse_mass;
                growth = max((impulse - contacts.impulses(contact).load()).abs() * lightness, growth);
            }
        }
        (push, growth)
    }

    /// A bound on the momentum that a group has gained in a solve, if its bodies came with a speed of `drive` or less.
    fn momentum(&self, Space { bodies, .. }: &Space, group: Group, drive: f32) -> f32 {
        let gained = |body| (bodies.corner_speed(body) + drive) * invert(bodies.mass(body).inverse_mass);
        self.islands.members(group).fold(0.0, |sum, body| sum + gained(body))
    }
}
