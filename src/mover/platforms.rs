//! What the world does to a mover before its own move: carrying it, pushing it, and crushing it.

use super::Surface;
use super::scene::{Role, Scene, Skip};
use super::travel::Travel;
use crate::broad_phase::Trees;
use crate::ccd::sweep::{Outcome, Target};
use crate::ccd::{Counters, Sweep, SweptPair};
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
    /// to arrive.
    pub(super) fn cover_coming_step(&mut self, dt: f32, except: u16) {
        self.each_awake(|space, body| {
            if body == except || space.bodies.flags(body).is_dynamic() {
                return;
            }
            let (sweep, max_extent) = (space.predicted_sweep(body, dt, Vec2::ZERO), space.bodies.max_extent(body));
            if sweep.translation.manhattan() + sweep.turn.abs() * max_extent
                <= max(space.broad.bounds_margin(body), 0.0)
            {
                return;
            }
            space.each_shape(body, |Space { shapes, broad, .. }, shape| {
                if broad.tree(shape) == Trees::SWEPT {
                    broad.enlarge(shape, body, &sweep.bounds(shapes.hull(shape), max_extent));
                }
            });
        });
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
        let (mut carry, role) = (Vec2::ZERO, scene.space.role(body));
        if flags.is_dynamic() && flags.is_awake() {
            // The mover does not follow a dynamic body downwards, because it could crush that body against a floor.
            // Snapping to the ground brings it down later.
            carry = (velocity.linear() + (foot - center).perp() * velocity.angular()) * scene.dt;
            carry -= up * min(carry.dot(up), 0.0);
        } else if flags.is_awake() {
            let (sweep, offset) = (scene.space.predicted_sweep(body, scene.dt, Vec2::ZERO), foot - center);
            carry = sweep.translation + (Rot::from_angle(sweep.turn).apply(offset) - offset);
        }
        self.scene.carry = carry;
        let mut motion = carry - ground.normal.perp() * (ground.speed * self.scene.dt);
        self.ground_displacement = motion;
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

    /// Lets every platform that meets the mover on its path from `start` push it, however fast or thin the platform.
    pub(super) fn yield_to_platforms(&mut self, start: Vec2, ground: u16) {
        let (space, filter) = (self.scene.space, self.scene.filter);
        let bounds = self.scene.hull.bounds(Pose::at(start)).swept(self.position - start);
        let mut search = Search::new(bounds, Trees::SWEPT, filter.filter.group);
        while let Some(part) =
            space.find(&mut search, &filter, &mut |part, _| space.role(space.shapes.body(part.shape)) == Role::Platform)
        {
            let Some((by, depth)) = self.sweep_platform(part, start) else { continue };
            let body = by.party.body.index;
            let shortfall = self.push_along(by.normal, depth, Skip::Pusher(body));
            self.crushed |= shortfall > MOVER_CRUSH_DEPTH * self.scene.skin && !by.one_way;
            if body != ground {
                self.pusher = Some((by, depth));
            }
        }
    }

    /// Sweeps a platform's piece against the mover. Returns the surface that hits it, as that stands at the end of the
    /// step, and how far the mover must go along its normal to be clear.
    #[inline(never)]
    fn sweep_platform(&self, part: Part, start: Vec2) -> Option<(Surface, f32)> {
        let (Scene { space, hull, skin, dt, .. }, mut buffer) = (self.scene, PieceBuffer::new());
        let piece = space.piece(part, &mut buffer)?;
        let sweep = space.predicted_sweep(self.scene.body_of(part), dt, Vec2::ZERO);
        let path = Sweep { translation: self.position - start, ..Sweep::still(Pose::at(start)) };
        let (mut pair, counters) = (SweptPair::new(piece.hull, &sweep, hull, &path), &mut Counters::default());
        let first = pair.axis(0.0, counters);
        let target =
            Target { gap: min(first.gap, 0.0) - MOVER_PUSH_DEPTH * skin, tolerance: MOVER_PUSH_TOLERANCE * skin };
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
        (depth > 0.0 && self.scene.is_solid(&piece, hull, &here, normal))
            .then(|| (Surface { party: space.party(part), normal: turned.apply(normal), one_way, speed }, depth))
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
                let immovable = matches!(self.scene.space.role(body), Role::Fixed | Role::Platform);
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
