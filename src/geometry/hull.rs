use crate::math::{Bounds, Pose, Vec2, max, min, sqrt};

/// A corner, with the outward normal of the edge that leaves it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Corner {
    pub point: Vec2,
    pub normal: Vec2,
}

impl Corner {
    pub const ZERO: Self = Self { point: Vec2::ZERO, normal: Vec2::ZERO };
}

/// A borrowed convex shape: everything within a radius of a polygon.
///
/// One corner makes a circle, and two a capsule, or a segment if the radius is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Hull<'a> {
    pub(crate) corners: &'a [Corner],
    pub(crate) radius: f32,
}

impl<'a> Hull<'a> {
    /// A single point at the origin.
    pub(crate) const POINT: Self = Self { corners: &[Corner::ZERO], radius: 0.0 };

    /// The corners, in the order of a positive turn.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = Vec2> + Clone + use<'a> {
        self.corners.iter().map(|corner| corner.point)
    }

    /// The rounding radius: the distance from the polygon to the surface.
    pub const fn radius(&self) -> f32 {
        self.radius
    }

    /// The smallest box round the shape at `pose`.
    pub fn bounds(&self, pose: Pose) -> Bounds {
        let (mut low, mut high) = (Vec2::new(f32::MAX, f32::MAX), Vec2::new(f32::MIN, f32::MIN));
        for corner in self.corners {
            let Vec2 { x, y } = pose.rotation.apply(corner.point);
            (low, high) = (Vec2::new(min(x, low.x), min(y, low.y)), Vec2::new(max(x, high.x), max(y, high.y)));
        }
        Bounds { min: low + pose.position, max: high + pose.position }.grown(self.radius)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn corner(&self, index: usize) -> &Corner {
        self.corners.get(index).unwrap_or(&Corner::ZERO)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn point(&self, index: usize) -> Vec2 {
        self.corner(index).point
    }

    pub(crate) fn after(&self, index: usize) -> usize {
        if index + 1 < self.corners.len() { index + 1 } else { 0 }
    }

    pub(crate) fn before(&self, index: usize) -> usize {
        if index == 0 { self.corners.len() } else { index }.wrapping_sub(1)
    }

    pub(crate) fn is_circle(&self) -> bool {
        self.corners.len() == 1
    }

    /// Whether it is a circle centred on `pivot`, so that turning about that point changes nothing.
    pub(crate) fn is_circle_about(&self, pivot: Vec2) -> bool {
        self.is_circle() && self.point(0) == pivot
    }

    /// The corner furthest along `direction`.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn support(&self, direction: Vec2) -> usize {
        self.best(|corner| corner.point.dot(direction)).0
    }

    /// The least dot product of any corner with `direction`.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn min_projection(&self, direction: Vec2) -> f32 {
        let mut least = f32::MAX;
        for corner in self.corners {
            least = min(corner.point.dot(direction), least);
        }
        least
    }

    /// The corner with the highest score, and that score.
    #[inline(always)]
    pub(crate) fn best(&self, score: impl Fn(&Corner) -> f32) -> (usize, f32) {
        let mut best = (0, f32::MIN);
        for (index, corner) in self.corners.iter().enumerate() {
            let score = score(corner);
            best = (core::hint::select_unpredictable(score > best.1, index, best.0), max(score, best.1));
        }
        best
    }

    /// The distance from `pivot` to the furthest corner. Times a rotation, it bounds how far the outline moves.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn max_extent(&self, pivot: Vec2) -> f32 {
        sqrt(self.corners.iter().fold(0.0, |most, corner| max((corner.point - pivot).length_squared(), most)))
    }

    /// The radius of a circle that fits inside, about the centroid.
    pub(crate) fn inner_radius(&self) -> f32 {
        if self.corners.len() < 3 {
            return self.radius;
        }
        let center = Self { radius: 0.0, ..*self }.mass(1.0).center;
        self.radius - self.best(|corner| corner.normal.dot(center - corner.point)).1
    }

    /// The least distance between two parallel lines that enclose the shape.
    pub(crate) fn thickness(&self) -> f32 {
        2.0 * self.radius - self.thinnest_face().1
    }

    /// The face across which the polygon is thinnest, and the height of the furthest corner above it, which is not positive.
    #[inline(always)]
    pub(crate) fn thinnest_face(&self) -> (usize, f32) {
        self.best(|face| self.min_projection(face.normal) - face.normal.dot(face.point))
    }
}
