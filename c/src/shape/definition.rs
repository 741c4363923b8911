//! All about a shape but its outline.

use engine::{Filter, Shape};

use crate::events::Watch;
use crate::math::bsVec2;
use crate::result::Outcome;
use crate::result::bsResult::BS_ERROR_EVENTS_OFF;
use crate::values::{Bool, Cookie};
use crate::world::State;

/// Which shapes collide. Two do if each one's category meets the other's mask, and they share no group.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsFilter {
    /// The categories that the shape is in; 1 by default.
    pub category_bits: u16,
    /// The categories that it collides with; all by default.
    pub mask_bits: u16,
    /// Shapes that share a group other than 0 never collide.
    pub group: u16,
}

/// All about a shape but its outline. Start with bsDefaultShapeDef.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsShapeDef {
    /// Mass for a unit of area; 1 by default.
    pub density: f32,
    /// From 0 to 1,000; 0.6 by default.
    pub friction: f32,
    /// The share of the approach speed that a bounce gives back, up to 10 for a bumper; 0 by default.
    pub restitution: f32,
    /// For a round shape, the torque against rolling as a share of the load times the radius.
    pub rolling_resistance: f32,
    /// The speed at which its surface runs round it, as a conveyor's does. With y up, positive takes the top to the right.
    pub tangent_speed: f32,
    /// Unless this is zero, the shape is solid only to what comes from the side that it points to, in the body's frame.
    pub one_way: bsVec2,
    /// A number of the game's own, which events and queries hand back. With 0, they give the body's.
    pub tag: u32,
    pub filter: bsFilter,
    /// It pushes nothing and has no mass, but reports what enters and leaves it, however fast. This and the next three
    /// need bsWorld_EnableEvents.
    pub is_sensor: Bool,
    /// It is a sensor that senses other sensors too, as a hit box does.
    pub senses_sensors: Bool,
    /// Its contacts and hits make events.
    pub enable_events: Bool,
    /// The hook of bsWorld_StepWithHook has a say when it meets something.
    pub enable_hook: Bool,
    pub reserved: [u32; 7],
    pub cookie: Cookie,
}

/// The definition of a solid shape that collides with everything.
#[unsafe(no_mangle)]
pub extern "C" fn bsDefaultShapeDef() -> bsShapeDef {
    bsShapeDef {
        density: 1.0,
        friction: 0.6,
        restitution: 0.0,
        rolling_resistance: 0.0,
        tangent_speed: 0.0,
        one_way: bsVec2::ZERO,
        tag: 0,
        filter: Filter::new().into(),
        is_sensor: Bool::FALSE,
        senses_sensors: Bool::FALSE,
        enable_events: Bool::FALSE,
        enable_hook: Bool::FALSE,
        reserved: [0; 7],
        cookie: Cookie::VALID,
    }
}

impl bsShapeDef {
    /// Gives an outline all that is defined here.
    #[inline(never)]
    pub fn dress<'a>(&self, outline: Shape<'a>, world: &State) -> Outcome<Shape<'a>> {
        self.cookie.check()?;
        let mut shape = outline.density(self.density).friction(self.friction).restitution(self.restitution);
        shape = shape.filter(self.filter.into()).tag(self.tag);
        // Any of these three takes one more corner of the pool.
        if self.rolling_resistance != 0.0 {
            shape = shape.rolling_resistance(self.rolling_resistance);
        }
        if self.tangent_speed != 0.0 {
            shape = shape.conveyor(self.tangent_speed);
        }
        if self.one_way != bsVec2::ZERO {
            shape = shape.one_way(self.one_way);
        }
        match self.watch()? {
            Watch::NONE => Ok(shape),
            watch => Ok((world.watchers.ok_or(BS_ERROR_EVENTS_OFF)?.shape)(shape, watch)),
        }
    }

    pub fn watch(&self) -> Outcome<Watch> {
        Ok(Watch {
            sensor: self.is_sensor.get()?,
            senses_sensors: self.senses_sensors.get()?,
            events: self.enable_events.get()?,
            hook: self.enable_hook.get()?,
        })
    }
}

impl From<bsFilter> for Filter {
    fn from(filter: bsFilter) -> Self {
        Self::new().category(filter.category_bits).mask(filter.mask_bits).group(filter.group)
    }
}

impl From<Filter> for bsFilter {
    fn from(filter: Filter) -> Self {
        Self { category_bits: filter.get_category(), mask_bits: filter.get_mask(), group: filter.get_group() }
    }
}
