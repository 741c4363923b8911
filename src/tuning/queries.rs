//! Casts, overlap queries and projectiles.

/// A long cast is cut into sections whose boxes are at most this wide, in metres, so that a diagonal one tests only
/// what lies near it.
pub(crate) const CAST_SECTION_WIDTH: f32 = 1.5;
/// The greatest length of a section's box, in metres, so that a cast stops soon after its first hit.
pub(crate) const CAST_SECTION_LENGTH: f32 = 8.0;
/// The most sections in one cast. Each costs a search of the trees.
pub(crate) const CAST_MAX_SECTIONS: f32 = 64.0;
/// The shortest section, as a share of the distance to the end of the cast. `f32` could fail to advance by much less.
pub(crate) const CAST_MIN_SECTION: f32 = 1e-6;
/// The margin round a cast's search box, in multiples of `TOUCH`, so that rounding hides nothing that it grazes.
pub(crate) const CAST_MARGIN: f32 = 4.0;
/// How near a hit must be to a corner to count as on a seam, and a probe to a surface to count as on it, in multiples
/// of `TOUCH`. It absorbs the rounding of the hit point.
pub(crate) const SEAM_TOLERANCE: f32 = 2.0;
/// How far from a seam the neighbouring surface is probed, in multiples of `TOUCH`: well outside `SEAM_TOLERANCE`.
pub(crate) const SEAM_PROBE_DISTANCE: f32 = 16.0;
/// The gap within which `touching` reports a contact, as a share of `REACH`. It equals the default slop, 5 mm.
pub(crate) const TOUCHING_GAP: f32 = 0.25;
/// How far a shape may be below a one-way surface and still touch its top, in multiples of one shape's greatest skin.
/// That is the greatest skin of a pair.
pub(crate) const TOUCHING_ONE_WAY_DEPTH: f32 = 2.0;

/// The strips into which an explosion cuts each piece's width. Each costs a ray, and a narrower shadow may be missed.
pub(crate) const BLAST_STRIPS: u8 = 16;
/// How often a strip is halved to find the edge of a shadow: to a thousandth of the piece's width.
pub(crate) const BLAST_BISECTIONS: u8 = 5;
/// How far inside a piece's edges the outermost rays go, as a share of its width. One that grazed it could miss.
pub(crate) const BLAST_INSET: f32 = 0.001;
/// How far in front of a surface an explosion on it is put, in multiples of `TOUCH`, so that rounding leaves it outside.
pub(crate) const BLAST_STANDOFF: f32 = 10.0;

/// The default lifetime of a projectile, in seconds, so that one that hits nothing frees its slot.
pub(crate) const PROJECTILE_LIFETIME: f32 = 10.0;
/// The most hits that a projectile has in a step, which bounds its cost. After that it waits for the next step, or is
/// dropped if it has hit a moving body, which could overrun it.
pub(crate) const PROJECTILE_MAX_HITS: u32 = 64;
/// The least depth at which a piercing projectile ends a step, in multiples of its rounding error. If it ended on the
/// surface, the next step would report the hit again.
pub(crate) const PROJECTILE_PIERCE_DEPTH: f32 = 4.0;
/// How far short of a surface a projectile bounces, in multiples of `TOUCH`, so that rounding leaves it outside.
pub(crate) const PROJECTILE_BOUNCE_GAP: f32 = 2.0;
/// The most that a sweep against a turning body aims at, as a share of the starting gap, so that a projectile that has
/// just bounced does not hit again at once.
pub(crate) const PROJECTILE_TARGET_SHARE: f32 = 0.5;
/// The tolerance of that sweep, as a share of its target gap. A sweep may dip two tolerances, so under a half keeps the
/// projectile outside.
pub(crate) const PROJECTILE_TOLERANCE: f32 = 0.4;
