//! Queries for what contains a point, overlaps a shape, or touches a body.

use super::{QueryFilter, check};
use crate::broad_phase::Trees;
use crate::ccd::one_way;
use crate::error::Error;
use crate::events::Party;
use crate::geometry::axis::separation;
use crate::geometry::{Hull, Manifold, manifold};
use crate::handles::BodyId;
use crate::math::{Pose, Vec2, min};
use crate::shapes::{Part, Piece, ShapeFlags};
use crate::space::{Search, Space};
use crate::storage::NONE;
use crate::tuning::{ONE_WAY_MIN_COS, TOUCHING_GAP, TOUCHING_ONE_WAY_DEPTH};
use crate::world::AnyWorld;

/// Something that a body [touches](AnyWorld::touching).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Touching {
    /// The body's own shape in the contact.
    pub own: Party,
    /// The body, shape and piece that are touched.
    pub other: Party,
    /// The middle of the contact, in the world.
    pub point: Vec2,
    /// The other's outward unit normal: up, for a floor.
    pub normal: Vec2,
    /// The distance between the surfaces; negative in overlap.
    pub gap: f32,
}

impl AnyWorld {
    /// Everything that holds a point, in no particular order.
    ///
    /// ```
    /// use backstop::{Body, QueryFilter, Shape, World};
    ///
    /// let mut world = World::<4, 4, 4>::new();
    /// let ball = world.add(Body::dynamic().at([3.0, 0.0]), Shape::circle(1.0)?)?;
    /// let picked = world.at_point([3.5, 0.5], QueryFilter::new())?.next();
    /// assert_eq!(picked.map(|party| party.body), Some(ball));
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a value is not finite, or is over 1e12.
    pub fn at_point(&self, point: impl Into<Vec2>, filter: QueryFilter) -> Result<impl Iterator<Item = Party>, Error> {
        let pose = Pose::at(point.into());
        self.overlapping(Hull::POINT, pose, filter)
    }

    /// Everything that a shape at a pose overlaps or touches, in no particular order.
    ///
    /// ```
    /// use backstop::{Body, Pose, QueryFilter, Shape, World, geometry::Convex};
    ///
    /// let mut world = World::<4, 4, 4>::new();
    /// for x in [1.0, 3.0, 5.0] {
    ///     world.add(Body::dynamic().at([x, 0.0]), Shape::rect(1.0, 1.0)?)?;
    /// }
    /// let blast = Convex::circle(3.0)?;
    /// assert_eq!(world.overlapping(blast.hull(), Pose::IDENTITY, QueryFilter::new())?.count(), 2);
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a value is not finite, or is over 1e12.
    #[doc(alias = "b2World_OverlapShape")]
    pub fn overlapping(
        &self,
        shape: Hull,
        at: Pose,
        filter: QueryFilter,
    ) -> Result<impl Iterator<Item = Party>, Error> {
        check(&at, Vec2::ZERO)?;
        let view = self.view();
        let mut search = view.space.search(shape.bounds(at).grown(view.space.config.tolerances.touch), &filter);
        Ok(core::iter::from_fn(move || self.view().space.next_overlapping(&mut search, shape, &at, &filter)))
    }

    /// What a body's solid shapes touch now, to within 5 mm, whether it is awake or not.
    ///
    /// It finds only what both `filter` and the body's own filters accept, and a one-way shape only from above.
    ///
    /// ```
    /// use backstop::{Body, QueryFilter, Shape, World};
    ///
    /// let mut world = World::<4, 4, 4>::new();
    /// world.add(Body::fixed(), Shape::rect(10.0, 1.0)?)?;
    /// let barrel = world.add(Body::dynamic().at([0.0, 1.0]), Shape::circle(0.5)?)?;
    /// assert!(world.touching(barrel, QueryFilter::new())?.any(|touch| touch.normal.y > 0.7));
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the handle is stale. A body's own tile maps and chains in place touch nothing: ask the other body.
    pub fn touching(&self, body: BodyId, filter: QueryFilter) -> Result<impl Iterator<Item = Touching>, Error> {
        let bodies = &self.view().space.bodies;
        let (mut shape, mut search) = (bodies.first_shape(bodies.find(body)?), None);
        Ok(core::iter::from_fn(move || {
            let space = &self.view().space;
            while shape != NONE {
                if let Some(touching) = space.next_touching(shape, &mut search, &filter) {
                    return Some(touching);
                }
                (shape, search) = (space.shapes.role(shape).next, None);
            }
            None
        }))
    }
}

impl Space<'_> {
    fn next_overlapping(&self, search: &mut Search, shape: Hull, at: &Pose, filter: &QueryFilter) -> Option<Party> {
        let part = self.find(search, filter, &mut |part, piece| {
            let here = self.pose_of(part).relative(at);
            separation(piece.hull, shape, &here).gap <= 0.0
        })?;
        Some(self.party(part))
    }

    fn next_touching(&self, shape: u16, search: &mut Option<Search>, filter: &QueryFilter) -> Option<Touching> {
        let (own, tolerances) = (self.shapes.role(shape), &self.config.tolerances);
        let (hull, pose, reach) =
            (self.shapes.hull(shape), self.bodies.pose(own.body), TOUCHING_GAP * tolerances.reach);
        if !self.broad.tree(shape).has(Trees::SOLID) || own.flags.has(ShapeFlags::TERRAIN) {
            return None;
        }
        let search = search.get_or_insert_with(|| self.search(hull.bounds(pose).grown(reach), filter));
        let mut found = None;
        self.find(search, filter, &mut |part, piece: &Piece| {
            let other = self.shapes.role(part.shape);
            if other.body == own.body || !own.filter.accepts(other.filter) {
                return false;
            }
            let frame = self.pose_of(part);
            let contact = manifold(piece.hull, frame, hull, pose, reach);
            // Either shape may be one-way, and then touches only what is on its top.
            let supports = |platform: Hull, at: Pose, up: Option<Vec2>, rider: Hull, on: Pose, normal: Vec2| {
                up.is_none_or(|up| {
                    at.rotation.apply(up).dot(normal) > ONE_WAY_MIN_COS
                        && one_way::height(platform, up, rider, &at.relative(&on)).1
                            >= -TOUCHING_ONE_WAY_DEPTH * tolerances.skin
                })
            };
            let own_up = Some(self.shapes.effects(shape).up).filter(|&up| up != Vec2::ZERO);
            if contact.count > 0
                && supports(piece.hull, frame, piece.up, hull, pose, contact.normal)
                && supports(hull, pose, own_up, piece.hull, frame, -contact.normal)
            {
                found = Some(Touching {
                    own: self.party(Part::whole(shape)),
                    other: self.party(part),
                    point: middle(&contact, reach),
                    normal: contact.normal,
                    gap: min(contact.points[0].gap, contact.points[1].gap),
                });
            }
            found.is_some()
        });
        found
    }
}

/// The nearer point of a contact, or half way between two whose gaps differ by less than `tie`.
pub(super) fn middle(contact: &Manifold, tie: f32) -> Vec2 {
    let [p, q] = contact.points;
    if (p.gap - q.gap).abs() <= tie {
        (p.point + q.point) * 0.5
    } else if p.gap < q.gap {
        p.point
    } else {
        q.point
    }
}
