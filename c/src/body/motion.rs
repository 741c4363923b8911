//! Moving and pushing a body.

use crate::handles::bsBodyId;
use crate::math::bsVec2;
use crate::raw::Mut;
use crate::result::bsResult;
use crate::world::bsWorld;

/// Puts a body's origin at `position`, turned by `angle` radians, without sweeping it there.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_SetTransform(world: Mut<bsWorld>, body: bsBodyId, position: bsVec2, angle: f32) -> bsResult {
    world.change(|world| Ok(world.teleport(body.into(), position, angle)?))
}

/// Gives a body the velocity that takes it to a pose in one step of `dt` seconds. It is how a kinematic body follows an
/// animation. The body keeps that velocity, so call it before every step.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_SetTargetTransform(
    world: Mut<bsWorld>,
    body: bsBodyId,
    position: bsVec2,
    angle: f32,
    dt: f32,
) -> bsResult {
    world.change(|world| Ok(world.move_to(body.into(), position, angle, dt)?))
}

/// Sets the velocity of the centre of mass of a body that is not static, up to 10 km/s.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_SetLinearVelocity(world: Mut<bsWorld>, body: bsBodyId, velocity: bsVec2) -> bsResult {
    world.change(|world| Ok(world.set_velocity(body.into(), velocity)?))
}

/// Sets the angular velocity of a body that is not static, in radians a second.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_SetAngularVelocity(world: Mut<bsWorld>, body: bsBodyId, velocity: f32) -> bsResult {
    world.change(|world| Ok(world.set_spin(body.into(), velocity)?))
}

/// Pushes on a dynamic body at a point in the world, throughout the next step. Every push wakes the body.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_ApplyForce(world: Mut<bsWorld>, body: bsBodyId, force: bsVec2, point: bsVec2) -> bsResult {
    world.change(|world| Ok(world.apply_force_at(body.into(), force, point)?))
}

/// Pushes on a dynamic body's centre of mass throughout the next step.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_ApplyForceToCenter(world: Mut<bsWorld>, body: bsBodyId, force: bsVec2) -> bsResult {
    world.change(|world| Ok(world.apply_force(body.into(), force)?))
}

/// Turns a dynamic body throughout the next step.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_ApplyTorque(world: Mut<bsWorld>, body: bsBodyId, torque: f32) -> bsResult {
    world.change(|world| Ok(world.apply_torque(body.into(), torque)?))
}

/// Strikes a dynamic body at a point in the world.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_ApplyLinearImpulse(
    world: Mut<bsWorld>,
    body: bsBodyId,
    impulse: bsVec2,
    point: bsVec2,
) -> bsResult {
    world.change(|world| Ok(world.apply_impulse_at(body.into(), impulse, point)?))
}

/// Changes a dynamic body's momentum at once.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_ApplyLinearImpulseToCenter(world: Mut<bsWorld>, body: bsBodyId, impulse: bsVec2) -> bsResult {
    world.change(|world| Ok(world.apply_impulse(body.into(), impulse)?))
}

/// Changes a dynamic body's angular momentum at once.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_ApplyAngularImpulse(world: Mut<bsWorld>, body: bsBodyId, impulse: f32) -> bsResult {
    world.change(|world| Ok(world.apply_angular_impulse(body.into(), impulse)?))
}

/// Stops a point of a dynamic body from sliding across `heading`, as a tyre does in a game seen from above. Both are given
/// in the world. It spends at most `maxImpulse`. `slip`, which may be null, gets the sideways speed that is left.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_ApplyGrip(
    world: Mut<bsWorld>,
    body: bsBodyId,
    point: bsVec2,
    heading: bsVec2,
    max_impulse: f32,
    slip: Mut<f32>,
) -> bsResult {
    world.produce(slip, |world| Ok(world.apply_grip(body.into(), point, heading, max_impulse)?))
}
