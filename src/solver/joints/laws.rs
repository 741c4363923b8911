//! The law that each coordinate of a joint obeys: along the path, at the end of it, and while positions are corrected.

use core::f32::consts::TAU;

use super::direct::{ANGLE, Drive, Governed, Law, Mode, UNBOUNDED, Vec3};
use crate::joints::linked::COMPOUND;
use crate::joints::{JointFlags, JointKind, JointRecord};
use crate::math::{clamp, invert, max, min, sqrt};
use crate::tuning::{CLOSING_RATE, PULLEY_STOP, SPRING_FIT_LIMIT};

/// What a joint does along one of its coordinates.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Role {
    Idle = 0,
    /// It holds the coordinate at 0.
    Locked,
    /// A hinge's angle or a slider's travel. It has the limits, the motor, friction and damping.
    Travel,
    /// A wheel's ride. It has the limits and the spring.
    Ride,
    /// A coordinate that has only the motor, friction and damping.
    Axle,
    /// The length of a rod, a rope, a spring or a pulley.
    Length,
    /// The motion across a rod, a rope or a spring. It has friction and damping, and any mass that is added there.
    Swing,
    /// The first side of a pulley's rope. It has the friction and damping, and stops each load short of its wheel.
    Haul,
    /// A target's pull along one axis of the world.
    Pull,
}

/// The roles of a joint's rows, with a bit for each row that is not idle, and for each that is locked.
#[derive(Clone, Copy)]
pub(super) struct Roles {
    pub of_row: [Role; 3],
    pub busy: u8,
    pub locked: u8,
}

impl Roles {
    const fn new(of_row: [Role; 3]) -> Self {
        const fn rows([first, second, third]: [Role; 3], role: Role) -> u8 {
            let role = role as u8;
            (first as u8 == role) as u8 | ((second as u8 == role) as u8) << 1 | ((third as u8 == role) as u8) << 2
        }
        Self { of_row, busy: 7 ^ rows(of_row, Role::Idle), locked: rows(of_row, Role::Locked) }
    }

    /// A gear couples the row `travel` of its first joint.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn of(joint: &JointRecord, travel: usize) -> Self {
        use Role::{Axle, Idle, Length, Locked, Pull, Ride, Swing, Travel};
        let resists = joint.friction + joint.damping > 0.0 || joint.flags.has(JointFlags::MOTOR);
        match joint.kind {
            JointKind::Revolute if resists || joint.flags.has(JointFlags::LIMITED) => {
                const { Self::new([Locked, Locked, Travel]) }
            }
            JointKind::Revolute => const { Self::new([Locked, Locked, Idle]) },
            JointKind::Weld => const { Self::new([Locked, Locked, Locked]) },
            JointKind::Prismatic => const { Self::new([Travel, Locked, Locked]) },
            JointKind::Wheel if resists => const { Self::new([Ride, Locked, Axle]) },
            JointKind::Wheel => const { Self::new([Ride, Locked, Idle]) },
            JointKind::Rod | JointKind::Rope | JointKind::Spring => const { Self::new([Length, Swing, Idle]) },
            JointKind::Target => const { Self::new([Pull, Pull, Idle]) },
            JointKind::Gear if !resists => const { Self::new([Idle, Locked, Idle]) },
            JointKind::Gear if travel == ANGLE => const { Self::new([Idle, Locked, Axle]) },
            JointKind::Gear => const { Self::new([Axle, Locked, Idle]) },
            JointKind::Pulley => const { Self::new([Role::Haul, Length, Idle]) },
        }
    }
}

/// One coordinate of a joint, at the start of a path.
pub(super) struct Coordinate<'a> {
    pub joint: &'a JointRecord,
    pub role: Role,
    pub position: f32,
    /// The reduced mass of the two bodies.
    pub mass: f32,
    /// The size of the smaller of them.
    pub size: f32,
    /// How fast the joint's length is changing.
    pub reel: f32,
    /// The length of the path in seconds.
    pub duration: f32,
}

/// A mass that moves with a coordinate, and its momentum at the start of the path.
#[derive(Clone, Copy)]
pub(super) struct AddedMass {
    pub mass: f32,
    pub momentum: f32,
}

/// How the errors in a joint's coordinates are closed.
pub(super) struct Closing {
    /// The error that is only the rounding of the positions.
    pub noise: Vec3,
    pub speed: Vec3,
}

impl Closing {
    /// The least and the greatest mean speed over `duration` seconds, for coordinates that have this much `room` above
    /// their lower limits and below their upper ones. A negative room is an error, which may take longer to close.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn speeds(&self, room: [Vec3; 2], duration: f32) -> [Vec3; 2] {
        let speed = |room: Vec3| {
            let closed = (self.speed + room.abs() * CLOSING_RATE) * duration;
            (((Vec3::ZERO - room - closed).max(self.noise) + room) * (1.0 / duration)).min(Vec3::splat(UNBOUNDED))
        };
        [Vec3::ZERO - speed(room[0]), speed(room[1])]
    }
}

impl Coordinate<'_> {
    /// The least and the greatest position, if there are any.
    pub fn limits(&self) -> Option<[f32; 2]> {
        let joint = self.joint;
        match (self.role, joint.kind) {
            (Role::Travel | Role::Ride, _) if joint.flags.has(JointFlags::LIMITED) => Some(joint.limits),
            (Role::Length, JointKind::Rod) => Some([joint.length; 2]),
            (Role::Length, JointKind::Rope | JointKind::Pulley) => Some([-UNBOUNDED, joint.length]),
            (Role::Haul, _) if COMPOUND.get() => Some(self.pulley_stops()),
            _ => None,
        }
    }

    /// The least and the greatest length of a pulley's first side. With the rope taut, they keep a little of it on each
    /// side, since a side of no length has no direction. A load that starts nearer to its wheel is not pushed away.
    fn pulley_stops(&self) -> [f32; 2] {
        let JointRecord { length, ratio, .. } = *self.joint;
        let stop = PULLEY_STOP * min(self.size, length / (1.0 + ratio));
        [min(stop, self.position), clamp(self.position, length - ratio * stop, length - 0.5 * ratio * stop)]
    }

    /// The spring's stiffness and extension, and the damping of the spring and the joint together.
    fn spring(&self) -> [f32; 3] {
        let joint = self.joint;
        let own = if self.role == Role::Ride || joint.kind.is_pulley() && self.role == Role::Length {
            0.0
        } else {
            joint.damping
        };
        let extension = match (self.role, joint.kind) {
            (Role::Ride | Role::Pull, _) => self.position,
            (Role::Length, JointKind::Spring) => self.position - joint.limits[1],
            _ => return [0.0, 0.0, own],
        };
        let (omega, stiffness, damping) = if joint.flags.has(JointFlags::STIFFNESS) {
            (sqrt(joint.spring[0] * invert(self.mass)), joint.spring[0], joint.spring[1])
        } else {
            let omega = TAU * joint.spring[0];
            (omega, self.mass * omega * omega, 2.0 * self.mass * omega * joint.spring[1])
        };
        let ratio = min(damping * invert(2.0 * self.mass * omega), 1.0);
        // The midpoint rule lets a swing die away too slowly. This factor makes up for it, to second order in the angle.
        let angle = min(omega * self.duration, max(2.0 * SPRING_FIT_LIMIT - omega * self.duration, 0.0));
        let fit = 1.0 + angle * angle * max(0.25 - ratio * ratio * (1.0 / 3.0), 0.0);
        // A damped spring that is too stiff for the step would overshoot in every step, unless it is damped this much.
        let least = 0.5 * ratio * stiffness * self.duration;
        [stiffness, extension, own + max(damping * fit, least)]
    }

    /// A law with the motor, the friction and the greatest force that the joint has in `time` seconds.
    fn drives(&self, time: f32) -> Law {
        let (joint, mut law) = (self.joint, Law::FREE);
        let impulse = |force: f32, applies: bool| if applies { min(force * time, 0.25 * UNBOUNDED) } else { 0.0 };
        let motor = joint.flags.has(JointFlags::MOTOR) && matches!(self.role, Role::Travel | Role::Axle);
        let rubs = self.role != Role::Ride && !(joint.kind.is_pulley() && self.role == Role::Length);
        law.set_drives(
            Drive { speed: joint.motor_speed, max_impulse: impulse(joint.max_force, motor) },
            Drive { speed: 0.0, max_impulse: impulse(joint.friction, rubs) },
        );
        if self.role == Role::Pull || (self.role == Role::Length && joint.flags.has(JointFlags::WINCH)) {
            law.impulses = [-impulse(joint.max_force, true), impulse(joint.max_force, true)];
        }
        law
    }

    /// The law for the mean speed along the path, and the impulse of its first half.
    ///
    /// A spring pulls with its force in the middle of the path. That is the implicit midpoint rule, which is stable at
    /// any stiffness and loses no energy. A limit may be reached, but an error beyond it is left to the correction.
    pub fn path_law(&self, added: AddedMass) -> Law {
        let ([stiffness, extension, damping], half) = (self.spring(), 0.5 * self.duration);
        let mut law = self.drives(half);
        law.bias = added.momentum - half * stiffness * extension;
        law.slope = added.mass + half * (damping + half * stiffness);
        if let Some([low, high]) = self.limits() {
            let room = |room: f32| if low < high { clamp(room / self.duration, 0.0, UNBOUNDED) } else { 0.0 };
            law.speeds = [self.reel - room(self.position - low), self.reel + room(high - self.position)];
        }
        law
    }

    /// The law for the speed at the end of the path, and the impulse of both halves. `row` is as it was solved for the
    /// path, with this `speed` and `impulse`.
    pub fn final_law(&self, row: &Governed, [speed, impulse]: [f32; 2], inverse_mass: f32, added: AddedMass) -> Law {
        let ([stiffness, extension, damping], half) = (self.spring(), 0.5 * self.duration);
        let (path, mut law) = (&row.law, self.drives(self.duration));
        let speed = if row.piece.mode == Mode::Rigid { row.piece.value } else { speed };
        // A limit that the path reaches stops the bodies dead. Only a winch goes on moving it.
        let stop = if self.joint.flags.has(JointFlags::WINCH) { self.reel } else { 0.0 };
        if speed <= path.speeds[0] || path.is_rigid() {
            law.speeds[0] = stop;
        }
        if speed >= path.speeds[1] || path.is_rigid() {
            law.speeds[1] = stop;
        }
        let half_impulse = if row.piece.mode == Mode::Soft && path.max_drive() == 0.0 && added.mass == 0.0 {
            // It is the same as below, but does not multiply the speed's rounding error by a great stiffness.
            impulse
        } else {
            -half * (stiffness * (extension + half * speed) + damping * speed)
        };
        // Damping beyond what stops the bodies would reverse them, so that part acts on the final speed.
        let excess = max(half * damping - invert(inverse_mass), 0.0);
        law.bias = 2.0 * half_impulse + excess * speed + added.momentum;
        law.slope = excess + added.mass;
        law
    }

    /// The mean speeds that leave the coordinate within its limits at the end of the path, or as near as `closing` lets.
    pub fn corrected_speeds(&self, closing: &Closing, row: usize) -> [f32; 2] {
        let Some([low, high]) = self.limits() else { return Law::FREE.speeds };
        let [low, high] =
            closing.speeds([Vec3::splat(self.position - low), Vec3::splat(high - self.position)], self.duration);
        [self.reel + low.get(row), self.reel + high.get(row)]
    }
}
