//! Solves a group's contacts and joints for the rest of the step: at its start, and again at each impact.
//!
//! It is projected Gauss-Seidel with Nesterov's momentum, under which `n` passes stiffen a stack as about
//! `n^2 / 6` plain ones would. It stops as soon as a pass changes nothing that would show.

use super::Step;
use crate::ccd::{Strategies, speculative};
use crate::dynamics::body::{Group, PathFlags};
use crate::dynamics::contact::ContactFlags;
use crate::dynamics::row::pass;
use crate::math::lanes::{Twist, WIDTH, get, set};
use crate::math::{invert, max};
use crate::table::NONE;
use crate::tuning::MAX_SPIN;

/// The most passes for a large group that is on the move, for one that is coming to rest, and for any group.
const PASSES_MOVING: u16 = 5;
const PASSES_RESTING: u16 = 28;
const MAX_PASSES: u16 = 256;
/// A small group gets more passes, up to this many visits to its contacts and joints, or half as many if it is warm.
const VISITS: f32 = 512.0;
/// The speed in metres a second above which a group is on the move.
const MOVING: f32 = 0.5;
/// The error in speed that is left: in metres a second for each contact, and as a share of the group's speed.
const ABSOLUTE_ERROR: f32 = 2e-7;
const RELATIVE_ERROR: f32 = 2e-3;
/// The gap that a loaded point ignores, as a share of the slop.
const HAIR: f32 = 0.2;
/// The most passes that correct positions, and the visits that a small group gets: without joints and with them.
const CORRECTIONS: [(u16, f32); 2] = [(2, 32.0), (12, 192.0)];

/// No two contacts of a colour share a dynamic body. Contacts with what cannot yield take the later colours, and so
/// have the last word. The last colour of each kind takes what is left over, one contact to a row.
const COLORS: usize = 16;
const LEFT_OVER: u16 = 1 << 11 | 1 << 15;
const FIRST_UNYIELDING: usize = 12;

/// What [`Step::color`] found.
#[derive(Default)]
struct Survey {
    heads: [u16; COLORS],
    new: u16,
    bouncy: bool,
    deep: bool,
}

impl Step<'_> {
    /// Solves from `time` on, and gives the bodies their paths. Returns the number of passes.
    #[inline(never)]
    pub(super) fn solve(&mut self, group: Group, time: f32, speed: f32, first: bool) -> u16 {
        let span = self.dt - time;
        let survey = self.color(group);
        let mut owed = false;
        if survey.bouncy {
            owed = self.bounce(&survey.heads, group.size, span, first);
        }
        let joints = self.core.code.joints.filter(|_| group.joints != NONE);
        let corrects = owed || joints.is_some() || (survey.deep && self.uses(Strategies::DEPENETRATION));
        // Most impacts are one contact that has bounced, and so has nothing left to solve.
        let lone = &self.core.contacts[group.contacts];
        let parting = || {
            let [p, q] = lone.opening(&self.core.velocities[lone.a], &self.core.velocities[lone.b]);
            p >= 0.0 && q >= 0.0 && lone.impulse == [0.0; 3]
        };
        let (mut rows, mut passes) = (0, 0);
        if corrects || group.size > 1 || !parting() {
            if let Some(code) = joints {
                (code.start)(self, group, time, first);
            }
            rows = self.fill_rows(&survey.heads, span, first);
            passes = self.iterate(group, rows, speed, survey.new > group.size >> 1);
            if let Some(code) = joints {
                (code.store)(self, group.joints, time, first);
            }
            self.store_impulses(rows);
        }
        self.set_off(group.bodies, span);
        if corrects {
            self.correct(group, rows, time);
        }
        if let Some(code) = joints {
            (code.settle)(self, group, rows, time);
        }
        passes
    }

    /// Splits the group's list of contacts into one list for each colour.
    fn color(&mut self, group: Group) -> Survey {
        let (core, mut survey) = (&mut self.core, Survey::default());
        // The islands are settled, so a body's link to its root is free to hold the colours that it has used.
        let mut body = group.bodies;
        while body != NONE {
            core.paths[body].parent = 0;
            body = core.bodies[body].next;
        }
        let mut index = group.contacts;
        while index != NONE {
            let contact = &mut core.contacts[index];
            let yields = core.bodies[contact.a].is_dynamic();
            let own = core.paths[contact.b].parent & !LEFT_OVER;
            let used =
                own | if yields { core.paths[contact.a].parent & !LEFT_OVER } else { (1 << FIRST_UNYIELDING) - 1 };
            let color = used.trailing_ones() & 15;
            core.paths[contact.b].parent |= 1 << color;
            if yields {
                core.paths[contact.a].parent |= 1 << color;
            }

            survey.new += u16::from(contact.flags.has(ContactFlags::NEW));
            survey.bouncy |= contact.restitution > 0.0;
            survey.deep |= contact.least_gap() < -contact.slop;
            let head = core::mem::replace(&mut survey.heads[color as usize & (COLORS - 1)], index);
            index = core::mem::replace(&mut contact.next, head);
        }
        survey
    }

    /// Lays the contacts out in rows, and applies the impulses that they came with. Returns how many rows.
    fn fill_rows(&mut self, heads: &[u16; COLORS], span: f32, first: bool) -> usize {
        let (core, per_second) = (&mut self.core, speculative::allowed_approach(1.0, span));
        let mut count = 0;
        for (color, &head) in heads.iter().enumerate() {
            let (mut index, width) = (head, if LEFT_OVER >> color & 1 == 1 { 1 } else { WIDTH });
            while index != NONE {
                let Some(row) = core.rows.get_mut(count) else { return count };
                count += 1;
                let mut lane = 0;
                while lane < width && index != NONE {
                    let contact = &mut core.contacts[index];
                    let owed = contact.flags.has(ContactFlags::OWED);
                    // A point that bears a load does not chase a hair's gap: on top of the warm start, that would
                    // feed position back twice, and set a tall stack swaying.
                    let hair = HAIR * contact.slop;
                    let limit = |gap: f32, load: f32| {
                        if gap > if load > 0.0 { hair } else { 0.0 } { -(gap * per_second) } else { 0.0 }
                    };
                    let target = if owed {
                        [-1e9; 2]
                    } else {
                        [limit(contact.gap[0], contact.impulse[0]), limit(contact.gap[1], contact.impulse[1])]
                    };
                    row.fill(lane, index, contact, core.bodies, target);
                    // Neighbours must agree on how far they fall, so only a body with none follows the parabola.
                    if first && core.bodies[contact.a].is_dynamic() {
                        core.paths[contact.a].flags.set(PathFlags::FALLING, false);
                        core.paths[contact.b].flags.set(PathFlags::FALLING, false);
                    }
                    (lane, index) = (lane + 1, contact.next);
                }
                for lane in lane..WIDTH {
                    row.empty(lane);
                }
            }
        }

        for row in core.rows.iter_mut().take(count) {
            row.warm_start(core.velocities, core.bodies);
        }
        count
    }

    /// A `cold` group has few impulses from an earlier step to start from.
    fn iterate(&mut self, group: Group, rows: usize, speed: f32, cold: bool) -> u16 {
        let core = &mut self.core;
        let size = f32::from(group.size);
        let least = if speed < MOVING * core.state.settings.unit {
            PASSES_RESTING
        } else if cold {
            2 * PASSES_MOVING
        } else {
            PASSES_MOVING
        };
        let most = ((if cold { VISITS } else { 0.5 * VISITS } / size) as u16).max(least).min(MAX_PASSES);
        let tolerance = ABSOLUTE_ERROR * core.state.settings.unit * (size + 8.0) + RELATIVE_ERROR * speed;
        let joints = core.code.joints.filter(|_| group.joints != NONE);
        let (mut passes, mut run, mut damping, mut last) = (0, 0.0, 2.0, f32::MAX);
        loop {
            // Until the bodies set off, their rates hold their velocities of one pass earlier.
            let momentum = run / (run + damping);
            let mut body = group.bodies;
            while body != NONE {
                core.velocities[body].apply_momentum(&mut core.rates[body], momentum);
                body = core.bodies[body].next;
            }
            let mut change = joints.map_or(0.0, |code| (code.pass)(core, group.joints, momentum));
            let rows = core.rows.get_mut(..rows).unwrap_or(&mut []);
            change = max(change, pass(rows, core.velocities, core.bodies, Some(momentum)));
            passes += 1;
            if change <= tolerance || passes >= most {
                break;
            }
            // An error that still grows once it has had time to cross the group has been overshot. The momentum starts
            // afresh, and more gently, or friction could keep it going round in circles.
            (run, damping) =
                if change > last && run > 0.5 * size + 2.0 { (0.0, 2.0 * damping) } else { (run + 1.0, damping) };
            last = change;
        }
        self.report.solver_visits = self.report.solver_visits.wrapping_add(u32::from(passes) * u32::from(group.size));
        passes
    }

    fn store_impulses(&mut self, rows: usize) {
        let core = &mut self.core;
        let touch = core.state.scale.touch;
        for row in core.rows.iter().take(rows) {
            for (lane, &index) in row.contacts.iter().enumerate().take_while(|&(_, &index)| index != NONE) {
                let contact = &mut core.contacts[index];
                contact.impulse = [0, 1, 2].map(|k| get(&row.impulse[k % 3], lane) + 0.0);
                contact.flags.set(ContactFlags::NEW, false);
                if contact.load() > 0.0 {
                    core.paths[contact.a].flags.set(PathFlags::FALLING, false);
                    core.paths[contact.b].flags.set(PathFlags::FALLING, false);
                    self.report.speculated += u32::from(contact.least_gap() > touch);
                }
            }
        }
    }

    /// Gives each body the path that its velocity takes it on for `span` seconds.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn set_off(&mut self, bodies: u16, span: f32) {
        let half_fall = self.core.state.settings.gravity * (0.5 * span);
        self.each_member(bodies, |step, body| {
            step.limit_speed(body, MAX_SPIN);
            let core = &mut step.core;
            let velocity = core.velocities[body].canonical();
            core.velocities[body] = velocity;
            // A velocity holds all of the step's gravity. The chord of a parabola has half of it.
            core.rates[body] = if core.paths[body].flags.has(PathFlags::FALLING) {
                Twist::new(velocity.linear() - half_fall * core.bodies[body].gravity_scale, velocity.angular())
            } else {
                velocity
            };
        });
    }

    /// Bends the paths, and not the velocities, to undo overlap, to close joints, and to stop short of owed bounces.
    fn correct(&mut self, group: Group, rows: usize, time: f32) {
        let depenetrates = self.uses(Strategies::DEPENETRATION);
        let (core, span) = (&mut self.core, self.dt - time);
        let (per_step, per_span) = (invert(self.dt), invert(span));
        let mut rule = core.state.scale.depenetration;
        let mut fastest = 0.0;
        for row in core.rows.iter_mut().take(rows) {
            row.restart();
            for lane in 0..WIDTH {
                let contact = &core.contacts[row.contacts[lane]];
                rule.slop = contact.slop;
                let sink = if contact.flags.has(ContactFlags::OWED) { 0.0 } else { contact.slop };
                for (target, gap) in row.target.iter_mut().zip(contact.gap) {
                    let push = if depenetrates { rule.push(-gap) * per_step } else { 0.0 };
                    fastest = max(fastest, push);
                    set(target, lane, push - max(gap + sink, 0.0) * per_span);
                }
                self.report.depenetrated += u32::from(depenetrates && contact.least_gap() < -contact.slop);
            }
        }
        let joints = core.code.joints.filter(|_| group.joints != NONE);
        let tolerance = 0.05 * fastest + core.state.scale.touch * per_step;
        let (least, visits) = CORRECTIONS[usize::from(joints.is_some())];
        let most = least.max((visits / f32::from(group.size)) as u16);
        for round in 0..most {
            let change = joints.map_or(0.0, |code| (code.correct)(self, group.joints, rows, time, round >= most >> 1));
            let core = &mut self.core;
            let rows = core.rows.get_mut(..rows).unwrap_or(&mut []);
            self.report.solver_visits = self.report.solver_visits.wrapping_add(group.size.into());
            if max(change, pass(rows, core.rates, core.bodies, None)) <= tolerance {
                break;
            }
        }
        let limit = 4.0 * self.core.state.scale.max_speed;
        self.each_member(group.bodies, |step, body| {
            let rate = step.core.rates[body].canonical();
            let sane = rate.linear().manhattan() <= limit && rate.angular().abs() <= MAX_SPIN;
            step.core.rates[body] = if sane { rate } else { step.core.velocities[body].canonical() };
        });
    }
}
