//! Takes a body that is deep inside a tile map to the nearest open place.
//!
//! Contacts cannot do that. Each tile would push the body out of itself alone, and so into the next.

use super::{Search, Space};
use crate::broad_phase::{ProxyFlags, Trees};
use crate::geometry::Hull;
use crate::geometry::axis::{gap_along, separation};
use crate::math::{Pose, Rot, Vec2, max, min};
use crate::shapes::{Part, Piece, PieceBuffer, ShapeFlags};
use crate::tuning::{BURIAL_CLEARANCE, BURIAL_CORNER_PROBES, BURIAL_DEPTH, BURIAL_MIN_COS, BURIAL_PROBES, BURIED};

/// A body at a pose, among the static pieces that are solid to it.
#[derive(Clone, Copy)]
pub(crate) struct Burial<'s> {
    pub space: &'s Space<'s>,
    pub body: u16,
    pub pose: Pose,
    /// The categories that count, of those that its shapes collide with.
    pub mask: u16,
}

/// One of a body's shapes, overlapping a static piece.
struct Overlap<'s> {
    shape: u16,
    part: Part,
    piece: &'s Piece<'s>,
    /// The shape's pose in the piece's frame.
    here: Pose,
    /// The rotation of the piece's frame.
    rotation: Rot,
    depth: f32,
    skin: f32,
}

/// Frees each buried body that is new, or whose surroundings have changed. The sweep keeps the others out.
pub(super) fn free_all(space: &mut Space) {
    space.each_awake(|space, body| {
        let is_unchecked =
            |shape| space.broad.has(shape, ProxyFlags::UNPAIRED) && !space.broad.has(shape, ProxyFlags::CLEAR);
        if !space.bodies.flags(body).is_dynamic() || !space.solid_shapes(body).any(is_unchecked) {
            return;
        }
        let burial = Burial { space, body, pose: space.bodies.pose(body), mask: u16::MAX };
        let Some(shift) = burial.tile_map_rotation().and_then(|grid| way_out(&burial, grid)) else { return };
        let frame = *space.bodies.frame(body);
        space.bodies.teleport(body, frame.center + shift, frame.rotation);
        space.each_attached(body, |space, shape| {
            space.broad.set_leaf(shape, space.tight_bounds(shape));
            space.broad.unpair(shape);
        });
        space.broad.set_bounds_margin(body, 0.0);
        space.jolt(body);
    });
}

/// The shortest move that takes a body clear of everything static. It runs along the axes of `grid`, or across a corner
/// between them. `None` if the search gives up first.
pub(super) fn way_out(burial: &Burial, grid: Rot) -> Option<Vec2> {
    let (across, up) = (grid.apply(Vec2::X), grid.apply(Vec2::Y));
    // Always going on with the shortest of the four, the first to come out is the nearest.
    let (mut ways, mut best) = ([up, -up, across, -across].map(|direction| (direction, 0.0)), None);
    for _ in 0..BURIAL_PROBES {
        let (direction, distance) = ways.iter_mut().reduce(|a, b| if b.1 < a.1 { b } else { a })?;
        let Some((_, far)) = burial.exits(*direction * *distance, *direction) else {
            best = Some(*direction * *distance);
            break;
        };
        *distance += far;
    }
    // In an inside corner, the nearest place is across and then up or down. Going across, it can only be where the body
    // has just left some piece.
    let mut best = best?;
    for (sideways, direction) in [(across, up), (-across, up), (across, -up), (-across, -up)] {
        let (mut side, mut shift) = (Vec2::ZERO, None::<Vec2>);
        for _ in 0..BURIAL_CORNER_PROBES {
            if let Some(at) = shift.filter(|at| at.length_squared() < best.length_squared()) {
                shift = burial.exits(at, direction).map(|(_, far)| at + direction * far);
                best = if shift.is_none() { at } else { best };
            } else if let Some((near, _)) = burial.exits(side, sideways)
                && (side + sideways * near).length_squared() < best.length_squared()
            {
                side += sideways * near;
                shift = Some(side);
            } else {
                break;
            }
        }
    }
    Some(best)
}

impl Burial<'_> {
    /// The rotation of a tile map in which the body is too deep for its contacts to find the way out.
    fn tile_map_rotation(&self) -> Option<Rot> {
        let (space, mut found) = (self.space, None);
        self.each_overlap(Vec2::ZERO, &mut |&Overlap { shape, part, piece, rotation, depth, skin, .. }| {
            let size = min(piece.inner_radius, space.shapes.outline(shape).inner_radius);
            // The hook may have let the body in.
            let hooked = (space.shapes.flags(shape) | space.shapes.flags(part.shape)).has(ShapeFlags::HOOKED);
            if depth > max(BURIED * skin, BURIAL_DEPTH * size) && space.is_tile_map(part.shape) && !hooked {
                found = Some(rotation);
            }
        });
        found
    }

    /// How far the body must go in a direction, once it has moved by `shift`, to leave the first and the last of the
    /// pieces that it overlaps there. `None` if there are none.
    fn exits(&self, shift: Vec2, direction: Vec2) -> Option<(f32, f32)> {
        let mut exits = None;
        self.each_overlap(shift, &mut |overlap| {
            let (hull, direction) = (self.space.shapes.hull(overlap.shape), overlap.rotation.undo(direction));
            let distance = exit_distance(overlap.piece.hull, hull, &overlap.here, direction);
            exits = Some(exits.map_or((distance, distance), |(near, far)| (min(near, distance), max(far, distance))));
        });
        exits
    }

    fn each_overlap(&self, shift: Vec2, visit: &mut dyn FnMut(&Overlap)) {
        let (space, pose) = (self.space, Pose { position: self.pose.position + shift, ..self.pose });
        for shape in space.solid_shapes(self.body) {
            let (hull, own) = (space.shapes.hull(shape), space.shapes.role(shape).filter);
            let (filter, inner_radius) = (own.mask(own.mask & self.mask), space.shapes.outline(shape).inner_radius);
            // A search reaches a little beyond its box, and what is merely near is of no interest.
            let inset = min(0.5 * space.config.tolerances.reach, inner_radius);
            let mut search = Search::new(hull.bounds(pose).grown(-inset), Trees::STATIC, filter.group);
            while let Some(part) = search.next(space) {
                let (role, mut buffer) = (space.shapes.role(part.shape), PieceBuffer::new());
                let Some(piece) = &space.piece(part, &mut buffer) else { continue };
                if piece.up.is_none() && role.filter.accepts(filter) && !role.flags.has(ShapeFlags::OFF) {
                    let frame = space.bodies.pose(role.body);
                    let here = frame.relative(&pose);
                    let depth = -separation(piece.hull, hull, &here).gap;
                    let skin = space.config.tolerances.pair_skin(piece.inner_radius, false, inner_radius);
                    if depth > BURIAL_CLEARANCE * skin {
                        visit(&Overlap { shape, part, piece, here, rotation: frame.rotation, depth, skin });
                    }
                }
            }
        }
    }
}

/// How far `b` must go in a direction before that direction, or one of the faces of `a`, separates the two.
fn exit_distance(a: Hull, b: Hull, b_in_a: &Pose, direction: Vec2) -> f32 {
    let faces = a.corners.iter().map(|corner| corner.normal).filter(|normal| normal.dot(direction) > BURIAL_MIN_COS);
    faces
        .chain([direction])
        .fold(f32::MAX, |least, normal| min(-gap_along(normal, a, b, b_in_a) / normal.dot(direction), least))
}
