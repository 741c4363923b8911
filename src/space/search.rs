//! Finds the convex pieces in a box: whole shapes from the trees, and cells or segments from the terrains among them.

use super::Space;
use crate::broad_phase::{TreeQuery, Trees};
use crate::math::Bounds;
use crate::shapes::Part;
use crate::storage::{NONE, linked};

/// A cursor over the pieces whose boxes overlap a box. It borrows nothing, but no tree may gain or lose a leaf meanwhile.
pub(crate) struct Search {
    query: TreeQuery,
    /// Whether to skip a terrain's pieces that others enclose.
    exposed_only: bool,
    /// Where to go on from, inside a terrain.
    resume: Part,
}

impl Search {
    /// Shapes of a non-zero `group` are left out.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn new(bounds: Bounds, trees: Trees, group: u16) -> Self {
        Self { query: TreeQuery::new(bounds, trees, group), exposed_only: false, resume: Part::whole(NONE) }
    }

    /// What is within reach of a shape where it stands, and is not in its group.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn around(space: &Space, shape: u16, trees: Trees) -> Self {
        Self::new(space.tight_bounds(shape), trees, space.shapes.role(shape).filter.group)
    }

    /// For a shape that starts outside every terrain, and so can only meet their surfaces.
    pub fn exposed_only(self, exposed_only: bool) -> Self {
        Self { exposed_only, ..self }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn next(&mut self, space: &Space) -> Option<Part> {
        loop {
            if linked::TERRAIN.get() && self.resume.shape != NONE {
                let from = core::mem::replace(&mut self.resume, Part::whole(NONE));
                if let Some(index) = space.next_terrain_piece(from, &self.query.bounds, self.exposed_only) {
                    self.resume = Part { index: index.wrapping_add(1), ..from };
                    return Some(Part { index, ..from });
                }
            }
            let shape = space.broad.next_overlap(&mut self.query)?;
            if !space.shapes.flags(shape).is_terrain() {
                return Some(Part::whole(shape));
            }
            self.resume = Part::whole(shape);
        }
    }
}
