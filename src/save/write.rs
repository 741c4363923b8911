//! Writing a world as bytes.

use core::fmt;

use super::envelope::{self, Sink};
use super::format::{
    Entry, SavedBody, SavedData, SavedEvent, SavedJoint, SavedMover, SavedProjectile, SavedTouch, SavedWorld,
};
use super::{bodies, cache, shapes, vacancies};
use crate::codec::Writer;
use crate::error::Error;
use crate::joints::JointKind;
use crate::mover::Mover;
use crate::projectiles::{Projectile, Projectiles};
use crate::world::AnyWorld;

/// A world that is to be written as bytes, with whatever the game saves beside it.
///
/// The bytes load on any target, into any world that is large enough, in this version of the crate and in every later
/// one. The same version runs on in the same bits. Levels that are read in place are named, and not copied.
///
/// ```
/// use backstop::{Body, Save, Saved, Shape, World};
///
/// let mut world = World::<8, 8, 16>::new();
/// let ball = world.add(Body::dynamic().velocity([3.0, 0.0]), Shape::circle(0.1)?)?;
/// let mut buffer = [0; 512];
/// let len = Save::of(&world).data(b"level 3").to_slice(&mut buffer)?;
///
/// let (mut other, saved) = (World::<1, 1, 1>::new(), Saved::read(&buffer[..len])?);
/// other.load(&saved, &[])?;
/// assert_eq!((other.body(ball)?.velocity().x, saved.data()), (3.0, &b"level 3"[..]));
/// assert_eq!(other.hash(), world.hash());
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Save<'a> {
    world: &'a AnyWorld,
    movers: &'a [Mover],
    projectiles: &'a [Projectile],
    data: &'a [u8],
    has_cache: bool,
}

impl<'a> Save<'a> {
    /// All that a [`Snapshot`](crate::Snapshot) holds, but for the [high-water marks](AnyWorld::usage).
    pub const fn of(world: &'a AnyWorld) -> Self {
        Self { world, movers: &[], projectiles: &[], data: &[], has_cache: true }
    }

    /// These movers go with it, to be had back from [`Saved::movers`](crate::Saved::movers).
    pub const fn movers(self, movers: &'a [Mover]) -> Self {
        Self { movers, ..self }
    }

    /// These projectiles go with it, to be had back from [`Projectiles::load`].
    pub fn projectiles<const N: usize>(self, projectiles: &'a Projectiles<N>) -> Self {
        Self { projectiles: projectiles.iter().as_slice(), ..self }
    }

    /// These bytes of the game's own go with it, under the same checksum.
    pub const fn data(self, data: &'a [u8]) -> Self {
        Self { data, ..self }
    }

    /// Leaves out the contacts and all else that the engine can work out again. It is smaller, and loads as a save from
    /// an earlier version does: whole, but not to run on in the same bits.
    pub const fn without_cache(self) -> Self {
        Self { has_cache: false, ..self }
    }

    /// How many bytes it takes.
    pub fn size(&self) -> usize {
        let mut size = envelope::OVERHEAD;
        self.write_contents(&mut |bytes| size += bytes.len());
        size
    }

    /// Writes it at the start of a buffer, and returns its [size](Self::size).
    ///
    /// # Errors
    /// If the buffer is too short, in which case it is left as it was.
    pub fn to_slice(&self, buffer: &mut [u8]) -> Result<usize, Error> {
        let size = self.size();
        let mut rest = buffer.get_mut(..size).ok_or(Error::BufferTooSmall)?.iter_mut();
        self.seal(size, &mut |bytes| bytes.iter().zip(&mut rest).for_each(|(from, to)| *to = *from));
        Ok(size)
    }

    /// Writes it a few bytes at a time, with no buffer, and returns its [size](Self::size). It does not flush.
    ///
    /// # Errors
    /// The writer's first, after which nothing more is written; or if it takes no bytes, `None`.
    #[cfg(feature = "embedded-io")]
    pub fn write<W: embedded_io::Write>(&self, writer: &mut W) -> Result<usize, Option<W::Error>> {
        let (size, mut outcome) = (self.size(), Ok(()));
        // `write_all` would panic where this gives `None`.
        self.seal(size, &mut |mut bytes| {
            while outcome.is_ok() && !bytes.is_empty() {
                match writer.write(bytes) {
                    Ok(0) => outcome = Err(None),
                    Ok(count) => bytes = bytes.get(count..).unwrap_or(&[]),
                    Err(error) => outcome = Err(Some(error)),
                }
            }
        });
        outcome.map(|()| size)
    }

    fn seal(&self, size: usize, sink: Sink) {
        envelope::seal(size, &|sink| self.write_contents(sink), sink);
    }

    #[inline(never)]
    fn write_contents(&self, sink: Sink) {
        let (parts, writer) = (&self.world.view(), &mut Writer::new(sink));
        let (space, events) = (&parts.space, &parts.events);
        Entry::World(SavedWorld::of(parts)).write(writer);
        for body in space.bodies.live() {
            Entry::Body(SavedBody::of(&space.bodies, body)).write(writer);
            shapes::write_all(writer, space, body);
        }
        for gears in [false, true] {
            let joints = space.joints.iter().filter(|(_, joint)| (joint.kind == JointKind::Gear) == gears);
            joints.for_each(|(index, joint)| Entry::Joint(SavedJoint::of(index, joint)).write(writer));
        }
        bodies::write_islands(writer, &space.bodies);
        vacancies::write_all(writer, space);
        events.touches().iter().for_each(|touch| Entry::Touch(SavedTouch::of(touch)).write(writer));
        events.waiting().iter().for_each(|event| Entry::Event(SavedEvent::of(event)).write(writer));
        self.movers.iter().for_each(|mover| Entry::Mover(SavedMover::of(mover)).write(writer));
        self.projectiles.iter().for_each(|shot| Entry::Projectile(SavedProjectile::of(shot)).write(writer));
        if !self.data.is_empty() {
            Entry::Data(SavedData { bytes: self.data }).write(writer);
        }
        if self.has_cache {
            cache::write(writer, parts);
        }
    }
}

impl fmt::Debug for Save<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Save").field("size", &self.size()).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Save<'_> {
    fn format(&self, f: defmt::Formatter) {
        defmt::write!(f, "Save {{ size: {}, .. }}", self.size());
    }
}
