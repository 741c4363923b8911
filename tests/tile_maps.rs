//! Tile maps, against mechanics and against the same levels built from polygons.

use backstop::{
    AnyWorld, Body, BodyId, Capacity, Cell, Error, EventKind, Filter, Quantity, Response, Settings, Shape, ShapeId,
    Terrain, Tile, TileMap, Vec2, World,
};

type Result<T = ()> = std::result::Result<T, Error>;
type Small = World<8, 8, 32, 0, 32, 2, 4>;

const DT: f32 = 1.0 / 60.0;
const G: f32 = 10.0;
const LEGEND: &[(u8, Tile)] = &[
    (b'#', Tile::SOLID),
    (b'/', Tile::slope(0.0, 1.0)),
    (b'L', Tile::slope(1.0, 0.0)),
    (b'a', Tile::slope(0.0, 0.5)),
    (b'b', Tile::slope(0.5, 1.0)),
    (b'7', Tile::polygon([[0.0, 1.0], [1.0, 1.0], [1.0, 0.0]])),
    (b'=', Tile::PLATFORM),
    (b'~', Tile::SOLID.friction(0.0)),
    (b'o', Tile::SOLID.restitution(0.5)),
    (b'>', Tile::SOLID.conveyor(2.0)),
];

/// A map whose rows are given from the top down.
fn map(rows: &[&str]) -> TileMap {
    TileMap::new(rows.concat().into_bytes().leak(), rows[0].len() as u16, LEGEND).rows_down().blank(b'.')
}

fn terrain(map: TileMap) -> Terrain {
    Terrain::tiles(Box::leak(Box::new(map)))
}

/// A world with this gravity along y, and the terrain at the origin.
fn level(terrain: Terrain, gravity: f32) -> Result<(Small, ShapeId)> {
    let mut world = Small::new();
    world.set_settings(Settings::new().gravity([0.0, gravity]))?;
    let ground = world.add_body(Body::fixed())?;
    let shape = world.add_terrain(ground, terrain)?;
    Ok((world, shape))
}

fn run(world: &mut AnyWorld, steps: u32) -> Result {
    (0..steps).try_for_each(|_| world.step(DT).map(|report| assert!(report.overflow.is_empty(), "{report:?}")))
}

fn place(world: &AnyWorld, body: BodyId) -> Vec2 {
    world.body(body).unwrap().position()
}

#[track_caller]
fn close(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

#[test]
fn boxes_and_balls_cross_joins_without_a_bump() -> Result {
    for (shape, speed) in [Shape::rect(0.4, 0.4)?, Shape::circle(0.2)?].into_iter().flat_map(|s| [(s, 1.0), (s, 25.0)])
    {
        let (mut world, _) = level(terrain(map(&[&"~".repeat(200), &"#".repeat(200)]).cell_size(0.3, 0.2)), -G)?;
        let body = world.add(Body::dynamic().at([1.0, 0.2]).velocity([speed, 0.0]), shape)?;
        for _ in 0..120 {
            run(&mut world, 1)?;
            let body = world.body(body)?;
            close(body.velocity().x, speed, 1e-3 * speed);
            close(body.position().y, 0.2, 0.006);
            close(body.spin(), 0.0, 0.02);
        }
    }
    Ok(())
}

#[test]
fn a_slope_of_oblong_cells_accelerates_a_box_by_g_sin_theta_in_every_orientation() -> Result {
    let rows = ["......ab", "....ab##", "..ab####", "ab######"];
    let (angle, height) = (0.5_f32.atan2(1.5), 2.0);
    for (rows_down, y_down) in [(true, false), (true, true), (false, false), (false, true)] {
        let cells = if rows_down { rows.concat() } else { rows.iter().rev().copied().collect() };
        let mut map = TileMap::new(cells.into_bytes().leak(), 8, LEGEND).cell_size(0.75, 0.5);
        map = if rows_down { map.rows_down() } else { map };
        map = if y_down { map.y_down() } else { map };
        let (up, foot) = (if y_down { -1.0 } else { 1.0 }, if rows_down { -height } else { 0.0 });
        let (mut world, _) = level(terrain(map).friction(0.0), -G * up)?;
        let start = [5.4 - 0.1 * angle.sin(), up * (foot + 1.8 + 0.1 * angle.cos())];
        let body = world.add(Body::dynamic().at(start).angle(up * angle), Shape::rect(0.4, 0.2)?)?;
        run(&mut world, 90)?;
        let (velocity, speed) = (world.body(body)?.velocity(), G * angle.sin() * 1.5);
        close(velocity.x, -speed * angle.cos(), 0.02);
        close(velocity.y, -up * speed * angle.sin(), 0.02);
    }
    Ok(())
}

#[test]
fn a_platform_lets_a_jump_through_and_catches_the_fall() -> Result {
    for up in [1.0, -1.0] {
        let map = map(&["====", "....", "....", "####"]);
        let (mut world, _) = level(terrain(if up < 0.0 { map.y_down() } else { map }), -G * up)?;
        let body = Body::dynamic().at([2.0, -2.7 * up]).velocity([0.0, 10.0 * up]).fixed_rotation();
        let body = world.add(body, Shape::rect(0.5, 0.5)?)?;
        run(&mut world, 60)?;
        close(place(&world, body).y * up, -2.7 + 10.0 * 10.0 / (2.0 * G), 0.1);
        run(&mut world, 120)?;
        close(place(&world, body).y * up, 0.25, 0.01);
    }
    Ok(())
}

#[test]
fn each_tile_has_its_own_surface() -> Result {
    // It crosses the ice freely, then stops in v² / 2μg.
    let (mut world, _) = level(terrain(map(&["~~~~########"])).friction(0.4), -G)?;
    let slider =
        world.add(Body::dynamic().at([1.0, 0.02]).velocity([4.0, 0.0]), Shape::rect(0.1, 0.04)?.friction(0.4))?;
    run(&mut world, 150)?;
    close(place(&world, slider).x, 4.0 + 16.0 / (2.0 * 0.4 * G), 0.1);

    let (mut world, _) = level(terrain(map(&["#o#"])), 0.0)?;
    let ball = world.add(Body::dynamic().at([1.5, 0.5]).velocity([0.0, -2.0]), Shape::circle(0.1)?)?;
    run(&mut world, 30)?;
    close(world.body(ball)?.velocity().y, 1.0, 0.01);

    for up in [1.0, -1.0] {
        let belt = map(&[">>>>>>>>"]);
        let (mut world, _) = level(terrain(if up < 0.0 { belt.y_down() } else { belt }), -G * up)?;
        let parcel = world.add(Body::dynamic().at([1.0, 0.1 * up]), Shape::rect(0.4, 0.2)?)?;
        run(&mut world, 60)?;
        close(world.body(parcel)?.velocity().x, 2.0, 0.01);
    }
    Ok(())
}

#[cfg(feature = "sweep")]
const CAVE: [&str; 9] = [
    "############",
    "#.......7###",
    "#........7##",
    "#..##......#",
    "#..##...=..#",
    "#..........#",
    "#L.....ab#L#",
    "##L..ab#####",
    "############",
];

#[cfg(feature = "sweep")]
#[test]
fn no_fast_body_ever_has_its_centre_in_a_solid_cell_or_outside_the_cave() -> Result {
    let mut random = fastrand::Rng::with_seed(2);
    for trial in 0..150 {
        let size = [0.1 + random.f32(), 0.1 + random.f32()];
        let (mut world, _) = level(terrain(map(&CAVE).cell_size(size[0], size[1])), -G)?;
        let shape = [Shape::circle(0.004)?, Shape::rect(0.08, 0.03)?, Shape::capsule([-0.04, 0.0], [0.04, 0.0], 0.01)?];
        let velocity = backstop::Rot::from_angle(7.0 * random.f32()).apply(Vec2::X) * 1000.0_f32.powf(random.f32());
        let body = Body::dynamic().at([6.5 * size[0], -3.5 * size[1]]).velocity(velocity).spin(50.0 * random.f32());
        let body = world.add(body, shape[trial % 3].restitution(random.f32()))?;
        for _ in 0..40 {
            run(&mut world, 1)?;
            let (x, y) = (place(&world, body).x / size[0], -place(&world, body).y / size[1]);
            let (across, height) = (x.fract(), 1.0 - y.fract());
            let open = match CAVE[y as usize].as_bytes()[x as usize] {
                b'#' => false,
                b'L' => height > 1.0 - across,
                b'7' => height < 1.0 - across,
                b'a' => height > 0.5 * across,
                b'b' => height > 0.5 + 0.5 * across,
                _ => true,
            };
            assert!(open, "trial {trial}: at {x}, {y}");
        }
    }
    Ok(())
}

#[test]
fn a_hit_names_its_cell_and_the_terrains_tag() -> Result {
    let (mut world, shape) = level(terrain(map(&["....", "....", "####"])).events().tag(7), -G)?;
    world.add(Body::dynamic().at([2.5, -1.0]), Shape::circle(0.1)?)?;
    run(&mut world, 60)?;
    let hit = world.events().find(|event| event.kind == EventKind::Hit).unwrap();
    assert_eq!((hit.a.shape, Cell::from_piece(hit.a.piece), hit.a.tag), (shape, Cell::new(2, 2), 7));
    assert_eq!(world.cell_at(shape, [2.5, -2.5])?, Some(Cell::new(2, 2)));
    for outside in [[-0.1, -1.0], [4.1, -1.0], [1.0, 0.1], [1.0, -3.1]] {
        assert_eq!(world.cell_at(shape, outside)?, None);
    }
    Ok(())
}

#[test]
fn a_filter_lets_a_body_fall_through() -> Result {
    let (mut world, _) = level(terrain(map(&["##"])).filter(Filter::new().mask(2)), -G)?;
    let ghost = world.add(Body::dynamic().at([1.0, 0.5]), Shape::circle(0.1)?)?;
    run(&mut world, 60)?;
    close(world.body(ghost)?.velocity().y, -G, 1e-3);
    Ok(())
}

#[cfg(feature = "sweep")]
#[test]
fn digging_drops_a_crate_onto_the_cell_that_was_buried_whenever_it_is_done() -> Result {
    // Some of these catch it just as it falls asleep.
    for wait in (25..40).chain([120]) {
        let (mut world, shape) = level(terrain(map(&["###"; 4])), -G)?;
        let body = world.add(Body::dynamic().at([1.5, 0.25]), Shape::rect(0.5, 0.5)?)?;
        run(&mut world, wait)?;
        world.set_tile(shape, [1, 0], b'.')?;
        run(&mut world, 60)?;
        close(place(&world, body).y, -0.75, 0.01);
    }
    Ok(())
}

#[test]
fn a_tile_put_in_a_bodys_way_stops_it() -> Result {
    let (mut world, shape) = level(terrain(map(&["....", "~~~~"])), -G)?;
    let body = world.add(Body::dynamic().at([1.7, -0.75]).velocity([1.0, 0.0]), Shape::rect(0.5, 0.5)?)?;
    run(&mut world, 2)?;
    world.set_tile(shape, [2, 0], b'#')?;
    run(&mut world, 60)?;
    close(place(&world, body).x, 1.75, 0.01);
    Ok(())
}

#[test]
fn edits_match_a_plain_array_and_are_freed_when_set_back() -> Result {
    let (mut world, first) = level(terrain(map(&["#.#", ".#."])), 0.0)?;
    let body = world.shape(first)?.body();
    let second = terrain(map(&["#.#", ".#."]));
    let mut shapes = [first, world.add_terrain(body, second)?];
    let (original, mut random) = (*b"#.#.#.", fastrand::Rng::with_seed(3));
    let mut model = [original; 2];
    for _ in 0..2000 {
        let (which, index, value) = (random.usize(..2), random.usize(..6), b"#./"[random.usize(..3)]);
        let mut wanted = model;
        wanted[which][index] = value;
        let edits = wanted.iter().flat_map(|map| map.iter().zip(original)).filter(|(now, was)| *now != was).count();
        let result = world.set_tile(shapes[which], [index as u16 % 3, index as u16 / 3], value);
        assert_eq!(result, if edits <= 4 { Ok(()) } else { Err(Error::Full(Capacity::Edits)) });
        model = if edits <= 4 { wanted } else { model };
        if random.u8(..50) == 0 {
            world.remove_shape(shapes[which])?;
            (shapes[which], model[which]) = (world.add_terrain(body, second)?, original);
        }
        for (shape, cells) in shapes.into_iter().zip(model) {
            (0..6).for_each(|at| assert_eq!(world.tile(shape, [at % 3, at / 3]), Ok(cells[usize::from(at)])));
        }
    }
    Ok(())
}

#[cfg(feature = "sweep")]
#[test]
fn a_ball_breaks_a_new_brick_at_each_return_within_one_step() -> Result {
    let (mut world, shape) = level(terrain(map(&["########", "#.######", "########"]).cell_size(0.5, 0.5)), 0.0)?;
    let ball = Shape::circle(0.05)?.restitution(1.0).friction(0.0).hooked();
    let ball = world.add(Body::dynamic().at([0.75, -0.75]).velocity([300.0, 0.0]), ball)?;
    let mut broken = Vec::new();
    world.step_with(DT, |impact| match Cell::from_piece(impact.obstacle.piece) {
        Cell { column: 0, .. } => Response::Bounce,
        cell => {
            broken.push(cell);
            Response::Break
        }
    })?;
    // Of its 5 m, the legs take 0.2, 0.4, 0.9, 0.9 and 1.4, which leaves 1.2 back from x = 1.95.
    assert_eq!(broken, [2, 3, 4].map(|column| Cell::new(column, 1)));
    close(place(&world, ball).x, 0.75, 0.02);
    assert_eq!((world.tile(shape, [4, 1])?, world.tile(shape, [5, 1])?), (b'.', b'#'));
    Ok(())
}

#[test]
fn breaking_a_brick_from_below_drops_what_stood_on_it_asleep_or_not() -> Result {
    for wait in [5, 120] {
        let (mut world, _) = level(terrain(map(&["###"])), -G)?;
        let load = world.add(Body::dynamic().at([1.5, 0.25]), Shape::rect(0.5, 0.5)?)?;
        run(&mut world, wait)?;
        world
            .add(Body::dynamic().at([1.5, -1.3]).velocity([0.0, 5.0]), Shape::circle(0.1)?.restitution(1.0).hooked())?;
        for _ in 0..60 {
            world.step_with(DT, |_| Response::Break)?;
        }
        assert!(place(&world, load).y < -3.0);
    }
    Ok(())
}

#[test]
fn a_brick_stays_and_the_report_says_so_when_there_is_no_room_to_break_it() -> Result {
    let mut world = World::<4, 4, 8, 0, 8, 1, 0>::new();
    let ground = world.add_body(Body::fixed())?;
    let shape = world.add_terrain(ground, terrain(map(&["#"])).hooked())?;
    world.add(Body::dynamic().at([0.5, 0.1]).velocity([0.0, -1.0]), Shape::circle(0.1)?)?;
    assert!(world.step_with(DT, |_| Response::Break)?.overflow.contains(Capacity::Edits));
    assert_eq!(world.tile(shape, [0, 0])?, b'#');
    Ok(())
}

#[cfg(feature = "sweep")]
#[test]
fn a_map_in_ram_can_be_rewritten_for_the_next_level() -> Result {
    use std::sync::atomic::{AtomicU8, Ordering};

    static CELLS: [AtomicU8; 3] = [const { AtomicU8::new(b'#') }; 3];
    static MAP: TileMap = TileMap::rewritable(&CELLS, 1, LEGEND).rows_down();
    let (mut world, shape) = level(Terrain::tiles(&MAP), -G)?;
    let ball = world.add(Body::dynamic().at([0.5, 0.1]), Shape::circle(0.1)?)?;
    run(&mut world, 60)?;
    world.set_shape_enabled(shape, false)?;
    CELLS[0].store(b'.', Ordering::Relaxed);
    world.set_shape_enabled(shape, true)?;
    run(&mut world, 60)?;
    close(place(&world, ball).y, -0.9, 0.01);
    Ok(())
}

#[test]
fn a_map_of_256_by_256_takes_the_work_and_the_ram_of_one_of_16_by_16() -> Result {
    let [small, large] = [16, 256].map(|side| {
        let wall = |at: usize| (at % side).is_multiple_of(15) || (at / side).is_multiple_of(15);
        let cells: Vec<u8> = (0..side * side).map(|at| if wall(at) { b'#' } else { b'.' }).collect();
        let (mut world, _) = level(terrain(TileMap::new(cells.leak(), side as u16, LEGEND)), -G).unwrap();
        for k in [1.0, 2.0, 3.0, 4.0] {
            let body = Body::dynamic().at([3.0 * k, 4.0]).velocity([5.0, -2.0 * k]);
            world.add(body, Shape::rect(0.8, 0.5).unwrap().restitution(0.5)).unwrap();
        }
        let reports: Vec<_> = (0..200).map(|_| world.step(DT).unwrap()).collect();
        (reports, world.usage())
    });
    assert!(small.0.iter().any(|report| report.contacts > 0));
    assert_eq!(small, large);
    // Room for one more terrain, and for its shape.
    assert!(size_of::<World<8, 9, 16, 0, 0, 1>>() - size_of::<World<8, 8, 16>>() < 256);
    Ok(())
}

#[test]
fn bad_maps_are_refused_and_change_nothing() -> Result {
    let (mut world, shape) = level(terrain(map(&["##"])), 0.0)?;
    let (ground, mover) = (world.shape(shape)?.body(), world.add_body(Body::kinematic())?);
    let of = |tile: Tile| TileMap::new(b"#", 1, vec![(b'#', tile)].leak());
    let before = world.usage();
    for (map, error) in [
        (TileMap::new(b"###", 2, LEGEND), Error::RaggedMap),
        (TileMap::new(b"###", 0, LEGEND), Error::RaggedMap),
        (TileMap::new(b"", 2, LEGEND), Error::RaggedMap),
        (TileMap::new(&[0; 65_537], 1, LEGEND), Error::RaggedMap),
        (TileMap::new(b"#", 1, &[(0, Tile::SOLID); 256]), Error::LongLegend),
        (map(&["#"]).cell_size(0.0, 1.0), Error::TooSmall(Quantity::Size)),
        (map(&["#"]).cell_size(1.0, f32::NAN), Error::NotFinite(Quantity::Size)),
        (map(&["##"]).cell_size(3000.0, 1.0), Error::TooLarge(Quantity::Position)),
        (of(Tile::slope(0.0, 1.5)), Error::TooLarge(Quantity::Position)),
        (of(Tile::slope(f32::NAN, 1.0)), Error::NotFinite(Quantity::Position)),
        (of(Tile::slope(0.001, 0.001)), Error::TooSmall(Quantity::Size)),
        (of(Tile::polygon([[0.5, 0.5]; 3])), Error::TooSmall(Quantity::Size)),
        (of(Tile::polygon([[0.0, 0.0], [1.0, 0.0], [0.2, 0.2], [0.0, 1.0]])), Error::Concave),
        (of(Tile::polygon([[0.0, 0.0], [1.0, 1.0], [1.0, 0.0], [0.0, 1.0]])), Error::Concave),
        (of(Tile::SOLID.friction(-1.0)), Error::TooSmall(Quantity::Friction)),
        (of(Tile::SOLID.conveyor(f32::INFINITY)), Error::NotFinite(Quantity::Velocity)),
    ] {
        assert_eq!(world.add_terrain(ground, terrain(map)), Err(error));
    }
    let good = terrain(map(&["#"]));
    assert_eq!(world.add_terrain(mover, good), Err(Error::WrongBodyKind));
    assert_eq!(world.usage(), before);
    assert_eq!(world.set_tile(shape, [2, 0], b'.'), Err(Error::OutsideMap));
    assert_eq!(world.tile(shape, [0, 1]), Err(Error::OutsideMap));
    let circle = world.add_shape(mover, Shape::circle(1.0)?)?;
    assert_eq!(world.tile(circle, [0, 0]), Err(Error::WrongShapeKind));
    world.add_terrain(ground, good)?;
    assert_eq!(world.add_terrain(ground, good), Err(Error::Full(Capacity::Terrains)));
    world.clear();
    let ground = world.add_body(Body::fixed())?;
    world.add_terrain(ground, good).map(|_| ())
}

/// The cave from ordinary shapes, with corners worked out here.
#[cfg(feature = "sweep")]
fn build_from_polygons(world: &mut AnyWorld, body: BodyId, [width, height]: [f32; 2]) -> Result {
    for (row, line) in CAVE.iter().enumerate() {
        for (column, value) in line.bytes().enumerate() {
            let corners: &[[f32; 2]] = match value {
                b'#' => &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
                b'L' => &[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]],
                b'a' => &[[0.0, 0.0], [1.0, 0.0], [1.0, 0.5]],
                b'b' => &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.5]],
                b'7' => &[[0.0, 1.0], [1.0, 1.0], [1.0, 0.0]],
                b'=' => &[[0.0, 1.0], [1.0, 1.0]],
                _ => continue,
            };
            let at = |[x, y]: &[f32; 2]| [(column as f32 + x) * width, (y - 1.0 - row as f32) * height];
            let corners: Vec<_> = corners.iter().map(at).collect();
            let shape = match corners[..] {
                [a, b] => Shape::segment(a, b)?.one_way([0.0, 1.0]),
                _ => Shape::polygon(&corners)?,
            };
            world.add_shape(body, shape)?;
        }
    }
    Ok(())
}

#[cfg(feature = "sweep")]
#[test]
fn a_ball_takes_the_same_path_as_in_the_level_built_from_polygons() -> Result {
    let (mut random, cave) = (fastrand::Rng::with_seed(1), terrain(map(&CAVE).cell_size(0.5, 0.4)));
    for trial in 0..100 {
        let ground = Body::fixed().at([3.0, -2.0]).angle(if trial % 2 == 0 { 0.0 } else { 6.0 * random.f32() });
        let velocity = [20.0 * random.f32() - 10.0, 20.0 * random.f32() - 10.0];
        let mut ends = [Vec2::ZERO; 2];
        for (tiled, end) in [true, false].into_iter().zip(&mut ends) {
            let mut world = World::<2, 80, 16, 0, 0, 1>::new();
            world.set_settings(Settings::new().gravity([0.0, -G]))?;
            let ground = world.add_body(ground)?;
            if tiled {
                world.add_terrain(ground, cave)?;
            } else {
                build_from_polygons(&mut world, ground, [0.5, 0.4])?;
            }
            let start = world.body(ground)?.pose().to_world(Vec2::new(3.2, -1.5));
            let ball = world.add(Body::dynamic().at(start).velocity(velocity), Shape::circle(0.1)?.restitution(0.6))?;
            run(&mut world, 60)?;
            *end = place(&world, ball);
        }
        assert!((ends[0] - ends[1]).length() < 0.02, "trial {trial}: {ends:?}");
    }
    Ok(())
}

#[test]
fn a_ball_bounces_off_a_slope_the_same_wherever_it_lands() -> Result {
    let ramp = terrain(map(&["....ab", "..ab##", "ab####"])).friction(0.0);
    let normal = Vec2::new(-1.0, 2.0).direction().unwrap();
    for (k, velocity) in (0..100).flat_map(|k| [(k, Vec2::new(3.0, -4.0)), (k, Vec2::new(-1.0, -6.0))]) {
        let (mut world, _) = level(ramp, 0.0)?;
        let x = 1.9 + 0.002 * k as f32;
        let start = Vec2::new(x, 0.5 * x - 3.0) + normal * 0.1 - velocity * 0.11;
        let ball = world.add(Body::dynamic().at(start).velocity(velocity), Shape::circle(0.1)?.restitution(0.6))?;
        run(&mut world, 15)?;
        let error = world.body(ball)?.velocity() - (velocity - normal * (1.6 * velocity.dot(normal)));
        // A normal within a milliradian or two of the slope's counts as the same surface.
        assert!(error.length() < 0.002 * 1.6 * velocity.length(), "at {x}: off by {error:?}");
    }
    Ok(())
}

#[test]
fn rays_and_points_name_cells_even_buried_ones() -> Result {
    let (world, _) = level(terrain(map(&[".../", "####", "####", "####"])), 0.0)?;
    let cast = |from: [f32; 2]| {
        let hit = world.cast_ray(from, [0.0, -4.0], backstop::QueryFilter::new()).unwrap().unwrap();
        (Cell::from_piece(hit.party.piece), hit.fraction)
    };
    for (from, cell, fraction) in [([0.5, 1.0], [0, 1], 0.5), ([3.5, 1.0], [3, 0], 0.375), ([1.5, -2.5], [1, 2], 0.0)] {
        assert_eq!(cast(from).0, cell.into());
        close(cast(from).1, fraction, 1e-4);
    }
    let found = world.at_point([2.5, -2.5], backstop::QueryFilter::new())?;
    assert!(found.map(|party| party.piece).eq([Cell::new(2, 2).piece()]));
    Ok(())
}
