//! The elements of the contacts' columns. A contact has two points; with one, the second is a copy of the first.

use crate::geometry::Manifold;
use crate::math::lanes::Twist;
use crate::math::{Rot, Vec2, min};
use crate::storage::{flags, linked};

flags! {
    ContactFlags: u8 {
        TWO_POINTS = 0,
        /// The gap closes in this step and the bounce comes in the next. The bodies stop short, but keep their velocities.
        OWED = 1,
        ONE_WAY = 2,
        /// The contact has no impulses from an earlier step to start from.
        NEW = 3,
        /// A shape asks for events or for the hook, or contacts are being recorded.
        WATCHED = 4,
        /// A shape has rolling resistance.
        ROLLS = 5,
        /// Two dynamic bodies were made or put deep in each other, and are still coming apart.
        TANGLED = 6,
    }
}

impl ContactFlags {
    pub fn is_owed(self) -> bool {
        linked::OWED.get() && self.has(Self::OWED)
    }

    pub fn is_watched(self) -> bool {
        linked::EVENTS.get() && self.has(Self::WATCHED)
    }

    pub fn is_one_way(self) -> bool {
        linked::SURFACES.get() && self.has(Self::ONE_WAY)
    }
}

/// How the bodies' velocities open a contact and make it slip.
#[derive(Clone, Copy)]
pub(crate) struct Jacobian {
    /// From `a` to `b`, in the world.
    pub normal: Vec2,
    /// The moment arms of the normal: each point's offset from a body's centre, crossed with it.
    pub arm_a: [f32; 2],
    pub arm_b: [f32; 2],
    /// The moment arms of the tangent. Both points lie on one tangent, so one friction row serves them.
    pub lever_a: f32,
    pub lever_b: f32,
}

impl Jacobian {
    /// `rotation` is that of the manifold's frame, and the centres of the bodies are in that frame.
    pub fn new(manifold: &Manifold, rotation: Rot, center_a: Vec2, center_b: Vec2) -> Self {
        let (normal, [p, q]) = (manifold.normal, manifold.points);
        let middle = (p.point + q.point) * 0.5;
        Self {
            normal: rotation.apply(normal),
            arm_a: [(p.point - center_a).cross(normal), (q.point - center_a).cross(normal)],
            arm_b: [(p.point - center_b).cross(normal), (q.point - center_b).cross(normal)],
            // Each lever runs to its own body's surface, or a gap would lengthen it.
            lever_a: (middle - center_a).dot(normal),
            lever_b: (middle - center_b).dot(normal) + 0.5 * (p.gap + q.gap),
        }
    }

    /// The speed at which each point opens.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn opening(&self, a: &Twist, b: &Twist) -> [f32; 2] {
        let linear = self.normal.dot(b.linear() - a.linear());
        let at = |point: usize| linear + self.arm_b[point] * b.angular() - self.arm_a[point] * a.angular();
        [at(0), at(1)]
    }

    /// The speed at which `b` slips along the tangent.
    pub fn slip(&self, a: &Twist, b: &Twist) -> f32 {
        self.normal.cross(b.linear() - a.linear()) + self.lever_b * b.angular() - self.lever_a * a.angular()
    }

    /// The middle of the contact, from `b`'s centre.
    pub fn offset_b(&self) -> Vec2 {
        self.normal * self.lever_b - self.normal.perp() * (0.5 * (self.arm_b[0] + self.arm_b[1]))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Gaps {
    /// The signed distance at each point.
    pub gap: [f32; 2],
    /// The overlap that is left uncorrected.
    pub slop: f32,
    /// How much further the bodies may move before the manifold is built again.
    pub life: f32,
}

impl Gaps {
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn least(&self) -> f32 {
        min(self.gap[0], self.gap[1])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Impulses {
    /// What the solver applied: along the normal at each point, and along the tangent.
    pub solved: [f32; 3],
    /// What restitution applied along the normal, before that.
    pub bounce: f32,
}

impl Impulses {
    /// The solver's whole impulse along the normal.
    pub fn load(&self) -> f32 {
        self.solved[0] + self.solved[1]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ContactMaterial {
    pub friction: f32,
    pub restitution: f32,
    /// The speed at which a conveyor makes `b` slide along the tangent.
    pub slide: f32,
    /// While a bounce is owed, the approach speed that gravity added after the gap had closed. It does not bounce.
    pub excess_speed: f32,
}

#[derive(Clone, Copy)]
#[repr(align(4))]
pub(crate) struct Link {
    /// The two bodies. The second is dynamic.
    pub a: u16,
    pub b: u16,
    /// The next in the solver's list of contacts.
    pub next: u16,
    pub flags: ContactFlags,
}

/// A contact that has yet to be stored: one element for each column.
#[derive(Clone, Copy)]
pub(crate) struct Contact {
    pub jacobian: Jacobian,
    pub gaps: Gaps,
    pub impulses: Impulses,
    pub material: ContactMaterial,
    pub link: Link,
}
