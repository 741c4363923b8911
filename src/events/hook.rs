//! Asks the game's hook what happens at an impact, and does as it says.

use super::{Breaking, Event, EventKind, Impact, Observer, Response, Touch, TouchKind, Watched};
use crate::bodies::PathFlags;
use crate::contacts::{Contacts, Link};
use crate::math::lanes::Twist;
use crate::math::{Vec2, clamp, invert, max, min};
use crate::shapes::{Part, ShapeFlags};
use crate::space::Space;
use crate::tuning::MAX_SPIN;

/// What becomes of a contact that the hook has been asked about.
pub(super) enum Verdict {
    /// It is not solved.
    Open,
    Solid(Breaking),
}

/// A body's velocity holds the whole step's gravity. This is the part of it that comes after `time`.
fn gravity_to_come(space: &Space, body: u16, time: f32) -> Vec2 {
    let falls = space.bodies.path(body).flags.has(PathFlags::FALLING);
    space.config.settings.gravity
        * if falls { space.bodies.gravity_scale(body) * (space.config.dt - time) } else { 0.0 }
}

/// A body's true velocity at a time in the step.
pub(super) fn velocity_at(space: &Space, body: u16, time: f32) -> Twist {
    let velocity = space.bodies.velocity(body);
    Twist::new(velocity.linear() - gravity_to_come(space, body, time), velocity.angular())
}

impl Observer<'_, '_> {
    /// Asks the hook about a pair that approaches at `speed`.
    pub(super) fn ask(&mut self, space: &mut Space, contacts: &mut Contacts, watched: Watched, speed: f32) -> Verdict {
        let Watched { key, contact, time } = watched;
        let (&Link { a, b, .. }, jacobian) = (contacts.link(contact), contacts.jacobian(contact));
        let rank = |shape: u16, body: u16| {
            let speed = space.bodies.velocity(body).linear().length_squared();
            (space.bodies.flags(body).is_dynamic(), space.shapes.flags(shape).has(ShapeFlags::HOOKED), speed)
        };
        let (mover, obstacle, side, normal) = if rank(key.a, a) > rank(key.b, b) {
            (key.part(), Part::whole(key.b), Breaking::Second, -jacobian.normal)
        } else {
            (Part::whole(key.b), key.part(), Breaking::First, jacobian.normal)
        };
        let (body, other) = (space.shapes.body(mover.shape), space.shapes.body(obstacle.shape));
        let opening = jacobian.opening(&velocity_at(space, a, time), &velocity_at(space, b, time));
        let stop = contacts.stopping_impulses(&space.bodies, contact, opening.map(|speed| -speed)).map(|p| max(p, 0.0));
        let obstacle_velocity = velocity_at(space, other, time);
        let impact = Impact {
            mover: space.party(mover),
            obstacle: space.party(obstacle),
            time,
            point: space.bodies.center(b) + jacobian.offset_b(),
            normal,
            velocity: velocity_at(space, body, time).linear(),
            speed,
            obstacle_pose: space.bodies.pose_at(other, time, Vec2::ZERO),
            obstacle_velocity: obstacle_velocity.linear(),
            obstacle_spin: obstacle_velocity.angular(),
            impulse: (1.0 + contacts.material(contact).restitution) * (stop[0] + stop[1]),
        };
        let (velocity, spin) = match self.hook.as_mut().map_or(Response::Bounce, |hook| hook(&impact)) {
            Response::Bounce => return Verdict::Solid(Breaking::Neither),
            Response::Pass => {
                let touch = Touch::new(key, TouchKind::Passing, speed);
                let listed = self.events.begin_touch(space, touch, time, &mut *self.report);
                return if listed { Verdict::Open } else { Verdict::Solid(Breaking::Neither) };
            }
            Response::Break => return Verdict::Solid(side),
            Response::BreakThrough(strength) => {
                let share = clamp(strength * invert(stop[0] + stop[1]), 0.0, 1.0);
                self.resist(space, contacts, watched, stop.map(|impulse| impulse * share), &impact);
                self.destroy(space, obstacle);
                return Verdict::Open;
            }
            Response::Leave(velocity) if velocity.is_finite() => {
                // Remove the part that goes into the obstacle. The solver would too, but with friction.
                let retreat = obstacle_velocity.linear().dot(normal);
                let inward = max(min(retreat, 0.0) - velocity.dot(normal), 0.0);
                (velocity + normal * inward, space.bodies.velocity(body).angular())
            }
            Response::Stop | Response::Leave(_) => (Vec2::ZERO, 0.0),
        };
        *space.bodies.velocity_mut(body) = Twist::new(velocity + gravity_to_come(space, body, time), spin);
        space.bodies.limit_speed(body, &space.config, MAX_SPIN, &mut *self.report);
        contacts.cancel_bounce(contact);
        Verdict::Solid(Breaking::Neither)
    }

    /// Applies the impulse at each point that an obstacle puts up as it gives way, and reports that as a hit.
    fn resist(&mut self, space: &mut Space, contacts: &Contacts, watched: Watched, [p, q]: [f32; 2], impact: &Impact) {
        let Watched { key, contact, time } = watched;
        let (&Link { a, b, .. }, jacobian) = (contacts.link(contact), contacts.jacobian(contact));
        for (body, arms, sign) in [(a, jacobian.arm_a, -1.0), (b, jacobian.arm_b, 1.0)] {
            if space.bodies.flags(body).is_dynamic() {
                let mass = *space.bodies.mass(body);
                let linear = jacobian.normal * (sign * (p + q) * mass.inverse_mass);
                space.wake(body);
                space.bodies.velocity_mut(body).add(linear, sign * (p * arms[0] + q * arms[1]) * mass.inverse_inertia);
                space.bodies.limit_speed(body, &space.config, MAX_SPIN, &mut *self.report);
            }
        }
        self.bounced(contacts, contact, p, q, 0.0);
        let reported = (space.shapes.flags(key.a) | space.shapes.flags(key.b)).has(ShapeFlags::EVENTS);
        if reported && self.events.reserve(1, &mut *self.report) {
            let (event, normal) = (Event::between(space, EventKind::Hit, key, time), jacobian.normal);
            self.events.push(Event { point: impact.point, normal, speed: impact.speed, impulse: p + q, ..event });
        }
    }
}
