//! The contacts of a jointed group. They keep their rows in the contact solver, whose passes relax them. Those that bear
//! a load are also unknowns of the conjugate gradients, through which they feel the whole assembly behind each body.

use super::direct::Residual;
use super::group::GroupSolver;
use crate::bodies::MassData;
use crate::contacts::{ContactFlags, Contacts, Link};
use crate::math::lanes::{Twist, WIDTH, get, set};
use crate::math::{invert, max};
use crate::solver::row::Row;
use crate::storage::{Column, NONE};
use crate::tuning::{NO_TARGET, SLIPPING_SHARE};

/// A contact's coordinates are the gaps at its two points, and then the slip.
pub(super) const SLIP: usize = 2;

/// One lane of a row of the contact solver.
pub(super) struct Lane<'r> {
    row: &'r mut Row,
    lane: usize,
    pub contact: u16,
}

/// Visits the contacts in the order of their colours, which does not depend on the lane width.
pub(super) fn each_lane(rows: &mut [Row], mut visit: impl FnMut(&mut Lane)) {
    for row in rows {
        for lane in 0..WIDTH {
            if row.contact(lane) == NONE {
                break;
            }
            visit(&mut Lane { contact: row.contact(lane), row, lane });
        }
    }
}

impl Lane<'_> {
    pub fn impulses(&self) -> [f32; 3] {
        self.row.impulses(self.lane)
    }

    pub fn set_impulses(&mut self, impulses: [f32; 3]) {
        self.row.impulse.iter_mut().zip(impulses).for_each(|(lanes, impulse)| set(lanes, self.lane, impulse));
    }

    fn targets(&self) -> [f32; 2] {
        [get(&self.row.target[0], self.lane), get(&self.row.target[1], self.lane)]
    }

    pub fn set_targets(&mut self, targets: [f32; 2]) {
        self.row.target.iter_mut().zip(targets).for_each(|(lanes, target)| set(lanes, self.lane, target));
    }

    /// The direction of search. It takes the place of the last pass's impulses, so momentum must then start afresh.
    fn direction(&self) -> [f32; 3] {
        let [first, second, friction] = &self.row.previous;
        [get(first, self.lane), get(second, self.lane), get(friction, self.lane)]
    }

    /// The errors in speed and the masses of the points that push and of friction that sticks, with zeros for the rest.
    fn errors(&self, contacts: &Contacts, velocities: &Column<Twist>, rubs: bool) -> [(f32, f32); 3] {
        let ([p, q, grip], material) = (self.impulses(), contacts.material(self.contact));
        if p + q <= 0.0 {
            return [(0.0, 0.0); 3];
        }
        let ([first, second, slip], targets) = (speeds(contacts, self.contact, velocities), self.targets());
        let when = |active: bool, error: f32, mass| if active { (error, get(mass, self.lane)) } else { (0.0, 0.0) };
        [
            when(p > 0.0, targets[0] - first, &self.row.mass[0]),
            when(q > 0.0, targets[1] - second, &self.row.mass[1]),
            when(
                rubs && grip.abs() < SLIPPING_SHARE * material.friction * (p + q),
                material.slide - slip,
                &self.row.tangent_mass,
            ),
        ]
    }
}

/// How fast a contact's points open, and how fast it slips.
pub(super) fn speeds(contacts: &Contacts, contact: u16, velocities: &Column<Twist>) -> [f32; 3] {
    let (&Link { a, b, .. }, jacobian) = (contacts.link(contact), contacts.jacobian(contact));
    let [first, second] = jacobian.opening(&velocities[a], &velocities[b]);
    [first, second, jacobian.slip(&velocities[a], &velocities[b])]
}

/// Applies impulses along a contact's coordinates.
pub(super) fn push(
    contacts: &Contacts,
    contact: u16,
    [p, q, grip]: [f32; 3],
    velocities: &mut Column<Twist>,
    masses: &Column<MassData>,
) {
    let (&Link { a, b, .. }, jacobian) = (contacts.link(contact), contacts.jacobian(contact));
    let linear = jacobian.normal * (p + q) + jacobian.normal.perp() * grip;
    let moment = |arms: [f32; 2], lever: f32| arms[0] * p + arms[1] * q + lever * grip;
    velocities[a]
        .add(linear * -masses[a].inverse_mass, -moment(jacobian.arm_a, jacobian.lever_a) * masses[a].inverse_inertia);
    velocities[b]
        .add(linear * masses[b].inverse_mass, moment(jacobian.arm_b, jacobian.lever_b) * masses[b].inverse_inertia);
}

/// The part of the direction of search that is the contacts'.
#[derive(Default)]
pub(super) struct ContactDirection {
    /// Its product with the errors, and with itself.
    pub slope: f32,
    pub length_squared: f32,
    /// The reciprocal of the step at which the first point would stop pushing, or the first friction would slip.
    pub urgency: f32,
}

impl GroupSolver<'_, '_> {
    /// Lets contacts change the velocities. They know nothing of added inertia, so their effect on spin is scaled down.
    pub(super) fn with_contacts<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        self.each_stiffened(|member, velocity, _| member.earlier_spin = velocity.angular());
        let result = act(self);
        self.each_stiffened(|member, velocity, _| {
            let spin = member.earlier_spin + (velocity.angular() - member.earlier_spin) * member.inertia_share;
            *velocity = Twist::new(velocity.linear(), spin);
        });
        result
    }

    /// Sets the contacts up for the final velocities. Their impulses are now for the whole path, and go on from those of
    /// its first half. The first guess is that the second half bears what it did in the last step.
    pub(super) fn begin_contact_finals(&mut self) {
        self.with_contacts(|solver| {
            let (contacts, dynamics) = (&*solver.contacts, solver.space.bodies.dynamics());
            each_lane(solver.lanes, |lane| {
                let (half, targets, earlier) =
                    (lane.impulses(), lane.targets(), contacts.impulses(lane.contact).solved);
                // A point that has closed its gap stops there.
                let target = |point: usize| if half[point & 1] > 0.0 { 0.0 } else { targets[point & 1] };
                lane.set_targets(if contacts.has(lane.contact, ContactFlags::OWED) {
                    [NO_TARGET; 2]
                } else {
                    [target(0), target(1)]
                });
                lane.set_impulses([half[0] + earlier[0], half[1] + earlier[1], half[SLIP] + earlier[SLIP]]);
                push(contacts, lane.contact, earlier, dynamics.velocities, dynamics.masses);
            });
        });
    }

    pub(super) fn add_contact_residual(&mut self, residual: &mut Residual, rubs: bool) -> usize {
        let (contacts, velocities, mut count) = (&*self.contacts, self.space.bodies.velocities(), 0);
        each_lane(self.lanes, |lane| {
            for (error, mass) in lane.errors(contacts, velocities, rubs) {
                residual.add(error, mass);
                count += usize::from(mass > 0.0);
            }
        });
        count
    }

    /// Turns the contacts' direction of search towards their errors, keeping a share of the last one, and applies it as
    /// impulses to the response, which is zero.
    pub(super) fn turn_contact_direction(&mut self, kept: f32, rubs: bool) -> ContactDirection {
        let (contacts, dynamics, mut sums) =
            (&*self.contacts, self.space.bodies.dynamics(), ContactDirection::default());
        each_lane(self.lanes, |lane| {
            let (errors, last) = (lane.errors(contacts, dynamics.velocities, rubs), lane.direction());
            let turn = |(error, mass): (f32, f32), last: f32| {
                mass * error + if mass > 0.0 && kept > 0.0 { kept * last } else { 0.0 }
            };
            let direction = [turn(errors[0], last[0]), turn(errors[1], last[1]), turn(errors[SLIP], last[SLIP])];
            lane.row.previous.iter_mut().zip(direction).for_each(|(lanes, share)| set(lanes, lane.lane, share));
            if direction == [0.0; 3] {
                return;
            }
            let [p, q, grip] = lane.impulses();
            let limit = contacts.material(lane.contact).friction * (p + q);
            let rooms = [p, q, limit - if direction[SLIP] > 0.0 { grip } else { -grip }];
            for (k, (share, (error, _))) in direction.into_iter().zip(errors).enumerate() {
                sums.slope += share * error;
                sums.length_squared += share * share;
                sums.urgency = max(sums.urgency, if k == SLIP { share.abs() } else { -share } * invert(rooms[k % 3]));
            }
            push(contacts, lane.contact, direction, dynamics.path_velocities, dynamics.masses);
        });
        self.each_stiffened(|member, _, response| {
            *response = Twist::new(response.linear(), response.angular() * member.inertia_share);
        });
        sums
    }

    /// The product of the contacts' direction of search with their response.
    pub(super) fn contact_curvature(&mut self) -> f32 {
        let (contacts, bodies, mut sum) = (&*self.contacts, &self.space.bodies, 0.0);
        each_lane(self.lanes, |lane| {
            if lane.direction() == [0.0; 3] {
                return;
            }
            let (&Link { a, b, .. }, jacobian) = (contacts.link(lane.contact), contacts.jacobian(lane.contact));
            // A kinematic body's entry is its path, and not a response.
            let first = if bodies.flags(a).is_dynamic() { bodies.path_velocity(a) } else { &Twist::ZERO };
            let ([p, q, grip], opening) = (lane.direction(), jacobian.opening(first, bodies.path_velocity(b)));
            sum += p * opening[0] + q * opening[1] + grip * jacobian.slip(first, bodies.path_velocity(b));
        });
        sum
    }

    /// Moves the contacts' impulses a step along the direction. What the step brings to a bound is put exactly on it.
    pub(super) fn step_contacts(&mut self, step: f32) {
        each_lane(self.lanes, |lane| {
            let ([p, q, grip], direction) = (lane.impulses(), lane.direction());
            let normal = |impulse: f32, share: f32| {
                let moved = impulse + step * share;
                if moved > (1.0 - SLIPPING_SHARE) * impulse { moved } else { 0.0 }
            };
            lane.set_impulses([normal(p, direction[0]), normal(q, direction[1]), grip + step * direction[SLIP]]);
        });
    }
}
