//! A whole map.

use backstop::{AnyWorld, Body, BodyId, Error, Vec2};

use crate::properties::same;
use crate::{Object, Properties, TileLayer};

/// A Tiled map, in the game's units. The origin is Tiled's: the top left corner of a finite map.
#[derive(Debug)]
pub struct Level {
    /// The width and height that Tiled gives the map. An infinite map's layers may reach beyond them.
    pub size: Vec2,
    /// Its tile layers, from the back to the front, out of their groups.
    pub tile_layers: &'static [TileLayer],
    /// The objects of all its object layers, in the order of the file.
    pub objects: &'static [Object],
    /// The map's own properties.
    pub properties: Properties,
}

impl Level {
    /// The first tile layer of this name.
    pub const fn tile_layer(&self, name: &str) -> Option<&'static TileLayer> {
        let mut rest = self.tile_layers;
        while let [layer, later @ ..] = rest {
            if same(layer.name, name) {
                return Some(layer);
            }
            rest = later;
        }
        None
    }

    /// The first object of this name. Unwrapped in a `const`, it makes a missing object stop the build.
    pub const fn object(&self, name: &str) -> Option<&'static Object> {
        let mut rest = self.objects;
        while let [object, later @ ..] = rest {
            if same(object.name, name) {
                return Some(object);
            }
            rest = later;
        }
        None
    }

    /// The objects of this class.
    pub fn objects_of(&self, class: &str) -> impl Iterator<Item = &'static Object> + Clone {
        self.objects.iter().filter(move |object| object.class == class)
    }

    /// Adds all that is solid, and returns the static body at the origin that holds the [walls](Object::wall).
    ///
    /// Each wall and each solid tile layer takes one of `TERRAINS` and one of `SHAPES`. A layer that is not at the
    /// origin also takes a body.
    ///
    /// # Errors
    /// If the world is too small, or its unit is not the one that the level was checked for. Nothing is then added.
    pub fn add_to(&self, world: &mut AnyWorld) -> Result<BodyId, Error> {
        let ground = world.add_body(Body::fixed())?;
        self.objects
            .iter()
            .filter_map(|object| object.wall)
            .try_for_each(|wall| world.add_terrain(ground, wall.terrain()).map(drop))
            .and_then(|()| add_layers(world, ground, self.tile_layers))
            .map(|()| ground)
            .or_else(|error| world.remove_body(ground).and(Err(error)))
    }
}

/// Recurses for each layer that has a body of its own, so that a later failure can remove that body.
fn add_layers(world: &mut AnyWorld, ground: BodyId, mut layers: &'static [TileLayer]) -> Result<(), Error> {
    while let [layer, later @ ..] = layers {
        if layer.is_solid() && layer.origin == Vec2::ZERO {
            world.add_terrain(ground, layer.terrain())?;
        } else if layer.is_solid() {
            let body = world.add_body(Body::fixed().at(layer.origin))?;
            let added = world.add_terrain(body, layer.terrain()).and_then(|_| add_layers(world, ground, later));
            return added.or_else(|error| world.remove_body(body).and(Err(error)));
        }
        layers = later;
    }
    Ok(())
}
