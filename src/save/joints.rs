//! Saving joints, by the settings that a game gives them.

use super::format::{JOINT_KINDS, JOINT_OPTIONS, SavedJoint, number_of, numbered};
use super::settings::loosest;
use crate::bodies::BodyFlags;
use crate::codec::{Decoded, ensure};
use crate::error::Quantity;
use crate::handles::JointId;
use crate::joints::linked::{COMPOUND, LENGTHS};
use crate::joints::{Coupling, JointFlags, JointKind, JointRecord, Setting};
use crate::math::{Rot, Vec2};
use crate::storage::{NONE, Slots, zeroed};
use crate::tuning::{DEFAULT_SPRINGINESS, HUGE, MAX_SAVED_LENGTH};
use crate::world::Parts;

impl SavedJoint {
    pub(super) fn of(index: u16, joint: &JointRecord) -> Self {
        let (kind, has, motor) = (joint.kind, |flag| joint.flags.has(flag), [joint.motor_speed, joint.max_force]);
        let is_sprung = matches!(kind, JointKind::Wheel | JointKind::Spring | JointKind::Target);
        let (over, coupled, mesh) = match joint.coupling {
            Coupling::None => (None, None, [0.0; 3]),
            Coupling::Pulley { over } => (Some(over), None, [0.0; 3]),
            Coupling::Gear { joints, travels: [first, second], phase } => (None, Some(joints), [first, second, phase]),
        };
        Self {
            handle: JointId { index, generation: joint.generation },
            kind: number_of(&JOINT_KINDS, kind),
            options: JOINT_OPTIONS.of(joint.flags.0),
            bodies: [joint.a, joint.b],
            anchors: joint.anchors,
            axis: joint.axis,
            reference: Vec2::new(joint.reference.cos, joint.reference.sin),
            limits: has(JointFlags::LIMITED).then_some(joint.limits),
            motor: has(JointFlags::MOTOR).then_some(motor),
            winch: has(JointFlags::WINCH).then_some(motor),
            length: (kind.has_length() || kind == JointKind::Pulley).then_some(joint.limits[1]),
            springiness: (is_sprung && !has(JointFlags::STIFFNESS)).then_some(joint.spring),
            stiffness: has(JointFlags::STIFFNESS).then_some(joint.spring),
            friction: joint.friction,
            damping: joint.damping,
            strength: has(JointFlags::BREAKABLE).then_some(joint.strength),
            ratio: kind.is_compound().then_some(joint.ratio),
            max_force: (kind == JointKind::Target).then_some(joint.max_force),
            over,
            coupled,
            mesh,
            force: joint.force,
            torque: joint.torque,
            reached: (joint.length.to_bits() != joint.limits[1].to_bits()).then_some(joint.length),
        }
    }

    /// The joint, checked but for what it refers to.
    #[inline(never)]
    pub(super) fn record(&self) -> Decoded<JointRecord> {
        COMPOUND.set();
        LENGTHS.set();
        let (kind, [a, b], tolerances) = (numbered(&JOINT_KINDS, self.kind)?, self.bodies, loosest().tolerances);
        let mut joint = JointRecord {
            anchors: self.anchors,
            axis: self.axis,
            reference: Rot { cos: self.reference.x, sin: self.reference.y },
            spring: DEFAULT_SPRINGINESS,
            force: self.force,
            torque: self.torque,
            a,
            b,
            flags: JointFlags(JOINT_OPTIONS.flags(self.options)?) | JointFlags::LIVE,
            kind,
            ..zeroed()
        };
        let settings = [
            self.max_force.map(Setting::MaxForce),
            self.ratio.map(Setting::Ratio),
            self.limits.map(|limits| Setting::Limits(Some(limits))),
            self.motor.map(Setting::Motor),
            self.length.map(Setting::Length),
            self.winch.map(|winch| Setting::Winch(Some(winch))),
            self.springiness.map(Setting::Springiness),
            self.stiffness.map(Setting::Stiffness),
            Some(Setting::Friction(self.friction)),
            Some(Setting::Damping(self.damping)),
            Some(Setting::Strength(self.strength)),
        ];
        settings.iter().flatten().try_for_each(|setting| setting.apply(&mut joint, &tolerances))?;
        joint.length = self.reached.unwrap_or(joint.limits[1]);
        let [first, second, phase] = self.mesh;
        joint.coupling = match (self.over, self.coupled) {
            (Some(over), _) => Coupling::Pulley { over },
            (_, Some(joints)) => Coupling::Gear { joints, travels: [first, second], phase },
            _ => Coupling::None,
        };

        let points = self.anchors.into_iter().chain(self.over.unwrap_or_default());
        points
            .chain([Vec2::X * joint.length])
            .try_for_each(|point| Quantity::Position.vector(point, MAX_SAVED_LENGTH))?;
        self.mesh.into_iter().try_for_each(|travel| Quantity::Position.signed(travel, HUGE))?;
        let is = |other| kind == other;
        ensure(a != b && (a == NONE) == is(JointKind::Target) && self.ratio.is_some() == kind.is_compound())?;
        ensure(self.over.is_some() == is(JointKind::Pulley) && self.coupled.is_some() == is(JointKind::Gear))?;
        ensure(self.reference.is_unit() && (self.axis.is_unit() || is(JointKind::Gear)))?;
        ensure(self.length.is_none() || joint.length >= 0.0).map(|()| joint)
    }

    pub(super) fn restore(&self, parts: &mut Parts) -> Decoded {
        let (joint, space) = (self.record()?, &mut parts.space);
        space.joints.reserve(self.handle.index, self.handle.generation);
        space.joints.add(&joint)?;
        let flags = if joint.drives() { BodyFlags::JOINTED | BodyFlags::DRIVEN } else { BodyFlags::JOINTED };
        self.bodies.into_iter().filter(|&body| body != NONE).for_each(|body| space.bodies.set_flags(body, flags, true));
        parts.install_joints();
        Ok(())
    }
}
