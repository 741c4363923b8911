//! A one-way shape is a wall to whatever is above it. The generator gives each a flat top.

use super::solid::skin;
use super::{Fault, FaultKind, Judge};
use crate::plane::{Convex, Pose, Vector};
use crate::scene::format::BodyKind;

/// The flat top of a one-way body, in the body's frame.
pub struct Top {
    up: Vector,
    /// Its distance from the origin along `up`.
    level: f64,
    /// Where it begins and ends, measured to the right of `up`.
    span: [f64; 2],
    skin: f64,
}

impl Top {
    pub fn of(pieces: &[Convex], up: Vector) -> Self {
        let along = || pieces.iter().flat_map(Convex::corners).map(|corner| corner.dot(up.right()));
        Self {
            up,
            level: pieces.iter().map(|piece| piece.support(up)).fold(f64::MIN, f64::max),
            span: [along().fold(f64::MAX, f64::min), along().fold(f64::MIN, f64::max)],
            skin: pieces.iter().map(skin).fold(0.0, f64::max),
        }
    }

    /// How far the foot of a piece, at a pose in the body's frame, is above the top.
    pub fn height(&self, piece: &Convex, pose: Pose) -> f64 {
        let down = pose.to_local(pose.origin - self.up);
        pose.origin.dot(self.up) - piece.support(down) - self.level
    }

    /// How far a point is from the nearer end, towards the middle.
    pub fn inset(&self, point: Vector) -> f64 {
        let along = point.dot(self.up.right());
        (along - self.span[0]).min(self.span[1] - along)
    }

    fn ends(&self) -> [Vector; 2] {
        self.span.map(|along| self.up * self.level + self.up.right() * along)
    }
}

impl Judge<'_> {
    /// A piece that is above the top stays there, for as long as it cannot have gone round an end.
    pub(super) fn stays_above_one_way_shapes(&mut self) -> Result<(), Fault> {
        let record = self.record;
        for (floor, up) in record.bodies().filter_map(|body| Some((body, record.solids[body].one_way?))) {
            let top = Top::of(&record.solids[floor].pieces, up);
            let visitors: Vec<usize> = self.partners(floor).chain(record.movers()).collect();
            for (body, piece) in visitors.into_iter().flat_map(|b| record.solids[b].pieces.iter().map(move |p| (b, p)))
            {
                let mut above = false;
                for step in record.steps() {
                    let ([from, to], [was, is]) = (record.ends(step, body), record.ends(step, floor));
                    let (from, to) = (from.pose.within(was.pose), to.pose.within(is.pose));
                    let rounding = record.rounding(step, body).max(record.rounding(step, floor));
                    above =
                        (above || top.height(piece, from) > rounding) && self.cannot_go_round(step, body, floor, &top);
                    let (depth, skins) = (-top.height(piece, to), skin(piece) + top.skin);
                    if above && depth > skins + rounding {
                        above = false;
                        if !self.excused(step, body, floor) {
                            let kind = if depth > piece.inner { FaultKind::Tunnelled } else { FaultKind::Sunk };
                            return kind.at(
                                step,
                                format!("body {body} is {depth:.5} m below the top of one-way body {floor}"),
                            );
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether both ends of a top are beyond the walls, or further from a body than it can have gone in a step.
    fn cannot_go_round(&self, step: usize, body: usize, floor: usize, top: &Top) -> bool {
        let record = self.record;
        let is_walled_in = |end: usize| {
            let [body, floor, room] = [body, floor, 0].map(|body| record.ends(step, body)[end]);
            let is_inside = |point: Vector| self.room.past_edges(&[room.pose.to_local(point)]) < 0.0;
            let is_beyond = |point: Vector| match record.solids[0].kind {
                BodyKind::Static => !is_inside(point),
                _ => (point - room.center).length() > self.room.extent(Vector::ZERO),
            };
            is_inside(body.center)
                && is_inside(floor.center)
                && top.ends().iter().all(|&end| is_beyond(floor.pose.to_world(end)))
        };
        if is_walled_in(0) && is_walled_in(1) {
            return true;
        }
        let travel = match (record.steady(step, body), record.steady(step, floor)) {
            (Some(own), Some(theirs)) if !record.solids[body].is_mover => {
                own + theirs + record.relative_travel(step, body, floor)
            }
            _ => record.roaming(step),
        };
        let center = record.before(step, floor).pose.to_local(record.before(step, body).center);
        top.inset(center) > travel + record.solids[body].extent
    }
}
