//! What a world tells a game: events, sensors, the hook, and recorded contacts. A game that asks for none links none.
//!
//! A *touch* is a pair that is being watched while it touches or overlaps. Touches begin and end, and so make events.

mod breaking;
mod contact;
mod hook;
mod lists;
mod recorder;
mod records;
mod sensors;
mod touches;
mod types;

pub use contact::{Contact, ContactPoint};
use lists::Breaking;
pub(crate) use lists::{Events, Touch, TouchKind};
pub(crate) use records::Ring;
pub use types::{Event, EventKind, Impact, Party, Response};

use crate::broad_phase::{Key, Trees};
use crate::contacts::{ContactCache, Contacts};
use crate::report::Report;
use crate::space::Space;
use crate::storage::linked;

pub(crate) type Hook<'s> = &'s mut dyn FnMut(&Impact) -> Response;

/// The code behind [`Observer`], which a shape that needs it brings with it.
#[derive(Debug)]
pub(crate) struct EventCode {
    /// Notes that it is [`linked`].
    pub link: fn(),
    meet: fn(&mut Observer, &mut Space, &mut Contacts, Watched) -> bool,
    passes: fn(&Events, Key) -> bool,
    bounced: fn(&mut Events, &Contacts, u16, f32, f32, f32),
    unbounced: fn(&mut Events, &Contacts, u16),
    solved: fn(&mut Observer, &mut Space, &Contacts, Watched),
    solved_all: fn(&mut Observer, &mut Space, &Contacts),
    travel: fn(&mut Observer, &mut Space, u16, f32, bool),
    finish: fn(&mut Events, &mut Space, &mut ContactCache),
    forget: fn(&mut Events, &Space, u16),
    forget_body: fn(&mut Events, &mut Space, u16),
    retire: fn(&mut Events, u16),
}

pub(crate) static EVENT_CODE: EventCode = EVENTS_ALONE;

const EVENTS_ALONE: EventCode = EventCode {
    link: || linked::EVENTS.set(),
    meet: touches::meet,
    passes: |events, key| events.touch(key).is_some_and(|(_, touch)| touch.kind == TouchKind::Passing),
    bounced: |_, _, _, _, _, _| {},
    unbounced: |_, _, _| {},
    retire: |_, _| {},
    solved: touches::solved,
    solved_all: touches::solved_all,
    travel: sensors::travel,
    finish: touches::finish,
    forget_body: |events, space, body| space.each_shape(body, |space, shape| events.forget(space, shape)),
    forget: |events, space, shape| events.end_touches(space, space.config.dt, &|touch| touch.key.involves(shape)),
};

/// A contact that is recorded, or is of a shape that asks for events or for the hook, at a time in the step.
#[derive(Clone, Copy)]
pub(crate) struct Watched {
    pub key: Key,
    pub contact: u16,
    pub time: f32,
}

/// Everything that a step tells the game through: its events, its hook and its report.
pub(crate) struct Observer<'s, 'a> {
    pub report: &'s mut Report,
    events: &'s mut Events<'a>,
    hook: Option<Hook<'s>>,
}

impl<'s, 'a> Observer<'s, 'a> {
    /// Begins a step.
    pub fn new(events: &'s mut Events<'a>, hook: Option<Hook<'s>>, report: &'s mut Report) -> Self {
        events.begin_step();
        Self { report, events, hook }
    }

    /// Sees a watched contact before it is solved, and says whether it is solid.
    pub fn meet(&mut self, space: &mut Space, contacts: &mut Contacts, watched: Watched) -> bool {
        self.events.code().is_none_or(|code| (code.meet)(self, space, contacts, watched))
    }

    /// Whether the hook has let a pair pass through each other.
    pub fn lets_pass(&self, key: Key) -> bool {
        self.events.code().is_some_and(|code| (code.passes)(self.events, key))
    }

    /// Sees the impulses of a bounce: along the normal at each point, and along the tangent.
    pub fn bounced(&mut self, contacts: &Contacts, contact: u16, first: f32, second: f32, friction: f32) {
        if let Some(code) = self.events.code() {
            (code.bounced)(self.events, contacts, contact, first, second, friction);
        }
    }

    /// Sees that a contact's bounces in this solve have been taken back.
    pub fn unbounced(&mut self, contacts: &Contacts, contact: u16) {
        if let Some(code) = self.events.code() {
            (code.unbounced)(self.events, contacts, contact);
        }
    }

    /// Sees a watched contact that an impact has solved.
    pub fn solved(&mut self, space: &mut Space, contacts: &Contacts, watched: Watched) {
        if let Some(code) = self.events.code() {
            (code.solved)(self, space, contacts, watched);
        }
    }

    /// Sees the contacts that the step began with, once they are solved.
    pub fn solved_all(&mut self, space: &mut Space, contacts: &Contacts) {
        if let Some(code) = self.events.code() {
            (code.solved_all)(self, space, contacts);
        }
    }

    /// Shows the sensors a body's path up to a time, just before the body moves along it. Unless it is `swept`, they
    /// see only where it ends.
    pub fn travel(&mut self, space: &mut Space, body: u16, until: f32, swept: bool) {
        if !space.broad.is_empty(Trees::SENSORS)
            && let Some(code) = self.events.code()
        {
            (code.travel)(self, space, body, until, swept);
        }
    }

    /// Takes away what the hook broke, and ends the touches of shapes that have parted.
    pub fn finish(&mut self, space: &mut Space, cache: &mut ContactCache) {
        if let Some(code) = self.events.code() {
            (code.finish)(self.events, space, cache);
        }
    }
}

impl Events<'_> {
    /// Ends the touches of all of a body's shapes.
    pub fn forget_body(&mut self, space: &mut Space, body: u16) {
        if let Some(code) = self.code() {
            (code.forget_body)(self, space, body);
        }
    }

    /// Has the next step forget the contacts that a body fell asleep with.
    pub fn retire_records(&mut self, body: u16) {
        if let Some(code) = self.code() {
            (code.retire)(self, body);
        }
    }

    /// Ends the touches of a shape that is going away.
    pub fn forget(&mut self, space: &Space, shape: u16) {
        if let Some(code) = self.code() {
            (code.forget)(self, space, shape);
        }
    }
}
