use super::body::BodyRecord;
use crate::flags::flags;
use crate::geometry::Manifold;
use crate::math::lanes::Twist;
use crate::math::{Pose, Vec2, clamp, invert, max, min};
use crate::table::NONE;

flags! {
    ContactFlags: u8 {
        TWO_POINTS = 0,
        /// It closes in this step and bounces in the next: the bodies keep their velocities, and only stop short.
        OWED = 1,
        ONE_WAY = 2,
        /// It has no impulses from an earlier step to start from.
        NEW = 3,
        /// A shape asks for events or for the hook.
        WATCHED = 4,
        ROLLS = 5,
    }
}

/// A manifold in the form that the solver wants. With one point, the second is a copy of it.
#[derive(Clone, Copy)]
pub(crate) struct Contact {
    /// From `a` to `b`, in the world.
    pub normal: Vec2,
    /// The offset of each point from each body's centre, crossed with the normal.
    pub arm_a: [f32; 2],
    pub arm_b: [f32; 2],
    /// The same with the tangent. Both points lie on one tangent, so one friction row serves them.
    pub lever_a: f32,
    pub lever_b: f32,
    pub gap: [f32; 2],
    /// Along the normal at each point, and along the tangent.
    pub impulse: [f32; 3],
    pub friction: f32,
    pub restitution: f32,
    /// The speed at which a conveyor makes `b` slide along the tangent.
    pub slide: f32,
    pub slop: f32,
    /// How much further the bodies may move before the manifold is built again.
    pub life: f32,
    /// While a bounce is owed, the approach speed that it is owed from. Otherwise the impulse of this step's bounce.
    pub bounce: f32,
    pub a: u16,
    pub b: u16,
    /// The next in its group, or on the free list.
    pub next: u16,
    pub flags: ContactFlags,
}

impl Contact {
    pub const ZERO: Self = Self {
        normal: Vec2::ZERO,
        arm_a: [0.0; 2],
        arm_b: [0.0; 2],
        lever_a: 0.0,
        lever_b: 0.0,
        gap: [0.0; 2],
        impulse: [0.0; 3],
        friction: 0.0,
        restitution: 0.0,
        slide: 0.0,
        slop: 0.0,
        life: 0.0,
        bounce: 0.0,
        a: NONE,
        b: NONE,
        next: NONE,
        flags: ContactFlags::EMPTY,
    };

    /// The geometry of a manifold in `a`'s frame, given each body's centre in that frame.
    #[inline]
    pub fn new(manifold: &Manifold, frame: &Pose, center_a: Vec2, center_b: Vec2) -> Self {
        let normal = manifold.normal;
        let [p, q] = manifold.points;
        // Each lever runs to the body's own surface, or a gap would lengthen it.
        let middle = (p.point + q.point) * 0.5;
        let mut flags = ContactFlags::NEW;
        flags.set(ContactFlags::TWO_POINTS, manifold.count == 2);
        Self {
            normal: frame.rotation.apply(normal),
            arm_a: [(p.point - center_a).cross(normal), (q.point - center_a).cross(normal)],
            arm_b: [(p.point - center_b).cross(normal), (q.point - center_b).cross(normal)],
            lever_a: (middle - center_a).dot(normal),
            lever_b: (middle - center_b).dot(normal) + 0.5 * (p.gap + q.gap),
            gap: [p.gap, q.gap],
            flags,
            ..Self::ZERO
        }
    }

    /// Takes over the impulses of the pair's last contact, each point from the nearest.
    #[inline]
    pub fn inherit(&mut self, old: &Self) {
        if old.flags.has(ContactFlags::OWED) {
            self.flags.set(ContactFlags::OWED, true);
            self.bounce = old.bounce;
        }
        if self.normal.dot(old.normal) < 0.9 {
            return;
        }
        self.flags.set(ContactFlags::NEW, false);
        let [first, second, friction] = old.impulse;
        self.impulse = if !self.flags.has(ContactFlags::TWO_POINTS) {
            [first + second, 0.0, friction]
        } else if !old.flags.has(ContactFlags::TWO_POINTS)
            && (self.arm_b[1] - old.arm_b[0]).abs() < (self.arm_b[0] - old.arm_b[0]).abs()
        {
            [0.0, first, friction]
        } else {
            old.impulse
        };
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn least_gap(&self) -> f32 {
        crate::math::min(self.gap[0], self.gap[1])
    }

    #[inline(always)]
    pub fn load(&self) -> f32 {
        self.impulse[0] + self.impulse[1]
    }

    /// How much each point opens when the bodies move by these amounts, or at these rates.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn opening(&self, a: &Twist, b: &Twist) -> [f32; 2] {
        let linear = self.normal.dot(b.linear() - a.linear());
        [0, 1].map(|k| linear + self.arm_b[k & 1] * b.angular() - self.arm_a[k & 1] * a.angular())
    }

    /// The speed at which `b` slips along the tangent.
    #[inline(always)]
    pub fn slip(&self, a: &Twist, b: &Twist) -> f32 {
        self.normal.cross(b.linear() - a.linear()) + self.lever_b * b.angular()
            - self.lever_a * a.angular()
            - self.slide
    }

    /// The middle of the contact, from `b`'s centre.
    pub fn offset_b(&self) -> Vec2 {
        self.normal * self.lever_b - self.normal.perp() * (0.5 * (self.arm_b[0] + self.arm_b[1]))
    }

    /// The change of velocity that bounces the bodies off each other, from each point's approach speed.
    ///
    /// The normal impulse comes first and friction after it. Neither can add energy, as the two at once could.
    /// Up to `slip_to_come` of the slip is gravity that has yet to act, which friction must not turn into spin.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn rebound(
        &mut self,
        bodies: [&BodyRecord; 2],
        approach: [f32; 2],
        slip_to_come: f32,
        velocities: &mut [Twist; 2],
    ) {
        let [a, b] = bodies;
        let linear = a.inverse_mass + b.inverse_mass;
        let coupling =
            |(p, q): (f32, f32), (r, s): (f32, f32)| linear + a.inverse_inertia * p * r + b.inverse_inertia * q * s;
        let (first, second) = ((self.arm_a[0], self.arm_b[0]), (self.arm_a[1], self.arm_b[1]));
        let (k11, k12, k22) = (coupling(first, first), coupling(first, second), coupling(second, second));
        let mut stop = if approach[0] >= approach[1] { [approach[0] / k11, 0.0] } else { [0.0, approach[1] / k22] };
        if self.flags.has(ContactFlags::TWO_POINTS) {
            let (share, reduced) = (k12 / k22, k11 - k12 * (k12 / k22));
            let one = (approach[0] - share * approach[1]) * invert(reduced);
            let both = [one, approach[1] / k22 - share * one];
            if reduced > 1e-4 * k11 && both[0] > 0.0 && both[1] > 0.0 {
                stop = both;
            }
        }
        let [p, q] = stop.map(|impulse| max(impulse, 0.0) * (1.0 + self.restitution));
        push(bodies, velocities, self.normal * (p + q), p * first.0 + q * second.0, p * first.1 + q * second.1);
        self.bounce += p + q;
        if self.friction > 0.0 {
            let (levers, limit) = ((self.lever_a, self.lever_b), self.friction * (p + q));
            let slip = self.slip(&velocities[0], &velocities[1]);
            let slip = slip - clamp(slip, min(slip_to_come, 0.0), max(slip_to_come, 0.0));
            let grip = clamp(-slip / coupling(levers, levers), -limit, limit);
            push(bodies, velocities, self.normal.perp() * grip, grip * levers.0, grip * levers.1);
        }
    }
}

/// Applies an impulse to the second body and its opposite to the first, with the moment that it has about each.
#[cfg_attr(target_os = "none", inline(never))]
fn push([a, b]: [&BodyRecord; 2], [va, vb]: &mut [Twist; 2], impulse: Vec2, torque_a: f32, torque_b: f32) {
    va.add(impulse * -a.inverse_mass, -torque_a * a.inverse_inertia);
    vb.add(impulse * b.inverse_mass, torque_b * b.inverse_inertia);
}
