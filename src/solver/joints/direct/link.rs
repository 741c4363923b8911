//! A link: the three rows between two bodies. They are the speeds along an axis, across it, and of turning.

use super::{Mode, Node, Piece, Vec3};
use crate::joints::linked::COMPOUND;
use crate::math::Vec2;
use crate::math::lanes::Twist;
use crate::storage::Column;
use crate::tuning::MIN_COMPLIANCE;

pub(crate) const ALONG: usize = 0;
pub(crate) const ACROSS: usize = 1;
pub(crate) const ANGLE: usize = 2;
/// In a link that has a [`Partner`], this row is the sum of another of its rows and the partner's speed.
pub(crate) const COUPLED: usize = ACROSS;

/// Two more bodies that a link's [`COUPLED`] row acts on.
#[derive(Clone, Copy)]
pub(crate) struct Partner {
    pub jacobian: [Vec3; 2],
    pub nodes: [u16; 2],
    /// The bit of the link's own row that is coupled, or 0 if there is no partner.
    pub row: u8,
}

/// Each `Vec3` has a number for each row, and each `u8` a bit.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// The speed of each body's point of action for a unit of its spin.
    pub(super) arms: [Vec3; 2],
    /// The speed that the nodes' velocities do not account for.
    pub offset: Vec3,
    /// An active row's speed is `aim`, less `give` for each unit of impulse beyond `preload`.
    pub aim: Vec3,
    pub(super) give: Vec3,
    pub preload: Vec3,
    pub impulse: Vec3,
    /// The impulse one pass earlier.
    pub(super) previous: Vec3,
    /// The speed that a unit impulse gives a row if no other row acts.
    pub inverse_mass: Vec3,
    pub partner: Partner,
    pub(super) axis: Vec2,
    /// The length that turns an angular speed into a linear one, to compare with a tolerance.
    pub lever: f32,
    pub nodes: [u16; 2],
    /// The nodes' bodies.
    pub bodies: [u16; 2],
    /// The rows that always hold, and have no law.
    pub locked: u8,
    /// The rows that the factors hold, and those of them that are not soft.
    pub(super) active: u8,
    pub(super) firm: u8,
    /// Its [`rank`](Self::rank) when the forest was chosen.
    pub(super) chosen: u8,
    /// It was left out of the forest then.
    pub closes_loop: bool,
    /// It has changed since it was factored.
    pub changed: bool,
    /// Its axis is not the world's x.
    pub turned: bool,
}

impl Link {
    /// 0 if no row is active, 1 if only soft rows are, and otherwise 2.
    pub(super) fn rank(&self) -> u8 {
        u8::from(self.active != 0) + u8::from(self.firm != 0)
    }

    /// The bit of its own row that is coupled to its partner, or 0 if it has none.
    #[inline(always)]
    pub fn coupled(&self) -> u8 {
        if COMPOUND.get() { self.partner.row } else { 0 }
    }

    /// The rows for which a guess at the impulse is of use. The factors find that of a locked row in the forest at once,
    /// and a wrong guess would only leave its rounding behind.
    pub fn guessed(&self) -> u8 {
        if self.closes_loop { 7 } else { 7 ^ self.locked }
    }

    /// Begins a solve in which these rows are locked.
    pub fn start(&mut self, locked: u8) {
        (self.locked, self.chosen, self.impulse, self.preload) = (locked, u8::MAX, Vec3::ZERO, Vec3::ZERO);
        (self.changed, self.closes_loop) = (false, false);
    }

    pub fn levers(&self) -> Vec3 {
        Vec3::of(1.0, if self.coupled() == 1 << ANGLE { self.lever } else { 1.0 }, self.lever)
    }

    /// Sets the axis, and the vector from each body's centre to where the link acts on it. A partner must be set first.
    pub fn place(&mut self, axis: Vec2, [a, b]: [Vec2; 2], nodes: &Column<Node>) {
        let in_rows = |lever: Vec2| Vec2::new(lever.dot(axis), axis.cross(lever));
        self.place_pin([in_rows(a), in_rows(b)], nodes);
        self.axis = axis;
        if self.coupled() != 0 {
            self.weigh_partner(nodes);
        }
    }

    /// The same for a link along the world's axes, with no partner and no offset.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn place_pin(&mut self, [a, b]: [Vec2; 2], nodes: &Column<Node>) {
        let [a, b] = [Vec3::new(a.perp(), 0.0), Vec3::new(b.perp(), 0.0)];
        let (first, second) = (nodes[self.nodes[0]].inverse_mass, nodes[self.nodes[1]].inverse_mass);
        (self.arms, self.axis, self.offset) = ([a, b], Vec2::X, Vec3::ZERO);
        self.inverse_mass = first + second + (a * a * first.angular() + b * b * second.angular());
    }

    /// What its speeds would gain if its arms were turned by small angles, given each body's angle times its spin.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn bend(&self, [a, b]: [f32; 2]) -> Vec3 {
        Vec3::new((self.arms[1] * b - self.arms[0] * a).linear().perp(), 0.0)
    }

    #[cold]
    fn weigh_partner(&mut self, nodes: &Column<Node>) {
        let Partner { jacobian, nodes: ends, row } = self.partner;
        let own = |end: usize| jacobian[end].dot(jacobian[end] * nodes[ends[end]].inverse_mass);
        self.inverse_mass.set(COUPLED, self.inverse_mass.dot(Vec3::mask(row)) + own(0) + own(1));
    }

    /// How much each row gives way when it is rigid, given the `least`. That keeps the impulses finite when rows are
    /// redundant or cannot all hold.
    #[inline(always)]
    pub(super) fn compliance(&self, least: Vec3) -> Vec3 {
        (self.inverse_mass * MIN_COMPLIANCE).max(least)
    }

    /// What the active rows add to the diagonal of the matrix.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn softness(&self, compliance: Vec3) -> Vec3 {
        self.give.max(self.compliance(compliance))
    }

    /// Holds the locked rows still with this much compliance. The others must then be given their pieces.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn lock(&mut self, compliance: Vec3) {
        (self.active, self.firm, self.aim, self.give) =
            (self.locked, self.locked, Vec3::ZERO, self.compliance(compliance));
    }

    /// Puts a row on a piece of a law that has this `slope`.
    pub fn set_piece(&mut self, row: usize, piece: &Piece, slope: f32, compliance: Vec3) {
        let (aim, give) = match piece.mode {
            Mode::Free => (0.0, 0.0),
            Mode::Soft => (piece.value - self.preload.get(row) / slope, 1.0 / slope),
            Mode::Driven => (piece.value, 0.0),
            Mode::Rigid => (piece.value, self.compliance(compliance).get(row)),
        };
        self.aim.set(row, aim);
        self.give.set(row, give);
        let bit = 1 << (row & 3);
        self.active = self.active & !bit | if piece.mode == Mode::Free { 0 } else { bit };
        self.firm = self.firm & !bit | if piece.holds() { bit } else { 0 };
    }

    /// Lets the rows that hold a speed bear their present impulses without giving way.
    pub fn preload_firm_rows(&mut self) {
        self.preload += (self.impulse - self.preload) * Vec3::mask(self.firm);
    }

    /// The speeds, less the offsets, that the active rows should have at their present impulses.
    #[inline(always)]
    pub(super) fn targets(&self) -> Vec3 {
        self.aim - self.offset - self.give * (self.impulse - self.preload)
    }

    /// The speeds of its own two bodies' rows.
    #[inline(always)]
    pub fn own_speeds(&self, a: Vec3, b: Vec3) -> Vec3 {
        let mut relative = b - a;
        if self.turned {
            let linear = relative.linear();
            relative = Vec3::of(self.axis.dot(linear), self.axis.cross(linear), relative.angular());
        }
        relative + (self.arms[1] * b.angular() - self.arms[0] * a.angular())
    }

    /// The rows' speeds, less their offsets, if each node has this velocity.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn speeds_at(&self, velocity: impl Fn(u16) -> Vec3) -> Vec3 {
        let own = self.own_speeds(velocity(self.nodes[0]), velocity(self.nodes[1]));
        if self.coupled() == 0 {
            own
        } else {
            self.coupled_speeds(own, [velocity(self.partner.nodes[0]), velocity(self.partner.nodes[1])])
        }
    }

    /// Adds the coupled row to the link's `own` speeds, given the velocities of the partner's bodies.
    #[cold]
    pub fn coupled_speeds(&self, mut own: Vec3, [a, b]: [Vec3; 2]) -> Vec3 {
        let Partner { jacobian, row, .. } = &self.partner;
        own.set(COUPLED, own.dot(Vec3::mask(*row)) + jacobian[0].dot(a) + jacobian[1].dot(b));
        own
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn speeds(&self, nodes: &Column<Node>, velocities: &Column<Twist>) -> Vec3 {
        let own = self.own_speeds(velocities[self.bodies[0]].into(), velocities[self.bodies[1]].into());
        if self.coupled() == 0 {
            own
        } else {
            self.coupled_speeds(own, self.partner.nodes.map(|node| velocities[nodes[node].body].into()))
        }
    }

    /// One row's speed, with its offset.
    pub fn speed(&self, row: usize, nodes: &Column<Node>, velocities: &Column<Twist>) -> f32 {
        let spin = |end: usize| velocities[self.bodies[end]].angular();
        self.offset.get(row) + if row == ANGLE { spin(1) - spin(0) } else { self.speeds(nodes, velocities).get(row) }
    }

    /// Impulses along its own rows as a linear impulse in the world's axes, and a couple.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn in_world(&self, impulse: Vec3) -> Vec3 {
        if !self.turned {
            return impulse;
        }
        let [along, across, couple] = impulse.array();
        Vec3::new(self.axis * along + self.axis.perp() * across, couple)
    }

    /// What impulses along its own rows take from the first body's momentum, and add to the second's.
    #[inline(always)]
    pub(super) fn on_bodies(&self, impulse: Vec3) -> [Vec3; 2] {
        let world = self.in_world(impulse);
        let with_moment = |arm: Vec3| {
            let [along, across, _] = (arm * impulse).array();
            world + Vec3::of(0.0, 0.0, along + across)
        };
        [with_moment(self.arms[0]), with_moment(self.arms[1])]
    }

    /// For each body, the product of its lever with the impulse on it. Tension makes it positive, and resists a turn.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn tension_moments(&self) -> [f32; 2] {
        let impulse = self.impulse.linear();
        [-impulse.cross(self.arms[0].linear()), impulse.cross(self.arms[1].linear())]
    }

    /// Applies impulses along the rows, and leaves the link as it is.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn push(&self, mut impulse: Vec3, nodes: &Column<Node>, velocities: &mut Column<Twist>) {
        if self.coupled() != 0 {
            impulse = self.push_partner(impulse, nodes, velocities);
        }
        let [a, b] = self.on_bodies(impulse);
        nodes[self.nodes[0]].apply(Vec3::ZERO - a, velocities);
        nodes[self.nodes[1]].apply(b, velocities);
    }

    /// Returns the impulses along the link's own rows.
    #[cold]
    fn push_partner(&self, impulse: Vec3, nodes: &Column<Node>, velocities: &mut Column<Twist>) -> Vec3 {
        let coupled = impulse.get(COUPLED);
        for (node, jacobian) in self.partner.nodes.into_iter().zip(self.partner.jacobian) {
            nodes[node].apply(jacobian * coupled, velocities);
        }
        impulse * Vec3::mask(!(1 << COUPLED)) + Vec3::mask(self.partner.row) * coupled
    }

    /// Changes one row's impulse, and the velocities with it.
    pub fn set_impulse(&mut self, row: usize, impulse: f32, nodes: &Column<Node>, velocities: &mut Column<Twist>) {
        let before = self.impulse;
        self.impulse.set(row, impulse);
        self.push(self.impulse - before, nodes, velocities);
    }
}
