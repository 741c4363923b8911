//! The world as it will stand at the end of the coming step, and casts through it.
//!
//! A mover rests with no gap, but a piece is in its way only if it would sink in by more than the skin. So it fits a
//! gap of just its own size, and the side of the next tile in a floor, which it only grazes, is never met.

use core::f32::consts::PI;

use crate::broad_phase::Part;
use crate::ccd::Sweep;
use crate::ccd::one_way;
use crate::dynamics::body::BodyFlags;
use crate::dynamics::shape::Piece;
use crate::geometry::Hull;
use crate::geometry::axis::{Axis, gap_along, separation};
use crate::math::{Pose, Vec2, clamp, max, min};
use crate::query::QueryFilter;
use crate::tuning::ONE_WAY_MIN_COS;
use crate::world::storage::View;

/// Newton's method on a convex gap never oversteps, and needs this many rounds only at a graze.
const MAX_ROUNDS: u32 = 10;

/// What a body is to a mover.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It is static, or kinematic and at rest.
    Fixed,
    /// It is kinematic, and moving.
    Platform,
    Mover,
    Loose,
}

/// Which bodies a cast passes through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Skip {
    Nothing,
    Platforms,
    OneWay,
    /// This body, and all that can make way.
    Pusher(u16),
}

/// What stops a cast.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub part: Part,
    pub body: u16,
    /// The share of the motion that is free.
    pub fraction: f32,
    pub normal: Vec2,
    /// Where a round mover meets it, measured from the mover's origin.
    pub point: Vec2,
    /// A conveyor's speed.
    pub speed: f32,
    pub one_way: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub view: &'a View<'a>,
    pub filter: QueryFilter,
    pub hull: Hull<'a>,
    pub skin: f32,
    pub dt: f32,
    /// How far its ground takes the mover in this step.
    pub carry: Vec2,
}

impl View<'_> {
    pub(super) fn role(&self, body: u16) -> Role {
        let (record, velocity) = (&self.bodies[body], &self.velocities[body]);
        if record.is_dynamic() {
            Role::Loose
        } else if record.flags.has(BodyFlags::MOVER) {
            Role::Mover
        } else if record.is_awake() && (velocity.linear() != Vec2::ZERO || velocity.angular() != 0.0) {
            Role::Platform
        } else {
            Role::Fixed
        }
    }

    /// The motion that a body can be counted on to make in a step, as seen by a mover that is carried by `carry`.
    pub(super) fn coming(&self, body: u16, dt: f32, carry: Vec2) -> Sweep {
        let (record, velocity) = (&self.bodies[body], &self.velocities[body]);
        let stride = velocity.linear() * dt;
        let (translation, turn) = match self.role(body) {
            Role::Fixed => (Vec2::ZERO, 0.0),
            Role::Platform if record.arm > 0.0 => (stride, clamp(velocity.angular() * dt, -PI, PI)),
            Role::Platform => (stride, velocity.angular() * dt),
            // One that has had its turn has been jolted. One that has not keeps its last carry in place of a force.
            Role::Mover => (if record.flags.has(BodyFlags::JUMPED) { stride } else { record.force }, 0.0),
            // A wall may stop it at any moment, so it is taken to stay put, unless it is riding along too.
            Role::Loose if (stride - carry).length_squared() < stride.length_squared() => (carry, 0.0),
            Role::Loose => (Vec2::ZERO, 0.0),
        };
        Sweep { local_center: record.local_center, center: record.center, rotation: record.rotation, translation, turn }
    }
}

impl Scene<'_> {
    pub fn body_of(&self, part: Part) -> u16 {
        self.view.shapes[part.shape].body
    }

    #[inline]
    pub fn pose(&self, body: u16) -> Pose {
        let record = &self.view.bodies[body];
        if record.is_awake() { self.view.coming(body, self.dt, self.carry).sample(1.0) } else { record.pose() }
    }

    pub fn cast(&self, from: Vec2, motion: Vec2, skip: Skip) -> Option<Block> {
        self.cast_hull(self.hull, from, motion, skip)
    }

    #[inline(never)]
    pub fn cast_hull(&self, hull: Hull, from: Vec2, motion: Vec2, skip: Skip) -> Option<Block> {
        let length = motion.length();
        if length < 1e-4 * self.skin {
            return None;
        }
        // It looks a little further than it goes, so that a motion shorter than the skin is stopped too.
        let stretch = 1.0 + 3.0 * self.skin / length;
        let (start, reach) = (at(from), motion * stretch);
        let (mut first, mut earliest) = (None, 1.0);
        // Half a skin is left off the box, so that the floor is not even looked at on a level walk.
        self.view.walk(hull.bounds(start).grown(-0.5 * self.skin), reach, 0.0, &self.filter, &mut |part, piece| {
            let body = self.body_of(part);
            let skipped = match skip {
                Skip::Nothing => false,
                Skip::Platforms => self.view.role(body) == Role::Platform,
                Skip::OneWay => piece.up.is_some(),
                Skip::Pusher(pusher) => body == pusher || matches!(self.view.role(body), Role::Loose | Role::Mover),
            };
            if skipped {
                return earliest;
            }
            let pose = self.pose(body);
            let (here, motion) = (pose.relative(&start), pose.rotation.undo(reach));
            if let Some(Sunk { time, gap, normal, apart }) = sink(piece.hull, hull, &here, motion, self.skin, earliest)
                && self.is_solid(piece, hull, &Pose { position: here.position + motion * time, ..here }, normal)
            {
                // Back along the path, to where the gap was zero.
                let fraction = max(time + min(gap, 0.0) / max(-normal.dot(motion), 1e-12), apart) * stretch;
                let (normal, one_way) = (pose.rotation.apply(normal), piece.up.is_some());
                let point = reach * time + hull.point(hull.support(-normal)) - normal * (hull.radius + gap);
                first = Some(Block { part, body, fraction, normal, point, speed: piece.speed, one_way });
                earliest = time;
            }
            earliest
        });
        first.filter(|block| block.fraction <= 1.0)
    }

    /// Whether a piece resists along a normal: a one-way piece does only on its top, and to a foot that is above it.
    pub fn is_solid(&self, piece: &Piece, hull: Hull, here: &Pose, normal: Vec2) -> bool {
        piece.up.is_none_or(|up| {
            let height = || max(one_way::height(piece.hull, up, hull, here).1, gap_along(up, piece.hull, hull, here));
            normal.dot(up) > ONE_WAY_MIN_COS && height() >= -2.0 * self.skin
        })
    }

    /// The deepest overlap that is worth undoing: its body, its depth and the way out.
    pub fn deepest(&self, position: Vec2) -> Option<(u16, f32, Vec2)> {
        let (start, mut deepest) = (at(position), None);
        let mut search = self.view.search(self.hull.bounds(start).grown(-0.2 * self.skin), &self.filter);
        let mut most = 0.25 * self.skin;
        self.view.find(&mut search, &self.filter, &mut |part, piece| {
            let body = self.body_of(part);
            let pose = self.pose(body);
            let here = pose.relative(&start);
            // A dynamic body rests a slop deep, and is the solver's to push out.
            let allowed = if self.view.bodies[body].is_dynamic() { max(3.0 * self.skin, most) } else { most };
            if piece.hull.is_circle()
                || piece.hull.best_face(self.hull, &here).1 - piece.hull.radius - self.hull.radius < -allowed
            {
                let Axis { gap, normal, .. } = separation(piece.hull, self.hull, &here);
                if gap < -allowed && self.is_solid(piece, self.hull, &here, normal) {
                    (deepest, most) = (Some((body, -gap, pose.rotation.apply(normal))), -gap);
                }
            }
            false
        });
        deepest
    }
}

pub(super) const fn at(position: Vec2) -> Pose {
    Pose { position, ..Pose::IDENTITY }
}

struct Sunk {
    time: f32,
    gap: f32,
    normal: Vec2,
    /// Some face keeps the two apart until this time.
    apart: f32,
}

/// When, before `limit`, `b` has sunk a skin deep into `a`, or any deeper than it starts.
fn sink(a: Hull, b: Hull, b_in_a: &Pose, motion: Vec2, skin: f32, limit: f32) -> Option<Sunk> {
    // They overlap only while they do along every face's normal, which for two polygons is the whole answer.
    let (radii, a_in_b, slight) = (a.radius + b.radius, b_in_a.inverse(), 0.01 * skin);
    let (mut enter, mut leave, mut entry, mut apart) = (0.0, limit, None, 0.0);
    let mut shallowest = (f32::MIN, Vec2::X);
    for (own, other, here, flipped) in [(a, b, b_in_a, false), (b, a, &a_in_b, true)] {
        for face in own.corners.iter().filter(|_| !own.is_circle()) {
            let normal = if flipped { -b_in_a.rotation.apply(face.normal) } else { face.normal };
            let (gap, closing) = (own.face_gap(face, other, here) - radii, -normal.dot(motion));
            let room = gap + skin;
            if room >= 0.0 && (room >= closing * limit || closing <= slight) {
                return None;
            } else if room >= 0.0 && room >= enter * closing {
                (enter, entry) = (room / closing, Some(normal));
            } else if closing < 0.0 {
                leave = min(room / closing, leave);
            }
            if gap > 0.0 {
                apart = max(gap / closing, apart);
            }
            if gap > shallowest.0 {
                shallowest = (gap, normal);
            }
        }
    }
    if enter >= leave {
        return None;
    } else if radii == 0.0 {
        let (gap, normal) = entry.map_or(shallowest, |normal| (-skin, normal));
        return (-normal.dot(motion) > slight).then_some(Sunk { time: enter, gap, normal, apart });
    }
    let (mut time, mut rounds) = (enter, 0);
    loop {
        let Axis { gap, normal, .. } = separation(a, b, &Pose { position: b_in_a.position + motion * time, ..*b_in_a });
        let (room, closing) = (max(gap + skin, 0.0), -normal.dot(motion));
        rounds += 1;
        // The gap is convex in time, so it never falls below its tangent.
        if room >= closing * (limit - time) || closing <= slight {
            return None;
        } else if room <= 0.05 * skin || rounds == MAX_ROUNDS {
            return Some(Sunk { time: time + room / closing, gap: gap - room, normal, apart });
        }
        time += room / closing;
    }
}
