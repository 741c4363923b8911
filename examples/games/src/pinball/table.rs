//! The table's measurements, in pixels.

use core::f32::consts::PI;

use backstop::{Rot, Vec2};

const fn at(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}

/// The same points on the other side of the playfield, which is 188 wide without the plunger's lane.
const fn mirrored<const N: usize>(mut points: [Vec2; N]) -> [Vec2; N] {
    let mut i = 0;
    while i < N {
        points[i].x = 188.0 - points[i].x;
        i += 1;
    }
    points
}

pub const BALL_RADIUS: f32 = 4.0;

/// The outer wall: up the left side, over half an ellipse, down the right side and along the bottom.
pub static WALL: [Vec2; 24] = {
    let mut wall = [Vec2::ZERO; 24];
    (wall[0], wall[1], wall[2], wall[3]) = (at(4.0, 270.0), at(4.0, 152.0), at(15.0, 144.0), at(4.0, 118.0));
    let mut i = 0;
    while i <= 17 {
        let turn = Rot::from_angle(PI * i as f32 / 17.0);
        wall[4 + i] = at(100.0 - 96.0 * turn.cos(), 66.0 - 62.0 * turn.sin());
        i += 1;
    }
    (wall[22], wall[23]) = (at(196.0, 270.0), wall[0]);
    wall
};

/// Divides the playfield from the plunger's lane.
pub static DIVIDER: [Vec2; 5] =
    [at(184.0, 270.0), at(184.0, 152.0), at(173.0, 144.0), at(184.0, 126.0), at(184.0, 72.0)];
/// Lets a ball out of the lane, and not back in.
pub const GATE: [Vec2; 2] = [at(184.0, 72.0), at(195.0, 60.0)];

const GUIDE: [Vec2; 4] = [at(17.0, 156.0), at(17.0, 182.0), at(23.0, 190.0), at(61.5, 208.5)];
/// These lead a ball down to each flipper.
pub static GUIDES: [[Vec2; 4]; 2] = [GUIDE, mirrored(GUIDE)];

const SLING: [Vec2; 3] = [at(32.0, 158.0), at(52.0, 189.0), at(32.0, 179.0)];
/// The first two corners of each are the ends of its rubber.
pub const SLINGS: [[Vec2; 3]; 2] = [SLING, mirrored(SLING)];

pub const BUMPERS: [Vec2; 3] = [at(78.0, 73.0), at(120.0, 76.0), at(98.0, 103.0)];
pub const BUMPER_RADIUS: f32 = 9.0;

/// The tops of the posts between the three lanes.
pub const POSTS: [Vec2; 4] = [at(68.0, 26.0), at(88.0, 24.0), at(108.0, 24.0), at(128.0, 26.0)];
pub const POST_LENGTH: f32 = 11.0;
/// The three lanes, then the bank on the right.
pub const TARGETS: [Vec2; 6] =
    [at(78.0, 31.0), at(98.0, 30.0), at(118.0, 31.0), at(134.0, 108.0), at(142.0, 119.0), at(150.0, 130.0)];

pub const PIVOTS: [Vec2; 2] = [at(61.0, 212.0), at(127.0, 212.0)];
/// From each pivot to the tip of its flipper, at rest.
pub const FLIPPERS: [Vec2; 2] = [at(23.0, 12.5), at(-23.0, 12.5)];
pub const FLIPPER_RADIUS: f32 = 2.5;

pub const PLUNGER: Vec2 = at(190.0, 218.0);
pub const PLUNGER_TRAVEL: f32 = 15.0;

/// The ramp's middle line, then its two rails. It leaves the table on the left and ends over the right flipper's lane.
pub static RAMP: [[Vec2; 15]; 3] = {
    // Each leg's length and the degrees that it turns through, and how many there are of it.
    let legs = [(34.0, 0.0, 1), (10.9, 20.8, 6), (74.0, 0.0, 1), (8.9, 17.04, 5), (66.0, 0.0, 1)];
    let (mut ramp, mut point, mut heading) = ([[Vec2::ZERO; 15]; 3], at(50.0, 124.0), -PI * 120.0 / 180.0);
    let (mut i, mut leg, mut done) = (0, 0, 0);
    loop {
        let (side, half_width) = (Rot::from_angle(heading).apply(Vec2::Y), if i == 0 { 15.0 } else { 6.0 });
        ramp[0][i] = point;
        ramp[1][i] = at(point.x + side.x * half_width, point.y + side.y * half_width);
        ramp[2][i] = at(point.x - side.x * half_width, point.y - side.y * half_width);
        if leg == legs.len() {
            break ramp;
        }
        let (length, turn) = (legs[leg].0, legs[leg].1 * PI / 180.0);
        let stride = Rot::from_angle(heading + 0.5 * turn).apply(at(length, 0.0));
        (point, heading, i) = (at(point.x + stride.x, point.y + stride.y), heading + turn, i + 1);
        (leg, done) = if done + 1 == legs[leg].2 { (leg + 1, 0) } else { (leg, done + 1) };
    }
};

/// The foot of the ramp, as a ball on the table meets it from the sides and from behind.
pub static RAMP_FOOT: [Vec2; 4] = [RAMP[1][0], RAMP[1][1], RAMP[2][1], RAMP[2][0]];
/// A ball that crosses this line is on the ramp.
pub const RAMP_MOUTH: [Vec2; 2] = [at(38.2, 121.6), at(53.8, 112.6)];
