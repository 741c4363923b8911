//! Projectiles: points that are not bodies. In each step, one is cast along the straight chord of its parabola.

use core::fmt;

use crate::bodies::Bodies;
use crate::ccd::sweep::{Cast, Outcome, Target};
use crate::ccd::{Counters, Sweep, SweptPair};
use crate::error::{Capacity, Error, Quantity};
use crate::events::Party;
use crate::geometry::Hull;
use crate::geometry::cast::cast_point;
use crate::handles::BodyId;
use crate::math::{Bounds, Pose, Vec2, clamp, max, min};
use crate::query::{QueryFilter, Rank};
use crate::shapes::Piece;
use crate::space::Space;
use crate::tuning::{
    CAST_ROUNDING, MAX_GRAVITY_SCALE, MAX_QUERY_LENGTH, MAX_RESTITUTION, MAX_STEP, MIN_STEP, ONE_WAY_MIN_COS,
    PROJECTILE_BOUNCE_GAP, PROJECTILE_LIFETIME, PROJECTILE_MAX_HITS, PROJECTILE_PIERCE_DEPTH, PROJECTILE_TARGET_SHARE,
    PROJECTILE_TOLERANCE,
};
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

fn advance_all(
    shots: &mut [Projectile],
    world: &mut AnyWorld,
    dt: f32,
    filter: QueryFilter,
    decide: Decide,
) -> Result<usize, Error> {
    if dt == 0.0 {
        return Ok(shots.len());
    }
    Quantity::Time.within(dt, MIN_STEP, MAX_STEP)?;
    let config = *world.parts().space.config;
    let (gravity, range) = (config.settings.gravity, config.tolerances.range);
    Ok(compact(shots, &mut |shot| {
        let mut filter = filter.mask(filter.filter.mask & shot.mask);
        if shot.shooter != BodyId::default() {
            filter = filter.ignoring(shot.shooter);
        }
        advance(shot, world, dt, gravity * shot.gravity_scale, &filter, decide)
            && shot.position.x.abs() <= range
            && shot.position.y.abs() <= range
    }))
}

/// A projectile's straight path from one time in the step to another.
struct Chord {
    from: Vec2,
    motion: Vec2,
    start: f32,
    span: f32,
    dt: f32,
    /// Whether the projectile may start inside something that it has already pierced.
    piercing: bool,
}

/// Takes one projectile through a step, and says whether it is still in flight.
fn advance(
    shot: &mut Projectile,
    world: &mut AnyWorld,
    dt: f32,
    gravity: Vec2,
    filter: &QueryFilter,
    decide: Decide,
) -> bool {
    let (life, mut piercing) = (shot.life.abs(), shot.life < 0.0);
    let (mut time, end, mut hits) = (0.0, min(life, dt), 0);
    let mut hit_moving_body = false;
    'chords: loop {
        let span = max(end - time, 0.0);
        let motion = (shot.velocity + gravity * (0.5 * span)) * span;
        let chord = Chord { from: shot.position, motion, start: time, span, dt, piercing };
        let (start_velocity, mut after) = (shot.velocity, Rank::BEFORE_ALL);
        let at = |fraction: f32| (chord.from + motion * fraction, start_velocity + gravity * (span * fraction));
        let mut nudge = Vec2::ZERO;
        piercing = false;
        loop {
            let view = world.view();
            let space = &view.space;
            let Some(found) = chord.first_after(space, filter, after, &mut piercing) else {
                (shot.position, shot.velocity) = at(1.0);
                shot.position += nudge;
                break 'chords;
            };
            let fraction = found.rank.fraction;
            let now = time + span * fraction;
            ((shot.position, shot.velocity), shot.life) = (at(fraction), life - now);
            let hit = space.hit(found.rank, shot.position, found.normal, motion, filter);
            let (normal, touch) = (hit.normal, space.config.tolerances.touch);
            let sweep = chord.sweep_of(&space.bodies, hit.party.body.index);
            let surface_motion =
                sweep.translation + (hit.point - sweep.center - sweep.translation * fraction).perp() * sweep.turn;
            let strike = Strike { projectile: *shot, target: hit.party, time: now, point: hit.point, normal };
            (hits, hit_moving_body) = (hits + 1, hit_moving_body || surface_motion != Vec2::ZERO);
            match decide(world, &strike) {
                Fate::Pierce => {
                    // If the step would end on the surface itself, the projectile is nudged inside, or the next step
                    // would report this hit again.
                    let (depth, minimum) = (
                        normal.dot(surface_motion - motion) * (1.0 - fraction),
                        PROJECTILE_PIERCE_DEPTH * chord.rounding(),
                    );
                    nudge = normal * if found.inside { 0.0 } else { min(depth - minimum, 0.0) };
                    (after, piercing) = (found.rank, true);
                }
                Fate::Bounce(restitution) if !found.inside && span > 0.0 => {
                    // The bounce is placed just short of the surface on the incoming path, which is known to be clear.
                    let closing = normal.dot(surface_motion - motion);
                    let bounce_at = max(fraction - PROJECTILE_BOUNCE_GAP * touch / max(closing, touch), 0.0);
                    ((shot.position, shot.velocity), time) = (at(bounce_at), time + span * bounce_at);
                    let approach = normal.dot(surface_motion) / span - normal.dot(shot.velocity);
                    // Even with no restitution, the projectile leaves fast enough for its next chord to clear the
                    // surface against gravity.
                    let minimum = max(-0.5 * normal.dot(gravity) * (end - time), 0.0) + touch / dt;
                    let leave = max(clamp(restitution, 0.0, MAX_RESTITUTION) * approach, minimum);
                    shot.velocity += normal * max(approach + leave, 0.0);
                    if hits < PROJECTILE_MAX_HITS && shot.velocity.manhattan() <= MAX_QUERY_LENGTH {
                        continue 'chords;
                    }
                }
                Fate::Stop | Fate::Bounce(_) => return false,
            }
            if hits >= PROJECTILE_MAX_HITS || shot.velocity.manhattan() > MAX_QUERY_LENGTH {
                break 'chords;
            }
        }
    }
    shot.life = if piercing { dt - life } else { life - dt };
    life > dt && !(hit_moving_body && hits >= PROJECTILE_MAX_HITS) && shot.velocity.manhattan() <= MAX_QUERY_LENGTH
}

#[derive(Clone, Copy)]
struct Found {
    rank: Rank,
    normal: Vec2,
    inside: bool,
}

impl Chord {
    /// A bound on the rounding error of a point on the chord.
    fn rounding(&self) -> f32 {
        CAST_ROUNDING * (self.from.manhattan() + self.motion.manhattan())
    }

    /// A body's motion over the chord's part of the step, taken as steady.
    fn sweep_of(&self, bodies: &Bodies, body: u16) -> Sweep {
        let (back, share) = (self.start / self.dt - 1.0, self.span / self.dt);
        let (frame, moved) = (bodies.frame(body), bodies.movement(body));
        let (displacement, turn) =
            if bodies.flags(body).is_awake() { (moved.displacement, moved.turn) } else { (Vec2::ZERO, 0.0) };
        Sweep {
            local_center: frame.local_center,
            center: frame.center + displacement * back,
            rotation: frame.rotation.turned(turn * back),
            translation: displacement * share,
            turn: turn * share,
        }
    }

    /// The first hit that ranks after `after`. Sets `still_piercing` if the chord starts inside something that the
    /// projectile has pierced.
    fn first_after(
        &self,
        space: &Space,
        filter: &QueryFilter,
        after: Rank,
        still_piercing: &mut bool,
    ) -> Option<Found> {
        let mut first = Found { rank: Rank::AFTER_ALL, normal: Vec2::ZERO, inside: false };
        // The search finds moving bodies too, because a body's box in the tree covers the whole of its last step.
        space.walk(Bounds::point(self.from), self.motion, after.fraction, filter, &mut |part, piece| {
            let sweep = self.sweep_of(&space.bodies, space.shapes.body(part.shape));
            if let Some((Cast { fraction, normal }, depth)) = self.cast_at(piece, &sweep, space.config.tolerances.touch)
            {
                let (rank, inside) = (Rank::new(fraction, part), depth >= 0.0);
                let on_top = |up| !inside && sweep.sample(fraction).rotation.apply(up).dot(normal) > ONE_WAY_MIN_COS;
                // A projectile that is inside by no more than rounding, and heading in, has not hit this piece yet.
                let entering = depth <= self.rounding() && normal.dot(self.motion) < 0.0;
                if inside && self.piercing && !entering {
                    *still_piercing = true;
                } else if piece.up.is_none_or(on_top) && after < rank && rank < first.rank {
                    first = Found { rank, normal, inside };
                }
            }
            first.rank.fraction
        });
        (first.rank != Rank::AFTER_ALL).then_some(first)
    }

    /// Casts the chord at a moving piece. Also returns how deep inside the chord starts: negative if outside.
    fn cast_at(&self, piece: &Piece, sweep: &Sweep, touch: f32) -> Option<(Cast, f32)> {
        let (hull, pose) = (piece.hull, Pose::about(sweep.local_center, sweep.center, sweep.rotation));
        let from = pose.to_local(self.from);
        if sweep.turn == 0.0 || hull.is_circle_about(sweep.local_center) {
            let cast = cast_point(from, pose.rotation.undo(self.motion - sweep.translation), hull, hull.radius)?;
            let depth = if cast.fraction > 0.0 { -1.0 } else { hull.radius - hull.nearest(from).0 };
            return Some((Cast { normal: pose.rotation.apply(cast.normal), ..cast }, depth));
        }
        let path = Sweep { translation: self.motion, ..Sweep::still(Pose::at(self.from)) };
        let mut pair = SweptPair::new(hull, sweep, Hull::POINT, &path);
        let counters = &mut Counters::default();
        let start = pair.axis(0.0, counters);
        if start.gap <= 0.0 {
            return Some((Cast { fraction: 0.0, normal: start.normal }, -start.gap));
        }
        // The target is a small positive gap, because a point can never overlap a segment.
        let gap = min(touch, PROJECTILE_TARGET_SHARE * start.gap);
        match pair.first_touch(start, Target { gap, tolerance: PROJECTILE_TOLERANCE * gap }, counters) {
            Outcome::Touching(fraction) | Outcome::Failed(fraction) => {
                Some((Cast { fraction, normal: pair.axis(fraction, counters).normal }, -1.0))
            }
            Outcome::Separated | Outcome::Overlapped => None,
        }
    }
}
