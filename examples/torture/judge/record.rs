//! What the judge knows: the bodies' states after each step, and what the game did to them in between.

use std::f64::consts::TAU;
use std::ops::{Range, RangeInclusive};

use super::solid::{Nearest, Rule, Solid};
use super::{Run, StepReport, THICKEST_SKIN};
use crate::plane::{Convex, Pose, Vector, ulp};
use crate::scene::format::{Answer, Setting};
use crate::scene::format::{BodyKind, Geometry, Joint, Scene, State};

/// Rounding that is forgiven, in `f32` spacings at a body's largest coordinate or step travel.
const ROUNDING_ULPS: f64 = 4.0;
/// The furthest that a body can be from the origin on either axis, in metres.
const RANGE: f64 = 2_048.0;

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
    /// Each step and body for which a teleport or a command replaced the state that the step began with.
    restarts: Vec<((usize, usize), Motion)>,
    /// Each body and piece that was dug out or broken, and the first step in which it was not there throughout.
    gone: Vec<([usize; 2], usize)>,
    reports: &'a [StepReport],
    pub last: usize,
}

impl<'a> Record<'a> {
    pub fn new(scene: &'a Scene, Run { frames, reports }: &'a Run) -> Self {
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
        let mut restarts: Vec<((usize, usize), Motion)> = Vec::new();
        let mut restart = |step: u32, body: usize, from: usize, values: [f32; 3]| {
            let key = (step as usize + 1, body);
            let earlier = restarts.iter().rfind(|(at, _)| *at == key).map(|(_, motion)| motion);
            let Some(old) = earlier.or(motions.get(step as usize * solids.len() + body)) else { return };
            let (origin, velocity) = (old.pose.origin, old.velocity);
            let mut state = [origin.x, origin.y, old.angle, velocity.x, velocity.y, old.spin].map(|value| value as f32);
            state[from..from + 3].copy_from_slice(&values);
            restarts.push((key, motion(&solids[body], state)));
        };
        for change in &scene.changes {
            if let Setting::Pose(pose) = change.set {
                restart(change.step, change.body, 0, pose);
            }
        }
        for command in scene.commands.iter().filter(|command| solids[command.body].is_dynamic()) {
            restart(command.step, command.body, 3, [command.velocity[0], command.velocity[1], command.spin]);
        }
        let (gravity, gone) = (scene.gravity.into(), gone(scene, reports));
        Self { scene, dt, gravity, solids, motions, restarts, gone, reports, last: frames.len() }
    }

    pub fn report(&self, step: usize) -> &StepReport {
        &self.reports[step - 1]
    }

    /// Whether the game puts energy in or takes it out, by a change, a command or an answer of the hook.
    pub fn is_meddled_with(&self) -> bool {
        let steers = |answer| matches!(answer, Answer::Leave(_));
        !self.restarts.is_empty()
            || self.scene.changes.iter().any(|change| matches!(change.set, Setting::Enabled(_)))
            || self.scene.bodies.iter().any(|body| body.hook.is_some_and(steers))
    }

    /// The changes to a body that came before a step or just as it began, the latest first, each with its step.
    pub fn changes(&self, step: usize, body: usize) -> impl Iterator<Item = (usize, Setting)> {
        let changes = self.scene.changes.iter().rev().filter(move |change| change.body == body);
        changes.map(|change| (change.step as usize + 1, change.set)).filter(move |&(at, _)| at <= step)
    }

    pub fn is_enabled(&self, step: usize, body: usize) -> bool {
        let enabled = |(_, set)| if let Setting::Enabled(enabled) = set { Some(enabled) } else { None };
        self.changes(step, body).find_map(enabled).unwrap_or(true)
    }

    /// Whether a body is promised the whole of a step. One that has left the world's range is disabled.
    pub fn is_owed_time(&self, step: usize, body: usize) -> bool {
        let center = self.before(step, body).center;
        self.is_enabled(step, body) && center.x.abs().max(center.y.abs()) <= RANGE && !self.report(step).out_of_work
    }

    pub fn is_bullet(&self, step: usize, body: usize) -> bool {
        let bullet = |(_, set)| if let Setting::Bullet(bullet) = set { Some(bullet) } else { None };
        self.changes(step, body).find_map(bullet).unwrap_or(self.scene.bodies[body].bullet)
    }

    /// The pieces of a body that are there throughout a step.
    pub fn pieces(&self, step: usize, body: usize) -> impl Iterator<Item = &Convex> {
        let pieces = if self.is_enabled(step, body) { self.solids[body].pieces.as_slice() } else { &[] };
        let is_gone = move |piece| self.gone.iter().any(|&(which, from)| which == [body, piece] && from <= step);
        pieces.iter().enumerate().filter(move |&(index, _)| !is_gone(index)).map(|(_, piece)| piece)
    }

    /// How a moving body and another stand at these poses, in a step.
    pub fn gap(&self, step: usize, a: (usize, Pose), b: (usize, Pose)) -> Nearest {
        self.gap_by(Rule::Strict, step, a, b)
    }

    pub fn gap_by(&self, rule: Rule, step: usize, (a, pose_a): (usize, Pose), (b, pose_b): (usize, Pose)) -> Nearest {
        let own = if self.is_enabled(step, a) { self.solids[a].pieces.as_slice() } else { &[] };
        Nearest::of(rule, own, pose_a.within(pose_b), self.pieces(step, b))
    }

    pub fn gap_after(&self, step: usize, a: usize, b: usize) -> Nearest {
        self.gap(step, (a, self.after(step, a).pose), (b, self.after(step, b).pose))
    }

    pub fn gap_before(&self, step: usize, a: usize, b: usize) -> Nearest {
        self.gap(step, (a, self.before(step, a).pose), (b, self.before(step, b).pose))
    }

    /// The greatest speed of any point of some bodies at either end of a step.
    pub fn fastest(&self, step: usize, bodies: impl Iterator<Item = usize>) -> f64 {
        let speeds = |body: usize| {
            self.ends(step, body).map(|state| state.velocity.length() + state.spin.abs() * self.solids[body].extent)
        };
        bodies.flat_map(speeds).fold(0.0, f64::max)
    }

    /// A generous bound on how far any point of a body whose path is unknown can go in a step.
    pub fn roaming(&self, step: usize) -> f64 {
        4.0 * (self.fastest(step, self.bodies()) * self.dt + self.sag() + THICKEST_SKIN)
    }

    /// How far a mover was told to go in a step; 0 for any other body. It may slide that far round a corner and back, and
    /// push what it meets there, though its velocity shows only where it ends.
    pub fn commanded_route(&self, step: usize, body: usize) -> f64 {
        let command = self.scene.commands.iter().rfind(|given| (given.step as usize + 1, given.body) == (step, body));
        let command = command.filter(|_| self.scene.bodies[body].mover.is_some());
        command.map_or(0.0, |command| Vector::from(command.velocity).length() * self.dt)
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

    pub fn is_jointed(&self, body: usize) -> bool {
        self.scene.joints.iter().any(|joint| joint.bodies().contains(&body))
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

    pub fn before(&self, step: usize, body: usize) -> &Motion {
        let restart = self.restarts.iter().rfind(|(at, _)| *at == (step, body));
        restart.map_or(self.after(step - 1, body), |(_, motion)| motion)
    }

    /// A body's states at the start and the end of a step.
    pub fn ends(&self, step: usize, body: usize) -> [&Motion; 2] {
        [self.before(step, body), self.after(step, body)]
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
            let jointed = self.scene.joints.iter().any(|joint| [[a, b], [b, a]].contains(&joint.bodies()));
            (a < b || !self.solids[b].is_dynamic())
                && !jointed
                && !self.are_grouped(a, b)
                && !self.solids[b].is_passable
        };
        self.of_kind(BodyKind::Dynamic).flat_map(|a| self.bodies().map(move |b| (a, b))).filter(collide).collect()
    }

    /// Whether their filter hides two bodies from each other.
    pub fn are_grouped(&self, a: usize, b: usize) -> bool {
        let group = self.scene.bodies[a].group;
        group != 0 && group == self.scene.bodies[b].group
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
        if solid.is_dynamic()
            && self.report(step).asked.iter().any(|&[obstacle, by]| by == body && !self.solids[obstacle].is_passable)
        {
            // The hook may have sent it off again with the velocity that it came with.
            return None;
        }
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

/// The pieces that the game dug out, or that its hook broke.
fn gone(scene: &Scene, reports: &[StepReport]) -> Vec<([usize; 2], usize)> {
    let mut gone = Vec::new();
    for change in &scene.changes {
        if let Setting::EmptyCell([column, row]) = change.set
            && let Geometry::Tiles(tiles) = &scene.bodies[change.body].shapes[0].geometry
        {
            let earlier = tiles
                .rows
                .concat()
                .into_bytes()
                .into_iter()
                .take(usize::from(row) * tiles.columns() + usize::from(column));
            let piece = earlier.filter(|&symbol| tiles.legend.contains_key(&symbol.into())).count();
            gone.push(([change.body, piece], change.step as usize + 1));
        }
    }
    // The generator gives what breaks one piece.
    for (step, report) in (1..).zip(reports) {
        let broken = report.asked.iter().filter(|&&[obstacle, _]| scene.bodies[obstacle].hook == Some(Answer::Break));
        gone.extend(broken.map(|&[obstacle, _]| ([obstacle, 0], step)));
    }
    gone
}
