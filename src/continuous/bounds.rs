//! Keeps each shape's box in the broad phase round where the shape is going.
//!
//! A *slow* shape's box holds its next few steps, so its list of pairs is all that it can meet. A *fast* shape's box
//! holds one step's path, and it searches the trees along that.

use core::f32::consts::PI;

use super::Rules;
use crate::bodies::{BodyFlags, Hold};
use crate::broad_phase::ProxyFlags;
use crate::contacts::ContactRules;
use crate::math::lanes::Twist;
use crate::math::{Bounds, Vec2, max, min};
use crate::report::Report;
use crate::space::Space;
use crate::storage::linked;
use crate::tuning::{FAST_EXTENT_SHARE, FORESIGHT, LIMIT_ROUNDING, MAX_SPIN};

/// Begins a step: limits the speeds, gives kinematic bodies their paths, and fits the boxes.
#[cfg_attr(not(target_os = "none"), inline(never))]
pub(crate) fn prepare(space: &mut Space, report: &mut Report) {
    let dt = space.config.dt;
    let (fall, half_turn) = (space.config.settings.gravity.manhattan() * dt * dt, LIMIT_ROUNDING * PI / dt);
    space.each_awake(|space, body| {
        let bodies = &mut space.bodies;
        bodies.set_flags(body, BodyFlags::HELD | BodyFlags::SQUEEZED, false);
        // A centred circle may spin as it likes, since that moves nothing.
        let max_spin = if bodies.max_extent(body) > 0.0 { half_turn } else { MAX_SPIN };
        bodies.limit_speed(body, &space.config, max_spin, report);
        let flags = *bodies.flags(body);
        if !flags.is_dynamic() {
            // A mover that the game has not advanced stays where it is.
            if linked::MOVERS.get() && flags.has(BodyFlags::MOVER) && !flags.has(BodyFlags::DISTURBED) {
                *bodies.velocity_mut(body) = Twist::ZERO;
            }
            *bodies.path_velocity_mut(body) = bodies.velocity(body).canonical();
        }
        fit_boxes(space, body, fall);
    });
}

/// Marks each of a body's shapes as slow or fast, and makes sure that a slow one's box holds its next step.
fn fit_boxes(space: &mut Space, body: u16, fall: f32) {
    let (velocity, max_extent, dt) = (space.bodies.velocity(body), space.bodies.max_extent(body), space.config.dt);
    let travel = velocity.linear() * dt;
    // No turn moves a corner by more than twice its distance from the centre.
    let stray = min(velocity.angular().abs() * dt, 2.0) * max_extent + fall;
    let motion = travel.manhattan() + stray;
    if motion < space.broad.bounds_margin(body) {
        return;
    }
    // Contacts that reach along the whole path need pairs there, so then no shape counts as fast.
    // Nor does one that may fall asleep: slow shapes leave it to a fast one to find their pairs, and it would stop looking.
    let may_be_fast = Rules::reach_is_short(&space.config) && !space.bodies.may_sleep(body);
    let margin = space.config.tolerances.margin;
    let mut least_margin = f32::MAX;
    space.each_attached(body, |space, shape| {
        let size = max(space.shapes.outline(shape).inner_radius, FAST_EXTENT_SHARE * max_extent);
        let (far, was_fast) = (motion > size + 2.0 * margin, space.broad.has(shape, ProxyFlags::FAST));
        space.broad.set_flags(shape, ProxyFlags::FAST, far && may_be_fast);
        if far && may_be_fast {
            least_margin = 0.0;
            return;
        }
        let tight = space.tight_bounds(shape);
        if was_fast || !space.broad.leaf(shape).contains(&tight.swept(travel).grown(stray)) {
            let steps = if far { 1.0 } else { FORESIGHT };
            space.broad.unpair(shape);
            space.broad.set_leaf(shape, tight.swept(travel * steps).grown(stray + margin + min(stray, margin)));
        }
        let leaf = space.broad.leaf(shape);
        let (low, high) = (tight.min - leaf.min, leaf.max - tight.max);
        least_margin = min(least_margin, min(min(low.x, low.y), min(high.x, high.y)));
    });
    space.broad.set_bounds_margin(body, least_margin);
}

/// The box round a shape's path from a time to the end of the step.
pub(super) fn path_bounds(Space { bodies, shapes, config, .. }: &Space, shape: u16, from: f32) -> Bounds {
    let (body, hull) = (shapes.body(shape), shapes.hull(shape));
    let sweep = bodies.sweep(body, from, config.dt, Vec2::ZERO);
    let carried = bodies.path(body).hold == Hold::Carried;
    let max_extent = if carried { hull.max_extent(sweep.local_center) } else { bodies.max_extent(body) };
    sweep.bounds(hull, max_extent).grown(0.5 * config.tolerances.reach)
}

/// Makes a shape's box hold its path, so that others find it, and returns the path's own box.
///
/// Unless this is the body's `first` path of the step, the box keeps what the body has already crossed, for sensors
/// and projectiles.
pub(super) fn cover_path(space: &mut Space, shape: u16, from: f32, first: bool) -> Bounds {
    let bounds = path_bounds(space, shape, from);
    if first && space.broad.has(shape, ProxyFlags::FAST) {
        space.broad.set_leaf(shape, bounds);
    } else {
        space.broad.enlarge(shape, space.shapes.body(shape), &bounds);
    }
    bounds
}
