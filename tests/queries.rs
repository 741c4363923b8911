//! Queries, against a scan of every shape.

mod outline;

use backstop::geometry::Convex;
use backstop::{
    AnyWorld, Body, BodyId, Cell, Error, Filter, Party, Pose, Quantity, QueryFilter, Settings, Shape, Terrain, Tile,
    TileMap, Vec2, World,
};
use fastrand::Rng;
use outline::Outline;

type Roomy = World<80, 80, 400, 0, 64, 1, 0, 8>;
const ALL: QueryFilter = QueryFilter::new();
/// Gaps smaller than this could round either way.
const DOUBT: f64 = 2e-4;

fn spread(rng: &mut Rng, half: f32) -> Vec2 {
    Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * (2.0 * half)
}

fn convex(rng: &mut Rng) -> Convex {
    let size = 0.2 + rng.f32();
    match rng.u8(..5) {
        0 => Convex::circle(size),
        1 => Convex::capsule([-size, 0.0], [size, 0.3], 0.3 * size),
        2 => Convex::rect(2.0 * size, 0.1 + rng.f32()),
        3 => Convex::rect(size, size).and_then(|square| square.rounded(0.1)),
        _ => Convex::enclosing(&[[size, 0.0], [-size, 0.2], [0.0, size], spread(rng, size).into()]),
    }
    .unwrap()
}

static MAP: TileMap = TileMap::new(b"##.#/...#.##./##..#.", 5, &[(b'#', Tile::SOLID), (b'/', Tile::slope(0.0, 1.0))])
    .cell_size(1.5, 0.75);

type Name = (BodyId, u32);

fn name(party: Party) -> Name {
    (party.body, party.piece)
}

/// Bodies of every kind that have moved for a while, and a tile map; and the outline of each piece.
fn clutter(rng: &mut Rng) -> (Box<Roomy>, Vec<(Name, Outline)>) {
    let mut world = Box::new(Roomy::new());
    for _ in 0..50 {
        let body = [Body::fixed(), Body::kinematic(), Body::dynamic(), Body::bullet()][rng.usize(..4)];
        let body = body.at(spread(rng, 15.0)).angle(6.0 * rng.f32()).velocity(spread(rng, 5.0)).spin(rng.f32());
        world.add(body, convex(rng).into()).unwrap();
    }
    for _ in 0..10 {
        world.step(1.0 / 60.0).unwrap();
    }
    let mut pieces = Vec::new();
    for body in world.bodies() {
        let hull = world.shape(body.shapes().next().unwrap()).unwrap().hull().unwrap();
        pieces.push(((body.id(), 0), Outline::of(hull, body.pose())));
    }
    let (position, angle) = (spread(rng, 8.0), rng.f32());
    let ground = world.add_body(Body::fixed().at(position).angle(angle)).unwrap();
    world.add_terrain(ground, Terrain::tiles(&MAP)).unwrap();
    for (index, cell) in b"##.#/...#.##./##..#.".iter().enumerate().filter(|(_, cell)| **cell != b'.') {
        let (column, row) = (index as u16 % 5, index as u16 / 5);
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[x, y]| {
            Pose::new(position, angle).to_world(Vec2::new((f32::from(column) + x) * 1.5, (f32::from(row) + y) * 0.75))
        });
        let outline = Outline::new(corners.into_iter().take(if *cell == b'#' { 4 } else { 3 }), 0.0);
        pieces.push(((ground, Cell::new(column, row).piece()), outline));
    }
    (world, pieces)
}

fn dot(point: Vec2) -> Outline {
    Outline::new([point], 0.0)
}

/// What is found is what the scan finds, once each.
fn assert_finds(found: &[Name], probe: &Outline, pieces: &[(Name, Outline)]) {
    for (name, outline) in pieces {
        let (gap, count) = (outline.gap(probe), found.iter().filter(|found| *found == name).count());
        assert!(count == usize::from(gap < 0.0) || (gap.abs() < DOUBT && count < 2), "{name:?}: {gap}, {count}");
    }
}

#[test]
fn rays_hit_what_a_scan_does_nearest_first() {
    let (mut rng, mut total) = (Rng::with_seed(1), 0);
    for _ in 0..10 {
        let (world, pieces) = clutter(&mut rng);
        for _ in 0..100 {
            let (from, motion) = (spread(&mut rng, 18.0), spread(&mut rng, 1.0) * [3.0, 30.0, 300.0][rng.usize(..3)]);
            let hits: Vec<_> = world.cast_ray_all(from, motion, ALL).unwrap().collect();
            let names: Vec<_> = hits.iter().map(|hit| name(hit.party)).collect();
            assert_finds(&names, &Outline::new([from, from + motion], 0.0), &pieces);
            assert!(hits.is_sorted_by_key(|hit| hit.fraction));
            assert_eq!(world.cast_ray(from, motion, ALL).unwrap(), hits.first().copied());
            for hit in &hits {
                let outline = &pieces.iter().find(|piece| piece.0 == name(hit.party)).unwrap().1;
                if hit.fraction == 0.0 {
                    assert!(outline.gap(&dot(from)) < DOUBT);
                    continue;
                }
                assert!(outline.gap(&Outline::new([from, from + motion * hit.fraction], 0.0)).abs() < DOUBT);
                assert!((outline.gap(&dot(hit.point + hit.normal)) - 1.0).abs() < DOUBT, "{hit:?}");
            }
            total += hits.len();
        }
    }
    assert!(total > 500);
}

#[test]
fn a_cast_shape_stops_at_its_first_touch() {
    let (mut rng, mut hits) = (Rng::with_seed(2), 0);
    for _ in 0..10 {
        let (world, pieces) = clutter(&mut rng);
        for _ in 0..20 {
            let (shape, motion) = (convex(&mut rng), spread(&mut rng, 20.0));
            let from = Pose::new(spread(&mut rng, 18.0), 6.0 * rng.f32());
            let at = |share: f32| Outline::of(shape.hull(), Pose { position: from.position + motion * share, ..from });
            let hit = world.cast_shape(shape.hull(), from, motion, ALL).unwrap();
            let free = hit.map_or(1.0, |hit| hit.fraction);
            for sample in (0..=40).filter(|_| free > 0.0) {
                let there = at(free * sample as f32 / 40.0);
                assert!(pieces.iter().all(|(_, outline)| outline.gap(&there) > -DOUBT));
            }
            if let Some(hit) = hit {
                let outline = &pieces.iter().find(|piece| piece.0 == name(hit.party)).unwrap().1;
                assert!(outline.gap(&at(free)) < DOUBT);
                if free > 0.0 {
                    assert!(outline.gap(&dot(hit.point)).abs() < 2e-3 && at(free).gap(&dot(hit.point)).abs() < 2e-3);
                    assert!((outline.gap(&dot(hit.point + hit.normal)) - 1.0).abs() < 2e-3);
                    hits += 1;
                }
            }
        }
    }
    assert!(hits > 50);
}

#[test]
fn points_and_overlaps_find_what_a_scan_does() {
    let (mut rng, mut total) = (Rng::with_seed(3), 0);
    for _ in 0..10 {
        let (world, pieces) = clutter(&mut rng);
        for _ in 0..100 {
            let (shape, pose) = (convex(&mut rng), Pose::new(spread(&mut rng, 15.0), 6.0 * rng.f32()));
            let found: Vec<_> = world.overlapping(shape.hull(), pose, ALL).unwrap().map(name).collect();
            assert_finds(&found, &Outline::of(shape.hull(), pose), &pieces);
            let found: Vec<_> = world.at_point(pose.position, ALL).unwrap().map(name).collect();
            assert_finds(&found, &dot(pose.position), &pieces);
            total += found.len();
        }
    }
    assert!(total > 50);
}

fn tags(world: &AnyWorld, filter: QueryFilter) -> Vec<u32> {
    world.cast_ray_all([0.0, 0.0], [20.0, 0.0], filter).unwrap().map(|hit| hit.party.tag).collect()
}

#[test]
fn filters_choose_by_category_mask_group_sensor_and_body() -> Result<(), Error> {
    let (mut world, ball, any) = (Roomy::new(), Shape::circle(0.2)?, Filter::new());
    let shapes =
        [ball, ball.filter(any.category(2)), ball.filter(any.mask(4)), ball.filter(any.group(9)), ball.sensor()];
    let bodies: Vec<_> = (1..)
        .zip(shapes)
        .map(|(x, shape)| world.add(Body::fixed().at([x as f32, 0.0]).tag(x), shape).unwrap())
        .collect();
    assert_eq!(tags(&world, ALL), [1, 2, 3, 4]);
    assert_eq!(tags(&world, ALL.mask(2)), [2]);
    assert_eq!(tags(&world, ALL.category(1)), [1, 2, 4]);
    assert_eq!(tags(&world, any.group(9).into()), [1, 2]);
    assert_eq!(tags(&world, ALL.sensors(true).ignoring(bodies[0])), [2, 3, 4, 5]);
    assert_eq!(tags(&world, ALL.sensors(true).solids(false)), [5]);

    world.set_enabled(bodies[1], false)?;
    world.remove_body(bodies[0])?;
    world.add(Body::fixed().at([6.0, 0.0]).tag(6), ball)?;
    assert_eq!(tags(&world, ALL.ignoring(bodies[0])), [3, 4, 6]);
    Ok(())
}

#[test]
fn a_one_way_shape_is_hit_only_on_its_top() -> Result<(), Error> {
    let (mut world, ball) = (Roomy::new(), Convex::circle(0.1)?);
    world.add(Body::fixed(), Shape::rect(2.0, 1.0)?.one_way([0.0, 1.0]))?;
    for (from, solid) in [([0.0, 2.0], true), ([0.0, -2.0], false), ([3.0, 0.0], false), ([0.0, 0.4], false)] {
        let motion = Vec2::from(from) * -2.0;
        assert_eq!(world.cast_ray(from, motion, ALL)?.is_some(), solid);
        assert_eq!(world.cast_shape(ball.hull(), Pose::new(from, 0.0), motion, ALL)?.is_some(), solid);
        assert_eq!(world.cast_ray(from, motion, ALL.one_way(false))?, None);
    }
    assert_eq!(world.at_point([0.0, 0.0], ALL)?.count(), 1);
    Ok(())
}

#[test]
fn a_ray_into_the_join_of_two_tiles_finds_the_surface() -> Result<(), Error> {
    static BLOCK: TileMap = TileMap::new(&[1; 16], 4, &[(1, Tile::SOLID)]);
    let mut world = Roomy::new();
    let ground = world.add_body(Body::fixed().at([-2.0, -2.0]))?;
    world.add_terrain(ground, Terrain::tiles(&BLOCK))?;
    for normal in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
        for slant in [-1.0, 0.0, 1.0] {
            let back = normal + normal.perp() * slant;
            let hit = world.cast_ray(normal * 2.0 + back, back * -2.0, ALL)?.unwrap();
            assert_eq!((hit.fraction, hit.normal), (0.5, normal));
        }
    }
    Ok(())
}

#[test]
fn a_sleeping_stack_still_knows_what_it_touches() -> Result<(), Error> {
    let mut world = Roomy::new();
    world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
    let floor = world.add(Body::fixed().at([0.0, -0.5]), Shape::rect(10.0, 1.0)?)?;
    world.add(Body::fixed().at([0.0, 0.3]), Shape::rect(3.0, 0.1)?.one_way([0.0, 1.0]))?;
    world.add(Body::fixed().at([1.02, 0.5]), Shape::rect(1.0, 1.0)?)?;
    let lower = world.add(Body::dynamic().at([0.0, 0.5]), Shape::rect(1.0, 1.0)?)?;
    let upper = world.add(Body::dynamic().at([0.0, 1.5]), Shape::rect(1.0, 1.0)?)?;
    for _ in 0..120 {
        world.step(1.0 / 60.0)?;
    }
    assert!(!world.body(lower)?.is_awake());
    let mut touches: Vec<_> = world.touching(lower, ALL)?.collect();
    touches.sort_by(|a, b| a.point.y.total_cmp(&b.point.y));
    assert_eq!(touches.iter().map(|touch| touch.other.body).collect::<Vec<_>>(), [floor, upper]);
    assert!(touches[0].normal.y > 0.999 && touches[1].normal.y < -0.999 && touches[0].point.length() < 0.01);
    assert!(world.touching(floor, ALL)?.any(|touch| touch.other.body == lower));
    Ok(())
}

#[test]
fn bad_queries_are_refused_and_extreme_ones_answered() -> Result<(), Error> {
    let mut world = Roomy::new();
    assert_eq!(world.cast_ray([0.0, 0.0], [1e9, 1e9], ALL), Ok(None));
    let wall = world.add(Body::fixed().at([500.0, 500.0]), Shape::rect(2.0, 4.0)?)?;
    assert!((world.cast_ray([0.0, 0.0], [1e12, 1e12], ALL)?.unwrap().point.x - 499.0).abs() < 1e-3);
    assert_eq!(world.cast_ray([500.0, 500.0], [0.0, 0.0], ALL)?.map(|hit| hit.fraction), Some(0.0));
    assert_eq!(world.cast_ray([f32::NAN, 0.0], [1.0, 0.0], ALL), Err(Error::NotFinite(Quantity::Position)));
    assert_eq!(world.cast_ray([0.0, 0.0], [f32::INFINITY, 0.0], ALL), Err(Error::NotFinite(Quantity::Direction)));
    let turned = world.overlapping(Convex::circle(1.0)?.hull(), Pose::new([0.0, 0.0], f32::NAN), ALL).err();
    assert_eq!(turned, Some(Error::NotFinite(Quantity::Angle)));
    world.remove_body(wall)?;
    assert_eq!(world.touching(wall, ALL).err(), Some(Error::StaleHandle));
    Ok(())
}
