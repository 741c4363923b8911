use super::{Vec2, max, min};

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias = "b2AABB")]
pub struct Bounds {
    /// The corner with the least coordinates.
    pub min: Vec2,
    /// The corner with the greatest coordinates.
    pub max: Vec2,
}

impl Bounds {
    /// The box with these two opposite corners, in either order.
    pub fn new(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        Self::point(a.into()).union(&Self::point(b.into()))
    }

    /// Whether the boxes overlap or touch.
    #[inline(always)]
    pub const fn overlaps(&self, other: &Self) -> bool {
        let (a, b) = (self, other);
        // A desktop loses more to a mispredicted branch than to a needless comparison. On a microcontroller, the early
        // exit is cheaper.
        if cfg!(target_os = "none") {
            a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y
        } else {
            (a.min.x <= b.max.x) & (a.min.y <= b.max.y) & (b.min.x <= a.max.x) & (b.min.y <= a.max.y)
        }
    }

    pub(crate) const fn point(p: Vec2) -> Self {
        Self { min: p, max: p }
    }

    pub(crate) const fn contains(&self, other: &Self) -> bool {
        let (a, b) = (self, other);
        (a.min.x <= b.min.x) & (a.min.y <= b.min.y) & (b.max.x <= a.max.x) & (b.max.y <= a.max.y)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) const fn union(&self, other: &Self) -> Self {
        Self {
            min: Vec2::new(min(self.min.x, other.min.x), min(self.min.y, other.min.y)),
            max: Vec2::new(max(self.max.x, other.max.x), max(self.max.y, other.max.y)),
        }
    }

    /// The box with a margin added on every side.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) const fn grown(&self, by: f32) -> Self {
        Self { min: Vec2::new(self.min.x - by, self.min.y - by), max: Vec2::new(self.max.x + by, self.max.y + by) }
    }

    /// Everything that the box covers as it moves by `motion`.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn swept(&self, motion: Vec2) -> Self {
        self.union(&Self { min: self.min + motion, max: self.max + motion })
    }

    /// Half the perimeter: the trees' cost metric, since it is proportional to the chance that a random line meets the
    /// box.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) const fn half_perimeter(&self) -> f32 {
        (self.max.x - self.min.x) + (self.max.y - self.min.y)
    }
}
