//! Looks along the bodies' paths for impacts, and queues them by time.
//!
//! For every pair that would hit, one of its dynamic bodies is due no later than that. Whenever a body comes due or
//! changes its path, it is planned again against everything.

use super::bounds::{cover_path, path_bounds};
use super::ordinary::Motion;
use super::sweep::next_impact;
use super::{Continuous, Rules};
use crate::bodies::PathFlags;
use crate::broad_phase::{Key, Pair, ProxyFlags, Trees};
use crate::contacts::{ContactFlags, ContactRules, Contacts, Link};
use crate::events::Observer;
use crate::math::Bounds;
use crate::report::Report;
use crate::shapes::ShapeFlags;
use crate::solver::Solver;
use crate::space::{Search, Space, Strip};
use crate::storage::{NONE, linked};
use crate::tuning::{BACK_OFF_DEPTH_LEFT, DEEPEST, LOOK_WORK};

impl Continuous<'_> {
    /// Plans the paths that the solver has proposed.
    #[cfg_attr(not(target_os = "none"), inline(never))]
    pub fn plan_all(&mut self, space: &mut Space, contacts: &mut Contacts, solver: &Solver, observer: &mut Observer) {
        let dt = space.config.dt;
        space.each_awake(|space, body| {
            space.bodies.reset_movement(body);
            self.plan_joints(space, solver, body);
            let velocity = space.bodies.path_velocity(body);
            let speed = velocity.linear().manhattan() + velocity.angular().abs() * space.bodies.max_extent(body);
            let inside = speed * dt < space.broad.bounds_margin(body);
            space.each_attached(body, |space, shape| {
                if !inside {
                    cover_path(space, shape, 0.0, true);
                }
                if space.broad.has(shape, ProxyFlags::UNPAIRED) {
                    space.bodies.set_path_flags(body, PathFlags::UNPAIRED, true);
                }
            });
        });
        if !Rules::look_ahead(space) {
            return;
        }
        if observer.report.depenetrated > 0 {
            self.mark_tangled(space, contacts);
        }
        // A body that keeps within its boxes can meet only what it is paired with.
        let ordinary = Rules::sweeps_ordinary(&space.config);
        for pair in space.pairs.as_slice() {
            let (bodies, a, b) = (&space.bodies, space.shapes.body(pair.key.a), space.shapes.body(pair.key.b));
            let harmless = if pair.is_swept() {
                bodies.relative_speed(bodies.path_velocities(), a, b, dt) * dt <= pair.clearance()
            } else {
                !ordinary || Motion::of(space, bodies.path_velocities(), a, b).is_harmless(space, contacts, pair)
            };
            if !harmless
                && !observer.report.is_stopped()
                && !(bodies.path(a).flags | bodies.path(b).flags).has(PathFlags::UNPAIRED)
            {
                self.plan_pair(space, observer, pair.key, b, 0.0);
            }
        }
        space.each_awake(|space, body| {
            if space.bodies.path(body).flags.has(PathFlags::UNPAIRED) {
                self.search_paths(space, observer, body, 0.0, true);
            }
            self.plan_substep(space, body, 0.0, &mut *observer.report);
        });
    }

    /// Finds the pairs that are deeper than any path could have taken them, or have been and are not yet well out.
    fn mark_tangled(&mut self, space: &Space, contacts: &mut Contacts) {
        for &Pair { key, contact, .. } in space.pairs.as_slice() {
            let (gaps, &Link { a, b, flags, .. }) = (contacts.gaps(contact), contacts.link(contact));
            if contact != NONE && gaps.least() < -gaps.slop && space.bodies.flags(a).is_dynamic() {
                let inner_radius = |shape| space.shapes.outline(shape).inner_radius;
                let skin = space.config.tolerances.pair_skin(inner_radius(key.a), true, inner_radius(key.b));
                // Rounding can take a swept pair a little past its depth, but not until the cores meet.
                let least = skin * if flags.has(ContactFlags::TANGLED) { BACK_OFF_DEPTH_LEFT } else { DEEPEST - 1.0 };
                let tangled = space.depth_left(key, gaps.least(), skin) < least;
                contacts.set_flags(contact, ContactFlags::TANGLED, tangled);
                self.queue.tallies[a].tangled |= tangled;
                self.queue.tallies[b].tangled |= tangled;
            }
        }
    }

    /// Plans a body again from `time`, against everything.
    pub(super) fn plan(&mut self, space: &mut Space, solver: &Solver, observer: &mut Observer, body: u16, time: f32) {
        space.bodies.set_path_flags(body, PathFlags::IN_IMPACT, false);
        self.queue.remove(body);
        self.plan_joints(space, solver, body);
        self.plan_substep(space, body, time, &mut *observer.report);
        self.search_paths(space, observer, body, time, false);
    }

    fn plan_joints(&mut self, space: &Space, solver: &Solver, body: u16) {
        if let Some(code) = linked::JOINTS.keep(self.shared.joint_code) {
            (code.plan)(&mut self.queue, solver, space, body);
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn plan_substep(&mut self, space: &Space, body: u16, time: f32, report: &mut Report) {
        let Some(due) = Rules::next_substep(space, body, time, report) else { return };
        let curved = linked::JOINTS.get() && space.bodies.path(body).flags.has(PathFlags::CURVED);
        // A path that its joints end early is short enough.
        if !(curved && self.queue.time_or(body, f32::MAX) < f32::MAX) {
            self.queue.insert(body, NONE, due);
        }
    }

    /// Searches the trees for what a body may hit, so that no full array can hide it. With `all`, every body whose
    /// pairs are not up to date is doing the same now, and the boxes already hold the paths.
    fn search_paths(&mut self, space: &mut Space, observer: &mut Observer, body: u16, time: f32, all: bool) {
        space.each_attached(body, |space, shape| {
            let bounds = if !all {
                cover_path(space, shape, time, self.queue.tallies[body].stamp == 0 && time == 0.0)
            } else if space.broad.has(shape, ProxyFlags::FAST) {
                *space.broad.leaf(shape)
            } else {
                path_bounds(space, shape, time)
            };
            if !space.broad.is_sensor(shape) {
                self.search_path(space, observer, shape, bounds, time, all);
            }
        });
    }

    fn search_path(
        &mut self,
        space: &mut Space,
        observer: &mut Observer,
        shape: u16,
        bounds: Bounds,
        time: f32,
        all: bool,
    ) {
        let (role, flags) = (space.shapes.role(shape), space.body_flags(shape));
        let trees = match (flags.is_dynamic(), flags.is_swept() || Rules::sweeps_ordinary(&space.config)) {
            (false, _) => Trees::SWEPT | Trees::ORDINARY,
            (true, true) => Trees::SOLID,
            (true, false) => Trees::STATIC | Trees::SWEPT,
        };
        let mut needs_pairs = !Rules::interrupts(&space.config);
        // Only the hook can let a shape into a terrain.
        let mut search = Search::new(bounds, trees, role.filter.group)
            .exposed_only(!(linked::EVENTS.get() && role.flags.has(ShapeFlags::HOOKED)));
        let strip = Strip::of(space, shape, time, space.config.dt);
        while let Some(part) = search.next(space).filter(|_| !observer.report.is_stopped()) {
            if strip.is_some_and(|strip| strip.misses(space, part.shape)) {
                continue;
            }
            let other = space.shapes.body(part.shape);
            // Of two bodies that both search, one sweeps the pair: after an impact the later, and else the lower index.
            let theirs = space.bodies.path(other).flags;
            if theirs.has(PathFlags::IN_IMPACT) || (all && other < role.body && theirs.has(PathFlags::UNPAIRED)) {
                needs_pairs |= !all;
                continue;
            }
            if let Some(key) = space.key(shape, part) {
                let owner = if flags.is_dynamic() { role.body } else { other };
                needs_pairs |= self.plan_pair(space, observer, key, owner, time);
            }
        }
        space.broad.set_flags(shape, ProxyFlags::CLEAR, !needs_pairs);
    }

    /// Queues a pair's next impact on `owner`, one of its dynamic bodies. Says whether the pair is in lasting touch.
    fn plan_pair(&mut self, space: &Space, observer: &mut Observer, key: Key, owner: u16, time: f32) -> bool {
        let (a, b) = (space.shapes.body(key.a), space.shapes.body(key.b));
        // A heap that was made overlapping must be free to come apart, and contacts are enough for what is so slow.
        if (self.queue.tallies[a].tangled || self.queue.tallies[b].tangled)
            && space.bodies.flags(a).is_dynamic()
            && Motion::of(space, space.bodies.path_velocities(), a, b).total < space.least_inner_radius(key)
            && Motion::of(space, space.bodies.velocities(), a, b).total < space.config.tolerances.reach
        {
            return true;
        }
        // The owner is planned again when it comes due, so there is no need to look further.
        let until = self.queue.time_or(owner, space.config.dt);
        let (impact, touching) = next_impact(space, observer, key, time, until);
        observer.report.add_work(LOOK_WORK);
        space.config.budget.check(observer.report, 0);
        if let Some(due) = impact {
            self.queue.insert(owner, if owner == a { b } else { a }, due);
        }
        touching
    }
}
