//! Characters that the game steers. They are kept with the world, so that snapshots and saves hold them.

mod gait;
mod read;

use engine::{AnyWorld, Mover, Quantity};

use gait::bsGait;

use crate::geometry::bsGeometry;
use crate::handles::bsBodyId;
use crate::math::bsVec2;
use crate::raw::{Const, Mut};
use crate::result::bsResult::{BS_ERROR_FULL_MOVERS, BS_ERROR_NOT_A_MOVER};
use crate::result::{Fault, Outcome, bsResult};
use crate::shape::bsShapeDef;
use crate::values::finite;
use crate::world::{State, bsWorld};

/// Makes a character that the game steers: a kinematic body with one convex shape, which never turns. It takes one of
/// `movers`, and is named by its body, so bsDestroyBody destroys it.
#[unsafe(no_mangle)]
pub extern "C" fn bsCreateMover(
    world: Mut<bsWorld>,
    position: bsVec2,
    def: Const<bsShapeDef>,
    geometry: Const<bsGeometry>,
    gait: Const<bsGait>,
    mover: Mut<bsBodyId>,
) -> bsResult {
    world.produce(mover, |world| {
        let (shape, gait) = (def.copy()?.dress(geometry.copy()?.convex()?.into(), world)?, gait.copy()?.for_engine()?);
        if world.movers.len() == world.movers.capacity() {
            return Err(BS_ERROR_FULL_MOVERS.into());
        }
        let mover = Mover::new(world, position, shape, gait)?;
        world.movers.push(mover);
        Ok(mover.body().into())
    })
}

/// Works out a mover's move for the coming step, gravity included. Call it once before every step, with the same `dt`,
/// after setting the velocities of platforms.
#[unsafe(no_mangle)]
pub extern "C" fn bsMover_Advance(world: Mut<bsWorld>, mover: bsBodyId, dt: f32) -> bsResult {
    steer(world, mover, |mover, world| Ok(mover.advance(world, dt)?))
}

/// Sets a mover's level speed over whatever it rides, positive towards +x. It keeps that until a wall stops it.
#[unsafe(no_mangle)]
pub extern "C" fn bsMover_Walk(world: Mut<bsWorld>, mover: bsBodyId, speed: f32) -> bsResult {
    steer(world, mover, |mover, _| finite(speed, Quantity::Velocity).map(|speed| mover.walk(speed)))
}

/// Sets a mover's upward speed, whether or not it is on the ground.
#[unsafe(no_mangle)]
pub extern "C" fn bsMover_Jump(world: Mut<bsWorld>, mover: bsBodyId, speed: f32) -> bsResult {
    steer(world, mover, |mover, _| finite(speed, Quantity::Velocity).map(|speed| mover.jump(speed)))
}

/// Sets a mover's whole velocity.
#[unsafe(no_mangle)]
pub extern "C" fn bsMover_SetVelocity(world: Mut<bsWorld>, mover: bsBodyId, velocity: bsVec2) -> bsResult {
    steer(world, mover, |mover, _| velocity.finite(Quantity::Velocity).map(|velocity| mover.set_velocity(velocity)))
}

/// Makes a mover's next move drop through the one-way platform that it stands on, if it stands on one.
#[unsafe(no_mangle)]
pub extern "C" fn bsMover_DropThrough(world: Mut<bsWorld>, mover: bsBodyId) -> bsResult {
    steer(world, mover, |mover, _| {
        mover.drop_through();
        Ok(())
    })
}

/// Puts a mover at rest at `position`, without sweeping it there. bsBody_SetTransform has no lasting effect on one.
#[unsafe(no_mangle)]
pub extern "C" fn bsMover_Teleport(world: Mut<bsWorld>, mover: bsBodyId, position: bsVec2) -> bsResult {
    steer(world, mover, |mover, world| Ok(mover.teleport(world, position)?))
}

/// Presses on the dynamic body that a mover stands on with the weight of `mass`, throughout the next step. Otherwise a
/// mover weighs nothing.
#[unsafe(no_mangle)]
pub extern "C" fn bsMover_WeighDown(world: Mut<bsWorld>, mover: bsBodyId, mass: f32) -> bsResult {
    steer(world, mover, |mover, world| Ok(mover.weigh_down(world, mass)?))
}

/// Changes a mover's movement settings.
#[unsafe(no_mangle)]
pub extern "C" fn bsMover_SetGait(world: Mut<bsWorld>, mover: bsBodyId, gait: Const<bsGait>) -> bsResult {
    steer(world, mover, |mover, world| Ok(mover.set_gait(world, gait.copy()?.for_engine()?)?))
}

fn steer(world: Mut<bsWorld>, body: bsBodyId, call: impl FnOnce(&mut Mover, &mut AnyWorld) -> Outcome) -> bsResult {
    world.change(|State { engine, movers, .. }| match movers.iter_mut().find(|mover| mover.body() == body.into()) {
        Some(mover) => call(mover, engine),
        None => Err(why_missing(engine, body)),
    })
}

#[inline(never)]
fn why_missing(world: &AnyWorld, body: bsBodyId) -> Fault {
    world.body(body.into()).map_or_else(Fault::from, |_| BS_ERROR_NOT_A_MOVER.into())
}
