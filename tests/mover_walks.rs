//! Seeded random walks through levels of tiles and of polygons, in metres with y up and in pixels with y down.

mod outline;

use backstop::geometry::Convex;
use backstop::{Body, Gait, Mover, Pose, Settings, Shape, Snapshot, Terrain, Tile, TileMap, Vec2, World};
use fastrand::Rng;
use outline::Outline;

const DT: f32 = 1.0 / 60.0;
const COLUMNS: usize = 24;
/// The top row first. The floor can be walked from end to end.
const CELLS: &[u8] = b"\
    ########################\
    #.......7##............#\
    #..##..........====....#\
    #..#..===..#.#.........#\
    #..........#.#.....##..#\
    #......................#\
    #......................#\
    #...../##L.............#\
    #..../####L...ab#L./L..#\
    ########################";
const OUTLINES: [(u8, &[[f32; 2]]); 7] = [
    (b'#', &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]),
    (b'/', &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]]),
    (b'L', &[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]),
    (b'a', &[[0.0, 0.0], [1.0, 0.0], [1.0, 0.5]]),
    (b'b', &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.5]]),
    (b'7', &[[0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]),
    (b'=', &[[0.0, 1.0], [1.0, 1.0]]),
];
const LEGEND: &[(u8, Tile)] = &[
    (b'#', Tile::SOLID),
    (b'/', Tile::slope(0.0, 1.0)),
    (b'L', Tile::slope(1.0, 0.0)),
    (b'a', Tile::slope(0.0, 0.5)),
    (b'b', Tile::slope(0.5, 1.0)),
    (b'7', Tile::polygon([[0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])),
    (b'=', Tile::PLATFORM),
];
static METRES: TileMap = TileMap::new(CELLS, COLUMNS as u16, LEGEND).rows_down();
static PIXELS: TileMap = TileMap::new(CELLS, COLUMNS as u16, LEGEND).rows_down().y_down().cell_size(16.0, 16.0);

/// Places are given in cells, with y up from the level's top left corner.
struct Level {
    world: Box<World<16, 160, 64, 0, 0, 1>>,
    hero: Mover,
    shape: Convex,
    scale: Vec2,
    /// The solid cells, each with its middle.
    solids: Vec<(Vec2, Outline)>,
}

impl Level {
    fn new(tiles: bool, pixels: bool, capsule: bool) -> Self {
        println!("tiles {tiles}, pixels {pixels}, capsule {capsule}");
        let scale = if pixels { Vec2::new(16.0, -16.0) } else { Vec2::new(1.0, 1.0) };
        let (mut world, unit, up) = (Box::new(World::new()), scale.x, Vec2::new(0.0, scale.y.signum()));
        world.set_settings(Settings::new().unit(unit).gravity([0.0, -25.0 * scale.y])).unwrap();
        let (ground, mut solids) = (world.add_body(Body::fixed()).unwrap(), Vec::new());
        if tiles {
            world.add_terrain(ground, Terrain::tiles(if pixels { &PIXELS } else { &METRES })).unwrap();
        }
        for (index, cell) in CELLS.iter().enumerate() {
            let Some((_, corners)) = OUTLINES.iter().find(|(value, _)| value == cell) else { continue };
            let (left, bottom) = ((index % COLUMNS) as f32, -1.0 - (index / COLUMNS) as f32);
            let place = |[x, y]: [f32; 2]| Vec2::new((left + x) * scale.x, (bottom + y) * scale.y);
            let corners: Vec<_> = corners.iter().copied().map(place).collect();
            let shape = if let [a, b] = corners[..] {
                Shape::segment(a, b).unwrap().one_way(up)
            } else {
                solids.push((place([0.5, 0.5]), Outline::new(corners.clone(), 0.0)));
                Shape::polygon(&corners).unwrap()
            };
            if !tiles {
                world.add_shape(ground, shape).unwrap();
            }
        }
        let shape = if capsule {
            Convex::capsule([0.0, -0.35 * unit], [0.0, 0.35 * unit], 0.35 * unit).unwrap()
        } else {
            Convex::rect(0.7 * unit, 1.4 * unit).unwrap()
        };
        let hero = Mover::new(&mut world, [2.0 * unit, -8.3 * scale.y], shape.into(), Gait::new(up)).unwrap();
        Self { world, hero, shape, scale, solids }
    }

    fn every() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0))
    }

    fn step(&mut self, speed: f32) -> Vec2 {
        self.hero.walk(speed * self.scale.x);
        self.hero.advance(&mut self.world, DT).unwrap();
        self.world.step(DT).unwrap();
        Vec2::new(self.hero.position().x / self.scale.x, self.hero.position().y / self.scale.y)
    }

    /// The least gap between a shape and the solid cells, in cells.
    fn gap(&self, shape: &Convex, pose: Pose) -> f32 {
        let outline = Outline::of(shape.hull(), pose);
        let near = self.solids.iter().filter(|(middle, _)| (*middle - pose.position).length() < 2.0 * self.scale.x);
        near.map(|(_, solid)| solid.gap(&outline) as f32 / self.scale.x).fold(f32::MAX, f32::min)
    }

    fn hero_gap(&self) -> f32 {
        self.gap(&self.shape, Pose::new(self.hero.position(), 0.0))
    }
}

#[test]
fn no_join_slows_it_or_throws_it_off_the_ground() {
    let mut rng = Rng::with_seed(5);
    for mut level in Level::every() {
        let mut x = level.step(0.0).x;
        for lap in 0..16 {
            let speed = (0.5 + 14.0 * rng.f32() * rng.f32()) * if lap % 2 == 0 { 1.0 } else { -1.0 };
            while (1.5..22.5).contains(&(x + speed * DT)) {
                let at = level.step(speed);
                assert!((at.x - x - speed * DT).abs() < 1e-3, "{at:?} from {x} at {speed}");
                assert!(level.hero.on_ground() && !level.hero.on_wall(), "{at:?} at {speed}");
                assert!(level.hero_gap().abs() < 0.0045, "{at:?} at {speed}");
                x = at.x;
            }
        }
    }
}

#[test]
fn no_join_in_a_wall_catches_it_as_it_falls() {
    for mut level in Level::every() {
        level.hero.teleport(&mut level.world, [1.35 * level.scale.x, -2.0 * level.scale.y]).unwrap();
        for step in 1..=40 {
            let time = step as f32 * DT;
            assert!((level.step(-8.0) - Vec2::new(1.35, -2.0 - 12.5 * time * time)).length() < 1e-3);
            assert!(level.hero.on_wall() && !level.hero.on_ground());
        }
    }
}

/// Random input, some of it wild. `busy` adds platforms and crates.
fn wander(level: &mut Level, rng: &mut Rng, busy: bool) {
    let (unit, scale) = (level.scale.x, level.scale);
    let place = |x: f32, y: f32| Vec2::new(x * scale.x, y * scale.y);
    let (cube, plank) = (Convex::rect(0.6 * unit, 0.6 * unit).unwrap(), Shape::rect(3.0 * unit, 0.1 * unit).unwrap());
    let (mut crates, mut lift) = (Vec::new(), None);
    if busy {
        crates.extend(
            [3.5, 12.0, 22.0].map(|x| level.world.add(Body::dynamic().at(place(x, -8.7)), cube.into()).unwrap()),
        );
        level.world.add(Body::kinematic().at(place(8.0, -4.5)).spin(1.5), plank).unwrap();
        lift = Some(level.world.add(Body::kinematic().at(place(16.0, -6.0)), plank).unwrap());
    }
    let (mut speed, mut grounded) = (0.0, 0);
    for step in 0..2500 {
        let wild = if rng.u8(..12) == 0 { 60.0 } else { 1.0 };
        match rng.u8(..40) {
            0..3 => speed = (rng.f32() - 0.5) * 20.0 * wild,
            3 if level.hero.on_ground() || wild > 1.0 => level.hero.jump(16.0 * rng.f32() * wild * unit),
            4 => level.hero.drop_through(),
            _ => {}
        }
        if let Some(lift) = lift {
            let time = step as f32 * DT;
            level.world.set_velocity(lift, place(3.0 * time.cos(), 2.0 * (1.7 * time).cos())).unwrap();
        }
        let at = level.step(speed);
        assert!((1.0..23.0).contains(&at.x) && (-9.0..-1.0).contains(&at.y), "out at {at:?}");
        assert!(level.hero_gap() > -0.0045, "{} deep at {at:?}, step {step}", level.hero_gap());
        assert!(busy || !level.hero.is_crushed());
        if let Some(ground) = level.hero.ground().filter(|_| !busy) {
            assert!(ground.one_way || level.hero_gap() < 0.001, "afloat at {at:?}");
            grounded += 1;
        }
        for &body in &crates {
            let pose = level.world.body(body).unwrap().pose();
            assert!(!cfg!(feature = "sweep") || level.gap(&cube, pose) > -0.03, "a crate is in a wall at {pose:?}");
        }
    }
    assert!(busy || grounded > 500);
}

#[test]
fn a_random_walk_never_enters_a_wall() {
    let mut rng = Rng::with_seed(6);
    Level::every().for_each(|mut level| wander(&mut level, &mut rng, false));
}

#[test]
fn among_platforms_neither_it_nor_a_crate_enters_a_wall() {
    let mut rng = Rng::with_seed(7);
    Level::every().for_each(|mut level| wander(&mut level, &mut rng, true));
}

#[test]
fn a_copy_and_a_snapshot_replay_to_the_same_bits() {
    let (mut level, mut snapshot) = (Level::new(true, false, true), Box::new(Snapshot::new()));
    wander(&mut level, &mut Rng::with_seed(8), true);
    level.world.save(&mut snapshot);
    let saved = level.hero;
    let [first, second] = [(); 2].map(|()| {
        level.world.restore(&snapshot);
        level.hero = saved;
        wander(&mut level, &mut Rng::with_seed(9), true);
        (level.hero, level.world.hash())
    });
    assert!(first == second && first.0 != saved);
}
