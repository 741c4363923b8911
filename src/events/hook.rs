//! Asks the game's hook what happens at an impact, and does as it says.

use super::{Impact, Observer, Response, Touch, TouchKind, Watched};
use crate::bodies::PathFlags;
use crate::contacts::{Contacts, Link};
use crate::error::Capacity;
use crate::math::lanes::Twist;
use crate::math::{Vec2, max, min};
use crate::shapes::{Part, ShapeFlags};
use crate::space::Space;
use crate::tuning::MAX_SPIN;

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
    /// Asks the hook about a pair that approaches at `speed`. Returns whether the pair is solid.
    pub(super) fn ask(&mut self, space: &mut Space, contacts: &mut Contacts, watched: Watched, speed: f32) -> bool {
        let Watched { key, contact, time } = watched;
        let (&Link { a, b, .. }, jacobian) = (contacts.link(contact), contacts.jacobian(contact));
        let rank = |shape: u16, body: u16| {
            let speed = space.bodies.velocity(body).linear().length_squared();
            (space.bodies.flags(body).is_dynamic(), space.shapes.flags(shape).has(ShapeFlags::HOOKED), speed)
        };
        let (mover, obstacle, normal) = if rank(key.a, a) > rank(key.b, b) {
            (key.part(), Part::whole(key.b), -jacobian.normal)
        } else {
            (Part::whole(key.b), key.part(), jacobian.normal)
        };
        let body = space.shapes.body(mover.shape);
        let impact = Impact {
            mover: space.party(mover),
            obstacle: space.party(obstacle),
            time,
            point: space.bodies.center(b) + jacobian.offset_b(),
            normal,
            velocity: velocity_at(space, body, time).linear(),
            speed,
        };
        let (velocity, spin) = match self.hook.as_mut().map_or(Response::Bounce, |hook| hook(&impact)) {
            Response::Bounce => return true,
            Response::Pass => {
                let touch = Touch { key, speed, kind: TouchKind::Passing, early: false };
                return !self.events.begin_touch(space, touch, time, &mut *self.report);
            }
            Response::Break => {
                self.destroy(space, obstacle);
                return true;
            }
            Response::Leave(velocity) if velocity.is_finite() => {
                // Remove the part that goes into the obstacle. The solver would too, but with friction.
                let retreat = velocity_at(space, space.shapes.body(obstacle.shape), time).linear().dot(normal);
                let inward = max(min(retreat, 0.0) - velocity.dot(normal), 0.0);
                (velocity + normal * inward, space.bodies.velocity(body).angular())
            }
            Response::Stop | Response::Leave(_) => (Vec2::ZERO, 0.0),
        };
        *space.bodies.velocity_mut(body) = Twist::new(velocity + gravity_to_come(space, body, time), spin);
        space.bodies.limit_speed(body, &space.config, MAX_SPIN, &mut *self.report);
        contacts.cancel_bounce(contact);
        true
    }

    /// Switches a shape off or empties a tile. Searches may be under way, so the trees are updated when the step ends.
    fn destroy(&mut self, space: &mut Space, part: Part) {
        self.events.replace_broken(true);
        if !space.shapes.flags(part.shape).has(ShapeFlags::TERRAIN) {
            let (head, _) = space.shapes.id(part);
            space.each_link(head.index, &mut |space, shape| space.shapes.set_flags(shape, ShapeFlags::OFF, true));
        } else if !space.destroy_terrain_piece(part) {
            self.report.overflow.insert(Capacity::Edits);
        }
    }
}
