//! Restitution, which acts before the solver's passes.
//!
//! Bounces go one contact at a time. None can add energy, and a blow passes along a row of balls as it should.

use super::Problem;
use super::colors::Coloring;
use crate::bodies::{Bodies, PathFlags};
use crate::contacts::{ContactFlags, ContactRules, Contacts, Link, coupling};
use crate::events::Observer;
use crate::math::{Vec2, clamp, max, min};
use crate::space::Space;
use crate::storage::NONE;
use crate::tuning::{
    BOUNCE_ROUNDS, BOUNCE_VISITS, LASTING_TOUCH, MIN_BOUNCE, RESTING_GRAVITY_STEPS, RESTING_LOAD_STEPS,
};

/// Bounces a group's contacts, round after round until none is left. Returns whether any is owed to the next step.
pub(super) fn bounce_all<R: ContactRules>(
    space: &mut Space,
    contacts: &mut Contacts,
    coloring: &Coloring,
    problem: &Problem,
    observer: &mut Observer,
) -> bool {
    let (size, mut owed) = (problem.group.size, false);
    for round in 0..BOUNCE_VISITS.checked_div(size).unwrap_or(0).max(BOUNCE_ROUNDS[0]).min(BOUNCE_ROUNDS[1]) {
        let mut bounced = false;
        observer.report.add_work(size.into());
        for &head in &coloring.heads {
            let mut contact = head;
            while contact != NONE {
                if contacts.material(contact).restitution > 0.0 {
                    bounced |= bounce::<R>(space, contacts, observer, contact, problem, round == 0);
                    let owes = contacts.link(contact).flags.is_owed();
                    observer.report.speculated += u32::from(owes && round == 0);
                    owed |= owes;
                }
                contact = contacts.link(contact).next;
            }
        }
        // A lone point bounces once. Of two, the first to bounce can swing the other in.
        if !bounced || (size == 1 && !contacts.has(problem.group.contacts, ContactFlags::TWO_POINTS)) {
            break;
        }
    }
    owed
}

/// Bounces one contact if it is arriving, and says whether it did. Across a gap, the bounce may be owed instead.
fn bounce<R: ContactRules>(
    space: &mut Space,
    contacts: &mut Contacts,
    observer: &mut Observer,
    contact: u16,
    problem: &Problem,
    first_round: bool,
) -> bool {
    let (bodies, config) = (&mut space.bodies, &*space.config);
    let (gravity, tolerances, span) = (config.settings.gravity, &config.tolerances, config.dt - problem.time);
    let (&Link { a, b, flags, .. }, normal) = (contacts.link(contact), contacts.jacobian(contact).normal);

    // The velocities hold the gravity that is still to come, but a bounce is from the speed at this instant. Of a
    // supported body's gravity only some part is to come, so take whichever end of that range bounces less.
    let (pull, movable) = (normal.dot(gravity), bodies.flags(a).is_dynamic());
    let gain = |body: u16, sign: f32| {
        let gain = sign * pull * span * bodies.gravity_scale(body);
        if bodies.path(body).flags.has(PathFlags::FALLING) { gain } else { min(gain, 0.0) }
    };
    let to_come = gain(b, 1.0) + if movable { gain(a, -1.0) } else { 0.0 };
    let opening = contacts.jacobian(contact).opening(bodies.velocity(a), bodies.velocity(b));
    let mut approach = [to_come - opening[0], to_come - opening[1]];
    let fastest = max(approach[0], approach[1]);

    let was_owed = flags.is_owed();
    if first_round || was_owed {
        contacts.set_flags(contact, ContactFlags::OWED, false);
        contacts.impulses_mut(contact).bounce = 0.0;
    }
    let load_speed = contacts.impulses(contact).load() * (bodies.mass(a).inverse_mass + bodies.mass(b).inverse_mass);
    let resting_speed = RESTING_GRAVITY_STEPS * pull.abs() * config.dt + RESTING_LOAD_STEPS * load_speed;
    let least_bounce = MIN_BOUNCE * config.settings.unit;
    if fastest <= resting_speed + least_bounce {
        return false;
    }
    let (gaps, near) = (contacts.gaps(contact), LASTING_TOUCH * tolerances.reach);
    let gap = gaps.least();
    if problem.first && gap > if was_owed && first_round { near } else { tolerances.touch } {
        let at_end = fastest - to_come;
        let Some(at_touch) = R::owed_bounce(config, gap, [fastest, at_end], span) else { return false };
        // A sweep takes any bouncy pair but one that has only just parted. That bounces at once, and loses no time.
        if !R::interrupts(config) {
            contacts.owe_bounce(contact, at_end - at_touch);
            return false;
        }
    }
    // A point that is well clear of the surface waits until the other has bounced. If it would then arrive within the
    // step, it must bounce too, or the passes would stop it dead.
    let [first, second] = &mut approach;
    let (nearer, further) = if gaps.gap[0] > gap { (second, first) } else { (first, second) };
    let clearance = max(gaps.gap[0], gaps.gap[1]);
    if clearance > gap + near && (*nearer > least_bounce || (*further - to_come) * span <= clearance) {
        *further = min(*further, -fastest);
    }
    if max(approach[0], approach[1]) <= 0.0 {
        return false;
    }
    let material = contacts.material(contact);
    // Between two bumpers, each round would multiply the speed until it overflowed.
    let restitution =
        if fastest > tolerances.max_speed { min(material.restitution, 1.0) } else { material.restitution };
    let restitution =
        if was_owed { restitution * clamp(1.0 - material.excess_speed / fastest, 0.0, 1.0) } else { restitution };
    let slip_to_come = normal.cross(gravity) * if movable { 0.0 } else { bodies.gravity_scale(b) * span };
    let [first, second, friction] = rebound(bodies, contacts, contact, approach, restitution, slip_to_come);
    contacts.impulses_mut(contact).bounce += first + second;
    observer.bounced(contacts, contact, first, second, friction);
    true
}

/// Bounces two bodies apart, from each point's approach speed. Returns the impulse at each point, and that of friction.
///
/// The normal impulse comes first and friction after it. Neither can add energy, as the two at once could. Up to
/// `slip_to_come` of the slip is gravity that has yet to act, which friction must not turn into spin.
fn rebound(
    bodies: &mut Bodies,
    contacts: &Contacts,
    contact: u16,
    approach: [f32; 2],
    restitution: f32,
    slip_to_come: f32,
) -> [f32; 3] {
    let (link, jacobian, material) = (contacts.link(contact), contacts.jacobian(contact), contacts.material(contact));
    let masses = [*bodies.mass(link.a), *bodies.mass(link.b)];
    let (first, second) = ((jacobian.arm_a[0], jacobian.arm_b[0]), (jacobian.arm_a[1], jacobian.arm_b[1]));
    let stop = contacts.stopping_impulses(bodies, contact, approach);
    let (p, q) = (stop[0] * (1.0 + restitution), stop[1] * (1.0 + restitution));
    push(bodies, link, jacobian.normal * (p + q), p * first.0 + q * second.0, p * first.1 + q * second.1);
    let mut friction = 0.0;
    if material.friction > 0.0 {
        let (levers, limit) = ((jacobian.lever_a, jacobian.lever_b), material.friction * (p + q));
        let slip = jacobian.slip(bodies.velocity(link.a), bodies.velocity(link.b)) - material.slide;
        let slip = slip - clamp(slip, min(slip_to_come, 0.0), max(slip_to_come, 0.0));
        friction = clamp(-slip / coupling(masses, levers, levers), -limit, limit);
        push(bodies, link, jacobian.normal.perp() * friction, friction * levers.0, friction * levers.1);
    }
    [p, q, friction]
}

/// Applies an impulse to the second body and its opposite to the first, with the moment that it has about each.
#[cfg_attr(target_os = "none", inline(never))]
fn push(bodies: &mut Bodies, &Link { a, b, .. }: &Link, impulse: Vec2, moment_a: f32, moment_b: f32) {
    let (mass_a, mass_b) = (*bodies.mass(a), *bodies.mass(b));
    bodies.velocity_mut(a).add(impulse * -mass_a.inverse_mass, -moment_a * mass_a.inverse_inertia);
    bodies.velocity_mut(b).add(impulse * mass_b.inverse_mass, moment_b * mass_b.inverse_inertia);
}
