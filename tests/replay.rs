//! The `replay` example, run on files as a user would.

#[path = "../examples/replay/runner.rs"]
mod runner;
#[path = "../examples/scene/mod.rs"]
mod scene;

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Parser;
use serde_json::{Value, json};

use runner::Arguments;
use scene::format::{State, Trace};

struct Outcome {
    code: u8,
    traces: Vec<Trace>,
    log: String,
}

/// Tests run at the same time, each on a thread that has its name.
fn scratch(extension: &str) -> PathBuf {
    let test = std::thread::current().name().unwrap_or("main").to_owned();
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("replay-{test}.{extension}"))
}

fn arguments(flags: &[&str], contents: impl AsRef<[u8]>) -> Arguments {
    let path = scratch("jsonl");
    fs::write(&path, contents).unwrap();
    Arguments::try_parse_from([&["replay"], flags, &[path.to_str().unwrap()]].concat()).unwrap()
}

fn replay(flags: &[&str], contents: impl AsRef<[u8]>) -> Outcome {
    let (mut out, mut log) = (Vec::new(), Vec::new());
    let code = runner::run(&arguments(flags, contents), &mut out, &mut log);
    let traces = String::from_utf8(out).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    Outcome { code, traces, log: String::from_utf8(log).unwrap() }
}

fn frames(flags: &[&str], scene: &Value) -> Vec<Vec<State>> {
    let mut outcome = replay(flags, scene.to_string());
    assert_eq!((outcome.code, outcome.traces.len()), (0, 1), "{}", outcome.log);
    outcome.traces.remove(0).frames
}

fn assert_near(got: State, want: State) {
    assert!(got.iter().zip(want).all(|(got, want)| (got - want).abs() < 1e-3), "{got:?} is not {want:?}");
}

/// A ball that drifts for one second, far from a wall.
fn drift() -> Value {
    json!({"name": "drift", "steps": 10, "dt": 0.1, "record_every": 5, "checks": [{"kind": "any"}], "bodies": [
        {"type": "static", "shapes": [{"kind": "segment", "a": [20, -5], "b": [20, 5]}]},
        {"type": "dynamic", "position": [1, 2], "angle": 0.25, "velocity": [3, -1], "spin": 0.5,
         "shapes": [{"kind": "circle", "center": [0, 0], "radius": 0.1}]},
    ]})
}

#[test]
fn a_trace_holds_the_moving_bodies_at_each_recorded_step() {
    let trace = &replay(&[], drift().to_string()).traces[0];
    assert_eq!((trace.name.as_str(), trace.step_ns.len(), trace.frames.len()), ("drift", 10, 2));
    assert_eq!(trace.frames[0].len(), 1);
    assert_near(trace.frames[0][0], [2.5, 1.5, 0.5, 3.0, -1.0, 0.5]);
    assert_near(trace.frames[1][0], [4.0, 1.0, 0.75, 3.0, -1.0, 0.5]);
}

#[test]
fn commands_act_before_their_step_in_any_order_and_in_any_units() {
    let mut scene = drift();
    scene["commands"] = json!([
        {"step": 8, "body": 1, "velocity": [0, 10], "spin": -1},
        {"step": 5, "body": 1, "velocity": [0, 0], "spin": 0},
    ]);
    for flags in [&[][..], &["--scale", "32", "--flip-y"]] {
        assert_near(frames(flags, &scene)[1][0], [2.5, 3.5, 0.3, 0.0, 10.0, -1.0]);
    }
}

#[test]
fn a_box_rests_on_the_floor_in_pixels_with_y_down() {
    let scene = json!({"name": "rest", "steps": 60, "record_every": 60, "gravity": [0, -10], "bodies": [
        {"type": "static", "shapes": [{"kind": "chain", "points": [[5, 1], [2, 1], [-5, 1]], "loop": false}]},
        {"type": "dynamic", "position": [0, 1.5], "shapes": [
            {"kind": "polygon", "points": [[-1, -0.5], [1, -0.5], [1, 0.25], [-1, 0.25]]}]},
    ]});
    let [_, y, ..] = frames(&["--scale", "32", "--flip-y"], &scene)[0][0];
    assert!((y - 1.5).abs() < 0.02, "{y}");
}

#[test]
fn a_sensor_names_both_bodies() {
    let mut scene = drift();
    scene["bodies"][0]["shapes"][0] = json!({"kind": "circle", "center": [2.5, 1.5], "radius": 0.5, "sensor": true});
    assert_eq!(replay(&[], scene.to_string()).traces[0].sensed, [[0, 1]]);
}

#[test]
#[cfg(feature = "sweep")]
fn only_chooses_the_strategies() {
    let mut scene = drift();
    scene["bodies"][1]["velocity"] = json!([150, 0]);
    assert!(frames(&["--only", "none"], &scene)[1][0][0] > 20.0);
    assert!(frames(&["--only", "sweep"], &scene)[1][0][0] < 20.0);
}

#[test]
fn bad_flags_are_refused() {
    for flag in ["--only=swoop", "--scale=0", "--scale=NaN", "--budget=256"] {
        assert!(Arguments::try_parse_from(["replay", flag, "scenes.jsonl"]).is_err(), "{flag}");
    }
    assert_eq!(Arguments::try_parse_from(["replay", "--only=sweep", "scenes.jsonl"]).is_ok(), cfg!(feature = "sweep"));
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_change_nothing() {
    let outcome = replay(&[], format!("\u{feff}{0}\r\n\r\n  \r\n{0}", drift()));
    assert_eq!((outcome.code, outcome.traces.len()), (0, 2));
    assert_eq!(outcome.traces[0].frames, frames(&[], &drift()));
}

#[test]
fn a_malformed_scene_is_named_by_line_and_field() {
    let cases = [
        ("/bodies/1/shapes/0", "radius", json!("big"), "bodies[1].shapes[0].radius: invalid type"),
        ("/bodies/1/shapes/0", "radius", json!(null), "bodies[1].shapes[0]: missing field `radius`"),
        ("/bodies/1/shapes/0", "radius", json!(-1), "bodies[1].shapes[0]: "),
        ("/bodies/1/shapes/0", "loop", json!(true), "bodies[1].shapes[0]: this kind of shape has no field `loop`"),
        ("/bodies/1/shapes/0", "kind", json!("star"), "bodies[1].shapes[0].kind: unknown variant `star`"),
        ("/bodies/1", "velocty", json!([1, 0]), "bodies[1].velocty: unknown field"),
        ("", "joints", json!([{"kind": "revolute", "a": 1, "b": 2, "anchor": [0, 0]}]), "joints[0].b: "),
        ("", "commands", json!([{"step": 0, "body": 9, "velocity": [0, 0], "spin": 0}]), "commands[0].body: "),
        (
            "",
            "joints",
            json!([{"kind": "rod", "a": 0, "b": 1, "anchor": [0, 0]}]),
            "joints[0]: missing field `anchor_b`",
        ),
        ("", "joints", json!([{"kind": "weld", "a": 0, "b": 1, "anchor": [0, 0], "motor": [1, 1]}]), "joints[0]: "),
        ("/bodies/1", "mover", json!({}), "bodies[1].mover: a mover is a kinematic body"),
        ("/bodies/0", "shapes", json!([tiles(&["##", "#"], false)]), "bodies[0].shapes[0]: row 1 is not as long"),
        ("", "steps", json!(2_000_000), "steps: "),
        ("", "record_every", json!(0), "record_every: "),
        ("", "record_every", json!(3), "record_every: "),
        ("", "dt", json!(-1), "dt: "),
        ("/bodies/1", "group", json!(70_000.0), "bodies[1].group: 70000 is too large"),
        ("/bodies/0", "from_step", json!(1), "bodies[0].from_step: "),
        ("", "settings", json!({"correction": 2}), "settings: "),
        ("", "actions", json!([{"step": 3, "do": {"grab": {"body": 2, "at": [0, 0]}}}]), "actions[0].do.grab.body: "),
        ("", "actions", json!([{"step": 3, "do": {"ray": [[0, 0], [1e30, 0]]}}]), "actions[0].do: "),
        ("", "bodies", json!(vec![json!({"type": "static", "shapes": []}); 12_001]), "bodies: 12001 bodies are over"),
    ];
    for (object, key, value, message) in cases {
        let mut scene = drift();
        scene.pointer_mut(object).unwrap()[key] = value;
        let Outcome { code, traces, log } = replay(&[], format!("{}\n\n{scene}\n", drift()));
        assert_eq!((code, traces.len()), (2, 1), "{message}");
        assert!(log.contains(&format!("line 3: {message}")), "{log} lacks {message}");
    }
}

#[test]
fn scenes_are_read_over_several_lines_and_from_arrays() {
    let (mut scene, plain) = (drift(), frames(&[], &drift()));
    scene["name"] = "}]\"\\".into();
    let indented = format!("{:#}", json!([scene, scene]));
    let saved_on_windows = format!("\u{feff}{}\r\n", indented.replace('\n', "\r\n"));
    let joined = format!("\u{feff}[{scene}]\n\u{feff}{scene:#}");
    for contents in [format!("{scene:#}\n{scene:#}"), format!("[{scene},{scene}]"), indented, saved_on_windows, joined]
    {
        let Outcome { code, traces, log } = replay(&[], &contents);
        assert_eq!((code, traces.len()), (0, 2), "{log}");
        assert!(traces.iter().all(|trace| trace.frames == plain && trace.name == scene["name"]), "{contents}");
    }
}

/// A scene that has every key that takes a count.
fn counted() -> Value {
    let disc = json!({"kind": "circle", "radius": 0.5});
    json!({"name": "counts", "steps": 20, "record_every": 10, "settings": {"impact_budget": 8, "work_budget": 9000},
        "bodies": [
            {"type": "static", "position": [0, -9], "shapes": [tiles(&["##"], false)]},
            {"type": "dynamic", "group": 1, "shapes": [disc]},
            {"type": "dynamic", "group": 1, "position": [-0.0, 2], "shapes": [disc]},
            {"type": "dynamic", "from_step": 4, "position": [5, 0], "shapes": [disc]}],
        "joints": [
            {"kind": "revolute", "a": 0, "b": 1, "anchor": [0, 0], "strength": [1e39, 1e39]},
            {"kind": "revolute", "a": 0, "b": 2, "anchor": [0, 2]},
            {"kind": "gear", "joints": [0, 1], "ratio": 2}],
        "commands": [{"step": 2, "body": 1, "velocity": [0, 0], "spin": 3}],
        "changes": [{"step": 3, "body": 0, "set": {"empty_cell": [1, 0]}}],
        "actions": [{"step": 5, "do": {"grab": {"body": 3, "at": [5, 0]}}}, {"step": 6, "do": {"drag": [6, 1]}}],
        "checks": [{"note": "a, b: {c}"}]})
}

fn hash(flags: &[&str], contents: impl AsRef<[u8]>) -> String {
    let mut outcome = replay(&[flags, &["--hash"]].concat(), contents);
    assert_eq!(outcome.code, 0, "{}", outcome.log);
    outcome.traces.pop().unwrap().hash.unwrap()
}

#[test]
fn a_count_may_be_written_with_a_decimal_point() {
    fn as_floats(value: &mut Value) {
        match value {
            Value::Number(number) => *value = number.as_f64().into(),
            Value::Array(items) => items.iter_mut().for_each(as_floats),
            Value::Object(fields) => fields.values_mut().for_each(as_floats),
            _ => {}
        }
    }
    let mut floats = counted();
    as_floats(&mut floats);
    assert!(floats.to_string().contains("\"steps\":20.0"));
    assert_eq!(hash(&[], floats.to_string()), hash(&[], counted().to_string()));
}

#[test]
fn a_scene_that_is_written_out_keeps_its_bits_and_its_checks() {
    let scene = scene::read::parse(counted().to_string().as_bytes()).unwrap().unwrap();
    let text = scene::write::to_text(&scene);
    assert_eq!(hash(&[], &text), hash(&[], counted().to_string()));
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["checks"], counted()["checks"]);
    assert!(text.contains("\n    {\"type\": \"dynamic\", \"position\": [-0.0, 2.0], "), "{text}");
}

#[test]
fn a_hash_depends_on_its_own_scene_alone() {
    let alone = hash(&[], counted().to_string());
    assert_eq!(hash(&[], format!("{}\n{}", drift(), counted())), alone);
    assert_eq!(hash(&["--reload-every", "1"], counted().to_string()), alone);
    assert_ne!(hash(&[], drift().to_string()), alone);
}

#[test]
fn a_file_that_cannot_be_played_is_told_why_and_where() {
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let (good, bad) = (drift(), r#"{"name": "", "steps": 1, "dt": 9, "bodies": []}"#);
    let cases = [
        (Vec::new(), ".jsonl: the file is empty"),
        ("\u{feff}\r\n ".into(), ".jsonl: the file is empty"),
        ("[ ]".into(), ".jsonl: the array of scenes is empty"),
        (utf16(format!("\u{feff}{good}")), "line 1: this is not UTF-8"),
        (utf16(good.to_string()), "line 1: this is not UTF-8"),
        (b"{\"name\": \"caf\xe9\"}".into(), "line 1: this is not UTF-8"),
        ("\n<html>".into(), "line 2: expected a scene"),
        (format!("[{good},\n").into(), "line 2: the file ends before the array"),
        ("\n{\"name\":\n\"cut".into(), "line 2: name: the file ends before the scene does"),
        (format!("[{good}, {bad}]").into(), "line 1, scene 2: dt: "),
        ("\n{\n \"name\": \"\",\n \"steps\": 2.5\n}".into(), "line 4: steps: invalid value: floating point `2.5`"),
        ("  {\"steps\": -1}".into(), "(column 14)"),
    ];
    for (contents, message) in cases {
        let Outcome { code, log, .. } = replay(&[], contents);
        assert!(code == 2 && log.contains(message), "{log} lacks {message}");
    }
}

#[test]
fn a_late_body_waits_where_it_will_start() {
    let mut scene = drift();
    scene["bodies"][1]["from_step"] = 7.into();
    let frames = frames(&[], &scene);
    assert_near(frames[0][0], [1.0, 2.0, 0.25, 3.0, -1.0, 0.5]);
    assert_near(frames[1][0], [1.9, 1.7, 0.4, 3.0, -1.0, 0.5]);
}

#[test]
fn a_grab_carries_a_body_until_it_is_released_in_any_units() {
    let scene = json!({"name": "", "steps": 120, "record_every": 60, "gravity": [0, -2], "sleep": false,
        "bodies": [{"type": "dynamic", "shapes": [{"kind": "circle", "radius": 0.5}]}],
        "actions": [{"step": 0, "do": {"grab": {"body": 0, "at": [0, 0]}}}, {"step": 1, "do": {"drag": [3, 4]}},
            {"step": 60, "do": "release"}, {"step": 61, "do": {"drag": [9, 9]}}]});
    for flags in FRAMES {
        let frames = frames(flags, &scene);
        let ([x, y, ..], [.., vx, vy, _]) = (frames[0][0], frames[1][0]);
        assert!([x - 3.0, y - 4.0, vx, vy + 2.0].iter().all(|error| error.abs() < 0.01), "{frames:?}");
    }
}

#[test]
fn actions_cast_rays_and_change_the_length_of_a_step() {
    let mut scene = drift();
    scene["actions"] = json!([{"step": 5, "do": {"dt": 0.2}}, {"step": 1, "do": {"ray": [[10, 0], [30, 4]]}},
        {"step": 2, "do": {"ray": [[10, 0], [19, 0]]}}]);
    for flags in FRAMES {
        let trace = &replay(flags, scene.to_string()).traces[0];
        assert_near(trace.frames[1][0], [5.5, 0.5, 1.0, 3.0, -1.0, 0.5]);
        let [Some([x, y]), None] = trace.rays[..] else { panic!("{:?}", trace.rays) };
        assert!((x - 20.0).abs() < 0.01 && (y - 2.0).abs() < 0.01, "{x} {y}");
    }
}

#[test]
#[cfg(feature = "sweep")]
fn a_scene_has_its_own_settings_until_an_action_or_a_flag_overrules_them() {
    let mut scene = drift();
    scene["bodies"][1]["velocity"] = json!([150, 0]);
    scene["settings"] = json!({"strategies": []});
    assert!(frames(&[], &scene)[1][0][0] > 20.0);
    assert!(frames(&["--only", "sweep"], &scene)[1][0][0] < 20.0);
    scene["actions"] = json!([{"step": 1, "do": {"settings": {"strategies": ["sweep"]}}}]);
    assert!(frames(&[], &scene)[1][0][0] < 20.0);
    assert!(frames(&["--only", "none"], &scene)[1][0][0] > 20.0);
}

#[test]
fn a_name_stays_text_in_the_picture() {
    let (mut scene, path) = (drift(), scratch("svg"));
    scene["name"] = "<script>&\u{1}".into();
    frames(&["--svg", path.to_str().unwrap()], &scene);
    let picture = fs::read_to_string(path).unwrap();
    assert!(picture.contains(">&#60;script&#62;&#38;\u{fffd}</text>") && picture.contains("<circle"), "{picture}");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    struct Closed;
    impl Write for Closed {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::BrokenPipe.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut log = Vec::new();
    assert_eq!(runner::run(&arguments(&[], drift().to_string()), &mut Closed, &mut log), 0);
    assert!(log.is_empty());
}

#[test]
fn the_documented_scene_plays() {
    let line = include_str!("../docs/scene-format.md").lines().find(|line| line.starts_with("{\"name\"")).unwrap();
    assert_eq!(frames(&[], &serde_json::from_str(line).unwrap()).len(), 3);
}

const FRAMES: [&[&str]; 2] = [&[], &["--scale", "32", "--flip-y"]];

fn tiles(rows: &[&str], rows_down: bool) -> Value {
    json!({"kind": "tiles", "cell": [2, 1], "rows": rows, "rows_down": rows_down, "legend": {"#": [1, 1], "/": [0, 0.5]}})
}

#[test]
fn a_mover_walks_up_a_slope_tile_to_a_wall_in_any_units() {
    for (map, y) in [(tiles(&["###", "./#"], false), 0), (tiles(&["./#", "###"], true), 2)] {
        let scene = json!({"name": "walk", "steps": 90, "record_every": 90, "gravity": [0, -10], "bodies": [
            {"type": "static", "position": [0, y], "shapes": [map]},
            {"type": "kinematic", "mover": {"up": [0, 1], "step_height": 0.1}, "position": [1, 1.5], "shapes": [
                {"kind": "polygon", "points": [[-0.25, -0.5], [0.25, -0.5], [0.25, 0.5], [-0.25, 0.5]]}]},
        ], "commands": [{"step": 5, "body": 1, "velocity": [3, 0], "spin": 0}]});
        for flags in FRAMES {
            assert_near(frames(flags, &scene)[0][0], [3.75, 2.0, 0.0, 0.0, 0.0, 0.0]);
        }
    }
}

#[test]
fn maps_of_one_layout_keep_their_own_cells() {
    let scene = |first: &str, second: &str| {
        json!({"name": "", "steps": 60, "record_every": 60, "bodies": [
            {"type": "static", "shapes": [tiles(&[first], false), tiles(&[second], false)]},
            {"type": "kinematic", "mover": {}, "position": [-1, 0.5], "velocity": [9, 0],
             "shapes": [{"kind": "circle", "radius": 0.25}]},
        ]})
    };
    let traces = replay(&[], format!("{}\n{}", scene("#..", "..#"), scene("..#", ".#."))).traces;
    assert_near(traces[0].frames[0][0], [-0.25, 0.5, 0.0, 0.0, 0.0, 0.0]);
    assert_near(traces[1].frames[0][0], [1.75, 0.5, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn each_joint_does_the_same_in_any_units() {
    // A disc of 1 kg and 0.5 kg m² at the origin, after a second under a gravity of 1 m/s²: a field of its state.
    let (y, angle, vx, spin) = (1, 2, 3, 5);
    let sag = -1.0 / std::f32::consts::TAU.powi(2);
    let cases = [
        (json!({"kind": "revolute", "a": 0, "motor": [9, 1]}), spin, 2.0),
        (json!({"kind": "revolute", "a": 0, "motor": [9, 1], "limits": [-0.1, 0.3]}), angle, 0.3),
        (json!({"kind": "weld", "a": 0, "anchor": [1, 0]}), y, 0.0),
        (json!({"kind": "prismatic", "a": 0, "axis": [1, 0], "motor": [-9, 2]}), vx, -2.0),
        (json!({"kind": "prismatic", "a": 0, "axis": [0, 1], "limits": [-0.2, 0.1]}), y, -0.2),
        (json!({"kind": "wheel", "a": 0, "axis": [0, 1], "springiness": [1, 0.8]}), y, sag),
        (json!({"kind": "rod", "a": 0, "anchor": [0, 1], "anchor_b": [0, 0]}), y, 0.0),
        (json!({"kind": "rope", "a": 0, "anchor": [0, 1], "anchor_b": [0, 0], "length": 1.2}), y, -0.2),
        (json!({"kind": "spring", "a": 0, "anchor": [0, 1], "anchor_b": [0, 0], "springiness": [1, 0.8]}), y, sag),
        (json!({"kind": "target", "target": [50, 0], "max_force": 3}), vx, 3.0),
    ];
    for (keys, field, want) in cases {
        let mut joint = json!({"b": 1, "anchor": [0, 0]});
        joint.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        let disc = json!({"kind": "circle", "radius": 1, "density": std::f32::consts::FRAC_1_PI});
        let scene = json!({"name": "", "steps": 60, "record_every": 60, "gravity": [0, -1], "sleep": false,
            "joints": [joint], "bodies": [{"type": "static", "shapes": []}, {"type": "dynamic", "shapes": [disc]}]});
        for flags in FRAMES {
            let got = frames(flags, &scene)[0][0][field];
            assert!((got - want).abs() < 0.005, "{joint} {flags:?}: {got} is not {want}");
        }
    }
}

#[test]
fn reloading_leaves_the_trace_as_it_was() {
    let square = json!({"kind": "polygon", "points": [[-0.2, -0.2], [0.2, -0.2], [0.2, 0.2], [-0.2, 0.2]]});
    let dart = json!({"kind": "outline", "points": [[0, 0], [0.4, 0.2], [0.8, 0], [0.4, 0.6]]});
    let tiles = json!({"kind": "tiles", "cell": [1, 1], "rows": ["######", "#....#"], "legend": {"#": [1, 1]}});
    let scene = json!({"name": "reload", "steps": 120, "gravity": [0, -10], "bodies": [
        {"type": "static", "shapes": [tiles]},
        {"type": "dynamic", "position": [2, 2], "velocity": [9, 0], "shapes": [square]},
        {"type": "dynamic", "position": [3, 3], "spin": 2, "shapes": [dart]},
        {"type": "kinematic", "position": [1.5, 1.5], "velocity": [1, 0], "mover": {"up": [0, 1]}, "shapes": [square]},
    ]});
    let plain = frames(&[], &scene);
    assert!(plain[119][1][1] < 2.0);
    assert_eq!(frames(&["--reload-every", "1"], &scene), plain);
    assert_eq!(frames(&["--reload-every", "7"], &scene), plain);
}

#[test]
fn an_outline_that_crosses_itself_is_refused_with_the_place() {
    let bow_tie = json!({"kind": "outline", "points": [[0, 0], [2, 2], [2, 0], [0, 2]]});
    let scene = json!({"name": "tie", "steps": 1, "bodies": [{"type": "dynamic", "shapes": [bow_tie]}]});
    let outcome = replay(&["--scale", "32", "--flip-y"], scene.to_string());
    assert!(
        outcome.code == 2 && outcome.log.contains("bodies[0].shapes[0]: the outline crosses itself at (1, 1)"),
        "{}",
        outcome.log
    );
}
