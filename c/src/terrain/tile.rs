//! What stands in a cell.

use engine::{Error, Tile};

use crate::math::bsVec2;
use crate::result::Outcome;
use crate::values::{BS_AUTO, Bool, Cookie, unless_auto};

/// What stands in each cell that has a certain value. Start with one of the bsMake functions.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsTile {
    /// A convex polygon of 3 or 4 corners, or a line between 2. As the player sees it, (0, 0) is the cell's bottom left
    /// corner and (1, 1) its top right.
    pub corners: [bsVec2; 4],
    pub count: u32,
    /// BS_AUTO, the default, is that of the map's shape.
    pub friction: f32,
    pub restitution: f32,
    /// The speed at which its top runs to the right, as a conveyor's does.
    pub tangent_speed: f32,
    /// The value of its cells.
    pub value: u8,
    /// It is solid only to what comes from above.
    pub is_one_way: Bool,
    pub reserved: [u32; 3],
    pub cookie: Cookie,
}

/// A tile that fills its cell.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakeSolidTile(value: u8) -> bsTile {
    bsMakeSlopeTile(value, 1.0, 1.0)
}

/// Ground whose top runs between these heights at the cell's left and right edges, each from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakeSlopeTile(value: u8, left: f32, right: f32) -> bsTile {
    bsTile::new(value, [[0.0, 0.0], [1.0, 0.0], [1.0, right], [0.0, left]], 4)
}

/// A one-way platform along the top of its cell.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakePlatformTile(value: u8) -> bsTile {
    bsTile { is_one_way: Bool::TRUE, ..bsTile::new(value, [[0.0, 1.0], [1.0, 1.0], [0.0; 2], [0.0; 2]], 2) }
}

impl bsTile {
    fn new(value: u8, corners: [[f32; 2]; 4], count: u32) -> Self {
        Self {
            corners: corners.map(|[x, y]| bsVec2 { x, y }),
            count,
            friction: BS_AUTO,
            restitution: BS_AUTO,
            tangent_speed: 0.0,
            value,
            is_one_way: Bool::FALSE,
            reserved: [0; 3],
            cookie: Cookie::VALID,
        }
    }

    /// The world checks the numbers, when the map is added to it.
    pub fn for_engine(&self) -> Outcome<(u8, Tile)> {
        self.cookie.check()?;
        let [a, b, c, d] = self.corners.map(|corner| [corner.x, corner.y]);
        let mut tile = match self.count {
            0 | 1 => return Err(Error::Flat.into()),
            2 => Tile::polygon([a, b]),
            3 => Tile::polygon([a, b, c]),
            4 => Tile::polygon([a, b, c, d]),
            _ => return Err(Error::TooManyCorners.into()),
        };
        if let Some(friction) = unless_auto(self.friction) {
            tile = tile.friction(friction);
        }
        if let Some(restitution) = unless_auto(self.restitution) {
            tile = tile.restitution(restitution);
        }
        if self.tangent_speed != 0.0 {
            tile = tile.conveyor(self.tangent_speed);
        }
        Ok((self.value, if self.is_one_way.get()? { tile.one_way() } else { tile }))
    }
}
