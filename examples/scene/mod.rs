//! Scenes as data, shared by the examples and tests. The format is in `docs/scene-format.md`.
//!
//! Only `joints`, `maps`, `options`, `script` and `stage` touch the engine.

// Each program that includes this module uses a part of it.
#![allow(dead_code)]

pub mod format;
pub mod joints;
pub mod maps;
pub mod options;
pub mod read;
pub mod script;
pub mod stage;
pub mod svg;
pub mod units;
