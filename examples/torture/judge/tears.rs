//! Joints stay closed.

use super::{Fault, FaultKind, Judge, joints};
use crate::scene::format::BodyKind;

/// A joint may gape by this many metres: the most that a body is backed off from a surface, and a tenth more.
const BACK_OFF: f64 = 0.011;
/// An impact may back off both of its bodies, and stops them on a chord of their arc, which is this share of its reach.
const IMPACT_SHARE: f64 = 0.03;
/// A step with a hold or this many impacts can back a body off again and again. The looser bounds below then apply.
const MANY_IMPACTS: u32 = 8;
/// A scene is slow if, for this many steps, no body has moved a tenth of its extent in one.
const SLOW_STEPS: usize = 5;
/// A joint may gape by this many metres, by a twentieth of its smaller body's extent, and by one step's fall.
const HINGE_PLAY: f64 = 0.02;
/// A body may be held part of the way along a straight path, where its joint is open by this share of its reach.
const CHORD_SHARE: f64 = 0.05;
/// Until things are slow, a joint may also gape by this share of the furthest that anything could move in a step.
const TRAVEL_SHARE: f64 = 0.01;

impl Judge<'_> {
    /// A joint holds after every step, and less closely once a step has been violent.
    pub(super) fn stays_jointed(&mut self) -> Result<(), Fault> {
        let record = self.record;
        let slow = |step: usize, body: usize| {
            let (extent, now) = (record.solids[body].extent, record.after(step, body));
            (now.velocity.length() + now.spin.abs() * extent) * record.dt <= extent / 10.0
        };
        let mut late = record.steps().rev().take(SLOW_STEPS);
        let settled = record.last >= SLOW_STEPS && late.all(|step| record.bodies().all(|body| slow(step, body)));
        // A kinematic body may carry off one held body while a wall stops another that is jointed to it.
        let kinematic = || record.of_kind(BodyKind::Kinematic);
        let (carried, mut fastest) =
            (record.steps().map(|step| record.fastest(step, kinematic())).fold(0.0, f64::max), 0.0);
        let (mut struck, mut violent) = (false, false);
        for step in record.steps() {
            let report = record.report(step);
            struck |= report.impacts > 0;
            violent |= report.impacts >= MANY_IMPACTS || report.out_of_work || !report.held.is_empty();
            fastest = record.fastest(step, record.bodies()).max(fastest);
            for (index, joint) in record.scene.joints.iter().enumerate() {
                let extent = joints::extents(record, joint).fold(f64::INFINITY, f64::min);
                let gape = joints::gape(record, step, joint, extent);
                let chord = if settled && step == record.last {
                    0.0
                } else {
                    CHORD_SHARE * joints::reach(record, step, joint) + (TRAVEL_SHARE * fastest + carried) * record.dt
                };
                let loose = HINGE_PLAY + extent / 20.0 + record.sag() + chord;
                let close =
                    BACK_OFF + if struck { BACK_OFF + IMPACT_SHARE * joints::reach(record, step, joint) } else { 0.0 };
                if gape > if violent { loose } else { close.min(loose) }
                    && !joint.bodies().iter().any(|&body| self.squeezes.excuse(step, body))
                {
                    let detail = format!("joint {index} ({:?}) gapes by {gape:.4} m", joint.kind);
                    let [a, b] = joint.bodies().map(|body| record.mass_ratio(body));
                    self.unsolved(FaultKind::Torn, step, a.max(b), detail)?;
                }
            }
        }
        Ok(())
    }
}
