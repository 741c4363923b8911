//! A layer of tiles.

use backstop::{Cell, Terrain, TileMap, Vec2};

use crate::Properties;

/// A tile layer. Each cell's byte is the index of its [`Kind`], and 0 is an empty cell.
#[derive(Debug)]
pub struct TileLayer {
    /// Its name, without those of its groups.
    pub name: &'static str,
    /// Whether it and its groups are shown in the editor. A hidden layer is still solid.
    pub visible: bool,
    /// The top left corner of its first cell, which is where its body goes.
    pub origin: Vec2,
    /// Its cells and their shapes, for the world.
    pub map: &'static TileMap,
    /// The same cells, row by row from the top.
    pub cells: &'static [u8],
    /// What each value of a cell stands for.
    pub kinds: &'static [Kind],
    /// The different pictures in the layer. It is empty unless the build script asked for pictures.
    pub pictures: &'static [Picture],
    /// For each cell, its place in `pictures` from 1, or 0 for none. It is empty if that is.
    pub picture_cells: &'static [u16],
    /// The layer's own properties.
    pub properties: Properties,
}

/// All the tiles of a layer that differ only in their pictures.
#[derive(Debug)]
pub struct Kind {
    /// The tile's class, which Tiled called its type before version 1.9.
    pub class: &'static str,
    /// Its solid shape once it is flipped, as for [`Tile::polygon`](backstop::Tile::polygon). Empty if it has none.
    pub corners: &'static [[f32; 2]],
    /// The tile's properties.
    pub properties: Properties,
}

/// A tile of a tileset, and how it is flipped. The diagonal flip comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picture {
    /// The tileset's name.
    pub tileset: &'static str,
    /// The tile's number in that tileset, from 0.
    pub id: u32,
    /// Whether x and y are swapped.
    pub flip_diagonal: bool,
    /// Whether left and right are swapped.
    pub flip_horizontal: bool,
    /// Whether top and bottom are swapped.
    pub flip_vertical: bool,
}

impl TileLayer {
    /// Its terrain, for a static body at its [`origin`](Self::origin).
    pub const fn terrain(&self) -> Terrain {
        Terrain::tiles(self.map)
    }

    /// Whether any of its tiles has a shape.
    pub fn is_solid(&self) -> bool {
        self.kinds.iter().any(|kind| !kind.corners.is_empty())
    }

    /// What a value stands for, such as one from [`AnyWorld::tile`](backstop::AnyWorld::tile). `None` if it is empty.
    pub fn kind(&self, value: u8) -> Option<&'static Kind> {
        self.kinds.get(usize::from(value)).filter(|_| value != 0)
    }

    /// The cells that the map gives a tile of this class.
    pub fn cells_of(&self, class: &str) -> impl Iterator<Item = Cell> {
        let rows = (0..=u16::MAX).zip(self.cells.chunks(self.map.columns().max(1).into()));
        rows.flat_map(move |(row, values)| {
            let is_wanted = move |&(_, &value): &(u16, &u8)| self.kind(value).is_some_and(|kind| kind.class == class);
            (0..=u16::MAX).zip(values).filter(is_wanted).map(move |(column, _)| Cell::new(column, row))
        })
    }

    /// What the map draws in a cell, if the build script asked for pictures.
    pub fn picture(&self, cell: impl Into<Cell>) -> Option<&'static Picture> {
        let Cell { column, row } = cell.into();
        let row = self.picture_cells.chunks(self.map.columns().max(1).into()).nth(row.into())?;
        self.pictures.get(usize::from(*row.get(usize::from(column))?).checked_sub(1)?)
    }
}
