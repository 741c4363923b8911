//! How much of each capacity a world has needed.

use core::fmt;

use super::{AnyWorld, NamedCapacities};
use crate::space::Space;

/// The most of each capacity that a world has needed at once, since it was made or cleared.
///
/// It displays as the declaration of the smallest world that would have done:
///
/// ```
/// use backstop::{Body, Shape, World};
///
/// let mut world = World::<100, 100, 100>::new();
/// world.add(Body::fixed(), Shape::rect(9.0, 1.0)?)?;
/// world.add(Body::dynamic().at([0.0, 1.0]), Shape::circle(0.5)?)?;
/// world.step(1.0 / 60.0)?;
/// assert_eq!(world.usage().to_string(), "world_type! { bodies: 2, shapes: 2, contacts: 1, corners: 3, pairs: 1 }");
/// # Ok::<(), backstop::Error>(())
/// ```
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
    /// For `RECORDS`.
    pub records: usize,
    /// For `TERRAIN_BYTES`.
    pub terrain_bytes: usize,
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bodies, shapes, contacts, joints, events, terrains, edits, corners, pairs, records, terrain_bytes } =
            *self;
        let ([bodies, shapes, contacts], default) =
            ([bodies, shapes, contacts].map(|count| count.max(1)), NamedCapacities::DEFAULT);
        write!(f, "world_type! {{ bodies: {bodies}, shapes: {shapes}, contacts: {contacts}")?;
        for (name, needed, default) in [
            ("joints", joints, default.joints),
            ("events", events, default.events),
            ("terrains", terrains, default.terrains),
            ("edits", edits, default.edits),
            ("corners", corners.div_ceil(shapes).max(1), default.corners),
            ("pairs", pairs.div_ceil(contacts).max(1), default.pairs),
            ("records", records, default.records),
            ("terrain_bytes", terrain_bytes, default.terrain_bytes),
        ] {
            if needed != default {
                write!(f, ", {name}: {needed}")?;
            }
        }
        f.write_str(" }")
    }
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
            records: view.events.records.high().into(),
            terrain_bytes: terrains.store_high(),
        }
    }
}
