//! Reading a body.

use engine::Quantity;

use super::bsBodyType;
use crate::handles::{bsBodyId, bsJointId, bsShapeId, list};
use crate::math::{bsTransform, bsVec2};
use crate::raw::{Const, Mut};
use crate::result::bsResult;
use crate::values::finite;
use crate::world::bsWorld;

/// All about a body. The fields that a bsBodyDef also has mean the same.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsBodyState {
    pub r#type: bsBodyType,
    pub transform: bsTransform,
    /// The centre of mass in the world.
    pub center: bsVec2,
    /// The centre of mass in the body's frame.
    pub local_center: bsVec2,
    pub linear_velocity: bsVec2,
    pub angular_velocity: f32,
    /// 0 unless it is dynamic.
    pub mass: f32,
    /// About the centre of mass; 0 if nothing turns it.
    pub inertia: f32,
    pub gravity_scale: f32,
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub ground_friction: f32,
    pub speed_cap: f32,
    pub tag: u32,
    /// It is not static, disabled or asleep.
    pub is_awake: bool,
    /// It has been neither disabled nor lost out of range.
    pub is_enabled: bool,
    pub is_bullet: bool,
    pub fixed_rotation: bool,
    pub enable_sleep: bool,
    /// It is among the last report's `held`.
    pub was_held: bool,
    /// It is among the last report's `squeezed`.
    pub was_squeezed: bool,
    pub reserved: [u32; 8],
}

/// Whether a handle names a body in this world. It is false too if the world cannot be read. It sets no last error.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_IsValid(world: Const<bsWorld>, body: bsBodyId) -> bool {
    world.holds(|world| world.body(body.into()).is_ok())
}

/// All about a body.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_GetState(world: Const<bsWorld>, body: bsBodyId, state: Mut<bsBodyState>) -> bsResult {
    world.answer(state, |world| {
        let body = world.body(body.into())?;
        let [linear_damping, angular_damping] = body.damping();
        Ok(bsBodyState {
            r#type: body.kind().into(),
            transform: body.pose().into(),
            center: body.center().into(),
            local_center: body.local_center().into(),
            linear_velocity: body.velocity().into(),
            angular_velocity: body.spin(),
            mass: body.mass(),
            inertia: body.inertia(),
            gravity_scale: body.gravity_scale(),
            linear_damping,
            angular_damping,
            ground_friction: body.ground_friction(),
            speed_cap: body.speed_cap(),
            tag: body.tag(),
            is_awake: body.is_awake(),
            is_enabled: body.is_enabled(),
            is_bullet: body.is_bullet(),
            fixed_rotation: body.has_fixed_rotation(),
            enable_sleep: !body.never_sleeps(),
            was_held: body.was_held(),
            was_squeezed: body.was_squeezed(),
            reserved: [0; 8],
        })
    })
}

/// Where a body's origin is.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_GetPosition(world: Const<bsWorld>, body: bsBodyId, position: Mut<bsVec2>) -> bsResult {
    world.answer(position, |world| Ok(world.body(body.into())?.position().into()))
}

/// How a body is turned, in radians from -pi to pi. It costs an arctangent, which bsBody_GetTransform does not.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_GetAngle(world: Const<bsWorld>, body: bsBodyId, angle: Mut<f32>) -> bsResult {
    world.answer(angle, |world| Ok(world.body(body.into())?.angle()))
}

/// Where a body's origin is, and how it is turned.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_GetTransform(world: Const<bsWorld>, body: bsBodyId, transform: Mut<bsTransform>) -> bsResult {
    world.answer(transform, |world| Ok(world.body(body.into())?.pose().into()))
}

/// A body's transform a fraction of the way through the last step, from 0 to 1, for drawing between steps.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_GetTransformAt(
    world: Const<bsWorld>,
    body: bsBodyId,
    fraction: f32,
    transform: Mut<bsTransform>,
) -> bsResult {
    world.answer(transform, |world| Ok(world.body(body.into())?.pose_at(finite(fraction, Quantity::Time)?).into()))
}

/// The velocity of a body's centre of mass.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_GetLinearVelocity(world: Const<bsWorld>, body: bsBodyId, velocity: Mut<bsVec2>) -> bsResult {
    world.answer(velocity, |world| Ok(world.body(body.into())?.velocity().into()))
}

/// A body's angular velocity, in radians a second.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_GetAngularVelocity(world: Const<bsWorld>, body: bsBodyId, velocity: Mut<f32>) -> bsResult {
    world.answer(velocity, |world| Ok(world.body(body.into())?.spin()))
}

/// The velocity of the part of a body that is at a point in the world.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_GetWorldPointVelocity(
    world: Const<bsWorld>,
    body: bsBodyId,
    point: bsVec2,
    velocity: Mut<bsVec2>,
) -> bsResult {
    world.answer(velocity, |world| Ok(world.body(body.into())?.velocity_at(point.finite(Quantity::Position)?).into()))
}

/// Lists a body's shapes, as bsWorld_GetBodies does bodies.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_GetShapes(
    world: Const<bsWorld>,
    body: bsBodyId,
    shapes: Mut<bsShapeId>,
    capacity: usize,
    count: Mut<usize>,
) -> bsResult {
    world.read(|world| list(world.body(body.into())?.shapes(), shapes, capacity, count))
}

/// Lists a body's joints, as bsWorld_GetBodies does bodies.
#[unsafe(no_mangle)]
pub extern "C" fn bsBody_GetJoints(
    world: Const<bsWorld>,
    body: bsBodyId,
    joints: Mut<bsJointId>,
    capacity: usize,
    count: Mut<usize>,
) -> bsResult {
    world.read(|world| list(world.body(body.into())?.joints(), joints, capacity, count))
}
