//! What the judge knows: the bodies' shapes and masses, and their states after each step.

use std::f64::consts::TAU;
use std::ops::{Range, RangeInclusive};

use crate::plane::{Convex, Pose, Vector, ulp};
use crate::scene::format::{Body, BodyKind, Joint, Scene, State};

/// Rounding that is forgiven, in `f32` spacings at a body's largest coordinate or step travel.
const ROUNDING_ULPS: f64 = 4.0;

pub struct Solid {
    pub kind: BodyKind,
    pub bullet: bool,
    pub pieces: Vec<Convex>,
    pub mass: f64,
    pub inertia: f64,
    /// The point that it turns about, in its own frame.
    pub pivot: Vector,
    /// The distance from the pivot to its furthest part.
    pub extent: f64,
}

impl Solid {
    fn new(body: &Body) -> Self {
        let (mut pieces, mut mass, mut first, mut second) = (Vec::new(), 0.0, Vector::ZERO, 0.0);
        for shape in &body.shapes {
            let density = f64::from(shape.density);
            for piece in Convex::pieces(&shape.geometry) {
                let moments = piece.moments();
                mass += density * moments.0;
                first = first + moments.1 * density;
                second += density * moments.2;
                pieces.push(piece);
            }
        }
        let pivot = if body.kind == BodyKind::Dynamic { first * (1.0 / mass) } else { Vector::ZERO };
        let extent = pieces.iter().map(|piece| piece.extent(pivot)).fold(0.0, f64::max);
        let inertia = second - mass * pivot.dot(pivot);
        Self { kind: body.kind, bullet: body.bullet, pieces, mass, inertia, pivot, extent }
    }

    pub fn is_dynamic(&self) -> bool {
        self.kind == BodyKind::Dynamic
    }
}

#[derive(Clone, Copy)]
pub struct Motion {
    pub pose: Pose,
    pub angle: f64,
    /// Where the pivot is.
    pub center: Vector,
    pub velocity: Vector,
    pub spin: f64,
    /// The error that `f32` may have put into this body's position.
    pub rounding: f64,
}

/// Steps are counted from 1 here: step `k` leads from state `k - 1` to state `k`, and state 0 is the start.
pub struct Record<'a> {
    pub scene: &'a Scene,
    pub dt: f64,
    pub gravity: Vector,
    pub solids: Vec<Solid>,
    motions: Vec<Motion>,
    pub last: usize,
}

impl<'a> Record<'a> {
    /// `frames` has one frame for every step.
    pub fn new(scene: &'a Scene, frames: &[Vec<State>]) -> Self {
        let dt = f64::from(scene.dt);
        let solids: Vec<Solid> = scene.bodies.iter().map(Solid::new).collect();
        let motion = |solid: &Solid, state: State| {
            let [x, y, angle, vx, vy, spin] = state.map(f64::from);
            let (pose, velocity) = (Pose::new(Vector::new(x, y), angle), Vector::new(vx, vy));
            let center = pose.to_world(solid.pivot);
            let largest = (center.x.abs().max(center.y.abs()) + solid.extent).max(velocity.length() * dt);
            Motion { pose, angle, center, velocity, spin, rounding: ROUNDING_ULPS * ulp(largest) }
        };
        let mut motions = Vec::with_capacity(solids.len() * (frames.len() + 1));
        motions.extend(solids.iter().zip(&scene.bodies).map(|(solid, body)| motion(solid, body.start())));
        for frame in frames {
            let mut states = frame.iter();
            for (body, solid) in solids.iter().enumerate() {
                motions.push(match solid.kind {
                    BodyKind::Static => motions[body],
                    _ => motion(solid, *states.next().expect("a state for each moving body")),
                });
            }
        }
        Self { scene, dt, gravity: scene.gravity.into(), solids, motions, last: frames.len() }
    }

    pub fn steps(&self) -> RangeInclusive<usize> {
        1..=self.last
    }

    pub fn bodies(&self) -> Range<usize> {
        0..self.solids.len()
    }

    pub fn of_kind(&self, kind: BodyKind) -> impl Iterator<Item = usize> {
        self.bodies().filter(move |&body| self.solids[body].kind == kind)
    }

    pub fn movers(&self) -> impl Iterator<Item = usize> {
        self.bodies().filter(|&body| self.scene.bodies[body].mover.is_some())
    }

    /// A dynamic body, and the dynamic ones that are jointed to it however distantly. Any other body has no group.
    pub fn group(&self, body: usize) -> Vec<usize> {
        let mut group: Vec<usize> = self.solids[body].is_dynamic().then_some(body).into_iter().collect();
        let mut next = 0;
        while let Some(&member) = group.get(next) {
            for (from, to) in self.scene.joints.iter().map(Joint::bodies).flat_map(|[a, b]| [(a, b), (b, a)]) {
                if from == member && self.solids[to].is_dynamic() && !group.contains(&to) {
                    group.push(to);
                }
            }
            next += 1;
        }
        group
    }

    /// The greatest mass in a body's group over the least.
    pub fn mass_ratio(&self, body: usize) -> f64 {
        let masses: Vec<f64> = self.group(body).into_iter().map(|member| self.solids[member].mass).collect();
        masses.iter().flat_map(|a| masses.iter().map(move |b| a / b)).fold(1.0, f64::max)
    }

    pub fn after(&self, step: usize, body: usize) -> &Motion {
        &self.motions[step * self.solids.len() + body]
    }

    /// A body's states at the start and the end of a step.
    pub fn ends(&self, step: usize, body: usize) -> [&Motion; 2] {
        [self.after(step - 1, body), self.after(step, body)]
    }

    pub fn rounding(&self, step: usize, body: usize) -> f64 {
        let [before, after] = self.ends(step, body);
        before.rounding.max(after.rounding)
    }

    /// How far gravity can take a body off a straight line in one step, however the step is integrated.
    pub fn sag(&self) -> f64 {
        self.gravity.length() * self.dt * self.dt
    }

    /// The pairs that may collide, each with a dynamic body first.
    pub fn pairs(&self) -> Vec<(usize, usize)> {
        let collide = |&(a, b): &(usize, usize)| {
            let group = self.scene.bodies[a].group;
            let jointed = self.scene.joints.iter().any(|joint| [[a, b], [b, a]].contains(&joint.bodies()));
            (a < b || !self.solids[b].is_dynamic()) && !jointed && (group == 0 || group != self.scene.bodies[b].group)
        };
        self.of_kind(BodyKind::Dynamic).flat_map(|a| self.bodies().map(move |b| (a, b))).filter(collide).collect()
    }

    /// The pose at a fraction of a step, for a body that moved steadily in it.
    pub fn pose_at(&self, step: usize, body: usize, fraction: f64) -> Pose {
        let [before, after] = self.ends(step, body);
        let mut pose = before.pose;
        if after.spin != 0.0 {
            pose = Pose::new(Vector::ZERO, before.angle + after.spin * self.dt * fraction);
        }
        pose.origin = before.center + (after.center - before.center) * fraction - pose.rotate(self.solids[body].pivot);
        pose
    }

    /// The most that any point of one steady body moves relative to another in a step.
    pub fn relative_travel(&self, step: usize, a: usize, b: usize) -> f64 {
        let [(shift_a, turn_a), (shift_b, turn_b)] = [a, b].map(|body| {
            let [before, after] = self.ends(step, body);
            (after.center - before.center, after.spin.abs() * self.dt * self.solids[body].extent)
        });
        (shift_a - shift_b).length() + turn_a + turn_b
    }

    /// If nothing acted on the body during the step, how far its true path can be from [`Self::pose_at`].
    pub fn steady(&self, step: usize, body: usize) -> Option<f64> {
        let (solid, [before, after]) = (&self.solids[body], self.ends(step, body));
        let rounding = self.rounding(step, body);
        let (mut sag, mut kick) = (0.0, 0.0);
        if solid.is_dynamic() {
            let change = (after.velocity - before.velocity - self.gravity * self.dt).length();
            let speed = before.velocity.length().max(after.velocity.length());
            if change > 2.0 * ROUNDING_ULPS * ulp(speed) || after.spin != before.spin {
                return None;
            }
            (sag, kick) = (self.sag(), change * self.dt);
        }
        let drift = (after.center - before.center - after.velocity * self.dt).length();
        let turns = (after.angle - before.angle - after.spin * self.dt) / TAU;
        let twist = (turns - turns.round()).abs() * TAU;
        (drift <= sag + rounding && twist < 1e-4).then_some(sag + kick + rounding + twist * solid.extent)
    }
}
