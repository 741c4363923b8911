//! A step, stage by stage. The solver proposes a motion, and the sweep commits it.

use super::{AnyWorld, Parts};
use crate::bodies::BodyFlags;
use crate::budget::Budget;
use crate::contacts::ContactRules;
use crate::continuous::{self, Rules};
use crate::error::{Error, Quantity};
use crate::events::{Hook, Impact, Observer, Response};
use crate::narrow_phase;
use crate::report::Report;
use crate::shapes::ShapeFlags;
use crate::storage::{indices, linked};
use crate::tuning::{MAX_STEP, MIN_STEP};

impl AnyWorld {
    /// Advances the world by `dt` seconds. A step of 0 does nothing.
    ///
    /// # Errors
    /// If `dt` is neither 0 nor from 0.00001 to 0.25. Whatever runs out during a step is in the report, and no error.
    #[doc(alias = "b2World_Step")]
    pub fn step(&mut self, dt: f32) -> Result<Report, Error> {
        self.run(dt, None)
    }

    /// A [step](Self::step) in which `hook` decides what happens whenever a [hooked](crate::Shape::hooked) shape meets
    /// another.
    ///
    /// ```
    /// use backstop::{Body, Response, Shape, World};
    ///
    /// let mut world = World::<4, 4, 4, 0, 8>::new();
    /// let brick = world.add_body(Body::fixed().at([1.0, 0.0]))?;
    /// let brick = world.add_shape(brick, Shape::rect(0.2, 1.0)?)?;
    /// let ball = world.add(Body::dynamic().velocity([90.0, 0.0]), Shape::circle(0.1)?.restitution(1.0).hooked())?;
    /// world.step_with(1.0 / 60.0, |_| Response::Break)?;
    /// assert!(!world.shape(brick)?.is_enabled() && world.body(ball)?.velocity().x < -89.0);
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// If the hook panics and the game catches that, the world is left in mid-step. [`clear`](Self::clear) or
    /// [`restore`](crate::World::restore) it before going on.
    ///
    /// # Errors
    /// Those of [`step`](Self::step).
    #[doc(alias = "b2World_SetPreSolveCallback")]
    pub fn step_with(&mut self, dt: f32, mut hook: impl FnMut(&Impact) -> Response) -> Result<Report, Error> {
        let mut report = self.run(dt, Some(&mut hook))?;
        self.parts().disable_destroyed(&mut report);
        Ok(report)
    }

    /// Caps the [work](Report::work) of a step at a floor, which the manual's page on sizing gives, plus `budget`. By
    /// default there is none.
    ///
    /// A step that runs out loses accuracy and time, and never lets anything through a wall.
    ///
    /// ```
    /// use backstop::{Body, Shape, World};
    ///
    /// let mut world = World::<3, 3, 4>::new();
    /// world.add(Body::fixed().at([-1.0, 0.0]), Shape::rect(0.1, 4.0)?)?;
    /// world.add(Body::fixed().at([1.0, 0.0]), Shape::rect(0.1, 4.0)?)?;
    /// let ball = world.add(Body::dynamic().velocity([5000.0, 0.0]), Shape::circle(0.1)?.restitution(1.0))?;
    /// world.set_work_budget(Some(200));
    /// let report = world.step(1.0 / 60.0)?;
    /// assert!(report.out_of_work && report.work() < 300 && world.body(ball)?.position().x.abs() < 0.9);
    /// # Ok::<(), backstop::Error>(())
    /// ```
    pub fn set_work_budget(&mut self, budget: Option<u32>) {
        let Parts { space, continuous, .. } = &mut self.parts();
        if budget != space.config.budget.units() {
            space.config.budget = budget.map_or(Budget::NONE, Budget::of);
            continuous.install_budget();
        }
    }

    /// The [budget of work](Self::set_work_budget) for a step, if there is one.
    pub fn work_budget(&self) -> Option<u32> {
        self.view().space.config.budget.units()
    }

    fn run(&mut self, dt: f32, hook: Option<Hook>) -> Result<Report, Error> {
        if dt == 0.0 {
            return Ok(Report::default());
        }
        Quantity::Time.within(dt, MIN_STEP, MAX_STEP)?;
        #[cfg(panic = "unwind")]
        self.0.set_stepping(true);
        let mut report: Report = crate::storage::zeroed();
        self.parts().step(dt, hook, &mut report);
        #[cfg(panic = "unwind")]
        self.0.set_stepping(false);
        #[cfg(feature = "defmt")]
        if !report.overflow.is_empty() {
            defmt::warn!("backstop: out of room; raise {}", report.overflow);
        }
        Ok(report)
    }
}

impl Parts<'_> {
    fn step(&mut self, dt: f32, hook: Option<Hook>, report: &mut Report) {
        let Self { space, cache, events, solver, continuous, clock, .. } = self;
        let mut stopwatch = Stopwatch::start(**clock);
        let observer = &mut Observer::new(events, hook.map(|hook| hook as Hook), report);
        cache.drop_void_pairs(space);
        cache.set_step(space, space.config.budget.shorten(dt));

        solver.wake_jointed(space);
        if Rules::corrects_overlap(&space.config) {
            space.free_buried();
        }
        continuous::prepare(space, &mut *observer.report);
        narrow_phase::collide::<Rules>(space, cache, &mut solver.islands, observer);
        observer.report.ticks.collide = stopwatch.lap();

        solver.solve_islands::<Rules>(space, &mut cache.contacts, observer);
        observer.report.ticks.solve = stopwatch.lap();

        continuous.plan_all(space, &mut cache.contacts, solver, observer);
        continuous.solve_impacts(space, solver, observer);
        let escaped = continuous.finish(space, cache, observer);

        self.remove_broken_joints(report);
        if escaped {
            self.disable_escaped(report);
        }
        report.ticks.sweep = stopwatch.lap();
    }

    /// Disables the dynamic bodies whose last solid shape the hook has broken.
    fn disable_destroyed(&mut self, report: &mut Report) {
        if !self.space.shapes.has_broken() {
            return;
        }
        self.space.shapes.set_broken(false);
        for broken in indices(self.space.shapes.high()) {
            if !self.space.shapes.flags(broken).has(ShapeFlags::BROKEN) {
                continue;
            }
            self.space.shapes.set_flags(broken, ShapeFlags::BROKEN, false);
            let (body, flags) = (self.space.shapes.body(broken), self.space.body_flags(broken));
            if !flags.is_dynamic() || flags.has(BodyFlags::DISABLED) {
                continue;
            }
            let mut solid = false;
            self.space.each_shape(body, |space, shape| {
                solid |= !space.shapes.flags(shape).has(ShapeFlags::OFF | ShapeFlags::SENSOR);
            });
            if !solid {
                self.withdraw(body);
                self.events.announce_destroyed(&self.space, broken, report);
            }
        }
    }

    /// Disables the bodies that have left the world's range.
    #[cold]
    fn disable_escaped(&mut self, report: &mut Report) {
        let mut place = 1;
        while place <= self.space.bodies.awake_count() {
            let body = self.space.bodies.awake(place);
            if self.space.bodies.has_escaped(body, &self.space.config) {
                report.escaped.push(self.space.bodies.id(body));
                // Another body takes its place.
                self.withdraw(body);
            } else {
                place += 1;
            }
        }
    }
}

/// Times the stages by the game's clock. Without one, every lap is 0.
struct Stopwatch {
    clock: Option<fn() -> u32>,
    last: u32,
}

impl Stopwatch {
    fn start(clock: Option<fn() -> u32>) -> Self {
        let mut stopwatch = Self { clock, last: 0 };
        stopwatch.lap();
        stopwatch
    }

    fn lap(&mut self) -> u32 {
        let Some(clock) = linked::CLOCK.keep(self.clock) else { return 0 };
        let now = clock();
        now.wrapping_sub(core::mem::replace(&mut self.last, now))
    }
}
