//! A mover's own move: walking, stepping and snapping on the ground, and sliding in the air.

use super::Surface;
use super::scene::{Block, Scene, Skip};
use crate::geometry::{Corner, Hull};
use crate::math::{Rot, Vec2, clamp, max, min};

/// The surfaces that one move may turn along. After that it stops short.
const MAX_SLIDES: u32 = 5;

/// One move in progress.
pub(super) struct Travel<'a> {
    pub scene: Scene<'a>,
    pub up: Vec2,
    pub slope: Rot,
    pub step_height: f32,
    pub snap_distance: f32,
    /// The greatest impulse that it can give in this step.
    pub strength: f32,
    pub position: Vec2,
    pub velocity: Vec2,
    /// The level velocity that it has kept from the last thing it rode.
    pub drift: Vec2,
    /// How far its ground, and the conveyor on it, would take it in this step.
    pub borne: Vec2,
    /// The carry that other movers may count on in the next step, before this one has had its turn.
    pub foreseen: Vec2,
    /// The last platform that pushed it in this step, other than its ground, and how far.
    pub pusher: Option<(Surface, f32)>,
    pub ground: Option<Surface>,
    pub wall: Option<Surface>,
    pub ceiling: Option<Surface>,
    pub crushed: bool,
    /// Dynamic bodies that it has run into, and the change in the velocity of each.
    pub pushes: heapless::Vec<(u16, Vec2), 3, u8>,
}

impl Travel<'_> {
    /// Goes as far as it can, and leaves in `motion` what remains.
    pub fn go(&mut self, motion: &mut Vec2, skip: Skip) -> Option<Block> {
        let block = self.scene.cast(self.position, *motion, skip);
        let mut free = block.map_or(*motion, |block| *motion * block.fraction);
        // Rounding would otherwise keep one that stands still trembling, and all that it touches awake.
        if block.is_some() && free.manhattan() < 0.05 * self.scene.skin {
            free = Vec2::ZERO;
        }
        self.position += free;
        *motion -= free;
        block.map(|block| Block { point: block.point - free, ..block })
    }

    /// The point of its outline that is furthest in a direction, from its origin.
    pub fn extreme(&self, direction: Vec2) -> Vec2 {
        let hull = self.scene.hull;
        hull.point(hull.support(direction)) + direction * hull.radius
    }

    pub fn level(&self, vector: Vec2) -> Vec2 {
        vector - self.up * vector.dot(self.up)
    }

    pub fn is_walkable(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.slope.cos
    }

    /// The motion along a slope that covers the same level distance.
    fn along(&self, motion: Vec2, normal: Vec2) -> Vec2 {
        let level = self.level(motion);
        level - self.up * (level.dot(normal) / max(normal.dot(self.up), self.slope.cos))
    }

    fn surface(&self, block: &Block) -> Surface {
        let Block { part, normal, speed, one_way, .. } = *block;
        Surface { party: self.scene.view.party(part), normal, speed, one_way }
    }

    /// The ground that it has come down on, if it can stand there.
    fn footing(&self, block: &Block) -> Option<Surface> {
        if self.is_walkable(block.normal) {
            return Some(self.surface(block));
        }
        // A round foot meets the edge of a step at a slant. What counts is the tread just beyond the edge.
        let (scene, up, skin) = (&self.scene, self.up, self.scene.skin);
        let height = (block.point - self.extreme(-up)).dot(up);
        if scene.hull.radius == 0.0
            || block.normal.dot(up) < 0.01
            || height > max(self.step_height, self.snap_distance) + skin
        {
            return None;
        }
        let above =
            self.position + block.point - self.level(block.normal).direction()? * (3.0 * skin) + up * (10.0 * skin);
        let toe = Hull { corners: &[Corner::ZERO], radius: 2.0 * skin };
        let tread = scene.cast_hull(toe, above, up * (-14.0 * skin), Skip::Nothing)?;
        (tread.fraction > 0.0 && self.is_walkable(tread.normal)).then(|| self.surface(&tread))
    }

    /// Walks a level distance over ground whose normal starts as `normal`, and keeps to the ground if it can.
    pub fn walk(&mut self, level: Vec2, normal: Vec2) {
        let (start, mut motion) = (self.position, self.along(level, normal));
        for _ in 0..MAX_SLIDES {
            let Some(block) = self.go(&mut motion, Skip::Nothing) else { break };
            if self.is_walkable(block.normal) {
                motion = self.along(motion, block.normal);
            } else if self.scene.view.bodies[block.body].is_dynamic() || !self.step_up(self.level(motion)) {
                self.bump(&block, self.level(block.normal).direction().unwrap_or(block.normal));
                break;
            } else {
                return;
            }
        }
        // Past a crest, the ground may have fallen away as steeply as it can for the whole way.
        let (gone, before) = (self.position - start, self.position);
        let fall = max(gone.dot(self.up), 0.0) + self.level(gone).length() * self.slope.sin / self.slope.cos;
        self.ground = self.settle(self.snap_distance + fall + 2.0 * self.scene.skin);
        if self.ground.is_none() {
            self.position = before;
        }
    }

    /// What remains of its own motion once a push the same way has been counted towards it.
    pub fn less_push(&self, motion: Vec2) -> Vec2 {
        self.pusher.map_or(motion, |(by, distance)| motion - by.normal * clamp(motion.dot(by.normal), 0.0, distance))
    }

    /// Keeps a skin above a loose body, which would be squeezed if it rose faster than was foreseen.
    pub fn tread_lightly(&mut self) {
        if self.ground.is_some_and(|ground| self.scene.view.bodies[ground.party.body.index].is_dynamic()) {
            self.go(&mut (self.up * self.scene.skin), Skip::Nothing);
        }
    }

    /// Goes down by up to `distance`, and gives the ground there.
    fn settle(&mut self, distance: f32) -> Option<Surface> {
        let block = self.go(&mut (self.up * -distance), Skip::Nothing)?;
        self.footing(&block)
    }

    /// Tries going up, on and down again, and says whether that found ground.
    fn step_up(&mut self, level: Vec2) -> bool {
        let (start, up, skin) = (self.position, self.up, self.scene.skin);
        let Some(ahead) = level.direction().filter(|_| self.step_height > 0.0) else { return false };
        self.go(&mut (up * self.step_height), Skip::Nothing);
        let lift = (self.position - start).dot(up);
        // With less than a skin over the edge, it would come down beside the step.
        self.go(&mut (ahead * max(level.length(), 2.5 * skin)), Skip::Nothing);
        if (self.position - start).dot(ahead) > 1.5 * skin
            && let Some(block) = self.go(&mut (up * -(lift + self.snap_distance + skin)), Skip::Nothing)
        {
            // A round foot reaches an edge that is higher than it was lifted.
            let edge = (self.position + block.point - start - self.extreme(-up)).dot(up);
            self.ground = self.footing(&block).filter(|_| edge <= self.step_height + 1.5 * skin);
            if self.ground.is_some() {
                return true;
            }
        }
        self.position = start;
        false
    }

    /// Moves through the air, along whatever it meets, until it lands.
    pub fn fly(&mut self, mut motion: Vec2) {
        let (up, mut last) = (self.up, None::<Vec2>);
        for _ in 0..MAX_SLIDES {
            let Some(block) = self.go(&mut motion, Skip::Nothing) else { return };
            let (normal, rising) = (block.normal, self.velocity.dot(up) > 0.0);
            let footing = if rising { None } else { self.footing(&block) };
            if let Some(ground) = footing {
                (self.ground, self.velocity) = (footing, self.level(self.velocity));
                if self.level(motion) != Vec2::ZERO {
                    self.walk(self.level(motion), ground.normal);
                }
                return;
            } else if self.is_walkable(normal) {
                // A jump that runs into a slope goes on up it.
                motion = self.along(motion, normal);
                continue;
            }
            // A steep slope stops level motion as a wall does, so that running at it gains no height.
            let facing = self.level(normal).direction().filter(|_| normal.dot(up) > 0.0).unwrap_or(normal);
            self.bump(&block, facing);
            motion -= facing * min(motion.dot(facing), 0.0);
            motion -= normal * min(motion.dot(normal), 0.0);
            if let Some(other) = last.filter(|other| motion.dot(*other) < -0.01 * self.scene.skin) {
                // Two slopes that are too steep to stand on still hold up what is wedged between them.
                if !rising && motion.dot(up) < 0.0 && normal.cross(up) * other.cross(up) < 0.0 {
                    self.ground = Some(Surface { normal: up, ..self.surface(&block) });
                    self.velocity = self.level(self.velocity);
                }
                return;
            }
            last = Some(normal);
        }
    }

    /// Notes a wall or a ceiling, pushes it if it is loose, and gives up the speed that goes against `facing`.
    fn bump(&mut self, block: &Block, facing: Vec2) {
        let surface = Some(self.surface(block));
        *if self.is_walkable(-block.normal) { &mut self.ceiling } else { &mut self.wall } = surface;
        let (view, mut yielding) = (self.scene.view, 0.0);
        let record = &view.bodies[block.body];
        if record.is_dynamic() {
            let ride = self.borne * (1.0 / self.scene.dt) + self.drift;
            yielding = (ride - view.velocities[block.body].linear()).dot(facing);
            let gain = min(-self.velocity.dot(facing) - yielding, self.strength * record.inverse_mass);
            let fresh = self.pushes.iter().all(|&(body, _)| body != block.body);
            if gain > 0.0 && fresh && self.pushes.push((block.body, facing * -gain)).is_ok() {
                yielding += gain;
            }
        }
        // It keeps pace with what it pushes sideways, but does not hang under a crate that it has knocked upwards.
        let kept = if facing.dot(self.up) < -0.1 { 0.0 } else { max(yielding, 0.0) };
        self.velocity -= facing * min(self.velocity.dot(facing) + kept, 0.0);
        self.drift -= self.level(facing) * min(self.drift.dot(facing), 0.0);
    }
}
