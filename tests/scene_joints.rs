//! Joints in scene files: strength, gears and pulleys, in metres and in other units.

#[path = "../examples/replay/runner.rs"]
mod runner;
#[path = "../examples/scene/mod.rs"]
mod scene;

use std::fs;
use std::path::Path;

use clap::Parser;
use serde_json::{Value, json};

use scene::format::{State, Trace};

const FRAMES: [&[&str]; 2] = [&[], &["--scale", "32", "--flip-y"]];

/// Plays a second of some bodies, after a static one, and returns their last states or the refusal.
fn play(flags: &[&str], gravity: f32, bodies: &[Value], joints: Value) -> Result<Vec<State>, String> {
    let bodies = [&[json!({"type": "static", "shapes": []})], bodies].concat();
    let scene = json!({"name": "joints", "steps": 60, "dt": 1.0 / 60.0, "record_every": 60, "gravity": [0, -gravity],
        "bodies": bodies, "joints": joints});
    let test = std::thread::current().name().unwrap_or("main").to_owned();
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("scene-joints-{test}.jsonl"));
    fs::write(&path, scene.to_string()).unwrap();
    let arguments = runner::Arguments::parse_from([&["replay"], flags, &[path.to_str().unwrap()]].concat());
    let (mut out, mut log) = (Vec::new(), Vec::new());
    match runner::run(&arguments, &mut out, &mut log) {
        0 => Ok(serde_json::from_slice::<Trace>(&out).unwrap().frames.remove(0)),
        _ => Err(String::from_utf8(log).unwrap()),
    }
}

/// A disc of 10 cm radius.
fn disc(position: [f32; 2], mass: f32) -> Value {
    json!({"type": "dynamic", "position": position, "shapes": [
        {"kind": "circle", "center": [0, 0], "radius": 0.1, "density": mass / (0.01 * std::f32::consts::PI)}]})
}

fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.01 * expected.abs().max(1.0), "{found} is not {expected}");
}

#[test]
fn a_weld_holds_within_its_strength_and_breaks_beyond_either_part_of_it() {
    // The load is 100 N, on an arm of 2 m.
    for (strength, holds) in [([105, 210], true), ([95, 1000], false), ([1000, 190], false)] {
        for flags in FRAMES {
            let weld = json!([{"kind": "weld", "a": 0, "b": 1, "anchor": [0, 0], "strength": strength}]);
            let y = play(flags, 10.0, &[disc([2.0, 0.0], 10.0)], weld).unwrap()[0][1];
            assert!(if holds { y.abs() < 0.001 } else { y < -4.5 }, "{strength:?} {flags:?}: {y}");
        }
    }
}

#[test]
fn a_gear_holds_the_first_travel_plus_the_ratio_times_the_second() {
    for flags in FRAMES {
        // A gear may come before the joints that it names.
        let joints = json!([
            {"kind": "gear", "joints": [1, 2], "ratio": 4},
            {"kind": "revolute", "a": 0, "b": 1, "anchor": [0, 0], "motor": [2, 1000]},
            {"kind": "revolute", "a": 0, "b": 2, "anchor": [1, 0]},
            {"kind": "prismatic", "a": 0, "b": 3, "anchor": [2, 0], "axis": [0, 1]},
            {"kind": "gear", "joints": [1, 3], "ratio": -2.5},
        ]);
        let states = play(flags, 0.0, &[0.0, 1.0, 2.0].map(|x| disc([x, 0.0], 1.0)), joints).unwrap();
        assert_near(states[0][2], 2.0);
        assert_near(states[1][2], -0.5);
        assert_near(states[2][1], 0.8);
    }
}

#[test]
fn a_pulley_accelerates_its_loads_as_its_ratio_says() {
    for (ratio, flags) in [1.0, 2.0].into_iter().flat_map(|ratio| FRAMES.map(|flags| (ratio, flags))) {
        let pulley = json!([{"kind": "pulley", "a": 1, "b": 2, "anchor": [0, -5], "anchor_b": [1, -5],
            "over": [[0, 0], [1, 0]], "ratio": ratio}]);
        let states = play(flags, 10.0, &[disc([0.0, -5.0], 3.0), disc([1.0, -5.0], 2.0)], pulley).unwrap();
        // The second rises by 1 / ratio for each metre that the first falls.
        let falling = 10.0 * (3.0 - 2.0 / ratio) / (3.0 + 2.0 / (ratio * ratio));
        assert_near(states[0][4], -falling);
        assert_near(states[1][4], falling / ratio);
    }
}

#[test]
fn a_bad_gear_pulley_or_strength_is_refused_with_its_place() {
    let hinge = json!({"kind": "revolute", "a": 0, "b": 1, "anchor": [0, 1]});
    for (joint, reason) in [
        (json!({"kind": "gear", "joints": [0, 7], "ratio": 1}), "joint 7"),
        (json!({"kind": "gear", "joints": [0, 0]}), "`ratio`"),
        (json!({"kind": "pulley", "a": 1, "b": 2, "anchor": [0, 0], "anchor_b": [1, 0]}), "`over`"),
        (json!({"kind": "weld", "a": 1, "b": 2, "anchor": [0, 0], "strength": [-1, 1]}), "negative"),
    ] {
        let bodies = [disc([0.0, 0.0], 1.0), disc([1.0, 0.0], 1.0)];
        let refusal = play(&[], 0.0, &bodies, json!([hinge, joint])).unwrap_err();
        assert!(refusal.contains("joints[1]") && refusal.contains(reason), "{refusal}");
    }
}
