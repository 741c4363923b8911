//! What the page draws of a scene, in metres.

use alloc::vec::Vec;

use backstop::{AnyWorld, BodyId, BodyKind, BodyRef, Bounds, JointKind, Pose, ShapeRef, Vec2};
use serde::Serialize;

use crate::scene::format::{Geometry, Point, Tiles};
use crate::scene::stage::Stage;
use crate::traces::{self, Trace, Traces};

/// The most of each kind of thing in a picture, so that the page can draw it in a few frames.
const MAX_ITEMS: usize = 16_000;
/// The most cells of a tile map that are looked at for a picture.
const MAX_CELLS: usize = 250_000;
/// The least speed of approach at which an impact is shown, in metres a second.
const LEAST_IMPACT: f32 = 0.5;

pub struct Viewpoint {
    /// Opposite corners of what is in view.
    pub corners: [Point; 2],
    /// Whether a game draws its own overlay.
    pub overlay: bool,
}

#[derive(Default, Serialize)]
pub struct Picture {
    pieces: Vec<Piece>,
    joints: Vec<Joint>,
    /// A point and its normal.
    contacts: Vec<[Point; 2]>,
    impacts: Vec<Mark>,
    paths: Vec<Mark>,
    rays: Vec<Mark>,
    /// Whether there was too much to draw.
    cut: bool,
    /// Whether the world is too large for its contacts and impacts to be watched.
    unwatched: bool,
}

/// A convex shape: its corners, grown by a radius.
#[derive(Serialize)]
struct Piece {
    corners: Vec<Point>,
    radius: f32,
    angle: f32,
    look: Look,
    /// Bodies of one group have the same.
    colour: usize,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
enum Look {
    Static,
    Kinematic,
    Awake,
    Asleep,
    Bullet,
    Sensor,
    OneWay,
}

#[derive(Serialize)]
struct Joint {
    /// Its anchors, with a pulley's wheels between them.
    points: Vec<Point>,
    line: Option<&'static str>,
    /// In newtons.
    force: f32,
    strength: Option<f32>,
}

#[derive(Serialize)]
struct Mark {
    points: Vec<Point>,
    /// From 0 for this moment to 1 for the oldest that is kept.
    age: f32,
}

/// A moment in the last step.
struct Moment<'a> {
    world: &'a AnyWorld,
    share: f32,
    view: Bounds,
}

impl Picture {
    /// The stage at a share of the way through its last step.
    pub fn of(stage: &Stage, traces: &Traces, share: f32, [a, b]: [Point; 2]) -> Self {
        let moment = Moment { world: stage.world_ref(), share, view: Bounds::new(a, b) };
        let mut picture = Self { unwatched: !Traces::can_watch(moment.world), ..Self::default() };
        for (index, source) in stage.scene().bodies.iter().enumerate() {
            let Some(body) = stage.body(index).filter(BodyRef::is_enabled) else { continue };
            let mut pose = body.pose_at(share);
            let path = traces.steps.front().and_then(|(_, trace)| trace.paths.get(&index));
            if let Some(center) = path.and_then(|path| traces::up_to(path, share).last()) {
                pose.position = center - pose.rotation.apply(body.local_center());
            }
            let colour = if source.group == 0 { index } else { source.group.into() };
            // A body lists its shapes from the last.
            let mut maps = source.shapes.iter().rev().filter_map(|shape| match &shape.geometry {
                Geometry::Tiles(tiles) => Some(tiles),
                _ => None,
            });
            for shape in body.shapes().filter_map(|id| moment.world.shape(id).ok()) {
                let (look, tiles) = (Look::of(&body, &shape), shape.is_terrain().then(|| maps.next()).flatten());
                let mut add = |corners: &mut dyn Iterator<Item = Vec2>, radius| {
                    let corners = corners.map(|corner| pose.to_world(corner).into()).collect();
                    picture.pieces.push(Piece { corners, radius, angle: pose.rotation.angle(), look, colour });
                };
                for hull in shape.pieces().filter(|hull| shape.is_enabled() && hull.bounds(pose).overlaps(&moment.view))
                {
                    add(&mut hull.corners(), hull.radius());
                }
                if let Some(tiles) = tiles {
                    let whole =
                        moment.tiles(tiles, &shape, pose, |tile| add(&mut tile.into_iter().map(Vec2::from), 0.0));
                    picture.cut |= !whole;
                }
            }
        }
        picture.joints = moment.joints().take(MAX_ITEMS).collect();
        for (steps_ago, (dt, trace)) in traces.steps.iter().enumerate() {
            picture.add_trace(trace, *dt, steps_ago, share);
        }
        picture.cut |= picture.pieces.len() > MAX_ITEMS;
        picture.pieces.truncate(MAX_ITEMS);
        picture
    }

    fn add_trace(&mut self, trace: &Trace, dt: f32, steps_ago: usize, share: f32) {
        let (age, shown) =
            ((steps_ago as f32 + share) / traces::LENGTH as f32, if steps_ago == 0 { share } else { 1.0 });
        for contact in trace.contacts.iter().flatten() {
            let points = contact.points().iter().map(|point| Point::from(point.point));
            if contact.time == 0.0 && steps_ago == 0 && self.contacts.len() < MAX_ITEMS {
                self.contacts.extend(points.map(|point| [point, contact.normal.into()]));
            } else if contact.time > 0.0 && contact.time <= shown * dt && self.impacts.len() < MAX_ITEMS {
                // An impact spreads to the contacts round it, which bear a load but were not closing.
                self.impacts.extend((contact.speed > LEAST_IMPACT).then(|| Mark { points: points.collect(), age }));
            }
        }
        let paths = trace.paths.values().take(MAX_ITEMS - self.paths.len());
        self.paths.extend(paths.map(|path| Mark { points: traces::up_to(path, shown).map(Into::into).collect(), age }));
        for ray in trace.rays.iter().take(MAX_ITEMS - self.rays.len()) {
            self.rays.push(Mark { points: [ray.ends[0], ray.hit.unwrap_or(ray.ends[1])].into(), age });
            self.impacts.extend(ray.hit.map(|hit| Mark { points: [hit].into(), age }));
        }
    }
}

impl Moment<'_> {
    /// Gives `add` the corners of each tile in view, and says whether it got to them all.
    fn tiles(&self, tiles: &Tiles, map: &ShapeRef, pose: Pose, mut add: impl FnMut(Vec<Point>)) -> bool {
        let Bounds { min, max } = self.view;
        let corners = [min, max, Vec2::new(min.x, max.y), Vec2::new(max.x, min.y)].map(|corner| pose.to_local(corner));
        let span = |places: [f32; 4], count: usize| {
            let (low, high) = places.iter().fold((f32::MAX, f32::MIN), |(low, high), &at| (low.min(at), high.max(at)));
            low as usize..((high + 1.0) as usize).min(count)
        };
        let height = if tiles.rows_down { -tiles.cell[1] } else { tiles.cell[1] };
        let columns = span(corners.map(|corner| corner.x / tiles.cell[0]), tiles.columns());
        let rows = span(corners.map(|corner| corner.y / height), tiles.rows.len());
        let mut cells = rows.flat_map(|row| columns.clone().map(move |column| (column, row)));
        let outline = |(column, row)| {
            tiles.outline(column, row, self.world.tile(map.id(), [column as u16, row as u16]).ok()?.into())
        };
        cells.by_ref().take(MAX_CELLS).filter_map(outline).take(MAX_ITEMS).for_each(&mut add);
        cells.next().is_none()
    }

    fn joints(&self) -> impl Iterator<Item = Joint> {
        let states = self.world.joints().filter_map(|id| self.world.joint(id).ok());
        states.filter(|joint| joint.kind() != JointKind::Gear).map(|joint| {
            let [a, b] = [0, 1].map(|side| self.carry(joint.bodies()[side], joint.anchors()[side]));
            let points = [a].into_iter().chain(joint.over().into_iter().flatten()).chain([b]);
            let line = match joint.kind() {
                JointKind::Rod | JointKind::Rope | JointKind::Pulley => Some("solid"),
                JointKind::Spring | JointKind::Target | JointKind::Prismatic | JointKind::Wheel => Some("dashed"),
                _ => None,
            };
            let strength = joint.strength().map(|[force, _]| force);
            Joint { points: points.map(Into::into).collect(), line, force: joint.force().length(), strength }
        })
    }

    /// Where a point that is fixed to a body is at this moment.
    fn carry(&self, body: BodyId, point: Vec2) -> Vec2 {
        self.world.body(body).map_or(point, |body| body.pose_at(self.share).to_world(body.pose().to_local(point)))
    }
}

impl Look {
    fn of(body: &BodyRef, shape: &ShapeRef) -> Self {
        match body.kind() {
            _ if shape.is_sensor() => Self::Sensor,
            _ if shape.one_way().is_some() => Self::OneWay,
            BodyKind::Static => Self::Static,
            BodyKind::Kinematic => Self::Kinematic,
            _ if !body.is_awake() => Self::Asleep,
            _ if body.is_bullet() => Self::Bullet,
            _ => Self::Awake,
        }
    }
}
