//! Spatial queries on a world: casts, points, overlaps and explosions.

mod cast;
mod explosion;
mod exposure;
mod filter;
mod gather;
mod overlap;
mod walk;

pub use cast::Hit;
pub use explosion::{Blast, Explosion};
pub use filter::QueryFilter;
pub use gather::{Gather, Gathered};
pub use overlap::Touching;

pub(crate) use cast::Rank;

use crate::error::{Error, Quantity};
use crate::math::{Pose, Vec2};
use crate::tuning::MAX_QUERY_LENGTH;

fn check(pose: &Pose, motion: Vec2) -> Result<(), Error> {
    Quantity::Position.vector(pose.position, MAX_QUERY_LENGTH)?;
    // A rotation is either of unit length or NaN, so this checks only that it is finite.
    Quantity::Angle.signed(pose.rotation.cos, 2.0)?;
    Quantity::Direction.vector(motion, MAX_QUERY_LENGTH)
}
