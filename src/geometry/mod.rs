//! Convex shapes and what can be asked of two of them. Nothing here knows of a world, and
//! lengths are in any one unit.
//!
//! ```
//! use backstop::{Pose, geometry::{Convex, distance}};
//!
//! let (ball, wall) = (Convex::circle(0.5)?, Convex::rect(0.2, 4.0)?);
//! let apart = distance(ball.hull(), Pose::IDENTITY, wall.hull(), Pose::new([3.0, 0.0], 0.0));
//! assert!((apart.distance - 2.4).abs() < 1e-6);
//! # Ok::<(), backstop::Error>(())
//! ```

pub(crate) mod axis;
pub(crate) mod cast;
mod chain;
mod convex;
pub(crate) mod counter;
pub(crate) mod gjk;
pub(crate) mod grid;
mod hull;
pub(crate) mod manifold;
mod mass;
mod outline;
mod tile;
mod tile_map;

pub use chain::Chain;
pub(crate) use chain::Polyline;
pub use convex::Convex;
pub(crate) use convex::MAX_CORNERS;
pub use gjk::{Distance, distance};
pub(crate) use hull::Corner;
pub use hull::Hull;
pub use manifold::{Manifold, ManifoldPoint, manifold};
pub use mass::Mass;
pub use outline::{OutlineError, decompose};
pub(crate) use tile::PackedTile;
pub use tile::Tile;
pub use tile_map::{Cell, TileMap};
