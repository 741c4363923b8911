//! Only a drive adds energy, and only friction, damping and impacts take it.

use super::record::Record;
use super::{Fault, FaultKind, Judge, joints};
use crate::scene::format::BodyKind;

/// Gain that an iterative solver is allowed, as a share of the greatest kinetic energy so far.
const ENERGY_SHARE: f64 = 0.02;
/// Depenetration counts at most this many metres of an overlap.
const DEEPEST_LIFT: f64 = 0.2;
/// The most that a body may turn in a step, in radians, for that step to be held to losing no energy.
const QUIET_TURN: f64 = 0.4;

/// The kinetic energy after a step, and the potential energy gained since the start.
fn energies(record: &Record, step: usize) -> (f64, f64) {
    record.of_kind(BodyKind::Dynamic).fold((0.0, 0.0), |(kinetic, potential), body| {
        let (solid, now) = (&record.solids[body], record.after(step, body));
        let twice = solid.mass * now.velocity.dot(now.velocity) + solid.inertia * now.spin * now.spin;
        let fall = record.gravity.dot(now.center - record.after(0, body).center);
        (kinetic + twice / 2.0, potential - solid.mass * fall)
    })
}

impl Judge<'_> {
    /// Only a kinematic body, a motor or a spring can do work. Pushing overlap out or closing a joint may lift bodies, but adds no speed.
    pub(super) fn gains_no_energy(&mut self) -> Result<(), Fault> {
        let record = self.record;
        let driven = record.of_kind(BodyKind::Kinematic).next().is_some() || record.is_meddled_with();
        if driven || record.scene.joints.iter().any(joints::is_powered) {
            return Ok(());
        }
        let dynamic = || record.of_kind(BodyKind::Dynamic);
        let energies = |step: usize| energies(record, step);
        let weight = dynamic().map(|body| record.solids[body].mass).sum::<f64>() * record.gravity.length();
        let (start, _) = energies(0);
        let (mut peak, mut lift, mut unmeasured) = (start, 0.0, 0);
        for step in record.steps() {
            let (kinetic, potential) = energies(step);
            peak = peak.max(kinetic);
            // A bounce on a chord of the parabola starts up to an eighth of the sag from the true height.
            lift += record.sag() / 8.0 + dynamic().map(|body| record.rounding(step, body)).fold(0.0, f64::max);
            let gain = kinetic + potential - start;
            while gain > ENERGY_SHARE * peak + weight * lift {
                if unmeasured > step {
                    let detail =
                        format!("{gain:.3e} J on {start:.3e} J, where lifting explains {:.3e} J", weight * lift);
                    let ratio = dynamic().map(|body| record.mass_ratio(body)).fold(1.0, f64::max);
                    return self.unsolved(FaultKind::GainedEnergy, step, ratio, detail);
                }
                lift += self.misfit(unmeasured);
                unmeasured += 1;
            }
        }
        Ok(())
    }

    /// Joints with no limit, motor, rope or spring take no energy in a step in which nothing can touch. The first step
    /// does not count, since the velocities that a scene starts with need not fit its joints.
    pub(super) fn loses_no_energy(&mut self) -> Result<(), Fault> {
        let (record, joints) = (self.record, &self.record.scene.joints);
        let dynamic = || record.of_kind(BodyKind::Dynamic);
        let driven = record
            .bodies()
            .any(|body| !record.solids[body].is_dynamic() && record.solids[body].kind != BodyKind::Static);
        if joints.is_empty() || driven || record.is_meddled_with() || !joints.iter().all(joints::is_lossless) {
            return Ok(());
        }
        let weight = dynamic().map(|body| record.solids[body].mass).sum::<f64>() * record.gravity.length();
        let (mut lost, mut allowed, mut peak, mut was_quiet) = (0.0, 0.0, energies(record, 0).0, false);
        for step in record.steps() {
            let quiet = !record.report(step).out_of_work && self.is_quiet(step);
            if quiet && was_quiet {
                let [before, after] = [step - 1, step].map(|step| energies(record, step));
                lost += (before.0 + before.1) - (after.0 + after.1);
                peak = before.0.max(peak);
                allowed += weight
                    * (record.sag() / 8.0 + dynamic().map(|body| record.rounding(step, body)).fold(0.0, f64::max));
                if lost > ENERGY_SHARE * peak + allowed {
                    let ratio = dynamic().map(|body| record.mass_ratio(body)).fold(1.0, f64::max);
                    return self.unsolved(FaultKind::LostEnergy, step, ratio, format!("{lost:.3e} J of {peak:.3e} J"));
                }
            }
            was_quiet = quiet;
        }
        Ok(())
    }

    /// Whether no pair can have touched in a step, and the step is short enough to follow every body's turning.
    fn is_quiet(&self, step: usize) -> bool {
        let record = self.record;
        let reach = record.roaming(step);
        let clear = |&(a, b): &(usize, usize)| {
            let pose = record.after(step, a).pose.within(record.after(step, b).pose);
            let (own, theirs) = (&record.solids[a].pieces, &record.solids[b].pieces);
            own.iter().all(|piece| theirs.iter().all(|other| other.gap(piece, pose, reach) > reach))
        };
        record.bodies().flat_map(|body| record.ends(step, body)).all(|state| state.spin.abs() * record.dt < QUIET_TURN)
            && self.pairs.iter().all(clear)
    }

    /// The summed depth of all overlaps and gape of all joints after a step, or with 0, at the start.
    fn misfit(&self, step: usize) -> f64 {
        let depths = self.pairs.iter().map(|&(a, b)| (-self.record.gap_after(step, a, b).gap).clamp(0.0, DEEPEST_LIFT));
        let gapes = self.record.scene.joints.iter().map(|joint| {
            // Undoing a twist swings each body about the anchor, which is within two extents of its centre.
            joints::gape(self.record, step, joint, 2.0 * joints::extents(self.record, joint).fold(0.0, f64::max))
        });
        depths.chain(gapes).sum()
    }
}
