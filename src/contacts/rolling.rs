//! Rolling resistance. A game whose shapes have none links none of this.

use super::{Contacts, Link};
use crate::broad_phase::Key;
use crate::math::lanes::Twist;
use crate::math::{Vec2, clamp, invert, max};
use crate::space::Space;

/// The type of [`resist`].
pub(crate) type RollingCode = fn(&mut Space, &Contacts, Key, u16);

/// Takes angular momentum about the contact from a rolling pair, up to what the last step's load allows.
pub(crate) fn resist(space: &mut Space, contacts: &Contacts, key: Key, contact: u16) {
    let Space { bodies, shapes, config, .. } = space;
    let (&Link { a, b, .. }, jacobian) = (contacts.link(contact), contacts.jacobian(contact));
    let arm = |shape: u16| shapes.effects(shape).rolling * shapes.outline(shape).radius;
    let limit = max(arm(key.a), arm(key.b)) * contacts.impulses(contact).load();

    // Find the torque that stops the turning once friction has stopped the slip, with this step's gravity included.
    let with_gravity = |body: u16| {
        let fall = if bodies.flags(body).is_dynamic() { bodies.gravity_scale(body) * config.dt } else { 0.0 };
        let velocity = bodies.velocity(body);
        Twist::new(velocity.linear() + config.settings.gravity * fall, velocity.angular())
    };
    let (velocity_a, velocity_b) = (with_gravity(a), with_gravity(b));
    let (turn_a, turn_b) = (bodies.mass(a).inverse_inertia, bodies.mass(b).inverse_inertia);
    let (lever_a, lever_b) = (jacobian.lever_a, jacobian.lever_b);
    let coupling = turn_a * lever_a + turn_b * lever_b;
    let linear = bodies.mass(a).inverse_mass + bodies.mass(b).inverse_mass;
    let share = coupling * invert(linear + turn_a * lever_a * lever_a + turn_b * lever_b * lever_b);
    let slip = jacobian.slip(&velocity_a, &velocity_b) - contacts.material(contact).slide;
    let spin = velocity_b.angular() - velocity_a.angular() - share * slip;
    let torque = clamp(-spin * invert(turn_a + turn_b - share * coupling), -limit, limit);
    bodies.velocity_mut(a).add(Vec2::ZERO, -torque * turn_a);
    bodies.velocity_mut(b).add(Vec2::ZERO, torque * turn_b);
}
