//! What an object layer holds.

use backstop::{Chain, Terrain, Vec2};

use crate::{Picture, Properties};

/// An object, in the level's frame: its rotation and its layers' offsets are already applied.
#[derive(Debug)]
pub struct Object {
    /// Tiled's number for it, by which a [property](crate::Value::Object) refers to it.
    pub id: u32,
    /// Its name.
    pub name: &'static str,
    /// Its class, or else its tile's. Tiled called that its type before version 1.9.
    pub class: &'static str,
    /// The name of its layer.
    pub layer: &'static str,
    /// Whether it, its layer and its groups are shown in the editor.
    pub visible: bool,
    /// What was drawn.
    pub figure: Figure,
    /// Its centre if it has a size, and otherwise the position that Tiled shows.
    pub position: Vec2,
    /// Its rotation in radians, as for [`Body::angle`](backstop::Body::angle).
    pub angle: f32,
    /// Its width and height before rotation. They are 0 for a point, a polygon and a polyline.
    pub size: Vec2,
    /// The corners of a polygon or polyline, or the outline of anything that is a wall. Otherwise it is empty.
    pub points: &'static [Vec2],
    /// Its terrain, if it is solid.
    pub wall: Option<Wall>,
    /// Its properties, with those of its template and its tile.
    pub properties: Properties,
}

/// The tool that an [`Object`] was drawn with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// A point.
    Point,
    /// A rectangle.
    Rectangle,
    /// An ellipse.
    Ellipse,
    /// A rectangle whose shorter sides are half circles.
    Capsule,
    /// A closed line through the object's points.
    Polygon,
    /// An open line through the object's points.
    Polyline,
    /// A tile that is placed freely.
    Tile(Picture),
    /// These words in a box.
    Text(&'static str),
}

/// The outline of a solid [`Object`], and its surface.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    /// The outline.
    pub chain: &'static Chain,
    /// The direction that is up, if it is one-way.
    pub one_way: Option<Vec2>,
    /// Its friction, if the map gives one.
    pub friction: Option<f32>,
    /// Its restitution, if the map gives one.
    pub restitution: Option<f32>,
}

impl Wall {
    /// Its terrain, for a static body at the origin.
    pub fn terrain(&self) -> Terrain {
        let terrain = Terrain::chain(self.chain);
        let terrain = self.one_way.map_or(terrain, |up| terrain.one_way(up));
        let terrain = self.friction.map_or(terrain, |friction| terrain.friction(friction));
        self.restitution.map_or(terrain, |restitution| terrain.restitution(restitution))
    }
}
