//! Nothing passes through anything, or sinks into it further than the promise allows.

use super::solid::{Nearest, Rule};
use super::{Fault, FaultKind, Judge, PATH_SAMPLES};
use crate::plane::{Convex, Pose};
use crate::scene::format::BodyKind;

impl Judge<'_> {
    /// The pairs that are solid from every side.
    fn two_sided(&self) -> Vec<(usize, usize)> {
        self.pairs.iter().copied().filter(|&(_, b)| self.record.solids[b].one_way.is_none()).collect()
    }

    fn are_ordinary(&self, step: usize, a: usize, b: usize) -> bool {
        self.record.solids[b].is_dynamic() && !self.record.is_bullet(step, a) && !self.record.is_bullet(step, b)
    }

    /// Whether two bodies begin a step apart, with no joints, and with nothing else that they could touch in it.
    fn meet_alone(&self, step: usize, pair: [usize; 2]) -> bool {
        let (record, reach) = (self.record, self.record.roaming(step));
        let is_clear = |body: usize| {
            let mut others = self.partners(body).filter(|other| !pair.contains(other));
            !record.is_jointed(body) && others.all(|other| record.gap_before(step, body, other).gap > reach)
        };
        record.gap_before(step, pair[0], pair[1]).gap > 0.0 && pair.into_iter().all(is_clear)
    }

    /// Nothing excuses a fault against static geometry. A platform may go into a body only in a real squeeze, and a
    /// mover or another body also when the mover has yet to make room.
    pub(super) fn excused(&mut self, step: usize, a: usize, b: usize) -> bool {
        let other = &self.record.solids[b];
        match other.kind {
            BodyKind::Static => false,
            BodyKind::Kinematic if !other.is_mover => self.squeezes.is_real(step, a),
            _ => self.squeezes.excuse(step, a) || self.squeezes.excuse(step, b),
        }
    }

    /// Whether a change left two bodies in each other, and they have begun every step since then so.
    fn was_put_there(&self, step: usize, a: usize, b: usize) -> bool {
        let record = self.record;
        let overlaps = |step| {
            let Nearest { gap, skins } = record.gap_before(step, a, b);
            -gap > skins / 2.0
        };
        let latest = [a, b].iter().filter_map(|&body| record.changes(step, body).next()).map(|(at, _)| at).max();
        latest.is_some_and(|changed| (changed..=step).all(overlaps))
    }

    /// The middle of a shape can only get past the middle of a wall by way of both cores.
    pub(super) fn stays_in(&mut self) -> Result<(), Fault> {
        let (record, room) = (self.record, self.room);
        for step in record.steps() {
            for body in record.of_kind(BodyKind::Dynamic).chain(record.movers()) {
                let pose = record.after(step, body).pose.within(record.after(step, 0).pose);
                let outside = |piece: &Convex| room.past_edges(&[pose.to_world(piece.heart)]) > 0.0;
                if record.solids[body].pieces.iter().any(outside) && !self.excused(step, body, 0) {
                    return FaultKind::Tunnelled.at(step, format!("body {body} is out of the room"));
                }
            }
        }
        Ok(())
    }

    /// Where nothing acted on either body, their paths are known, and must not lead through each other.
    pub(super) fn crosses_nothing(&mut self) -> Result<(), Fault> {
        let (record, pairs) = (self.record, self.two_sided());
        for step in record.steps() {
            let errors: Vec<_> = record.bodies().map(|body| record.steady(step, body)).collect();
            for &(a, b) in &pairs {
                let (Some(error_a), Some(error_b)) = (errors[a], errors[b]) else { continue };
                let rule = match self.are_ordinary(step, a, b) {
                    false => Rule::Strict,
                    true if record.gap_before(step, a, b).gap > 0.0 => Rule::Meeting,
                    true => Rule::Loaded,
                };
                let gap = |pose_a, pose_b| record.gap_by(rule, step, (a, pose_a), (b, pose_b));
                // An overlap that the step began with is sinking, and is judged as that.
                if let Some((time, depth)) = self.cores_meet(step, [a, b], error_a + error_b, gap)
                    && time > 0.0
                    && !self.was_put_there(step, a, b)
                    && !self.excused(step, a, b)
                {
                    let detail = format!("body {a} flew {depth:.5} m into body {b} at {time:.4} of the step");
                    return FaultKind::Tunnelled.at(step, detail + ", and was not deflected");
                }
            }
        }
        Ok(())
    }

    /// A fraction of a step at which two steady bodies overlap by more than their skins and the `error` in their paths,
    /// and the depth there. `gap` measures them at two poses.
    pub(super) fn cores_meet(
        &self,
        step: usize,
        [a, b]: [usize; 2],
        error: f64,
        gap: impl Fn(Pose, Pose) -> Nearest,
    ) -> Option<(f64, f64)> {
        let (record, travel, mut time) = (self.record, self.record.relative_travel(step, a, b), 0.0);
        for _ in 0..PATH_SAMPLES {
            let Nearest { gap, skins } = gap(record.pose_at(step, a, time), record.pose_at(step, b, time));
            if -gap > skins + error {
                return Some((time, -gap));
            }
            time += (gap + 1.5 * skins + error) / travel;
            if time >= 1.0 {
                break;
            }
        }
        None
    }

    pub(super) fn stays_on_the_surface(&mut self) -> Result<(), Fault> {
        let (record, pairs) = (self.record, self.two_sided());
        for step in record.steps() {
            for &(a, b) in &pairs {
                let Nearest { mut gap, mut skins } = record.gap_after(step, a, b);
                if -gap > skins && self.are_ordinary(step, a, b) {
                    let rule = if self.meet_alone(step, [a, b]) { Rule::Meeting } else { Rule::Loaded };
                    let placed = |body| (body, record.after(step, body).pose);
                    Nearest { gap, skins } = record.gap_by(rule, step, placed(a), placed(b));
                }
                let rounding = record.rounding(step, a).max(record.rounding(step, b));
                if -gap > skins + rounding && !self.was_put_there(step, a, b) && !self.excused(step, a, b) {
                    let detail = format!("body {a} is {:.5} m into body {b}, where {skins:.5} m is allowed", -gap);
                    return FaultKind::Sunk.at(step, detail);
                }
            }
        }
        Ok(())
    }
}
