//! Concave shapes, which are stored as convex pieces under one handle.

use super::Shape;
use super::shape::Outline;
use crate::error::Error;
use crate::geometry::{Convex, OutlineError, decompose};
use crate::math::Vec2;
use crate::narrow_phase::install_seams;
use crate::shapes::ShapeFlags;
use crate::storage::linked;

impl<'a> Shape<'a> {
    /// The solid inside of any outline that does not cross itself, wound either way.
    ///
    /// It is [cut into convex pieces](decompose) in `buffer`, which the world copies when the shape is added. Each
    /// piece takes one of `SHAPES` and up to 8 corners, and must be 2 mm thick. They share one handle, have the mass of
    /// the whole, and make no bumps where they join.
    ///
    /// ```
    /// use backstop::{Body, Shape, World, geometry::Convex};
    ///
    /// let l = [[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [1.0, 1.0], [1.0, 2.0], [0.0, 2.0]];
    /// let mut pieces = [Convex::POINT; 4];
    /// let mut world = World::<1, 2, 1>::new();
    /// let bracket = world.add(Body::dynamic(), Shape::outline(&l, &mut pieces)?.density(5.0))?;
    /// assert!((world.body(bracket)?.mass() - 20.0).abs() < 1e-4);
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`decompose`], in [brief](OutlineError::brief).
    pub fn outline<P: Into<Vec2> + Copy>(points: &[P], buffer: &'a mut [Convex]) -> Result<Self, Error> {
        Ok(match decompose(points, buffer).map_err(OutlineError::brief)? {
            [convex] => Self::from(*convex),
            pieces => {
                linked::PIECES.set();
                Self { installer: Some(install_seams), ..Self::new(Outline::Pieces(pieces)) }.with(ShapeFlags::SEAMED)
            }
        })
    }
}
