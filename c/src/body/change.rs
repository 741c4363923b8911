//! Changing what a body is.

use engine::geometry::Mass;

use super::bsBodyType;
use crate::handles::bsBodyId;
use crate::math::bsVec2;
use crate::raw::Mut;
use crate::result::bsResult;
use crate::values::{Bool, Choice};
use crate::world::bsWorld;

/// Makes a body static, kinematic or dynamic.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_SetType(world: Mut<bsWorld>, body: bsBodyId, r#type: Choice<bsBodyType>) -> bsResult {
    world.change(|world| Ok(world.set_kind(body.into(), r#type.get()?.into())?))
}

/// Takes a body out of the simulation, or puts it back. It keeps its handles, its pose and its velocity.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_SetEnabled(world: Mut<bsWorld>, body: bsBodyId, enabled: Bool) -> bsResult {
    world.change(|world| Ok(world.set_enabled(body.into(), enabled.get()?)?))
}

/// Wakes a body; or stops a dynamic one and puts it to sleep, with all that is jointed to it.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_SetAwake(world: Mut<bsWorld>, body: bsBodyId, awake: Bool) -> bsResult {
    world.change(|world| Ok(if awake.get()? { world.wake(body.into()) } else { world.put_to_sleep(body.into()) }?))
}

/// Changes a body's `enableSleep`.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_EnableSleep(world: Mut<bsWorld>, body: bsBodyId, enable: Bool) -> bsResult {
    world.change(|world| Ok(world.set_never_sleeps(body.into(), !enable.get()?)?))
}

/// Changes a body's `isBullet`.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_SetBullet(world: Mut<bsWorld>, body: bsBodyId, bullet: Bool) -> bsResult {
    world.change(|world| Ok(world.set_bullet(body.into(), bullet.get()?)?))
}

/// Changes a body's `fixedRotation`. Fixing it stops its spin.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_SetFixedRotation(world: Mut<bsWorld>, body: bsBodyId, fixed: Bool) -> bsResult {
    world.change(|world| Ok(world.set_fixed_rotation(body.into(), fixed.get()?)?))
}

/// Changes a body's `gravityScale`.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_SetGravityScale(world: Mut<bsWorld>, body: bsBodyId, scale: f32) -> bsResult {
    world.change(|world| Ok(world.set_gravity_scale(body.into(), scale)?))
}

/// Changes a body's `linearDamping` and `angularDamping`.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_SetDamping(world: Mut<bsWorld>, body: bsBodyId, linear: f32, angular: f32) -> bsResult {
    world.change(|world| Ok(world.set_damping(body.into(), linear, angular)?))
}

/// Changes a body's `groundFriction`.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_SetGroundFriction(world: Mut<bsWorld>, body: bsBodyId, deceleration: f32) -> bsResult {
    world.change(|world| Ok(world.set_ground_friction(body.into(), deceleration)?))
}

/// Changes a body's `speedCap`.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_SetSpeedCap(world: Mut<bsWorld>, body: bsBodyId, speed_cap: f32) -> bsResult {
    world.change(|world| Ok(world.set_speed_cap(body.into(), speed_cap)?))
}

/// Changes a body's `tag`.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_SetTag(world: Mut<bsWorld>, body: bsBodyId, tag: u32) -> bsResult {
    world.change(|world| Ok(world.set_tag(body.into(), tag)?))
}

/// Gives a dynamic body a mass, a centre in its own frame, and an inertia about that. With an inertia of 0 nothing turns it.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_SetMassData(
    world: Mut<bsWorld>,
    body: bsBodyId,
    mass: f32,
    center: bsVec2,
    inertia: f32,
) -> bsResult {
    world.change(|world| Ok(world.set_mass(body.into(), Some(Mass { mass, center: center.into(), inertia }))?))
}

/// Gives a dynamic body the mass of its shapes again.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_ApplyMassFromShapes(world: Mut<bsWorld>, body: bsBodyId) -> bsResult {
    world.change(|world| Ok(world.set_mass(body.into(), None)?))
}
