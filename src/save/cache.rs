//! The cache of a saved world: what the engine has worked out, and needs again only to run on in the same bits.
//!
//! Each layer writes its own arrays. A cache that does not fit the lasting part is dropped, like another version's.

use super::format::{Entry, SavedCache};
use crate::broad_phase::{ProxyFlags, Trees};
use crate::codec::{Decoded, Reader, Writer, ensure};
use crate::events::Ring;
use crate::narrow_phase::install_one_way;
use crate::shapes::ShapeFlags;
use crate::space::{Space, home};
use crate::storage::{NONE, indices};
use crate::tuning::MOST_HALVINGS;
use crate::world::Parts;

/// The crate's version, and the cache's revision within it. Raise that whenever what a layer writes changes.
pub(super) const ENGINE: &[u8] = concat!(env!("CARGO_PKG_VERSION"), "/1").as_bytes();

pub(super) fn write(writer: &mut Writer, Parts { space, cache, events, .. }: &Parts) {
    Entry::Cache(SavedCache {
        engine: ENGINE,
        pairs: space.live_pairs().count() as u32,
        contacts: space.live_pairs().filter(|pair| pair.contact != NONE).count() as u32,
        records: events.records.iter(Ring::All).count() as u32,
    })
    .write(writer);
    writer.put(space.config.budget.rationed);
    writer.put(space.config.budget.halvings);
    writer.put(space.shapes.has_one_way());
    space.bodies.write_cache(writer);
    space.bodies.live().for_each(|body| writer.put(space.broad.bounds_margin(body)));
    space.joints.write_cache(writer, space.bodies.high());
    space.broad.write_cache(writer);
    cache.write_cache(writer, space);
    events.records.write_cache(writer);
}

/// Reads it into a world that has the lasting part, and empty trees. After an error, the world must be cleared.
pub(super) fn read(
    reader: &mut Reader,
    header: &SavedCache,
    Parts { space, cache, events, .. }: &mut Parts,
) -> Decoded {
    let budget = &mut space.config.budget;
    (budget.rationed, budget.halvings) = (reader.get()?, reader.get()?);
    ensure(budget.halvings <= if budget.units().is_some() { MOST_HALVINGS } else { 0 })?;
    // Only a step makes pairs, and the next one scales their impulses by its length.
    ensure(header.pairs == 0 || space.config.dt > 0.0)?;
    if reader.get()? {
        install_one_way(space);
    }
    space.bodies.read_cache(reader)?;
    for body in space.bodies.live() {
        space.broad.set_bounds_margin(body, reader.get()?);
    }
    space.joints.read_cache(reader, space.bodies.high())?;
    let Space { bodies, shapes, broad, .. } = space;
    broad.read_cache(reader, &|shape| {
        if shape <= shapes.high() && shapes.flags(shape).has(ShapeFlags::LIVE) {
            (home(shapes.flags(shape), *bodies.flags(shapes.body(shape))), shapes.role(shape).filter.group)
        } else {
            (Trees::EMPTY, 0)
        }
    })?;
    ensure(live_shapes(space).all(|shape| space.broad.tree(shape) == home_of(space, shape)))?;
    cache.read_cache(reader, space, header.pairs)?;
    ensure(space.shapes.all_watched() || header.records == 0)?;
    events.records.read_cache(reader, header.records)?;
    ensure(reader.rest().is_empty())
}

/// In place of a cache, puts every shape in its tree and has the awake ones look for their pairs. It wakes nothing.
pub(super) fn rebuild(space: &mut Space) {
    for shape in indices(space.shapes.high()) {
        if space.shapes.flags(shape).has(ShapeFlags::LIVE) && home_of(space, shape) != Trees::EMPTY {
            let (tree, group) = (home_of(space, shape), space.shapes.role(shape).filter.group);
            space.broad.set_flags(shape, ProxyFlags::UNPAIRED | ProxyFlags::FAST, space.body_flags(shape).is_awake());
            space.broad.insert(shape, tree, space.tight_bounds(shape), group);
        }
    }
}

fn home_of(space: &Space, shape: u16) -> Trees {
    home(space.shapes.flags(shape), space.body_flags(shape))
}

fn live_shapes(space: &Space) -> impl Iterator<Item = u16> {
    indices(space.shapes.high()).filter(|&shape| space.shapes.flags(shape).has(ShapeFlags::LIVE))
}
