//! The engine leans on nothing in which real floating-point units differ from the ideal one: denormals, the values that
//! a division by zero or an invalid operation gives, and the rounding of a negative number that is cast.
//!
//! Each failure names its place in the source. `SCENES=100000 cargo test --test floats` plays more scenes. The
//! optimiser may move a division out of its `if`, so it is worth running with `--release` too.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

mod control;
mod scenes;

#[allow(dead_code, reason = "only the generator is used")]
#[path = "../../examples/torture/generate/mod.rs"]
mod generate;
#[allow(dead_code, unused_imports, reason = "only the generator is used")]
#[path = "../../examples/torture/judge/mod.rs"]
mod judge;
#[allow(dead_code, reason = "only the generator is used")]
#[path = "../../examples/torture/plane.rs"]
mod plane;
#[path = "../../examples/scene/mod.rs"]
mod scene;

use std::collections::BTreeSet;
use std::fs;
use std::hint::black_box;
use std::path::Path;

use control::{Control, places};

fn list(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("\n  {line}")).collect()
}

#[test]
fn no_scene_divides_by_zero_or_does_an_invalid_operation() {
    let found = places(|| scenes::all().for_each(|scene| drop(scene.play(|_| Control::TRAP_ERRORS))));
    assert!(found.is_empty(), "these raise an exception; see `math::divide`:{}", list(found));
}

#[test]
fn flushing_denormals_changes_no_bit() {
    let mut faults = Vec::new();
    for scene in scenes::all() {
        let (ideal, flushed) = (scene.play(|_| Control::DEFAULT), scene.play(|_| Control::FLUSH));
        if let Some(step) = ideal.iter().zip(flushed).position(|(&ideal, flushed)| ideal != flushed) {
            let found =
                places(|| drop(scene.play(|now| if now == step { Control::TRAP_DENORMALS } else { Control::DEFAULT })));
            faults.push(format!("\n{scene:?} differs in step {step}, which has denormals at:{}", list(found)));
        }
    }
    let (count, first) = (faults.len(), faults.into_iter().take(5).collect::<String>());
    assert!(count == 0, "{count} scenes keep a number that is too small; see `math::flush`.{first}");
}

/// The RP2040's boot ROM differs only in casting a negative float to a signed integer. A cast's source has no type in
/// the text, so between integers, write `from` or `cast_signed`.
#[test]
fn only_a_magnitude_is_cast_to_a_signed_integer() {
    fn search(path: &Path, found: &mut BTreeSet<String>) {
        if path.is_dir() {
            return fs::read_dir(path).unwrap().for_each(|entry| search(&entry.unwrap().path(), found));
        }
        for (number, line) in (1..).zip(fs::read_to_string(path).unwrap().lines()) {
            let code = line.split("//").next().unwrap();
            if ["i8", "i16", "i32", "i64", "i128", "isize", "_;", "_)", "_,"].iter().any(|to| casts(code, to)) {
                found.insert(format!("{}:{number}", path.display()));
            }
        }
    }
    fn casts(code: &str, to: &str) -> bool {
        code.contains(&format!(" as {to}")) && !code.trim_start().starts_with("use ")
    }
    let mut found = BTreeSet::new();
    search(Path::new("src"), &mut found);
    let (allowed, others): (Vec<_>, Vec<_>) = found.into_iter().partition(|at| at.starts_with("src/math/cast.rs"));
    assert_eq!(allowed.len(), 1);
    assert!(others.is_empty(), "use `math::nearest` at:{}", list(others));
}

#[test]
fn the_settings_take_effect() {
    let divided = |control: Control, a: f32, b: f32| {
        let mut bits = 0;
        let found = places(|| {
            control.set();
            bits = black_box(black_box(a) / black_box(b)).to_bits();
        });
        (bits, found.len())
    };
    assert_eq!(divided(Control::TRAP_ERRORS, 1.0, 2.0), (0.5_f32.to_bits(), 0));
    assert_eq!(divided(Control::TRAP_ERRORS, 1.0, 0.0), (f32::INFINITY.to_bits(), 1));
    assert_eq!(divided(Control::TRAP_ERRORS, 0.0, 0.0).1, 1);
    assert_eq!(divided(Control::TRAP_DENORMALS, f32::MIN_POSITIVE, 2.0), (1 << 22, 1));
    assert_eq!(divided(Control::FLUSH, f32::MIN_POSITIVE, 2.0), (0, 0));
}
