//! A long line of segments that is borrowed and never copied, with an index of boxes that can be built at compile time.
//!
//! A run is a group of consecutive segments. The index is a binary tree over the runs, stored in in-order: the box
//! round the `span` runs from `run` on is at `2 * run + span - 1`, where `span` is a power of two that divides `run`. A
//! box past the end of the index counts as infinite.

use core::fmt;

use super::Corner;
use crate::error::{Error, Quantity};
use crate::math::{Bounds, Vec2};
use crate::tuning::{CHAIN_RUN_LOG2, MAX_LENGTH};

/// An inverted box, which overlaps nothing and is the identity of `union`.
const EMPTY: Bounds = Bounds { min: Vec2::new(f32::MAX, f32::MAX), max: Vec2::new(f32::MIN, f32::MIN) };

/// Segments joined end to end, solid from both sides, with no bumps at the joins.
///
/// Unlike a [`Shape::chain`](crate::Shape::chain) it is not copied: in a `static` it lies in flash, and as a
/// [`Terrain`](crate::Terrain) it takes one of `SHAPES` however long it is. Piece `n` starts at point `n`.
///
/// ```
/// use backstop::{Body, Bounds, Chain, Terrain, Vec2, World};
///
/// static POINTS: [Vec2; 3] = [Vec2::new(0.0, 1.0), Vec2::new(4.0, 0.0), Vec2::new(9.0, 2.0)];
/// static INDEX: [Bounds; Chain::index_len(POINTS.len())] = Chain::index(&POINTS);
/// static HILLS: Chain = Chain::new(&POINTS, &INDEX);
///
/// let mut world = World::<4, 4, 8, 0, 0, 1>::new();
/// let ground = world.add_body(Body::fixed())?;
/// world.add_terrain(ground, Terrain::chain(&HILLS).friction(0.9))?;
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Chain {
    points: &'static [Vec2],
    index: &'static [Bounds],
    closed: bool,
}

impl Chain {
    /// The chain through `points`, with the [index](Self::index) that was built from them. Repeated points are skipped.
    pub const fn new(points: &'static [Vec2], index: &'static [Bounds]) -> Self {
        Self { points, index, closed: false }
    }

    /// Joins the last point to the first. The inside stays hollow, unlike an [outline](crate::Shape::outline)'s.
    pub const fn closed(self) -> Self {
        Self { closed: true, ..self }
    }

    /// How many boxes the index of a chain with this many points has: about one for every four.
    pub const fn index_len(points: usize) -> usize {
        2 * (points.saturating_sub(2) >> CHAIN_RUN_LOG2) + 1
    }

    /// The boxes with which a search costs the logarithm of the chain's length.
    ///
    /// `N` should be [`index_len`](Self::index_len). A shorter index gives the same results more slowly.
    pub const fn index<const N: usize>(points: &[Vec2]) -> [Bounds; N] {
        let (mut index, mut run) = ([EMPTY; N], 0);
        while run << CHAIN_RUN_LOG2 < points.len().saturating_sub(1) {
            let (bounds, mut span) = (run_bounds(points, run), 1);
            while span <= N {
                if let Some((_, [node, ..])) = index.split_at_mut_checked(node(run, span)) {
                    *node = node.union(&bounds);
                }
                span *= 2;
            }
            run += 1;
        }
        index
    }

    /// Checks the points, and that each box of the index contains its segments.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.check_points()?;
        for run in 0..=self.points.len().saturating_sub(2) >> CHAIN_RUN_LOG2 {
            let (bounds, mut span) = (run_bounds(self.points, run), 1);
            while span <= self.index.len() && self.points.len() > 1 {
                if self.index.get(node(run, span)).is_some_and(|node| !node.contains(&bounds)) {
                    return Err(Error::WrongIndex);
                }
                span *= 2;
            }
        }
        Ok(())
    }
}

/// The points of a chain and its index, wherever they are kept.
pub(crate) trait Polyline {
    fn len(&self) -> usize;
    fn point(&self, index: usize) -> Option<Vec2>;
    fn is_closed(&self) -> bool;
    /// The box at a position in the index.
    fn node(&self, position: usize) -> Option<Bounds>;

    /// The corners of a piece, unless it has no length.
    fn segment(&self, piece: usize) -> Option<[Corner; 2]> {
        let (a, b) = self.ends(piece)?;
        let normal = (a - b).perp().direction()?;
        Some([Corner { point: a, normal }, Corner { point: b, normal: -normal }])
    }

    fn ends(&self, piece: usize) -> Option<(Vec2, Vec2)> {
        Some((self.point(piece)?, self.point(piece + 1).or(self.point(0).filter(|_| self.is_closed()))?))
    }

    /// The first piece from `from` on whose box overlaps `bounds`. The closing segment is not in the index.
    fn next(&self, from: usize, bounds: &Bounds) -> Option<usize> {
        let open = self.len().saturating_sub(1);
        let overlaps = |piece| self.ends(piece).is_some_and(|(a, b)| a != b && Bounds::new(a, b).overlaps(bounds));
        let (mut run, mut span) = (from >> CHAIN_RUN_LOG2, 1);
        while run << CHAIN_RUN_LOG2 < open {
            if self.node(node(run, span)).is_none_or(|node| node.overlaps(bounds)) {
                if span > 1 {
                    span >>= 1;
                    continue;
                }
                if let Some(piece) = (from.max(run << CHAIN_RUN_LOG2)..open.min((run + 1) << CHAIN_RUN_LOG2))
                    .find(|&piece| overlaps(piece))
                {
                    return Some(piece);
                }
            }
            // Skips this subtree, and goes on with the largest one that starts at the next run.
            run += span;
            span = run & run.wrapping_neg();
        }
        (from <= open && overlaps(open)).then_some(open)
    }

    fn bounds(&self) -> Bounds {
        self.bounds_of(0, usize::MAX)
    }

    /// The box round the points from `first` on, up to `count` of them.
    fn bounds_of(&self, first: usize, count: usize) -> Bounds {
        let points = (first..self.len()).take(count).filter_map(|index| self.point(index));
        points.fold(EMPTY, |bounds, point| bounds.union(&Bounds::point(point)))
    }

    /// The box that belongs at a position in the index.
    fn fit_node(&self, position: usize) -> Bounds {
        let span = (position + 1) & !position;
        self.bounds_of((position + 1 - span) >> 1 << CHAIN_RUN_LOG2, (span << CHAIN_RUN_LOG2) + 1)
    }

    fn check_points(&self) -> Result<(), Error> {
        let mut points = (0..self.len()).filter_map(|index| self.point(index));
        points.try_for_each(|point| Quantity::Position.vector(point, MAX_LENGTH))?;
        (0..self.len()).find_map(|piece| self.segment(piece)).map(|_| ()).ok_or(Error::Flat)
    }
}

impl Polyline for Chain {
    fn len(&self) -> usize {
        self.points.len()
    }

    fn point(&self, index: usize) -> Option<Vec2> {
        self.points.get(index).copied()
    }

    fn is_closed(&self) -> bool {
        self.closed
    }

    fn node(&self, position: usize) -> Option<Bounds> {
        self.index.get(position).copied()
    }
}

/// The position in the index of the node that covers `span` runs, one of which is `run`.
const fn node(run: usize, span: usize) -> usize {
    2 * (run & !(span - 1)) + span - 1
}

/// The box round the segments of one run.
const fn run_bounds(points: &[Vec2], run: usize) -> Bounds {
    let Some((_, mut rest)) = points.split_at_checked(run << CHAIN_RUN_LOG2) else { return EMPTY };
    let (mut bounds, mut count) = (EMPTY, 0);
    while let [point, later @ ..] = rest
        && count <= 1 << CHAIN_RUN_LOG2
    {
        (bounds, rest, count) = (bounds.union(&Bounds::point(*point)), later, count + 1);
    }
    bounds
}

impl fmt::Debug for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut chain = f.debug_struct("Chain");
        chain.field("points", &self.points.len()).field("closed", &self.closed).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Chain {
    fn format(&self, f: defmt::Formatter) {
        defmt::write!(f, "Chain {{ points: {}, closed: {} }}", self.points.len(), self.closed);
    }
}
