//! Recorded contacts.

use core::ffi::c_void;

use engine::Contact;

use crate::handles::{bsBodyId, bsParty};
use crate::math::bsVec2;
use crate::query::visit;
use crate::raw::{Const, Mut};
use crate::result::bsResult;
use crate::values::Bool;
use crate::world::bsWorld;

/// One of the points at which two shapes touch.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct bsContactPoint {
    pub point: bsVec2,
    /// The distance between the surfaces; negative in overlap.
    pub gap: f32,
    /// Along the normal.
    pub impulse: f32,
}

/// What two shapes did to each other at one moment of the last step.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsContact {
    pub a: bsParty,
    pub b: bsParty,
    /// The unit normal from `a` to `b`.
    pub normal: bsVec2,
    /// In seconds from the start of the step.
    pub time: f32,
    /// The speed of approach along the normal.
    pub speed: f32,
    /// The whole impulse on `b`, friction included; and that over the length of the step.
    pub impulse: bsVec2,
    pub force: bsVec2,
    pub points: [bsContactPoint; 2],
    pub point_count: u32,
    /// The impulses are those of the load that the bodies fell asleep under.
    pub is_asleep: bool,
    pub reserved: [u32; 4],
}

/// Is given each contact, and returns whether to go on.
pub type bsContactCallback = Option<extern "C" fn(contact: &bsContact, context: Mut<c_void>) -> Bool>;

/// Starts or stops recording every contact, from the next step on. Each takes one of `records`.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_RecordContacts(world: Mut<bsWorld>, record: Bool) -> bsResult {
    world.change(|world| Ok(world.record_contacts(record.get()?)?))
}

/// Visits every recorded contact of the last step, those of sleeping bodies included.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_ForEachContact(
    world: Const<bsWorld>,
    callback: bsContactCallback,
    context: Mut<c_void>,
) -> bsResult {
    world.read(|world| visit(world.contacts()?, callback, context))
}

/// Visits the recorded contacts of one body, which is `b` in each.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_ForEachContact(
    world: Const<bsWorld>,
    body: bsBodyId,
    callback: bsContactCallback,
    context: Mut<c_void>,
) -> bsResult {
    world.read(|world| visit(world.contacts_of(body.into())?, callback, context))
}

/// The force that squeezed a body from opposite sides in the last step, by the recorded contacts.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_GetCrushingLoad(world: Const<bsWorld>, body: bsBodyId, load: Mut<f32>) -> bsResult {
    world.answer(load, |world| Ok(world.crushing_load(body.into())?))
}

impl From<Contact> for bsContact {
    fn from(contact: Contact) -> Self {
        let mut points = [bsContactPoint::default(); 2];
        for (slot, point) in points.iter_mut().zip(contact.points()) {
            *slot = bsContactPoint { point: point.point.into(), gap: point.gap, impulse: point.impulse };
        }
        Self {
            a: contact.a.into(),
            b: contact.b.into(),
            normal: contact.normal.into(),
            time: contact.time,
            speed: contact.speed,
            impulse: contact.impulse().into(),
            force: contact.force().into(),
            points,
            point_count: contact.points().len() as u32,
            is_asleep: contact.is_asleep(),
            reserved: [0; 4],
        }
    }
}
