//! The one place that knows which strategies are on, and what each of them does.
//!
//! The earlier stages reach it through [`ContactRules`]. The methods themselves are the public ones in [`crate::ccd`].

use super::ordinary::Motion;
use super::sweep::Encounter;
use crate::bodies::PathFlags;
use crate::broad_phase::Key;
use crate::ccd::depenetration::Depenetration;
use crate::ccd::{Strategies, speculative, substep};
use crate::contacts::{Contact, ContactRules};
use crate::geometry::axis::Axis;
use crate::math::min;
use crate::report::Report;
use crate::settings::{Config, Settings};
use crate::space::Space;
use crate::storage::linked;
use crate::tuning::{
    CONTACT_STALE_TURNS, GLANCING_TOUCH, JOINTED_STALE_TURN, MIN_PARTS_LEFT, SLOP_SHARE, STALE_TURN, SWEPT_APPROACH,
};

/// For a strategy that is not compiled in, this is a constant, and the code behind it is dropped.
fn uses(config: &Config, strategy: Strategies) -> bool {
    if linked::CHOICES.get() { config.settings.strategies } else { Strategies::ALL }.uses(strategy)
}

/// What the strategies that are on decide.
pub(crate) struct Rules;

impl ContactRules for Rules {
    #[inline(always)]
    fn reach(space: &Space, a: u16, b: u16) -> f32 {
        let config = &*space.config;
        if !uses(config, Strategies::SPECULATIVE) {
            config.tolerances.touch
        } else if Self::reach_is_short(config) {
            config.tolerances.reach
        } else {
            let speed = relative_speed(space, a, b) + config.settings.gravity.manhattan() * config.dt;
            config.tolerances.reach + speed * config.dt
        }
    }

    /// Only speculative contacts with no sweep behind them must reach as far as a pair can close in a step.
    fn reach_is_short(config: &Config) -> bool {
        uses(config, Strategies::SWEEP) || !uses(config, Strategies::SPECULATIVE)
    }

    /// The solver would stop a fast pair at the surface and lose the rest of the step, or deflect one that would have
    /// missed. So a pair that has yet to touch is left to the sweep if it is fast or bouncy.
    fn defers(space: &Space, key: Key, Contact { gaps, impulses, material, link, .. }: &Contact) -> bool {
        let (config, gap) = (&*space.config, gaps.least());
        // Without the sweep, the crossing still decides a one-way pair that is out of ordinary reach.
        let crosses = link.flags.is_one_way() && gap > config.tolerances.reach;
        (uses(config, Strategies::SWEEP) || crosses)
            && gap > min(config.tolerances.touch, GLANCING_TOUCH * space.shapes.outline(key.b).inner_radius)
            && impulses.load() == 0.0
            && (material.restitution > 0.0
                || relative_speed(space, link.a, link.b) * config.dt > SWEPT_APPROACH * config.tolerances.reach)
            && Motion::of(space, space.bodies.velocities(), link.a, link.b).leeway(space, key) == 0.0
    }

    fn interrupts(config: &Config) -> bool {
        uses(config, Strategies::SWEEP)
    }

    fn owed_bounce(config: &Config, gap: f32, [before, after]: [f32; 2], span: f32) -> Option<f32> {
        (uses(config, Strategies::SPECULATIVE) && after > speculative::allowed_approach(gap, span))
            .then(|| speculative::owed_approach(gap, before, after, span))
    }

    fn corrects_overlap(config: &Config) -> bool {
        uses(config, Strategies::DEPENETRATION)
    }

    fn push_out(config: &Config, overlap: f32, slop: f32) -> f32 {
        Depenetration { slop, ..config.tolerances.depenetration }.push(overlap)
    }
}

impl Rules {
    /// Whether some settings choose other code than the defaults do, and not only other numbers.
    #[inline(always)]
    pub fn are_chosen(settings: &Settings) -> bool {
        let usual = const { Settings::new() };
        !(settings.strategies.contains(Strategies::COMPILED) && settings.sweep_ordinary_pairs)
            || settings.friction_mix != usual.friction_mix
            || settings.restitution_mix != usual.restitution_mix
    }

    /// Whether two ordinary dynamic bodies are swept against each other.
    pub(super) fn sweeps_ordinary(config: &Config) -> bool {
        uses(config, Strategies::SWEEP) && (!linked::CHOICES.get() || config.settings.sweep_ordinary_pairs)
    }

    /// Whether anything looks along the paths for impacts.
    pub(super) fn look_ahead(space: &Space) -> bool {
        let config = &space.config;
        uses(config, Strategies::SWEEP) || uses(config, Strategies::SUBSTEP) || space.shapes.has_one_way()
    }

    /// The fraction of `span` seconds at which a pair must be solved, by the most exact strategy that is on. `start` is
    /// its separating axis.
    #[inline(always)]
    pub(super) fn first_impact(encounter: &mut Encounter, start: Axis, span: f32, report: &mut Report) -> Option<f32> {
        let config = &*encounter.space.config;
        if uses(config, Strategies::SWEEP) {
            report.sweeps = report.sweeps.wrapping_add(1);
            encounter.sweep(start, &mut report.counters)
        } else if let Some((platform, code)) = encounter.one_way() {
            (code.crossing)(&platform, &encounter.pair).filter(|&at| encounter.touches(at))
        } else if uses(config, Strategies::SUBSTEP) {
            let (movable, pair) = (encounter.space.body_flags(encounter.key.a).is_dynamic(), &mut encounter.pair);
            let speed = (pair.sweep_b.translation.length() + pair.max_arc_length()) / span;
            let thickness = min(pair.a.thickness(), if movable { pair.b.thickness() } else { f32::MAX });
            let parts = substep::parts(speed, span, thickness, config.settings.max_substeps);
            report.substeps = report.substeps.wrapping_add((parts.count - 1).into());
            report.substeps_capped = report.substeps_capped.wrapping_add(parts.capped.into());
            // The last part ends with the step, and the next step's narrow phase sees to it.
            pair.first_overlap(parts.count, SLOP_SHARE * encounter.skin, &mut report.counters).filter(|&at| at < 1.0)
        } else {
            None
        }
    }

    /// When a body must be solved again because it has turned so far. The solver takes joints and contacts as linear.
    #[inline(always)]
    pub(super) fn next_substep(space: &Space, body: u16, time: f32, report: &mut Report) -> Option<f32> {
        let turn = space.bodies.path_velocity(body).angular().abs() * space.config.dt;
        if uses(&space.config, Strategies::SUBSTEP) && turn > STALE_TURN {
            cut_turn(space, body, time, turn, report)
        } else {
            None
        }
    }
}

fn cut_turn(Space { bodies, config, .. }: &Space, body: u16, time: f32, turn: f32, report: &mut Report) -> Option<f32> {
    let supported = bodies.max_extent(body) > 0.0 && !bodies.path(body).flags.has(PathFlags::FALLING);
    if !(bodies.flags(body).is_dynamic() && supported) {
        return None;
    }
    let stale = if bodies.flags(body).is_jointed() { JOINTED_STALE_TURN } else { CONTACT_STALE_TURNS * STALE_TURN };
    let parts = substep::parts(turn, 1.0, stale, config.settings.max_substeps);
    let part = config.dt / f32::from(parts.count);
    report.substeps_capped += u32::from(parts.capped && time == 0.0);
    (time + MIN_PARTS_LEFT * part < config.dt).then_some(time + part)
}

fn relative_speed(space: &Space, a: u16, b: u16) -> f32 {
    space.bodies.relative_speed(space.bodies.velocities(), a, b, space.config.dt)
}
