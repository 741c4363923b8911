//! The search for the way out of a tile map.

/// The overlap with a tile at which a body is moved straight out, as a share of the lesser of their inner radii. Up to
/// that depth, the open face is still the nearest for its contacts.
pub(crate) const BURIAL_DEPTH: f32 = 0.5;
/// The overlap at which a place still counts as open, as a share of the skin. It is more than a resting body's, so that
/// the floor does not bar the way out of a wall.
pub(crate) const BURIAL_CLEARANCE: f32 = 0.4;
/// The most places that are tried along the map's axes. Each is at least a cell on, so this reaches 64 cells each way.
pub(crate) const BURIAL_PROBES: u32 = 260;
/// The most places that are tried towards each of the four corners.
pub(crate) const BURIAL_CORNER_PROBES: u32 = 48;
/// The least cosine between a face and a direction at which the body can leave by that face. The distance divides by it.
pub(crate) const BURIAL_MIN_COS: f32 = 0.01;
