//! The solid shape of a tile, from its properties or from Tiled's collision editor.

use std::prelude::rust_2024::*;
use std::{format, vec};

use backstop::{Terrain, Tile, TileMap, Vec2};
use tiled::{FillMode, LayerTile, ObjectData, ObjectShape, TileData, TileRenderSize};

use super::objects::{box_corners, turned};
use super::surface::Surface;
use super::{Import, Outcome};

/// A corner that is drawn within this many pixels of its cell's edge is put on it. Freehand shapes miss by that much.
const SNAP: f32 = 0.5;

/// A tile's shape as the player sees it, and its surface.
pub(super) struct TileShape {
    /// From 0 to 1, with y up. There are 2 to 4.
    pub corners: Vec<[f32; 2]>,
    surface: Surface,
}

impl TileShape {
    /// `None` if the tile is not solid.
    pub fn of(import: &Import, tile: &LayerTile, data: &TileData, layer: &Surface) -> Outcome<Option<Self>> {
        let mut surface = Surface::read(&data.properties)?.within(layer);
        let drawn = data.collision.as_ref().map_or(&[][..], |shapes| shapes.object_data());
        if let [shape] = drawn {
            // A shape in the collision editor has properties too.
            surface = Surface::read(&shape.properties)?.within(&surface);
        }
        if !surface.is_solid(surface.slope.is_some() || !drawn.is_empty()) {
            return Ok(None);
        } else if surface.is_one_way() && (tile.flip_v || tile.flip_d) {
            return Err("it is one-way and is rotated or upside down, but a one-way tile can only face up".into());
        }
        let flipped = |corners: &[[f32; 2]]| corners.iter().map(|&corner| flip(tile, corner)).collect();
        let corners = match (surface.slope, drawn) {
            (Some([left, right]), []) => flipped(&[[0.0, 0.0], [1.0, 0.0], [1.0, right], [0.0, left]]),
            (None, []) if surface.is_one_way() => vec![[0.0, 1.0], [1.0, 1.0]],
            (None, []) => vec![[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
            (None, [shape]) => drawn_corners(tile, data, shape)?,
            (None, _) => return Err(format!("it has {} collision shapes, and a tile can have one", drawn.len())),
            (Some(_), _) => return Err("it has both a slope and a collision shape; remove one".into()),
        };
        // A belt runs round its tile, and a mirror reverses it.
        let way = if tile.flip_d ^ tile.flip_h ^ tile.flip_v { -1.0 } else { 1.0 };
        surface.conveyor = surface.conveyor.map(|speed| way * speed / import.pixels_per_unit);
        let shape = Self { corners, surface };
        shape.check(import, import.size(tile.map().tile_width as f32, tile.map().tile_height as f32))?;
        Ok(Some(shape))
    }

    /// The expression for its [`Tile`].
    pub fn source(&self) -> String {
        let Surface { friction, restitution, conveyor, .. } = self.surface;
        let numbers = [("friction", friction), ("restitution", restitution), ("conveyor", conveyor)];
        let calls = numbers.iter().filter_map(|&(name, number)| Some(format!(".{name}({:?})", number?)));
        let one_way = if self.surface.is_one_way() { ".one_way()" } else { "" };
        format!("Tile::polygon({:?}){one_way}{}", self.corners, calls.collect::<String>())
    }

    fn check(&self, import: &Import, cell: Vec2) -> Outcome<()> {
        // A repeated corner is dropped.
        let tile = Tile::polygon([0, 1, 2, 3].map(|index| self.corners[index.min(self.corners.len() - 1)]));
        let tile = self.surface.friction.map_or(tile, |friction| tile.friction(friction));
        let tile = self.surface.restitution.map_or(tile, |restitution| tile.restitution(restitution));
        let tile = self.surface.conveyor.map_or(tile, |speed| tile.conveyor(speed));
        let map = TileMap::new(&[0], 1, vec![(0, tile)].leak()).cell_size(cell.x, cell.y);
        import.try_out(Vec2::ZERO, Terrain::tiles(Box::leak(Box::new(map))))
    }
}

/// Flips a point of the unit square, with y up. Tiled swaps its own axes first, whose y points down.
fn flip(tile: &LayerTile, [x, y]: [f32; 2]) -> [f32; 2] {
    let [x, y] = if tile.flip_d { [1.0 - y, 1.0 - x] } else { [x, y] };
    [if tile.flip_h { 1.0 - x } else { x }, if tile.flip_v { 1.0 - y } else { y }]
}

/// A shape from the collision editor, which is in the pixels of the tile's picture, as it lies in its cell.
fn drawn_corners(tile: &LayerTile, data: &TileData, shape: &ObjectData) -> Outcome<Vec<[f32; 2]>> {
    let points: Vec<Vec2> = match &shape.shape {
        ObjectShape::Rect { width, height } => box_corners(Vec2::new(*width, *height)).into(),
        ObjectShape::Polygon { points } if (2..=4).contains(&points.len()) => points.iter().map(vector).collect(),
        ObjectShape::Polyline { points } if points.len() == 2 => points.iter().map(vector).collect(),
        _ => return Err("its collision shape must be a rectangle, a polygon of up to 4 corners, or one line".into()),
    };

    let (set, cell) = (tile.get_tileset(), Vec2::new(tile.map().tile_width as f32, tile.map().tile_height as f32));
    let picture = data.image_rect.map(|part| Vec2::new(part.width as f32, part.height as f32));
    let picture = picture.unwrap_or(Vec2::new(set.tile_width as f32, set.tile_height as f32));
    let shown = match set.tile_render_size {
        TileRenderSize::Tile => picture,
        TileRenderSize::Grid if set.fill_mode == FillMode::Stretch || picture.cross(cell) == 0.0 => cell,
        TileRenderSize::Grid => return Err("its tileset's fill mode must be Stretch".into()),
    };
    let offset = Vec2::new(set.offset_x as f32 * shown.x / picture.x, set.offset_y as f32 * shown.y / picture.y);
    let shown = if tile.flip_d { Vec2::new(shown.y, shown.x) } else { shown };

    // A picture stands on its cell's bottom left corner, whatever its size.
    let place = |point: Vec2| {
        let point = Vec2::new(shape.x, shape.y) + turned(point, shape.rotation);
        let [x, y] = flip(tile, [point.x / picture.x, 1.0 - point.y / picture.y]);
        Some([fraction(x * shown.x + offset.x, cell.x)?, fraction(y * shown.y - offset.y, cell.y)?])
    };
    let corners = points.into_iter().map(place).collect::<Option<_>>();
    corners.ok_or_else(|| format!("its collision shape leaves its cell of {} by {} pixels", cell.x, cell.y))
}

fn vector(&(x, y): &(f32, f32)) -> Vec2 {
    Vec2::new(x, y)
}

/// How far across its cell a coordinate is, unless it is outside.
fn fraction(pixels: f32, cell: f32) -> Option<f32> {
    if pixels.abs() <= SNAP {
        Some(0.0)
    } else if (pixels - cell).abs() <= SNAP {
        Some(1.0)
    } else {
        (0.0..cell).contains(&pixels).then_some(pixels / cell)
    }
}
