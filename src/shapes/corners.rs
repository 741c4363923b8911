//! The pool of corners, in which each shape has one run.
//!
//! A run that is freed becomes a *hole*, and waits in a list for the next shape with as many corners. Only when no hole
//! fits and the pool's end is reached are all the holes closed up. So no room is lost, and a removal costs the same in
//! a world of any size. Where a run lies changes no result.

use super::{ShapeFlags, Shapes, Span};
use crate::geometry::{Corner, MAX_CORNERS};
use crate::storage::{Fill, NONE, indices};

#[derive(Clone, Copy)]
pub(super) struct CornerUse {
    /// How many corners belong to shapes.
    pub fill: Fill,
    /// Where the last run or hole ends.
    end: usize,
    /// For each length from 1, the place after the start of its first hole, or 0. A surface effect makes a run one longer.
    holes: [u32; MAX_CORNERS + 1],
    /// Installed by the first hole.
    reuse: Option<fn(&mut Shapes, usize) -> Option<usize>>,
}

/// What is written over the point of the first corner of a hole, and of every run while the pool is closed up.
#[derive(Clone, Copy)]
struct Header {
    /// `NONE` for a hole.
    shape: u16,
    len: u8,
    /// For a hole, the next of its length, as in [`CornerUse::holes`].
    next: u32,
}

impl Header {
    fn read(corner: &Corner) -> Self {
        let word = corner.point.x.to_bits();
        Self { shape: (word >> 8) as u16, len: word as u8, next: corner.point.y.to_bits() }
    }

    fn write(self, corner: &mut Corner) {
        corner.point.x = f32::from_bits(u32::from(self.shape) << 8 | u32::from(self.len));
        corner.point.y = f32::from_bits(self.next);
    }
}

impl Shapes<'_> {
    /// Takes a run of `len` corners, and returns where it starts. The caller has checked that so many are free.
    pub(super) fn take_corners(&mut self, len: usize) -> usize {
        self.shared.corners.fill.grow(len);
        self.shared.corners.reuse.and_then(|reuse| reuse(self, len)).unwrap_or_else(|| {
            self.shared.corners.end += len;
            self.shared.corners.end - len
        })
    }

    /// Gives a shape's corners back, and leaves it with none.
    pub fn free_corners(&mut self, shape: u16) {
        let (start, len) = (self.outline(shape).corners.start(), self.footprint(shape));
        self.outline_mut(shape).corners = Span::new(0, 0);
        self.set_flags(shape, ShapeFlags::EFFECTS, false);
        let used = &mut self.shared.corners;
        if let (Some(first), Some(head)) = (self.corners.get_mut(start), used.holes.get_mut(len.wrapping_sub(1))) {
            Header { shape: NONE, len: len as u8, next: core::mem::replace(head, start as u32 + 1) }.write(first);
            used.fill.shrink(len);
            used.reuse = Some(reuse);
        }
    }

    /// Moves every run down over the holes before it.
    fn close_holes(&mut self) {
        // Each run's first corner changes places with its shape's name, so that one walk along the pool finds the owners.
        for shape in indices(self.high()) {
            let (span, len) = (self.outline(shape).corners, self.footprint(shape) as u8);
            if let Some(first) = self.corners.get_mut(span.start()).filter(|_| len > 0) {
                self.outlines[shape].corners = Span(first.point.x.to_bits());
                Header { shape, len, ..Header::read(first) }.write(first);
            }
        }
        let (mut from, mut to) = (0, 0);
        while let Some(first) = self.corners.get_mut(from).filter(|_| from < self.shared.corners.end) {
            let Header { shape, len, .. } = Header::read(first);
            let len = usize::from(len).max(1);
            if shape != NONE {
                first.point.x = f32::from_bits(self.outlines[shape].corners.0);
                let effects = usize::from(self.flags(shape).has_effects());
                self.outlines[shape].corners = Span::new(to, len - effects);
                for offset in 0..len {
                    if let Some(&corner) = self.corners.get(from + offset) {
                        self.put_corner(to + offset, &corner);
                    }
                }
                to += len;
            }
            from += len;
        }
        (self.shared.corners.end, self.shared.corners.holes) = (to, [0; _]);
    }

    pub(super) fn put_corner(&mut self, place: usize, corner: &Corner) {
        if let Some(slot) = self.corners.get_mut(place) {
            *slot = *corner;
        }
    }
}

/// Takes a hole of this length if there is one, and otherwise makes sure that the run fits at the end.
fn reuse(shapes: &mut Shapes, len: usize) -> Option<usize> {
    let head = shapes.shared.corners.holes.get_mut(len.wrapping_sub(1))?;
    if let Some(start) = (*head as usize).checked_sub(1) {
        *head = Header::read(shapes.corners.get(start)?).next;
        return Some(start);
    }
    if shapes.shared.corners.end + len > shapes.corners.len() {
        shapes.close_holes();
    }
    None
}
