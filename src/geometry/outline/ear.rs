//! Chooses the next piece to cut off an outline.
//!
//! This is ear clipping, which Meisters's two ears theorem shows can always go on, with ears of up to 8 corners in place
//! of triangles. The thickest ear goes first, because a sliver has too thin a skin to collide well.

use super::Ring;
use crate::geometry::convex::MAX_CORNERS;
use crate::math::{Vec2, invert, max, min};

/// A convex run of consecutive corners, closed by a diagonal from the last to the first.
#[derive(Clone)]
pub(super) struct Ear {
    first: usize,
    last: usize,
    corners: [Vec2; MAX_CORNERS],
    count: usize,
}

impl Ear {
    pub fn best(ring: &Ring) -> Option<Self> {
        let (mut best, mut best_score) = (None, 0.0);
        for first in ring.indices() {
            let mut ear = Self { first, last: first, corners: [ring.point(first); _], count: 1 };
            while ear.grow(ring) {
                if ear.count == ring.len() {
                    return Some(ear);
                }
                // A cut that also takes the dent out of a corner saves a piece.
                let (weight, thickness) = (f32::from(1 + ear.dents_removed(ring)), ear.thickness(ring));
                if weight * thickness > best_score {
                    let size = min(thickness, ear.clearance(ring));
                    if size > ring.weld && weight * size > best_score {
                        (best, best_score) = (Some(ear.clone()), weight * size);
                    }
                }
            }
        }
        best
    }

    pub fn corners(&self) -> &[Vec2] {
        self.corners.get(..self.count).unwrap_or(&[])
    }

    /// Leaves the diagonal as an edge of the ring.
    pub fn remove_from(&self, ring: &mut Ring) {
        for _ in 2..self.count {
            ring.remove(ring.after(self.first));
        }
        ring.remove_if_straight(self.first);
        ring.remove_if_straight(self.last);
    }

    /// Takes in the next corner, if the ear stays convex.
    fn grow(&mut self, ring: &Ring) -> bool {
        let next = ring.after(self.last);
        let point = ring.point(next);
        let convex = match *self.corners() {
            [.., before, last] => {
                let [first, second, ..] = self.corners;
                [(before, last), (first, last), (first, second)].iter().all(|&(a, b)| ring.side(a, b, point) > 0.0)
            }
            _ => true,
        };
        let Some(slot) = self.corners.get_mut(self.count).filter(|_| convex) else { return false };
        (*slot, self.last, self.count) = (point, next, self.count + 1);
        true
    }

    /// The edges, the diagonal last.
    fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let [first, ..] = self.corners;
        self.corners().iter().copied().zip(self.corners().iter().copied().skip(1).chain([first]))
    }

    /// The least distance between two parallel lines that enclose it.
    fn thickness(&self, ring: &Ring) -> f32 {
        self.edges().fold(f32::MAX, |least, (a, b)| {
            let furthest = self.corners().iter().fold(0.0, |most, &corner| max(ring.side(a, b, corner), most));
            min(furthest * invert((b - a).length()), least)
        })
    }

    /// How near the diagonal passes to another corner of the ring, or 0 if one is inside the ear.
    fn clearance(&self, ring: &Ring) -> f32 {
        let (from, to) = (ring.point(self.first), ring.point(self.last));
        let (mut index, mut least, per_length) = (self.last, f32::MAX, invert((to - from).length()));
        for _ in self.count..ring.len() {
            index = ring.after(index);
            let point = ring.point(index);
            let beyond = ring.side(from, to, point) * per_length;
            if beyond >= -ring.weld {
                if (point - from).dot(point - to) < beyond * beyond {
                    least = min(beyond, least);
                }
            } else if self.edges().all(|(a, b)| ring.side(a, b, point) >= 0.0) {
                return 0.0;
            }
        }
        least
    }

    /// How many ends of the diagonal are dents now, and would not be after the cut.
    fn dents_removed(&self, ring: &Ring) -> u8 {
        let ([first, second, ..], &[.., last_but_one, last]) = (self.corners, self.corners()) else { return 0 };
        let (before, after) = (ring.point(ring.before(self.first)), ring.point(ring.after(self.last)));
        let is_dent = |a: Vec2, b: Vec2, c: Vec2| ring.side(a, b, c) < -ring.weld * (c - a).manhattan();
        u8::from(is_dent(before, first, second) && !is_dent(before, first, last))
            + u8::from(is_dent(last_but_one, last, after) && !is_dent(first, last, after))
    }
}
