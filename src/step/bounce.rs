//! Restitution and rolling resistance, which act before the solver does.
//!
//! Bounces go one contact at a time. None can add energy, and a blow passes along a row of balls as it should.

use super::Step;
use crate::broad_phase::Key;
use crate::ccd::{Strategies, speculative};
use crate::dynamics::body::PathFlags;
use crate::dynamics::contact::ContactFlags;
use crate::math::lanes::Twist;
use crate::math::{Vec2, clamp, invert, max, min};
use crate::table::NONE;
use crate::tuning::MIN_BOUNCE;

/// The most rounds over a group's contacts: for a large group and for a small one, which gets `VISITS` in all.
const ROUNDS: [u16; 2] = [2, 32];
const VISITS: f32 = 256.0;

impl Step<'_> {
    /// Bounces the contacts of these lists. Returns whether any bounce is owed to the next step.
    pub(super) fn bounce(&mut self, heads: &[u16], size: u16, span: f32, first: bool) -> bool {
        let mut owed = false;
        for round in 0..((VISITS / f32::from(size)) as u16).max(ROUNDS[0]).min(ROUNDS[1]) {
            let mut bounced = false;
            for &head in heads {
                let mut index = head;
                while index != NONE {
                    if self.core.contacts[index].restitution > 0.0 {
                        bounced |= self.bounce_contact(index, span, first, round == 0);
                        owed |= self.core.contacts[index].flags.has(ContactFlags::OWED);
                    }
                    index = self.core.contacts[index].next;
                }
            }
            if !bounced || size == 1 {
                break;
            }
        }
        owed
    }

    fn bounce_contact(&mut self, index: u16, span: f32, first: bool, first_round: bool) -> bool {
        let speculates = self.uses(Strategies::SPECULATIVE);
        let core = &mut self.core;
        let (contact, settings) = (&mut core.contacts[index], &core.state.settings);
        let bodies = [&core.bodies[contact.a], &core.bodies[contact.b]];
        let mut velocities = [core.velocities[contact.a], core.velocities[contact.b]];
        // The velocities hold the gravity that is still to come, but a bounce is from the speed at this instant.
        let pull = contact.normal.dot(settings.gravity);
        // Of a body that something bears, only part is to come. Take whichever end of that range bounces less.
        let gain = |body: u16, sign: f32| {
            let gain = sign * pull * span * core.bodies[body].gravity_scale;
            if core.paths[body].flags.has(PathFlags::FALLING) { gain } else { min(gain, 0.0) }
        };
        let to_come = gain(contact.b, 1.0) + if bodies[0].is_dynamic() { gain(contact.a, -1.0) } else { 0.0 };
        let mut approach = contact.opening(&velocities[0], &velocities[1]).map(|opening| to_come - opening);
        let fastest = max(approach[0], approach[1]);

        let was_owed = contact.flags.has(ContactFlags::OWED);
        let owed_from = if was_owed { contact.bounce } else { f32::MAX };
        if first_round || was_owed {
            contact.flags.set(ContactFlags::OWED, false);
            contact.bounce = 0.0;
        }
        // Less than a step or two of whatever presses the pair together is resting, not arriving.
        let pressed = contact.load() * (bodies[0].inverse_mass + bodies[1].inverse_mass);
        if fastest <= 1.5 * pull.abs() * self.dt + 2.0 * pressed + MIN_BOUNCE * settings.unit {
            return false;
        }
        let touching = if !first {
            f32::MAX
        } else if was_owed && first_round {
            core.state.scale.reach * 0.25
        } else {
            core.state.scale.touch
        };
        let gap = contact.least_gap();
        if gap > touching {
            if speculates && fastest - to_come > speculative::allowed_approach(gap, span) {
                contact.flags.set(ContactFlags::OWED, true);
                contact.bounce = speculative::owed_approach(gap, fastest, fastest - to_come, span);
                (contact.impulse, contact.life) = ([0.0; 3], 0.0);
                self.report.speculated += u32::from(first_round);
            }
            return false;
        }
        for (speed, own_gap) in approach.iter_mut().zip(contact.gap) {
            if own_gap > gap + 0.25 * core.state.scale.reach {
                *speed = min(*speed, -fastest);
            }
        }
        if max(approach[0], approach[1]) <= 0.0 {
            return false;
        }
        let restitution = contact.restitution;
        // Between two bumpers, each round would multiply the speed until it overflowed.
        if fastest > core.state.scale.max_speed {
            contact.restitution = min(restitution, 1.0);
        }
        contact.restitution *= min(owed_from / fastest, 1.0);
        let falls = if bodies[0].is_dynamic() { 0.0 } else { bodies[1].gravity_scale * span };
        contact.rebound(bodies, approach, contact.normal.cross(settings.gravity) * falls, &mut velocities);
        contact.restitution = restitution;
        [core.velocities[contact.a], core.velocities[contact.b]] = velocities;
        true
    }
}

/// Takes angular momentum about the contact from a rolling pair, up to what last step's load allows.
pub(crate) fn resist_rolling(step: &mut Step, key: Key, index: u16) {
    let core = &mut step.core;
    let contact = &core.contacts[index];
    let arm = |shape: u16| core.shapes[shape].finish(core.corners).rolling * core.shapes[shape].radius;
    let limit = max(arm(key.a), arm(key.b)) * contact.load();
    let (a, b) = (&core.bodies[contact.a], &core.bodies[contact.b]);
    // The torque that stops the turning once friction has stopped the slip, gravity's next push included.
    let ahead = |body: u16| {
        let (record, velocity) = (&core.bodies[body], &core.velocities[body]);
        let fall = if record.is_dynamic() { record.gravity_scale * step.dt } else { 0.0 };
        Twist::new(velocity.linear() + core.state.settings.gravity * fall, velocity.angular())
    };
    let (va, vb) = (ahead(contact.a), ahead(contact.b));
    let coupling = a.inverse_inertia * contact.lever_a + b.inverse_inertia * contact.lever_b;
    let turning = |lever: f32, inertia: f32| inertia * lever * lever;
    let slipping = a.inverse_mass
        + b.inverse_mass
        + turning(contact.lever_a, a.inverse_inertia)
        + turning(contact.lever_b, b.inverse_inertia);
    let share = coupling * invert(slipping);
    let spin = vb.angular() - va.angular() - share * contact.slip(&va, &vb);
    let torque = clamp(-spin * invert(a.inverse_inertia + b.inverse_inertia - share * coupling), -limit, limit);
    core.velocities[contact.a].add(Vec2::ZERO, -torque * a.inverse_inertia);
    core.velocities[contact.b].add(Vec2::ZERO, torque * b.inverse_inertia);
}
