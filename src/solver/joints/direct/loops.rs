//! The rows that close loops, as unknowns of conjugate gradients (Hestenes and Stiefel, 1952).
//!
//! The matrix is their response with the forest holding, so each iteration takes one sweep of the forest. A few loops
//! converge in about as many iterations as they have rows, whatever the masses. The caller may add unknowns of its own.

use super::{Pivot, System};
use crate::math::lanes::Twist;
use crate::math::max;
use crate::storage::Column;

/// How far some rows are from holding.
#[derive(Clone, Copy, Default)]
pub(crate) struct Residual {
    /// The sum of the squared errors in speed, each times its row's mass.
    pub norm: f32,
    /// The greatest error, as a linear speed.
    pub worst: f32,
}

impl Residual {
    pub fn add(&mut self, error: f32, mass: f32, lever: f32) {
        self.norm += error * mass * error;
        self.worst = max(self.worst, error.abs() * lever);
    }
}

impl System<'_, '_> {
    fn loop_places(&self) -> core::ops::Range<usize> {
        self.pivots.len().saturating_sub(self.loop_len)..self.pivots.len()
    }

    fn loops(&self) -> &[Pivot] {
        self.pivots.get(self.loop_places()).unwrap_or_default()
    }

    /// Adds the active rows of the link from row `first` up to row `end`.
    pub(super) fn add_loop(&mut self, first: usize, end: usize) {
        for index in first..end {
            let Some(row) = self.rows.get(index).filter(|row| row.is_active()) else { continue };
            self.loop_len += 1;
            let place = self.loop_places().start;
            if let Some(pivot) = self.pivots.get_mut(place) {
                (pivot.row, pivot.mass) = (index as u32, 1.0 / (row.inverse_mass + row.softness()));
            }
        }
    }

    /// Measures each loop row's error, and keeps it.
    pub fn loop_residual(&mut self, velocities: &Column<Twist>) -> Residual {
        let mut residual = Residual::default();
        for place in self.loop_places() {
            let index = self.pivots.get(place).map_or(0, |pivot| pivot.row as usize);
            let speed = self.speed(index, velocities);
            if let Some((pivot, row)) = self.pivots.get_mut(place).zip(self.rows.get(index)) {
                pivot.target = row.target() - speed;
                residual.add(pivot.target, pivot.mass, row.lever);
            }
        }
        residual
    }

    /// Turns the direction of search towards the errors, keeping a share of the last one, and applies it as impulses
    /// to `response`. Returns its product with the errors.
    pub fn turn_loop_direction(&mut self, kept: f32, response: &mut Column<Twist>) -> f32 {
        let mut slope = 0.0;
        for place in self.loop_places() {
            let Some(pivot) = self.pivots.get_mut(place) else { break };
            pivot.impulse = pivot.mass * pivot.target + if kept > 0.0 { kept * pivot.impulse } else { 0.0 };
            slope += pivot.impulse * pivot.target;
            let (index, direction) = (pivot.row as usize, pivot.impulse);
            self.push(index, direction, response);
        }
        slope
    }

    /// Adds the forest's reaction to `response`. Returns the product of the direction with the loop rows' response.
    pub fn respond(&mut self, response: &mut Column<Twist>) -> f32 {
        self.sweep(response, 0.0);
        self.visits = self.visits.wrapping_add(self.loop_len as u32);
        self.loops().iter().fold(0.0, |sum, pivot| {
            let softness = self.rows.get(pivot.row as usize).map_or(0.0, |row| row.softness());
            sum + pivot.impulse * (self.speed(pivot.row as usize, response) + softness * pivot.impulse)
        })
    }

    /// Moves the impulses a step along the direction. The caller moves the velocities along the response.
    pub fn step_along(&mut self, step: f32) {
        self.add_swept_impulses(step);
        for pivot in self.pivots.get(self.loop_places()).unwrap_or_default() {
            if let Some(row) = self.rows.get_mut(pivot.row as usize) {
                row.impulse += step * pivot.impulse;
            }
        }
    }
}
