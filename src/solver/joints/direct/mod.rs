//! A direct solver for constraints on the bodies' velocities. It knows nothing of joints, contacts or time.
//!
//! A *row* is one constraint, and a [`Link`] is the three rows between two bodies. A row is locked, or idle, or has a
//! [`Law`] that is linear piece by piece. The rows whose speed is tied are *active*, and are solved together:
//!
//! - [`forest`] chooses a spanning forest of the links, and [`tree`] solves that exactly and in linear time.
//! - [`loops`] has the steps of conjugate gradients for the links that close loops.
//!
//! An active row whose impulse leaves its piece is released, and the rest are solved again. The other rows are relaxed
//! one at a time, which finds those that must become active.

mod forest;
mod law;
mod link;
mod loops;
mod tree;
mod vec3;

use forest::Branch;
pub(super) use law::{Drive, Law, Mode, Piece, UNBOUNDED};
pub(super) use link::{ACROSS, ALONG, ANGLE, COUPLED, Link};
pub(super) use loops::Residual;
pub(super) use tree::Pivot;
use tree::Response;
pub(crate) use vec3::Vec3;

use crate::math::lanes::Twist;
use crate::math::{clamp, max};
use crate::storage::Column;

/// A dynamic body. Node `NONE` is the ground: its body is `NONE`, and it has no inverse mass.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    /// The diagonal of the inverse mass matrix.
    pub inverse_mass: Vec3,
    /// In a forward sweep, its velocity given the links that have been eliminated. In a backward one, the impulse on it.
    swept: Vec3,
    response: Response,
    branch: Branch,
    pub body: u16,
    /// A link that has changed bears on its response; or once the factors are up to date, is in its tree.
    affected: bool,
}

/// A row that has a law.
#[derive(Clone, Copy)]
pub(super) struct Governed {
    pub law: Law,
    pub piece: Piece,
    pub link: u16,
    pub row: u8,
    /// It is not relaxed: it keeps its piece.
    pub fixed: bool,
    /// Its drives are too weak to be worth a change of the factors, so they are only relaxed.
    pub weak: bool,
}

pub(super) struct System<'s, 'a> {
    pub nodes: &'s mut Column<'a, Node>,
    pub node_count: u16,
    pub links: &'s mut [Link],
    pub governed: &'s mut [Governed],
    /// The forest's links in order of elimination from the front, and the loops' links from the back.
    pivots: &'s mut [Pivot],
    tree_len: usize,
    pub loop_len: usize,
    /// The least compliance of each of a link's rows.
    pub compliance: Vec3,
    /// All of the factors are out of date.
    pub stale: bool,
    /// Those of the links that are marked as changed are.
    pub changed: bool,
    /// The work that has been done, counted in visits to a contact.
    pub visits: u32,
}

impl Node {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn apply(&self, impulse: Vec3, velocities: &mut Column<Twist>) {
        let velocity = &mut velocities[self.body];
        *velocity = (Vec3::from(*velocity) + impulse * self.inverse_mass).into();
    }
}

impl Governed {
    /// Moves to the piece on which the row would be with this speed and this impulse. Returns its impulse there.
    pub fn choose_piece(&mut self, link: &mut Link, speed: f32, impulse: f32, compliance: Vec3) -> f32 {
        let inverse_mass = link.inverse_mass.get(self.row.into());
        let (solved, piece) = self.law.solve(speed - inverse_mass * impulse, inverse_mass);
        self.set_piece(link, self.admit(piece), compliance);
        solved
    }

    fn admit(&self, piece: Piece) -> Piece {
        if self.weak && piece.mode == Mode::Driven { Piece::LOOSE } else { piece }
    }

    pub fn set_piece(&mut self, link: &mut Link, piece: Piece, compliance: Vec3) {
        link.changed |= piece.mode != core::mem::replace(&mut self.piece, piece).mode;
        link.set_piece(self.row.into(), &piece, self.law.slope, compliance);
    }

    /// The impulses that its piece can give while it is active.
    fn impulses(&self) -> [f32; 2] {
        if self.piece.holds() { self.piece.range } else { self.law.impulses }
    }
}

impl<'s, 'a> System<'s, 'a> {
    /// A system with no nodes yet. There are as many `pivots` as `links`.
    pub fn new(
        nodes: &'s mut Column<'a, Node>,
        links: &'s mut [Link],
        governed: &'s mut [Governed],
        pivots: &'s mut [Pivot],
    ) -> Self {
        let compliance = Vec3::ZERO;
        Self {
            nodes,
            node_count: 0,
            links,
            governed,
            pivots,
            tree_len: 0,
            loop_len: 0,
            compliance,
            stale: true,
            changed: false,
            visits: 0,
        }
    }

    /// Releases the active rows whose impulses are out of range, and says whether there were any. If there were, and
    /// this is the `last` time, it releases every row that has a range.
    pub fn release(&mut self, last: bool, velocities: &mut Column<Twist>) -> bool {
        for row in self.governed.iter_mut().filter(|row| row.piece.mode != Mode::Free && !row.fixed) {
            let Some(link) = self.links.get_mut(usize::from(row.link)) else { break };
            let ([low, high], impulse) = (row.impulses(), link.impulse.get(row.row.into()));
            if impulse < low || impulse > high {
                row.set_piece(link, Piece::LOOSE, self.compliance);
                link.set_impulse(row.row.into(), clamp(impulse, low, high), self.nodes, velocities);
                self.changed = true;
            }
        }
        if last && self.changed {
            for row in self.governed.iter_mut().filter(|row| !row.fixed && row.impulses() != Law::FREE.impulses) {
                let Some(link) = self.links.get_mut(usize::from(row.link)) else { break };
                row.set_piece(link, Piece::LOOSE, self.compliance);
            }
        }
        self.changed
    }

    /// Multiplies the compliance.
    pub fn soften(&mut self, factor: f32) {
        self.compliance = self.compliance * factor;
        for link in self.links.iter_mut() {
            link.give += link.give * Vec3::mask(link.firm) * (factor - 1.0);
        }
        self.stale = true;
    }

    /// Carries every impulse on by a share of its last change. The caller does the same to the velocities.
    pub fn apply_momentum(&mut self, momentum: f32) {
        for link in self.links.iter_mut() {
            let change = link.impulse - core::mem::replace(&mut link.previous, link.impulse);
            if momentum > 0.0 {
                link.impulse += change * momentum;
            }
        }
    }

    /// One Gauss-Seidel pass over the rows that the factors do not hold to a speed. With `activate`, a row that comes
    /// to hold one becomes active. Returns the greatest change of speed.
    pub fn relax(&mut self, activate: bool, velocities: &mut Column<Twist>) -> f32 {
        let mut greatest = 0.0;
        for row in self.governed.iter_mut().filter(|row| !(row.piece.holds() || row.fixed)) {
            let Some(link) = self.links.get_mut(usize::from(row.link)) else { break };
            let (index, Piece { mode, value, range }) = (usize::from(row.row), row.piece);
            let (speed, before) = (link.speed(index, self.nodes, velocities), link.impulse.get(index));
            if speed > range[0] && speed < range[1] && (mode == Mode::Soft || before == value) {
                continue;
            }
            let inverse_mass = link.inverse_mass.get(index);
            let (impulse, piece) = row.law.solve(speed - inverse_mass * before, inverse_mass);
            greatest = max(greatest, (impulse - before).abs() * inverse_mass * link.levers().get(index));
            let piece = if piece.mode == mode || activate { row.admit(piece) } else { Piece::LOOSE };
            if piece.mode == Mode::Free && mode == Mode::Free {
                row.piece = piece;
            } else {
                row.set_piece(link, piece, self.compliance);
                self.changed |= piece.mode != mode;
            }
            link.set_impulse(index, impulse, self.nodes, velocities);
        }
        greatest
    }
}
