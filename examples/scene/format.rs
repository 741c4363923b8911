//! The scene format's types. A new key gets a default, so that old scenes stay valid.

extern crate alloc;

// The path holds also for a program that includes this file alone.
#[path = "count.rs"]
mod count;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize, Serializer};

pub type Point = [f32; 2];

/// `[x, y, angle, vx, vy, spin]`: the pose of a body's origin and the motion of its centre of mass.
pub type State = [f32; 6];

const DEFAULT_DENSITY: f32 = 1.0;
const DEFAULT_FRICTION: f32 = 0.6;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// -0 is not left out, so that a scene that is written and read again plays in the same bits.
fn is_zero(value: &f32) -> bool {
    value.to_bits() == 0
}

fn is_origin(point: &Point) -> bool {
    point.iter().all(is_zero)
}

/// A number past the range of `f32` is read as infinite, which JSON cannot hold.
fn finite<S: Serializer>(pair: &Option<[f32; 2]>, serializer: S) -> Result<S::Ok, S::Error> {
    pair.map(|pair| pair.map(|value| value.min(f32::MAX))).serialize(serializer)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a scene")]
pub struct Scene {
    pub name: String,
    #[serde(deserialize_with = "count::one")]
    pub steps: u32,
    #[serde(default = "Scene::default_dt")]
    pub dt: f32,
    #[serde(default, skip_serializing_if = "is_origin")]
    pub gravity: Point,
    #[serde(default = "Scene::default_sleep")]
    pub sleep: bool,
    #[serde(default = "Scene::default_record_every", deserialize_with = "count::one")]
    pub record_every: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub settings: Settings,
    pub bodies: Vec<Body>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub joints: Vec<Joint>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<Command>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<Action>,
    /// Expectations for an outside judge, which are kept and not read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checks: Option<serde_json::Value>,
}

impl Scene {
    pub fn new(name: String, steps: u32) -> Self {
        Self {
            name,
            steps,
            dt: Self::default_dt(),
            gravity: [0.0; 2],
            sleep: Self::default_sleep(),
            record_every: Self::default_record_every(),
            settings: Settings::default(),
            bodies: Vec::new(),
            joints: Vec::new(),
            commands: Vec::new(),
            changes: Vec::new(),
            actions: Vec::new(),
            checks: None,
        }
    }

    /// The bodies that a trace records, in order.
    pub fn moving(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().filter(|body| body.kind != BodyKind::Static)
    }

    fn default_dt() -> f32 {
        1.0 / 60.0
    }

    fn default_sleep() -> bool {
        true
    }

    fn default_record_every() -> u32 {
        1
    }
}

/// The engine's settings. What is left out keeps its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "the engine's settings")]
pub struct Settings {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strategies: Option<Vec<Strategy>>,
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "count::optional")]
    pub impact_budget: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "count::optional")]
    pub work_budget: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slop: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correction: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    Substep,
    Sweep,
    Speculative,
    Depenetration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BodyKind {
    Static,
    Kinematic,
    Dynamic,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a body")]
pub struct Body {
    #[serde(rename = "type")]
    pub kind: BodyKind,
    /// The step just before which it is added to the world.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "count::one")]
    pub from_step: u32,
    #[serde(default, skip_serializing_if = "is_origin")]
    pub position: Point,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub angle: f32,
    #[serde(default, skip_serializing_if = "is_origin")]
    pub velocity: Point,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub spin: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bullet: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixed_rotation: bool,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "count::one")]
    pub group: u16,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mover: Option<Gait>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hook: Option<Answer>,
    pub shapes: Vec<Shape>,
}

/// Makes a kinematic body a character mover. What is left out keeps the engine's default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a mover's settings")]
pub struct Gait {
    /// Without it, the game is seen from above.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub up: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_slope: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step_height: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snap_distance: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub push_force: Option<f32>,
}

impl Body {
    pub fn new(kind: BodyKind, shapes: Vec<Shape>) -> Self {
        Self {
            kind,
            from_step: 0,
            position: [0.0; 2],
            angle: 0.0,
            velocity: [0.0; 2],
            spin: 0.0,
            bullet: false,
            fixed_rotation: false,
            group: 0,
            mover: None,
            hook: None,
            shapes,
        }
    }

    /// The state before the first step.
    pub fn start(&self) -> State {
        let ([x, y], [vx, vy]) = (self.position, self.velocity);
        [x, y, self.angle, vx, vy, self.spin]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Geometry {
    Circle { center: Point, radius: f32 },
    Capsule { a: Point, b: Point, radius: f32 },
    Polygon { points: Vec<Point> },
    Outline { points: Vec<Point> },
    Segment { a: Point, b: Point },
    Chain { points: Vec<Point>, closed: bool },
    Tiles(Tiles),
}

impl Geometry {
    /// Its corners in the body's frame, and the radius round them.
    pub fn corners(&self) -> (Vec<Point>, f32) {
        match self {
            Self::Circle { center, radius } => ([*center].into(), *radius),
            Self::Capsule { a, b, radius } => ([*a, *b].into(), *radius),
            Self::Segment { a, b } => ([*a, *b].into(), 0.0),
            Self::Polygon { points } | Self::Outline { points } | Self::Chain { points, .. } => (points.clone(), 0.0),
            Self::Tiles(tiles) => (tiles.outlines().concat(), 0.0),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tiles {
    /// A cell's width and height.
    pub cell: Point,
    /// An ASCII character for each cell.
    pub rows: Vec<String>,
    pub rows_down: bool,
    /// The height of each kind of tile at its left and right edges, as shares of the cell's.
    pub legend: BTreeMap<char, [f32; 2]>,
}

impl Tiles {
    pub fn columns(&self) -> usize {
        self.rows.first().map_or(0, String::len)
    }

    /// Each tile's counter-clockwise corners, in the body's frame.
    pub fn outlines(&self) -> Vec<Vec<Point>> {
        let rows = self.rows.iter().enumerate();
        let cells = rows.flat_map(|(row, text)| text.char_indices().map(move |(column, symbol)| (column, row, symbol)));
        cells.filter_map(|(column, row, symbol)| self.outline(column, row, symbol)).collect()
    }

    /// The corners that a cell has if it holds `symbol`, unless that leaves it empty.
    pub fn outline(&self, column: usize, row: usize, symbol: char) -> Option<Vec<Point>> {
        let &[left, right] = self.legend.get(&symbol)?;
        let floor = if self.rows_down { -1.0 - row as f32 } else { row as f32 };
        let place = |[x, y]: Point| [(column as f32 + x) * self.cell[0], (floor + y) * self.cell[1]];
        let mut corners = [[0.0, left], [0.0, 0.0], [1.0, 0.0], [1.0, right]].map(place).to_vec();
        corners.dedup();
        Some(corners)
    }

    fn checked(self) -> Result<Self, String> {
        let most = usize::from(u16::MAX);
        if !self.rows.iter().all(|row| row.is_ascii()) || !self.legend.keys().all(char::is_ascii) {
            Err("`rows` and `legend` may use only ASCII characters".into())
        } else if let Some(row) = self.rows.iter().position(|row| row.len() != self.columns()) {
            Err(format!("row {row} is not as long as row 0"))
        } else if !(1..=most).contains(&self.columns()) || self.rows.len() > most {
            Err(format!("a map has from 1 to {most} rows and columns"))
        } else {
            Ok(self)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "ShapeKeys", into = "ShapeKeys")]
pub struct Shape {
    pub geometry: Geometry,
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
    pub sensor: bool,
    pub one_way: Option<Point>,
}

impl Shape {
    pub fn new(geometry: Geometry) -> Self {
        let (density, friction) = (DEFAULT_DENSITY, DEFAULT_FRICTION);
        Self { geometry, density, friction, restitution: 0.0, sensor: false, one_way: None }
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ShapeKind {
    #[default]
    Circle,
    Capsule,
    Polygon,
    Outline,
    Segment,
    Chain,
    Tiles,
}

/// A shape as it is written. Serde buffers a tagged enum, which would lose the path to a bad field.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a shape")]
struct ShapeKeys {
    kind: ShapeKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    center: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    a: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    b: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    radius: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Vec<Point>>,
    #[serde(rename = "loop", skip_serializing_if = "Option::is_none")]
    closed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows_down: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legend: Option<BTreeMap<char, [f32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    density: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    friction: Option<f32>,
    #[serde(default, skip_serializing_if = "is_zero")]
    restitution: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    sensor: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    one_way: Option<Point>,
}

fn need<T>(value: &mut Option<T>, key: &str) -> Result<T, String> {
    value.take().ok_or_else(|| format!("missing field `{key}`"))
}

impl TryFrom<ShapeKeys> for Shape {
    type Error = String;

    fn try_from(mut keys: ShapeKeys) -> Result<Self, String> {
        let geometry = match keys.kind {
            ShapeKind::Circle => Geometry::Circle {
                center: keys.center.take().unwrap_or_default(),
                radius: need(&mut keys.radius, "radius")?,
            },
            ShapeKind::Capsule => Geometry::Capsule {
                a: need(&mut keys.a, "a")?,
                b: need(&mut keys.b, "b")?,
                radius: need(&mut keys.radius, "radius")?,
            },
            ShapeKind::Polygon => Geometry::Polygon { points: need(&mut keys.points, "points")? },
            ShapeKind::Outline => Geometry::Outline { points: need(&mut keys.points, "points")? },
            ShapeKind::Segment => Geometry::Segment { a: need(&mut keys.a, "a")?, b: need(&mut keys.b, "b")? },
            ShapeKind::Chain => Geometry::Chain {
                points: need(&mut keys.points, "points")?,
                closed: keys.closed.take().unwrap_or_default(),
            },
            ShapeKind::Tiles => {
                let (cell, rows) = (need(&mut keys.cell, "cell")?, need(&mut keys.rows, "rows")?);
                let (rows_down, legend) =
                    (keys.rows_down.take().unwrap_or_default(), need(&mut keys.legend, "legend")?);
                Geometry::Tiles(Tiles { cell, rows, rows_down, legend }.checked()?)
            }
        };
        let left_over = [
            ("center", keys.center.is_some()),
            ("a", keys.a.is_some()),
            ("b", keys.b.is_some()),
            ("radius", keys.radius.is_some()),
            ("points", keys.points.is_some()),
            ("loop", keys.closed.is_some()),
            ("cell", keys.cell.is_some()),
            ("rows", keys.rows.is_some()),
            ("rows_down", keys.rows_down.is_some()),
            ("legend", keys.legend.is_some()),
        ];
        if let Some((key, _)) = left_over.iter().find(|(_, present)| *present) {
            return Err(format!("this kind of shape has no field `{key}`"));
        }
        Ok(Self {
            geometry,
            density: keys.density.unwrap_or(DEFAULT_DENSITY),
            friction: keys.friction.unwrap_or(DEFAULT_FRICTION),
            restitution: keys.restitution,
            sensor: keys.sensor,
            one_way: keys.one_way,
        })
    }
}

impl From<Shape> for ShapeKeys {
    fn from(shape: Shape) -> Self {
        let keys = Self {
            density: Some(shape.density).filter(|&density| density != DEFAULT_DENSITY),
            friction: Some(shape.friction).filter(|&friction| friction != DEFAULT_FRICTION),
            restitution: shape.restitution,
            sensor: shape.sensor,
            one_way: shape.one_way,
            ..Self::default()
        };
        match shape.geometry {
            Geometry::Circle { center, radius } => {
                Self { kind: ShapeKind::Circle, center: Some(center), radius: Some(radius), ..keys }
            }
            Geometry::Capsule { a, b, radius } => {
                Self { kind: ShapeKind::Capsule, a: Some(a), b: Some(b), radius: Some(radius), ..keys }
            }
            Geometry::Polygon { points } => Self { kind: ShapeKind::Polygon, points: Some(points), ..keys },
            Geometry::Outline { points } => Self { kind: ShapeKind::Outline, points: Some(points), ..keys },
            Geometry::Segment { a, b } => Self { kind: ShapeKind::Segment, a: Some(a), b: Some(b), ..keys },
            Geometry::Chain { points, closed } => {
                Self { kind: ShapeKind::Chain, points: Some(points), closed: Some(closed), ..keys }
            }
            Geometry::Tiles(Tiles { cell, rows, rows_down, legend }) => Self {
                kind: ShapeKind::Tiles,
                cell: Some(cell),
                rows: Some(rows),
                rows_down: Some(rows_down),
                legend: Some(legend),
                ..keys
            },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JointKind {
    Revolute,
    Weld,
    Prismatic,
    Wheel,
    Rod,
    Rope,
    Spring,
    Target,
    Gear,
    Pulley,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a joint")]
pub struct Joint {
    pub kind: JointKind,
    /// A target has no first body, and a gear has neither.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "count::optional")]
    pub a: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "count::optional")]
    pub b: Option<usize>,
    /// Points and axes are in world coordinates, at the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor_b: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub axis: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limits: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub motor: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub springiness: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_force: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winch: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stiffness: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub friction: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damping: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "finite")]
    pub strength: Option<[f32; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "count::optional_pair")]
    pub joints: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub over: Option<[Point; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratio: Option<f32>,
}

impl Joint {
    pub fn new(kind: JointKind, a: Option<usize>, b: usize, anchor: Point) -> Self {
        Self {
            kind,
            a,
            b: Some(b),
            anchor: Some(anchor),
            anchor_b: None,
            axis: None,
            length: None,
            limits: None,
            motor: None,
            springiness: None,
            target: None,
            max_force: None,
            winch: None,
            stiffness: None,
            friction: None,
            damping: None,
            strength: None,
            joints: None,
            over: None,
            ratio: None,
        }
    }

    /// A target's one body is given twice. A gear names none, and gives body 0.
    pub fn bodies(&self) -> [usize; 2] {
        [self.a.or(self.b), self.b].map(Option::unwrap_or_default)
    }
}

/// Sets a body's velocity and spin before a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a command")]
pub struct Command {
    #[serde(deserialize_with = "count::one")]
    pub step: u32,
    #[serde(deserialize_with = "count::one")]
    pub body: usize,
    pub velocity: Point,
    pub spin: f32,
}

/// What playing a scene gave.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub name: String,
    /// For each recorded step, the state of each body that is not static.
    pub frames: Vec<Vec<State>>,
    /// `[sensor body, other body]` for each overlap that began.
    pub sensed: Vec<[u32; 2]>,
    pub step_ns: Vec<u64>,
    /// The point that each ray hit, if any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rays: Vec<Option<Point>>,
    /// The world's hash after the last step, in hexadecimal, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hash: Option<String>,
}

/// Changes a body just before a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a change")]
pub struct Change {
    #[serde(deserialize_with = "count::one")]
    pub step: u32,
    #[serde(deserialize_with = "count::one")]
    pub body: usize,
    pub set: Setting,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Setting {
    Enabled(bool),
    Bullet(bool),
    /// A teleport to `[x, y, angle]`.
    Pose([f32; 3]),
    /// Empties the cell at `[column, row]` of the tile map that is the body's first shape.
    EmptyCell(#[serde(deserialize_with = "count::pair")] [u16; 2]),
}

/// What a player does just before a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an action")]
pub struct Action {
    #[serde(deserialize_with = "count::one")]
    pub step: u32,
    #[serde(rename = "do")]
    pub act: Act,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Act {
    /// Takes hold of a body at a point in the world, and lets go of any other.
    Grab {
        #[serde(deserialize_with = "count::one")]
        body: usize,
        at: Point,
    },
    /// Pulls whatever is held towards a point.
    Drag(Point),
    Release,
    /// Casts a ray from the first point to the second.
    Ray([Point; 2]),
    /// The length of the steps from this one on.
    Dt(f32),
    /// Replaces all the settings.
    Settings(Settings),
}

/// What the hook says when something hits a body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Bounce,
    Pass,
    Stop,
    Leave(Point),
    Break,
}
