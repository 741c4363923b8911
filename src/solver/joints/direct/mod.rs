//! A direct solver for constraints on the bodies' velocities. It knows nothing of joints, contacts or time.
//!
//! A *row* is one constraint, and a *link* is up to three rows between the same two bodies. Each row's [`Law`] is linear
//! piece by piece. The rows that are on a piece which ties their speed are *active*, and are solved together:
//!
//! - [`tree`] factors the links of a spanning forest, and all links to the ground, exactly and in linear time.
//! - [`loops`] has the steps of conjugate gradients for the links that close loops.
//!
//! An active row whose impulse leaves its piece is released, and the rest are solved again. The other rows are relaxed
//! one at a time, which finds those that must become active.

mod law;
mod loops;
mod tree;
mod vec3;

pub(super) use law::{Drive, Law, Mode, Piece, UNBOUNDED};
pub(super) use loops::Residual;
use tree::Elimination;
pub(super) use tree::Pivot;
pub(crate) use vec3::Vec3;

use crate::math::lanes::Twist;
use crate::math::{clamp, max};
use crate::storage::{Column, zeroed};
use crate::tuning::MIN_COMPLIANCE;

/// A dynamic body. Node `NONE` is the ground: its body is `NONE`, and it has no inverse mass.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub body: u16,
    /// The diagonal of the inverse mass matrix.
    pub inverse_mass: Vec3,
    elimination: Elimination,
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub nodes: [u16; 2],
    /// The row's speed is the sum of each of these times its node's velocity, and `offset`.
    pub jacobian: [Vec3; 2],
    pub offset: f32,
    pub law: Law,
    pub piece: Piece,
    pub impulse: f32,
    /// The impulse one pass earlier.
    previous: f32,
    /// The speed that a unit impulse gives the row if no other row acts.
    pub inverse_mass: f32,
    /// A rigid piece gives way by this speed for each unit of impulse beyond `preload`. That keeps the impulses finite
    /// when rows are redundant or cannot all hold.
    compliance: f32,
    pub preload: f32,
    /// The length that turns the row's speed into a linear speed, to compare with a tolerance.
    pub lever: f32,
    /// In the first row of a link, how many rows the link has.
    pub link_len: u8,
    /// The row is not relaxed: it keeps its piece.
    pub fixed: bool,
    /// The row acts on two more nodes, which the next row holds with their Jacobian. That one is otherwise idle.
    pub paired: bool,
}

pub(super) struct System<'s, 'a> {
    pub nodes: &'s mut Column<'a, Node>,
    pub node_count: u16,
    pub rows: &'s mut [Row],
    /// The forest's rows in order of elimination from the front, and the loops' rows from the back.
    pivots: &'s mut [Pivot],
    tree_len: usize,
    pub loop_len: usize,
    /// The factors are not those of the active rows.
    pub stale: bool,
    /// How many times rows have been visited.
    pub visits: u32,
}

impl Node {
    fn apply(&self, impulse: Vec3, velocities: &mut Column<Twist>) {
        let change = impulse.scaled(self.inverse_mass);
        velocities[self.body].add(change.linear, change.angular);
    }
}

impl Row {
    /// A row with no law and no impulse.
    pub fn new(nodes: [u16; 2], lever: f32, link_len: u8) -> Self {
        Self { nodes, lever, link_len, law: Law::FREE, piece: Piece::FREE, ..zeroed() }
    }

    pub fn set_jacobian(&mut self, jacobian: [Vec3; 2], nodes: &Column<Node>, compliance: f32) {
        let [a, b] = jacobian;
        self.jacobian = jacobian;
        self.inverse_mass =
            a.dot(a.scaled(nodes[self.nodes[0]].inverse_mass)) + b.dot(b.scaled(nodes[self.nodes[1]].inverse_mass));
        self.compliance = max(compliance, MIN_COMPLIANCE * self.inverse_mass);
    }

    /// Moves to the piece on which the row would be with this speed and this impulse. Returns its impulse there.
    pub fn choose_piece(&mut self, speed: f32, impulse: f32) -> f32 {
        let (solved, piece) = self.law.solve(speed - self.inverse_mass * impulse, self.inverse_mass);
        self.piece = piece;
        solved
    }

    fn is_active(&self) -> bool {
        self.piece.mode != Mode::Free
    }

    /// What an active row adds to the diagonal of the matrix.
    fn softness(&self) -> f32 {
        if self.piece.mode == Mode::Soft { max(1.0 / self.law.slope, self.compliance) } else { self.compliance }
    }

    /// The speed, less the offset, that an active row should have at its present impulse.
    fn target(&self) -> f32 {
        let give = match self.piece.mode {
            Mode::Soft => self.impulse / self.law.slope,
            Mode::Rigid => self.compliance * (self.impulse - self.preload),
            Mode::Free | Mode::Driven => 0.0,
        };
        self.piece.speed - self.offset - give
    }

    fn own_speed(&self, nodes: &Column<Node>, velocities: &Column<Twist>) -> f32 {
        let [a, b] = [nodes[self.nodes[0]].body, nodes[self.nodes[1]].body];
        self.jacobian[0].dot(velocities[a].into()) + self.jacobian[1].dot(velocities[b].into())
    }

    fn push_own(&self, impulse: f32, nodes: &Column<Node>, velocities: &mut Column<Twist>) {
        nodes[self.nodes[0]].apply(self.jacobian[0] * impulse, velocities);
        nodes[self.nodes[1]].apply(self.jacobian[1] * impulse, velocities);
    }
}

impl<'s, 'a> System<'s, 'a> {
    /// A system with no nodes yet. There are at least as many `pivots` as `rows`.
    pub fn new(nodes: &'s mut Column<'a, Node>, rows: &'s mut [Row], pivots: &'s mut [Pivot]) -> Self {
        Self { nodes, node_count: 0, rows, pivots, tree_len: 0, loop_len: 0, stale: true, visits: 0 }
    }

    /// The speed of a row, without its offset.
    pub fn speed(&self, index: usize, velocities: &Column<Twist>) -> f32 {
        match self.rows.get(index..) {
            Some([row, more, ..]) if row.paired => {
                row.own_speed(self.nodes, velocities) + more.own_speed(self.nodes, velocities)
            }
            Some([row, ..]) => row.own_speed(self.nodes, velocities),
            _ => 0.0,
        }
    }

    /// Applies an impulse along a row, and leaves the row as it is.
    pub fn push(&self, index: usize, impulse: f32, velocities: &mut Column<Twist>) {
        if let Some([row, rest @ ..]) = self.rows.get(index..) {
            row.push_own(impulse, self.nodes, velocities);
            if let Some(more) = rest.first().filter(|_| row.paired) {
                more.push_own(impulse, self.nodes, velocities);
            }
        }
    }

    /// Changes a row's impulse, and the velocities with it.
    pub fn set_impulse(&mut self, index: usize, impulse: f32, velocities: &mut Column<Twist>) {
        if let Some(row) = self.rows.get_mut(index).filter(|row| row.impulse != impulse) {
            let change = impulse - core::mem::replace(&mut row.impulse, impulse);
            self.push(index, change, velocities);
        }
    }

    /// Releases the active rows whose impulses are out of range, and says whether there were any. If there were, and
    /// this is the `last` time, it releases every row that has a range.
    pub fn release(&mut self, last: bool, velocities: &mut Column<Twist>) -> bool {
        for index in 0..self.rows.len() {
            let Some(row) = self.rows.get_mut(index).filter(|row| !row.fixed) else { continue };
            let ([low, high], impulse) = (row.piece.impulses, row.impulse);
            if impulse < low || impulse > high {
                (row.piece, self.stale) = (Piece::FREE, true);
                self.set_impulse(index, clamp(impulse, low, high), velocities);
            }
        }
        if last && self.stale {
            for row in self.rows.iter_mut().filter(|row| row.piece.impulses != Piece::FREE.impulses) {
                row.piece = Piece::FREE;
            }
        }
        self.stale
    }

    /// Multiplies every row's compliance.
    pub fn soften(&mut self, factor: f32) {
        self.rows.iter_mut().for_each(|row| row.compliance *= factor);
        self.stale = true;
    }

    /// Carries every impulse on by a share of its last change. The caller does the same to the velocities.
    pub fn apply_momentum(&mut self, momentum: f32) {
        for row in self.rows.iter_mut() {
            let change = row.impulse - core::mem::replace(&mut row.previous, row.impulse);
            if momentum > 0.0 {
                row.impulse += change * momentum;
            }
        }
    }

    /// One Gauss-Seidel pass over the rows that the factors do not hold to a speed. With `activate`, a row that comes
    /// to hold one becomes active. Returns the greatest change of speed.
    pub fn relax(&mut self, activate: bool, velocities: &mut Column<Twist>) -> f32 {
        let mut greatest = 0.0;
        for index in 0..self.rows.len() {
            if self.rows.get(index).is_none_or(|row| row.fixed || matches!(row.piece.mode, Mode::Driven | Mode::Rigid))
            {
                continue;
            }
            let speed = self.speed(index, velocities);
            let Some(row) = self.rows.get_mut(index) else { break };
            let before = row.piece.mode;
            let impulse = row.choose_piece(speed + row.offset, row.impulse);
            greatest = max(greatest, (impulse - row.impulse).abs() * row.inverse_mass * row.lever);
            if row.piece.mode != before && !activate {
                row.piece = Piece::FREE;
            }
            self.stale |= row.piece.mode != before;
            self.set_impulse(index, impulse, velocities);
        }
        greatest
    }
}
