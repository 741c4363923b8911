//! Factors and solves the links of a forest, leaves first, with no fill-in.
//!
//! This is Baraff's linear-time method ("Linear-Time Dynamics using Lagrange Multipliers", 1996), written with inverse
//! masses, in which form it is a Kalman filter. Each body has a 3 by 3 matrix: its response to an impulse, given the
//! links that have been eliminated into it. A link to the ground only changes that matrix, so it never closes a loop.

use super::{ACROSS, ALONG, ANGLE, Link, Node, System, Vec3};
use crate::math::divide;
use crate::math::lanes::Twist;
use crate::storage::{Column, indices, zeroed};
use crate::tuning::{FACTOR_VISITS, SWEEP_VISITS};

type Triple = [f32; 3];

#[cfg_attr(not(target_os = "none"), inline(always))]
fn dot(a: Triple, b: Triple) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[cfg_attr(not(target_os = "none"), inline(always))]
fn product(a: Triple, b: Triple) -> Triple {
    [a[0] * b[0], a[1] * b[1], a[2] * b[2]]
}

#[cfg_attr(not(target_os = "none"), inline(always))]
fn multiple(a: Triple, factor: f32) -> Triple {
    [a[0] * factor, a[1] * factor, a[2] * factor]
}

#[cfg_attr(not(target_os = "none"), inline(always))]
fn add_multiple(a: Triple, b: Triple, factor: f32) -> Triple {
    [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor]
}

/// An inverse mass matrix as `U D Uᵀ`, where `U` is upper triangular with a unit diagonal. In `f32`, the matrix itself
/// would lose a heavy load's small response in the rounding of a light link's large one.
#[derive(Clone, Copy)]
pub(super) struct Response {
    /// The entries of `U` at (0, 1), (0, 2) and (1, 2).
    upper: Triple,
    diagonal: Triple,
}

/// A link's part in the factors. In the forest, each of its rows has been made independent of those before it.
#[derive(Clone, Copy)]
pub(crate) struct Pivot {
    /// In the forest, the parent's change of velocity for a unit change of each row's speed. A loop has other uses for it.
    pub(super) gains: [Vec3; 3],
    /// For each row, the impulse that changes its speed by one unit. It is 0 unless the row is active.
    pub(super) mass: Vec3,
    /// In the forest, what the last sweep found. In a loop, the direction of search.
    pub(super) impulse: Vec3,
    /// The share of the first row that was added to the second, and those of the first and the second in the third.
    mix: Triple,
    pub(super) link: u16,
    /// The node that the link is eliminated into. The other is its child, or the ground.
    pub(super) parent: u16,
}

impl Response {
    /// `Uᵀ` times a row.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn transform(&self, [x, y, w]: Triple) -> Triple {
        let [xy, xw, yw] = self.upper;
        [x, xy * x + y, xw * x + yw * y + w]
    }

    /// Constrains the body along a row that has some compliance. Returns the pivot's gain and mass.
    ///
    /// It is Bierman's update ("Factorization Methods for Discrete Sequential Estimation", 1977), which finds the new
    /// diagonal by ratios of positive sums and never by a difference.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn constrain(&mut self, row: Triple, compliance: f32) -> (Triple, f32) {
        let f = self.transform(row);
        let g = product(f, self.diagonal);
        let first = compliance + f[0] * g[0];
        let second = first + f[1] * g[1];
        let third = second + f[2] * g[2];
        let (inverse, [xy, xw, yw]) = ([divide(1.0, first), divide(1.0, second), divide(1.0, third)], self.upper);
        let (partial, last) = (g[0] + xy * g[1], f[2] * inverse[1]);
        self.upper = [xy - g[0] * (f[1] * inverse[0]), xw - partial * last, yw - g[1] * last];
        self.diagonal = product(self.diagonal, product([compliance, first, second], inverse));
        (multiple([partial + xw * g[2], g[1] + yw * g[2], g[2]], inverse[2]), inverse[2])
    }
}

/// A row that Gram-Schmidt has made independent in the child's response, with the rows' compliances counted as three
/// more coordinates. To the parent it is then a single constraint, whose compliance is that response.
#[derive(Clone, Copy)]
struct Independent {
    /// The child's Jacobian, transformed, and the same times the child's diagonal over the compliance.
    child: Triple,
    dual: Triple,
    parent: Triple,
    /// The row's own compliance, the reciprocal of its whole one, and the share of the first row that it has.
    softness: f32,
    inverse: f32,
    share: f32,
    gain: Triple,
    mass: f32,
    /// The shares of the earlier rows' errors that are added to its own, once the parent has followed those.
    mix: [f32; 2],
}

/// Eliminates a link's next row, given its Jacobians on the child and the parent, and its earlier rows.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn eliminate_row(
    (own, parent): (&Response, &mut Response),
    [on_child, mut on_parent]: [Triple; 2],
    softness: f32,
    earlier: &[&Independent],
) -> Independent {
    let (mut child, mut compliance, mut share, mut mix) = (own.transform(on_child), softness, 0.0, [0.0; 2]);
    if let [first, rest @ ..] = earlier {
        share = -dot(child, first.dual);
        (child, on_parent) = (add_multiple(child, first.child, share), add_multiple(on_parent, first.parent, share));
        mix[0] = share;
        if let [second] = rest {
            let next = -(dot(child, second.dual) + share * second.share * first.softness * second.inverse);
            (child, on_parent) =
                (add_multiple(child, second.child, next), add_multiple(on_parent, second.parent, next));
            mix = [share + next * (second.share - second.mix[0]), next - dot(on_parent, second.gain)];
            (share, compliance) = (share + next * second.share, compliance + next * next * second.softness);
        }
        mix[0] -= dot(on_parent, first.gain);
        compliance += share * share * first.softness;
    }
    let weighted = product(child, own.diagonal);
    compliance += dot(child, weighted);
    let ((gain, mass), inverse) = (parent.constrain(on_parent, compliance), 1.0 / compliance);
    let dual = multiple(weighted, inverse);
    Independent { child, dual, parent: on_parent, softness, inverse, share, gain, mass, mix }
}

/// Works out a link's pivot, and constrains its parent by it.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn eliminate(link: &Link, pivot: &mut Pivot, nodes: &mut Column<Node>, compliance: Vec3) {
    let end = usize::from(link.nodes[1] == pivot.parent);
    let (own, mut parent) = (nodes[link.nodes[end ^ 1]].response, nodes[pivot.parent].response);
    let (arms, softness) = ([link.arms[end ^ 1].array(), link.arms[end].array()], link.softness(compliance).array());
    let [x, y] = [link.axis.x, link.axis.y];
    let first = if link.active & 1 << ALONG != 0 {
        eliminate_row((&own, &mut parent), [[x, y, arms[0][ALONG]], [x, y, arms[1][ALONG]]], softness[ALONG], &[])
    } else {
        zeroed()
    };
    let second = if link.active & 1 << ACROSS != 0 {
        let jacobians = [[-y, x, arms[0][ACROSS]], [-y, x, arms[1][ACROSS]]];
        eliminate_row((&own, &mut parent), jacobians, softness[ACROSS], &[&first])
    } else {
        zeroed()
    };
    let third = if link.active & 1 << ANGLE != 0 {
        eliminate_row((&own, &mut parent), [[0.0, 0.0, 1.0], [0.0, 0.0, 1.0]], softness[ANGLE], &[&first, &second])
    } else {
        zeroed()
    };
    nodes[pivot.parent].response = parent;
    // A row's speed is the second body's less the first's.
    let gain = |[x, y, w]: Triple| Vec3::of(x, y, w) * if end == 1 { 1.0 } else { -1.0 };
    pivot.gains = [gain(first.gain), gain(second.gain), gain(third.gain)];
    pivot.mass = Vec3::of(first.mass, second.mass, third.mass);
    pivot.mix = [second.mix[0], third.mix[0], third.mix[1]];
}

/// Works out `all` of the pivots, or those that a changed link bears on. Returns how many that is.
#[inline(never)]
fn factor(
    links: &mut [Link],
    pivots: &mut [Pivot],
    (nodes, count): (&mut Column<Node>, u16),
    compliance: Vec3,
    all: bool,
) -> u32 {
    if !all {
        for index in 0..count.saturating_add(1) {
            nodes[index].affected = false;
        }
        for pivot in pivots.iter() {
            let Some(&Link { nodes: [a, b], changed, .. }) = links.get(usize::from(pivot.link)) else { break };
            nodes[pivot.parent].affected = changed | nodes[a].affected | nodes[b].affected;
        }
    }
    for index in indices(count) {
        let node = &mut nodes[index];
        node.affected |= all;
        if node.affected {
            node.response = Response { upper: [0.0; 3], diagonal: node.inverse_mass.array() };
        }
    }
    let mut done = 0;
    for pivot in pivots {
        if nodes[pivot.parent].affected
            && let Some(link) = links.get_mut(usize::from(pivot.link))
        {
            eliminate(link, pivot, nodes, compliance);
            (link.changed, done) = (false, done + 1);
        }
    }
    done
}

/// Finds the impulses that take the rows' speeds to their targets, or if not `aimed`, to 0, and applies them. If they
/// are aimed it also adds them to the rows' own. Unless it solves `all` trees, it keeps to those that are affected.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn sweep(
    links: &mut [Link],
    pivots: &mut [Pivot],
    (nodes, count): (&mut Column<Node>, u16),
    velocities: &mut Column<Twist>,
    aimed: bool,
    all: bool,
) {
    for index in 0..count.saturating_add(1) {
        let node = &mut nodes[index];
        node.swept = velocities[node.body].into();
    }
    for pivot in pivots.iter_mut() {
        if !(all || nodes[pivot.parent].affected) {
            continue;
        }
        let Some(link) = links.get(usize::from(pivot.link)) else { break };
        let speeds = link.own_speeds(nodes[link.nodes[0]].swept, nodes[link.nodes[1]].swept);
        let [first, second, third] = (if aimed { link.targets() } else { Vec3::ZERO } - speeds).array();
        let second = second + pivot.mix[0] * first;
        let third = third + pivot.mix[1] * first + pivot.mix[2] * second;
        nodes[pivot.parent].swept += pivot.gains[0] * first + pivot.gains[1] * second + pivot.gains[2] * third;
        pivot.impulse = pivot.mass * Vec3::of(first, second, third);
    }
    for index in indices(count) {
        nodes[index].swept = Vec3::ZERO;
    }
    for pivot in pivots.iter_mut().rev() {
        if !(all || nodes[pivot.parent].affected) {
            continue;
        }
        let Some(link) = links.get_mut(usize::from(pivot.link)) else { break };
        let [first, second, third] = (pivot.impulse - nodes[pivot.parent].swept.dots(&pivot.gains)).array();
        let second = second + pivot.mix[2] * third;
        let impulse = Vec3::of(first + pivot.mix[1] * third + pivot.mix[0] * second, second, third);
        let [a, b] = link.on_bodies(impulse);
        nodes[link.nodes[0]].swept -= a;
        nodes[link.nodes[1]].swept += b;
        if aimed {
            link.impulse += impulse;
        } else {
            pivot.impulse = impulse;
        }
    }
    for index in indices(count) {
        nodes[index].apply(nodes[index].swept, velocities);
    }
}

impl System<'_, '_> {
    /// Changes the impulses of the forest's rows so that they hold, and first brings the factors up to date. If they
    /// `held` until some rows were released, the trees that have none of those are left alone.
    #[inline(never)]
    pub fn solve_tree(&mut self, velocities: &mut Column<Twist>, held: bool) {
        let (mut stale, changed) = (core::mem::take(&mut self.stale), core::mem::take(&mut self.changed));
        if stale || changed {
            stale |= self.choose_forest();
            self.weigh_loops(stale);
        }
        let pivots = self.pivots.get_mut(..self.tree_len).unwrap_or_default();
        if stale || changed {
            let done = factor(self.links, pivots, (self.nodes, self.node_count), self.compliance, stale);
            self.visits = self.visits.wrapping_add(FACTOR_VISITS * done);
        }
        let all = !(held && changed) || stale || self.loop_len > 0;
        for pivot in pivots.iter().rev().filter(|_| !all) {
            let Some(&Link { nodes: [a, b], .. }) = self.links.get(usize::from(pivot.link)) else { break };
            self.nodes[a ^ b ^ pivot.parent].affected = self.nodes[pivot.parent].affected;
        }
        sweep(self.links, pivots, (self.nodes, self.node_count), velocities, true, all);
        self.visits = self.visits.wrapping_add(SWEEP_VISITS * self.links.len() as u32);
    }

    /// Adds the forest's reaction to a `response`, and keeps its impulses apart from the rows' own.
    #[inline(never)]
    pub fn react(&mut self, response: &mut Column<Twist>) {
        let pivots = self.pivots.get_mut(..self.tree_len).unwrap_or_default();
        sweep(self.links, pivots, (self.nodes, self.node_count), response, false, true);
    }
}
