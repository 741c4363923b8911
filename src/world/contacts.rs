//! Reading the contacts that a world has recorded.

use super::{AnyWorld, Parts};
use crate::error::{Capacity, Error};
use crate::events::{Contact, Party, Ring};
use crate::handles::BodyId;
use crate::math::{Vec2, invert, max, min};
use crate::shapes::Part;
use crate::space::Space;
use crate::storage::indices;
use crate::tuning::CANCELLING_NOISE;

impl AnyWorld {
    /// Starts or stops recording every [`Contact`], from the next step on. Starting wakes every body, so that the load
    /// on each is known.
    ///
    /// Each contact takes one of `RECORDS`, and keeps it while its bodies sleep. A stack then also wakes with the
    /// loads that it had. If `RECORDS` runs out, the step's report says so, and some contacts are left out.
    ///
    /// # Errors
    /// If the world has no `RECORDS`.
    pub fn record_contacts(&mut self, record: bool) -> Result<(), Error> {
        let parts = &mut self.parts();
        if record == parts.space.shapes.all_watched() {
            return Ok(());
        }
        if parts.events.records.capacity() == 0 {
            return Err(Error::Full(Capacity::Records));
        }
        parts.set_recording(record);
        // A contact learns whether it is watched when it is built.
        for body in indices(parts.space.bodies.high()) {
            if record || parts.space.bodies.flags(body).is_awake() {
                parts.space.jolt(body);
            }
        }
        Ok(())
    }

    /// Whether contacts are being [recorded](Self::record_contacts).
    pub fn records_contacts(&self) -> bool {
        self.view().space.shapes.all_watched()
    }

    /// Every contact of the last step, those of sleeping bodies included. If one side of a contact is not dynamic, that
    /// is `a`.
    ///
    /// Changing the world does not change them, so a handle in one is stale if the game has removed its owner since.
    ///
    /// ```
    /// use backstop::{Body, Settings, Shape, world_type};
    ///
    /// let mut world = <world_type! { bodies: 2, shapes: 2, contacts: 2, records: 4 }>::new();
    /// world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
    /// world.record_contacts(true)?;
    /// world.add(Body::fixed(), Shape::rect(4.0, 1.0)?)?;
    /// world.add(Body::dynamic().at([0.0, 1.0]), Shape::rect(1.0, 1.0)?.density(3.0))?;
    /// world.step(1.0 / 60.0)?;
    /// let weight: f32 = world.contacts()?.map(|contact| contact.force().y).sum();
    /// assert!((weight - 30.0).abs() < 0.01);
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// If contacts are not being [recorded](Self::record_contacts).
    pub fn contacts(&self) -> Result<impl Iterator<Item = Contact>, Error> {
        self.read_ring(Ring::All)
    }

    /// The [contacts](Self::contacts) of one body. It is `b` in each, so their impulses are those that it took.
    ///
    /// # Errors
    /// If the handle is stale, or contacts are not being [recorded](Self::record_contacts).
    #[doc(alias = "b2Body_GetContactData")]
    pub fn contacts_of(&self, body: BodyId) -> Result<impl Iterator<Item = Contact>, Error> {
        let index = self.view().space.bodies.find(body)?;
        let both = self.read_ring(Ring::B(index))?.chain(self.read_ring(Ring::A(index))?.map(Contact::flipped));
        // A body that has been removed since the step may have had the same index.
        Ok(both.filter(move |contact| contact.b.body == body))
    }

    /// The force that squeezed a body from opposite sides in the last step, whether it is awake or asleep.
    ///
    /// Under a load at rest it is the weight of that load. It is 0 for a body that only lies on the ground, or that is
    /// struck and is free to fly off. A blow counts as its impulse over the length of the step, so multiply by that
    /// length for damage that does not depend on the rate of steps.
    ///
    /// ```
    /// use backstop::{Body, Settings, Shape, world_type};
    ///
    /// let mut world = <world_type! { bodies: 3, shapes: 3, contacts: 4, records: 8 }>::new();
    /// world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
    /// world.record_contacts(true)?;
    /// world.add(Body::fixed(), Shape::rect(4.0, 1.0)?)?;
    /// let pig = world.add(Body::dynamic().at([0.0, 1.0]), Shape::rect(1.0, 1.0)?)?;
    /// world.add(Body::dynamic().at([0.0, 2.0]), Shape::rect(1.0, 1.0)?.density(50.0))?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!(!world.body(pig)?.is_awake() && (world.crushing_load(pig)? - 500.0).abs() < 1.0);
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`contacts_of`](Self::contacts_of).
    pub fn crushing_load(&self, body: BodyId) -> Result<f32, Error> {
        // The measure is Scott Lembcke's, from Chipmunk: what cancels when the impulses are added as vectors. It is
        // taken at each moment apart, because a ball that bounces between two walls is not squeezed.
        let (mut squeeze, mut time) = (0.0, 0.0);
        while time < f32::MAX {
            let (mut total, mut net, mut next) = (0.0, Vec2::ZERO, f32::MAX);
            for contact in self.contacts_of(body)? {
                if contact.time == time {
                    total += contact.normal_impulse();
                    net += contact.normal * contact.normal_impulse();
                } else if contact.time > time {
                    next = min(contact.time, next);
                }
            }
            // Scaled down first, so that the square of the length cannot overflow.
            squeeze += 0.5 * total * max(1.0 - (net * invert(total)).length() - CANCELLING_NOISE, 0.0);
            time = next;
        }
        Ok(squeeze * invert(self.view().space.config.dt))
    }

    fn read_ring(&self, ring: Ring) -> Result<impl Iterator<Item = Contact>, Error> {
        let view = self.view();
        if !view.space.shapes.all_watched() {
            return Err(Error::NotRecording);
        }
        let mut cursor = view.events.records.cursor(ring);
        Ok(core::iter::from_fn(move || {
            let (space, (_, contact)) = (&view.space, cursor.next(&view.events.records)?);
            let (a, b) = (retagged(space, contact.a), retagged(space, contact.b));
            Some(Contact { a, b, ..contact.over(space.config.dt) })
        }))
    }
}

/// A party with the tag that it has now. A sleeping contact may be older than that.
fn retagged(space: &Space, party: Party) -> Party {
    let tag = space.shapes.find(party.shape).map_or(party.tag, |shape| space.party(Part::whole(shape)).tag);
    Party { tag, ..party }
}

impl Parts<'_> {
    /// Forgets the records, and says whether steps make them. It wakes nothing.
    pub(crate) fn set_recording(&mut self, record: bool) {
        self.space.shapes.watch_all(record);
        self.events.set_recording(record);
    }
}
