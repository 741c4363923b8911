//! What is drawn, against each shape's distance from every pixel.
#![cfg(feature = "embedded-graphics")]

use std::collections::BTreeMap;

use backstop::draw::{Camera, Drawing, Layer, Palette};
use backstop::{AnyWorld, Body, Error, Joint, Settings, Shape, Terrain, Tile, TileMap, Vec2, World};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

const AREA: Rectangle = Rectangle::new(Point::new(-7, 20), Size::new(96, 65));
const DT: f32 = 1.0 / 60.0;

/// A screen that refuses a pixel outside itself, and counts the writes.
struct Screen {
    area: Rectangle,
    lit: BTreeMap<Point, Rgb888>,
    writes: usize,
}

impl Dimensions for Screen {
    fn bounding_box(&self) -> Rectangle {
        self.area
    }
}

impl DrawTarget for Screen {
    type Color = Rgb888;
    type Error = Point;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, pixels: I) -> Result<(), Point> {
        pixels.into_iter().try_for_each(|Pixel(point, color)| {
            self.writes += 1;
            self.lit.insert(point, color);
            if self.area.contains(point) { Ok(()) } else { Err(point) }
        })
    }
}

fn render(drawing: Drawing<Rgb888>, area: Rectangle) -> Screen {
    let mut screen = Screen { area, lit: BTreeMap::new(), writes: 0 };
    assert_eq!(drawing.draw(&mut screen), Ok(()));
    screen
}

fn only(layer: Layer, world: &AnyWorld, camera: Camera) -> Screen {
    render(Drawing::new(world, camera, Palette::empty().with(layer, Some(Rgb888::WHITE))), AREA)
}

/// Every lit pixel is near the outline where `distance` is 0, and every pixel on the outline is near a lit one.
#[track_caller]
fn assert_traces(screen: &Screen, camera: Camera, scale: f32, distance: impl Fn(Vec2) -> f32) {
    let off = |pixel: Point| distance(camera.to_world(pixel, AREA)).abs() * scale;
    assert!(!screen.lit.is_empty());
    screen.lit.keys().for_each(|&pixel| assert!(off(pixel) < 1.5, "{pixel} is lit"));
    for pixel in AREA.offset(-1).points().filter(|&pixel| off(pixel) < 0.3) {
        let mut round = Rectangle::with_center(pixel, Size::new(3, 3)).points();
        assert!(round.any(|near| screen.lit.contains_key(&near)), "{pixel} is dark");
    }
}

/// The signed distance from a rectangle about the origin.
fn from_rect(point: Vec2, half_width: f32, half_height: f32) -> f32 {
    let (x, y) = (point.x.abs() - half_width, point.y.abs() - half_height);
    x.max(0.0).hypot(y.max(0.0)) + x.max(y).min(0.0)
}

#[test]
fn outlines_follow_the_shapes_with_y_up_or_down_and_partly_off_the_screen() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(1);
    for (shape, x, y, radius) in [
        (Shape::circle(1.5)?, 0.0, 0.0, 1.5),
        (Shape::rect(4.0, 2.0)?, 2.0, 1.0, 0.0),
        (Shape::rect(3.0, 1.0)?.rounded(0.7)?, 1.5, 0.5, 0.7),
        (Shape::capsule([-1.0, 0.0], [1.0, 0.0], 0.8)?, 1.0, 0.0, 0.8),
        (Shape::segment([-9.0, 0.0], [9.0, 0.0])?, 9.0, 0.0, 0.0),
    ] {
        for trial in 0..20 {
            let mut world = World::<1, 1, 1>::new();
            let body = Body::fixed().at([8.0 * random.f32(), 5.0 * random.f32()]).angle(7.0 * random.f32());
            let body = world.add(body, shape)?;
            let (pose, camera) = (world.body(body)?.pose(), Camera::new([4.0, 2.5], 12.0)?);
            let camera = if trial % 2 == 0 { camera } else { camera.y_down() };
            let screen = only(Layer::Static, &world, camera);
            assert_traces(&screen, camera, 12.0, |point| from_rect(pose.to_local(point), x, y) - radius);
        }
    }
    Ok(())
}

#[test]
fn a_huge_shape_is_drawn_where_it_crosses_the_screen_and_costs_only_that() -> Result<(), Error> {
    let camera = Camera::new([0.0, 0.0], 500.0)?;
    for shape in [Shape::circle(1000.0)?, Shape::rect(4000.0, 2000.0)?] {
        let mut world = World::<1, 1, 1>::new();
        world.add(Body::fixed().at([0.0, -1000.0]), shape)?;
        let screen = only(Layer::Static, &world, camera);
        assert_traces(&screen, camera, 500.0, |point| point.y);
        assert!(screen.writes < 2 * 96);
    }
    Ok(())
}

#[test]
fn no_camera_or_screen_makes_it_write_outside_or_without_end() -> Result<(), Error> {
    let mut world = World::<4, 4, 4>::new();
    world.add(Body::fixed().at([0.0, -2000.0]), Shape::circle(2000.0)?)?;
    world.add(Body::fixed().angle(0.3), Shape::segment([-2000.0, 0.0], [2000.0, 0.0])?)?;
    world.add(Body::dynamic().at([0.0, 5.0]).velocity([0.0, 9000.0]), Shape::rect(0.01, 0.01)?.rounded(1.0)?)?;
    world.step(0.1)?;
    for scale in [1e-6, 1e-2, 1.0, 1e3, 1e6] {
        for center in [[0.0, 0.0], [0.0, 100.0], [2000.0, -2000.0], [-1e8, 1e8]] {
            for size in [Size::zero(), Size::new(1, 1), Size::new(0, 9), Size::new(128, 64)] {
                let drawing = Drawing::new(&world, Camera::new(center, scale)?, Palette::rgb());
                assert!(render(drawing.at(f32::NAN), Rectangle::new(Point::zero(), size)).writes < 1000);
            }
        }
    }
    for (center, scale) in [(f32::NAN, 1.0), (1e9, 1.0), (0.0, 0.0), (0.0, -1.0), (0.0, f32::INFINITY)] {
        assert!(Camera::new([center, 0.0], scale).is_err());
    }
    Ok(())
}

#[test]
fn a_map_is_drawn_with_its_edits_and_its_platforms_apart() -> Result<(), Error> {
    static MAP: TileMap = TileMap::new(b"#=#", 3, &[(b'#', Tile::SOLID), (b'=', Tile::PLATFORM)]);
    let (mut world, camera) = (World::<1, 1, 1, 0, 0, 1, 1>::new(), Camera::new([1.5, 0.5], 20.0)?);
    let ground = world.add_body(Body::fixed())?;
    let map = world.add_terrain(ground, Terrain::tiles(&MAP))?;
    world.set_tile(map, [0, 0], b'.')?;
    assert_traces(&only(Layer::Static, &world, camera), camera, 20.0, |p| from_rect(p - Vec2::new(2.5, 0.5), 0.5, 0.5));
    assert_traces(&only(Layer::OneWay, &world, camera), camera, 20.0, |p| from_rect(p - Vec2::new(1.5, 1.0), 0.5, 0.0));
    Ok(())
}

#[test]
fn a_path_spans_the_step_and_a_body_can_be_drawn_part_of_the_way_along_it() -> Result<(), Error> {
    let (mut world, camera) = (World::<1, 1, 1>::new(), Camera::new([0.0, 0.0], 10.0)?);
    world.add(Body::dynamic().at([-2.0, 0.0]).velocity([240.0, 0.0]), Shape::rect(1.0, 1.0)?)?;
    world.step(DT)?;
    assert_traces(&only(Layer::Paths, &world, camera), camera, 10.0, |p| from_rect(p, 2.0, 0.0));
    let drawing = Drawing::new(&world, camera, Palette::rgb().with(Layer::Paths, None)).at(0.25);
    assert_traces(&render(drawing, AREA), camera, 10.0, |p| from_rect(p + Vec2::X, 0.5, 0.5));
    Ok(())
}

#[test]
fn contacts_stand_at_a_crates_feet_and_a_rod_runs_between_its_anchors() -> Result<(), Error> {
    let (mut world, camera) = (World::<3, 3, 4, 1>::new(), Camera::new([0.0, 0.0], 10.0)?);
    world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
    let ground = world.add(Body::fixed().at([0.0, -0.5]), Shape::rect(9.0, 1.0)?)?;
    world.add(Body::dynamic().at([0.0, 0.5]), Shape::rect(2.0, 1.0)?)?;
    let bob = world.add(Body::dynamic().at([3.0, 1.0]), Shape::circle(0.2)?)?;
    world.add_joint(Joint::rod(ground, bob, [3.0, 3.0], [3.0, 1.0]))?;
    world.step(DT)?;
    let tick = |p: Vec2| from_rect(Vec2::new(p.x.abs() - 1.0, p.y - 0.2), 0.0, 0.2);
    assert_traces(&only(Layer::Contacts, &world, camera), camera, 10.0, tick);
    let rod = |p: Vec2| from_rect(p, 0.0, 1.2).min(from_rect(Vec2::new(p.x, p.y.abs() - 1.0), 0.2, 0.0));
    assert_traces(&only(Layer::Joints, &world, camera), camera, 10.0, |p| rod(p - Vec2::new(3.0, 2.0)));
    Ok(())
}
