//! Saving a world as bytes, and loading it. A game that does neither links none of this.
//!
//! A save has a *lasting part*, which says what the game has made and not how the engine keeps it, and then a *cache*,
//! which only the same version reads. [`format`] defines the first. The files named for a subject turn that subject's
//! records to and from the world, and check their values.

mod actors;
mod bodies;
mod cache;
mod check;
mod envelope;
mod events;
mod format;
mod joints;
mod levels;
mod load;
mod read;
mod references;
mod settings;
mod shapes;
mod vacancies;
mod write;

pub use load::Loaded;
pub use read::Saved;
pub use write::Save;
