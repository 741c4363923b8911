//! A scene for the hash that uses what the workloads do not: joints, a tile map, the mover, sensors and sleep.

use backstop::{
    AnyWorld, Body, Error, EventKind, Gait, Joint, Mover, Settings, Shape, ShapeId, Terrain, Tile, TileMap,
};

use crate::Record;

pub(crate) const DT: f32 = 1.0 / 60.0;

pub(crate) static LEVEL: TileMap = TileMap::new(
    b"\
#......................#\
#......................#\
#......................#\
#.............---......#\
#........#.............#\
#..../#######..........#\
########################",
    24,
    &[(b'#', Tile::SOLID), (b'/', Tile::slope(0.0, 1.0)), (b'-', Tile::PLATFORM)],
)
.rows_down();

/// Fails unless each of those features came into play.
pub fn play(world: &mut AnyWorld, record: &mut Record) -> Option<()> {
    let (map, mut hero) = build(world).ok()?;
    let (mut jumped, mut sensed, mut slept) = (false, false, false);
    for step in 0..300 {
        hero.walk(if step < 220 { 4.0 } else { -3.0 });
        if hero.on_ground() && hero.on_wall() {
            hero.jump(6.0);
            jumped = true;
        }
        if step == 200 {
            // The stack of crates stands on this tile.
            world.set_tile(map, [15, 3], b'.').ok()?;
        }
        hero.advance(world, DT).ok()?;
        record.step(world, DT)?;
        record.hash(hero.position().x.to_bits());
        record.hash(hero.position().y.to_bits());
        while let Some(event) = world.next_event() {
            sensed |= matches!(event.kind, EventKind::Entered);
            record.hash(event.a.shape.to_bits());
            record.hash(event.b.shape.to_bits());
        }
        slept |= world.bodies().any(|body| body.mass() > 0.0 && !body.is_awake());
    }
    (jumped && sensed && slept).then(|| record.finish(world))
}

#[inline(never)]
pub(crate) fn build(world: &mut AnyWorld) -> Result<(ShapeId, Mover), Error> {
    world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
    let ground = world.add_body(Body::fixed().at([0.0, 7.0]))?;
    let map = world.add_terrain(ground, Terrain::tiles(&LEVEL))?;
    world.add(Body::fixed().at([3.5, 1.5]), Shape::circle(0.3)?.sensor())?;
    world.add(Body::fixed().at([15.5, 2.5]), Shape::rect(1.0, 0.1)?.sensor())?;
    for height in [4.25, 4.75, 5.25] {
        world.add(Body::dynamic().at([15.5, height]), Shape::rect(0.5, 0.5)?)?;
    }

    let mut last = ground;
    for left in [19.0, 19.6, 20.2, 20.8] {
        let link =
            world.add(Body::dynamic().at([left + 0.3, 6.0]), Shape::capsule([-0.25, 0.0], [0.25, 0.0], 0.05)?)?;
        world.add_joint(Joint::revolute(last, link, [left, 6.0]))?;
        last = link;
    }
    let cart = world.add(Body::dynamic().at([18.0, 1.6]), Shape::rect(1.4, 0.2)?)?;
    for x in [17.5, 18.5] {
        let wheel = world.add(Body::dynamic().at([x, 1.25]), Shape::circle(0.25)?)?;
        world.add_joint(Joint::wheel(cart, wheel, [x, 1.25], [0.0, 1.0]).motor(-4.0, 2.0))?;
    }
    let weight = world.add(Body::dynamic().at([3.0, 5.0]), Shape::circle(0.2)?)?;
    world.add_joint(Joint::spring(ground, weight, [2.0, 6.0], [3.0, 5.0]))?;

    let hero = Mover::new(world, [2.0, 1.6], Shape::capsule([0.0, -0.3], [0.0, 0.3], 0.3)?, Gait::new([0.0, 1.0]))?;
    Ok((map, hero))
}
