//! A `no_std`, allocation-free 2D rigid-body engine in which nothing passes through a wall.
//!
//! ```
//! use backstop::{Body, Shape, World};
//!
//! let mut world = World::<8, 8, 16>::new(); // bodies, shapes, contacts
//! world.add(Body::fixed().at([10.0, 0.0]), Shape::rect(0.2, 4.0)?)?;
//! let round = world.add(Body::bullet().velocity([800.0, 0.0]), Shape::circle(0.004)?)?;
//!
//! let report = world.step(1.0 / 60.0)?; // 13 m, had the wall not been there
//! assert_eq!(report.impacts, 1);
//! assert!(world.body(round)?.position().x < 9.9);
//! # Ok::<(), backstop::Error>(())
//! ```
//!
//! | for | see |
//! | --- | --- |
//! | a world, and its methods | [`World`], [`world_type!`], [`AnyWorld`], [`Settings`] |
//! | what goes in it | [`Body`], [`Shape`], [`Joint`], [`Terrain`] |
//! | what a step did | [`Report`], [`Event`], [`Contact`], [`AnyWorld::step_with`] |
//! | characters and shots | [`Mover`], [`Projectiles`], [`Explosion`], [`AnyWorld::cast_ray`] |
//! | fixed steps and rollback | [`Accumulator`], [`Snapshot`] |
//! | saved games | [`Save`], [`Saved`] |
//! | collision without a world | [`geometry`], [`ccd`] |
//!
//! Lengths are in *units*, which are metres unless [`Settings::unit`] says otherwise. Times are seconds, and angles are
//! radians that turn x towards y. Mass is density times area, and forces, torques and impulses follow from those: with
//! kilograms and metres they are newtons, newton metres and newton seconds.
//!
//! Nothing panics: bad input gets an [`Error`], and changes nothing.
//!
//! The Cargo features `substep`, `sweep`, `speculative` and `depenetration` are the four [`Strategies`], and are on by
//! default, with `simd`. `alloc`, `checked`, `defmt`, `embedded-graphics`, `embedded-io`, `glam`, `micromath` and `mint` are off. The manual
//! is in the crate's `docs` folder.
#![no_std]
#![warn(clippy::missing_errors_doc)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;

mod accumulator;
#[cfg(feature = "micromath")]
mod approx;
mod bodies;
mod broad_phase;
mod budget;
pub mod ccd;
mod codec;
mod contacts;
mod continuous;
#[cfg(feature = "embedded-graphics")]
pub mod draw;
mod error;
mod events;
pub mod geometry;
#[cfg(feature = "glam")]
mod glam;
mod handles;
mod joints;
mod math;
#[cfg(feature = "mint")]
mod mint;
mod mover;
mod narrow_phase;
mod projectiles;
mod query;
mod report;
mod save;
mod settings;
mod shapes;
mod solver;
mod space;
mod storage;
mod terrain;
mod tuning;
mod world;

pub use accumulator::Accumulator;
pub use bodies::{Body, BodyKind};
pub use ccd::Strategies;
pub use error::{Capacity, Error, Quantity};
pub use events::{Contact, ContactPoint, Event, EventKind, Impact, Party, Response};
pub use geometry::{Cell, Chain, Tile, TileMap};
pub use handles::{BodyId, JointId, ShapeId};
pub use joints::{Joint, JointKind};
pub use math::{Bounds, Pose, Rot, Vec2};
pub use mover::{Gait, Mover, Surface};
pub use projectiles::{Fate, Projectile, Projectiles, Strike};
pub use query::{Blast, Explosion, Gather, Gathered, Hit, QueryFilter, Touching};
pub use report::{BodyList, Overflow, Report, Ticks};
pub use save::{Loaded, Save, Saved};
pub use settings::{Mix, Settings};
pub use shapes::Filter;
pub use world::{
    AnyWorld, BodyRef, JointState, Shape, ShapeRef, Snapshot, SnapshotOf, Terrain, TerrainCopy, Usage, World,
};
#[doc(hidden)]
pub use world::{LentWorld, NamedCapacities};

/// Runs the manual's code as doc tests.
#[cfg(all(doctest, feature = "sweep"))]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/concave-shapes.md")]
    struct ConcaveShapes;
    #[doc = include_str!("../docs/damage.md")]
    struct Damage;
    #[doc = include_str!("../docs/getting-started.md")]
    struct GettingStarted;
    #[doc = include_str!("../docs/joints.md")]
    struct Joints;
    #[doc = include_str!("../docs/mover.md")]
    struct Mover;
    #[doc = include_str!("../docs/queries.md")]
    struct Queries;
    #[doc = include_str!("../docs/rollback.md")]
    struct Rollback;
    #[doc = include_str!("../docs/saving.md")]
    struct Saving;
    #[doc = include_str!("../docs/sizing.md")]
    struct Sizing;
    #[doc = include_str!("../docs/strategies.md")]
    struct Strategies;
    #[doc = include_str!("../docs/tile-maps.md")]
    struct TileMaps;
    #[doc = include_str!("../docs/world.md")]
    struct World;
}
