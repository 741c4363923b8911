//! Moves bodies along the paths that have been cleared, and ends the step.

use super::{Continuous, Rules};
use crate::contacts::{ContactCache, ContactRules};
use crate::events::Observer;
use crate::space::Space;
use crate::storage::zeroed;

/// Moves a body along its path, which has been cleared, to `time`. The sensors see it go.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn commit(space: &mut Space, observer: &mut Observer, body: u16, time: f32) {
    if time > space.bodies.path(body).time {
        observer.travel(space, body, time, Rules::interrupts(&space.config));
        space.bodies.advance(body, time);
    }
}

impl Continuous<'_> {
    /// Takes every body to the end of the step, and clears its scratch. Returns whether any has left the world's range.
    #[cfg_attr(not(target_os = "none"), inline(never))]
    pub fn finish(&mut self, space: &mut Space, cache: &mut ContactCache, observer: &mut Observer) -> bool {
        let dt = space.config.dt;
        space.each_awake(|space, body| commit(space, observer, body, dt));
        observer.finish(space, cache);
        let mut escaped = false;
        space.each_awake(|space, body| {
            let Space { bodies, shapes, broad, config, .. } = space;
            broad.set_bounds_margin(body, broad.bounds_margin(body) - bodies.movement(body).distance());
            bodies.update_rest(body, config, |bodies| {
                bodies.max_extent(body) + shapes.outline(bodies.first_shape(body)).radius
            });
            escaped |= bodies.has_escaped(body, config);
            bodies.end_path(body, observer.report.overflow.is_empty());
            self.queue.tallies[body] = zeroed();
        });
        escaped
    }
}
