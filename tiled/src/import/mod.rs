//! The build script's side: from a map to Rust source.

mod files;
mod layers;
mod objects;
mod source;
mod surface;
mod tile_layer;
mod tile_shape;

use std::path::{Path, PathBuf};
use std::prelude::rust_2024::*;
use std::{fmt, format, println, vec};

use backstop::{Body, Error, Quantity, Settings, Terrain, Vec2, World};
use tiled::{LayerType, Map, Orientation};

/// Turns a Tiled map into Rust source for a [`Level`](crate::Level).
///
/// ```no_run
/// // The `main` of build.rs. The game then says `include_level!("cave")`.
/// backstop_tiled::Import::new("levels/cave.tmx").pixels_per_unit(16.0).y_up().build("cave")?;
/// # Ok::<(), backstop_tiled::ImportError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Import {
    path: PathBuf,
    pixels_per_unit: f32,
    unit: f32,
    y_up: bool,
    pictures: bool,
}

/// All that is wrong with a map, one problem to a line. Each names the file, and the layer and the place or the line.
pub struct ImportError(Vec<String>);

/// A result whose error is a problem in words, to which each caller adds what it knows of the place.
type Outcome<T> = Result<T, String>;

impl Import {
    /// The map in this `.tmx` file. By default a unit is a pixel and y points down, as in Tiled.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self { path: path.as_ref().into(), pixels_per_unit: 1.0, unit: 1.0, y_up: false, pictures: false }
    }

    /// How many of the map's pixels make one of the game's units.
    pub fn pixels_per_unit(self, pixels_per_unit: f32) -> Self {
        Self { pixels_per_unit, ..self }
    }

    /// The world's [`Settings::unit`], which decides what is too thin or too far away. It scales nothing.
    pub fn unit(self, units_per_metre: f32) -> Self {
        Self { unit: units_per_metre, ..self }
    }

    /// The game's y axis points up. The origin stays where it is, so a finite map hangs below it.
    pub fn y_up(self) -> Self {
        Self { y_up: true, ..self }
    }

    /// Keeps [each cell's picture](crate::TileLayer::picture), for two more bytes a cell.
    pub fn pictures(self) -> Self {
        Self { pictures: true, ..self }
    }

    /// The source: one expression, of type `&'static Level`. Words from the map are in it only as string literals.
    ///
    /// # Errors
    /// If a file cannot be read, or the map holds something that a world cannot use.
    pub fn source(&self) -> Result<String, ImportError> {
        self.convert(&files::load(&self.path)?.0).map(|(source, _)| source)
    }

    /// Writes the source where [`include_level!`](crate::include_level) finds it by `name`, and has Cargo run the
    /// build script again when the map, a tileset or a template changes.
    ///
    /// # Errors
    /// Those of [`source`](Self::source), or if it is not called from a build script.
    pub fn build(&self, name: &str) -> Result<(), ImportError> {
        let folder = std::env::var_os("OUT_DIR").ok_or_else(|| self.error("`build` is for build scripts"))?;
        let (map, files) = files::load(&self.path)?;
        let (source, is_solid) = self.convert(&map)?;
        let output = Path::new(&folder).join(format!("{name}.rs"));
        std::fs::write(&output, source).map_err(|error| self.error(&format!("cannot write {output:?}: {error}")))?;
        for file in files {
            println!("cargo::rerun-if-changed={}", file.display());
        }
        if !is_solid {
            let advice = "give tiles, objects or layers the property `solid`";
            println!("cargo::warning={}: nothing is solid; {advice}", self.path.display());
        }
        Ok(())
    }

    /// The source, and whether anything in it is solid.
    fn convert(&self, map: &Map) -> Result<(String, bool), ImportError> {
        self.check_map(map).map_err(|problem| self.error(&problem))?;
        let (mut tile_layers, mut objects, mut problems) = (Vec::new(), Vec::new(), Vec::new());
        for layer in layers::flatten(map) {
            let mut keep = |list: &mut Vec<Item>, outcome: Result<Item, Vec<String>>| match outcome {
                Ok(item) => list.push(item),
                Err(found) => problems.extend(found.iter().map(|problem| format!("layer {:?}, {problem}", layer.path))),
            };
            match layer.layer.layer_type() {
                LayerType::Tiles(tiles) => keep(&mut tile_layers, tile_layer::convert(self, &layer, &tiles)),
                LayerType::Objects(list) => list.objects().for_each(|object| {
                    keep(&mut objects, objects::convert(self, &layer, &object).map_err(|problem| vec![problem]));
                }),
                LayerType::Image(_) | LayerType::Group(_) => {}
            }
        }
        if !problems.is_empty() {
            return Err(ImportError(problems.iter().flat_map(|problem| self.error(problem).0).collect()));
        }
        let size = self.size(map.width as f32 * map.tile_width as f32, map.height as f32 * map.tile_height as f32);
        let is_solid = tile_layers.iter().chain(&objects).any(|item| item.is_solid);
        let [tile_layers, objects] = [tile_layers, objects].map(|items| items.into_iter().map(|item| item.source));
        Ok((source::level(size, tile_layers, objects, &map.properties), is_solid))
    }

    fn check_map(&self, map: &Map) -> Outcome<()> {
        if !(self.pixels_per_unit.is_normal() && self.pixels_per_unit > 0.0) {
            Err(format!("`pixels_per_unit` is {}, and must be above 0", self.pixels_per_unit))
        } else if let Err(error) = World::<1, 1, 1>::new().set_settings(Settings::new().unit(self.unit)) {
            Err(format!("`unit` is {}: {error}", self.unit))
        } else if map.orientation != Orientation::Orthogonal {
            Err(format!("the map is {}, and only an orthogonal one can be used", map.orientation))
        } else if map.tile_width == 0 || map.tile_height == 0 {
            Err("the map's tiles have no width or no height".into())
        } else {
            Ok(())
        }
    }

    fn error(&self, problem: &str) -> ImportError {
        ImportError(vec![format!("{}: {problem}", self.path.display())])
    }

    /// A width and height in pixels, in the game's units.
    fn size(&self, width: f32, height: f32) -> Vec2 {
        Vec2::new(width / self.pixels_per_unit, height / self.pixels_per_unit)
    }

    /// A point of the map, in the game's frame.
    fn point(&self, pixel: Vec2) -> Vec2 {
        self.size(pixel.x, if self.y_up { 0.0 - pixel.y } else { pixel.y })
    }

    /// Adds a terrain to a world like the game's, so that what that would refuse stops the build instead.
    fn try_out(&self, origin: Vec2, terrain: Terrain) -> Outcome<()> {
        let mut world = World::<1, 1, 1, 0, 0, 1>::new();
        let body = world.set_settings(Settings::new().unit(self.unit));
        let body = body.and_then(|()| world.add_body(Body::fixed().at(origin)));
        body.and_then(|body| world.add_terrain(body, terrain)).map(drop).map_err(|error| match error {
            Error::Concave => "its shape is concave; draw it as a solid polygon in an object layer".into(),
            Error::TooSmall(Quantity::Position) | Error::TooLarge(Quantity::Position) => {
                format!("it is too far from the origin for a `unit` of {}; give the import the world's own", self.unit)
            }
            Error::TooSmall(Quantity::Size) => {
                format!("it is under 2 mm thick, or has an edge that short, at a `unit` of {}", self.unit)
            }
            error => error.to_string(),
        })
    }
}

/// A tile layer or an object that has been converted.
struct Item {
    source: String,
    is_solid: bool,
}

impl fmt::Display for ImportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("\n"))
    }
}

/// The same words, because this is what a `main` that returns an error prints.
impl fmt::Debug for ImportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for ImportError {}
