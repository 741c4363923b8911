use crate::error::{Error, Quantity};
use crate::math::{Rot, Vec2};
use crate::tuning::{
    HUGE, MAX_GRAVITY_SCALE, MAX_SIZE, MOVER_SLOPE, MOVER_SLOPE_LIMIT, MOVER_SLOPE_ROUNDING, MOVER_STEP_HEIGHT,
};

/// The movement settings of a [`Mover`](crate::Mover), which checks the values.
///
/// ```
/// use backstop::Gait;
///
/// // A game in pixels, with y pointing down.
/// let hero = Gait::new([0.0, -1.0]).max_slope(0.9).step_height(4.0).snap_distance(4.0).max_fall_speed(300.0);
/// let tank = Gait::top_down().push_force(50.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Gait {
    /// The up direction: a unit vector, or zero for a game seen from above.
    pub(crate) up: Vec2,
    max_slope: f32,
    /// Until the step height and the snap distance are set, their defaults follow the world's unit.
    step_height: Option<f32>,
    snap_distance: Option<f32>,
    pub(super) gravity_scale: f32,
    pub(super) max_fall_speed: f32,
    pub(super) push_force: f32,
    pub(super) blocked_by: u16,
    /// Whether the game gave an up direction, which must then not be zero.
    side_view: bool,
}

impl Gait {
    /// For a game seen from the side, in which `up` points away from the ground.
    pub fn new(up: impl Into<Vec2>) -> Self {
        Self::top_down().up(up)
    }

    /// For a game seen from above: nothing is ground, and everything is a wall.
    pub const fn top_down() -> Self {
        Self {
            up: Vec2::ZERO,
            max_slope: MOVER_SLOPE,
            step_height: None,
            snap_distance: None,
            gravity_scale: 1.0,
            max_fall_speed: HUGE,
            push_force: HUGE,
            blocked_by: u16::MAX,
            side_view: false,
        }
    }

    /// Which way is up. It may not be zero. The shape does not turn with it.
    pub fn up(self, up: impl Into<Vec2>) -> Self {
        let up = up.into();
        Self { up: up.direction().unwrap_or(up * 0.0), side_view: true, ..self }
    }

    /// The steepest slope that is ground, in radians from 0 to 1.5; 50 degrees by default. It slides down steeper ones.
    pub const fn max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// The highest step that it walks up, in units; 0.25 m by default.
    pub const fn step_height(self, height: f32) -> Self {
        Self { step_height: Some(height), ..self }
    }

    /// The deepest step that it walks down without leaving the ground, in units; 0.25 m by default.
    /// It keeps to slopes whatever this is.
    pub const fn snap_distance(self, distance: f32) -> Self {
        Self { snap_distance: Some(distance), ..self }
    }

    /// The share of the world's gravity that it feels, from -1,000 to 1,000.
    pub const fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// The greatest speed at which it falls, in units a second. By default there is none.
    pub const fn max_fall_speed(self, max_fall_speed: f32) -> Self {
        Self { max_fall_speed, ..self }
    }

    /// The greatest force with which it pushes dynamic bodies, up to 1e18. By default it pushes anything that is free
    /// to move, and with 0, nothing.
    pub const fn push_force(self, push_force: f32) -> Self {
        Self { push_force, ..self }
    }

    /// The categories that stop it; all, by default. Dynamic bodies of the others, such as debris and bullets, still
    /// collide with its body, which shoves them aside.
    pub const fn blocked_by(self, categories: u16) -> Self {
        Self { blocked_by: categories, ..self }
    }

    /// The unit direction that is [up](Self::up); or `None`, for a game seen from above.
    pub const fn get_up(&self) -> Option<Vec2> {
        if self.side_view { Some(self.up) } else { None }
    }

    /// What [`max_slope`](Self::max_slope) has set, or the default.
    pub const fn get_max_slope(&self) -> f32 {
        self.max_slope
    }

    /// What [`step_height`](Self::step_height) has set; or `None`, if it follows the unit.
    pub const fn get_step_height(&self) -> Option<f32> {
        self.step_height
    }

    /// What [`snap_distance`](Self::snap_distance) has set; or `None`, if it follows the unit.
    pub const fn get_snap_distance(&self) -> Option<f32> {
        self.snap_distance
    }

    /// What [`gravity_scale`](Self::gravity_scale) has set, or the default.
    pub const fn get_gravity_scale(&self) -> f32 {
        self.gravity_scale
    }

    /// What [`max_fall_speed`](Self::max_fall_speed) has set, or the default.
    pub const fn get_max_fall_speed(&self) -> f32 {
        self.max_fall_speed
    }

    /// What [`push_force`](Self::push_force) has set, or the default.
    pub const fn get_push_force(&self) -> f32 {
        self.push_force
    }

    /// What [`blocked_by`](Self::blocked_by) has set, or the default.
    pub const fn get_blocked_by(&self) -> u16 {
        self.blocked_by
    }

    pub(crate) fn check(&self, unit: f32) -> Result<(), Error> {
        // `up` has been normalised, so its L1 norm is from 1 to √2 unless the direction given was zero or not finite.
        Quantity::Direction.within(self.up.manhattan(), if self.side_view { 0.5 } else { 0.0 }, 2.0)?;
        Quantity::Angle.within(self.max_slope, 0.0, MOVER_SLOPE_LIMIT)?;
        Quantity::Size.within(self.step(unit), 0.0, MAX_SIZE * unit)?;
        Quantity::Size.within(self.snap(unit), 0.0, MAX_SIZE * unit)?;
        Quantity::Gravity.signed(self.gravity_scale, MAX_GRAVITY_SCALE)?;
        Quantity::Velocity.within(self.max_fall_speed, 0.0, HUGE)?;
        Quantity::Force.within(self.push_force, 0.0, HUGE)
    }

    pub(super) fn step(&self, unit: f32) -> f32 {
        self.step_height.unwrap_or(MOVER_STEP_HEIGHT * unit)
    }

    pub(super) fn snap(&self, unit: f32) -> f32 {
        self.snap_distance.unwrap_or(MOVER_STEP_HEIGHT * unit)
    }

    /// The steepest walkable slope, with an allowance for rounding.
    pub(super) fn slope(&self) -> Rot {
        Rot::from_angle(self.max_slope + MOVER_SLOPE_ROUNDING)
    }

    /// The level direction that counts as forwards: towards +x, or if that is up or down, towards +y.
    pub(super) fn forward(&self) -> Vec2 {
        match self.up.perp() {
            Vec2::ZERO => Vec2::X,
            side if side.x > 0.0 || (side.x == 0.0 && side.y > 0.0) => side,
            side => -side,
        }
    }
}
