//! A game that has one of everything that can be saved.
//!
//! `version_1.bin` was saved from it, and names its levels. Those must stay as they are.

use backstop::geometry::{Convex, Mass};
use backstop::*;

use super::bytes_of;

pub type Roomy = world_type! {
    bodies: 48, shapes: 64, contacts: 128, joints: 16, events: 256, terrains: 4, edits: 8, records: 256,
    terrain_bytes: 1024
};

pub const LEGEND: &[(u8, Tile)] =
    &[(b'#', Tile::SOLID), (b'/', Tile::slope(0.0, 1.0).friction(0.25)), (b'-', Tile::PLATFORM)];
static MAP: TileMap = TileMap::new(b".-..../#########", 8, LEGEND).cell_size(2.0, 1.0).rows_down();
static POINTS: [Vec2; 3] = [Vec2::new(-20.0, 0.0), Vec2::new(-10.0, -1.0), Vec2::new(0.0, -1.0)];
static INDEX: [Bounds; 1] = Chain::index(&POINTS);
static HILLS: Chain = Chain::new(&POINTS, &INDEX);

pub fn levels() -> [Terrain; 2] {
    [Terrain::chain(&HILLS), Terrain::tiles(&MAP)]
}

pub fn settings() -> Settings {
    Settings::new().gravity([0.0, -10.0]).slop(0.004).impact_budget(32).friction_mix(Mix::Average)
}

#[derive(Clone)]
pub struct Game {
    pub hero: Mover,
    pub shots: Projectiles<4>,
}

impl Game {
    /// The bodies that a test looks at have tags.
    pub fn new(world: &mut AnyWorld) -> Result<Self, Error> {
        world.set_settings(settings())?;
        world.set_work_budget(Some(1_000_000));
        world.record_contacts(true)?;
        let (square, ball) = (Shape::rect(0.5, 0.5)?, Shape::circle(0.25)?);
        let gone = world.add(Body::dynamic(), ball)?;
        let ground = world.add_body(Body::fixed().tag(1))?;
        world.add_terrain(ground, Terrain::chain(&HILLS).friction(0.75))?;
        let map = world.add_terrain(ground, Terrain::tiles(&MAP).tag(2))?;
        world.set_tile(map, [7, 0], b'-')?;
        world.add_terrain_copy(
            ground,
            TerrainCopy::chain(&[[20.0, -1.0], [30.0, -1.0]].map(Vec2::from)).one_way([0.0, 1.0]),
        )?;
        world.add_terrain_copy(ground, TerrainCopy::tiles(b"..#/", 2, LEGEND).tag(3))?;
        world.add_shape(ground, Shape::circle_at([-5.0, -0.75], 0.5)?.sensor())?;
        world.add_shape(ground, Shape::segment([40.0, 0.0], [50.0, 0.0])?.conveyor(1.5).tag(4))?;

        // A stack that falls asleep inside the sensor, and things that keep moving.
        world.add(Body::dynamic().at([-5.0, -0.75]).tag(10), square.density(8.0).events())?;
        world.add(
            Body::dynamic().at([-5.0, -0.25]).tag(11),
            square.filter(Filter::new().category(2).mask(7).group(9)),
        )?;
        world.add(Body::dynamic().at([41.0, 0.25]), square)?;
        world.add(Body::bullet().at([22.0, 2.0]).never_sleeps().tag(12), ball.restitution(1.0).hooked().events())?;
        world.add(Body::dynamic().at([-18.0, 0.1]).damping(0.125, 0.25).tag(13), ball.rolling_resistance(0.0625))?;
        let dart = [[0.0, 0.0], [0.5, 0.25], [1.0, 0.0], [0.5, 0.75]];
        world
            .add(Body::dynamic().at([26.0, 3.0]).spin(1.0).tag(14), Shape::outline(&dart, &mut [Convex::POINT; 2])?)?;
        world.add(Body::kinematic().at([0.0, 30.0]).velocity([1.0, 0.0]).tag(15), Shape::chain(&POINTS)?)?;
        let spare = world.add(Body::dynamic().at([60.0, 0.0]).gravity_scale(0.5).fixed_rotation().tag(16), square)?;
        world.set_mass(spare, Some(Mass { mass: 4.0, center: Vec2::X, inertia: 0.0 }))?;
        world.set_enabled(spare, false)?;

        let mut part = |x: f32| world.add(Body::dynamic().at([x, 10.0]), ball);
        let [a, b, c, d, e, f, g] =
            [part(0.0)?, part(2.0)?, part(4.0)?, part(6.0)?, part(8.0)?, part(10.0)?, part(12.0)?];
        let hinge = world.add_joint(Joint::revolute(ground, a, [0.0, 10.0]).motor(0.5, 50.0).friction(0.125))?;
        let slider = world.add_joint(Joint::prismatic(ground, b, [2.0, 10.0], [0.0, 1.0]).limits(-2.0, 2.0))?;
        for joint in [
            Joint::gear(hinge, slider, 2.0),
            Joint::weld(b, c, [3.0, 10.0]).strength(1e4, 2e4).collide_connected(),
            Joint::wheel(c, d, [6.0, 10.0], [0.0, 1.0]).stiffness(30.0, 1.0),
            Joint::pulley(e, f, [8.0, 10.0], [10.0, 10.0], [[8.0, 20.0], [10.0, 20.0]], 1.5),
            Joint::rope(ground, e, [7.0, 12.0], [8.0, 10.0]).winch(0.25, 100.0),
            Joint::rod(ground, f, [11.0, 12.0], [10.0, 10.0]).damping(0.5),
            Joint::spring(f, g, [10.0, 10.0], [12.0, 10.0]).springiness(2.0, 0.5),
            Joint::target(g, [12.0, 10.0], 3.0),
        ] {
            world.add_joint(joint)?;
        }

        let hero = Mover::new(world, [5.0, -0.5], Shape::rect(0.5, 1.0)?, Gait::new([0.0, 1.0]).step_height(0.5))?;
        let mut shots = Projectiles::new();
        shots.fire(Projectile::new([0.0, 50.0], [8.0, 0.0]).gravity_scale(0.0).tagged(5).fired_by(hero.body()))?;
        world.remove_body(gone)?;
        Ok(Self { hero, shots })
    }

    /// After a second.
    pub fn played(world: &mut AnyWorld) -> Result<Self, Error> {
        let mut game = Self::new(world)?;
        (0..64).try_for_each(|_| game.step(world)).map(|()| game)
    }

    pub fn step(&mut self, world: &mut AnyWorld) -> Result<(), Error> {
        const DT: f32 = 1.0 / 64.0;
        self.hero.walk(2.0);
        self.hero.advance(world, DT)?;
        assert!(world.step_with(DT, |_| Response::Bounce)?.overflow.is_empty());
        self.shots.step(world, DT, QueryFilter::new(), |_, _| Fate::Stop)
    }

    pub fn save(&self, world: &AnyWorld) -> Vec<u8> {
        bytes_of(Save::of(world).movers(&[self.hero]).projectiles(&self.shots).data(b"score"))
    }

    pub fn load(saved: &Saved) -> Result<Self, Error> {
        let mut shots = Projectiles::new();
        shots.load(saved).map(|()| Self { hero: saved.movers().next().unwrap(), shots })
    }
}
