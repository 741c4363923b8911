//! Saving bodies, and which of them sleep.

use super::format::{BODY_KINDS, BODY_OPTIONS, Entry, SavedBody, SavedIsland, number_of, numbered};
use crate::bodies::{Bodies, Body, BodyFlags, BodyKind, Drag, Frame, MassData, check_gravity_scale};
use crate::codec::{Decoded, Items, Writer, ensure};
use crate::error::Quantity;
use crate::math::lanes::Twist;
use crate::math::{Rot, Vec2};
use crate::space::Space;
use crate::storage::{NONE, Slots};
use crate::tuning::{
    HUGE, MAX_LENGTH, MAX_MASS, MAX_QUERY_LENGTH, MAX_SIZE_ROUNDING, MIN_GYRATION, MIN_MASS, MIN_UNIT,
};

impl SavedBody {
    pub(super) fn of(bodies: &Bodies, body: u16) -> Self {
        let Frame { center, rotation, local_center } = *bodies.frame(body);
        let MassData { inverse_mass, inverse_inertia } = *bodies.mass(body);
        let Drag { linear, angular, ground, speed_cap } = *bodies.drag(body);
        let (flags, (force, torque)) = (bodies.flags(body), bodies.force(body));
        Self {
            handle: bodies.id(body),
            kind: number_of(&BODY_KINDS, flags.kind()),
            options: BODY_OPTIONS.of(flags.0),
            center,
            rotation: Vec2::new(rotation.cos, rotation.sin),
            velocity: bodies.velocity(body).linear(),
            spin: bodies.velocity(body).angular(),
            inverse_mass,
            inverse_inertia,
            local_center,
            tag: bodies.tag(body),
            gravity_scale: Some(bodies.gravity_scale(body)).filter(|&scale| scale != 1.0),
            drag: [linear, angular, ground, speed_cap],
            force,
            torque,
            carry: bodies.carried(body),
        }
    }

    fn drag(&self) -> Drag {
        let [linear, angular, ground, speed_cap] = self.drag;
        Drag { linear, angular, ground, speed_cap }
    }

    /// Checks it, and returns its kind.
    pub(super) fn check(&self) -> Decoded<BodyKind> {
        let (kind, flags) = (numbered(&BODY_KINDS, self.kind)?, BodyFlags(BODY_OPTIONS.flags(self.options)?));
        Quantity::Position
            .vector(self.center, if flags.has(BodyFlags::DISABLED) { MAX_QUERY_LENGTH } else { MAX_LENGTH })?;
        for vector in [self.velocity, self.force, Vec2::new(self.spin, self.torque), self.carry.unwrap_or_default()] {
            Quantity::Velocity.vector(vector, HUGE)?;
        }
        check_gravity_scale(self.gravity_scale.unwrap_or(1.0))?;
        self.drag().check()?;
        if kind == BodyKind::Dynamic {
            let (rounding, gyration) = (MAX_SIZE_ROUNDING, MIN_GYRATION * MIN_UNIT);
            Quantity::Position.vector(self.local_center, MAX_LENGTH)?;
            Quantity::Mass.within(self.inverse_mass, 1.0 / (rounding * MAX_MASS), rounding / MIN_MASS)?;
            Quantity::Mass.within(self.inverse_inertia, 0.0, rounding * self.inverse_mass / (gyration * gyration))?;
        } else {
            ensure(self.inverse_mass == 0.0 && self.inverse_inertia == 0.0 && self.local_center == Vec2::ZERO)?;
            ensure(!flags.has(BodyFlags::CUSTOM_MASS))?;
        }
        ensure(kind != BodyKind::Static || (self.velocity == Vec2::ZERO && self.spin == 0.0))?;
        ensure(self.rotation.is_unit()).map(|()| kind)
    }

    /// Adds it, awake if it can be.
    pub(super) fn restore(&self, Space { bodies, broad, .. }: &mut Space) -> Decoded<u16> {
        bodies.reserve(self.handle.index, self.handle.generation);
        let definition = Body::new(numbered(&BODY_KINDS, self.kind)?).tag(self.tag);
        let body = bodies.add(&definition.gravity_scale(self.gravity_scale.unwrap_or(1.0)))?;
        let rotation = Rot { cos: self.rotation.x, sin: self.rotation.y };
        let frame = Frame { center: self.center, rotation, local_center: self.local_center };
        bodies.restore(
            body,
            frame,
            MassData { inverse_mass: self.inverse_mass, inverse_inertia: self.inverse_inertia },
        );
        *bodies.velocity_mut(body) = Twist::new(self.velocity, self.spin);
        bodies.set_flags(body, BodyFlags(BODY_OPTIONS.flags(self.options)?), true);
        // A world in which nothing has drag does not pay for it in each step.
        if self.drag.iter().any(|rate| rate.to_bits() != 0) {
            bodies.set_drag(body, self.drag());
        }
        match self.carry {
            Some(carry) => bodies.set_carry(body, carry),
            None => bodies.set_force(body, self.force, self.torque),
        }
        broad.set_bounds_margin(body, 0.0);
        bodies.wake_one(body);
        Ok(body)
    }
}

/// Writes each ring of sleeping bodies, from its lowest index on.
pub(super) fn write_islands(writer: &mut Writer, bodies: &Bodies) {
    for first in bodies.live().filter(|&body| bodies.sleep(body).ring != NONE) {
        let ring =
            || core::iter::successors(Some(first), |&body| Some(bodies.sleep(body).ring).filter(|&next| next != first));
        if ring().all(|body| body >= first) {
            Entry::Island(SavedIsland { bodies: Items::from(&|visit| ring().for_each(visit)) }).write(writer);
        }
    }
}

impl SavedIsland<'_> {
    /// Puts its bodies to sleep. The caller prunes the list of awake bodies.
    ///
    /// They stay awake if one of them moves, or if a joint ties a dynamic one to a dynamic body of an earlier island,
    /// since the solver counts on such bodies waking together. No world saves such an island.
    pub(super) fn restore(&self, Space { bodies, joints, .. }: &mut Space) {
        let sleeps = |body| bodies.flags(body).is_dynamic() && !bodies.flags(body).is_awake();
        let may_sleep = |body| {
            let split = joints.of(body).any(|(_, joint)| joint.is_working(bodies) && sleeps(joint.other(body)));
            *bodies.velocity(body) == Twist::ZERO && !(split && bodies.flags(body).is_dynamic())
        };
        if !self.bodies.iter().all(may_sleep) {
            return;
        }
        let (mut first, mut last) = (NONE, NONE);
        for body in self.bodies.iter() {
            if !bodies.flags(body).is_awake() {
                continue;
            } else if first == NONE {
                first = body;
            } else {
                bodies.set_ring(last, body);
            }
            bodies.set_flags(body, BodyFlags::AWAKE, false);
            bodies.set_ring(body, first);
            last = body;
        }
    }
}
