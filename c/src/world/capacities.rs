//! How many of each thing a world has room for.

use engine::Usage;

use crate::result::Outcome;
use crate::result::bsResult::BS_ERROR_BAD_CAPACITY;

const CORNERS_PER_SHAPE: u32 = 4;
const PAIRS_PER_CONTACT: u32 = 3;
/// Each mover is a body, so more would be of no use.
const MAX_MOVERS: u32 = 32_000;

/// How many of each thing a world has room for. There must be a body, a shape and a contact. `corners`, `pairs` and
/// `terrainBytes` may be up to 1,000,000, and the others up to 32,000.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub struct bsCapacities {
    /// Static bodies and movers count too.
    pub bodies: u32,
    /// A chain takes one for each segment, and an outline one for each piece.
    pub shapes: u32,
    /// Pairs of shapes that touch while awake: about three for each body in a pile.
    pub contacts: u32,
    pub joints: u32,
    /// Events that wait, and one more for each touch that is watched or sensed.
    pub events: u32,
    /// Tile maps and long chains.
    pub terrains: u32,
    /// Changed cells of the tile maps that are read in place.
    pub edits: u32,
    /// In all: a circle takes 1, a capsule 2 and a box 4. With 0, there are four for each shape.
    pub corners: u32,
    /// Pairs of shapes that are near each other. With 0, there are three for each contact.
    pub pairs: u32,
    /// Contacts that bsWorld_RecordContacts keeps.
    pub records: u32,
    /// The data of long chains, and of tile maps that are copied.
    pub terrain_bytes: u32,
    pub movers: u32,
    pub reserved: [u32; 4],
}

impl bsCapacities {
    pub fn of(usage: &Usage, movers: usize) -> Self {
        Self {
            bodies: usage.bodies as u32,
            shapes: usage.shapes as u32,
            contacts: usage.contacts as u32,
            joints: usage.joints as u32,
            events: usage.events as u32,
            terrains: usage.terrains as u32,
            edits: usage.edits as u32,
            corners: usage.corners as u32,
            pairs: usage.pairs as u32,
            records: usage.records as u32,
            terrain_bytes: usage.terrain_bytes as u32,
            movers: movers as u32,
            reserved: [0; 4],
        }
    }

    /// The engine's capacities, with the defaults filled in. It checks their limits itself.
    pub fn for_engine(&self) -> Outcome<Usage> {
        if self.movers > MAX_MOVERS {
            return Err(BS_ERROR_BAD_CAPACITY.into());
        }
        let or = |given, each: u32, of| (if given == 0 { each.saturating_mul(of) } else { given }) as usize;
        let mut usage = Usage::default();
        usage.bodies = self.bodies as usize;
        usage.shapes = self.shapes as usize;
        usage.contacts = self.contacts as usize;
        usage.joints = self.joints as usize;
        usage.events = self.events as usize;
        usage.terrains = self.terrains as usize;
        usage.edits = self.edits as usize;
        usage.corners = or(self.corners, CORNERS_PER_SHAPE, self.shapes);
        usage.pairs = or(self.pairs, PAIRS_PER_CONTACT, self.contacts);
        usage.records = self.records as usize;
        usage.terrain_bytes = self.terrain_bytes as usize;
        Ok(usage)
    }
}
