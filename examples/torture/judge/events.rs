//! What sensors and the hook tell the game agrees with where the bodies went.

use super::solid::{Nearest, Rule};
use super::{Fault, FaultKind, Judge, THICKEST_SKIN};
use crate::plane::Pose;
use crate::scene::format::BodyKind;

/// A shape within this many metres of a sensor's edge may count as in or out.
const SENSOR_BLUR: f64 = 0.001;

impl Judge<'_> {
    /// After each step, as many shapes have entered a sensor and not left it as are in it. One that flew through it
    /// entered it.
    pub(super) fn sensors_see_what_is_there(&self) -> Result<(), Fault> {
        let record = self.record;
        for sensor in record.bodies().filter(|&body| !record.solids[body].sensors.is_empty()) {
            let visitors = record.of_kind(BodyKind::Dynamic).chain(record.movers());
            for body in visitors.filter(|&body| body != sensor && !record.are_grouped(body, sensor)) {
                let (pieces, sensors) = (&record.solids[body].pieces, &record.solids[sensor].sensors);
                let mut inside = 0;
                for step in record.steps() {
                    let count =
                        |pairs: &[[usize; 2]]| pairs.iter().filter(|&&pair| pair == [sensor, body]).count() as i64;
                    let (entered, left) = (count(&record.report(step).entered), count(&record.report(step).left));
                    let blur = SENSOR_BLUR + record.rounding(step, body) + record.rounding(step, sensor);
                    let gap = |own: Pose, theirs| Nearest::of(Rule::Strict, pieces, own.within(theirs), sensors.iter());
                    if inside + entered == 0 && self.flew_into(step, [body, sensor], blur, gap) {
                        let detail = format!("body {body} flew through a sensor of body {sensor} unseen");
                        return FaultKind::Misreported.at(step, detail);
                    }
                    inside += entered - left;
                    let pose = record.after(step, body).pose.within(record.after(step, sensor).pose);
                    let gaps =
                        || sensors.iter().flat_map(|zone| pieces.iter().map(move |piece| zone.gap(piece, pose, blur)));
                    let [surely, possibly] = [-blur, blur].map(|edge| gaps().filter(|&gap| gap < edge).count() as i64);
                    if !(surely..=possibly).contains(&inside) {
                        let detail = format!("events have {inside} shapes of body {body} in sensors of body {sensor}");
                        return FaultKind::Misreported.at(step, format!("{detail}, where there are {surely}"));
                    }
                }
            }
        }
        Ok(())
    }

    /// Nothing comes into a hooked shape without the hook's leave.
    pub(super) fn asks_before_passing(&self) -> Result<(), Fault> {
        let record = self.record;
        for obstacle in record.bodies().filter(|&body| record.solids[body].is_passable) {
            for (step, body) in
                record.steps().flat_map(|step| record.of_kind(BodyKind::Dynamic).map(move |b| (step, b)))
            {
                let gap = |own, theirs| record.gap(step, (body, own), (obstacle, theirs));
                let Nearest { gap: at_end, skins } = record.gap_after(step, body, obstacle);
                let rounding = record.rounding(step, body) + record.rounding(step, obstacle);
                if !record.report(step).asked.contains(&[obstacle, body])
                    && record.gap_before(step, body, obstacle).gap > 4.0 * THICKEST_SKIN + rounding
                    && (-at_end > skins + rounding || self.flew_into(step, [body, obstacle], 0.0, gap))
                {
                    let detail = format!("body {body} went into body {obstacle}, and the hook was not asked");
                    return FaultKind::Misreported.at(step, detail);
                }
            }
        }
        Ok(())
    }

    /// Whether two bodies kept steady paths that took them into each other, by a margin.
    fn flew_into(&self, step: usize, bodies: [usize; 2], margin: f64, gap: impl Fn(Pose, Pose) -> Nearest) -> bool {
        let [Some(own), Some(theirs)] = bodies.map(|body| self.record.steady(step, body)) else { return false };
        self.cores_meet(step, bodies, own + theirs + margin, gap).is_some()
    }
}
