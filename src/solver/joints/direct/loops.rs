//! The links that close loops, as unknowns of conjugate gradients (Hestenes and Stiefel, 1952).
//!
//! The matrix is their response with the forest holding, so each iteration takes one sweep of the forest. A few loops
//! converge in about as many iterations as they have rows, whatever the masses. The caller may add unknowns of its own.

use super::{Link, Pivot, System, Vec3};
use crate::math::lanes::Twist;
use crate::math::{invert, max};
use crate::storage::Column;

/// What a loop's pivot keeps in the place of gains: the errors in its rows' speeds, how a unit step along the direction
/// of search would change those, and the rows' levers, with 0 for those that are not active.
const ERROR: usize = 0;
const CHANGE: usize = 1;
const LEVER: usize = 2;

/// How far some rows are from holding.
#[derive(Clone, Copy, Default)]
pub(crate) struct Residual {
    /// The sum of the squared errors in speed, each times its row's mass.
    pub norm: f32,
    /// The greatest error, as a linear speed.
    pub worst: f32,
}

impl Residual {
    pub fn add(&mut self, error: f32, mass: f32) {
        self.norm += error * mass * error;
        self.worst = max(self.worst, error.abs());
    }
}

/// The sums for a [`Residual`], row by row.
struct Sums([Vec3; 2]);

impl Sums {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn add(&mut self, pivot: &Pivot) {
        let ([norm, worst], error) = (self.0, pivot.gains[ERROR]);
        self.0 = [norm + error * pivot.mass * error, worst.max(error.abs() * pivot.gains[LEVER])];
    }

    fn residual(&self) -> Residual {
        Residual { norm: self.0[0].dot(Vec3::splat(1.0)), worst: self.0[1].greatest() }
    }
}

/// Visits the pivots and the links of the last `count` of the `pivots`.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn each_loop(pivots: &mut [Pivot], count: usize, links: &mut [Link], mut visit: impl FnMut(&mut Pivot, &mut Link)) {
    for pivot in pivots.iter_mut().rev().take(count) {
        let Some(link) = links.get_mut(usize::from(pivot.link)) else { break };
        visit(pivot, link);
    }
}

impl System<'_, '_> {
    /// Works out the masses of `all` the loops, or of those that have changed.
    pub(super) fn weigh_loops(&mut self, all: bool) {
        each_loop(self.pivots, self.loop_len, self.links, |pivot, link| {
            if !(core::mem::take(&mut link.changed) || all) {
                return;
            }
            let ([x, y, z], active) =
                ((link.inverse_mass + link.softness(self.compliance)).array(), Vec3::mask(link.active));
            (pivot.mass, pivot.gains[LEVER]) =
                (Vec3::of(invert(x), invert(y), invert(z)) * active, link.levers() * active);
        });
    }

    /// Measures each loop's errors, and keeps them.
    pub fn loop_residual(&mut self, velocities: &Column<Twist>) -> Residual {
        let mut sums = Sums([Vec3::ZERO; 2]);
        each_loop(self.pivots, self.loop_len, self.links, |pivot, link| {
            (pivot.gains[ERROR], pivot.impulse) = (link.targets() - link.speeds(self.nodes, velocities), Vec3::ZERO);
            sums.add(pivot);
        });
        sums.residual()
    }

    /// Turns the direction of search towards the errors, keeping a share of the last one, and applies it as impulses
    /// to `response`. Returns its product with the errors.
    pub fn turn_loop_direction(&mut self, kept: f32, response: &mut Column<Twist>) -> f32 {
        let mut slope = Vec3::ZERO;
        each_loop(self.pivots, self.loop_len, self.links, |pivot, link| {
            pivot.impulse = pivot.mass * pivot.gains[ERROR] + pivot.impulse * kept;
            slope += pivot.impulse * pivot.gains[ERROR];
            link.push(pivot.impulse, self.nodes, response);
        });
        slope.dot(Vec3::splat(1.0))
    }

    /// Adds the forest's reaction to `response`. Returns the product of the direction with the loops' response.
    pub fn respond(&mut self, response: &mut Column<Twist>) -> f32 {
        self.react(response);
        let mut curvature = Vec3::ZERO;
        each_loop(self.pivots, self.loop_len, self.links, |pivot, link| {
            pivot.gains[CHANGE] = link.speeds(self.nodes, response) + link.softness(self.compliance) * pivot.impulse;
            curvature += pivot.impulse * pivot.gains[CHANGE];
        });
        curvature.dot(Vec3::splat(1.0))
    }

    /// Moves the impulses a step along the direction, and returns what is left of the loops' errors. The caller moves
    /// the velocities along the response.
    pub fn step_along(&mut self, step: f32) -> Residual {
        for pivot in self.pivots.iter().take(self.tree_len) {
            let Some(link) = self.links.get_mut(usize::from(pivot.link)) else { break };
            link.impulse += pivot.impulse * step;
        }
        let mut sums = Sums([Vec3::ZERO; 2]);
        each_loop(self.pivots, self.loop_len, self.links, |pivot, link| {
            link.impulse += pivot.impulse * step;
            let change = pivot.gains[CHANGE] * step;
            pivot.gains[ERROR] -= change;
            sums.add(pivot);
        });
        sums.residual()
    }
}
