//! Compiles only if every public type is `defmt::Format`. `measure --prove` holds the list to the documentation.

use backstop::ccd::{depenetration, substep, sweep};
use backstop::*;

const fn is_format<T: defmt::Format + ?Sized>() {}

macro_rules! all_format {
    ($($type:ty),* $(,)?) => { $(const _: () = is_format::<$type>();)* };
}

all_format! {
    Accumulator, AnyWorld, Body, BodyId, BodyKind, BodyList, BodyRef, Bounds, Capacity, Cell, Chain, Error, Event,
    EventKind, Fate, Filter, Gait, Hit, Impact, Joint, JointId, JointState, Mix, Mover, Overflow, Party, Pose,
    Projectile, Projectiles<1>, Quantity, QueryFilter, Report, Response, Rot, Settings, Shape, ShapeId, ShapeRef,
    Snapshot<1, 1, 1>, Strategies, Strike, Surface, Terrain, Ticks, Tile, TileMap, Touching, Usage, Vec2, World<1, 1, 1>,
    ccd::Counter, ccd::Counters, ccd::Sweep, depenetration::Depenetration, substep::Parts,
    sweep::Cast, sweep::Outcome, sweep::Target,
    Blast, Contact, ContactPoint, Explosion, Gathered<u8, 1>, JointKind, Loaded, Save, Saved, TerrainCopy, geometry::OutlineError,
    draw::Camera, draw::Drawing<u8>, draw::Layer, draw::Palette<u8>,
    geometry::Convex, geometry::Distance, geometry::Hull, geometry::Manifold, geometry::ManifoldPoint, geometry::Mass,
}
