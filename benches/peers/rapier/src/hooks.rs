//! What Rapier calls during a step: one-way shapes, and sensors.

use alloc::vec::Vec;

use rapier2d::prelude::*;

/// A one-way shape is solid where the contact normal is within this angle of its direction, in radians.
const ONE_WAY_ANGLE: f32 = 0.3;

/// The solid side of each one-way collider.
#[derive(Default)]
pub struct OneWay(pub Vec<(ColliderHandle, Vector)>);

impl PhysicsHooks for OneWay {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        for (handle, sign) in [(context.collider1, 1.0), (context.collider2, -1.0)] {
            if let Some(&(_, side)) = self.0.iter().find(|(one_way, _)| *one_way == handle) {
                let rotation = |handle: ColliderHandle| context.colliders[handle].position().rotation;
                let normal = rotation(context.collider1).inverse() * (rotation(handle) * side * sign);
                context.update_as_oneway_platform(normal, ONE_WAY_ANGLE);
            }
        }
    }
}

/// Emits the bodies of each overlap that begins. A collider's user data is its body's index.
pub struct Sensed(pub fn(u8, u32));

impl EventHandler for Sensed {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        if let CollisionEvent::Started(a, b, _) = event {
            for handle in if colliders[a].is_sensor() { [a, b] } else { [b, a] } {
                self.0(b'v', colliders[handle].user_data as u32);
            }
        }
    }

    fn handle_contact_force_event(&self, _: Real, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: Real) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
