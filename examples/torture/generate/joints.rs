//! Joints of every kind but gears, with limits, motors, friction and damping.

use super::crowd::extent;
use super::{Draft, TOP_TURN};
use crate::plane::{Convex, Vector};
use crate::scene::format::JointKind::{Prismatic, Pulley, Revolute, Rod, Rope, Spring, Target, Weld, Wheel};
use crate::scene::format::{Body, BodyKind, Joint};

impl Draft<'_> {
    /// Turns each hinge into a joint of any kind that starts satisfied, and sometimes drags a body about.
    pub(super) fn vary_joints(&mut self) {
        let hinges = std::mem::take(&mut self.scene.joints);
        self.scene.joints = hinges.into_iter().map(|hinge| self.vary(hinge)).collect();
        if let Some(b) = self.scene.joints.first().and_then(|joint| joint.b).filter(|_| self.dice.chance(0.2)) {
            // The target may be beyond a wall.
            let (grip, spot) = (self.point_on(b).point(), self.spot() * 1.3);
            let drag = Joint {
                target: Some(self.pose.to_world(spot).point()),
                max_force: Some(self.force_on(b) as f32),
                springiness: self.springiness(),
                ..Joint::new(Target, None, b, grip)
            };
            self.scene.joints.push(drag);
        }
    }

    fn vary(&mut self, hinge: Joint) -> Joint {
        // A pulley hangs from the world, and a kinematic body could tear its loads off.
        let driven = self.scene.bodies.iter().any(|body| body.kind == BodyKind::Kinematic);
        let kinds = [Revolute, Weld, Prismatic, Wheel, Rod, Rope, Spring, Pulley];
        let kind = self.dice.pick(&kinds[..kinds.len() - usize::from(driven)]);
        let [_, b] = hinge.bodies();
        let (mut joint, size) = (Joint { kind, ..hinge }, extent(&self.scene.bodies[b]));
        if matches!(kind, Rod | Rope | Spring) {
            let end = self.point_on(b);
            let apart = (end - joint.anchor.unwrap_or_default().into()).length();
            joint.anchor_b = Some(end.point());
            if kind != Rod && self.dice.chance(0.6) {
                joint.length = Some((apart * self.dice.uniform(if kind == Rope { 1.0 } else { 0.0 }, 2.0)) as f32);
            }
        }
        if kind == Pulley {
            joint.anchor_b = Some(self.point_on(b).point());
            joint.over = Some([self.spot(), self.spot()].map(|spot| self.pose.to_world(spot).point()));
            joint.ratio = Some(self.dice.pick(&[1.0, 0.5, 3.0]));
        }
        let lever = if matches!(kind, Revolute | Wheel) { size } else { 1.0 };
        if self.dice.chance(0.15) {
            joint.friction = Some((self.force_on(b) * lever) as f32);
        }
        if self.dice.chance(0.15) {
            let rate = self.dice.magnitude(0.01, 10.0) / self.dt;
            joint.damping = Some((mass(&self.scene.bodies[b]) * lever * lever * rate) as f32);
        }
        if matches!(kind, Prismatic | Wheel) {
            joint.axis = Some(self.dice.vector(1.0).point());
        }
        if kind == Wheel && self.dice.chance(0.7) {
            joint.anchor = Some(self.scene.bodies[b].position);
        }
        if matches!(kind, Wheel | Spring) {
            joint.springiness = self.springiness();
        }
        if matches!(kind, Revolute | Prismatic | Wheel) {
            let range = if kind == Revolute { 3.0 } else { 2.0 * size };
            let limits = [-range, range].map(|end| (end * self.dice.uniform(-0.2, 1.0).max(0.0)) as f32);
            joint.limits = self.dice.chance(0.6).then_some(limits);
            let (top, lever) =
                if kind == Prismatic { (self.speed, 1.0) } else { ((self.speed / size).min(TOP_TURN / self.dt), size) };
            let motor = [self.dice.sign() * top * self.dice.magnitude(0.01, 1.0), self.force_on(b) * lever];
            joint.motor = self.dice.chance(0.4).then_some(motor.map(|value| value as f32));
        }
        joint
    }

    fn point_on(&mut self, body: usize) -> Vector {
        let body = &self.scene.bodies[body];
        let offset = extent(body) * self.dice.pick(&[0.0, 0.3, 0.9]);
        Vector::from(body.position) + self.dice.vector(offset)
    }

    /// Up to the force that gives the body the scene's speed in one step.
    fn force_on(&mut self, body: usize) -> f64 {
        mass(&self.scene.bodies[body]) * self.dice.magnitude(1.0, self.speed / self.dt)
    }

    fn springiness(&mut self) -> Option<[f32; 2]> {
        let drawn = [self.dice.magnitude(0.5, 100.0) as f32, self.dice.pick(&[0.0, 0.2, 1.0, 5.0])];
        self.dice.pick(&[None, Some([0.0, 0.0]), Some(drawn), Some(drawn), Some(drawn)])
    }
}

fn mass(body: &Body) -> f64 {
    let area = |geometry| Convex::pieces(geometry).iter().map(|piece| piece.moments().0).sum::<f64>();
    body.shapes.iter().map(|shape| f64::from(shape.density) * area(&shape.geometry)).sum()
}
