//! The contact between two pieces, once one-way surfaces and the joins of static geometry have had their say.

use super::one_way::OneWay;
use crate::broad_phase::Key;
use crate::dynamics::body::BodyFlags;
use crate::dynamics::contact::{Contact, ContactFlags};
use crate::dynamics::shape::{Piece, PieceBuffer, ShapeFlags};
use crate::geometry::manifold::{FACE_ONLY, clip, collide};
use crate::geometry::{Hull, Manifold};
use crate::math::lanes::Twist;
use crate::math::{Bounds, Pose, Vec2, max, min};
use crate::table::Table;
use crate::tuning::{PRECISION, SLOP_SHARE};
use crate::world::index::Search;
use crate::world::storage::Core;

/// A normal is hidden if a neighbour's surface rises towards it by more than this slope.
const HIDDEN: f32 = 0.001;

pub(super) struct Meeting {
    /// Whether they are within reach, and so have a contact.
    pub touching: bool,
    /// No more than the signed distance.
    pub gap: f32,
    pub skin: f32,
}

impl Core<'_> {
    /// How two pieces meet at a time in the step. `known` says that they were already found solid to each other.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn meeting(
        &self,
        key: Key,
        time: f32,
        reach: f32,
        known: bool,
        contact: &mut Contact,
    ) -> Option<Meeting> {
        let mut buffer = PieceBuffer::new();
        let a = self.piece(key.part(), &mut buffer)?;
        let (shape_a, shape_b) = (&self.shapes[key.a], &self.shapes[key.b]);
        let (body_a, body_b) = (&self.bodies[shape_a.body], &self.bodies[shape_b.body]);
        let origin = body_b.center;
        let (frame, pose_b) = (self.pose_at(shape_a.body, time, origin), self.pose_at(shape_b.body, time, origin));
        let b_in_a = frame.relative(&pose_b);
        let skin = self.state.scale.pair_skin(a.inner, body_a.is_dynamic(), shape_b.inner);
        let manifold = self.manifold(key, &a, &b_in_a, reach, skin, known);
        if manifold.count > 0 {
            let settings = &self.state.settings;
            *contact = Contact::new(&manifold, &frame, body_a.local_center, b_in_a.to_world(body_b.local_center));
            (contact.a, contact.b) = (shape_a.body, shape_b.body);
            contact.friction = settings.friction_mix.apply(a.friction, shape_b.friction);
            contact.restitution = settings.restitution_mix.apply(a.restitution, shape_b.restitution);
            contact.slide = -(a.speed + shape_b.finish(self.corners).speed);
            contact.slop = self.state.scale.pair_slop(skin);
            let either = shape_a.flags | shape_b.flags;
            contact.flags.set(ContactFlags::ONE_WAY, a.up.is_some());
            contact.flags.set(ContactFlags::WATCHED, either.has(ShapeFlags::EVENTS | ShapeFlags::HOOKED));
            contact.flags.set(ContactFlags::ROLLS, either.has(ShapeFlags::ROLLS));
        }
        Some(Meeting { touching: manifold.count > 0, gap: manifold.gap, skin })
    }

    /// The manifold in the first piece's frame.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn manifold(&self, key: Key, a: &Piece, b_in_a: &Pose, reach: f32, skin: f32, known: bool) -> Manifold {
        let b = self.shapes[key.b].hull(self.corners);
        let manifold = collide(a.hull, b, b_in_a, reach, 0.02 * skin);
        if manifold.count == 0 {
            manifold
        } else if let Some((up, code)) = a.up.zip(self.state.one_way) {
            let landed = known || self.bodies[self.shapes[key.b].body].flags.has(BodyFlags::LANDED);
            (code.manifold)(manifold, &OneWay { hull: a.hull, up, skin, landed }, b, b_in_a, reach)
        } else if a.hull.is_circle() || self.bodies[self.shapes[key.a].body].is_dynamic() {
            manifold
        } else {
            self.past_joins(manifold, key, a.hull, b_in_a, reach, skin)
        }
    }

    /// Replaces a contact on a corner or a face that a neighbour hides by one on the open face beside it.
    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn past_joins(&self, manifold: Manifold, key: Key, a: Hull, b_in_a: &Pose, reach: f32, skin: f32) -> Manifold {
        let [p, q] = manifold.points.map(|point| point.point - manifold.normal * a.radius);
        let (corner, nearness) = a.best(|c| -min((c.point - p).manhattan(), (c.point - q).manhattan()));
        if -nearness > skin {
            return manifold;
        }
        let hidden = self.cover(key, a.radius, (p + q) * 0.5, manifold.normal, skin);
        if hidden <= HIDDEN {
            return manifold;
        }
        let shape_b = &self.shapes[key.b];
        let (b, faces) = (shape_b.hull(self.corners), [a.before(corner), corner]);
        let mut best = (hidden - HIDDEN, manifold);
        for face in faces {
            let cover = self.cover(key, a.radius, a.point(corner), a.corner(face).normal, skin);
            // A face that the shape is well behind is no way out: that is an inside corner, not a join.
            if cover < best.0 && a.face_gap(a.corner(face), b, b_in_a) - a.radius - b.radius > -shape_b.inner {
                best = (cover, clip(a, face, b, b_in_a, reach, FACE_ONLY));
            }
        }
        // A corner under a slope has no open face. The neighbours carry the shape, unless it has sunk in.
        if best.0 > HIDDEN && manifold.gap > -SLOP_SHARE * skin && manifold.count == 1 {
            Manifold::apart(manifold.gap)
        } else {
            best.1
        }
    }

    /// How steeply the neighbours that hold a point of the first piece go on in a direction: 0 if it is open, and 1
    /// if it points into one.
    #[inline(never)]
    fn cover(&self, key: Key, radius: f32, point: Vec2, direction: Vec2, skin: f32) -> f32 {
        let (shape_a, shape_b) = (&self.shapes[key.a], &self.shapes[key.b]);
        let (body, scale) = (&self.bodies[shape_a.body], &self.state.scale);
        let (tolerance, probe) = (PRECISION * skin, 2.0 * scale.reach);
        let landed = self.bodies[shape_b.body].flags.has(BodyFlags::LANDED);
        // A moving body's boxes hold its whole step, so its pose at any time in it will do.
        let pose = body.pose();
        let mut search =
            Search::new(Bounds::point(pose.to_world(point)).grown(tolerance), shape_a.tree, shape_b.filter.group);
        let (mut cover, mut buffer) = (0.0, PieceBuffer::new());
        while let Some(other) = search.next(self) {
            let neighbour = &self.shapes[other.shape];
            let same_body = neighbour.body == shape_a.body;
            if other == key.part()
                || !(same_body || body.is_static())
                || !neighbour.filter.accepts(shape_b.filter)
                || neighbour.flags.has(ShapeFlags::OFF)
            {
                continue;
            }
            let Some(Piece { hull, up, .. }) = self.piece(other, &mut buffer) else { continue };
            let frame = if same_body { Pose::IDENTITY } else { self.bodies[neighbour.body].pose().relative(&pose) };
            let (here, ahead) = (frame.to_world(point), frame.to_world(point + direction * probe));
            let (distance, normal, _) = hull.nearest(here);
            if distance + radius - hull.radius <= tolerance && distance <= tolerance && (up.is_none() || landed) {
                let (distance_ahead, normal_ahead, _) = hull.nearest(ahead);
                let gone = (ahead - normal_ahead * max(distance_ahead, 0.0)) - (here - normal * max(distance, 0.0));
                cover = max(cover, gone.length() / probe);
            }
        }
        cover
    }

    /// Whether a terrain's piece is still in the box of the shape that it is paired with.
    pub(super) fn reaches(&self, key: Key) -> bool {
        let next = self.code.terrain.and_then(|code| (code.next)(&(code.view)(self), key.part(), self.leaf(key.b)));
        next == Some(key.index)
    }

    /// For `span` seconds, no corner of `b` moves faster than this as seen from `a`.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn relative_rate(&self, rates: &Table<Twist>, a: u16, b: u16, span: f32) -> f32 {
        let (linear, spin) = (rates[b].linear() - rates[a].linear(), rates[a].angular());
        let (body_a, body_b) = (&self.bodies[a], &self.bodies[b]);
        // A centred circle looks the same from a frame that does not turn with it.
        let spin = if body_a.arm > 0.0 { spin } else { 0.0 };
        (linear - (body_b.center - body_a.center).perp() * spin).manhattan()
            + (rates[b].angular() - spin).abs() * body_b.arm
            + spin.abs() * span * linear.manhattan()
    }
}
