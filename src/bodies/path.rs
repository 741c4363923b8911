//! Where a body is at each moment of a step. Times are seconds from the step's start.
//!
//! A *path* is a straight line with a steady turn. The solver proposes it, the sweep clears it, and only then does
//! the body move along it.

use super::{Bodies, BodyFlags, Request};
use crate::ccd::Sweep;
use crate::math::lanes::Twist;
use crate::math::{Pose, Vec2};
use crate::storage::{Column, flags, linked, zeroed};

flags! {
    PathFlags: u8 {
        /// Nothing supports the body, so it follows gravity's parabola.
        FALLING = 0,
        /// The body is in the island that an impact is solving, and has yet to be planned again.
        IN_IMPACT = 1,
        /// The body has stood on a one-way shape in this step.
        LANDING = 2,
        /// The body has been given its reserve of impacts. For a mover, it has carried a body into a conflict.
        RESERVED = 3,
        /// Some shape's pairs are not up to date, so the body searches the trees for what it may hit.
        UNPAIRED = 4,
        /// The report lists the body as clamped.
        CLAMPED = 5,
        /// The body was solved with joints, so its velocity is that at the end of its path, and changes along it.
        CURVED = 6,
        /// The impact that is being solved found it so deep in something that it must be backed off.
        SUNK = 7,
    }
}

/// What is done with a body that has no impacts left. Once its reserve is gone, it only ever moves down this list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
#[repr(u8)]
pub(crate) enum Hold {
    Free = 0,
    /// It keeps still in the world.
    Still,
    /// It keeps still in the frame of a kinematic body.
    Carried,
    /// It keeps still even when a kinematic body comes, so that it is never pushed into static geometry.
    Pinned,
}

#[derive(Clone, Copy)]
pub(crate) struct Path {
    /// The time for which the body's frame stands.
    pub time: f32,
    /// What rounding has left out of its moves in this step.
    shortfall: Vec2,
    /// The kinematic body that carries it while it is held.
    pub carrier: u16,
    pub hold: Hold,
    pub flags: PathFlags,
}

impl<'a> Bodies<'a> {
    pub fn path_velocities(&self) -> &Column<'a, Twist> {
        &self.path_velocities
    }

    pub fn set_path_flags(&mut self, body: u16, flags: PathFlags, on: bool) {
        self.path_mut(body).flags.set(flags, on);
    }

    pub fn set_hold(&mut self, body: u16, hold: Hold, carrier: u16) {
        let path = self.path_mut(body);
        (path.hold, path.carrier) = (hold, carrier);
    }

    /// Notes that two bodies hold each other up, so that neither follows gravity's parabola.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn support(&mut self, a: u16, b: u16) {
        self.set_path_flags(a, PathFlags::FALLING, false);
        self.set_path_flags(b, PathFlags::FALLING, false);
    }

    /// Notes that a body stands on a one-way shape, which then stays solid to it until they part.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn land(&mut self, body: u16) {
        self.path_mut(body).flags.set(PathFlags::LANDING, true);
        self.flags_mut(body).set(BodyFlags::LANDED, true);
    }

    /// The body whose path this one follows: its carrier, or itself.
    pub fn leader(&self, body: u16) -> u16 {
        let path = self.path(body);
        if path.hold == Hold::Carried { path.carrier } else { body }
    }

    /// Whether a kinematic body is a character mover that is not crushed.
    pub fn yields(&self, body: u16) -> bool {
        linked::MOVERS.get() && matches!(self.forces(body).request, Request::Carry(_))
    }

    /// Whether `b` and the kinematic body `a` pass into each other. They do if `b` is held against static geometry; and
    /// as soon as `b` is caught between two things, if `a` is a character mover that can make room afterwards.
    pub fn gives_way(&self, a: u16, b: u16) -> bool {
        let path = self.path(b);
        let caught = self.yields(a) && path.flags.has(PathFlags::RESERVED);
        (path.hold == Hold::Pinned || caught) && self.flags(a).has(BodyFlags::KINEMATIC)
    }

    /// A body's motion between two times, with positions measured from `origin` to keep their precision.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn sweep(&self, body: u16, from: f32, to: f32, origin: Vec2) -> Sweep {
        let (frame, path) = (self.frame(body), self.path(body));
        let (mut center, mut local_center) = (frame.center - origin, frame.local_center);
        let mut velocity = *self.path_velocity(body);
        if path.hold == Hold::Carried {
            // It turns about its carrier's centre, and not its own.
            velocity = *self.path_velocity(path.carrier);
            let lead = path.time - self.path(path.carrier).time;
            let pivot = self.center(path.carrier) - origin + velocity.linear() * lead;
            local_center += frame.rotation.undo(pivot - center);
            center = pivot;
        }
        let (lead, span) = (from - path.time, to - from);
        Sweep {
            local_center,
            center: center + velocity.linear() * lead,
            rotation: frame.rotation.turned(velocity.angular() * lead),
            translation: velocity.linear() * span,
            turn: velocity.angular() * span,
        }
    }

    /// A body's pose at a time, measured from `origin`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn pose_at(&self, body: u16, time: f32, origin: Vec2) -> Pose {
        let frame = self.frame(body);
        if time.to_bits() == 0 || self.flags(body).is_static() {
            return Pose::about(frame.local_center, frame.center - origin, frame.rotation);
        }
        let sweep = self.sweep(body, time, time, origin);
        Pose::about(sweep.local_center, sweep.center, sweep.rotation)
    }

    /// Moves a body along its path to a later time. The path must have been cleared that far.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn advance(&mut self, body: u16, time: f32) {
        let (velocity, from) = (*self.path_velocity(body), self.path(body).time);
        let (mut shift, mut turn) = (velocity.linear() * (time - from), velocity.angular() * (time - from));
        if self.path(body).hold == Hold::Carried {
            let frame = self.frame(body);
            let sweep = self.sweep(body, from, time, frame.center);
            (shift, turn) = (sweep.sample(1.0).to_world(frame.local_center), sweep.turn);
        }
        self.path_mut(body).time = time;
        self.shift(body, shift);
        self.frame_mut(body).rotation = self.frame(body).rotation.turned(turn);
        self.movement_mut(body).turn += turn;
    }

    /// Moves a body in a straight line that is known to be clear.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn shift(&mut self, body: u16, shift: Vec2) {
        // This is Kahan's summation. Without it, dozens of short moves could all be rounded into a wall.
        let (before, shift) = (self.center(body), shift + self.path(body).shortfall);
        let moved = (before + shift) - before;
        self.frame_mut(body).center = before + shift;
        self.path_mut(body).shortfall = shift - moved;
        // Contacts follow the body by its displacement, so that is the move after rounding.
        self.movement_mut(body).displacement += moved;
    }

    /// Clears a body's scratch at the end of a step. Only if the step had room for `all_contacts` does the lack of one
    /// show that the body has left a one-way shape.
    pub fn end_path(&mut self, body: u16, all_contacts: bool) {
        if linked::SURFACES.get() && all_contacts && !self.path(body).flags.has(PathFlags::LANDING) {
            self.set_flags(body, BodyFlags::LANDED, false);
        }
        *self.path_mut(body) = zeroed();
        *self.path_velocity_mut(body) = Twist::ZERO;
    }
}
