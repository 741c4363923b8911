//! A mover's own move: walking, stepping and snapping on the ground, and sliding in the air.

use super::Surface;
use super::scene::{Obstacle, Scene, Skip};
use crate::geometry::{Corner, Hull};
use crate::math::{Rot, Vec2, clamp, max, min};
use crate::tuning::{
    MOVER_CAST_TOLERANCE, MOVER_EDGE_MIN_COS, MOVER_GRAZE, MOVER_MAX_PUSHES, MOVER_MAX_SLIDES, MOVER_OVERHEAD_COS,
    MOVER_PROBE_HEIGHT, MOVER_PROBE_INSET, MOVER_PROBE_LENGTH, MOVER_PROBE_RADIUS, MOVER_SNAP_MARGIN,
    MOVER_STEP_ADVANCE, MOVER_STEP_MARGIN,
};

/// One move in progress.
pub(super) struct Travel<'a> {
    pub scene: Scene<'a>,
    pub up: Vec2,
    pub slope: Rot,
    pub step_height: f32,
    pub snap_distance: f32,
    /// The greatest impulse that the mover can give a body in this step.
    pub max_impulse: f32,
    pub position: Vec2,
    pub velocity: Vec2,
    /// The horizontal velocity inherited from the last platform that the mover rode.
    pub inherited_velocity: Vec2,
    /// How far the ground, and any conveyor on it, would carry the mover in this step if nothing were in the way.
    pub ground_displacement: Vec2,
    /// The displacement that other movers may expect of this one in the next step, if they advance before it does.
    pub expected_displacement: Vec2,
    /// The last platform that pushed it in this step, other than its ground, and how far.
    pub pusher: Option<(Surface, f32)>,
    pub ground: Option<Surface>,
    pub wall: Option<Surface>,
    pub ceiling: Option<Surface>,
    pub crushed: bool,
    /// Whether any platform is moving. It takes one to drive a dynamic body into the mover.
    pub platforms_move: bool,
    /// Dynamic bodies that it has run into, and the change in the velocity of each.
    pub pushes: heapless::Vec<(u16, Vec2), MOVER_MAX_PUSHES, u8>,
}

impl Travel<'_> {
    /// Moves until something blocks the way, and leaves the unused part in `motion`.
    pub fn move_until_blocked(&mut self, motion: &mut Vec2, skip: Skip) -> Option<Obstacle> {
        let obstacle = self.scene.cast(self.position, *motion, skip);
        let mut free = obstacle.map_or(*motion, |obstacle| *motion * obstacle.fraction);
        // Rounding would otherwise make a standing mover tremble, and keep all that it touches awake.
        if obstacle.is_some() && free.manhattan() < MOVER_CAST_TOLERANCE * self.scene.skin {
            free = Vec2::ZERO;
        }
        self.position += free;
        *motion -= free;
        obstacle.map(|obstacle| Obstacle { point: obstacle.point - free, ..obstacle })
    }

    /// The support point of the mover's outline in a direction, relative to its origin.
    pub fn support_point(&self, direction: Vec2) -> Vec2 {
        let hull = self.scene.hull;
        hull.point(hull.support(direction)) + direction * hull.radius
    }

    /// The part of a vector that is perpendicular to `up`.
    pub fn horizontal(&self, vector: Vec2) -> Vec2 {
        vector - self.up * vector.dot(self.up)
    }

    pub fn is_walkable(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.slope.cos
    }

    /// The motion along a slope that covers the same horizontal distance.
    fn along(&self, motion: Vec2, normal: Vec2) -> Vec2 {
        let horizontal = self.horizontal(motion);
        horizontal - self.up * (horizontal.dot(normal) / max(normal.dot(self.up), self.slope.cos))
    }

    fn surface(&self, obstacle: &Obstacle) -> Surface {
        let Obstacle { part, normal, speed, one_way, .. } = *obstacle;
        Surface { party: self.scene.space.party(part), normal, speed, one_way }
    }

    /// The ground at an obstacle, if the mover can stand there.
    fn ground_at(&self, obstacle: &Obstacle) -> Option<Surface> {
        if self.is_walkable(obstacle.normal) {
            return Some(self.surface(obstacle));
        }
        // A round foot meets the edge of a step with a slanted normal, which looks too steep. So a small circle is cast
        // down just beyond the edge, and the tread that it finds decides.
        let (scene, up, skin) = (&self.scene, self.up, self.scene.skin);
        let height = (obstacle.point - self.support_point(-up)).dot(up);
        if scene.hull.radius == 0.0
            || obstacle.normal.dot(up) < MOVER_EDGE_MIN_COS
            || height > max(self.step_height, self.snap_distance) + skin
        {
            return None;
        }
        let above = self.position + obstacle.point
            - self.horizontal(obstacle.normal).direction()? * (MOVER_PROBE_INSET * skin)
            + up * (MOVER_PROBE_HEIGHT * skin);
        let probe = Hull { corners: &[Corner::ZERO], radius: MOVER_PROBE_RADIUS * skin };
        let tread = scene.cast_hull(probe, above, up * (-MOVER_PROBE_LENGTH * skin), Skip::Nothing)?;
        (tread.fraction > 0.0 && self.is_walkable(tread.normal)).then(|| self.surface(&tread))
    }

    /// Walks a horizontal displacement over ground whose normal starts as `normal`, then snaps to the ground if it can.
    pub fn walk(&mut self, horizontal: Vec2, normal: Vec2) {
        let (start, mut motion) = (self.position, self.along(horizontal, normal));
        for _ in 0..MOVER_MAX_SLIDES {
            let Some(obstacle) = self.move_until_blocked(&mut motion, Skip::Nothing) else { break };
            if self.is_walkable(obstacle.normal) {
                motion = self.along(motion, obstacle.normal);
            } else if self.scene.space.bodies.flags(obstacle.body).is_dynamic()
                || !self.step_up(self.horizontal(motion))
            {
                self.hit_obstacle(&obstacle, self.horizontal(obstacle.normal).direction().unwrap_or(obstacle.normal));
                break;
            } else {
                return;
            }
        }
        // The snap reaches further by `fall`, because past a crest the ground may have dropped at the steepest walkable
        // slope for the whole distance.
        let (moved, before) = (self.position - start, self.position);
        let fall = max(moved.dot(self.up), 0.0) + self.horizontal(moved).length() * self.slope.sin / self.slope.cos;
        self.ground = self.snap_down(self.snap_distance + fall + MOVER_SNAP_MARGIN * self.scene.skin);
        if self.ground.is_none() {
            self.position = before;
        }
    }

    /// The mover's own motion, less the part that a platform has already supplied by pushing it the same way.
    pub fn without_push(&self, motion: Vec2) -> Vec2 {
        self.pusher.map_or(motion, |(by, distance)| motion - by.normal * clamp(motion.dot(by.normal), 0.0, distance))
    }

    /// Lifts the mover a skin above dynamic ground, which would be squeezed if it rose faster than predicted.
    pub fn hover_over_dynamic_ground(&mut self) {
        if self.ground.is_some_and(|ground| self.scene.space.bodies.flags(ground.party.body.index).is_dynamic()) {
            self.move_until_blocked(&mut (self.up * self.scene.skin), Skip::Nothing);
        }
    }

    /// Moves down by up to `distance`, and returns the ground there.
    fn snap_down(&mut self, distance: f32) -> Option<Surface> {
        let obstacle = self.move_until_blocked(&mut (self.up * -distance), Skip::Nothing)?;
        self.ground_at(&obstacle)
    }

    /// Tries to climb a step by moving up, forward and down. Undoes the move and returns `false` if that finds no
    /// ground.
    fn step_up(&mut self, horizontal: Vec2) -> bool {
        let (start, up, skin) = (self.position, self.up, self.scene.skin);
        let Some(ahead) = horizontal.direction().filter(|_| self.step_height > 0.0) else { return false };
        self.move_until_blocked(&mut (up * self.step_height), Skip::Nothing);
        let lift = (self.position - start).dot(up);
        // Even a slow mover must get more than a skin over the edge, or it would come down beside the step.
        self.move_until_blocked(&mut (ahead * max(horizontal.length(), MOVER_STEP_ADVANCE * skin)), Skip::Nothing);
        if (self.position - start).dot(ahead) > MOVER_STEP_MARGIN * skin
            && let Some(obstacle) =
                self.move_until_blocked(&mut (up * -(lift + self.snap_distance + skin)), Skip::Nothing)
        {
            // A round foot can land on an edge that is higher than it was lifted, so the edge's own height is checked.
            let edge = (self.position + obstacle.point - start - self.support_point(-up)).dot(up);
            self.ground = self.ground_at(&obstacle).filter(|_| edge <= self.step_height + MOVER_STEP_MARGIN * skin);
            if self.ground.is_some() {
                return true;
            }
        }
        self.position = start;
        false
    }

    /// Moves through the air, sliding along whatever it meets, until it lands.
    pub fn move_in_air(&mut self, mut motion: Vec2) {
        let (up, mut last) = (self.up, None::<Vec2>);
        for _ in 0..MOVER_MAX_SLIDES {
            let Some(obstacle) = self.move_until_blocked(&mut motion, Skip::Nothing) else { return };
            let (normal, rising) = (obstacle.normal, self.velocity.dot(up) > 0.0);
            let landing = if rising { None } else { self.ground_at(&obstacle) };
            if let Some(ground) = landing {
                (self.ground, self.velocity) = (landing, self.horizontal(self.velocity));
                if self.horizontal(motion) != Vec2::ZERO {
                    self.walk(self.horizontal(motion), ground.normal);
                }
                return;
            } else if self.is_walkable(normal) {
                // A jump that runs into a slope goes on up it.
                motion = self.along(motion, normal);
                continue;
            }
            // A steep slope stops level motion as a wall does, so that running at it gains no height.
            let facing = self.horizontal(normal).direction().filter(|_| normal.dot(up) > 0.0).unwrap_or(normal);
            self.hit_obstacle(&obstacle, facing);
            motion -= facing * min(motion.dot(facing), 0.0);
            motion -= normal * min(motion.dot(normal), 0.0);
            if let Some(other) = last.filter(|other| motion.dot(*other) < -MOVER_GRAZE * self.scene.skin) {
                // Two slopes that are too steep to stand on still hold up what is wedged between them.
                if !rising && motion.dot(up) < 0.0 && normal.cross(up) * other.cross(up) < 0.0 {
                    self.ground = Some(Surface { normal: up, ..self.surface(&obstacle) });
                    self.velocity = self.horizontal(self.velocity);
                }
                return;
            }
            last = Some(normal);
        }
    }

    /// Records a wall or a ceiling, pushes it if it is dynamic, and removes the mover's velocity into `facing`.
    fn hit_obstacle(&mut self, obstacle: &Obstacle, facing: Vec2) {
        let surface = Some(self.surface(obstacle));
        *if self.is_walkable(-obstacle.normal) { &mut self.ceiling } else { &mut self.wall } = surface;
        let (space, mut retreat_speed) = (self.scene.space, 0.0);
        if space.bodies.flags(obstacle.body).is_dynamic() {
            let ride = self.ground_displacement * (1.0 / self.scene.dt) + self.inherited_velocity;
            retreat_speed = (ride - space.bodies.velocity(obstacle.body).linear()).dot(facing);
            let speed_change = min(
                -self.velocity.dot(facing) - retreat_speed,
                self.max_impulse * space.bodies.mass(obstacle.body).inverse_mass,
            );
            let not_yet_pushed = self.pushes.iter().all(|&(body, _)| body != obstacle.body);
            if speed_change > 0.0 && not_yet_pushed && self.pushes.push((obstacle.body, facing * -speed_change)).is_ok()
            {
                retreat_speed += speed_change;
            }
        }
        // The mover keeps the speed of a body that it pushes sideways. It keeps none under a body that it has knocked
        // upwards, or it would hang there.
        let kept = if facing.dot(self.up) < -MOVER_OVERHEAD_COS { 0.0 } else { max(retreat_speed, 0.0) };
        self.velocity -= facing * min(self.velocity.dot(facing) + kept, 0.0);
        self.inherited_velocity -= self.horizontal(facing) * min(self.inherited_velocity.dot(facing), 0.0);
    }
}
