//! The scene format's types. A new key gets a default, so that old scenes stay valid.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

pub type Point = [f32; 2];

/// `[x, y, angle, vx, vy, spin]`: the pose of a body's origin and the motion of its centre of mass.
pub type State = [f32; 6];

const DEFAULT_DENSITY: f32 = 1.0;
const DEFAULT_FRICTION: f32 = 0.6;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a scene")]
pub struct Scene {
    pub name: String,
    pub steps: u32,
    #[serde(default = "Scene::default_dt")]
    pub dt: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gravity: Point,
    #[serde(default = "Scene::default_sleep")]
    pub sleep: bool,
    #[serde(default = "Scene::default_record_every")]
    pub record_every: u32,
    pub bodies: Vec<Body>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub joints: Vec<Joint>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<Command>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    /// Expectations for an outside judge; accepted and dropped.
    #[serde(default, skip_serializing)]
    pub checks: IgnoredAny,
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
            bodies: Vec::new(),
            joints: Vec::new(),
            commands: Vec::new(),
            changes: Vec::new(),
            checks: IgnoredAny,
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub position: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub angle: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub velocity: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spin: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bullet: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixed_rotation: bool,
    #[serde(default, skip_serializing_if = "is_default")]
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
        let mut outlines = Vec::new();
        for (row, text) in self.rows.iter().enumerate() {
            let floor = if self.rows_down { -1.0 - row as f32 } else { row as f32 };
            for (column, symbol) in text.chars().enumerate() {
                let Some(&[left, right]) = self.legend.get(&symbol) else { continue };
                let place = |[x, y]: Point| [(column as f32 + x) * self.cell[0], (floor + y) * self.cell[1]];
                let mut corners = [[0.0, left], [0.0, 0.0], [1.0, 0.0], [1.0, right]].map(place).to_vec();
                corners.dedup();
                outlines.push(corners);
            }
        }
        outlines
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
    #[serde(default, skip_serializing_if = "is_default")]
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub a: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strength: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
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
    pub step: u32,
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
}

/// Changes a body just before a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a change")]
pub struct Change {
    pub step: u32,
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
    EmptyCell([u16; 2]),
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
