//! Checks each record of the lasting part, and counts what it needs of a world.

use super::format::{Entries, Entry, SavedCache, SavedShape};
use super::shapes::needs_events;
use super::{cache, references};
use crate::bodies::BodyKind;
use crate::codec::{Decoded, ensure};
use crate::error::Error;
use crate::shapes::ShapeFlags;
use crate::storage::linked;
use crate::world::Usage;

/// What a save holds, besides its records.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary<'a> {
    /// What the lasting part needs.
    pub usage: Usage,
    pub projectiles: usize,
    pub data: &'a [u8],
    /// If there is a cache that this engine wrote, its header and its bytes.
    pub cache: Option<(SavedCache<'a>, &'a [u8])>,
}

/// Once this has passed, nothing in the lasting part can make loading fail.
pub(super) fn check(contents: &[u8]) -> Decoded<Summary<'_>> {
    linked::set_for_saves();
    // A value that is out of range is damage too.
    let summary =
        check_records(contents).map_err(|error| if error == Error::SaveTooNew { error } else { Error::SaveDamaged })?;
    references::check(contents).map(|()| summary)
}

#[inline(never)]
fn check_records(contents: &[u8]) -> Decoded<Summary<'_>> {
    let (mut entries, mut checker, mut last_rank) = (Entries::new(contents), Checker::default(), 0);
    while let Some(entry) = entries.next()? {
        let rank = rank(entry);
        ensure(rank >= last_rank && (rank == 1) == (last_rank == 0))?;
        last_rank = rank;
        checker.check(entry)?;
    }
    let Checker { mut summary, needs_events, .. } = checker;
    summary.usage.events = summary.usage.events.max(needs_events.into());
    summary.cache = summary.cache.map(|(header, _)| (header, entries.reader.rest()));
    ensure(last_rank > 0).map(|()| summary)
}

/// The records come in this order, with one for the world.
fn rank(entry: &Entry) -> u8 {
    match entry {
        Entry::World(_) => 1,
        Entry::Body(_) | Entry::Shape(_) | Entry::Piece(_) => 2,
        Entry::Joint(_) => 3,
        Entry::Island(_) => 4,
        _ => 5,
    }
}

#[derive(Default)]
struct Checker<'a> {
    summary: Summary<'a>,
    needs_events: bool,
    /// The kind of the last body, and the flags of its last shape if more pieces may follow.
    body: Option<BodyKind>,
    shape: Option<ShapeFlags>,
}

impl<'a> Checker<'a> {
    fn check(&mut self, entry: &Entry<'a>) -> Decoded {
        let usage = &mut self.summary.usage;
        match entry {
            Entry::World(world) => world.settings().map(|_| usage.records = world.records_contacts.into())?,
            Entry::Body(body) => {
                (self.body, self.shape) = (Some(body.check()?), None);
                usage.bodies = usage.bodies.max(body.handle.index.into());
            }
            Entry::Shape(shape) => self.check_shape(shape)?,
            Entry::Piece(piece) => {
                let (flags, kind) = self.shape.zip(self.body).ok_or(Error::SaveDamaged)?;
                usage.corners += piece.check(flags, kind)?;
                usage.shapes = usage.shapes.max(piece.handle.index.into());
            }
            Entry::Joint(joint) => {
                joint.record().map(|_| usage.joints = usage.joints.max(joint.handle.index.into()))?
            }
            Entry::Island(_) | Entry::Vacancies(_) => {}
            Entry::Touch(touch) => touch.touch().map(|_| usage.events += 1)?,
            Entry::Event(event) => event.event().map(|_| usage.events += 1)?,
            Entry::Mover(mover) => mover.mover().map(drop)?,
            Entry::Projectile(shot) => shot.projectile().map(|_| self.summary.projectiles += 1)?,
            Entry::Data(data) => self.summary.data = data.bytes,
            Entry::Cache(header) => self.summary.cache = (header.engine == cache::ENGINE).then_some((*header, &[])),
        }
        Ok(())
    }

    #[inline(never)]
    fn check_shape(&mut self, shape: &SavedShape) -> Decoded {
        let (flags, usage) = (shape.properties()?.flags, &mut self.summary.usage);
        usage.corners += shape.first_piece().check(flags, self.body.ok_or(Error::SaveDamaged)?)?;
        usage.shapes = usage.shapes.max(shape.handle.index.into());
        if let Some(terrain) = &shape.terrain {
            let bytes = terrain.layout()?.map_or(0, |(layout, _)| layout.stored_len());
            usage.terrain_bytes = usage.terrain_bytes.saturating_add(bytes);
            usage.terrains += 1;
            usage.edits += terrain.edits.iter().count();
        }
        self.needs_events |= needs_events(flags);
        self.shape = shape.terrain.is_none().then_some(flags);
        Ok(())
    }
}
