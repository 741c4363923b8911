//! Plays a scene on Box2D 3.
//!
//! Every call into C is given identifiers of a world that lives as long as the [`Box2d`], and pointers to values that
//! outlive the call.

use boxdd_sys::ffi::*;

use crate::common::play::{Engine, State};
use crate::common::scene::{Body, DT, GRAVITY, Kind, Outline, Point, Scene};

/// The number that Box2D's manual suggests.
const SUB_STEPS: i32 = 4;

pub struct Box2d {
    world: b2WorldId,
    ids: Vec<b2BodyId>,
}

impl Box2d {
    pub fn load(scene: &Scene) -> Self {
        let defaults = unsafe { b2DefaultWorldDef() };
        let definition =
            b2WorldDef { gravity: vector(GRAVITY), enableSleep: false, maximumLinearSpeed: 1e9, ..defaults };
        let world = unsafe { b2CreateWorld(&definition) };
        Self { world, ids: scene.bodies.iter().map(|body| add_body(world, body)).collect() }
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.world) }
    }
}

impl Engine for Box2d {
    fn set_spin(&mut self, body: usize, spin: f32) {
        unsafe { b2Body_SetAngularVelocity(self.ids[body], spin) }
    }

    fn step(&mut self) {
        unsafe { b2World_Step(self.world, DT, SUB_STEPS) }
    }

    fn state(&self, body: usize) -> State {
        let id = self.ids[body];
        let (at, turn, velocity) =
            unsafe { (b2Body_GetPosition(id), b2Body_GetRotation(id), b2Body_GetLinearVelocity(id)) };
        State { position: [at.x, at.y], angle: turn.s.atan2(turn.c), velocity: [velocity.x, velocity.y] }
    }
}

fn add_body(world: b2WorldId, body: &Body) -> b2BodyId {
    let definition = b2BodyDef {
        type_: match body.kind {
            Kind::Static => b2BodyType_b2_staticBody,
            Kind::Kinematic => b2BodyType_b2_kinematicBody,
            Kind::Dynamic | Kind::Bullet => b2BodyType_b2_dynamicBody,
        },
        position: vector(body.position),
        rotation: rotation(body.angle),
        linearVelocity: vector(body.velocity),
        angularVelocity: body.spin,
        isBullet: body.kind == Kind::Bullet,
        allowFastRotation: true,
        ..unsafe { b2DefaultBodyDef() }
    };
    let id = unsafe { b2CreateBody(world, &definition) };
    for shape in &body.shapes {
        let mut definition = unsafe { b2DefaultShapeDef() };
        definition.density = shape.density;
        definition.material.friction = shape.friction;
        definition.material.restitution = shape.restitution;
        definition.filter.groupIndex = -i32::from(body.aloof);
        add_shape(id, &definition, &shape.outline);
    }
    id
}

fn add_shape(body: b2BodyId, definition: &b2ShapeDef, outline: &Outline) {
    match *outline {
        Outline::Circle { center, radius } => unsafe {
            b2CreateCircleShape(body, definition, &b2Circle { center: vector(center), radius })
        },
        Outline::Capsule { a, b, radius } => unsafe {
            b2CreateCapsuleShape(body, definition, &b2Capsule { center1: vector(a), center2: vector(b), radius })
        },
        Outline::Box { center, half_size: [x, y] } => unsafe {
            b2CreatePolygonShape(body, definition, &b2MakeOffsetBox(x, y, vector(center), rotation(0.0)))
        },
        Outline::Polygon(ref points) => {
            let points: Vec<b2Vec2> = points.iter().copied().map(vector).collect();
            let polygon = unsafe { b2MakePolygon(&b2ComputeHull(points.as_ptr(), points.len() as i32), 0.0) };
            unsafe { b2CreatePolygonShape(body, definition, &polygon) }
        }
    };
}

fn vector([x, y]: Point) -> b2Vec2 {
    b2Vec2 { x, y }
}

fn rotation(angle: f32) -> b2Rot {
    b2Rot { c: angle.cos(), s: angle.sin() }
}
