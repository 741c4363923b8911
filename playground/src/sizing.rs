//! The capacities that a scene has needed, and the RAM of a world that has them.

use backstop::{Usage, world_type};

/// The bytes that one more of a capacity takes. It is measured over 64, which leaves no padding.
macro_rules! each {
    ($($more:tt)*) => { (size_of::<world_type! { $($more)* }>() - BASE) / 64 };
}

const BASE: usize = size_of::<world_type! { bodies: 64, shapes: 64, contacts: 64 }>();
const CORNER: usize = each!(bodies: 64, shapes: 64, contacts: 64, corners: 5);
const PAIR: usize = each!(bodies: 64, shapes: 64, contacts: 64, pairs: 4);

/// The bytes for each of the capacities of a `World`, in their order. Corners and pairs are counted in all.
const BYTES: [usize; 11] = [
    each!(bodies: 128, shapes: 64, contacts: 64),
    each!(bodies: 64, shapes: 128, contacts: 64) - 4 * CORNER,
    each!(bodies: 64, shapes: 64, contacts: 128) - 3 * PAIR,
    each!(bodies: 64, shapes: 64, contacts: 64, joints: 64),
    each!(bodies: 64, shapes: 64, contacts: 64, events: 64),
    each!(bodies: 64, shapes: 64, contacts: 64, terrains: 64),
    each!(bodies: 64, shapes: 64, contacts: 64, edits: 64),
    CORNER,
    PAIR,
    each!(bodies: 64, shapes: 64, contacts: 64, records: 64),
    each!(bodies: 64, shapes: 64, contacts: 64, terrain_bytes: 64),
];
const FIXED: usize = BASE - weigh([64, 64, 64, 0, 0, 0, 0, 4 * 64, 3 * 64, 0, 0]);

const _: () = {
    let real = size_of::<backstop::World<7, 91, 13, 3, 25, 1, 5, 2, 5, 9, 101>>();
    let sum = FIXED + weigh([7, 91, 13, 3, 25, 1, 5, 2 * 91, 5 * 13, 9, 101]);
    assert!(sum.abs_diff(real) < 32, "a world's size is no longer the sum of its parts and a little padding");
};

const fn weigh(counts: [usize; 11]) -> usize {
    let (mut sum, mut index) = (0, 0);
    while index < counts.len() {
        sum += counts[index] * BYTES[index];
        index += 1;
    }
    sum
}

fn counts(usage: &mut Usage) -> [&mut usize; 11] {
    let Usage {
        bodies, shapes, contacts, joints, events, terrains, edits, corners, pairs, records, terrain_bytes, ..
    } = usage;
    [bodies, shapes, contacts, joints, events, terrains, edits, corners, pairs, records, terrain_bytes]
}

/// Raises each mark to what another usage has reached.
pub fn raise(marks: &mut Usage, mut other: Usage) {
    counts(marks).into_iter().zip(counts(&mut other)).for_each(|(mark, other)| *mark = *other.max(mark));
}

/// The size of the world that `usage` displays as, give or take its padding. Like a chip, this target has 32 bits.
pub fn ram(mut usage: Usage) -> usize {
    [usage.bodies, usage.shapes, usage.contacts] = [usage.bodies, usage.shapes, usage.contacts].map(|n| n.max(1));
    usage.corners = usage.corners.max(1).next_multiple_of(usage.shapes);
    usage.pairs = usage.pairs.max(1).next_multiple_of(usage.contacts);
    FIXED + weigh(counts(&mut usage).map(|count| *count))
}
