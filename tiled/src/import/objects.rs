//! Converting an object, and the chain of one that is solid.

use std::f32::consts::FRAC_PI_2;
use std::prelude::rust_2024::*;
use std::{format, vec};

use backstop::{Chain, Rot, Vec2};
use tiled::{Object, ObjectAlignment, ObjectShape};

use super::layers::FlatLayer;
use super::surface::Surface;
use super::{Import, Item, Outcome, source};
use crate::Wall;

/// The furthest that a chain strays from the curve that it stands for, in pixels.
const CURVE_ERROR: f32 = 0.25;
/// The most segments in a quarter turn. That keeps to `CURVE_ERROR` up to a radius of 50,000 pixels.
const MAX_SEGMENTS: f32 = 256.0;

/// An object in its own frame, in pixels.
struct Drawing {
    /// The variant of `Figure`.
    figure: String,
    size: Vec2,
    center: Vec2,
    /// The line that it is, or that goes round it. It is empty for what cannot be solid.
    outline: Vec<Vec2>,
}

pub(super) fn convert(import: &Import, layer: &FlatLayer, object: &Object) -> Outcome<Item> {
    let name = if object.name.is_empty() { String::new() } else { format!(" {:?}", object.name) };
    let place = format!("object {}{name} at ({}, {})", object.id(), object.x, object.y);
    describe(import, layer, object).map_err(|problem| format!("{place}: {problem}"))
}

fn describe(import: &Import, layer: &FlatLayer, object: &Object) -> Outcome<Item> {
    let tile = object.get_tile().map(|tile| tile.get_tile().ok_or("its tileset has no such tile")).transpose()?;
    let mut properties = tile.as_ref().map(|tile| tile.properties.clone()).unwrap_or_default();
    properties.extend(object.properties.clone());
    let class = tile.as_ref().filter(|_| object.user_type.is_empty()).map_or(&object.user_type, |tile| &tile.user_type);

    let Drawing { figure, size, center, outline } = Drawing::of(object);
    let corner = layer.offset + Vec2::new(object.x, object.y);
    let place = |point: Vec2| import.point(corner + turned(point, object.rotation));
    let mut points: Vec<Vec2> = outline.into_iter().map(place).collect();
    if !(place(center).is_finite() && points.iter().all(|point| point.is_finite())) {
        return Err("its position, size or rotation is not a number".into());
    }

    let own = Surface::read(&object.properties)?;
    let surface = own.within(&layer.surface.clone()?);
    // A marker or a note may lie in a solid layer.
    let is_marker = points.is_empty() && tile.is_none() && !own.is_solid(false);
    let wall = if surface.is_solid(false) && !is_marker {
        layer.check_solid()?;
        Some(wall(import, &points, !matches!(object.shape, ObjectShape::Polyline { .. }), &surface)?)
    } else {
        None
    };
    let is_solid = wall.is_some();
    if !is_solid && !matches!(object.shape, ObjectShape::Polygon { .. } | ObjectShape::Polyline { .. }) {
        points.clear();
    }

    let source = format!(
        "{{\nstatic POINTS: &[Vec2] = {points};\n\
         Object {{ id: {id}, name: {name:?}, class: {class:?}, layer: {layer:?}, visible: {visible}, \
         figure: Figure::{figure},\nposition: {position}, angle: {angle}, size: {size}, points: POINTS,\n\
         wall: {wall},\nproperties: {properties} }}\n}}",
        points = source::list(points.into_iter().map(source::vector)),
        id = object.id(),
        name = object.name,
        visible = layer.visible && object.visible,
        layer = layer.layer.name,
        position = source::vector(place(center)),
        angle = source::float(if import.y_up { 0.0 - object.rotation } else { object.rotation }.to_radians()),
        size = source::vector(import.size(size.x, size.y)),
        wall = source::option(wall),
        properties = source::properties(&properties),
    );
    Ok(Item { source, is_solid })
}

/// The source of a `Wall` through the static `POINTS`.
fn wall(import: &Import, points: &[Vec2], closed: bool, surface: &Surface) -> Outcome<String> {
    if points.is_empty() {
        return Err("a point, a text or a tile object cannot be solid; draw its outline instead".into());
    } else if points.iter().all(|point| *point == points[0]) {
        return Err("it is solid, but has no size".into());
    } else if surface.conveyor.is_some() || surface.slope.is_some() {
        return Err("only a tile can be a conveyor or have `slope_left` and `slope_right`".into());
    }
    let Surface { friction, restitution, .. } = *surface;
    let one_way = surface.is_one_way().then_some(Vec2::new(0.0, if import.y_up { 1.0 } else { -1.0 }));
    let chain = Box::leak(Box::new(Chain::new(points.to_vec().leak(), &[])));
    import.try_out(Vec2::ZERO, Wall { chain, one_way, friction, restitution }.terrain())?;
    Ok(format!(
        "{{\nstatic INDEX: [Bounds; Chain::index_len({count})] = Chain::index(POINTS);\n\
         static CHAIN: Chain = Chain::new(POINTS, &INDEX){closed};\n\
         Wall {{ chain: &CHAIN, one_way: {one_way}, friction: {friction:?}, restitution: {restitution:?} }}\n}}",
        count = points.len(),
        closed = if closed { ".closed()" } else { "" },
        one_way = source::option(one_way.map(source::vector)),
    ))
}

impl Drawing {
    fn of(object: &Object) -> Self {
        let boxed = |figure: &str, width: f32, height: f32, outline: fn(Vec2) -> Vec<Vec2>| {
            let size = Vec2::new(width, height);
            Self { figure: figure.into(), size, center: size * 0.5, outline: outline(size) }
        };
        let line = |figure: &str, points: &[(f32, f32)]| Self {
            outline: points.iter().map(|&(x, y)| Vec2::new(x, y)).collect(),
            ..boxed(figure, 0.0, 0.0, |_| vec![])
        };
        match (&object.shape, object.get_tile()) {
            (&ObjectShape::Rect { width, height }, Some(tile)) => {
                let (set, data) = (tile.get_tileset(), tile.get_tile());
                let picture = data.and_then(|data| data.image_rect).map(|part| [part.width as f32, part.height as f32]);
                let [wide, high] = picture.unwrap_or([set.tile_width as f32, set.tile_height as f32]);
                // Old maps leave out the size of a tile that has not been stretched.
                let (width, height) = if width == 0.0 && height == 0.0 { (wide, high) } else { (width, height) };
                let offset = Vec2::new(set.offset_x as f32 * width / wide, set.offset_y as f32 * height / high);
                let [x, y] = anchor(set.object_alignment);
                let picture = source::picture(&set.name, tile.id(), [tile.flip_d, tile.flip_h, tile.flip_v]);
                let center = offset + Vec2::new((0.5 - x) * width, (0.5 - y) * height);
                Self { center, ..boxed(&format!("Tile({picture})"), width, height, |_| vec![]) }
            }
            (&ObjectShape::Rect { width, height }, None) => {
                boxed("Rectangle", width, height, |size| box_corners(size).into())
            }
            (&ObjectShape::Ellipse { width, height }, _) => {
                boxed("Ellipse", width, height, |size| rounded_box(size, size * 0.5))
            }
            (&ObjectShape::Capsule { width, height }, _) => {
                boxed("Capsule", width, height, |size| rounded_box(size, Vec2::new(0.5, 0.5) * size.x.min(size.y)))
            }
            (ObjectShape::Text { text, width, height, .. }, _) => {
                boxed(&format!("Text({text:?})"), *width, *height, |_| vec![])
            }
            (ObjectShape::Polygon { points }, _) => line("Polygon", points),
            (ObjectShape::Polyline { points }, _) => line("Polyline", points),
            (ObjectShape::Point(..), _) => line("Point", &[]),
        }
    }
}

/// The point of a tile object that its position gives, as fractions of its size from the top left.
fn anchor(alignment: ObjectAlignment) -> [f32; 2] {
    match alignment {
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    }
}

/// Turns a point clockwise on the screen. Right angles are exact, so that a wall that is turned by one stays upright.
pub(super) fn turned(point: Vec2, degrees: f32) -> Vec2 {
    let degrees = degrees.rem_euclid(360.0);
    let point = (0..(degrees / 90.0) as u8).fold(point, |point, _| point.perp());
    if degrees % 90.0 == 0.0 { point } else { Rot::from_angle((degrees % 90.0).to_radians()).apply(point) }
}

pub(super) fn box_corners(size: Vec2) -> [Vec2; 4] {
    [Vec2::ZERO, Vec2::new(size.x, 0.0), size, Vec2::new(0.0, size.y)]
}

/// The outline of a box whose corners are quarters of an ellipse with these radii.
fn rounded_box(size: Vec2, radii: Vec2) -> Vec<Vec2> {
    // A chord across an angle `a` lies at most `radius * a * a / 8` inside its arc.
    let segments = (FRAC_PI_2 / (8.0 * CURVE_ERROR / radii.x.max(radii.y)).sqrt()).ceil().clamp(2.0, MAX_SEGMENTS);
    let mut outline = Vec::new();
    for (quarter, center) in (0u8..).zip(box_corners(size - radii * 2.0)) {
        for step in 0..=segments as u16 {
            let way = turned(-Vec2::X, (f32::from(quarter) + f32::from(step) / segments) * 90.0);
            outline.push(radii + center + Vec2::new(way.x * radii.x, way.y * radii.y));
        }
    }
    outline.dedup();
    if outline.len() > 1 && outline.first() == outline.last() {
        outline.pop();
    }
    outline
}
