//! Adds a scene's bodies to a world.

extern crate alloc;

use alloc::format;
use alloc::vec::Vec;

use backstop::geometry::{Convex, OutlineError, decompose};
use backstop::{AnyWorld, Body, BodyId, Error, Filter, Gait, Mover, Shape, Terrain, Vec2};

use super::format::{self, BodyKind, Geometry};
use super::maps::Maps;
use super::read::Refusal;
use super::units::Units;

/// Enough for the longest outline that the engine takes.
const MAX_PIECES: usize = 1024;

/// Adds the body that has this index in its scene, with its shapes. A mover is the caller's to keep.
pub fn add(
    world: &mut AnyWorld,
    maps: &mut Maps,
    body: &format::Body,
    index: usize,
    units: Units,
) -> Result<(BodyId, Option<Mover>), Refusal> {
    let refuse = |error| Refusal::new(format!("bodies[{index}]"), error);
    if let (Some(gait), [shape]) = (&body.mover, body.shapes.as_slice()) {
        let mut buffers = Buffers::default();
        let shape = define_shape(shape, &mut buffers, body, index as u32, units)
            .map_err(|error| Refusal::new(format!("bodies[{index}]"), error))?;
        let mut mover =
            Mover::new(world, units.vector(body.position), shape, define_gait(gait, units)).map_err(refuse)?;
        mover.set_velocity(units.vector(body.velocity));
        return Ok((mover.body(), Some(mover)));
    }
    let id = add_body(world, body, units).map_err(refuse)?;
    for (slot, shape) in body.shapes.iter().enumerate() {
        add_shape(world, maps, id, shape, body, index as u32, units)
            .map_err(|error| Refusal::new(format!("bodies[{index}].shapes[{slot}]"), error))?;
    }
    Ok((id, None))
}

fn add_body(world: &mut AnyWorld, body: &format::Body, units: Units) -> Result<BodyId, Error> {
    let definition = match body.kind {
        BodyKind::Static => Body::fixed(),
        BodyKind::Kinematic => Body::kinematic(),
        BodyKind::Dynamic if body.bullet => Body::bullet(),
        BodyKind::Dynamic => Body::dynamic(),
    };
    let definition = definition.at(units.vector(body.position)).angle(units.turn(body.angle));
    let definition = definition.velocity(units.vector(body.velocity)).spin(units.turn(body.spin));
    world.add_body(if body.fixed_rotation { definition.fixed_rotation() } else { definition })
}

fn define_gait(gait: &format::Gait, units: Units) -> Gait {
    let mut definition = gait.up.map_or(Gait::top_down(), |up| Gait::new(units.direction(up)));
    definition = gait.max_slope.map_or(definition, |angle| definition.max_slope(angle));
    definition = gait.step_height.map_or(definition, |height| definition.step_height(units.length(height)));
    definition = gait.snap_distance.map_or(definition, |depth| definition.snap_distance(units.length(depth)));
    gait.push_force.map_or(definition, |force| definition.push_force(units.force(force)))
}

/// The shape's tag is its body's index in the scene, which is how events name it.
fn add_shape(
    world: &mut AnyWorld,
    maps: &mut Maps,
    body: BodyId,
    shape: &format::Shape,
    owner: &format::Body,
    tag: u32,
    units: Units,
) -> Result<(), OutlineError> {
    let Geometry::Tiles(tiles) = &shape.geometry else {
        world.add_shape(body, define_shape(shape, &mut Buffers::default(), owner, tag, units)?)?;
        return Ok(());
    };
    if shape.sensor {
        return Err(Error::WrongShapeKind.into());
    }
    let terrain = Terrain::tiles(maps.lend(tiles, units)).friction(shape.friction).restitution(shape.restitution);
    let terrain = terrain.filter(Filter::new().group(owner.group)).tag(tag);
    let terrain = if owner.hook.is_some() { terrain.hooked() } else { terrain };
    world.add_terrain(body, shape.one_way.map_or(terrain, |side| terrain.one_way(units.direction(side))))?;
    Ok(())
}

/// What a shape borrows until it is added.
#[derive(Default)]
struct Buffers {
    corners: Vec<Vec2>,
    pieces: Vec<Convex>,
}

fn define_shape<'a>(
    shape: &format::Shape,
    Buffers { corners, pieces }: &'a mut Buffers,
    owner: &format::Body,
    tag: u32,
    units: Units,
) -> Result<Shape<'a>, OutlineError> {
    if let Geometry::Polygon { points } | Geometry::Outline { points } | Geometry::Chain { points, .. } =
        &shape.geometry
    {
        corners.extend(points.iter().map(|&point| Vec2::from(units.vector(point))));
    }
    let mut definition = match shape.geometry {
        Geometry::Circle { center, radius } => Shape::circle_at(units.vector(center), units.length(radius)),
        Geometry::Capsule { a, b, radius } => Shape::capsule(units.vector(a), units.vector(b), units.length(radius)),
        Geometry::Polygon { .. } => Shape::polygon(corners),
        Geometry::Outline { .. } => Ok(define_outline(corners, pieces, units)?),
        Geometry::Segment { a, b } => Shape::segment(units.vector(a), units.vector(b)),
        Geometry::Chain { closed: true, .. } => Shape::chain_loop(corners),
        Geometry::Chain { closed: false, .. } => Shape::chain(corners),
        Geometry::Tiles(_) => Err(Error::WrongShapeKind),
    }?
    .density(units.density(shape.density))
    .friction(shape.friction)
    .restitution(shape.restitution)
    .filter(Filter::new().group(owner.group))
    .tag(tag);
    if shape.sensor {
        definition = definition.sensor();
    }
    if owner.hook.is_some() && !shape.sensor {
        definition = definition.hooked();
    }
    if let Some(side) = shape.one_way {
        definition = definition.one_way(units.direction(side));
    }
    Ok(definition)
}

/// A crossing is placed in the scene's frame.
fn define_outline<'a>(corners: &[Vec2], pieces: &'a mut Vec<Convex>, units: Units) -> Result<Shape<'a>, OutlineError> {
    pieces.resize(corners.len().min(MAX_PIECES), Convex::POINT);
    if let Err(mut error) = decompose(corners, pieces) {
        if let OutlineError::Crosses { at, .. } = &mut error {
            *at = Vec2::from(units.direction((*at).into())) / units.scale;
        }
        return Err(error);
    }
    Ok(Shape::outline(corners, pieces)?)
}
