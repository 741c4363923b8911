//! What a cell of a tile map holds.

use crate::error::{Error, Quantity};
use crate::math::Vec2;

/// A convex piece that stands in a cell of a [`TileMap`](crate::TileMap), and its surface.
///
/// It is described as the player sees it, whichever way y and the rows run: `[0.0, 0.0]` is the cell's bottom left
/// corner and `[1.0, 1.0]` its top right. The world checks it when the map is added.
///
/// ```
/// use backstop::Tile;
///
/// const ICE: Tile = Tile::SOLID.friction(0.0);
/// const GENTLE_RAMP: [Tile; 2] = [Tile::slope(0.0, 0.5), Tile::slope(0.5, 1.0)];
/// const OVERHANG: Tile = Tile::polygon([[0.0, 1.0], [1.0, 1.0], [1.0, 0.0]]);
/// const STAIRS: Tile = Tile::polygon([[0.0, 0.0], [1.0, 1.0]]).one_way();
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Tile {
    corners: [Vec2; 4],
    count: u8,
    /// Whether the tile covers its whole cell.
    full: bool,
    pub(crate) one_way: bool,
    pub(crate) friction: Option<f32>,
    pub(crate) restitution: Option<f32>,
    pub(crate) speed: Option<f32>,
}

impl Tile {
    /// The whole cell.
    pub const SOLID: Self = Self::slope(1.0, 1.0);
    /// A [one-way](Self::one_way) line along the top of the cell.
    pub const PLATFORM: Self = Self::polygon([[0.0, 1.0], [1.0, 1.0]]).one_way();

    /// Ground whose top runs between these heights at the cell's left and right edges, each from 0 to 1.
    pub const fn slope(left: f32, right: f32) -> Self {
        Self::polygon([[0.0, 0.0], [1.0, 0.0], [1.0, right], [0.0, left]])
    }

    /// A convex polygon of 3 or 4 corners, wound either way, or a line between 2. Coordinates are from 0 to 1.
    pub const fn polygon<const N: usize>(corners: [[f32; 2]; N]) -> Self {
        const { assert!(2 <= N && N <= 4, "a tile has 2, 3 or 4 corners") };
        let [a, b, c, d] = match corners.as_slice() {
            [a, b, c, d] => [a, b, c, d],
            [a, b, c] => [a, b, c, c],
            [a, b] => [a, b, b, b],
            _ => [&[0.0; 2]; 4],
        };
        let [a, b, c, d] = [point(a), point(b), point(c), point(d)];
        // The diagonals' cross product is twice the signed area.
        let area = 0.5 * between(a, c).cross(between(b, d));
        let (mut corners, mut count, mut turns) = (if area < 0.0 { [d, c, b, a] } else { [a, b, c, d] }, 4, 0);
        // Goes round twice, dropping corners that are repeated or lie on a straight edge.
        while turns < 8 && count > 2 {
            let [a, b, c, d] = corners;
            let (into, out) = (between(a, b), between(b, c));
            if into.cross(out) == 0.0 && into.dot(out) >= 0.0 {
                (corners, count) = ([a, c, d, d], count - 1);
            } else {
                corners = if count == 4 { [b, c, d, a] } else { [b, c, a, a] };
            }
            turns += 1;
        }
        Self { corners, count, full: area.abs() == 1.0, one_way: false, friction: None, restitution: None, speed: None }
    }

    /// Makes the tile solid only to what comes from above.
    pub const fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    /// Its own [friction](crate::Shape::friction), in place of the terrain's.
    pub const fn friction(self, friction: f32) -> Self {
        Self { friction: Some(friction), ..self }
    }

    /// Its own [restitution](crate::Shape::restitution), in place of the terrain's.
    pub const fn restitution(self, restitution: f32) -> Self {
        Self { restitution: Some(restitution), ..self }
    }

    /// Makes the tile a conveyor, whose top runs to the right at this speed, in units a second.
    pub const fn conveyor(self, speed: f32) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// The corners, anticlockwise as the player sees them.
    pub(crate) fn corners(&self) -> &[Vec2] {
        self.corners.get(..self.count.into()).unwrap_or(&[])
    }

    pub(crate) fn is_full(&self) -> bool {
        self.full
    }

    /// The tile as an entry of a legend that is kept in bytes. Saved worlds hold these, so the layout never changes.
    pub(crate) fn pack(&self, value: u8) -> PackedTile {
        let own = [self.friction, self.restitution, self.speed];
        let [friction, restitution, speed] = own.map(|own| u8::from(own.is_some()));
        let mut packed = [[0; 4]; 12];
        let [head, corners @ .., a, b, c] = &mut packed;
        *head = [value, self.count, self.one_way.into(), friction | restitution << 1 | speed << 2];
        for (word, number) in corners.iter_mut().zip(self.corners().iter().flat_map(|corner| [corner.x, corner.y])) {
            *word = number.to_le_bytes();
        }
        [*a, *b, *c] = own.map(|own| own.unwrap_or(0.0).to_le_bytes());
        packed
    }

    /// The value and the tile that were [packed](Self::pack).
    pub(crate) fn unpack(&[[value, count, one_way, own], ref numbers @ ..]: &PackedTile) -> (u8, Self) {
        let [ax, ay, bx, by, cx, cy, dx, dy, friction, restitution, speed] = numbers.map(f32::from_le_bytes);
        let corners @ [a, b, c, d] = [Vec2::new(ax, ay), Vec2::new(bx, by), Vec2::new(cx, cy), Vec2::new(dx, dy)];
        let tile = Self {
            corners,
            count: if matches!(count, 3 | 4) { count } else { 2 },
            full: count == 4 && between(a, c).cross(between(b, d)) == 2.0,
            one_way: one_way != 0,
            friction: (own & 1 != 0).then_some(friction),
            restitution: (own & 2 != 0).then_some(restitution),
            speed: (own & 4 != 0).then_some(speed),
        };
        (value, tile)
    }

    /// Checks that it is convex and inside its cell.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let ring = || self.corners().iter().copied().cycle();
        for corner in self.corners() {
            Quantity::Position.within(corner.x, 0.0, 1.0)?;
            Quantity::Position.within(corner.y, 0.0, 1.0)?;
        }
        let mut turns = self.corners().iter().zip(ring().skip(1)).zip(ring().skip(2));
        if turns.any(|((&a, b), c)| (b - a).cross(c - b) < 0.0) { Err(Error::Concave) } else { Ok(()) }
    }
}

const fn point(&[x, y]: &[f32; 2]) -> Vec2 {
    Vec2::new(x, y)
}

const fn between(from: Vec2, to: Vec2) -> Vec2 {
    Vec2::new(to.x - from.x, to.y - from.y)
}

/// An entry of a legend, as 12 words of 4 bytes.
pub(crate) type PackedTile = [[u8; 4]; 12];
