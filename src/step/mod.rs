//! One step: the solver proposes a motion, and the sweep commits it.

mod bounce;
mod collide;
mod hold;
mod impact;
mod islands;
pub(crate) mod joints;
pub(crate) mod one_way;
mod path;
mod plan;
mod prepare;
mod sensors;
mod solve;
mod surface;
mod sweep;
pub(crate) mod touches;

pub(crate) use bounce::resist_rolling;

use crate::ccd::Strategies;
use crate::table::NONE;
use crate::world::events::{Impact, Response};
use crate::world::report::Report;
use crate::world::storage::Core;

pub(crate) type Hook<'a> = &'a mut dyn FnMut(&Impact) -> Response;

/// A step in progress. Times are seconds from its start.
pub(crate) struct Step<'a> {
    pub core: Core<'a>,
    pub report: Report,
    pub hook: Option<Hook<'a>>,
    pub dt: f32,
    /// The head of the list of this step's contacts, until the islands share them out.
    contacts: u16,
    jointed: joints::Jointed,
}

impl<'a> Step<'a> {
    pub fn new(core: Core<'a>, dt: f32, hook: Option<Hook<'a>>) -> Self {
        Self { core, report: Report::default(), hook, dt, contacts: NONE, jointed: joints::Jointed::default() }
    }

    pub fn run(&mut self) {
        let mut clock = self.now();
        self.prepare();
        self.collide();
        self.report.ticks.collide = self.lap(&mut clock);
        self.solve_islands();
        self.report.ticks.solve = self.lap(&mut clock);
        self.plan_all();
        self.solve_impacts();
        self.finish();
        self.report.ticks.sweep = self.lap(&mut clock);
    }

    #[inline(always)]
    pub fn uses(&self, strategy: Strategies) -> bool {
        self.core.state.settings.strategies.uses(strategy)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn now(&self) -> u32 {
        self.core.state.clock.map_or(0, |clock| clock())
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn lap(&self, since: &mut u32) -> u32 {
        let now = self.now();
        now.wrapping_sub(core::mem::replace(since, now))
    }

    /// Visits each awake body, those that wake meanwhile included.
    #[inline(always)]
    fn each_awake(&mut self, mut visit: impl FnMut(&mut Self, u16)) {
        let mut slot = 0;
        while slot < self.core.state.awake {
            slot += 1;
            visit(self, self.core.awake[slot]);
        }
    }

    /// Visits each body of a list.
    #[inline(always)]
    fn each_member(&mut self, mut body: u16, mut visit: impl FnMut(&mut Self, u16)) {
        while body != NONE {
            let next = self.core.bodies[body].next;
            visit(self, body);
            body = next;
        }
    }

    /// Visits each of a body's shapes that is in a tree.
    #[inline(always)]
    fn each_shape(&mut self, body: u16, mut visit: impl FnMut(&mut Self, u16)) {
        let mut shape = self.core.bodies[body].first_shape;
        while shape != NONE {
            if self.core.shapes[shape].tree != crate::broad_phase::Trees::EMPTY {
                visit(self, shape);
            }
            shape = self.core.shapes[shape].next;
        }
    }
}
