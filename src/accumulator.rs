//! Turns frames of any length into steps of one length, after Glenn Fiedler's "Fix Your Timestep!".

use crate::error::{Error, Quantity};
use crate::math::{max, min};
use crate::tuning::{ACCUMULATOR_MAX_BACKLOG, ACCUMULATOR_MAX_STEPS, ACCUMULATOR_ROUNDING, MAX_STEP, MIN_STEP};

/// Keeps the time that has passed but has not yet been simulated.
///
/// A frame may need two steps, or none. A force lasts for one step, so **apply forces inside the loop**, and likewise
/// move kinematic bodies there. Events wait until they are taken, so they can be read once after it.
///
/// ```
/// use backstop::{Accumulator, Body, Shape, World};
///
/// let mut world = World::<4, 4, 4>::new();
/// let ship = world.add(Body::dynamic(), Shape::rect(1.0, 1.0)?)?;
/// let mut clock = Accumulator::new(0.02)?;
/// for frame in [0.01, 0.04, 0.02] {
///     for dt in clock.advance(frame)? {
///         world.apply_force(ship, [50.0, 0.0])?;
///         world.step(dt)?;
///     }
///     let sprite_at = world.body(ship)?.pose_at(clock.fraction());
/// }
/// assert!((world.body(ship)?.velocity().x - 3.0).abs() < 1e-5); // three steps, and half of one left over
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Accumulator {
    dt: f32,
    /// The time that has yet to be simulated, in steps.
    backlog: f32,
    max_steps: u8,
    dropped: u32,
}

impl Accumulator {
    /// An accumulator that gives steps of `dt` seconds, and at most 4 in a frame.
    ///
    /// # Errors
    /// If `dt` is not from 0.00001 to 0.25.
    pub fn new(dt: f32) -> Result<Self, Error> {
        Quantity::Time.within(dt, MIN_STEP, MAX_STEP).map(|()| Self {
            dt,
            backlog: 0.0,
            max_steps: ACCUMULATOR_MAX_STEPS,
            dropped: 0,
        })
    }

    /// The most steps in a frame; 0 counts as 1. Beyond it the game slows down, instead of falling ever further behind.
    #[must_use]
    pub fn max_steps(self, max_steps: u8) -> Self {
        Self { max_steps: max_steps.max(1), ..self }
    }

    /// Adds a frame of `elapsed` seconds, and yields the length of each step that is now due.
    ///
    /// # Errors
    /// If `elapsed` is negative or not finite.
    pub fn advance(&mut self, elapsed: f32) -> Result<impl ExactSizeIterator<Item = f32> + use<>, Error> {
        Quantity::Time.within(elapsed, 0.0, f32::MAX)?;
        let backlog = min(self.backlog + elapsed / self.dt, ACCUMULATOR_MAX_BACKLOG);
        let due = (backlog + ACCUMULATOR_ROUNDING) as u32;
        let steps = due.min(self.max_steps.into());
        (self.backlog, self.dropped) = (backlog - due as f32, due - steps);
        Ok(core::iter::repeat_n(self.dt, steps as usize))
    }

    /// How much of a step is left over, from 0 to 1. Drawn at [this fraction](crate::BodyRef::pose_at), bodies move
    /// smoothly, one step behind the clock.
    pub const fn fraction(&self) -> f32 {
        max(self.backlog, 0.0)
    }

    /// How many steps the last frame gave up because of [`max_steps`](Self::max_steps).
    pub const fn dropped(&self) -> u32 {
        self.dropped
    }
}
