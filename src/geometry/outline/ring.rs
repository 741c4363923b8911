//! What is left of an outline as pieces are cut off it. The points are read in place, and a bit marks each that is left.

use super::OutlineError;
use crate::error::{Error, Quantity};
use crate::math::{Bounds, Vec2, clamp, invert, max};
use crate::tuning::{MAX_LENGTH, MAX_OUTLINE_POINTS, OUTLINE_WELD, WELD_OFFSET_SHARE};

pub(super) struct Ring<'p> {
    point: &'p dyn Fn(usize) -> Vec2,
    /// How many points the outline was given.
    end: usize,
    removed: [u32; MAX_OUTLINE_POINTS / 32],
    len: usize,
    /// 1 if the points run with the positive turn, and otherwise -1.
    winding: f32,
    /// Distances up to this are taken for rounding.
    pub weld: f32,
}

impl<'p> Ring<'p> {
    /// Checks that the points make a simple polygon, and keeps those that are true corners.
    pub fn new(count: usize, point: &'p dyn Fn(usize) -> Vec2) -> Result<Self, OutlineError> {
        if count > MAX_OUTLINE_POINTS {
            return Err(Error::TooManyPoints.into());
        }
        let (origin, mut span, mut twice_area) = (point(0), Vec2::ZERO, 0.0);
        for index in 0..count {
            Quantity::Position.vector(point(index), MAX_LENGTH)?;
            let offset = point(index) - origin;
            span = if offset.length_squared() > span.length_squared() { offset } else { span };
            twice_area += (point(index.saturating_sub(1)) - origin).cross(offset);
        }
        let weld = OUTLINE_WELD * max(span.length(), WELD_OFFSET_SHARE * origin.manhattan());
        if (0..count).all(|index| span.cross(point(index) - origin).abs() <= weld * span.length()) {
            return Err(Error::Flat.into());
        }
        let winding = if twice_area < 0.0 { -1.0 } else { 1.0 };
        let mut ring = Self { point, end: count, removed: [0; _], len: count, winding, weld };
        for index in 0..count {
            if ring.len > 1 && (point(ring.after(index)) - point(index)).length() <= 2.0 * weld {
                ring.remove(index);
            }
        }
        ring.check_simple()?;
        (0..count).for_each(|index| ring.remove_if_straight(index));
        Ok(ring)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn point(&self, index: usize) -> Vec2 {
        (self.point)(index)
    }

    fn has(&self, index: usize) -> bool {
        self.removed.get(index >> 5).is_some_and(|word| word >> (index & 31) & 1 == 0)
    }

    pub fn indices(&self) -> impl Iterator<Item = usize> {
        (0..self.end).filter(|&index| self.has(index))
    }

    /// The next corner that is left, going round.
    pub fn after(&self, index: usize) -> usize {
        (index + 1..self.end).chain(0..index).find(|&next| self.has(next)).unwrap_or(index)
    }

    pub fn before(&self, index: usize) -> usize {
        (index + 1..self.end).chain(0..index).rfind(|&next| self.has(next)).unwrap_or(index)
    }

    /// Twice the area of a triangle: positive if `c` is on the inner side of an edge that runs from `a` to `b`.
    pub fn side(&self, a: Vec2, b: Vec2, c: Vec2) -> f32 {
        self.winding * (b - a).cross(c - a)
    }

    pub fn remove(&mut self, index: usize) {
        if let Some(word) = self.removed.get_mut(index >> 5) {
            *word |= 1 << (index & 31);
            self.len = self.len.saturating_sub(1);
        }
    }

    pub fn remove_if_straight(&mut self, index: usize) {
        let (before, after) = (self.point(self.before(index)), self.point(self.after(index)));
        if self.has(index) && distance_to_edge(self.point(index), before, after) <= self.weld {
            self.remove(index);
        }
    }

    /// Tries every edge against every other.
    fn check_simple(&self) -> Result<(), OutlineError> {
        for first in self.indices() {
            let next = self.after(first);
            let (a, b) = (self.point(first), self.point(next));
            let bounds = Bounds::new(a, b).grown(self.weld);
            for second in self.indices().filter(|&second| second != first && second != next) {
                let (c, d) = (self.point(second), self.point(self.after(second)));
                if !bounds.overlaps(&Bounds::new(c, d)) {
                    continue;
                }
                let opposite = |p: f32, q: f32| (p < 0.0 && q > 0.0) || (p > 0.0 && q < 0.0);
                let (from, to) = (self.side(c, d, a), self.side(c, d, b));
                let at = if distance_to_edge(c, a, b) <= self.weld {
                    c
                } else if opposite(from, to) && opposite(self.side(a, b, c), self.side(a, b, d)) {
                    a + (b - a) * (from / (from - to))
                } else {
                    continue;
                };
                return Err(OutlineError::Crosses { edges: [first.min(second) as u16, first.max(second) as u16], at });
            }
        }
        Ok(())
    }
}

fn distance_to_edge(point: Vec2, a: Vec2, b: Vec2) -> f32 {
    let (offset, edge) = (point - a, b - a);
    (offset - edge * clamp(offset.dot(edge) * invert(edge.length_squared()), 0.0, 1.0)).length()
}
