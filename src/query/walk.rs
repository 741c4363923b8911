//! Visiting the pieces that lie in a box, or along the path of one.

use super::QueryFilter;
use crate::math::{Bounds, Vec2, divide, max, min};
use crate::shapes::{Part, Piece, PieceBuffer};
use crate::space::{Search, Space};
use crate::tuning::{CAST_MARGIN, CAST_MAX_SECTIONS, CAST_MIN_SECTION, CAST_SECTION_LENGTH, CAST_SECTION_WIDTH};

impl Space<'_> {
    pub(crate) fn search(&self, bounds: Bounds, filter: &QueryFilter) -> Search {
        Search::new(bounds, filter.trees(), filter.filter.group)
    }

    /// Calls `visit` on each piece of a search that passes a filter, and returns the first for which it says `true`.
    pub(crate) fn find(
        &self,
        search: &mut Search,
        filter: &QueryFilter,
        visit: &mut dyn FnMut(Part, &Piece) -> bool,
    ) -> Option<Part> {
        let mut buffer = PieceBuffer::new();
        loop {
            let part = search.next(self)?;
            if filter.admits(self, part)
                && let Some(piece) = self.piece(part, &mut buffer)
                && (piece.up.is_none() || filter.finds_one_way())
                && visit(part, &piece)
            {
                return Some(part);
            }
        }
    }

    /// Calls `visit` on the pieces near the path of a box that moves by `motion`, starting at the fraction `from`. A
    /// piece may be visited more than once. `visit` returns the fraction at which the walk may stop.
    pub(crate) fn walk(
        &self,
        start: Bounds,
        motion: Vec2,
        mut from: f32,
        filter: &QueryFilter,
        visit: &mut dyn FnMut(Part, &Piece) -> f32,
    ) {
        let (start, unit) = (start.grown(CAST_MARGIN * self.config.tolerances.touch), self.config.settings.unit);
        let (x, y) = (motion.x.abs(), motion.y.abs());
        let sections = max(min(x, y) * (1.0 / CAST_SECTION_WIDTH), max(x, y) * (1.0 / CAST_SECTION_LENGTH));
        let (mut end, mut section) = (1.0, 1.0);
        if sections > unit {
            let (enter, leave) = self.span_in_world(&start, motion);
            (from, end) = (max(from, enter), leave);
            // Only the part of the path that is within the world is cut into sections.
            section = max(max(unit / sections, (end - from) * (1.0 / CAST_MAX_SECTIONS)), end * CAST_MIN_SECTION);
        }
        while from <= end {
            let to = min(from + section, end);
            let (near, far) = (motion * from, motion * to);
            let bounds = Bounds { min: start.min + near, max: start.max + near }.swept(far - near);
            self.find(&mut self.search(bounds, filter), filter, &mut |part, piece| {
                end = min(visit(part, piece), end);
                false
            });
            if to >= end {
                return;
            }
            from = to;
        }
    }

    /// The fractions of its motion between which a box overlaps the box round every shape.
    fn span_in_world(&self, start: &Bounds, motion: Vec2) -> (f32, f32) {
        let Some(all) = self.broad.bounds() else {
            return (1.0, 0.0);
        };
        let (low, high) = (all.min - start.max, all.max - start.min);
        let mut span = (0.0, 1.0);
        for (low, high, motion) in [(low.x, high.x, motion.x), (low.y, high.y, motion.y)] {
            if motion != 0.0 {
                let (a, b) = (divide(low, motion), divide(high, motion));
                span = (max(min(a, b), span.0), min(max(a, b), span.1));
            }
        }
        span
    }
}
