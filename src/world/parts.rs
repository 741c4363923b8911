//! The layers of a world, as views of its memory that have no capacities in their types.

use super::joints::JointCode;
use crate::contacts::ContactCache;
use crate::continuous::Continuous;
use crate::events::Events;
use crate::solver::Solver;
use crate::space::Space;
use crate::storage::{Capacities, Memory, Single};

#[doc(hidden)]
#[repr(C)]
pub struct Parts<'a> {
    pub(crate) space: Space<'a>,
    pub(crate) cache: ContactCache<'a>,
    pub(crate) events: Events<'a>,
    pub(crate) solver: Solver<'a>,
    pub(crate) continuous: Continuous<'a>,
    /// The game's counter for timing the stages.
    pub(crate) clock: Single<'a, Option<fn() -> u32>>,
    /// Installed by the first joint.
    pub(super) joint_code: Single<'a, Option<&'static JointCode>>,
}

impl<'a> Parts<'a> {
    /// Lays a world out. `lasting` is its state, which a snapshot copies, and `scratch` is what only a step uses. Zeros
    /// in both are an empty world.
    #[inline(always)]
    pub(super) const fn carve(lasting: &mut Memory<'a>, scratch: &mut Memory<'a>, room: &Capacities) -> Self {
        let mut parts = Self {
            clock: lasting.single(),
            joint_code: lasting.single(),
            events: Events::carve(lasting, room),
            continuous: Continuous::carve(lasting, scratch, room),
            space: Space::carve(lasting, scratch, room),
            solver: Solver::carve(lasting, scratch, room),
            cache: ContactCache::carve(lasting, room.contacts),
        };
        parts.space.terrains.carve_store(lasting, room.terrain_bytes);
        parts
    }

    /// The capacities that it was carved with.
    pub(crate) fn room(&self) -> Capacities {
        let Space { bodies, shapes, pairs, joints, terrains, .. } = &self.space;
        let [terrains, edits, terrain_bytes] = terrains.capacities();
        Capacities {
            bodies: bodies.capacity().into(),
            shapes: shapes.capacity().into(),
            contacts: self.solver.capacity(),
            joints: joints.capacity().into(),
            events: self.events.capacity(),
            terrains,
            edits,
            corners: shapes.corner_pool().len(),
            pairs: pairs.capacity(),
            records: self.events.records.capacity(),
            terrain_bytes,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.space.clear();
        self.cache.clear();
        self.events.clear();
        self.continuous.clear();
        *self.clock = None;
    }
}
