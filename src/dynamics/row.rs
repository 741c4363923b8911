//! Contacts laid out across SIMD lanes, and one Gauss-Seidel pass over them.
//!
//! No two lanes of a row share a dynamic body, so the result is the same at any width.

use super::body::BodyRecord;
use super::contact::{Contact, ContactFlags};
use crate::math::lanes::{Lane, Twist, WIDTH, gather, greatest, max, scatter, set, splat, where_greater};
use crate::table::{NONE, Table};

const ZERO: Lane = splat(0.0);

/// Two points this nearly the same constraint are solved one after the other, and not as a block.
const ILL_CONDITIONED: f32 = 1e-4;

#[derive(Clone, Copy)]
pub(crate) struct Row {
    normal: [Lane; 2],
    arm_a: [Lane; 2],
    arm_b: [Lane; 2],
    lever: [Lane; 2],
    /// Inverse mass and inertia of `a`, then of `b`. One lane has nothing to gain by a copy, and reads the bodies.
    masses: [Lane; if WIDTH == 1 { 0 } else { 4 }],
    /// The mass felt at each point, at the first with the second solved too, and along the tangent.
    mass: [Lane; 2],
    block: Lane,
    tangent_mass: Lane,
    /// The speed that a unit impulse at one point gives the other.
    coupling: Lane,
    friction: Lane,
    slide: Lane,
    /// The least speed at which each point may open.
    pub target: [Lane; 2],
    pub impulse: [Lane; 3],
    /// The impulses one pass earlier.
    before: [Lane; 3],
    a: [u16; WIDTH],
    b: [u16; WIDTH],
    pub contacts: [u16; WIDTH],
}

/// The velocities and inverse masses of a row's bodies.
struct Ends {
    a: [Lane; 3],
    b: [Lane; 3],
    masses: [Lane; 4],
}

impl Ends {
    #[inline(always)]
    fn push(&mut self, x: Lane, y: Lane, torque_a: Lane, torque_b: Lane) {
        let [mass_a, inertia_a, mass_b, inertia_b] = self.masses;
        self.a = [self.a[0] - x * mass_a, self.a[1] - y * mass_a, self.a[2] - torque_a * inertia_a];
        self.b = [self.b[0] + x * mass_b, self.b[1] + y * mass_b, self.b[2] + torque_b * inertia_b];
    }
}

impl Row {
    pub const ZERO: Self = Self {
        normal: [ZERO; 2],
        arm_a: [ZERO; 2],
        arm_b: [ZERO; 2],
        lever: [ZERO; 2],
        masses: [ZERO; _],
        mass: [ZERO; 2],
        block: ZERO,
        tangent_mass: ZERO,
        coupling: ZERO,
        friction: ZERO,
        slide: ZERO,
        target: [ZERO; 2],
        impulse: [ZERO; 3],
        before: [ZERO; 3],
        a: [NONE; WIDTH],
        b: [NONE; WIDTH],
        contacts: [NONE; WIDTH],
    };

    /// Copies a contact into a lane.
    #[inline(always)]
    pub fn fill(&mut self, lane: usize, index: u16, contact: &Contact, bodies: &Table<BodyRecord>, target: [f32; 2]) {
        let put =
            |lanes: &mut [Lane], values: &[f32]| lanes.iter_mut().zip(values).for_each(|(to, &x)| set(to, lane, x));
        let (a, b) = (&bodies[contact.a], &bodies[contact.b]);
        put(&mut self.normal, &[contact.normal.x, contact.normal.y]);
        put(&mut self.arm_a, &contact.arm_a);
        put(&mut self.arm_b, &contact.arm_b);
        put(&mut self.lever, &[contact.lever_a, contact.lever_b]);
        put(&mut self.masses, &[a.inverse_mass, a.inverse_inertia, b.inverse_mass, b.inverse_inertia]);
        put(&mut self.target, &target);
        put(&mut self.impulse, &contact.impulse);
        set(&mut self.mass[1], lane, if contact.flags.has(ContactFlags::TWO_POINTS) { 1.0 } else { 0.0 });
        set(&mut self.friction, lane, contact.friction);
        set(&mut self.slide, lane, contact.slide);
        let lane = lane & (WIDTH - 1);
        (self.a[lane], self.b[lane], self.contacts[lane]) = (contact.a, contact.b, index);
    }

    /// Leaves a lane with no masses and no impulses. What else it held then has no effect.
    #[inline(always)]
    pub fn empty(&mut self, lane: usize) {
        self.masses.iter_mut().chain(&mut self.impulse).for_each(|lanes| set(lanes, lane, 0.0));
        let lane = lane & (WIDTH - 1);
        (self.a[lane], self.b[lane], self.contacts[lane]) = (NONE, NONE, NONE);
    }

    #[inline(always)]
    fn load(&self, twists: &Table<Twist>, bodies: &Table<BodyRecord>) -> Ends {
        let masses = self.masses.as_slice().try_into().unwrap_or_else(|_| {
            let (a, b) = (&bodies[self.a[0]], &bodies[self.b[0]]);
            [splat(a.inverse_mass), splat(a.inverse_inertia), splat(b.inverse_mass), splat(b.inverse_inertia)]
        });
        Ends { a: gather(twists, &self.a), b: gather(twists, &self.b), masses }
    }

    #[inline(always)]
    fn store(&self, twists: &mut Table<Twist>, ends: &Ends) {
        scatter(twists, &self.a, ends.a);
        scatter(twists, &self.b, ends.b);
    }

    /// With one lane, a lone point skips the second's arithmetic, which would only add zeros.
    #[inline(always)]
    fn is_lone_point(&self) -> bool {
        WIDTH == 1 && greatest(self.mass[1]).to_bits() == 0
    }

    /// Works out the masses, and applies the impulses that the contacts came with.
    #[inline]
    pub fn warm_start(&mut self, twists: &mut Table<Twist>, bodies: &Table<BodyRecord>) {
        let mut ends = self.load(twists, bodies);
        let [mass_a, inertia_a, mass_b, inertia_b] = ends.masses;
        let linear = mass_a + mass_b;
        let coupling = |a: [Lane; 2], b: [Lane; 2]| linear + inertia_a * a[0] * a[1] + inertia_b * b[0] * b[1];
        // An unused lane has no mass at all.
        let inverse = |k: Lane| where_greater(linear, ZERO, splat(1.0) / k);
        let (arm_a, arm_b, lever) = (self.arm_a, self.arm_b, self.lever);
        let k11 = coupling([arm_a[0]; 2], [arm_b[0]; 2]);
        self.mass[0] = inverse(k11);
        self.tangent_mass = inverse(coupling([lever[0]; 2], [lever[1]; 2]));
        if !self.is_lone_point() {
            self.coupling = coupling(arm_a, arm_b);
            self.mass[1] = where_greater(self.mass[1], ZERO, inverse(coupling([arm_a[1]; 2], [arm_b[1]; 2])));
            let reduced = k11 - self.coupling * (self.coupling * self.mass[1]);
            self.block = where_greater(reduced, k11 * splat(ILL_CONDITIONED), inverse(reduced));
        }
        let ([x, y], [p, q, grip]) = (self.normal, self.impulse);
        let torque = |arm: [Lane; 2], lever: Lane| arm[0] * p + arm[1] * q + lever * grip;
        ends.push(x * (p + q) - y * grip, y * (p + q) + x * grip, torque(arm_a, lever[0]), torque(arm_b, lever[1]));
        self.store(twists, &ends);
        self.before = self.impulse;
    }

    /// Makes the row push without friction, from no impulse.
    #[inline]
    pub fn restart(&mut self) {
        self.impulse = [ZERO; 3];
    }

    #[inline(always)]
    fn rub(&mut self, ends: &mut Ends) -> Lane {
        let [x, y] = self.normal;
        let slip = x * (ends.b[1] - ends.a[1]) - y * (ends.b[0] - ends.a[0]) + self.lever[1] * ends.b[2]
            - self.lever[0] * ends.a[2];
        let limit = self.friction * max(self.impulse[0] + self.impulse[1], ZERO);
        let wanted = self.impulse[2] + (self.slide - slip) * self.tangent_mass;
        let grip = max(-max(-wanted, -limit), -limit);
        let change = grip - self.impulse[2];
        self.impulse[2] = grip;
        ends.push(-y * change, x * change, self.lever[0] * change, self.lever[1] * change);
        change.abs()
    }

    #[inline(always)]
    fn press(&mut self, ends: &mut Ends) -> Lane {
        let ([x, y], [p, q, _]) = (self.normal, self.impulse);
        let linear = x * (ends.b[0] - ends.a[0]) + y * (ends.b[1] - ends.a[1]);
        let short = |k: usize| self.target[k] - (linear + self.arm_b[k] * ends.b[2] - self.arm_a[k] * ends.a[2]);
        let first = short(0);
        if self.is_lone_point() {
            let change = max(self.mass[0] * first, -p);
            self.impulse[0] = p + change;
            ends.push(x * change, y * change, self.arm_a[0] * change, self.arm_b[0] * change);
            return change.abs();
        }
        // Clamp the first point's share of the joint solution, solve the second for it, and then the first
        // again. Whichever points end up pushing, that is the exact answer, and it needs no branch.
        let alone = self.mass[1] * short(1);
        let guess = max(self.block * (first - self.coupling * alone), -p);
        let dq = max(alone - self.mass[1] * self.coupling * guess, -q);
        let dp = max(self.mass[0] * (first - self.coupling * dq), -p);
        (self.impulse[0], self.impulse[1]) = (p + dp, q + dq);
        let torque = |arm: [Lane; 2]| arm[0] * dp + arm[1] * dq;
        ends.push(x * (dp + dq), y * (dp + dq), torque(self.arm_a), torque(self.arm_b));
        max(dp.abs(), dq.abs())
    }
}

/// One pass, which returns the greatest change of speed that it made.
///
/// With `momentum`, friction acts, and the impulses first go on by that share of their last change; the caller has
/// done the same to the velocities.
#[inline(never)]
pub(crate) fn pass(
    rows: &mut [Row],
    twists: &mut Table<Twist>,
    bodies: &Table<BodyRecord>,
    momentum: Option<f32>,
) -> f32 {
    let mut greatest_change = ZERO;
    for row in rows {
        let mut ends = row.load(twists, bodies);
        let mut change = ZERO;
        if let Some(momentum) = momentum {
            let (now, before) = (row.impulse, row.before);
            let beyond = |k: usize| now[k] + (now[k] - before[k]) * splat(momentum);
            (row.impulse, row.before) = ([beyond(0), beyond(1), beyond(2)], now);
            change = row.rub(&mut ends);
        }
        change = max(change, row.press(&mut ends));
        greatest_change = max(greatest_change, change * (ends.masses[0] + ends.masses[2]));
        row.store(twists, &ends);
    }
    greatest(greatest_change)
}
