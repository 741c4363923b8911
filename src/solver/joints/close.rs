//! Closes the gaps that open in joints because paths are straight and joints are not.

use super::{FAR_LIGHTER, places};
use crate::bodies::{Bodies, BodyFlags, MassData};
use crate::contacts::{Contacts, Link};
use crate::joints::{JointFlags, JointKind, JointRecord, Role};
use crate::math::lanes::{Twist, get};
use crate::math::{Vec2, clamp, invert, max, min};
use crate::solver::{Problem, Solver};
use crate::space::Space;

/// The most that one pass corrects: an angle, and a distance in metres. Beyond it a line is no guide.
const MAX_CORRECTION: (f32, f32) = (0.5, 0.5);
/// The gap in a plain hinge, in metres, that calls for no further pass.
const HINGE_PLAY: f32 = 0.002;

/// Bends the paths so that the joints are closed at the horizon. Returns the greatest error, as a speed.
///
/// A light link cannot pass a correction on between heavy bodies. With `alike`, which is for when the true masses have
/// had their turn, each body counts as having the same mass.
pub(super) fn correct(
    solver: &Solver,
    space: &mut Space,
    contacts: &Contacts,
    problem: &Problem,
    rows: usize,
    alike: bool,
) -> f32 {
    let Space { bodies, joints, config, .. } = space;
    let (dt, unit, horizon) = (config.dt, config.settings.unit, solver.jointed.horizon);
    let (time, mut index) = (problem.time, problem.group.joints);
    let end = min(time + horizon, dt);
    // With little of the step left, closing a joint in it would take any speed.
    let per_span = invert(min(max(dt - time, 0.125 * dt), horizon));
    let mut worst = 0.0;
    while let Some(joint) = joints.get(index) {
        if joint.kind == JointKind::Revolute && !joint.flags.has(JointFlags::LIMITED) {
            let (twists, error) = close_hinge(bodies, joint, unit, end, per_span, alike);
            *bodies.path_velocity_mut(joint.a) = twists[0];
            *bodies.path_velocity_mut(joint.b) = twists[1];
            // A long chain never closes to a hair, and a gap that no one can see is not worth every pass.
            (worst, index) = (max(worst, (error - HINGE_PLAY * unit) * per_span), joint.next);
            continue;
        }
        let masses = [joint.a, joint.b].map(|body| {
            let MassData { inverse_mass, inverse_inertia } = *bodies.mass(body);
            let scale = if alike { invert(inverse_mass) } else { 1.0 };
            MassData { inverse_mass: inverse_mass * scale, inverse_inertia: inverse_inertia * scale }
        });
        let masses = masses.each_ref();
        let mut twists: [Twist; 2] = [*bodies.path_velocity(joint.a), *bodies.path_velocity(joint.b)];
        for (role, line, value) in joint.lines(masses, places(bodies, joint, end)) {
            let error = joint.error(role, value);
            if error != 0.0 && role != Role::Unused {
                let mut change = [Twist::ZERO; 2];
                line.push(-error * line.mass(), masses, &mut change);
                let turn = max(change[0].angular().abs(), change[1].angular().abs());
                let shift = max(change[0].linear().manhattan(), change[1].linear().manhattan());
                let excess = max(turn / MAX_CORRECTION.0, shift / (MAX_CORRECTION.1 * unit));
                line.push(-error * line.mass() * per_span / clamp(excess, 1.0, 1e30), masses, &mut twists);
                worst = max(worst, error.abs() * per_span);
            }
        }
        *bodies.path_velocity_mut(joint.a) = twists[0];
        *bodies.path_velocity_mut(joint.b) = twists[1];
        index = joint.next;
    }
    if alike {
        make_way(solver, bodies, contacts, rows);
    }
    worst
}

/// Moves aside what stands in the way of a far lighter link, which would otherwise be pushed back and leave its joint open.
fn make_way(solver: &Solver, bodies: &mut Bodies, contacts: &Contacts, rows: usize) {
    for row in solver.rows.iter().take(rows) {
        for (lane, contact) in row.contacts() {
            let (&Link { a, b, .. }, jacobian) = (contacts.link(contact), contacts.jacobian(contact));
            let opening = jacobian.opening(bodies.path_velocity(a), bodies.path_velocity(b));
            let short = max(get(&row.target[0], lane) - opening[0], get(&row.target[1], lane) - opening[1]);
            for (link, other, way) in [(a, b, 0.5), (b, a, -0.5)] {
                let (light, heavy) = (bodies.mass(link).inverse_mass, bodies.mass(other).inverse_mass);
                if short > 0.0
                    && bodies.flags(link).has(BodyFlags::JOINTED)
                    && heavy > 0.0
                    && light > FAR_LIGHTER * heavy
                {
                    bodies.path_velocity_mut(other).add(jacobian.normal * (way * short), 0.0);
                }
            }
        }
    }
}

/// [`correct`] for a plain hinge, of which ropes and bridges are made. Returns the new rates, and the error.
fn close_hinge(
    bodies: &Bodies,
    joint: &JointRecord,
    unit: f32,
    end: f32,
    per_span: f32,
    alike: bool,
) -> ([Twist; 2], f32) {
    let (a, b) = (bodies.mass(joint.a), bodies.mass(joint.b));
    let [from, to, apart] = joint.spans(places(bodies, joint, end));
    // Turning cannot close a gap that is longer than the arms, and the limit on it would only hold back the shift.
    let reach = |body: &MassData, arm: Vec2| if body.inverse_inertia > 0.0 { arm.length_squared() } else { 0.0 };
    let turns = apart.length_squared() <= 2.0 * (reach(a, from) + reach(b, to));
    let weights = |body: &MassData| {
        let scale = if alike { invert(body.inverse_mass) } else { 1.0 };
        (body.inverse_mass * scale, if turns { body.inverse_inertia * scale } else { 0.0 })
    };
    let ((mass_a, turn_a), (mass_b, turn_b)) = (weights(a), weights(b));
    // An impulse p opens the hinge by K p, where K is m + i r' r' summed over the bodies, and r' is the arm's normal.
    let xx = mass_a + mass_b + turn_a * from.y * from.y + turn_b * to.y * to.y;
    let yy = mass_a + mass_b + turn_a * from.x * from.x + turn_b * to.x * to.x;
    let xy = -(turn_a * from.x * from.y + turn_b * to.x * to.y);
    // By elimination, since the determinant of very light or very heavy bodies would leave `f32`.
    let share = xy * invert(xx);
    let y = (apart.x * share - apart.y) * invert(yy - xy * share);
    let push = Vec2::new(-apart.x * invert(xx) - y * share, y);

    let (spin_a, spin_b) = (-turn_a * from.cross(push), turn_b * to.cross(push));
    let shift = max(mass_a, mass_b) * push.manhattan() / (MAX_CORRECTION.1 * unit);
    let rate = per_span / clamp(max(max(spin_a.abs(), spin_b.abs()) / MAX_CORRECTION.0, shift), 1.0, 1e30);
    let mut twists = [*bodies.path_velocity(joint.a), *bodies.path_velocity(joint.b)];
    twists[0].add(push * (-mass_a * rate), spin_a * rate);
    twists[1].add(push * (mass_b * rate), spin_b * rate);
    (twists, max(apart.x.abs(), apart.y.abs()))
}
