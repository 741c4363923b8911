//! Scenes as data, shared by the examples, the tests and the playground. The format is in `docs/scene-format.md`.
//!
//! The playground's target has no `std`, so it leaves out the pictures, the flags' parser and the stopwatch.

// Each program that includes this module uses a part of it.
#![allow(dead_code)]

pub mod bodies;
pub mod file;
pub mod format;
pub mod joints;
pub mod limits;
pub mod maps;
pub mod options;
pub mod read;
pub mod script;
pub mod stage;
#[cfg(not(target_os = "none"))]
pub mod svg;
pub mod units;
pub mod write;
