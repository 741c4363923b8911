//! Levels from the [Tiled](https://www.mapeditor.org) editor, in flash.
//!
//! With the feature `import`, a build script turns a `.tmx` file into Rust source for a [`Level`]. The game includes
//! that source, and needs neither `std` nor a heap. Backstop's `docs/tiled.md` says what a map may hold.
#![no_std]
#![warn(clippy::missing_errors_doc)]

#[cfg(feature = "import")]
extern crate std;

#[cfg(feature = "import")]
mod import;
mod level;
mod object;
mod properties;
mod tile_layer;

#[cfg(feature = "import")]
pub use import::{Import, ImportError};
pub use level::Level;
pub use object::{Figure, Object, Wall};
pub use properties::{Properties, Value};
pub use tile_layer::{Kind, Picture, TileLayer};

/// What generated source refers to.
#[doc(hidden)]
pub mod generated {
    pub use backstop::{Bounds, Chain, Tile, TileMap, Vec2};

    pub use crate::{Figure, Kind, Level, Object, Picture, Properties, TileLayer, Value, Wall};
}

/// The `&'static Level` that the build script wrote under this name.
#[macro_export]
macro_rules! include_level {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"))
    };
}
