//! A body that nothing can touch follows its parabola. It does not hang, sleep in the air, or feel what is not solid.

use super::one_way::Top;
use super::{Fault, FaultKind, Judge, THICKEST_SKIN};
use crate::plane::{Vector, ulp};
use crate::scene::format::BodyKind;

/// A contact may act across a gap of this many metres, which is the speculative distance and the skins.
const CONTACT_REACH: f64 = 4.0 * THICKEST_SKIN;
/// Without gravity, a body that is slower than this many metres a second may fall asleep.
const SLEEP_SPEED: f64 = 0.05;
/// A body that is faster than this many metres a second may be clamped.
const TOP_SPEED: f64 = 9_999.0;

impl Judge<'_> {
    pub(super) fn flies_freely(&self) -> Result<(), Fault> {
        let record = self.record;
        for body in record.of_kind(BodyKind::Dynamic).filter(|&body| !record.is_jointed(body)) {
            for step in record.steps().filter(|&step| record.is_owed_time(step, body)) {
                let [before, after] = record.ends(step, body);
                let due = before.velocity + record.gravity * record.dt;
                let flight = (before.velocity + due) * (record.dt / 2.0);
                let (slip, miss) = ((after.velocity - due).length(), (after.center - before.center - flight).length());
                let may_sleep = record.scene.sleep && record.gravity == Vector::ZERO && due.length() < SLEEP_SPEED;
                let strays = slip > 8.0 * ulp(due.length().max(before.velocity.length()))
                    || miss > record.sag() / 2.0 + 2.0 * record.rounding(step, body);
                if strays && !may_sleep && due.length() < TOP_SPEED && self.is_alone(step, body, flight) {
                    let detail =
                        format!("body {body} touched nothing, but is {miss:.5} m and {slip:.5} m/s off its parabola");
                    return FaultKind::Strayed.at(step, detail);
                }
            }
        }
        Ok(())
    }

    /// Whether nothing solid can have come near a body that set out on this flight.
    fn is_alone(&self, step: usize, body: usize, flight: Vector) -> bool {
        let (record, solid, start) = (self.record, &self.record.solids[body], self.record.before(step, body));
        let margin = record.sag() + CONTACT_REACH + 2.0 * record.rounding(step, body);
        let turning = (start.spin.abs() * record.dt).min(2.0) * solid.extent;
        self.partners(body).all(|other| {
            let (theirs, frame) = (&record.solids[other], record.before(step, other).pose);
            let (pose, moves) = (start.pose.within(frame), theirs.kind != BodyKind::Static);
            let roaming = if moves { record.roaming(step) + record.commanded_route(step, other) } else { 0.0 };
            let reach = margin + turning + flight.length() + roaming;
            if let Some(up) = theirs.one_way.filter(|_| !moves) {
                let (top, rise) = (Top::of(&theirs.pieces, up), flight.dot(frame.rotate(up)).max(0.0));
                // At an end, a body that has landed may tip over the edge with its foot below the top.
                let clear_of_ends = top.inset(frame.to_local(start.center)) > solid.extent + reach;
                if clear_of_ends
                    && solid.pieces.iter().all(|piece| top.height(piece, pose) + rise + turning + margin < 0.0)
                {
                    return true;
                }
            }
            // What breaks in this step is there when it begins.
            let mut pieces = record.pieces(step - 1, other).chain(record.pieces(step, other));
            pieces.all(|piece| solid.pieces.iter().all(|own| piece.gap(own, pose, reach) > reach))
        })
    }
}
