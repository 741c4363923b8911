//! Records every contact that a step solves. A game that does not ask for that links none of this.
//!
//! A record is opened before its contact is solved and closed afterwards, and the next step forgets it. Those of an
//! island that falls asleep are kept, and start the solver off when it wakes.

use super::records::{Phase, Records, Ring};
use super::{Contact, ContactPoint, EVENTS_ALONE, EventCode, Events, Observer, Party, Watched, touches};
use crate::contacts::{ContactFlags, Contacts};
use crate::error::Capacity;
use crate::math::Vec2;
use crate::shapes::Part;
use crate::space::Space;
use crate::storage::{NONE, indices};
use crate::tuning::{LASTING_TOUCH, WARM_START_MIN_COS};

/// The code for events, with the recorder round it.
pub(super) static RECORDING_CODE: EventCode = EventCode {
    meet,
    bounced: |events, contacts, source, first, second, friction| {
        if let Some(contact) = open_contact(events, contacts, source) {
            contact.add([first, second, friction]);
        }
    },
    unbounced: |events, contacts, source| {
        if let Some(contact) = open_contact(events, contacts, source) {
            (contact.points[0].impulse, contact.points[1].impulse, contact.friction) = (0.0, 0.0, 0.0);
        }
    },
    solved: |observer, space, contacts, watched| {
        touches::solved(observer, space, contacts, watched);
        let records = &mut observer.events.records;
        close(records, space, contacts, find_open(records, contacts, watched.contact));
    },
    solved_all,
    finish: |events, space, cache| {
        touches::finish(events, space, cache);
        events.records.set_phase(Phase::BetweenSteps);
        events.records.set_last_dt(space.config.dt);
    },
    forget_body: |events, space, body| {
        (EVENTS_ALONE.forget_body)(events, space, body);
        retire(events, body);
    },
    retire,
    ..EVENTS_ALONE
};

/// Has the next step forget a body's sleeping contacts, even if the body is not awake then.
fn retire(events: &mut Events, body: u16) {
    let records = &mut events.records;
    let mut cursor = records.cursor(Ring::B(body));
    while let Some((index, &contact)) = cursor.next(records) {
        if contact.asleep {
            records.remove(index);
            records.insert(&Contact { asleep: false, ..contact });
        }
    }
}

/// The first time that it is called in a step, forgets the last step's records, but for those that sleep.
fn begin_step(records: &mut Records) {
    if records.phase() != Phase::BetweenSteps {
        return;
    }
    records.set_phase(Phase::Start);
    let mut index = records.newest();
    while let Some(record) = records.get_mut(index).filter(|record| record.fresh) {
        record.fresh = false;
        let (asleep, older) = (record.contact.asleep, records.older(index));
        if !asleep {
            records.remove(index);
        }
        index = older;
    }
}

fn meet(observer: &mut Observer, space: &mut Space, contacts: &mut Contacts, watched: Watched) -> bool {
    let (records, contact) = (&mut observer.events.records, describe(space, contacts, watched));
    begin_step(records);
    if records.phase() == Phase::Start {
        resume(records, contacts, &contact, watched.contact);
    }
    // The solver skips a lone contact that has no load, and would leave it the friction of an earlier step.
    if contacts.impulses(watched.contact).load() == 0.0 {
        contacts.impulses_mut(watched.contact).solved = [0.0; 3];
    }
    let index = records.insert(&contact);
    match records.get_mut(index) {
        Some(record) => record.source = watched.contact,
        None => observer.report.overflow.insert(Capacity::Records),
    }
    let solid = touches::meet(observer, space, contacts, watched);
    let records = &mut observer.events.records;
    if !solid && let Some(record) = records.get_mut(index) {
        // It has had an impulse only if it broke through.
        record.source = NONE;
        if record.contact.normal_impulse() == 0.0 {
            records.remove(index);
        }
    }
    solid
}

/// A contact that is about to be solved, with no impulses yet.
fn describe(space: &Space, contacts: &Contacts, watched: Watched) -> Contact {
    let Watched { key, contact, time } = watched;
    let (jacobian, gaps) = (contacts.jacobian(contact), contacts.gaps(contact));
    let two_points = contacts.has(contact, ContactFlags::TWO_POINTS);
    let level = space.bodies.center(contacts.link(contact).b) + jacobian.normal * jacobian.lever_b;
    let point = |arm: f32, gap: f32| ContactPoint { point: level - jacobian.normal.perp() * arm, gap, impulse: 0.0 };
    let second = if two_points { point(jacobian.arm_b[1], gaps.gap[1]) } else { ContactPoint::default() };
    Contact {
        a: space.party(key.part()),
        b: space.party(Part::whole(key.b)),
        normal: jacobian.normal,
        time,
        // Adding 0 turns -0 into 0, which gives every lane width the same bits.
        speed: touches::approach(space, contacts, watched) + 0.0,
        points: [point(jacobian.arm_b[0], gaps.gap[0]), second],
        friction: 0.0,
        dt: space.config.dt,
        two_points,
        asleep: false,
    }
}

/// If a pair has slept, removes its record, and gives the solver the impulses that it had to start from.
fn resume(records: &mut Records, contacts: &mut Contacts, now: &Contact, source: u16) {
    let same = |old: &Party, new: &Party| (old.shape, old.piece) == (new.shape, new.piece);
    let mut cursor = records.cursor(Ring::B(now.b.body.index));
    while let Some((index, old)) = cursor.next(records) {
        if !(old.asleep && same(&old.a, &now.a) && same(&old.b, &now.b)) {
            continue;
        }
        if contacts.has(source, ContactFlags::NEW) && old.normal.dot(now.normal) >= WARM_START_MIN_COS {
            let old = old.over(now.dt);
            let mut solved = [0.0, 0.0, old.friction];
            for &ContactPoint { point, impulse, .. } in old.points() {
                let distance = |to: Vec2| (to - point).length_squared();
                let second = now.two_points && distance(now.points[1].point) < distance(now.points[0].point);
                solved[usize::from(second)] += impulse;
            }
            contacts.impulses_mut(source).solved = solved;
        }
        return records.remove(index);
    }
}

/// The record that follows one of the solver's contacts, or `NONE` if there was no room for it.
fn find_open(records: &Records, contacts: &Contacts, source: u16) -> u16 {
    let mut cursor = records.cursor(Ring::B(contacts.link(source).b));
    core::iter::from_fn(|| cursor.next(records).map(|(index, _)| index))
        .find(|&index| records.get(index).is_some_and(|record| record.source == source))
        .unwrap_or(NONE)
}

fn open_contact<'e>(events: &'e mut Events, contacts: &Contacts, source: u16) -> Option<&'e mut Contact> {
    let index = find_open(&events.records, contacts, source);
    events.records.get_mut(index).map(|record| &mut record.contact)
}

fn solved_all(observer: &mut Observer, space: &mut Space, contacts: &Contacts) {
    touches::solved_all(observer, space, contacts);
    let records = &mut observer.events.records;
    begin_step(records);
    // The fresh records are the newest. In a ring they may be all that there is, so the walk also ends at the oldest.
    let (mut index, oldest) = (records.newest(), records.oldest(Ring::All));
    while records.get(index).is_some_and(|record| record.fresh) {
        let older = if index == oldest { NONE } else { records.older(index) };
        close(records, space, contacts, index);
        index = older;
    }
    records.set_phase(Phase::Impacts);
    // What is left of the sleeping contacts of the bodies that have woken is no longer true.
    for place in indices(space.bodies.awake_count()) {
        let mut cursor = records.cursor(Ring::B(space.bodies.awake(place)));
        while let Some((index, contact)) = cursor.next(records) {
            if contact.asleep {
                records.remove(index);
            }
        }
    }
}

/// Adds the solver's impulses to an open record, or removes it if it has nothing to tell.
fn close(records: &mut Records, space: &Space, contacts: &Contacts, index: u16) {
    let (at_start, last_dt) = (records.phase() == Phase::Start, records.last_dt());
    let Some(record) = records.get_mut(index).filter(|record| record.source != NONE) else { return };
    let (source, contact) = (core::mem::replace(&mut record.source, NONE), &mut record.contact);
    contact.add(contacts.impulses(source).solved);
    if !space.bodies.flags(contacts.link(source).b).is_awake() {
        // An island that falls asleep is not solved, so its impulses are those of the step before.
        (contact.asleep, contact.dt, contact.speed) = (true, last_dt, 0.0);
    }
    let touches = at_start && contacts.gaps(source).least() <= LASTING_TOUCH * space.config.tolerances.reach;
    if !touches && contact.normal_impulse() == 0.0 && contact.friction == 0.0 {
        records.remove(index);
    }
}
