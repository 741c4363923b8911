//! Saving the events that wait, and the touches that have yet to end.

use super::format::{EVENT_KINDS, SavedEvent, SavedParty, SavedTouch, TOUCH_KINDS, number_of, numbered};
use crate::broad_phase::Key;
use crate::codec::Decoded;
use crate::events::{Event, Party, Touch};

impl SavedParty {
    pub(super) fn of(Party { body, shape, piece, tag }: Party) -> Self {
        Self { body, shape, piece, tag }
    }

    pub(super) fn party(self) -> Party {
        let Self { body, shape, piece, tag } = self;
        Party { body, shape, piece, tag }
    }
}

impl SavedEvent {
    pub(super) fn of(&Event { kind, time, a, b, point, normal, speed, impulse, joint }: &Event) -> Self {
        let (kind, a, b) = (number_of(&EVENT_KINDS, kind), SavedParty::of(a), SavedParty::of(b));
        Self { kind, time, a, b, point, normal, speed, impulse, joint }
    }

    pub(super) fn event(&self) -> Decoded<Event> {
        let Self { kind, time, a, b, point, normal, speed, impulse, joint } = *self;
        let (kind, a, b) = (numbered(&EVENT_KINDS, kind)?, a.party(), b.party());
        Ok(Event { kind, time, a, b, point, normal, speed, impulse, joint })
    }
}

impl SavedTouch {
    pub(super) fn of(&Touch { key, speed, kind, early, breaking: _ }: &Touch) -> Self {
        Self { kind: number_of(&TOUCH_KINDS, kind), shapes: [key.a, key.b], piece: key.index, speed, early }
    }

    pub(super) fn touch(&self) -> Decoded<Touch> {
        let Self { kind, shapes: [a, b], piece: index, speed, early } = *self;
        Ok(Touch { early, ..Touch::new(Key { a, b, index }, numbered(&TOUCH_KINDS, kind)?, speed) })
    }
}
