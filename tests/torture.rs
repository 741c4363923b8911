//! A seeded slice of the torture test, and tests of its generator and its judge.

#[path = "../examples/torture/campaign.rs"]
mod campaign;
#[path = "../examples/torture/generate/mod.rs"]
mod generate;
#[path = "../examples/torture/judge/mod.rs"]
mod judge;
#[path = "../examples/torture/plane.rs"]
mod plane;
#[path = "../examples/torture/player.rs"]
mod player;
#[path = "../examples/scene/mod.rs"]
mod scene;

use std::f64::consts::PI;
use std::ops::Range;

use backstop::{Strategies, World};
use serde_json::{Value, json};

use campaign::{Campaign, Tally};
use generate::{Kind, LEAST_INNER_ULPS, generate};
use judge::{Arrays, Case, FaultKind, Pass, Run, StepReport, judge};
use plane::{Convex, Pose, Vector, ulp};
use player::play;
use scene::format::{BodyKind, Geometry, JointKind, Scene, State};
use scene::maps::Maps;
use scene::options::EngineOptions;

fn torture(indices: Range<u64>, kind: Option<Kind>, engine: EngineOptions) -> Tally {
    let tally = Campaign { seed: 0, indices: indices.clone(), kind, engine, keep_going: true, threads: None }.run();
    assert_eq!(tally.played(), indices.end - indices.start);
    tally
}

fn only(strategies: Strategies) -> EngineOptions {
    EngineOptions { only: Some(strategies), ..EngineOptions::default() }
}

#[cfg(all(feature = "substep", feature = "sweep", feature = "speculative", feature = "depenetration"))]
#[track_caller]
fn assert_passes(kind: Kind, index: u64, what: &str) {
    assert_eq!(torture(index..index + 1, Some(kind), EngineOptions::default()).failures, [], "{what}");
}

#[test]
#[cfg(all(feature = "substep", feature = "sweep", feature = "speculative", feature = "depenetration"))]
fn random_scenes_keep_every_promise() {
    let failures = torture(0..3_000, None, EngineOptions::default()).failures;
    assert!(
        failures.is_empty(),
        "{} scenes fail, the first being {:#?}",
        failures.len(),
        &failures[..failures.len().min(5)]
    );
}

#[test]
#[cfg(all(feature = "substep", feature = "sweep", feature = "speculative", feature = "depenetration"))]
fn the_rarest_kinds_of_scene_keep_every_promise() {
    for (kind, indices) in [
        ("a heavy body hammers a light one into a wedge", [16_968, 66_771, 84_820]),
        ("a taut chain cannot move as its velocities say", [7_163, 12_339, 45_176]),
        ("a long step's gravity meets a bounce or a hold", [138_952, 193_330, 374_048]),
        ("a motor drives a bouncy body into a wall", [191_678, 193_859, 329_363]),
        ("a whipped chain could snag", [10_525, 34_790, 63_027]),
        ("friction sends the solver round in circles", [420_225, 625_280, 905_616]),
        ("a light link is caught between its pivot and a heavy body", [93_468, 184_139, 195_284]),
    ] {
        for index in indices {
            assert_passes(Kind::Plain, index, kind);
        }
    }
}

#[test]
#[cfg(all(feature = "substep", feature = "sweep", feature = "speculative", feature = "depenetration"))]
fn a_jammed_body_is_stopped_even_if_a_motor_drives_it() {
    assert_passes(Kind::Plain, 85_736, "");
}

#[test]
#[cfg(all(feature = "substep", feature = "sweep", feature = "speculative", feature = "depenetration"))]
fn the_judge_confirms_a_squeeze_by_a_room_that_moves_100_m_in_a_step() {
    assert_passes(Kind::Plain, 877_366, "");
}

#[test]
#[cfg(feature = "sweep")]
fn sweep_alone_lets_nothing_through() {
    let tally = torture(0..1_000, Some(Kind::Plain), only(Strategies::SWEEP));
    let counts =
        [FaultKind::Tunnelled, FaultKind::Sunk, FaultKind::NotFinite, FaultKind::Refused].map(|k| tally.count(k));
    assert_eq!(counts, [0; 4]);
}

#[test]
fn the_judge_finds_tunnelling_when_sweep_is_off() {
    let tally = torture(
        0..500,
        Some(Kind::Plain),
        only(Strategies::SUBSTEP | Strategies::SPECULATIVE | Strategies::DEPENETRATION),
    );
    assert!(tally.count(FaultKind::Tunnelled) > 0, "{:?}", FaultKind::ALL.map(|kind| (kind, tally.count(kind))));
}

#[test]
fn a_generated_scene_survives_printing_bit_for_bit() {
    for index in 0..200 {
        let scene = generate(1, index, Kind::at(index)).scene;
        assert_eq!(scene::read::parse(&serde_json::to_vec(&scene).unwrap()), Ok(Some(scene)));
    }
}

#[test]
fn generated_bodies_start_apart_and_within_the_limits() {
    for index in 0..2_000 {
        let scene = generate(2, index, [Kind::Plain, Kind::Riders, Kind::Changes][index as usize / 3 % 3]).scene;
        let mut pieces = Vec::new();
        for (owner, body) in scene.bodies.iter().enumerate() {
            let pose = Pose::new(body.position.into(), body.angle.into());
            let (speed, dt) = (Vector::from(body.velocity).length(), f64::from(scene.dt));
            assert!(speed <= 10_000.0 && f64::from(body.spin).abs() * dt <= PI, "{}", scene.name);
            for piece in body.shapes.iter().flat_map(|shape| Convex::pieces(&shape.geometry)) {
                let reach = pose.origin.length() + piece.extent(Vector::ZERO);
                let dynamic = body.kind == BodyKind::Dynamic || body.mover.is_some();
                let least = (LEAST_INNER_ULPS * ulp(reach.max(speed * dt))).max(0.001);
                assert!(reach <= 2_000.0 && (!dynamic || piece.inner >= least), "{}", scene.name);
                pieces.push((owner, dynamic, piece, pose));
            }
        }
        for (a, _, piece_a, pose_a) in pieces.iter().filter(|(_, dynamic, ..)| *dynamic) {
            for (_, _, piece_b, pose_b) in pieces.iter().filter(|(b, ..)| b != a) {
                assert!(piece_a.gap(piece_b, pose_b.within(*pose_a), 0.0) > 0.0, "{}", scene.name);
            }
        }
    }
}

#[test]
fn the_judges_geometry_matches_known_figures() {
    let triangle = Convex::new(&[[0.0, 0.0], [4.0, 0.0], [0.0, 3.0]].map(Vector::from), 0.0);
    let (disc, line) =
        (Convex::new(&[Vector::ZERO], 0.5), Convex::new(&[[-1.0, 0.0], [1.0, 0.0]].map(Vector::from), 0.0));
    let at = |x, y, angle| Pose::new(Vector::new(x, y), angle);
    let figures = [
        (triangle.inner, 1.0),
        (triangle.moments().0, 6.0),
        (triangle.moments().2, 25.0),
        (disc.moments().2, PI / 32.0),
        (triangle.gap(&disc, at(-3.0, -4.0, 0.0), f64::INFINITY), 4.5),
        (triangle.gap(&disc, at(1.0, 0.25, 0.0), 0.0), -0.75),
        (line.gap(&line, at(0.0, 0.75, PI / 2.0), 0.0), -0.25),
        (line.gap(&line, at(5.0, 0.0, 0.0), f64::INFINITY), 3.0),
    ];
    for (index, (got, want)) in figures.into_iter().enumerate() {
        assert!((got - want).abs() < 1e-12, "figure {index} is {got}, not {want}");
    }
}

/// Judges made-up frames, a tenth of a second apart, for some bodies in a 10 m square room.
fn verdict(room_type: &str, bodies: &[Value], joints: Value, frames: &[Vec<State>]) -> Result<Pass, FaultKind> {
    let bodies = [&[room(room_type)], bodies].concat();
    in_square_room(json!({"name": "", "steps": frames.len(), "dt": 0.1, "bodies": bodies, "joints": joints}), frames)
}

const CORNERS: [[f32; 2]; 4] = [[-5.0, -5.0], [5.0, -5.0], [5.0, 5.0], [-5.0, 5.0]];

fn room(kind: &str) -> Value {
    json!({"type": kind, "shapes": [{"kind": "chain", "points": CORNERS, "loop": true}]})
}

fn square_case(scene: Value) -> Case {
    let room = Convex::new(&CORNERS.map(Vector::from), 0.0);
    Case { scene: serde_json::from_value(scene).unwrap(), room, arrays: Arrays::Ample }
}

/// The engine reports the same in every step.
fn with_report(scene: Value, frames: &[Vec<State>], report: StepReport) -> Result<Pass, FaultKind> {
    let run = Run { frames: frames.to_vec(), reports: vec![report; frames.len()] };
    judge(&square_case(scene), &run).map_err(|fault| fault.kind)
}

fn in_square_room(scene: Value, frames: &[Vec<State>]) -> Result<Pass, FaultKind> {
    with_report(scene, frames, StepReport::default())
}

/// Some bodies in the static room.
fn scene_of(bodies: &[Value], steps: usize) -> Value {
    json!({"name": "", "steps": steps, "dt": 0.1, "bodies": ([&[room("static")], bodies].concat())})
}

fn in_static_room(bodies: &[Value], frames: &[Vec<State>]) -> Result<Pass, FaultKind> {
    verdict("static", bodies, json!([]), frames)
}

/// Half a metre in radius, so its skin is 1 cm.
fn ball(x: f32, vx: f32) -> Value {
    json!({"type": "dynamic", "position": [x, 0], "velocity": [vx, 0], "shapes": [{"kind": "circle", "radius": 0.5}]})
}

fn plate(kind: &str, x: f32, vx: f32) -> Value {
    let shape = json!({"kind": "segment", "a": [0, -1], "b": [0, 1]});
    json!({"type": kind, "position": [x, 0], "velocity": [vx, 0], "shapes": [shape]})
}

fn state(x: f32, vx: f32) -> State {
    [x, 0.0, 0.0, vx, 0.0, 0.0]
}

#[test]
fn the_judge_tells_a_bounce_from_sinking_and_from_leaving() {
    let ending_at = |x, vx| in_static_room(&[ball(0.0, 60.0)], &[vec![state(x, vx)]]);
    assert_eq!(ending_at(3.0, -60.0), Ok(Pass::Clean));
    assert_eq!(ending_at(4.509, 0.0), Ok(Pass::Clean));
    assert_eq!(ending_at(4.511, 0.0), Err(FaultKind::Sunk));
    assert_eq!(ending_at(6.0, 60.0), Err(FaultKind::Tunnelled));
    assert_eq!(ending_at(3.0, -62.0), Err(FaultKind::GainedEnergy));
    assert_eq!(ending_at(f32::NAN, 0.0), Err(FaultKind::NotFinite));
}

#[test]
fn the_judge_sees_a_crossing_between_two_frames() {
    let through = |obstacle, rest: &[State]| {
        in_static_room(&[ball(-2.0, 40.0), obstacle], &[[&[state(2.0, 40.0)], rest].concat()])
    };
    let mut bullet = ball(0.0, 0.0);
    bullet["bullet"] = true.into();
    assert_eq!(through(plate("static", 0.0, 0.0), &[]), Err(FaultKind::Tunnelled));
    assert_eq!(through(bullet, &[state(0.0, 0.0)]), Err(FaultKind::Tunnelled));
    assert_eq!(through(ball(0.0, 0.0), &[state(0.0, 0.0)]), Err(FaultKind::Tunnelled));
}

#[test]
fn the_judge_calls_a_long_hold_a_stall() {
    let held_for = |steps| in_static_room(&[ball(0.0, 60.0)], &vec![vec![state(0.0, 60.0)]; steps]);
    assert_eq!(held_for(3), Ok(Pass::Clean));
    assert_eq!(held_for(4), Err(FaultKind::Stalled));
}

#[test]
fn the_judge_finds_a_hinge_left_open() {
    let hinge = json!([{"kind": "revolute", "a": 1, "b": 2, "anchor": [0, 0]}]);
    let bodies = [ball(-1.0, 0.0), ball(1.0, 0.0)];
    let ending_at = |x| verdict("static", &bodies, hinge.clone(), &vec![vec![state(-1.0, 0.0), state(x, 0.0)]; 6]);
    assert_eq!(ending_at(1.01), Ok(Pass::Clean));
    assert_eq!(ending_at(1.2), Err(FaultKind::Torn));
}

#[test]
fn a_squeeze_is_excused_only_where_there_was_no_room_and_never_against_static_geometry() {
    // A plate advances 1 m on a ball, towards the wall at x = 5.
    let pressed = |from: f32, ball_ends: f32| {
        let frame = vec![state(from + 1.0, 10.0), state(ball_ends, 0.0)];
        in_static_room(&[plate("kinematic", from, 10.0), ball(from + 0.6, 0.0)], &[frame])
    };
    assert_eq!(pressed(3.5, 4.5), Ok(Pass::Excused));
    assert_eq!(pressed(2.5, 3.5), Err(FaultKind::Sunk));
    assert_eq!(pressed(3.5, 4.9), Err(FaultKind::Sunk));
    assert_eq!(pressed(3.5, 5.1), Err(FaultKind::Tunnelled));
}

#[test]
fn a_row_can_be_squeezed_where_one_body_would_fit_but_a_distant_body_does_not_count() {
    let with_second_ball_at = |x: f32| {
        let frame = vec![state(3.5, 10.0), state(3.5, 0.0), state(x, 0.0)];
        in_static_room(&[plate("kinematic", 2.5, 10.0), ball(3.1, 0.0), ball(x, 0.0)], &[frame])
    };
    assert_eq!(with_second_ball_at(4.5), Ok(Pass::Excused));
    assert_eq!(with_second_ball_at(-4.0), Err(FaultKind::Sunk));
}

#[test]
fn a_kinematic_room_cannot_squeeze_by_itself() {
    let frame = vec![state(0.0, 0.0), state(6.0, 60.0)];
    assert_eq!(verdict("kinematic", &[ball(0.0, 60.0)], json!([]), &[frame]), Err(FaultKind::Tunnelled));
}

#[test]
fn the_generator_draws_tile_maps_movers_and_every_joint() {
    use JointKind::{Prismatic, Revolute, Rod, Rope, Spring, Target, Weld, Wheel};
    let scenes: Vec<Scene> = (0..600).map(|index| generate(0, index, Kind::Plain).scene).collect();
    let joints = || scenes.iter().flat_map(|scene| &scene.joints);
    for kind in [Revolute, Weld, Prismatic, Wheel, Rod, Rope, Spring, Target] {
        assert!(joints().any(|joint| joint.kind == kind), "{kind:?}");
    }
    assert!(joints().any(|joint| joint.limits.is_some() && joint.motor.is_some()));
    for wanted in [(true, true), (true, false), (false, true)] {
        let tiled = |scene: &Scene| matches!(scene.bodies[0].shapes[0].geometry, Geometry::Tiles(_));
        assert!(scenes.iter().any(|scene| (tiled(scene), scene.moving().any(|body| body.mover.is_some())) == wanted));
    }
}

#[test]
fn an_overflow_fails_the_scene_and_names_the_capacity() {
    let bodies = [room("static"), ball(4.5, 1.0), ball(-4.5, -1.0)];
    let case = square_case(json!({"name": "", "steps": 2, "bodies": bodies}));
    let fault = play(&mut World::<4, 8, 1>::new(), &mut Maps::default(), &case, &EngineOptions::default()).unwrap_err();
    assert!(fault.kind == FaultKind::Overflowed && fault.detail.contains("Contacts"), "{fault}");
}

#[test]
fn the_judge_knows_where_a_slope_tile_is_solid() {
    for (rows, rows_down, y) in [(["./", ".."], false, -1), (["..", "./"], true, 3)] {
        // The slope rises from (0, -1) to (4, 1), so the ball meets it at x = 2 - √5 / 2.
        let map =
            json!({"kind": "tiles", "cell": [4, 2], "rows": rows, "rows_down": rows_down, "legend": {"/": [0, 1]}});
        let bodies = [ball(0.0, 0.0), json!({"type": "static", "position": [-4, y], "shapes": [map]})];
        assert_eq!(in_static_room(&bodies, &[vec![state(0.88, 0.0)]]), Ok(Pass::Clean));
        assert_eq!(in_static_room(&bodies, &[vec![state(0.95, 0.0)]]), Err(FaultKind::Sunk));
    }
}

#[test]
fn the_judge_follows_a_mover() {
    let sent_4_m = |plate_at: f32, ends: f32| {
        let mut mover = ball(-2.0, 0.0);
        (mover["type"], mover["mover"]) = ("kinematic".into(), json!({}));
        let bodies = [room("static"), mover, plate("static", plate_at, 0.0)];
        let commands = [json!({"step": 0, "body": 1, "velocity": [40, 0], "spin": 0})];
        let scene = json!({"name": "", "steps": 1, "dt": 0.1, "bodies": bodies, "commands": commands});
        in_square_room(scene, &[vec![state(ends, 10.0 * (ends + 2.0))]])
    };
    assert_eq!(sent_4_m(0.0, -0.5), Ok(Pass::Clean));
    assert_eq!(sent_4_m(4.0, 2.0), Ok(Pass::Clean));
    assert_eq!(sent_4_m(0.0, -0.48), Err(FaultKind::Sunk));
    assert_eq!(sent_4_m(0.0, 2.0), Err(FaultKind::Tunnelled));
    assert_eq!(sent_4_m(0.0, 6.0), Err(FaultKind::Tunnelled));
    assert_eq!(sent_4_m(4.0, 1.0), Err(FaultKind::Stalled));
}

#[test]
fn the_judge_holds_each_joint_to_its_own_constraints() {
    // The second ball starts at x = 1, and ends further along x, further along y, or turned.
    let ends = [[1.2, 0.0, 0.0], [1.0, 0.2, 0.0], [1.0, 0.0, 0.3]];
    let cases = [
        (json!({"kind": "revolute"}), [true, true, false]),
        (json!({"kind": "revolute", "limits": [-1, 0.1]}), [true, true, true]),
        (json!({"kind": "weld"}), [true, true, true]),
        (json!({"kind": "prismatic", "axis": [1, 0]}), [false, true, true]),
        (json!({"kind": "wheel", "axis": [0, 1]}), [true, false, false]),
        (json!({"kind": "wheel", "axis": [0, 1], "limits": [-1, 0.1]}), [true, true, false]),
        (json!({"kind": "rod", "anchor": [-1, 0], "anchor_b": [1, 0]}), [true, false, false]),
        (json!({"kind": "rope", "anchor": [-1, 0], "anchor_b": [1, 0], "length": 2.1}), [true, false, false]),
        (json!({"kind": "spring", "anchor": [-1, 0], "anchor_b": [1, 0]}), [false, false, false]),
    ];
    for (keys, torn) in cases {
        let mut joint = json!({"a": 1, "b": 2, "anchor": [1, 0]});
        joint.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        let verdicts = ends.map(|[x, y, angle]| {
            let frames = vec![vec![state(-1.0, 0.0), [x, y, angle, 0.0, 0.0, 0.0]]; 6];
            verdict("static", &[ball(-1.0, 0.0), ball(1.0, 0.0)], json!([joint]), &frames)
        });
        assert_eq!(verdicts, torn.map(|torn| if torn { Err(FaultKind::Torn) } else { Ok(Pass::Clean) }), "{joint}");
    }
}

#[test]
#[cfg(all(feature = "substep", feature = "sweep", feature = "speculative", feature = "depenetration"))]
fn movers_that_ride_a_loose_body_or_each_other_stay_apart() {
    for index in [14_627, 19_319, 52_817, 79_217, 85_550] {
        assert_eq!(generate(0, index, Kind::Plain).scene.moving().filter(|body| body.mover.is_some()).count(), 2);
        assert_passes(Kind::Plain, index, "");
    }
}

#[test]
fn past_the_mass_ratio_a_tear_is_counted_apart_but_sinking_still_fails() {
    let ending_at = |density: f32, x: f32| {
        let mut heavy = ball(1.0, 0.0);
        heavy["shapes"][0]["density"] = density.into();
        let hinge = json!([{"kind": "revolute", "a": 1, "b": 2, "anchor": [0, 0]}]);
        verdict("static", &[ball(-1.0, 0.0), heavy], hinge, &vec![vec![state(-1.0, 0.0), state(x, 0.0)]; 6])
    };
    assert_eq!(ending_at(4_900.0, 1.2), Err(FaultKind::Torn));
    assert_eq!(ending_at(5_100.0, 1.2), Ok(Pass::PastMassRatio));
    assert_eq!(ending_at(5_100.0, 1.0), Ok(Pass::Clean));
    assert_eq!(ending_at(5_100.0, 4.6), Err(FaultKind::Sunk));
}

#[test]
#[cfg(all(feature = "substep", feature = "sweep", feature = "speculative", feature = "depenetration"))]
fn scenes_that_found_faults_keep_every_promise() {
    for (kind, index, what) in [
        (Kind::Riders, 69, "a mover rounds the corner of a pile"),
        (Kind::Riders, 367, "a lift drives a pile past where the mover was"),
        (Kind::Riders, 4_578, "a slow lift meets a crate that fell asleep in a long step"),
        (Kind::Plain, 564, "a thin ordinary body slides along one that turns"),
        (Kind::FullArrays, 41_834, "the only contact is not the one that closes"),
        (Kind::Long, 36_498, "rounding takes two bullets a little too deep, which does not make them tangled"),
        (Kind::Hooks, 494, "a light link whirls so fast that its assembly gets nowhere"),
        (Kind::Plain, 99_195, "an assembly whirls round a fixed pin"),
        (Kind::Plain, 398, "a mover drives a row of bodies into a wedge"),
        (Kind::Plain, 3_613, "a light body whirls round a heavy one, which is not jammed"),
        (Kind::FullArrays, 1_622, "two compound bodies meet with room for one contact"),
        (Kind::Plain, 90_246, "two links meet while their whole chain falls fast"),
    ] {
        assert_passes(kind, index, what);
    }
}

#[test]
#[cfg(all(feature = "substep", feature = "sweep", feature = "speculative", feature = "depenetration"))]
fn scenes_of_other_series_that_found_faults_keep_every_promise() {
    for (seed, index, what) in [
        (2712, 96_069, "a room carries a held body into a shape that the hook lets it pass"),
        (2712, 219_189, "the same, with a longer chain"),
        (2712, 231_058, "two ordinary bodies meet hard, and grind on within the step"),
        (2712, 842_293, "the same, with no spin at first"),
        (2712, 379_799, "a bullet meets a body that was put deep in a third"),
        (2712, 37_244, "the only contact is not the one that closes, though its far point approaches"),
        (3012, 857_848, "a tiny body creeps into a wedge far from the origin, and each move is rounded the same way"),
        (3012, 747_560, "a pulley's stop fights a weld, and is released"),
        (3112, 19_262, "a mover lets go of one of a crowd, and still carries another"),
    ] {
        let (indices, engine) = (index..index + 1, EngineOptions::default());
        let campaign = Campaign { seed, indices, kind: None, engine, keep_going: false, threads: None };
        assert_eq!(campaign.run().failures, [], "{what}");
    }
}

#[test]
#[cfg(all(feature = "substep", feature = "sweep", feature = "speculative", feature = "depenetration"))]
fn no_budget_of_work_costs_geometry() {
    // In this scene a step stops early, and leaves a body between a mover and its place at a wall.
    let engine = EngineOptions { work: Some(0), ..EngineOptions::default() };
    let campaign = Campaign { seed: 5, indices: 4_007..4_008, kind: None, engine, keep_going: false, threads: None };
    assert_eq!(campaign.run().failures, []);
    for work in [0, 300] {
        assert_eq!(torture(0..500, None, EngineOptions { work: Some(work), ..EngineOptions::default() }).failures, []);
    }
}

#[test]
fn ordinary_bodies_may_meet_2_cm_deep() {
    let ending_at = |x| in_static_room(&[ball(-1.01, 0.3), ball(0.0, 0.0)], &[vec![state(x, 0.15), state(0.0, 0.15)]]);
    assert_eq!(ending_at(-0.981), Ok(Pass::Clean));
    assert_eq!(ending_at(-0.979), Err(FaultKind::Sunk));
}

#[test]
fn a_one_way_floor_is_a_wall_from_above_only() {
    let floor = json!({"kind": "segment", "a": [0, -6], "b": [0, 6], "one_way": [1, 0]});
    let floor = json!({"type": "static", "shapes": [floor]});
    let flight = |from, vx, to, leaves| in_static_room(&[ball(from, vx), floor.clone()], &[vec![state(to, leaves)]]);
    assert_eq!(flight(-1.0, 20.0, 1.0, 20.0), Ok(Pass::Clean));
    assert_eq!(flight(1.0, -20.0, 0.5, 0.0), Ok(Pass::Clean));
    assert_eq!(flight(1.0, -20.0, 0.48, 0.0), Err(FaultKind::Sunk));
    assert_eq!(flight(1.0, -20.0, -1.0, -10.0), Err(FaultKind::Tunnelled));
    assert_eq!(flight(-0.6, 2.0, -0.5, 0.0), Err(FaultKind::Strayed));
}

#[test]
fn a_body_that_hangs_in_the_air_has_strayed() {
    let mut scene = scene_of(&[ball(0.0, 0.0)], 1);
    scene["gravity"] = json!([10, 0]);
    assert_eq!(in_square_room(scene.clone(), &[vec![state(0.05, 1.0)]]), Ok(Pass::Clean));
    assert_eq!(in_square_room(scene, &[vec![state(0.0, 0.0)]]), Err(FaultKind::Strayed));
}

#[test]
fn a_jam_is_right_between_two_walls_and_wrong_at_one() {
    let stopped_by = |plates: &[Value]| {
        let frames = [60.0, 60.0, 0.0].map(|vx| vec![state(0.0, vx)]);
        let held = StepReport { held: vec![1], ..StepReport::default() };
        with_report(scene_of(&[&[ball(0.0, 60.0)], plates].concat(), 3), &frames, held)
    };
    let plates = [plate("static", 0.5, 0.0), plate("static", -0.5, 0.0)];
    assert_eq!(stopped_by(&plates), Ok(Pass::Clean));
    assert_eq!(stopped_by(&plates[..1]), Err(FaultKind::Jammed));
}

#[test]
fn a_jam_against_a_grain_past_the_mass_ratio_is_counted_apart() {
    let stopped_by = |radius: f32| {
        let mut grain = ball(0.5 + radius, 0.0);
        grain["shapes"][0]["radius"] = radius.into();
        let frames = [6.0, 6.0, 0.0].map(|vx| vec![state(0.0, vx), [0.5 + radius, 0.0, 0.0, 0.0, 0.0, 1e-3]]);
        let held = StepReport { held: vec![1, 2], ..StepReport::default() };
        with_report(scene_of(&[ball(0.0, 6.0), grain], 3), &frames, held)
    };
    assert_eq!(stopped_by(0.007), Ok(Pass::PastMassRatio));
    assert_eq!(stopped_by(0.008), Err(FaultKind::Jammed));
}

#[test]
#[cfg(feature = "sweep")]
fn a_ball_that_bounces_back_to_its_place_in_every_step_has_not_stalled() {
    // It has 9 m to cross, and goes 18 m in a step.
    let mut elastic = ball(0.0, 180.0);
    elastic["shapes"][0]["restitution"] = 1.into();
    let case = square_case(scene_of(&[elastic], 6));
    let mut run = play(&mut World::<4, 8, 4>::new(), &mut Maps::default(), &case, &EngineOptions::default()).unwrap();
    assert!(run.frames.iter().all(|frame| frame[0][0].abs() < 0.05 && frame[0][3] > 179.0));
    run.frames.fill(vec![state(0.0, 180.0)]);
    assert_eq!(judge(&case, &run), Ok(Pass::Clean));
    run.reports.iter_mut().for_each(|report| report.held.push(1));
    assert_eq!(judge(&case, &run).unwrap_err().kind, FaultKind::Stalled);
}

#[test]
fn a_ball_that_goes_once_round_its_post_in_every_step_has_not_stalled() {
    let on_rod = |turns: f32| {
        let speed = turns * std::f32::consts::TAU / 0.1;
        let mut scene = scene_of(&[ball(0.0, speed)], 6);
        scene["joints"] = json!([{"kind": "rod", "a": 0, "b": 1, "anchor": [0, 1], "anchor_b": [0, 0]}]);
        in_square_room(scene, &vec![vec![state(0.0, speed)]; 6])
    };
    assert_eq!(on_rod(1.0), Ok(Pass::Clean));
    assert_eq!(on_rod(0.5), Err(FaultKind::Stalled));
}

#[test]
fn a_ball_that_its_spring_sends_back_in_every_step_has_not_stalled() {
    // In a step of 0.1 s, a spring of 5 Hz takes it out and back, and reverses its velocity.
    let on_spring = |frequency: f32| {
        let mut scene = scene_of(&[ball(0.0, 5.0)], 6);
        scene["joints"] =
            json!([{"kind": "wheel", "a": 0, "b": 1, "anchor": [0, 0], "axis": [1, 0], "springiness": [frequency, 0]}]);
        in_square_room(scene, &[-5.0, 5.0, -5.0, 5.0, -5.0, 5.0].map(|speed| vec![state(0.0, speed)]))
    };
    assert_eq!(on_spring(5.0), Ok(Pass::Clean));
    assert_eq!(on_spring(2.0), Err(FaultKind::Stalled));
}

#[test]
fn with_too_few_contacts_a_body_may_be_held_at_a_wall_but_not_in_the_air() {
    let held_at = |x| {
        let case = Case { arrays: Arrays::Least, ..square_case(scene_of(&[ball(x, 60.0)], 4)) };
        let run = Run { frames: vec![vec![state(x, 60.0)]; 4], reports: vec![StepReport::default(); 4] };
        judge(&case, &run).map_err(|fault| fault.kind)
    };
    assert_eq!(held_at(4.5), Ok(Pass::Clean));
    assert_eq!(held_at(0.0), Err(FaultKind::Stalled));
}

#[test]
fn a_squeeze_may_be_reported_under_a_platform_but_not_under_a_mover() {
    let pressed_by = |mover: Value| {
        let mut pusher = ball(3.0, 5.0);
        (pusher["type"], pusher["mover"]) = ("kinematic".into(), mover);
        let report = StepReport { squeezed: vec![2], ..StepReport::default() };
        with_report(scene_of(&[pusher, ball(4.5, 0.0)], 1), &[vec![state(3.7, 7.0), state(4.5, 0.0)]], report)
    };
    assert_eq!(pressed_by(Value::Null), Ok(Pass::Excused));
    assert_eq!(pressed_by(json!({})), Err(FaultKind::FalseSqueeze));
}

#[test]
fn what_flies_through_a_sensor_or_a_hooked_shape_must_be_told() {
    let (mut sensor, mut hooked) = (plate("static", 0.0, 0.0), plate("static", 0.0, 0.0));
    (sensor["shapes"][0]["sensor"], hooked["hook"]) = (true.into(), "pass".into());
    let through = |other: &Value, report| {
        with_report(scene_of(&[ball(-2.0, 40.0), other.clone()], 1), &[vec![state(2.0, 40.0)]], report)
    };
    let (nothing, once) = (StepReport::default, || vec![[2, 1]]);
    assert_eq!(through(&sensor, StepReport { entered: once(), left: once(), ..nothing() }), Ok(Pass::Clean));
    assert_eq!(through(&sensor, StepReport { entered: once(), ..nothing() }), Err(FaultKind::Misreported));
    assert_eq!(through(&sensor, nothing()), Err(FaultKind::Misreported));
    assert_eq!(through(&hooked, StepReport { asked: once(), ..nothing() }), Ok(Pass::Clean));
    assert_eq!(through(&hooked, nothing()), Err(FaultKind::Misreported));
}

#[test]
fn a_wall_that_is_switched_off_stops_nothing_and_a_teleport_excuses_its_own_overlap() {
    let changed = |body: usize, set: Value, end: State| {
        let mut scene = scene_of(&[ball(-2.0, 40.0), plate("static", 0.0, 0.0)], 1);
        scene["changes"] = json!([{"step": 0, "body": body, "set": set}]);
        in_square_room(scene, &[vec![end]])
    };
    assert_eq!(changed(2, json!({"enabled": false}), state(2.0, 40.0)), Ok(Pass::Clean));
    assert_eq!(changed(1, json!({"pose": [-0.2, 0, 0]}), state(-0.24, 0.0)), Ok(Pass::Clean));
    assert_eq!(changed(1, json!({"pose": [-1, 0, 0]}), state(-0.24, 0.0)), Err(FaultKind::Sunk));
}

#[test]
fn a_body_beyond_the_range_of_the_world_may_stand_still() {
    let standing_at = |x: f32| {
        let mut scene = scene_of(&[ball(x, 60.0)], 4);
        scene["bodies"][0]["position"] = json!([x, 0]);
        in_square_room(scene, &vec![vec![state(x, 60.0)]; 4])
    };
    assert_eq!(standing_at(2_050.0), Ok(Pass::Clean));
    assert_eq!(standing_at(2_040.0), Err(FaultKind::Stalled));
}

#[test]
#[cfg(feature = "sweep")]
fn a_plank_that_tips_over_the_end_of_a_one_way_ledge_has_not_strayed() {
    let ledge = json!({"kind": "segment", "a": [-4, 0], "b": [0, 0], "one_way": [0, 1]});
    let plank = json!({"kind": "capsule", "a": [-1, 0], "b": [1, 0], "radius": 0.05});
    let bodies = [
        room("static"),
        json!({"type": "static", "shapes": [ledge]}),
        json!({"type": "dynamic", "position": [0.1, 0.06], "shapes": [plank]}),
    ];
    let case = square_case(json!({"name": "", "steps": 60, "gravity": [0, -10], "bodies": bodies}));
    let run = play(&mut World::<4, 8, 4>::new(), &mut Maps::default(), &case, &EngineOptions::default()).unwrap();
    // Its lower end is well below the ledge while it still rests on the edge.
    assert!(run.frames[29][0][2] < -0.2 && run.frames[29][0][1] > -0.1);
    assert_eq!(judge(&case, &run), Ok(Pass::Clean));
}

#[test]
fn to_be_lifted_out_of_the_one_way_floor_that_it_starts_in_gives_a_body_no_energy() {
    let floor = json!({"kind": "segment", "a": [0, -6], "b": [0, 6], "one_way": [1, 0]});
    let lifted_from = |x: f32| {
        let mut scene = scene_of(&[ball(x, 0.0), json!({"type": "static", "shapes": [floor]})], 1);
        (scene["gravity"], scene["dt"]) = (json!([-10, 0]), json!(0.01));
        in_square_room(scene, &[vec![state(x + 0.008, 0.0)]])
    };
    assert_eq!(lifted_from(0.492), Ok(Pass::Clean));
    assert_eq!(lifted_from(0.5), Err(FaultKind::GainedEnergy));
}

#[test]
fn a_body_that_a_mover_may_have_pushed_on_its_way_round_a_corner_has_not_strayed() {
    let kicked_while_sent_at = |speed: f32| {
        let mut mover = ball(-4.0, 0.0);
        (mover["type"], mover["mover"]) = ("kinematic".into(), json!({"up": [1, 0]}));
        let mut scene = scene_of(&[mover, ball(2.0, 0.1)], 1);
        scene["commands"] = json!([{"step": 0, "body": 1, "velocity": [0, speed], "spin": 0}]);
        in_square_room(scene, &[vec![state(-4.0, 0.0), state(2.05, 0.5)]])
    };
    assert_eq!(kicked_while_sent_at(200.0), Ok(Pass::Clean));
    assert_eq!(kicked_while_sent_at(2.0), Err(FaultKind::Strayed));
}
