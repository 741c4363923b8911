//! Convex geometry, for shapes and for queries.

use engine::Error;
use engine::geometry::Convex;

use crate::math::bsVec2;
use crate::raw::{Const, Mut};
use crate::result::{Outcome, attempt, bsResult};
use crate::values::{Choice, Cookie, list_values};

/// The most corners of a convex polygon.
pub const BS_MAX_CORNERS: usize = 8;

/// What a geometry's `points` mean.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum bsGeometryType {
    /// The first point is the centre.
    BS_GEOMETRY_CIRCLE = 0,
    /// The first two points are the centres of the ends.
    BS_GEOMETRY_CAPSULE = 1,
    /// The first two points are the ends.
    BS_GEOMETRY_SEGMENT = 2,
    /// The first point is half the width and half the height.
    BS_GEOMETRY_BOX = 3,
    /// The first `count` points are the corners, wound either way.
    BS_GEOMETRY_POLYGON = 4,
}
use bsGeometryType::*;
list_values!(bsGeometryType: BS_GEOMETRY_CIRCLE, BS_GEOMETRY_CAPSULE, BS_GEOMETRY_SEGMENT, BS_GEOMETRY_BOX, BS_GEOMETRY_POLYGON);

/// A convex outline. Start with one of the bsMake functions. The call that uses it checks it. A shape must be at least
/// 2 mm thick, and on a body that moves, at most 200 m across.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsGeometry {
    pub r#type: Choice<bsGeometryType>,
    pub points: [bsVec2; BS_MAX_CORNERS],
    pub count: u32,
    /// That of a circle or a capsule. It grows any other on every side, which rounds its corners.
    pub radius: f32,
    /// The whole is turned by `angle` radians about the origin, and then moved by `offset`.
    pub offset: bsVec2,
    pub angle: f32,
    pub reserved: [u32; 3],
    pub cookie: Cookie,
}

/// A circle.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakeCircle(center: bsVec2, radius: f32) -> bsGeometry {
    bsGeometry::new(BS_GEOMETRY_CIRCLE, [center], radius)
}

/// Everything within `radius` of the line from `a` to `b`.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakeCapsule(a: bsVec2, b: bsVec2, radius: f32) -> bsGeometry {
    bsGeometry::new(BS_GEOMETRY_CAPSULE, [a, b], radius)
}

/// A line with no thickness, solid from both sides.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakeSegment(a: bsVec2, b: bsVec2) -> bsGeometry {
    bsGeometry::new(BS_GEOMETRY_SEGMENT, [a, b], 0.0)
}

/// A box about the origin, from half its width and half its height.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakeBox(half_width: f32, half_height: f32) -> bsGeometry {
    bsGeometry::new(BS_GEOMETRY_BOX, [bsVec2 { x: half_width, y: half_height }], 0.0)
}

/// A box about `center`, turned by `angle` radians.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakeOffsetBox(half_width: f32, half_height: f32, center: bsVec2, angle: f32) -> bsGeometry {
    bsGeometry { offset: center, angle, ..bsMakeBox(half_width, half_height) }
}

/// A convex polygon of up to 8 corners, wound either way. For any other, see bsCreateOutlineShape.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakePolygon(points: Const<bsVec2>, count: usize, polygon: Mut<bsGeometry>) -> bsResult {
    attempt(|| {
        if count > BS_MAX_CORNERS {
            return Err(Error::TooManyCorners.into());
        }
        let made = bsGeometry::new(BS_GEOMETRY_POLYGON, points.slice(count)?.iter().copied(), 0.0);
        made.convex()?;
        polygon.required()?.set(made);
        Ok(())
    })
}

/// The convex hull of any number of loose points, if it has at most 8 corners.
#[unsafe(no_mangle)]
pub extern "C" fn bsMakeHull(points: Const<bsVec2>, count: usize, polygon: Mut<bsGeometry>) -> bsResult {
    attempt(|| {
        let hull = Convex::enclosing(points.slice(count)?)?;
        polygon.required()?.set(bsGeometry::new(BS_GEOMETRY_POLYGON, hull.hull().corners().map(Into::into), 0.0));
        Ok(())
    })
}

impl bsGeometry {
    pub fn new(kind: bsGeometryType, given: impl IntoIterator<Item = bsVec2>, radius: f32) -> Self {
        let mut points = [bsVec2::ZERO; BS_MAX_CORNERS];
        let mut count = 0;
        for (slot, point) in points.iter_mut().zip(given) {
            (*slot, count) = (point, count + 1);
        }
        let (offset, cookie) = (bsVec2::ZERO, Cookie::VALID);
        Self { r#type: kind.into(), points, count, radius, offset, angle: 0.0, reserved: [0; 3], cookie }
    }

    #[inline(never)]
    pub fn convex(&self) -> Outcome<Convex> {
        self.cookie.check()?;
        let [a, b, ..] = self.points;
        let (convex, rounding) = match self.r#type.get()? {
            BS_GEOMETRY_CIRCLE => (Convex::capsule(a, a, self.radius), 0.0),
            BS_GEOMETRY_CAPSULE => (Convex::capsule(a, b, self.radius), 0.0),
            BS_GEOMETRY_SEGMENT => (Convex::segment(a, b), self.radius),
            BS_GEOMETRY_BOX => (Convex::rect(2.0 * a.x, 2.0 * a.y), self.radius),
            BS_GEOMETRY_POLYGON => {
                (Convex::polygon(self.points.get(..self.count as usize).ok_or(Error::TooManyCorners)?), self.radius)
            }
        };
        let convex = convex?.rounded(rounding)?;
        // Placing it where it is could change the sign of a zero, and so the world's hash.
        Ok(if self.offset == bsVec2::ZERO && self.angle == 0.0 {
            convex
        } else {
            convex.placed(self.offset, self.angle)?
        })
    }
}
