//! Reading settings back. The plain names belong to the builders.

use super::{Mix, Settings};
use crate::ccd::Strategies;
use crate::math::Vec2;

impl Settings {
    /// What [`gravity`](Self::gravity) has set, or the default.
    pub const fn get_gravity(&self) -> Vec2 {
        self.gravity
    }

    /// What [`unit`](Self::unit) has set, or the default.
    pub const fn get_unit(&self) -> f32 {
        self.unit
    }

    /// What [`strategies`](Self::strategies) has set, or the default.
    pub const fn get_strategies(&self) -> Strategies {
        self.strategies
    }

    /// What [`sleep`](Self::sleep) has set, or the default.
    pub const fn get_sleep(&self) -> bool {
        self.sleep
    }

    /// What [`sweep_ordinary_pairs`](Self::sweep_ordinary_pairs) has set, or the default.
    pub const fn get_sweep_ordinary_pairs(&self) -> bool {
        self.sweep_ordinary_pairs
    }

    /// What [`impact_budget`](Self::impact_budget) has set, or the default.
    pub const fn get_impact_budget(&self) -> u8 {
        self.impact_budget
    }

    /// What [`max_substeps`](Self::max_substeps) has set, or the default.
    pub const fn get_max_substeps(&self) -> u8 {
        self.max_substeps
    }

    /// What [`slop`](Self::slop) has set; or `None`, if it follows the unit.
    pub const fn get_slop(&self) -> Option<f32> {
        if self.own_slop { Some(self.slop) } else { None }
    }

    /// What [`correction`](Self::correction) has set, or the default.
    pub const fn get_correction(&self) -> f32 {
        self.correction
    }

    /// What [`max_overlap`](Self::max_overlap) has set; or `None`, if it follows the unit.
    pub const fn get_max_overlap(&self) -> Option<f32> {
        if self.own_max_overlap { Some(self.max_overlap) } else { None }
    }

    /// What [`friction_mix`](Self::friction_mix) has set, or the default.
    pub const fn get_friction_mix(&self) -> Mix {
        self.friction_mix
    }

    /// What [`restitution_mix`](Self::restitution_mix) has set, or the default.
    pub const fn get_restitution_mix(&self) -> Mix {
        self.restitution_mix
    }
}
