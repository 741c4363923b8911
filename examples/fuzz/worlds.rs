//! Worlds of several capacities behind one interface.

use std::mem::MaybeUninit;

use backstop::{AnyWorld, Snapshot, World};

/// A world, a spare of the same capacities, and a snapshot.
pub trait Worlds {
    fn current(&mut self) -> &mut AnyWorld;
    fn spare(&mut self) -> &mut AnyWorld;
    fn save(&mut self);
    fn restore(&mut self);
    /// Makes the spare current. Whatever it holds is left from an earlier history.
    fn swap(&mut self);
}

macro_rules! play_on {
    ($play:ident, $($capacity:literal),*) => {{
        struct Pair<'a>([&'a mut World<$($capacity),*>; 2], Snapshot<$($capacity),*>);
        impl Worlds for Pair<'_> {
            fn current(&mut self) -> &mut AnyWorld {
                self.0[0]
            }
            fn spare(&mut self) -> &mut AnyWorld {
                self.0[1]
            }
            fn save(&mut self) {
                self.0[0].save(&mut self.1);
            }
            fn restore(&mut self) {
                self.0[0].restore(&self.1);
            }
            fn swap(&mut self) {
                self.0.swap(0, 1);
            }
        }
        let (mut world, mut memory) = (World::new(), MaybeUninit::uninit());
        $play(&[$($capacity),*], &mut Pair([&mut world, World::init(&mut memory)], Snapshot::new()))
    }};
}

/// Hands `play` the capacities that a seed uses, and new worlds that have them.
pub fn for_seed(seed: u64, play: impl FnOnce(&[usize], &mut dyn Worlds)) {
    // Bodies, shapes, contacts, joints, events, terrains, edits, corners, pairs, records and terrain bytes.
    match seed % 10 {
        0 => play_on!(play, 3, 4, 1, 0, 0, 0, 0, 4, 1),
        1 => play_on!(play, 6, 9, 3, 2, 2, 1, 1, 3, 2, 2, 100),
        // Many bodies with too few contacts, then with too few pairs and events.
        2 => play_on!(play, 24, 40, 7, 4, 32, 2, 4, 4, 8, 9),
        3 => play_on!(play, 24, 32, 48, 8, 5, 2, 2, 4, 1),
        4 => play_on!(play, 16, 32, 64, 0, 0, 2, 8, 4, 3, 40, 800),
        5 | 6 => play_on!(play, 14, 32, 64, 8, 64, 2, 8, 5, 3, 64, 1500),
        _ => play_on!(play, 48, 96, 256, 24, 256, 4, 32, 8, 6, 300, 2000),
    }
}
