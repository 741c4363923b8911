//! Packs `scenes.jsonl` into arrays of numbers for `src/packed.rs`, and picks the memory map.

#[allow(dead_code)]
#[path = "../../scene/format.rs"]
mod format;

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use format::{Body, BodyKind, Geometry, Joint, JointKind, Scene, Shape};

/// The architectures that `src/chip.rs` starts in QEMU.
const CHIPS: [&str; 2] = ["arm", "riscv32"];

fn main() {
    let out = PathBuf::from(env::var("OUT_DIR").unwrap());
    let mut source = String::new();
    for line in fs::read_to_string("scenes.jsonl").unwrap().lines() {
        let scene: Scene = serde_json::from_str(line).unwrap();
        writeln!(source, "pub static {}: &[f32] = &{:?};", scene.name.to_uppercase(), pack(&scene)).unwrap();
    }
    fs::write(out.join("scenes.rs"), source).unwrap();

    let arch = env::var("CARGO_CFG_TARGET_ARCH").unwrap();
    println!("cargo::rustc-check-cfg=cfg(chip)");
    if cfg!(feature = "qemu") && env::var("CARGO_CFG_TARGET_OS").unwrap() == "none" && CHIPS.contains(&arch.as_str()) {
        println!("cargo::rustc-cfg=chip");
        let map = if env::var("TARGET").unwrap().starts_with("thumbv8m") { "an505" } else { &arch };
        fs::copy(format!("memory/{map}.x"), out.join("memory.x")).unwrap();
        println!("cargo::rustc-link-search={}", out.display());
        if arch == "riscv32" {
            println!("cargo::rustc-link-arg-bins=-Tmemory.x");
        }
        println!("cargo::rustc-link-arg-bins=-Tlink.x");
    }
    println!("cargo::rerun-if-changed=scenes.jsonl");
    println!("cargo::rerun-if-changed=memory");
}

fn pack(scene: &Scene) -> Vec<f32> {
    let [x, y] = scene.gravity;
    let mut numbers = vec![x, y, scene.sleep.into(), scene.bodies.len() as f32];
    for body in &scene.bodies {
        pack_body(body, &mut numbers);
    }
    if !scene.joints.is_empty() {
        numbers.push(scene.joints.len() as f32);
        scene.joints.iter().for_each(|joint| pack_joint(joint, &mut numbers));
    }
    numbers.extend([scene.steps as f32, scene.dt]);
    for step in 0..scene.steps {
        let due = || scene.commands.iter().filter(|command| command.step == step);
        numbers.push(due().count() as f32);
        for command in due() {
            numbers.extend([command.body as f32, command.velocity[0], command.velocity[1], command.spin]);
        }
    }
    numbers
}

fn pack_body(body: &Body, numbers: &mut Vec<f32>) {
    assert!(!body.fixed_rotation && body.mover.is_none(), "fixed rotation and movers are not packed");
    numbers.push(match body.kind {
        BodyKind::Static => 0.0,
        BodyKind::Kinematic => 1.0,
        BodyKind::Dynamic if body.bullet => 2.0,
        BodyKind::Dynamic => 3.0,
    });
    numbers.extend(body.start());
    numbers.extend([body.group.into(), body.shapes.len() as f32]);
    for shape in &body.shapes {
        pack_shape(shape, numbers);
    }
}

fn pack_shape(shape: &Shape, numbers: &mut Vec<f32>) {
    assert!(!shape.sensor && shape.one_way.is_none(), "sensors and one-way shapes are not packed");
    let (points, radius) = match &shape.geometry {
        Geometry::Circle { center, radius } => (vec![*center], *radius),
        Geometry::Capsule { a, b, radius } => (vec![*a, *b], *radius),
        Geometry::Polygon { points } => (points.clone(), 0.0),
        _ => panic!("segments, chains, outlines and tile maps are not packed"),
    };
    numbers.extend([shape.density, shape.friction, shape.restitution, radius, points.len() as f32]);
    numbers.extend(points.as_flattened());
}

fn pack_joint(joint: &Joint, numbers: &mut Vec<f32>) {
    assert!(matches!(joint.kind, JointKind::Revolute | JointKind::Wheel), "only hinges and wheels are packed");
    assert!(joint.friction.or(joint.damping).is_none(), "friction and damping are not packed");
    assert!(joint.stiffness.or(joint.strength).is_none(), "stiffness and strength are not packed");
    numbers.extend(joint.bodies().map(|body| body as f32));
    numbers.extend(joint.anchor.expect("a hinge or a wheel has an anchor"));
    for pair in [joint.axis, joint.limits, joint.motor, joint.springiness] {
        let [first, second] = pair.unwrap_or_default();
        numbers.extend([pair.is_some().into(), first, second]);
    }
}
