//! The circuit, in metres. It is worked out while compiling, and stays in flash.

use backstop::{Bounds, Chain, Vec2};

/// The corners of the polygon that the road is a cubic B-spline of.
const KNOTS: [[f32; 2]; 18] = [
    [130.0, 290.0],
    [230.0, 290.0],
    [330.0, 290.0],
    [430.0, 290.0],
    [500.0, 230.0],
    [490.0, 130.0],
    [440.0, 30.0],
    [350.0, 20.0],
    [330.0, 110.0],
    [300.0, 190.0],
    [220.0, 180.0],
    [200.0, 90.0],
    [150.0, 20.0],
    [50.0, 20.0],
    [10.0, 90.0],
    [50.0, 160.0],
    [0.0, 230.0],
    [40.0, 290.0],
];
const STATIONS_TO_A_KNOT: usize = 7;

/// How many points each line of the track has, before the last, which repeats the first.
pub const STATIONS: usize = KNOTS.len() * STATIONS_TO_A_KNOT;
pub const HALF_WIDTH: f32 = 10.0;

pub static MIDDLE: [Vec2; STATIONS + 1] = line(0.0);
/// The rails have no thickness at all.
pub static RAILS: [[Vec2; STATIONS + 1]; 2] = [line(-HALF_WIDTH), line(HALF_WIDTH)];
static INDICES: [[Bounds; Chain::index_len(STATIONS + 1)]; 2] = [Chain::index(&RAILS[0]), Chain::index(&RAILS[1])];
pub static RAIL_CHAINS: [Chain; 2] = [Chain::new(&RAILS[0], &INDICES[0]), Chain::new(&RAILS[1], &INDICES[1])];

/// Where the cones stand: a station, how far on to the next, and metres to the right of the middle.
pub const CONES: [(usize, f32, f32); 16] = [
    (9, 0.0, -6.0),
    (9, 0.3, -4.0),
    (9, 0.6, -2.0),
    (9, 0.9, 0.0),
    (26, 0.0, -6.0),
    (27, 0.0, -6.5),
    (28, 0.0, -6.0),
    (50, 0.0, 0.0),
    (50, 0.3, -1.5),
    (50, 0.3, 1.5),
    (66, 0.0, 6.0),
    (67, 0.0, 6.5),
    (68, 0.0, 6.0),
    (92, 0.0, -3.0),
    (94, 0.0, 3.0),
    (96, 0.0, -3.0),
];

/// The point of the road that is `along` of the way from a station to the next, and `aside` metres to the right.
pub fn place(station: usize, along: f32, aside: f32) -> Vec2 {
    let i = station % STATIONS;
    MIDDLE[i] + (MIDDLE[i + 1] - MIDDLE[i]) * along + (RAILS[1][i] - MIDDLE[i]) * (aside / HALF_WIDTH)
}

/// The way that the road runs at a station.
pub fn heading(station: usize) -> Vec2 {
    let i = station % STATIONS;
    (RAILS[0][i] - MIDDLE[i]).perp() * (1.0 / HALF_WIDTH)
}

const fn line(aside: f32) -> [Vec2; STATIONS + 1] {
    let mut line = [Vec2::ZERO; STATIONS + 1];
    let mut i = 0;
    while i <= STATIONS {
        let t = (i % STATIONS_TO_A_KNOT) as f32 / STATIONS_TO_A_KNOT as f32;
        let (s, knot) = (1.0 - t, i / STATIONS_TO_A_KNOT);
        let weights = [s * s * s, 4.0 + t * t * (3.0 * t - 6.0), 4.0 + s * s * (3.0 * s - 6.0), t * t * t];
        let slopes = [-3.0 * s * s, t * (9.0 * t - 12.0), s * (12.0 - 9.0 * s), 3.0 * t * t];
        let (point, side) = (blend(knot, weights), blend(knot, slopes).perp());
        let scale = aside / root(side.length_squared());
        line[i] = Vec2::new(point.x + side.x * scale, point.y + side.y * scale);
        i += 1;
    }
    line
}

/// The four knots round this one, weighted in sixths.
const fn blend(knot: usize, sixths: [f32; 4]) -> Vec2 {
    let (mut sum, mut i) = (Vec2::ZERO, 0);
    while i < 4 {
        let [x, y] = KNOTS[(knot + KNOTS.len() + i - 1) % KNOTS.len()];
        sum = Vec2::new(sum.x + x * sixths[i] / 6.0, sum.y + y * sixths[i] / 6.0);
        i += 1;
    }
    sum
}

/// Heron's square root, since `sqrt` is not `const`. From above, it falls until it has converged.
const fn root(square: f32) -> f32 {
    let mut root = square + 1.0;
    while 0.5 * (root + square / root) < root {
        root = 0.5 * (root + square / root);
    }
    root
}
