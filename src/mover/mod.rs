//! A character that walks, jumps and slides, and that the game steers directly.
//!
//! A move is computed before the step, in two phases. First the world moves, and the mover is only carried and pushed.
//! Then the mover makes its own motion, against the world as it will stand at the end of the step. Both phases are
//! swept, so nothing is passed through. The step then takes the mover's kinematic body to the result.

mod gait;
mod platforms;
mod scene;
mod shoves;
mod travel;
mod weight;

pub use gait::Gait;
use scene::{Scene, Skip};
use shoves::Shoves;
use travel::Travel;

use crate::bodies::{Body, BodyFlags};
use crate::error::{Error, Quantity};
use crate::events::Party;
use crate::handles::{BodyId, ShapeId};
use crate::math::lanes::Twist;
use crate::math::{Pose, Vec2, min};
use crate::query::QueryFilter;
use crate::shapes::ShapeFlags;
use crate::space::{Burial, Space};
use crate::storage::NONE;
use crate::tuning::{HUGE, MAX_STEP, MIN_STEP, MOVER_DROP_DEPTH, MOVER_SKIN, MOVER_SKIN_SHARE, MOVER_SPEED_ROUNDING};
use crate::world::{AnyWorld, Parts, Shape};

/// Something that a [`Mover`] stands on or has run into.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Surface {
    /// The body, shape and piece that the surface belongs to.
    pub party: Party,
    /// Its outward unit normal.
    pub normal: Vec2,
    /// Whether it is one-way.
    pub one_way: bool,
    /// The surface's conveyor speed, or 0.
    pub(crate) speed: f32,
}

/// A character that the game steers. It is plain data, so to roll back, copy it along with the world's snapshot.
///
/// It has a kinematic body in the world, which sets off sensors, stops bullets, blocks other movers and is found by
/// queries. Call [`advance`](Self::advance) before every step.
///
/// ```
/// use backstop::{Body, Gait, Mover, Settings, Shape, World};
///
/// let mut world = World::<8, 8, 16>::new();
/// world.set_settings(Settings::new().gravity([0.0, -20.0]))?;
/// world.add(Body::fixed().at([0.0, -0.5]), Shape::rect(40.0, 1.0)?)?;
/// world.add(Body::fixed().at([8.0, 0.5]), Shape::rect(10.0, 1.0)?)?; // a ledge, 1 m high
/// let mut hero = Mover::new(&mut world, [0.0, 0.9], Shape::rect(0.6, 1.8)?, Gait::new([0.0, 1.0]))?;
///
/// for _ in 0..120 {
///     hero.walk(4.0);
///     if hero.on_ground() && hero.on_wall() {
///         hero.jump(8.0);
///     }
///     hero.advance(&mut world, 1.0 / 60.0)?;
///     world.step(1.0 / 60.0)?;
/// }
/// assert!(hero.on_ground() && (hero.position().y - 1.9).abs() < 1e-3);
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias = "b2World_CastMover")]
pub struct Mover {
    pub(crate) body: BodyId,
    pub(crate) shape: ShapeId,
    pub(crate) gait: Gait,
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
    /// The horizontal velocity inherited from the last platform that it rode, which lasts until it lands.
    pub(crate) inherited_velocity: Vec2,
    pub(crate) ground: Option<Surface>,
    pub(crate) wall: Option<Surface>,
    pub(crate) ceiling: Option<Surface>,
    pub(crate) crushed: bool,
    pub(crate) dropping: bool,
}

impl Mover {
    /// Adds a mover's body to a world, with its origin at `position`.
    ///
    /// The shape is a box, a capsule or any other convex one, and never turns. Its filter, tag and events apply.
    /// To be rid of the mover, remove its [`body`](Self::body).
    ///
    /// # Errors
    /// Those of [`AnyWorld::add`]; if a value is outside the range that [`Gait`] gives; or if the shape is a segment,
    /// a chain, a tile map or a sensor.
    pub fn new(world: &mut AnyWorld, position: impl Into<Vec2>, shape: Shape, gait: Gait) -> Result<Self, Error> {
        let position = position.into();
        gait.check(world.settings().unit)?;
        if shape.convex()?.hull().inner_radius() <= 0.0 || shape.properties.flags.has(ShapeFlags::SENSOR) {
            return Err(Error::WrongShapeKind);
        }
        let body = world.add(Body::kinematic().at(position), shape)?;
        let bodies = &mut world.parts().space.bodies;
        bodies.set_flags(body.index, BodyFlags::MOVER, true);
        bodies.set_carry(body.index, Vec2::ZERO);
        let shape = world.body(body)?.shapes().next().unwrap_or_default();
        Ok(Self::at_rest(body, shape, gait, position))
    }

    const fn at_rest(body: BodyId, shape: ShapeId, gait: Gait, position: Vec2) -> Self {
        Self {
            body,
            shape,
            gait,
            position,
            velocity: Vec2::ZERO,
            inherited_velocity: Vec2::ZERO,
            ground: None,
            wall: None,
            ceiling: None,
            crushed: false,
            dropping: false,
        }
    }

    /// Sets its level speed over whatever it rides, in units a second. Positive is towards +x, or if that is up or
    /// down, towards +y. It keeps that speed until a wall stops it.
    pub fn walk(&mut self, speed: f32) {
        self.set_speed(self.gait.forward(), speed);
    }

    /// Sets its upward speed, in units a second, whether or not it is on the ground.
    pub fn jump(&mut self, speed: f32) {
        self.set_speed(self.gait.up, speed);
    }

    fn set_speed(&mut self, axis: Vec2, speed: f32) {
        // The other component is dropped if it is not finite, so that a valid speed replaces an invalid one.
        let other = Some(self.velocity.dot(axis.perp())).filter(|other| other.is_finite()).unwrap_or(0.0);
        if axis != Vec2::ZERO {
            self.velocity = axis * speed + axis.perp() * other;
        }
    }

    /// Sets its whole velocity, in units a second. On the ground, any downward part is dropped.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) {
        self.velocity = velocity.into();
    }

    /// Makes the next move drop through the one-way platform that it stands on, if it stands on one.
    pub fn drop_through(&mut self) {
        self.dropping = true;
    }

    /// Works out its move for the coming step of `dt` seconds, gravity included, and sends its body there.
    ///
    /// Call it once before every [`step`](AnyWorld::step), with the same `dt`, after setting the velocities of
    /// platforms. It does nothing if `dt` is 0 or the body is disabled, as it is once it has left the world's range.
    ///
    /// # Errors
    /// If its body or shape has been removed, the body is no longer kinematic, the shape has become a segment, the speed
    /// is not finite or is over 10 km/s, or `dt` is neither 0 nor from 0.00001 to 0.25.
    pub fn advance(&mut self, world: &mut AnyWorld, dt: f32) -> Result<(), Error> {
        let parts = &mut world.parts();
        let Space { bodies, shapes, config, .. } = &parts.space;
        let body = bodies.find(self.body)?;
        let (shape, flags) = (shapes.find(self.shape)?, bodies.flags(body));
        if !flags.has(BodyFlags::KINEMATIC) {
            return Err(Error::WrongBodyKind);
        } else if shapes.outline(shape).inner_radius <= 0.0 {
            return Err(Error::WrongShapeKind);
        } else if dt == 0.0 || flags.has(BodyFlags::DISABLED) {
            return Ok(());
        }
        Quantity::Time.within(dt, MIN_STEP, MAX_STEP)?;
        Quantity::Velocity.vector(self.velocity, HUGE)?;
        Quantity::Velocity.within(self.velocity.length(), 0.0, MOVER_SPEED_ROUNDING * config.tolerances.max_speed)?;

        // If moves and steps did not alternate, the body is not where the mover is. It is teleported back, since
        // sweeping it there would hit whatever lies between.
        let (start, frame) = (self.position, *bodies.frame(body));
        if (frame.center - start).manhattan() > config.tolerances.reach {
            parts.rebuild(body, &|space| space.bodies.teleport(body, start, frame.rotation));
        }
        self.leave_tiles(parts, shape, dt);
        let space = &mut parts.space;
        let platform_travel = space.cover_coming_step(dt, body);
        let shoves = self.find_shoves(space, shape, dt, platform_travel);
        let mut travel = self.begin(space, shape, dt);
        (travel.scene.shoves, travel.platforms_move) = (shoves, platform_travel > 0.0);
        self.travel(&mut travel);
        let Travel { pushes, expected_displacement, .. } = travel;

        for (other, velocity_change) in pushes {
            space.bodies.velocity_mut(other).add(velocity_change, 0.0);
            space.jolt(other);
        }
        let velocity = (self.position - space.bodies.center(body)) * (1.0 / dt);
        let twist = Twist::new(velocity, 0.0);
        if self.crushed {
            // Without a carry, its body stops yielding. What is caught against it is then squeezed, and reported.
            space.bodies.set_force(body, Vec2::ZERO, 0.0);
        } else {
            space.bodies.set_carry(body, expected_displacement);
        }
        if core::mem::replace(space.bodies.velocity_mut(body), twist) != twist || velocity != Vec2::ZERO {
            space.jolt(body);
        }
        Ok(())
    }

    /// If it is inside a tile map, teleports it to the nearest open place.
    #[inline(never)]
    fn leave_tiles(&mut self, parts: &mut Parts, shape: u16, dt: f32) {
        let (space, body) = (&parts.space, self.body.index);
        let Some(grid) = self.begin(space, shape, dt).scene.enclosing_tile_map(self.position) else { return };
        let burial = Burial { space, body, pose: Pose::at(self.position), mask: self.gait.blocked_by };
        if let Some(shift) = space.way_out(&burial, grid).filter(|&shift| shift != Vec2::ZERO) {
            (self.position, self.ground) = (self.position + shift, None);
            let (position, rotation) = (self.position, space.bodies.frame(body).rotation);
            parts.rebuild(body, &|space| space.bodies.teleport(body, position, rotation));
        }
    }

    /// Finds the dynamic bodies that will be driven towards it, and enlarges their boxes so that searches meet them.
    #[inline(never)]
    fn find_shoves(&self, space: &mut Space, shape: u16, dt: f32, platform_travel: f32) -> Shoves {
        let (scene, motion) = (self.begin(space, shape, dt).scene, (self.velocity + self.inherited_velocity) * dt);
        let shoves = scene.find_shoves(self.position, motion, self.ground.as_ref(), platform_travel);
        shoves.cover(space);
        shoves
    }

    fn begin<'a>(&self, space: &'a Space<'a>, shape: u16, dt: f32) -> Travel<'a> {
        let (own, unit, gait) = (space.shapes.role(shape).filter, space.config.settings.unit, &self.gait);
        let filter = QueryFilter::from(own).mask(own.mask & gait.blocked_by).ignoring(self.body);
        let skin = min(MOVER_SKIN * unit, MOVER_SKIN_SHARE * space.shapes.outline(shape).inner_radius);
        Travel {
            scene: Scene {
                space,
                filter,
                hull: space.shapes.hull(shape),
                skin,
                dt,
                carry: Vec2::ZERO,
                shoves: Shoves::default(),
            },
            up: gait.up,
            slope: gait.slope(),
            step_height: gait.step(unit),
            snap_distance: gait.snap(unit),
            max_impulse: gait.push_force * dt,
            position: self.position,
            velocity: self.velocity,
            inherited_velocity: self.inherited_velocity,
            ground_displacement: Vec2::ZERO,
            expected_displacement: Vec2::ZERO,
            pusher: None,
            ground: None,
            wall: None,
            ceiling: None,
            crushed: false,
            platforms_move: false,
            pushes: heapless::Vec::new(),
        }
    }

    fn travel(&mut self, travel: &mut Travel) {
        let (up, dt, config) = (travel.up, travel.scene.dt, &*travel.scene.space.config);
        if let Some(ground) = &self.ground {
            travel.ride(ground);
        }
        travel.yield_to_platforms(self.position, self.ground.map_or(NONE, |ground| ground.party.body.index));
        travel.resolve_overlaps();

        let gravity_gain = config.settings.gravity * (self.gait.gravity_scale * dt);
        let mut ground = self.ground.filter(|ground| ground.normal.dot(up) > 0.0);
        if self.dropping && ground.take_if(|ground| ground.one_way).is_some() {
            // Lowers the foot below the top of the platform, which then stops being solid to it.
            travel.move_until_blocked(&mut (up * (-MOVER_DROP_DEPTH * travel.scene.skin)), Skip::OneWay);
        }
        let rise = (self.velocity + gravity_gain * 0.5).dot(up) * dt;
        // The mover lands on a platform that catches up with it from below, even while it is rising.
        let caught = travel.pusher.filter(|&(by, distance)| travel.is_walkable(by.normal) && rise <= distance);
        let walking = ground.filter(|_| rise <= 0.0).or(caught.map(|(by, _)| by));
        if let Some(ground) = walking {
            travel.velocity = travel.horizontal(travel.velocity);
            travel.walk(travel.without_push((travel.velocity + travel.inherited_velocity) * dt), ground.normal);
        }
        if travel.ground.is_none() {
            let before = travel.velocity;
            travel.velocity += gravity_gain;
            travel.velocity -= up * min(travel.velocity.dot(up) + self.gait.max_fall_speed, 0.0);
            // The mean of the two velocities follows the parabola exactly.
            let motion = travel.without_push(((before + travel.velocity) * 0.5 + travel.inherited_velocity) * dt);
            travel.move_in_air(if walking.is_some() { up * motion.dot(up) } else { motion });
        }

        travel.round_corners(self.position);
        travel.hover_over_dynamic_ground();

        if travel.ground.is_some() {
            travel.inherited_velocity = Vec2::ZERO;
        } else if self.ground.is_some() {
            // On leaving the ground, the mover inherits the ground's velocity. The horizontal part is stored
            // separately, so that `walk` does not overwrite it.
            let ride = travel.ground_displacement * (1.0 / dt);
            travel.inherited_velocity = travel.horizontal(ride);
            travel.velocity += ride - travel.inherited_velocity;
        }
        self.velocity = travel.velocity.capped(config.tolerances.max_speed);
        (self.position, self.inherited_velocity, self.dropping) = (travel.position, travel.inherited_velocity, false);
        (self.ground, self.wall, self.ceiling) = (travel.ground, travel.wall, travel.ceiling);
        self.crushed = travel.crushed;
    }

    /// Puts it at rest at `position`, without sweeping it there. Teleporting only its body has no lasting effect.
    ///
    /// # Errors
    /// Those of [`AnyWorld::teleport`].
    pub fn teleport(&mut self, world: &mut AnyWorld, position: impl Into<Vec2>) -> Result<(), Error> {
        let position = position.into();
        world.teleport(self.body, position, 0.0)?;
        let bodies = &mut world.parts().space.bodies;
        *bodies.velocity_mut(self.body.index) = Twist::ZERO;
        bodies.set_carry(self.body.index, Vec2::ZERO);
        *self = Self::at_rest(self.body, self.shape, self.gait, position);
        Ok(())
    }

    /// Follows a [shift](AnyWorld::shift_origin) of its world's origin to this point.
    ///
    /// # Errors
    /// If the point is not finite, or its position would pass 1e12.
    pub fn shift_origin(&mut self, origin: impl Into<Vec2>) -> Result<(), Error> {
        let position = self.position - origin.into();
        Quantity::Position.vector(position, crate::tuning::MAX_QUERY_LENGTH).map(|()| self.position = position)
    }

    /// The mover's movement settings.
    pub const fn gait(&self) -> Gait {
        self.gait
    }

    /// Changes the mover's movement settings.
    ///
    /// # Errors
    /// If a value is outside the range that [`Gait`] gives.
    pub fn set_gait(&mut self, world: &AnyWorld, gait: Gait) -> Result<(), Error> {
        gait.check(world.settings().unit).map(|()| self.gait = gait)
    }

    /// Its body, to which a game may add sensors.
    pub const fn body(&self) -> BodyId {
        self.body
    }

    /// Its shape, which a game may [replace](AnyWorld::replace_shape) to crouch.
    pub const fn shape(&self) -> ShapeId {
        self.shape
    }

    /// Where its origin is after the last move. Its body gets there in the step that follows.
    pub const fn position(&self) -> Vec2 {
        self.position
    }

    /// Its own velocity, in units a second, without that of what it rides. On the ground it is level.
    pub const fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// What it stands on.
    pub const fn ground(&self) -> Option<Surface> {
        self.ground
    }

    /// The wall, steep slope or crate that the last move ran into.
    pub const fn wall(&self) -> Option<Surface> {
        self.wall
    }

    /// The ceiling that the last move ran into.
    pub const fn ceiling(&self) -> Option<Surface> {
        self.ceiling
    }

    /// Whether it stands on [something](Self::ground).
    pub const fn on_ground(&self) -> bool {
        self.ground.is_some()
    }

    /// Whether the last move ran into a [wall](Self::wall).
    pub const fn on_wall(&self) -> bool {
        self.wall.is_some()
    }

    /// Whether the last move ran into a [ceiling](Self::ceiling).
    pub const fn on_ceiling(&self) -> bool {
        self.ceiling.is_some()
    }

    /// Whether the last move left it no room, as between a platform and a wall. The platform goes into it, and it
    /// stays out of the wall.
    pub const fn is_crushed(&self) -> bool {
        self.crushed
    }
}
