//! The contact between two pieces, allowing for one-way surfaces and for the joins in static geometry.

use crate::bodies::BodyFlags;
use crate::broad_phase::Key;
use crate::contacts::{Contact, ContactFlags, Jacobian};
use crate::geometry::manifold::{FACE_ONLY, clip, collide};
use crate::geometry::{Hull, Manifold};
use crate::math::{Bounds, Pose, Vec2, max, min};
use crate::settings::Settings;
use crate::shapes::{Piece, PieceBuffer, ShapeFlags};
use crate::space::{Search, Space};
use crate::storage::linked;
use crate::tuning::{FACE_BIAS, HIDDEN_SLOPE, PRECISION, SLOP_SHARE};

pub(crate) struct Meeting {
    /// Whether the pieces are within reach, and so have a contact.
    pub touching: bool,
    /// A lower bound on the signed distance.
    pub gap: f32,
    pub skin: f32,
}

/// How two pieces meet at a time in the step; `None` if the first has gone. If they touch, it fills in `contact`, which
/// must be all zeros. `known` says that they were already found solid to each other.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) fn meet(
    space: &Space,
    key: Key,
    time: f32,
    reach: f32,
    known: bool,
    contact: &mut Contact,
) -> Option<Meeting> {
    let (Space { bodies, shapes, config, .. }, mut buffer) = (space, PieceBuffer::new());
    let Some(piece) = &space.piece(key.part(), &mut buffer) else { return None };
    let (a, b) = (shapes.body(key.a), shapes.body(key.b));
    let origin = bodies.center(b);
    let frame = bodies.pose_at(a, time, origin);
    let (b_in_a, skin) = (frame.relative(&bodies.pose_at(b, time, origin)), space.skin(key, piece));
    let manifold = manifold(space, key, piece, &b_in_a, reach, skin, known);
    if manifold.count > 0 {
        let Contact { jacobian, gaps, material, link, .. } = contact;
        let center_b = b_in_a.to_world(bodies.frame(b).local_center);
        *jacobian = Jacobian::new(&manifold, frame.rotation, bodies.frame(a).local_center, center_b);
        gaps.gap = [manifold.points[0].gap, manifold.points[1].gap];
        gaps.slop = config.tolerances.pair_slop(skin);
        let Settings { friction_mix, restitution_mix, .. } =
            if linked::CHOICES.get() { &config.settings } else { &const { Settings::new() } };
        material.friction = friction_mix.apply(piece.friction, shapes.material(key.b).friction);
        material.restitution = restitution_mix.apply(piece.restitution, shapes.material(key.b).restitution);
        material.slide = -(piece.speed + shapes.effects(key.b).speed);
        (link.a, link.b, link.flags) = (a, b, ContactFlags::NEW);
        link.flags.set(ContactFlags::TWO_POINTS, manifold.count == 2);
        if linked::EVENTS.get() || linked::SURFACES.get() {
            let either = shapes.flags(key.a) | shapes.flags(key.b);
            let watched = either.has(ShapeFlags::EVENTS | ShapeFlags::HOOKED | ShapeFlags::RECORDED);
            link.flags.set(ContactFlags::ONE_WAY, piece.up.is_some());
            link.flags.set(ContactFlags::WATCHED, watched);
            link.flags.set(ContactFlags::ROLLS, either.has(ShapeFlags::ROLLS));
        }
    }
    Some(Meeting { touching: manifold.count > 0, gap: manifold.gap, skin })
}

/// The manifold in the frame of `a`, which is the pair's first piece.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) fn manifold(
    space: &Space,
    key: Key,
    a: &Piece,
    b_in_a: &Pose,
    reach: f32,
    skin: f32,
    known: bool,
) -> Manifold {
    let manifold = collide(a.hull, space.shapes.hull(key.b), b_in_a, reach, FACE_BIAS * skin);
    if manifold.count == 0 {
        manifold
    } else if let Some(code) = space.surface_code() {
        code(space, manifold, key, a, b_in_a, [reach, skin], known)
    } else {
        plain(space, manifold, key, a, b_in_a, [reach, skin])
    }
}

/// What is left of the manifold of two pieces that are solid on every side, and not on a dynamic outline.
#[inline(always)]
pub(super) fn plain(
    space: &Space,
    manifold: Manifold,
    key: Key,
    a: &Piece,
    b_in_a: &Pose,
    [reach, skin]: [f32; 2],
) -> Manifold {
    if a.hull.is_circle() || space.body_flags(key.a).is_dynamic() {
        manifold
    } else {
        without_ghosts(space, manifold, key, (a.hull, None), b_in_a, reach, skin)
    }
}

/// Prevents ghost collisions: replaces a contact on a corner or a face that a neighbour hides by one on the open face
/// beside it. `second` is the other hull and its inner radius, unless they are those of the key's second shape.
pub(super) fn without_ghosts(
    space: &Space,
    manifold: Manifold,
    key: Key,
    (a, second): (Hull, Option<(Hull, f32)>),
    b_in_a: &Pose,
    reach: f32,
    skin: f32,
) -> Manifold {
    let inward = manifold.normal * a.radius;
    let (p, q) = (manifold.points[0].point - inward, manifold.points[1].point - inward);
    let (corner, nearness) = a.best(|c| -min((c.point - p).manhattan(), (c.point - q).manhattan()));
    if -nearness > skin {
        return manifold;
    }
    let hidden = cover(space, key, a.radius, (p + q) * 0.5, manifold.normal, skin);
    if hidden <= HIDDEN_SLOPE {
        return manifold;
    }
    let (b, inner_radius) =
        second.unwrap_or_else(|| (space.shapes.hull(key.b), space.shapes.outline(key.b).inner_radius));
    let mut best = (hidden - HIDDEN_SLOPE, manifold);
    for &face in &[a.before(corner), corner] {
        let cover = cover(space, key, a.radius, a.point(corner), a.corner(face).normal, skin);
        // A face that the shape is well behind is no way out: that is an inside corner, and not a join.
        if cover < best.0 && a.face_gap(a.corner(face), b, b_in_a) - a.radius - b.radius > -inner_radius {
            best = (cover, clip(a, face, b, b_in_a, reach, FACE_ONLY));
        }
    }
    // A corner under a slope has no open face. The neighbours carry the shape, unless it has sunk in.
    if best.0 > HIDDEN_SLOPE && manifold.gap > -SLOP_SHARE * skin && manifold.count == 1 {
        Manifold::apart(manifold.gap)
    } else {
        best.1
    }
}

/// How far neighbours hide a direction at a point of the first piece: 0 if it is open, and 1 if it points into one.
fn cover(space: &Space, key: Key, radius: f32, point: Vec2, direction: Vec2, skin: f32) -> f32 {
    let (body, filter) = (space.shapes.body(key.a), space.shapes.role(key.b).filter);
    let (tolerance, probe) = (PRECISION * skin, 2.0 * space.config.tolerances.reach);
    let (is_static, landed) = (space.bodies.flags(body).is_static(), space.body_flags(key.b).has(BodyFlags::LANDED));
    // A moving body's boxes hold its whole step, so its pose at any time in it will do.
    let pose = space.bodies.pose(body);
    let mut search =
        Search::new(Bounds::point(pose.to_world(point)).grown(tolerance), space.broad.tree(key.a), filter.group);
    let (mut cover, mut buffer) = (0.0, PieceBuffer::new());
    while let Some(other) = search.next(space) {
        let neighbour = space.shapes.role(other.shape);
        let same_body = neighbour.body == body;
        if other == key.part()
            || !(same_body || is_static)
            || !neighbour.filter.accepts(filter)
            || neighbour.flags.has(ShapeFlags::OFF)
        {
            continue;
        }
        let Some(Piece { hull, up, .. }) = &space.piece(other, &mut buffer) else { continue };
        let frame = if same_body { Pose::IDENTITY } else { space.bodies.pose(neighbour.body).relative(&pose) };
        let (here, ahead) = (frame.to_world(point), frame.to_world(point + direction * probe));
        let (distance, normal, _) = hull.nearest(here);
        if distance + radius - hull.radius <= tolerance && distance <= tolerance && (up.is_none() || landed) {
            // Measure how far the neighbour's nearest point follows a probe that goes in the direction.
            let (distance_ahead, normal_ahead, _) = hull.nearest(ahead);
            let followed = (ahead - normal_ahead * max(distance_ahead, 0.0)) - (here - normal * max(distance, 0.0));
            cover = max(cover, followed.length() / probe);
        }
    }
    cover
}
