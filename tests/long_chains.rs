//! Chains that are read in place, against mechanics and against chains that the world has copied.

use backstop::{Body, Bounds, Chain, Error, EventKind, Quantity, Response, Settings, Shape, Terrain, Vec2, World};

type Small = World<4, 4, 32, 0, 16, 1>;

const DT: f32 = 1.0 / 60.0;

/// A flat road 2 km long, built at compile time.
static ROAD_POINTS: [Vec2; 10_001] = {
    let (mut points, mut at) = ([Vec2::ZERO; 10_001], 0);
    while at < points.len() {
        points[at].x = 0.2 * (at as f32 - 5000.0);
        at += 1;
    }
    points
};
static ROAD_INDEX: [Bounds; Chain::index_len(ROAD_POINTS.len())] = Chain::index(&ROAD_POINTS);
static ROAD: Chain = Chain::new(&ROAD_POINTS, &ROAD_INDEX);

fn level(terrain: Terrain) -> Result<Small, Error> {
    let mut world = Small::new();
    world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
    let ground = world.add_body(Body::fixed())?;
    world.add_terrain(ground, terrain).map(|_| world)
}

fn terrain<const N: usize>(points: &[Vec2], closed: bool) -> Terrain {
    let chain = Chain::new(points.to_vec().leak(), Chain::index::<N>(points).to_vec().leak());
    Terrain::chain(Box::leak(Box::new(if closed { chain.closed() } else { chain })))
}

#[test]
fn a_box_slides_over_a_hundred_joins_without_losing_speed() -> Result<(), Error> {
    let mut world = level(Terrain::chain(&ROAD).friction(0.0))?;
    let sled = world.add(Body::dynamic().at([-10.0, 0.2]).velocity([10.0, 0.0]), Shape::rect(0.5, 0.4)?)?;
    for _ in 0..120 {
        assert!(world.step(DT)?.overflow.is_empty());
        assert!((world.body(sled)?.velocity() - Vec2::new(10.0, 0.0)).length() < 0.02);
    }
    Ok(())
}

#[test]
fn a_hit_anywhere_names_the_segment_under_it() -> Result<(), Error> {
    for segment in (0..10_000).step_by(97).chain([7, 8, 8191, 8192, 9999]) {
        let mut world = level(Terrain::chain(&ROAD).events())?;
        world.add(
            Body::dynamic().at([ROAD_POINTS[segment].x + 0.1, 0.02]).velocity([0.0, -1.0]),
            Shape::circle(0.02)?,
        )?;
        world.step(DT)?;
        assert_eq!(world.events().find(|event| event.kind == EventKind::Hit).unwrap().a.piece as usize, segment);
    }
    Ok(())
}

#[cfg(feature = "sweep")]
#[test]
fn a_shot_in_a_loop_goes_where_it_does_in_a_copied_one_with_an_index_of_any_length() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let count = random.usize(5..100);
        let ray = |turns: f32| backstop::Rot::from_angle(std::f32::consts::TAU * turns).apply(Vec2::X);
        let mut points: Vec<_> = (0..count).map(|k| ray(k as f32 / count as f32) * 5.0).collect();
        points.insert(3, points[3]);
        let (shot, ball) =
            (Body::dynamic().velocity(ray(random.f32()) * 600.0), Shape::circle(0.004)?.restitution(1.0));
        let mut copied = World::<2, 101, 8>::new();
        copied.set_settings(Settings::new().gravity([0.0, -10.0]))?;
        copied.add(Body::fixed(), Shape::chain_loop(&points)?)?;
        let expected = copied.add(shot, ball)?;
        copied.step(DT)?;
        for terrain in [terrain::<0>, terrain::<6>, terrain::<25>, terrain::<64>] {
            let mut world = level(terrain(&points, true))?;
            let body = world.add(shot, ball)?;
            world.step(DT)?;
            assert!((world.body(body)?.position() - copied.body(expected)?.position()).length() < 0.01);
            for _ in 0..20 {
                world.step(DT)?;
                assert!(world.body(body)?.position().length() < 5.0);
            }
        }
    }
    Ok(())
}

#[test]
fn a_one_way_chain_lets_a_jump_through_and_catches_the_fall() -> Result<(), Error> {
    let mut world = level(Terrain::chain(&ROAD).one_way([0.0, 1.0]))?;
    let ball = world.add(Body::dynamic().at([0.0, -1.0]).velocity([0.0, 6.0]), Shape::circle(0.1)?)?;
    (0..120).try_for_each(|_| world.step(DT).map(drop))?;
    assert!((world.body(ball)?.position().y - 0.1).abs() < 0.01);
    Ok(())
}

#[test]
fn breaking_a_chain_switches_all_of_it_off() -> Result<(), Error> {
    let mut world = level(Terrain::chain(&ROAD).hooked())?;
    let ball = world.add(Body::dynamic().at([0.1, 0.1]).velocity([1.0, -1.0]), Shape::circle(0.1)?)?;
    world.step_with(DT, |_| Response::Break)?;
    (0..60).try_for_each(|_| world.step(DT).map(drop))?;
    assert!(world.body(ball)?.position().y < -4.0);
    Ok(())
}

#[test]
fn bad_chains_are_refused() {
    static MISMATCHED: Chain = Chain::new(&[Vec2::ZERO, Vec2::Y], &ROAD_INDEX);
    for (terrain, error) in [
        (Terrain::chain(&MISMATCHED), Error::WrongIndex),
        (terrain::<1>(&[], true), Error::Flat),
        (terrain::<1>(&[Vec2::X], true), Error::Flat),
        (terrain::<1>(&[Vec2::X; 3], false), Error::Flat),
        (terrain::<1>(&[Vec2::X, Vec2::new(f32::NAN, 0.0)], false), Error::NotFinite(Quantity::Position)),
        (terrain::<1>(&[Vec2::X, Vec2::new(5000.0, 0.0)], false), Error::TooLarge(Quantity::Position)),
    ] {
        assert_eq!(level(terrain).err(), Some(error));
    }
}
