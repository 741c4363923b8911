//! The queue of impacts: a binary heap of bodies by the time of their next impact. Each body is in it at most once.

use crate::storage::{Column, Memory, NONE, Single};

/// A body's next impact.
#[derive(Clone, Copy)]
pub(super) struct Due {
    pub time: f32,
    /// What it hits, or `NONE` if it is only to be solved again.
    pub other: u16,
    /// The [stamp](Tally::stamp) of the other's path that it would hit.
    other_stamp: u8,
}

/// What has happened to a body in this step. It is all zeros between steps.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(super) struct Tally {
    /// Counts the changes of path, which void the impacts that were found on an earlier one. If it wraps, a
    /// void impact is solved for nothing.
    pub stamp: u8,
    /// Whether any of its contacts is [tangled](crate::contacts::ContactFlags::TANGLED).
    pub tangled: bool,
    /// How much of its budget of impacts it has used.
    pub spent: u16,
}

pub(super) struct Queue<'a> {
    due: Column<'a, Due>,
    pub tallies: Column<'a, Tally>,
    /// The bodies, in heap order from place 1.
    heap: Column<'a, u16>,
    /// For each body, its place in the heap, or `NONE`.
    places: Column<'a, u16>,
    len: Single<'a, u16>,
}

impl<'a> Queue<'a> {
    #[inline(always)]
    pub const fn carve(scratch: &mut Memory<'a>, bodies: usize) -> Self {
        Self {
            due: scratch.column(bodies),
            tallies: scratch.column(bodies),
            heap: scratch.column(bodies),
            places: scratch.column(bodies),
            len: scratch.single(),
        }
    }

    /// The body with the earliest impact, and that impact. It stays in the queue.
    pub fn first(&self) -> Option<(u16, Due)> {
        (*self.len > 0).then(|| (self.heap[1], self.due[self.heap[1]]))
    }

    /// Whether the other body has kept the path on which an impact was found.
    pub fn stands(&self, due: &Due) -> bool {
        due.other == NONE || self.tallies[due.other].stamp == due.other_stamp
    }

    /// The time of a body's impact, or else `end`.
    pub fn time_or(&self, body: u16, end: f32) -> f32 {
        if self.places[body] != NONE { self.due[body].time } else { end }
    }

    /// Queues an impact, unless the body has one that is no later.
    pub fn insert(&mut self, body: u16, other: u16, time: f32) {
        let mut place = self.places[body];
        if place == NONE {
            *self.len += 1;
            place = *self.len;
        } else if self.due[body].time <= time {
            return;
        }
        // Adding 0 turns -0 into 0, so that the bits of the times sort as the times do.
        self.due[body] = Due { time: time + 0.0, other, other_stamp: self.tallies[other].stamp };
        self.sift(place, body);
    }

    pub fn remove(&mut self, body: u16) {
        let place = core::mem::replace(&mut self.places[body], NONE);
        if place != NONE {
            let last = self.heap[*self.len];
            *self.len -= 1;
            if last != body {
                self.sift(place, last);
            }
        }
    }

    /// Ties go by index, so that the order does not depend on the heap's history.
    #[cfg_attr(target_os = "none", inline(never))]
    fn precedes(&self, a: u16, b: u16) -> bool {
        (self.due[a].time.to_bits(), a) < (self.due[b].time.to_bits(), b)
    }

    /// Puts a body in a vacant place, and moves it up or down to where it belongs.
    fn sift(&mut self, mut place: u16, body: u16) {
        loop {
            let mut next = place >> 1;
            if next == NONE || !self.precedes(body, self.heap[next]) {
                next = 2 * place;
                next += u16::from(next < *self.len && self.precedes(self.heap[next + 1], self.heap[next]));
                if next > *self.len || !self.precedes(self.heap[next], body) {
                    break;
                }
            }
            let moved = self.heap[next];
            (self.heap[place], self.places[moved]) = (moved, place);
            place = next;
        }
        (self.heap[place], self.places[body]) = (body, place);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_is_the_earliest_of_a_plain_list_through_any_changes() {
        const BODIES: u16 = 40;
        let (mut queue, mut rng) = (Queue::carve(&mut Memory::for_test(), BODIES.into()), fastrand::Rng::with_seed(1));
        let mut times = [None; BODIES as usize + 1];
        for _ in 0..20_000 {
            let (body, time) = (rng.u16(1..=BODIES), rng.u8(..20));
            let slot = &mut times[usize::from(body)];
            if rng.bool() {
                queue.insert(body, NONE, time.into());
                *slot = Some(slot.unwrap_or(time).min(time));
            } else {
                queue.remove(body);
                *slot = None;
            }
            let earliest = (0..).zip(times).filter_map(|(body, time)| Some((time?, body))).min();
            assert_eq!(queue.first().map(|(body, due)| (due.time as u8, body)), earliest);
        }
    }
}
