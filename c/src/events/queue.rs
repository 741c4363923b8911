//! Taking events.

use engine::{Event, EventKind};

use crate::handles::{bsJointId, bsParty};
use crate::math::bsVec2;
use crate::raw::Mut;
use crate::result::bsResult;
use crate::world::bsWorld;

/// What happened. Later versions may add types, which a game should skip.
#[derive(Clone, Copy, Default)]
#[repr(u32)]
pub enum bsEventType {
    /// No event is waiting.
    #[default]
    BS_EVENT_NONE = 0,
    /// Two shapes began to touch.
    BS_EVENT_BEGAN = 1,
    /// They parted, or one was destroyed or switched off.
    BS_EVENT_ENDED = 2,
    /// They struck each other, harder than they would by resting.
    BS_EVENT_HIT = 3,
    /// `b` entered the sensor `a`.
    BS_EVENT_ENTERED = 4,
    /// `b` left the sensor `a`, or one was destroyed or switched off.
    BS_EVENT_LEFT = 5,
    /// A joint between `a` and `b` broke, and has been destroyed.
    BS_EVENT_BROKE = 6,
    /// The hook broke the last solid shape of a dynamic body, which has been disabled. Both sides name that shape.
    BS_EVENT_DESTROYED = 7,
}
use bsEventType::*;

/// Something that happened to a sensor, to a shape with `enableEvents`, or to a joint that broke.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct bsEvent {
    pub r#type: bsEventType,
    /// In seconds from the start of its step.
    pub time: f32,
    /// The sensor; or in a contact, the side that is not dynamic, if there is one.
    pub a: bsParty,
    pub b: bsParty,
    /// For a hit: where it was, the unit normal from `a` to `b`, and the speed of approach and the impulse along that.
    pub point: bsVec2,
    pub normal: bsVec2,
    pub speed: f32,
    pub impulse: f32,
    /// The joint that broke.
    pub joint: bsJointId,
    pub reserved: [u32; 4],
}

/// Takes the oldest event; or if none is left, gives one of BS_EVENT_NONE. Events wait over any number of steps until they
/// are taken, and a game may change the world in answer to each.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_NextEvent(world: Mut<bsWorld>, event: Mut<bsEvent>) -> bsResult {
    world.change(|world| {
        event.required()?.set(world.events().find_map(convert).unwrap_or_default());
        Ok(())
    })
}

fn convert(event: Event) -> Option<bsEvent> {
    Some(bsEvent {
        r#type: match event.kind {
            EventKind::Began => BS_EVENT_BEGAN,
            EventKind::Ended => BS_EVENT_ENDED,
            EventKind::Hit => BS_EVENT_HIT,
            EventKind::Entered => BS_EVENT_ENTERED,
            EventKind::Left => BS_EVENT_LEFT,
            EventKind::Broke => BS_EVENT_BROKE,
            EventKind::Destroyed => BS_EVENT_DESTROYED,
            _ => return None,
        },
        time: event.time,
        a: event.a.into(),
        b: event.b.into(),
        point: event.point.into(),
        normal: event.normal.into(),
        speed: event.speed,
        impulse: event.impulse,
        joint: event.joint.into(),
        reserved: [0; 4],
    })
}
