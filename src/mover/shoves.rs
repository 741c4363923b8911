//! Dynamic bodies that will be driven towards a mover in the coming step, and that it must therefore make way for.
//!
//! A crate's velocity does not yet show that the lift under it has started. So the mover looks through the crate, and
//! through whatever that rests on, to the platform behind them.

use heapless::Vec;

use super::Surface;
use super::scene::{Role, Scene};
use crate::broad_phase::Trees;
use crate::ccd::Sweep;
use crate::geometry::Hull;
use crate::geometry::axis::separation;
use crate::math::{Pose, Vec2, max, min};
use crate::query::QueryFilter;
use crate::shapes::Part;
use crate::space::{Search, Space};
use crate::storage::NONE;
use crate::tuning::{
    MIN_INVERTIBLE, MOVER_MAX_SHOVE_LINKS, MOVER_MAX_SHOVES, MOVER_PRESSED_GAP, MOVER_SHOVE_MIN_COS, MOVER_YIELD_GAIN,
};

/// The least that a dynamic body will move, and the platform that drives it, if one does.
#[derive(Clone, Copy, Default)]
struct Shove {
    body: u16,
    platform: u16,
    displacement: Vec2,
}

/// An unused entry is all zeros.
#[derive(Clone, Copy, Default)]
pub(super) struct Shoves([Shove; MOVER_MAX_SHOVES]);

impl Shoves {
    fn of(&self, body: u16) -> Option<&Shove> {
        self.0.iter().find(|shove| shove.body == body)
    }

    pub fn has(&self, body: u16) -> bool {
        self.of(body).is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.0[0].body == NONE
    }

    /// The platform behind a body that is shoved. Any other body is its own.
    pub fn driver(&self, body: u16) -> u16 {
        self.of(body).map_or(body, |shove| shove.platform)
    }

    /// A body's displacement, lengthened until it includes the body's shove.
    pub fn include(&self, body: u16, displacement: Vec2) -> Vec2 {
        let Some(&Shove { displacement: least, .. }) = self.of(body) else { return displacement };
        displacement + least * max(1.0 - displacement.dot(least) / max(least.length_squared(), MIN_INVERTIBLE), 0.0)
    }

    /// Enlarges each body's boxes to hold its shove.
    pub fn cover(&self, space: &mut Space) {
        for &Shove { body, displacement, .. } in self.0.iter().take_while(|shove| shove.body != NONE) {
            space.wake(body);
            space.each_attached(body, |space, shape| {
                let bounds = space.tight_bounds(shape).swept(displacement);
                space.broad.enlarge(shape, body, &bounds);
            });
        }
    }

    fn add(&mut self, shove: Shove) {
        if let Some(entry) = self.0.iter_mut().find(|entry| entry.body == NONE)
            && shove.displacement.length_squared() > 0.0
        {
            *entry = shove;
        }
    }
}

impl Scene<'_> {
    /// Finds the shoves of the bodies that a mover at `position` could meet on its `motion`. No point of any platform
    /// moves further than `reach`.
    pub(super) fn find_shoves(&self, position: Vec2, motion: Vec2, ground: Option<&Surface>, reach: f32) -> Shoves {
        let (space, here, mut shoves) = (self.space, Pose::at(position), Shoves::default());
        if reach > 0.0 {
            let mut consider = |shape: u16| {
                let body = space.shapes.body(shape);
                if space.role(body) == Role::Dynamic && !shoves.has(body) {
                    shoves.add(self.shove(body, self.facing(shape, self.hull, &here).0, reach));
                }
            };
            // The ground comes first, in case there is no room for all.
            ground.and_then(|ground| space.shapes.find(ground.party.shape).ok()).map(&mut consider);
            let bounds = self.hull.bounds(here).swept(motion).grown(reach);
            let mut search = Search::new(bounds, Trees::SWEPT | Trees::ORDINARY, self.filter.filter.group);
            space.find(&mut search, &self.filter, &mut |part, _| {
                consider(part.shape);
                false
            });
        }
        if let Some(ground) =
            ground.filter(|ground| space.bodies.find(ground.party.body).is_ok_and(|body| !shoves.has(body)))
        {
            shoves.add(Shove {
                body: ground.party.body.index,
                platform: NONE,
                displacement: self.pressure(ground, &here),
            });
        }
        shoves
    }

    /// The unit normal from a convex shape towards a hull, and the gap between them, as they stand now.
    fn facing(&self, shape: u16, hull: Hull, pose: &Pose) -> (Vec2, f32) {
        let own = self.space.bodies.pose(self.space.shapes.body(shape));
        let axis = separation(self.space.shapes.hull(shape), hull, &own.relative(pose));
        (own.rotation.apply(axis.normal), axis.gap)
    }

    /// The furthest that any platform will shove a body in about this direction, directly or through other bodies.
    fn shove(&self, body: u16, direction: Vec2, reach: f32) -> Shove {
        let (space, mut furthest) = (self.space, Shove { body, ..Shove::default() });
        // Dijkstra's search. Each body comes with the least sum of the gaps between it and the first.
        let (mut links, mut next) = (Vec::<(u16, f32), MOVER_MAX_SHOVE_LINKS, u8>::new(), 0);
        let _ = links.push((body, 0.0));
        while let Some((first, rest)) = links.get_mut(next..).and_then(<[_]>::split_first_mut) {
            for other in rest {
                if other.1 < first.1 {
                    core::mem::swap(first, other);
                }
            }
            let (link, slack) = *first;
            next += 1;
            let pose = space.bodies.pose(link);
            for shape in space.solid_shapes(link) {
                let (hull, filter) = (space.shapes.hull(shape), QueryFilter::from(space.shapes.role(shape).filter));
                let bounds = hull.bounds(pose).grown(reach - slack);
                let mut search = Search::new(bounds, Trees::SWEPT | Trees::ORDINARY, filter.filter.group);
                space.find(&mut search, &filter, &mut |part: Part, _| {
                    let other = self.body_of(part);
                    match space.role(other) {
                        Role::Platform => {
                            if let Some(push) = self.sweep_pusher(part, hull, &Sweep::still(pose)) {
                                let shove = push.by.normal * max(push.depth - push.overlap - slack, 0.0);
                                if push.by.normal.dot(direction) > MOVER_SHOVE_MIN_COS
                                    && shove.dot(direction) > furthest.displacement.dot(direction)
                                {
                                    furthest = Shove { body, platform: other, displacement: shove };
                                }
                            }
                        }
                        Role::Dynamic if links.iter().take(next).all(|link| link.0 != other) => {
                            let (normal, gap) = self.facing(part.shape, hull, &pose);
                            let slack = slack + max(gap, 0.0);
                            if normal.dot(direction) > MOVER_SHOVE_MIN_COS && slack < reach {
                                match links.iter_mut().find(|link| link.0 == other) {
                                    Some(known) => known.1 = min(slack, known.1),
                                    None => _ = links.push((other, slack)),
                                }
                            }
                        }
                        _ => {}
                    }
                    false
                });
            }
        }
        furthest
    }

    /// The room to give dynamic ground that has risen against the mover's sole. A motor or a spring drives such ground,
    /// and the mover has held it back, so its velocity understates where it is going.
    fn pressure(&self, ground: &Surface, here: &Pose) -> Vec2 {
        let (bodies, normal) = (&self.space.bodies, ground.normal);
        let Ok(shape) = self.space.shapes.find(ground.party.shape) else { return Vec2::ZERO };
        let body = self.space.shapes.body(shape);
        let (velocity, arm) = (bodies.velocity(body), here.position - bodies.center(body));
        let rise = (velocity.linear() + arm.perp() * velocity.angular()).dot(normal) * self.dt;
        let pressed = bodies.flags(body).is_dynamic()
            && rise > MOVER_PRESSED_GAP * self.skin
            && self.facing(shape, self.hull, here).1 < MOVER_PRESSED_GAP * self.skin;
        normal * if pressed { MOVER_YIELD_GAIN * rise } else { 0.0 }
    }
}
