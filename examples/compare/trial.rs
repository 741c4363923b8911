//! Plays a case, and measures what happens from the poses and velocities at the end of each step.

use std::time::Instant;

use backstop::ccd::sweep::cast_ray;
use backstop::geometry::{Hull, manifold};
use backstop::{AnyWorld, BodyId, Error, Pose, Report, Strategies, Vec2, World};

use crate::cases::{Case, DT, Kind};

/// Whether a discrete step sees a wall is luck, so each cell is played this often, with the impact spread over a step.
pub const TRIALS: usize = 20;
/// Jitter is measured over this many last steps.
const SETTLED: usize = 60;
/// An overlap of more than two slops, in metres, shows.
pub const SUNK: f32 = 0.01;

/// One case with one set of strategies.
pub struct Cell {
    pub name: &'static str,
    pub strategies: Strategies,
    pub trials: Vec<Trial>,
}

impl Cell {
    pub fn play(case: &Case, name: &'static str, strategies: Strategies) -> Result<Self, Error> {
        let trial = |index| Trial::play(case, strategies, (index as f32 + 0.5) / TRIALS as f32);
        Ok(Self { name, strategies, trials: (0..TRIALS).map(trial).collect::<Result<_, _>>()? })
    }

    pub fn through(&self) -> usize {
        self.trials.iter().filter(|trial| trial.through).count()
    }

    /// The greatest of a measure over the trials that did not pass through.
    pub fn most(&self, measure: impl Fn(&Trial) -> f32) -> Option<f32> {
        self.trials.iter().filter(|trial| !trial.through).map(measure).reduce(f32::max)
    }

    /// A counter of the report, summed over every step of every trial.
    pub fn total(&self, counter: impl Fn(&Report) -> u32) -> u32 {
        self.trials.iter().flat_map(|trial| &trial.reports).map(counter).sum()
    }

    /// A trial that passed through if any did, and of those the one that sank deepest.
    pub fn worst(&self) -> &Trial {
        let worse = |a: &&Trial, b: &&Trial| a.through.cmp(&b.through).then(a.deepest().total_cmp(&b.deepest()));
        // Of equals, the last wins: make that the one whose impact is in mid-step.
        let (early, late) = self.trials.split_at(TRIALS / 2);
        late.iter().chain(early).max_by(worse).expect("there are trials")
    }
}

#[derive(Default)]
pub struct Trial {
    /// Each body's corners and radius.
    pub outlines: Vec<(Vec<Vec2>, f32)>,
    /// The start, and the end of each step.
    pub frames: Vec<Frame>,
    /// Where the watched body went, with the corners that it turned in mid-step.
    pub path: Vec<Vec2>,
    pub reports: Vec<Report>,
    pub through: bool,
    /// Microseconds a step, or for the one ray.
    pub cost: f32,
}

pub struct Frame {
    pub poses: Vec<Pose>,
    /// Of the watched body.
    pub velocity: Vec2,
    /// The deepest of any pair, in metres.
    pub overlap: f32,
}

impl Trial {
    fn play(case: &Case, strategies: Strategies, phase: f32) -> Result<Self, Error> {
        let mut world = World::<8, 8, 16>::new();
        world.set_settings(case.settings.strategies(strategies))?;
        (case.build)(&mut world, phase)?;
        let ids: Vec<BodyId> = world.bodies().map(|body| body.id()).collect();
        let outline = |&id| hull(&world, id).map(|hull| (hull.corners().collect(), hull.radius()));
        let mut trial = Self { outlines: ids.iter().map(outline).collect::<Result<_, _>>()?, ..Self::default() };
        let first = Frame::of(&world, &ids)?;
        trial.path.push(first.position());
        trial.frames.push(first);
        if case.kind == Kind::Hitscan {
            trial.shoot(case, hull(&world, ids[0])?);
        } else {
            trial.simulate(case, &mut world, &ids)?;
        }
        Ok(trial)
    }

    fn shoot(&mut self, case: &Case, wall: Hull) {
        let muzzle = &self.frames[0];
        let range = muzzle.velocity * (DT * case.steps as f32);
        let start = Instant::now();
        let hit = cast_ray(muzzle.position(), range, wall, muzzle.poses[0]);
        self.cost = 1e6 * start.elapsed().as_secs_f32();
        self.path.push(muzzle.position() + range * hit.map_or(1.0, |hit| hit.fraction));
        self.through = muzzle.poses[0].to_local(self.path[1]).y < 0.0;
    }

    fn simulate(&mut self, case: &Case, world: &mut AnyWorld, ids: &[BodyId]) -> Result<(), Error> {
        let extent = hull(world, ids[0])?.bounds(Pose::IDENTITY);
        for step in 0..case.steps {
            if let Some(&(_, spin)) = case.swings.iter().find(|swing| swing.0 == step) {
                world.set_spin(ids[0], spin)?;
            }
            let start = Instant::now();
            let report = world.step(DT)?;
            self.cost += 1e6 * start.elapsed().as_secs_f32() / case.steps as f32;

            let (before, after) = (&self.frames[step], Frame::of(world, ids)?);
            // It is through when its centre has crossed the obstacle's middle, between the ends, and not come back.
            let [from, to] = [before, &after].map(|frame| frame.poses[0].to_local(frame.position()));
            let along = from.x + (to.x - from.x) * from.y / (from.y - to.y);
            if (from.y < 0.0) != (to.y < 0.0) && (extent.min.x..=extent.max.x).contains(&along) {
                self.through = to.y < 0.0;
            }
            if report.impacts > 0 {
                self.path.extend(corner(before, &after));
            }
            self.path.push(after.position());
            self.frames.push(after);
            self.reports.push(report);
        }
        Ok(())
    }

    pub fn deepest(&self) -> f32 {
        self.frames.iter().map(|frame| frame.overlap).fold(0.0, f32::max)
    }

    /// The overlap at the end.
    pub fn left(&self) -> f32 {
        self.frames[self.frames.len() - 1].overlap
    }

    /// The watched body's greatest speed away from the obstacle, in metres a second.
    pub fn bounce(&self) -> f32 {
        self.frames.iter().map(|frame| frame.poses[0].rotation.undo(frame.velocity).y).fold(0.0, f32::max)
    }

    /// The furthest that the watched body rises in one step.
    pub fn jump(&self) -> f32 {
        self.frames.windows(2).map(|pair| pair[1].position().y - pair[0].position().y).fold(0.0, f32::max)
    }

    /// How far the watched body goes to and fro in the last second: its path, less the distance between the ends.
    pub fn jitter(&self) -> f32 {
        let places: Vec<Vec2> = self.frames.iter().rev().take(SETTLED + 1).map(Frame::position).collect();
        let path: f32 = places.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum();
        (path - (places[SETTLED] - places[0]).length()).max(0.0)
    }
}

impl Frame {
    fn of(world: &AnyWorld, ids: &[BodyId]) -> Result<Self, Error> {
        let mut frame = Self { poses: Vec::new(), velocity: Vec2::ZERO, overlap: 0.0 };
        for &id in ids {
            let body = world.body(id)?;
            for (&other, &pose) in ids.iter().zip(&frame.poses) {
                let contact = manifold(hull(world, other)?, pose, hull(world, id)?, body.pose(), 0.0);
                frame.overlap = contact.points().iter().map(|point| -point.gap).fold(frame.overlap, f32::max);
            }
            frame.poses.push(body.pose());
            frame.velocity = body.velocity();
        }
        Ok(frame)
    }

    /// Of the watched body.
    pub fn position(&self) -> Vec2 {
        self.poses[self.poses.len() - 1].position
    }
}

/// Where a body changed course, if it did so once: the step's move is `before * time + after * (DT - time)`.
fn corner(before: &Frame, after: &Frame) -> Option<Vec2> {
    let change = before.velocity - after.velocity;
    let time = (after.position() - before.position() - after.velocity * DT).dot(change) / change.length_squared();
    (0.0..DT).contains(&time).then(|| before.position() + before.velocity * time)
}

fn hull(world: &AnyWorld, body: BodyId) -> Result<Hull<'_>, Error> {
    let shape = world.body(body)?.shapes().next().expect("every body has a shape");
    Ok(world.shape(shape)?.hull().expect("every shape is convex"))
}
