//! The kinds of scene, and which of them each index of a series has.

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    /// Bodies in a room; in every third, a tile map, a mover or joints of any kind
    Plain,
    /// One-way floors and ledges
    OneWay,
    /// Sensors that stand, turn or ride on bodies
    Sensors,
    /// Obstacles for which the hook answers
    Hooks,
    /// A mover on loose bodies, on a lift
    Riders,
    /// A world with too few contacts and pairs
    FullArrays,
    /// Changes between steps
    Changes,
    /// A plain scene of 600 steps
    Long,
}

/// The kinds that take turns at every fifth index.
const TURNS: [Kind; 6] = [Kind::OneWay, Kind::Sensors, Kind::Hooks, Kind::Riders, Kind::FullArrays, Kind::Changes];
/// A long scene costs as much as about thirty others, so only one in this many is.
const LONG_EVERY: u64 = 500;

impl Kind {
    pub fn at(index: u64) -> Self {
        if index % LONG_EVERY == LONG_EVERY - 2 {
            Self::Long
        } else if index % 5 == 4 {
            // Each keeps its turn for three scenes, since every third index has a room of another sort.
            TURNS[(index / 15) as usize % TURNS.len()]
        } else {
            Self::Plain
        }
    }
}
