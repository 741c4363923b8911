//! Looks along the bodies' paths for impacts, and queues them by time.
//!
//! For every pair that would hit, one of its dynamic bodies is due no later than that. Whenever a body
//! comes due or changes its path, it is planned again against everything.

use super::Step;
use crate::broad_phase::{Key, Trees};
use crate::ccd::{Strategies, substep};
use crate::dynamics::body::{BodyFlags, Hold, PathFlags};
use crate::dynamics::shape::ShapeFlags;
use crate::math::{Bounds, Vec2};
use crate::table::NONE;
use crate::tuning::STALE_TURN;
use crate::world::index::Search;

impl Step<'_> {
    /// Plans the paths that the solver has proposed.
    pub(super) fn plan_all(&mut self) {
        let dt = self.dt;
        self.each_awake(|step, body| {
            let (record, rate) = (&mut step.core.bodies[body], &step.core.rates[body]);
            record.stand_still();
            let inside = (rate.linear().manhattan() + rate.angular().abs() * record.arm) * dt < record.slack;
            step.each_shape(body, |step, shape| {
                if !inside {
                    step.cover_path(shape, 0.0);
                }
                if step.core.shapes[shape].flags.has(ShapeFlags::UNPAIRED) {
                    step.core.paths[body].flags.set(PathFlags::UNPAIRED, true);
                }
            });
        });
        if !self.looks_ahead() {
            return;
        }
        // A body that keeps within its boxes can meet only what it is paired with.
        for index in 0..self.core.state.pairs.len {
            let core = &self.core;
            let Some(pair) = core.pairs.get(index).filter(|pair| pair.is_swept()) else { continue };
            let (a, b) = (core.shapes[pair.key.a].body, core.shapes[pair.key.b].body);
            if !(core.paths[a].flags | core.paths[b].flags).has(PathFlags::UNPAIRED)
                && core.relative_rate(core.rates, a, b, dt) * dt > pair.room()
            {
                self.plan_pair(pair.key, b, 0.0);
            }
        }
        self.each_awake(|step, body| {
            if step.core.paths[body].flags.has(PathFlags::UNPAIRED) {
                step.each_shape(body, |step, shape| {
                    let bounds = if step.core.shapes[shape].flags.has(ShapeFlags::FAST) {
                        *step.core.leaf(shape)
                    } else {
                        step.path_bounds(shape, 0.0)
                    };
                    step.search_path(shape, bounds, 0.0, true);
                });
            }
            step.plan_substep(body, 0.0);
        });
        self.plan_joints(NONE, 0.0);
    }

    /// Plans a body again from `time`, against everything.
    pub(super) fn plan(&mut self, body: u16, time: f32) {
        self.core.paths[body].flags.set(PathFlags::DUE, false);
        self.plan_substep(body, time);
        self.each_shape(body, |step, shape| {
            let bounds = step.cover_path(shape, time);
            step.search_path(shape, bounds, time, false);
        });
        self.plan_joints(body, time);
    }

    #[inline(always)]
    fn plan_joints(&mut self, body: u16, time: f32) {
        if let Some(code) = self.core.code.joints {
            (code.plan)(self, body, time);
        }
    }

    #[inline]
    fn looks_ahead(&self) -> bool {
        self.uses(Strategies::SWEEP) || self.uses(Strategies::SUBSTEP) || self.core.state.one_way.is_some()
    }

    fn path_bounds(&self, shape: u16, from: f32) -> Bounds {
        let (core, record) = (&self.core, &self.core.shapes[shape]);
        let (sweep, hull) = (core.sweep(record.body, from, self.dt, Vec2::ZERO), record.hull(core.corners));
        let carried = core.paths[record.body].hold == Hold::Carried;
        let arm = if carried { hull.max_extent(sweep.local_center) } else { core.bodies[record.body].arm };
        sweep.bounds(hull, arm).grown(0.5 * core.state.scale.reach)
    }

    /// Makes a shape's box in the tree hold its path, so that others find it. Returns the path's own box.
    fn cover_path(&mut self, shape: u16, from: f32) -> Bounds {
        let bounds = self.path_bounds(shape, from);
        let core = &mut self.core;
        let (leaf, record) = (*core.leaf(shape), &core.shapes[shape]);
        let (body, fast) = (record.body, record.flags.has(ShapeFlags::FAST));
        if fast && core.paths[body].stamp == 0 && from == 0.0 {
            core.set_leaf(shape, bounds);
        } else if !leaf.contains(&bounds) {
            // It keeps what the body has already crossed, for sensors and projectiles. The next step trims it.
            core.shapes[shape].flags.set(ShapeFlags::FAST, true);
            core.bodies[body].slack = 0.0;
            core.set_leaf(shape, leaf.union(&bounds));
        }
        bounds
    }

    /// Asks the trees what a shape may hit, so that no full array can hide it. `everyone` is doing the same now.
    fn search_path(&mut self, shape: u16, bounds: Bounds, time: f32, everyone: bool) {
        let record = &self.core.shapes[shape];
        if record.tree == Trees::SENSORS {
            return;
        }
        let (body, group) = (record.body, record.filter.group);
        let own = &self.core.bodies[body];
        let trees = match (own.is_dynamic(), own.is_guarded()) {
            (false, _) => Trees::SWEPT | Trees::ORDINARY,
            (true, true) => Trees::SOLID,
            (true, false) => Trees::STATIC | Trees::SWEPT,
        };
        let (dynamic, mut near) = (own.is_dynamic(), !self.uses(Strategies::SWEEP));
        // Only the hook can let a shape into a terrain.
        let mut search = Search::new(bounds, trees, group).exposed_only(!record.flags.has(ShapeFlags::HOOKED));
        while let Some(part) = search.next(&self.core) {
            let other = self.core.shapes[part.shape].body;
            // Of two that both ask, the first in the table sweeps the pair.
            if everyone && other < body && self.core.paths[other].flags.has(PathFlags::UNPAIRED) {
                continue;
            }
            if let Some(key) = self.core.key(shape, part) {
                near |= self.plan_pair(key, if dynamic { body } else { other }, time);
            }
        }
        self.core.shapes[shape].flags.set(ShapeFlags::CLEAR, !near);
    }

    /// Queues a pair's next impact on one of its dynamic bodies. Says whether the pair is in lasting touch.
    fn plan_pair(&mut self, key: Key, owner: u16, time: f32) -> bool {
        // The owner is planned again when it comes due, so there is no need to look further.
        let path = &self.core.paths[owner];
        let until = if path.flags.has(PathFlags::DUE) { path.due } else { self.dt };
        let (impact, near) = self.next_impact(key, time, until);
        if let Some(due) = impact {
            let other = self.core.shapes[key.a].body ^ self.core.shapes[key.b].body ^ owner;
            self.enqueue(owner, other, due);
        }
        near
    }

    /// The solver takes hinges and contacts as straight lines. A body that turns far on them is solved again on the way.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn plan_substep(&mut self, body: u16, time: f32) {
        let turn = self.core.rates[body].angular().abs() * self.dt;
        if self.uses(Strategies::SUBSTEP) && turn > STALE_TURN {
            self.plan_turning(body, time, turn);
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn plan_turning(&mut self, body: u16, time: f32, turn: f32) {
        let (record, falling) = (&self.core.bodies[body], self.core.paths[body].flags.has(PathFlags::FALLING));
        let jointed = record.flags.has(BodyFlags::JOINTED);
        // A contact is made afresh in every step, and so can stand more than a hinge.
        let stale = if jointed { STALE_TURN } else { 4.0 * STALE_TURN };
        if record.is_dynamic() && (jointed || (record.arm > 0.0 && !falling)) {
            let parts = substep::parts(turn, 1.0, stale, self.core.state.settings.max_substeps);
            let part = self.dt / f32::from(parts.count);
            self.report.substeps_capped += u32::from(parts.capped && time == 0.0);
            if time + 1.5 * part < self.dt {
                self.enqueue(body, NONE, time + part);
            }
        }
    }

    pub(super) fn enqueue(&mut self, body: u16, other: u16, due: f32) {
        let core = &mut self.core;
        let other_stamp = core.paths[other].stamp;
        let path = &mut core.paths[body];
        if path.flags.has(PathFlags::DUE) && path.due <= due {
            return;
        }
        path.flags.set(PathFlags::DUE, true);
        (path.due, path.other, path.other_stamp) = (due + 0.0, other, other_stamp);
        if core.queue.push((path.due.to_bits(), body)).is_err() {
            // It is full of entries that are void. There is always room for one that stands for each body.
            core.queue.clear();
            for body in crate::table::indices(core.state.bodies.high) {
                if core.paths[body].flags.has(PathFlags::DUE) {
                    let _ = core.queue.push((core.paths[body].due.to_bits(), body));
                }
            }
        }
    }
}
