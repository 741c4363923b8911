//! Explosions: how a game describes one, and what it does to the world.

use super::QueryFilter;
use super::exposure::Exposure;
use crate::error::{Error, Quantity};
use crate::events::Party;
use crate::math::lanes::Twist;
use crate::math::{Vec2, clamp, max, min};
use crate::shapes::{Part, ShapeFlags};
use crate::space::Space;
use crate::tuning::{HUGE, MAX_LENGTH, MAX_QUERY_LENGTH, MAX_SPIN};
use crate::world::AnyWorld;

/// A push away from a point, in proportion to the width that each shape shows to it.
///
/// Whatever is solid gives cover, unless the centre is well inside it, as it is in the bomb.
///
/// ```
/// use backstop::{Body, Explosion, Shape, World};
///
/// let mut world = World::<4, 4, 4>::new();
/// let exposed = world.add(Body::dynamic().at([2.0, 0.0]), Shape::rect(0.5, 2.0)?)?;
/// let sheltered = world.add(Body::dynamic().at([-2.0, 0.0]), Shape::rect(0.5, 2.0)?)?;
/// world.add(Body::fixed().at([-1.0, 0.0]), Shape::rect(0.1, 2.0)?)?;
///
/// world.explode(Explosion::new([0.0, 0.0], 3.0, 5.0).falloff(2.0))?;
/// assert!((world.body(exposed)?.velocity().x - 10.0).abs() < 0.01); // 5 N s/m, on 2 m and 1 kg
/// assert_eq!(world.body(sheltered)?.velocity().x, 0.0);
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias = "b2ExplosionDef")]
#[must_use]
pub struct Explosion {
    pub(super) center: Vec2,
    pub(super) radius: f32,
    pub(super) falloff: f32,
    pub(super) impulse_per_length: f32,
    pub(super) filter: QueryFilter,
    pub(super) cover: QueryFilter,
}

impl Explosion {
    /// Gives everything within `radius` this impulse for each unit of its exposed width. A negative one pulls.
    pub fn new(center: impl Into<Vec2>, radius: f32, impulse_per_length: f32) -> Self {
        let (filter, cover) = (QueryFilter::new(), QueryFilter::new());
        Self { center: center.into(), radius, falloff: 0.0, impulse_per_length, filter, cover }
    }

    /// The distance beyond the radius over which it fades to nothing; 0 by default.
    pub const fn falloff(self, falloff: f32) -> Self {
        Self { falloff, ..self }
    }

    /// Which shapes it strikes. Those that it leaves out still give cover.
    pub const fn filter(self, filter: QueryFilter) -> Self {
        Self { filter, ..self }
    }

    /// Which shapes give cover. A one-way shape gives it only against a blast from above.
    pub const fn cover(self, cover: QueryFilter) -> Self {
        Self { cover, ..self }
    }

    /// Nothing gives cover.
    pub const fn without_cover(self) -> Self {
        self.cover(QueryFilter::new().solids(false))
    }

    fn check(&self) -> Result<(), Error> {
        Quantity::Position.vector(self.center, MAX_QUERY_LENGTH)?;
        Quantity::Size.within(self.radius, 0.0, MAX_LENGTH)?;
        Quantity::Size.within(self.falloff, 0.0, MAX_LENGTH)?;
        Quantity::Force.signed(self.impulse_per_length, HUGE)
    }
}

/// What an [`Explosion`] does to one shape, tile, or piece of a chain or an outline.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Blast {
    /// The body, shape and piece that are struck.
    pub party: Party,
    /// The distance from the centre to the nearest point of the piece, covered or not; 0 from inside.
    pub distance: f32,
    /// How much of its width is within reach and not covered, across the line to that point.
    pub width: f32,
    /// The impulse, which is along that line. Its length is a fair measure of damage.
    pub impulse: Vec2,
    /// Where the impulse acts, in the world.
    pub point: Vec2,
}

impl AnyWorld {
    /// Sets off an explosion, which pushes and wakes the dynamic bodies that it strikes, up to the limits on speed and
    /// spin.
    ///
    /// # Errors
    /// If a value is not finite, the radius or the falloff is negative or over 1e8, or the impulse is over 1e18.
    #[doc(alias = "b2World_Explode")]
    pub fn explode(&mut self, explosion: Explosion) -> Result<(), Error> {
        explosion.check()?;
        let space = &mut self.parts().space;
        let mut exposure = Exposure::new(space, explosion);
        while let Some((part, blast)) = exposure.next(space, &Space::can_be_pushed) {
            space.strike(space.shapes.body(part.shape), &blast);
        }
        Ok(())
    }

    /// What an explosion would strike, static and kinematic shapes included, in no particular order. It changes nothing.
    ///
    /// ```
    /// use backstop::{Body, Explosion, Gather, Shape, World};
    ///
    /// let mut world = World::<4, 4, 4>::new();
    /// let near = world.add(Body::fixed().at([1.0, 0.0]), Shape::rect(0.2, 1.0)?)?;
    /// let behind = world.add(Body::fixed().at([2.0, 0.0]), Shape::rect(0.2, 1.0)?)?;
    /// let found = world.blasts(Explosion::new([0.0, 0.0], 3.0, 50.0))?.gather::<8>()?;
    /// for blast in found {
    ///     if blast.impulse.length() > 20.0 {
    ///         world.remove_body(blast.party.body)?;
    ///     }
    /// }
    /// assert!(world.body(near).is_err() && world.body(behind).is_ok());
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`explode`](Self::explode).
    pub fn blasts(&self, explosion: Explosion) -> Result<impl Iterator<Item = Blast>, Error> {
        explosion.check()?;
        let mut exposure = Exposure::new(&self.view().space, explosion);
        Ok(core::iter::from_fn(move || Some(exposure.next(&self.view().space, &|_, _| true)?.1)))
    }
}

impl Space<'_> {
    fn can_be_pushed(&self, part: Part) -> bool {
        self.body_flags(part.shape).is_dynamic() && !self.shapes.flags(part.shape).has(ShapeFlags::SENSOR)
    }

    fn strike(&mut self, body: u16, blast: &Blast) {
        if blast.impulse == Vec2::ZERO {
            return;
        }
        let (mass, velocity, most) =
            (self.bodies.mass(body), self.bodies.velocity(body), self.config.tolerances.max_speed);
        let torque = (blast.point - self.bodies.center(body)).cross(blast.impulse);
        let spin = clamp(velocity.angular() + torque * mass.inverse_inertia, -MAX_SPIN, MAX_SPIN);
        // The change is limited first, so that the square of the speed cannot overflow.
        let change = blast.impulse * min(mass.inverse_mass, HUGE / max(blast.impulse.manhattan(), 1.0));
        let linear = velocity.linear() + change;
        *self.bodies.velocity_mut(body) = Twist::new(linear.capped(most), spin);
        self.jolt(body);
    }
}
