//! Restitution for jointed bodies. A body bounces with the mass of all that its joints make it move, and not its own.
//!
//! As for loose bodies, bounces go one contact at a time, and none can add energy.

use super::contacts::{SLIP, push, speeds};
use super::direct::{ALONG, Piece, Vec3};
use super::group::GroupSolver;
use super::iterate::Phase;
use super::work::resultant;
use crate::contacts::{ContactFlags, Link};
use crate::events::Observer;
use crate::joints::{JointFlags, JointKind, slot};
use crate::math::{clamp, divide, invert, max, min};
use crate::solver::colors::Coloring;
use crate::storage::{NONE, indices};
use crate::tuning::{BOUNCE_ROUNDS, BOUNCE_VISITS, JOINTED_BOUNCE_GAIN, LASTING_TOUCH, MIN_BOUNCE};

impl GroupSolver<'_, '_> {
    /// Visits the contacts that the loose bodies' rule has bounced, and says whether `visit` said so of any.
    fn each_bounced(&mut self, coloring: &Coloring, visit: &mut dyn FnMut(&mut Self, u16) -> bool) -> bool {
        let mut any = false;
        for mut contact in coloring.heads {
            while contact != NONE {
                let bounced =
                    self.contacts.impulses(contact).bounce > 0.0 && self.contacts.material(contact).restitution > 0.0;
                any |= bounced && !self.contacts.has(contact, ContactFlags::OWED) && visit(self, contact);
                contact = self.contacts.link(contact).next;
            }
        }
        any
    }

    /// Whether a jointed body has been bounced as if it were loose.
    pub(super) fn has_jointed_bounce(&mut self, coloring: &Coloring) -> bool {
        self.each_bounced(coloring, &mut |solver, contact| {
            let &Link { a, b, .. } = solver.contacts.link(contact);
            solver.has_node(a) || solver.has_node(b)
        })
    }

    /// Bounces the same contacts again, from the velocities that the bodies had before, with the joints holding.
    pub(super) fn bounce_with_joints(&mut self, coloring: &Coloring, observer: &mut Observer) {
        each_joint!(self, |joint, work, link| {
            work.place(link, self.space, self.system.nodes, self.problem.time, 0.0, &|_| Vec3::ZERO);
            link.lock(self.system.compliance);
            if joint.kind == JointKind::Rod && !joint.flags.has(JointFlags::WINCH) {
                link.set_piece(ALONG, &Piece::RIGID, 0.0, self.system.compliance);
            }
        });
        self.system.stale = true;
        self.solve_active_rows(Phase::Final, false, 0);
        self.each_bounced(coloring, &mut |solver, contact| {
            // What is kept marks the contact as one that bounces.
            solver.contacts.impulses_mut(contact).bounce = f32::MIN_POSITIVE;
            observer.unbounced(solver.contacts, contact);
            false
        });
        let affordable = BOUNCE_VISITS.checked_div(self.problem.group.size).unwrap_or(0);
        for _ in 0..affordable.max(BOUNCE_ROUNDS[0]).min(BOUNCE_ROUNDS[1]) {
            if !self.each_bounced(coloring, &mut |solver, contact| solver.bounce(contact, observer)) {
                break;
            }
        }
        // What had been added to the masses took no part in the bounce, and must not take on its speed for nothing.
        for node in indices(self.system.node_count) {
            self.members[node].last_inertia = 0.0;
        }
        for (work, link) in self.work.iter().zip(self.system.links.iter()) {
            if let Some((joint, progress)) =
                self.space.joints.get_mut(work.joint).zip(self.progress.get_mut(slot(work.joint)))
            {
                joint.swing_mass = 0.0;
                progress.impulse += resultant(link, link.impulse);
            }
        }
    }

    /// Bounces a contact if it is closing, and says whether it did.
    fn bounce(&mut self, contact: u16, observer: &mut Observer) -> bool {
        let (gaps, material, config) =
            (*self.contacts.gaps(contact), *self.contacts.material(contact), &*self.space.config);
        let (near, least, max_speed) = (
            gaps.least() + LASTING_TOUCH * config.tolerances.reach,
            MIN_BOUNCE * config.settings.unit,
            config.tolerances.max_speed,
        );
        let speeds = speeds(self.contacts, contact, self.space.bodies.velocities());
        // The impulse is shared between the points that touch, in proportion to their approach.
        let [p, q] = [0, 1].map(|point| if gaps.gap[point & 1] <= near { max(-speeds[point & 1], 0.0) } else { 0.0 });
        if max(p, q) <= least {
            return false;
        }
        let restitution = if max(p, q) > max_speed { min(material.restitution, 1.0) } else { material.restitution };
        let normal = self.strike(contact, [divide(p, p + q), divide(q, p + q), 0.0], 0.0, 1.0 + restitution, f32::MAX);
        self.contacts.impulses_mut(contact).bounce += max(normal, 0.0);
        let mut friction = 0.0;
        if material.friction > 0.0 && normal > 0.0 {
            let mut along = [0.0; 3];
            along[SLIP] = 1.0;
            friction = self.strike(contact, along, material.slide, 1.0, material.friction * normal);
        }
        let share = normal / (p + q);
        observer.bounced(self.contacts, contact, share * p, share * q, friction);
        normal > 0.0
    }

    /// Applies `factor` times the impulse that brings a contact's speed in a direction to `target`, up to `limit`, and
    /// returns it. A first impulse, which would do that to loose bodies, measures the response with the joints.
    fn strike(&mut self, contact: u16, direction: [f32; 3], target: f32, factor: f32, limit: f32) -> f32 {
        let speed = |solver: &Self| {
            let [p, q, slip] = speeds(solver.contacts, contact, solver.space.bodies.velocities());
            p * direction[0] + q * direction[1] + slip * direction[SLIP]
        };
        let apply = |solver: &mut Self, impulse: f32| {
            let dynamics = solver.space.bodies.dynamics();
            push(
                solver.contacts,
                contact,
                direction.map(|share| share * impulse),
                dynamics.velocities,
                dynamics.masses,
            );
            solver.conjugate_steps = 0;
            solver.solve_active_rows(Phase::Final, false, 0);
        };
        let (&Link { a, b, .. }, bodies) = (self.contacts.link(contact), &self.space.bodies);
        let loose_mass = invert(bodies.mass(a).inverse_mass + bodies.mass(b).inverse_mass);
        let mut applied = 0.0;
        // A joint that breaks changes the response, so the strike is made again.
        for _ in 0..=self.breakable {
            apply(self, -applied);
            let (before, trial) = (speed(self), loose_mass * (target - speed(self)));
            apply(self, trial);
            // The share of the wanted change that the trial made. If it is next to none, the joints allow no bounce.
            let share = (speed(self) - before) / (target - before);
            applied =
                if share * JOINTED_BOUNCE_GAIN > 1.0 { clamp(factor * trial / share, -limit, limit) } else { 0.0 };
            apply(self, applied - trial);
            if !self.break_overloaded(None) {
                break;
            }
        }

        applied
    }
}
