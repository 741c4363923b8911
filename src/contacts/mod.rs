//! The contacts, as a struct of arrays: how each is made, kept from step to step, and ended.

mod cache;
pub(crate) mod rolling;
mod rules;
mod save;
mod state;

pub(crate) use cache::ContactCache;
pub(crate) use rules::ContactRules;
pub(crate) use state::{Contact, ContactFlags, ContactMaterial, Gaps, Impulses, Jacobian, Link};

use crate::bodies::{Bodies, MassData};
use crate::math::{Rot, Vec2, invert};
use crate::storage::{Column, Memory, accessors, linked};
use crate::tuning::{ILL_CONDITIONED, RECYCLE_TURN_COST, WARM_START_MIN_COS};

/// A set of contacts. A world has one that lasts, and a small one for the impact that it is solving.
pub(crate) struct Contacts<'a> {
    jacobians: Column<'a, Jacobian>,
    gaps: Column<'a, Gaps>,
    impulses: Column<'a, Impulses>,
    materials: Column<'a, ContactMaterial>,
    links: Column<'a, Link>,
}

impl<'a> Contacts<'a> {
    #[inline(always)]
    pub const fn carve(memory: &mut Memory<'a>, capacity: usize) -> Self {
        Self {
            jacobians: memory.column(capacity),
            gaps: memory.column(capacity),
            impulses: memory.column(capacity),
            materials: memory.column(capacity),
            links: memory.column(capacity),
        }
    }

    accessors! {
    materials;
            jacobian: jacobians -> Jacobian;
            gaps: gaps -> Gaps;
            impulses, pub fn impulses_mut: impulses -> Impulses;
            material: materials -> ContactMaterial;
            link, fn link_mut: links -> Link;
    }

    pub fn has(&self, contact: u16, flags: ContactFlags) -> bool {
        self.link(contact).flags.has(flags)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn set(&mut self, slot: u16, contact: &Contact) {
        let Contact { jacobian, gaps, impulses, material, link } = contact;
        self.jacobians[slot] = *jacobian;
        self.gaps[slot] = *gaps;
        *self.impulses_mut(slot) = *impulses;
        self.materials[slot] = *material;
        *self.link_mut(slot) = *link;
    }

    pub fn set_flags(&mut self, contact: u16, flags: ContactFlags, on: bool) {
        self.link_mut(contact).flags.set(flags, on);
    }

    /// Puts a contact at the front of a list, and returns what followed it in its old list.
    pub fn push_front(&mut self, contact: u16, head: &mut u16) -> u16 {
        core::mem::replace(&mut self.link_mut(contact).next, core::mem::replace(head, contact))
    }

    /// Puts a bounce off until the next step, less `excess_speed` of its approach. Meanwhile the contact pushes nothing.
    pub fn owe_bounce(&mut self, contact: u16, excess_speed: f32) {
        linked::OWED.set();
        self.set_flags(contact, ContactFlags::OWED, true);
        self.materials[contact].excess_speed = excess_speed;
        (self.impulses[contact].solved, self.gaps[contact].life) = ([0.0; 3], 0.0);
    }

    /// Keeps a contact from bouncing in this step. The next builds it again.
    pub fn cancel_bounce(&mut self, contact: u16) {
        (self.materials[contact].restitution, self.gaps[contact].life) = (0.0, 0.0);
    }

    /// The impulses that stop each point's approach: at both points if both then push, and otherwise at the faster.
    #[inline(always)]
    pub fn stopping_impulses(&self, bodies: &Bodies, contact: u16, approach: [f32; 2]) -> [f32; 2] {
        let (link, jacobian) = (self.link(contact), self.jacobian(contact));
        let masses = [*bodies.mass(link.a), *bodies.mass(link.b)];
        let (first, second) = ((jacobian.arm_a[0], jacobian.arm_b[0]), (jacobian.arm_a[1], jacobian.arm_b[1]));
        let (k11, k12) = (coupling(masses, first, first), coupling(masses, first, second));
        let k22 = coupling(masses, second, second);
        let mut stop = if approach[0] >= approach[1] { [approach[0] / k11, 0.0] } else { [0.0, approach[1] / k22] };
        if link.flags.has(ContactFlags::TWO_POINTS) {
            let (share, reduced) = (k12 / k22, k11 - k12 * (k12 / k22));
            let one = (approach[0] - share * approach[1]) * invert(reduced);
            let both = [one, approach[1] / k22 - share * one];
            if reduced > ILL_CONDITIONED * k11 && both[0] > 0.0 && both[1] > 0.0 {
                stop = both;
            }
        }
        stop
    }

    /// Keeps a manifold whose bodies have hardly moved, and updates only its normal and gaps. This is Erin Catto's
    /// contact recycling.
    ///
    /// The first body has turned by `turn`. As seen from it, the second has moved by `shift`, turned by `angle`, and
    /// taken no corner further than `distance`.
    pub fn recycle(&mut self, contact: u16, turn: Rot, shift: Vec2, angle: f32, distance: f32) {
        let (jacobian, gaps) =
            (self.jacobians.beside_mut(&self.materials, contact), self.gaps.beside_mut(&self.materials, contact));
        jacobian.normal = turn.apply(jacobian.normal);
        let opened = jacobian.normal.dot(shift);
        gaps.gap = [gaps.gap[0] + opened + jacobian.arm_b[0] * angle, gaps.gap[1] + opened + jacobian.arm_b[1] * angle];
        gaps.life -= distance + RECYCLE_TURN_COST * turn.sin.abs() * gaps.slop;
    }

    /// Hands the impulses of a pair's `old` contact on to its new one, each point from the nearest.
    pub fn hand_on(&self, old: u16, new: &mut Contact) {
        let flags = &mut new.link.flags;
        flags.set(ContactFlags::TANGLED, self.has(old, ContactFlags::TANGLED) && new.gaps.least() < -new.gaps.slop);
        if self.link(old).flags.is_owed() {
            flags.set(ContactFlags::OWED, true);
            new.material.excess_speed = self.materials[old].excess_speed;
        }
        let (before, now) = (&self.jacobians[old], &new.jacobian);
        if now.normal.dot(before.normal) < WARM_START_MIN_COS {
            return;
        }
        flags.set(ContactFlags::NEW, false);
        let [first, second, friction] = self.impulses(old).solved;
        new.impulses.solved = if !flags.has(ContactFlags::TWO_POINTS) {
            [first + second, 0.0, friction]
        } else if !self.has(old, ContactFlags::TWO_POINTS)
            && (now.arm_b[1] - before.arm_b[0]).abs() < (now.arm_b[0] - before.arm_b[0]).abs()
        {
            [0.0, first, friction]
        } else {
            [first, second, friction]
        };
    }
}

/// The speed that a unit impulse with one pair of moment arms gives two bodies along another.
#[inline(always)]
pub(crate) fn coupling([a, b]: [MassData; 2], (p, q): (f32, f32), (r, s): (f32, f32)) -> f32 {
    (a.inverse_mass + b.inverse_mass) + a.inverse_inertia * p * r + b.inverse_inertia * q * s
}
