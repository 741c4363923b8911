//! Every call that the fuzz can make, in tables by subject. A new public method gets a row in one of them.

mod actors;
mod destruction;
mod edits;
mod queries;
mod scenes;
mod steps;

use backstop::{AnyWorld, Error};
use fastrand::Rng;

use crate::caller::Caller;

pub use scenes::OPENING;

pub type Made = Result<(), Error>;

/// One call, or a few. It returns an error only if it has changed nothing, in the world or in the game.
pub struct Call {
    pub name: &'static str,
    weight: u32,
    pub make: fn(&mut AnyWorld, &mut Caller) -> Made,
}

const fn call(name: &'static str, weight: u32, make: fn(&mut AnyWorld, &mut Caller) -> Made) -> Call {
    Call { name, weight, make }
}

/// The calls of one seed, each as many times as its weight.
pub struct Menu(Vec<&'static Call>);

impl Menu {
    /// Leaves some calls out and favours others, so that seeds differ in kind and not only in their numbers.
    pub fn draw(rng: &mut Rng) -> Self {
        let mut menu: Vec<_> = steps::CALLS.iter().flat_map(|call| vec![call; call.weight as usize]).collect();
        for call in
            [edits::CALLS, scenes::CALLS, queries::CALLS, actors::CALLS, destruction::CALLS].into_iter().flatten()
        {
            let favour = [0, 0, 0, 1, 1, 1, 1, 4][usize::from(rng.u8(..8))];
            menu.extend(vec![call; (favour * call.weight) as usize]);
        }
        Self(menu)
    }

    pub fn pick(&self, rng: &mut Rng) -> &'static Call {
        self.0[rng.u32(..self.0.len() as u32) as usize]
    }
}
