//! The four strategies of continuous collision, and one-way platforms, as functions that need no world.
//!
//! A world runs this same code. The Cargo features choose which strategies it uses, and code that nothing calls is not
//! linked.
//!
//! | strategy | what a world runs |
//! | --- | --- |
//! | [`substep`] | [`substep::parts`], then [`substep::first_overlap`] |
//! | [`sweep`] | [`sweep::first_touch`], which picks a closed form, [`sweep::time_of_impact`] or [`sweep::advance`] |
//! | [`speculative`] | [`speculative::allowed_approach`] and [`speculative::owed_approach`] |
//! | [`depenetration`] | [`push`](depenetration::Depenetration::push), which its solver divides between the bodies |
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

pub use counters::Counters;
pub use motion::Sweep;
pub(crate) use motion::SweptPair;
pub use strategies::Strategies;

pub use crate::geometry::counter::Counter;
