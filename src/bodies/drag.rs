//! Damping, ground friction and the speed cap. A game that sets none of them links none of this.

use super::MassData;
use crate::error::{Error, Quantity};
use crate::math::lanes::Twist;
use crate::math::{invert, max, min, sqrt};
use crate::tuning::HUGE;

/// What slows a body besides its contacts. Zeros do nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Drag {
    pub linear: f32,
    pub angular: f32,
    pub ground: f32,
    pub speed_cap: f32,
}

#[derive(Debug)]
pub(super) struct DragCode {
    pub check: fn(&Drag) -> Result<(), Error>,
    pub apply: fn(&Drag, &MassData, &mut Twist, f32),
}

pub(super) static DRAG_CODE: DragCode = DragCode { check: Drag::check, apply: Drag::apply };

impl Drag {
    pub const NONE: Self = Self { linear: 0.0, angular: 0.0, ground: 0.0, speed_cap: 0.0 };

    pub fn check(&self) -> Result<(), Error> {
        Quantity::Damping.within(self.linear, 0.0, HUGE)?;
        Quantity::Damping.within(self.angular, 0.0, HUGE)?;
        Quantity::Friction.within(self.ground, 0.0, HUGE)?;
        Quantity::Velocity.within(self.speed_cap, 0.0, HUGE)
    }

    fn apply(&self, mass: &MassData, velocity: &mut Twist, dt: f32) {
        if *self == Self::NONE {
            return;
        }
        // The damping is integrated implicitly, so that no rate can reverse the motion.
        let (linear, spin) =
            (velocity.linear() * (1.0 / (1.0 + self.linear * dt)), velocity.angular() / (1.0 + self.angular * dt));
        let (speed, loss) = (linear.length(), self.ground * dt);
        let mut slowed = max(speed - loss, 0.0);
        if self.speed_cap > 0.0 {
            slowed = min(slowed, self.speed_cap);
        }
        // The ground grips a turning body at about its radius of gyration.
        let spin_loss = loss * sqrt(mass.inverse_inertia * invert(mass.inverse_mass));
        let linear = if slowed == speed { linear } else { linear * (slowed * invert(speed)) };
        *velocity = Twist::new(linear, max(spin.abs() - spin_loss, 0.0).copysign(spin));
    }
}
