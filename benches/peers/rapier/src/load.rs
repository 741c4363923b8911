//! Builds a scene in Rapier, with its default solver and no cap on speed or rotation.

use alloc::{boxed::Box, vec::Vec};

use rapier2d::prelude::*;

use crate::hooks::OneWay;
use crate::scene::{self, Body, Cursor, Joint, Point, Scene};

/// How far ahead "careful" Rapier predicts contacts, in metres. It looks no further than a body travels in a step.
const CAREFUL_PREDICTION: f32 = 50.0;
const CAREFUL_SUBSTEPS: usize = 16;

pub struct Loaded {
    pub world: Box<PhysicsWorld>,
    pub bodies: Vec<RigidBodyHandle>,
    pub one_way: OneWay,
}

/// `careful` adds soft CCD to every moving body, and CCD sub-steps.
///
/// Not inlined, so that its frame does not count in the stack of a step.
#[inline(never)]
pub fn load(scene: &Scene, cursor: &mut Cursor, careful: bool) -> Loaded {
    let count = (scene.static_bodies + scene.moving_bodies) as usize;
    let mut world = Box::<PhysicsWorld>::default();
    world.gravity = scene.gravity.into();
    world.integration_parameters.dt = scene.dt;
    world.integration_parameters.normalized_max_linear_velocity = Real::MAX;
    world.integration_parameters.max_ccd_substeps = if careful { CAREFUL_SUBSTEPS } else { 1 };
    world.bodies = RigidBodySet::with_capacity(count);
    world.colliders = ColliderSet::with_capacity((scene.static_shapes + scene.moving_shapes) as usize);
    let (mut bodies, mut one_way) = (Vec::with_capacity(count), OneWay::default());
    for index in 0..count {
        let body: &Body = cursor.take();
        let builder = rigid_body(body, careful).can_sleep(scene.sleep != 0);
        let dynamic = builder.body_type.is_dynamic();
        let handle = world.insert_body(builder);
        for _ in 0..body.shapes {
            let shape: &scene::Shape = cursor.take();
            let collider = collider(shape, cursor.take_many(shape.points), body.group);
            let collider = collider.density(if dynamic { shape.density } else { 0.0 }).user_data(index as u128);
            let id = world.insert_collider(collider, Some(handle));
            one_way.0.extend(shape.one_way.get().map(|side| (id, side.into())));
        }
        bodies.push(handle);
    }
    for joint in cursor.take_many::<Joint>(scene.joints) {
        let [a, b] = joint.bodies.map(|body| bodies[body as usize]);
        let data = join(joint, [a, b].map(|body| *world.bodies[body].position()));
        world.insert_impulse_joint(a, b, data);
    }
    Loaded { world, bodies, one_way }
}

fn rigid_body(body: &Body, careful: bool) -> RigidBodyBuilder {
    let kind =
        [RigidBodyType::Fixed, RigidBodyType::KinematicVelocityBased, RigidBodyType::Dynamic][body.kind as usize];
    let mut builder = RigidBodyBuilder::new(kind)
        .translation(body.position.into())
        .rotation(body.angle)
        .linvel(body.velocity.into())
        .angvel(body.spin)
        .ccd_enabled(body.bullet != 0)
        .allow_fast_rotation(true);
    if kind.is_kinematic() {
        // It turns about its centre of mass, so all of its mass goes at the origin.
        builder = builder.additional_mass_properties(MassProperties::new(Vector::ZERO, 1.0, 1.0));
    }
    if careful && !kind.is_fixed() {
        builder = builder.soft_ccd_prediction(CAREFUL_PREDICTION);
    }
    if body.fixed_rotation != 0 { builder.lock_rotations() } else { builder }
}

fn geometry(shape: &scene::Shape, points: &[Point]) -> ColliderBuilder {
    let points: Vec<Vector> = points.iter().map(|&point| point.into()).collect();
    match (shape.kind, &points[..]) {
        (scene::CIRCLE, &[center]) => ColliderBuilder::ball(shape.radius).translation(center),
        (scene::CAPSULE, &[a, b]) => ColliderBuilder::capsule_from_endpoints(a, b, shape.radius),
        (scene::SEGMENT, &[a, b]) => ColliderBuilder::segment(a, b),
        // Cuboids have their own, faster contact routines.
        (scene::POLYGON, &[a, b, c, d]) if a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x => {
            let half = (c - a).abs() / 2.0;
            ColliderBuilder::cuboid(half.x, half.y).translation((a + c) / 2.0)
        }
        (scene::POLYGON, _) => ColliderBuilder::convex_polyline(points).expect("the polygon is convex"),
        _ => {
            // An oriented polyline is open on the right.
            let edges = (0..shape.points - u32::from(shape.closed == 0)).map(|i| [(i + 1) % shape.points, i]).collect();
            ColliderBuilder::oriented_polyline(points, Some(edges))
        }
    }
}

fn collider(shape: &scene::Shape, points: &[Point], group: u32) -> ColliderBuilder {
    let member = Group::from_bits_retain(1 << group);
    let filter = if group == 0 { Group::ALL } else { !member };
    let mut collider = geometry(shape, points)
        .friction(shape.friction)
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
        .restitution(shape.restitution)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .collision_groups(InteractionGroups::new(member, filter, InteractionTestMode::And));
    if shape.sensor != 0 {
        collider = collider.sensor(true).active_events(ActiveEvents::COLLISION_EVENTS);
    }
    if shape.one_way.get().is_some() { collider.active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS) } else { collider }
}

fn join(joint: &Joint, [a, b]: [Pose; 2]) -> GenericJoint {
    use JointAxis::{AngX, LinX};
    let omega = core::f32::consts::TAU * joint.hertz;
    let (stiffness, damping) = (omega * omega, 2.0 * joint.damping_ratio * omega);
    let spring = |stiffness, damping| {
        SpringJoint::new(joint.length, stiffness, damping).set_spring_model(MotorModel::AccelerationBased).data
    };
    let mut data = match joint.kind {
        scene::REVOLUTE => GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES),
        scene::WELD => GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES),
        scene::PRISMATIC => GenericJoint::new(JointAxesMask::LOCKED_PRISMATIC_AXES),
        scene::WHEEL => {
            GenericJointBuilder::new(JointAxesMask::LIN_Y).motor_position(LinX, 0.0, stiffness, damping).build()
        }
        // Rapier has no rod: this is its stiffest spring.
        scene::ROD => spring(1e10, 2e5),
        scene::ROPE => RopeJoint::new(joint.length).data,
        _ => spring(stiffness, damping),
    };
    let heading = Vector::from(joint.axis).to_angle();
    data.set_local_frame1(a.inverse() * Pose::new(joint.anchors[0].into(), heading));
    data.set_local_frame2(b.inverse() * Pose::new(joint.anchors[1].into(), heading));
    data.set_contacts_enabled(false);
    if let Some(limits) = joint.limits.get() {
        data.set_limits(if joint.kind == scene::REVOLUTE { AngX } else { LinX }, limits);
    }
    if let Some([speed, most]) = joint.motor.get() {
        let axis = if joint.kind == scene::PRISMATIC { LinX } else { AngX };
        data.set_motor_velocity(axis, speed, 1e7).set_motor_max_force(axis, most);
    }
    data
}
