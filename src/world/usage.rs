//! How much of each capacity a world has needed.

use super::AnyWorld;
use crate::space::Space;

/// The most of each capacity that a world has needed at once, since it was made or cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Usage {
    /// For `BODIES`.
    pub bodies: usize,
    /// For `SHAPES`.
    pub shapes: usize,
    /// For `CONTACTS`.
    pub contacts: usize,
    /// For `JOINTS`.
    pub joints: usize,
    /// For `EVENTS`.
    pub events: usize,
    /// For `TERRAINS`.
    pub terrains: usize,
    /// For `EDITS`.
    pub edits: usize,
    /// In all. There is room for `CORNERS` times `SHAPES`.
    pub corners: usize,
    /// In all. There is room for `PAIRS` times `CONTACTS`.
    pub pairs: usize,
}

impl AnyWorld {
    /// The high-water marks. Play the busiest level in a roomy world, and size the real one from these.
    pub fn usage(&self) -> Usage {
        let view = self.view();
        let Space { bodies, shapes, pairs, joints, terrains, .. } = &view.space;
        Usage {
            bodies: bodies.high().into(),
            shapes: shapes.high().into(),
            contacts: view.cache.high().max(view.continuous.most_contacts()).into(),
            joints: joints.high().into(),
            events: view.events.high(),
            terrains: terrains.high().into(),
            edits: terrains.edits_used().high,
            corners: shapes.corners_used().high,
            pairs: pairs.high(),
        }
    }
}
