//! The playground's side of the engine. The page sends it requests as JSON, and draws what it replies.
//!
//! A `session` has one or two `pane`s, and each plays a `scene_play` or a `game_play`.
#![no_std]

extern crate alloc;

// It also says how `compare` judges each case.
#[allow(dead_code)]
#[path = "../../examples/compare/cases.rs"]
mod cases;
#[path = "../../examples/scene/mod.rs"]
mod scene;

mod case_scene;
mod exports;
mod game_play;
mod knobs;
mod pane;
mod picture;
mod recording;
mod requests;
mod scene_play;
mod session;
mod sizing;
mod traces;

/// The error is a message for the page to show.
type Outcome<T = ()> = Result<T, alloc::boxed::Box<dyn core::error::Error>>;
