//! Each setting of a joint: which kinds take it, which values it may have, and where it is stored.

use core::f32::consts::TAU;

use super::{Coupling, JointFlags, JointKind, JointRecord};
use crate::error::{Error, Quantity};
use crate::math::Vec2;
use crate::settings::Tolerances;
use crate::tuning::{HUGE, MAX_JOINT_RATIO, MAX_SPIN, MAX_SPRINGINESS};

#[derive(Clone, Copy)]
pub(crate) enum Setting {
    Limits(Option<[f32; 2]>),
    Motor([f32; 2]),
    Winch(Option<[f32; 2]>),
    Length(f32),
    Springiness([f32; 2]),
    Stiffness([f32; 2]),
    Friction(f32),
    Damping(f32),
    Strength(Option<[f32; 2]>),
    Ratio(f32),
    Target(Vec2),
    MaxForce(f32),
    Collides(bool),
}

impl Setting {
    fn applies_to(&self, kind: JointKind) -> bool {
        use JointKind::{Prismatic, Pulley, Revolute, Rod, Rope, Spring, Target, Wheel};
        match self {
            Self::Limits(_) | Self::Motor(_) => matches!(kind, Revolute | Prismatic | Wheel),
            Self::Winch(_) => matches!(kind, Rod | Rope),
            Self::Length(_) => kind.has_length() || kind == Pulley,
            Self::Springiness(_) | Self::Stiffness(_) => matches!(kind, Wheel | Spring | Target),
            Self::Ratio(_) => kind.is_compound(),
            Self::Target(_) | Self::MaxForce(_) => kind == Target,
            Self::Friction(_) | Self::Damping(_) | Self::Strength(_) | Self::Collides(_) => true,
        }
    }

    /// Checks the setting, and stores it. After an error the record is not to be used.
    pub fn apply(self, joint: &mut JointRecord, tolerances: &Tolerances) -> Result<(), Error> {
        self.applies_to(joint.kind).then_some(()).ok_or(Error::WrongJointKind)?;
        let force = |force: f32| Quantity::Force.within(force, 0.0, f32::MAX);
        match self {
            Self::Limits(limits) => {
                joint.flags.set(JointFlags::LIMITED, limits.is_some());
                joint.limits = limits.unwrap_or_default();
                let ([low, high], most) =
                    (joint.limits, if joint.kind.slides() { 2.0 * tolerances.range } else { TAU });
                Quantity::Limit.vector(Vec2::new(low, high), most)?;
                Quantity::Limit.within(high - low, 0.0, most)
            }
            Self::Motor([speed, max_force]) => {
                joint
                    .flags
                    .set(if speed == 0.0 { JointFlags::MOTOR } else { JointFlags::MOTOR | JointFlags::DRIVES }, true);
                (joint.motor_speed, joint.max_force) = (speed, max_force);
                if joint.kind == JointKind::Prismatic {
                    Quantity::Velocity.signed(speed, tolerances.max_speed)?;
                } else {
                    Quantity::Spin.signed(speed, MAX_SPIN)?;
                }
                force(max_force)
            }
            Self::Winch(winch) => {
                joint.flags.set(JointFlags::WINCH, winch.is_some());
                [joint.motor_speed, joint.max_force] = winch.unwrap_or_default();
                if winch.is_some() {
                    joint.length = joint.limits[1];
                }
                Quantity::Velocity.signed(joint.motor_speed, tolerances.max_speed)?;
                force(joint.max_force)
            }
            Self::Length(length) => {
                joint.limits[1] = length;
                if joint.flags.has(JointFlags::WINCH) {
                    joint.length = length;
                }
                Quantity::Size.within(length, 0.0, 2.0 * tolerances.range)
            }
            Self::Springiness(spring) => {
                joint.flags.set(JointFlags::STIFFNESS, false);
                joint.spring = spring;
                Quantity::Frequency.within(spring[0], 0.0, MAX_SPRINGINESS)?;
                Quantity::Damping.within(spring[1], 0.0, MAX_SPRINGINESS)
            }
            Self::Stiffness(spring) => {
                joint.flags.set(JointFlags::STIFFNESS, true);
                joint.spring = spring;
                Quantity::Stiffness.within(spring[0], 0.0, HUGE)?;
                Quantity::Damping.within(spring[1], 0.0, HUGE)
            }
            Self::Friction(friction) => {
                joint.friction = friction;
                force(friction)
            }
            Self::Damping(damping) => {
                joint.damping = damping;
                Quantity::Damping.within(damping, 0.0, HUGE)
            }
            Self::Strength(strength) => {
                joint.flags.set(JointFlags::BREAKABLE, strength.is_some());
                joint.strength = strength.unwrap_or_default();
                joint.strength.into_iter().try_for_each(force)
            }
            Self::Ratio(ratio) => {
                // The teeth stay in mesh where they are.
                if let Coupling::Gear { travels, phase, .. } = &mut joint.coupling {
                    *phase += (joint.ratio - ratio) * travels[1];
                }
                joint.ratio = ratio;
                let size = if joint.kind == JointKind::Gear { ratio.abs() } else { ratio };
                Quantity::Ratio.within(size, 1.0 / MAX_JOINT_RATIO, MAX_JOINT_RATIO)
            }
            Self::Target(target) => {
                joint.anchors[0] = target;
                Quantity::Position.vector(target, tolerances.range)
            }
            Self::MaxForce(max_force) => {
                joint.max_force = max_force;
                force(max_force)
            }
            Self::Collides(collides) => {
                joint.flags.set(JointFlags::COLLIDES, collides);
                Ok(())
            }
        }
    }
}
