//! Taking layers out of their groups.

use std::format;
use std::prelude::rust_2024::*;

use backstop::Vec2;
use tiled::{Layer, Map};

use super::Outcome;
use super::surface::Surface;

/// A layer, with what it takes from the groups round it.
pub(super) struct FlatLayer<'a> {
    pub layer: Layer<'a>,
    /// Its name after those of its groups, for messages.
    pub path: String,
    /// In pixels.
    pub offset: Vec2,
    pub visible: bool,
    parallax: Vec2,
    pub surface: Outcome<Surface>,
}

impl<'a> FlatLayer<'a> {
    fn new(layer: Layer<'a>, group: Option<&Self>) -> Self {
        let own = Self {
            layer,
            path: layer.name.clone(),
            offset: Vec2::new(layer.offset_x, layer.offset_y),
            visible: layer.visible,
            parallax: Vec2::new(layer.parallax_x, layer.parallax_y),
            surface: Surface::read(&layer.properties).map_err(|problem| format!("in {:?}, {problem}", layer.name)),
        };
        let Some(group) = group else { return own };
        Self {
            layer,
            path: format!("{}/{}", group.path, own.path),
            offset: group.offset + own.offset,
            visible: group.visible && own.visible,
            parallax: Vec2::new(group.parallax.x * own.parallax.x, group.parallax.y * own.parallax.y),
            surface: group.surface.clone().and_then(|outer| Ok(own.surface?.within(&outer))),
        }
    }

    /// Checks that something solid in this layer would be where it is drawn.
    pub fn check_solid(&self) -> Outcome<()> {
        if self.parallax == Vec2::new(1.0, 1.0) {
            Ok(())
        } else {
            Err("it is solid, but its layer has parallax; give the layer `solid` = false".into())
        }
    }
}

/// Every layer that is not a group, from the back to the front.
pub(super) fn flatten(map: &Map) -> Vec<FlatLayer<'_>> {
    let mut waiting: Vec<_> = map.layers().map(|layer| FlatLayer::new(layer, None)).collect();
    let mut flat = Vec::new();
    while let Some(last) = waiting.pop() {
        match last.layer.as_group_layer() {
            Some(group) => waiting.extend(group.layers().map(|layer| FlatLayer::new(layer, Some(&last)))),
            None => flat.push(last),
        }
    }
    flat.reverse();
    flat
}
