//! Standing still is no way to avoid a wall, unless the body is wedged.

use std::f64::consts::TAU;

use super::{Fault, FaultKind, Judge, THICKEST_SKIN, joints};
use crate::plane::{Pose, Vector};
use crate::scene::format::BodyKind;

/// Steps in a row without moving that make a stall.
const STALL_STEPS: usize = 4;
/// Steps in a row for which the engine holds a body before it calls it jammed, and stops it.
const JAM_STEPS: usize = 3;
/// The fewest impacts after which the jam rule applies. A gap that a body crosses this often in a step is no way out.
const JAM_IMPACTS: f64 = 32.0;

impl Judge<'_> {
    /// A body that has speed goes somewhere, in the world and in a sliding room.
    pub(super) fn keeps_moving(&mut self) -> Result<(), Fault> {
        let record = self.record;
        let still = |step: usize, body: usize, frame: Option<usize>| {
            let [before, after] = record.ends(step, body);
            let carried = frame.map_or(Vector::ZERO, |frame| record.after(step, frame).velocity);
            let due = (before.velocity - carried).length().min((after.velocity - carried).length()) * record.dt;
            let moved = (after.center - before.center - carried * record.dt).length();
            let (extent, rounding) = (record.solids[body].extent, record.rounding(step, body));
            // Less than this is due to a body that only settles, or hops in time with the steps.
            let noticeable = 2.0 * (THICKEST_SKIN + record.sag()) + 32.0 * rounding;
            due > noticeable && moved < 0.01 * due.min(extent) + rounding / 2.0
        };
        let slides = record.solids[0].kind == BodyKind::Kinematic && record.after(0, 0).spin == 0.0;
        for body in record.bodies().filter(|&body| record.solids[body].kind != BodyKind::Static) {
            let mut run = 0;
            for step in record.steps() {
                let stands = still(step, body, None) || (slides && still(step, body, Some(0)));
                run = if stands && record.is_owed_time(step, body) && !self.may_have_come_back(step, body) {
                    run + 1
                } else {
                    0
                };
                if run == STALL_STEPS && !self.squeezes.excuse(step, body) && !self.outgrows_arrays(step, body) {
                    let speed = record.after(step, body).velocity.length();
                    let detail = format!("body {body} has a speed of {speed:.3} m/s but has not moved for {run} steps");
                    self.unsolved(FaultKind::Stalled, step, record.mass_ratio(body), detail)?;
                }
            }
        }
        Ok(())
    }

    /// Whether a body may have gone off and been sent back to where it began: by bounces that took none of its speed,
    /// by the hook, round a post, or by a spring.
    fn may_have_come_back(&self, step: usize, body: usize) -> bool {
        let (record, report) = (self.record, self.record.report(step));
        let elastic = |other: usize| record.solids[other].restitution == 1.0;
        let partners = || self.partners(body).chain([body]);
        let steered = report.asked.iter().any(|&[_, by]| by == body);
        let bounced = report.impacts >= 2 && partners().any(elastic);
        let swung = joints::may_orbit(record, step, body) || joints::may_spring_back(record, body);
        !report.held.contains(&body) && (steered || bounced || swung)
    }

    /// The jam rule takes a body's speed away before it can count as stalled. That is right only in a wedge.
    pub(super) fn jams_only_in_wedges(&mut self) -> Result<(), Fault> {
        let record = self.record;
        for body in record.of_kind(BodyKind::Dynamic) {
            let mut run = 0;
            for step in record.steps() {
                run = if record.report(step).held.contains(&body) && record.is_owed_time(step, body) {
                    run + 1
                } else {
                    0
                };
                let now = record.after(step, body);
                let moves_as = |other| {
                    (now.velocity, now.spin) == (record.after(step, other).velocity, record.after(step, other).spin)
                };
                let stopped = || {
                    (now.velocity, now.spin) == (Vector::ZERO, 0.0) || record.of_kind(BodyKind::Kinematic).any(moves_as)
                };
                if run == JAM_STEPS
                    && stopped()
                    && !self.is_wedged(step, body)
                    && !self.outgrows_arrays(step, body)
                    && !self.squeezes.excuse(step, body)
                {
                    let detail = format!("body {body} was held for {run} steps and stopped, but is in no wedge");
                    self.unsolved(FaultKind::Jammed, step, self.mass_ratio_in_hold(step, body), detail)?;
                }
            }
        }
        Ok(())
    }

    /// The greatest ratio of masses between a body and what is jointed to it, or is held with it and touches it.
    fn mass_ratio_in_hold(&self, step: usize, body: usize) -> f64 {
        let record = self.record;
        let held = self.partners(body).filter(|other| record.report(step).held.contains(other));
        let touching = held.filter(|&other| record.gap_after(step, body, other).gap < THICKEST_SKIN);
        let ratios = touching.map(|other| record.solids[body].mass / record.solids[other].mass);
        ratios.map(|ratio| ratio.max(1.0 / ratio)).fold(record.mass_ratio(body), f64::max)
    }

    /// Whether a body is in a heap that rests on something fixed, and that needs every contact which the world has or
    /// more. Such a heap may lose time. Nothing in the air may.
    fn outgrows_arrays(&self, step: usize, body: usize) -> bool {
        let Some(capacity) = self.arrays.contacts() else { return false };
        let (record, near) = (self.record, 2.0 * THICKEST_SKIN);
        let (mut heap, mut next, mut contacts, mut supported) = (record.group(body), 0, 0, false);
        while let Some(&member) = heap.get(next) {
            for other in self.partners(member) {
                let pose = record.after(step, member).pose.within(record.after(step, other).pose);
                let touches =
                    |own| record.pieces(step, other).filter(|theirs| theirs.gap(own, pose, near) < near).count();
                let count: usize = record.pieces(step, member).map(touches).sum();
                contacts += if heap[..next].contains(&other) { 0 } else { count };
                supported |= count > 0 && !record.solids[other].is_dynamic();
                if count > 0 && !heap.contains(&other) {
                    heap.extend(record.group(other));
                }
            }
            next += 1;
        }
        supported && contacts >= capacity
    }

    /// The bodies that one may collide with.
    pub(super) fn partners(&self, body: usize) -> impl Iterator<Item = usize> {
        self.pairs.iter().filter_map(move |&(a, b)| (a == body).then_some(b).or((b == body).then_some(a)))
    }

    /// Whether a body, with all that is jointed to it, is held from two opposing sides. A joint to something that does
    /// not move opposes any side.
    fn is_wedged(&self, step: usize, body: usize) -> bool {
        let (record, group) = (self.record, self.record.group(body));
        let fastest =
            (step + 1 - JAM_STEPS..=step).map(|step| record.fastest(step, record.bodies())).fold(0.0, f64::max);
        let near = fastest * record.dt / JAM_IMPACTS + 2.0 * THICKEST_SKIN;
        let mut normals = Vec::new();
        for (&member, other) in group.iter().flat_map(|member| self.partners(*member).map(move |other| (member, other)))
        {
            let (pose, frame) = (record.after(step, member).pose, record.after(step, other).pose);
            for (piece, theirs) in record
                .pieces(step, member)
                .flat_map(|piece| record.pieces(step, other).map(move |theirs| (piece, theirs)))
            {
                let gap = |shift: Vector| {
                    let mut pose: Pose = pose;
                    pose.origin = pose.origin + shift;
                    theirs.gap(piece, pose.within(frame), near)
                };
                if gap(Vector::ZERO) < near {
                    // The normal is the direction in which the gap grows fastest.
                    let nudges = (0..64).map(|k| Vector::polar(piece.inner / 100.0, TAU * f64::from(k) / 64.0));
                    normals.extend(nudges.max_by(|&a, &b| gap(a).total_cmp(&gap(b))));
                }
            }
        }
        let ends = record.scene.joints.iter().map(|joint| joint.bodies());
        let anchored =
            ends.filter(|ends| ends.iter().any(|end| group.contains(end))).flatten().any(|end| !group.contains(&end));
        normals.iter().any(|a| anchored || normals.iter().any(|b| a.dot(*b) < 0.0))
    }
}
