//! Ten minutes of each game, and what happens without the strategies.

use std::collections::HashMap;

use backstop::{BodyId, BodyKind, BodyRef, Vec2};
use games::catapult::castle::{CASTLES, LAND};
use games::catapult::piece::Piece;
use games::pinball::table;
use games::platformer::level;
use games::racer::{TOP_SPEED, track};
use games::{Buttons, Card, Catapult, Console, Game, Pinball, Platformer, Racer, Screen};

const MINUTE: u32 = 3600;

fn start<G: Game>() -> Console<'static, G> {
    let world: &mut G::World = Box::leak(Box::new(G::WORLD));
    Console::new(world, Box::leak(Box::new(Card::BLANK))).unwrap()
}

/// Calls `check` after every frame, and demands that `progress` rise in every minute.
fn ten_minutes<G: Game>(progress: fn(&G) -> u32, mut check: impl FnMut(&Console<G>, u32)) -> G {
    let (mut console, mut before) = (start::<G>(), 0);
    for frame in 1..=10 * MINUTE {
        console.update(console.scripted()).unwrap();
        let report = console.report;
        assert!(report.overflow.is_empty() && report.escaped.is_empty(), "frame {frame}: {report:?}");
        check(&console, frame);
        if frame.is_multiple_of(MINUTE) {
            let now = progress(&console.game);
            assert!(now > before, "no progress in the minute before frame {frame}");
            before = now;
        }
    }
    println!("{}: {:?}", G::NAME, console.world.usage());
    console.game
}

/// By counting the edges that a ray crosses.
fn inside(polygon: &[Vec2], point: Vec2) -> bool {
    let crosses = |&&[a, b]: &&[Vec2; 2]| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    polygon.array_windows().filter(crosses).count() % 2 == 1
}

fn on_the_road(point: Vec2) -> bool {
    inside(&track::RAILS[0], point) != inside(&track::RAILS[1], point)
}

/// Where each body last lingered, and since when.
#[derive(Default)]
struct Watch(HashMap<BodyId, (Vec2, u32)>);

impl Watch {
    /// Fails if a body stays within `radius` of one place for six seconds.
    fn keeps_moving(&mut self, body: BodyRef, radius: f32, frame: u32) {
        let (place, since) = self.0.entry(body.id()).or_insert((body.position(), frame));
        if (body.position() - *place).length() > radius {
            (*place, *since) = (body.position(), frame);
        }
        assert!(frame - *since < 360, "frame {frame}: stuck: {body:?}");
    }
}

#[test]
fn pinballs_stay_on_the_table_keep_moving_and_score() {
    let (mut watch, mut most_balls) = (Watch::default(), 0);
    let game = ten_minutes::<Pinball>(
        |game| game.points,
        |console, frame| {
            most_balls = most_balls.max(console.game.balls().len());
            for &ball in console.game.balls() {
                let ball = console.world.body(ball).unwrap();
                assert!(inside(&table::WALL, ball.position()), "frame {frame}: {ball:?}");
                watch.keeps_moving(ball, 30.0, frame);
            }
        },
    );
    println!("{} points, {} ramps, {} multiballs", game.points, game.ramps, game.multiballs);
    assert!(game.ramps > 0 && most_balls == 3 && game.lost == 0);
}

#[test]
fn the_hero_and_the_crates_stay_out_of_the_rock_and_the_flag_is_reached_every_minute() {
    let mut watch = Watch::default();
    let rock: Vec<Vec2> = level::GROUND.cells_of("rock").map(level::middle).collect();
    let game = ten_minutes::<Platformer>(
        |game| game.flags,
        |console, frame| {
            for body in console.world.bodies().filter(|body| body.kind() != BodyKind::Static) {
                let at = body.center();
                let within = (0.0..level::SIZE.x).contains(&at.x) && (0.0..level::SIZE.y).contains(&at.y);
                let buried = |cell: &Vec2| (at.x - cell.x).abs().max((at.y - cell.y).abs()) < 0.5 * level::TILE;
                assert!(within && !(body.is_awake() && rock.iter().any(buried)), "frame {frame}: {body:?}");
            }
            watch.keeps_moving(console.world.body(console.game.hero().body()).unwrap(), 20.0, frame);
        },
    );
    println!("{} points, {} flags, {} falls", game.score, game.flags, game.falls);
    assert!(game.score > 1000 * game.flags, "only the flag scored");
}

#[test]
fn cars_and_cones_stay_between_the_rails_and_the_laps_mount_up() {
    let (mut watch, mut fastest) = (Watch::default(), 0.0f32);
    let game = ten_minutes::<Racer>(
        |game| game.laps() as u32,
        |console, frame| {
            for body in console.world.bodies().filter(|body| body.is_awake()) {
                assert!(on_the_road(body.position()), "frame {frame}: {body:?}");
            }
            for car in console.game.cars.map(|car| console.world.body(car.body).unwrap()) {
                watch.keeps_moving(car, 15.0, frame);
                fastest = fastest.max(car.velocity().length());
            }
        },
    );
    println!("laps {:?}, best {:?}, {} cones", game.cars.map(|car| car.laps()), game.best_lap, game.cones_hit);
    let length: f32 = track::RAILS[0].array_windows().map(|&[a, b]| (b - a).length()).sum();
    assert!(game.best_lap.unwrap() > 0.9 * length / TOP_SPEED, "a lap was quicker than the car");
    assert!(fastest * 3.6 > 249.0 && game.cones_hit > 0 && game.lost == 0);
}

fn out_of_the_cliffs(console: &Console<Catapult>) -> bool {
    let cliffs = [LAND, &LAND[..1]].concat();
    // An arch can hang on a cliff's edge with its centre of mass in the rock, so this tries each convex piece.
    Piece::all(console.world).all(|(body, _)| {
        body.shapes().flat_map(|shape| console.world.shape(shape).unwrap().pieces()).all(|hull| {
            let middle =
                hull.corners().fold(Vec2::ZERO, |sum, corner| sum + corner) * (1.0 / hull.corners().len() as f32);
            !inside(&cliffs, body.pose().to_world(middle))
        })
    })
}

#[test]
fn castles_fall_in_every_way_and_nothing_enters_the_cliffs() {
    let game = ten_minutes::<Catapult>(
        |game| game.tally.goblins,
        |console, frame| assert!(out_of_the_cliffs(console), "frame {frame}"),
    );
    let tally = game.tally;
    println!("{tally:?}");
    assert!(tally.castles as usize > 3 * CASTLES.len());
    assert!(![tally.blocks, tally.squeezes, tally.ropes, tally.explosions, tally.saves, tally.loads].contains(&0));
}

#[test]
fn each_castle_stands_unharmed_and_falls_asleep_if_it_is_left_alone() {
    let mut console = start::<Catapult>();
    for castle in 0..CASTLES.len() as u8 {
        let reached = (0..5 * MINUTE).any(|_| {
            console.update(console.scripted()).unwrap();
            console.game.progress.castle == castle
        });
        assert!(reached);
        let built: Vec<Vec2> = Piece::all(console.world).map(|(body, _)| body.center()).collect();
        (0..600).for_each(|_| console.update(Buttons::default()).unwrap());
        assert_eq!(Piece::all(console.world).count(), built.len());
        for ((body, piece), at) in Piece::all(console.world).zip(built) {
            assert!(piece.wear == 0 && !body.is_awake() && (body.center() - at).length() < 2.0, "{piece:?}: {body:?}");
        }
    }
}

#[test]
fn a_siege_that_is_saved_in_a_collapse_goes_on_alike_in_another_console() {
    let (mut first, mut second, none) = (start::<Catapult>(), start::<Catapult>(), Buttons::default());
    let collapsed = (0..5 * MINUTE).any(|_| {
        first.update(first.scripted()).unwrap();
        first.game.tally.ropes > 0
    });
    assert!(collapsed);
    // Letting go throws what is wound, and a save waits for an explosion to end.
    first.update(none).unwrap();
    let saves = first.game.tally.saves;
    assert!((0..3).any(|_| {
        first.update(Buttons { right: true, ..none }).unwrap();
        first.game.tally.saves > saves
    }));
    *second.card = Card::holding(first.card.read()).unwrap();
    second.update(Buttons { left: true, ..none }).unwrap();
    assert_eq!(second.game.tally.loads, 1);
    for _ in 0..300 {
        let [a, b] = [&mut first, &mut second].map(|console| {
            console.update(none).unwrap();
            let pieces = Piece::all(console.world).map(|(body, piece)| (body.pose(), piece.wear));
            (console.game.progress, pieces.collect::<Vec<_>>())
        });
        assert_eq!(a, b);
    }
}

#[test]
fn a_blank_or_damaged_card_changes_nothing() {
    let (mut console, none) = (start::<Catapult>(), Buttons::default());
    console.update(Buttons { right: true, ..none }).unwrap();
    let mut damaged = console.card.read().to_vec();
    damaged[200] ^= 1;
    for bytes in [&[], &damaged[..100], &damaged[..]] {
        console.update(none).unwrap();
        let before = console.world.hash();
        *console.card = Card::holding(bytes).unwrap();
        console.update(Buttons { left: true, ..none }).unwrap();
        assert_eq!((console.world.hash(), console.game.tally.loads), (before, 0));
    }
}

#[test]
fn without_the_strategies_a_pinball_goes_through_a_wall() {
    let mut console = start::<Pinball>();
    console.toggle_strategies().unwrap();
    for _ in 0..3 * MINUTE {
        console.update(console.scripted()).unwrap();
    }
    assert!(console.game.lost > 0);
}

/// Takes turns with the script to hold random buttons, and now and then draws a frame with the overlay.
fn mash<G: Game>(strategies: bool, check: impl Fn(&Console<G>) -> bool) {
    let (mut console, mut screen) = (start::<G>(), Box::new(Screen::BLACK));
    let (mut random, mut buttons) = (fastrand::Rng::with_seed(7), Buttons::default());
    console.overlay = true;
    if !strategies {
        console.toggle_strategies().unwrap();
    }
    for frame in 0..5 * MINUTE {
        if random.u8(..20) == 0 {
            let [left, right, up, down, action] = [3, 6, 7, 2, 5].map(|tenths| random.u8(..10) < tenths);
            buttons = Buttons { left, right, up, down, action };
        }
        console.update(if frame % 600 < 300 { console.scripted() } else { buttons }).unwrap();
        let sound = console.report.overflow.is_empty() && check(&console);
        assert!(sound || !strategies, "{}, frame {frame}: {:?}", G::NAME, console.report);
        if frame.is_multiple_of(200) {
            let Ok(()) = console.draw(&mut *screen);
        }
    }
}

#[test]
fn random_buttons_cause_no_error_and_with_the_strategies_lose_nothing() {
    for strategies in [true, false] {
        mash::<Pinball>(strategies, |console| console.game.lost == 0);
        mash::<Platformer>(strategies, |console| console.world.bodies().all(|body| body.center().y < level::SIZE.y));
        mash::<Catapult>(strategies, out_of_the_cliffs);
        mash::<Racer>(strategies, |console| {
            console.world.bodies().filter(|body| body.is_awake()).all(|body| on_the_road(body.position()))
        });
    }
}
