//! The queue of events and the list of touches. They share one capacity, so that every touch has room for its end.

use super::recorder::RECORDING_CODE;
use super::records::Records;
use super::{EVENT_CODE, Event, EventCode, EventKind, Party};
use crate::broad_phase::Key;
use crate::error::Capacity;
use crate::handles::JointId;
use crate::math::Vec2;
use crate::report::Report;
use crate::shapes::Part;
use crate::space::Space;
use crate::storage::{Capacities, Fill, List, Memory, Single, linked, remove_range, zeroed};

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum TouchKind {
    /// A contact that only the hook cares about.
    Silent = 0,
    /// A contact that makes events.
    Reported,
    /// A pair that the hook has let pass through each other.
    Passing,
    /// The key's second shape is a sensor, and its first is inside.
    Sensing,
}

#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub key: Key,
    /// The speed of approach before the solver acted.
    pub speed: f32,
    pub kind: TouchKind,
    /// The hit was reported across a gap, and must not be reported again when the gap has closed.
    pub early: bool,
    /// The side that the hook has broken, until the solve that the touch began in is over.
    pub breaking: Breaking,
}

impl Touch {
    pub const fn new(key: Key, kind: TouchKind, speed: f32) -> Self {
        Self { key, speed, kind, early: false, breaking: Breaking::Neither }
    }

    /// The piece that is being broken, if one is.
    pub fn doomed(&self) -> Option<Part> {
        match self.breaking {
            Breaking::Neither => None,
            Breaking::First => Some(self.key.part()),
            Breaking::Second => Some(Part::whole(self.key.b)),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Breaking {
    Neither = 0,
    First,
    Second,
}

pub(crate) struct Events<'a> {
    shared: Single<'a, Shared>,
    touches: List<'a, Touch>,
    queue: List<'a, Event>,
    pub records: Records<'a>,
}

#[derive(Clone, Copy)]
struct Shared {
    /// Installed by the first shape that is a sensor, or that asks for events or the hook; or by recording.
    code: Option<&'static EventCode>,
    touches: usize,
    /// Places in the queue: the next event to be taken, the first of the latest step, and the end.
    next: usize,
    latest: usize,
    end: usize,
    /// The most events and touches that there have been at once.
    high: usize,
}

impl<'a> Events<'a> {
    #[inline(always)]
    pub const fn carve(lasting: &mut Memory<'a>, room: &Capacities) -> Self {
        Self {
            shared: lasting.single(),
            touches: lasting.list(room.events),
            queue: lasting.list(room.events),
            records: Records::carve(lasting, room.records),
        }
    }

    pub fn clear(&mut self) {
        *self.shared = zeroed();
        self.records.clear();
    }

    pub fn capacity(&self) -> usize {
        self.queue.len()
    }

    pub fn high(&self) -> usize {
        self.shared.high
    }

    pub fn install(&mut self, code: Option<&'static EventCode>) {
        if linked::EVENTS.keep(code).is_some() {
            self.shared.code = self.shared.code.or(code);
            // A shape that asks for events needs room for one, even if it never makes any.
            self.shared.high = self.shared.high.max(1);
        }
    }

    /// Forgets the records, and installs the code that makes them or the code that does not.
    pub fn set_recording(&mut self, record: bool) {
        linked::EVENTS.set();
        self.records.clear();
        self.shared.code = Some(if record { &RECORDING_CODE } else { &EVENT_CODE });
    }

    pub(super) fn code(&self) -> Option<&'static EventCode> {
        linked::EVENTS.keep(self.shared.code)
    }

    pub fn touches(&self) -> &[Touch] {
        self.touches.get(..self.shared.touches).unwrap_or(&[])
    }

    /// The events that have not been taken, oldest first.
    pub fn waiting(&self) -> &[Event] {
        self.queue.get(self.shared.next..self.shared.end).unwrap_or(&[])
    }

    pub fn take(&mut self) -> Option<Event> {
        let event = *self.waiting().first()?;
        self.shared.next += 1;
        Some(event)
    }

    /// Subtracts a point from those of the hits that wait, and of the recorded contacts.
    pub fn shift_origin(&mut self, origin: Vec2) {
        let waiting = self.queue.get_mut(self.shared.next..self.shared.end).unwrap_or_default();
        waiting.iter_mut().filter(|event| event.kind == EventKind::Hit).for_each(|hit| hit.point -= origin);
        self.records.shift_origin(origin);
    }

    /// Lists a touch from a saved world, and does not announce it. The caller has checked for room.
    pub fn restore_touch(&mut self, touch: Touch) {
        if self.reserve(1, &mut zeroed()) {
            self.set_touch(self.shared.touches, touch);
            self.shared.touches += 1;
        }
    }

    /// Queues an event from a saved world, behind all the others.
    pub fn restore_event(&mut self, event: Event) {
        if self.reserve(1, &mut zeroed()) {
            self.begin_step();
            self.push(event);
        }
    }

    pub(super) fn begin_step(&mut self) {
        self.shared.latest = self.shared.end;
    }

    /// A pair's touch, and its place in the list.
    pub(super) fn touch(&self, key: Key) -> Option<(usize, Touch)> {
        self.touches().iter().copied().enumerate().find(|(_, touch)| touch.key == key)
    }

    pub(super) fn set_touch(&mut self, place: usize, touch: Touch) {
        if let Some(slot) = self.touches.get_mut(place) {
            *slot = touch;
        }
    }

    /// Records a touch and announces it. Says whether there was room.
    pub(super) fn begin_touch(&mut self, space: &Space, touch: Touch, time: f32, report: &mut Report) -> bool {
        let announced = match touch.kind {
            TouchKind::Reported => Some(EventKind::Began),
            TouchKind::Sensing => Some(EventKind::Entered),
            TouchKind::Silent | TouchKind::Passing => None,
        };
        if !self.reserve(1 + usize::from(announced.is_some()), report) {
            return false;
        }
        self.set_touch(self.shared.touches, touch);
        self.shared.touches += 1;
        if let Some(kind) = announced {
            self.push(Event::between(space, kind, touch.key, time));
        }
        true
    }

    /// Ends a touch and announces it. The last touch takes its place.
    pub(super) fn end_touch(&mut self, space: &Space, place: usize, time: f32) {
        let Some((&touch, &last)) = self.touches().get(place).zip(self.touches().last()) else { return };
        self.set_touch(place, last);
        self.shared.touches -= 1;
        let kind = match touch.kind {
            TouchKind::Reported => EventKind::Ended,
            TouchKind::Sensing => EventKind::Left,
            TouchKind::Silent | TouchKind::Passing => return,
        };
        self.push(Event::between(space, kind, touch.key, time));
    }

    /// Ends the touches that `over` picks.
    pub(super) fn end_touches(&mut self, space: &Space, time: f32, over: &dyn Fn(&Touch) -> bool) {
        for place in (0..self.shared.touches).rev() {
            if self.touches.get(place).is_some_and(over) {
                self.end_touch(space, place, time);
            }
        }
    }

    /// Announces that a joint between two bodies has broken. A world with no room for any event is not told.
    pub fn announce_break(&mut self, space: &Space, joint: JointId, bodies: [u16; 2], report: &mut Report) {
        if self.capacity() > 0 && self.reserve(1, report) {
            let [a, b] =
                bodies.map(|body| Party { body: space.bodies.id(body), tag: space.bodies.tag(body), ..zeroed() });
            self.push(Event { kind: EventKind::Broke, time: space.config.dt, a, b, joint, ..zeroed() });
        }
    }

    /// Announces that the hook has broken the last solid shape of a body.
    pub fn announce_destroyed(&mut self, space: &Space, shape: u16, report: &mut Report) {
        if self.reserve(1, report) {
            let key = Key { a: shape, b: shape, index: 0 };
            self.push(Event::between(space, EventKind::Destroyed, key, space.config.dt));
        }
    }

    /// Whether `count` more events fit, beyond the room that is kept for the end of every touch. If not, it is reported.
    pub(super) fn reserve(&mut self, count: usize, report: &mut Report) -> bool {
        let shared = &mut *self.shared;
        let needed = shared.end - shared.next + shared.touches + count;
        let fits = needed <= self.queue.len();
        if fits {
            shared.high = shared.high.max(needed);
        } else {
            report.overflow.insert(Capacity::Events);
        }
        fits
    }

    /// Queues an event behind those of its step that are no later.
    pub(super) fn push(&mut self, event: Event) {
        let shared = &mut *self.shared;
        if shared.end == self.queue.len() {
            // Move the waiting events down over those that have been taken.
            remove_range(&mut self.queue, &mut Fill { len: shared.end, high: 0 }, 0, shared.next);
            shared.end -= shared.next;
            shared.latest = shared.latest.saturating_sub(shared.next);
            shared.next = 0;
        }
        let Some(mut queue) = self.queue.get_mut(shared.latest.max(shared.next)..shared.end + 1) else { return };
        shared.end += 1;
        while let [earlier @ .., last] = queue {
            match earlier.last() {
                Some(&before) if before.time > event.time => *last = before,
                _ => return *last = event,
            }
            queue = earlier;
        }
    }
}

impl Event {
    pub(super) fn between(space: &Space, kind: EventKind, key: Key, time: f32) -> Self {
        let [a, b] = [key.part(), Part::whole(key.b)].map(|part| space.party(part));
        // A sensor is second in its key, but first in its events.
        let (a, b) = if matches!(kind, EventKind::Entered | EventKind::Left) { (b, a) } else { (a, b) };
        Self { kind, time, a, b, ..zeroed() }
    }
}

impl Space<'_> {
    /// A part as a game knows it.
    pub fn party(&self, part: Part) -> Party {
        let (body, own_tag, (shape, piece)) =
            (self.shapes.body(part.shape), self.shapes.tag(part.shape), self.shapes.id(part));
        let tag = if own_tag != 0 { own_tag } else { self.bodies.tag(body) };
        Party { body: self.bodies.id(body), shape, piece, tag }
    }
}
