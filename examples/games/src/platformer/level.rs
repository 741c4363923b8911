//! The level, in pixels.

use backstop::{Tile, TileMap, Vec2};

pub const TILE: f32 = 16.0;
const COLUMNS: u16 = 104;

/// `B` is a brick that a shot breaks, `o` a coin and `s` a slime.
const CELLS: &[u8] = b"\
    #.................................................................####.................................#\
    #.................................................................####.................................#\
    #.................................................................####.................................#\
    #.................................................................####.................................#\
    #.................................................................####.................................#\
    #.................oo..............................................####..........................o......#\
    #................====...oo..............o..o....s............o....####.......................###########\
    #......................====......#####........#####L........===....BB.................o......###########\
    #............o................o..#####........######L..............BB................===.....###########\
    #........../####ab..........=====#####........#######L.............BB.......o.o..............###########\
    #........./#######ab.............#####........########L............BB..................s.....###########\
    #....ooo./##########ab....s......#####........###########################.........#########..###########\
    ######################################........###########################.........#########..###########\
    ######################################........###########################.........#########..###########\
    ########################################################################################################";

const LEGEND: &[(u8, Tile)] = &[
    (b'#', Tile::SOLID),
    (b'B', Tile::SOLID),
    (b'=', Tile::PLATFORM),
    (b'/', Tile::slope(0.0, 1.0)),
    (b'L', Tile::slope(1.0, 0.0)),
    (b'a', Tile::slope(1.0, 0.5)),
    (b'b', Tile::slope(0.5, 0.0)),
];
pub static MAP: TileMap = TileMap::new(CELLS, COLUMNS, LEGEND).cell_size(TILE, TILE).rows_down().y_down();
pub const SIZE: Vec2 = at(COLUMNS as f32, 15.0);

const fn at(column: f32, row: f32) -> Vec2 {
    Vec2::new(column * TILE, row * TILE)
}

/// The middle of every cell that holds this letter.
pub fn every(letter: u8) -> impl Iterator<Item = Vec2> {
    let cells = (0u16..).zip(CELLS).filter(move |&(_, &cell)| cell == letter);
    cells.map(|(i, _)| at(f32::from(i % COLUMNS) + 0.5, f32::from(i / COLUMNS) + 0.5))
}

/// The hero starts at the first, and comes back to the last that was passed.
pub const CHECKPOINTS: [Vec2; 4] = [at(3.5, 11.5), at(35.5, 6.5), at(71.5, 10.5), at(82.5, 10.5)];
pub const FLAG: Vec2 = at(100.5, 4.5);
/// The surface of the lava, at the bottom of every pit.
pub const LAVA: f32 = 13.0 * TILE;

pub const CRATE_SIZE: f32 = 14.0;
/// One on the brow of the hill, a pyramid, and one by the bricks.
pub const CRATES: [Vec2; 5] = [at(15.0, 8.56), at(59.0, 10.56), at(60.0, 10.56), at(59.5, 9.68), at(64.0, 10.56)];

pub const LIFT_SIZE: Vec2 = Vec2::new(31.0, 6.0);
/// Each moving platform's two stops, and the frames that it takes from one to the other.
pub const LIFTS: [([Vec2; 2], u32); 2] =
    [([at(74.0, 11.1875), at(81.0, 11.1875)], 150), ([at(92.0, 11.1875), at(92.0, 6.1875)], 120)];

pub const PLANKS: usize = 4;

/// Where the bridge's planks are tied to each other and to the cliffs. It is hung slack.
pub fn knot(index: usize) -> Vec2 {
    let across = index as f32 / PLANKS as f32;
    at(38.0 + 8.0 * across, 7.125 + 2.4 * across * (1.0 - across))
}
