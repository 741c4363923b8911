//! The bodies, as a struct of arrays. A body is an index into each of them.

mod definition;
mod drag;
mod path;
mod save;
mod sleep;
mod state;
mod velocity;

pub use definition::{Body, BodyKind};
pub(crate) use definition::{check_gravity_scale, check_pose, check_velocity};
pub(crate) use drag::Drag;
use drag::{DRAG_CODE, DragCode};
pub(crate) use path::{Hold, Path, PathFlags};
pub(crate) use state::{BodyFlags, Frame, MassData, Movement, Sleep};
use state::{Forces, Identity, Request};

use crate::error::{Capacity, Error};
use crate::geometry::Mass;
use crate::handles::BodyId;
use crate::math::lanes::Twist;
use crate::math::{Pose, Rot, Vec2, invert, max};
use crate::settings::Config;
use crate::storage::{Column, Memory, NONE, Pool, Single, accessors, indices, zeroed};

pub(crate) struct Bodies<'a> {
    shared: Single<'a, Shared>,
    frames: Column<'a, Frame>,
    velocities: Column<'a, Twist>,
    masses: Column<'a, MassData>,
    movements: Column<'a, Movement>,
    forces: Column<'a, Forces>,
    drags: Column<'a, Drag>,
    sleep: Column<'a, Sleep>,
    identities: Column<'a, Identity>,
    flags: Column<'a, BodyFlags>,
    /// The awake bodies. A step visits no others.
    awake: Column<'a, u16>,
    /// For each of those, its place among them.
    places: Column<'a, u16>,
    pool: Pool<'a>,

    // Scratch, which is all zeros between steps.
    paths: Column<'a, Path>,
    /// How fast each body moves along its path: its velocity, plus whatever corrects its position.
    path_velocities: Column<'a, Twist>,
}

#[derive(Clone, Copy)]
struct Shared {
    /// Installed by the first body that has drag.
    drag_code: Option<&'static DragCode>,
    awake_count: u16,
}

impl<'a> Bodies<'a> {
    #[inline(always)]
    pub const fn carve(lasting: &mut Memory<'a>, scratch: &mut Memory<'a>, capacity: usize) -> Self {
        Self {
            shared: lasting.single(),
            frames: lasting.column(capacity),
            velocities: lasting.column(capacity),
            masses: lasting.column(capacity),
            movements: lasting.column(capacity),
            forces: lasting.column(capacity),
            drags: lasting.column(capacity),
            sleep: lasting.column(capacity),
            identities: lasting.column(capacity),
            flags: lasting.column(capacity),
            awake: lasting.column(capacity),
            places: lasting.column(capacity),
            pool: Pool::carve(lasting, capacity),
            paths: scratch.column(capacity),
            path_velocities: scratch.column(capacity),
        }
    }

    accessors! {
    drags;
            frame, fn frame_mut: frames -> Frame;
            velocity, pub fn velocity_mut: velocities -> Twist;
            mass, fn mass_mut: masses -> MassData;
            movement, fn movement_mut: movements -> Movement;
            forces, fn forces_mut: forces -> Forces;
            drag: drags -> Drag;
            sleep, fn sleep_mut: sleep -> Sleep;
            identity, fn identity_mut: identities -> Identity;
            flags, fn flags_mut: flags -> BodyFlags;
            path, fn path_mut: paths -> Path;
            path_velocity, pub fn path_velocity_mut: path_velocities -> Twist;
    }

    pub fn frames(&self) -> &Column<'a, Frame> {
        &self.frames
    }

    pub fn pose(&self, body: u16) -> Pose {
        self.frame(body).pose()
    }

    pub fn center(&self, body: u16) -> Vec2 {
        self.frame(body).center
    }

    pub fn max_extent(&self, body: u16) -> f32 {
        self.movement(body).max_extent
    }

    pub fn tag(&self, body: u16) -> u32 {
        self.identity(body).tag
    }

    pub fn first_shape(&self, body: u16) -> u16 {
        self.identity(body).first_shape
    }

    /// Whether a body has left the world's range.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn has_escaped(&self, body: u16, config: &Config) -> bool {
        let center = self.center(body);
        max(center.x.abs(), center.y.abs()) > config.tolerances.range
    }

    pub fn capacity(&self) -> u16 {
        self.pool.capacity()
    }

    /// The highest index that has been used.
    pub fn high(&self) -> u16 {
        self.pool.high()
    }

    pub fn id(&self, body: u16) -> BodyId {
        BodyId { index: body, generation: self.identity(body).generation }
    }

    /// The index that a game's handle names.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn find(&self, id: BodyId) -> Result<u16, Error> {
        let live = id.index <= self.high() && self.flags(id.index).has(BodyFlags::LIVE) && self.id(id.index) == id;
        live.then_some(id.index).ok_or(Error::StaleHandle)
    }

    /// Adds a body that has been checked. It has no mass yet, and is not awake.
    pub fn add(&mut self, definition: &Body) -> Result<u16, Error> {
        let body = self.pool.take();
        if body == NONE {
            return Err(Error::Full(Capacity::Bodies));
        }
        let rotation = definition.rotation;
        *self.frame_mut(body) = Frame { center: definition.position, rotation, local_center: Vec2::ZERO };
        *self.velocity_mut(body) = definition.initial_velocity();
        *self.forces_mut(body) = Forces { request: Request::NONE, gravity_scale: definition.gravity_scale };
        self.drags[body] = definition.drag;
        self.identity_mut(body).tag = definition.tag;
        *self.flags_mut(body) = definition.flags | BodyFlags::LIVE;
        self.shared.drag_code = self.shared.drag_code.or(definition.drag_code);
        Ok(body)
    }

    /// Frees the slot of a body that is not awake.
    pub fn remove(&mut self, body: u16) {
        let generation = self.identity(body).generation.wrapping_add(1);
        *self.identity_mut(body) = Identity { generation, ..zeroed() };
        (self.masses[body], self.movements[body], self.sleep[body]) = zeroed();
        *self.flags_mut(body) = BodyFlags::EMPTY;
        self.pool.release(body);
    }

    /// Removes every body. The generations go on, so that every handle is stale.
    pub fn clear(&mut self) {
        for body in indices(self.high()) {
            if self.flags(body).has(BodyFlags::LIVE) {
                self.remove(body);
            }
        }
        self.pool.clear();
        *self.shared = zeroed();
    }

    pub fn set_flags(&mut self, body: u16, flags: BodyFlags, on: bool) {
        self.flags_mut(body).set(flags, on);
    }

    pub fn set_tag(&mut self, body: u16, tag: u32) {
        self.identity_mut(body).tag = tag;
    }

    pub fn set_first_shape(&mut self, body: u16, shape: u16) {
        self.identity_mut(body).first_shape = shape;
    }

    pub fn set_max_extent(&mut self, body: u16, max_extent: f32) {
        self.movement_mut(body).max_extent = max_extent;
    }

    /// Moves the centre to the new centre of mass, and leaves the origin where it is.
    pub fn set_mass(&mut self, body: u16, mass: &Mass) {
        let frame = self.frame_mut(body);
        frame.center += frame.rotation.apply(mass.center - frame.local_center);
        frame.local_center = mass.center;
        let inertia = if self.flags(body).has(BodyFlags::FIXED_ROTATION) { 0.0 } else { mass.inertia };
        *self.mass_mut(body) = MassData { inverse_mass: invert(mass.mass), inverse_inertia: invert(inertia) };
    }

    /// Puts a body's centre somewhere else, with no sweep. Its shapes must be out of the broad phase.
    pub fn teleport(&mut self, body: u16, center: Vec2, rotation: Rot) {
        let frame = self.frame_mut(body);
        (frame.center, frame.rotation) = (center, rotation);
    }

    /// Forgets how the last step moved a body.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn reset_movement(&mut self, body: u16) {
        let movement = self.movement_mut(body);
        (movement.displacement, movement.turn) = (Vec2::ZERO, 0.0);
        self.flags_mut(body).set(BodyFlags::DISTURBED, false);
    }

    /// How the last step moved `b`'s centre as seen from `a`, and `a`'s turn as a rotation. It holds for a small turn.
    ///
    /// Bodies that ride together have no such motion, however far they go.
    #[inline(always)]
    pub fn relative_displacement(&self, a: u16, b: u16) -> (Vec2, Rot) {
        let turn = Rot::from_small_angle(self.movement(a).outline_turn());
        let moved = self.movement(b).displacement - self.movement(a).displacement;
        let offset_before = (self.center(b) - self.center(a)) - moved;
        // Written with the cosine less 1, so that a small motion is not lost between two large numbers.
        (moved - offset_before * (turn.cos - 1.0) - offset_before.perp() * turn.sin, turn)
    }
}
