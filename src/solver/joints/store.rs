//! The end of a jointed solve: it gives the contacts and the joints their loads, and the bodies their velocities and paths.

use super::Curve;
use super::direct::Vec3;
use super::group::GroupSolver;
use super::work::resultant;
use crate::bodies::PathFlags;
use crate::events::Observer;
use crate::joints::{JointFlags, Stiffening, slot};
use crate::math::lanes::{Twist, flush_each};
use crate::math::{Vec2, clamp, flush, invert, max};
use crate::report::Report;
use crate::solver::group;
use crate::space::Space;
use crate::storage::{NONE, indices, zeroed};
use crate::tuning::{
    BLOW, CORRECTION_MAX_SPEED, FREE_PATHS, JOINT_COMPLIANCE, LOAD_TIME, MAX_SPIN, SMOOTH_ENERGY, STEADY_LOADS,
    STRAINED_CREEP,
};

impl GroupSolver<'_, '_> {
    pub(super) fn store_contacts(&mut self, observer: &mut Observer) {
        // A body that gravity acts on has a velocity that changes along its path.
        for body in self.islands.members(self.problem.group) {
            let falls = self.space.bodies.path(body).flags.has(PathFlags::FALLING);
            self.space.bodies.set_path_flags(body, PathFlags::FALLING, false);
            self.space.bodies.set_path_flags(body, PathFlags::CURVED, falls);
        }
        group::store_impulses(self.lanes, self.space, self.contacts, &mut *observer.report);
    }

    pub(super) fn store_joints(&mut self) {
        // An impulse beyond this is no guide to the next step.
        let (config, compliance) = (&*self.space.config, self.system.compliance.get(0));
        let diverged = config.tolerances.max_speed * JOINT_COMPLIANCE * invert(compliance);
        let kept = if self.steady && self.system.loop_len > 0 && self.lanes.is_empty() { STEADY_LOADS } else { 0.0 };
        let lasting = max(1.0 - config.dt * (1.0 / LOAD_TIME), 0.0);
        let kept = max(kept, lasting);
        let finite = |x: f32| if x.abs() <= f32::MAX { flush(x) } else { 0.0 };
        for node in indices(self.system.node_count) {
            let member = &mut self.members[node];
            member.stiffening = Stiffening {
                needed_inertia: finite(max(member.needed_inertia(), lasting * member.stiffening.needed_inertia)),
                added_inertia: finite(member.stiffening.added_inertia),
            };
        }
        for (work, link) in self.work.iter().zip(self.system.links.iter()) {
            let Some((joint, progress)) =
                self.space.joints.get_mut(work.joint).zip(self.progress.get_mut(slot(work.joint)))
            else {
                break;
            };
            let (change, duration) = (resultant(link, link.impulse - link.preload), work.duration);
            progress.impulse += change;
            progress.late_force = (progress.late_force + change) * (1.0 / duration);
            progress.end = if duration < self.span { self.problem.time + duration } else { config.dt };
            let pull = progress.late_force.linear().manhattan();
            self.strained |=
                compliance * pull * duration * duration > STRAINED_CREEP * work.tolerance(config.settings.unit);
            let mut mean = progress.impulse * invert(progress.end);
            // A blow at the start of a path says nothing of the force to come, and nor does a very short path.
            let (late, size) = (link.impulse * 2.0 - link.preload, |impulse: Vec3| impulse.linear().manhattan());
            let lasting = if size(link.impulse) > BLOW * size(late) { late } else { link.impulse };
            let mut loads = lasting * (1.0 / max(duration, self.span / FREE_PATHS));
            // A sum lets no NaN slip by.
            let excess = (link.impulse.abs() - link.levers() * diverged).greatest();
            if excess > 0.0 || !(mean + loads).dot(Vec3::splat(1.0)).is_finite() {
                let [x, y, torque] = mean.array();
                (mean, loads) = (Vec3::of(finite(x), finite(y), finite(torque)), Vec3::ZERO);
            }
            let [x, y, torque] = flush_each(mean.array());
            (joint.force, joint.torque, joint.swing_mass) = (Vec2::new(x, y), torque, finite(work.added.mass));
            // An impact's contacts are not those that the next step will have.
            if self.problem.first || self.lanes.is_empty() {
                let [x, y, z] = joint.loads;
                joint.loads = flush_each((loads + (Vec3::of(x, y, z) - loads) * kept).array());
            }
            let own = |node: u16| if joint.kind.is_compound() { zeroed() } else { self.members[node].stiffening };
            joint.stiffening = [own(link.nodes[0]), own(link.nodes[1])];
            joint.flags.set(JointFlags::SOLVED, true);
            joint.flags.set(JointFlags::IN_IMPACT, false);
        }
    }

    /// Works out each body's acceleration along its path, and sets its final velocity aside, so that its path can be
    /// corrected in that one's place.
    pub(super) fn begin_correction(&mut self, report: &mut Report) {
        // The change in the first half of a smooth path is the same as in the second. If that would mean more energy at
        // the start than there was, something has slowed the bodies at the end, and the first half has only a share.
        let energy = |share: f32| {
            self.kinetic_energy(|solver, body| {
                let path = solver.curves[body].rate;
                path + (path - (*solver.space.bodies.velocity(body)).into()) * share
            })
        };
        let (allowed, whole) = ((1.0 + SMOOTH_ENERGY) * self.energy, energy(1.0));
        // The energy is convex in the share, so interpolation errs on the safe side.
        let share = if whole <= allowed {
            1.0
        } else {
            let none = energy(0.0);
            clamp((allowed - none) * invert(whole - none), 0.0, 1.0)
        };
        let (bodies, dt) = (&mut self.space.bodies, self.space.config.dt);
        let end = |duration: f32| if duration < self.span { self.problem.time + duration } else { dt };
        for body in self.islands.members(self.problem.group) {
            bodies.limit_speed(body, &self.space.config, MAX_SPIN, report);
            let last = Vec3::from(core::mem::replace(bodies.velocity_mut(body), self.curves[body].rate.into()));
            bodies.limit_speed(body, &self.space.config, MAX_SPIN, report);
            let rate = (last - Vec3::from(*bodies.velocity(body))) * ((1.0 + share) / self.loose_duration);
            self.curves[body] = Curve { rate, end: end(self.loose_duration) };
            bodies.set_force(body, last.linear(), last.angular());
        }
        for node in indices(self.system.node_count) {
            let (curve, duration) = (&mut self.curves[self.system.nodes[node].body], self.members[node].duration);
            *curve = Curve { rate: curve.rate * (self.loose_duration / duration), end: end(duration) };
        }
        // Gravity acts in the first half even so.
        for body in self.islands.members(self.problem.group).filter(|_| share < 1.0) {
            self.curves[body].rate +=
                Vec3::new(self.space.config.settings.gravity * (0.5 * (1.0 - share) * bodies.gravity_scale(body)), 0.0);
        }
    }

    /// Gives the bodies their paths and their final velocities, and moves the joints' lengths on.
    pub(super) fn finish(&mut self, observer: &mut Observer) {
        let (Space { bodies, config, .. }, report) = (&mut *self.space, &mut *observer.report);
        for body in self.islands.members(self.problem.group) {
            let (path, (linear, angular)) = (*bodies.velocity(body), bodies.force(body));
            bodies.set_force(body, Vec2::ZERO, 0.0);
            *bodies.velocity_mut(body) = Twist::new(linear, angular).canonical();
            let sane = path.linear().manhattan() <= CORRECTION_MAX_SPEED * config.tolerances.max_speed
                && path.angular().abs() <= MAX_SPIN;
            *bodies.path_velocity_mut(body) = if sane { path } else { *bodies.velocity(body) }.canonical();
        }
        // The ground has only had zeros added, unless the solve overflowed.
        (*bodies.velocity_mut(NONE), *bodies.path_velocity_mut(NONE)) = (Twist::ZERO, Twist::ZERO);
        report.out_of_work |= self.out_of_work;
        report.solver_visits = report.solver_visits.wrapping_add(self.system.visits);
        for work in self.work.iter().filter(|work| !work.pin || self.breakable > 0) {
            let Some((joint, progress)) =
                self.space.joints.get_mut(work.joint).zip(self.progress.get(slot(work.joint)))
            else {
                break;
            };
            joint.advance(progress.rates, progress.end - self.problem.time);
            if joint.flags.has(JointFlags::BROKEN) {
                self.space.joints.replace_broken(true);
            }
        }
    }
}
