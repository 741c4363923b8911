//! The sample maps. Tiled 1.8 saved them, and its `tmxrasterizer --no-smoothing` drew `gallery.png`.
#![no_std]

use backstop_tiled::{Level, include_level};

/// Each way of giving a tile a shape, in all eight flips, and layers and tile objects that groups have moved.
pub static GALLERY: &Level = include_level!("gallery");
pub static GALLERY_IN_METRES: &Level = include_level!("gallery_in_metres");
/// The gallery's first layer, 19 columns to the left and 2 rows up.
pub static INFINITE: &Level = include_level!("infinite");
/// Surfaces, walls and other objects.
pub static COURSE: &Level = include_level!("course");
pub static COURSE_IN_METRES: &Level = include_level!("cave");

/// Compiles the manual's code.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/tiled.md")]
struct Manual;
