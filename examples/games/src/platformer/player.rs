//! The scripted player.

use backstop::{AnyWorld, QueryFilter, Vec2};

use super::level::{LIFT_SIZE, Route};
use super::{CRATE, Platformer, SLIME};
use crate::Buttons;

impl Platformer {
    pub(super) fn play(&self, world: &AnyWorld) -> Buttons {
        let (hero, frame) = (&self.level.hero, self.level.frame);
        let at = hero.position();
        let waits = self.level.lifts.iter().any(|&(lift, Route { stops: [from, to], .. })| {
            let now = world.body(lift).map_or(from, |lift| lift.position());
            if hero.ground().is_some_and(|ground| ground.party.body == lift) {
                at.x > now.x && (now - to).length() > 1.0
            } else {
                let to_the_edge = from.x - 0.5 * LIFT_SIZE.x - at.x;
                (4.0..16.0).contains(&to_the_edge) && (now - from).length() > 0.01
            }
        });

        // On every other run it shoves the crates instead of shooting them, and it hops at other times on each.
        let ahead = world.cast_ray(at, Vec2::X * 70.0, QueryFilter::new().ignoring(hero.body()));
        let ahead = ahead.ok().flatten().map_or(0, |hit| hit.party.tag);
        let fire = ahead == SLIME || ahead >= CRATE && self.flags.is_multiple_of(2) || hero.on_wall();
        let hop = at.x < 1000.0 && (frame + 37 * self.flags).is_multiple_of(130);
        let jump = if hero.on_ground() { (hero.on_wall() || hop) && !self.held.up } else { hero.velocity().y < 0.0 };
        let going = self.level.won.is_none();
        Buttons { right: going && !waits, up: going && jump, action: going && fire, ..Buttons::default() }
    }
}
