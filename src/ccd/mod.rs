//! The four strategies of continuous collision, and one-way platforms, as functions that need no world.
//!
//! A world calls these same functions. The Cargo features choose which of them it calls; one that
//! nothing calls is not linked.
//!
//! Lengths are in any one unit, times in seconds or fractions of an interval, and speeds in units a second. Unlike a
//! world, these functions do not check their input: they never panic, but what is not finite gives no useful answer.

mod counters;
pub mod depenetration;
mod motion;
pub mod one_way;
pub mod speculative;
mod strategies;
pub mod substep;
pub mod sweep;

pub use counters::{Counter, Counters};
pub(crate) use motion::Approach;
pub use motion::Sweep;
pub use strategies::Strategies;
