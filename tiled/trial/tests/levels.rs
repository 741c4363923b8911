//! Generated levels in a world.

use backstop::{AnyWorld, Body, Capacity, Cell, Error, QueryFilter, Rot, Settings, Shape, Vec2, World};
use backstop_tiled::{Figure, Level, Object, Picture, Value};
use trial::*;

type Roomy = World<4, 10, 16, 0, 0, 8>;
/// Takes a point of the map into a game's frame.
type Frame = fn(f32, f32) -> Vec2;

fn world(level: &Level, settings: Settings) -> Roomy {
    let mut world = Roomy::new();
    world.set_settings(settings).unwrap();
    level.add_to(&mut world).unwrap();
    world
}

fn is_solid(world: &AnyWorld, point: Vec2) -> bool {
    world.at_point(point, QueryFilter::new()).unwrap().next().is_some()
}

fn covers(object: &Object, point: Vec2) -> bool {
    let local = Rot::from_angle(object.angle).undo(point - object.position);
    local.x.abs() < 0.5 * object.size.x && local.y.abs() < 0.5 * object.size.y
}

/// The course in pixels and in metres.
fn courses() -> [(&'static Level, Roomy, Frame); 2] {
    let (pixels, metres) = (Settings::new().unit(16.0).gravity([0.0, 160.0]), Settings::new().gravity([0.0, -10.0]));
    [(COURSE, world(COURSE, pixels), Vec2::new), (COURSE_IN_METRES, world(COURSE_IN_METRES, metres), in_metres)]
}

fn in_metres(x: f32, y: f32) -> Vec2 {
    Vec2::new(x / 16.0, -y / 16.0)
}

#[test]
fn what_is_solid_is_what_tiled_draws() {
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(include_bytes!("../maps/gallery.png"))).read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut rgba).unwrap().width as usize;
    for (level, frame) in [(GALLERY, Vec2::new as Frame), (GALLERY_IN_METRES, in_metres)] {
        let (world, mut solid) = (world(level, Settings::new()), 0);
        for (index, pixel) in rgba.chunks(4).enumerate() {
            let (x, y, drawn) = ((index % width) as f32, (index / width) as f32, pixel[3] > 0);
            // A pixel that an edge crosses may go either way.
            let corners = [(0.1, 0.1), (0.9, 0.1), (0.1, 0.9), (0.9, 0.9)].map(|(dx, dy)| frame(x + dx, y + dy));
            let found = corners.map(|at| is_solid(&world, at) || level.objects.iter().any(|object| covers(object, at)));
            assert!(found.contains(&drawn), "pixel {x}, {y}");
            solid += usize::from(drawn);
        }
        assert!(solid > 4000);
    }
}

#[test]
fn an_infinite_map_is_cut_to_its_tiles_and_stays_in_place() {
    let layer = INFINITE.tile_layer("flips").unwrap();
    assert_eq!((layer.origin, layer.map.columns(), layer.map.rows()), (Vec2::new(-304.0, -32.0), 8, 5));
    let [finite, infinite] = [GALLERY, INFINITE].map(|level| world(level, Settings::new()));
    for index in 0..128 * 80 {
        let point = Vec2::new((index % 128) as f32 + 0.37, (index / 128) as f32 + 0.21);
        assert_eq!(is_solid(&finite, point), is_solid(&infinite, point + layer.origin), "{point:?}");
    }
}

#[test]
fn pictures_keep_their_numbers_and_flips() {
    let layer = &GALLERY.tile_layers[0];
    let plain =
        Picture { tileset: "shapes", id: 301, flip_diagonal: false, flip_horizontal: false, flip_vertical: false };
    assert_eq!(layer.picture([0, 0]), Some(&plain));
    assert_eq!(layer.picture([5, 2]), Some(&Picture { id: 303, flip_diagonal: true, flip_horizontal: true, ..plain }));
    assert_eq!(layer.picture([2, 4]), Some(&Picture { tileset: "small", id: 0, flip_vertical: true, ..plain }));
    assert_eq!([[8, 0], [12, 0], [0, 8]].map(|cell| layer.picture(cell)), [None; 3]);
    assert_eq!(GALLERY_IN_METRES.tile_layers[0].picture([0, 0]), None);
}

#[test]
fn a_layer_decides_whether_its_tiles_are_solid_and_hiding_it_does_not() {
    let layers = COURSE.tile_layers.iter().map(|layer| (layer.name, layer.visible, layer.is_solid()));
    assert!(layers.eq([("backdrop", true, false), ("ground", true, true), ("patch", false, true)]));
    for (_, world, at) in courses() {
        assert_eq!([310.0, 314.0, 326.0].map(|x| is_solid(&world, at(x, 8.0))), [false, true, true]);
    }
}

#[test]
fn ice_and_belts_act_and_a_mirrored_belt_runs_backwards() {
    for (x, start, end) in [(8.0, 16.0, 0.0), (72.0, 16.0, 16.0), (136.0, 0.0, 32.0), (248.0, 0.0, -32.0)] {
        for (_, mut world, at) in courses() {
            let size = at(4.0, 0.0).x;
            let body = Body::dynamic().at(at(x, 46.0)).velocity(at(start, 0.0));
            let body = world.add(body, Shape::rect(size, size).unwrap()).unwrap();
            for _ in 0..60 {
                world.step(1.0 / 60.0).unwrap();
            }
            let speed = world.body(body).unwrap().velocity().x / at(1.0, 0.0).x;
            assert!((speed - end).abs() < 0.3, "from {x}: {speed}");
        }
    }
}

#[test]
fn a_ball_goes_up_through_a_one_way_tile_or_line_and_lands_on_it() {
    for (x, top) in [(48.0, 16.0), (20.0, 120.0)] {
        for (_, mut world, at) in courses() {
            let ball = Body::dynamic().at(at(x, top + 10.0)).velocity(at(0.0, -90.0));
            let ball = world.add(ball, Shape::circle(at(2.0, 0.0).x).unwrap()).unwrap();
            for _ in 0..240 {
                world.step(1.0 / 60.0).unwrap();
            }
            let miss = world.body(ball).unwrap().position() - at(x, top - 2.0);
            assert!(miss.length() < at(0.3, 0.0).x, "at {x}: {miss:?}");
        }
    }
}

#[test]
fn solid_objects_are_walls_where_they_were_drawn() {
    for (level, world, at) in courses() {
        let strikes = |from: Vec2, to: Vec2| {
            let hit = world.cast_ray(from, (to - from) * 1.5, QueryFilter::new()).unwrap().unwrap();
            assert!((hit.point - to).length() < at(0.26, 0.0).x, "{:?} is not {to:?}", hit.point);
        };
        strikes(at(150.0, 170.0), at(150.0, 180.5));
        // The side that closes the polygon, and the template's rectangle after its quarter turn.
        strikes(at(100.0, 130.0), at(110.0, 130.0));
        strikes(at(285.0, 130.0), at(292.0, 130.0));
        for step in 0..40 {
            let (sin, cos) = (0.157 * step as f32).sin_cos();
            strikes(at(240.0 + 36.0 * cos, 130.0 + 18.0 * sin), at(240.0 + 40.0 * cos, 130.0 + 20.0 * sin));
        }
        let surface = |name| level.object(name).unwrap().wall.map(|wall| (wall.friction, wall.restitution));
        assert_eq!(surface("ledge"), Some((Some(0.25), Some(0.5))));
        assert_eq!((surface("post"), surface("start")), (Some((None, None)), None));
    }
}

#[test]
fn classes_and_properties_reach_the_game() {
    const START: Vec2 = COURSE.object("start").unwrap().position;
    assert_eq!((START, COURSE.size), (Vec2::new(24.0, 32.0), Vec2::new(320.0, 192.0)));
    assert!(COURSE.object("star").is_none() && COURSE.properties.number("gravity") == Some(9.5));

    let ground = COURSE.tile_layer("ground").unwrap();
    assert!(ground.cells_of("coin").eq([Cell::new(11, 1), Cell::new(17, 1)]));
    assert_eq!(ground.kind(ground.cells[31]).unwrap().properties.number("worth"), Some(50.0));
    let coin = COURSE.objects_of("coin").next().unwrap();
    assert_eq!((coin.position, coin.layer), (Vec2::new(72.0, 24.0), "things"));
    assert!(coin.properties.number("worth") == Some(100.0) && coin.properties.is_set("shiny"));
}

#[test]
fn words_from_the_map_stay_words() {
    let note = COURSE.objects.last().unwrap();
    assert_eq!((note.name, note.class), ("\"); panic!(\"\\ */ } \u{202e}é\n", "r#\"{x}"));
    assert_eq!(note.figure, Figure::Text("Mind the \"gap\""));
    let expected =
        [("a\"b", Value::Text("one\ntwo")), ("target", Value::Object(5)), ("tint", Value::Color(0x80ff0010))];
    assert_eq!(note.properties.0, expected);
}

#[test]
fn a_level_that_does_not_fit_adds_nothing() {
    // There is room for all but the last layer, which has a body of its own.
    let mut world = World::<4, 10, 1, 0, 0, 6>::new();
    assert_eq!(COURSE.add_to(&mut world), Err(Error::Full(Capacity::Terrains)));
    assert_eq!(world.bodies().count(), 0);
}
