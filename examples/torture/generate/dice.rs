//! Seeded random draws.

use std::f64::consts::PI;

use fastrand::Rng;

use crate::plane::Vector;

pub struct Dice(Rng);

impl Dice {
    /// Each scene has a stream of its own, so that it can be made without those before it.
    pub fn new(seed: u64, index: u64) -> Self {
        Self(Rng::with_seed(Rng::with_seed(seed).u64(..) ^ index).fork())
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.0.f64() < probability
    }

    /// Both ends included.
    pub fn count(&mut self, least: u32, most: u32) -> u32 {
        self.0.u32(least..=most)
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.count(1, items.len() as u32) as usize - 1]
    }

    pub fn uniform(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.f64()
    }

    /// Even in the logarithm, with one draw in twenty at each end, where limits are. `low` wins over `high`.
    pub fn magnitude(&mut self, low: f64, high: f64) -> f64 {
        low * (high / low).max(1.0).powf(self.uniform(-0.055, 1.055).clamp(0.0, 1.0))
    }

    pub fn sign(&mut self) -> f64 {
        self.pick(&[-1.0, 1.0])
    }

    /// Often along an axis, since exactly parallel faces are a case of their own.
    pub fn angle(&mut self) -> f64 {
        if self.chance(0.25) { self.pick(&[0.0, 0.0, PI / 2.0, PI, -PI / 2.0]) } else { self.uniform(-PI, PI) }
    }

    pub fn vector(&mut self, length: f64) -> Vector {
        Vector::polar(length, self.angle())
    }
}
