//! A hash of the live state, taken field by field as 32-bit words, so that layout and capacity cannot show in it.
//!
//! The columns' elements are taken apart with no `..`, so that a new field cannot be forgotten.

use super::{AnyWorld, Parts};
use crate::bodies::{BodyFlags, Drag, Frame, MassData, Movement, Sleep};
use crate::broad_phase::{Key, Proxy, Trees};
use crate::contacts::{ContactFlags, ContactMaterial, Contacts, Gaps, Impulses, Jacobian, Link};
use crate::events::{Contact, ContactPoint, Event, Party, Ring, Touch};
use crate::joints::{Coupling, JointRecord};
use crate::math::Vec2;
use crate::settings::Tolerances;
use crate::shapes::{Filter, Material, Part, Role, ShapeFlags, SurfaceEffects};
use crate::space::Space;
use crate::storage::{NONE, indices};
use crate::terrain::Edit;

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
        if view.space.shapes.all_watched() {
            hash.records(&view);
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

    fn settings(&mut self, parts: &Parts) {
        let settings = parts.space.config.settings_in_force();
        let push = Tolerances::of(&settings).depenetration;
        self.vectors(&[settings.gravity]);
        self.floats(&[settings.unit, push.slop, push.correction, push.max_overlap, parts.space.config.dt]);
        self.shorts(&[settings.strategies.compiled_bits().into()]);
        self.shorts(&[settings.max_substeps.into(), settings.impact_budget.into(), settings.sleep.into()]);
        let budget = parts.space.config.budget;
        let units = budget.units().unwrap_or(u32::MAX);
        self.shorts(&[units as u16, (units >> 16) as u16, budget.rationed.into(), budget.halvings.into()]);
        self.shorts(&[settings.sweep_ordinary_pairs.into()]);
        self.shorts(&[settings.friction_mix as u16, settings.restitution_mix as u16]);
    }

    fn bodies(&mut self, parts: &Parts) {
        let Space { bodies, broad, .. } = &parts.space;
        for body in indices(bodies.high()).filter(|&body| bodies.flags(body).has(BodyFlags::LIVE)) {
            let Frame { center, rotation, local_center } = *bodies.frame(body);
            let MassData { inverse_mass, inverse_inertia } = *bodies.mass(body);
            let Movement { displacement, turn, max_extent } = *bodies.movement(body);
            let Sleep { rest_time, ring, jammed_steps } = *bodies.sleep(body);
            let Drag { linear, angular, ground, speed_cap } = *bodies.drag(body);
            let (velocity, (force, torque)) = (bodies.velocity(body), bodies.force(body));
            self.words(&[bodies.id(body).to_bits(), bodies.tag(body)]);
            self.shorts(&[bodies.flags(body).0, bodies.first_shape(body), ring, jammed_steps.into()]);
            self.vectors(&[center, local_center, displacement, force, bodies.carry(body), velocity.linear()]);
            self.floats(&[
                rotation.cos,
                rotation.sin,
                velocity.angular(),
                inverse_mass,
                inverse_inertia,
                max_extent,
                turn,
            ]);
            self.floats(&[broad.bounds_margin(body), rest_time, torque, bodies.gravity_scale(body)]);
            self.floats(&[linear, angular, ground, speed_cap]);
        }
        indices(bodies.awake_count()).for_each(|place| self.shorts(&[bodies.awake(place)]));
    }

    fn shapes(&mut self, parts: &Parts) {
        let Space { shapes, broad, .. } = &parts.space;
        for shape in indices(shapes.high()).filter(|&shape| shapes.flags(shape).has(ShapeFlags::LIVE)) {
            let Role { flags, body, next, filter: Filter { category, mask, group } } = *shapes.role(shape);
            let Material { friction, restitution, density } = *shapes.material(shape);
            let SurfaceEffects { up, speed, rolling } = shapes.effects(shape);
            let (hull, inner_radius) = (shapes.hull(shape), shapes.outline(shape).inner_radius);
            self.words(&[shapes.id(Part::whole(shape)).0.to_bits(), shapes.tag(shape)]);
            self.shorts(&[shape, flags.0, body, next, category, mask, group, hull.corners.len() as u16]);
            self.floats(&[hull.radius, inner_radius, friction, restitution, density, up.x, up.y, speed, rolling]);
            hull.corners.iter().for_each(|corner| self.vectors(&[corner.point, corner.normal]));
            if flags.has(ShapeFlags::TERRAIN) {
                let source = parts.space.source(shape);
                self.vectors(&[source.bounds.min, source.bounds.max, source.up]);
                let stored = parts.space.terrains.stored(source).as_chunks().0;
                stored.iter().for_each(|&word| self.words(&[u32::from_le_bytes(word)]));
            }
            let Proxy { tree, flags } = *broad.proxy(shape);
            if tree != Trees::EMPTY {
                self.shorts(&[tree.0.into(), flags.0.into()]);
                self.vectors(&[broad.leaf(shape).min, broad.leaf(shape).max]);
            }
        }
    }

    fn pairs(&mut self, parts: &Parts) {
        for pair in parts.space.live_pairs() {
            self.key(pair.key);
            self.words(&[pair.clearance().to_bits(), pair.is_swept().into(), (pair.contact != NONE).into()]);
            if pair.contact != NONE {
                self.contact(&parts.cache.contacts, pair.contact);
            }
        }
    }

    fn contact(&mut self, contacts: &Contacts, contact: u16) {
        let Jacobian { normal, arm_a, arm_b, lever_a, lever_b } = *contacts.jacobian(contact);
        let Gaps { gap, slop, life } = *contacts.gaps(contact);
        let Impulses { solved, bounce } = *contacts.impulses(contact);
        let ContactMaterial { friction, restitution, slide, excess_speed } = *contacts.material(contact);
        let Link { a, b, next: _, flags } = *contacts.link(contact);
        let excess_speed = if flags.has(ContactFlags::OWED) { excess_speed } else { 0.0 };
        self.shorts(&[a, b, flags.0.into()]);
        self.floats(&[
            normal.x,
            normal.y,
            lever_a,
            lever_b,
            friction,
            restitution,
            slide,
            slop,
            life,
            bounce,
            excess_speed,
        ]);
        [arm_a.as_slice(), &arm_b, &gap, &solved].into_iter().for_each(|floats| self.floats(floats));
    }

    fn joints(&mut self, parts: &Parts) {
        for (index, joint) in parts.space.joints.iter() {
            let JointRecord {
                anchors,
                axis,
                reference,
                limits,
                length,
                motor_speed,
                max_force,
                spring,
                friction,
                damping,
                strength,
                ratio,
                coupling,
                loads,
                force,
                torque,
                stiffening,
                swing_mass,
                a,
                b,
                siblings,
                next: _,
                generation,
                flags,
                kind,
            } = *joint;
            self.shorts(&[index, generation, a, b, siblings[0], siblings[1], kind as u16, flags.0]);
            self.vectors(&[anchors[0], anchors[1], axis, force]);
            self.floats(&[reference.cos, reference.sin, length, motor_speed, max_force, friction, damping, ratio]);
            self.floats([limits, spring, strength, [torque, swing_mass]].as_flattened());
            self.floats(&loads);
            self.floats(stiffening.map(|end| [end.needed_inertia, end.added_inertia]).as_flattened());
            match coupling {
                Coupling::None => {}
                Coupling::Pulley { over } => self.vectors(&over),
                Coupling::Gear { joints, travels, phase } => {
                    self.shorts(&joints);
                    self.floats(&[travels[0], travels[1], phase]);
                }
            }
        }
    }

    fn events(&mut self, parts: &Parts) {
        self.words(&[parts.events.touches().len() as u32]);
        for &Touch { key, speed, kind, early, breaking: _ } in parts.events.touches() {
            self.key(key);
            self.words(&[speed.to_bits(), kind as u32, early.into()]);
        }
        for event in parts.events.waiting() {
            let Event { kind, time, a, b, point, normal, speed, impulse, joint } = *event;
            self.words(&[kind as u32 | u32::from(joint.index) << 16]);
            self.floats(&[time, point.x, point.y, normal.x, normal.y, speed, impulse]);
            for Party { body, shape, piece, tag } in [a, b] {
                self.words(&[body.to_bits(), shape.to_bits(), piece, tag]);
            }
        }
    }

    fn records(&mut self, parts: &Parts) {
        self.floats(&[parts.events.records.last_dt()]);
        for contact in parts.events.records.iter(Ring::All) {
            let Contact { a, b, normal, time, speed, points, friction, dt, two_points, asleep } = *contact;
            for Party { body, shape, piece, tag } in [a, b] {
                self.words(&[body.to_bits(), shape.to_bits(), piece, tag]);
            }
            self.floats(&[normal.x, normal.y, time, speed, friction, dt]);
            self.shorts(&[two_points.into(), asleep.into()]);
            for ContactPoint { point, gap, impulse } in points {
                self.floats(&[point.x, point.y, gap, impulse]);
            }
        }
    }

    fn edits(&mut self, parts: &Parts) {
        for &Edit { piece, shape, value } in parts.space.terrains.edits() {
            self.words(&[shape.into(), piece, value.into()]);
        }
    }
}
