//! What the benchmarks share with the `peers` package: scenes that belong to no engine, and a way to time and check them.
#![allow(dead_code, reason = "each program uses a part")]

pub mod adapter;
pub mod play;
pub mod scene;
pub mod workloads;
