//! Waking bodies. A sleeping body has no pairs, so one that wakes must look for them again.

use super::{Search, Space};
use crate::bodies::BodyFlags;
use crate::broad_phase::Trees;
use crate::math::Bounds;
use crate::shapes::Part;

impl Space<'_> {
    /// Wakes a body, and the island that it fell asleep with.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn wake(&mut self, mut body: u16) {
        while let Some(next) = self.bodies.wake_one(body) {
            self.each_shape(body, |space, shape| space.broad.unpair(shape));
            body = next;
        }
    }

    /// Wakes a body and its island, and has its contacts built again, because the game has changed how it moves.
    pub fn jolt(&mut self, body: u16) {
        self.wake(body);
        if self.bodies.flags(body).is_awake() {
            self.bodies.reset_rest(body);
            self.bodies.set_flags(body, BodyFlags::DISTURBED, true);
        }
    }

    /// [Disturbs](Self::disturb) the box that a shape has, or last had, in the broad phase.
    pub fn disturb_around(&mut self, shape: u16) {
        self.disturb(*self.broad.leaf(shape));
    }

    /// Wakes the bodies in a box, and has them look for their pairs again.
    pub fn disturb(&mut self, bounds: Bounds) {
        let mut search = Search::new(bounds, Trees::MOVING, 0);
        while let Some(Part { shape, .. }) = search.next(self) {
            self.broad.unpair(shape);
            self.wake(self.shapes.body(shape));
        }
    }
}
