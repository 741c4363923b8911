//! Turns a case of `compare`, which builds a world, into a scene that can be edited and saved.

use alloc::vec::Vec;
use alloc::{format, vec};

use backstop::{AnyWorld, BodyRef, Error, ShapeRef, World};

use crate::Outcome;
use crate::cases::{self, DT, Kind};
use crate::scene::format::{Act, Action, Body, BodyKind, Command, Geometry, Point, Scene, Settings, Shape};

/// The impact comes in the middle of a step.
const PHASE: f32 = 0.5;

pub fn named(name: &str) -> Outcome<Scene> {
    let case = cases::all().into_iter().find(|case| case.name == name).ok_or("there is no such case")?;
    let mut world = World::<8, 8, 16>::new();
    (case.build)(&mut world, PHASE)?;
    let swing = |&(step, spin)| Command { step: step as u32, body: 0, velocity: [0.0; 2], spin };
    let (settings, default) = (case.settings, backstop::Settings::new());
    let mut scene = Scene {
        dt: DT,
        gravity: settings.get_gravity().into(),
        sleep: settings.get_sleep(),
        settings: Settings {
            slop: settings.get_slop(),
            correction: Some(settings.get_correction()).filter(|&share| share != default.get_correction()),
            ..Settings::default()
        },
        bodies: world.bodies().map(|found| body(&world, &found)).collect::<Result<_, _>>()?,
        commands: case.swings.iter().map(swing).collect(),
        ..Scene::new(format!("{name}, {}", case.detail), case.steps as u32)
    };
    if let Some(muzzle) = scene.bodies.pop_if(|_| case.kind == Kind::Hitscan) {
        let end = [0, 1].map(|axis| muzzle.position[axis] + muzzle.velocity[axis] * DT * case.steps as f32);
        scene.actions = vec![Action { step: 0, act: Act::Ray([muzzle.position, end]) }];
    }
    Ok(scene)
}

fn body(world: &AnyWorld, body: &BodyRef) -> Result<Body, Error> {
    let kind = match body.kind() {
        backstop::BodyKind::Static => BodyKind::Static,
        backstop::BodyKind::Kinematic => BodyKind::Kinematic,
        backstop::BodyKind::Dynamic => BodyKind::Dynamic,
    };
    Ok(Body {
        position: body.position().into(),
        angle: body.angle(),
        velocity: body.velocity().into(),
        spin: body.spin(),
        bullet: body.is_bullet(),
        fixed_rotation: body.has_fixed_rotation(),
        ..Body::new(kind, body.shapes().map(|id| shape(&world.shape(id)?)).collect::<Result<_, _>>()?)
    })
}

fn shape(shape: &ShapeRef) -> Result<Shape, Error> {
    let hull = shape.hull().ok_or(Error::WrongShapeKind)?;
    let (points, radius): (Vec<Point>, _) = (hull.corners().map(Into::into).collect(), hull.radius());
    let geometry = match points[..] {
        [center] => Geometry::Circle { center, radius },
        [a, b] => Geometry::Capsule { a, b, radius },
        _ => Geometry::Polygon { points },
    };
    Ok(Shape {
        density: shape.density(),
        friction: shape.friction(),
        restitution: shape.restitution(),
        one_way: shape.one_way().map(Into::into),
        ..Shape::new(geometry)
    })
}
