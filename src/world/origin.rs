//! Moving the world's origin, for levels that are longer than its range.

use super::{AnyWorld, Parts};
use crate::bodies::BodyFlags;
use crate::error::{Error, Quantity};
use crate::joints::{Coupling, JointKind, JointRecord};
use crate::math::Vec2;
use crate::space::Space;
use crate::storage::indices;
use crate::tuning::MAX_QUERY_LENGTH;

impl AnyWorld {
    /// Makes this point the world's origin, by subtracting it from every position. Nothing wakes, and contacts, joints
    /// and events go on as they were.
    ///
    /// Call it between steps, and shift each [mover](crate::Mover::shift_origin), each pool of
    /// [projectiles](crate::Projectiles::shift_origin) and the camera with it. With whole numbers, whatever comes nearer
    /// to the origin is moved exactly.
    ///
    /// ```
    /// use backstop::{Body, Shape, World};
    ///
    /// let mut world = World::<1, 1, 1>::new();
    /// let runner = world.add(Body::dynamic().at([1030.25, 0.0]), Shape::circle(0.5)?)?;
    /// world.shift_origin([1024.0, 0.0])?;
    /// assert_eq!(world.body(runner)?.position().x, 6.25);
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the point is not finite, or an enabled body, a joint's target or a pulley would be left out of range. Remove or
    /// disable what is that far behind first.
    #[doc(alias = "ShiftOrigin")]
    pub fn shift_origin(&mut self, origin: impl Into<Vec2>) -> Result<(), Error> {
        self.parts().shift_origin(origin.into())
    }
}

impl Parts<'_> {
    fn shift_origin(&mut self, origin: Vec2) -> Result<(), Error> {
        let Space { bodies, broad, joints, config, .. } = &mut self.space;
        let range = config.tolerances.range;
        Quantity::Position.vector(origin, 2.0 * range)?;
        for body in indices(bodies.high()).filter(|&body| bodies.flags(body).has(BodyFlags::LIVE)) {
            let limit = if bodies.flags(body).has(BodyFlags::DISABLED) { MAX_QUERY_LENGTH } else { range };
            Quantity::Position.vector(bodies.center(body) - origin, limit)?;
        }
        for (_, &(mut joint)) in joints.iter() {
            fixed_points(&mut joint)
                .iter()
                .try_for_each(|&point| Quantity::Position.vector(point - origin, 2.0 * range))?;
        }

        for body in indices(bodies.high()) {
            let (frame, flags) = (*bodies.frame(body), *bodies.flags(body));
            if flags.has(BodyFlags::LIVE) {
                bodies.teleport(body, frame.center - origin, frame.rotation);
                // What was measured between bodies may be out by a rounding, so it is measured again.
                broad.set_bounds_margin(body, 0.0);
                if flags.is_dynamic() && flags.is_awake() {
                    bodies.set_flags(body, BodyFlags::DISTURBED, true);
                }
            }
        }
        for index in indices(joints.high()) {
            joints.get_mut(index).into_iter().flat_map(fixed_points).for_each(|point| *point -= origin);
        }
        broad.shift_origin(origin);
        self.events.shift_origin(origin);
        Ok(())
    }
}

/// The points of a joint that are given in the world.
fn fixed_points(joint: &mut JointRecord) -> &mut [Vec2] {
    match &mut joint.coupling {
        Coupling::Pulley { over } => over,
        _ if joint.kind == JointKind::Target => core::slice::from_mut(&mut joint.anchors[0]),
        _ => &mut [],
    }
}
