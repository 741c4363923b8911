//! How a row's impulse depends on its speed.
//!
//! Springs, dampers, motors, friction and limits all make the impulse fall as the speed rises. Their sum is a staircase
//! of straight pieces, so one row serves them all, and it is linear for as long as it stays on one piece.

use crate::math::{clamp, max, min};

/// Stands for infinity, in a speed or an impulse. Sums of a few stay finite.
pub(crate) const UNBOUNDED: f32 = 1e37;

/// A motor or dry friction: it holds a speed with up to a certain impulse.
#[derive(Clone, Copy)]
pub(crate) struct Drive {
    pub speed: f32,
    pub max_impulse: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Law {
    /// The least and the greatest speed. They are equal for a rigid row.
    pub speeds: [f32; 2],
    /// The impulse of a spring or a damper is `bias - slope * speed`.
    pub bias: f32,
    pub slope: f32,
    /// In order of speed.
    pub drives: [Drive; 2],
    /// The least and the greatest impulse of all these together.
    pub impulses: [f32; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Mode {
    /// The direct solver leaves the row's impulse as it is.
    Free = 0,
    /// A spring or a damper.
    Soft,
    /// A motor or friction holds the speed.
    Driven,
    /// A limit or a rigid constraint holds the speed.
    Rigid,
}

/// A straight piece of a law.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub mode: Mode,
    /// The speed that it holds, the speed at which a soft piece has no impulse, or the impulse of a free one.
    pub value: f32,
    /// How far it goes: in impulse if it [holds](Self::holds) a speed, and otherwise in speed.
    pub range: [f32; 2],
}

impl Piece {
    /// A row that is not active, and whose piece is yet to be found.
    pub const LOOSE: Self = Self { mode: Mode::Free, value: 0.0, range: [0.0; 2] };
    pub const RIGID: Self = Self { mode: Mode::Rigid, value: 0.0, range: [-UNBOUNDED, UNBOUNDED] };

    pub fn holds(&self) -> bool {
        matches!(self.mode, Mode::Driven | Mode::Rigid)
    }
}

impl Law {
    /// No impulse at any speed.
    pub const FREE: Self = Self {
        speeds: [-UNBOUNDED, UNBOUNDED],
        bias: 0.0,
        slope: 0.0,
        drives: [Drive { speed: 0.0, max_impulse: 0.0 }; 2],
        impulses: [-UNBOUNDED, UNBOUNDED],
    };

    pub fn set_drives(&mut self, first: Drive, second: Drive) {
        self.drives = if first.speed <= second.speed { [first, second] } else { [second, first] };
    }

    pub fn is_rigid(&self) -> bool {
        self.speeds[0] == self.speeds[1]
    }

    /// The most that the drives give together.
    pub fn max_drive(&self) -> f32 {
        self.drives[0].max_impulse + self.drives[1].max_impulse
    }

    /// Solves the row alone: its speed is `free_speed + inverse_mass * impulse`. Returns the impulse and its piece.
    pub fn solve(&self, free_speed: f32, inverse_mass: f32) -> (f32, Piece) {
        let share = 1.0 / (1.0 + inverse_mass * self.slope);
        let speed_with = |drive: f32| (free_speed + inverse_mass * (self.bias + drive)) * share;
        // The drives' impulse is constant below, between and above their speeds, so the answer is a median.
        let [slow, fast] = self.drives;
        let between = clamp(speed_with(fast.max_impulse - slow.max_impulse), slow.speed, fast.speed);
        let unlimited = max(min(between, speed_with(self.max_drive())), speed_with(-self.max_drive()));
        let speed = clamp(unlimited, self.speeds[0], self.speeds[1]);

        // The least and the greatest impulse of the drives at that speed, and the nearest speeds at which the law has a corner.
        let spring = self.bias - self.slope * speed;
        let ([mut low, mut high], mut speeds) = ([0.0; 2], self.speeds);
        for Drive { speed: corner, max_impulse } in self.drives {
            low += if speed < corner { max_impulse } else { -max_impulse };
            high += if speed > corner { -max_impulse } else { max_impulse };
            if max_impulse > 0.0 {
                speeds = if speed < corner {
                    [speeds[0], min(speeds[1], corner)]
                } else {
                    [max(speeds[0], corner), speeds[1]]
                };
            }
        }
        let (at_least, at_most) = (speed <= self.speeds[0], speed >= self.speeds[1]);
        let (impulse, piece) = if at_least || at_most || low != high {
            let range = [
                if at_most { self.impulses[0] } else { max(spring + low, self.impulses[0]) },
                if at_least { self.impulses[1] } else { min(spring + high, self.impulses[1]) },
            ];
            let mode = if at_least || at_most { Mode::Rigid } else { Mode::Driven };
            ((speed - free_speed) / inverse_mass, Piece { mode, value: speed, range })
        } else if share < 1.0 {
            (spring + low, Piece { mode: Mode::Soft, value: (self.bias + low) / self.slope, range: speeds })
        } else {
            (spring + low, Piece { mode: Mode::Free, value: spring + low, range: speeds })
        };
        let bounded = clamp(impulse, self.impulses[0], self.impulses[1]);
        (bounded, if bounded == impulse { piece } else { Piece::LOOSE })
    }
}
