//! A hash of the live state, taken field by field as 32-bit words, so that layout and capacity cannot show in it.
//!
//! Records are taken apart with no `..`, so that a new field cannot be forgotten.

use super::AnyWorld;
use super::events::{Event, Party};
use super::storage::View;
use super::tiles::Edit;
use crate::broad_phase::tree::NodeId;
use crate::broad_phase::{Key, Trees};
use crate::ccd::Strategies;
use crate::dynamics::body::{BodyFlags, BodyRecord, Drag};
use crate::dynamics::contact::Contact;
use crate::dynamics::joint::{JointFlags, JointRecord};
use crate::dynamics::shape::{Filter, Finish, ShapeFlags, ShapeRecord};
use crate::math::Vec2;
use crate::step::touches::Touch;
use crate::table::{NONE, indices};

impl AnyWorld {
    /// A hash of everything that is in the world, for telling whether two machines have drifted apart.
    ///
    /// The same calls give the same hash on every target, and at any capacities that do not run out. It covers a tile
    /// map's extent and edits, but not the data that is read in place. It is not cryptographic, and may change between
    /// versions of this crate.
    ///
    /// ```
    /// use backstop::{Body, Shape, World};
    ///
    /// let (mut small, mut large) = (World::<2, 2, 2>::new(), World::<64, 64, 64, 8>::new());
    /// small.add(Body::dynamic(), Shape::circle(1.0)?)?;
    /// assert_ne!(small.hash(), large.hash());
    /// large.add(Body::dynamic(), Shape::circle(1.0)?)?;
    /// assert_eq!(small.hash(), large.hash());
    /// # Ok::<(), backstop::Error>(())
    /// ```
    pub fn hash(&self) -> u64 {
        let (view, mut hash) = (self.view(), Hash(0));
        let sections =
            [Hash::settings, Hash::bodies, Hash::shapes, Hash::pairs, Hash::joints, Hash::events, Hash::edits];
        for section in sections {
            section(&mut hash, &view);
            // No record starts with this, so one list cannot run into the next.
            hash.words(&[u32::MAX]);
        }
        hash.0
    }
}

struct Hash(u64);

impl Hash {
    /// Each round is reversible, so a change to any one word always changes the result.
    #[inline(never)]
    fn words(&mut self, words: &[u32]) {
        for &word in words {
            let mixed = (self.0 ^ u64::from(word)).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            self.0 = mixed ^ mixed >> 32;
        }
    }

    #[inline(never)]
    fn shorts(&mut self, shorts: &[u16]) {
        shorts.iter().for_each(|&short| self.words(&[short.into()]));
    }

    #[inline(never)]
    fn floats(&mut self, floats: &[f32]) {
        floats.iter().for_each(|float| self.words(&[float.to_bits()]));
    }

    #[inline(never)]
    fn vectors(&mut self, vectors: &[Vec2]) {
        vectors.iter().for_each(|vector| self.floats(&[vector.x, vector.y]));
    }

    fn key(&mut self, Key { a, b, index }: Key) {
        self.words(&[a.into(), b.into(), index]);
    }

    fn settings(&mut self, view: &View) {
        let settings = view.settings();
        let push = super::settings::Scale::of(&settings).depenetration;
        self.vectors(&[settings.gravity]);
        self.floats(&[settings.unit, push.slop, push.correction, push.max_overlap, view.state.dt]);
        for strategy in [Strategies::SUBSTEP, Strategies::SWEEP, Strategies::SPECULATIVE, Strategies::DEPENETRATION] {
            self.shorts(&[settings.strategies.uses(strategy).into()]);
        }
        self.shorts(&[settings.max_substeps.into(), settings.impact_budget.into(), settings.sleep.into()]);
        self.shorts(&[settings.friction_mix as u16, settings.restitution_mix as u16]);
    }

    fn bodies(&mut self, view: &View) {
        for index in indices(view.state.bodies.high).filter(|&index| view.bodies[index].flags.has(BodyFlags::LIVE)) {
            let BodyRecord {
                center,
                rotation,
                local_center,
                inverse_mass,
                inverse_inertia,
                arm,
                stride,
                stride_turn,
                slack,
                rest,
                flags,
                generation,
                first_shape,
                next,
                force,
                torque,
                gravity_scale,
                drag: Drag { linear, angular, ground, speed_cap },
                tag,
            } = view.bodies[index];
            // An awake body's link is left over from the solver.
            let ring = if flags.has(BodyFlags::AWAKE) { NONE } else { next };
            let velocity = &view.velocities[index];
            self.shorts(&[index, generation, first_shape, ring]);
            self.vectors(&[center, local_center, stride, force, velocity.linear()]);
            self.floats(&[rotation.cos, rotation.sin, velocity.angular(), inverse_mass, inverse_inertia, arm]);
            self.floats(&[stride_turn, slack, rest, torque, gravity_scale, linear, angular, ground, speed_cap]);
            self.words(&[flags.0.into(), tag]);
        }
        indices(view.state.awake).for_each(|slot| self.shorts(&[view.awake[slot]]));
    }

    fn shapes(&mut self, view: &View) {
        for index in indices(view.state.shapes.high).filter(|&index| view.shapes[index].flags.has(ShapeFlags::LIVE)) {
            let record = &view.shapes[index];
            let ShapeRecord {
                offset: _,
                radius,
                inner,
                friction,
                restitution,
                density,
                tag,
                filter: Filter { category, mask, group },
                flags,
                body,
                next,
                generation,
                count,
                tree,
            } = *record;
            let Finish { up, speed, rolling } = record.finish(view.corners);
            self.shorts(&[index, generation, flags.0, body, next, category, mask, group, count.into(), tree.0.into()]);
            self.floats(&[radius, inner, friction, restitution, density, up.x, up.y, speed, rolling]);
            self.words(&[tag]);
            record.hull(view.corners).corners.iter().for_each(|corner| self.vectors(&[corner.point, corner.normal]));
            if flags.has(ShapeFlags::TERRAIN) {
                let terrain = view.terrain(index);
                self.vectors(&[terrain.bounds.min, terrain.bounds.max, terrain.up]);
            }
            if tree != Trees::EMPTY {
                let leaf = &view.nodes[NodeId::leaf(index)].bounds;
                self.vectors(&[leaf.min, leaf.max]);
            }
        }
    }

    fn pairs(&mut self, view: &View) {
        for pair in view.pairs.iter().take(view.state.pairs.len) {
            self.key(pair.key);
            self.words(&[pair.room().to_bits(), pair.is_swept().into(), (pair.contact != NONE).into()]);
            if pair.contact != NONE {
                self.contact(&view.contacts[pair.contact]);
            }
        }
    }

    fn contact(&mut self, contact: &Contact) {
        let Contact {
            normal,
            arm_a,
            arm_b,
            lever_a,
            lever_b,
            gap,
            impulse,
            friction,
            restitution,
            slide,
            slop,
            life,
            bounce,
            a,
            b,
            next: _,
            flags,
        } = contact;
        self.shorts(&[*a, *b, flags.0.into()]);
        self.floats(&[normal.x, normal.y, *lever_a, *lever_b, *friction, *restitution, *slide, *slop, *life, *bounce]);
        [arm_a.as_slice(), arm_b, gap, impulse].into_iter().for_each(|floats| self.floats(floats));
    }

    fn joints(&mut self, view: &View) {
        let joints = indices(view.state.joints.high).zip(view.joints);
        for (index, joint) in joints.filter(|(_, joint)| joint.flags.has(JointFlags::LIVE)) {
            let JointRecord {
                anchors,
                axis,
                reference,
                limits: [low, high],
                motor_speed,
                strength,
                frequency,
                damping_ratio,
                impulses,
                force,
                torque,
                a,
                b,
                next: _,
                generation,
                kind,
                flags,
            } = *joint;
            self.shorts(&[index, generation, a, b, kind as u16, flags.0.into()]);
            self.vectors(&[anchors[0], anchors[1], axis, force]);
            self.floats(&[reference.cos, reference.sin, low, high, motor_speed, strength, frequency, damping_ratio]);
            self.floats(&impulses);
            self.floats(&[torque]);
        }
    }

    fn events(&mut self, view: &View) {
        self.words(&[view.state.touches as u32]);
        for &Touch { key, speed, kind, early } in view.touches.iter().take(view.state.touches) {
            self.key(key);
            self.words(&[speed.to_bits(), kind as u32, early.into()]);
        }
        for event in view.events.get(view.state.next_event..view.state.end_of_events).unwrap_or(&[]) {
            let Event { kind, time, a, b, point, normal, speed, impulse } = *event;
            self.words(&[kind as u32]);
            self.floats(&[time, point.x, point.y, normal.x, normal.y, speed, impulse]);
            for Party { body, shape, piece, tag } in [a, b] {
                self.words(&[body.to_bits(), shape.to_bits(), piece, tag]);
            }
        }
    }

    fn edits(&mut self, view: &View) {
        for &Edit { piece, shape, value } in view.edits.iter().take(view.state.edits.len) {
            self.words(&[shape.into(), piece, value.into()]);
        }
    }
}
