//! Converting a tile layer: its cells are numbered afresh, so that each fits in a byte.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::prelude::rust_2024::*;
use std::{format, vec};

use backstop::{Terrain, TileMap, Vec2};
use tiled::{ChunkData, LayerTile, TileLayer};

use super::layers::FlatLayer;
use super::surface::Surface;
use super::tile_shape::TileShape;
use super::{Import, Item, Outcome, source};

/// The most cells in a layer: 16 MB of flash. One stray tile far out in an infinite map would otherwise take gigabytes.
const MAX_CELLS: i64 = 1 << 24;
const EMPTY_KIND: &str = "Kind { class: \"\", corners: &[], properties: Properties(&[]) }";

/// The cells that are kept, in Tiled's columns and rows.
struct Area {
    first: [i32; 2],
    columns: u16,
    rows: u16,
}

/// The different tiles of a layer, as source.
#[derive(Default)]
struct Palette {
    /// Each `Kind`, with its `Tile` if it is solid. The first has the value 1.
    kinds: Vec<(String, Option<String>)>,
    pictures: Vec<String>,
    is_full: bool,
}

pub(super) fn convert(import: &Import, layer: &FlatLayer, tiles: &TileLayer) -> Result<Item, Vec<String>> {
    let surface = layer.surface.clone().map_err(|problem| vec![problem])?;
    let Area { first, columns, rows } = area(tiles).map_err(|problem| vec![problem])?;
    let (mut palette, mut seen, mut problems) = (Palette::default(), HashMap::new(), Vec::new());
    let (mut cells, mut picture_cells) = (Vec::new(), Vec::new());
    for row in (first[1]..).take(rows.into()) {
        for column in (first[0]..).take(columns.into()) {
            let (value, picture) = tiles.get_tile(column, row).map_or((0, 0), |tile| {
                // A tile's problem is told once, at the first cell that has it.
                *seen.entry((tile.tileset_index(), tile.id(), flips(&tile))).or_insert_with(|| {
                    palette.add(import, layer, &surface, &tile).unwrap_or_else(|problem| {
                        let (id, set) = (tile.id(), &tile.get_tileset().name);
                        problems.push(format!("column {column}, row {row}, tile {id} of {set:?}: {problem}"));
                        (0, 0)
                    })
                })
            });
            cells.push(value);
            picture_cells.extend(import.pictures.then_some(picture));
        }
    }
    if !problems.is_empty() {
        return Err(problems);
    }

    let pixels = Vec2::new(layer.layer.map().tile_width as f32, layer.layer.map().tile_height as f32);
    let corner = layer.offset + Vec2::new(first[0] as f32 * pixels.x, first[1] as f32 * pixels.y);
    let (origin, size) = (import.point(corner), import.size(pixels.x, pixels.y));
    let cells: &[u8] = cells.leak();
    let is_solid = palette.kinds.iter().any(|(_, tile)| tile.is_some());
    if is_solid {
        let map = Box::leak(Box::new(TileMap::new(cells, columns, &[]).cell_size(size.x, size.y)));
        import.try_out(origin, Terrain::tiles(map)).map_err(|problem| vec![format!("as a whole: {problem}")])?;
    }

    let legend = (1..).zip(&palette.kinds).filter_map(|(value, kind)| Some(format!("({value}, {})", kind.1.as_ref()?)));
    let source = format!(
        "{{\nstatic CELLS: [u8; {count}] = *b\"\\\n{cells}\";\n\
         static MAP: TileMap = TileMap::new(&CELLS, {columns}, {legend})\
         .cell_size({width}, {height}).rows_down(){y_down};\n\
         TileLayer {{ name: {name:?}, visible: {visible}, origin: {origin}, map: &MAP, cells: &CELLS,\n\
         kinds: {kinds},\npictures: {pictures},\npicture_cells: &{picture_cells:?},\nproperties: {properties} }}\n}}",
        count = cells.len(),
        cells = cells.chunks(columns.into()).map(escaped_row).collect::<String>(),
        legend = source::lines(legend),
        width = source::float(size.x),
        height = source::float(size.y),
        y_down = if import.y_up { "" } else { ".y_down()" },
        name = layer.layer.name,
        visible = layer.visible,
        origin = source::vector(origin),
        kinds = source::lines([EMPTY_KIND.into()].into_iter().chain(palette.kinds.iter().map(|kind| kind.0.clone()))),
        pictures = source::lines(palette.pictures),
        properties = source::properties(&layer.layer.properties),
    );
    Ok(Item { source, is_solid })
}

/// A line of a byte string, which compiles far faster than an array of numbers.
fn escaped_row(row: &[u8]) -> String {
    row.iter().map(|value| format!("\\x{value:02x}")).chain(["\\\n".into()]).collect()
}

fn flips(tile: &LayerTile) -> [bool; 3] {
    [tile.flip_d, tile.flip_h, tile.flip_v]
}

impl Palette {
    /// Takes in a tile that is new to the layer, and returns the numbers of its kind and of its picture.
    fn add(&mut self, import: &Import, layer: &FlatLayer, surface: &Surface, tile: &LayerTile) -> Outcome<(u8, u16)> {
        let data = tile.get_tile().ok_or("the tileset has no such tile")?;
        let shape = TileShape::of(import, tile, &data, surface)?;
        if shape.is_some() {
            layer.check_solid()?;
        }
        let corners = shape.as_ref().map_or(&[][..], |shape| &shape.corners);
        let (class, properties) = (&data.user_type, source::properties(&data.properties));
        let kind = format!("Kind {{ class: {class:?}, corners: &{corners:?}, properties: {properties} }}");
        let kind = (kind, shape.as_ref().map(TileShape::source));
        let index = self.kinds.iter().position(|known| *known == kind).unwrap_or(self.kinds.len());
        let picture = if import.pictures { self.pictures.len() + 1 } else { 0 };

        let (Ok(value), Ok(picture)) = (u8::try_from(index + 1), u16::try_from(picture)) else {
            let advice = "a layer can have 255 kinds of tile and 65,535 pictures; move some tiles to another layer";
            return if std::mem::replace(&mut self.is_full, true) { Ok((0, 0)) } else { Err(advice.into()) };
        };
        self.kinds.extend((index == self.kinds.len()).then_some(kind));
        self.pictures
            .extend(import.pictures.then(|| source::picture(&tile.get_tileset().name, tile.id(), flips(tile))));
        Ok((value, picture))
    }
}

/// All of a finite layer, or the box round the tiles of an infinite one.
fn area(tiles: &TileLayer) -> Outcome<Area> {
    let (first, last) = match tiles {
        TileLayer::Finite(layer) => ([0, 0], [layer.width(), layer.height()].map(|count| i64::from(count) - 1)),
        TileLayer::Infinite(layer) => {
            let (width, height) = (i64::from(ChunkData::WIDTH), i64::from(ChunkData::HEIGHT));
            let used = layer.chunks().flat_map(|((across, down), chunk)| {
                let cells = (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]));
                let cells = cells.filter(move |&[x, y]| chunk.get_tile(x as i32, y as i32).is_some());
                cells.map(move |[x, y]| [i64::from(across) * width + x, i64::from(down) * height + y])
            });
            let boxes = used.map(|cell| (cell, cell));
            let union = boxes.reduce(|a, b| ([0, 1].map(|i| a.0[i].min(b.0[i])), [0, 1].map(|i| a.1[i].max(b.1[i]))));
            union.unwrap_or_default()
        }
    };
    let span = format!("from column {}, row {} to column {}, row {}", first[0], first[1], last[0], last[1]);
    let size = [0, 1].map(|axis| u16::try_from(last[axis] - first[axis] + 1));
    let area = match size {
        [Ok(columns @ 1..), Ok(rows @ 1..)] if i64::from(columns) * i64::from(rows) <= MAX_CELLS => {
            Area { first: first.map(|index| index as i32), columns, rows }
        }
        _ => return Err(format!("{span}: a layer has 1 to 65,535 columns and rows, and up to 16,777,216 cells")),
    };
    // The `tiled` crate does not count a layer's tiles, and panics when asked for one that the file left out.
    let last_tile = catch_unwind(AssertUnwindSafe(|| tiles.get_tile(last[0] as i32, last[1] as i32)));
    last_tile.map(|_| area).map_err(|_| format!("{span}: the file has fewer tiles than that"))
}
