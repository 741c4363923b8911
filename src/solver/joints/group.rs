//! Solves a group of bodies that has joints, from some time in the step to its end.
//!
//! The integrator is the energy-momentum midpoint rule (Simo and others, 1992; Gonzalez, 1999):
//!
//! 1. Half of gravity acts, and the velocities are made to fit the joints as they will be in the middle of the paths.
//!    That gives the paths.
//! 2. The other half acts, and the same impulses again. Together the two do no work, since they are at right angles to
//!    the mean velocity, however wrong the directions were. The velocities are then made to fit the joints at the ends
//!    of the paths, which takes away what a blow or a limit should, and next to nothing from smooth motion.
//! 3. The paths are [corrected](super::correct) for what error is left at their ends.
//!
//! An impact on the way [rewinds](Solver::rewind_body) the bodies to its time, and starts again from there.

use super::Curve;
use super::assembly::Member;
use super::contacts::each_lane;
use super::direct::{System, Vec3};
use super::iterate::Phase;
use super::work::{Progress, Work};
use crate::bodies::PathFlags;
use crate::contacts::{ContactRules, Contacts};
use crate::events::Observer;
use crate::joints::JointFlags;
use crate::math::lanes::Twist;
use crate::math::{invert, max, min};
use crate::solver::colors::Coloring;
use crate::solver::row::Row;
use crate::solver::{Islands, Problem, Solver, bounce, group};
use crate::space::Space;
use crate::storage::{Column, NONE, indices};
use crate::tuning::{
    ABSOLUTE_ERROR, DIRECTION_ERROR, FINE_TURN, HEAVY_RATIO, JOINT_COMPLIANCE, JOINTED_ERROR_CONTACTS,
    MAX_JOINTED_PASSES, MAX_REVISIONS, MIN_PATH, MOVING_JOINTED_PASSES, MOVING_SPEED, PATH_ERROR, RELATIVE_ERROR,
    SETUP_VISITS, SMALL_GROUP, SMALL_IMPACT, SOLVER_VISITS, WEDGED_GAIN,
};

pub(super) struct GroupSolver<'s, 'a> {
    pub problem: &'s Problem,
    /// The seconds that are left of the step.
    pub span: f32,
    /// The seconds for which the bodies with no joints are solved.
    pub loose_duration: f32,
    pub space: &'s mut Space<'a>,
    pub contacts: &'s mut Contacts<'a>,
    pub islands: &'s mut Islands<'a>,
    /// The contact solver's rows.
    pub lanes: &'s mut [Row],
    pub system: System<'s, 'a>,
    pub members: &'s mut Column<'a, Member>,
    pub work: &'s mut [Work],
    pub progress: &'s mut [Progress],
    pub curves: &'s mut Column<'a, Curve>,
    /// The error in speed at which iteration stops.
    pub tolerance: f32,
    /// The group's kinetic energy at the start.
    pub energy: f32,
    pub max_passes: u16,
    /// The share of the usual turn that a path may have.
    pub fineness: f32,
    /// The visits after which a budget of work cuts the solve short.
    pub allowance: u32,
    pub out_of_work: bool,
    pub passes: u16,
    /// The steps of conjugate gradients since the iteration began.
    pub conjugate_steps: u32,
    /// How many joints can break.
    pub breakable: u16,
    /// The masses differ so much that passes alone would not carry a load through the contacts.
    pub heavy: bool,
    /// It has too many contacts for conjugate gradients, so they are solved as those of loose bodies are.
    pub crowded: bool,
    /// The most that a joint multiplies the motion of a body's edge by, as a slider that is far out does.
    pub leverage: f32,
    /// The first member that has added inertia and a contact.
    pub stiffened: u16,
    /// Some joint may be open at the end of its path.
    pub open: bool,
    /// Some joint gives way so fast under its load that every step must correct it, or it would creep and then jump.
    pub strained: bool,
    /// The last step's loads have all but solved the closed loops.
    pub steady: bool,
}

/// Solves a group that has joints, and returns the number of passes.
pub(super) fn solve<'a, R: ContactRules>(
    solver: &mut Solver<'a>,
    space: &mut Space<'a>,
    contacts: &mut Contacts<'a>,
    observer: &mut Observer,
    problem: &Problem,
) -> u16 {
    let coloring = Coloring::of(problem.group, &mut solver.islands, &space.bodies, contacts);
    let (Solver { islands, rows, joints: scratch, .. }, span) =
        (solver, max(space.config.dt - problem.time, MIN_PATH * space.config.dt));
    let allowance =
        space.config.budget.check(observer.report, problem.group.size).saturating_mul(problem.group.size.into());
    let mut solver = GroupSolver {
        problem,
        span,
        loose_duration: span,
        space,
        contacts,
        islands,
        lanes: &mut [],
        system: System::new(&mut scratch.nodes, &mut scratch.links, &mut scratch.governed, &mut scratch.pivots),
        members: &mut scratch.members,
        work: &mut scratch.work,
        curves: &mut scratch.curves,
        progress: &mut scratch.progress,
        tolerance: 0.0,
        energy: 0.0,
        max_passes: 0,
        fineness: 1.0,
        allowance,
        out_of_work: false,
        passes: 0,
        conjugate_steps: 0,
        breakable: 0,
        heavy: false,
        crowded: false,
        leverage: 0.0,
        stiffened: NONE,
        open: false,
        strained: false,
        steady: true,
    };
    solver.add_joints();
    solver.count_visits(SETUP_VISITS);
    solver.scale_to_group();
    let owed = solver.begin::<R>(&coloring, observer);
    solver.energy = solver.kinetic_energy(|solver, body| (*solver.space.bodies.velocity(body)).into());
    solver.start_members();
    solver.fall(0.5);
    solver.halve_contact_impulses(&coloring);
    let count = group::fill_rows(rows, &mut solver.space.bodies, 0.0, solver.contacts, &coloring, solver.span, false);
    solver.lanes = rows.get_mut(..count).unwrap_or_default();

    solver.solve_paths();
    solver.solve_final_velocities();
    solver.store_contacts(observer);
    solver.store_joints();
    solver.begin_correction(&mut *observer.report);
    let overlaps = owed || (coloring.deep && R::corrects_overlap(&solver.space.config));
    observer.report.depenetrated += solver.correct::<R>(overlaps);
    solver.finish(observer);
    solver.passes / 2
}

impl GroupSolver<'_, '_> {
    /// Whether the group can afford every means of converging. An impact's can be larger: if it leaves its contacts
    /// unsolved, it only comes again.
    pub(super) fn is_small(&self) -> bool {
        self.problem.group.size <= if self.problem.first { SMALL_GROUP } else { SMALL_IMPACT }
    }

    /// Whether some optional work may be done. Each phase leaves some of the allowance to the later ones.
    pub(super) fn affords(&mut self, phase: Phase) -> bool {
        let quarters = match phase {
            Phase::Path => 2,
            Phase::Final => 3,
            Phase::Correction => 4,
        };
        let affords = self.system.visits < self.allowance / 4 * quarters;
        self.out_of_work |= !affords;
        affords
    }

    /// Counts so many visits for each joint.
    pub(super) fn count_visits(&mut self, each: u32) {
        self.system.visits = self.system.visits.wrapping_add(each * self.work.len() as u32);
    }

    /// Scales the compliance, the tolerance and the cap on passes.
    fn scale_to_group(&mut self) {
        let (bodies, group, unit) = (&self.space.bodies, self.problem.group, self.space.config.settings.unit);
        let (origin, mut mass, mut reach) = (bodies.center(group.bodies), 0.0, 0.0);
        let (mut lightest, mut heaviest) = (f32::MAX, 0.0);
        for body in self.islands.members(group) {
            let (inverse, own) = (bodies.mass(body), invert(bodies.mass(body).inverse_mass));
            (mass, lightest, heaviest) = (mass + own, min(lightest, own), max(heaviest, own));
            let gyration = inverse.inverse_mass * invert(inverse.inverse_inertia);
            reach = max(reach, (bodies.center(body) - origin).length_squared() + gyration);
        }
        let linear = JOINT_COMPLIANCE * invert(mass);
        self.system.compliance = Vec3::of(linear, linear, linear * invert(reach));
        let contacts = usize::from(group.size).saturating_sub(self.work.len());
        self.crowded = contacts > if self.problem.first { SMALL_GROUP } else { SMALL_IMPACT }.into();
        self.heavy = heaviest > HEAVY_RATIO * lightest && contacts > 0 && !self.crowded;
        // A loss of energy shows only where nothing else takes any, and grows with the number of links that can whip.
        let lossless = |work: &Work| {
            self.space
                .joints
                .get(work.joint)
                .is_some_and(|joint| joint.friction + joint.damping == 0.0 && !joint.flags.has(JointFlags::MOTOR))
        };
        if group.contacts == NONE
            && !self.space.config.budget.rationed
            && self.system.node_count > 1
            && self.work.iter().all(|work| work.governed_len == 0 || lossless(work))
        {
            self.fineness = FINE_TURN;
        }
        let (size, speed) = (f32::from(group.size), self.problem.speed);
        self.tolerance = ABSOLUTE_ERROR * unit * (size + JOINTED_ERROR_CONTACTS) + RELATIVE_ERROR * speed;
        let least = if speed < MOVING_SPEED * unit { MAX_JOINTED_PASSES } else { MOVING_JOINTED_PASSES };
        let least = if self.problem.first { least } else { MAX_JOINTED_PASSES };
        self.max_passes = ((0.5 * SOLVER_VISITS / size) as u16).min(MAX_JOINTED_PASSES).max(least);
    }

    /// Bounces the contacts, and takes the gravity that is to come out of the velocities. Says whether a bounce is owed.
    fn begin<R: ContactRules>(&mut self, coloring: &Coloring, observer: &mut Observer) -> bool {
        let (mut owed, mut again) = (false, false);
        if coloring.bouncy {
            self.park_velocities();
            owed = bounce::bounce_all::<R>(self.space, self.contacts, coloring, self.problem, observer);
            again = self.has_jointed_bounce(coloring);
        }
        for body in self.islands.members(self.problem.group).filter(|_| again) {
            *self.space.bodies.velocity_mut(body) = self.curves[body].rate.into();
        }
        self.fall(-1.0);
        if again {
            self.bounce_with_joints(coloring, observer);
        }
        owed
    }

    fn park_velocities(&mut self) {
        for body in self.islands.members(self.problem.group) {
            self.curves[body].rate = (*self.space.bodies.velocity(body)).into();
        }
    }

    /// Adds a share of the gravity that is left of the step to the bodies that it acts on.
    fn fall(&mut self, share: f32) {
        let (bodies, fall) =
            (&mut self.space.bodies, Vec3::new(self.space.config.settings.gravity * (share * self.span), 0.0));
        for body in self.islands.members(self.problem.group) {
            if bodies.path(body).flags.has(PathFlags::FALLING) {
                let velocity = Vec3::from(*bodies.velocity(body)) + fall * bodies.gravity_scale(body);
                *bodies.velocity_mut(body) = velocity.into();
            }
        }
    }

    /// The last step's impulses were for the whole of it, and the paths take half.
    fn halve_contact_impulses(&mut self, coloring: &Coloring) {
        for mut contact in coloring.heads {
            while contact != NONE {
                let solved = &mut self.contacts.impulses_mut(contact).solved;
                solved.iter_mut().for_each(|impulse| *impulse *= 0.5);
                contact = self.contacts.link(contact).next;
            }
        }
    }

    pub(super) fn kinetic_energy(&self, velocity: impl Fn(&Self, u16) -> Vec3) -> f32 {
        self.islands.members(self.problem.group).fold(0.0, |sum, body| {
            let (mass, velocity) = (self.space.bodies.mass(body), velocity(self, body));
            let (linear, angular) = (velocity.linear(), velocity.angular());
            sum + 0.5
                * (linear.length_squared() * invert(mass.inverse_mass)
                    + angular * angular * invert(mass.inverse_inertia))
        })
    }

    /// Iterates, and again whenever a joint breaks.
    fn iterate_and_break(&mut self, phase: Phase) {
        self.iterate(phase, self.max_passes);
        while self.break_overloaded(Some(phase)) {
            self.iterate(phase, self.max_passes);
        }
    }

    fn solve_paths(&mut self) {
        self.fit_members();
        self.begin_joint_paths(true);
        let tolerance = self.tolerance;
        self.tolerance += if self.lanes.is_empty() { 0.0 } else { PATH_ERROR * self.problem.speed };
        self.iterate_and_break(Phase::Path);
        self.tolerance = tolerance;
    }

    /// Sets the paths' rows up again if they assumed wrongly, and says whether it did. It has done so `earlier` times.
    pub(super) fn revise_paths(&mut self, earlier: u8) -> bool {
        let tolerance = if self.problem.group.contacts == NONE && self.system.loop_len <= (SMALL_GROUP / 2).into() {
            DIRECTION_ERROR[0]
        } else if self.problem.group.size <= SMALL_GROUP && earlier < MAX_REVISIONS / 2 {
            DIRECTION_ERROR[1]
        } else {
            f32::MAX
        };
        if !self.review_paths(tolerance, earlier == 0) {
            return false;
        }
        self.fit_members();
        for node in indices(self.system.node_count) {
            let (member, velocity) =
                (&mut self.members[node], self.space.bodies.velocity(self.system.nodes[node].body));
            member.estimate = (*velocity).into();
        }
        self.begin_joint_paths(false);
        true
    }

    fn solve_final_velocities(&mut self) {
        self.park_velocities();
        self.fall(0.5);
        self.fall_loose(0.5 * (self.loose_duration - self.span));
        let (bodies, gravity) = (&mut self.space.bodies, self.space.config.settings.gravity);
        for node in indices(self.system.node_count) {
            let (body, unused) = (self.system.nodes[node].body, self.span - self.members[node].duration);
            self.members[node].path = self.curves[body].rate;
            if unused > 0.0 {
                let fall = gravity * (0.5 * unused * bodies.gravity_scale(body));
                bodies.velocity_mut(body).add(-fall, 0.0);
            }
        }
        self.begin_joint_finals();
        self.begin_contact_finals();
        self.iterate_and_break(Phase::Final);
        // The midpoint rule bounds the energy unless a contact takes back a blow that wedged the joints. As an adaptive
        // integrator does, the solve then rejects that result for the backward Euler rule's, which loses a little.
        if !self.lanes.is_empty() && self.energy_gain() > WEDGED_GAIN * self.energy && !self.is_pushed() {
            self.turn_impulses_to_end();
            self.iterate_and_break(Phase::Final);
        }
    }

    /// Whether a moving kinematic body bears on the group, and so may give it any energy.
    fn is_pushed(&mut self) -> bool {
        let (bodies, contacts, mut pushed) = (&self.space.bodies, &*self.contacts, false);
        each_lane(self.lanes, |lane| {
            let body = contacts.link(lane.contact).a;
            pushed |= !bodies.flags(body).is_dynamic()
                && *bodies.velocity(body) != Twist::ZERO
                && lane.impulses() != [0.0; 3];
        });
        pushed
    }

    /// How much more kinetic energy the group has than it began with, and than the work of gravity, motors and springs, and the
    /// solver's error explain.
    fn energy_gain(&self) -> f32 {
        let (bodies, gravity) = (&self.space.bodies, self.space.config.settings.gravity);
        let driven = self.work.iter().zip(self.system.links.iter()).filter(|(work, _)| work.governed_len > 0);
        let energy = driven.fold(self.energy, |sum, (work, link)| {
            sum + (link.impulse * work.speeds).max(Vec3::ZERO).dot(Vec3::mask(!link.locked))
        });
        let explained = self.islands.members(self.problem.group).fold(energy, |sum, body| {
            let work = gravity.dot(self.curves[body].rate.linear()) * bodies.gravity_scale(body) * self.loose_duration;
            let error = self.tolerance + gravity.manhattan() * self.loose_duration;
            sum + (work + 0.5 * error * error) * invert(bodies.mass(body).inverse_mass)
        });
        self.kinetic_energy(|solver, body| (*solver.space.bodies.velocity(body)).into()) - explained
    }
}
