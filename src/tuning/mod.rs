//! Every tolerance, limit and default, each with its unit and the reason for its value.
//!
//! A length or a speed given in metres is multiplied by the world's unit where it is used. The files group the
//! constants by subject, and all are re-exported here, so that a user writes `crate::tuning::SLOP`.

mod burial;
mod collision;
mod contacts;
mod defaults;
#[cfg(feature = "embedded-graphics")]
mod draw;
mod geometry;
mod impacts;
mod joints;
mod limits;
mod mover;
mod queries;
mod solver;
mod time_of_impact;
mod work;

pub(crate) use burial::*;
pub(crate) use collision::*;
pub(crate) use contacts::*;
pub(crate) use defaults::*;
#[cfg(feature = "embedded-graphics")]
pub(crate) use draw::*;
pub(crate) use geometry::*;
pub(crate) use impacts::*;
pub(crate) use joints::*;
pub(crate) use limits::*;
pub(crate) use mover::*;
pub(crate) use queries::*;
pub(crate) use solver::*;
pub(crate) use time_of_impact::*;
pub(crate) use work::*;
