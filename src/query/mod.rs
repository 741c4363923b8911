//! Asking a world what is where: casts, points and overlaps.

mod cast;
mod filter;
mod overlap;
mod walk;

pub use cast::Hit;
pub use filter::QueryFilter;
pub use overlap::Touching;

pub(crate) use cast::Rank;

use crate::error::{Error, Quantity};
use crate::math::{Pose, Vec2};

/// The greatest coordinate or motion in a query, in any unit. Products of two stay within `f32`.
pub(crate) const FAR: f32 = 1e12;

fn check(pose: &Pose, motion: Vec2) -> Result<(), Error> {
    Quantity::Position.vector(pose.position, FAR)?;
    Quantity::Angle.signed(pose.rotation.cos, 2.0)?;
    Quantity::Direction.vector(motion, FAR)
}
