//! Holds a run against the engine's promises, from poses and velocities alone.
//!
//! The promise: between a dynamic body and a static or kinematic one, and between a bullet and any body, two shapes
//! overlap by less than the sum of their skins.

mod joints;
mod movers;
mod record;
mod squeeze;

use std::fmt::{self, Display};

use crate::plane::{Convex, Pose, Vector};
use crate::scene::format::{BodyKind, Scene, State};
use record::Record;
use squeeze::Squeezes;

/// A skin is half a shape's inner radius, up to this many metres.
const THICKEST_SKIN: f64 = 0.01;
/// Poses tried along an undisturbed path. More would find more, but each finding is a proof.
const PATH_SAMPLES: usize = 16;
/// Steps in a row without moving that make a stall.
const STALL_STEPS: usize = 4;
/// Gain that an iterative solver is allowed, as a share of the greatest kinetic energy so far.
const ENERGY_SHARE: f64 = 0.02;
/// Depenetration counts at most this many metres of an overlap.
const DEEPEST_LIFT: f64 = 0.2;
/// A scene is slow if, for this many steps, no body has moved a tenth of its extent in one.
const SLOW_STEPS: usize = 5;
/// A joint may gape by this many metres, by a twentieth of its smaller body's extent, and by one step's fall.
const HINGE_PLAY: f64 = 0.02;
/// A body may be held part of the way along a straight path, where its joint is open by this share of its reach.
const CHORD_SHARE: f64 = 0.05;
/// Until things are slow, a joint may also gape by this share of the furthest that anything could move in a step.
const TRAVEL_SHARE: f64 = 0.01;
/// The most that a body may turn in a step, in radians, for that step to be held to losing no energy.
const QUIET_TURN: f64 = 0.1;
/// The solver is not expected to converge for jointed bodies whose masses differ by more than this.
const TOP_MASS_RATIO: f64 = 5_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    Tunnelled,
    Sunk,
    Stalled,
    GainedEnergy,
    LostEnergy,
    Torn,
    NotFinite,
    /// The engine would not take a scene that is within its limits.
    Refused,
    /// A step's report named a capacity that was too small.
    Overflowed,
}

impl FaultKind {
    pub const ALL: [Self; 9] = [
        Self::Tunnelled,
        Self::Sunk,
        Self::Stalled,
        Self::GainedEnergy,
        Self::LostEnergy,
        Self::Torn,
        Self::NotFinite,
        Self::Refused,
        Self::Overflowed,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tunnelled => "tunnelled",
            Self::Sunk => "sunk",
            Self::Stalled => "stalled",
            Self::GainedEnergy => "gained energy",
            Self::LostEnergy => "lost energy",
            Self::Torn => "joint torn",
            Self::NotFinite => "not finite",
            Self::Refused => "refused",
            Self::Overflowed => "overflowed",
        }
    }

    /// Messages count steps from 0, as commands and `replay --report` do.
    fn at(self, step: usize, detail: String) -> Result<(), Fault> {
        Err(Fault { kind: self, detail: format!("step {}: {detail}", step - 1) })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub kind: FaultKind,
    pub detail: String,
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind.name(), self.detail)
    }
}

/// A scene, and the room that its dynamic bodies start in.
#[derive(Clone, Debug)]
pub struct Case {
    pub scene: Scene,
    /// The closed line along the middle of the walls, in the frame of body 0.
    pub room: Convex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Clean,
    /// It would have failed but for a squeeze that the judge confirmed.
    Excused,
    /// It stalled, tore or gained energy, but had a jointed group past the mass ratio to account for that.
    PastMassRatio,
}

/// Gives the gravest kind of fault in the run, at its first step. `frames` has one frame for every step.
pub fn judge(case: &Case, frames: &[Vec<State>]) -> Result<Pass, Fault> {
    if let Some(index) = frames.iter().position(|frame| frame.iter().flatten().any(|value| !value.is_finite())) {
        FaultKind::NotFinite.at(index + 1, format!("{:?}", frames[index]))?;
    }
    let record = &Record::new(&case.scene, frames);
    let mut judge = Judge { record, pairs: record.pairs(), squeezes: Squeezes::new(record), past_mass_ratio: false };
    judge.stays_in(&case.room)?;
    judge.crosses_nothing()?;
    judge.movers_go_straight_only_where_clear()?;
    judge.stays_on_the_surface()?;
    judge.movers_stay_on_the_surface()?;
    judge.keeps_moving()?;
    judge.gains_no_energy()?;
    judge.loses_no_energy()?;
    judge.stays_jointed()?;
    if judge.past_mass_ratio {
        return Ok(Pass::PastMassRatio);
    }
    Ok(if judge.squeezes.any_confirmed() { Pass::Excused } else { Pass::Clean })
}

fn skin(piece: &Convex) -> f64 {
    (piece.inner / 2.0).min(THICKEST_SKIN)
}

/// The kinetic energy after a step, and the potential energy gained since the start.
fn energies(record: &Record, step: usize) -> (f64, f64) {
    record.of_kind(BodyKind::Dynamic).fold((0.0, 0.0), |(kinetic, potential), body| {
        let (solid, now) = (&record.solids[body], record.after(step, body));
        let twice = solid.mass * now.velocity.dot(now.velocity) + solid.inertia * now.spin * now.spin;
        let fall = record.gravity.dot(now.center - record.after(0, body).center);
        (kinetic + twice / 2.0, potential - solid.mass * fall)
    })
}

struct Judge<'a> {
    record: &'a Record<'a>,
    pairs: Vec<(usize, usize)>,
    squeezes: Squeezes<'a>,
    past_mass_ratio: bool,
}

impl Judge<'_> {
    fn promised(&self) -> Vec<(usize, usize)> {
        let solids = &self.record.solids;
        let covered = |&(a, b): &(usize, usize)| solids[a].bullet || solids[b].bullet || !solids[b].is_dynamic();
        self.pairs.iter().copied().filter(covered).collect()
    }

    /// Nothing excuses a fault against static geometry.
    fn excused(&mut self, step: usize, a: usize, b: usize) -> bool {
        self.record.solids[b].kind != BodyKind::Static
            && (self.squeezes.excuse(step, a) || self.squeezes.excuse(step, b))
    }

    /// A fault that a solver makes when it does not converge. Past the mass ratio it is only noted.
    fn unsolved(&mut self, kind: FaultKind, step: usize, ratio: f64, detail: String) -> Result<(), Fault> {
        if ratio > TOP_MASS_RATIO {
            self.past_mass_ratio = true;
            Ok(())
        } else if ratio > 1.0 {
            kind.at(step, format!("{detail}; jointed masses differ by {ratio:.1} times"))
        } else {
            kind.at(step, detail)
        }
    }

    /// The gap and the summed skins of the two pieces that are nearest to breaking the promise.
    fn worst(&self, (a, pose_a): (usize, Pose), (b, pose_b): (usize, Pose)) -> (f64, f64) {
        let pose = pose_a.within(pose_b);
        let mut worst = (f64::INFINITY, 0.0);
        for piece_a in &self.record.solids[a].pieces {
            for piece_b in &self.record.solids[b].pieces {
                let (gap, skins) = (piece_b.gap(piece_a, pose, 0.0), skin(piece_a) + skin(piece_b));
                if gap + skins < worst.0 + worst.1 {
                    worst = (gap, skins);
                }
            }
        }
        worst
    }

    /// The middle of a shape can only get past the middle of a wall by way of both cores.
    fn stays_in(&mut self, room: &Convex) -> Result<(), Fault> {
        let record = self.record;
        for step in record.steps() {
            for body in record.of_kind(BodyKind::Dynamic).chain(record.movers()) {
                let pose = record.after(step, body).pose.within(record.after(step, 0).pose);
                let outside = |piece: &Convex| room.past_edges(&[pose.to_world(piece.heart)]) > 0.0;
                if record.solids[body].pieces.iter().any(outside) && !self.excused(step, body, 0) {
                    return FaultKind::Tunnelled.at(step, format!("body {body} is out of the room"));
                }
            }
        }
        Ok(())
    }

    /// Where nothing acted on either body, their paths are known, and must not lead through each other.
    fn crosses_nothing(&mut self) -> Result<(), Fault> {
        let (record, pairs) = (self.record, self.promised());
        let mut errors = Vec::new();
        for step in record.steps() {
            errors.clear();
            errors.extend(record.bodies().map(|body| record.steady(step, body)));
            for &(a, b) in &pairs {
                let (Some(error_a), Some(error_b)) = (errors[a], errors[b]) else { continue };
                let (error, travel) = (error_a + error_b, record.relative_travel(step, a, b));
                let mut time = 0.0;
                for _ in 0..PATH_SAMPLES {
                    let (gap, skins) =
                        self.worst((a, record.pose_at(step, a, time)), (b, record.pose_at(step, b, time)));
                    if -gap > skins + error {
                        // An overlap that the step began with is sinking, and is judged as that.
                        if time > 0.0 && !self.excused(step, a, b) {
                            let detail = format!("body {a} flew {:.5} m into body {b} at {time:.4} of the step", -gap);
                            return FaultKind::Tunnelled.at(step, detail + ", and was not deflected");
                        }
                        break;
                    }
                    time += (gap + 1.5 * skins + error) / travel;
                    if time >= 1.0 {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn stays_on_the_surface(&mut self) -> Result<(), Fault> {
        let (record, pairs) = (self.record, self.promised());
        for step in record.steps() {
            for &(a, b) in &pairs {
                let (gap, skins) = self.worst((a, record.after(step, a).pose), (b, record.after(step, b).pose));
                let rounding = record.rounding(step, a).max(record.rounding(step, b));
                if -gap > skins + rounding && !self.excused(step, a, b) {
                    let detail = format!("body {a} is {:.5} m into body {b}; their skins are {skins:.5} m", -gap);
                    return FaultKind::Sunk.at(step, detail);
                }
            }
        }
        Ok(())
    }

    /// Standing still is no way to avoid a wall, and nor is riding along with a sliding room.
    fn keeps_moving(&mut self) -> Result<(), Fault> {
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
                run = if still(step, body, None) || (slides && still(step, body, Some(0))) { run + 1 } else { 0 };
                if run == STALL_STEPS && !self.squeezes.excuse(step, body) {
                    let speed = record.after(step, body).velocity.length();
                    let detail = format!("body {body} has a speed of {speed:.3} m/s but has not moved for {run} steps");
                    self.unsolved(FaultKind::Stalled, step, record.mass_ratio(body), detail)?;
                }
            }
        }
        Ok(())
    }

    /// Only a kinematic body, a motor or a spring can do work. Pushing overlap out or closing a joint may lift bodies, but adds no speed.
    fn gains_no_energy(&mut self) -> Result<(), Fault> {
        let record = self.record;
        if record.of_kind(BodyKind::Kinematic).next().is_some() || record.scene.joints.iter().any(joints::is_powered) {
            return Ok(());
        }
        let dynamic = || record.of_kind(BodyKind::Dynamic);
        let energies = |step: usize| energies(record, step);
        let weight = dynamic().map(|body| record.solids[body].mass).sum::<f64>() * record.gravity.length();
        let (start, _) = energies(0);
        let (mut peak, mut lift, mut measured) = (start, 0.0, 0);
        for step in record.steps() {
            let (kinetic, potential) = energies(step);
            peak = peak.max(kinetic);
            // A bounce on a chord of the parabola starts up to an eighth of the sag from the true height.
            lift += record.sag() / 8.0 + dynamic().map(|body| record.rounding(step, body)).fold(0.0, f64::max);
            let gain = kinetic + potential - start;
            while gain > ENERGY_SHARE * peak + weight * lift {
                if measured == step {
                    let detail =
                        format!("{gain:.3e} J on {start:.3e} J, where lifting explains {:.3e} J", weight * lift);
                    let ratio = dynamic().map(|body| record.mass_ratio(body)).fold(1.0, f64::max);
                    return self.unsolved(FaultKind::GainedEnergy, step, ratio, detail);
                }
                measured += 1;
                lift += self.misfit(measured);
            }
        }
        Ok(())
    }

    /// Joints with no limit, motor, rope or spring take no energy in a step in which nothing can touch. The first step
    /// does not count, since the velocities that a scene starts with need not fit its joints.
    fn loses_no_energy(&mut self) -> Result<(), Fault> {
        let (record, joints) = (self.record, &self.record.scene.joints);
        let dynamic = || record.of_kind(BodyKind::Dynamic);
        let driven = record
            .bodies()
            .any(|body| !record.solids[body].is_dynamic() && record.solids[body].kind != BodyKind::Static);
        if joints.is_empty() || driven || !joints.iter().all(joints::is_lossless) {
            return Ok(());
        }
        let weight = dynamic().map(|body| record.solids[body].mass).sum::<f64>() * record.gravity.length();
        let (mut lost, mut allowed, mut peak, mut was_quiet) = (0.0, 0.0, energies(record, 0).0, false);
        for step in record.steps() {
            let quiet = self.is_quiet(step);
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

    /// The greatest speed of any point of some bodies at either end of a step.
    fn fastest(&self, step: usize, bodies: impl Iterator<Item = usize>) -> f64 {
        let record = self.record;
        let speeds = |body: usize| {
            record.ends(step, body).map(|state| state.velocity.length() + state.spin.abs() * record.solids[body].extent)
        };
        bodies.flat_map(speeds).fold(0.0, f64::max)
    }

    /// Whether no pair can have touched in a step, and the step is short enough to follow every body's turning.
    fn is_quiet(&self, step: usize) -> bool {
        let record = self.record;
        let reach = 4.0 * (self.fastest(step, record.bodies()) * record.dt + record.sag() + THICKEST_SKIN);
        let clear = |&(a, b): &(usize, usize)| {
            let pose = record.after(step, a).pose.within(record.after(step, b).pose);
            let (own, theirs) = (&record.solids[a].pieces, &record.solids[b].pieces);
            own.iter().all(|piece| theirs.iter().all(|other| other.gap(piece, pose, reach) > reach))
        };
        record.bodies().flat_map(|body| record.ends(step, body)).all(|state| state.spin.abs() * record.dt < QUIET_TURN)
            && self.pairs.iter().all(clear)
    }

    /// The summed depth of all overlaps and gape of all joints after a step.
    fn misfit(&self, step: usize) -> f64 {
        let placed = |body: usize| (body, self.record.after(step, body).pose);
        let depths = self.pairs.iter().map(|&(a, b)| (-self.worst(placed(a), placed(b)).0).clamp(0.0, DEEPEST_LIFT));
        let gapes = self.record.scene.joints.iter().map(|joint| {
            // Undoing a twist swings each body about the anchor, which is within two extents of its centre.
            joints::gape(self.record, step, joint, 2.0 * joints::extents(self.record, joint).fold(0.0, f64::max))
        });
        depths.chain(gapes).sum()
    }

    /// A joint holds after every step, and more closely once things are slow.
    fn stays_jointed(&mut self) -> Result<(), Fault> {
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
            (record.steps().map(|step| self.fastest(step, kinematic())).fold(0.0, f64::max), 0.0);
        for step in record.steps() {
            fastest = self.fastest(step, record.bodies()).max(fastest);
            for (index, joint) in record.scene.joints.iter().enumerate() {
                let extent = joints::extents(record, joint).fold(f64::INFINITY, f64::min);
                let gape = joints::gape(record, step, joint, extent);
                let chord = if settled && step == record.last {
                    0.0
                } else {
                    CHORD_SHARE * joints::reach(record, step, joint) + (TRAVEL_SHARE * fastest + carried) * record.dt
                };
                if gape > HINGE_PLAY + extent / 20.0 + record.sag() + chord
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
