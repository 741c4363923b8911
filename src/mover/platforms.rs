//! What the world does to a mover before its own move: carrying it, pushing it, and crushing it.

use super::Surface;
use super::scene::{Role, Scene, Skip};
use super::travel::Travel;
use crate::bodies::BodyFlags;
use crate::broad_phase::Trees;
use crate::ccd::sweep::{Outcome, Target};
use crate::ccd::{Counters, Sweep, SweptPair};
use crate::geometry::Hull;
use crate::geometry::axis::gap_along;
use crate::math::{Pose, Rot, Vec2, max, min};
use crate::shapes::{Part, PieceBuffer};
use crate::space::{Search, Space};
use crate::tuning::{
    MOVER_CRUSH_DEPTH, MOVER_MAX_PUSHED_SLIDES, MOVER_MAX_RECOVERIES, MOVER_MIN_ESCAPE, MOVER_PUSH_DEPTH,
    MOVER_PUSH_TOLERANCE, MOVER_STUCK_SHARE,
};

impl Space<'_> {
    /// Enlarges the boxes of kinematic bodies to cover the coming step, so that a search finds a platform that has yet
    /// to arrive. Returns the furthest that any point of a platform moves.
    pub(super) fn cover_coming_step(&mut self, dt: f32, except: u16) -> f32 {
        let mut furthest = 0.0;
        self.each_awake(|space, body| {
            if body == except || space.bodies.flags(body).is_dynamic() {
                return;
            }
            let (sweep, max_extent) = (space.predicted_sweep(body, dt, Vec2::ZERO), space.bodies.max_extent(body));
            let distance = sweep.translation.manhattan() + sweep.turn.abs() * max_extent;
            if space.role(body) == Role::Platform {
                furthest = max(distance, furthest);
            }
            if distance <= max(space.broad.bounds_margin(body), 0.0) {
                return;
            }
            space.each_shape(body, |Space { shapes, broad, .. }, shape| {
                if broad.tree(shape) == Trees::SWEPT {
                    broad.enlarge(shape, body, &sweep.bounds(shapes.hull(shape), max_extent));
                }
            });
        });
        furthest
    }
}

/// What a moving piece does to a hull that is in its way.
pub(super) struct Push {
    /// The surface that hits the hull, as it stands at the end of the step.
    pub by: Surface,
    /// How far the hull must go along its normal to be clear.
    pub depth: f32,
    /// How deep the two overlap at the start of the step.
    pub overlap: f32,
}

impl Scene<'_> {
    /// Sweeps a piece of a platform, or of a body that is shoved, against a hull on its path.
    #[inline(never)]
    pub(super) fn sweep_pusher(&self, part: Part, hull: Hull, path: &Sweep) -> Option<Push> {
        let (space, skin, mut buffer) = (self.space, self.skin, PieceBuffer::new());
        let (piece, sweep) = (space.piece(part, &mut buffer)?, self.sweep(self.body_of(part)));
        let (mut pair, counters) = (SweptPair::new(piece.hull, &sweep, hull, path), &mut Counters::default());
        let first = pair.axis(0.0, counters);
        let overlap = max(-first.gap, 0.0);
        let target = Target { gap: -overlap - MOVER_PUSH_DEPTH * skin, tolerance: MOVER_PUSH_TOLERANCE * skin };
        if pair.safe_fraction(&first, target.gap) >= 1.0 {
            return None;
        }
        let (Outcome::Touching(time) | Outcome::Failed(time)) = pair.first_touch(first, target, counters) else {
            return None;
        };
        let ((rotation, here), (turned, there)) = (pair.poses(time), pair.poses(1.0));
        let normal = rotation.undo(pair.axis(time, counters).normal);
        let depth = -gap_along(normal, piece.hull, hull, &there);
        let (one_way, speed) = (piece.up.is_some(), piece.speed);
        let by = Surface { party: space.party(part), normal: turned.apply(normal), one_way, speed };
        (depth > 0.0 && self.is_solid(&piece, hull, &here, normal)).then_some(Push { by, depth, overlap })
    }
}

impl Travel<'_> {
    /// Carries the mover along with the point of the ground under its foot.
    pub(super) fn ride(&mut self, ground: &Surface) {
        let (scene, up) = (&self.scene, self.up);
        let Ok(body) = scene.space.bodies.find(ground.party.body) else { return };
        let bodies = &scene.space.bodies;
        let (flags, center, velocity) = (bodies.flags(body), bodies.center(body), bodies.velocity(body));
        let foot = self.position + self.support_point(-ground.normal);
        let (mut carry, mut descent, role) = (Vec2::ZERO, Vec2::ZERO, scene.space.role(body));
        if flags.is_dynamic() && flags.is_awake() {
            // The mover does not follow a dynamic body downwards, because it could crush that body against a floor.
            // Snapping to the ground brings it down later.
            carry = (velocity.linear() + (foot - center).perp() * velocity.angular()) * scene.dt;
            descent = up * min(carry.dot(up), 0.0);
            carry -= descent;
        } else if flags.is_awake() {
            let (sweep, offset) = (scene.space.predicted_sweep(body, scene.dt, Vec2::ZERO), foot - center);
            carry = sweep.translation + (Rot::from_angle(sweep.turn).apply(offset) - offset);
        }
        if scene.shoves.has(body) {
            (carry, descent) = (scene.shoves.include(body, carry), Vec2::ZERO);
        }
        self.scene.carry = carry;
        let mut motion = carry - ground.normal.perp() * (ground.speed * self.scene.dt);
        self.ground_displacement = motion + descent;
        let (start, steady) = (self.position, matches!(role, Role::Fixed | Role::Platform));
        for _ in 0..MOVER_MAX_PUSHED_SLIDES {
            let Some(obstacle) = self.move_until_blocked(&mut motion, Skip::Platforms) else { break };
            motion -= obstacle.normal * motion.dot(obstacle.normal);
        }
        // Other movers may expect the same displacement in the next step, but only on static or kinematic ground: a
        // dynamic body or another mover can stop at any moment.
        if steady {
            self.expected_displacement = self.position - start;
        }
    }

    /// Lets every platform that meets the mover on its path from `start` push it, however fast or thin the platform. So
    /// does every body that is shoved.
    pub(super) fn yield_to_platforms(&mut self, start: Vec2, ground: u16) {
        let Scene { space, filter, hull, shoves, .. } = self.scene;
        let trees = if shoves.is_empty() { Trees::SWEPT } else { Trees::SWEPT | Trees::ORDINARY };
        let bounds = hull.bounds(Pose::at(start)).swept(self.position - start);
        let mut search = Search::new(bounds, trees, filter.filter.group);
        let pushes = |body: u16| space.role(body) == Role::Platform || shoves.has(body);
        while let Some(part) = space.find(&mut search, &filter, &mut |part, _| pushes(space.shapes.body(part.shape))) {
            let path = Sweep { translation: self.position - start, ..Sweep::still(Pose::at(start)) };
            let Some(Push { by, depth, .. }) = self.scene.sweep_pusher(part, hull, &path) else { continue };
            let body = by.party.body.index;
            let shortfall = self.push_along(by.normal, depth, Skip::Pusher(shoves.driver(body)));
            self.crushed |= shortfall > MOVER_CRUSH_DEPTH * self.scene.skin && !by.one_way;
            if body != ground {
                self.pusher = Some((by, depth));
            }
        }
    }

    /// Makes sure that the straight line from `start`, which the mover's body will take, cuts no corner off a dynamic
    /// body. If it would, the mover keeps to the face that it was leaving, and goes round the corner in its next move.
    #[inline(never)]
    pub(super) fn round_corners(&mut self, start: Vec2) {
        let Scene { space, filter, hull, .. } = self.scene;
        let bounds = hull.bounds(Pose::at(start)).swept(self.position - start);
        let mut search = Search::new(bounds, Trees::SWEPT | Trees::ORDINARY, filter.filter.group);
        while let Some(part) =
            space.find(&mut search, &filter, &mut |part, _| space.body_flags(part.shape).is_dynamic())
        {
            let path = Sweep { translation: self.position - start, ..Sweep::still(Pose::at(start)) };
            if let Some(Push { by, depth, .. }) = self.scene.sweep_pusher(part, hull, &path) {
                self.push_along(by.normal, depth, Skip::Nothing);
            }
        }
    }

    /// Moves the mover out of whatever it overlaps, as far as it can go without passing through anything else.
    pub(super) fn resolve_overlaps(&mut self) {
        for round in 0..=MOVER_MAX_RECOVERIES {
            let Some((body, depth, normal)) = self.scene.deepest_overlap(self.position) else { return };
            // Overlap with the ground is resolved straight up, so that the mover neither creeps down a slope nor is
            // held back at the foot of one.
            let out = if self.is_walkable(normal) { self.up } else { normal };
            let distance = depth / out.dot(normal);
            if round == MOVER_MAX_RECOVERIES
                || self.push_along(out, distance, Skip::Nothing) > MOVER_STUCK_SHARE * distance
            {
                // A dynamic body that was held has been caught between the mover and something else.
                let immovable = matches!(self.scene.space.role(body), Role::Fixed | Role::Platform)
                    || (self.platforms_move && self.scene.space.bodies.flags(body).has(BodyFlags::HELD));
                self.crushed |= immovable && depth > MOVER_CRUSH_DEPTH * self.scene.skin;
                return;
            }
        }
    }

    /// Moves the mover by `distance` in a direction, sliding along whatever is in the way. Returns the distance that it
    /// could not go.
    fn push_along(&mut self, direction: Vec2, distance: f32, skip: Skip) -> f32 {
        let mut motion = direction * distance;
        for _ in 0..MOVER_MAX_PUSHED_SLIDES {
            let Some(obstacle) = self.move_until_blocked(&mut motion, skip) else { return 0.0 };
            let along = obstacle.normal.perp();
            if along.dot(direction).abs() < MOVER_MIN_ESCAPE {
                break;
            }
            motion = along * (motion.dot(direction) / along.dot(direction));
        }
        motion.dot(direction)
    }
}
