//! What the world does to a mover before its own move: carrying it, pushing it, and crushing it.

use super::Surface;
use super::scene::{Role, Scene, Skip, at};
use super::travel::Travel;
use crate::broad_phase::{Part, Trees};
use crate::ccd::sweep::{Outcome, Target};
use crate::ccd::{Counters, Sweep, SweptPair};
use crate::dynamics::shape::{PieceBuffer, ShapeFlags};
use crate::geometry::axis::gap_along;
use crate::math::{Rot, Vec2, max, min};
use crate::table::indices;
use crate::world::index::Search;
use crate::world::storage::{Core, View};

/// The overlaps that one move undoes.
const MAX_RECOVERIES: u32 = 4;
/// A push is turned along a surface only if this much of it goes the right way. Any less, and it is a wedge.
const LEAST_ESCAPE: f32 = 0.3;

impl Core<'_> {
    /// Makes the boxes of kinematic bodies hold the coming step, so that a search finds one that is on its way.
    pub(super) fn cover_coming_step(&mut self, dt: f32, except: u16) {
        for slot in indices(self.state.awake) {
            let body = self.awake[slot];
            if body == except || self.bodies[body].is_dynamic() {
                continue;
            }
            let (sweep, record) = (self.view().coming(body, dt, Vec2::ZERO), &self.bodies[body]);
            let arm = record.arm;
            if sweep.translation.manhattan() + sweep.turn.abs() * arm <= max(record.slack, 0.0) {
                continue;
            }
            self.each_shape(body, |core, shape| {
                let record = &core.shapes[shape];
                if record.tree != Trees::SWEPT {
                    return;
                }
                let (bounds, leaf) = (sweep.bounds(record.hull(core.corners), arm), *core.leaf(shape));
                if !leaf.contains(&bounds) {
                    // The step trims the box of a shape that is marked as fast.
                    core.shapes[shape].flags.set(ShapeFlags::FAST, true);
                    core.bodies[body].slack = 0.0;
                    core.set_leaf(shape, leaf.union(&bounds));
                }
            });
        }
    }
}

impl Travel<'_> {
    /// Goes where the ground under its foot goes.
    pub(super) fn ride(&mut self, ground: &Surface) {
        let (scene, up) = (&self.scene, self.up);
        let Ok(body) = scene.view.body_index(ground.party.body) else { return };
        let (record, velocity) = (&scene.view.bodies[body], &scene.view.velocities[body]);
        let foot = self.position + self.extreme(-ground.normal);
        let (mut carry, role) = (Vec2::ZERO, scene.view.role(body));
        if record.is_dynamic() && record.is_awake() {
            // It does not follow a loose body down, where it could crush it on a floor. Snapping does that later.
            carry = (velocity.linear() + (foot - record.center).perp() * velocity.angular()) * scene.dt;
            carry -= up * min(carry.dot(up), 0.0);
        } else if record.is_awake() {
            let (sweep, arm) = (scene.view.coming(body, scene.dt, Vec2::ZERO), foot - record.center);
            carry = sweep.translation + (Rot::from_angle(sweep.turn).apply(arm) - arm);
        }
        self.scene.carry = carry;
        let mut motion = carry - ground.normal.perp() * (ground.speed * self.scene.dt);
        self.borne = motion;
        let (start, steady) = (self.position, matches!(role, Role::Fixed | Role::Platform));
        for _ in 0..3 {
            let Some(block) = self.go(&mut motion, Skip::Platforms) else { break };
            motion -= block.normal * motion.dot(block.normal);
        }
        // A loose body or a mover may stop at any moment, and a wall that held it back will do so again.
        if steady {
            self.foreseen = self.position - start;
        }
    }

    /// Gives way to every platform that would meet it on its way here from `start`, however fast or thin.
    pub(super) fn make_way(&mut self, start: Vec2, ground: u16) {
        let (view, filter) = (self.scene.view, self.scene.filter);
        let bounds = self.scene.hull.bounds(at(start)).swept(self.position - start);
        let mut search = Search::new(bounds, Trees::SWEPT, filter.filter.group);
        while let Some(part) =
            view.find(&mut search, &filter, &mut |part, _| view.role(view.shapes[part.shape].body) == Role::Platform)
        {
            let Some((by, depth)) = self.push_of(part, start) else { continue };
            let body = by.party.body.index;
            let short = self.shove(by.normal, depth, Skip::Pusher(body));
            self.crushed |= short > 2.0 * self.scene.skin && !by.one_way;
            if body != ground {
                self.pusher = Some((by, depth));
            }
        }
    }

    /// The side of a platform's piece that meets it, as that stands at the end of the step, and how far it must go.
    #[inline(never)]
    fn push_of(&self, part: Part, start: Vec2) -> Option<(Surface, f32)> {
        let (Scene { view, hull, skin, dt, .. }, mut buffer) = (self.scene, PieceBuffer::new());
        let piece = View::piece(|| *view, part, &mut buffer)?;
        let sweep = view.coming(self.scene.body_of(part), dt, Vec2::ZERO);
        let path = Sweep { translation: self.position - start, ..Sweep::still(at(start)) };
        let (mut pair, counters) = (SweptPair::new(piece.hull, &sweep, hull, &path), &mut Counters::default());
        let first = pair.axis(0.0, counters);
        let target = Target { gap: min(first.gap, 0.0) - 0.75 * skin, tolerance: 0.2 * skin };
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
            .then(|| (Surface { party: view.party(part), normal: turned.apply(normal), one_way, speed }, depth))
    }

    /// Gets out of whatever it overlaps, as far as it can without going through anything else.
    pub(super) fn recover(&mut self) {
        for round in 0..=MAX_RECOVERIES {
            let Some((body, depth, normal)) = self.scene.deepest(self.position) else { return };
            // Straight up out of the ground, so that it neither creeps down a slope nor is held back at the foot of one.
            let out = if self.is_walkable(normal) { self.up } else { normal };
            let distance = depth / out.dot(normal);
            if round == MAX_RECOVERIES || self.shove(out, distance, Skip::Nothing) > 0.9 * distance {
                let hard = matches!(self.scene.view.role(body), Role::Fixed | Role::Platform);
                self.crushed |= hard && depth > 2.0 * self.scene.skin;
                return;
            }
        }
    }

    /// Gains `distance` in a direction, along whatever is in the way. Returns how far short it falls.
    fn shove(&mut self, direction: Vec2, distance: f32, skip: Skip) -> f32 {
        let mut motion = direction * distance;
        for _ in 0..3 {
            let Some(block) = self.go(&mut motion, skip) else { return 0.0 };
            let along = block.normal.perp();
            if along.dot(direction).abs() < LEAST_ESCAPE {
                break;
            }
            motion = along * (motion.dot(direction) / along.dot(direction));
        }
        motion.dot(direction)
    }
}
