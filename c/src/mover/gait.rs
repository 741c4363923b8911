//! A mover's movement settings.

use engine::Gait;

use crate::math::bsVec2;
use crate::result::Outcome;
use crate::values::{BS_AUTO, Cookie, unless_auto};

/// A mover's movement settings. Start with bsDefaultGait.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsGait {
    /// Away from the ground; (0, 1) by default. Zero is for a game seen from above, in which everything is a wall.
    pub up: bsVec2,
    /// The steepest slope that is ground, in radians up to 1.5; 50 degrees by default.
    pub max_slope: f32,
    /// The highest step that it walks up; BS_AUTO is 0.25 m.
    pub step_height: f32,
    /// The deepest step that it walks down without leaving the ground; BS_AUTO is 0.25 m.
    pub snap_distance: f32,
    /// The share of the world's gravity that it feels; 1 by default.
    pub gravity_scale: f32,
    /// By default it is so great as to be no limit.
    pub max_fall_speed: f32,
    /// The greatest force with which it pushes dynamic bodies. By default it pushes anything that is free to move.
    pub push_force: f32,
    /// The categories that stop it; all by default. It shoves dynamic bodies of the others aside.
    pub blocked_by: u16,
    pub reserved: [u32; 7],
    pub cookie: Cookie,
}

/// The gait for a game seen from the side, with y up.
#[unsafe(no_mangle)]
pub extern "C" fn bsDefaultGait() -> bsGait {
    Gait::new([0.0, 1.0]).into()
}

impl bsGait {
    pub fn for_engine(&self) -> Outcome<Gait> {
        self.cookie.check()?;
        let gait = if self.up == bsVec2::ZERO { Gait::top_down() } else { Gait::new(self.up) }
            .max_slope(self.max_slope)
            .gravity_scale(self.gravity_scale)
            .max_fall_speed(self.max_fall_speed)
            .push_force(self.push_force)
            .blocked_by(self.blocked_by);
        let gait = unless_auto(self.step_height).map_or(gait, |height| gait.step_height(height));
        Ok(unless_auto(self.snap_distance).map_or(gait, |distance| gait.snap_distance(distance)))
    }
}

impl From<Gait> for bsGait {
    fn from(gait: Gait) -> Self {
        Self {
            up: gait.get_up().unwrap_or_default().into(),
            max_slope: gait.get_max_slope(),
            step_height: gait.get_step_height().unwrap_or(BS_AUTO),
            snap_distance: gait.get_snap_distance().unwrap_or(BS_AUTO),
            gravity_scale: gait.get_gravity_scale(),
            max_fall_speed: gait.get_max_fall_speed(),
            push_force: gait.get_push_force(),
            blocked_by: gait.get_blocked_by(),
            reserved: [0; 7],
            cookie: Cookie::VALID,
        }
    }
}
