//! Confirms a squeeze from geometry alone. What the engine reports plays no part.
//!
//! A body is squeezed in a step if, at some moment, a piece of a kinematic body and a piece of another unyielding
//! body are closing, are nearer than the length of the row that the body may be in, and are within the body's reach.

use super::record::Record;
use super::{Fault, FaultKind, Judge};
use crate::plane::{Convex, Pose};
use crate::scene::format::BodyKind;

/// The finest fraction of a step that is examined. Jaws that travel 100 m in a step close by 1.5 mm in it.
const INSTANT: f64 = 1.0 / 65536.0;

/// What a character mover counts as.
#[derive(Clone, Copy, PartialEq)]
enum Movers {
    /// It is one side of a squeeze. That is what a body meets until the mover has made room.
    Unyielding,
    /// It is one of the row.
    Yielding,
}

/// Answers are worked out only when a fault needs an excuse, and are kept.
pub struct Squeezes<'a> {
    record: &'a Record<'a>,
    /// For each body and each way to count movers, the last step known to be free of squeezes, and the earliest known
    /// to hold one.
    known: Vec<[(usize, Option<usize>); 2]>,
}

impl<'a> Squeezes<'a> {
    pub fn new(record: &'a Record<'a>) -> Self {
        Self { record, known: vec![[(0, None); 2]; record.solids.len()] }
    }

    pub fn any_confirmed(&self) -> bool {
        self.known.iter().flatten().any(|(_, squeezed)| squeezed.is_some())
    }

    /// Whether the body, or one that is jointed to it however distantly, was squeezed in this step or before, if only
    /// by a mover.
    pub fn excuse(&mut self, step: usize, body: usize) -> bool {
        self.record.group(body).into_iter().any(|member| self.squeezed_by(step, member, Movers::Unyielding))
    }

    /// The same for a squeeze that no mover could have ended by making room. The body may be a mover itself.
    pub fn is_real(&mut self, step: usize, body: usize) -> bool {
        let group = if self.record.solids[body].is_mover { vec![body] } else { self.record.group(body) };
        group.into_iter().any(|member| self.squeezed_by(step, member, Movers::Yielding))
    }

    fn squeezed_by(&mut self, step: usize, body: usize, movers: Movers) -> bool {
        let (clear, squeezed) = &mut self.known[body][movers as usize];
        if squeezed.is_some_and(|first| first <= step) {
            return true;
        }
        let found = (*clear + 1..=step).rev().find(|&earlier| squeezed_in(self.record, earlier, body, movers));
        match found {
            Some(_) => *squeezed = found,
            None => *clear = step.max(*clear),
        }
        found.is_some()
    }
}

impl Judge<'_> {
    pub(super) fn reports_only_real_squeezes(&mut self) -> Result<(), Fault> {
        for step in self.record.steps() {
            if let Some(body) =
                self.record.report(step).squeezed.iter().find(|&&body| !self.squeezes.is_real(step, body))
            {
                return FaultKind::FalseSqueeze.at(step, format!("body {body} is reported as squeezed, but has room"));
            }
        }
        Ok(())
    }
}

fn squeezed_in(record: &Record, step: usize, body: usize, movers: Movers) -> bool {
    let yields = |&other: &usize| {
        record.solids[other].is_dynamic() || (record.solids[other].is_mover && movers == Movers::Yielding)
    };
    let (row, unyielding): (Vec<_>, Vec<_>) =
        record.bodies().filter(|&other| !record.solids[other].is_passable).partition(yields);
    let kinematic = unyielding.iter().filter(|&&a| record.solids[a].kind == BodyKind::Kinematic);
    kinematic.flat_map(|&a| unyielding.iter().map(move |&b| (a, b))).any(|(a, b)| {
        let (travel, row) = (record.relative_travel(step, a, b), row.as_slice());
        let pinches =
            |piece_a, piece_b| Jaws { record, step, sides: [(a, piece_a), (b, piece_b)], travel, row }.pinch(body);
        let (pieces_a, pieces_b) = (&record.solids[a].pieces, &record.solids[b].pieces);
        a != b && travel > 0.0 && pieces_a.iter().any(|first| pieces_b.iter().any(|second| pinches(first, second)))
    })
}

/// Two convex pieces of different unyielding bodies, during one step.
struct Jaws<'a> {
    record: &'a Record<'a>,
    step: usize,
    sides: [(usize, &'a Convex); 2],
    /// The most that one moves relative to the other.
    travel: f64,
    /// The bodies that yield, and so may be between them.
    row: &'a [usize],
}

impl Jaws<'_> {
    fn pinch(&self, body: usize) -> bool {
        let dynamic = || self.row.iter().copied();
        let longest_row: f64 = dynamic().map(|other| self.size(other)).sum();
        let mut time = 0.0;
        loop {
            let poses = self.poses(time);
            let gap = self.gap(poses);
            if gap < longest_row && (gap <= 0.0 || self.gap(self.poses(time + INSTANT)) < gap) {
                let mut row: Vec<_> = dynamic().map(|other| (other, self.span(other, poses, time).max(gap))).collect();
                // Drop whoever is too far from the jaws to be in a row as long as all that remain.
                while row.iter().any(|&(other, _)| other == body) {
                    let (count, length) = (row.len(), row.iter().map(|&(other, _)| self.size(other)).sum());
                    row.retain(|&(_, span)| span < length);
                    if row.len() == count {
                        return true;
                    }
                }
            }
            if time == 1.0 {
                return false;
            }
            let advance = (gap - longest_row).max(self.size(body) / 4.0) / self.travel;
            time = (time + advance.max(INSTANT)).min(1.0);
        }
    }

    fn poses(&self, time: f64) -> [Pose; 2] {
        self.sides.map(|(body, _)| self.record.pose_at(self.step, body, time))
    }

    fn gap(&self, [a, b]: [Pose; 2]) -> f64 {
        self.sides[0].1.gap(self.sides[1].1, b.within(a), f64::INFINITY)
    }

    /// A body can jam along its greatest width.
    fn size(&self, body: usize) -> f64 {
        2.0 * self.record.solids[body].extent
    }

    /// The least that the way from one jaw to the other, through the body's centre, can be at this time.
    fn span(&self, body: usize, poses: [Pose; 2], time: f64) -> f64 {
        let Self { record, step, .. } = *self;
        let through = |point| (0..2).map(|side| self.sides[side].1.distance(poses[side].to_local(point))).sum::<f64>();
        if let Some(error) = record.steady(step, body) {
            return through(record.pose_at(step, body, time).to_world(record.solids[body].pivot)) - 2.0 * error;
        }
        // Its path is unknown: it may have flown at its own speed, or have been carried by a jaw.
        let [before, after] = record.ends(step, body);
        let flown = before.velocity.length().max(after.velocity.length()) * record.dt + record.sag();
        let carried = self.travel + record.after(step, self.sides[0].0).velocity.length() * record.dt;
        through(before.center).min(through(after.center)) - 2.0 * (flown + carried)
    }
}
