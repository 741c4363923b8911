//! Factors and solves the links of a forest, leaves first, with no fill-in.
//!
//! This is Baraff's linear-time method ("Linear-Time Dynamics using Lagrange Multipliers", 1996), written with inverse
//! masses, in which form it is a Kalman filter. Each body has a 3 by 3 matrix: its response to an impulse, given the
//! links that have been eliminated into it. A link to the ground only changes that matrix, so it never closes a loop.

use super::{Mode, Node, Row, System, Vec3};
use crate::math::Vec2;
use crate::math::lanes::Twist;
use crate::storage::{Column, NONE, indices, zeroed};

/// An inverse mass matrix as `U D Uᵀ`, where `U` is upper triangular with a unit diagonal. In `f32`, the matrix itself
/// would lose a heavy load's small response in the rounding of a light link's large one.
#[derive(Clone, Copy)]
struct Response {
    /// The entries of `U` at (0, 1), (0, 2) and (1, 2).
    upper: [f32; 3],
    diagonal: Vec3,
}

/// A node's part in the factors.
#[derive(Clone, Copy)]
pub(super) struct Elimination {
    response: Response,
    /// Its velocity in the forward sweep, given the links that have been eliminated.
    velocity: Vec3,
    /// The impulse on it that the backward sweep has found so far.
    impulse: Vec3,
    /// The exclusive or of the first rows of its links in the forest, which names the link when one is left.
    links: u32,
    degree: u16,
    /// Towards the root of its set, while the forest is chosen.
    root: u16,
    /// The next leaf that waits to be eliminated.
    next_leaf: u16,
}

/// An active row. In the forest, it has been made independent of the rows before it.
#[derive(Clone, Copy)]
pub(crate) struct Pivot {
    /// The child and the parent. The child of a link to the ground is `NONE`.
    nodes: [u16; 2],
    jacobian: [Vec3; 2],
    pub(super) row: u32,
    /// The reciprocal of the pivot: the impulse that changes the speed by one unit.
    pub(super) mass: f32,
    /// The parent's change of velocity for a unit change of the speed.
    gain: Vec3,
    /// The shares of the link's previous active row, and of the one before that, which were added to this one.
    mix: [f32; 2],
    /// In the forest, the speed that the row should have. In a loop, how far its speed is from that.
    pub(super) target: f32,
    /// In the forest, what the last sweep found. In a loop, the direction of search.
    pub(super) impulse: f32,
}

impl Response {
    /// `Uᵀ` times a row.
    fn transform(&self, row: Vec3) -> Vec3 {
        let ([xy, xw, yw], Vec2 { x, y }) = (self.upper, row.linear);
        Vec3::new(Vec2::new(x, xy * x + y), xw * x + yw * y + row.angular)
    }

    /// Constrains the body along a row that has some compliance. Returns the pivot's gain and mass.
    ///
    /// It is Bierman's update ("Factorization Methods for Discrete Sequential Estimation", 1977), which finds the new
    /// diagonal by ratios of positive sums and never by a difference.
    fn constrain(&mut self, row: Vec3, compliance: f32) -> (Vec3, f32) {
        let f = self.transform(row);
        let g = f.scaled(self.diagonal);
        let first = compliance + f.linear.x * g.linear.x;
        let second = first + f.linear.y * g.linear.y;
        let third = second + f.angular * g.angular;
        let inverse = [1.0 / first, 1.0 / second, 1.0 / third];
        let [xy, xw, yw] = self.upper;
        let partial = Vec2::new(g.linear.x + xy * g.linear.y, g.linear.y);
        let last = f.angular * inverse[1];
        self.upper = [xy - g.linear.x * (f.linear.y * inverse[0]), xw - partial.x * last, yw - partial.y * last];
        let kept = Vec3::new(Vec2::new(compliance * inverse[0], first * inverse[1]), second * inverse[2]);
        self.diagonal = self.diagonal.scaled(kept);
        (Vec3::new(partial + Vec2::new(xw, yw) * g.angular, g.angular) * inverse[2], inverse[2])
    }
}

/// The root of a node's set.
fn root(nodes: &mut Column<Node>, mut node: u16) -> u16 {
    loop {
        let parent = nodes[node].elimination.root;
        if parent == node {
            return node;
        }
        nodes[node].elimination.root = nodes[parent].elimination.root;
        node = nodes[node].elimination.root;
    }
}

fn link(rows: &[Row], first: usize) -> &[Row] {
    rows.get(first).and_then(|row| rows.get(first..first + usize::from(row.link_len))).unwrap_or_default()
}

impl System<'_, '_> {
    fn factor(&mut self) {
        for index in 0..=self.node_count {
            let node = &mut self.nodes[index];
            let response = Response { upper: [0.0; 3], diagonal: node.inverse_mass };
            node.elimination = Elimination { response, root: index, ..zeroed() };
        }
        (self.tree_len, self.loop_len) = (0, 0);
        // Springs come last, since a loop that a spring closes converges soonest.
        if self.choose_links(false) {
            self.choose_links(true);
        }
        self.eliminate_leaves();
        self.visits = self.visits.wrapping_add(self.rows.len() as u32);
    }

    /// Sorts the links that have only `soft` active rows, or else the rest, into those to the ground, those of the
    /// forest and those that close loops. Says whether it passed any over.
    fn choose_links(&mut self, soft: bool) -> bool {
        let (mut next, mut passed_over) = (0, false);
        while next < self.rows.len() {
            let (first, rows) = (next, link(self.rows, next));
            let Some(&Row { nodes: [a, b], paired, .. }) = rows.first() else { break };
            next += rows.len();
            let firm = rows.iter().any(|row| matches!(row.piece.mode, Mode::Driven | Mode::Rigid));
            if !firm && !rows.iter().any(Row::is_active) {
                continue;
            }
            if firm == soft {
                passed_over = true;
            } else if paired {
                self.add_loop(first, next);
            } else if a == NONE || b == NONE {
                self.eliminate(first, NONE);
            } else {
                let roots = [root(self.nodes, a), root(self.nodes, b)];
                if roots[0] == roots[1] {
                    self.add_loop(first, next);
                    continue;
                }
                self.nodes[roots[1]].elimination.root = roots[0];
                for node in [a, b] {
                    let node = &mut self.nodes[node].elimination;
                    (node.links, node.degree) = (node.links ^ first as u32, node.degree + 1);
                }
            }
        }
        passed_over
    }

    /// Takes the leaves in turn, so that neighbouring pivots seldom wait for each other's results.
    fn eliminate_leaves(&mut self) {
        // The queue starts at the ground's link.
        let mut last = NONE;
        for node in indices(self.node_count) {
            if self.nodes[node].elimination.degree == 1 {
                self.nodes[core::mem::replace(&mut last, node)].elimination.next_leaf = node;
            }
        }
        let mut child = self.nodes[NONE].elimination.next_leaf;
        while child != NONE {
            let Elimination { links, degree, .. } = self.nodes[child].elimination;
            if degree == 1 {
                let parent = self.eliminate(links as usize, child);
                let node = &mut self.nodes[parent].elimination;
                (node.links, node.degree) = (node.links ^ links, node.degree.wrapping_sub(1));
                if node.degree == 1 {
                    self.nodes[core::mem::replace(&mut last, parent)].elimination.next_leaf = parent;
                }
            }
            child = self.nodes[child].elimination.next_leaf;
        }
    }

    /// Adds the pivots of a link, and returns the parent.
    ///
    /// Gram-Schmidt makes the rows independent in the child's response. To the parent, each is then a single
    /// constraint, whose compliance is that response.
    fn eliminate(&mut self, first: usize, child: u16) -> u16 {
        /// A row that has been made independent, with its compliances counted as three more coordinates.
        #[derive(Clone, Copy)]
        struct Done {
            jacobian: [Vec3; 2],
            transformed: Vec3,
            weighted: Vec3,
            inverse: f32,
            softness: f32,
            mix: f32,
        }
        let rows = link(self.rows, first);
        let Some(&Row { nodes: [a, b], .. }) = rows.first() else { return NONE };
        let (flipped, parent) = (a != child, a ^ b ^ child);
        let (own, mut response) = (self.nodes[child].elimination.response, self.nodes[parent].elimination.response);
        let (mut earlier, mut count) = (zeroed::<[Done; 2]>(), 0);
        for (row, index) in rows.iter().zip(first as u32..).filter(|(row, _)| row.is_active()) {
            let mut jacobian = if flipped { [row.jacobian[1], row.jacobian[0]] } else { row.jacobian };
            let (mut transformed, softness, mut mix) = (own.transform(jacobian[0]), row.softness(), [0.0; 2]);
            let [previous, oldest] = &earlier;
            let mut subtract = |done: &Done, extra: f32| {
                let share = (transformed.dot(done.weighted) + extra) * done.inverse;
                transformed -= done.transformed * share;
                jacobian = [jacobian[0] - done.jacobian[0] * share, jacobian[1] - done.jacobian[1] * share];
                share
            };
            if count > 1 {
                mix[1] = -subtract(oldest, 0.0);
            }
            if count > 0 {
                mix[0] = -subtract(previous, mix[1] * previous.mix * oldest.softness);
                mix[1] += mix[0] * previous.mix;
            }
            let weighted = transformed.scaled(own.diagonal);
            let compliance = transformed.dot(weighted)
                + (softness + mix[0] * mix[0] * previous.softness + mix[1] * mix[1] * oldest.softness);
            let (gain, mass) = response.constrain(jacobian[1], compliance);
            if let Some(pivot) = self.pivots.get_mut(self.tree_len) {
                let nodes = [child, parent];
                *pivot = Pivot { nodes, jacobian, row: index, mass, gain, mix, target: 0.0, impulse: 0.0 };
                self.tree_len += 1;
            }
            let done = Done { jacobian, transformed, weighted, inverse: 1.0 / compliance, softness, mix: mix[0] };
            (earlier, count) = ([done, *previous], count + 1);
        }
        self.nodes[parent].elimination.response = response;
        parent
    }

    /// Changes the impulses of the forest's rows so that they hold, and first brings the factors up to date.
    pub fn solve_tree(&mut self, velocities: &mut Column<Twist>) {
        if core::mem::take(&mut self.stale) {
            self.factor();
        }
        let mut earlier = [0.0; 2];
        for pivot in self.pivots.iter_mut().take(self.tree_len) {
            let target = self.rows.get(pivot.row as usize).map_or(0.0, Row::target);
            pivot.target = target + pivot.mix[0] * earlier[0] + pivot.mix[1] * earlier[1];
            earlier = [target, earlier[0]];
        }
        self.sweep(velocities, 1.0);
        self.add_swept_impulses(1.0);
    }

    /// Adds a multiple of what the last sweep found to the rows' impulses.
    pub(super) fn add_swept_impulses(&mut self, factor: f32) {
        let mut owed = [0.0; 2];
        for pivot in self.pivots.iter().take(self.tree_len).rev() {
            if let Some(row) = self.rows.get_mut(pivot.row as usize) {
                row.impulse += factor * (pivot.impulse + owed[0]);
            }
            owed = [owed[1] + pivot.mix[0] * pivot.impulse, pivot.mix[1] * pivot.impulse];
        }
    }

    /// Finds the impulses that take the rows' speeds to their targets times `scale`, and applies them.
    pub(super) fn sweep(&mut self, velocities: &mut Column<Twist>, scale: f32) {
        for index in indices(self.node_count) {
            let node = &mut self.nodes[index];
            (node.elimination.velocity, node.elimination.impulse) = (velocities[node.body].into(), Vec3::ZERO);
        }
        let (nodes, pivots) = (&mut *self.nodes, self.pivots.get_mut(..self.tree_len).unwrap_or_default());
        for pivot in pivots.iter_mut() {
            let wanted = scale * pivot.target - pivot.jacobian[0].dot(nodes[pivot.nodes[0]].elimination.velocity);
            let parent = &mut nodes[pivot.nodes[1]].elimination.velocity;
            let error = wanted - pivot.jacobian[1].dot(*parent);
            *parent += pivot.gain * error;
            pivot.impulse = pivot.mass * error;
        }
        for pivot in pivots.iter_mut().rev() {
            let parent = &mut nodes[pivot.nodes[1]].elimination.impulse;
            pivot.impulse -= pivot.gain.dot(*parent);
            *parent += pivot.jacobian[1] * pivot.impulse;
            nodes[pivot.nodes[0]].elimination.impulse += pivot.jacobian[0] * pivot.impulse;
        }
        for index in indices(self.node_count) {
            nodes[index].apply(nodes[index].elimination.impulse, velocities);
        }
        self.visits = self.visits.wrapping_add(self.tree_len as u32);
    }
}
