//! A game's say in what sleeps.

use super::{AnyWorld, Parts};
use crate::bodies::BodyFlags;
use crate::broad_phase::{ProxyFlags, Trees};
use crate::error::Error;
use crate::handles::BodyId;
use crate::joints::JointFlags;
use crate::math::Vec2;
use crate::space::{Search, Space};
use crate::storage::{NONE, indices};

impl AnyWorld {
    /// Stops a dynamic body and puts it to sleep, with all that is jointed to it. Do this once a level is built for it
    /// to start asleep, since adding something beside a body wakes it.
    ///
    /// It stays where it is, even in mid-air, until something that is awake touches it or the game changes it. The call
    /// does nothing if the settings allow no sleep, or one of those bodies never sleeps.
    ///
    /// ```
    /// use backstop::{Body, Settings, Shape, World};
    ///
    /// let mut world = World::<2, 2, 2>::new();
    /// world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
    /// let apple = world.add(Body::dynamic().at([0.0, 3.0]), Shape::circle(0.1)?)?;
    /// world.put_to_sleep(apple)?;
    /// world.step(1.0 / 60.0)?;
    /// assert_eq!(world.body(apple)?.position().y, 3.0);
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the body is not dynamic.
    #[doc(alias("b2Body_SetAwake", "isAwake", "asleep"))]
    pub fn put_to_sleep(&mut self, body: BodyId) -> Result<(), Error> {
        let parts = &mut self.parts();
        let index = parts.space.bodies.find(body)?;
        let flags = *parts.space.bodies.flags(index);
        if !flags.is_dynamic() {
            return Err(Error::WrongBodyKind);
        }
        if flags.is_awake() && parts.space.config.settings.sleep {
            parts.put_to_sleep(index);
        }
        Ok(())
    }

    /// Says whether a body [never sleeps](crate::Body::never_sleeps). If so, it wakes.
    ///
    /// # Errors
    /// If the handle is stale.
    #[doc(alias = "b2Body_EnableSleep")]
    pub fn set_never_sleeps(&mut self, body: BodyId, never: bool) -> Result<(), Error> {
        let space = &mut self.parts().space;
        let index = space.bodies.find(body)?;
        space.bodies.set_flags(index, BodyFlags::NEVER_SLEEPS, never);
        if never {
            space.wake(index);
        }
        Ok(())
    }
}

impl Parts<'_> {
    fn put_to_sleep(&mut self, first: u16) {
        let space = &mut self.space;
        // Jointed bodies must wake together, so any that sleep already are taken out of the rings that they are in.
        self.solver.wake_jointed(space);
        let ring = link_assembly(space, first);
        let members = |space: &Space, body: u16| Some(space.bodies.sleep(body).ring).filter(|&next| next != first);
        let mut member = Some(first);
        while let Some(body) = member {
            member = members(space, body);
            if ring == Ring::Restless {
                space.bodies.set_ring(body, NONE);
                continue;
            }
            space.bodies.fall_asleep(body, space.bodies.sleep(body).ring);
            space.bodies.set_force(body, Vec2::ZERO, 0.0);
            // Its joints are not solved in the next step, so an impact that wakes them has no earlier solve to go on from.
            let mut next = space.joints.first(body);
            while let Some(joint) = space.joints.get_mut(next) {
                joint.flags.set(JointFlags::SOLVED, false);
                next = joint.next_of(body);
            }
            space.each_attached(body, |space, shape| {
                space.broad.void_pairs(shape);
                settle(space, shape);
            });
        }
        space.bodies.prune_awake();
    }
}

#[derive(PartialEq)]
enum Ring {
    MaySleep,
    Restless,
}

/// Links an awake body and the dynamic bodies that are jointed to it, however distantly, in a ring.
fn link_assembly(Space { bodies, joints, .. }: &mut Space, first: u16) -> Ring {
    let (mut body, mut ring) = (first, Ring::MaySleep);
    bodies.set_ring(first, first);
    for _ in indices(bodies.high()) {
        for (_, joint) in joints.of(body) {
            let other = joint.other(body);
            if joint.is_working(bodies) && bodies.flags(other).is_dynamic() && bodies.sleep(other).ring == NONE {
                bodies.set_ring(other, bodies.sleep(body).ring);
                bodies.set_ring(body, other);
            }
        }
        if bodies.flags(body).has(BodyFlags::NEVER_SLEEPS) {
            ring = Ring::Restless;
        }
        body = bodies.sleep(body).ring;
        if body == first {
            break;
        }
    }
    ring
}

/// Gives a shape that has lost its pairs the box of one at rest, and has its neighbours look for theirs again.
fn settle(space: &mut Space, shape: u16) {
    space.broad.set_leaf(shape, space.tight_bounds(shape));
    space.broad.set_flags(shape, ProxyFlags::FAST, false);
    space.broad.set_bounds_margin(space.shapes.body(shape), 0.0);
    let mut search = Search::around(space, shape, Trees::MOVING);
    while let Some(other) = search.next(space) {
        space.broad.unpair(other.shape);
    }
}
