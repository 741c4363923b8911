//! Putting a saved world in the place of what a world holds.

use super::format::{Entries, Entry};
use super::shapes::Appender;
use super::{Saved, cache, levels, vacancies};
use crate::codec::{Decoded, Reader};
use crate::error::{Capacity, Error};
use crate::events::EVENT_CODE;
use crate::storage::{Capacities, NONE};
use crate::world::{AnyWorld, Parts, Terrain, Usage};

/// How a world was [loaded](AnyWorld::load).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Loaded {
    /// Whether the cache was used, so that the world has the [hash](AnyWorld::hash) that it had, and runs on in the same
    /// bits. Otherwise it has all that the game made, and finds its contacts afresh.
    pub exact: bool,
}

impl AnyWorld {
    /// Replaces all that the world holds with a [saved](crate::Save) world. The handles of that are valid again, and
    /// those that were stale stay so. Drop any others. The world keeps its own [clock](Self::set_clock).
    ///
    /// `levels` must include each tile map and chain that the saved world read in place, in any order. Only their data
    /// counts: their friction, filters and the like are those that were saved.
    ///
    /// # Errors
    /// [`Error::Full`] with the capacity that is too small; [`Error::MissingLevel`]; or if a level is not valid, the
    /// error of [`add_terrain`](Self::add_terrain). The world is then as it was.
    pub fn load(&mut self, saved: &Saved, levels: &[Terrain]) -> Result<Loaded, Error> {
        check_room(&saved.usage(), &self.view().room())?;
        saved.levels().try_for_each(|name| levels::find(levels, name).map(drop))?;
        let parts = &mut self.parts();
        let same_levels = parts.load_lasting(saved.contents, levels)?;
        if let Some((header, bytes)) = saved.summary.cache.filter(|_| same_levels) {
            if cache::read(&mut Reader::new(bytes), &header, parts).is_ok() {
                return Ok(Loaded { exact: true });
            }
            parts.load_lasting(saved.contents, levels)?;
        }
        cache::rebuild(&mut parts.space);
        Ok(Loaded { exact: false })
    }
}

fn check_room(needed: &Usage, room: &Capacities) -> Result<(), Error> {
    let needs = [
        (needed.bodies, room.bodies, Capacity::Bodies),
        (needed.shapes, room.shapes, Capacity::Shapes),
        (needed.contacts, room.contacts, Capacity::Contacts),
        (needed.joints, room.joints, Capacity::Joints),
        (needed.events, room.events, Capacity::Events),
        (needed.terrains, room.terrains, Capacity::Terrains),
        (needed.edits, room.edits, Capacity::Edits),
        (needed.corners, room.corners, Capacity::Corners),
        (needed.pairs, room.pairs, Capacity::Pairs),
        (needed.records, room.records, Capacity::Records),
        (needed.terrain_bytes, room.terrain_bytes, Capacity::TerrainBytes),
    ];
    needs.iter().find(|(needed, room, _)| needed > room).map_or(Ok(()), |&(.., capacity)| Err(Error::Full(capacity)))
}

impl Parts<'_> {
    /// Clears the world, and adds records that have been checked and that fit. It leaves the trees empty. Says whether
    /// every level is the one that was saved.
    #[inline(never)]
    fn load_lasting(&mut self, contents: &[u8], levels: &[Terrain]) -> Decoded<bool> {
        let clock = *self.clock;
        self.clear();
        *self.clock = clock;
        vacancies::forget_generations(&mut self.space);
        let (mut entries, mut appender, mut same_levels) = (Entries::new(contents), Appender::new(NONE), true);
        while let Some(entry) = entries.next()? {
            match entry {
                Entry::World(world) => world.restore(self)?,
                Entry::Body(body) => appender = Appender::new(body.restore(&mut self.space)?),
                Entry::Shape(shape) => same_levels &= appender.add_shape(self, shape, levels)?,
                Entry::Piece(piece) => appender.add_piece(&mut self.space, piece)?,
                Entry::Joint(joint) => joint.restore(self)?,
                Entry::Island(island) => island.restore(&mut self.space),
                Entry::Vacancies(vacancies) => vacancies.restore(&mut self.space)?,
                Entry::Touch(touch) => {
                    // The shape that asked for it may have been replaced since.
                    self.events.install(Some(&EVENT_CODE));
                    self.events.restore_touch(touch.touch()?);
                }
                Entry::Event(event) => self.events.restore_event(event.event()?),
                Entry::Mover(_) | Entry::Projectile(_) | Entry::Data(_) | Entry::Cache(_) => {}
            }
        }
        self.space.bodies.prune_awake();
        Ok(same_levels)
    }
}
