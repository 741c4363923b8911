//! Rays and shapes that are cast through a world.

use super::{QueryFilter, check};
use crate::ccd::sweep::{Cast, cast_ray, cast_round};
use crate::error::Error;
use crate::events::Party;
use crate::geometry::{Hull, manifold};
use crate::math::{Bounds, Pose, Vec2};
use crate::shapes::{Part, Piece, PieceBuffer};
use crate::space::Space;
use crate::tuning::{ONE_WAY_MIN_COS, SEAM_PROBE_DISTANCE, SEAM_TOLERANCE};
use crate::world::AnyWorld;

/// Where a ray or a cast shape meets something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Hit {
    /// The body, shape and piece that are hit.
    pub party: Party,
    /// The share of the motion that is free, from 0 to 1. It is 0 if the cast starts inside or touching.
    pub fraction: f32,
    /// The point that is hit, in the world.
    pub point: Vec2,
    /// The obstacle's outward unit normal there; from inside, the shortest way out.
    pub normal: Vec2,
}

/// The sort key of a hit: its fraction along the path, with ties broken by shape and piece.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Rank {
    pub fraction: f32,
    shape: u16,
    index: u32,
}

impl Rank {
    pub const BEFORE_ALL: Self = Self { fraction: 0.0, shape: 0, index: 0 };
    pub const AFTER_ALL: Self = Self { fraction: 1.0, shape: u16::MAX, index: 0 };

    pub const fn new(fraction: f32, part: Part) -> Self {
        Self { fraction, shape: part.shape, index: part.index }
    }

    pub const fn part(&self) -> Part {
        Part { shape: self.shape, index: self.index }
    }
}

impl AnyWorld {
    /// The first thing on the line from `from` to `from + motion`.
    ///
    /// A ray that starts inside a shape hits it at 0. A one-way shape is hit only on its top, from outside.
    ///
    /// ```
    /// use backstop::{Body, QueryFilter, Shape, World};
    ///
    /// let mut world = World::<4, 4, 4>::new();
    /// let wall = world.add(Body::fixed().at([10.0, 0.0]), Shape::rect(2.0, 4.0)?)?;
    /// let hit = world.cast_ray([0.0, 0.0], [18.0, 0.0], QueryFilter::new())?.unwrap();
    /// assert_eq!((hit.party.body, hit.fraction, hit.normal.x), (wall, 0.5, -1.0));
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a value is not finite, or is over 1e12.
    #[doc(alias = "b2World_CastRayClosest")]
    pub fn cast_ray(
        &self,
        from: impl Into<Vec2>,
        motion: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<Option<Hit>, Error> {
        Ok(self.cast_ray_all(from, motion, filter)?.next())
    }

    /// Everything that a [ray](Self::cast_ray) enters, nearest first. Each tile and each segment of a chain is a hit.
    ///
    /// ```
    /// use backstop::{Body, QueryFilter, Shape, World};
    ///
    /// let mut world = World::<4, 4, 4>::new();
    /// for x in [7, 3, 5] {
    ///     world.add(Body::dynamic().at([x as f32, 0.0]).tag(x), Shape::circle(0.5)?)?;
    /// }
    /// let beam = world.cast_ray_all([0.0, 0.0], [20.0, 0.0], QueryFilter::new())?;
    /// assert!(beam.map(|hit| hit.party.tag).eq([3, 5, 7]));
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`cast_ray`](Self::cast_ray).
    #[doc(alias = "b2World_CastRay")]
    pub fn cast_ray_all(
        &self,
        from: impl Into<Vec2>,
        motion: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<impl Iterator<Item = Hit>, Error> {
        let (from, motion, mut after) = (from.into(), motion.into(), Rank::BEFORE_ALL);
        check(&Pose::at(from), motion)?;
        Ok(core::iter::from_fn(move || self.view().space.next_on_ray(from, motion, &filter, &mut after)))
    }

    /// The first thing that a shape meets as it moves from a pose by `motion`, without turning.
    ///
    /// One that starts touching hits at 0. A one-way shape is hit only on its top, from outside.
    ///
    /// ```
    /// use backstop::{Body, Pose, QueryFilter, Shape, World, geometry::Convex};
    ///
    /// let mut world = World::<4, 4, 4>::new();
    /// world.add(Body::fixed(), Shape::segment([-5.0, 0.0], [5.0, 0.0])?)?;
    /// let ball = Convex::circle(0.5)?;
    /// let hit = world.cast_shape(ball.hull(), Pose::new([1.0, 2.5], 0.0), [0.0, -4.0], QueryFilter::new())?.unwrap();
    /// assert_eq!((hit.fraction, hit.point.x, hit.point.y), (0.5, 1.0, 0.0));
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`cast_ray`](Self::cast_ray).
    #[doc(alias = "b2World_CastShape")]
    pub fn cast_shape(
        &self,
        shape: Hull,
        from: Pose,
        motion: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<Option<Hit>, Error> {
        let motion = motion.into();
        check(&from, motion)?;
        Ok(self.view().space.first_on_path(shape, from, motion, &filter))
    }
}

impl Space<'_> {
    pub(crate) fn pose_of(&self, part: Part) -> Pose {
        self.bodies.pose(self.shapes.body(part.shape))
    }

    /// The first hit that ranks after `after`, and its normal. `cast` tries one piece at a pose.
    fn first_after(
        &self,
        start: Bounds,
        motion: Vec2,
        filter: &QueryFilter,
        after: Rank,
        cast: &dyn Fn(Hull, Pose) -> Option<Cast>,
    ) -> Option<(Rank, Vec2)> {
        let mut first = (Rank::AFTER_ALL, Vec2::ZERO);
        self.walk(start, motion, after.fraction, filter, &mut |part, piece| {
            let pose = self.pose_of(part);
            if let Some(Cast { fraction, normal }) = cast(piece.hull, pose) {
                let rank = Rank::new(fraction, part);
                let solid =
                    piece.up.is_none_or(|up| fraction > 0.0 && pose.rotation.apply(up).dot(normal) > ONE_WAY_MIN_COS);
                if solid && after < rank && rank < first.0 {
                    first = (rank, normal);
                }
            }
            first.0.fraction
        });
        (first.0 != Rank::AFTER_ALL).then_some(first)
    }

    fn next_on_ray(&self, from: Vec2, motion: Vec2, filter: &QueryFilter, after: &mut Rank) -> Option<Hit> {
        let cast = |hull: Hull, pose| cast_ray(from, motion, hull, pose);
        let (rank, normal) = self.first_after(Bounds::point(from), motion, filter, *after, &cast)?;
        *after = rank;
        Some(self.hit(rank, from + motion * rank.fraction, normal, motion, filter))
    }

    fn first_on_path(&self, shape: Hull, from: Pose, motion: Vec2, filter: &QueryFilter) -> Option<Hit> {
        let cast = |hull: Hull, pose| cast_round(shape, from, motion, hull, pose);
        let (rank, normal) = self.first_after(shape.bounds(from), motion, filter, Rank::BEFORE_ALL, &cast)?;
        let there = Pose { position: from.position + motion * rank.fraction, ..from };
        let mut buffer = PieceBuffer::new();
        let piece = self.piece(rank.part(), &mut buffer)?;
        let contact = manifold(piece.hull, self.pose_of(rank.part()), shape, there, f32::MAX);
        Some(self.hit(rank, super::overlap::middle(&contact, self.config.tolerances.touch), normal, motion, filter))
    }

    /// Builds a [`Hit`]. At the seam between two tiles, a cast may report a side that the neighbour hides. So a point
    /// just off that side is probed, and if it lies on another surface, that surface's normal is used.
    pub(crate) fn hit(&self, rank: Rank, point: Vec2, mut normal: Vec2, motion: Vec2, filter: &QueryFilter) -> Hit {
        let (part, touch) = (rank.part(), self.config.tolerances.touch);
        let local = self.pose_of(part).to_local(point);
        let at_corner =
            |piece: Piece| piece.hull.corners().any(|corner| (corner - local).manhattan() < SEAM_TOLERANCE * touch);
        if rank.fraction > 0.0 && self.piece(part, &mut PieceBuffer::new()).is_some_and(at_corner) {
            let probe = point + normal * (SEAM_PROBE_DISTANCE * touch);
            self.find(&mut self.search(Bounds::point(probe).grown(touch), filter), filter, &mut |other, piece| {
                let pose = self.pose_of(other);
                let (distance, outward, _) = piece.hull.nearest(pose.to_local(probe));
                let outward = pose.rotation.apply(outward);
                let covers =
                    (distance - piece.hull.radius).abs() <= SEAM_TOLERANCE * touch && outward.dot(motion) < 0.0;
                if covers {
                    normal = outward;
                }
                covers
            });
        }
        Hit { party: self.party(part), fraction: rank.fraction, point, normal }
    }
}
