//! The level, in pixels. It is drawn in Tiled, as `levels/platformer.tmx`, and `build.rs` puts it in flash.

use backstop::{Cell, Vec2};
use backstop_tiled::{Level, Object, TileLayer, include_level};

pub static MAP: &Level = include_level!("platformer");
/// Its tiles' classes are `rock`, `slope`, `platform`, and `brick`, which a shot breaks.
pub const GROUND: &TileLayer = MAP.tile_layer("ground").expect("the map needs a layer called ground");

pub const TILE: f32 = 16.0;
pub const SIZE: Vec2 = MAP.size;
pub const FLAG: Vec2 = MAP.object("flag").expect("the map needs a flag").position;
/// The surface of the lava, at the bottom of every pit.
pub const LAVA: f32 = {
    let lava = MAP.object("lava").expect("the map needs lava");
    lava.position.y - 0.5 * lava.size.y
};
/// Where the bridge's planks are tied to each other and to the cliffs.
pub const KNOTS: &[Vec2] = MAP.object("bridge").expect("the map needs a bridge").points;

pub const CRATE_SIZE: f32 = 14.0;
pub const LIFT_SIZE: Vec2 = Vec2::new(31.0, 6.0);

/// Where each object of this class is: `coin`, `slime`, `crate` or `checkpoint`.
pub fn every(class: &str) -> impl Iterator<Item = Vec2> {
    MAP.objects_of(class).map(|object| object.position)
}

/// The nearest checkpoint to the right of `x`. The hero starts at the first.
pub fn checkpoint_after(x: f32) -> Option<Vec2> {
    every("checkpoint").filter(|point| point.x > x).min_by(|a, b| a.x.total_cmp(&b.x))
}

/// The class of the tile that a cell's value stands for.
pub fn class(value: u8) -> &'static str {
    GROUND.kind(value).map_or("", |kind| kind.class)
}

pub fn middle(cell: Cell) -> Vec2 {
    GROUND.map.cell_bounds(cell).min + Vec2::new(0.5, 0.5) * TILE
}

/// The way of a moving platform.
#[derive(Clone, Copy)]
pub struct Route {
    pub stops: [Vec2; 2],
    /// How long it takes from one stop to the other.
    pub frames: u32,
}

/// Each is a line of the class `lift`, with the property `frames`.
pub fn routes() -> impl Iterator<Item = Route> {
    MAP.objects_of("lift").filter_map(|Object { points, properties, .. }| {
        let frames = properties.number("frames").unwrap_or(120.0).max(1.0) as u32;
        Some(Route { stops: [*points.first()?, *points.last()?], frames })
    })
}
