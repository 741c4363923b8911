//! Sets the joints' rows up for the paths and for the final velocities, and checks what the first of those assumed.

use super::direct::{ALONG, Law, Mode, Vec3};
use super::group::GroupSolver;
use super::laws::AddedMass;
use super::work::{Work, resultant};
use crate::joints::{JointFlags, JointKind, slot};
use crate::math::{invert, max, min, sqrt};
use crate::storage::indices;
use crate::tuning::{
    CORRECTION_THRESHOLD, FINE_PATHS, KEPT_CREEP, KEPT_TURN, MIN_PATH, OVERSTIFF, OVERTURN, PLACE_VISITS, SHORT_ARM,
    STIFFENING, STILL_TURN, SWING_MASS_CREDIT, UNDERTURN, VIBRATION_TURN, WEAK_DRIVE,
};

/// The mass that a taut rod needs across it, beyond the bodies' own, to keep from vibrating.
fn swing_mass(work: &Work, tension: f32, duration: f32) -> f32 {
    let stiffness = tension * invert(max(work.length(), SHORT_ARM * work.size));
    max(STIFFENING * duration * duration * stiffness - SWING_MASS_CREDIT * work.reduced_mass, 0.0)
}

impl GroupSolver<'_, '_> {
    /// Sets the rows up for the paths, along their directions in the middle of the paths that are expected.
    ///
    /// They start from their present impulses, or if they are `fresh`, from the last step's.
    pub(super) fn begin_joint_paths(&mut self, fresh: bool) {
        self.count_visits(PLACE_VISITS);
        self.turn_members(0.5, |member, _| member.estimate);
        let (nodes, members, compliance) = (&*self.system.nodes, &*self.members, self.system.compliance);
        let estimate = |node: u16| members[node].estimate;
        let weak = if self.lanes.is_empty() || self.heavy { 0.0 } else { WEAK_DRIVE * self.problem.speed };
        each_joint!(self, |joint, work, link| {
            let duration = members[work.node].duration;
            work.duration = duration;
            if fresh {
                let ([x, y, z], share) = (joint.loads, if self.problem.first { 0.5 * duration } else { 0.0 });
                link.impulse = Vec3::of(x, y, z) * Vec3::mask(work.acting) * share;
            } else {
                link.push(Vec3::ZERO - link.impulse, nodes, self.space.bodies.dynamics().velocities);
            }
            if work.pin {
                work.place_pin(link, nodes, [members[link.nodes[0]].turn, members[link.nodes[1]].turn]);
            } else {
                work.place(link, self.space, nodes, self.problem.time, 0.5 * duration, &estimate);
            }
            link.lock(compliance);
            if work.governed_len > 0 {
                if joint.kind.has_length() {
                    let mass = swing_mass(work, work.tension, duration);
                    // Mass that is added brings no energy with it.
                    let momentum = min(mass, sqrt(mass) * sqrt(joint.swing_mass)) * work.swing_speed;
                    work.added = AddedMass { mass, momentum };
                }
                let speeds = link.speeds_at(estimate) + link.offset;
                for row in work.governed(self.system.governed) {
                    let index = usize::from(row.row);
                    let coordinate = work.coordinate(joint, index);
                    (row.law, row.fixed) = (coordinate.path_law(work.added_mass(coordinate.role)), false);
                    row.weak = row.law.max_drive() * link.inverse_mass.get(index) * link.levers().get(index) < weak;
                    let impulse = row.choose_piece(link, speeds.get(index), link.impulse.get(index), compliance);
                    link.impulse.set(index, impulse);
                }
            }
        });
        self.system.choose_forest();
        for (work, link) in self.work.iter().zip(self.system.links.iter_mut()) {
            link.impulse = link.impulse * Vec3::mask(link.guessed());
            if link.guessed() & work.acting != 0 || work.acting == 0 {
                link.push(link.impulse, self.system.nodes, self.space.bodies.dynamics().velocities);
            }
        }
        self.system.stale = true;
    }

    /// Compares the solved paths with what the rows assumed, and notes what they should have. Says whether the rows
    /// should be set up again: a direction is off by more than `tolerance` radians, or the turning or the tension is
    /// much greater than was allowed for. The `first` time, so does turning that is much less: a blow or a
    /// force gives a light link a spin that its joints then take away.
    pub(super) fn review_paths(&mut self, tolerance: f32, first: bool) -> bool {
        self.count_visits(1);
        let (space, nodes, members) = (&*self.space, &*self.system.nodes, &mut *self.members);
        let (solved, shortest) =
            (|node: u16| Vec3::from(*space.bodies.velocity(nodes[node].body)), 2.0 * MIN_PATH * space.config.dt);
        let (mut revise, mut turn) = (false, 0.0);
        // Takes note of a joint's turning, and says whether that is too far.
        let mut turns = |member: &mut super::Member, rate: f32| {
            let fineness = if member.duration * FINE_PATHS > 2.0 * space.config.dt { self.fineness } else { 1.0 };
            let too_far = rate * member.duration > fineness * OVERTURN && member.duration > shortest;
            if first || too_far {
                member.turn_rate = max(member.turn_rate, rate);
            }
            if member.duration < self.span {
                turn = max(turn, max(rate * member.duration, f32::MIN_POSITIVE));
            }
            too_far
        };
        for node in indices(self.system.node_count) {
            let (member, spin) = (&mut members[node], solved(node).angular());
            member.measured_stiffness = 0.0;
            if first {
                member.turn_rate = 0.0;
            }
            revise |= turns(member, if member.swings { spin.abs() } else { 0.0 });
            revise |= member.swings && (spin - member.estimate.angular()).abs() * 0.5 * member.duration > tolerance;
        }
        for (work, link) in self.work.iter_mut().zip(self.system.links.iter()) {
            if link.coupled() == 0 {
                let [a, b] = link.tension_moments();
                members[link.nodes[0]].measured_stiffness += a;
                members[link.nodes[1]].measured_stiffness += b;
            }
            if work.pin {
                continue;
            }
            let (duration, kind) = (work.duration, work.part.geometry.kind);
            let surprise =
                work.turn_rate(link, space, self.problem.time, &|node| solved(node) - members[node].estimate, 0.0);
            revise |= surprise * 0.5 * duration > tolerance;
            if kind != JointKind::Spring {
                revise |= turns(&mut members[work.node], work.turn_rate(link, space, self.problem.time, &solved, 1.0));
            }
            if kind.has_length() && link.coupled() != 0 {
                let rate = VIBRATION_TURN * work.vibration_rate(link, space, nodes, self.problem.time);
                revise |= turns(&mut members[work.node], rate);
            } else if kind.has_length() {
                let tension = link.impulse.get(ALONG).abs() * (2.0 / duration);
                if swing_mass(work, tension / OVERSTIFF, duration) > work.added.mass {
                    (work.tension, revise) = (tension, true);
                }
            }
        }
        for node in indices(self.system.node_count) {
            let member = &mut members[node];
            member.measured_stiffness *= 2.0 / member.duration;
            let (needed, inverse_inertia) = (member.needed_inertia(), nodes[node].inverse_mass.angular());
            if (needed * (1.0 / OVERSTIFF) - member.pinned_inertia) * inverse_inertia > 1.0
                && needed > member.stiffening.needed_inertia
            {
                (member.stiffening.needed_inertia, revise) = (needed, true);
            }
        }
        revise || (first && turn > 0.0 && turn < self.fineness * UNDERTURN)
    }

    /// Makes the impulses that acted along the rows in the middle of the paths act along those at their ends.
    #[cold]
    pub(super) fn turn_impulses_to_end(&mut self) {
        self.count_visits(2 * PLACE_VISITS);
        let (nodes, members) = (&*self.system.nodes, &*self.members);
        for (work, link) in self.work.iter().zip(self.system.links.iter_mut()) {
            for (share, sign) in [(0.5, -1.0), (1.0, 1.0)] {
                let path = |node: u16| if sign < 0.0 { members[node].estimate } else { members[node].path };
                work.place(link, self.space, nodes, self.problem.time, share * work.duration, &path);
                link.push(link.preload * sign, nodes, self.space.bodies.dynamics().velocities);
            }
        }
        self.system.stale = true;
    }

    /// Applies the paths' impulses again for their second halves, and moves the rows to the ends of the paths.
    /// The first guess is that the second halves bear what they did in the last step.
    pub(super) fn begin_joint_finals(&mut self) {
        self.count_visits(PLACE_VISITS);
        self.turn_members(1.0, |member, _| member.path);
        for node in indices(self.system.node_count) {
            let member = &mut self.members[node];
            let (spin, duration) = (member.path.angular(), member.duration);
            let unplaced = (spin - 0.5 * member.estimate.angular()) * duration;
            member.swing = max(spin.abs() * duration, 2.0 * unplaced.abs());
            member.bend = if member.swing < STILL_TURN { 0.0 } else { unplaced * spin };
        }
        let mut moved = 0;
        let (nodes, members, compliance) = (&*self.system.nodes, &*self.members, self.system.compliance);
        let (path, unit) = (|node: u16| members[node].path, self.space.config.settings.unit);
        each_joint!(self, |joint, work, link| {
            let Some(progress) = self.progress.get_mut(slot(work.joint)) else { break };
            let (half, duration) = (link.impulse, work.duration);
            let ends = [&members[link.nodes[0]], &members[link.nodes[1]]];
            work.speeds =
                link.offset + if work.pin { link.own_speeds(ends[0].path, ends[1].path) } else { link.speeds_at(path) };
            progress.late_force = resultant(link, half);
            progress.impulse += progress.late_force * 2.0;

            let mut end = work.positions + work.speeds * duration;
            // A pin that hardly turns stays as it is, and so do its factors. Its offset makes up for the turn.
            let (swing, tolerance) = (max(ends[0].swing, ends[1].swing), work.tolerance(unit));
            let creep = compliance.get(0) * half.linear().manhattan() * 2.0 * duration;
            let stays = work.pin
                && (swing < STILL_TURN || (swing < KEPT_TURN && swing * creep < KEPT_CREEP * KEPT_TURN * tolerance));
            if stays {
                link.offset = link.bend([ends[0].bend, ends[1].bend]);
            } else {
                link.push(half, nodes, self.space.bodies.dynamics().velocities);
                let position = if work.pin {
                    let shift = work.place_pin(link, nodes, [ends[0].turn, ends[1].turn]);
                    work.positions.linear() + ((ends[1].path - ends[0].path).linear() * duration + shift)
                } else {
                    work.place(link, self.space, nodes, self.problem.time, duration, &path)
                };
                (end, link.changed, moved) = (Vec3::new(position, end.angular()), true, moved + 1);
                link.lock(compliance);
            }
            let mut error = (end.abs() * link.levers() * Vec3::mask(link.locked)).greatest();
            // What has been applied serves as the guess for a row that needs none.
            let (applied, guessed) = (if stays { half } else { half * 2.0 }, link.guessed() & work.acting);
            (link.impulse, link.preload) = (if work.acting == 0 { half * 2.0 } else { applied }, half * 2.0);
            if guessed != 0 {
                let ([x, y, z], share) = (joint.loads, if self.problem.first { 0.5 * duration } else { 0.0 });
                link.impulse += (half + Vec3::of(x, y, z) * share - applied) * Vec3::mask(guessed);
            }
            for row in work.governed(self.system.governed) {
                let index = usize::from(row.row);
                let (coordinate, speed) = (work.coordinate(joint, index), work.speeds.get(index));
                let (added, inverse_mass) = (work.added_mass(coordinate.role), link.inverse_mass.get(index));
                link.changed |= row.piece.mode == Mode::Soft;
                row.law = coordinate.final_law(row, [speed, half.get(index)], inverse_mass, added);
                let ([low, high], [least, most]) = (row.law.speeds, Law::FREE.speeds);
                let speed = if low != least {
                    low
                } else if high != most {
                    high
                } else {
                    speed
                };
                let impulse = row.choose_piece(link, speed, link.impulse.get(index), compliance);
                link.impulse.set(index, impulse);
                if let Some([low, high]) = coordinate.limits() {
                    let position = end.get(index) - coordinate.reel * duration;
                    error = max(error, max(low - position, position - high) * link.levers().get(index));
                }
            }
            if guessed != 0 || work.acting == 0 {
                link.push(link.impulse - applied, nodes, self.space.bodies.dynamics().velocities);
            }
            self.open |= link.coupled() != 0 || error > CORRECTION_THRESHOLD * tolerance;
            self.system.changed |= link.changed;
            if joint.kind.has_length() && joint.flags.has(JointFlags::WINCH) {
                // A winch that is overpowered lets its line run out.
                let (slack, slipping) = (max(joint.length - work.length(), 0.0) / duration, work.speeds.get(ALONG));
                work.reel = if joint.kind == JointKind::Rod { slipping } else { max(work.reel, slipping - slack) };
                progress.rates[0] = work.reel;
            } else if joint.kind.is_gear() {
                let parts = [work.part, work.second_part(link, self.space, self.problem.time).0];
                for (rate, part) in progress.rates.iter_mut().zip(&parts) {
                    *rate = part.geometry.speed(part.geometry.travel(), part.velocities(&self.space.bodies, path));
                }
            }
        });
        self.system.stale |= 2 * moved > self.work.len();
    }
}
