//! Copying a query's results out, so that the world can be changed for each.

use core::iter::FusedIterator;

use crate::error::Error;

/// Lets a game change the world for each result of a query, or of any other iterator that borrows it.
///
/// The results are copied to the stack first, so what is done for one does not change the others. Give them a `let`
/// of their own, since the head of a `for` keeps the query alive until the loop ends.
///
/// ```
/// use backstop::{Body, Gather, Pose, QueryFilter, Shape, World, geometry::Convex};
///
/// let mut world = World::<4, 4, 4>::new();
/// for x in [1.0, 3.0, 5.0] {
///     world.add(Body::dynamic().at([x, 0.0]), Shape::rect(1.0, 1.0)?)?;
/// }
/// let zone = Convex::circle(3.0)?;
/// let found = world.overlapping(zone.hull(), Pose::IDENTITY, QueryFilter::new())?.gather::<8>()?;
/// for party in found {
///     world.remove_body(party.body)?;
/// }
/// assert_eq!(world.bodies().count(), 1);
/// # Ok::<(), backstop::Error>(())
/// ```
pub trait Gather: Iterator<Item: Copy> + Sized {
    /// Copies the results, in their order. To keep only the first `N`, call `take(N)` before it.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] if there are more than `N`.
    fn gather<const N: usize>(self) -> Result<Gathered<Self::Item, N>, Error> {
        Gathered::of(self, |_, _| false)
    }

    /// Copies the results, and leaves out repeats. After `map(|party| party.body)`, a body of several shapes or pieces
    /// comes once.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] if more than `N` differ.
    fn gather_distinct<const N: usize>(self) -> Result<Gathered<Self::Item, N>, Error>
    where
        Self::Item: PartialEq,
    {
        Gathered::of(self, |a, b| a == b)
    }
}

impl<I: Iterator<Item: Copy>> Gather for I {}

/// An iterator over up to `N` results that have been [gathered](Gather). It borrows nothing.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Gathered<T, const N: usize> {
    items: [Option<T>; N],
    next: usize,
    end: usize,
}

impl<T: Copy, const N: usize> Gathered<T, N> {
    fn of(results: impl Iterator<Item = T>, same: impl Fn(&T, &T) -> bool) -> Result<Self, Error> {
        let mut gathered = Self { items: [None; N], next: 0, end: 0 };
        for result in results {
            if !gathered.items.iter().map_while(Option::as_ref).any(|earlier| same(earlier, &result)) {
                *gathered.items.get_mut(gathered.end).ok_or(Error::BufferTooSmall)? = Some(result);
                gathered.end += 1;
            }
        }
        Ok(gathered)
    }
}

impl<T: Copy, const N: usize> Iterator for Gathered<T, N> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let item = (*self.items.get(self.next)?)?;
        self.next += 1;
        Some(item)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.end.saturating_sub(self.next);
        (left, Some(left))
    }
}

impl<T: Copy, const N: usize> ExactSizeIterator for Gathered<T, N> {}

impl<T: Copy, const N: usize> FusedIterator for Gathered<T, N> {}
