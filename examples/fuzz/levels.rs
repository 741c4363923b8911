//! The tile maps and long chains that terrain reads in place, in metres and at 32 units to the metre.

use std::sync::atomic::{AtomicU8, Ordering};

use backstop::{Bounds, Chain, Rot, Terrain, Tile, TileMap, Vec2};
use fastrand::Rng;

use crate::caller::{ARENA, Caller};

pub const COLUMNS: u16 = 12;
pub const ROWS: u16 = 10;
/// What a cell may hold. The last two are not in the legend.
pub const VALUES: &[u8] = b"XXX/L=~o>^.?";

pub const LEGEND: &[(u8, Tile)] = &[
    (b'X', Tile::SOLID),
    (b'/', Tile::slope(0.0, 1.0)),
    (b'L', Tile::slope(1.0, 0.25)),
    (b'=', Tile::PLATFORM),
    (b'~', Tile::SOLID.friction(0.0)),
    (b'o', Tile::polygon([[0.5, 0.0], [1.0, 0.5], [0.5, 1.0], [0.0, 0.5]]).restitution(0.9)),
    (b'>', Tile::SOLID.conveyor(2.0)),
    (b'^', Tile::slope(0.25, 0.75).one_way()),
];
const CELLS: &[u8] = b"\
    XXXXXXXXXXXX\
    X..........X\
    X....o.....X\
    X..........X\
    X===....^..X\
    X..........X\
    X.....==...X\
    X..........X\
    XL......./XX\
    XXX~~X>>XXXX";
static REWRITABLE: [AtomicU8; CELLS.len()] = [const { AtomicU8::new(0) }; CELLS.len()];

const POINTS: usize = 41;
const INDEX: usize = Chain::index_len(POINTS);

/// Bumpy ground across the arena, or a bumpy ring round it.
const fn outline(ring: bool, unit: f32) -> [Vec2; POINTS] {
    let mut points = [Vec2::ZERO; POINTS];
    let mut n = 0;
    while n < POINTS {
        let along = n as f32 / POINTS as f32;
        let (bump, turn) = (0.25 * Rot::from_angle(25.0 * along).sin(), Rot::from_angle(std::f32::consts::TAU * along));
        let (x, y) = match ring {
            true => ((ARENA + bump) * turn.cos(), (ARENA + bump) * turn.sin()),
            false => (ARENA * (2.4 * along - 1.2), bump + turn.cos() - 0.7 * ARENA),
        };
        points[n] = Vec2::new(x * unit, y * unit);
        n += 1;
    }
    points
}

struct Levels {
    /// Each map, and the sign of y at the corner that is its origin.
    maps: [(TileMap, f32); 4],
    chains: [Chain; 2],
}

macro_rules! levels {
    ($unit:literal) => {{
        static HILLS: [Vec2; POINTS] = outline(false, $unit);
        static RING: [Vec2; POINTS] = outline(true, $unit);
        static INDICES: [[Bounds; INDEX]; 2] = [Chain::index(&HILLS), Chain::index(&RING)];
        let (width, height) = (2.0 * ARENA * $unit / COLUMNS as f32, 2.0 * ARENA * $unit / ROWS as f32);
        Levels {
            maps: [
                (TileMap::new(CELLS, COLUMNS, LEGEND).cell_size(width, height).rows_down().blank(b'.'), 1.0),
                (TileMap::new(CELLS, COLUMNS, LEGEND).cell_size(width, height).rows_down().y_down(), -1.0),
                (TileMap::rewritable(&REWRITABLE, COLUMNS, LEGEND).cell_size(width, height), -1.0),
                (TileMap::new(CELLS, COLUMNS, LEGEND).cell_size(0.2 * width, 0.2 * height), -0.7),
            ],
            chains: [Chain::new(&HILLS, &INDICES[0]), Chain::new(&RING, &INDICES[1]).closed()],
        }
    }};
}

static METRES: Levels = levels!(1.0);
static PIXELS: Levels = levels!(32.0);
static RAGGED: TileMap = TileMap::new(CELLS, COLUMNS + 1, LEGEND);
static UNINDEXED: Chain = Chain::new(&[Vec2::ZERO, Vec2::X, Vec2::Y], &[]);

/// Fills the rewritable map. Only one seed may be played at a time, since all share it.
pub fn rewrite(level: u32) {
    let mut rng = Rng::with_seed(level.into());
    for (index, cell) in REWRITABLE.iter().enumerate() {
        let filled = index < COLUMNS.into() || rng.u8(..5) == 0;
        cell.store(if filled { VALUES[rng.u32(..VALUES.len() as u32) as usize] } else { 0 }, Ordering::Relaxed);
    }
}

/// Every level that a world can hold.
pub fn all() -> Vec<Terrain> {
    let of = |levels: &'static Levels| {
        levels.maps.iter().map(|(map, _)| Terrain::tiles(map)).chain(levels.chains.iter().map(Terrain::chain))
    };
    of(&METRES).chain(of(&PIXELS)).chain([Terrain::chain(&UNINDEXED)]).collect()
}

/// Terrain, and the place for its body that puts it in the arena.
pub fn pick(caller: &mut Caller) -> (Terrain, Vec2) {
    let levels = if caller.style.unit == 1.0 { &METRES } else { &PIXELS };
    match caller.below(32) as usize {
        0 => (Terrain::tiles(&RAGGED), Vec2::ZERO),
        1 => (Terrain::chain(&UNINDEXED), Vec2::ZERO),
        choice @ 2..12 => (Terrain::chain(&levels.chains[choice % 2]), Vec2::ZERO),
        choice => {
            let (map, side) = &levels.maps[choice % 4];
            (Terrain::tiles(map), Vec2::new(-1.0, *side) * (ARENA * caller.style.unit))
        }
    }
}
