//! Projectiles: points that are not bodies. In each step, one is cast along the straight chord of its parabola.

mod flight;

use core::fmt;

use flight::advance_all;

use crate::error::{Capacity, Error, Quantity};
use crate::events::Party;
use crate::handles::BodyId;
use crate::math::Vec2;
use crate::query::QueryFilter;
use crate::tuning::{MAX_GRAVITY_SCALE, MAX_QUERY_LENGTH, PROJECTILE_LIFETIME};
use crate::world::AnyWorld;

/// A point in flight, in 32 bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Projectile {
    position: Vec2,
    velocity: Vec2,
    /// The seconds left. The sign bit is a flag, set while the projectile is inside something that it has pierced: a
    /// field for it would make a projectile 36 bytes.
    pub(crate) life: f32,
    gravity_scale: f32,
    shooter: BodyId,
    mask: u16,
    tag: u16,
}

const _: () = assert!(size_of::<Projectile>() == 32);

impl Projectile {
    const ZERO: Self = Self {
        position: Vec2::ZERO,
        velocity: Vec2::ZERO,
        life: 0.0,
        gravity_scale: 0.0,
        shooter: BodyId::from_bits(0),
        mask: 0,
        tag: 0,
    };

    /// A projectile that starts at `position` with a velocity in units a second, falls, and lasts for 10 seconds.
    pub fn new(position: impl Into<Vec2>, velocity: impl Into<Vec2>) -> Self {
        let (position, velocity) = (position.into(), velocity.into());
        Self { position, velocity, life: PROJECTILE_LIFETIME, gravity_scale: 1.0, mask: u16::MAX, ..Self::ZERO }
    }

    /// The seconds after which it is gone.
    pub const fn lifetime(self, seconds: f32) -> Self {
        Self { life: seconds, ..self }
    }

    /// The share of the world's gravity that it feels, from -1,000 to 1,000.
    pub const fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// The body that it never hits.
    pub const fn fired_by(self, shooter: BodyId) -> Self {
        Self { shooter, ..self }
    }

    /// It hits only shapes in one of these categories.
    pub const fn mask(self, mask: u16) -> Self {
        Self { mask, ..self }
    }

    /// A number of the game's own, such as the kind of shot.
    pub const fn tagged(self, tag: u16) -> Self {
        Self { tag, ..self }
    }

    /// The projectile's position, in the world.
    pub const fn position(&self) -> Vec2 {
        self.position
    }

    /// Its velocity, in units a second.
    pub const fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// The seconds that it has left.
    pub const fn time_left(&self) -> f32 {
        self.life.abs()
    }

    /// The body that it was [fired by](Self::fired_by).
    pub const fn shooter(&self) -> BodyId {
        self.shooter
    }

    /// The number that it was [tagged](Self::tagged) with.
    pub const fn tag(&self) -> u16 {
        self.tag
    }

    /// What [`gravity_scale`](Self::gravity_scale) has set, or the default.
    pub const fn get_gravity_scale(&self) -> f32 {
        self.gravity_scale
    }

    /// What [`mask`](Self::mask) has set, or the default.
    pub const fn get_mask(&self) -> u16 {
        self.mask
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        Quantity::Position.vector(self.position, MAX_QUERY_LENGTH)?;
        Quantity::Velocity.vector(self.velocity, MAX_QUERY_LENGTH)?;
        Quantity::Time.within(self.life, f32::MIN_POSITIVE, f32::MAX)?;
        Quantity::Gravity.signed(self.gravity_scale, MAX_GRAVITY_SCALE)
    }
}

/// A projectile at the moment when it hits something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Strike {
    /// The projectile, with its position and velocity at that moment.
    pub projectile: Projectile,
    /// The body, shape and piece that are hit.
    pub target: Party,
    /// The time of the hit, in seconds from the start of the step.
    pub time: f32,
    /// The point that is hit, in the world.
    pub point: Vec2,
    /// The target's outward unit normal.
    pub normal: Vec2,
}

/// What the game decides should happen to a projectile at a [`Strike`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Fate {
    /// The projectile is gone.
    #[default]
    Stop,
    /// It flies on, and does not hit that shape or tile again until it has left it.
    Pierce,
    /// It bounces with this restitution, which is kept from 0 to 10. If it is inside the target, it stops.
    Bounce(f32),
}

/// Room for `N` [projectiles](Projectile), which the game owns. They push nothing, and do not hit each other.
///
/// ```
/// use backstop::{Body, Fate, Projectile, Projectiles, QueryFilter, Shape, World};
///
/// let mut world = World::<4, 4, 4>::new();
/// let can = world.add(Body::dynamic().at([10.0, 0.0]), Shape::rect(0.1, 0.2)?)?;
/// let mut shots = Projectiles::<200>::new();
/// shots.fire(Projectile::new([0.0, 0.0], [800.0, 0.0]).lifetime(2.0))?;
///
/// world.step(1.0 / 60.0)?;
/// shots.step(&mut world, 1.0 / 60.0, QueryFilter::new(), |world, strike| {
///     // Only a dynamic body takes an impulse.
///     let _ = world.apply_impulse_at(strike.target.body, strike.projectile.velocity() * 1e-4, strike.point);
///     Fate::Stop
/// })?;
/// assert!(shots.is_empty() && world.body(can)?.velocity().x > 3.9);
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Projectiles<const N: usize> {
    slots: [Projectile; N],
    len: usize,
}

impl<const N: usize> Projectiles<N> {
    /// An empty pool. It is all zeros, so in a `static` it takes no flash.
    pub const fn new() -> Self {
        Self { slots: [Projectile::ZERO; N], len: 0 }
    }

    /// Adds a projectile. One that starts inside a shape hits it at time 0.
    ///
    /// # Errors
    /// If the pool is full, a value is not finite or is past its limit, or the lifetime is not positive.
    pub fn fire(&mut self, projectile: Projectile) -> Result<(), Error> {
        projectile.check()?;
        *self.slots.get_mut(self.len).ok_or(Error::Full(Capacity::Projectiles))? = projectile;
        self.len += 1;
        Ok(())
    }

    /// Flies every projectile through the `dt` seconds that the world has just stepped, so call it after each
    /// [`step`](AnyWorld::step). Targets are met where they were at each moment of that step.
    ///
    /// A projectile hits what both `filter` and its own mask accept, and its shooter takes the place of the body that
    /// `filter` ignores. `decide` is asked about each projectile's hits in their order, and may change the world.
    /// Projectiles whose time is up, or that have left the world's range, are dropped.
    ///
    /// # Errors
    /// If `dt` is neither 0, which does nothing, nor from 0.00001 to 0.25.
    pub fn step(
        &mut self,
        world: &mut AnyWorld,
        dt: f32,
        filter: QueryFilter,
        mut decide: impl FnMut(&mut AnyWorld, &Strike) -> Fate,
    ) -> Result<(), Error> {
        self.len = advance_all(self.slots.get_mut(..self.len).unwrap_or(&mut []), world, dt, filter, &mut decide)?;
        Ok(())
    }

    /// Replaces those in flight with `count` that have been checked.
    pub(crate) fn refill(&mut self, count: usize, shots: impl Iterator<Item = Projectile>) -> Result<(), Error> {
        let slots = self.slots.get_mut(..count).ok_or(Error::Full(Capacity::Projectiles))?;
        slots.iter_mut().zip(shots).for_each(|(slot, shot)| *slot = shot);
        self.len = count;
        Ok(())
    }

    /// The projectiles in flight, oldest first.
    pub fn iter(&self) -> core::slice::Iter<'_, Projectile> {
        self.slots.get(..self.len).unwrap_or(&[]).iter()
    }

    /// Keeps only the projectiles that `keep` picks.
    pub fn retain(&mut self, mut keep: impl FnMut(&Projectile) -> bool) {
        self.len = compact(self.slots.get_mut(..self.len).unwrap_or(&mut []), &mut |shot| keep(shot));
    }

    /// Follows a [shift](AnyWorld::shift_origin) of the world's origin to this point.
    ///
    /// # Errors
    /// If the point is not finite, or a position would pass 1e12.
    pub fn shift_origin(&mut self, origin: impl Into<Vec2>) -> Result<(), Error> {
        let origin = origin.into();
        let mut shifted = self.iter().map(|shot| shot.position - origin).chain([origin]);
        shifted.try_for_each(|position| Quantity::Position.vector(position, MAX_QUERY_LENGTH))?;
        self.slots.iter_mut().take(self.len).for_each(|shot| shot.position -= origin);
        Ok(())
    }

    /// How many are in flight.
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether none is in flight.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Drops every projectile.
    pub const fn clear(&mut self) {
        self.len = 0;
    }
}

impl<const N: usize> Default for Projectiles<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, const N: usize> IntoIterator for &'a Projectiles<N> {
    type Item = &'a Projectile;
    type IntoIter = core::slice::Iter<'a, Projectile>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<const N: usize> fmt::Debug for Projectiles<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

#[cfg(feature = "defmt")]
impl<const N: usize> defmt::Format for Projectiles<N> {
    fn format(&self, f: defmt::Formatter) {
        self.iter().as_slice().format(f);
    }
}

type Decide<'a> = &'a mut dyn FnMut(&mut AnyWorld, &Strike) -> Fate;

/// Moves the projectiles that are kept to the front, in their order, and counts them.
fn compact(shots: &mut [Projectile], keep: &mut dyn FnMut(&mut Projectile) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..shots.len() {
        if let Some(mut shot) = shots.get(index).copied()
            && keep(&mut shot)
            && let Some(slot) = shots.get_mut(kept)
        {
            (*slot, kept) = (shot, kept + 1);
        }
    }
    kept
}
