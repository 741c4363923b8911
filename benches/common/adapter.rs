//! Plays a scene on Backstop.

use backstop::{AnyWorld, Body, BodyId, Error, Filter, Settings, Shape, World};

use super::play::{Engine, State};
use super::scene::{self, DT, GRAVITY, Kind, Outline, Scene};

/// Room for the largest workload, which is too much for a stack.
pub type LargeWorld = World<6_400, 32_000, 32_000>;

pub struct Backstop<'a> {
    world: &'a mut AnyWorld,
    ids: Vec<BodyId>,
}

impl<'a> Backstop<'a> {
    /// Replaces whatever `world` holds with the scene.
    pub fn load(world: &'a mut AnyWorld, scene: &Scene) -> Self {
        world.clear();
        world.set_settings(Settings::new().gravity(GRAVITY).sleep(false)).expect("the settings are valid");
        Self::add(world, scene)
    }

    /// Adds the scene to whatever `world` holds.
    pub fn add(world: &'a mut AnyWorld, scene: &Scene) -> Self {
        let ids = scene.bodies.iter().map(|body| add_body(world, body).expect("the scene fits")).collect();
        Self { world, ids }
    }
}

impl Engine for Backstop<'_> {
    fn set_spin(&mut self, body: usize, spin: f32) {
        self.world.set_spin(self.ids[body], spin).expect("the spin is valid");
    }

    fn step(&mut self) {
        let report = self.world.step(DT).expect("the step is valid");
        assert!(report.overflow.is_empty(), "the world is too small: raise {:?}", report.overflow);
    }

    fn state(&self, body: usize) -> State {
        let body = self.world.body(self.ids[body]).expect("no body is removed");
        State { position: body.position().into(), angle: body.angle(), velocity: body.velocity().into() }
    }
}

fn add_body(world: &mut AnyWorld, body: &scene::Body) -> Result<BodyId, Error> {
    let kind = match body.kind {
        Kind::Static => Body::fixed(),
        Kind::Kinematic => Body::kinematic(),
        Kind::Dynamic => Body::dynamic().never_sleeps(),
        Kind::Bullet => Body::bullet().never_sleeps(),
    };
    let id = world.add_body(kind.at(body.position).angle(body.angle).velocity(body.velocity).spin(body.spin))?;
    for shape in &body.shapes {
        let outline = match shape.outline {
            Outline::Circle { center, radius } => Shape::circle_at(center, radius),
            Outline::Capsule { a, b, radius } => Shape::capsule(a, b, radius),
            Outline::Box { center, half_size: [x, y] } => Shape::rect(2.0 * x, 2.0 * y)?.placed(center, 0.0),
            Outline::Polygon(ref points) => Shape::polygon(points),
        }?;
        let solid = outline.density(shape.density).friction(shape.friction).restitution(shape.restitution);
        world.add_shape(id, solid.filter(Filter::new().group(body.aloof.into())))?;
    }
    Ok(id)
}
