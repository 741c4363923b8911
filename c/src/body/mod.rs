//! Creating and destroying bodies.

mod change;
mod motion;
mod read;

use engine::{Body, BodyKind};

use crate::handles::bsBodyId;
use crate::math::bsVec2;
use crate::raw::{Const, Mut};
use crate::result::{Outcome, bsResult};
use crate::values::{Bool, Choice, Cookie, list_values};
use crate::world::bsWorld;

/// How a body moves.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum bsBodyType {
    /// It never moves.
    BS_BODY_STATIC = 0,
    /// It moves at its velocity, and yields to nothing.
    BS_BODY_KINEMATIC = 1,
    /// Forces and contacts move it.
    BS_BODY_DYNAMIC = 2,
}
use bsBodyType::*;
list_values!(bsBodyType: BS_BODY_STATIC, BS_BODY_KINEMATIC, BS_BODY_DYNAMIC);

/// A body to be made. Start with bsDefaultBodyDef.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsBodyDef {
    pub r#type: Choice<bsBodyType>,
    /// Where its origin is: within 2,048 m of the world's on each axis.
    pub position: bsVec2,
    /// In radians.
    pub angle: f32,
    pub linear_velocity: bsVec2,
    pub angular_velocity: f32,
    /// The share of the world's gravity that it feels; 1 by default.
    pub gravity_scale: f32,
    /// The rates, a second, at which its velocities die away.
    pub linear_damping: f32,
    pub angular_damping: f32,
    /// A steady deceleration, as a floor gives in a game seen from above.
    pub ground_friction: f32,
    /// The speed that each step brings it down to; 0 for none.
    pub speed_cap: f32,
    /// A number of the game's own, such as an index, which events and queries hand back.
    pub tag: u32,
    /// It meets other dynamic bodies at the exact time of impact. No body needs this to be stopped by a wall.
    pub is_bullet: Bool,
    /// Contacts and forces do not turn it.
    pub fixed_rotation: Bool,
    /// True by default.
    pub enable_sleep: Bool,
    pub reserved: [u32; 7],
    pub cookie: Cookie,
}

/// The definition of a static body at the origin.
#[unsafe(no_mangle)]
pub extern "C" fn bsDefaultBodyDef() -> bsBodyDef {
    bsBodyDef {
        r#type: BS_BODY_STATIC.into(),
        position: bsVec2::ZERO,
        angle: 0.0,
        linear_velocity: bsVec2::ZERO,
        angular_velocity: 0.0,
        gravity_scale: 1.0,
        linear_damping: 0.0,
        angular_damping: 0.0,
        ground_friction: 0.0,
        speed_cap: 0.0,
        tag: 0,
        is_bullet: Bool::FALSE,
        fixed_rotation: Bool::FALSE,
        enable_sleep: Bool::TRUE,
        reserved: [0; 7],
        cookie: Cookie::VALID,
    }
}

/// Makes a body with no shape yet. A dynamic one gets its mass from its shapes. `body` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn bsCreateBody(world: Mut<bsWorld>, def: Const<bsBodyDef>, body: Mut<bsBodyId>) -> bsResult {
    world.produce(body, |world| {
        let def = def.copy()?;
        let (body, bullet) = (def.for_engine()?, def.is_bullet.get()?);
        let body = world.add_body(body)?;
        if bullet {
            world.set_bullet(body, true)?;
        }
        Ok(body.into())
    })
}

/// Destroys a body or a mover with its shapes and joints, and wakes what it held up.
#[unsafe(no_mangle)]
pub extern "C" fn bsDestroyBody(world: Mut<bsWorld>, body: bsBodyId) -> bsResult {
    world.change(|world| {
        world.remove_body(body.into())?;
        world.movers.retain(|mover| mover.body() != body.into());
        Ok(())
    })
}

impl bsBodyDef {
    fn for_engine(&self) -> Outcome<Body> {
        self.cookie.check()?;
        let mut body = Body::new(self.r#type.get()?.into())
            .at(self.position)
            .angle(self.angle)
            .velocity(self.linear_velocity)
            .spin(self.angular_velocity)
            .gravity_scale(self.gravity_scale)
            .tag(self.tag);
        // A body with no drag costs a step less.
        if [self.linear_damping, self.angular_damping, self.ground_friction, self.speed_cap] != [0.0; 4] {
            body = body.damping(self.linear_damping, self.angular_damping);
            body = body.ground_friction(self.ground_friction).speed_cap(self.speed_cap);
        }
        if self.fixed_rotation.get()? {
            body = body.fixed_rotation();
        }
        Ok(if self.enable_sleep.get()? { body } else { body.never_sleeps() })
    }
}

impl From<bsBodyType> for BodyKind {
    fn from(kind: bsBodyType) -> Self {
        match kind {
            BS_BODY_STATIC => Self::Static,
            BS_BODY_KINEMATIC => Self::Kinematic,
            BS_BODY_DYNAMIC => Self::Dynamic,
        }
    }
}

impl From<BodyKind> for bsBodyType {
    fn from(kind: BodyKind) -> Self {
        match kind {
            BodyKind::Static => BS_BODY_STATIC,
            BodyKind::Kinematic => BS_BODY_KINEMATIC,
            BodyKind::Dynamic => BS_BODY_DYNAMIC,
        }
    }
}
