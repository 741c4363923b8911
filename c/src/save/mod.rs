//! Saved games, and snapshots for rollback.

mod load;
mod snapshot;
mod write;
