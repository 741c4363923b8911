//! What a character mover promises for itself. To the other bodies it is kinematic.

use super::solid::Nearest;
use super::{Fault, FaultKind, Judge, PATH_SAMPLES, THICKEST_SKIN};
use crate::plane::{Pose, Vector};
use crate::scene::format::BodyKind;

impl Judge<'_> {
    /// Against static geometry, other movers and platforms. Only a squeeze excuses it, and only against a platform.
    pub(super) fn movers_stay_on_the_surface(&mut self) -> Result<(), Fault> {
        let record = self.record;
        for (step, a) in record.steps().flat_map(|step| record.movers().map(move |a| (step, a))) {
            // Its body is then somewhere on the straight line to it, which may cut a corner.
            if !record.is_owed_time(step, a) {
                continue;
            }
            for b in
                record.bodies().filter(|&b| record.solids[b].stops_movers() && (b > a || !record.solids[b].is_mover))
            {
                let Nearest { gap, skins } = record.gap_after(step, a, b);
                if -gap > skins + record.rounding(step, a).max(record.rounding(step, b))
                    && !(record.solids[b].kind == BodyKind::Kinematic && self.squeezes.is_real(step, a))
                {
                    let detail = format!("mover {a} is {:.5} m into body {b}; their skins are {skins:.5} m", -gap);
                    return FaultKind::Sunk.at(step, detail);
                }
            }
        }
        Ok(())
    }

    /// A mover in the air that ends just where it was sent went straight there, and that line must be clear. Seen
    /// from above, one whose line is clear must get there.
    pub(super) fn movers_go_straight_only_where_clear(&self) -> Result<(), Fault> {
        let record = self.record;
        for (step, a) in record.steps().flat_map(|step| record.movers().map(move |a| (step, a))) {
            let Some((flight, top_down)) = self.flight(step, a) else { continue };
            let ([before, after], rounding) = (record.ends(step, a), record.rounding(step, a));
            let miss = (after.center - before.center - flight).length();
            if miss <= rounding {
                for b in record.of_kind(BodyKind::Static).filter(|&b| record.solids[b].stops_movers()) {
                    let error = 2.0 * rounding + record.rounding(step, b);
                    if let Some(time) =
                        self.meeting(step, a, flight, b, |skins| -skins - error).filter(|&t| t > 0.0 && t < 1.0)
                    {
                        let detail =
                            format!("mover {a} went into body {b} at {time:.4} of its move, and was not deflected");
                        return FaultKind::Tunnelled.at(step, detail);
                    }
                }
            } else if top_down
                && miss > THICKEST_SKIN + 2.0 * rounding
                && record.of_kind(BodyKind::Kinematic).count() == 1
            {
                let clear = |b| self.meeting(step, a, flight, b, |_| 2.0 * THICKEST_SKIN + rounding) == Some(1.0);
                if record.bodies().filter(|&b| b != a).all(clear) {
                    return FaultKind::Stalled
                        .at(step, format!("mover {a} ends {miss:.4} m off, with nothing in its way"));
                }
            }
        }
        Ok(())
    }

    /// The move that a command gives if nothing is met, unless the mover may be walking; and whether it has no up.
    fn flight(&self, step: usize, body: usize) -> Option<(Vector, bool)> {
        let record = self.record;
        if record.report(step).out_of_work || (step > 1 && record.report(step - 1).out_of_work) {
            return None;
        }
        let command =
            record.scene.commands.iter().rfind(|command| (command.step as usize + 1, command.body) == (step, body))?;
        let flight = (Vector::from(command.velocity) + record.gravity * (record.dt / 2.0)) * record.dt;
        let up = record.scene.bodies[body].mover.as_ref()?.up;
        up.is_none_or(|up| flight.dot(up.into()) > record.rounding(step, body)).then_some((flight, up.is_none()))
    }

    /// A share of the flight at which the gap to `b`, where that starts the step, is under `least(skins)`. It is 1 if
    /// the gap never falls more than a skin below that, and `None` if the samples run out.
    fn meeting(&self, step: usize, a: usize, flight: Vector, b: usize, least: impl Fn(f64) -> f64) -> Option<f64> {
        let (start, other) = (self.record.after(step - 1, a).center, self.record.after(step - 1, b).pose);
        let mut time = 0.0;
        for _ in 0..PATH_SAMPLES {
            let Nearest { gap, skins } = self.record.gap(step, (a, Pose::new(start + flight * time, 0.0)), (b, other));
            if gap < least(skins) {
                return Some(time);
            }
            time += (gap - least(skins) + skins / 2.0) / flight.length();
            if time >= 1.0 {
                return Some(1.0);
            }
        }
        None
    }
}
