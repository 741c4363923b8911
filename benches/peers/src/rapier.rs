//! Plays a scene on Rapier.

use rapier2d::prelude::*;

use crate::common::play::{Engine, State};
use crate::common::scene::{self, Body, DT, GRAVITY, Kind, Outline, Scene};

pub struct Rapier {
    world: PhysicsWorld,
    ids: Vec<RigidBodyHandle>,
}

impl Rapier {
    pub fn load(scene: &Scene) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = GRAVITY.into();
        world.integration_parameters.dt = DT;
        world.integration_parameters.normalized_max_linear_velocity = Real::MAX;
        let ids = scene.bodies.iter().map(|body| add_body(&mut world, body)).collect();
        Self { world, ids }
    }
}

impl Engine for Rapier {
    fn set_spin(&mut self, body: usize, spin: f32) {
        self.world.bodies[self.ids[body]].set_angvel(spin, true);
    }

    fn step(&mut self) {
        self.world.step();
    }

    fn state(&self, body: usize) -> State {
        let body = &self.world.bodies[self.ids[body]];
        State { position: body.translation().into(), angle: body.rotation().angle(), velocity: body.linvel().into() }
    }
}

fn add_body(world: &mut PhysicsWorld, body: &Body) -> RigidBodyHandle {
    let kind = match body.kind {
        Kind::Static => RigidBodyBuilder::fixed(),
        Kind::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
        Kind::Dynamic => RigidBodyBuilder::dynamic(),
        Kind::Bullet => RigidBodyBuilder::dynamic().ccd_enabled(true),
    };
    let placed = kind.translation(body.position.into()).rotation(body.angle);
    let moving = placed.linvel(body.velocity.into()).angvel(body.spin);
    let id = world.insert_body(moving.can_sleep(false).allow_fast_rotation(true));
    let groups = if body.aloof {
        InteractionGroups::new(Group::GROUP_2, !Group::GROUP_2, InteractionTestMode::And)
    } else {
        InteractionGroups::all()
    };
    for shape in &body.shapes {
        world.insert_collider(collider(shape).collision_groups(groups), Some(id));
    }
    id
}

fn collider(shape: &scene::Shape) -> ColliderBuilder {
    let outline = match shape.outline {
        Outline::Circle { center, radius } => ColliderBuilder::ball(radius).translation(center.into()),
        Outline::Capsule { a, b, radius } => ColliderBuilder::capsule_from_endpoints(a.into(), b.into(), radius),
        Outline::Box { center, half_size: [x, y] } => ColliderBuilder::cuboid(x, y).translation(center.into()),
        Outline::Polygon(ref points) => {
            let points = points.iter().copied().map(Vector::from).collect();
            ColliderBuilder::convex_polyline(points).expect("the polygon is convex")
        }
    };
    outline
        .density(shape.density)
        .friction(shape.friction)
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
        .restitution(shape.restitution)
        .restitution_combine_rule(CoefficientCombineRule::Max)
}
