//! Flies projectiles through a step, and finds what they strike on the way.

use super::{Decide, Fate, Projectile, Strike, compact};
use crate::bodies::Bodies;
use crate::ccd::sweep::{Cast, Outcome, Target};
use crate::ccd::{Counters, Sweep, SweptPair};
use crate::error::{Error, Quantity};
use crate::geometry::Hull;
use crate::geometry::cast::cast_point;
use crate::handles::BodyId;
use crate::math::{Bounds, Pose, Vec2, clamp, max, min};
use crate::query::{QueryFilter, Rank};
use crate::shapes::Piece;
use crate::space::Space;
use crate::tuning::{
    CAST_ROUNDING, MAX_QUERY_LENGTH, MAX_RESTITUTION, MAX_STEP, MIN_STEP, ONE_WAY_MIN_COS, PROJECTILE_BOUNCE_GAP,
    PROJECTILE_MAX_HITS, PROJECTILE_PIERCE_DEPTH, PROJECTILE_TARGET_SHARE, PROJECTILE_TOLERANCE,
};
use crate::world::AnyWorld;

pub(super) fn advance_all(
    shots: &mut [Projectile],
    world: &mut AnyWorld,
    dt: f32,
    filter: QueryFilter,
    decide: Decide,
) -> Result<usize, Error> {
    if dt == 0.0 {
        return Ok(shots.len());
    }
    Quantity::Time.within(dt, MIN_STEP, MAX_STEP)?;
    let config = *world.parts().space.config;
    let (gravity, range) = (config.settings.gravity, config.tolerances.range);
    Ok(compact(shots, &mut |shot| {
        let mut filter = filter.mask(filter.filter.mask & shot.mask);
        if shot.shooter != BodyId::default() {
            filter = filter.ignoring(shot.shooter);
        }
        advance(shot, world, dt, gravity * shot.gravity_scale, &filter, decide)
            && shot.position.x.abs() <= range
            && shot.position.y.abs() <= range
    }))
}

/// A projectile's straight path from one time in the step to another.
struct Chord {
    from: Vec2,
    motion: Vec2,
    start: f32,
    span: f32,
    dt: f32,
    /// Whether the projectile may start inside something that it has already pierced.
    piercing: bool,
}

/// Takes one projectile through a step, and says whether it is still in flight.
fn advance(
    shot: &mut Projectile,
    world: &mut AnyWorld,
    dt: f32,
    gravity: Vec2,
    filter: &QueryFilter,
    decide: Decide,
) -> bool {
    let (life, mut piercing) = (shot.life.abs(), shot.life < 0.0);
    let (mut time, end, mut hits) = (0.0, min(life, dt), 0);
    let mut hit_moving_body = false;
    'chords: loop {
        let span = max(end - time, 0.0);
        let motion = (shot.velocity + gravity * (0.5 * span)) * span;
        let chord = Chord { from: shot.position, motion, start: time, span, dt, piercing };
        let (start_velocity, mut after) = (shot.velocity, Rank::BEFORE_ALL);
        let at = |fraction: f32| (chord.from + motion * fraction, start_velocity + gravity * (span * fraction));
        let mut nudge = Vec2::ZERO;
        piercing = false;
        loop {
            let view = world.view();
            let space = &view.space;
            let Some(found) = chord.first_after(space, filter, after, &mut piercing) else {
                (shot.position, shot.velocity) = at(1.0);
                shot.position += nudge;
                break 'chords;
            };
            let fraction = found.rank.fraction;
            let now = time + span * fraction;
            ((shot.position, shot.velocity), shot.life) = (at(fraction), life - now);
            let hit = space.hit(found.rank, shot.position, found.normal, motion, filter);
            let (normal, touch) = (hit.normal, space.config.tolerances.touch);
            let sweep = chord.sweep_of(&space.bodies, hit.party.body.index);
            let surface_motion =
                sweep.translation + (hit.point - sweep.center - sweep.translation * fraction).perp() * sweep.turn;
            let strike = Strike { projectile: *shot, target: hit.party, time: now, point: hit.point, normal };
            (hits, hit_moving_body) = (hits + 1, hit_moving_body || surface_motion != Vec2::ZERO);
            match decide(world, &strike) {
                Fate::Pierce => {
                    // If the step would end on the surface itself, the projectile is nudged inside, or the next step
                    // would report this hit again.
                    let (depth, minimum) = (
                        normal.dot(surface_motion - motion) * (1.0 - fraction),
                        PROJECTILE_PIERCE_DEPTH * chord.rounding(),
                    );
                    nudge = normal * if found.inside { 0.0 } else { min(depth - minimum, 0.0) };
                    (after, piercing) = (found.rank, true);
                }
                Fate::Bounce(restitution) if !found.inside && span > 0.0 => {
                    // The bounce is placed just short of the surface on the incoming path, which is known to be clear.
                    let closing = normal.dot(surface_motion - motion);
                    let bounce_at = max(fraction - PROJECTILE_BOUNCE_GAP * touch / max(closing, touch), 0.0);
                    ((shot.position, shot.velocity), time) = (at(bounce_at), time + span * bounce_at);
                    let approach = normal.dot(surface_motion) / span - normal.dot(shot.velocity);
                    // Even with no restitution, the projectile leaves fast enough for its next chord to clear the
                    // surface against gravity.
                    let minimum = max(-0.5 * normal.dot(gravity) * (end - time), 0.0) + touch / dt;
                    let leave = max(clamp(restitution, 0.0, MAX_RESTITUTION) * approach, minimum);
                    shot.velocity += normal * max(approach + leave, 0.0);
                    if hits < PROJECTILE_MAX_HITS && shot.velocity.manhattan() <= MAX_QUERY_LENGTH {
                        continue 'chords;
                    }
                }
                Fate::Stop | Fate::Bounce(_) => return false,
            }
            if hits >= PROJECTILE_MAX_HITS || shot.velocity.manhattan() > MAX_QUERY_LENGTH {
                break 'chords;
            }
        }
    }
    shot.life = if piercing { dt - life } else { life - dt };
    life > dt && !(hit_moving_body && hits >= PROJECTILE_MAX_HITS) && shot.velocity.manhattan() <= MAX_QUERY_LENGTH
}

#[derive(Clone, Copy)]
struct Found {
    rank: Rank,
    normal: Vec2,
    inside: bool,
}

impl Chord {
    /// A bound on the rounding error of a point on the chord.
    fn rounding(&self) -> f32 {
        CAST_ROUNDING * (self.from.manhattan() + self.motion.manhattan())
    }

    /// A body's motion over the chord's part of the step, taken as steady.
    fn sweep_of(&self, bodies: &Bodies, body: u16) -> Sweep {
        let (back, share) = (self.start / self.dt - 1.0, self.span / self.dt);
        let (frame, moved) = (bodies.frame(body), bodies.movement(body));
        let (displacement, turn) =
            if bodies.flags(body).is_awake() { (moved.displacement, moved.turn) } else { (Vec2::ZERO, 0.0) };
        Sweep {
            local_center: frame.local_center,
            center: frame.center + displacement * back,
            rotation: frame.rotation.turned(turn * back),
            translation: displacement * share,
            turn: turn * share,
        }
    }

    /// The first hit that ranks after `after`. Sets `still_piercing` if the chord starts inside something that the
    /// projectile has pierced.
    fn first_after(
        &self,
        space: &Space,
        filter: &QueryFilter,
        after: Rank,
        still_piercing: &mut bool,
    ) -> Option<Found> {
        let mut first = Found { rank: Rank::AFTER_ALL, normal: Vec2::ZERO, inside: false };
        // The search finds moving bodies too, because a body's box in the tree covers the whole of its last step.
        space.walk(Bounds::point(self.from), self.motion, after.fraction, filter, &mut |part, piece| {
            let sweep = self.sweep_of(&space.bodies, space.shapes.body(part.shape));
            if let Some((Cast { fraction, normal }, depth)) = self.cast_at(piece, &sweep, space.config.tolerances.touch)
            {
                let (rank, inside) = (Rank::new(fraction, part), depth >= 0.0);
                let on_top = |up| !inside && sweep.sample(fraction).rotation.apply(up).dot(normal) > ONE_WAY_MIN_COS;
                // A projectile that is inside by no more than rounding, and heading in, has not hit this piece yet.
                let entering = depth <= self.rounding() && normal.dot(self.motion) < 0.0;
                if inside && self.piercing && !entering {
                    *still_piercing = true;
                } else if piece.up.is_none_or(on_top) && after < rank && rank < first.rank {
                    first = Found { rank, normal, inside };
                }
            }
            first.rank.fraction
        });
        (first.rank != Rank::AFTER_ALL).then_some(first)
    }

    /// Casts the chord at a moving piece. Also returns how deep inside the chord starts: negative if outside.
    fn cast_at(&self, piece: &Piece, sweep: &Sweep, touch: f32) -> Option<(Cast, f32)> {
        let (hull, pose) = (piece.hull, Pose::about(sweep.local_center, sweep.center, sweep.rotation));
        let from = pose.to_local(self.from);
        if sweep.turn == 0.0 || hull.is_circle_about(sweep.local_center) {
            let cast = cast_point(from, pose.rotation.undo(self.motion - sweep.translation), hull, hull.radius)?;
            let depth = if cast.fraction > 0.0 { -1.0 } else { hull.radius - hull.nearest(from).0 };
            return Some((Cast { normal: pose.rotation.apply(cast.normal), ..cast }, depth));
        }
        let path = Sweep { translation: self.motion, ..Sweep::still(Pose::at(self.from)) };
        let mut pair = SweptPair::new(hull, sweep, Hull::POINT, &path);
        let counters = &mut Counters::default();
        let start = pair.axis(0.0, counters);
        if start.gap <= 0.0 {
            return Some((Cast { fraction: 0.0, normal: start.normal }, -start.gap));
        }
        // The target is a small positive gap, because a point can never overlap a segment.
        let gap = min(touch, PROJECTILE_TARGET_SHARE * start.gap);
        match pair.first_touch(start, Target { gap, tolerance: PROJECTILE_TOLERANCE * gap }, counters) {
            Outcome::Touching(fraction) | Outcome::Failed(fraction) => {
                Some((Cast { fraction, normal: pair.axis(fraction, counters).normal }, -1.0))
            }
            Outcome::Separated | Outcome::Overlapped => None,
        }
    }
}
