//! The gorge and its castles, in pixels. They are drawn in Tiled, as `levels/catapult.tmx`.

use backstop::geometry::Convex;
use backstop::{AnyWorld, Body, Error, Joint, Shape, Vec2};
use backstop_tiled::{Figure, Level, Object, Wall, include_level};

use super::piece::{Material, Piece};

pub static MAP: &Level = include_level!("catapult");
/// The object layers that are played in turn.
pub const CASTLES: [&str; 3] = ["castle 1", "castle 2", "castle 3"];
/// The outline of the cliffs, and their terrain.
pub const LAND: &[Vec2] = MAP.object("land").expect("the map needs land").points;
pub const CLIFFS: Wall = MAP.object("land").unwrap().wall.expect("the land must be solid");
/// Where the bridge's planks are tied to each other and to the cliffs.
pub const KNOTS: &[Vec2] = MAP.object("bridge").expect("the map needs a bridge").points;
/// Where the catapult stands.
pub const STAND: Vec2 = MAP.object("catapult").expect("the map needs a catapult").position;
/// The surface of the river.
pub const WATER: f32 = 222.0;

/// The force that snaps a rope of the bridge: some ten times what it bears with a goblin on it.
const ROPE_STRENGTH: f32 = 1.2e6;
/// The torque of friction in a knot, which brings a broken bridge to rest.
const KNOT_FRICTION: f32 = 6e3;

/// Adds the cliffs, the bridge and a castle.
pub fn build(world: &mut AnyWorld, castle: usize) -> Result<(), Error> {
    let ground = MAP.add_to(world)?;
    let knot = |a, b, at| Joint::revolute(a, b, at).strength(ROPE_STRENGTH, ROPE_STRENGTH).friction(KNOT_FRICTION);
    // The planks stop short of their knots, so that they can strike the cliffs that they are tied to.
    let mut tied = ground;
    for (index, &[from, to]) in (0..).zip(KNOTS.array_windows()) {
        let plank = Piece::new(Material::Plank, index);
        let plank = plank.add(
            world,
            Body::dynamic().at(from).damping(1.0, 1.0),
            Shape::capsule((to - from) * 0.12, (to - from) * 0.88, 1.5)?,
        )?;
        world.add_joint(knot(core::mem::replace(&mut tied, plank), plank, from).collide_connected())?;
    }
    world.add_joint(knot(tied, ground, KNOTS[KNOTS.len() - 1]).collide_connected())?;

    let mut convex_parts = [Convex::POINT; 4];
    for (index, object) in (0..).zip(MAP.objects).filter(|(_, object)| object.layer == CASTLES[castle]) {
        let material = match object.class {
            "goblin" => Material::Goblin,
            "keg" => Material::Keg,
            "roof" => Material::Roof,
            "stone" => Material::Stone,
            _ => Material::Wood,
        };
        let shape = match object.figure {
            Figure::Ellipse => Shape::circle(0.5 * object.size.x)?.rolling_resistance(0.3),
            Figure::Polygon => Shape::outline(&corners(object), &mut convex_parts)?,
            _ => Shape::rect(object.size.x, object.size.y)?,
        };
        Piece::new(material, index).add(world, Body::dynamic().at(object.position), shape)?;
    }
    Ok(())
}

/// The outline of a block or a polygon, about its position.
pub fn corners(object: &Object) -> heapless::Vec<Vec2, 12> {
    let Vec2 { x, y } = object.size * 0.5;
    match object.points {
        [] => [[-x, -y], [x, -y], [x, y], [-x, y]].into_iter().map(Vec2::from).collect(),
        points => points.iter().map(|&point| point - object.position).collect(),
    }
}
