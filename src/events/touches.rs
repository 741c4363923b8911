//! Begins and ends the touches of solid shapes, and reports their hits.

use super::breaking::{is_doomed, remove_broken};
use super::hook::{Verdict, velocity_at};
use super::{Breaking, Event, EventKind, Events, Observer, Touch, TouchKind, Watched, sensors};
use crate::bodies::Hold;
use crate::broad_phase::{Key, Trees};
use crate::contacts::{ContactCache, ContactFlags, Contacts, Link};
use crate::math::{Vec2, invert, max};
use crate::settings::Config;
use crate::shapes::ShapeFlags;
use crate::space::Space;
use crate::storage::NONE;
use crate::tuning::{LASTING_TOUCH, MIN_BOUNCE, MIN_HIT, RESTING_GRAVITY_STEPS};

/// The speed at which a contact's faster point closes.
pub(super) fn approach(space: &Space, contacts: &Contacts, Watched { contact, time, .. }: Watched) -> f32 {
    let &Link { a, b, .. } = contacts.link(contact);
    let [first, second] =
        contacts.jacobian(contact).opening(&velocity_at(space, a, time), &velocity_at(space, b, time));
    max(-first, -second)
}

/// Whether either shape asks for events or for the hook. While contacts are recorded, other pairs are watched too.
fn has_listener(space: &Space, key: Key) -> bool {
    (space.shapes.flags(key.a) | space.shapes.flags(key.b)).has(ShapeFlags::EVENTS | ShapeFlags::HOOKED)
}

/// The speed below which a pair is resting, and neither striking nor leaving.
fn resting_speed(Config { settings, dt, .. }: &Config, normal: Vec2) -> f32 {
    RESTING_GRAVITY_STEPS * settings.gravity.dot(normal).abs() * dt + MIN_HIT * MIN_BOUNCE * settings.unit
}

fn has_parted(space: &Space, touch: &Touch, time: f32) -> bool {
    let (tolerances, solid) = (&space.config.tolerances, matches!(touch.kind, TouchKind::Silent | TouchKind::Reported));
    let gap = sensors::gap(space, touch.key, time, &mut Default::default());
    gap > if solid { LASTING_TOUCH * tolerances.reach } else { tolerances.touch }
}

pub(super) fn meet(observer: &mut Observer, space: &mut Space, contacts: &mut Contacts, watched: Watched) -> bool {
    let Watched { key, contact, time } = watched;
    if !has_listener(space, key) {
        return true;
    }
    let either = space.shapes.flags(key.a) | space.shapes.flags(key.b);
    if either.has(ShapeFlags::OFF) || !space.has_piece(key.part()) || is_doomed(observer.events, space, key) {
        return false;
    }
    let speed = approach(space, contacts, watched);
    if let Some((place, touch)) = observer.events.touch(key) {
        observer.events.set_touch(place, Touch { speed, ..touch });
        return touch.kind != TouchKind::Passing;
    }
    let (config, normal, hooked) = (&*space.config, contacts.jacobian(contact).normal, either.has(ShapeFlags::HOOKED));
    let fall = config.settings.gravity.dot(normal).abs() * config.dt;
    let arrives =
        contacts.gaps(contact).least() <= config.tolerances.touch + max(speed + fall, 0.0) * (config.dt - time);
    // A held body does not move as its velocity says, so that cannot show that the pair is leaving.
    let &Link { a, b, .. } = contacts.link(contact);
    let held = hooked && [a, b].iter().any(|&body| space.bodies.path(body).hold != Hold::Free);
    if !arrives || (speed < -resting_speed(config, normal) && !held) {
        // A hooked pair is not solid until the hook has been asked.
        return !hooked;
    }
    let verdict =
        if hooked { observer.ask(space, contacts, watched, speed) } else { Verdict::Solid(Breaking::Neither) };
    let kind = if either.has(ShapeFlags::EVENTS) { TouchKind::Reported } else { TouchKind::Silent };
    let Verdict::Solid(breaking) = verdict else { return false };
    let touch = Touch { breaking, ..Touch::new(key, kind, speed) };
    let listed = observer.events.begin_touch(space, touch, time, &mut *observer.report);
    match touch.doomed() {
        Some(_) if listed => space.shapes.set_broken(true),
        Some(part) => observer.destroy(space, part),
        None => {}
    }
    true
}

pub(super) fn solved(observer: &mut Observer, space: &mut Space, contacts: &Contacts, watched: Watched) {
    observer.destroy_doomed(space);
    report_hit(observer, space, contacts, watched);
}

/// Reports a solved contact's hit if it had one, and ends its touch if it is leaving.
fn report_hit(observer: &mut Observer, space: &Space, contacts: &Contacts, watched: Watched) {
    let (Watched { key, contact, time }, events) = (watched, &mut *observer.events);
    if !has_listener(space, key) {
        return;
    }
    // A shape that has passed out of another, and is turned back within the step, must meet it anew.
    if time > 0.0 {
        events.end_touches(space, time, &|touch| {
            let involved = touch.key.involves(key.a) || touch.key.involves(key.b);
            touch.kind == TouchKind::Passing && involved && has_parted(space, touch, time)
        });
    }
    let Some((place, touch)) = events.touch(key) else { return };
    if touch.kind == TouchKind::Passing || contacts.has(contact, ContactFlags::OWED) {
        return;
    }
    let (&Link { a, b, .. }, jacobian) = (contacts.link(contact), contacts.jacobian(contact));
    let (resting, approach) = (resting_speed(&space.config, jacobian.normal), approach(space, contacts, watched));
    let hit = touch.kind == TouchKind::Reported && touch.speed > resting && !touch.early;
    let early = hit && contacts.gaps(contact).least() > space.config.tolerances.touch;
    if hit && events.reserve(1, &mut *observer.report) {
        let mut impulse = contacts.impulses(contact).load() + contacts.impulses(contact).bounce;
        if early {
            // This step only closes the gap. Add the impulse with which the next will take the speed that is left.
            let inverse_mass = |body: u16, [p, q]: [f32; 2]| {
                let mass = space.bodies.mass(body);
                mass.inverse_mass + mass.inverse_inertia * 0.25 * (p + q) * (p + q)
            };
            let mass = invert(inverse_mass(a, jacobian.arm_a) + inverse_mass(b, jacobian.arm_b));
            impulse += (1.0 + contacts.material(contact).restitution) * max(approach, 0.0) * mass;
        }
        let (point, normal) = (space.bodies.center(b) + jacobian.offset_b(), jacobian.normal);
        let event = Event::between(space, EventKind::Hit, key, time);
        events.push(Event { point, normal, speed: touch.speed, impulse, ..event });
    }
    events.set_touch(place, Touch { speed: 0.0, early, ..touch });
    if approach < -resting {
        events.end_touch(space, place, time);
    }
}

pub(super) fn solved_all(observer: &mut Observer, space: &mut Space, contacts: &Contacts) {
    if observer.events.touches().is_empty() {
        return;
    }
    observer.destroy_doomed(space);
    for pair in space.pairs.as_slice() {
        if pair.contact != NONE && contacts.has(pair.contact, ContactFlags::WATCHED) {
            report_hit(observer, space, contacts, Watched { key: pair.key, contact: pair.contact, time: 0.0 });
        }
    }
}

pub(super) fn finish(events: &mut Events, space: &mut Space, cache: &mut ContactCache) {
    if space.shapes.has_broken() {
        remove_broken(space, cache);
    }
    events.end_touches(space, space.config.dt, &|touch| {
        let key = touch.key;
        let (a, b) = (space.body_flags(key.a), space.body_flags(key.b));
        let allowed = if touch.kind == TouchKind::Sensing {
            space.shapes.role(key.a).filter.accepts(space.shapes.role(key.b).filter) && !(a | b).is_static()
        } else {
            space.key(key.b, key.part()) == Some(key)
        };
        if space.broad.tree(key.a) == Trees::EMPTY || space.broad.tree(key.b) == Trees::EMPTY || !allowed {
            true
        } else if (a | b).is_awake() {
            has_parted(space, touch, space.config.dt)
        } else {
            !space.has_piece(key.part())
        }
    });
}
