//! Position correction for a jointed group: it changes the paths so that the joints are closed at their ends and
//! overlaps open. It leaves the velocities alone, so that an error which is closed throws nothing.
//!
//! It is Newton's method on the joints' errors, which starts with the factors of the final velocities.

use super::contacts::each_lane;
use super::direct::{ANGLE, Drive, Law, Mode, Vec3};
use super::group::GroupSolver;
use super::iterate::Phase;
use super::laws::{Closing, Role};
use crate::contacts::{ContactFlags, ContactRules};
use crate::joints::JointKind;
use crate::math::lanes::Twist;
use crate::math::{Vec2, clamp, invert, max, min};
use crate::storage::indices;
use crate::tuning::{
    BEST_FIT, CLOSING_SHARE, CLOSING_SPEED, CORRECTION_ERROR, CORRECTION_LEEWAY, CORRECTION_PASS_CAP,
    CORRECTION_PASS_CAP_LATER, CORRECTION_ROUNDS, CORRECTION_STIFFENING, CORRECTION_THRESHOLD, MAX_JOINTED_PASSES,
    MAX_PATH_TURN, MAX_SOFTENING, PLACE_VISITS, SETTLED_STIFFNESS, SWEEP_VISITS, TAUT_ERROR,
};

impl GroupSolver<'_, '_> {
    /// Corrects the paths, which are in the place of the velocities. With `overlaps`, some contact needs it too.
    pub(super) fn correct<R: ContactRules>(&mut self, overlaps: bool) -> u32 {
        if !(self.open || self.strained || overlaps) {
            return 0;
        }
        let error = self.aim_rows(true);
        if error <= 1.0 && !(self.strained || overlaps) {
            return 0;
        }
        let (depenetrated, fastest) = self.begin_contact_correction::<R>();
        let config = &*self.space.config;
        // Errors add up along a column that bears a heavy load.
        let unseen =
            config.tolerances.touch / (config.dt * if self.heavy { f32::from(self.problem.group.size) } else { 1.0 });
        self.tolerance = CORRECTION_ERROR * fastest + unseen;
        self.keep_paths();
        for node in indices(self.system.node_count) {
            self.members[node].path = self.members[node].estimate;
        }
        self.close_joints(error);
        if self.strained {
            self.stop_blocked_motion();
        }
        depenetrated
    }

    /// Takes rounds of Newton's method from paths that leave this `error`, and keeps the best.
    fn close_joints(&mut self, error: f32) {
        // Closing a wide gap may take the bodies out of a wedge, which a few passes cannot do.
        let thorough = self.is_small() && error > CORRECTION_LEEWAY;
        let enough = if !self.is_small() && self.system.loop_len > 0 {
            CORRECTION_LEEWAY
        } else if self.lanes.is_empty() {
            1.0
        } else {
            CORRECTION_THRESHOLD
        };
        self.conjugate_steps = 0;
        let mut passes = if thorough { MAX_JOINTED_PASSES } else { CORRECTION_PASS_CAP };
        if error > TAUT_ERROR {
            self.system.soften(min(error / TAUT_ERROR, MAX_SOFTENING));
        }
        let (mut best, mut halved, mut stiffenings) = (max(error, CORRECTION_LEEWAY), false, 0);
        for round in 0..CORRECTION_ROUNDS {
            if !halved {
                if round > 0 && !self.affords(Phase::Correction) {
                    return;
                }
                self.iterate(Phase::Correction, passes);
                while stiffenings < CORRECTION_ROUNDS && self.stiffen_correction(stiffenings > 0) {
                    self.iterate(Phase::Correction, passes);
                    stiffenings += 1;
                }
                self.limit_turn();
            }
            let error = self.aim_rows(false);
            if error <= CORRECTION_LEEWAY {
                passes = CORRECTION_PASS_CAP_LATER;
            }
            if error <= enough || (error * BEST_FIT > best && error < BEST_FIT * best) {
                return;
            } else if error < best {
                (best, halved) = (error, false);
                self.keep_paths();
                if error > CORRECTION_LEEWAY {
                    self.place_at_kept_paths();
                }
                // The next round closes what the compliance left open, unless the joints are pulling against each other.
                for link in self.system.links.iter_mut().filter(|_| stiffenings == 0) {
                    link.preload_firm_rows();
                }
            } else {
                halved = true;
                self.scale_change(0.5);
            }
        }
        self.scale_change(0.0);
    }

    /// Gives each body the inertia that the correction's own tension calls for, and says whether any needed more.
    /// Without it, a chain that is too short would be pulled straight and on beyond, to one side and then the other.
    /// Once the joints are known to be `taut`, even a small need counts.
    fn stiffen_correction(&mut self, taut: bool) -> bool {
        let mut stiffened = false;
        for node in indices(self.system.node_count) {
            self.members[node].measured_stiffness = 0.0;
        }
        for link in self.system.links.iter().filter(|link| link.coupled() == 0) {
            for (node, moment) in link.nodes.into_iter().zip(link.tension_moments()) {
                self.members[node].measured_stiffness += moment.abs();
            }
        }
        // The inertia that a body needs, as a multiple of what it has.
        let excess = |solver: &Self, node: u16| {
            let member = &solver.members[node];
            CORRECTION_STIFFENING
                * member.measured_stiffness
                * member.duration
                * solver.system.nodes[node].inverse_mass.angular()
        };
        for node in indices(self.system.node_count) {
            let excess = excess(self, node);
            stiffened |= if taut { excess > SETTLED_STIFFNESS } else { excess > CORRECTION_STIFFENING };
        }
        for index in indices(if stiffened { self.system.node_count } else { 0 }) {
            let share = 1.0 / max(excess(self, index), 1.0);
            let (node, member) = (&mut self.system.nodes[index], &mut self.members[index]);
            let path = self.space.bodies.velocity_mut(node.body);
            let spin = member.path.angular() + (path.angular() - member.path.angular()) * share;
            *path = Twist::new(path.linear(), spin);
            node.inverse_mass = node.inverse_mass * Vec3::of(1.0, 1.0, share);
            member.inertia_share *= share;
        }
        self.system.stale |= stiffened;
        if stiffened {
            self.list_stiffened();
        }
        self.strained |= stiffened;
        stiffened
    }

    /// A straight chain lets its middle start to fall, and only the correction finds that it cannot. That is an
    /// inelastic hit: the velocities change as the paths did, as far as that takes energy away.
    fn stop_blocked_motion(&mut self) {
        for node in indices(self.system.node_count) {
            let (bodies, body) = (&mut self.space.bodies, self.system.nodes[node].body);
            *bodies.path_velocity_mut(body) = (Vec3::from(*bodies.velocity(body)) - self.members[node].path).into();
        }
        self.change_final_velocities(2.0);
        // The inertia that the correction added brings no energy with it, and so stills the links' trembling.
        for node in indices(self.system.node_count) {
            let (bodies, body, member) = (&mut self.space.bodies, self.system.nodes[node].body, &self.members[node]);
            let kept =
                member.inertia_share * (1.0 + member.stiffening.added_inertia * bodies.mass(body).inverse_inertia);
            let lost = if kept * SETTLED_STIFFNESS < 1.0 { (1.0 - kept) * bodies.force(body).1 } else { 0.0 };
            *bodies.path_velocity_mut(body) = Twist::new(Vec2::ZERO, -lost);
        }
        if !(self.system.stale || self.system.changed) {
            self.count_visits(SWEEP_VISITS);
            self.system.react(self.space.bodies.dynamics().path_velocities);
            self.change_final_velocities(1.0);
        }
    }

    /// Adds to the final velocities the multiple, up to `most`, of the response that leaves the least energy.
    fn change_final_velocities(&mut self, most: f32) {
        let (bodies, mut opposed, mut norm) = (&mut self.space.bodies, 0.0, 0.0);
        for body in indices(self.system.node_count).map(|node| self.system.nodes[node].body) {
            let ((linear, angular), mass, change) =
                (bodies.force(body), bodies.mass(body), *bodies.path_velocity(body));
            let momentum =
                Vec3::new(change.linear() * invert(mass.inverse_mass), change.angular() * invert(mass.inverse_inertia));
            opposed -= momentum.dot(Vec3::new(linear, angular));
            norm += momentum.dot(change.into());
        }
        let share = clamp(opposed * invert(norm), 0.0, most);
        for node in indices(if share > 0.0 { self.system.node_count } else { 0 }) {
            let body = self.system.nodes[node].body;
            let ((linear, angular), change) = (bodies.force(body), *bodies.path_velocity(body));
            bodies.set_force(body, linear + change.linear() * share, angular + change.angular() * share);
        }
    }

    /// Moves the rows to the ends of the paths that have been kept. Far from the answer, the old ones are a poor guide.
    #[cold]
    fn place_at_kept_paths(&mut self) {
        self.count_visits(PLACE_VISITS);
        for (work, link) in self.work.iter().zip(self.system.links.iter_mut()) {
            let (duration, path) = (work.duration, |node: u16| self.members[node].estimate);
            work.place(link, self.space, self.system.nodes, self.problem.time, duration, &path);
        }
        self.system.stale = true;
        self.aim_rows(false);
    }

    fn keep_paths(&mut self) {
        for node in indices(self.system.node_count) {
            self.members[node].estimate = (*self.space.bodies.velocity(self.system.nodes[node].body)).into();
        }
    }

    /// Scales the jointed bodies' change since their paths were last kept.
    fn scale_change(&mut self, factor: f32) {
        for node in indices(self.system.node_count) {
            let (path, kept) =
                (self.space.bodies.velocity_mut(self.system.nodes[node].body), self.members[node].estimate);
            *path = if factor > 0.0 { kept + (Vec3::from(*path) - kept) * factor } else { kept }.into();
        }
        for link in self.system.links.iter_mut() {
            link.impulse = link.preload + (link.impulse - link.preload) * factor;
        }
    }

    /// Shortens a change that turns some body further than the rows are a guide for.
    fn limit_turn(&mut self) {
        let turn = indices(self.system.node_count).fold(0.0, |most, node| {
            let (body, member) = (self.system.nodes[node].body, &self.members[node]);
            max(most, (self.space.bodies.velocity(body).angular() - member.estimate.angular()).abs() * member.duration)
        });
        if turn > MAX_PATH_TURN {
            self.scale_change(MAX_PATH_TURN / turn);
        }
    }

    /// Makes each row's speed the true mean rate of its coordinate along the paths. The `first` time, it also gives the
    /// rows their laws. Returns the greatest error at the end of a path, as a multiple of its tolerance.
    fn aim_rows(&mut self, first: bool) -> f32 {
        self.count_visits(PLACE_VISITS);
        self.turn_members(1.0, |_, &path| path.into());
        let (space, nodes, mut worst) = (&*self.space, &*self.system.nodes, 0.0);
        let (config, path) = (&*space.config, |node: u16| Vec3::from(*space.bodies.velocity(nodes[node].body)));
        each_joint!(self, |joint, work, link| {
            let duration = work.duration;
            let (linear, [a, b]) = (link.speeds(nodes, space.bodies.velocities()), link.nodes);
            let rates = if work.pin {
                let shift = work.part.geometry.turned_arms([self.members[a].turn, self.members[b].turn]).1;
                Vec3::from(*space.bodies.velocity(link.bodies[1])) - (*space.bodies.velocity(link.bodies[0])).into()
                    + Vec3::new(shift * (1.0 / duration), 0.0)
            } else {
                work.mean_rates(link, space, self.problem.time, duration, &path)
            };
            let (levers, swing_offset) = (link.levers(), link.offset);
            link.offset = rates - linear;
            let closing = || {
                let speed = min(CLOSING_SPEED * config.settings.unit, CLOSING_SHARE * work.size / config.dt)
                    + self.problem.speed;
                let (noise, turning) = (f32::EPSILON * space.bodies.center(joint.b).manhattan(), speed / work.size);
                let angular = link.coupled() == 1 << ANGLE;
                Closing {
                    noise: Vec3::of(noise, if angular { 0.0 } else { noise }, 0.0),
                    speed: Vec3::of(speed, if angular { turning } else { speed }, turning),
                }
            };
            let closing = first.then(closing);
            if let Some(closing) = &closing {
                let [low, high] = closing.speeds([work.positions, Vec3::ZERO - work.positions], duration);
                let locked = Vec3::mask(link.locked);
                (link.impulse, link.preload, link.aim) = (Vec3::ZERO, Vec3::ZERO, rates.max(low).min(high) * locked);
            }
            let mut error = ((rates - link.aim).abs() * levers * Vec3::mask(link.locked)).greatest();
            for row in work.governed(self.system.governed) {
                let (index, mode) = (usize::from(row.row), row.piece.mode);
                let (role, kept, mut speed) = (work.roles[index % 3], work.speeds.get(index), rates.get(index));
                if role == Role::Swing {
                    link.offset.set(index, if first { kept - linear.get(index) } else { swing_offset.get(index) });
                    speed = kept;
                }
                if let Some(closing) = &closing {
                    let speeds = work.coordinate(joint, index).corrected_speeds(closing, index);
                    // Springs, motors and friction that hold keep the coordinate where the path took it.
                    let mut law = Law { speeds, ..Law::FREE };
                    if mode == Mode::Soft {
                        (law.bias, law.slope) = (row.law.slope * kept, row.law.slope);
                    } else if mode == Mode::Driven {
                        law.drives = [Drive { speed: kept, max_impulse: 0.5 * row.law.max_drive() }; 2];
                    }
                    if joint.kind == JointKind::Rod && role == Role::Length {
                        law.speeds = [clamp(speed, speeds[0], speeds[1]); 2];
                    }
                    row.law = law;
                    row.choose_piece(link, speed, 0.0, self.system.compliance);
                    self.system.changed |=
                        row.piece.mode != mode && !(row.piece.holds() && mode != Mode::Free && mode != Mode::Soft);
                }
                let [low, high] = row.law.speeds;
                error = max(error, max(low - speed, speed - high) * levers.get(index));
            }
            worst = max(worst, error * duration / work.tolerance(config.settings.unit));
        });
        worst
    }

    /// Returns how many contacts are pushed apart, and the fastest push.
    fn begin_contact_correction<R: ContactRules>(&mut self) -> (u32, f32) {
        let (contacts, config) = (&*self.contacts, &*self.space.config);
        let (pushes, per_step, per_span) = (R::corrects_overlap(config), invert(config.dt), invert(self.span));
        let (mut count, mut fastest) = (0, 0.0);
        each_lane(self.lanes, |lane| {
            let gaps = contacts.gaps(lane.contact);
            let allowed = if contacts.has(lane.contact, ContactFlags::OWED) { 0.0 } else { gaps.slop };
            lane.set_impulses([0.0; 3]);
            lane.set_targets(gaps.gap.map(|gap| {
                let push = if pushes { R::push_out(config, -gap, gaps.slop) * per_step } else { 0.0 };
                fastest = max(fastest, push);
                push - max(gap + allowed, 0.0) * per_span
            }));
            count += u32::from(pushes && gaps.least() < -gaps.slop);
        });
        (count, fastest)
    }
}
