//! The world as it will stand at the end of the coming step, and casts through it.
//!
//! A mover rests with no gap, but a piece blocks it only if it would sink in by more than its skin. So it fits through
//! a gap of exactly its own size, and does not catch on the side of the next tile in a floor.

use core::f32::consts::PI;

use super::shoves::Shoves;
use crate::bodies::BodyFlags;
use crate::broad_phase::Trees;
use crate::ccd::Sweep;
use crate::ccd::one_way;
use crate::geometry::Hull;
use crate::geometry::axis::{Axis, gap_along, separation};
use crate::math::{Pose, Rot, Vec2, clamp, max, min};
use crate::query::QueryFilter;
use crate::shapes::{Part, Piece};
use crate::space::{Search, Space};
use crate::tuning::{
    MOVER_CAST_INSET, MOVER_CAST_TOLERANCE, MOVER_CRUSH_DEPTH, MOVER_DYNAMIC_OVERLAP, MOVER_GRAZE, MOVER_LOOK_AHEAD,
    MOVER_MAX_CAST_ITERATIONS, MOVER_MIN_CAST, MOVER_MIN_CLOSING, MOVER_MIN_OVERLAP, MOVER_ONE_WAY_DEPTH,
    MOVER_OVERLAP_INSET, ONE_WAY_MIN_COS,
};

/// How a mover treats a body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A static body, or a kinematic one at rest.
    Fixed,
    /// A kinematic body that is moving.
    Platform,
    Mover,
    Dynamic,
}

/// Which bodies a cast passes through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Skip {
    Nothing,
    Platforms,
    OneWay,
    /// The body that is pushing the mover, and the dynamic bodies and movers, which can be pushed in turn.
    Pusher(u16),
}

/// What stops a cast.
#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub part: Part,
    pub body: u16,
    /// The share of the motion that is free.
    pub fraction: f32,
    pub normal: Vec2,
    /// Where a round mover meets it, measured from the mover's origin.
    pub point: Vec2,
    /// The obstacle's conveyor speed, or 0.
    pub speed: f32,
    pub one_way: bool,
}

/// What a mover's casts need: the world, and the mover's shape and filter.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub space: &'a Space<'a>,
    pub filter: QueryFilter,
    pub hull: Hull<'a>,
    pub skin: f32,
    pub dt: f32,
    /// The displacement that the ground gives the mover in this step.
    pub carry: Vec2,
    pub shoves: Shoves,
}

impl Space<'_> {
    pub(super) fn role(&self, body: u16) -> Role {
        let (flags, velocity) = (self.bodies.flags(body), self.bodies.velocity(body));
        if flags.is_dynamic() {
            Role::Dynamic
        } else if flags.has(BodyFlags::MOVER) {
            Role::Mover
        } else if flags.is_awake() && (velocity.linear() != Vec2::ZERO || velocity.angular() != 0.0) {
            Role::Platform
        } else {
            Role::Fixed
        }
    }

    /// The motion that a body can be counted on to make in a step, as seen by a mover that is carried by `carry`.
    pub(super) fn predicted_sweep(&self, body: u16, dt: f32, carry: Vec2) -> Sweep {
        let (frame, velocity) = (self.bodies.frame(body), self.bodies.velocity(body));
        let displacement = velocity.linear() * dt;
        let (translation, turn) = match self.role(body) {
            Role::Fixed => (Vec2::ZERO, 0.0),
            Role::Platform if self.bodies.max_extent(body) > 0.0 => {
                (displacement, clamp(velocity.angular() * dt, -PI, PI))
            }
            Role::Platform => (displacement, velocity.angular() * dt),
            // A mover that has already advanced for this step is flagged, and its velocity is current. For one that has
            // not, `carry` is the displacement that its ground is expected to give it.
            Role::Mover if self.bodies.flags(body).has(BodyFlags::DISTURBED) => (displacement, 0.0),
            Role::Mover if self.bodies.flags(body).is_awake() => (self.bodies.carry(body), 0.0),
            Role::Mover => (Vec2::ZERO, 0.0),
            // A dynamic body may be stopped at any moment, so it is taken as still, unless its motion is nearer to that
            // of the mover's platform, which it then probably rides too.
            Role::Dynamic if (displacement - carry).length_squared() < displacement.length_squared() => (carry, 0.0),
            Role::Dynamic => (Vec2::ZERO, 0.0),
        };
        Sweep { local_center: frame.local_center, center: frame.center, rotation: frame.rotation, translation, turn }
    }
}

impl Scene<'_> {
    pub fn body_of(&self, part: Part) -> u16 {
        self.space.shapes.body(part.shape)
    }

    pub fn pose(&self, body: u16) -> Pose {
        let bodies = &self.space.bodies;
        if bodies.flags(body).is_static() { bodies.pose(body) } else { self.sweep(body).sample(1.0) }
    }

    /// The motion that a body can be counted on to make in the step, with any shove.
    pub fn sweep(&self, body: u16) -> Sweep {
        let sweep = self.space.predicted_sweep(body, self.dt, self.carry);
        Sweep { translation: self.shoves.include(body, sweep.translation), ..sweep }
    }

    /// The rotation of a tile map that the mover is inside, by more than any move could have taken it.
    pub fn enclosing_tile_map(&self, position: Vec2) -> Option<Rot> {
        let (space, start, depth) = (self.space, Pose::at(position), MOVER_CRUSH_DEPTH * self.skin);
        // A search for tiles reaches a little beyond its box, and would list the whole floor under the mover.
        let inset = depth + 0.5 * space.config.tolerances.reach;
        let mut search = Search::new(self.hull.bounds(start).grown(-inset), Trees::STATIC, self.filter.filter.group);
        let part = space.find(&mut search, &self.filter, &mut |part, piece| {
            space.is_tile_map(part.shape)
                && piece.up.is_none()
                && separation(piece.hull, self.hull, &self.pose(self.body_of(part)).relative(&start)).gap < -depth
        })?;
        Some(self.pose(self.body_of(part)).rotation)
    }

    pub fn cast(&self, from: Vec2, motion: Vec2, skip: Skip) -> Option<Obstacle> {
        self.cast_hull(self.hull, from, motion, skip)
    }

    pub fn cast_hull(&self, hull: Hull, from: Vec2, motion: Vec2, skip: Skip) -> Option<Obstacle> {
        let length = motion.length();
        if length < MOVER_MIN_CAST * self.skin {
            return None;
        }
        // The cast is lengthened, so that a motion shorter than the skin is stopped too.
        let stretch = 1.0 + MOVER_LOOK_AHEAD * self.skin / length;
        let (start, reach) = (Pose::at(from), motion * stretch);
        let (mut first, mut earliest) = (None, 1.0);
        // The search box is shrunk, so that a level walk does not test the floor at all.
        let bounds = hull.bounds(start).grown(-MOVER_CAST_INSET * self.skin);
        self.space.walk(bounds, reach, 0.0, &self.filter, &mut |part, piece| {
            let body = self.body_of(part);
            let skipped = match skip {
                Skip::Nothing => false,
                Skip::Platforms => self.space.role(body) == Role::Platform,
                Skip::OneWay => piece.up.is_some(),
                Skip::Pusher(pusher) => body == pusher || matches!(self.space.role(body), Role::Dynamic | Role::Mover),
            };
            if skipped {
                return earliest;
            }
            let pose = self.pose(body);
            let (here, motion) = (pose.relative(&start), pose.rotation.undo(reach));
            if let Some(Penetration { time, gap, normal, clear_until }) =
                first_penetration(piece.hull, hull, &here, motion, self.skin, earliest)
                && self.is_solid(piece, hull, &Pose { position: here.position + motion * time, ..here }, normal)
            {
                // Backs up along the path to where the gap was zero.
                let fraction =
                    max(time + min(gap, 0.0) / max(-normal.dot(motion), MOVER_MIN_CLOSING), clear_until) * stretch;
                let (normal, one_way) = (pose.rotation.apply(normal), piece.up.is_some());
                let point = reach * time + hull.point(hull.support(-normal)) - normal * (hull.radius + gap);
                first = Some(Obstacle { part, body, fraction, normal, point, speed: piece.speed, one_way });
                earliest = time;
            }
            earliest
        });
        first.filter(|obstacle| obstacle.fraction <= 1.0)
    }

    /// Whether a piece resists along a normal: a one-way piece does only on its top, and to a foot that is above it.
    pub fn is_solid(&self, piece: &Piece, hull: Hull, here: &Pose, normal: Vec2) -> bool {
        piece.up.is_none_or(|up| {
            let height = || max(one_way::height(piece.hull, up, hull, here).1, gap_along(up, piece.hull, hull, here));
            normal.dot(up) > ONE_WAY_MIN_COS && height() >= -MOVER_ONE_WAY_DEPTH * self.skin
        })
    }

    /// The deepest overlap that needs resolving: its body, its depth and the direction out.
    pub fn deepest_overlap(&self, position: Vec2) -> Option<(u16, f32, Vec2)> {
        let (start, mut deepest) = (Pose::at(position), None);
        let mut search =
            self.space.search(self.hull.bounds(start).grown(-MOVER_OVERLAP_INSET * self.skin), &self.filter);
        let mut max_depth = MOVER_MIN_OVERLAP * self.skin;
        self.space.find(&mut search, &self.filter, &mut |part, piece| {
            let body = self.body_of(part);
            let pose = self.pose(body);
            let here = pose.relative(&start);
            // A dynamic body rests a slop deep, and the solver pushes it out of any shallow overlap.
            let allowed = if self.space.bodies.flags(body).is_dynamic() {
                max(MOVER_DYNAMIC_OVERLAP * self.skin, max_depth)
            } else {
                max_depth
            };
            if piece.hull.is_circle()
                || piece.hull.best_face(self.hull, &here).1 - piece.hull.radius - self.hull.radius < -allowed
            {
                let Axis { gap, normal, .. } = separation(piece.hull, self.hull, &here);
                if gap < -allowed && self.is_solid(piece, self.hull, &here, normal) {
                    (deepest, max_depth) = (Some((body, -gap, pose.rotation.apply(normal))), -gap);
                }
            }
            false
        });
        deepest
    }
}

struct Penetration {
    time: f32,
    gap: f32,
    normal: Vec2,
    /// The time until which some face separates the two shapes.
    clear_until: f32,
}

/// The first time before `limit` at which `b` is a skin deep in `a`, or is going deeper if it starts that deep.
fn first_penetration(a: Hull, b: Hull, b_in_a: &Pose, motion: Vec2, skin: f32, limit: f32) -> Option<Penetration> {
    // The separating-axis test over time: the shapes can overlap only from `enter` to `leave`, while they do along
    // every face's normal. That is exact for sharp polygons; rounded shapes go on to Newton's method.
    let (radii, a_in_b, graze) = (a.radius + b.radius, b_in_a.inverse(), MOVER_GRAZE * skin);
    let (mut enter, mut leave, mut entry, mut clear_until) = (0.0, limit, None, 0.0);
    let mut shallowest = (f32::MIN, Vec2::X);
    for (own, other, here, flipped) in [(a, b, b_in_a, false), (b, a, &a_in_b, true)] {
        for face in own.corners.iter().filter(|_| !own.is_circle()) {
            let normal = if flipped { -b_in_a.rotation.apply(face.normal) } else { face.normal };
            let (gap, closing) = (own.face_gap(face, other, here) - radii, -normal.dot(motion));
            let clearance = gap + skin;
            if clearance >= 0.0 && (clearance >= closing * limit || closing <= graze) {
                return None;
            } else if clearance >= 0.0 && clearance >= enter * closing {
                (enter, entry) = (clearance / closing, Some(normal));
            } else if closing < 0.0 {
                leave = min(clearance / closing, leave);
            }
            if gap > 0.0 {
                clear_until = max(gap / closing, clear_until);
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
        return (-normal.dot(motion) > graze).then_some(Penetration { time: enter, gap, normal, clear_until });
    }
    let (mut time, mut iterations) = (enter, 0);
    loop {
        let Axis { gap, normal, .. } = separation(a, b, &Pose { position: b_in_a.position + motion * time, ..*b_in_a });
        let (clearance, closing) = (max(gap + skin, 0.0), -normal.dot(motion));
        iterations += 1;
        // The gap is convex in time, so it never falls below its tangent.
        if clearance >= closing * (limit - time) || closing <= graze {
            return None;
        } else if clearance <= MOVER_CAST_TOLERANCE * skin || iterations == MOVER_MAX_CAST_ITERATIONS {
            return Some(Penetration { time: time + clearance / closing, gap: gap - clearance, normal, clear_until });
        }
        time += clearance / closing;
    }
}
