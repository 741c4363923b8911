use super::{Corner, Hull};
use crate::error::{Error, Quantity};
use crate::math::{Pose, Vec2, max};
use crate::storage::zeroed;
use crate::tuning::{CONVEXITY_TOLERANCE, MAX_LENGTH, WELD, WELD_OFFSET_SHARE};

pub(crate) const MAX_CORNERS: usize = 8;

/// A circle, capsule, segment or polygon that has been checked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Convex {
    corners: [Corner; MAX_CORNERS],
    count: u8,
    radius: f32,
}

impl Convex {
    /// A point at the origin, with which to fill a buffer for [`decompose`](super::decompose). A world refuses it.
    pub const POINT: Self = Self { corners: [Corner::ZERO; MAX_CORNERS], count: 1, radius: 0.0 };

    /// A circle about the origin.
    ///
    /// # Errors
    /// If the radius is not finite or not positive, or is over 1e8.
    pub fn circle(radius: f32) -> Result<Self, Error> {
        Self::POINT.rounded(positive(radius)?)
    }

    /// Everything within `radius` of the line from `a` to `b`. If they are the same point, it is a circle.
    ///
    /// # Errors
    /// If a value is not finite or is over 1e8, or the radius is not positive.
    pub fn capsule(a: impl Into<Vec2>, b: impl Into<Vec2>, radius: f32) -> Result<Self, Error> {
        Self::line(a.into(), b.into())?.rounded(positive(radius)?)
    }

    /// A line with no thickness, solid from both sides.
    ///
    /// # Errors
    /// If a coordinate is not finite or is over 1e8, or the ends are the same point.
    pub fn segment(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Result<Self, Error> {
        let line = Self::line(a.into(), b.into())?;
        if line.count == 2 { Ok(line) } else { Err(Error::TooSmall(Quantity::Size)) }
    }

    /// A rectangle about the origin, from its full width and height.
    ///
    /// # Errors
    /// If a size is not finite or not positive, or is over 1e8.
    pub fn rect(width: f32, height: f32) -> Result<Self, Error> {
        let (x, y) = (0.5 * positive(width)?, 0.5 * positive(height)?);
        let mut rect = Self { count: 4, ..Self::POINT };
        let mut normal = Vec2::Y;
        for (corner, point) in rect.corners.iter_mut().zip([[x, y], [-x, y], [-x, -y], [x, -y]]) {
            *corner = Corner { point: point.into(), normal };
            normal = normal.perp();
        }
        Ok(rect)
    }

    /// A convex polygon, wound either way. Repeated corners, and corners on a straight edge, are dropped.
    ///
    /// # Errors
    /// [`Error::Concave`], [`Error::Flat`], or [`Error::TooManyCorners`] if more than 8 remain.
    /// [`decompose`](super::decompose) has neither limit.
    pub fn polygon<P: Into<Vec2> + Copy>(points: &[P]) -> Result<Self, Error> {
        let point = &|index: usize| points.get(index).map(|&p| p.into());
        let polygon = Self::gift_wrap(point)?;
        polygon.is_outlined_by(point).then_some(polygon).ok_or(Error::Concave)
    }

    /// The convex hull of any number of loose points.
    ///
    /// # Errors
    /// [`Error::Flat`], or [`Error::TooManyCorners`] if the hull has more than 8.
    pub fn enclosing<P: Into<Vec2> + Copy>(points: &[P]) -> Result<Self, Error> {
        Self::gift_wrap(&|index: usize| points.get(index).map(|&p| p.into()))
    }

    /// The shape grown by `radius` on every side, which rounds its corners.
    ///
    /// # Errors
    /// If the radius is negative or not finite, or brings the whole radius over 1e8.
    pub fn rounded(mut self, radius: f32) -> Result<Self, Error> {
        Quantity::Size.within(radius, 0.0, MAX_LENGTH - self.radius)?;
        self.radius += radius;
        Ok(self)
    }

    /// The shape turned by `angle` radians about the origin, then moved by `offset`.
    ///
    /// # Errors
    /// If a value is not finite, or the offset is over 1e8.
    pub fn placed(mut self, offset: impl Into<Vec2>, angle: f32) -> Result<Self, Error> {
        let pose = Pose::new(offset, angle);
        Quantity::Position.vector(pose.position, MAX_LENGTH)?;
        Quantity::Angle.signed(angle, f32::MAX)?;
        for corner in self.corners.iter_mut().take(self.count.into()) {
            *corner = Corner { point: pose.to_world(corner.point), normal: pose.rotation.apply(corner.normal) };
        }
        Ok(self)
    }

    /// Borrows the shape as a [`Hull`], which the functions of this module take.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn hull(&self) -> Hull<'_> {
        Hull { corners: self.corners.get(..self.count.into()).unwrap_or(&[]), radius: self.radius }
    }

    fn line(a: Vec2, b: Vec2) -> Result<Self, Error> {
        Quantity::Position.vector(a, MAX_LENGTH)?;
        Quantity::Position.vector(b, MAX_LENGTH)?;
        let mut corners = [Corner::ZERO; MAX_CORNERS];
        corners[0].point = a;
        let normal = (a - b).perp().direction();
        if let Some(normal) = normal {
            corners[0].normal = normal;
            corners[1] = Corner { point: b, normal: -normal };
        }
        Ok(Self { corners, count: 1 + u8::from(normal.is_some()), radius: 0.0 })
    }

    /// Jarvis's gift wrapping, which reads the points in place and so needs no buffer.
    fn gift_wrap(point: &dyn Fn(usize) -> Option<Vec2>) -> Result<Self, Error> {
        let points = || (0..usize::MAX).map_while(point);
        let first = point(0).ok_or(Error::Flat)?;
        // The point furthest from any other is a true corner, whatever the rounding.
        let (mut start, mut size) = (first, 0.0);
        for p in points() {
            Quantity::Position.vector(p, MAX_LENGTH)?;
            if (p - first).length() > size {
                (start, size) = (p, (p - first).length());
            }
        }
        let weld = WELD * max(size, WELD_OFFSET_SHARE * start.manhattan());
        let mut polygon = zeroed::<Self>();
        let mut from = start;
        for corner in &mut polygon.corners {
            let mut edge = (from, Vec2::ZERO);
            for p in points().filter(|&p| (p - from).manhattan() > weld) {
                let (to, along) = (p - from, edge.1);
                let (side, length) = (along.cross(to), max(to.length(), along.length()));
                let in_line = side.abs() <= weld * length;
                if if in_line { to.length() > along.length() } else { side < 0.0 } {
                    edge = (p, to);
                }
            }
            *corner = Corner { point: from, normal: (-edge.1).perp().direction().ok_or(Error::Flat)? };
            polygon.count = polygon.count.wrapping_add(1);
            from = edge.0;
            if (from - start).manhattan() <= weld {
                return if polygon.count < 3 { Err(Error::Flat) } else { Ok(polygon) };
            }
        }
        Err(Error::TooManyCorners)
    }

    /// Whether the points, in their order, trace this polygon, which is their convex hull: the middle of each of their
    /// edges lies on its outline, and they enclose its area exactly once.
    fn is_outlined_by(&self, point: &dyn Fn(usize) -> Option<Vec2>) -> bool {
        let hull = self.hull();
        let origin = point(0).unwrap_or_default();
        let size = hull.max_extent(origin);
        let rounding = CONVEXITY_TOLERANCE * max(size, WELD_OFFSET_SHARE * origin.manhattan());
        let (mut last, mut twice_area) = (origin, 0.0);
        let (mut index, mut closed) = (0, false);
        while !closed {
            let p = point(index).unwrap_or_else(|| {
                closed = true;
                origin
            });
            index += 1;
            if hull.nearest((last + p) * 0.5).0 < -rounding {
                return false;
            }
            twice_area += (last - origin).cross(p - origin);
            last = p;
        }
        // Moving the outline by `rounding` changes the area by that times the perimeter, which is about `4 * size`.
        (0.5 * twice_area.abs() - hull.mass(1.0).mass).abs() <= 4.0 * rounding * size
    }
}

fn positive(size: f32) -> Result<f32, Error> {
    Quantity::Size.within(size, f32::MIN_POSITIVE, MAX_LENGTH).map(|()| size)
}
