//! Sets the joints' rows up for the paths and for the final velocities, and checks what the first of those assumed.

use super::direct::{Law, Piece, Row, System, Vec3};
use super::geometry::{ALONG, ANGLE, Geometry};
use super::group::GroupSolver;
use super::laws::{AddedMass, Role, roles};
use super::work::Work;
use crate::bodies::Bodies;
use crate::joints::{Coupling, JointFlags, JointKind, JointRecord};
use crate::math::{invert, max, min, sqrt};
use crate::storage::{NONE, indices};
use crate::tuning::{
    CORRECTION_THRESHOLD, MIN_INVERTIBLE, MIN_PATH, OVERSTIFF, OVERTURN, SHORT_ARM, STIFFENING, SWING_MASS_CREDIT,
    UNDERTURN,
};

/// The mass that a taut rod needs across it, beyond the bodies' own, to keep from vibrating.
fn swing_mass(work: &Work, tension: f32, duration: f32) -> f32 {
    let stiffness = tension * invert(max(work.positions[ALONG], SHORT_ARM * work.size));
    max(STIFFENING * duration * duration * stiffness - SWING_MASS_CREDIT * work.reduced_mass, 0.0)
}

pub(super) fn rows_of<'r>(rows: &'r [Row], joint: &JointRecord, work: &Work) -> &'r [Row] {
    let first = work.first_row as usize;
    rows.get(first..first + roles(joint).len()).unwrap_or_default()
}

/// Gives a joint's rows the Jacobians of these geometries. Their offsets are the speeds that unyielding bodies give them.
pub(super) fn set_jacobians(
    system: &mut System,
    (joint, work): (&JointRecord, &Work),
    geometries: &[Geometry; 2],
    bodies: &Bodies,
    compliance: [f32; 2],
) {
    let first = work.first_row as usize;
    let rows = system.rows.get_mut(first..first + roles(joint).len()).unwrap_or_default();
    for (index, row) in rows.iter_mut().enumerate() {
        let (part, coordinate, factor) = work.term(joint, index);
        let [a, b] = geometries[part & 1].jacobian(coordinate);
        row.set_jacobian([a * factor, b * factor], system.nodes, compliance[usize::from(coordinate == ANGLE)]);
        row.offset = 0.0;
        if row.nodes.contains(&NONE) {
            let [a, b] = work.parts[part & 1].velocities(bodies, |_, _| Vec3::ZERO);
            row.offset = row.jacobian[0].dot(a) + row.jacobian[1].dot(b);
        }
    }
    if let [row, more, ..] = rows
        && row.paired
    {
        (row.offset, row.inverse_mass) = (row.offset + more.offset, row.inverse_mass + more.inverse_mass);
    }
}

/// Each part's geometry after `time` seconds at the velocities that `of_node` gives.
pub(super) fn advanced(
    joint: &JointRecord,
    work: &Work,
    bodies: &Bodies,
    time: f32,
    of_node: impl Fn(u16, u16) -> Vec3,
) -> [Geometry; 2] {
    let [first, second] = &work.parts;
    let geometry = first.geometry.advanced(first.velocities(bodies, &of_node), time);
    if joint.kind.is_compound() {
        [geometry, second.geometry.advanced(second.velocities(bodies, &of_node), time)]
    } else {
        [geometry; 2]
    }
}

/// Whether a row has anything to do: its joint holds, and something can move along it.
pub(super) fn acts(joint: &JointRecord, role: Role, row: &Row) -> bool {
    role != Role::Idle && row.inverse_mass > MIN_INVERTIBLE && !joint.flags.has(JointFlags::BROKEN)
}

/// Whether a plain joint is so far off its limits at the `end` of its path that the path must be corrected.
fn is_open(joint: &JointRecord, work: &Work, end: &Geometry, duration: f32, unit: f32) -> bool {
    let threshold = CORRECTION_THRESHOLD * work.tolerance(unit);
    roles(joint).iter().enumerate().any(|(index, &role)| {
        let coordinate = work.coordinate(joint, index, role, duration);
        let Some([low, high]) = coordinate.limits() else { return false };
        let (position, lever) = if index == ANGLE {
            (coordinate.position + work.speeds[ANGLE] * duration, work.size)
        } else {
            (end.position(index) - coordinate.reel * duration, 1.0)
        };
        max(low - position, position - high) * lever > threshold
    })
}

impl GroupSolver<'_, '_> {
    /// Gives each joint its rows, with no impulses.
    pub(super) fn clear_rows(&mut self) {
        each_joint!(self, |joint, work| {
            let (count, compound) = (roles(joint).len(), joint.kind.is_compound());
            for (index, row) in self.system.rows.iter_mut().skip(work.first_row as usize).take(count).enumerate() {
                let (part, coordinate, _) = work.term(joint, index);
                let link_len = if compound { 2 - index / 2 } else { count };
                let lever = if coordinate == ANGLE { work.size } else { 1.0 };
                *row = Row::new(work.parts[part & 1].nodes, lever, link_len as u8);
                (row.paired, row.fixed) = (compound && index == 0, true);
            }
        });
    }

    /// Sets the rows up for the paths, along their directions in the middle of the paths that are expected.
    ///
    /// They start from their present impulses, or if they are `fresh`, from the last step's.
    pub(super) fn begin_joint_paths(&mut self, fresh: bool) {
        let bodies = &mut self.space.bodies;
        each_joint!(self, |joint, work| {
            let (first, duration) = (work.first_row as usize, self.members[work.node(joint)].duration);
            let ([p, q, r], share) = (joint.loads, if self.problem.first { 0.5 * duration } else { 0.0 });
            let mut impulses = [p * share, q * share, r * share];
            for (index, impulse) in impulses.iter_mut().enumerate().take(if fresh { 0 } else { roles(joint).len() }) {
                *impulse = self.system.rows.get(first + index).map_or(0.0, |row| row.impulse);
                self.system.set_impulse(first + index, 0.0, bodies.dynamics().velocities);
            }
            let estimate = |node: u16, _| self.members[node].estimate;
            let middle = advanced(joint, work, bodies, 0.5 * duration, estimate);
            set_jacobians(&mut self.system, (joint, work), &middle, bodies, self.compliance);
            if joint.kind.has_length() {
                let mass = swing_mass(work, work.tension, duration);
                // Mass that is added brings no energy with it.
                let momentum = min(mass, sqrt(mass) * sqrt(joint.swing_mass)) * work.swing_speed;
                work.added = AddedMass { mass, momentum };
            }
            for ((index, &role), mut impulse) in roles(joint).iter().enumerate().zip(impulses) {
                let Some([row, rest @ ..]) = self.system.rows.get_mut(first + index..) else { break };
                if !acts(joint, role, row) {
                    impulse = if fresh || role == Role::Idle { 0.0 } else { impulse };
                } else if role == Role::Locked {
                    row.piece = Piece::rigid(0.0);
                } else {
                    let own = |row: &Row| {
                        row.jacobian[0].dot(estimate(row.nodes[0], NONE))
                            + row.jacobian[1].dot(estimate(row.nodes[1], NONE))
                    };
                    let speed = row.offset + own(row) + rest.first().filter(|_| row.paired).map_or(0.0, own);
                    (row.law, row.fixed) =
                        (work.coordinate(joint, index, role, duration).path_law(work.added_mass(role)), false);
                    impulse = row.choose_piece(speed, impulse);
                }
                self.system.set_impulse(first + index, impulse, bodies.dynamics().velocities);
            }
        });
        self.system.stale = true;
    }

    /// Compares the solved paths with what the rows assumed, and notes what they should have. Says whether the rows
    /// should be set up again: a direction is off by more than `tolerance` radians, or the turning or the tension is
    /// much greater than was allowed for. The `first` time, so does turning that is much less: a blow or a
    /// force gives a light link a spin that its joints then take away.
    pub(super) fn review_paths(&mut self, tolerance: f32, first: bool) -> bool {
        let (bodies, dt, mut revise) = (&self.space.bodies, self.space.config.dt, false);
        for node in indices(self.system.node_count) {
            let member = &mut self.members[node];
            member.measured_stiffness = 0.0;
            if first {
                member.turn_rate = 0.0;
            }
        }
        let (mut shortened, mut turn) = (false, 0.0);
        each_joint!(self, |joint, work| {
            let (rows, duration) = (rows_of(self.system.rows, joint, work), self.members[work.node(joint)].duration);
            let force = work.resultant(joint, rows, |row| row.impulse).linear * (2.0 / duration);
            for part in work.parts(joint) {
                let solved = part.velocities(bodies, |_, body| (*bodies.velocity(body)).into());
                let expected = part.velocities(bodies, |node, _| self.members[node].estimate);
                let rate = |velocities| part.geometry.turn_rate(velocities, SHORT_ARM * work.size);
                revise |= rate([solved[0] - expected[0], solved[1] - expected[1]]) * 0.5 * duration > tolerance;
                if joint.kind != JointKind::Spring {
                    let (member, rate) = (&mut self.members[part.nodes[0].max(part.nodes[1])], rate(solved));
                    let too_far = rate * duration > OVERTURN && duration > 2.0 * MIN_PATH * dt;
                    if first || too_far {
                        member.turn_rate = max(member.turn_rate, rate);
                    }
                    revise |= too_far;
                    if duration < self.span {
                        (shortened, turn) = (true, max(turn, rate * duration));
                    }
                }
            }
            if !joint.kind.is_compound() {
                let ([a, b], levers) = (work.parts[0].nodes, work.parts[0].geometry.levers());
                self.members[a].measured_stiffness -= levers[0].dot(force);
                self.members[b].measured_stiffness += levers[1].dot(force);
            }
            if let Some(along) = rows.first().filter(|_| joint.kind.has_length()) {
                let tension = along.impulse.abs() * (2.0 / duration);
                if swing_mass(work, tension / OVERSTIFF, duration) > work.added.mass {
                    (work.tension, revise) = (tension, true);
                }
            }
        });
        for node in indices(self.system.node_count) {
            let member = &mut self.members[node];
            let (needed, inverse_inertia) = (member.needed_inertia(), self.system.nodes[node].inverse_mass.angular);
            if (needed / OVERSTIFF - member.pinned_inertia) * inverse_inertia > 1.0
                && needed > member.stiffening.needed_inertia
            {
                (member.stiffening.needed_inertia, revise) = (needed, true);
            }
        }
        revise || (first && shortened && turn < UNDERTURN)
    }

    /// Makes the impulses that acted along the rows in the middle of the paths act along those at their ends.
    pub(super) fn turn_impulses_to_end(&mut self) {
        let bodies = &mut self.space.bodies;
        each_joint!(self, |joint, work| {
            let (first, duration) = (work.first_row as usize, self.members[work.node(joint)].duration);
            let middle = advanced(joint, work, bodies, 0.5 * duration, |node, _| self.members[node].estimate);
            let end = advanced(joint, work, bodies, duration, |_, body| self.curves[body].rate);
            for (geometries, sign) in [(&middle, -1.0), (&end, 1.0)] {
                set_jacobians(&mut self.system, (joint, work), geometries, bodies, self.compliance);
                for (index, row) in (first..).zip(rows_of(self.system.rows, joint, work)) {
                    self.system.push(index, sign * row.preload, bodies.dynamics().velocities);
                }
            }
        });
    }

    /// Applies the paths' impulses again for their second halves, and moves the rows to the ends of the paths.
    /// The first guess is that the second halves bear what they did in the last step.
    pub(super) fn begin_joint_finals(&mut self) {
        let (bodies, unit) = (&mut self.space.bodies, self.space.config.settings.unit);
        each_joint!(self, |joint, work| {
            let (first, duration) = (work.first_row as usize, self.members[work.node(joint)].duration);
            let paths = &*self.curves;
            for index in 0..roles(joint).len() {
                let Some([row, rest @ ..]) = self.system.rows.get(first + index..) else { break };
                let path = |node: u16| paths[self.system.nodes[node].body].rate;
                let own = |row: &Row| row.jacobian[0].dot(path(row.nodes[0])) + row.jacobian[1].dot(path(row.nodes[1]));
                work.speeds[index % 3] = row.offset + own(row) + rest.first().filter(|_| row.paired).map_or(0.0, own);
                self.system.push(first + index, row.impulse, bodies.dynamics().velocities);
            }
            work.late_force = work.resultant(joint, rows_of(self.system.rows, joint, work), |row| row.impulse);
            work.impulse += work.late_force * 2.0;

            let end = advanced(joint, work, bodies, duration, |_, body| paths[body].rate);
            set_jacobians(&mut self.system, (joint, work), &end, bodies, self.compliance);
            for ((index, &role), load) in roles(joint).iter().enumerate().zip(joint.loads) {
                let Some(row) = self.system.rows.get_mut(first + index) else { break };
                let (half, speed) = (row.impulse, work.speeds[index % 3]);
                let mut guess = half + if self.problem.first { 0.5 * load * duration } else { 0.0 };
                if !acts(joint, role, row) {
                    guess = 2.0 * half;
                } else if role != Role::Locked {
                    row.law =
                        work.coordinate(joint, index, role, duration).final_law(row, speed, work.added_mass(role));
                    let limited = row.law.speeds != Law::FREE.speeds;
                    let stop =
                        if row.law.speeds[0] == Law::FREE.speeds[0] { row.law.speeds[1] } else { row.law.speeds[0] };
                    guess = row.choose_piece(if limited { stop } else { speed }, guess);
                }
                (row.impulse, row.preload) = (2.0 * half, 2.0 * half);
                self.system.set_impulse(first + index, guess, bodies.dynamics().velocities);
            }
            self.open |= joint.kind.is_compound() || is_open(joint, work, &end[0], duration, unit);
            if joint.flags.has(JointFlags::WINCH) {
                // A winch that is overpowered lets its line run out.
                let slack = max(joint.length - work.positions[ALONG], 0.0) / duration;
                let slipping = work.speeds[ALONG];
                work.rates[0] =
                    if joint.kind == JointKind::Rod { slipping } else { max(work.rates[0], slipping - slack) };
            } else if let Coupling::Gear { .. } = joint.coupling {
                work.rates = work.parts.map(|part| {
                    part.geometry.speed(part.travel(), part.velocities(bodies, |_, body| paths[body].rate))
                });
            }
        });
        self.system.stale = true;
    }
}
