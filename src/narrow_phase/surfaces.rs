//! The manifolds of one-way pieces and of outlines. A game that has neither links none of this.

use super::manifold::{plain, without_ghosts};
use crate::bodies::BodyFlags;
use crate::broad_phase::Key;
use crate::geometry::Manifold;
use crate::math::{Pose, max};
use crate::shapes::one_way::OneWay;
use crate::shapes::{Piece, ShapeFlags};
use crate::space::Space;

pub(crate) fn install_one_way(space: &mut Space) {
    space.shapes.install_one_way();
    space.set_surface_code(space.surface_code().unwrap_or(from_above));
}

/// For an outline with these flags.
pub(crate) fn install_seams(space: &mut Space, flags: ShapeFlags) {
    if flags.has(ShapeFlags::ONE_WAY) {
        space.shapes.install_one_way();
    }
    space.set_surface_code(without_seams);
}

/// Cuts the manifold of a one-way piece down to what its top does.
fn from_above(
    space: &Space,
    manifold: Manifold,
    key: Key,
    a: &Piece,
    b_in_a: &Pose,
    [reach, skin]: [f32; 2],
    known: bool,
) -> Manifold {
    let Some(code) = space.shapes.one_way(a) else { return plain(space, manifold, key, a, b_in_a, [reach, skin]) };
    let landed = known || space.body_flags(key.b).has(BodyFlags::LANDED);
    (code.manifold)(manifold, &OneWay { piece: a, skin, landed }, space.shapes.hull(key.b), b_in_a, reach)
}

/// The same, and prevents ghost collisions at the joins of an outline, on either side and on any kind of body.
fn without_seams(
    space: &Space,
    manifold: Manifold,
    key: Key,
    a: &Piece,
    b_in_a: &Pose,
    [reach, skin]: [f32; 2],
    known: bool,
) -> Manifold {
    let seamed = |shape| a.up.is_none() && space.shapes.flags(shape).has(ShapeFlags::SEAMED);
    let manifold = if seamed(key.a) {
        without_ghosts(space, manifold, key, (a.hull, None), b_in_a, reach, skin)
    } else {
        from_above(space, manifold, key, a, b_in_a, [reach, skin], known)
    };
    if manifold.count == 0 || !seamed(key.b) {
        return manifold;
    }
    let (a_in_b, swapped) = (b_in_a.inverse(), Key { a: key.b, b: key.a, index: 0 });
    // A segment has no inner radius, but may have sunk in by the skin.
    let hulls = (space.shapes.hull(key.b), Some((a.hull, max(a.inner_radius, skin))));
    without_ghosts(space, manifold.swapped(&a_in_b), swapped, hulls, &a_in_b, reach, skin).swapped(b_in_a)
}
