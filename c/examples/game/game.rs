//! The demo of game.c, played through the Rust API. It prints the same last line.

use engine::{
    AnyWorld, Body, BodyId, Cell, Error, EventKind, Gait, Impact, Joint, Mover, QueryFilter, Response, Settings, Shape,
    ShapeId, Terrain, Tile, TileMap, Vec2, World,
};

const DEMO: &str = include!("demo.h");
const DT: f32 = 1.0 / 60.0;
const LEVEL: &[u8] = b"\
    #                       B      #\
    #                       B      #\
    #                       B      #\
    #                       B      #\
    #           ====        B      #\
    #                       B      #\
    #    /####              B      #\
    ################################";
static TILES: [(u8, Tile); 4] =
    [(b'#', Tile::SOLID), (b'B', Tile::SOLID), (b'/', Tile::slope(0.0, 1.0)), (b'=', Tile::PLATFORM)];
static MAP: TileMap = TileMap::new(LEVEL, 32, &TILES).rows_down();

#[derive(Clone, Copy)]
struct Game {
    map: ShapeId,
    hero: Mover,
    coins: u32,
    bricks: u32,
    stone: BodyId,
}

impl Game {
    fn start(world: &mut AnyWorld) -> Result<Self, Error> {
        world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
        let ground = world.add_body(Body::fixed().at([0.0, 8.0]))?;
        let map = world.add_terrain(ground, Terrain::tiles(&MAP))?;
        for coin in [[8.25, 2.5], [14.25, 4.5], [28.25, 1.5]] {
            world.add(Body::fixed().at(coin).tag(b'$'.into()), Shape::circle(0.3)?.sensor())?;
        }
        world.add(Body::dynamic().at([26.5, 1.5]).tag(b'X'.into()), Shape::rect(0.8, 0.8)?)?;
        let lamp = world.add(Body::dynamic().at([22.0, 7.0]).tag(b'O'.into()), Shape::circle(0.6)?)?;
        world.add_joint(Joint::rope(ground, lamp, [20.0, 8.0], [22.0, 7.0]))?;
        let capsule = Shape::capsule([0.0, -0.2], [0.0, 0.2], 0.3)?.tag(b'@'.into());
        let hero = Mover::new(world, [2.5, 1.5], capsule, Gait::new([0.0, 1.0]))?;
        Ok(Self { map, hero, coins: 0, bricks: 0, stone: BodyId::default() })
    }

    fn throw_stone(&mut self, world: &mut AnyWorld) -> Result<(), Error> {
        let from = self.hero.position();
        if world.cast_ray(from, [0.7, 0.0], QueryFilter::new().ignoring(self.hero.body()))?.is_some() {
            return Ok(());
        }
        if world.body(self.stone).is_ok() {
            world.remove_body(self.stone)?;
        }
        let stone = Body::dynamic().at(from + Vec2::new(0.5, 0.0)).tag(b'*'.into());
        self.stone = world.add(stone, Shape::circle(0.1)?.hooked())?;
        world.set_velocity(self.stone, [200.0, 0.0])
    }

    fn break_bricks(&mut self, impact: &Impact) -> Response {
        let Cell { column, row } = Cell::from_piece(impact.obstacle.piece);
        if impact.obstacle.shape == self.map && LEVEL[usize::from(row * 32 + column)] == b'B' && impact.speed > 20.0 {
            self.bricks += 1;
            return Response::Break;
        }
        Response::Bounce
    }

    fn frame(&mut self, world: &mut AnyWorld) -> Result<(), Error> {
        self.hero.advance(world, DT)?;
        world.step_with(DT, |impact| self.break_bricks(impact))?;
        while let Some(event) = world.next_event() {
            if event.kind == EventKind::Entered && event.b.body == self.hero.body() {
                world.remove_body(event.a.body)?;
                self.coins += 1;
            }
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let mut world = World::<12, 12, 24, 1, 16, 1, 8>::new();
    let mut game = Game::start(&mut world)?;
    // Where the C game saves and loads, this takes a snapshot. The hashes agree only if the save lost nothing.
    let (mut snapshot, mut checkpoint) = (engine::Snapshot::new(), None);
    for key in DEMO.chars() {
        match (key, checkpoint) {
            ('f', _) => game.throw_stone(&mut world)?,
            ('s', _) => {
                world.save(&mut snapshot);
                checkpoint = Some(game);
            }
            ('l', Some(saved)) => {
                world.restore(&snapshot);
                game = saved;
            }
            ('w', _) if game.hero.on_ground() => game.hero.jump(8.0),
            _ => {}
        }
        game.hero.walk(match key {
            'd' => 6.0,
            'a' => -6.0,
            _ => 0.0,
        });
        (0..10).try_for_each(|_| game.frame(&mut world))?;
    }
    println!("coins {} of 3, bricks {}, hash {:016x}", game.coins, game.bricks, world.hash());
    Ok(())
}
