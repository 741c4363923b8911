//! The cheaper promise between two ordinary dynamic bodies: they may meet a little deep, but never pass through.
//!
//! In a tumbling pile, nearly every pair is about to touch. Stopping each at its time of impact would cost several times
//! the rest of the step, so a pair is left to the next step's solver unless it would be deeper by then than its *leeway*.

use super::Rules;
use crate::bodies::BodyFlags;
use crate::broad_phase::{Key, Pair};
use crate::contacts::Contacts;
use crate::math::lanes::Twist;
use crate::math::{max, min};
use crate::space::Space;
use crate::storage::{Column, NONE};
use crate::tuning::{LEEWAY, LEEWAY_RESTITUTION, LEEWAY_SHARE, TIDY_TURN};

/// How far two bodies' corners can move relative to each other in a step.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub total: f32,
    /// The part of that which comes from turning.
    arc: f32,
    /// How far the two turn, in radians.
    turn: f32,
}

impl Motion {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn of(Space { bodies, config, .. }: &Space, velocities: &Column<Twist>, a: u16, b: u16) -> Self {
        let (turn_a, turn_b) = (velocities[a].angular().abs() * config.dt, velocities[b].angular().abs() * config.dt);
        let arc = turn_a * bodies.max_extent(a) + turn_b * bodies.max_extent(b);
        let travel = (velocities[b].linear() - velocities[a].linear()).manhattan() * config.dt;
        Self { total: travel + arc, arc, turn: turn_a + turn_b }
    }

    /// Whether the two hardly turn, as with the crates of a stack. An error shows there, as it would not in a pile.
    pub fn is_tidy(self) -> bool {
        self.turn < TIDY_TURN
    }

    /// How deep a pair that moves so may meet with no impact.
    ///
    /// It is 0 unless both are ordinary. It is also 0 for a pair that is tidy or lively, and for a held body, which
    /// may follow another's path and not its own.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn leeway(self, space: &Space, key: Key) -> f32 {
        let (Space { shapes, config, .. }, unit) = (space, space.config.settings.unit);
        if !space.is_ordinary(key) {
            0.0
        } else if !Rules::sweeps_ordinary(config) {
            f32::MAX
        } else if self.is_tidy()
            | (max(shapes.material(key.a).restitution, shapes.material(key.b).restitution) > LEEWAY_RESTITUTION)
            | (space.body_flags(key.a) | space.body_flags(key.b)).has(BodyFlags::HELD)
        {
            0.0
        } else {
            min(LEEWAY * unit, LEEWAY_SHARE * space.least_inner_radius(key))
        }
    }

    /// Whether a listed ordinary pair that moves so needs no sweep.
    #[inline(always)]
    pub fn is_harmless(self, space: &Space, contacts: &Contacts, pair: &Pair) -> bool {
        if self.total <= pair.clearance() {
            return true;
        }
        let (paths, config, leeway) = (space.bodies.path_velocities(), &space.config, self.leeway(space, pair.key));
        if pair.contact == NONE {
            // A pair with no clearance may have any overlap already.
            return pair.clearance() > 0.0 && self.total < pair.clearance() + leeway;
        }
        // Sliding and rolling do no harm. No corner but the contact's own is within reach, so a small turn brings none in.
        // The opening speeds leave out that a surface tilts under what slides on it, by the turn times the travel.
        let (link, [p, q]) = (contacts.link(pair.contact), contacts.gaps(pair.contact).gap);
        let opening = contacts.jacobian(pair.contact).opening(&paths[link.a], &paths[link.b]);
        leeway > 0.0
            && min(p + opening[0] * config.dt, q + opening[1] * config.dt) > self.turn * self.total - leeway
            && self.arc < config.tolerances.reach + leeway
    }
}
