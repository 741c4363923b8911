//! Contacts laid out across SIMD lanes, and one Gauss-Seidel pass over them.
//!
//! No two lanes of a row share a dynamic body, so the result is the same at any width.

use crate::bodies::{Bodies, MassData};
use crate::contacts::{ContactFlags, ContactMaterial, Contacts, Jacobian, Link};
use crate::math::lanes::{
    Lane, Twist, WIDTH, flush_each, gather, get, greatest, invert_where_greater, max, scatter, set, splat,
    where_greater,
};
use crate::storage::{Column, NONE};
use crate::tuning::ILL_CONDITIONED;

const ZERO: Lane = splat(0.0);

/// The [`Jacobian`], the material, the masses and the bodies of a row's contacts, lane by lane.
#[derive(Clone, Copy)]
struct Transposed {
    normal: [Lane; 2],
    /// For each point, the normal's moment arm about `a` and about `b`; and then the tangent's.
    arms: [[Lane; 2]; 3],
    /// The inverse mass and inertia of `a`, and then of `b`.
    masses: [Lane; 4],
    friction: Lane,
    slide: Lane,
    a: [u16; WIDTH],
    b: [u16; WIDTH],
    /// Whether the next row shares no dynamic body with this one.
    independent: bool,
}

/// The element of [`Transposed::arms`] that is the tangent's.
const TANGENT: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Row {
    /// With one lane a copy would gain nothing, so the contact and the bodies are read in place.
    transposed: [Transposed; (WIDTH > 1) as usize],
    /// The effective mass at each point.
    pub mass: [Lane; 2],
    /// The effective mass at the first point while the second is solved too.
    block_mass: Lane,
    pub tangent_mass: Lane,
    /// The speed that a unit impulse at one point gives the other.
    coupling: Lane,
    /// The least speed at which each point may open.
    pub target: [Lane; 2],
    /// Along the normal at each point, and along the tangent.
    pub impulse: [Lane; 3],
    /// The impulses one pass earlier.
    pub previous: [Lane; 3],
    contacts: [u16; WIDTH],
}

/// What a row works on while it is solved: its bodies' velocities and inverse masses, and its first lane's contact.
struct Ends<'s> {
    a: [Lane; 3],
    b: [Lane; 3],
    masses: [Lane; 4],
    jacobian: &'s Jacobian,
    material: &'s ContactMaterial,
    /// The bodies `a`, and then `b`.
    bodies: [[u16; WIDTH]; 2],
}

impl Ends<'_> {
    /// Applies an impulse to `b` and its opposite to `a`, with the moment that it has about each.
    #[inline(always)]
    fn push(&mut self, x: Lane, y: Lane, moment_a: Lane, moment_b: Lane) {
        let [mass_a, inertia_a, mass_b, inertia_b] = self.masses;
        self.a = [self.a[0] - x * mass_a, self.a[1] - y * mass_a, self.a[2] - moment_a * inertia_a];
        self.b = [self.b[0] + x * mass_b, self.b[1] + y * mass_b, self.b[2] + moment_b * inertia_b];
    }
}

#[inline(always)]
fn arms_of(jacobian: &Jacobian) -> [[f32; 2]; 3] {
    let Jacobian { arm_a, arm_b, lever_a, lever_b, .. } = *jacobian;
    [[arm_a[0], arm_b[0]], [arm_a[1], arm_b[1]], [lever_a, lever_b]]
}

#[allow(clippy::modulo_one, reason = "without SIMD there is one lane")]
impl Row {
    pub fn contact(&self, lane: usize) -> u16 {
        self.contacts[lane % WIDTH]
    }

    /// The lanes that are in use, and their contacts.
    pub fn contacts(&self) -> impl Iterator<Item = (usize, u16)> {
        (0..WIDTH).map(|lane| (lane, self.contact(lane))).take_while(|&(_, contact)| contact != NONE)
    }

    /// A lane's impulses. Flushing also turns -0 into 0, which gives every width the same bits.
    pub fn impulses(&self, lane: usize) -> [f32; 3] {
        let [first, second, friction] = &self.impulse;
        flush_each([get(first, lane), get(second, lane), get(friction, lane)])
    }

    /// Copies a contact into a lane.
    #[inline(always)]
    pub fn fill(&mut self, lane: usize, contact: u16, contacts: &Contacts, bodies: &Bodies, target: [f32; 2]) {
        let put =
            |lanes: &mut [Lane], values: &[f32]| lanes.iter_mut().zip(values).for_each(|(to, &x)| set(to, lane, x));
        let (&Link { a, b, flags, .. }, material) = (contacts.link(contact), contacts.material(contact));
        if let Some(copy) = self.transposed.first_mut() {
            (copy.a[lane % WIDTH], copy.b[lane % WIDTH]) = (a, b);
            let (jacobian, a, b) = (contacts.jacobian(contact), bodies.mass(a), bodies.mass(b));
            put(&mut copy.normal, &[jacobian.normal.x, jacobian.normal.y]);
            put(copy.arms.as_flattened_mut(), arms_of(jacobian).as_flattened());
            put(&mut copy.masses, &[a.inverse_mass, a.inverse_inertia, b.inverse_mass, b.inverse_inertia]);
            set(&mut copy.friction, lane, material.friction);
            set(&mut copy.slide, lane, material.slide);
        }
        put(&mut self.target, &target);
        put(&mut self.impulse, &contacts.impulses(contact).solved);
        // Until `warm_start` works the second point's mass out, it says only whether there is such a point.
        set(&mut self.mass[1], lane, if flags.has(ContactFlags::TWO_POINTS) { 1.0 } else { 0.0 });
        self.contacts[lane % WIDTH] = contact;
    }

    /// Leaves a lane with no masses and no impulses. What else it held then has no effect.
    #[inline(always)]
    pub fn empty(&mut self, lane: usize) {
        if let Some(copy) = self.transposed.first_mut() {
            copy.masses.iter_mut().chain(&mut self.impulse).for_each(|lanes| set(lanes, lane, 0.0));
            (copy.a[lane % WIDTH], copy.b[lane % WIDTH]) = (NONE, NONE);
        }
        self.contacts[lane % WIDTH] = NONE;
    }

    /// Says whether the next row shares no dynamic body with this one.
    pub fn set_independent(&mut self, independent: bool) {
        if let Some(copy) = self.transposed.first_mut() {
            copy.independent = independent;
        }
    }

    /// Forgets the impulses, for a new solve of the same contacts.
    pub fn restart(&mut self) {
        (self.impulse, self.previous) = ([ZERO; 3], [ZERO; 3]);
    }

    #[inline(always)]
    fn normal(&self, Ends { jacobian, .. }: &Ends) -> [Lane; 2] {
        if let Some(copy) = self.transposed.first() {
            copy.normal
        } else {
            [splat(jacobian.normal.x), splat(jacobian.normal.y)]
        }
    }

    /// The moment arms about `a` and `b` of a point's normal, or of the [`TANGENT`].
    #[inline(always)]
    fn arms(&self, ends: &Ends, which: usize) -> [Lane; 2] {
        let [a, b] = arms_of(ends.jacobian)[which];
        if let Some(copy) = self.transposed.first() { copy.arms[which] } else { [splat(a), splat(b)] }
    }

    #[inline(always)]
    fn load<'s>(&self, twists: &Column<Twist>, masses: &Column<MassData>, contacts: &'s Contacts) -> Ends<'s> {
        let (bodies, masses) = if let Some(copy) = self.transposed.first() {
            ([copy.a, copy.b], copy.masses)
        } else {
            let &Link { a, b, .. } = contacts.link(self.contacts[0]);
            let (bodies, a, b) = ([[a; WIDTH], [b; WIDTH]], &masses[a], &masses[b]);
            (bodies, [splat(a.inverse_mass), splat(a.inverse_inertia), splat(b.inverse_mass), splat(b.inverse_inertia)])
        };
        let (jacobian, material) = (contacts.jacobian(self.contacts[0]), contacts.material(self.contacts[0]));
        Ends { a: gather(twists, &bodies[0]), b: gather(twists, &bodies[1]), masses, jacobian, material, bodies }
    }

    #[inline(always)]
    fn store(&self, twists: &mut Column<Twist>, ends: &Ends) {
        scatter(twists, &ends.bodies[0], ends.a);
        scatter(twists, &ends.bodies[1], ends.b);
    }

    /// With one lane, a lone point skips the second's arithmetic, which would only add zeros.
    #[inline(always)]
    fn is_lone_point(&self) -> bool {
        WIDTH == 1 && greatest(self.mass[1]).to_bits() == 0
    }

    /// Works out the effective masses, and applies the impulses that the contacts came with.
    #[inline(always)]
    pub fn warm_start(&mut self, twists: &mut Column<Twist>, masses: &Column<MassData>, contacts: &Contacts) {
        let mut ends = self.load(twists, masses, contacts);
        let [mass_a, inertia_a, mass_b, inertia_b] = ends.masses;
        let linear = mass_a + mass_b;
        let coupling = |p: [Lane; 2], q: [Lane; 2]| linear + inertia_a * p[0] * q[0] + inertia_b * p[1] * q[1];
        // An unused lane has no mass at all.
        let inverse = |k: Lane| invert_where_greater(linear, ZERO, k);
        let (first, second, tangent) = (self.arms(&ends, 0), self.arms(&ends, 1), self.arms(&ends, TANGENT));
        let k11 = coupling(first, first);
        self.mass[0] = inverse(k11);
        self.tangent_mass = inverse(coupling(tangent, tangent));
        if !self.is_lone_point() {
            self.coupling = coupling(first, second);
            self.mass[1] = where_greater(self.mass[1], ZERO, inverse(coupling(second, second)));
            let reduced = k11 - self.coupling * (self.coupling * self.mass[1]);
            self.block_mass = invert_where_greater(reduced, k11 * splat(ILL_CONDITIONED), reduced);
        }
        let ([x, y], [p, q, friction]) = (self.normal(&ends), self.impulse);
        let moment = |body: usize| first[body] * p + second[body] * q + tangent[body] * friction;
        ends.push(x * (p + q) - y * friction, y * (p + q) + x * friction, moment(0), moment(1));
        self.store(twists, &ends);
        self.previous = self.impulse;
    }

    /// The first half of a visit: momentum and friction, if there is to be any. Returns the change in impulse.
    #[inline(always)]
    fn begin(&mut self, ends: &mut Ends, momentum: Option<f32>) -> Lane {
        let Some(momentum) = momentum else { return ZERO };
        let (now, previous) = (self.impulse, self.previous);
        let beyond = |k: usize| now[k] + (now[k] - previous[k]) * splat(momentum);
        (self.impulse, self.previous) = ([beyond(0), beyond(1), beyond(2)], now);
        self.solve_friction(ends)
    }

    /// The second half, given the first's change. Returns the greater change, as a speed.
    #[inline(always)]
    fn end(&mut self, ends: &mut Ends, change: Lane) -> Lane {
        max(change, self.solve_normal(ends)) * (ends.masses[0] + ends.masses[2])
    }

    /// Solves the tangent, and returns by how much its impulse changed.
    #[inline(always)]
    fn solve_friction(&mut self, ends: &mut Ends) -> Lane {
        let ([x, y], [arm_a, arm_b]) = (self.normal(ends), self.arms(ends, TANGENT));
        let slip = x * (ends.b[1] - ends.a[1]) - y * (ends.b[0] - ends.a[0]) + arm_b * ends.b[2] - arm_a * ends.a[2];
        let (friction, slide) = match self.transposed.first() {
            Some(copy) => (copy.friction, copy.slide),
            None => (splat(ends.material.friction), splat(ends.material.slide)),
        };
        let limit = friction * max(self.impulse[0] + self.impulse[1], ZERO);
        let wanted = self.impulse[2] + (slide - slip) * self.tangent_mass;
        let impulse = max(-max(-wanted, -limit), -limit);
        let change = impulse - self.impulse[2];
        self.impulse[2] = impulse;
        ends.push(-y * change, x * change, arm_a * change, arm_b * change);
        change.abs()
    }

    /// Solves both points, and returns the greater change in their impulses.
    #[inline(always)]
    fn solve_normal(&mut self, ends: &mut Ends) -> Lane {
        let ([x, y], [p, q, _], first) = (self.normal(ends), self.impulse, self.arms(ends, 0));
        let linear = x * (ends.b[0] - ends.a[0]) + y * (ends.b[1] - ends.a[1]);
        let opening = |[arm_a, arm_b]: [Lane; 2]| linear + arm_b * ends.b[2] - arm_a * ends.a[2];
        let shortfall = self.target[0] - opening(first);
        if self.is_lone_point() {
            let change = max(self.mass[0] * shortfall, -p);
            self.impulse[0] = p + change;
            ends.push(x * change, y * change, first[0] * change, first[1] * change);
            return change.abs();
        }
        // Clamp the first point's share of the joint solution, solve the second for it, and then the first
        // again. Whichever points end up pushing, that is the exact answer, and it needs no branch.
        let second = self.arms(ends, 1);
        let alone = self.mass[1] * (self.target[1] - opening(second));
        let guess = max(self.block_mass * (shortfall - self.coupling * alone), -p);
        let dq = max(alone - self.mass[1] * self.coupling * guess, -q);
        let dp = max(self.mass[0] * (shortfall - self.coupling * dq), -p);
        (self.impulse[0], self.impulse[1]) = (p + dp, q + dq);
        ends.push(x * (dp + dq), y * (dp + dq), first[0] * dp + second[0] * dq, first[1] * dp + second[1] * dq);
        max(dp.abs(), dq.abs())
    }
}

/// The first `count` rows. On a Cortex-M4F this takes less flash than `take` does.
pub(super) fn first(rows: &mut [Row], count: usize) -> &mut [Row] {
    let count = count.min(rows.len());
    rows.get_mut(..count).unwrap_or(&mut [])
}

/// The greatest load of any contact, as the speed that it would give its two bodies if nothing else held them.
pub(super) fn greatest_load(
    rows: &[Row],
    twists: &Column<Twist>,
    masses: &Column<MassData>,
    contacts: &Contacts,
) -> f32 {
    greatest(rows.iter().fold(ZERO, |most, row| {
        let ends = row.load(twists, masses, contacts);
        max(most, (row.impulse[0] + row.impulse[1]) * (ends.masses[0] + ends.masses[2]))
    }))
}

/// One pass, which returns the greatest change of speed that it made.
///
/// With `momentum`, friction acts, and the impulses are first extrapolated by that share of their last change; the
/// caller has done the same to the velocities.
#[inline(never)]
pub(super) fn pass(
    mut rows: &mut [Row],
    twists: &mut Column<Twist>,
    masses: &Column<MassData>,
    contacts: &Contacts,
    momentum: Option<f32>,
) -> f32 {
    let mut greatest_change = ZERO;
    while let [row, rest @ ..] = rows {
        let mut ends = row.load(twists, masses, contacts);
        // Each step of a row waits for the last, so a desktop does better with two rows in hand.
        if row.transposed.first().is_some_and(|copy| copy.independent) {
            let [next, rest @ ..] = rest else { break };
            let mut next_ends = next.load(twists, masses, contacts);
            let changes = [row.begin(&mut ends, momentum), next.begin(&mut next_ends, momentum)];
            greatest_change =
                max(greatest_change, max(row.end(&mut ends, changes[0]), next.end(&mut next_ends, changes[1])));
            row.store(twists, &ends);
            next.store(twists, &next_ends);
            rows = rest;
            continue;
        }
        let change = row.begin(&mut ends, momentum);
        greatest_change = max(greatest_change, row.end(&mut ends, change));
        row.store(twists, &ends);
        rows = rest;
    }
    greatest(greatest_change)
}
