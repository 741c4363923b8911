//! Takes away what the hook breaks.
//!
//! A piece that something bounces off is *doomed* first, and goes when that solve is over. Until then it still hides
//! its neighbours' corners, so the other contacts of the same moment are those of the unbroken wall.

use super::{Breaking, Events, Observer, Touch};
use crate::broad_phase::Key;
use crate::contacts::ContactCache;
use crate::error::Capacity;
use crate::shapes::{Part, ShapeFlags};
use crate::space::Space;
use crate::storage::indices;

/// Whether one of a pair is doomed, and so meets nothing more.
pub(super) fn is_doomed(events: &Events, space: &Space, key: Key) -> bool {
    // A tile breaks alone. Any other piece takes its whole shape with it.
    let breaks_with = |doomed: Part, part: Part| {
        if space.is_tile_map(doomed.shape) {
            doomed == part
        } else {
            space.shapes.id(doomed).0 == space.shapes.id(part).0
        }
    };
    let mut doomed = events.touches().iter().filter_map(Touch::doomed);
    space.shapes.has_broken()
        && doomed.any(|doomed| breaks_with(doomed, key.part()) || breaks_with(doomed, Part::whole(key.b)))
}

impl Observer<'_, '_> {
    pub(super) fn destroy_doomed(&mut self, space: &mut Space) {
        for place in 0..if space.shapes.has_broken() { self.events.touches().len() } else { 0 } {
            if let Some(&touch) = self.events.touches().get(place)
                && let Some(part) = touch.doomed()
            {
                self.events.set_touch(place, Touch { breaking: Breaking::Neither, ..touch });
                self.destroy(space, part);
            }
        }
    }

    /// Switches a shape off or empties a tile. Searches may be under way, so the trees are updated when the step ends.
    pub(super) fn destroy(&mut self, space: &mut Space, part: Part) {
        space.shapes.set_broken(true);
        if !space.shapes.flags(part.shape).has(ShapeFlags::TERRAIN) {
            let (head, _) = space.shapes.id(part);
            space.each_link(head.index, &mut |space, shape| space.shapes.set_flags(shape, ShapeFlags::OFF, true));
            space.shapes.set_flags(head.index, ShapeFlags::BROKEN, true);
        } else if !space.destroy_terrain_piece(part) {
            self.report.overflow.insert(Capacity::Edits);
        }
    }
}

/// Drops the pairs of the tiles that the hook emptied, and takes the shapes that it switched off out of the trees.
pub(super) fn remove_broken(space: &mut Space, cache: &mut ContactCache) {
    for index in (0..space.pairs.len()).rev() {
        if let Some(key) = space.pairs.as_slice().get(index).map(|pair| pair.key)
            && !space.has_piece(key.part())
        {
            cache.drop_pair(space, index);
            // The body's contacts with the neighbouring tiles took this one into account.
            space.jolt(space.shapes.body(key.b));
        }
    }
    for shape in indices(space.shapes.high()) {
        if space.shapes.flags(shape).has(ShapeFlags::OFF) {
            space.detach(shape);
        }
    }
}
